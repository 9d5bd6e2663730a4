//! Generated mazes in the styles that people's pictures have, and pictures that must be refused.

use image::imageops::{self, FilterType};
use image::{ImageFormat, Rgb, RgbImage};
use mazeway::generate::{self, Kind};
use mazeway::read::{self, Options, Setting};
use mazeway::{Cell, Direction, Grid, Solver};

use super::design::{
    Design, RED, assert_needs_help, assert_shows, designs, fill, notes, on_page, with_marks,
};
use super::{BLACK, WHITE, painted, saved, scaled};
use crate::oracle::{Case, Dice};
use crate::read::assert_reads;

#[test]
fn light_walls_and_coloured_floors() {
    let (night, brown) = (Rgb([20, 28, 56]), Rgb([160, 125, 90]));
    for design in designs(1) {
        let light = on_page(&design.in_colours(WHITE, night), night, 15);
        assert!(notes(light.clone()).contains("lighter colour"));
        assert_shows(light, &design.case());
        assert_shows(on_page(&design.in_colours(BLACK, brown), WHITE, 15), &design.case());
    }
}

#[test]
fn oblong_and_uneven_cells() {
    let dice = &mut Dice(2);
    for round in 0..8 {
        let oblong =
            Design::new(dice, round % 4 > 1, |_, axis| if axis == round % 2 { 16 } else { 8 });
        let uneven = Design::new(dice, true, |dice, _| 18 + dice.below(5));
        for design in [oblong, uneven] {
            assert_shows(on_page(&design.in_colours(BLACK, WHITE), WHITE, 5), &design.case());
        }
    }
}

#[test]
fn marks_of_any_colour_outrank_the_doors() {
    let pairs =
        [[[198, 236, 198], [255, 200, 200]], [[0, 0, 255], [255, 165, 0]], [[150; 3], [139, 0, 0]]];
    for (mut design, pair) in designs(3).zip(pairs.into_iter().cycle()) {
        design.ends = [Cell::new(7, 3), Cell::new(1, 9)];
        let picture =
            design.painted(|cell| match design.ends.iter().position(|&end| end == cell) {
                Some(end) => Rgb(pair[end]),
                None => super::ink(!design.blocks.is_open(cell)),
            });
        assert_shows(picture, &design.case());
    }
}

#[test]
fn a_drawn_route_is_floor() {
    for design in designs(4) {
        let route =
            Solver::new(&design.blocks).shortest(design.ends[0], design.ends[1]).unwrap().unwrap();
        let is_route = |cell| route.cells().any(|other| other == cell);
        let picture = design.painted(|cell| {
            if is_route(cell) { RED } else { super::ink(!design.blocks.is_open(cell)) }
        });
        assert_shows(on_page(&picture, WHITE, 9), &design.case());
    }
}

#[test]
fn captions_arrows_and_axes_are_left_out_with_a_note() {
    let dice = &mut Dice(5);
    for design in designs(5) {
        let mut page = on_page(&design.in_colours(BLACK, WHITE), WHITE, 40);
        let (width, height) = (page.width() - 80, page.height() - 80);
        for letter in 0..8 {
            fill(
                &mut page,
                [20 + 9 * letter, 5, 1 + dice.below(6) as u32, 3 + dice.below(7) as u32],
                BLACK,
            );
        }
        let door = design.starts[1][design.ends[0].col] as u32;
        fill(&mut page, [43 + door, 22, 2, 14], BLACK);
        // A frame with ticks: close round blocks, and clear of lines.
        let gap = if design.is_lines { 7 } else { 1 };
        let [corner, width, height] = [40 - gap, width + 2 * gap, height + 2 * gap];
        for side in [
            [corner, corner, width, 1],
            [corner, corner, 1, height],
            [corner, corner + height - 1, width, 1],
            [corner + width - 1, corner, 1, height],
        ] {
            fill(&mut page, side, BLACK);
        }
        (0..3).for_each(|tick| fill(&mut page, [corner - 4, 45 + 20 * tick, 4, 1], BLACK));
        assert!(notes(page.clone()).contains("left out"));
        assert_shows(page, &design.case());
    }
}

#[test]
fn a_tilted_scan() {
    for (design, degrees) in designs(6).zip([0.8, -1.5, 2.0, 3.0_f64]) {
        let page =
            scaled(&on_page(&design.in_colours(BLACK, WHITE), WHITE, 12), 4.0, FilterType::Nearest);
        let (sin, cos) = degrees.to_radians().sin_cos();
        let tilted = painted(page.width() as usize, page.height() as usize, |x, y| {
            let (x, y) = (x as f64, y as f64);
            *page
                .get_pixel_checked((x * cos - y * sin) as u32, (x * sin + y * cos) as u32)
                .unwrap_or(&WHITE)
        });
        let scan = saved(
            imageops::thumbnail(&tilted, page.width() / 2, page.height() / 2),
            ImageFormat::Jpeg,
        );
        assert_reads(&scan, &Options::default(), &design.case());
    }
}

