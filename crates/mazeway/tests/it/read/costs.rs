//! Costs: numbers for cells, and symbols that are given a cost.

use mazeway::read::{self, Layout, Options, ReadError, Setting};
use mazeway::{Cell, Direction};

use super::{assert_fault, saved_forms};
use crate::oracle::Dice;

fn costs() -> Options {
    Options::default().costs()
}

/// A row of costs after each `/`, with `#` for a wall.
pub(super) fn shown(layout: &Layout) -> String {
    let (terrain, grid) = (layout.terrain().unwrap(), layout.grid());
    let cost = |cell| terrain.cost(cell).map_or("#".into(), |cost| cost.to_string());
    let row = |row| Vec::from_iter((0..grid.cols()).map(|col| cost((row, col)))).join(" ");
    Vec::from_iter((0..grid.rows()).map(row)).join("/")
}

#[track_caller]
fn layout(text: &str, options: &Options) -> Layout {
    read::layout(text.as_bytes(), options).unwrap_or_else(|error| panic!("{error}\n{text}"))
}

#[track_caller]
fn assert_costs(cases: &[(&str, &str)]) {
    for (text, expected) in cases {
        assert_eq!(shown(&layout(text, &costs())), *expected, "\n{text}");
    }
}

#[track_caller]
fn refusal(text: &str, options: &Options) -> ReadError {
    match read::layout(text.as_bytes(), options) {
        Ok(layout) => panic!("read as {}\n{text}", shown(&layout)),
        Err(error) => error,
    }
}

fn notes(layout: &Layout) -> String {
    Vec::from_iter(layout.remarks().iter().map(ToString::to_string)).join("\n")
}

fn ends(layout: &Layout) -> [Cell; 2] {
    let ends = layout.ends().unwrap();
    [ends.start().unwrap(), ends.goals()[0]]
}

#[test]
fn random_matrices_read_back_in_every_form() {
    let mut dice = Dice(15);
    for round in 0..60 {
        let [rows, cols] = [(); 2].map(|()| 4 + dice.below(9));
        let spelled = |dice: &mut Dice| match round % 3 {
            0 => (2 + dice.below(8)).to_string(),
            1 => (2 + dice.below(70_000)).to_string(),
            _ => format!("{}.{}", dice.below(30), 1 + dice.below(9)),
        };
        let cell = |dice: &mut Dice| if dice.below(5) == 0 { "0".into() } else { spelled(dice) };
        let table: Vec<Vec<String>> =
            (0..rows).map(|_| (0..cols).map(|_| cell(&mut dice)).collect()).collect();
        let expected = table.iter().map(|row| {
            Vec::from_iter(row.iter().map(|cost| if cost == "0" { "#" } else { cost })).join(" ")
        });
        let expected = Vec::from_iter(expected).join("/");
        let lines = |separator: &str| Vec::from_iter(table.iter().map(|row| row.join(separator)));
        let each = |separator, written: &dyn Fn(usize, String) -> String| {
            Vec::from_iter(
                lines(separator).into_iter().enumerate().map(|(at, row)| written(at, row)),
            )
        };
        let under = |head: String, rows: Vec<String>| [vec![head], rows].concat();
        let names = |prefix: &str, separator: &str| {
            Vec::from_iter((0..cols).map(|col| format!("{prefix}{col}"))).join(separator)
        };
        let lists = each(", ", &|_, row| format!("[{row}]"));
        let mut forms = vec![
            lines(" "),
            lines(","),
            lines(", "),
            lines("\t"),
            each(",", &|_, row| row + ","),
            each("\",\"", &|_, row| format!("\"{row}\"")),
            each(";", &|_, row| row.replace('.', ",")),
            under(format!("{rows} {cols}"), lines(" ")),
            under(format!("{cols}x{rows}"), lines(",")),
            under("# saved costs".into(), lines(" ")),
            under(names("c", ","), lines(",")),
            under(format!(",{}", names("", ",")), each(",", &|at, row| format!("{at},{row}"))),
            under(format!("   {}", names("", "  ")), each("  ", &|at, row| format!("{at}  {row}"))),
            under(
                format!(",{}", names("V", ",")),
                each(",", &|at, row| format!("{},{row}", at + 1)),
            ),
            under(
                format!("name,{}", names("c", ",")),
                each(",", &|at, row| format!("r{at},{row}")),
            ),
            [lines(" "), vec!["The best route costs 40.".into()]].concat(),
            vec![format!("[{}]", lists.join(", "))],
            vec![format!("{{\"name\": \"hills\", \"costs\": [{}]}}", lists.join(", "))],
            lists,
        ];
        forms.extend((round % 3 == 0).then(|| lines("")));
        for bytes in forms.iter().flat_map(|lines| saved_forms(lines)) {
            let text = String::from_utf8_lossy(&bytes);
            let layout = read::layout(&bytes, &costs()).unwrap_or_else(|it| panic!("{it}\n{text}"));
            assert_eq!(shown(&layout), expected, "\n{text}");
        }
    }
}

