//! `show`: the maze as it was read.

use std::io::Write;

use anyhow::Result;
use mazeway::ask::{Moves, Reporter, Request};
use mazeway::draw::Picture;
use mazeway::report::Report;
use mazeway::write::Text;

use super::problem;
use crate::args::Show;
use crate::input::Input;
use crate::output::{self, Exit, message};

pub(super) fn run(args: &Show) -> Result<Exit> {
    let (input, target) = problem::open(&args.maze, &args.drawing)?;
    let reporter = read(input, args)?;
    let (grid, (start, goals, notes)) = (reporter.grid(), reporter.shown());
    notes.iter().for_each(message::remark);
    let text = start.into_iter().fold(Text::new(grid), Text::start).goals(goals.iter().copied());
    if args.json {
        output::json(&Report::maze(&text))?;
    } else {
        output::print(|out| write!(out, "{text}"))?;
    }
    if let Some(target) = target {
        let picture = start.into_iter().fold(Picture::unmarked(grid), Picture::start);
        target.write(&picture.goals(goals))?;
    }
    Ok(Exit::Answered)
}

fn read(input: Input, &Show { from, to, ref symbols, .. }: &Show) -> Result<Reporter> {
    let ends = Request { from: from.into(), to: to.into(), ..Request::default() };
    let layout = input.layout(ends.added_to(symbols.options()))?;
    // Only an end that the file lacks may be left out.
    if from.into_iter().chain(to).any(|cell| !layout.grid().is_open(cell)) {
        layout.ends().map_err(|error| input.blame(error))?;
    }
    Ok(Reporter::read(layout, &Moves::default())?)
}
