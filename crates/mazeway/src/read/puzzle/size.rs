//! The line above a board that gives its size.

use super::{RawBoard, Row};
use crate::read::error::ReadError;
use crate::read::message::Note;
use crate::read::scan::{self, Source, is_filler};

#[derive(Clone, Copy)]
pub(super) struct Size<'a> {
    pub(super) text: &'a str,
    rows: usize,
    cols: usize,
    /// Whether it is written as `9x9`, which no row of a board is.
    pub(super) is_explicit: bool,
}

impl<'a> Size<'a> {
    /// The size that a row would be: `9x9`, `9 9`, or `9` for a square.
    pub(super) fn of(row: &Row<'a>) -> Option<Self> {
        let is_times = |c| matches!(c, 'x' | 'X' | '×');
        let text = row.text.trim_matches(is_filler);
        let numbers = scan::words(text, move |c| is_filler(c) || is_times(c)).map(scan::natural);
        let is_explicit = text.contains(is_times);
        let is_at_left = row.fields.iter().skip_while(|it| !it.is_empty()).all(|it| it.is_empty());
        let (rows, cols) = match numbers.take(3).collect::<Option<Vec<_>>>()?[..] {
            [side] if !is_explicit => (side, side),
            [rows, cols] => (rows, cols),
            _ => return None,
        };
        let is_between = !text.starts_with(is_times)
            && !text.ends_with(is_times)
            && text.matches(is_times).nth(1).is_none();
        let is_placed = is_at_left
            || row.filled().count() == row.fields.len() - 1 && row.text.starts_with('\t');
        (rows > 0 && cols > 0 && is_between && (is_explicit || is_placed)).then_some(Self {
            text,
            rows,
            cols,
            is_explicit,
        })
    }

    /// Whether the board has this size, either way round, or is one row of as many cells.
    pub(super) fn fits(self, raw: &RawBoard) -> bool {
        let Self { rows, cols, .. } = self;
        [(rows, cols), (cols, rows), (1, rows.saturating_mul(cols))].contains(&raw.size())
    }

    pub(super) fn apply(self, raw: &mut RawBoard, source: Source) -> Result<(), ReadError> {
        let (Self { rows, cols, .. }, (found_rows, found_cols)) = (self, raw.size());
        if !self.fits(raw) {
            return Err(source.error(
                self.text,
                format!("this line gives the size {rows}x{cols}, but the board below it is {found_rows}x{found_cols}"),
                "correct the size or the board, or leave the line out",
            ));
        }
        if raw.size() == (cols, rows) && rows != cols {
            let note =
                format!("read the size line as columns, then rows: the board is {cols}x{rows}");
            raw.notes.push(Note::fact(note));
        } else if found_rows != rows {
            let Row { text, fields } = raw.rows.remove(0);
            raw.rows =
                fields.chunks(cols).map(|fields| Row { text, fields: fields.to_vec() }).collect();
        }
        Ok(())
    }
}

/// Takes in the lines above a board, of which the last that is a size must be the board's. Says
/// whether there is one.
pub(super) fn headed(raw: &mut RawBoard, above: &[Row], source: Source) -> Result<bool, ReadError> {
    let titles = above.iter().filter(|row| !row.is_empty() && Size::of(row).is_none());
    raw.skip(source, &titles.map(|row| row.text).collect::<Vec<_>>(), "a title");
    let size = above.iter().rev().find_map(Size::of);
    size.map_or(Ok(false), |size| size.apply(raw, source).map(|()| true))
}
