//! The one way from rules and a question to its answer:
//!
//! ```text
//! cases → first sight → methods on the cells → networks → portfolio, or counting → check the route
//! ```
//!
//! A step may settle the question. One that is stopped leaves what the earlier ones found. Two fixed
//! ends and no other rule are one case and one network, whose steps are in [`plain`]; [`rules`] has
//! those of the rest.

use super::counting::{self, Tally};
use super::plain;
use super::portfolio::Objective;
use super::question::{Exit, Findings, Question};
use super::rules::{self, Aim};
use crate::model::{Answer, Budget, Cases, Error, Grid, Limit, Meter, Progress, Rules, Shortage};
use crate::shortest::Shortest;

pub(super) fn run(
    rules: &Rules,
    question: Question,
    engines: &mut Shortest,
    budget: &Budget,
) -> Result<Answer<Findings, Findings>, Error> {
    let (meter, mut findings) = (&Meter::start(budget), Findings::default());
    let exit = match rules.plain_ends() {
        Some(ends) => plain::answer(ends, question, engines, &mut findings, meter),
        None => under_rules(engines.grid(), rules, question, &mut findings, meter),
    };
    if let Some(route) = &findings.route {
        let checked = rules.check(engines.grid(), route, question.moves());
        checked.map_err(|flaw| Error::Internal { flaw })?;
    }
    meter.flush();
    Ok(match exit {
        Ok(()) => Answer::Found(findings),
        Err(Exit::Impossible(reason)) => Answer::Impossible(reason),
        Err(Exit::Stopped(limit)) => {
            Answer::stopped_with(limit, Shortage::new(limit, findings.width, meter), findings)
        }
    })
}

fn under_rules(
    grid: &Grid,
    rules: &Rules,
    question: Question,
    findings: &mut Findings,
    meter: &Meter,
) -> Result<(), Exit> {
    let cases = Cases::new(grid, rules, question.moves())?;
    meter.report(&Progress::default());
    let aim = match question {
        Question::Shortest => Aim::Shortest,
        Question::Search(Objective::Exact(_)) => Aim::Any,
        Question::Search(Objective::Longest) => Aim::Longest,
        Question::Search(Objective::Lengths) => Aim::Lengths,
        Question::Count(tally) => return count(&cases, tally, findings, meter),
    };
    rules::search(&cases, aim, findings, meter).map(drop)
}

fn count(cases: &Cases, tally: Tally, findings: &mut Findings, meter: &Meter) -> Result<(), Exit> {
    let closing = u64::from(cases.is_loop && tally != Tally::Total);
    for problem in &cases.problems {
        let problem = match rules::first_sight(problem, cases.is_loop, meter) {
            Err(Exit::Impossible(_)) => continue,
            sight => sight?.itinerary.problem,
        };
        let tally =
            if let Tally::Exactly(moves) = tally { Tally::Exactly(moves - closing) } else { tally };
        let series = match counting::of(&problem, tally, meter) {
            // A maze that is too wide to count may still be shown to have no route.
            Err(Limit::Memory) => {
                let width = counting::width_to_blame(meter);
                if let Ok(Err(_)) = rules::any_route(&problem, cases.is_loop, meter) {
                    continue;
                }
                findings.width = width;
                return Err(Limit::Memory.into());
            }
            series => series?,
        };
        for (moves, count) in series.terms {
            findings.counts.entry(moves + closing).or_default().0 +=
                count << u8::from(cases.is_up_to_reversal);
        }
    }
    Ok(())
}
