//! `generate`: a new maze, a puzzle or a judge's test file, on standard output.

use std::io::Write;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use mazeway::Budget;
use mazeway::ask::{self, Order};

use crate::args::{Generate, Kind};
use crate::output::picture::Target;
use crate::output::progress::Line;
use crate::output::{self, Exit, message};

pub(super) fn run(args: &Generate) -> Result<Exit> {
    let Generate { kind, size, thin, wall_share, clues, cases, strong, .. } = *args;
    ensure!(
        args.draw.is_none() || !matches!(kind, Kind::Labyrinth | Kind::Tempter),
        "only a maze or a puzzle takes --draw; `mazeway judge` draws a case of a test file"
    );
    let target = Target::new(args.draw.as_deref(), &[])?;
    let order = Order { size, thin, wall_share, clues, cases: cases.map(usize::from), strong };
    let seed = args.seed.unwrap_or_else(crate::seed::fresh);

    // With a time limit, whether a seed gives a puzzle would depend on the machine.
    let line = Line::start("generating");
    let budget = line.watch(Budget::default().time(Duration::MAX));
    let answer = order.make(ask::Kind::from(kind), seed, &budget)?;
    drop(line);
    let made = answer.found().context("there is too little memory to make this puzzle")?;

    if args.seed.is_none() {
        message::note(format!("made with --seed {seed}"));
    }
    output::print(|out| write!(out, "{made}"))?;
    target.zip(made.picture()).map_or(Ok(()), |(target, picture)| target.write(&picture))?;
    Ok(Exit::Answered)
}
