//! Whether a puzzle has no solution, one, or more.

use super::Puzzle;
use super::search::Search;
use crate::model::{
    Answer, Budget, Cases, Cell, ConflictKind, Error, Limit, Meter, Problem, Route, Rules,
};
use crate::search::propagation::Step;
use crate::solver::{Exit, Routes, first_sight};

/// With more cells than this for each clue, a board is mostly open room, where the methods that
/// build a route beat propagation. Fewer would make hard puzzles share their time with those.
const CELLS_PER_LOOSE_CLUE: usize = 25;

/// A solution, and a second if there is one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solutions {
    first: Route,
    second: Option<Route>,
}

impl Solutions {
    /// A solution. Its first cell is number 1.
    pub fn first(&self) -> &Route {
        &self.first
    }

    /// Another solution, unless it is proved that there is none.
    pub fn second(&self) -> Option<&Route> {
        self.second.as_ref()
    }

    /// Whether it is proved that there is no other solution.
    pub fn is_unique(&self) -> bool {
        self.second.is_none()
    }

    /// The cells that the two solutions reach after different numbers of moves, in reading order.
    pub fn differences(&self) -> Vec<Cell> {
        let pairs = self.second.iter().flat_map(|second| self.first.cells().zip(second.cells()));
        let mut cells: Vec<Cell> = pairs.filter(|(a, b)| a != b).map(|(cell, _)| cell).collect();
        cells.sort_unstable();
        cells
    }
}

impl Puzzle {
    /// Looks for two solutions. An undecided answer keeps the one that was found,
    /// if any was.
    ///
    /// # Errors
    /// Only [`Error::Internal`], if a route fails the check against the [rules](Puzzle::rules).
    pub fn solve(&self, budget: &Budget) -> Result<Answer<Solutions, Option<Route>>, Error> {
        let (meter, rules) = (Meter::start(budget), self.rules());
        let mut routes = Vec::new();
        let searched = self.find_two(&rules, &meter, &mut routes);
        for route in &routes {
            rules.check(&self.grid, route, None).map_err(|flaw| Error::Internal { flaw })?;
        }
        let mut routes = routes.into_iter();
        Ok(match (searched, routes.next()) {
            (Err(Exit::Stopped(limit)), first) => Answer::stopped_by(&meter, limit, first),
            (_, Some(first)) => Answer::Found(Solutions { first, second: routes.next() }),
            (Err(Exit::Impossible(reason)), None) => Answer::Impossible(reason),
            (Ok(()), None) => Answer::Impossible(ConflictKind::Exhausted.into()),
        })
    }

    /// Adds two solutions to `routes`, or all that there are.
    fn find_two(&self, rules: &Rules, meter: &Meter, routes: &mut Vec<Route>) -> Result<(), Exit> {
        let problem = &Cases::new(&self.grid, rules, None)?.problems[0];
        let is_loose = self.clues.len() * CELLS_PER_LOOSE_CLUE < self.grid.cells();
        match propagate(problem, is_loose, meter, routes) {
            Ok(false) | Err(Exit::Stopped(Limit::Memory)) if routes.is_empty() => {}
            decided => return decided.map(drop),
        }
        let mut listing = Routes::new(&self.grid, rules, None);
        while routes.len() < 2 {
            routes.push(listing.find(meter)??);
        }
        Ok(())
    }
}

/// Looks for two routes by propagation alone. Says whether it went on to the end, as it does unless
/// the board `is_loose` and no route comes soon.
fn propagate(
    problem: &Problem,
    is_loose: bool,
    meter: &Meter,
    routes: &mut Vec<Route>,
) -> Result<bool, Exit> {
    let mut search = Search::new(problem, meter)?;
    let first = match search.round()? {
        Step::Route(route) => Some(route),
        step => {
            // Only now is a simple reason worth looking for, to give or to save the search.
            first_sight(problem, false, meter)?;
            if is_loose && matches!(step, Step::Paused) {
                return Ok(false);
            }
            search.next_route()?
        }
    };
    routes.extend(first);
    routes.extend(search.next_route()?);
    Ok(true)
}
