//! Conflict-based search: the shortest route, or a bound below every route, or that there is none.

use std::sync::Arc;

use super::board::{Aim, Board};
use super::{Methods, Next};
use crate::graph::Itinerary;
use crate::model::{ConflictKind, Limit, Meter, Problem};
use crate::search::ConflictSearch;
use crate::solver::schedule::{Charge, Method, TURN};

/// Roughly the nanoseconds for a state of A*.
pub(super) const STEP: Charge = 80;

/// It is charged so many times that where the shortest route is not the aim.
const SURCHARGE: Charge = 4;

struct Conflicts {
    case: usize,
    /// With some, only the route after this waypoint is searched, which is pinned to so many moves.
    after: Option<(usize, u64)>,
    search: Option<ConflictSearch>,
}

pub(super) fn enlist(case: usize, board: &Board, methods: &mut Methods) {
    let problem = &board.itinerary(case).problem;
    if problem.stops().next().is_some() || problem.from.zip(problem.to).is_some_and(|(a, b)| a != b)
    {
        methods.push(Box::new(Conflicts { case, after: None, search: None }));
    }
    if let after @ Some(_) = problem.last_pin() {
        methods.push(Box::new(Conflicts { case, after, search: None }));
    }
}

impl Conflicts {
    fn itinerary(&self, board: &Board, meter: &Meter) -> Result<Arc<Itinerary>, Limit> {
        let whole = board.itinerary(self.case);
        let Some((stop, _)) = self.after else { return Ok(whole) };
        let (from, via) =
            (Some(whole.problem.via[stop].cell), whole.problem.via[stop + 1..].to_vec());
        // A visit that no earlier leg has the moves for is made after the pin.
        let stops = whole.in_order();
        let spare = whole.spare_moves(&stops);
        let is_late = |&visit: &usize| {
            let mut legs = stops.windows(2).zip(&spare).take(stop + 1);
            legs.all(|(leg, &spare)| whole.detour([leg[0], leg[1]], visit) > spare)
        };
        let visits = (whole.problem.via.len()..whole.inner_stops()).filter(is_late);
        let visits = visits.map(|visit| whole.cell(whole.stops[visit])).collect();
        let rest = Problem { from, via, visits, ..whole.problem.clone() };
        Itinerary::new(rest, meter).map(Arc::new)
    }
}

impl<'a> Method<'a, Board> for Conflicts {
    fn name(&self) -> &'static str {
        "conflict-based search"
    }

    fn turn(&mut self, board: &Board, meter: &Meter) -> Result<Next<'a>, Limit> {
        let (case, lead) = (self.case, self.after.map_or(0, |(_, pin)| pin));
        let shortest = board.drafts(case).map_or(u64::MAX, |[short, _]| short.moves());
        if board.wanted(case).is_none_or(|wanted| *wanted.start() >= shortest) {
            return Ok(Next::DONE);
        }
        if self.search.is_none() {
            self.search = ConflictSearch::new(self.itinerary(board, meter)?, meter)?;
        }
        let Some(search) = &mut self.search else { return Ok(Next::DONE) };
        let work_before = search.work();
        while let Some(at_least) = search.at_least() {
            let spent = (search.work() - work_before) * STEP;
            let route = if spent < TURN { search.step(meter)? } else { None };
            if spent >= TURN || route.is_some() {
                route.iter().for_each(|route| board.offer(case, route));
                board.bound(case, lead + at_least..=u64::MAX);
                let surcharge = if board.aim == Aim::Shortest { 1 } else { SURCHARGE };
                return Ok(if route.is_some() {
                    Next::DONE
                } else {
                    Next::After(spent * surcharge)
                });
            }
        }
        // For a loop, the stops that it would name are not the user's.
        let reason = if board.is_loop() { ConflictKind::Exhausted } else { search.reason };
        board.refute(case, reason.into());
        Ok(Next::DONE)
    }
}