#[test]
fn numbers_are_exact_in_any_spelling() {
    assert_costs(&[
        ("1e3 2.50 .5\n+7 1.000000000000000000e+00 4.", "1000 2.5 0.5/7 1 4"),
        (
            "9007199254740993 5\n18446744073709551615 300",
            "9007199254740993 5/18446744073709551615 300",
        ),
        ("1,5 2,25\n3 4,0", "1.5 2.25/3 4"),
        ("\"1,5\",\"2\"\n\"3\",\"4,75\"", "1.5 2/3 4.75"),
        ("[[np.float64(1.5), float('inf')], [2.5f, -np.inf]]", "1.5 #/2.5 #"),
        ("{\"w\": 2, \"weights\": [[4, Infinity], [NaN, null]]}", "4 #/# #"),
        ("array([[ 1.,  2., inf],\n       [ 3., nan,  4.]])", "1 2 #/3 # 4"),
        ("[5, inf, 2]\n[7, 1, 3]", "5 # 2/7 1 3"),
    ]);
    assert_fault(&refusal("5 1e400\n3 4", &costs()), (1, 3), "too large");
    assert_fault(&refusal("5 6\n3 1e-400", &costs()), (2, 3), "too small");
    assert_fault(&refusal("5;1,500\n2,250;4", &costs()), (1, 3), "set off thousands");
    assert_fault(&refusal("5;1,5\n2.250;4", &costs()), (1, 3), "set off thousands");
    assert_fault(&refusal("5;1,500.5\n2;4", &costs()), (1, 3), "in groups");
    assert_fault(&refusal("5 3x 4\n2 4 6\n1 1 1", &costs()), (1, 3), "`3x` is no cost");
}

#[test]
fn walls_get_a_note() {
    let layout = layout("3 0 -1 #\ninf NaN -2.5 7", &costs());
    assert_eq!(shown(&layout), "3 # # #/# # # 7");
    let expected = "read as walls: 1 cell with 0, 2 cells with a negative number, \
                    2 cells with no finite number, `#`";
    assert_eq!(notes(&layout), expected);
}

#[test]
fn packed_digits_are_a_cell_each_unless_the_file_shows_a_column() {
    assert_costs(&[
        ("12\n34", "1 2/3 4"),
        ("12", "1 2"),
        ("2 1\n12\n34", "12/34"),
        ("rows=3 cols=1\n5\n12\n2.5", "5/12/2.5"),
        ("[[12], [34]]", "12/34"),
        ("[\"12\", \"3#\"]", "1 2/3 #"),
        ("{\"width\": 1, \"height\": 4, \"data\": [12, 34, 56, 78]}", "12/34/56/78"),
        ("1.2e+01\n3.0e+00", "12/3"),
        ("..5\n.#9", "1 1 5/1 # 9"),
        ("3\n456\n789\n123", "4 5 6/7 8 9/1 2 3"),
    ]);
    assert_fault(&refusal("12\n34\n5\n67", &costs()), (3, 1), "packed digits are a cell each");
    assert_fault(&refusal("1.5\n2.5", &costs()), (1, 1), "could be one cost");
}

