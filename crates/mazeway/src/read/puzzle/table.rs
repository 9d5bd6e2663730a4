//! Boards as rows of fields, perhaps below a title and a size line.

use super::entry::Entry;
use super::size::{self, Size};
use super::{RawBoard, Row, WrittenPuzzle, brackets, fields, usual_width};
use crate::puzzle::{Kind, Puzzle};
use crate::read::error::ReadError;
use crate::read::message::Note;
use crate::read::scan::{self, Source, is_space};

const STATE_THE_SIZE: &str = "put the size on a line above the board, as ROWSxCOLS";

pub(super) fn read(source: Source, kind: Kind) -> Result<WrittenPuzzle, ReadError> {
    let lines = brackets::rows(source.0).unwrap_or_else(|| {
        let lines = scan::lines(source.0).map(|line| line.text);
        let lines = lines.filter(|line| line.contains('\t') || !line.chars().all(is_space));
        lines.take(2 * Puzzle::MAX_CELLS).map(fields::row).collect()
    });
    let width = usual_width(&lines);
    let is_explicit = |row: &Row| Size::of(row).is_some_and(|size| size.is_explicit);
    let is_heading = |row: &Row| row.is_prose(width) || is_explicit(row);
    let is_board = |row: &Row| !row.is_empty() && !is_heading(row);
    // Empty rows next to the board may be part of it.
    let last = lines.iter().rposition(is_board).unwrap_or(0);
    let end =
        lines.iter().skip(last + 1).position(is_heading).map_or(lines.len(), |at| last + 1 + at);
    let first =
        lines.iter().position(|row| is_board(row) && Size::of(row).is_none()).unwrap_or(last);
    let start = lines[..end.min(first + 1)].iter().rposition(is_heading).map_or(0, |at| at + 1);
    if let Some(row) = lines[..start].iter().filter(|row| is_board(row)).nth(1) {
        return Err(source.error(
            row.text,
            "this row stands apart from the board",
            super::entry::HELP,
        ));
    }
    let below: Vec<&str> =
        lines[end..].iter().filter(|row| !row.is_empty()).map(|row| row.text).collect();

    let reading = |start: usize| {
        let (above, rows) = (&lines[..start], &lines[start..end]);
        let mut raw = trimmed(rows.to_vec());
        raw.skip(source, &below, "text below the board");
        if !size::headed(&mut raw, above, source)? {
            doubt_size(&mut raw, !above.is_empty(), source)?;
        }
        raw.into_puzzle(source, kind)
    };
    let top = (start..last).find(|&at| !lines[at].is_empty());
    let is_sized = lines[..start].iter().any(is_explicit);
    let Some((top, size)) =
        top.filter(|_| !is_sized).and_then(|at| Some((at, Size::of(&lines[at])?)))
    else {
        return reading(start);
    };
    let rest = trimmed(lines[top + 1..end].to_vec());
    // A spreadsheet pads a size line with empty fields, which this board does not use for blanks.
    let is_padded = |row: &Row| row.fields.contains(&"");
    if is_padded(&lines[top]) && has_blanks(&rest.rows) && !rest.rows.iter().any(is_padded) {
        return reading(top + 1);
    }
    let noted = |mut board: WrittenPuzzle, what: &str| {
        let line = source.line_of(size.text).number;
        board.remarks.push(Note::guess(format!("read line {line} as {what}")));
        Ok(board)
    };
    let as_row = "the first row of the board, not as its size";
    match (reading(start), reading(top + 1)) {
        // Nobody states the size of a single row.
        (Ok(board), Ok(_)) if rest.size().0 == 1 => noted(board, as_row),
        (Ok(board), Err(_)) if size.fits(&rest) => noted(board, as_row),
        (Err(_), Ok(board)) if lines[top].fields.len() == width => {
            noted(board, "the size of the board, not as its first row")
        }
        (Ok(whole), Ok(_)) => {
            let (rows, cols) = (whole.puzzle.grid().rows(), whole.puzzle.grid().cols());
            let (rest_rows, rest_cols) = rest.size();
            Err(source.error(
                size.text,
                "this line could be the size of the board, or its first row",
                format!("if it is the size, write it as {rest_rows}x{rest_cols}; if it is a row, put the line {rows}x{cols} above it"),
            ))
        }
        (Ok(board), Err(_)) | (Err(_), Ok(board)) => Ok(board),
        (Err(_), Err(error)) if size.fits(&rest) || lines[top].fields.len() < width => Err(error),
        (Err(error), Err(_)) => Err(error),
    }
}

