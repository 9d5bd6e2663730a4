//! A maze from an array, and a maze as bytes to store.
//!
//! Users keep these bytes, so their form stays as it is: a line of JSON, the planes of the grid, and
//! then any costs.

use serde::{Deserialize, Serialize};

use super::{Error, Moves, Reporter};
use crate::model::Grid;
use crate::planner::Terrain;
use crate::read::{PackedSigns, Signs};

#[derive(Serialize, Deserialize)]
struct Header {
    rows: usize,
    cols: usize,
    grid_bytes: usize,
    /// There if the cells have costs.
    whole_costs: Option<Vec<(usize, u64)>>,
    ends: PackedSigns,
}

/// Refuses a size that no maze has.
pub fn check_size(rows: usize, cols: usize) -> Result<(), Error> {
    Ok(Grid::checked_cells(rows, cols).map(drop)?)
}

/// A grid with a byte for each cell in reading order. Any but 0 is a wall if `marks_walls`, and
/// otherwise open.
pub fn grid_of_flags(
    rows: usize,
    cols: usize,
    flags: &[u8],
    marks_walls: bool,
) -> Result<Grid, Error> {
    Ok(Grid::from_flags(rows, cols, flags, marks_walls)?)
}

impl Reporter {
    /// All of the maze but its [`Moves`].
    pub fn packed(&self) -> Vec<u8> {
        let (grid, planes) = (self.grid(), self.grid().packed());
        let (costs, whole_costs) = self.costs().map(Terrain::packed).unzip();
        let (rows, cols, grid_bytes) = (grid.rows(), grid.cols(), planes.len());
        let header = Header { rows, cols, grid_bytes, whole_costs, ends: self.signs.packed() };
        let header = serde_json::to_vec(&header).expect("numbers always serialise");
        [header, vec![b'\n'], planes, costs.unwrap_or_default()].concat()
    }

    /// The reverse of [`Reporter::packed`].
    pub fn unpacked(bytes: &[u8], moves: &Moves) -> Result<Self, Error> {
        let damaged = || Error::question("these bytes are not those of a stored maze");
        let (header, rest) = bytes.split_at(memchr::memchr(b'\n', bytes).ok_or_else(damaged)? + 1);
        let header: Header = serde_json::from_slice(header).map_err(|_| damaged())?;
        let (planes, costs) = rest.split_at_checked(header.grid_bytes).ok_or_else(damaged)?;
        let grid = Grid::unpacked(header.rows, header.cols, planes).ok_or_else(damaged)?;
        let mut reporter = match header.whole_costs {
            Some(wholes) => {
                let terrain = Terrain::unpacked(grid, costs, &wholes)?.ok_or_else(damaged)?;
                Self::with_costs(&terrain, moves)?
            }
            None if costs.is_empty() => Self::new(&grid, moves)?,
            None => return Err(damaged()),
        };
        reporter.signs = Signs::unpacked(header.ends);
        Ok(reporter)
    }
}
