//! A matrix of costs. Any number may be a cell here, so a size, a header or an index is told from
//! the cells only by where it stands, and is refused where that does not tell.
//!
//! [`page`] finds the rows among the lines, [`fields`] cuts them up, [`rulers`] takes off what
//! numbers or names them, and [`matrix`] gives each [`field`] its meaning.

mod field;
mod fields;
mod matrix;
mod page;
mod rulers;

use super::context::Context;
use crate::Cell;
use crate::model::counted;
use crate::read::choice::{Basis, Proposal};
use crate::read::error::ReadError;
use crate::read::options::Options;
use crate::read::reading::{Marks, Reading};
use crate::read::scan::{self, Source, is_filler};
use fields::Shape;
pub(crate) use matrix::Matrix;
pub(super) use page::Page;

/// For the rows of a list, which have nothing around them. Only strings can be packed.
pub(super) fn propose_for_items<'a>(
    Context { source, options, .. }: Context<'a>,
    rows: impl Iterator<Item = &'a str> + Clone,
    are_strings: bool,
) -> Proposal {
    let rows = rows.filter(|row| !row.chars().all(is_filler));
    let first = rows.clone().next().unwrap_or(scan::end_of(source.0));
    let shape = if are_strings { Shape::of(first, options) } else { Shape::of_list(first) };
    proposal(read(source, rows, shape, 0, options))
}

fn proposal(outcome: Result<Reading, ReadError>) -> Proposal {
    Proposal::new("a matrix of costs", Basis::Signature, outcome)
}

/// Reads rows of one `shape`, but for so many `labels` at the start of each.
fn read<'a>(
    source: Source<'a>,
    rows: impl Iterator<Item = &'a str> + Clone,
    shape: Shape,
    labels: usize,
    options: &'a Options,
) -> Result<Reading, ReadError> {
    let (count, cols) = (rows.clone().count(), shape.width.saturating_sub(labels));
    let first = rows.clone().next().unwrap_or(scan::end_of(source.0));
    source.line_of(first).checked_cells(count, cols)?;
    // Before memory is taken for the cells, the file must be long enough to hold them.
    if let Some(row) = rows.clone().find(|row| row.len() + 1 < shape.width) {
        return Err(uneven(source, row, shape));
    }
    let (mut matrix, mut marks) = (Matrix::new(source, count, cols, options), Marks::default());
    for (row, text) in rows.enumerate() {
        let mut fields = shape.fields(text).skip(labels);
        for col in 0..cols {
            let field = fields.next().ok_or_else(|| uneven(source, text, shape))?;
            matrix.put(Cell::new(row, col), field, &mut marks)?;
        }
        if fields.any(|field| !field.is_empty()) {
            return Err(uneven(source, text, shape));
        }
    }
    matrix.into_reading(marks)
}

fn uneven(source: Source, row: &str, shape: Shape) -> ReadError {
    let cells = shape.fields(row).filter(|field| !field.is_empty()).count();
    let message =
        format!("this row has {}, and others have {}", counted(cells, "cell"), shape.width);
    let help = match shape.is_packed() {
        true => {
            "packed digits are a cell each; separate costs of several digits, \
             and put a size line `ROWS 1` above a single column"
        }
        false => "give every row the same number of cells",
    };
    source.error(row, message, help)
}
