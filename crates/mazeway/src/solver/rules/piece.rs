//! A stretch of a route with two fixed ends, as a network for the portfolio.

use std::ops::RangeInclusive;

use crate::graph::{Core, is_short};
use crate::model::{Cell, Grid, Limit, Meter, Route};
use crate::solver::portfolio::{self, Facts, Objective};
use crate::solver::schedule::Charge;

/// What each method of the portfolio may spend on a piece at first: at least, and for each cell.
/// That is about one round of relax-and-cut.
const FIRST_CAP: Charge = 1_000_000;
const FIRST_CAP_PER_CELL: Charge = 2_000;

/// Roughly the nanoseconds for each cell of making a network, and of cutting the piece out.
const CELL: Charge = 60;

pub(super) struct Piece<'a> {
    pub(super) grid: &'a Grid,
    /// They differ.
    pub(super) ends: [Cell; 2],
    /// Cells to pass, in any order.
    pub(super) stops: &'a [Cell],
    /// One of its routes to start from.
    pub(super) draft: Option<&'a Route>,
}

pub(super) struct Solved {
    /// One of the length asked for, or else the longest found.
    pub(super) route: Option<Route>,
    /// `None` if it has no route. For a length, they are right only up to that.
    pub(super) facts: Option<Facts>,
    pub(super) is_settled: bool,
    pub(super) spent: Charge,
}

/// The cap for a piece of `grid` that has been tried so many `times` without being settled.
pub(super) fn cap(grid: &Grid, times: u32) -> Charge {
    (FIRST_CAP + FIRST_CAP_PER_CELL * grid.cells() as u64) << (2 * times).min(20)
}

impl Piece<'_> {
    /// After a stop it gives what was found by then, if the network was made.
    pub(super) fn solve(
        &self,
        objective: Objective,
        worthwhile: RangeInclusive<u64>,
        cap: Charge,
        meter: &Meter,
    ) -> Result<Solved, Limit> {
        let known = self.draft.map_or(0, Route::moves);
        let max_moves = match objective {
            Objective::Exact(moves) if known <= moves && is_short(self.grid, known, moves) => {
                Some(moves)
            }
            _ => None,
        };
        let set_up = CELL * self.grid.cells() as u64;
        // An end that is marked would keep away the methods that honour no marks.
        let stops: Vec<Cell> =
            self.stops.iter().copied().filter(|it| !self.ends.contains(it)).collect();
        let Some(core) = Core::through(self.grid, self.ends, &stops, max_moves, meter)? else {
            return Ok(Solved { route: None, facts: None, is_settled: true, spent: set_up });
        };
        let network = &core.network;
        let first = self.draft.map(|route| core.links(network.start, route));
        let portfolio::Outcome { facts, route, is_settled, spent } =
            portfolio::solve_piece(network, objective, worthwhile, first.as_deref(), cap, meter)?;
        let route = route.or_else(|| facts.best_route(network)).map(|links| core.route(&links));
        let facts = Some(facts).filter(|facts| !facts.has_no_route());
        Ok(Solved { route, facts, is_settled, spent: spent.saturating_add(set_up) })
    }
}

/// `grid` without the cells of `route`, but for those from after so many moves until after so many.
pub(super) fn room_for(grid: &Grid, route: &Route, [first, last]: [u64; 2]) -> Grid {
    let mut free = grid.open_plane().clone();
    for (time, cell) in (0..).zip(route.cells()) {
        free.set(grid.index(cell), (first..=last).contains(&time));
    }
    grid.within(&free)
}

/// `route` with `stretch` in place of its part from after so many moves until after so many. An end
/// of the stretch differs from that of the part only at an end of the route.
pub(super) fn spliced(route: &Route, [first, last]: [u64; 2], stretch: &Route) -> Route {
    let start = if first == 0 { stretch.start() } else { route.start() };
    let before = route.directions().take(first as usize);
    Route::new(
        start,
        before.chain(stretch.directions()).chain(route.directions().skip(last as usize)),
    )
}
