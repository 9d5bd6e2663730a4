//! The commands whose answer is one route: `shortest`, `exact` and `longest`.

use anyhow::Result;
use mazeway::Budget;
use mazeway::ask::{self, Posed, Reporter, Request};
use mazeway::report::Report;

use super::problem::{self, Problem};
use crate::args::{MovementFlags, Search, Shortest};
use crate::output::{self, Exit};

pub(super) fn shortest(Shortest { search: args, movement, closest }: &Shortest) -> Result<Exit> {
    search(args, movement, closest.wanted, Reporter::shortest)
}

pub(super) fn exact(args: &Search, moves: u64) -> Result<Exit> {
    search(args, &MovementFlags::default(), false, |reporter, posed, budget| {
        reporter.exact(posed, moves, budget)
    })
}

pub(super) fn longest(args: &Search) -> Result<Exit> {
    search(args, &MovementFlags::default(), false, Reporter::longest)
}

fn search(
    Search { question, cells, drawing, seed, limits }: &Search,
    movement: &MovementFlags,
    closest: bool,
    ask: impl FnOnce(&mut Reporter, &Posed, &Budget) -> Result<Report, ask::Error>,
) -> Result<Exit> {
    let request = Request { closest, ..question.rules.request() };
    movement.allow(&request)?;
    let (input, target) = problem::open(&question.maze, drawing)?;
    let read = || Problem::read(input, question, &request, movement);
    let (reporter, report) = problem::search(read, limits, *seed, "searching", ask)?;
    // The scratch of the search is freed, to leave its memory to the picture.
    let (grid, costs) = (reporter.grid().clone(), reporter.costs().cloned());
    drop(reporter);
    output::route(&report.with_cells(cells.wanted), &grid, costs.as_ref(), question.json, target)
}
