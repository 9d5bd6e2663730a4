//! Where the methods under rules post what they have proved, and learn what is still wanted.
//!
//! It checks each route against the rules itself, so a method may offer any valid one. Lengths here
//! are those of a [`Problem`](crate::model::Problem): without the last move of a loop.

use std::ops::RangeInclusive;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::sight::{Sight, first_sight};
use crate::graph::Itinerary;
use crate::model::{
    Bits, CancelToken, Cases, Checkpoint, Claim, ConflictKind, Lengths, Meter, Progress, Reason,
    Route, SoFar, lock,
};
use crate::solver::question::{Exit, Findings};
use crate::solver::schedule;

/// What is wanted of the routes that the problems allow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::solver) enum Aim {
    Any,
    Shortest,
    Longest,
    Lengths,
}

pub(super) struct Board {
    pub(super) aim: Aim,
    /// Used once the aim is reached.
    pub(super) settled: CancelToken,
    cases: Cases,
    state: Mutex<State>,
    reporter: Meter,
}

struct State {
    cases: Vec<Case>,
    /// The route that serves the aim best.
    best: Option<Route>,
    /// Lengths that routes have, if those are the aim.
    feasible: Bits,
    claim: Option<Claim>,
}

struct Case {
    /// From its first sight on, unless that refutes it.
    itinerary: Option<Arc<Itinerary>>,
    /// All lengths that are still wanted are among these, and both ends are wanted.
    wanted: RangeInclusive<u64>,
    step: u64,
    ruled_out: Bits,
    /// The shortest and the longest *draft*: a route that obeys all but the problem's length.
    drafts: Option<[Arc<Route>; 2]>,
    /// Why it has no route, if it turns out to have none.
    reason: Reason,
}

/// No lengths.
#[expect(clippy::reversed_empty_ranges, reason = "it is meant to be empty")]
const NOTHING: RangeInclusive<u64> = 1..=0;

impl schedule::Board for Board {
    fn settled(&self) -> &CancelToken {
        &self.settled
    }

    fn checkpoint(&self) {
        self.reporter.checkpoint_if_due(|| {
            let (state, closing) = (self.state(), self.closing());
            let so_far = || {
                let [at_least, at_most] = state.range().map(|moves| moves + closing);
                let route = state.best.clone().map(|route| self.cases.completed(route));
                SoFar { route, at_least, at_most }
            };
            match self.aim {
                Aim::Any => None,
                Aim::Shortest => Some(Checkpoint::Shortest(so_far())),
                Aim::Longest => Some(Checkpoint::Longest(so_far())),
                Aim::Lengths => Some(Checkpoint::Lengths(state.lengths(closing))),
            }
        });
    }
}

impl Board {
    pub(super) fn new(cases: &Cases, aim: Aim, meter: &Meter) -> Self {
        let unseen = cases.problems.iter().map(|problem| {
            let most = problem.grid.open_plane().count_ones().saturating_sub(1) as u64;
            let (first, step) = if cases.is_loop { (3, 2) } else { (0, 1) };
            Case {
                itinerary: None,
                wanted: problem.moves.map_or(first..=most, |moves| moves..=moves),
                step,
                ruled_out: Bits::zeros(0),
                drafts: None,
                reason: ConflictKind::Exhausted.into(),
            }
        });
        let state =
            State { cases: unseen.collect(), best: None, feasible: Bits::zeros(0), claim: None };
        let (state, settled, reporter) = (Mutex::new(state), CancelToken::new(), meter.clone());
        Self { aim, settled, cases: cases.clone(), state, reporter }
    }

    /// Takes in the first sight of each case.
    pub(super) fn survey(&self, meter: &Meter) -> Result<(), Exit> {
        let cells = self.cases.problems[0].grid.cells();
        // Each case keeps two drafts, of a byte a move, and a bit a length.
        let claim = meter.claim_each(cells, 3 * self.cases.problems.len())?;
        self.post(|state| (state.feasible, state.claim) = (Bits::zeros(cells), Some(claim)));
        for (index, problem) in self.cases.problems.iter().enumerate() {
            let Sight { itinerary, at_least, at_most, step } =
                match first_sight(problem, self.cases.is_loop, meter) {
                    Err(Exit::Impossible(reason)) => {
                        self.refute(index, reason);
                        continue;
                    }
                    sight => sight?,
                };
            let stop = itinerary.stops.first().map(|&stop| stop as usize);
            let cell = stop.or_else(|| problem.grid.open_plane().ones().next());
            self.post(|state| {
                let case = &mut state.cases[index];
                let at_most = at_most - (at_most - at_least) % step;
                case.wanted = problem.moves.map_or(at_least..=at_most, |moves| moves..=moves);
                (case.step, case.ruled_out) = (step, Bits::zeros(cells));
                case.itinerary = Some(Arc::new(itinerary));
            });
            match cell {
                Some(cell) => self.offer(index, &Route::new(problem.grid.cell(cell), [])),
                None => self.refute(index, ConflictKind::Exhausted.into()),
            }
        }
        Ok(())
    }

