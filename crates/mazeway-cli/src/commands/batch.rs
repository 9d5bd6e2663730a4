//! `batch`: many shortest routes on one map.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::fmt::{Display, Write as _};
use std::io::{self, IsTerminal, Write};

use anyhow::Result;
use mazeway::ask::{Distance, Reporter, Request};
use mazeway::report::Report;
use mazeway::{Rules, read};

use crate::args::Batch;
use crate::input::Input;
use crate::output::progress::Line;
use crate::output::{self, Exit, message};
use crate::stop::Clock;

/// What a query prints, and the fault in its ends if it has one.
type Answered<T> = (T, Option<String>);

pub(super) fn run(args: &Batch) -> Result<Exit> {
    args.movement.allow(&Request::default())?;
    let (map, file) = Input::read_both(&args.map, &args.queries)?;
    let clock = Clock::start(&args.limits.time);
    let options = args.movement.costs.added_to(args.symbols.options()).any_start().any_goal();
    let moves = args.movement.moves();
    let mut reporter = Reporter::read(map.layout(options)?, &moves)?;
    drop(map);

    // A first pass finds a malformed line before anything is printed, and the total for the bar.
    let grid = reporter.grid().clone();
    let queries = read::queries(&file.bytes, &grid);
    queries.notes().iter().for_each(message::note);
    let total = queries.clone().try_fold(0, |total, query| query.map(|_| total + 1));
    let total: usize = total.map_err(|error| file.blame(error))?;
    if total == 0 {
        message::note("there are no queries");
    } else if queries.has_lengths() && moves.diagonals.is_none() {
        message::note(
            "the scenario's last column is not what is answered: it allows diagonal moves, as \
             --diagonals clear does",
        );
    }

    let budget = clock.budget(&args.limits);
    let lines = RefCell::new(VecDeque::new());
    let ends = queries.clone().flatten().map(|query| {
        lines.borrow_mut().push_back(query.line);
        (query.from, query.to)
    });
    let mut printer = Printer { progress: Line::start("answering"), lines: &lines, done: 0, total };
    let closest = args.closest.wanted;
    let limit = if args.json {
        let object = |report: Report| {
            let fault = report.bad_end().map(str::to_owned);
            (report.with_cells(args.cells.wanted).to_json(), fault)
        };
        reporter.batch_reports(ends, closest, &budget, object, |objects| printer.print(objects))?
    } else {
        reporter.batch_distances(ends, closest, &budget, |distances| {
            printer.print(distances.into_iter().map(with_fault))
        })?
    };
    let done = printer.done;
    drop(printer);
    let Some(limit) = limit else { return Ok(Exit::Answered) };

    if args.json {
        output::print(|out| {
            queries.flatten().skip(done).try_for_each(|query| {
                let report = Report::unasked(&Rules::between(query.from, query.to), limit);
                writeln!(out, "{}", report.to_json())
            })
        })?;
    }
    message::note(format!("undecided after {done} of {total} queries: {}", output::stopped(limit)));
    Ok(Exit::Undecided)
}

fn with_fault(distance: Distance) -> Answered<Distance> {
    match distance {
        Distance::BadEnd(fault) => (Distance::Unreachable, Some(fault)),
        distance => (distance, None),
    }
}

struct Printer<'a> {
    progress: Line,
    /// The line numbers of the queries that have been read but not yet printed.
    lines: &'a RefCell<VecDeque<usize>>,
    done: usize,
    total: usize,
}

impl Printer<'_> {
    /// Prints the next answers in one write.
    fn print<T: Display>(&mut self, answers: impl IntoIterator<Item = Answered<T>>) -> Result<()> {
        let (mut text, mut notes) = (String::new(), Vec::new());
        for (answer, error) in answers {
            let line = self.lines.borrow_mut().pop_front().expect("an answer follows its query");
            writeln!(text, "{answer}")?;
            notes.extend(error.map(|error| format!("the query on line {line}: {error}")));
            self.done += 1;
        }
        let write = || {
            notes.iter().for_each(message::note);
            io::stdout().write_all(text.as_bytes())
        };
        let on_screen = !notes.is_empty() || io::stdout().is_terminal();
        if on_screen { self.progress.make_way(write) } else { write() }?;
        self.progress.set_done(self.done as f64 / self.total as f64);
        Ok(())
    }
}
