//! A grid as the page edits it: a byte for each cell, in reading order.

use mazeway::planner::Terrain;
use mazeway::{Cell, Direction, Grid};
use serde::{Deserialize, Serialize};

use crate::refusal::Refusal;
use crate::wire::{Bytes, Floats, Typed, Wholes};

const BLOCKED: u8 = 1;
const WALL_RIGHT: u8 = 2;
const WALL_BELOW: u8 = 4;

/// The page keeps several copies of a board, and a worker has 4 GiB at the very most.
const MAX_CELLS: usize = 1 << 25;

#[derive(Serialize, Deserialize)]
pub(crate) struct Board {
    rows: usize,
    cols: usize,
    cells: Bytes,
    costs: Option<Floats>,
}

impl Board {
    pub(crate) fn of(grid: &Grid) -> Result<Self, Refusal> {
        let (rows, cols) = (grid.rows(), grid.cols());
        Self::admit(rows, cols)?;
        let byte = |cell: Cell| {
            let wall = |next, way, bit| {
                if grid.is_open(next) && !grid.can_move(cell, way) { bit } else { 0 }
            };
            match grid.is_open(cell) {
                false => BLOCKED,
                true => {
                    wall((cell.row, cell.col + 1), Direction::Right, WALL_RIGHT)
                        | wall((cell.row + 1, cell.col), Direction::Down, WALL_BELOW)
                }
            }
        };
        let cells = Typed::of(&Vec::from_iter(all_cells(grid).map(byte)));
        Ok(Self { rows, cols, cells, costs: None })
    }

    pub(crate) fn with_costs(terrain: &Terrain) -> Result<Self, Refusal> {
        let plain = Self::of(terrain.grid())?;
        let cost = |cell| match terrain.cost(cell) {
            Some(cost) if cost.to_u64().is_some_and(|it| u128::from(it) != it as f64 as u128) => {
                Err(Refusal::of(format!(
                    "the cost {cost} in cell {cell} has more digits than a browser keeps; \
                     the mazeway command takes it"
                )))
            }
            cost => Ok(cost.map_or(1.0, |cost| cost.to_f64())),
        };
        let costs: Vec<f64> = all_cells(terrain.grid()).map(cost).collect::<Result<_, _>>()?;
        Ok(Self { costs: Some(Typed::of(&costs)), ..plain })
    }

    pub(crate) fn admit(rows: usize, cols: usize) -> Result<(), Refusal> {
        match rows.saturating_mul(cols) {
            ..=MAX_CELLS => Ok(()),
            _ => Err(Refusal::of(format!(
                "this page holds up to {MAX_CELLS} cells, and this maze is {rows}x{cols}; \
                 the mazeway command takes larger ones"
            ))),
        }
    }

    pub(crate) fn grid(&self) -> Result<Grid, Refusal> {
        let cells = self.cells.0.to_vec();
        let has = |cell: Cell, bit| cells[cell.row * self.cols + cell.col] & bit != 0;
        let grid = Grid::from_fn(self.rows, self.cols, |cell| !has(cell, BLOCKED))?;
        if cells.iter().all(|&cell| cell <= BLOCKED) {
            return Ok(grid);
        }
        Ok(grid.with_walls(|a, b| has(a, if a.row == b.row { WALL_RIGHT } else { WALL_BELOW })))
    }

    /// The costs on `grid`, which is this board's, if it has any.
    pub(crate) fn terrain(&self, grid: &Grid) -> Result<Option<Terrain>, Refusal> {
        let Some(costs) = self.costs.as_ref().map(|costs| costs.0.to_vec()) else {
            return Ok(None);
        };
        Ok(Some(Terrain::from_grid(grid, |cell| costs[cell.row * self.cols + cell.col])?))
    }
}

pub(crate) fn all_cells(grid: &Grid) -> impl Iterator<Item = Cell> + use<> {
    let cols = grid.cols();
    (0..grid.rows()).flat_map(move |row| (0..cols).map(move |col| Cell::new(row, col)))
}

/// The number of each cell in reading order.
pub(crate) fn indices(grid: &Grid, cells: impl Iterator<Item = Cell>) -> Wholes {
    let on_grid = cells.take_while(|cell| cell.row < grid.rows() && cell.col < grid.cols());
    Typed::of(&Vec::from_iter(on_grid.map(|cell| (cell.row * grid.cols() + cell.col) as u32)))
}

pub(crate) fn cells_at(grid: &Grid, indices: &Wholes) -> Vec<Cell> {
    let cell = |index: u32| Cell::new(index as usize / grid.cols(), index as usize % grid.cols());
    indices.0.to_vec().into_iter().map(cell).collect()
}

/// The cells that have a number above 0, with that number.
pub(crate) fn numbered(grid: &Grid, numbers: &Wholes) -> Vec<(Cell, u64)> {
    let all = all_cells(grid).zip(numbers.0.to_vec().into_iter().map(u64::from));
    all.filter(|&(_, number)| number > 0).collect()
}