    pub(super) fn open_cases(&self) -> impl Iterator<Item = usize> {
        (0..self.cases.problems.len()).filter(|&case| self.wanted(case).is_some())
    }

    /// Of a case that has been open.
    pub(super) fn itinerary(&self, case: usize) -> Arc<Itinerary> {
        self.state().cases[case].itinerary.clone().expect("an open case has had its first sight")
    }

    /// A range around the lengths of which a route would be news. It only ever shrinks.
    pub(super) fn wanted(&self, case: usize) -> Option<RangeInclusive<u64>> {
        Some(self.state().cases[case].wanted.clone()).filter(|wanted| !wanted.is_empty())
    }

    /// The shortest and the longest route known that obeys all but the problem's length.
    pub(super) fn drafts(&self, case: usize) -> Option<[Arc<Route>; 2]> {
        self.state().cases[case].drafts.clone()
    }

    /// Tells of a valid route, which is ignored if it breaks a rule. With a free end, its parts that
    /// have all the stops are routes too.
    pub(super) fn offer(&self, case: usize, route: &Route) {
        let itinerary = self.itinerary(case);
        let Some([first, last]) = itinerary.span_of(route) else { return };
        let first = if itinerary.problem.last_pin().is_some() { 0 } else { first };
        let (least, most) = (last - first, route.moves());
        let cut = |moves: u64| {
            let end = (first + moves).min(most);
            route.part([end - moves, end])
        };
        let lengths = match itinerary.problem.moves {
            Some(moves) if (least..=most).contains(&moves) => moves..=moves,
            Some(_) => NOTHING,
            None => least..=most,
        };
        self.post(|state| {
            let drafts = &mut state.cases[case].drafts;
            let [short, long] =
                drafts.get_or_insert_with(|| [least, most].map(|it| cut(it).into()));
            if least < short.moves() {
                *short = cut(least).into();
            }
            // Ties are taken, so that a search can wander.
            if most >= long.moves() {
                *long = route.clone().into();
            }
            let (Some(low), Some(high)) = (lengths.clone().next(), lengths.clone().next_back())
            else {
                return;
            };
            match (self.aim, state.best.as_ref().map(Route::moves)) {
                (Aim::Longest, best) if best < Some(high) => state.best = Some(cut(high)),
                (Aim::Shortest, Some(best)) if low < best => state.best = Some(cut(low)),
                (_, None) => state.best = Some(cut(low)),
                _ => {}
            }
            if self.aim == Aim::Lengths {
                lengths.for_each(|moves| state.feasible.set(moves as usize, true));
            }
        });
    }

    /// Tells of lengths that routes have, in a case whose problem fixes none.
    pub(super) fn add_lengths(&self, lengths: impl Iterator<Item = u64>) {
        self.post(|state| lengths.for_each(|moves| state.feasible.set(moves as usize, true)));
    }

    /// Tells of a proof that no route of the case has any of these `lengths`, or none that is news.
    pub(super) fn rule_out(&self, case: usize, lengths: impl Iterator<Item = u64>) {
        self.post(|state| {
            let ruled_out = &mut state.cases[case].ruled_out;
            lengths.for_each(|moves| ruled_out.set(moves as usize, true));
        });
    }

    /// Tells of a proof that every route of the case has one of these `lengths`, or is no news.
    pub(super) fn bound(&self, case: usize, lengths: RangeInclusive<u64>) {
        let closing = self.closing();
        self.post(|state| {
            let Case { wanted, reason, step, .. } = &mut state.cases[case];
            let (low, high) = (*wanted.start(), *wanted.end());
            if wanted.is_empty() {
                return;
            } else if self.cases.problems[case].moves.is_some() && *lengths.start() > high {
                *reason = ConflictKind::TooShort { at_least: lengths.start() + closing }.into();
            } else if self.cases.problems[case].moves.is_some() && *lengths.end() < low {
                *reason = ConflictKind::TooLong { at_most: lengths.end() + closing }.into();
            }
            let raised = low + lengths.start().saturating_sub(low).next_multiple_of(*step);
            let cut = high.saturating_sub(*lengths.end()).next_multiple_of(*step);
            *wanted = high.checked_sub(cut).map_or(NOTHING, |lowered| raised..=lowered);
        });
    }

