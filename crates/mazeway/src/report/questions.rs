//! A report for each question that a [`Solver`](crate::Solver) answers.

use std::collections::BTreeMap;

use super::{Question, Report, Verdict};
use crate::model::{Answer, Cell, Count, Error, Flaw, Lengths, Limit, Reason, Route, Rules, SoFar};
use crate::write::Text;

impl Report {
    /// The answer of [`Ruled::shortest`](crate::Ruled::shortest).
    pub fn shortest(rules: &Rules, answer: Answer<Route, SoFar>) -> Self {
        let verdict = Verdict::of(&answer);
        let (at_least, route) = match answer {
            Answer::Undecided(stopped) => {
                // Without rules, the search proves nothing until it ends.
                let is_ruled = rules.plain_ends().is_none();
                (Some(stopped.partial.at_least).filter(|_| is_ruled), stopped.partial.route)
            }
            decided => (None, decided.found()),
        };
        Self::new(rules.clone(), verdict, Question::Shortest { at_least }, route)
    }

    /// The answer of [`Solver::shortest_under_any`](crate::Solver::shortest_under_any), for
    /// `choices` that differ in their goals. The one reported is where the route ends, or else the
    /// first.
    pub fn shortest_under_any(choices: &[Rules], answer: Answer<Route, SoFar>) -> Self {
        let end = match &answer {
            Answer::Found(route) => Some(route.end()),
            Answer::Impossible(_) => None,
            Answer::Undecided(stopped) => stopped.partial.route.as_ref().map(Route::end),
        };
        let rules = choices.iter().find(|rules| rules.goal() == end).or(choices.first());
        Self::shortest(rules.unwrap_or(&Rules::anywhere()), answer)
    }

    /// The answer of [`Solver::shortest_within`](crate::Solver::shortest_within). The goal reported
    /// is the one that the route reaches, or else the first.
    pub fn nearest(from: Cell, goals: &[Cell], answer: Answer<Route>) -> Self {
        let verdict = Verdict::of(&answer);
        let route = answer.found();
        let rules = towards(from, goals, route.as_ref().map(Route::end));
        Self::new(rules, verdict, Question::SHORTEST, route)
    }

    /// The answer to one query among many. An end on a wall is no fault of the rest, so it is
    /// reported as having no route, with the error as the reason.
    pub fn query([from, to]: [Cell; 2], answer: Result<Option<Route>, Error>) -> Self {
        let (verdict, route) = Verdict::of_query(answer);
        Self::new(Rules::between(from, to), verdict, Question::SHORTEST, route)
    }

    /// A query, a case or the next route of a list, which was left when `limit` was reached.
    pub fn unasked(rules: &Rules, limit: Limit) -> Self {
        let verdict = Verdict::of(&Answer::<()>::stopped(limit, ()));
        Self::new(rules.clone(), verdict, Question::SHORTEST, None)
    }

    /// The answer of [`Ruled::exact`](crate::Ruled::exact).
    pub fn exact(rules: &Rules, moves: u64, answer: Answer<Route>) -> Self {
        Self::listed(rules, Some(moves), answer)
    }

    /// One route of a list or a sample, all of so many `moves` if given, or why there is none.
    pub fn listed(rules: &Rules, moves: Option<u64>, answer: Answer<Route>) -> Self {
        Self::new(rules.clone(), Verdict::of(&answer), Question::Any { moves }, answer.found())
    }

    /// The answer of [`Ruled::longest`](crate::Ruled::longest).
    pub fn longest(rules: &Rules, answer: Answer<Route, SoFar>) -> Self {
        let verdict = Verdict::of(&answer);
        let (at_most, route) = match answer {
            Answer::Found(route) => (Some(route.moves()), Some(route)),
            Answer::Impossible(_) => (None, None),
            Answer::Undecided(stopped) => (Some(stopped.partial.at_most), stopped.partial.route),
        };
        Self::new(rules.clone(), verdict, Question::Longest { at_most }, route)
    }

    /// The answer of [`Ruled::lengths`](crate::Ruled::lengths).
    pub fn lengths(rules: &Rules, answer: Answer<Lengths, Lengths>) -> Self {
        let verdict = Verdict::of(&answer);
        let lengths = match answer {
            Answer::Found(lengths) => lengths,
            Answer::Impossible(_) => Lengths { feasible: Vec::new(), open: Vec::new() },
            Answer::Undecided(stopped) => stopped.partial,
        };
        Self::new(rules.clone(), verdict, Question::Lengths(lengths), None)
    }

    /// The answer of [`Ruled::count`](crate::Ruled::count) or, given `moves`, of
    /// [`Ruled::count_exact`](crate::Ruled::count_exact). "No route" is a count of 0.
    pub fn count(rules: &Rules, moves: Option<u64>, answer: Answer<Count>) -> Self {
        let (verdict, count) = Verdict::of_count(answer);
        Self::new(rules.clone(), verdict, Question::Count { moves, count }, None)
    }

    /// The answer of [`Ruled::count_by_length`](crate::Ruled::count_by_length).
    pub fn count_by_length(rules: &Rules, answer: Answer<BTreeMap<u64, Count>>) -> Self {
        let (verdict, counts) = Verdict::of_count(answer);
        Self::new(rules.clone(), verdict, Question::CountByLength(counts), None)
    }

    /// What [`Rules::check`] said of `route`. The report keeps the route up to its first bad move.
    pub fn check(rules: &Rules, route: &Route, checked: Result<(), Flaw>) -> Self {
        let bad_move = checked.as_ref().err().and_then(Flaw::bad_move);
        let good_moves = bad_move.map_or(route.moves(), |number| number - 1);
        let route = Route::new(route.start(), route.directions().take(good_moves as usize));
        let verdict = match checked {
            Ok(()) => Verdict::Valid,
            Err(flaw) => Verdict::Invalid { flaw: flaw.to_string(), bad_move },
        };
        Self::new(rules.clone(), verdict, Question::Check, Some(route))
    }

    /// A maze itself. Of several goals, the first is the one reported.
    pub fn maze(text: &Text) -> Self {
        let (rows, cols) = (text.grid.rows(), text.grid.cols());
        let question = Question::Maze { rows, cols, text: text.to_string() };
        let rules = Rules::with_ends(text.start, text.goals.first().copied());
        Self::new(rules, Verdict::Found, question, None)
    }
}

/// From `from` to the goal that was `reached`, or else to the first.
pub(super) fn towards(from: Cell, goals: &[Cell], reached: Option<Cell>) -> Rules {
    Rules::with_ends(Some(from), reached.or(goals.first().copied()))
}

impl Verdict {
    pub(super) fn of<T, P>(answer: &Answer<T, P>) -> Self {
        match answer {
            Answer::Found(_) => Self::Found,
            Answer::Impossible(reason) => Self::Impossible(*reason),
            Answer::Undecided(stopped) => Self::Undecided {
                limit: stopped.limit,
                cause: stopped.to_string(),
                could_go_further: stopped.could_go_further(),
            },
        }
    }

    pub(super) fn of_query<T>(answer: Result<Option<T>, impl ToString>) -> (Self, Option<T>) {
        match answer {
            Ok(None) => (Self::Impossible(Reason::Disconnected), None),
            Ok(found) => (Self::Found, found),
            Err(error) => (Self::BadEnd(error.to_string()), None),
        }
    }

    fn of_count<T: Default>(answer: Answer<T>) -> (Self, Option<T>) {
        match answer {
            Answer::Undecided(_) => (Self::of(&answer), None),
            decided => (Self::Found, Some(decided.found().unwrap_or_default())),
        }
    }
}
