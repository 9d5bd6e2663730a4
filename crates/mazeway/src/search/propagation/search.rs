//! The loop of decisions, conflicts and restarts, and the listing of each route once.
//!
//! The first few routes are shut out by a clause each, which leaves the search free to restart.
//! After that the last decision is flipped instead, and no jump goes back past a flipped decision
//! (Gebser and others, "Conflict-driven answer set enumeration", 2007). That takes no memory.

use super::Step;
use super::constraints::Constraints;
use super::domains::{Cause, Literal, Wipeout};
use super::layout::{FROM_BLACK, FROM_WHITE, UNUSED, USED};
use super::learning::Learner;
use super::order::Order;
use crate::model::{Random, Route};

/// How many routes are shut out by clauses. Each costs a restart, and frees the search for the next.
const ROUTES_BY_CLAUSE: usize = 3;

/// Conflicts between restarts, times the Luby sequence. Fewer leave a bad start sooner, and repeat
/// more propagation.
const RESTART_UNIT: u64 = 50;

/// The clauses that are kept at first, and how that grows with each reduction, and its limit.
/// More clauses prune more and propagate more slowly.
const FIRST_CLAUSES: usize = 2000;
const MORE_CLAUSES: usize = 200;
const MOST_CLAUSES: usize = 30_000;

struct Decision {
    values: Literal,
    /// Whether every route with these values has been given, so that they are now removed.
    is_flipped: bool,
}

pub(super) struct Search {
    pub(super) state: Constraints,
    learner: Learner,
    order: Order,
    /// By link: the value that it had last, which is tried first.
    phases: Vec<u64>,
    random: Random,
    decisions: Vec<Decision>,
    /// The level of the last flipped decision.
    floor: u32,
    is_exhausted: bool,
    routes: usize,
    conflicts: u64,
    restarts: u64,
    restart_at: u64,
    clause_limit: usize,
}

impl Search {
    pub(super) fn new(state: Constraints, seed: u64) -> Self {
        Self {
            learner: Learner::new(&state.domains),
            order: Order::new(state.layout.links.len()),
            phases: vec![0; state.layout.links.len()],
            random: Random::new(seed),
            decisions: Vec::new(),
            floor: 0,
            is_exhausted: false,
            routes: 0,
            conflicts: 0,
            restarts: 0,
            restart_at: RESTART_UNIT,
            clause_limit: FIRST_CLAUSES,
            state,
        }
    }

    /// Searches until the work done reaches `until`.
    pub(super) fn run(&mut self, until: u64) -> Step {
        while !self.is_exhausted {
            match self.state.propagate(until) {
                Ok(false) => return Step::Paused,
                Err(Wipeout) => self.learn(),
                Ok(true) if self.conflicts >= self.restart_at => self.restart(),
                Ok(true) => match self.choose() {
                    Some(values) => self.decide(Decision { values, is_flipped: false }),
                    None => return Step::Route(self.take_route()),
                },
            }
        }
        Step::Exhausted
    }

    /// Tries the links of `route` first.
    pub(super) fn prefer(&mut self, route: &Route) {
        self.phases.fill(UNUSED);
        for (link, value) in self.state.layout.links_of(route) {
            self.phases[link as usize] = value;
        }
    }

    /// Shuts out a covering route. No decision has been flipped.
    pub(super) fn exclude(&mut self, route: &Route) {
        self.backtrack(0);
        let Constraints { layout, clauses, domains, .. } = &mut self.state;
        let moves = layout.links_of(route).skip(1).take(route.moves() as usize);
        let differs = moves.map(|(link, value)| Literal::small(link, (UNUSED | USED) & !value));
        self.is_exhausted |= clauses.require(differs.collect(), domains).is_err();
    }

    /// Removes values for good, before the search has begun.
    pub(super) fn forbid(&mut self, values: Literal) {
        self.is_exhausted |= self.state.domains.remove(values, Cause::Given).is_err();
    }

