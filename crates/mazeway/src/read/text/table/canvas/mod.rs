//! Grids whose floor is blank: spaces, or the empty cells of a spreadsheet.
//!
//! Here a symbol's column is its place, and line ends may have been trimmed. Blanks around a maze
//! with an outer wall are a margin, unless they are written out on all sides as floor would be.

mod blank_rows;

use std::ops::Range;

use super::split::Split;
use super::{Placement, Sink};
use crate::Cell;
use crate::model::counted;
use crate::read::error::ReadError;
use crate::read::message::Note;
use crate::read::scan::{self, Source};
use crate::read::text::legend::{Kind, Legend};
use crate::read::text::page::Size;
use blank_rows::BlankRows;

/// An outer wall may have an entrance and an exit.
const MAX_GAPS: usize = 2;

pub(super) fn place<'a>(
    source: Source<'a>,
    rows: impl Iterator<Item = &'a str> + Clone,
    split: Split,
    legend: &Legend,
    size: Option<&Size>,
    sink: &mut impl Sink<'a>,
) -> Result<Placement, ReadError> {
    let is_wide = split == Split::Characters && Split::is_wide(rows.clone());
    let canvas = Canvas::survey(source, rows, if is_wide { Split::Wide } else { split }, legend);
    let mut notes =
        Vec::from_iter(is_wide.then(|| "read two spaces beside emoji as one cell".into()));
    let stride = canvas.stride(&mut notes)?;
    let has_margin = stride > 1 || canvas.is_walled(stride) && !canvas.has_floor_around();
    let columns = if has_margin { canvas.left..canvas.right } else { 0..canvas.width() };
    if columns.start > 0 {
        let margin = counted(columns.start, "column");
        notes.push(format!("skipped a margin of {margin} on the left; the outer wall is column 0"));
    }
    if columns.end > canvas.right {
        let blanks = counted(columns.end - canvas.right, "blank column");
        notes.push(format!("read {blanks} on the right as floor"));
    }
    let cols = columns.len().div_ceil(stride);
    let blank_rows = canvas.blank_rows(has_margin, size, cols, stride)?;
    let rows = canvas.kept(blank_rows).count();
    if rows > canvas.filled {
        notes.push(format!("read {} as floor", counted(rows - canvas.filled, "blank line")));
    }
    let skipped = canvas.kept(BlankRows { trimmed: true, full: true, ..blank_rows }).count() - rows;
    if skipped > 0 {
        notes.push(format!("skipped {} between the rows", counted(skipped, "blank line")));
    }

    source.line_of(canvas.first).checked_cells(rows, cols)?;
    sink.begin(rows, cols);
    for (row, symbols) in canvas.kept(blank_rows).enumerate() {
        canvas.paint(sink, row, symbols, columns.clone(), stride)?;
    }
    let is_doubtful = skipped > 0 && skipped + 1 < rows && !canvas.has_blank_ends && size.is_none();
    let doubt = (is_doubtful && !canvas.has_posts(blank_rows, stride))
        .then(|| canvas.empty_line(blank_rows));
    Ok(Placement { notes: notes.into_iter().map(Note::guess).collect(), doubt })
}

/// The rows, and the box around their symbols.
struct Canvas<'a, Rows> {
    source: Source<'a>,
    rows: Rows,
    split: Split,
    legend: &'a Legend<'a>,
    /// The rows with a symbol: how many, the first and the last.
    filled: usize,
    first: &'a str,
    last: &'a str,
    left: usize,
    right: usize,
    /// The length of the shortest and the longest of them, blanks included.
    lengths: [usize; 2],
    has_blank_ends: bool,
}

