use mazeway::Direction::{Down, Right, Up};
use mazeway::generate::{self, Kind};
use mazeway::planner::{Diagonals, Movement, Planner, Terrain};
use mazeway::report::Report;
use mazeway::{Budget, Cell, Grid, Route, Rules, Solver};

use super::Charset::{self, Ascii, Unicode};
use super::{Window, drawing};

fn drawn(
    grid: &Grid,
    route: &Route,
    [columns, lines]: [usize; 2],
    charset: Charset,
) -> Option<String> {
    let report = Report::query([route.start(), route.end()], Ok(Some(route.clone())));
    let text = drawing(grid, None, &report, Window { columns, lines, charset })?;
    Some(anstream::adapter::strip_str(&text).to_string())
}

fn small(grid: &Grid, size: [usize; 2], charset: Charset) -> Option<String> {
    drawn(grid, &Route::new((0, 0), [Down, Right, Up, Right]), size, charset)
}

fn blocks() -> Grid {
    Grid::from_fn(2, 4, |cell| cell != Cell::new(1, 2)).unwrap()
}

fn thin() -> Grid {
    blocks().with_walls(|a, b| (a, b) == (Cell::new(0, 0), Cell::new(0, 1)))
}

/// Braille as a character for each dot. A letter fills its eight.
fn magnified(text: &str) -> Vec<String> {
    let dot = |character: char, bit: u32| match character {
        'S' | 'D' => character,
        _ if character != ' ' && u32::from(character) >> bit & 1 != 0 => '#',
        _ => ' ',
    };
    let rows = text.lines().flat_map(|line| {
        [[0, 3], [1, 4], [2, 5], [6, 7]].map(|bits| {
            let dots = line.chars().flat_map(|character| bits.map(|bit| dot(character, bit)));
            dots.collect::<String>().trim_end().to_owned()
        })
    });
    rows.collect()
}

#[test]
fn blocks_are_drawn_as_wide_as_the_window_allows() {
    assert_eq!(small(&blocks(), [8, 3], Unicode).unwrap(), "S ┏━D ·\n┗━┛ ██·");
    assert_eq!(small(&blocks(), [7, 3], Unicode).unwrap(), "S┏D·\n┗┛█·");
    assert_eq!(small(&blocks(), [8, 3], Ascii).unwrap(), "S > D .\n> ^ ##.");
    assert_eq!(small(&blocks(), [3, 3], Unicode), None);
    assert_eq!(small(&blocks(), [8, 2], Unicode), None);
}

#[test]
fn walls_between_cells_are_light_lines() {
    let unicode = [
        "┌───┬───────────┐",
        "│ S │ ┏━━━D     │",
        "│ ┃ ╵ ┃ ┌───┐   │",
        "│ ┗━━━┛ │███│   │",
        "└───────┴───┴───┘",
    ];
    let ascii = [
        "+---+-----------+",
        "| S | >   D     |",
        "|   +   +---+   |",
        "| >   ^ |###|   |",
        "+-------+---+---+",
    ];
    assert_eq!(small(&thin(), [17, 6], Unicode).unwrap(), unicode.join("\n"));
    assert_eq!(small(&thin(), [17, 6], Ascii).unwrap(), ascii.join("\n"));
    assert_eq!(small(&thin(), [6, 6], Unicode), None);
}

#[test]
fn in_braille_the_route_is_thin_among_blocks() {
    let grid = Grid::from_fn(4, 3, |cell| cell != Cell::new(1, 1)).unwrap();
    let route = Route::new((0, 0), [Down, Down, Right, Right, Down]);
    let expected = [
        "SS",
        "SS   #   #",
        "SS",
        "SS  ####",
        " #  #### #",
        " #  ####",
        " #",
        " #########",
        "        DD",
        "        DD",
        " #   #  DD",
        "        DD",
    ];
    assert_eq!(magnified(&drawn(&grid, &route, [80, 4], Unicode).unwrap()), expected);
}

