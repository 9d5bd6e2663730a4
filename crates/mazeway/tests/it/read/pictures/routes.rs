//! Drawn routes that could be taken for the walls or the floor.

use image::{ImageFormat, Rgb, RgbImage};
use mazeway::read::{self, Options};
use mazeway::{Cell, Solver};

use super::design::{Design, GREEN, RED, assert_shows, fill, on_page, with_marks};
use super::{BLACK, WHITE, saved};
use crate::oracle::{Case, Dice};

const BLUE: Rgb<u8> = Rgb([0, 0, 255]);

fn route_of(case: &Case) -> Vec<Cell> {
    Solver::new(&case.grid).shortest(case.from, case.to).unwrap().unwrap().cells().collect()
}

/// A line from middle to middle of cells that are 14 pixels wide, between walls of 2.
fn draw_line(picture: &mut RgbImage, cells: &[Cell], width: u32, colour: Rgb<u8>) {
    let corner = |cell: Cell| [cell.col, cell.row].map(|at| 16 * at as u32 + 9 - width / 2);
    for pair in cells.windows(2) {
        let ([x, y], [right, bottom]) =
            (corner(pair[0].min(pair[1])), corner(pair[0].max(pair[1])));
        fill(picture, [x, y, right - x + width, bottom - y + width], colour);
    }
}

#[test]
fn a_line_that_is_bolder_than_thin_walls_is_no_wall() {
    let (brown, sand) = (Rgb([91, 58, 26]), Rgb([240, 217, 160]));
    let schemes = [[brown, sand, BLUE], [Rgb([85; 3]), WHITE, Rgb([255, 0, 0])]];
    for (seed, [wall, floor, line]) in (0..8).zip(schemes.into_iter().cycle()) {
        let design = Design::new(&mut Dice(seed), true, |_, _| 14);
        let mut picture = design.in_colours(wall, floor);
        draw_line(&mut picture, &route_of(&design.case()), 2, line);
        assert_shows(on_page(&picture, floor, 10), &design.case());
    }
}

#[test]
fn a_line_from_a_mark_outranks_the_doors() {
    for seed in 0..4 {
        let design = Design::new(&mut Dice(seed), true, |_, _| 14);
        let case = design.case();
        let to = Cell::new(case.grid.rows() - 3, case.grid.cols() - 1);
        let case = Case { from: Cell::new(2, 0), to, ..case };
        let mut picture = design.in_colours(BLACK, WHITE);
        draw_line(&mut picture, &route_of(&case), 2, RED);
        draw_line(&mut picture, &[case.from; 2], 8, GREEN);
        draw_line(&mut picture, &[case.to; 2], 8, RED);
        assert_shows(picture, &case);
    }
}

#[test]
fn a_filled_route_is_not_the_floor_for_being_most_of_it() {
    let (wall, cream) = (Rgb([34; 3]), Rgb([245, 245, 220]));
    let designs = (0..).map(|seed| Design::new(&mut Dice(seed), false, |_, _| 8));
    let is_long =
        |it: &Design| 4 * route_of(&it.case()).len() > it.blocks.rows() * it.blocks.cols();
    for design in designs.filter(is_long).take(4) {
        let route = route_of(&design.case());
        let picture = design.painted(|cell| match design.blocks.is_open(cell) {
            true if route.contains(&cell) => RED,
            true => cream,
            false => wall,
        });
        let mut page = on_page(&picture, cream, 30);
        fill(&mut page, [33 + 8 * design.ends[0].col as u32, 5, 2, 17], wall);
        assert_shows(page, &design.case());
    }
}

#[test]
fn a_line_that_stops_at_a_dark_cell_does_not_end_before_it() {
    let design = Design::new(&mut Dice(1), true, |_, _| 14);
    let case = Case { from: Cell::new(2, 1), to: Cell::new(4, 4), ..design.case() };
    let mut picture = design.in_colours(BLACK, WHITE);
    draw_line(&mut picture, &route_of(&case), 2, BLUE);
    draw_line(&mut picture, &[case.from; 2], 14, BLACK);
    draw_line(&mut picture, &[case.to; 2], 14, RED);
    let error = read::maze(&saved(picture, ImageFormat::Png), &Options::default()).unwrap_err();
    assert!(error.to_string().contains("could be a mark"), "{error}");
}

#[test]
fn visited_cells_past_the_goal_do_not_move_it() {
    let case = Case::drawn("#########/#S......#/#######.#/#..D....#/#########");
    assert_shows(with_marks(&case, |cell| case.grid.is_open(cell).then_some(BLUE)), &case);
}
