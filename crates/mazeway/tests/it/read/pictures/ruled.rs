//! Grid lines are no walls, whatever covers some of them.

use image::imageops::FilterType;
use image::{ImageFormat, Rgb, RgbImage};
use mazeway::read::{self, Options};
use mazeway::{Cell, Solver};

use super::design::{Design, GREEN, RED, assert_shows, designs, fill, notes, on_page};
use super::{BLACK, WHITE, painted, saved, scaled};
use crate::oracle::{Case, Dice};
use crate::read::assert_reads;

const SIDE: usize = 16;

/// Scattered blocks between two joined marks, and a route from one to the other.
fn fields(seed: u64) -> impl Iterator<Item = (Case, Vec<Cell>)> {
    let mut dice = Dice(seed);
    let cases = std::iter::repeat_with(move || Case::random(&mut dice, 10, 12, 25, 0));
    cases.filter(|case| case.distance() > Some(4)).map(|case| {
        let route = Solver::new(&case.grid).shortest(case.from, case.to).unwrap().unwrap();
        let cells = route.cells().collect();
        (case, cells)
    })
}

fn ruled(case: &Case, route: &[Cell], [wall, line]: [Rgb<u8>; 2]) -> RgbImage {
    painted(case.grid.cols() * SIDE + 1, case.grid.rows() * SIDE + 1, |x, y| {
        match Cell::new(y / SIDE, x / SIDE) {
            _ if x % SIDE == 0 || y % SIDE == 0 => line,
            cell if cell == case.from => GREEN,
            cell if cell == case.to => RED,
            cell if route.contains(&cell) => Rgb([0, 0, 200]),
            cell if case.grid.is_open(cell) => WHITE,
            _ => wall,
        }
    })
}

fn sized(case: &Case) -> Options {
    Options::default().size(case.grid.rows(), case.grid.cols())
}

#[test]
fn a_route_over_squared_paper_with_and_without_the_size() {
    let lines = [BLACK, Rgb([128; 3])].into_iter().cycle();
    for ((case, route), line) in fields(1).take(6).zip(lines) {
        let mut picture = ruled(&case, &route, [Rgb([40; 3]), line]);
        for pair in route.windows(2) {
            let first = pair[0].min(pair[1]);
            let [x, y] = [first.col, first.row].map(|at| (at * SIDE) as u32);
            let rule = if pair[0].row == pair[1].row {
                [x + 16, y + 1, 1, 15]
            } else {
                [x + 1, y + 16, 15, 1]
            };
            fill(&mut picture, rule, Rgb([0, 0, 200]));
        }
        for format in [ImageFormat::Png, ImageFormat::Jpeg] {
            for options in [Options::default(), sized(&case)] {
                assert_reads(&saved(picture.clone(), format), &options, &case);
            }
        }
    }
}

#[test]
fn lines_that_are_bolder_than_the_blocks() {
    let walls = [[60, 80, 140], [90; 3], [170; 3]].map(Rgb).into_iter().cycle();
    for ((case, _), wall) in fields(2).take(6).zip(walls) {
        assert_shows(on_page(&ruled(&case, &[], [wall, BLACK]), WHITE, 11), &case);
    }
}

#[test]
fn lines_that_scaling_has_made_unequal() {
    for ((case, route), scale) in fields(3).zip([0.8, 0.9, 1.1, 1.3]) {
        let page = on_page(&ruled(&case, &route, [BLACK, Rgb([100; 3])]), WHITE, 10);
        assert_shows(scaled(&page, scale, FilterType::Triangle), &case);
    }
}

#[test]
fn the_grid_of_a_plot_runs_through_the_cells() {
    for design in designs(4).filter(|design| !design.is_lines) {
        let (mut picture, side) = (design.in_colours(BLACK, WHITE), design.starts[0][1] as u32);
        for (x, y, pixel) in picture.enumerate_pixels_mut() {
            if [x, y].iter().any(|at| at % (3 * side) == side + side / 2) {
                *pixel = Rgb([176; 3]);
            }
        }
        let page = on_page(&picture, WHITE, 20);
        assert!(notes(page.clone()).contains("grid lines"));
        assert_shows(page, &design.case());
    }
}

#[test]
fn the_size_does_not_vouch_for_a_no_that_rests_on_half_a_wall() {
    let design = Design::new(&mut Dice(5), true, |_, _| 20);
    let case = design.case();
    let route =
        Solver::new(&design.blocks).shortest(design.ends[0], design.ends[1]).unwrap().unwrap();
    let gap = route.cells().skip(2).find(|cell| cell.row % 2 == 0).unwrap();
    let mut picture = design.in_colours(BLACK, WHITE);
    let [y, x] = [design.starts[0][gap.row], design.starts[1][gap.col]].map(|at| at as u32);
    fill(&mut picture, [x, y, 14, 2], BLACK);
    let error = read::maze(&saved(picture, ImageFormat::Png), &sized(&case)).unwrap_err();
    assert!(error.to_string().contains("cuts its ends off"), "{error}");
}

#[test]
fn nor_for_one_that_rests_on_lines_which_cut_the_floor_to_scraps() {
    let case = Case::random(&mut Dice(6), 12, 12, 0, 75);
    assert_eq!(case.distance(), None);
    let file = saved(super::in_lines(&case.grid, 1, 12), ImageFormat::Png);
    let options = |options: Options| options.from(case.from).to(case.to);
    let error = read::maze(&file, &options(sized(&case))).unwrap_err();
    assert!(error.to_string().contains("only a ruling"), "{error}");
    assert_reads(&file, &options(Options::default()), &case);
}
