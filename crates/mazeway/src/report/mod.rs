//! An answer in the words, the JSON and the picture that every front end gives.
//!
//! ```
//! use mazeway::{Budget, Grid, Rules, Solver, report::{Report, Status}};
//!
//! let mut solver = Solver::new(&Grid::from_fn(2, 3, |_| true)?);
//! let rules = Rules::between((0, 0), (0, 2)).via((1, 1));
//! let report = Report::shortest(&rules, solver.under(&rules)?.shortest(&Budget::default())?);
//! assert_eq!(report.status(), Status::Found);
//! assert_eq!(report.to_string(), "Shortest route from 0,0 to 0,2 via 1,1: 4 moves (5 cells).");
//! # Ok::<(), mazeway::Error>(())
//! ```
//!
//! A [`Report`] is also a JSON object. Its keys and their values are the same in every release, and
//! later ones may add keys. The wording for people may change.

mod json;
mod parts;
mod priced;
mod puzzle;
mod questions;
mod route;
mod rules;
mod sentence;

use std::collections::BTreeMap;

use crate::model::{Cell, Count, Lengths, Limit, Reason, Route, Rules};
use crate::planner::{Cost, Field};
use route::Course;

/// A question with its answer. It prints as a sentence, which leaves out the route's moves.
///
/// There is a constructor for each question. It takes the rules or the ends that were asked about,
/// and what the library returned.
#[derive(Clone, Debug)]
#[must_use]
pub struct Report {
    case: Option<u64>,
    rules: Rules,
    verdict: Verdict,
    question: Question,
    course: Option<Course>,
    /// Known if the question had costs, diagonals or turns.
    totals: Option<Totals>,
    /// The goals, if the route could only come near them.
    missed_goals: Vec<Cell>,
    has_cells: bool,
}

/// How a question ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Status {
    /// It has its answer.
    Found,
    /// It is proved that there is no such route.
    Impossible,
    /// A limit was reached first.
    Undecided,
    /// The route that was checked is valid.
    Valid,
    /// The route that was checked is not.
    Invalid,
}

/// A [`Status`] with its cause.
#[derive(Clone, Debug)]
enum Verdict {
    Found,
    Impossible(Reason),
    BadEnd(String),
    Undecided { limit: Limit, cause: String, could_go_further: bool },
    Valid,
    Invalid { flaw: String, bad_move: Option<u64> },
}

/// What was asked, with all that is known of its answer but a route.
#[derive(Clone, Debug)]
enum Question {
    Shortest {
        at_least: Option<u64>,
    },
    /// Any route, or any of so many moves.
    Any {
        moves: Option<u64>,
    },
    Longest {
        at_most: Option<u64>,
    },
    Lengths(Lengths),
    Count {
        moves: Option<u64>,
        count: Option<Count>,
    },
    CountByLength(Option<BTreeMap<u64, Count>>),
    Check,
    Puzzle(Box<puzzle::Solved>),
    Distances {
        starts: Vec<Cell>,
        field: Option<Field>,
    },
    Maze {
        rows: usize,
        cols: usize,
        text: String,
    },
}

impl Question {
    const SHORTEST: Self = Self::Shortest { at_least: None };
}

#[derive(Clone, Debug)]
struct Totals {
    cost: Cost,
    turns: u64,
}

impl Report {
    fn new(rules: Rules, verdict: Verdict, question: Question, route: Option<Route>) -> Self {
        Self {
            case: None,
            rules,
            verdict,
            question,
            course: route.map(Course::Moves),
            totals: None,
            missed_goals: Vec::new(),
            has_cells: false,
        }
    }

    /// Whether a route is also given as its cells: in the JSON beside its letters, and by
    /// [`Report::route_text`] and [`Report::route_line`] in their place.
    pub fn with_cells(self, has_cells: bool) -> Self {
        Self { has_cells, ..self }
    }

    /// Says in the JSON which case of a file this answers.
    pub fn with_case(self, number: u64) -> Self {
        Self { case: Some(number), ..self }
    }

    /// How the question ended.
    pub fn status(&self) -> Status {
        match self.verdict {
            Verdict::Found => Status::Found,
            Verdict::Impossible(_) | Verdict::BadEnd(_) => Status::Impossible,
            Verdict::Undecided { .. } => Status::Undecided,
            Verdict::Valid => Status::Valid,
            Verdict::Invalid { .. } => Status::Invalid,
        }
    }

    /// What the route had to do.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The goals, if the route could only come near them.
    pub fn missed_goals(&self) -> &[Cell] {
        &self.missed_goals
    }
}
