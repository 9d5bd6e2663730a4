//! Random mazes, painted in each style and saved in each format, read back the same.

mod design;
mod drawn;
mod files;
mod margins;
mod marks;
mod ros;
mod routes;
mod ruled;
mod styles;
#[cfg(feature = "svg")]
mod svg;

use std::io::Cursor;

use image::imageops::{self, FilterType};
use image::{DynamicImage, ImageFormat, Rgb, RgbImage, Rgba, RgbaImage};
use mazeway::read::{self, Options};
use mazeway::{Cell, Grid};

use super::any_bytes::assert_maze_or_error;
use super::damage::damaged;
use super::{blocks, is_inked, walled};
use crate::oracle::{Case, Dice};

const BLACK: Rgb<u8> = Rgb([0; 3]);
const WHITE: Rgb<u8> = Rgb([255; 3]);
const FORMATS: [ImageFormat; 6] = [
    ImageFormat::Png,
    ImageFormat::Bmp,
    ImageFormat::Pnm,
    ImageFormat::Jpeg,
    ImageFormat::Gif,
    ImageFormat::WebP,
];

fn painted(width: usize, height: usize, colour: impl Fn(usize, usize) -> Rgb<u8>) -> RgbImage {
    RgbImage::from_fn(width as u32, height as u32, |x, y| colour(x as usize, y as usize))
}

fn ink(is_dark: bool) -> Rgb<u8> {
    if is_dark { BLACK } else { WHITE }
}

fn in_blocks(grid: &Grid, side: usize) -> RgbImage {
    painted(grid.cols() * side, grid.rows() * side, |x, y| ink(!grid.is_open((y / side, x / side))))
}

fn in_lines(grid: &Grid, line: usize, cell: usize) -> RgbImage {
    let pitch = line + cell;
    let band = |at: usize| at / pitch * 2 + usize::from(at % pitch >= line);
    let is_dark = |x, y| is_inked(grid, band(y), band(x));
    painted(grid.cols() * pitch + line, grid.rows() * pitch + line, |x, y| ink(is_dark(x, y)))
}

fn with_margin(picture: &RgbImage) -> RgbImage {
    let mut page = RgbImage::from_pixel(picture.width() + 17, picture.height() + 12, WHITE);
    imageops::replace(&mut page, picture, 7, 9);
    page
}

fn scaled(picture: &RgbImage, scale: f64, filter: FilterType) -> RgbImage {
    let [width, height] =
        [picture.width(), picture.height()].map(|side| (f64::from(side) * scale) as u32);
    imageops::resize(picture, width, height, filter)
}

fn saved(picture: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let picture = picture.into();
    if format == ImageFormat::Pnm {
        let header = format!("P5\n# a comment\n{} {}\n255\n", picture.width(), picture.height());
        return [header.into_bytes(), picture.into_luma8().into_raw()].concat();
    }
    let mut file = Cursor::new(Vec::new());
    picture.write_to(&mut file, format).unwrap();
    file.into_inner()
}

fn grid_in(bytes: &[u8]) -> Result<Grid, String> {
    read::grid(bytes, &Options::default()).map(|(grid, _)| grid).map_err(|error| error.to_string())
}

fn thin_walled(dice: &mut Dice) -> Grid {
    let [rows, cols] = [(); 2].map(|()| 5 + dice.below(8));
    Case::random(dice, rows, cols, 0, 45).grid
}

#[test]
fn blocks_of_any_size() {
    let dice = &mut Dice(1);
    for (round, format) in FORMATS.into_iter().cycle().take(60).enumerate() {
        let grid = walled(&blocks(dice, 6)).grid;
        let picture = in_blocks(&grid, [1, 2, 3, 7, 12][round % 5]);
        assert_eq!(grid_in(&saved(with_margin(&picture), format)), Ok(grid.clone()), "{round}");
        for filter in [FilterType::Nearest, FilterType::Triangle] {
            let picture = scaled(&in_blocks(&grid, 6), 1.23, filter);
            assert_eq!(grid_in(&saved(picture, format)), Ok(grid.clone()), "{round} {filter:?}");
        }
    }
}

#[test]
fn open_sides_are_not_a_margin() {
    let grid = Case::drawn("S..../..#../#..#./.#..D").grid;
    for side in [1, 4, 9] {
        assert_eq!(grid_in(&saved(in_blocks(&grid, side), ImageFormat::Png)), Ok(grid.clone()));
    }
}

#[test]
fn grid_lines_neither_leak_nor_block() {
    let dice = &mut Dice(2);
    for tone in [0, 110, 128, 200, 255].into_iter().cycle().take(20) {
        let (grid, side) = (walled(&blocks(dice, 4)).grid, 5 + dice.below(10));
        let picture = painted(grid.cols() * side + 1, grid.rows() * side + 1, |x, y| {
            let is_line = x % side == 0 || y % side == 0;
            if is_line { Rgb([tone; 3]) } else { ink(!grid.is_open((y / side, x / side))) }
        });
        assert_eq!(grid_in(&saved(with_margin(&picture), ImageFormat::Png)), Ok(grid), "{tone}");
    }
}

