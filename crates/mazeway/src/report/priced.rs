//! A report for each question that a [`Planner`](crate::planner::Planner) answers.

use std::fmt::{self, Display};

use super::questions::towards;
use super::route::Course;
use super::{Question, Report, Totals, Verdict};
use crate::model::{Answer, Cell, Limit, Rules};
use crate::planner::{Error, Field, Flaw, Movement, PricedRoute};

impl Report {
    /// The answer of [`Planner::cheapest_within`](crate::planner::Planner::cheapest_within) or of
    /// [`Planner::closest_within`](crate::planner::Planner::closest_within). The goal reported is
    /// where the route ends, or else the first.
    pub fn cheapest(
        from: Cell,
        goals: &[Cell],
        movement: Movement,
        answer: Answer<PricedRoute>,
    ) -> Self {
        Self::planned(from, goals, movement, Verdict::of(&answer), answer.found())
    }

    /// As [`Report::query`], for a planner's batch.
    pub fn priced_query(
        [from, to]: [Cell; 2],
        movement: Movement,
        answer: Result<Option<PricedRoute>, Error>,
    ) -> Self {
        if answer == Err(Error::Memory) {
            return Self::unasked(&Rules::between(from, to), Limit::Memory);
        }
        let (verdict, route) = Verdict::of_query(answer);
        Self::planned(from, &[to], movement, verdict, route)
    }

    /// What [`PricedRoute::check`] said of `cells`. The report keeps them up to the first bad move.
    pub fn priced_check(
        [from, to]: [Cell; 2],
        cells: &[Cell],
        checked: Result<PricedRoute, Flaw>,
    ) -> Self {
        let bad_move = checked.as_ref().err().and_then(Flaw::bad_move);
        let good = bad_move.map_or(cells, |number| &cells[..cells.len().min(number as usize)]);
        let verdict = match &checked {
            Ok(_) => Verdict::Valid,
            Err(flaw) => Verdict::Invalid { flaw: flaw.to_string(), bad_move },
        };
        Self {
            course: (!good.is_empty()).then(|| Course::Cells(good.to_vec())),
            totals: checked.as_ref().ok().map(Totals::of),
            ..Self::new(Rules::between(from, to), verdict, Question::Check, None)
        }
    }

    /// The answer of [`Planner::distances_within`](crate::planner::Planner::distances_within).
    pub fn distances(starts: &[Cell], answer: Answer<Field>) -> Self {
        let verdict = Verdict::of(&answer);
        let question = Question::Distances { starts: starts.to_vec(), field: answer.found() };
        Self::new(Rules::anywhere(), verdict, question, None)
    }

    /// Leaves out the cost and the turns, for a question that asked about neither.
    pub fn without_cost(self) -> Self {
        Self { totals: None, ..self }
    }

    /// The distances, if the report has them: a line for each row, with -1 for a wall or a cell out
    /// of reach. Every line has its line end.
    pub fn csv(&self) -> Option<impl Display> {
        let Question::Distances { field: Some(field), .. } = &self.question else { return None };
        let ends = (1..=field.cols()).map(|col| if col == field.cols() { "\n" } else { "," });
        Some(fmt::from_fn(move |f| {
            field.iter().zip(ends.clone().cycle()).try_for_each(|(cost, end)| {
                match cost {
                    Some(cost) => write!(f, "{cost}")?,
                    None => f.write_str("-1")?,
                }
                f.write_str(end)
            })
        }))
    }

    fn planned(
        from: Cell,
        goals: &[Cell],
        movement: Movement,
        verdict: Verdict,
        route: Option<PricedRoute>,
    ) -> Self {
        let end = route.as_ref().map(PricedRoute::end);
        let course = route.as_ref().map(|route| match route.to_route() {
            Some(letters) if !movement.has_diagonals() => Course::Moves(letters),
            _ => Course::Cells(route.cells().collect()),
        });
        let is_missed = end.is_some_and(|end| !goals.contains(&end));
        Self {
            course,
            totals: route.as_ref().map(Totals::of),
            missed_goals: if is_missed { goals.to_vec() } else { Vec::new() },
            ..Self::new(towards(from, goals, end), verdict, Question::SHORTEST, None)
        }
    }
}

impl Totals {
    fn of(route: &PricedRoute) -> Self {
        Self { cost: route.cost().clone(), turns: route.turns() }
    }
}
