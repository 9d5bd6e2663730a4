//! The propagating search, for a route that covers the maze.

use super::board::Board;
use super::{Methods, Next};
use crate::model::{ConflictKind, Limit, Meter, get_or_make};
use crate::search::propagation::{Propagation, Step};
use crate::solver::schedule::{Charge, Method, TURN};

/// Roughly the nanoseconds for a unit of its work, over the share that it gets: of the methods for a
/// covering route through waypoints, it wins most.
const STEP: Charge = 20;

/// Roughly the nanoseconds for each cell of setting it up.
const SET_UP: Charge = 2_000;

struct Propagating {
    case: usize,
    has_waited: bool,
    search: Option<Propagation>,
}

pub(super) fn enlist(case: usize, board: &Board, methods: &mut Methods) {
    if board.itinerary(case).problem.covers {
        methods.push(Box::new(Propagating { case, has_waited: false, search: None }));
    }
}

impl<'a> Method<'a, Board> for Propagating {
    fn name(&self) -> &'static str {
        "propagation"
    }

    fn turn(&mut self, board: &Board, meter: &Meter) -> Result<Next<'a>, Limit> {
        let (case, itinerary) = (self.case, board.itinerary(self.case));
        if board.wanted(case).is_none() {
            return Ok(Next::DONE);
        }
        // In a large maze the portfolio may be done in less time than this takes to begin.
        let set_up = SET_UP * itinerary.cells() as u64;
        if set_up > TURN && !std::mem::replace(&mut self.has_waited, true) {
            return Ok(Next::After(set_up));
        }
        let meter = &meter.leaving_room();
        let search = get_or_make(&mut self.search, || Propagation::new(&itinerary.problem, meter))?;
        match search.resume(TURN / STEP, meter)? {
            Step::Route(route) => board.offer(case, &route),
            Step::Exhausted => board.refute(case, ConflictKind::Exhausted.into()),
            Step::Paused => {}
        }
        Ok(Next::After(TURN))
    }
}
