//! The lines of a maze itself.

use std::iter;
use std::ops::Range;

use super::shapes::{Line, Point};
use crate::model::{Cell, Direction, Grid};

/// A sum of powers of two, so that differences of places print short.
const TICK_LENGTH: f64 = 0.375;

/// Blocked cells, joined along each row, and down each column where they have none beside them.
pub(super) fn blocks(grid: &Grid) -> impl Iterator<Item = Line> {
    let blocked = |row, col| grid.contains(Cell::new(row, col)) && !grid.is_open((row, col));
    let paired = move |row, col: usize| blocked(row, col.wrapping_sub(1)) || blocked(row, col + 1);
    let level = (0..grid.rows()).flat_map(move |row| {
        runs(grid.cols(), move |col| blocked(row, col) && paired(row, col))
            .map(move |cols| level(row as f64 + 0.5, cols))
    });
    let upright = (0..grid.cols()).flat_map(move |col| {
        runs(grid.rows(), move |row| blocked(row, col) && !paired(row, col))
            .map(move |rows| upright(col as f64 + 0.5, rows))
    });
    level.chain(upright)
}

/// The frame and the walls between cells. Where those exist, blocks are outlined to meet them.
pub(super) fn thin_walls(grid: &Grid) -> impl Iterator<Item = Line> {
    let (rows, cols) = (grid.rows(), grid.cols());
    let edges = move |count| (0..=count).step_by(if grid.has_thin_walls() { 1 } else { count });
    let level = edges(rows).flat_map(move |row| {
        runs(cols, move |col| !grid.can_move((row, col), Direction::Up))
            .map(move |cols| level(row as f64, cols))
    });
    let upright = edges(cols).flat_map(move |col| {
        runs(rows, move |row| !grid.can_move((row, col), Direction::Left))
            .map(move |rows| upright(col as f64, rows))
    });
    level.chain(upright)
}

/// The edges between all cells, as on squared paper.
pub(super) fn cell_lines(grid: &Grid) -> impl Iterator<Item = Line> {
    let level = (1..grid.rows()).map(|row| level(row as f64, 0..grid.cols()));
    level.chain((1..grid.cols()).map(|col| upright(col as f64, 0..grid.rows())))
}

/// A tick outside the frame at each edge of a cell, so that cells can be counted where no wall
/// shows them.
pub(super) fn ticks(grid: &Grid) -> impl Iterator<Item = Line> {
    let along = |count: usize, far_side: usize| {
        let ends = [[-TICK_LENGTH, 0.0], [far_side as f64, far_side as f64 + TICK_LENGTH]];
        ends.into_iter().flat_map(move |ends| (0..=count).map(move |at| (at as f64, ends)))
    };
    let upright = along(grid.cols(), grid.rows()).map(|(x, ends)| ends.map(|y| Point { x, y }));
    let level = along(grid.rows(), grid.cols()).map(|(y, ends)| ends.map(|x| Point { x, y }));
    upright.chain(level)
}

pub(super) fn level(y: f64, cols: Range<usize>) -> Line {
    [cols.start, cols.end].map(|x| Point { x: x as f64, y })
}

fn upright(x: f64, rows: Range<usize>) -> Line {
    [rows.start, rows.end].map(|y| Point { x, y: y as f64 })
}

/// The unbroken stretches of `0..length` in which `holds` is true.
pub(super) fn runs(
    length: usize,
    holds: impl Fn(usize) -> bool,
) -> impl Iterator<Item = Range<usize>> {
    let mut end = 0;
    iter::from_fn(move || {
        let start = (end..length).find(|&at| holds(at))?;
        end = (start..length).find(|&at| !holds(at)).unwrap_or(length);
        Some(start..end)
    })
}