#[test]
fn sizes_and_rulers_never_become_costs_in_silence() {
    assert_fault(&refusal("3 2\n5 6\n7 8\n9 4", &costs()), (1, 1), "could be the size");
    assert_fault(&refusal("0,1,2\n5,6,9\n7,8,3", &costs()), (1, 1), "number the columns");
    assert_fault(&refusal("0,5,6\n1,9,9\n2,7,3", &costs()), (1, 1), "number the rows");
    assert_fault(&refusal("1 2 3 4 5\n9 9 4 9 1", &costs()), (1, 1), "number the columns");
    assert_fault(&refusal("4 4\n5 6 7\n7 8 9", &costs()), (1, 1), "size line says 4 by 4");
    assert_fault(&refusal("5 6 7 8\n5 6 7 8 9\n7 8 9 3 3", &costs()), (1, 1), "has 4 cells");
    assert_fault(&refusal("x,y,cost\n0,0,5\n0,1,7", &costs()), (1, 1), "list of cells");
    assert_fault(&refusal("5 6\n7 8\n\n9 4\n3 3", &costs()), (4, 1), "two matrices");
    assert_fault(&refusal("5 6\n7 8\nSecond map\n9 4", &costs()), (3, 1), "between rows");
    assert_costs(&[
        ("rows=4 cols=2\n3 2\n5 6\n7 8\n9 4", "3 2/5 6/7 8/9 4"),
        ("rows=2 cols=3\n0,1,2\n5,6,9\n7,8,3", "5 6 9/7 8 3"),
        ("rows=3 cols=3\n0,1,2\n5,6,9\n7,8,3", "# 1 2/5 6 9/7 8 3"),
        ("0,1,2,3,4\n5,6,9,1,1\n7,8,3,1,1", "5 6 9 1 1/7 8 3 1 1"),
        ("0,1\n5.0,6.5\n7.0,inf", "5 6.5/7 #"),
        ("A,B,C\n5,6,9\n7,8,3", "5 6 9/7 8 3"),
        ("2\n3\n5 6 9\n7 8 3", "5 6 9/7 8 3"),
    ]);
    for (text, expected, doubt) in [
        ("1 2\n3 4", "1 2/3 4", "if it is the size"),
        ("1 2 3\n4 5 6\n7 8 9", "1 2 3/4 5 6/7 8 9", "if it numbers the columns"),
        ("1 2 3 4 5\n6 7 8 9 10", "1 2 3 4 5/6 7 8 9 10", "if it numbers the columns"),
    ] {
        let layout = layout(text, &costs());
        assert_eq!(shown(&layout), expected);
        assert!(notes(&layout).contains(doubt), "{}", notes(&layout));
    }
}

#[test]
fn an_empty_cell_needs_a_meaning() {
    let text = "5,,7\n,2,\n3,4,6";
    assert_fault(&refusal(text, &costs()), (1, 3), "could be a wall or floor");
    assert_eq!(shown(&layout(text, &costs().wall(" "))), "5 # 7/# 2 #/3 4 6");
    assert_eq!(shown(&layout(text, &costs().terrain(" ", 9))), "5 9 7/9 2 9/3 4 6");
}

#[test]
fn ends_stand_among_the_costs_or_beside_them() {
    for text in [
        "7 S 3\n4 5 G",
        "7S3\n45G",
        "[[7, \"S\", 3], [4, 5, \"G\"]]",
        "start 0 1\ngoal 1 2\n7 1 3\n4 5 1",
        "2 3\n7 1 3\n4 5 1\n0 1\n1 2",
        "{\"start\": {\"x\": 1, \"y\": 0}, \"goal\": {\"x\": 2, \"y\": 1}, \"grid\": [[7,1,3],[4,5,1]]}",
    ] {
        let layout = layout(text, &costs());
        assert_eq!(shown(&layout), "7 1 3/4 5 1", "\n{text}");
        assert_eq!(ends(&layout), [Cell::new(0, 1), Cell::new(1, 2)], "\n{text}");
    }
    let named = layout("7 -2 3\n99 5 8", &costs().start("-2").goal("8").wall("99"));
    assert_eq!(shown(&named), "7 1 3/# 5 8");
    assert_eq!(ends(&named), [Cell::new(0, 1), Cell::new(1, 2)]);
}

