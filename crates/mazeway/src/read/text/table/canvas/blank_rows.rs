//! Whether a line with no symbol is a row of floor, or nothing.

use super::Canvas;
use crate::read::error::ReadError;
use crate::read::text::legend::Kind;
use crate::read::text::page::Size;
use crate::read::text::table::Split;

/// Which rows without a symbol are rows of floor.
#[derive(Clone, Copy)]
pub(super) struct BlankRows {
    /// Those between the first symbol and the last that are written out to the full width.
    pub(super) full: bool,
    /// Those there that are shorter.
    pub(super) trimmed: bool,
    /// Those of full width above the first symbol or below the last.
    pub(super) outer: bool,
}

impl<'a, 'b: 'a, Rows: Iterator<Item = &'b str> + Clone> Canvas<'a, Rows> {
    fn is_floor_row(&self, row: &str, length: usize, blank_rows: BlankRows) -> bool {
        let is_inner = (self.first.as_ptr()..self.last.as_ptr()).contains(&row.as_ptr());
        match (is_inner, length >= self.right) {
            (true, true) => blank_rows.full,
            (true, false) => blank_rows.trimmed,
            (false, is_full) => is_full && blank_rows.outer,
        }
    }

    pub(super) fn kept(&self, blank_rows: BlankRows) -> impl Iterator<Item = &'b str> {
        self.rows.clone().filter(move |row| {
            let extent = self.split.extent(row);
            extent.right > 0 || self.is_floor_row(row, extent.length, blank_rows)
        })
    }

    /// An empty line between rows is a trimmed row of floor, or nothing. The file must show which:
    /// by a size line, the pattern of its walls, an outer wall, line ends
    /// that are not trimmed, or a blank after every row.
    pub(super) fn blank_rows(
        &self,
        has_margin: bool,
        size: Option<&Size>,
        cols: usize,
        stride: usize,
    ) -> Result<BlankRows, ReadError> {
        // A spreadsheet writes an empty row out in full, so there that says nothing.
        let full = !has_margin || self.split == Split::Characters;
        let without = BlankRows { full, trimmed: false, outer: !has_margin };
        let with = BlankRows { full: true, trimmed: true, ..without };
        let [most, least] = [with, without].map(|blank_rows| self.kept(blank_rows).count());
        if let Some(size) = size {
            return Ok(if size.fits(most, cols) { with } else { without });
        }
        let is_double_spaced = least > 2 && most == 2 * least - 1;
        if most == least || is_double_spaced || self.has_posts(without, stride) {
            Ok(without)
        } else if self.has_posts(with, stride) {
            Ok(with)
        } else if has_margin || self.has_blank_ends {
            Ok(without)
        } else {
            Err(self.empty_line(without))
        }
    }

    /// Whether these rows have the pattern of most generated mazes: where row and column are both
    /// even there is a wall, and where both are odd there is none.
    pub(super) fn has_posts(&self, blank_rows: BlankRows, stride: usize) -> bool {
        let misfits = self.kept(blank_rows).enumerate().map(|(row, symbols)| {
            let kinds = self.kinds(symbols).skip(row % 2 * stride).step_by(2 * stride);
            kinds.filter(|&kind| (kind == Kind::Wall) == (row % 2 == 1)).count()
        });
        let rows = self.kept(blank_rows).count();
        rows % 2 == 1
            && rows.min((self.right - self.left) / stride) >= 5
            && misfits.sum::<usize>() == 0
    }

    /// Blames the first blank line that `without` leaves out.
    pub(super) fn empty_line(&self, without: BlankRows) -> ReadError {
        let with = BlankRows { full: true, trimmed: true, ..without };
        let mut pairs = self.kept(with).zip(self.kept(without));
        let first_empty = pairs.find(|(a, b)| !std::ptr::eq(*a, *b)).map_or(self.last, |(a, _)| a);
        self.source.error(
            first_empty,
            "this empty line could be a row of floor, or mean nothing",
            "delete it, write the floor as `.`, or put a size line `ROWS COLS` above the maze",
        )
    }
}
