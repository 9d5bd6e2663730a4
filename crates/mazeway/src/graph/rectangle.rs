//! The rectangle of cells in which routes are sought, with the moves allowed from each.

use super::blocks::{Graph, ways};
use crate::model::{Cell, Claim, Direction, Grid, Limit, Meter};

/// Among the exits of a cell that routes must pass. It is no direction, but counts as a third exit,
/// so that the cell becomes a node.
pub(super) const STOP: u8 = 1 << 4;

/// A route is short if it has less than so many times the moves of the shortest, or of a way across
/// the grid.
const SHORT_FACTOR: u64 = 2;

/// Whether enough cells are out of the reach of a route of `moves` for dropping them to pay.
pub(crate) fn is_short(grid: &Grid, shortest: u64, moves: u64) -> bool {
    moves < SHORT_FACTOR * shortest.max((grid.rows() + grid.cols()) as u64)
}

/// Cells are numbered in reading order within the rectangle.
pub(super) struct Rectangle {
    corner: Cell,
    cols: usize,
    /// Bit `direction as u8` is set for each allowed move; none leaves the rectangle.
    pub(super) exits: Vec<u8>,
    pub(super) from: usize,
    pub(super) to: usize,
    _claim: Claim,
}

impl Rectangle {
    /// Keeps every cell on a route of at most `max_moves`, which is no less than the distance.
    pub(super) fn new(
        grid: &Grid,
        from: Cell,
        to: Cell,
        max_moves: Option<u64>,
        meter: &Meter,
    ) -> Result<Self, Limit> {
        let max_moves =
            max_moves.filter(|&moves| moves < grid.cells() as u64).map(|moves| moves as usize);
        // Each step beyond the rectangle of the ends must be taken back.
        let direct = from.moves_without_walls(to);
        let margin = max_moves.map_or(grid.cells(), |moves| moves.saturating_sub(direct) / 2);
        let span = |a: usize, b: usize, size: usize| {
            a.min(b).saturating_sub(margin)..size.min(a.max(b) + margin + 1)
        };
        let (rows, cols) =
            (span(from.row, to.row, grid.rows()), span(from.col, to.col, grid.cols()));

        let claim = meter.claim(rows.len() * cols.len())?;
        let mut exits = Vec::with_capacity(rows.len() * cols.len());
        for row in rows.clone() {
            for col in cols.clone() {
                meter.poll_at(exits.len())?;
                let inward = u8::from(row > rows.start)
                    | u8::from(col + 1 < cols.end) << 1
                    | u8::from(row + 1 < rows.end) << 2
                    | u8::from(col > cols.start) << 3;
                exits.push(grid.exits(grid.index(Cell::new(row, col))) & inward);
            }
        }
        let corner = Cell::new(rows.start, cols.start);
        let mut rectangle = Self { corner, cols: cols.len(), exits, from: 0, to: 0, _claim: claim };
        (rectangle.from, rectangle.to) = (rectangle.index(from), rectangle.index(to));
        if let Some(max_moves) = max_moves {
            rectangle.drop_cells_beyond(max_moves as u32, meter)?;
        }
        Ok(rectangle)
    }

    pub(super) fn index(&self, cell: Cell) -> usize {
        (cell.row - self.corner.row) * self.cols + cell.col - self.corner.col
    }

    pub(super) fn cell(&self, index: usize) -> Cell {
        Cell::new(self.corner.row + index / self.cols, self.corner.col + index % self.cols)
    }

    #[inline]
    pub(super) fn step(&self, index: usize, way: Direction) -> usize {
        way.next_index(index, self.cols)
    }

    /// Sets [`STOP`] on `cell`. False if it is outside, or walled off.
    pub(super) fn mark_stop(&mut self, cell: Cell) -> bool {
        let is_inside = cell.row >= self.corner.row
            && (self.corner.col..self.corner.col + self.cols).contains(&cell.col);
        let exits = is_inside.then(|| self.index(cell)).and_then(|at| self.exits.get_mut(at));
        exits.filter(|exits| **exits != 0).map(|exits| *exits |= STOP).is_some()
    }

    /// Walls the cell off from all its neighbours.
    pub(super) fn close(&mut self, index: usize) {
        for way in ways(std::mem::take(&mut self.exits[index])) {
            let next = self.step(index, way);
            self.exits[next] &= !(1 << way.opposite() as u8);
        }
    }

    fn drop_cells_beyond(&mut self, max_moves: u32, meter: &Meter) -> Result<(), Limit> {
        let _claim = meter.claim_each(self.exits.len(), 3 * size_of::<u32>())?;
        let (before, after) = (self.distances(self.from, meter)?, self.distances(self.to, meter)?);
        for index in 0..self.exits.len() {
            meter.poll_at(index)?;
            // Both count cells, not moves, and 0 is a cell out of reach.
            if before[index] == 0 || before[index] + after[index] > max_moves + 2 {
                self.close(index);
            }
        }
        Ok(())
    }

    /// The number of cells on a shortest route from `source` to each cell.
    fn distances(&self, source: usize, meter: &Meter) -> Result<Vec<u32>, Limit> {
        let mut cells = vec![0; self.exits.len()];
        let mut queue = Vec::with_capacity(self.exits.len());
        queue.push(source as u32);
        cells[source] = 1;
        let mut head = 0;
        while let Some(&at) = queue.get(head) {
            meter.poll_at(head)?;
            head += 1;
            for way in ways(self.exits[at as usize]) {
                let next = self.step(at as usize, way);
                if cells[next] == 0 {
                    cells[next] = cells[at as usize] + 1;
                    queue.push(next as u32);
                }
            }
        }
        Ok(cells)
    }
}

impl Graph for Rectangle {
    fn vertices(&self) -> usize {
        self.exits.len()
    }

    #[inline]
    fn exits(&self, index: usize) -> u8 {
        self.exits[index]
    }

    #[inline]
    fn follow(&self, index: usize, way: Direction) -> (usize, Direction) {
        (self.step(index, way), way.opposite())
    }
}
