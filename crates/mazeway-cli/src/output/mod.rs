//! Everything that the user sees: answers, messages, progress and pictures.

pub(crate) mod charset;
pub(crate) mod message;
pub(crate) mod picture;
pub(crate) mod progress;
pub(crate) mod stream;
pub(crate) mod table;
pub(crate) mod terminal;
pub(crate) mod window;

use std::fmt::Display;
use std::io::{self, BufWriter, IsTerminal, Write};

use anyhow::{Context, Result};
use mazeway::draw::Picture;
use mazeway::planner::Terrain;
use mazeway::report::{Report, Status};
use mazeway::{Grid, Limit};

use picture::Target;
use window::Window;

/// The exit codes.
#[derive(Clone, Copy)]
pub(crate) enum Exit {
    Answered = 0,
    No = 1,
    BadInput = 2,
    Undecided = 3,
}

impl Exit {
    pub(crate) fn of(report: &Report) -> Self {
        match report.status() {
            Status::Found | Status::Valid => Self::Answered,
            Status::Impossible | Status::Invalid => Self::No,
            _ => Self::Undecided,
        }
    }
}

/// The library's sentence, with the flag that raises a limit.
pub(crate) fn sentence(report: &Report) -> String {
    report.sentence(flag)
}

/// Why the work stopped, and the flag that would let it go on.
pub(crate) fn stopped(limit: Limit) -> String {
    flag(limit).map_or_else(|| limit.to_string(), |flag| format!("{limit} ({flag})"))
}

fn flag(limit: Limit) -> Option<&'static str> {
    match limit {
        Limit::Time => Some("--time-limit"),
        Limit::Memory => Some("--memory-limit"),
        _ => None,
    }
}

/// Whether the reader of the output has gone, as `head` does. That is no fault.
pub(crate) fn is_closed_pipe(error: &io::Error) -> bool {
    error.kind() == io::ErrorKind::BrokenPipe
}

/// Writes an answer and ends its line.
pub(crate) fn answer(text: impl Display) -> Result<()> {
    if io::stdout().is_terminal() {
        print(|_| writeln!(anstream::stdout(), "{text}"))
    } else {
        print(|out| writeln!(out, "{text}"))
    }
}

/// Prints a report about one route, with the maze on a terminal, and draws it if there is a `target`.
/// Both drawings show the `costs`, if there are any.
pub(crate) fn route(
    report: &Report,
    grid: &Grid,
    costs: Option<&Terrain>,
    is_json: bool,
    target: Option<Target>,
) -> Result<Exit> {
    let window = Window::of_output().filter(|_| !is_json);
    let drawing = window.and_then(|window| terminal::drawing(grid, costs, report, window));
    let is_too_big = window.is_some() && drawing.is_none();
    let printed = if is_json { json(report) } else { answer_with_route(report, drawing, window) };
    // The picture is still wanted if the terminal has gone, as it has after SIGHUP.
    match target {
        Some(target) => {
            target.write(&costs.into_iter().fold(report.picture(grid), Picture::costs))?
        }
        None if is_too_big => {
            message::note(
                "the maze is too big for this window; --draw maze.svg makes a picture of it",
            );
        }
        None => {}
    }
    printed.map(|()| Exit::of(report))
}

/// Writes the sentence, the `drawing` and the route, in that order if they fit in the `window`.
/// Else the route goes first, or a drawing that is itself too tall, to leave the rest in sight.
fn answer_with_route(
    report: &Report,
    drawing: Option<String>,
    window: Option<Window>,
) -> Result<()> {
    let sentence = sentence(report);
    let Some(window) = window else {
        return match report.route_text() {
            Some(route) => answer(format_args!("{sentence}\n{route}")),
            None => answer(sentence),
        };
    };
    let route = report.route_text().map(|route| route.to_string());
    let drawn_lines = drawing.as_ref().map_or(0, |drawing| drawing.lines().count());
    let written_lines: usize =
        route.iter().chain([&sentence]).map(|text| window.lines_for(text)).sum();
    let parts = if drawn_lines + written_lines < window.lines {
        [Some(sentence), drawing, route]
    } else if drawn_lines < window.lines {
        [route, Some(sentence), drawing]
    } else {
        [drawing, Some(sentence), route]
    };
    answer(parts.into_iter().flatten().collect::<Vec<_>>().join("\n"))
}

/// Writes the report's object on a line.
pub(crate) fn json(report: &Report) -> Result<()> {
    print(|out| {
        serde_json::to_writer(&mut *out, report)?;
        writeln!(out)
    })
}

/// Has `write` write to standard output. A closed pipe leaves the exit code to the answer.
pub(crate) fn print(
    write: impl FnOnce(&mut BufWriter<io::StdoutLock>) -> io::Result<()>,
) -> Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    match write(&mut out).and_then(|()| out.flush()) {
        Err(error) if !is_closed_pipe(&error) => Err(error).context("cannot write the answer"),
        _ => Ok(()),
    }
}