/// Whether blanks are written out, more often than they are left empty between two entries.
fn has_blanks(rows: &[Row]) -> bool {
    let written =
        rows.iter().flat_map(Row::filled).filter(|field| Entry::of(field) == Some(Entry::Blank));
    let gaps = rows.iter().flat_map(|row| {
        let end = row.fields.iter().rposition(|field| !field.is_empty()).unwrap_or(0);
        row.fields[..end]
            .iter()
            .skip_while(|field| field.is_empty())
            .filter(|field| field.is_empty())
    });
    written.count() > gaps.count()
}

/// The rows without the empty fields that are only a spreadsheet's margins.
///
/// Where blanks are written out, those are all the empty rows, and the empty columns at the sides.
/// Otherwise an empty field is a blank.
fn trimmed(mut rows: Vec<Row>) -> RawBoard {
    let mut notes = Vec::new();
    let has_blanks = has_blanks(&rows);
    let width = usual_width(&rows);
    rows.retain(|row| !row.is_empty() || !has_blanks && row.fields.len() == width);
    let is_ragged = |rows: &[Row]| rows.iter().any(|row| row.fields.len() != rows[0].fields.len());
    if fields::is_packed(&rows) {
        rows.iter_mut()
            .for_each(|row| row.fields = row.filled().flat_map(scan::characters).collect());
        notes.push(Note::guess("read each character as one cell"));
    } else if has_blanks || is_ragged(&rows) {
        let left =
            rows.iter().filter_map(|row| row.fields.iter().position(|it| !it.is_empty())).min();
        let right =
            rows.iter().filter_map(|row| row.fields.iter().rposition(|it| !it.is_empty())).max();
        let mut tight = rows.clone();
        for Row { fields, .. } in &mut tight {
            fields.truncate(right.map_or(0, |right| right + 1));
            fields.drain(..left.unwrap_or(0).min(fields.len()));
        }
        // Tabs that line numbers up come in any number.
        if has_blanks && is_ragged(&tight) {
            tight.iter_mut().for_each(|row| row.fields.retain(|field| !field.is_empty()));
        }
        if has_blanks || !is_ragged(&tight) && tight.iter().all(|row| !row.fields.contains(&"")) {
            rows = tight;
        }
    }
    RawBoard { rows, walls: Vec::new(), notes }
}

/// A board that is not square, and has no size line, must not owe its size to a guess in silence.
pub(super) fn doubt_size(
    raw: &mut RawBoard,
    has_title: bool,
    source: Source,
) -> Result<(), ReadError> {
    let gap = raw.rows.iter().take_while(|row| row.is_empty()).count();
    if has_title && gap > 0 && raw.size().0 - gap == raw.size().1 {
        raw.rows.drain(..gap);
        raw.notes.push(Note::guess("read the empty row below the title as no part of the board"));
    }
    let (rows, cols) = raw.size();
    let (Some(first), Some(last)) = (raw.rows.first(), raw.rows.last()) else { return Ok(()) };
    if rows == cols {
        return Ok(());
    }
    if has_title && first.is_empty() {
        let message = "this empty row could be the board's first, or a gap below the title";
        return Err(source.error(first.text, message, format!("remove it, or {STATE_THE_SIZE}")));
    }
    let is_empty_column = |col: usize| raw.rows.iter().all(|row| row.fields.get(col) == Some(&""));
    let span = &source.0[scan::offset(source.0, first.text)..scan::offset(source.0, last.text)];
    let doubt = if first.is_empty()
        || last.is_empty()
        || is_empty_column(0)
        || is_empty_column(cols.saturating_sub(1))
    {
        "with the empty row or column at its edge"
    } else if rows == 1 && cols > 4 && cols.isqrt().pow(2) == cols {
        "all in one row"
    } else if (1..rows - 1)
        .contains(&scan::lines(span).filter(|line| line.text.chars().all(|c| c == ' ')).count())
    {
        "across the empty lines in it"
    } else {
        return Ok(());
    };
    raw.notes.push(Note::guess(format!(
        "read a board of {rows}x{cols}, {doubt}; to be sure, {STATE_THE_SIZE}"
    )));
    Ok(())
}
