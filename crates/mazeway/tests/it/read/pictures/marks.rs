//! Marks that could be taken for others, or for none.

use image::imageops::FilterType;
use image::{ImageFormat, Rgb, RgbImage};
use mazeway::read::{self, Options};
use mazeway::{Cell, Solver};

use super::design::{Design, GREEN, RED, assert_shows, designs, fill, on_page, with_marks};
use super::{BLACK, WHITE, ink, painted, saved, scaled};
use crate::oracle::{Case, Dice};

fn refusal(picture: RgbImage) -> String {
    read::maze(&saved(picture, ImageFormat::Png), &Options::default()).unwrap_err().to_string()
}

const OPEN_CORNERS: &str = "..#..#./#...#../.#S.D.#/...#.../#.#..#.";

#[test]
fn a_route_of_three_cells_has_its_ends_in_any_colours() {
    let case = Case::drawn(OPEN_CORNERS);
    let picture = painted(63, 45, |x, y| match (y / 9, x / 9) {
        (2, 2 | 4) => GREEN,
        (2, 3) => RED,
        cell => ink(!case.grid.is_open(cell)),
    });
    assert_shows(picture, &case);
}

#[test]
fn a_visited_cell_beside_a_short_route_is_no_end() {
    let picture = with_marks(&Case::drawn(OPEN_CORNERS), |cell| match (cell.row, cell.col) {
        (2, 3) => Some(Rgb([220, 235, 113])),
        (3, 2) => Some(Rgb([212, 97, 85])),
        _ => None,
    });
    assert!(refusal(picture).contains("do not show one start and one goal"));
}

#[test]
fn green_and_red_are_the_ends_among_other_marks() {
    let case = Case::drawn(OPEN_CORNERS);
    let picture = with_marks(&case, |cell| (cell == Cell::new(4, 1)).then_some(Rgb([255, 200, 0])));
    assert_shows(picture, &case);
}

#[test]
fn one_mark_and_one_opening_are_the_ends() {
    for mut design in designs(1) {
        let shut = std::mem::replace(&mut design.ends[1], Cell::new(5, 5));
        let picture = design.painted(|cell| match cell == design.ends[1] {
            true => RED,
            false => ink(cell == shut || !design.blocks.is_open(cell)),
        });
        let maze = read::maze(&saved(picture, ImageFormat::Png), &Options::default()).unwrap();
        assert_eq!((maze.start(), maze.goals()), (design.case().from, &[design.case().to][..]));
    }
}

#[test]
fn a_mark_in_the_colour_of_thin_walls_does_not_leave_the_ends_to_the_doors() {
    let design = Design::new(&mut Dice(2), true, |_, _| 14);
    let picture = design.painted(|cell| match (cell.row, cell.col) {
        (3, 3) => GREEN,
        (7, 5) => BLACK,
        _ => ink(!design.blocks.is_open(cell)),
    });
    assert!(refusal(picture).contains("could be a mark"));
}

#[test]
fn the_pieces_of_a_dashed_route_are_no_marks() {
    for seed in 0..3 {
        let design = Design::new(&mut Dice(seed), false, |_, _| 14);
        let case = design.case();
        let route = Solver::new(&case.grid).shortest(case.from, case.to).unwrap().unwrap();
        let (mut picture, side) = (design.in_colours(BLACK, WHITE), design.starts[0][1] as u32);
        for (index, cell) in route.cells().enumerate() {
            let colour = match index {
                4 => Rgb([242, 128, 128]),
                6 => Rgb([249, 190, 190]),
                3 | 5 | 7 => WHITE,
                _ => RED,
            };
            let [x, y] = [cell.col, cell.row].map(|at| at as u32 * side + side / 2 - 2);
            fill(&mut picture, [x, y, 4, 4], colour);
        }
        assert_shows(picture, &case);
    }
}

#[test]
fn a_small_maze_is_not_the_negative_of_its_inside() {
    let case = Case::drawn("#######/#D#...#/#.#.#.#/#S#.#.#/#.###.#/#.....#/#######");
    assert_shows(with_marks(&case, |_| None), &case);
}

#[test]
fn marks_show_the_colour_of_the_floor() {
    let case = Case::drawn(
        "#########/#.......#/#.#####.#/#.....#.#/#.#.###.#/#S#..D#.#/#.#####.#/#.....#.#/#########",
    );
    let mut picture = painted(108, 108, |x, y| {
        Rgb(if case.grid.is_open((y / 12, x / 12)) { [255, 230, 150] } else { [20, 28, 56] })
    });
    fill(&mut picture, [14, 62, 8, 8], GREEN);
    fill(&mut picture, [62, 62, 8, 8], RED);
    assert_shows(on_page(&picture, WHITE, 10), &case);
}

#[test]
fn a_smeared_mark_neither_makes_a_wall_nor_hides_one() {
    for mut design in designs(4).chain(designs(5)).filter(|design| design.is_lines) {
        design.ends = [Cell::new(3, 7), Cell::new(7, 3)];
        let colours = [Rgb([0, 255, 255]), Rgb([139, 69, 19])];
        let picture = design.painted(|cell| {
            let end = design.ends.iter().position(|&end| end == cell);
            end.map_or(ink(!design.blocks.is_open(cell)), |end| colours[end])
        });
        let smooth = scaled(&on_page(&picture, WHITE, 9), 1.3, FilterType::Triangle);
        crate::read::assert_reads(
            &saved(smooth, ImageFormat::Jpeg),
            &Options::default(),
            &design.case(),
        );
    }
}

#[test]
fn a_part_that_looks_like_a_maze_does_not_outrank_the_marks() {
    let case = Case::drawn(
        "....#######/.........../..#########/..####...../..####...../#.####..###/#.....S...#/#........D.",
    );
    assert_shows(with_marks(&case, |_| None), &case);
}
