//! The board of a Numbrix or a Zip. The text is cut into rows of entries, as a drawing or as a
//! table, and the entries then become a puzzle.

mod brackets;
mod drawing;
mod entry;
mod fields;
mod size;
mod table;

use super::error::{ReadError, quoted};
use super::message::Note;
use super::scan::{self, Source};
use crate::model::{Cell, Grid, counted};
use crate::puzzle::{Fault, Kind, Puzzle, PuzzleError};
use entry::Entry;

/// Room for the largest board, drawn with wide cells.
const MAX_BYTES: usize = 32 * Puzzle::MAX_CELLS;

/// A puzzle as it was read.
#[derive(Clone, Debug)]
pub struct WrittenPuzzle {
    puzzle: Puzzle,
    remarks: Vec<Note>,
}

impl WrittenPuzzle {
    /// The puzzle.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// What was skipped or assumed in reading it.
    pub fn remarks(&self) -> &[Note] {
        &self.remarks
    }
}

/// Reads the board of a puzzle of this `kind`.
///
/// Numbers may be separated by spaces, tabs, commas or semicolons, be in brackets, or be drawn in
/// boxes. A blank is `0`, `.`, `_`, `-1` or an empty cell, and `#` is a cell that is not in play.
/// A title and a size line may stand above the board. In a drawing, the lines are walls, unless
/// all of them are drawn.
///
/// ```
/// use mazeway::{puzzle::Kind, read};
///
/// let board = read::puzzle(b"[[1, 0, 0], [0, 0, 4]]", Kind::Numbrix)?;
/// assert_eq!(board.puzzle().to_string(), "1 0 0\n0 0 4\n");
/// let error = read::puzzle(b"1 . .\n. 1 .", Kind::Zip).unwrap_err();
/// assert_eq!((error.line(), error.column()), (Some(2), Some(3)));
/// # Ok::<(), read::ReadError>(())
/// ```
///
/// # Errors
/// If the text is no board, if it could be two different ones, or if [`Puzzle::new`] refuses it.
pub fn puzzle(bytes: &[u8], kind: Kind) -> Result<WrittenPuzzle, ReadError> {
    if bytes.len() > MAX_BYTES {
        let message = format!("this file is larger than {} MiB", MAX_BYTES >> 20);
        return Err(ReadError::new(
            message,
            format!("a board has at most {} cells", Puzzle::MAX_CELLS),
        ));
    }
    let text = scan::decode(bytes)?;
    let source = Source(&text);
    match drawing::read(source, kind == Kind::Zip)? {
        Some(raw) => raw.into_puzzle(source, kind),
        None => table::read(source, kind),
    }
}

/// The text of each cell of a board, as slices of the file.
#[derive(Clone, Default)]
struct RawBoard<'a> {
    rows: Vec<Row<'a>>,
    /// The pairs of cells with a wall between them, sorted, each with its upper or left cell first.
    walls: Vec<(Cell, Cell)>,
    notes: Vec<Note>,
}

#[derive(Clone)]
struct Row<'a> {
    text: &'a str,
    fields: Vec<&'a str>,
}

impl RawBoard<'_> {
    /// The rows, and the fields of the first.
    fn size(&self) -> (usize, usize) {
        (self.rows.len(), self.rows.first().map_or(0, |row| row.fields.len()))
    }

    /// Notes the lines of text above or below the board.
    fn skip(&mut self, source: Source, lines: &[&str], what: &str) {
        let first = lines.first().map(|text| source.line_of(text));
        self.notes.extend(scan::Skipped { first, count: lines.len() }.note(what).map(Note::fact));
    }

    fn into_puzzle(mut self, source: Source, kind: Kind) -> Result<WrittenPuzzle, ReadError> {
        let (rows, cols) = self.size();
        if rows == 0 {
            return Err(ReadError::new("there is no board in this file", entry::HELP));
        }
        let entries = self.entries(source)?;
        let blame = |error: PuzzleError| {
            let (message, help) = (error.to_string(), advice(&error, (rows, cols)));
            match error.cell() {
                Some(Cell { row, col }) => source.error(self.rows[row].fields[col], message, help),
                None => ReadError::new(message, help),
            }
        };
        Puzzle::checked_cells(rows, cols).map_err(blame)?;
        let grid =
            Grid::from_fn(rows, cols, |cell| entries[cell.row * cols + cell.col] != Entry::Out)
                .map_err(|error| ReadError::new(error.to_string(), entry::HELP))?
                .with_walls(|a, b| self.walls.binary_search(&(a, b)).is_ok());
        let clues = entries.iter().enumerate().filter_map(|(index, entry)| match *entry {
            Entry::Clue(number) => Some((grid.cell(index), number)),
            _ => None,
        });
        let puzzle = Puzzle::new(kind, grid.clone(), clues).map_err(blame)?;
        let fields = self.rows.iter().flat_map(|row| row.fields.iter().copied());
        let mixed = entry::mixed_blanks(fields);
        self.notes.extend(mixed);
        Ok(WrittenPuzzle { puzzle, remarks: self.notes })
    }

    /// In reading order.
    fn entries(&self, source: Source) -> Result<Vec<Entry>, ReadError> {
        let (cols, mut entries) = (usual_width(&self.rows), Vec::new());
        for Row { text, fields } in &self.rows {
            for &field in fields {
                let unknown = || {
                    source.error(
                        field,
                        format!("{} is no clue and no blank", quoted(field)),
                        entry::HELP,
                    )
                };
                entries.push(Entry::of(field).ok_or_else(unknown)?);
            }
            if fields.len() != cols {
                let cells = counted(fields.len(), "cell");
                return Err(source.error(
                    fields.get(cols).copied().unwrap_or(scan::end_of(text)),
                    format!("this row has {cells}, and others have {cols}"),
                    "give every row the same number of cells, with 0 or . for a blank and # for a cell that is not in play",
                ));
            }
        }
        Ok(entries)
    }
}

/// The number of fields that most rows have; of equals, the one that comes first.
fn usual_width(rows: &[Row]) -> usize {
    let mut counts = std::collections::BTreeMap::<usize, usize>::new();
    let widths = rows.iter().map(|row| row.fields.len());
    widths.clone().for_each(|width| *counts.entry(width).or_default() += 1);
    widths.rev().max_by_key(|width| counts[width]).unwrap_or(0)
}

fn advice(error: &PuzzleError, (rows, cols): (usize, usize)) -> String {
    match error.0 {
        Fault::Range { .. } => format!("correct it, or the board, which was read as {rows}x{cols}"),
        Fault::Repeated { .. } => "correct one of the two; a file holds one board".to_owned(),
        Fault::Gap { .. } | Fault::NoEnds => {
            "number a Zip's clues 1, 2, 3 and so on; if they count the cells, it is a Numbrix"
                .to_owned()
        }
        _ => entry::HELP.to_owned(),
    }
}
