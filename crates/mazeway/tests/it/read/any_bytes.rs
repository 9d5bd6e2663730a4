//! What must hold of each reader, whatever the bytes: no panic, and no end, caret or message that
//! cannot be used. The fuzzer shares this file, so it uses the public API alone.

use mazeway::puzzle::Kind;
use mazeway::read::{self, Options, ReadError};
use mazeway::write::Text;
use mazeway::{Grid, Rules};

/// Each reader of text, with its name.
pub(crate) const READERS: [(&str, Check); 6] = [
    ("maze", maze),
    ("costs", costs),
    ("judge", judge),
    ("queries", queries),
    ("route", route),
    ("puzzle", puzzle),
];

pub(crate) type Check = fn(&[u8]);

/// A small file of each form, to be damaged.
pub(crate) const FILES: [&str; 35] = [
    "Maze one\n3 4\nS..#\n.#…\n...D\n",
    "#####\n#S  #\n# #  \n\n###D#\n",
    "██████████\n██S     ██\n██████  ██\n",
    "1,0,1\r\n\"1\",,1.0\r\n1,0,1,\r\n",
    "{\"maze\": [[0, 1],\n [0, -1]]}",
    "m = ['S #', '  D']",
    "+--+--+\n|S |  |\n+  +--+\n|   G  \n+--+--+\n",
    "type octile\nheight 2\nwidth 3\nmap\n.@.\nTG.\n",
    "Title\n2 3 4\nS.X\n..D\n2 2\n.#\n..\n0 0 0\n",
    "version 1\n0\ta.map\t3\t3\t0\t0\t1\t2\t2.4\n",
    "to_row,to_col,from_row,from_col\n0,0,1,2\n",
    "{\"route\":\"RDLU\"}",
    "YES\n3\n(0,0) -> (0,1)\n1 1\n",
    "id,r1,c1,r2,c2\n1,0,0,1,2\n",
    "D53\n93A\nEC6\n\n0,0\n2,2\nEESS\n",
    "cell,E,W,N,S\n\"(1, 1)\",1,0,0,0\n\"(1, 2)\",0,1,0,0\n",
    "0 0 0 1 1 1\n0 1 1 0 0 1\n1 0 0 1 1 1\n1 1 1 1 0 0\n",
    "┌───┬─┐\n⇨ S │ │\n│ ╶─┘ │\n│   * ⇨\n└─────┘\n",
    "┌───┬─┐\n│ ╷ ╵ │\n└─┴───┘\n",
    " _____\n|S _  |\n| |E _|\n|_____|\n",
    "%%%%%\n%P .%\n%G%o%\n%%%%%\n",
    "; 1\n#####\n#@$.#\n#+ *#\n#####\n\n#S*E#\n",
    "5 5\n1 1\n3 3\n0 0 0 0 0\n0 2 1 1 0\n0 1 0 1 0\n0 1 0 3 0\n0 0 0 0 0\nstart: x=1, y=1\n",
    ",0,1,2,3,4\n0,1,0,1,1,1\n1,1,0,0,0,1\n2,1,1,1,0,1\n3,1,0,0,0,1\n4,1,0,1,1,1\n",
    "{\"grid\": [\"\\u2588.\", \"..\"], \"start\": [1, 0], \"end\": {\"x\": 1, \"y\": 0}}",
    "{\"rows\": 2, \"cols\": 3, \"walls\": [[0, 1]], \"data\": [0, 1, 0, 0, 0, 0]}",
    "{\"width\": 3, \"height\": 2, \"walls\": [[1, 0], [2, 1]], \"goals\": [[0, 1], [1, 1]]}",
    "[[{\"walls\": [1, 0, 1, 1]}, {\"walls\": [1, 1, 1, 0], \"isStart\": true, \"x\": 1, \"y\": 0}]]",
    "Hills\n2 3\n1,5;inf;S\n0;2e3;G\nstart 0 2\n",
    ",0,1\n0,5.5,\n1,\"7,25\",#\n",
    "+---+---+\n|S 2 12 |\n+---+---+\n",
    "{\"costs\": [[1, Infinity], [2.5, 300]]}",
    "3 3\n1 0 0\n0 # 0\n_ 6 .\n",
    "+---+---+\n| 1 | 2 |\n+   +   +\n|       |\n+---+---+\n",
    "[[1, null, 0], [-1, 5, 4]]",
];

fn assert_usable(error: ReadError) {
    assert!(!error.to_string().contains(char::is_control), "{error:?}");
    assert!(error.excerpt().is_none_or(|(line, caret)| line.is_char_boundary(caret)));
}

pub(crate) fn assert_maze_or_error(bytes: &[u8], options: &Options) {
    match read::maze(bytes, options) {
        Ok(maze) => {
            assert!(
                maze.goals().iter().chain([&maze.start()]).all(|&end| maze.grid().is_open(end))
            );
            assert!(!maze.notes().concat().contains(char::is_control));
            let text = Text::new(maze.grid()).start(maze.start()).goals(maze.goals().to_vec());
            let again: read::Maze = text.to_string().parse().expect("what is shown reads back");
            assert_eq!((again.grid(), again.start()), (maze.grid(), maze.start()), "{text}");
        }
        Err(error) => assert_usable(error),
    }
}

fn maze(bytes: &[u8]) {
    let plain = Options::default;
    for options in [plain(), plain().wall("-1").start("1"), plain().wall(" ").goal(",")] {
        assert_maze_or_error(bytes, &options);
    }
}

fn costs(bytes: &[u8]) {
    let plain = Options::default;
    for options in [plain().costs().any_goal(), plain().terrain(" ", 2).terrain("1", 0.5)] {
        let ends = read::layout(bytes, &options).and_then(|layout| {
            assert_eq!(layout.terrain().unwrap().grid(), layout.grid());
            layout.ends()
        });
        ends.map_or_else(assert_usable, drop);
    }
}

fn judge(bytes: &[u8]) {
    let cases = read::tempter(bytes).chain(read::labyrinth(bytes));
    cases.filter_map(Result::err).for_each(assert_usable);
}

fn queries(bytes: &[u8]) {
    let grid = Grid::from_fn(3, 3, |_| true).unwrap();
    for query in read::queries(bytes, &grid) {
        query.map_or_else(assert_usable, |query| {
            assert!(grid.is_open(query.from) && grid.is_open(query.to))
        });
    }
}

fn route(bytes: &[u8]) {
    let grid = Grid::from_fn(3, 3, |_| true).unwrap();
    for rules in [Rules::between((0, 0), (1, 1)), Rules::anywhere()] {
        let checked = read::route(bytes, &rules).map(|route| route.check(&grid, &rules, None));
        checked.map_or_else(assert_usable, drop);
    }
    read::directions(bytes).map_or_else(assert_usable, drop);
}

fn puzzle(bytes: &[u8]) {
    for kind in [Kind::Numbrix, Kind::Zip] {
        read::puzzle(bytes, kind).map_or_else(assert_usable, |board| {
            let text = board.puzzle().to_string();
            let again = read::puzzle(text.as_bytes(), kind).expect("what is printed reads back");
            assert_eq!(again.puzzle().rules(), board.puzzle().rules(), "{text}");
        });
    }
}
