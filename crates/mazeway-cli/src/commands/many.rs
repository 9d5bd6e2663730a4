//! The commands that print route after route: `list` and `sample`.

use std::io;
use std::num::NonZeroU64;

use anyhow::{Context, Result};
use mazeway::report::{Report, Status};
use mazeway::{Answer, Budget, Error, Limit, Route, Rules};

use super::problem::Problem;
use crate::args::Many;
use crate::input::Input;
use crate::output::progress::Line;
use crate::output::stream::Stream;
use crate::output::{self, Exit, message};
use crate::seed;
use crate::stop::Clock;

pub(super) fn list(args: &Many) -> Result<Exit> {
    let input = Input::read(&args.question.maze)?;
    let clock = Clock::start(&args.limits.time);
    let Problem { mut reporter, posed } = Problem::unpriced(input, &args.question)?;

    let (rules, mut routes) = (posed.rules()?, reporter.routes(&posed, args.moves)?);
    let wanted = args.routes.map_or(u64::MAX, NonZeroU64::get);
    let seed = args.seed.unwrap_or_default();
    print(args, &rules, &clock, wanted, |budget| routes.next_route(&budget.seed(seed)))
}

pub(super) fn sample(args: &Many) -> Result<Exit> {
    let input = Input::read(&args.question.maze)?;
    let clock = Clock::start(&args.limits.time);
    let Problem { mut reporter, posed } = Problem::unpriced(input, &args.question)?;
    let rules = posed.rules()?;
    let seed = args.seed.unwrap_or_else(seed::fresh);
    let line = Line::start("counting");
    let budget = line.watch(clock.budget(&args.limits)).seed(seed);
    let prepared = reporter.sample(&posed, args.moves, &budget)?;
    drop(line);

    let wanted = args.routes.map_or(1, NonZeroU64::get);
    let has_too_little = matches!(&prepared, Answer::Undecided(it) if it.limit != Limit::Cancelled);
    let unanswered = match prepared {
        Answer::Found(mut sampler) => {
            if args.seed.is_none() {
                message::note(format!("drawn with --seed {seed}"));
            }
            return print(args, &rules, &clock, wanted, |budget| sampler.draw(&budget));
        }
        Answer::Impossible(reason) => Answer::Impossible(reason),
        Answer::Undecided(stopped) => Answer::Undecided(stopped),
    };
    let exit = conclude(args, &Report::listed(&rules, args.moves, unanswered), 0)?;
    if has_too_little {
        message::note(
            "a fair draw needs all routes counted; `exact --seed N --moves T` picks among \
             them without that, though not uniformly",
        );
    }
    Ok(exit)
}

/// Prints what `next` gives, until that is no route or there are as many as `wanted`.
fn print(
    args: &Many,
    rules: &Rules,
    clock: &Clock,
    wanted: u64,
    mut next: impl FnMut(Budget) -> Result<Answer<Route>, Error>,
) -> Result<Exit> {
    const CANNOT_WRITE: &str = "cannot write the routes";
    let stream = Stream::new();
    for printed in 0..wanted {
        let report = match clock.poll() {
            Ok(()) => {
                let budget = stream.tended_by(clock.budget(&args.limits));
                Report::listed(rules, args.moves, next(budget)?).with_cells(args.cells.wanted)
            }
            Err(limit) => Report::unasked(rules, limit),
        };
        let written: io::Result<()> = match report.route_line() {
            Some(_) if args.question.json => stream.line(report.to_json()),
            Some(line) => stream.line(line),
            None => {
                stream.finish().context(CANNOT_WRITE)?;
                return conclude(args, &report, printed);
            }
        };
        written.context(CANNOT_WRITE)?;
    }
    stream.finish().context(CANNOT_WRITE)?;
    Ok(Exit::Answered)
}

/// Says why no route follows those `printed`. Plain standard output holds routes alone.
fn conclude(args: &Many, report: &Report, printed: u64) -> Result<Exit> {
    if printed > 0 && report.status() == Status::Impossible {
        return Ok(Exit::Answered);
    }
    if args.question.json {
        output::json(report)?;
    }
    if printed > 0 {
        message::note(format!("stopped after route {printed}. {}", output::sentence(report)));
    } else if !args.question.json {
        message::note(output::sentence(report));
    }
    Ok(Exit::of(report))
}
