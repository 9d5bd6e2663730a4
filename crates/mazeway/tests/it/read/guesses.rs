//! Where a symbol's meaning is guessed, and where it must not be. Rows are apart by `/`.

use mazeway::read::{self, Maze, Options, ReadError};
use mazeway::{Cell, Direction};

use super::{assert_reads, parsed};
use crate::oracle::Case;

fn lines(rows: &str) -> String {
    rows.replace('/', "\n")
}

/// The refusal, and the maze that its suggestion gives.
fn suggested(rows: &str) -> (ReadError, Maze) {
    let error = lines(rows).parse::<Maze>().expect_err(rows);
    let options = error.suggestion().iter().fold(Options::default(), Options::with);
    let maze = read::maze(lines(rows).as_bytes(), &options)
        .unwrap_or_else(|again| panic!("{error}\n{again}"));
    (error, maze)
}

#[test]
fn the_usual_meaning_stands_without_evidence_against_it() {
    for (text, clean) in [
        // A wall from side to side is no corridor, though it has two ends on the border.
        ("00100/00100/00100/00100/00100", "S.#../..#../..#../..#../..#.D"),
        ("00000/01110/01110/01110/00000", "S..../.###./.###./.###./....D"),
        ("S0000/01110/01G10/01110/00000", "S..../.###./.#D#./.###./....."),
        ("*****/*S#.*/*..D*/*****", "#####/#S#.#/#..D#/#####"),
        ("S.X./#X../..#D", "S.#./##../..#D"),
        ("####/#S #/    /# D#/####", "####/#S.#/..../#.D#/####"),
        (
            "####/####/    /####/####\nstart row 2 col 0\ngoal row 2 col 3",
            "####/####/S..D/####/####",
        ),
        ("S../...//.../..D", "S../.../.../..D"),
        (".#/..//#./..", "S#/../#./.D"),
        ("2 4 7/0 0 0 0/0 1 0 0", "S.../.#.D"),
        // These walls join the ends, but as any wall between two near ends would.
        ("111S/1001/1001/G111", "###S/#..#/#..#/D###"),
        ("S100/1100/0110/00G0", "S#../##../.##./..D."),
        (
            "1111111/1S01001/1101011/1001001/1011G01/1111111",
            "#######/#S.#..#/##.#.##/#..#..#/#.##D.#/#######",
        ),
        (
            "0000000/0S11E00/0011000/0000110/0110110/0110000/0000000",
            "......./.S##D../..##.../....##./.##.##./.##..../.......",
        ),
        (r#"[["E", 1, 1], [0, 0, "S"]]"#, "D##/..S"),
        (",M,M,M/,M,M,M/,,,,,M/M,M,,,/M,M,M,,", "S###../.###../.....#/##..../###..D"),
    ] {
        assert_reads(lines(text).as_bytes(), &Options::default(), &Case::drawn(clean));
    }
}

#[test]
fn a_letter_that_is_the_floor_is_no_goal() {
    for (text, options) in [
        ("SFF/HFH/FFG", Options::default().wall("H")),
        ("SFF/#F#/FFG", Options::default()),
        ("SEE/WEW/EEG", Options::default().wall("W")),
    ] {
        assert_reads(lines(text).as_bytes(), &options, &Case::drawn("S../#.#/..D"));
    }
    for goals in ["SDD\nDDD", "SFF\nFFF", "SF#F\nFFF#"] {
        assert_eq!(parsed(goals).goals().len(), 5);
    }
    assert_eq!(parsed("SFFF\nFFFF\nFFFF").goals(), [Cell::new(2, 3)]);
}

#[test]
fn a_refusal_suggests_the_likeliest_reading() {
    for (text, words, clean) in [
        (
            "44444/42014/41114/40134/44444",
            "5 rows of 5 cells, with `4` (16)",
            "#####/#S#.#/#...#/##.D#/#####",
        ),
        ("1001/1101/0111", "top left cell is a wall", "S##./..#./#..D"),
        ("0222/1202/0023/2222", "unknown number", "#.../S.#./##.D/...."),
        (
            "S    . . ./.... . . ./     .    /....   . D",
            "no wall",
            "S....#.#.#/####.#.#.#/.....#..../####...#.D",
        ),
        ("+-+---+/|S|   |/|   |E|/+---+-+", "walls differ", "#######/#S#...#/#...#D#/#######"),
        ("S.B./.BB./...G", "goals, wall or floor", "S.#./.##./...D"),
        ("######/#@$ .#/#    #/######", "boxes", "######/#S#.D#/#....#/######"),
        ("WWWWW/WPW.W/WWWTW/W...W/WWWWW", "has no route", "#####/#S#.#/###D#/#...#/#####"),
        ("####/#..#/#..#/####", "no start is marked", "####/#S.#/#.D#/####"),
        ("%%%%%/%P..%/%   %/%%%%%", "2 dots", "#####/#SD.#/#...#/#####"),
    ] {
        let ((error, maze), case) = (suggested(text), Case::drawn(clean));
        assert!(error.message().contains(words), "{error}");
        assert_eq!(
            (maze.grid(), maze.start(), maze.goals()),
            (&case.grid, case.from, &[case.to][..])
        );
    }
}

#[test]
fn two_readings_that_both_fit_are_refused() {
    for (text, words) in [
        ("0100000/0111110/0111110/0110110/0111110/0111110/0000010", "could be a maze with `0`"),
        (".../.#./...//#../.../...", "second maze"),
        (".../.#./...//#../.../.#./...", "second maze"),
        ("01000/01110/00G10/11010/00110/01S10/01000", "could be a maze with `0`"),
        ("S1110/11110/11011/01111/0111G", "could be a maze with `0`"),
        ("######/#S ###//### D#/######", "row of floor"),
        (" ___/|S  |/|  E|/|___|", "where its cells are"),
        (" _____/|S    |/| |  E|/|_____|", "hides"),
    ] {
        let error = lines(text).parse::<Maze>().expect_err(text);
        assert!(error.message().contains(words), "{error}");
    }
}

#[test]
fn a_note_says_whether_it_is_a_guess() {
    let guesses = |text: &str, options: Options| {
        let maze = read::maze(lines(text).as_bytes(), &options).unwrap();
        Vec::from_iter(maze.remarks().iter().map(|note| (note.is_guess(), note.to_string())))
    };
    for (text, options, is_guess, words) in [
        ("My maze/S.D", Options::default(), false, "title"),
        ("S.D/...//S../..D", Options::default(), true, "another from line 4"),
        ("S../...//..D", Options::default(), false, "1 blank line"),
        ("S 5 1/0 2 D", Options::default().wall("0"), false, "`5`, `1` and `2` all as plain floor"),
        ("S**/##*/..D", Options::default(), true, "`*` as floor"),
        ("S../...", Options::default(), true, "Options::to((1, 2))"),
    ] {
        let notes = guesses(text, options);
        assert!(
            matches!(&notes[..], [(said, note)] if *said == is_guess && note.contains(words)),
            "{notes:?}"
        );
    }
}

#[test]
fn the_columns_of_a_pyamaze_file_go_by_their_names() {
    let maze = parsed("S,N,W,E,cell,remark\n0,0,0,1,\"(1, 1)\",a b\n0,0,1,0,\"(1, 2)\",");
    assert!(maze.grid().can_move((0, 0), Direction::Right) && maze.start() == Cell::new(0, 1));
}

#[test]
fn water_is_entered_only_from_water() {
    let map = b"type octile\nheight 2\nwidth 3\nmap\nWW.\nW..\n";
    let (grid, _) = read::grid(map, &Options::default()).unwrap();
    let exits = |cell: Cell| Direction::ALL.map(|way| grid.can_move(cell, way));
    assert_eq!(exits(Cell::new(0, 0)), [false, true, true, false]);
    assert_eq!(exits(Cell::new(0, 1)), [false, false, false, true]);
    assert_eq!(exits(Cell::new(1, 1)), [false, true, false, false]);
}

#[test]
fn a_blank_line_means_the_same_among_rows_in_brackets() {
    let bracketed = |rows: &str| {
        let row = |row: &str| match row {
            "" => String::new(),
            _ => format!("{:?}", Vec::from_iter(row.chars())),
        };
        Vec::from_iter(rows.split('/').map(row)).join("\n")
    };
    for write in [lines, bracketed] {
        for (rows, clean, words) in [
            ("S.D/.#.//S../..D", "S.D/.#.", "skipped another from line 4"),
            ("S../.#.//.../..D", "S../.#./.../..D", "blank line"),
            (".../.#./...//.../#../..D", "S../.#./.../.../#../..D", "blank line"),
        ] {
            let text = write(rows);
            assert_reads(text.as_bytes(), &Options::default(), &Case::drawn(clean));
            assert!(parsed(&text).notes().iter().any(|note| note.contains(words)), "{text}");
        }
        let error = write(".../.#./...//#../.../...").parse::<Maze>().unwrap_err();
        assert!(error.message().contains("second maze"), "{error}");
    }
}

#[test]
fn a_usual_symbol_takes_the_part_that_is_missing() {
    let clean = "#######/#S#...#/#.#.#.#/#...#D#/#######";
    for (text, clean) in [
        ("......./.S.   ./. . . ./.   .E./.......", clean),
        ("-------/-S-...-/-.-.-.-/-...-E-/-------", clean),
        ("#######/#B#...#/#.#.#.#/#...#E#/#######", clean),
        ("#######/#E#   #/# # # #/#   #F#/#######", clean),
        ("11E11/10001/1B111", "##D##/#...#/#S###"),
        (".B#./..#E/....", ".S#./..#D/...."),
        (".P#./..#E/....", ".S#./..#D/...."),
        ("2 1 0/0 1 9/0 0 0", "S#./.#D/..."),
        ("0P10/0110/X000", ".S#./.##./D..."),
        (". M #/# . ./C . #", ".S#/#../D.#"),
        ("0 00000/0   0 0/000 0 0/0     0/00000 0", "#S#####/#...#.#/###.#.#/#.....#/#####D#"),
    ] {
        assert_reads(lines(text).as_bytes(), &Options::default(), &Case::drawn(clean));
    }
    assert_eq!(parsed("..D\n#.#\nE.#").goals().len(), 2);
    let options = Options::default().from((0, 0));
    assert_eq!(read::maze(b".B#\n#E#", &options).unwrap().goals().len(), 2);
}

#[test]
fn with_no_outer_wall_the_floor_is_what_joins_the_ends() {
    let clean = "S#...#./.#.#.../...#.##/#.##.../..#..#D";
    let written = |[wall, floor, start, goal]: [&str; 4]| {
        let symbol = |c| [wall, floor, start, goal, "\n"]["#.SD/".find(c).unwrap()];
        String::from_iter(clean.chars().map(symbol))
    };
    for symbols in [
        ["0", "1", "S", "G"],
        ["0", "1", "2", "3"],
        ["0", "1", "1", "1"],
        ["X", "*", "*", "*"],
        ["m", "o", "S", "E"],
        ["o", "m", "m", "m"],
        ["0", "7", "S", "E"],
    ] {
        assert_reads(written(symbols).as_bytes(), &Options::default(), &Case::drawn(clean));
    }
    // Where no end is asked for, none speaks against the rule that 1 is the wall.
    let unmarked = written(["0", "1", "1", "1"]);
    assert!(!read::grid(unmarked.as_bytes(), &Options::default()).unwrap().0.is_open((0, 0)));
}

#[test]
fn two_matrices_give_the_walls_right_of_the_cells_and_below_them() {
    let matrices = parsed("2 3\n1 0 1\n0 0 1\n\n0 1 0\n1 1 1\n");
    let drawn = parsed("+-+-+-+\n| |   |\n+ +-+ +\n|     |\n+-+-+-+");
    assert_eq!((matrices.grid(), matrices.goals()), (drawn.grid(), drawn.goals()));
}

#[test]
fn ends_in_numbers_that_fit_either_way_lie_at_the_doors_or_are_refused() {
    let drawing = "+-+ +-+\n|     |\n+ +-+ +\n|     |\n+ +-+ +\n|     |\n+ +-+-+\n";
    for ends in ["start 0 1\nend 2 0", "start 1 0\nend 0 2"] {
        let maze = parsed(&format!("{drawing}{ends}"));
        assert_eq!((maze.start(), maze.goals()), (Cell::new(0, 1), &[Cell::new(2, 0)][..]));
    }
    let json = r#"{"grid": [[0,0,0],[0,1,0],[0,0,0]], "start": [0,1], "end": [2,0]}"#;
    let help = "for row and column give Options::from((0, 1)) Options::to((2, 0)), \
                and for x and y Options::from((1, 0)) Options::to((0, 2))";
    assert_eq!(json.parse::<Maze>().unwrap_err().help(), help);
}

#[test]
fn an_occupancy_grid_has_its_higher_number_as_wall() {
    let clean = "S......../.##....../.##....../........./.....###./.....###./........D";
    let written = |floor: &str, wall: &str| {
        let number = |symbol| if symbol == '#' { wall } else { floor };
        let rows = clean.split('/').map(|row| Vec::from_iter(row.chars().map(number)).join(","));
        Vec::from_iter(rows).join("\n")
    };
    let expected = Case::drawn(clean).grid;
    for (floor, wall) in [("0", "100"), ("0", "255"), ("0.02", "0.97")] {
        assert_eq!(written(floor, wall).parse::<Maze>().unwrap().grid(), &expected, "{wall}");
    }
    let picture = "0 0 0 0 0/0 255 255 255 0/0 255 0 255 0/0 255 255 0 0/0 0 0 0 0";
    let (grid, _) = read::grid(lines(picture).as_bytes(), &Options::default()).unwrap();
    assert!(grid.is_open((1, 1)) && !grid.is_open((0, 0)));
    let with_unknown = written("0", "100").replacen("100", "-1", 3);
    assert_eq!(with_unknown.parse::<Maze>().unwrap().grid(), &expected);
}

#[test]
fn wall_symbols_that_are_run_together_are_refused() {
    let (text, clean) = (b"S.K.E\n.##..", Case::drawn("S.#.D/.##..").grid);
    for name in ["#K", "#,K", "# K"] {
        let options = Options::default().wall(name);
        let error = read::maze(text, &options).unwrap_err();
        let options = error.suggestion().iter().fold(options, Options::with);
        assert_eq!(read::maze(text, &options).unwrap().grid(), &clean);
    }
    assert!(read::maze(b"0 1\n1 0", &Options::default().wall("10")).is_ok());
}

#[test]
fn a_route_drawn_among_ones_does_not_make_them_walls() {
    let text = "0000000/0S**010/010*010/010**10/0100*00/0111*E0/0000000";
    let clean = "#######/#S..#.#/#.#.#.#/#.#...#/#.##.##/#....D#/#######";
    assert_reads(lines(text).as_bytes(), &Options::default(), &Case::drawn(clean));
}

#[test]
fn two_spaces_beside_emoji_are_one_cell() {
    let clean = Case::drawn("#####/#S#D#/#.#.#/#...#/#####");
    for text in [
        "🧱🧱🧱🧱🧱/🧱S 🧱 E🧱/🧱  🧱  🧱/🧱      🧱/🧱🧱🧱🧱🧱",
        "⬛⬛⬛⬛⬛/⬛🐭⬛🧀⬛/⬛  ⬛  ⬛/⬛      ⬛/⬛⬛⬛⬛⬛",
        "🧱🧱🧱🧱🧱/🧱S🧱E🧱/🧱 🧱 🧱/🧱   🧱/🧱🧱🧱🧱🧱",
    ] {
        assert_reads(lines(text).as_bytes(), &Options::default(), &clean);
    }
}