#[test]
fn terrain_gives_symbols_their_costs() {
    let with = |terrain: &[(&str, f64)]| {
        terrain.iter().fold(Options::default(), |all, &(symbol, cost)| all.terrain(symbol, cost))
    };
    let map = "type octile\nheight 2\nwidth 3\nmap\n.SW\n@T.";
    for (text, options, expected) in [
        ("S.~\n#~D", with(&[("~", 2.5)]), "1 1 2.5/# 2.5 1"),
        ("S . ~\n# ~ D", with(&[("~", 4.0), (".", 2.0)]), "1 2 4/# 4 1"),
        (
            "#####\n#S ~#\n# ~D#\n#####",
            with(&[("~", 4.0)]),
            "# # # # #/# 1 1 4 #/# 1 4 1 #/# # # # #",
        ),
        ("S#D\n.\n#.#", with(&[(" ", 3.0)]), "1 # 1/1 3 3/# 1 #"),
        ("Sggs\nwwfG", with(&[("g", 2.0), ("s", 3.0), ("w", 9.0), ("f", 5.0)]), "1 2 2 3/9 9 5 1"),
        ("0 2 1\n0 10 0", with(&[("2", 5.0), ("10", 7.0)]), "1 5 #/1 7 1"),
        ("S222\n#22D", with(&[("2", 5.0)]), "1 5 5 5/# 5 5 1"),
        ("road,mud\nmud,road\nmud,mud", with(&[("road", 1.0), ("mud", 6.0)]), "1 6/6 1/6 6"),
        ("SFF\nFHF\nFFG", with(&[("H", 8.0)]), "1 1 1/1 8 1/1 1 1"),
        ("S.\n~$", with(&[("~", 2.0), ("$", 3.0)]).goal("$"), "1 1/2 3"),
        ("3 ~ 5\n4 5 6", with(&[("~", 9.0), ("5", 50.0)]).costs(), "3 9 50/4 50 6"),
        (map, with(&[("S", 3.0), ("W", 5.0), ("T", 9.0)]), "1 3 5/# 9 1"),
    ] {
        assert_eq!(shown(&layout(text, &options)), expected, "\n{text}");
    }
    let lettered = layout("gSg\nggG\ngg#", &with(&[("g", 2.0)]));
    assert_eq!(ends(&lettered), [Cell::new(0, 1), Cell::new(1, 2)]);
    assert!(notes(&layout("S.\n.D", &with(&[("~", 2.0)]))).contains("no cell has `~`"));
    for options in
        [with(&[("~", 0.0)]), with(&[("~", 2.0), ("~", 3.0)]), with(&[("~", 2.0)]).wall("~")]
    {
        assert!(refusal("S~D", &options).message().starts_with("Options::terrain gives"));
    }
}

#[test]
fn a_drawing_keeps_its_walls_between_costs() {
    let numbers = "+---+---+---+\n| S |12  2.5|\n+   +   +---+\n| 7      G 3|\n+---+---+---+";
    let symbols = "+---+---+---+\n| S |~~~  ^ |\n+   +   +---+\n| ~       G |\n+---+---+---+";
    let terrain = Options::default().terrain("~", 12).terrain("^", 2.5);
    for (layout, expected) in [
        (layout(numbers, &costs()), "1 12 2.5/7 1 3"),
        (layout(symbols, &terrain), "1 12 2.5/12 1 1"),
    ] {
        assert_eq!(shown(&layout), expected);
        assert_eq!(ends(&layout), [Cell::new(0, 0), Cell::new(1, 2)]);
        assert!(!layout.terrain().unwrap().grid().can_move((0, 0), Direction::Right));
    }
    assert_fault(&refusal(&numbers.replace("G 3", "4 3"), &costs()), (4, 12), "two costs");
}

#[test]
fn a_file_with_no_costs_to_read_is_refused_by_name() {
    for text in [
        "type octile\nheight 1\nwidth 2\nmap\n..",
        "cell,E,W,N,S\n\"(1, 1)\",0,0,0,0",
        "{\"width\": 3, \"height\": 3, \"walls\": [[0, 1]]}",
        "P2 2 2 255\n1 2 3 4",
    ] {
        assert!(
            refusal(text, &costs()).message().contains("no numbers for Options::costs"),
            "{text}"
        );
    }
    let both = "{\"costs\": [[1, 2], [3, 4]], \"walls\": [[0, 1], [0, 0]]}";
    assert!(refusal(both, &costs()).message().contains("under `costs` and under `walls`"));
}

#[test]
fn a_refusal_of_costs_suggests_reading_them_so() {
    for text in ["1163\n1381\n2136\n3694", "1.5,2,4\n3,0.5,8", "[[10, 20, 35], [7, 120, 9]]"] {
        assert_eq!(refusal(text, &Options::default()).suggestion(), [Setting::Costs], "{text}");
    }
    let maze = refusal("1 1 1 1\n1 0 7 1\n1 0 7 1\n1 5 5 1", &Options::default());
    assert!(!maze.suggestion().contains(&Setting::Costs), "{maze}");
}
