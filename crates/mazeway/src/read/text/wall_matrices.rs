//! A size line and two matrices of 0 and 1: the walls to the right of the cells, and those below.

use crate::read::choice::{Basis, Proposal};
use crate::read::message::Note;
use crate::read::reading::Marks;
use crate::read::scan::{self, Line, is_filler};
use crate::read::text::stated;
use crate::read::walls::Walls;

/// The outer wall, which each matrix has along one side, shows the format.
pub(super) fn propose(text: &str) -> Option<Proposal> {
    let mut lines = scan::lines(text).filter(|line| !line.is_blank());
    let size = lines.next()?;
    let &[rows, cols] = &stated::numbers_in(size.text)?[..] else { return None };
    let cells = size.checked_cells(rows, cols).ok()?;
    if rows.min(cols) < 2 || 2 * cells > text.len() || lines.clone().count() != 2 * rows {
        return None;
    }
    let mut walls = Walls::new(rows, cols);
    for (index, line) in lines.enumerate() {
        let (is_below, row) = (index >= rows, index % rows);
        for (col, is_wall) in bits(line, cols)?.into_iter().enumerate() {
            let is_outer = if is_below { row + 1 == rows } else { col + 1 == cols };
            match is_below {
                _ if is_outer && !is_wall => return None,
                true => walls.above.set((row + 1) * cols + col, is_wall),
                false => walls.beside.set(walls.left_of(row, col + 1), is_wall),
            }
        }
    }
    (0..cols).for_each(|col| walls.above.set(col, true));
    (0..rows).for_each(|row| walls.beside.set(row * cols, true));
    let mut reading = walls.reading(None, Marks::default());
    let note = "read the two matrices as the walls to the right of each cell, and those below it";
    reading.notes.push(Note::fact(note));
    Some(Proposal::new("two matrices of walls", Basis::Signature, Ok(reading)))
}

fn bits(line: Line, count: usize) -> Option<Vec<bool>> {
    let bit = |word| matches!(word, "0" | "1").then_some(word == "1");
    let bits: Vec<bool> = scan::words(line.text, is_filler).map(bit).collect::<Option<_>>()?;
    (bits.len() == count).then_some(bits)
}
