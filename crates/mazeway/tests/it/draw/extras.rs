//! Stops, shades and diagonal routes show where they should, and hide no wall unnoticed.

use mazeway::draw::Picture;
use mazeway::planner::{Diagonals, Movement, Planner, Terrain};
use mazeway::read::{self, Options};
use mazeway::{Cell, Grid, Rules};

use crate::oracle::{Case, Dice};

const WHITE: [u8; 3] = [0xff; 3];
const BLUE: [u8; 3] = [0x1f, 0x8f, 0xff];
const PURPLE: [u8; 3] = [0x5b, 0x21, 0xb6];

fn files(picture: &Picture) -> Vec<Vec<u8>> {
    let mut png = Vec::new();
    picture.write_png(&mut png).unwrap();
    let svg = cfg!(feature = "svg").then(|| super::svg(picture).into_bytes());
    [png].into_iter().chain(svg).collect()
}

/// The colour at a row and a column, in cells, of a maze 12 wide. Its margin is one cell.
fn painted(picture: &Picture) -> impl Fn(f64, f64) -> [u8; 3] + use<> {
    let image = image::load_from_memory(&files(picture)[0]).unwrap().into_rgb8();
    let cell = f64::from(image.width()) / 14.0;
    move |row, col| image.get_pixel(((col + 1.0) * cell) as u32, ((row + 1.0) * cell) as u32).0
}

fn room(rows: usize, cols: usize) -> Grid {
    Grid::from_fn(rows, cols, |_| true).unwrap()
}

#[test]
fn each_waypoint_has_a_number_of_its_own() {
    let rules = (0..12).fold(Rules::anywhere().visit((1, 0)), |rules, col| rules.via((0, col)));
    let at = painted(&Picture::unmarked(&room(2, 12)).stops(&rules));
    let face = |col: u8| {
        let spots =
            (30..70).flat_map(|y| (25..75).map(move |x| [y, x].map(|at| f64::from(at) / 100.0)));
        Vec::from_iter(spots.map(|[y, x]| at(y, f64::from(col) + x) == WHITE))
    };
    for col in 0..12 {
        assert_eq!(at(0.15, f64::from(col) + 0.5), PURPLE);
        for other in 0..col {
            let differing = face(col).iter().zip(face(other)).filter(|(a, b)| *a != b).count();
            assert!(differing > 80, "{col} and {other} differ in {differing} spots");
        }
    }
    assert_eq!([at(1.5, 0.5), at(1.5, 1.5)], [PURPLE, WHITE]);
}

#[test]
fn dearer_cells_are_darker_and_a_diagonal_crosses_the_corner() {
    let terrain = Terrain::from_fn(3, 12, |cell| Some(1 + cell.col * cell.col)).unwrap();
    let cells = [(2, 0), (1, 1), (2, 2)].map(Cell::from);
    let at = painted(&Picture::unmarked(terrain.grid()).costs(&terrain).cells(cells));
    let light = |col: u8| at(0.5, f64::from(col) + 0.5).map(u32::from).iter().sum::<u32>();
    assert!((1..12).all(|col| light(col) <= light(col - 1)) && light(11) + 300 < light(0));
    assert_eq!([at(2.0, 1.0), at(1.5, 1.5), at(2.0, 2.0)], [BLUE; 3]);
    assert_eq!(at(2.7, 1.5), at(0.5, 1.5));
}

#[test]
fn a_drawing_with_everything_reads_back_as_its_maze() {
    let dice = &mut Dice(3);
    let sizes = [(1, 2), (1, 30), (25, 2), (6, 7), (9, 5), (4, 1300)];
    for (round, (rows, cols)) in sizes.into_iter().enumerate() {
        let case = Case::random(dice, rows, cols, 20, round % 2 * 20);
        let terrain = Terrain::from_grid(&case.grid, |_| 1 + dice.below(30)).unwrap();
        let mut planner = Planner::new(&terrain, Movement::default().diagonals(Diagonals::Always));
        let route = planner.closest(case.from, case.to).unwrap();
        let open = (0..cols).map(|col| Cell::new(0, col)).filter(|&cell| case.grid.is_open(cell));
        let rules = open.take(3).fold(Rules::anywhere().via(case.from), Rules::via);
        let picture = Picture::new(&case.grid, case.from, case.to)
            .cells(route.cells())
            .stops(&rules)
            .missed_goals([Cell::new(rows - 1, cols / 2)].into_iter().filter(|&it| it != case.to));
        let picture = match round % 3 {
            0 => picture.distances(&planner.distances(&[case.from]).unwrap()),
            _ => picture.costs(&terrain),
        };
        for file in files(&picture) {
            let maze = read::maze(&file, &Options::default()).unwrap();
            assert_eq!(
                (maze.grid(), maze.start(), maze.goals()),
                (&case.grid, case.from, &[case.to][..])
            );
        }
    }
}

#[test]
fn a_drawing_whose_stops_hide_cells_is_refused() {
    let grid = room(100, 100);
    let picture = Picture::new(&grid, (0, 0), (99, 99)).stops(&Rules::anywhere().via((50, 50)));
    for file in files(&picture) {
        assert!(read::layout(&file, &Options::default()).is_err());
    }
}

#[test]
fn a_million_mixed_costs_take_under_two_bytes_each() {
    let dice = &mut Dice(4);
    let terrain = Terrain::from_fn(1100, 1100, |_| Some(1 + dice.below(9))).unwrap();
    let svg = super::svg(&Picture::unmarked(terrain.grid()).costs(&terrain));
    assert!(svg.len() < 2 * 1100 * 1100, "{}", svg.len());
}