    /// Tells of a proof that the case has no route, or none that is news.
    pub(super) fn refute(&self, case: usize, reason: Reason) {
        self.post(|state| (state.cases[case].wanted, state.cases[case].reason) = (NOTHING, reason));
    }

    /// What is known, and what it comes to if the board is settled: the itinerary of the first
    /// case that had one, or why there is no route.
    pub(super) fn finish(self) -> (Findings, Result<Arc<Itinerary>, Reason>) {
        let closing = self.closing();
        let state = self.state.into_inner().unwrap_or_else(PoisonError::into_inner);
        let [at_least, at_most] = state.range().map(|moves| moves + closing);
        let lengths = (self.aim == Aim::Lengths).then(|| state.lengths(closing));
        let itinerary = state.cases.iter().find_map(|case| case.itinerary.clone());
        let has_route = state.best.is_some() || state.feasible.ones().next().is_some();
        let verdict = itinerary.filter(|_| has_route).ok_or_else(|| {
            let reasons = || state.cases.iter().map(|case| case.reason);
            reasons().reduce(Reason::or).unwrap_or(ConflictKind::Exhausted.into())
        });
        let route = state.best.map(|route| self.cases.completed(route));
        (Findings { route, at_least, at_most, lengths, ..Findings::default() }, verdict)
    }

    pub(super) fn is_loop(&self) -> bool {
        self.cases.is_loop
    }

    fn closing(&self) -> u64 {
        self.cases.is_loop.into()
    }

    fn state(&self) -> MutexGuard<'_, State> {
        lock(&self.state)
    }

    fn post(&self, change: impl FnOnce(&mut State)) {
        let mut state = self.state();
        change(&mut state);
        let best = state.best.as_ref().map(Route::moves);
        let is_wanted = |moves| match (self.aim, best) {
            (Aim::Any, Some(_)) => false,
            (Aim::Shortest, Some(best)) => moves < best,
            (Aim::Longest, Some(best)) => moves > best,
            _ => true,
        };
        for index in 0..state.cases.len() {
            let case = &state.cases[index];
            let steps = case
                .wanted
                .clone()
                .next_back()
                .map_or(0, |high| (high - case.wanted.start()) / case.step + 1);
            let lengths = (0..steps).map(|steps| case.wanted.start() + steps * case.step);
            let mut left = lengths.filter(|&moves| is_wanted(moves) && state.is_open(case, moves));
            state.cases[index].wanted =
                left.next().map_or(NOTHING, |low| low..=left.next_back().unwrap_or(low));
        }
        let is_settled = state.cases.iter().all(|case| case.wanted.is_empty());
        let (best, at_most) =
            (best.map(|best| best + self.closing()), state.range()[1] + self.closing());
        drop(state);
        if is_settled {
            self.settled.cancel();
        }
        if self.aim == Aim::Longest {
            self.reporter.report(&Progress { best, at_most: Some(at_most), done: None });
        }
    }
}

impl State {
    fn is_open(&self, case: &Case, moves: u64) -> bool {
        let is_set = |bits: &Bits| moves < bits.len() as u64 && bits.get(moves as usize);
        case.wanted.contains(&moves)
            && (moves - case.wanted.start()).is_multiple_of(case.step)
            && !is_set(&case.ruled_out)
            && !is_set(&self.feasible)
    }

    /// The proved and the open lengths, each with the `closing` move of a loop.
    fn lengths(&self, closing: u64) -> Lengths {
        let [at_least, at_most] = self.range();
        let is_open = |&moves: &u64| self.cases.iter().any(|case| self.is_open(case, moves));
        let open = (at_least..=at_most).filter(is_open);
        let feasible = self.feasible.ones().map(|moves| moves as u64 + closing);
        Lengths::new(feasible, open.map(|moves| moves + closing))
    }

    /// The least and the most moves of the best route and of those that are still wanted.
    fn range(&self) -> [u64; 2] {
        let open = self.cases.iter().map(|case| &case.wanted).filter(|wanted| !wanted.is_empty());
        let lengths = open.flat_map(|wanted| [*wanted.start(), *wanted.end()]);
        let lengths = lengths.chain(self.best.as_ref().map(Route::moves));
        [lengths.clone().min(), lengths.max()].map(Option::unwrap_or_default)
    }
}
