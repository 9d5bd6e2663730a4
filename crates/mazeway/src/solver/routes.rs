//! Every route, one at a time.
//!
//! Backtracking gives them, but it can be lost for ever in a branch that has none. So a branch that
//! stays barren is put to the full search, which either rules it out or gives a route to go on from.

use std::fmt;
use std::sync::Arc;

use super::rules;
use crate::graph::Itinerary;
use crate::model::{
    Answer, Budget, Cases, ConflictKind, Error, Grid, Limit, Meter, Problem, Reason, Route, Rules,
};
use crate::search::backtrack::{Backtrack, Event};
use crate::search::propagation::Propagation;

/// The cells that backtracking may look at without finding a route, before the full search is asked:
/// at least, and for each cell of the maze. That is about what the search takes at its quickest.
const PATIENCE: u64 = 100_000;
const PATIENCE_PER_CELL: u64 = 16;

/// Up to so many cells, covering routes through waypoints are listed by propagation, which proves
/// that there are no more far sooner. It takes a kilobyte a cell, or more.
const LARGEST_PUZZLE: usize = 2_500;

/// The routes under some rules, from [`Ruled::routes`](crate::Ruled::routes). Its memory grows with the
/// maze, and not with the routes that it has given.
pub struct Routes {
    grid: Grid,
    rules: Rules,
    moves: Option<u64>,
    /// Its last problem is the one being listed.
    cases: Result<Cases, Reason>,
    listing: Option<Listing>,
    /// The reverse of the last route, if that is to be the next.
    reverse: Option<Route>,
    /// Why the problems so far had no route, until one has.
    reason: Option<Reason>,
}

impl Routes {
    pub(crate) fn new(grid: &Grid, rules: &Rules, moves: Option<u64>) -> Self {
        let (cases, listing, reverse, reason) = (Cases::new(grid, rules, moves), None, None, None);
        Self { grid: grid.clone(), rules: rules.clone(), moves, cases, listing, reverse, reason }
    }

    /// A route that has not been given before, or `Impossible` once there is none. After `Undecided`
    /// it can be asked again. With one thread, the same seed gives the same order.
    ///
    /// # Errors
    /// Only [`Error::Internal`], if a route fails the check against the rules.
    pub fn next_route(&mut self, budget: &Budget) -> Result<Answer<Route>, Error> {
        let meter = &Meter::start(budget);
        Ok(match meter.poll().and_then(|()| self.find(meter)) {
            Ok(Ok(route)) => {
                let checked = self.rules.check(&self.grid, &route, self.moves);
                checked.map_err(|flaw| Error::Internal { flaw })?;
                Answer::Found(route)
            }
            Ok(Err(reason)) => Answer::Impossible(reason),
            Err(limit) => Answer::stopped_by(meter, limit, ()),
        })
    }

    pub(crate) fn find(&mut self, meter: &Meter) -> Result<Result<Route, Reason>, Limit> {
        let cases = match &mut self.cases {
            Ok(cases) => cases,
            Err(reason) => return Ok(Err(*reason)),
        };
        let exhausted = ConflictKind::Exhausted.into();
        if let Some(route) = self.reverse.take() {
            return Ok(Ok(route));
        }
        while let Some(problem) = cases.problems.last() {
            let found = match &mut self.listing {
                Some(listing) => listing.next(meter)?.ok_or(exhausted),
                None => Listing::begin(problem, cases.is_loop, meter)?.map(|(listing, route)| {
                    self.listing = Some(listing);
                    route
                }),
            };
            match found {
                Ok(route) => {
                    let route = cases.completed(route);
                    self.reverse = cases.is_up_to_reversal.then(|| route.reversed());
                    return Ok(Ok(route));
                }
                Err(reason) => {
                    self.reason = Some(self.reason.map_or(reason, |other| other.or(reason)));
                    (self.listing, _) = (None, cases.problems.pop());
                }
            }
        }
        Ok(Err(self.reason.unwrap_or(exhausted)))
    }
}

