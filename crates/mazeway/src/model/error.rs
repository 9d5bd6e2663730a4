//! Questions that cannot be asked.

use super::{Cell, Flaw, Grid};

/// A bad question. Running out of budget is no error: it is [`Answer::Undecided`](crate::Answer).
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A grid would have no cells, or more than [`Grid::MAX_CELLS`].
    #[error("a maze has from 1 to {} cells, so it cannot be {rows}x{cols}", Grid::MAX_CELLS)]
    #[non_exhaustive]
    Size {
        /// The rows asked for.
        rows: usize,
        /// The columns asked for.
        cols: usize,
    },
    /// An end of the route, or a cell that it must pass, is outside the grid.
    #[error("cell {cell} is outside the maze, whose cells run from 0,0 to {},{}", rows - 1, cols - 1)]
    #[non_exhaustive]
    OffGrid {
        /// The end.
        cell: Cell,
        /// The grid's rows.
        rows: usize,
        /// The grid's columns.
        cols: usize,
    },
    /// An end of the route is a blocked cell.
    #[error("cell {cell} is a wall, so no route can start or end there")]
    #[non_exhaustive]
    OnWall {
        /// The end.
        cell: Cell,
    },
    /// A cell that the route must pass is blocked.
    #[error("cell {cell} is a wall, so no route can pass it")]
    #[non_exhaustive]
    WaypointOnWall {
        /// The cell.
        cell: Cell,
    },
    /// A search gave a route that failed the check. That is a fault in Mazeway, not in the question.
    #[error("internal error, please report it with the maze: the solver's route is wrong: {flaw}")]
    #[non_exhaustive]
    Internal {
        /// What is wrong with the route.
        flaw: Flaw,
    },
}
