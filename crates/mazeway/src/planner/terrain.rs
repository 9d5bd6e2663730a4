//! A grid with a cost for each cell.

use std::fmt;
use std::sync::Arc;

use super::room::Room;
use super::weights::Weights;
use super::{Cost, Error, Weight};
use crate::model::{Bits, Cell, Grid};

/// A [`Grid`] in which each open cell has a cost, paid on entering it. Clones share their memory.
///
/// A cost of 0, a negative one, infinity and NaN all make a wall. `Terrain::from(&grid)` gives
/// every open cell the cost 1.
#[derive(Clone)]
pub struct Terrain {
    pub(super) grid: Grid,
    pub(super) weights: Arc<Weights>,
}

impl Terrain {
    /// A terrain with what `cost` gives for each cell, `None` being a wall. Cells are asked in
    /// reading order.
    ///
    /// # Errors
    /// As [`Grid::from_fn`], and [`Error::Memory`].
    pub fn from_fn<W: Into<Weight> + Copy + Default>(
        rows: usize,
        cols: usize,
        mut cost: impl FnMut(Cell) -> Option<W>,
    ) -> Result<Self, Error> {
        let cells = Grid::checked_cells(rows, cols)?;
        let mut costs = Room::default().vec(cells, 0).map_err(|_| Error::Memory)?;
        for row in 0..rows {
            costs.extend((0..cols).map(|col| cost(Cell::new(row, col)).unwrap_or_default()));
        }
        Self::from_slice(rows, cols, &costs)
    }

    /// A terrain with these `costs`, in reading order.
    ///
    /// # Errors
    /// As [`Terrain::from_fn`], and [`Error::Length`].
    pub fn from_slice<W: Into<Weight> + Copy>(
        rows: usize,
        cols: usize,
        costs: &[W],
    ) -> Result<Self, Error> {
        let cells = Grid::checked_cells(rows, cols)?;
        if costs.len() != cells {
            return Err(Error::Length { cells, costs: costs.len() });
        }
        let (weights, open) = Weights::new(costs).map_err(|_| Error::Memory)?;
        Ok(Self { grid: Grid::from_open(rows, cols, open), weights: Arc::new(weights) })
    }

    /// `grid`, with all its walls, and what `cost` gives for each of its open cells. A cell
    /// whose cost [is a wall](Weight::is_wall) is shut.
    ///
    /// # Errors
    /// [`Error::Memory`].
    pub fn from_grid<W: Into<Weight> + Copy + Default>(
        grid: &Grid,
        mut cost: impl FnMut(Cell) -> W,
    ) -> Result<Self, Error> {
        let cost = |cell| grid.is_open(cell).then(|| cost(cell));
        let Self { grid: blocks, weights } = Self::from_fn(grid.rows(), grid.cols(), cost)?;
        let (open, priced) = (grid.open_plane(), blocks.open_plane());
        let shut = Bits::from_words(grid.cells(), |at| open.window(at) & !priced.window(at));
        // A cell that is shut in this way keeps its thin walls and its shore, for when it opens.
        let mut grid = grid.clone();
        for index in shut.ones() {
            grid.set_wall(grid.cell(index), true);
        }
        Ok(Self { grid, weights })
    }

    /// The walls.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// What it costs to enter `cell`, unless that is a wall or off the grid.
    pub fn cost(&self, cell: impl Into<Cell>) -> Option<Cost> {
        let cell = cell.into();
        self.grid
            .is_open(cell)
            .then(|| Cost::of_decimal(self.weights.decimal(self.grid.index(cell))))
    }

    /// Gives a cell of the grid a cost that is no wall. Clones keep the costs they had.
    pub(super) fn set_weight(&mut self, cell: Cell, cost: Weight) -> Result<(), Error> {
        if Arc::get_mut(&mut self.weights).is_none() {
            Room::default().admit(self.weights.bytes(), 1).map_err(|_| Error::Memory)?;
        }
        let (cells, index) = (self.grid.cells(), self.grid.index(cell));
        Arc::make_mut(&mut self.weights).set(cells, index, cost).map_err(|_| Error::Memory)
    }
}

impl From<&Grid> for Terrain {
    fn from(grid: &Grid) -> Self {
        Self { grid: grid.clone(), weights: Arc::new(Weights::ones()) }
    }
}

impl fmt::Debug for Terrain {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Terrain").field("grid", &self.grid).finish_non_exhaustive()
    }
}