#[test]
fn lines_of_any_pitch_and_thickness() {
    let dice = &mut Dice(3);
    for (line, cell) in [(1, 3), (1, 9), (2, 14), (3, 7), (5, 10), (9, 4)] {
        for format in FORMATS {
            let grid = thin_walled(dice);
            let picture = with_margin(&in_lines(&grid, line, cell));
            if cell > 6 {
                let smooth = scaled(&picture, 1.37, FilterType::Triangle);
                assert_eq!(grid_in(&saved(smooth, format)), Ok(grid.clone()), "{line}+{cell}");
            }
            assert_eq!(grid_in(&saved(picture, format)), Ok(grid), "{line}+{cell}");
        }
    }
}

#[test]
fn transparent_is_light_and_walls_may_be_any_dark_colour() {
    let grid = thin_walled(&mut Dice(4));
    let picture = in_lines(&grid, 2, 8);
    let clear = RgbaImage::from_fn(picture.width(), picture.height(), |x, y| {
        Rgba([0, 20, 140, 255 - picture[(x, y)][0]])
    });
    assert_eq!(grid_in(&saved(clear, ImageFormat::Png)), Ok(grid));
}

#[test]
fn ends_are_two_coloured_dots_or_else_the_doors() {
    let grid = thin_walled(&mut Dice(5));
    let mut picture = in_lines(&grid, 2, 10);
    let mut ends_after = |patches: [(i64, i64, Rgb<u8>); 2], width, height| {
        for (x, y, colour) in patches {
            imageops::replace(&mut picture, &RgbImage::from_pixel(width, height, colour), x, y);
        }
        let maze =
            read::maze(&saved(picture.clone(), ImageFormat::Png), &Options::default()).unwrap();
        assert_eq!(maze.grid(), &grid);
        [maze.start(), maze.goals()[0]]
    };
    let doors = [(14, 0, WHITE), (38, 0, WHITE)];
    assert_eq!(ends_after(doors, 10, 2), [(0, 1), (0, 3)].map(Cell::from));
    let dots = [(4, 16, Rgb([220, 0, 0])), (28, 40, Rgb([0, 150, 0]))];
    assert_eq!(ends_after(dots, 6, 6), [(3, 2), (1, 0)].map(Cell::from));
}

#[test]
fn what_has_no_lattice_is_refused() {
    let radius = |x: usize, y: usize| (x as f64 - 100.0).hypot(y as f64 - 100.0) as usize;
    let uneven = [0, 13, 20, 47, 58, 91, 110, 151, 199];
    let mut half_wall = in_lines(&thin_walled(&mut Dice(6)), 2, 14);
    imageops::replace(&mut half_wall, &RgbImage::from_pixel(7, 2, WHITE), 18, 0);
    for picture in [
        painted(200, 200, |_, _| WHITE),
        painted(200, 200, |x, y| ink(radius(x, y) % 12 < 2)),
        painted(200, 200, |x, y| ink((x + y) % 16 == 0)),
        painted(200, 200, |x, y| ink(uneven.contains(&x) || uneven.contains(&y))),
        painted(201, 201, |x, y| ink(x % 10 == 0 || y % 10 == 0)),
        painted(200, 200, |x, _| Rgb([x as u8; 3])),
        painted(200, 200, |x, y| Rgb([Dice((x * 200 + y) as u64).below(256) as u8; 3])),
        half_wall,
    ] {
        let error = grid_in(&saved(picture, ImageFormat::Png)).unwrap_err();
        assert!(error.contains("no maze is recognised"), "{error}");
    }
}

#[test]
fn a_cut_off_or_oversized_picture_is_refused() {
    let picture = in_lines(&thin_walled(&mut Dice(7)), 2, 8);
    for format in FORMATS {
        let bytes = saved(picture.clone(), format);
        assert!(grid_in(&bytes[..bytes.len() * 9 / 10]).unwrap_err().contains("cannot be decoded"));
    }
    assert!(grid_in(b"P5 20000 20000 255 ").unwrap_err().contains("cannot be 20000 by 20000"));
    assert!(grid_in(b"P5 16000 16000 255 ").unwrap_err().contains("cut off"));
}

#[test]
fn damaged_pictures() {
    let dice = &mut Dice(8);
    let files = FORMATS.map(|format| saved(in_lines(&thin_walled(dice), 1, 3), format));
    for file in files.iter().cycle().take(420) {
        assert_maze_or_error(&damaged(dice, file), &Options::default());
    }
}
