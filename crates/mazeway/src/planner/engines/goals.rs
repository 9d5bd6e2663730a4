//! Where a search may end, and A*'s estimate of the cost from any cell to there.

use num_bigint::BigUint;

use crate::model::Cell;
use crate::planner::scale::{Key, Scale};

/// A set of cells, and the smallest rectangle round them.
pub(super) struct Goals<'a> {
    /// Sorted.
    pub(super) cells: &'a [Cell],
    pub(super) low: Cell,
    pub(super) high: Cell,
}

impl<'a> Goals<'a> {
    /// With no `cells`, the rectangle covers every grid.
    pub(super) fn new(cells: &'a [Cell]) -> Self {
        debug_assert!(cells.is_sorted());
        let (rows, cols) = (cells.iter().map(|it| it.row), cells.iter().map(|it| it.col));
        let low = Cell::new(rows.clone().min().unwrap_or(0), cols.clone().min().unwrap_or(0));
        let high = Cell::new(rows.max().unwrap_or(usize::MAX), cols.max().unwrap_or(usize::MAX));
        Self { cells, low, high }
    }

    /// Visits the goals among the `side`×`side` cells with this top left.
    #[inline(always)]
    pub(super) fn each_in_square(&self, corner: Cell, side: usize, mut visit: impl FnMut(Cell)) {
        let end = Cell::new(corner.row + side, corner.col + side);
        if self.cells.is_empty() || end.col <= self.low.col || self.high.col < corner.col {
            return;
        }
        for row in corner.row.max(self.low.row)..end.row.min(self.high.row + 1) {
            let before = |col| self.cells.partition_point(|&goal| goal < Cell::new(row, col));
            self.cells[before(corner.col)..before(end.col)].iter().for_each(|&goal| visit(goal));
        }
    }

    /// The rows and the columns between `cell` and the rectangle.
    #[inline]
    pub(super) fn gaps(&self, Cell { row, col }: Cell) -> (usize, usize) {
        let gap = |at: usize, low: usize, high| low.saturating_sub(at) + at.saturating_sub(high);
        (gap(row, self.low.row, self.high.row), gap(col, self.low.col, self.high.col))
    }
}

/// The key of the cheapest way across a gap, were there no walls and every cell the cheapest. One
/// move changes it by no more than that move's key, so A* settles each state once.
#[derive(Clone, Copy)]
pub(super) struct Estimate<K> {
    /// For each cell of the longer side of the gap.
    pub(super) along: K,
    /// For each cell of the shorter.
    pub(super) across: K,
}

impl<K: Key> Estimate<K> {
    pub(super) fn new(scale: &Scale, least: &BigUint) -> Self {
        let Scale { straight, diagonal, .. } = scale;
        let (along, across) = match diagonal {
            _ if *diagonal == BigUint::ZERO => (straight, straight.clone()),
            // Cheap diagonals zigzag along the longer side.
            _ if diagonal < straight => (diagonal, BigUint::ZERO),
            _ => (straight, (diagonal - straight).min(straight.clone())),
        };
        Self { along: K::of(&(along * least)), across: K::of(&(across * least)) }
    }

    #[inline]
    pub(super) fn over(&self, (rows, cols): (usize, usize)) -> K {
        let [longer, shorter] = [rows.max(cols), rows.min(cols)].map(|gap| K::from(gap as u64));
        self.along.clone() * longer + self.across.clone() * shorter
    }
}
