//! A solution that is already drawn into a maze.

use crate::model::Bits;
use crate::read::error::quoted;
use crate::read::message::Note;
use crate::{Cell, Direction, Grid};

/// How some cells lie between the ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Trail {
    /// In one line from end to end, which walls hardly ever do.
    Line,
    /// In one piece that touches both ends, as the cells that a search has tried.
    Patch,
}

/// How `cells` join `ends`, moving as `grid` allows. An end that is not known may be anywhere
/// near the border.
pub(crate) fn between(grid: &Grid, cells: &Bits, ends: [Option<Cell>; 2]) -> Option<Trail> {
    let mut piece = cells.clone();
    ends.iter().flatten().for_each(|&end| piece.set(grid.index(end), true));
    if !is_one_piece(grid, &piece) {
        return None;
    }
    let degree = |cell: Cell| neighbours(grid, cell).filter(|&n| piece.get(grid.index(n))).count();
    let is_near_border = |Cell { row, col }: Cell| {
        row.min(col) <= 1 || row + 2 >= grid.rows() || col + 2 >= grid.cols()
    };
    let is_end = |cell| ends.contains(&Some(cell)) || ends.contains(&None) && is_near_border(cell);
    let bends = piece.ones().map(|at| grid.cell(at)).filter(|&cell| degree(cell) != 2);
    let tips: Vec<Cell> = bends.take(3).collect();
    let is_line = tips.len() == 2
        && tips.iter().all(|&tip| degree(tip) == 1 && is_end(tip))
        && ends.iter().flatten().all(|end| tips.contains(end));
    if is_line { Some(Trail::Line) } else { (!ends.contains(&None)).then_some(Trail::Patch) }
}

pub(crate) fn note(symbols: &[&str]) -> Note {
    let names: Vec<String> = symbols.iter().map(|symbol| quoted(symbol)).collect();
    Note::guess(format!("read {} as floor, like a route that is drawn in", names.join(" ")))
}

pub(crate) fn is_one_piece(grid: &Grid, cells: &Bits) -> bool {
    pieces(grid, cells).count <= 1
}

/// How some cells fall into connected pieces.
#[derive(Default)]
pub(crate) struct Pieces {
    pub(crate) count: usize,
    pub(crate) cells: usize,
    largest: usize,
}

impl Pieces {
    pub(crate) fn percent_in_largest(&self) -> u64 {
        100 * self.largest as u64 / self.cells.max(1) as u64
    }
}

pub(crate) fn pieces(grid: &Grid, cells: &Bits) -> Pieces {
    let (mut unseen, mut pieces, mut stack) = (cells.clone(), Pieces::default(), Vec::new());
    for first in cells.ones() {
        if !unseen.get(first) {
            continue;
        }
        let before = pieces.cells;
        unseen.set(first, false);
        stack.push(first);
        while let Some(at) = stack.pop() {
            pieces.cells += 1;
            for next in neighbours(grid, grid.cell(at)).map(|cell| grid.index(cell)) {
                if unseen.get(next) {
                    unseen.set(next, false);
                    stack.push(next);
                }
            }
        }
        pieces.count += 1;
        pieces.largest = pieces.largest.max(pieces.cells - before);
    }
    pieces
}

fn neighbours(grid: &Grid, cell: Cell) -> impl Iterator<Item = Cell> {
    let ways = Direction::ALL.into_iter().filter(move |&way| grid.can_move(cell, way));
    ways.map(move |way| cell.step(way))
}