#[test]
fn in_braille_the_route_is_thick_between_thin_walls() {
    let expected = [
        "##SS##########DD#########",
        "# SS    ######DD        #",
        "# SS    ######DD        #",
        "# SS    ##  ##DD###     #",
        "# ########  # # # #     #",
        "# ########  ## # ##     #",
        "#########################",
        "",
    ];
    assert_eq!(magnified(&small(&thin(), [17, 5], Unicode).unwrap()), expected);
}

#[test]
fn whatever_is_drawn_fits_the_window_and_has_both_ends() {
    let mut drawings = 0;
    for (kind, rows, cols) in [Kind::Braided, Kind::ThinBraided].into_iter().flat_map(|kind| {
        [(2, 1), (9, 1), (4, 9), (9, 4), (12, 13)].map(|(rows, cols)| (kind, rows, cols))
    }) {
        let grid = generate::maze(kind, rows, cols, 1).unwrap().grid().clone();
        let route = Solver::new(&grid).shortest((0, 0), (rows - 1, cols - 1)).unwrap().unwrap();
        for size in (1..30).flat_map(|columns| (1..16).map(move |lines| [columns, lines])) {
            let Some(text) = drawn(&grid, &route, size, Unicode) else { continue };
            assert!(text.lines().count() < size[1], "{text}");
            assert!(text.lines().all(|line| line.chars().count() <= size[0]), "{text}");
            assert!(text.contains('S') && text.contains('D'), "{text}");
            drawings += 1;
        }
    }
    assert!(drawings > 1000, "{drawings}");
}

fn reported(
    grid: &Grid,
    costs: Option<&Terrain>,
    report: &Report,
    size: [usize; 2],
    charset: Charset,
) -> String {
    let text = drawing(grid, costs, report, Window { columns: size[0], lines: size[1], charset });
    anstream::adapter::strip_str(&text.unwrap()).to_string()
}

#[test]
fn stops_are_marked_and_a_free_end_is_the_routes() {
    let grid = Grid::from_fn(2, 12, |_| true).unwrap();
    let rules =
        (1..11).fold(Rules::starting_at((0, 0)).visit((1, 3)), |all, col| all.via((0, col)));
    let report = Report::check(&rules, &Route::new((0, 0), [Right; 11]), Ok(()));
    let first_lines =
        [([24, 9], "S━1━2━3━4━5━6━7━8━9━10D\n· · · * ·"), ([12, 9], "S123456789+D\n···*·")];
    for (size, expected) in first_lines {
        let text = reported(&grid, None, &report, size, Unicode);
        assert!(text.starts_with(expected), "{text}");
    }
}

#[test]
fn costs_are_digits_and_a_route_with_a_diagonal_is_arrows() {
    let terrain = Terrain::from_slice(2, 5, &[1, 7, 1, 1, 0, 30, 1, 4, 1, 0]).unwrap();
    let movement = Movement::default().diagonals(Diagonals::Clear);
    let (from, goals) = (Cell::new(0, 0), [Cell::new(0, 4)]);
    let answer = Planner::new(&terrain, movement).closest_within(from, &goals, &Budget::default());
    let report = Report::cheapest(from, &goals, movement, answer.unwrap());
    let drawn = |charset| reported(terrain.grid(), Some(&terrain), &report, [80, 9], charset);
    assert_eq!(drawn(Unicode), "S 7 → D X█\n+ ↗ 4 · ██");
    assert_eq!(drawn(Ascii), "S 7 > D X#\n+ / 4 . ##");
}

#[test]
fn a_checked_route_may_lie_anywhere() {
    let (grid, rules) = (blocks(), Rules::anywhere());
    for start in [(9, 9), (1, 2), (0, 3)] {
        let route = Route::new(start, [Right, Up, Up]);
        let report = Report::check(&rules, &route, rules.check(&grid, &route, None));
        assert_eq!(reported(&grid, None, &report, [80, 9], Ascii).lines().count(), 2);
    }
}