impl<'a, 'b: 'a, Rows: Iterator<Item = &'b str> + Clone> Canvas<'a, Rows> {
    fn survey(source: Source<'a>, rows: Rows, split: Split, legend: &'a Legend<'a>) -> Self {
        let nothing = scan::end_of(source.0);
        let mut canvas = Self {
            source,
            rows: rows.clone(),
            split,
            legend,
            filled: 0,
            first: nothing,
            last: nothing,
            left: 0,
            right: 0,
            lengths: [0; 2],
            has_blank_ends: false,
        };
        for (row, extent) in rows.map(|row| (row, split.extent(row))).filter(|(_, e)| e.right > 0) {
            if canvas.filled == 0 {
                (canvas.first, canvas.left, canvas.lengths) =
                    (row, extent.left, [extent.length; 2]);
            }
            let [shortest, longest] = canvas.lengths;
            canvas.lengths = [shortest.min(extent.length), longest.max(extent.length)];
            canvas.left = canvas.left.min(extent.left);
            canvas.right = canvas.right.max(extent.right);
            canvas.has_blank_ends |= extent.length > extent.right;
            canvas.last = row;
            canvas.filled += 1;
        }
        canvas
    }

    fn filled_rows(&self) -> impl Iterator<Item = &'b str> + Clone {
        self.rows.clone().filter(|row| self.split.extent(row).right > 0)
    }

    /// The kinds of a row's cells within the box, trimmed ones included.
    fn kinds(&self, row: &str) -> impl Iterator<Item = Kind> {
        let written = self.split.cells(row).map(|symbol| self.legend.kind(symbol));
        written.chain(std::iter::repeat(Kind::Blank)).take(self.right).skip(self.left)
    }

    /// Blanks past the last symbol are cells only if every row is written out to the same length.
    fn width(&self) -> usize {
        let [shortest, longest] = self.lengths;
        if shortest == longest { longest } else { self.right }
    }

    /// Whether the box has a wall at each corner and symbols all round, but for two gaps.
    fn is_walled(&self, stride: usize) -> bool {
        let mut gaps = 0;
        for row in [self.first, self.last] {
            let mut previous = None;
            for kind in self.kinds(row).step_by(stride) {
                if previous.is_none() && kind != Kind::Wall {
                    return false;
                }
                gaps += usize::from(kind != Kind::Wall && previous == Some(Kind::Wall));
                previous = Some(kind);
            }
            if previous != Some(Kind::Wall) {
                return false;
            }
        }
        for extent in self.filled_rows().map(|row| self.split.extent(row)) {
            gaps += usize::from(extent.left > self.left) + usize::from(extent.right < self.right);
        }
        self.filled > 2 && self.right - self.left > 2 * stride && gaps <= MAX_GAPS
    }

    /// Whether spaces fill out a rectangle around the box, which no indentation does.
    fn has_floor_around(&self) -> bool {
        let width = self.width();
        let is_floor_above = |row: &str| {
            row.as_ptr() < self.first.as_ptr() && self.split.extent(row).length == width
        };
        self.split == Split::Characters
            && self.left > 0
            && width > self.right
            && self.rows.clone().any(is_floor_above)
    }

    /// Characters a cell: two where cells are spaced out (`# #   #`) or doubled (`####  ##`).
    fn stride(&self, notes: &mut Vec<String>) -> Result<usize, ReadError> {
        let is_blank_named = self.legend.kind(" ") != Kind::Blank;
        if self.split != Split::Characters || self.filled < 2 || is_blank_named {
            return Ok(1);
        }
        let written =
            |row| self.split.cells(row).skip(self.left).map(|cell| self.legend.kind(cell));
        let is_spaced = |row| written(row).skip(1).step_by(2).all(|kind| kind == Kind::Blank);
        if self.right - self.left > 1 && self.filled_rows().all(is_spaced) {
            let is_full = |row: &str| self.kinds(row).step_by(2).all(|kind| kind != Kind::Blank);
            let has_blank_row =
                self.rows.clone().any(|row| !row.is_empty() && self.split.extent(row).right == 0);
            if self.is_walled(2) || !has_blank_row && self.filled_rows().all(is_full) {
                notes.push("read every second column as the space between two cells".into());
                return Ok(2);
            }
            if !has_blank_row && self.right - self.left > 4 && is_full(self.first) {
                let message = "these spaces could be floor, or only separate the cells";
                return Err(self.source.error(self.first, message, "write the floor as `.`"));
            }
            notes.push(
                "read every space as a cell; if some only separate, write the floor as `.`".into(),
            );
        }
        let walls = |row| self.kinds(row).map(|kind| kind == Kind::Wall);
        let is_doubled = |row| walls(row).step_by(2).eq(walls(row).skip(1).step_by(2));
        // Where the rows are doubled as well, the corridors are simply two cells wide.
        let pairs = || self.filled_rows().step_by(2).zip(self.filled_rows().skip(1).step_by(2));
        let has_single_rows =
            || self.filled % 2 == 1 || pairs().any(|(a, b)| walls(a).ne(walls(b)));
        if self.is_walled(2) && self.filled_rows().all(is_doubled) && has_single_rows() {
            notes.push("every wall is two characters wide, so two are read as one cell".into());
            return Ok(2);
        }
        Ok(1)
    }

    fn paint(
        &self,
        sink: &mut impl Sink<'b>,
        row: usize,
        symbols: &'b str,
        columns: Range<usize>,
        stride: usize,
    ) -> Result<(), ReadError> {
        let blank = self.legend.kind(" ");
        if self.split == Split::Characters && stride == 1 && blank == Kind::Blank {
            let parts = symbols.trim_end_matches(' ').split_at_checked(columns.start);
            if let Some((margin, text)) = parts
                && margin.is_ascii()
                && !text.contains('\t')
                && sink.put_plain_row(row, text, "", Kind::Floor)
            {
                return Ok(());
            }
        }
        let mut at = 0;
        for symbol in self.split.cells(symbols).take(columns.end).skip(columns.start) {
            if symbol == "\t" {
                let message = "a tab has no fixed width, and here spaces are floor";
                return Err(self.source.error(symbol, message, "replace the tab with spaces"));
            }
            // The second character of a wide cell adds only a mark.
            let kind = self.legend.kind(symbol);
            if at % stride == 0 || kind != Kind::Blank {
                sink.put(Cell::new(row, at / stride), kind, symbol)?;
            }
            at += 1;
        }
        if matches!(blank, Kind::Wall | Kind::Costly) {
            (at..columns.len()).try_for_each(|col| {
                sink.put(Cell::new(row, col), blank, &symbols[symbols.len()..])
            })?;
        }
        Ok(())
    }
}
