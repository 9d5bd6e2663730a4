//! Lists that give a grid of blocks in another way than row by row.

use super::{File, Form};
use crate::Grid;
use crate::model::Bits;
use crate::read::error::ReadError;
use crate::read::message::Note;
use crate::read::reading::{Marks, Reading};
use crate::read::text::stated::{self, Order};

/// The rows as lines, with their escapes undone.
pub(super) fn unescaped(value: &str) -> Option<String> {
    let packed = |row: Vec<String>| {
        let is_packed = row.iter().all(|cell| cell.chars().count() == 1);
        row.join(if is_packed { "" } else { "\t" })
    };
    let rows = |value| serde_json::from_str::<Vec<&serde_json::value::RawValue>>(value).ok();
    let row = |row: &str| {
        serde_json::from_str(row).ok().or_else(|| serde_json::from_str(row).ok().map(packed))
    };
    serde_json::from_str(value).ok().or_else(|| {
        let lines: Vec<String> =
            rows(value)?.iter().map(|raw| row(raw.get())).collect::<Option<_>>()?;
        Some(lines.join("\n"))
    })
}

/// Python writes `Infinity` and `NaN`, which are no JSON. This is the text with `null` for each.
pub(super) fn with_null_for_constants(text: &str) -> Option<String> {
    let constants = ["-Infinity", "Infinity", "NaN"];
    let replaced = |text: String, constant| text.replace(constant, "null");
    constants
        .iter()
        .any(|constant| text.contains(constant))
        .then(|| constants.into_iter().fold(text.into(), replaced))
}

/// A flat list of numbers, cut into lines.
pub(super) fn folded(value: &str, [rows, cols]: [usize; 2]) -> Option<String> {
    let cells = value.trim_matches(['[', ']']).split(',').map(str::trim);
    (rows.checked_mul(cols)? == cells.clone().count()).then(|| {
        let ends = (1..).map(|count| if count % cols == 0 { "\n" } else { "," });
        cells.zip(ends).flat_map(<[&str; 2]>::from).collect()
    })
}

/// A size and the cells that are walls, with the order of their numbers. The ends have that too.
pub(super) fn obstacles(
    file: &File,
    key: &str,
    value: &str,
) -> Option<Result<(Reading, Order), ReadError>> {
    let [rows, cols] = file
        .size()
        .filter(|_| ["wall", "obstacle", "block"].iter().any(|name| key.contains(name)))?;
    let first = &value[..value.find([']', '}'])?];
    let is_pairs =
        first.matches(',').count() == 1 && cols != 2 && Form::of(value) != Some(Form::Flat);
    let pairs = stated::pairs_in(is_pairs.then_some(value)?)?;
    let cells = match Grid::checked_cells(rows, cols) {
        Ok(cells) => cells,
        Err(error) => return Some(Err(ReadError::new(error.to_string(), "correct the size"))),
    };
    let mut orders = [Order::RowCol, Order::XY];
    if pairs[0].named.map_or(file.value(&["width", "w"]).is_some(), |order| order == Order::XY) {
        orders.reverse();
    }
    let fits = |&order: &Order| {
        pairs.iter().map(|pair| pair.cell(order, 0)).all(|cell| cell.row < rows && cell.col < cols)
    };
    let Some(order) = orders.into_iter().find(fits) else {
        let message = format!("in either order, some obstacle is off the {rows}x{cols} grid");
        return Some(Err(file.source.error(
            value,
            message,
            "count cells from 0, or correct the size",
        )));
    };
    let mut open = Bits::from_words(cells, |_| !0);
    pairs
        .iter()
        .map(|pair| pair.cell(order, 0))
        .for_each(|cell| open.set(cell.row * cols + cell.col, false));
    let said = if order == Order::XY { "x and y" } else { "row and column" };
    let notes = vec![Note::guess(format!("read each obstacle as {said}, counted from 0"))];
    Some(Ok((
        Reading {
            grid: Grid::from_open(rows, cols, open),
            marks: Marks::default(),
            doors: None,
            notes,
        },
        order,
    )))
}
