//! The commands about all routes at once: `lengths` and `count`.

use anyhow::Result;
use mazeway::ask::Reporter;
use mazeway::report::Report;

use super::problem::{self, Problem};
use crate::args::{Count, Lengths};
use crate::input::Input;
use crate::output::window::Window;
use crate::output::{self, Exit, table};

pub(super) fn lengths(Lengths { question, limits }: &Lengths) -> Result<Exit> {
    let input = Input::read(&question.maze)?;
    let read = || Problem::unpriced(input, question);
    let (_, report) = problem::search(read, limits, 0, "searching", Reporter::lengths)?;
    print(&report, question.json)
}

pub(super) fn count(&Count { moves, by_length, ref question, ref limits }: &Count) -> Result<Exit> {
    let input = Input::read(&question.maze)?;
    let read = || Problem::unpriced(input, question);
    let (_, report) =
        problem::search(read, limits, 0, "counting", |reporter, posed, budget| match by_length {
            true => reporter.count_by_length(posed, budget),
            false => reporter.count(posed, moves, budget),
        })?;
    print(&report, question.json)
}

fn print(report: &Report, is_json: bool) -> Result<Exit> {
    if is_json {
        output::json(report)?;
    } else {
        let table = report.counts().map(|counts| table::lines(counts, Window::of_output()));
        let lines = [vec![output::sentence(report)], table.unwrap_or_default()].concat();
        output::answer(lines.join("\n"))?;
    }
    Ok(Exit::of(report))
}
