//! The openings in an outer wall of blocks.

use crate::{Cell, Grid};

/// Open cells in a line along the border.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Gap {
    first: Cell,
    last: Cell,
}

impl Gap {
    pub(super) fn at(cell: Cell) -> Self {
        Self { first: cell, last: cell }
    }

    pub(super) fn contains(self, cell: Cell) -> bool {
        (self.first.row..=self.last.row).contains(&cell.row)
            && (self.first.col..=self.last.col).contains(&cell.col)
    }

    pub(super) fn middle(self) -> Cell {
        Cell::new(self.first.row.midpoint(self.last.row), self.first.col.midpoint(self.last.col))
    }
}

/// The gaps in a border of blocks, or none if the border is not closed apart from one or two.
/// A gap may be wide only between walled corners; otherwise an open room would have "gaps".
pub(super) fn in_border(grid: &Grid) -> Vec<Gap> {
    let (bottom, right) = (grid.rows() - 1, grid.cols() - 1);
    let border = (0..=bottom).flat_map(|row| {
        let step = if row == 0 || row == bottom { 1 } else { right.max(1) };
        (0..=right).step_by(step).map(move |col| Cell::new(row, col))
    });
    let open = border.filter(|&cell| grid.is_open(cell));
    let mut gaps: Vec<Gap> = open.clone().take(3).map(Gap::at).collect();
    if gaps.len() < 3 {
        return gaps;
    }
    gaps.clear();
    if [(0, 0), (0, right), (bottom, 0), (bottom, right)].iter().any(|&cell| grid.is_open(cell)) {
        return gaps;
    }
    for cell in open {
        let touches = |last: Cell| last.row.abs_diff(cell.row) + last.col.abs_diff(cell.col) == 1;
        if let Some(gap) = gaps.iter_mut().find(|gap| touches(gap.last)) {
            gap.last = cell;
        } else if gaps.len() < 2 {
            gaps.push(Gap::at(cell));
        } else {
            return Vec::new();
        }
    }
    gaps
}
