//! A maze that Mazeway draws reads back as the same maze, with the same ends.

use image::ImageFormat;
use image::imageops::FilterType;
use mazeway::draw::Picture;
use mazeway::planner::{Movement, Planner, Terrain};
use mazeway::puzzle::Kind;
use mazeway::read::{self, Options};
use mazeway::{Cell, Grid, Rules, Solver};

use crate::oracle::{Case, Dice, open_cells};

fn files(picture: &Picture) -> Vec<Vec<u8>> {
    let mut files = vec![Vec::new(); 1 + usize::from(cfg!(feature = "svg"))];
    picture.write_png(&mut files[0]).unwrap();
    files[1..].iter_mut().for_each(|file| picture.write_svg(file).unwrap());
    files
}

#[track_caller]
fn assert_round_trip(case: &Case, has_route: bool, for_print: bool) {
    let route = Solver::new(&case.grid).shortest(case.from, case.to).unwrap().filter(|_| has_route);
    let picture = route.iter().fold(Picture::new(&case.grid, case.from, case.to), Picture::route);
    for file in files(&if for_print { picture.for_print() } else { picture }) {
        crate::read::assert_reads(&file, &Options::default(), case);
    }
}

#[test]
fn small_mazes_with_any_share_of_either_wall() {
    let dice = &mut Dice(1);
    for round in 0..24 {
        let [rows, cols] = [(); 2].map(|()| 1 + dice.below(7));
        let [blocks, walls] = [[0, 0], [30, 0], [90, 0], [0, 5], [0, 100], [25, 40]][round % 6];
        let case = Case::random(dice, rows, cols, blocks, walls);
        assert_round_trip(&case, dice.below(2) == 0, dice.below(3) == 0);
    }
}

#[test]
fn strips_and_mazes_whose_ends_glow() {
    let dice = &mut Dice(2);
    for (rows, cols, blocks, walls) in
        [(1, 2500, 0, 0), (900, 2, 5, 5), (70, 230, 15, 20), (3, 1300, 1, 1)]
    {
        let mut case = Case::random(dice, rows, cols, blocks, walls);
        assert_round_trip(&case, true, rows == 900);
        case.to = case.from;
        assert_round_trip(&case, false, false);
    }
}

#[test]
fn no_ends_and_several_goals() {
    let grid = Grid::from_fn(2, 3, |_| true).unwrap();
    for goals in [vec![], vec![Cell::new(0, 1), Cell::new(1, 2)]] {
        for file in files(&Picture::unmarked(&grid).goals(goals.clone())) {
            let layout = read::layout(&file, &Options::default()).unwrap();
            assert_eq!(
                (layout.grid(), layout.marked_start(), layout.marked_goals()),
                (&grid, None, &goals[..])
            );
        }
    }
}

/// With waypoints, a diagonal route, a loop, costs and distances in turn.
fn adorned(case: &Case) -> [Picture<'_>; 5] {
    let (plain, open) = (|| Picture::new(&case.grid, case.from, case.to), open_cells(&case.grid));
    let rules = Rules::between(case.from, case.to).via(open[1]).via(open[5]).visit(open[9]);
    let from = |&Cell { row, col }| {
        [(0, 0), (0, 1), (1, 1), (1, 0)].map(|(down, right)| Cell::new(row + down, col + right))
    };
    let square = open
        .iter()
        .map(from)
        .find(|cells| cells.iter().all(|&cell| case.grid.is_open(cell)))
        .unwrap();
    let terrain = Terrain::from_grid(&case.grid, |cell| 1 + cell.row * cell.col % 9).unwrap();
    let field = Planner::new(&terrain, Movement::default()).distances(&[case.from]).unwrap();
    [
        plain().stops(&rules),
        plain().cells([square[0], square[2]]),
        plain().cells(square.into_iter().chain([square[0]])),
        plain().costs(&terrain),
        plain().distances(&field),
    ]
}

#[test]
fn waypoints_routes_and_shades_hide_nothing() {
    let dice = &mut Dice(3);
    for (rows, cols, blocks, walls) in [(6, 9, 25, 0), (14, 5, 0, 40), (12, 12, 15, 20)] {
        let case = Case::random(dice, rows, cols, blocks, walls);
        let notes = ["waypoints", "drawing of", "drawing of", "costs", "distances"];
        for (picture, note) in adorned(&case).iter().zip(notes) {
            for file in files(picture) {
                let maze = read::maze(&file, &Options::default()).unwrap();
                assert_eq!(
                    (maze.grid(), maze.start(), maze.goals()),
                    (&case.grid, case.from, &[case.to][..])
                );
                assert!(maze.notes().concat().contains(note), "{:?}", maze.notes());
            }
        }
    }
}

fn smaller_copy(picture: &Picture) -> Vec<u8> {
    let mut file = Vec::new();
    picture.write_png(&mut file).unwrap();
    let pixels = image::load_from_memory(&file).unwrap().into_rgb8();
    let scale = 300.0 / f64::from(pixels.width().max(pixels.height()));
    super::saved(super::scaled(&pixels, scale, FilterType::Triangle), ImageFormat::Png)
}

#[test]
fn a_scaled_copy_of_them_is_the_same_maze_or_refused() {
    let dice = &mut Dice(4);
    for (blocks, walls) in [(25, 0), (0, 40)] {
        let case = Case::random(dice, 8, 10, blocks, walls);
        for (index, picture) in adorned(&case).iter().enumerate() {
            if let Ok(maze) = read::maze(&smaller_copy(picture), &Options::default()) {
                assert_eq!(
                    (maze.grid(), maze.start(), maze.goals()),
                    (&case.grid, case.from, &[case.to][..]),
                    "{index} {:?}",
                    maze.notes()
                );
            }
        }
    }
}

#[test]
fn waypoints_that_hide_cells_and_a_second_start_are_refused() {
    let grid = Grid::from_fn(70, 70, |_| true).unwrap();
    let plain = || Picture::new(&grid, (0, 0), (69, 69));
    let hidden = plain().stops(&Rules::between((0, 0), (69, 69)).via((30, 30)));
    let twice = plain().starts([Cell::new(0, 0), Cell::new(9, 9)]);
    for (picture, words) in [(hidden, "hide some of its cells"), (twice, "second start, at 9,9")] {
        for file in files(&picture) {
            let error = read::maze(&file, &Options::default()).unwrap_err();
            assert!(error.to_string().contains(words), "{error}");
        }
    }
}

#[test]
fn a_puzzle_is_no_maze() {
    let board = read::puzzle(b"1 0 0\n0 0 0\n7 0 9", Kind::Numbrix).unwrap();
    for file in files(&Picture::puzzle(board.puzzle())) {
        let error = read::layout(&file, &Options::default()).unwrap_err();
        assert!(error.to_string().contains("puzzle"), "{error}");
    }
}

#[test]
#[cfg(feature = "svg")]
fn a_heavy_svg_is_in_strips_that_read_back() {
    let room = Grid::from_fn(1050, 1050, |_| true).unwrap();
    let grid = room.with_walls(|cell, _| (cell.row + cell.col) % 2 == 0);
    let case = Case { grid, from: Cell::new(3, 4), to: Cell::new(1049, 9) };
    let mut svg = Vec::new();
    Picture::new(&case.grid, case.from, case.to).write_svg(&mut svg).unwrap();
    assert!(String::from_utf8_lossy(&svg).matches("<image").count() > 1);
    crate::read::assert_reads(&svg, &Options::default(), &case);
}
