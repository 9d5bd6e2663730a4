//! Rows of text as a table of fields: which piece of text stands in which cell. What the pieces
//! mean is left to the [`Sink`] that takes them.

mod canvas;
mod rulers;
mod spacing;
mod split;
mod tally;

use super::legend::{Kind, Legend};
use super::page::Size;
use crate::Cell;
use crate::model::counted;
use crate::read::error::ReadError;
use crate::read::message::Note;
use crate::read::options::Options;
use crate::read::scan::{self, Source, is_filler, is_space};
pub(crate) use spacing::Spacing;
pub(crate) use split::{Split, unquoted};
pub(crate) use tally::{Entry, Tally};

/// Rows that vote on the delimiter and the alphabet. A row that differs from their verdict is an
/// error, so a sample is enough.
const SAMPLE_ROWS: usize = 64;

/// Takes the cells of a table. A cell that is never put is blank.
pub(crate) trait Sink<'a> {
    /// The size has passed [`Grid::checked_cells`](crate::Grid::checked_cells).
    fn begin(&mut self, rows: usize, cols: usize);

    /// `cell` is on the grid, and `kind` is what the legend says of `symbol`.
    fn put(&mut self, cell: Cell, kind: Kind, symbol: &'a str) -> Result<(), ReadError>;

    /// May take a whole row of single characters at once, with one `separator` between them. If it
    /// declines, the row comes cell by cell. Where `blank` is floor, the row may be short.
    fn put_plain_row(&mut self, _row: usize, _text: &str, _separator: &str, _blank: Kind) -> bool {
        false
    }
}

/// What was skipped or assumed in placing the cells.
#[derive(Default)]
pub(crate) struct Placement {
    pub(crate) notes: Vec<Note>,
    /// An assumption that cannot stand if it leaves the ends cut off from each other.
    pub(crate) doubt: Option<ReadError>,
}

/// Rows without the quotes, trailing commas and numbering that programs put around them.
pub(crate) struct Table<'a, Rows> {
    source: Source<'a>,
    rows: Rows,
    delimited: Option<Split>,
    size: Option<&'a Size<'a>>,
    note: Option<Note>,
}

/// `rows` are slices of `source`, blank ones included.
pub(crate) fn of<'a>(
    source: Source<'a>,
    rows: impl Iterator<Item = &'a str> + Clone,
    size: Option<&'a Size<'a>>,
    options: &'a Options,
) -> Table<'a, impl Iterator<Item = &'a str> + Clone> {
    let rows = rows.map(split::unquoted);
    let delimited = Split::delimited(sample(rows.clone()), options);
    let rulers = rulers::find(sample(rows.clone()), delimited.unwrap_or(Split::Words));
    let rows = rows.map(move |row| match delimited {
        Some(_) => rulers.strip(row),
        None => rulers.strip(row).trim_end_matches(|c| matches!(c, ',' | ';') && !options.names(c)),
    });
    Table {
        source,
        rows: rows.filter(move |row| !rulers.heads(row)),
        delimited,
        size,
        note: rulers.note(),
    }
}

fn sample<'a>(
    rows: impl Iterator<Item = &'a str> + Clone,
) -> impl Iterator<Item = &'a str> + Clone {
    rows.filter(|row| !row.chars().all(is_filler)).take(SAMPLE_ROWS)
}

impl<'a, Rows: Iterator<Item = &'a str> + Clone> Table<'a, Rows> {
    /// The first rows that are not blank.
    pub(crate) fn sample(&self) -> impl Iterator<Item = &'a str> + Clone {
        sample(self.rows.clone())
    }

    /// Gives every cell to `sink`. The legend tells blanks and walls, by which margins are found.
    pub(crate) fn place(
        &self,
        spacing: Spacing,
        legend: &Legend,
        sink: &mut impl Sink<'a>,
    ) -> Result<Placement, ReadError> {
        let (source, rows) = (self.source, self.rows.clone());
        let mut placement = match spacing {
            Spacing::Separates(split) => full_rows(source, rows, split, legend, sink)?,
            Spacing::IsFloor(split) => canvas::place(source, rows, split, legend, self.size, sink)?,
        };
        placement.notes.extend(self.note.clone());
        Ok(placement)
    }
}