#[test]
fn a_maze_with_no_route_is_not_turned_into_its_negative() {
    for mut design in designs(7) {
        let route =
            Solver::new(&design.blocks).shortest(design.ends[0], design.ends[1]).unwrap().unwrap();
        let cut = route.cells().nth(4).unwrap();
        let blocks = &design.blocks;
        design.blocks =
            Grid::from_fn(blocks.rows(), blocks.cols(), |cell| cell != cut && blocks.is_open(cell))
                .unwrap();
        assert_eq!(design.case().distance(), None);
        assert_shows(design.in_colours(BLACK, WHITE), &design.case());
    }
}

#[test]
fn a_third_colour_is_floor_with_a_note() {
    let case = Case::drawn("#########/#S..#...#/#.#.#.#.#/#.#...#.#/#.#####.#/#......D#/#########");
    let is_mud = |cell: Cell| cell.row == 3 && (3..6).contains(&cell.col);
    let picture = with_marks(&case, |cell| is_mud(cell).then_some(Rgb([90, 160, 255])));
    assert!(notes(picture.clone()).contains("could be wall or floor"));
    assert_shows(picture, &case);
}

#[test]
fn marks_that_show_no_ends_leave_them_to_the_doors() {
    let cells = [(5, 5), (3, 7), (7, 3), (5, 1)].map(Cell::from);
    for (design, count) in designs(11).zip([1, 1, 3, 3, 4, 4]) {
        let picture = design.painted(|cell| {
            if cells[..count].contains(&cell) {
                RED
            } else {
                super::ink(!design.blocks.is_open(cell))
            }
        });
        assert!(notes(picture.clone()).contains("with marks or colour as floor"));
        assert_shows(picture, &design.case());
    }
}

#[test]
fn three_openings_leave_the_ends_to_the_corners() {
    let design = Design::new(&mut Dice(12), true, |_, _| 12);
    let picture =
        design.painted(|cell| super::ink(cell != Cell::new(5, 0) && !design.blocks.is_open(cell)));
    let grid = design.case().grid;
    let to = Cell::new(grid.rows() - 1, grid.cols() - 1);
    assert!(notes(picture.clone()).contains("3 openings"));
    assert_shows(picture, &Case { grid, from: Cell::new(0, 0), to });
}

#[test]
fn a_thick_outer_wall_is_not_the_floor_of_the_negative() {
    for seed in 0..6 {
        let maze = generate::maze(Kind::Perfect, 9, 13, seed).unwrap();
        let is_open =
            |cell: Cell| maze.grid().is_open((cell.row.wrapping_sub(3), cell.col.wrapping_sub(3)));
        let grid = Grid::from_fn(15, 19, is_open).unwrap();
        let case = Case { grid, from: Cell::new(3, 3), to: Cell::new(11, 9) };
        assert_shows(on_page(&with_marks(&case, |_| None), WHITE, 20), &case);
    }
}

#[test]
fn a_grey_margin_does_not_shut_the_doors() {
    for design in designs(13).filter(|design| design.is_lines) {
        let page = on_page(&design.in_colours(WHITE, Rgb([20, 28, 56])), Rgb([128; 3]), 12);
        let file = saved(scaled(&page, 1.4, FilterType::CatmullRom), ImageFormat::Jpeg);
        assert_reads(&file, &Options::default(), &design.case());
    }
}

#[test]
fn a_stray_stroke_is_named_and_can_be_overruled() {
    let design = Design::new(&mut Dice(8), true, |_, _| 20);
    let mut picture = design.in_colours(WHITE, BLACK);
    let wall = (1..).find(|&col| !design.case().grid.can_move((2, col), Direction::Left)).unwrap();
    fill(&mut picture, [22 * wall as u32, 54, 2, 3], BLACK);
    let (rows, cols) = (design.case().grid.rows(), design.case().grid.cols());
    let suggestion =
        assert_needs_help(on_page(&picture, BLACK, 9), "only half there", &design.case());
    assert_eq!(suggestion, [Setting::Size(Some((rows, cols))), Setting::LightWalls]);
}

#[test]
fn a_wrong_size_is_refused() {
    for design in designs(9) {
        let (file, grid) =
            (saved(design.in_colours(BLACK, WHITE), ImageFormat::Png), design.case().grid);
        let error =
            read::maze(&file, &Options::default().size(grid.rows() + 1, grid.cols())).unwrap_err();
        assert_eq!(error.suggestion(), [Setting::Size(Some((grid.rows(), grid.cols())))]);
        for (rows, cols) in [(0, 0), (usize::MAX, 2), (1 << 20, 1 << 20)] {
            assert!(read::maze(&file, &Options::default().size(rows, cols)).is_err());
        }
    }
}