impl fmt::Debug for Routes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Routes").field("rules", &self.rules).finish_non_exhaustive()
    }
}

/// The routes of one problem, after the first.
enum Listing {
    Backtracking(Arc<Itinerary>, Box<Backtrack>),
    /// It will come to the first route again.
    Propagating(Route, Box<Propagation>),
}

impl Listing {
    fn begin(
        problem: &Problem,
        is_loop: bool,
        meter: &Meter,
    ) -> Result<Result<(Self, Route), Reason>, Limit> {
        let (route, itinerary) = match rules::any_route(problem, is_loop, meter)? {
            Ok(found) => found,
            Err(reason) => return Ok(Err(reason)),
        };
        let problem = &itinerary.problem;
        if problem.covers && !problem.via.is_empty() && itinerary.cells() <= LARGEST_PUZZLE {
            let mut search = Propagation::new(problem, meter)?;
            search.prefer(&route);
            return Ok(Ok((Self::Propagating(route.clone(), search.into()), route)));
        }
        let mut search = Backtrack::new(itinerary.clone(), meter)?;
        search.skip_to(&route);
        Ok(Ok((Self::Backtracking(itinerary, search.into()), route)))
    }

    fn next(&mut self, meter: &Meter) -> Result<Option<Route>, Limit> {
        match self {
            Self::Backtracking(itinerary, search) => {
                let patience = PATIENCE + PATIENCE_PER_CELL * itinerary.cells() as u64;
                backtrack(itinerary, search, patience, meter)
            }
            Self::Propagating(first, search) => match search.next_route(meter)? {
                Some(route) if route == *first => search.next_route(meter),
                route => Ok(route),
            },
        }
    }
}

fn backtrack(
    itinerary: &Itinerary,
    search: &mut Backtrack,
    patience: u64,
    meter: &Meter,
) -> Result<Option<Route>, Limit> {
    let wanted = itinerary.problem.moves.map_or(0..=u64::MAX, |moves| moves..=moves);
    loop {
        meter.poll()?;
        match search.advance(&wanted, patience, meter)? {
            Event::Route(route) => return Ok(Some(route)),
            Event::Exhausted => return Ok(None),
            Event::Paused => {}
        }
        let Some((lead, rest)) = search.barren_branch() else { continue };
        let Ok((rest, _)) = rules::any_route(&rest, false, meter)? else {
            search.prune();
            continue;
        };
        let route = lead.followed_by(rest.directions());
        search.skip_to(&route);
        return Ok(Some(route));
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::graph::testing::meter;
    use crate::ruled_oracle::RuledCase;

    #[test]
    fn asking_the_full_search_at_every_step_loses_and_repeats_nothing() {
        let (meter, mut listed) = (&meter(), 0);
        for (seed, case) in (0..1000).map(|seed| (seed, RuledCase::seeded(seed, 4))) {
            let mut expected = case.routes();
            let moves = expected.first().map(Route::moves).filter(|_| seed % 2 == 0);
            expected.retain(|route| moves.is_none_or(|moves| moves == route.moves()));
            let cases = Cases::new(&case.grid, &case.rules, moves).ok();
            let Some(cases) = cases.filter(|it| !it.is_loop && expected.len() < 200) else {
                continue;
            };
            let first = rules::any_route(&cases.problems[0], false, meter).unwrap();
            let Ok((first, itinerary)) = first else { continue };
            let mut search = Backtrack::new(itinerary.clone(), meter).unwrap();
            search.skip_to(&first);
            let rest = std::iter::from_fn(|| backtrack(&itinerary, &mut search, 1, meter).unwrap());
            let found: Vec<Route> = rest.chain([first]).collect();
            listed += found.len();
            assert_eq!(found.len(), expected.len(), "{moves:?} {case:?}");
            assert_eq!(HashSet::<Route>::from_iter(found), HashSet::from_iter(expected));
        }
        assert!(listed > 3000, "{listed}");
    }
}
