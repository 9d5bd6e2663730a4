//! The routes that solve a small puzzle, by backtracking that maintains arc consistency (Sabin and
//! Freuder, "Contradicting conventional wisdom in constraint satisfaction", 1994).
//!
//! A link between two cells is two passages, one each way. Each holds the set of labels that the
//! route may have as it takes that passage. This prunes more than a set for each cell does, and
//! keeps no reasons, so it is several times as fast as [`propagation`](super::propagation) until a
//! puzzle is hard enough for learned clauses to pay.

mod labels;
mod layout;
mod revise;
mod search;
mod state;
#[cfg(test)]
mod tests;

use self::layout::Layout;
use self::search::Search;
use super::propagation::Step;
use crate::model::{Cell, Limit, Meter, Problem, Route};

/// Each decision copies every cell's labels, which on a larger grid costs more than it saves.
const MOST_CELLS: usize = 1024;

/// A search for the routes of a covering [`Problem`], whatever the width of its sets of labels.
pub(crate) trait ArcConsistency {
    /// Searches on, for about so many units of `work`, each some 50 nanoseconds. It gives every
    /// route before it is exhausted, but after a restart it may give one again.
    fn resume(&mut self, work: u64, meter: &Meter) -> Result<Step, Limit>;

    /// Looks near `route` first. It is any route on the problem's grid.
    fn prefer(&mut self, route: &Route);

    /// As [`Propagation::avoid`](super::propagation::Propagation::avoid).
    fn avoid(&mut self, cell: Cell, moves: u64);
}

/// The search, if the problem is small and has the waypoints of a Numbrix or a Zip.
pub(crate) fn start(
    problem: &Problem,
    meter: &Meter,
) -> Result<Option<Box<dyn ArcConsistency>>, Limit> {
    debug_assert!(problem.covers);
    let fits = problem.grid.cells() <= MOST_CELLS && problem.moves > Some(0);
    let Some(layout) = fits.then(|| Layout::new(problem)).flatten() else { return Ok(None) };
    Ok(match layout.last / 64 {
        0 => Some(Box::new(Search::<1>::new(layout, meter)?)),
        1 => Some(Box::new(Search::<2>::new(layout, meter)?)),
        2 | 3 => Some(Box::new(Search::<4>::new(layout, meter)?)),
        _ => None,
    })
}
