//! `distances`: the least cost of every cell.

use std::io::Write;

use anyhow::Result;
use mazeway::ask::{End, Reporter, Request};

use super::problem;
use crate::args::Distances;
use crate::output::progress::Line;
use crate::output::{self, Exit, message};
use crate::stop::Clock;

pub(super) fn run(args: &Distances) -> Result<Exit> {
    args.movement.allow(&Request::default())?;
    let (input, target) = problem::open(&args.maze, &args.drawing)?;
    let clock = Clock::start(&args.time);
    // The goal is only drawn, so it may be a wall.
    let (from, to) = (args.from.first().copied().into(), args.to.map_or(End::Any, End::At));
    let request = Request { from, to, closest: true, ..Request::default() };
    let options = request.added_to(args.movement.costs.added_to(args.symbols.options()));
    let mut reporter = Reporter::read(input.layout(options)?, &args.movement.moves())?;
    let ends = reporter.ends(&request).map_err(|error| input.blame_ends(error))?;
    ends.remarks().iter().for_each(message::remark);
    drop(input);
    let starts =
        if args.from.is_empty() { Vec::from_iter(ends.start()) } else { args.from.clone() };

    let line = Line::start("measuring");
    let report = reporter.distances(&starts, &clock.memory_budget(&args.memory))?;
    drop((line, clock));

    let printed = match report.csv() {
        _ if args.json => output::json(&report),
        Some(csv) => output::print(|out| write!(out, "{csv}")),
        None => {
            message::note(output::sentence(&report));
            Ok(())
        }
    };
    if let Some(target) = target {
        target.write(&report.picture(reporter.grid()).goals(args.to))?;
    }
    printed.map(|()| Exit::of(&report))
}
