//! Mazes to paint, and what is asked of their pictures.

use image::{ImageFormat, Rgb, RgbImage, imageops};
use mazeway::generate::{self, Kind};
use mazeway::read::{self, Options, Setting};
use mazeway::{Cell, Grid};

use super::{painted, saved};
use crate::oracle::{Case, Dice};
use crate::read::assert_reads;

pub(super) const GREEN: Rgb<u8> = Rgb([0, 160, 0]);
pub(super) const RED: Rgb<u8> = Rgb([230, 0, 0]);

/// A maze of corridors, as blocks whose odd rows and columns may be drawn wider.
pub(super) struct Design {
    pub(super) blocks: Grid,
    /// The ends, among the blocks.
    pub(super) ends: [Cell; 2],
    pub(super) is_lines: bool,
    /// Where each row and column of blocks begins.
    pub(super) starts: [Vec<usize>; 2],
}

impl Design {
    /// With a door at the top and one at the bottom. `width` gives the pixels of a band on an axis.
    pub(super) fn new(
        dice: &mut Dice,
        is_lines: bool,
        mut width: impl FnMut(&mut Dice, usize) -> usize,
    ) -> Self {
        let [rows, cols] = [(); 2].map(|()| 11 + 2 * dice.below(4));
        let closed =
            generate::maze(Kind::Perfect, rows - 2, cols - 2, dice.below(1000) as u64).unwrap();
        let ends = [0, rows - 1].map(|row| Cell::new(row, 1 + 2 * dice.below(cols / 2)));
        let blocks = Grid::from_fn(rows, cols, |cell| {
            ends.contains(&cell)
                || closed.grid().is_open((cell.row.wrapping_sub(1), cell.col.wrapping_sub(1)))
        });
        let starts = [(0, rows), (1, cols)].map(|(axis, count)| {
            let widths = (0..count)
                .map(|band| if is_lines && band % 2 == 0 { 2 } else { width(dice, axis) });
            let ends = widths.scan(0, |end, width| {
                *end += width;
                Some(*end)
            });
            [0].into_iter().chain(ends).collect()
        });
        Self { blocks: blocks.unwrap(), ends, is_lines, starts }
    }

    pub(super) fn case(&self) -> Case {
        if !self.is_lines {
            return Case { grid: self.blocks.clone(), from: self.ends[0], to: self.ends[1] };
        }
        let (rows, cols) = (self.blocks.rows() / 2, self.blocks.cols() / 2);
        let is_wall =
            |a: Cell, b: Cell| !self.blocks.is_open((a.row + b.row + 1, a.col + b.col + 1));
        let [from, to] = self.ends.map(|end| Cell::new((end.row / 2).min(rows - 1), end.col / 2));
        Case { grid: Grid::from_fn(rows, cols, |_| true).unwrap().with_walls(is_wall), from, to }
    }

    pub(super) fn painted(&self, colour: impl Fn(Cell) -> Rgb<u8>) -> RgbImage {
        let band = |axis: usize, at| self.starts[axis].partition_point(|&start| start <= at) - 1;
        let [height, width] = self.starts.each_ref().map(|starts| starts[starts.len() - 1]);
        painted(width, height, |x, y| colour(Cell::new(band(0, y), band(1, x))))
    }

    pub(super) fn in_colours(&self, wall: Rgb<u8>, floor: Rgb<u8>) -> RgbImage {
        self.painted(|cell| if self.blocks.is_open(cell) { floor } else { wall })
    }
}

/// Six mazes, in blocks and in lines by turns.
pub(super) fn designs(seed: u64) -> impl Iterator<Item = Design> {
    let mut dice = Dice(seed);
    (0..6).map(move |round| {
        let side = 8 + dice.below(6);
        Design::new(&mut dice, round % 2 == 1, |_, _| side)
    })
}

pub(super) fn on_page(picture: &RgbImage, page: Rgb<u8>, margin: u32) -> RgbImage {
    let mut whole =
        RgbImage::from_pixel(picture.width() + 2 * margin, picture.height() + 2 * margin, page);
    imageops::replace(&mut whole, picture, margin.into(), margin.into());
    whole
}

pub(super) fn fill(picture: &mut RgbImage, [x, y, width, height]: [u32; 4], colour: Rgb<u8>) {
    imageops::replace(picture, &RgbImage::from_pixel(width, height, colour), x.into(), y.into());
}

#[track_caller]
pub(super) fn assert_shows(picture: RgbImage, case: &Case) {
    assert_reads(&saved(picture, ImageFormat::Png), &Options::default(), case);
}

pub(super) fn notes(picture: RgbImage) -> String {
    read::maze(&saved(picture, ImageFormat::Png), &Options::default()).unwrap().notes().join("\n")
}

pub(super) fn with_marks(case: &Case, other: impl Fn(Cell) -> Option<Rgb<u8>>) -> RgbImage {
    painted(case.grid.cols() * 9, case.grid.rows() * 9, |x, y| match Cell::new(y / 9, x / 9) {
        cell if cell == case.from => GREEN,
        cell if cell == case.to => RED,
        cell => other(cell).unwrap_or(super::ink(!case.grid.is_open(cell))),
    })
}

/// The picture is refused with these words, and the suggested options then read it as `case`.
#[track_caller]
pub(super) fn assert_needs_help(picture: RgbImage, words: &str, case: &Case) -> Vec<Setting> {
    let file = saved(picture, ImageFormat::Png);
    let error = read::maze(&file, &Options::default()).unwrap_err();
    assert!(error.to_string().contains(words), "{error}");
    assert_reads(&file, &error.suggestion().iter().fold(Options::default(), Options::with), case);
    error.suggestion().to_vec()
}
