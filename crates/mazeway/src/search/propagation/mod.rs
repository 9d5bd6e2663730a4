//! Routes that cover a maze, by constraint propagation with clause learning.
//!
//! Each link between two cells is a variable: unused, or used in one of two directions. Where there
//! are waypoints, each cell also has a set of [`labels`]. The constraints remove values, and give
//! their reasons only when a conflict asks (Ohrimenko, Stuckey and Codish, "Propagation via lazy
//! clause generation", 2009). A literal is a set of values, so 64 labels are removed, explained and
//! learned about in one step.

mod clauses;
mod clues;
mod constraints;
mod degree;
mod domains;
mod ends;
mod labels;
mod layout;
mod learning;
mod numbers;
mod order;
mod search;
mod segments;
#[cfg(test)]
mod tests;

use self::constraints::Constraints;
use self::domains::{Domains, Removal};
use self::labels::Labels;
use self::search::Search;
use crate::model::{Cell, Claim, Limit, Meter, Problem, Route};

/// Work between two polls, about a millisecond.
const WORK_PER_POLL: u64 = 1 << 14;

/// What is booked for each word of a domain, each variable and each node, in all the tables.
const BYTES_PER_WORD: u64 = 64;
const BYTES_PER_VAR: u64 = 96;
const BYTES_PER_NODE: u64 = 512;

/// Words are numbered in 32 bits, and so are the removals, of which a word may have 64.
const MOST_WORDS: u64 = 1 << 26;

/// How a spell of work ended.
#[derive(Debug)]
pub(crate) enum Step {
    /// With a route that has not been given before.
    Route(Route),
    /// Every route has been given.
    Exhausted,
    Paused,
}

/// A search that gives every route of a covering [`Problem`] once.
pub(crate) struct Propagation {
    /// `None` if there is nothing to search.
    search: Option<Box<Search>>,
    /// The route of a maze of one cell, until it is given.
    only: Option<Route>,
    tables: u64,
    claim: Claim,
}

impl Propagation {
    pub(crate) fn new(problem: &Problem, meter: &Meter) -> Result<Self, Limit> {
        debug_assert!(problem.covers);
        let (grid, mut claim) = (&problem.grid, meter.claim(0)?);
        let nodes = grid.open_plane().count_ones();
        if nodes < 2 {
            let only = grid.open_plane().ones().next().map(|at| Route::new(grid.cell(at), []));
            return Ok(Self { search: None, only, tables: 0, claim });
        }
        let is_free = problem.from.is_none() || problem.to.is_none();
        let links = nodes as u64 * (2 + u64::from(is_free)) + 4;
        let (mut vars, mut words) = (links, links);
        for last in
            [clues::last_number(problem, nodes), clues::last_leg(problem)].into_iter().flatten()
        {
            vars += nodes as u64 + 2;
            words += (nodes as u64 + 2) * Labels::width_for(last) as u64;
        }
        let tables = words * BYTES_PER_WORD + vars * BYTES_PER_VAR + nodes as u64 * BYTES_PER_NODE;
        claim.resize_to(if words > MOST_WORDS { u64::MAX } else { tables })?;
        if words > MOST_WORDS {
            return Err(claim.refused());
        }
        let state = Constraints::new(problem, Domains::new(vars as usize, words as usize));
        let search = state.map(|state| Box::new(Search::new(state, meter.seed())));
        Ok(Self { search, only: None, tables, claim })
    }

    /// Searches on, for about so many units of `work`, each some 60 nanoseconds. After an error it
    /// can be resumed too.
    pub(crate) fn resume(&mut self, work: u64, meter: &Meter) -> Result<Step, Limit> {
        let Some(search) = &mut self.search else {
            return Ok(self.only.take().map_or(Step::Exhausted, Step::Route));
        };
        let end = search.state.work.saturating_add(work.max(1));
        while search.state.work < end {
            meter.poll()?;
            // The trail may double, while its old copy is still held.
            let trail = 3 * search.state.domains.trail.len() as u64 * size_of::<Removal>() as u64;
            self.claim.resize_to(self.tables + trail + search.state.clauses.bytes() as u64)?;
            match search.run(end.min(search.state.work + WORK_PER_POLL)) {
                Step::Paused => {}
                step => return Ok(step),
            }
        }
        Ok(Step::Paused)
    }

    /// The next route, however long that takes.
    pub(crate) fn next_route(&mut self, meter: &Meter) -> Result<Option<Route>, Limit> {
        loop {
            match self.resume(u64::MAX, meter)? {
                Step::Route(route) => return Ok(Some(route)),
                Step::Exhausted => return Ok(None),
                Step::Paused => {}
            }
        }
    }

    /// Looks near `route` first. It is any route on the problem's grid.
    pub(crate) fn prefer(&mut self, route: &Route) {
        if let Some(search) = &mut self.search {
            search.prefer(route);
        }
    }

    /// Never gives `route`, which covers the grid. To be called before the search begins.
    pub(crate) fn exclude(&mut self, route: &Route) {
        match &mut self.search {
            Some(search) => search.exclude(route),
            None => self.only = None,
        }
    }

    /// A hint that no wanted route has `cell` so many `moves` from its start. It may be ignored.
    /// To be called before the search begins, with a cell of the right colour for that move.
    pub(crate) fn avoid(&mut self, cell: Cell, moves: u64) {
        if let Some(search) = &mut self.search
            && let Some(values) = search.state.number(cell, moves as usize)
        {
            search.forbid(values);
        }
    }
}