    fn take_route(&mut self) -> Route {
        let route = self.state.layout.route(&self.state.domains);
        self.state.work += route.moves() / 4;
        if self.routes < ROUTES_BY_CLAUSE {
            self.routes += 1;
            self.exclude(&route);
        } else {
            self.flip(self.state.domains.level());
        }
        route
    }

    fn choose(&mut self) -> Option<Literal> {
        let domains = &self.state.domains;
        let var = loop {
            let var = self.order.first()?;
            if domains.value(var).is_none() {
                break var;
            }
            self.order.drop_first();
        };
        let (values, saved) = (domains.word(var), self.phases[var as usize]);
        let mask = match values {
            _ if values & saved != 0 => saved,
            USED => [FROM_BLACK, FROM_WHITE][self.random.below(2)],
            _ => USED,
        };
        Some(Literal::small(var, mask))
    }

    fn decide(&mut self, decision: Decision) {
        if self.decisions.is_empty() && !self.state.domains.trail.is_empty() {
            self.state.commit();
        }
        let domains = &mut self.state.domains;
        domains.open_level();
        let narrowed = if decision.is_flipped {
            domains.remove(decision.values, Cause::Given)
        } else {
            domains.keep(decision.values, Cause::Given)
        };
        debug_assert!(narrowed.is_ok(), "a decision splits a domain in two");
        self.decisions.push(decision);
    }

    /// Goes on to the next branch, now that no route is left under the first `level` decisions.
    fn flip(&mut self, level: u32) {
        let Some(last) = self.decisions[..level as usize].iter().rposition(|it| !it.is_flipped)
        else {
            self.is_exhausted = true;
            return;
        };
        let values = self.decisions[last].values;
        self.backtrack(last as u32);
        self.decide(Decision { values, is_flipped: true });
        self.floor = last as u32 + 1;
    }

    /// Deals with the wipeout at the end of the trail.
    fn learn(&mut self) {
        while !self.decisions.is_empty() {
            self.conflicts += 1;
            let lesson =
                self.learner.analyse(&mut self.state, &mut self.order, self.floor, self.conflicts);
            self.order.decay();
            if lesson.conflict_level <= self.floor {
                return self.flip(lesson.conflict_level);
            }
            self.backtrack(lesson.jump_level.max(self.floor));
            let Constraints { clauses, domains, .. } = &mut self.state;
            if clauses.len() >= self.clause_limit {
                clauses.reduce(domains, self.conflicts);
                self.clause_limit = (self.clause_limit + MORE_CLAUSES)
                    .min(MOST_CLAUSES)
                    .max(clauses.len() + FIRST_CLAUSES / 2);
            }
            let clause = clauses.add(&self.learner.clause, lesson.glue, self.conflicts);
            if clauses.assert(clause, domains).is_ok() {
                return;
            }
        }
        self.is_exhausted = true;
    }

    fn restart(&mut self) {
        self.restarts += 1;
        self.restart_at = self.conflicts + RESTART_UNIT * luby(self.restarts);
        self.backtrack(self.floor);
    }

    fn backtrack(&mut self, level: u32) {
        let domains = &self.state.domains;
        if level >= domains.level() {
            return;
        }
        for removal in &domains.trail[domains.start_of(level + 1)..] {
            let var = removal.values.var;
            if let Some(phase) = self.phases.get_mut(var as usize) {
                self.order.insert(var);
                *phase = domains.value(var).map_or(*phase, |value| value.mask);
            }
        }
        self.decisions.truncate(level as usize);
        self.state.backtrack(level);
    }
}

/// 1, 1, 2, 1, 1, 2, 4, 1, …, counted from 1 (Luby, Sinclair and Zuckerman, 1993).
fn luby(mut index: u64) -> u64 {
    while !(index + 1).is_power_of_two() {
        index -= (1 << index.ilog2()) - 1;
    }
    index.div_ceil(2)
}
