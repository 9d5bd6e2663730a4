//! `puzzle`: whether a Numbrix or a Zip has one solution, and the filled board.

use anyhow::Result;
use mazeway::read;
use mazeway::report::Report;

use crate::args::puzzle::Puzzle;
use crate::input::Input;
use crate::output::picture::Target;
use crate::output::progress::Line;
use crate::output::{self, Exit, message};
use crate::stop::Clock;

pub(super) fn run(args: &Puzzle) -> Result<Exit> {
    let target = Target::new(args.draw.as_deref(), &[&args.file])?;
    let input = Input::read(&args.file)?;
    let clock = Clock::start(&args.limits.time);
    let board = read::puzzle(&input.bytes, args.kind.into()).map_err(|error| input.blame(error))?;
    board.remarks().iter().for_each(message::remark);

    let line = Line::start("solving");
    let answer = board.puzzle().solve(&line.watch(clock.budget(&args.limits).seed(args.seed)))?;
    drop((line, clock));
    let report = Report::puzzle(board.puzzle(), answer).with_cells(args.cells.wanted);
    let printed =
        if args.json { output::json(&report) } else { output::answer(text(&report, args)) };
    target.map_or(Ok(()), |target| target.write(&report.picture(board.puzzle().grid())))?;
    printed.map(|()| Exit::of(&report))
}

fn text(report: &Report, args: &Puzzle) -> String {
    let solution = match args.cells.wanted {
        true => report.route_text().map(|cells| cells.to_string()),
        false => report.filled_text().map(|board| board.to_string()),
    };
    format!("{}\n{}", output::sentence(report), solution.unwrap_or_default()).trim_end().to_owned()
}