#[test]
fn a_second_maze_is_not_dropped() {
    let design = Design::new(&mut Dice(10), true, |_, _| 12);
    let one = design.in_colours(BLACK, WHITE);
    let mut page = RgbImage::from_pixel(2 * one.width() + 41, one.height() + 20, WHITE);
    for x in [10, one.width() + 31] {
        imageops::replace(&mut page, &one, x.into(), 10);
    }
    assert_needs_help(page, "as large beside it", &design.case());
}

#[test]
fn very_long_cells_are_not_cut_into_squares() {
    for (seed, long) in (0..6).zip([58, 94].into_iter().cycle()) {
        let design = Design::new(&mut Dice(seed), true, |_, axis| [long, 10][axis]);
        assert_shows(design.in_colours(BLACK, WHITE), &design.case());
    }
}

#[test]
fn a_page_is_not_the_outer_wall_of_a_maze_in_two_colours() {
    let (cyan, night) = (Rgb([0, 229, 255]), Rgb([16, 16, 32]));
    for seed in 0..4 {
        let design = Design::new(&mut Dice(seed), false, |_, _| 10);
        let mut page = on_page(&design.in_colours(cyan, night), WHITE, 50);
        (0..8).for_each(|letter| fill(&mut page, [60 + 9 * letter, 11, 2 + letter % 4, 9], cyan));
        assert_shows(page, &design.case());
    }
}

#[test]
fn a_pale_floor_shows_where_an_open_maze_ends() {
    let case = Case::drawn(
        "S..#....#./.#...##.../...#....#./#....#..../..##...#.#/.#...#..../...#..#.#./.#......#D",
    );
    for floor in [Rgb([236, 240, 241]), Rgb([204, 230, 255])] {
        let picture = with_marks(&case, |cell| case.grid.is_open(cell).then_some(floor));
        let mut page = on_page(&picture, WHITE, 31);
        (0..6).for_each(|letter| fill(&mut page, [40 + 7 * letter, 8, 1 + letter % 4, 11], BLACK));
        assert_shows(page, &case);
    }
}

#[test]
fn an_arrow_that_fits_a_block_adds_no_row() {
    for seed in 0..4 {
        let design = Design::new(&mut Dice(seed), false, |_, _| 22);
        let mut page = on_page(&design.in_colours(BLACK, WHITE), WHITE, 50);
        for (end, y) in design.ends.iter().zip([28, page.height() - 45]) {
            let x = 50 + 22 * end.col as u32;
            fill(&mut page, [x + 10, y, 2, 17], BLACK);
            fill(&mut page, [x + 7, y + 10, 8, 3], BLACK);
        }
        assert_reads(&saved(page, ImageFormat::Jpeg), &Options::default(), &design.case());
    }
}

#[test]
fn a_margin_nearly_in_the_walls_colour_does_not_hide_the_floor() {
    for design in designs(14).filter(|design| design.is_lines) {
        for (wall, floor, page) in [(BLACK, WHITE, 55), (WHITE, BLACK, 200)] {
            let picture = on_page(&design.in_colours(wall, floor), Rgb([page; 3]), 12);
            assert_shows(picture, &design.case());
        }
    }
}

#[test]
fn an_outer_wall_may_be_far_thicker_than_the_lines() {
    for seed in 0..4 {
        let mut design = Design::new(&mut Dice(seed), true, |_, _| 13);
        for starts in &mut design.starts {
            starts[1..].iter_mut().for_each(|start| *start += 9);
            *starts.last_mut().unwrap() += 9;
        }
        assert_shows(on_page(&design.in_colours(BLACK, WHITE), WHITE, 7), &design.case());
    }
}

#[test]
fn a_frame_is_no_thick_outer_wall() {
    for seed in 0..4 {
        let design = Design::new(&mut Dice(seed), true, |_, _| 20);
        // One cell away above and below, and two thirds of one at the sides.
        let inside = on_page(&design.in_colours(BLACK, WHITE), WHITE, 20);
        let inside = imageops::crop_imm(&inside, 7, 0, inside.width() - 14, inside.height());
        let framed = on_page(&on_page(&inside.to_image(), BLACK, 2), WHITE, 10);
        assert_shows(framed, &design.case());
    }
}

#[test]
fn a_letter_to_a_cell_is_no_route() {
    let design = Design::new(&mut Dice(3), true, |_, _| 24);
    let mut page = on_page(&design.in_colours(BLACK, WHITE), WHITE, 60);
    let y = page.height() - 60 + 33;
    (0..5).for_each(|letter| fill(&mut page, [69 + 26 * letter, y, 10, 10], BLACK));
    assert_shows(page, &design.case());
}
