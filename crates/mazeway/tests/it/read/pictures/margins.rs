//! The blank round a maze with no outer wall, and outer walls of another thickness.

use image::{ImageFormat, RgbImage, imageops};
use mazeway::generate::{self, Kind};
use mazeway::read::{Options, Setting};
use mazeway::{Cell, Grid};

use super::design::{Design, assert_needs_help, assert_shows, notes, on_page, with_marks};
use super::{BLACK, WHITE, in_blocks, in_lines, saved};
use crate::oracle::{Case, Dice};
use crate::read::assert_reads;

/// With margins that differ, and not by whole cells of 10 pixels.
fn off_centre(picture: &RgbImage) -> RgbImage {
    let mut page = RgbImage::from_pixel(picture.width() + 7, picture.height() + 13, WHITE);
    imageops::replace(&mut page, picture, 3, 7);
    page
}

fn between_corners(grid: Grid) -> Case {
    let to = Cell::new(grid.rows() - 1, grid.cols() - 1);
    Case { grid, from: Cell::new(0, 0), to }
}

#[test]
fn a_rim_with_marks_on_it_is_floor() {
    let case = Case::drawn("......../S.##.#../.#..#.#./.#.#..#D/..#.##../........");
    assert_shows(with_marks(&case, |_| None), &case);
    assert_shows(on_page(&with_marks(&case, |_| None), WHITE, 4), &case);
}

#[test]
fn a_margin_that_could_be_floor_gets_a_note() {
    let case = Case::drawn("S.#..#.#/#...#.../..#...#./#..#.#../.#.#..#D");
    let page = on_page(&with_marks(&case, |_| None), WHITE, 13);
    assert!(notes(page.clone()).contains("for a margin"));
    assert_shows(page, &case);
}

#[test]
fn a_blank_column_that_corridors_lead_to_is_floor() {
    for seed in 0..6 {
        let maze = generate::maze(Kind::Perfect, 9, 11, seed).unwrap();
        // Two gaps lead to each side.
        let is_gap = |Cell { row, col }| matches!((row, col), (2 | 4, 1 | 9) | (1 | 7, 2 | 4));
        let is_open = |cell: Cell| maze.grid().is_open(cell) || cell.col == 10 || is_gap(cell);
        let case = between_corners(Grid::from_fn(9, 11, is_open).unwrap());
        assert_shows(off_centre(&in_blocks(&case.grid, 10)), &case);
    }
}

#[test]
fn a_blank_column_that_would_move_a_corner_needs_the_size() {
    for drawn in [
        // One gap may as well be the door of an outer wall.
        "S#...#./.#.#.#./.#.#.#./.#.#.#./...#.#./.###.#./...#..D",
        "S.#..../.....#./#....../...#.../.#....D",
    ] {
        let case = Case::drawn(drawn);
        let picture = off_centre(&in_blocks(&case.grid, 10));
        let size = Setting::Size(Some((case.grid.rows(), case.grid.cols())));
        assert_eq!(assert_needs_help(picture, "could be floor", &case), [size]);
    }
}

#[test]
fn thin_walls_with_no_outer_wall_reach_the_edges() {
    // No wall touches the top or the left.
    let is_wall = |a: Cell, b: Cell| match a.row == b.row {
        true => a.row > 0 && (a.row + 2 * a.col).is_multiple_of(3),
        false => a.col > 0 && (a.row + a.col).is_multiple_of(2),
    };
    let case = between_corners(Grid::from_fn(7, 8, |_| true).unwrap().with_walls(is_wall));
    let mut picture = in_lines(&case.grid, 2, 14);
    let (width, height) = picture.dimensions();
    for (x, y, pixel) in picture.enumerate_pixels_mut() {
        if !(2..width - 2).contains(&x) || !(2..height - 2).contains(&y) {
            *pixel = WHITE;
        }
    }
    assert_shows(picture, &case);
}

#[test]
fn an_outer_wall_of_a_block_and_a_half_is_read_with_the_size() {
    let design = Design::new(&mut Dice(1), false, |_, _| 10);
    let case = design.case();
    let mut picture = on_page(&design.in_colours(BLACK, WHITE), BLACK, 5);
    for (door, y) in design.ends.into_iter().zip([0, picture.height() - 5]) {
        super::design::fill(&mut picture, [5 + 10 * door.col as u32, y, 10, 5], WHITE);
    }
    let options = Options::default().size(case.grid.rows(), case.grid.cols());
    assert_reads(&saved(on_page(&picture, WHITE, 8), ImageFormat::Png), &options, &case);
}

#[test]
fn a_wide_door_counts_as_one() {
    let design = Design::new(&mut Dice(2), true, |_, _| 12);
    let is_door = |cell: Cell| cell.row == 0 && (3..8).contains(&cell.col);
    let is_wall = |cell: Cell| !is_door(cell) && (cell.row == 0 || !design.blocks.is_open(cell));
    let picture = design.painted(|cell| super::ink(is_wall(cell)));
    assert_shows(picture, &Case { from: Cell::new(0, 2), ..design.case() });
}
