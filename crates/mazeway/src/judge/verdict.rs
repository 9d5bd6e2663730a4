//! The answer to one case: the judge's line, and what is behind it.

use std::borrow::Cow;
use std::fmt;
use std::time::Duration;

use super::distance;
use crate::model::{Answer, Budget, Error, Lengths, Route, Rules};
use crate::read::JudgeCase;
use crate::report::{Report, Status};
use crate::solver::Solver;

/// The search for all the lengths is only there to explain a "no", and may be far harder than that.
const LENGTHS_TIME: Duration = Duration::from_secs(2);

/// What the judge expects for a labyrinth: the cells on a shortest route, or -1 if there is none.
/// This builds no route, and so is quicker than a [`Verdict`].
pub fn route_cells(case: &JudgeCase) -> i64 {
    cells(distance(case))
}

/// The judge's line for one case, with the route or the reason behind it. It prints as sentences.
#[derive(Clone, Debug)]
#[must_use]
pub struct Verdict {
    output: Option<Cow<'static, str>>,
    report: Report,
    /// The lengths that would have made a "no" a "yes", and the sentence on them.
    lengths: Option<(Lengths, String)>,
}

impl Verdict {
    /// Decides `case`. Only a case with a T draws on the `budget`.
    ///
    /// # Errors
    /// As for the [`Solver`]'s questions, but a labyrinth's corner may be a wall.
    pub fn new(case: &JudgeCase, budget: &Budget) -> Result<Self, Error> {
        let JudgeCase { ref grid, from, to, moves } = *case;
        let (output, report) = if let Some(moves) = moves {
            let answer = Solver::new(grid).exact(from, to, moves, budget)?;
            let output = match answer {
                Answer::Found(_) => Some("YES".into()),
                Answer::Impossible(_) => Some("NO".into()),
                Answer::Undecided(_) => None,
            };
            (output, Report::exact(&Rules::between(from, to), moves, answer))
        } else {
            let report = match Solver::new(grid).shortest(from, to) {
                on_wall @ Err(Error::OnWall { .. }) => Report::query([from, to], on_wall),
                route => Report::query([from, to], Ok(route?)),
            };
            let checked = report.route().map(|route| route.check_from(grid, from, to, None));
            checked.transpose().map_err(|flaw| Error::Internal { flaw })?;
            (Some(cells(report.route().map(Route::moves)).to_string().into()), report)
        };
        Ok(Self { output, report, lengths: None })
    }

    /// Decides `case`, and for a `NO` also finds the lengths that would have worked. That takes at
    /// most 2 seconds more, after which the rest of the lengths stay open.
    ///
    /// # Errors
    /// As for [`Verdict::new`].
    pub fn explained(case: &JudgeCase, budget: &Budget) -> Result<Self, Error> {
        let verdict = Self::new(case, budget)?;
        if case.moves.is_none() || verdict.report.status() != Status::Impossible {
            return Ok(verdict);
        }
        let budget = budget.clone().time(LENGTHS_TIME);
        let lengths = match Solver::new(&case.grid).lengths(case.from, case.to, &budget)? {
            Answer::Found(lengths) => lengths,
            Answer::Undecided(stopped) => stopped.partial,
            Answer::Impossible(_) => Lengths { feasible: Vec::new(), open: Vec::new() },
        };
        let sentence = match lengths.feasible.is_empty() && lengths.open.is_empty() {
            true => "No other length would work either.".to_owned(),
            false => {
                Report::lengths(&Rules::between(case.from, case.to), Answer::Found(lengths.clone()))
                    .to_string()
            }
        };
        Ok(Self { lengths: Some((lengths, sentence)), ..verdict })
    }

    /// The line that the judge expects, without its line end: `YES`, `NO` or a number. `None` if
    /// the case is undecided.
    pub fn output(&self) -> Option<&str> {
        self.output.as_deref()
    }

    /// The answer as [`Solver::exact`] or [`Solver::shortest`] gives it, with the route if any.
    pub fn report(&self) -> &Report {
        &self.report
    }

    /// The lengths that would have worked, for a `NO` that was [explained](Verdict::explained).
    pub fn lengths(&self) -> Option<&Lengths> {
        self.lengths.as_ref().map(|(lengths, _)| lengths)
    }

    /// See [`Report::with_cells`].
    pub fn with_cells(self, has_cells: bool) -> Self {
        Self { report: self.report.with_cells(has_cells), ..self }
    }

    /// See [`Report::with_case`].
    pub fn with_case(self, number: u64) -> Self {
        Self { report: self.report.with_case(number), ..self }
    }

    /// The report's JSON object, with `feasible` and `open` if there are [`Verdict::lengths`].
    pub fn to_json(&self) -> String {
        #[derive(serde::Serialize)]
        struct Object<'a> {
            #[serde(flatten)]
            report: &'a Report,
            feasible: Vec<[u64; 2]>,
            open: Vec<[u64; 2]>,
        }
        let Some(lengths) = self.lengths() else { return self.report.to_json() };
        let [feasible, open] = [&lengths.feasible, &lengths.open]
            .map(|runs| runs.iter().map(|run| [*run.start(), *run.end()]).collect());
        serde_json::to_string(&Object { report: &self.report, feasible, open })
            .expect("strings and numbers always serialise")
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.report)?;
        self.lengths.iter().try_for_each(|(_, sentence)| write!(f, "\n{sentence}"))
    }
}

/// A labyrinth's answer counts cells, which are one more than moves.
fn cells(moves: Option<u64>) -> i64 {
    moves.map_or(-1, |moves| moves as i64 + 1)
}
