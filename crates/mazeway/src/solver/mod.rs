//! The public [`Solver`]: a file for each question. The hard ones all go through one [`pipeline`].

mod count;
mod counting;
mod exact;
mod lengths;
mod longest;
mod nearest;
mod pipeline;
mod plain;
mod portfolio;
mod question;
mod routes;
mod ruled;
mod rules;
mod sample;
mod schedule;
mod shortest;

use std::fmt;

use crate::model::{Cell, Error, Grid};
use crate::shortest::Shortest;
pub(crate) use question::Exit;
pub use routes::Routes;
pub use ruled::Ruled;
pub(crate) use rules::first_sight;
pub use sample::Sampler;

/// Answers questions about routes on one grid.
///
/// A route moves up, down, left or right and never visits a cell twice, its start included. A
/// solver keeps scratch memory between questions, so reuse it. Give each thread a clone: clones
/// share the tables for shortest routes.
///
/// Every question fails with an [`Error`] if an end is off the grid or on a wall. The route
/// of a hard question has passed [`Route::check`](crate::Route::check) before it is returned.
#[derive(Clone)]
pub struct Solver {
    shortest: Shortest,
}

impl Solver {
    /// A solver for `grid`. It does no work until it is asked.
    pub fn new(grid: &Grid) -> Self {
        Self { shortest: Shortest::new(grid) }
    }

    #[inline]
    fn ends(&self, from: impl Into<Cell>, to: impl Into<Cell>) -> Result<(Cell, Cell), Error> {
        Ok((self.grid().checked_end(from.into())?, self.grid().checked_end(to.into())?))
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").field("grid", self.grid()).finish_non_exhaustive()
    }
}