fn symbols_of<'a>(row: &'a str, split: Split, legend: &Legend) -> impl Iterator<Item = &'a str> {
    split.cells(row).filter(|cell| legend.kind(cell) != Kind::Blank)
}

/// Reads rows in which every cell has a symbol. Blank rows are skipped.
pub(crate) fn full_rows<'a>(
    source: Source<'a>,
    rows: impl Iterator<Item = &'a str> + Clone,
    split: Split,
    legend: &Legend,
    sink: &mut impl Sink<'a>,
) -> Result<Placement, ReadError> {
    let (mut filled, mut gaps, mut follows_blank) = (0, 0, false);
    for is_blank in rows.clone().map(|row| row.chars().all(is_filler)) {
        gaps += usize::from(filled > 0 && follows_blank && !is_blank);
        filled += usize::from(!is_blank);
        follows_blank = is_blank;
    }
    let rows = rows.filter(|row| !row.chars().all(is_filler));
    // Two rows that agree outvote the first, so that the odd one is blamed.
    let widths: Vec<_> =
        rows.clone().take(3).map(|row| symbols_of(row, split, legend).count()).collect();
    let cols = match widths[..] {
        [_, second, third] if second == third => second,
        _ => widths.first().copied().unwrap_or(0),
    };
    let first_row = rows.clone().next().unwrap_or(scan::end_of(source.0));
    source.line_of(first_row).checked_cells(filled, cols)?;
    sink.begin(filled, cols);
    let separator = separator_in(first_row, split, legend);
    for (row, symbols) in rows.enumerate() {
        let bare = symbols.trim_matches(is_space);
        if separator.is_some_and(|separator| sink.put_plain_row(row, bare, separator, Kind::Blank))
        {
            continue;
        }
        let (mut col, mut hole) = (0, None);
        for symbol in split.cells(symbols) {
            let kind = legend.kind(symbol);
            if kind == Kind::Blank {
                hole = hole.or((col > 0 && split != Split::Characters).then_some(symbol));
                continue;
            }
            if let Some(hole) = hole {
                let help = "fill it in, or leave every floor cell empty";
                return Err(source.error(hole, "this cell is empty", help));
            }
            if col == cols && kind != Kind::Unknown {
                let cells = symbols_of(symbols, split, legend).count();
                return Err(uneven(source, symbol, cells, cols));
            }
            sink.put(Cell::new(row, col.min(cols - 1)), kind, symbol)?;
            col += 1;
        }
        if col < cols {
            return Err(uneven(source, scan::end_of(symbols), col, cols));
        }
    }
    let note =
        (gaps > 0).then(|| format!("skipped {} between the rows", counted(gaps, "blank line")));
    Ok(Placement { notes: Vec::from_iter(note.map(Note::fact)), doubt: None })
}

/// What stands between the first two cells of a row, if it is one separator with its padding.
fn separator_in<'a>(row: &'a str, split: Split, legend: &Legend) -> Option<&'a str> {
    let mut cells = symbols_of(row, split, legend);
    let first = cells.next()?;
    let end = cells.next().map_or(0, |second| scan::offset(row, second));
    let between = row.get(scan::offset(row, first) + first.len()..end).unwrap_or("");
    let is_one = match split {
        Split::Characters | Split::Wide => true,
        Split::Words => !between.is_empty(),
        Split::Fields(delimiter) => between.matches(char::from(delimiter)).count() == 1,
    };
    is_one.then_some(between)
}

fn uneven(source: Source, place: &str, cells: usize, cols: usize) -> ReadError {
    let fault = if cells < cols { "short" } else { "long" };
    let message = format!(
        "this row is too {fault}: it has {}, and others have {cols}",
        counted(cells, "cell")
    );
    source.error(place, message, "give every row the same number of cells")
}
