//! Many shortest routes on one maze.

use std::fmt::{self, Display};

use super::{Error, Reporter, witness};
use crate::model::{Budget, Cell, Limit, Route};
use crate::planner::{self, Cost, PricedRoute};
use crate::report::Report;

/// The answer to one query of a batch. It prints as its number, or -1 if it has none.
#[derive(Clone, Debug, PartialEq)]
pub enum Distance {
    /// The moves of a shortest route.
    Moves(u64),
    /// The cost of a cheapest route.
    Cost(Cost),
    /// Walls separate the ends.
    Unreachable,
    /// An end is on a wall or off the grid, which is no fault of the other queries.
    BadEnd(String),
}

impl Distance {
    fn of<T>(answer: Result<Option<T>, impl Display>, found: impl FnOnce(T) -> Self) -> Self {
        match answer {
            Ok(number) => number.map_or(Self::Unreachable, found),
            Err(error) => Self::BadEnd(error.to_string()),
        }
    }

    fn of_report(report: Report) -> Self {
        let number = report.cost().cloned().map(Self::Cost).or(report.moves().map(Self::Moves));
        let bad_end = report.bad_end().map(|error| Self::BadEnd(error.to_owned()));
        number.or(bad_end).unwrap_or(Self::Unreachable)
    }
}

impl Display for Distance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Moves(moves) => moves.fmt(f),
            Self::Cost(cost) => cost.fmt(f),
            Self::Unreachable | Self::BadEnd(_) => f.write_str("-1"),
        }
    }
}

/// What ends a batch before its budget does.
enum Halt<E> {
    /// A query that lacks memory has no answer, since -1 would be a "no".
    Memory,
    Failed(E),
}

impl Reporter {
    /// The moves or the cost for each pair of ends, in the manner of
    /// [`Solver::batch_distances`](crate::Solver::batch_distances). `closest` is as in a
    /// [`Request`](super::Request).
    pub fn batch_distances<E: From<Error>>(
        &mut self,
        queries: impl IntoIterator<Item = (Cell, Cell)>,
        closest: bool,
        budget: &Budget,
        mut receive: impl FnMut(Vec<Distance>) -> Result<(), E>,
    ) -> Result<Option<Limit>, E> {
        if closest {
            self.batch_reports(queries, closest, budget, Distance::of_report, receive)
        } else if self.priced_by().is_some() {
            let distance = |cost| Ok(Distance::of(unless_short_of_memory(cost)?, Distance::Cost));
            ended(self.planner().batch_costs(queries, budget, |costs| {
                deliver(costs.into_iter().map(distance), &mut receive)
            }))
        } else {
            self.solver.batch_distances(queries, budget, |all| {
                receive(all.into_iter().map(|moves| Distance::of(moves, Distance::Moves)).collect())
            })
        }
    }

    /// The same with a report for each pair. `convert` runs on the thread that found the route.
    pub fn batch_reports<T: Send, E: From<Error>>(
        &mut self,
        queries: impl IntoIterator<Item = (Cell, Cell)>,
        closest: bool,
        budget: &Budget,
        convert: impl Fn(Report) -> T + Sync,
        mut receive: impl FnMut(Vec<T>) -> Result<(), E>,
    ) -> Result<Option<Limit>, E> {
        let receive = |answers: Vec<Result<T, Error>>| deliver(answers, &mut receive);
        let (movement, is_priced) = (self.movement, self.priced_by().is_some());
        if !is_priced && !closest {
            let grid = self.grid().clone();
            let report = |(from, to), route: Result<Option<Route>, _>| {
                witness::plain(Report::query([from, to], route), &grid, &[to]).map(&convert)
            };
            return ended(self.solver.batch_routes(queries, budget, report, receive));
        }
        let planner = self.planner();
        let terrain = planner.terrain().clone();
        let report = |(from, to), route: Result<Option<PricedRoute>, _>| {
            let route = unless_short_of_memory(route)?;
            if let Ok(Some(route)) = &route {
                witness::priced(route, (&terrain, movement), from, (!closest).then_some(&[to]))?;
            }
            let report = Report::priced_query([from, to], movement, route);
            Ok(convert(if is_priced { report } else { report.without_cost() }))
        };
        ended(if closest {
            let report = |ends, route: Result<_, _>| report(ends, route.map(Some));
            planner.batch_closest(queries, budget, report, receive)
        } else {
            planner.batch_routes(queries, budget, report, receive)
        })
    }
}

fn unless_short_of_memory<T>(
    answer: Result<T, planner::Error>,
) -> Result<Result<T, planner::Error>, Error> {
    match answer {
        Err(planner::Error::Memory) => Err(Error::Memory),
        answer => Ok(answer),
    }
}

/// Hands on the answers up to the first that is an error.
fn deliver<T, E: From<Error>>(
    answers: impl IntoIterator<Item = Result<T, Error>>,
    receive: &mut impl FnMut(Vec<T>) -> Result<(), E>,
) -> Result<(), Halt<E>> {
    let mut good = Vec::new();
    let gathered = answers.into_iter().try_for_each(|answer| answer.map(|it| good.push(it)));
    receive(good).map_err(Halt::Failed)?;
    gathered.map_err(|error| match error {
        Error::Memory => Halt::Memory,
        error => Halt::Failed(error.into()),
    })
}

fn ended<E>(batch: Result<Option<Limit>, Halt<E>>) -> Result<Option<Limit>, E> {
    batch.or_else(|halt| match halt {
        Halt::Memory => Ok(Some(Limit::Memory)),
        Halt::Failed(error) => Err(error),
    })
}
