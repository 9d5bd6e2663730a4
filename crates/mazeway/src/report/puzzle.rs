//! A report on a puzzle.

use std::fmt::{self, Display};

use super::{Question, Report, Verdict};
use crate::draw::Picture;
use crate::model::{Answer, Conflict, ConflictKind, Reason, Route, counted};
use crate::puzzle::{Puzzle, Solutions};

/// A puzzle, and its solutions if they are all known.
#[derive(Clone, Debug)]
pub(super) struct Solved {
    puzzle: Puzzle,
    solutions: Option<Solutions>,
}

impl Report {
    /// The answer of [`Puzzle::solve`].
    pub fn puzzle(puzzle: &Puzzle, answer: Answer<Solutions, Option<Route>>) -> Self {
        let verdict = Verdict::of(&answer);
        let (route, solutions) = match answer {
            Answer::Found(solutions) => (Some(solutions.first().clone()), Some(solutions)),
            Answer::Impossible(_) => (None, None),
            Answer::Undecided(stopped) => (stopped.partial, None),
        };
        let solved = Solved { puzzle: puzzle.clone(), solutions };
        Self::new(puzzle.rules(), verdict, Question::Puzzle(Box::new(solved)), route)
    }

    /// A puzzle's board, filled in with the solution that was found. A second solution follows
    /// after an empty line, and then both have a `*` where they differ. Every line has its end.
    pub fn filled_text(&self) -> Option<impl Display> {
        let (Question::Puzzle(solved), Some(first)) = (&self.question, self.route()) else {
            return None;
        };
        let differences = solved.solutions.as_ref().map(Solutions::differences).unwrap_or_default();
        Some(fmt::from_fn(move |f| {
            let filled = |route| solved.puzzle.filled(route).starred(&differences);
            write!(f, "{}", filled(first))?;
            solved.second().map_or(Ok(()), |second| write!(f, "\n{}", filled(second)))
        }))
    }
}

impl Solved {
    fn second(&self) -> Option<&Route> {
        self.solutions.as_ref()?.second()
    }

    /// The sentence of a puzzle that is decided: one that has solutions, or a `reason` for none.
    pub(super) fn sentence(&self, reason: Option<&Reason>) -> String {
        let (kind, grid) = (self.puzzle.kind(), self.puzzle.grid());
        let subject = format!("This {}x{} {kind}", grid.rows(), grid.cols());
        match (&self.solutions, reason) {
            (Some(solutions), _) if solutions.is_unique() => {
                format!("{subject} has a unique solution.")
            }
            (Some(solutions), _) => format!(
                "{subject} has two or more solutions. These two differ in {}, marked *.",
                counted(solutions.differences().len(), "cell")
            ),
            (None, reason) => {
                format!("{subject} has no solution: {}.", reason.map(why).unwrap_or_default())
            }
        }
    }

    pub(super) fn picture(&self, route: Option<&Route>) -> Picture<'_> {
        match route {
            Some(route) => Picture::solved(&self.puzzle, route, self.second()),
            None => Picture::puzzle(&self.puzzle),
        }
    }

    pub(super) fn entries<M: serde::ser::SerializeMap>(
        &self,
        verdict: &Verdict,
        object: &mut M,
    ) -> Result<(), M::Error> {
        use super::json::{optional, pair};

        #[derive(serde::Serialize)]
        struct Other {
            from: [usize; 2],
            to: [usize; 2],
            route: String,
        }

        let count = match verdict {
            Verdict::Undecided { .. } => None,
            _ => Some(u8::from(self.solutions.is_some()) + u8::from(self.second().is_some())),
        };
        let other = |route: &Route| Other {
            from: pair(route.start()),
            to: pair(route.end()),
            route: route.to_string(),
        };
        optional(object, "solutions", count)?;
        optional(object, "other", self.second().map(other))
    }
}

/// A reason, in terms of clues where it would speak of moves.
fn why(reason: &Reason) -> String {
    match reason {
        Reason::Rules(Conflict(ConflictKind::Pin { cell, moves })) => {
            format!("the other clues leave no way to have {} in cell {cell}", moves + 1)
        }
        Reason::Rules(Conflict(ConflictKind::TooShort { .. })) => {
            "its clues are too far apart".to_owned()
        }
        _ => reason.to_string(),
    }
}
