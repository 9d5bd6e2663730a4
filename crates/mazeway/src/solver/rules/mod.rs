//! Searching under rules. Each case of the rules gets a [`first sight`](sight), and then methods
//! take turns on all cases, sharing one [`Board`]. Some of them work on the cells; others hand a
//! [`piece`] with two fixed ends to the portfolio that serves questions without rules.

mod backtrack;
mod board;
mod conflicts;
mod ends;
mod legs;
mod piece;
mod propagation;
mod router;
mod sight;
mod sweep;
#[cfg(test)]
mod tests;
mod two_factor;

pub(super) use board::Aim;
pub(crate) use sight::first_sight;

use std::sync::Arc;

use super::question::{Exit, Findings};
use super::schedule::{self, Schedule};
use crate::graph::Itinerary;
use crate::model::{Cases, Limit, Meter, Problem, Reason, Route};
use board::Board;

type Methods<'a> = schedule::Methods<'a, Board>;
type Next<'a> = schedule::Next<'a, Board>;

/// Each adds its methods for one case, if it has any. They have their first turns in this order.
const METHODS: [fn(usize, &Board, &mut Methods); 8] = [
    conflicts::enlist,
    router::enlist,
    two_factor::enlist,
    backtrack::enlist,
    propagation::enlist,
    ends::enlist,
    legs::enlist,
    sweep::enlist,
];

/// Works until `aim` is reached, the meter stops, or no method that could go on fits in the memory.
/// With a route comes the itinerary of the first case.
pub(super) fn search(
    cases: &Cases,
    aim: Aim,
    findings: &mut Findings,
    meter: &Meter,
) -> Result<Arc<Itinerary>, Exit> {
    let board = Board::new(cases, aim, meter);
    let surveyed = board.survey(meter);
    if surveyed.is_ok() {
        let mut methods = Methods::new();
        for enlist in METHODS {
            board.open_cases().for_each(|case| enlist(case, &board, &mut methods));
        }
        Schedule::new(methods, &board, &meter.until(&board.settled)).run();
    }
    let is_settled = board.settled.is_cancelled();
    let verdict;
    (*findings, verdict) = board.finish();
    if !is_settled {
        // Unless the meter has stopped, every method that could go on has run out of memory.
        surveyed?;
        return Err(meter.poll().err().unwrap_or(Limit::Memory).into());
    }
    Ok(verdict?)
}

/// A route of `problem` with its itinerary, or why it has none. That reason is a loop's if the
/// problem `is_loop`, but the route is the problem's.
pub(super) fn any_route(
    problem: &Problem,
    is_loop: bool,
    meter: &Meter,
) -> Result<Result<(Route, Arc<Itinerary>), Reason>, Limit> {
    let cases = Cases { problems: vec![problem.clone()], is_loop, is_up_to_reversal: false };
    let mut findings = Findings::default();
    match search(&cases, Aim::Any, &mut findings, meter) {
        Ok(itinerary) => {
            let route = findings.into_route();
            Ok(Ok((route.part([0, route.moves() - u64::from(is_loop)]), itinerary)))
        }
        Err(Exit::Impossible(reason)) => Ok(Err(reason)),
        Err(Exit::Stopped(limit)) => Err(limit),
    }
}
