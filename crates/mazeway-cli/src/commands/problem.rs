//! One maze and its question, from the input to the search.

use std::path::Path;

use anyhow::Result;
use mazeway::Budget;
use mazeway::ask::{self, Posed, Reporter, Request};
use mazeway::report::Report;

use crate::args::{Drawing, Limits, MovementFlags, Question};
use crate::input::Input;
use crate::output::message;
use crate::output::picture::Target;
use crate::output::progress::Line;
use crate::stop::Clock;

pub(super) struct Problem {
    pub(super) reporter: Reporter,
    pub(super) posed: Posed,
}

impl Problem {
    /// Reads the maze, with the ends that `request` leaves to the file. The file's bytes are freed,
    /// to leave their memory to the search.
    pub(super) fn read(
        input: Input,
        question: &Question,
        request: &Request,
        movement: &MovementFlags,
    ) -> Result<Self> {
        let options = request.added_to(movement.costs.added_to(question.symbols.options()));
        let reporter = Reporter::read(input.layout(options)?, &movement.moves())?;
        let posed = reporter.pose(request).map_err(|error| input.blame_ends(error))?;
        posed.notes().iter().for_each(message::remark);
        Ok(Self { reporter, posed })
    }

    /// The same, for a question that takes no costs.
    pub(super) fn unpriced(input: Input, question: &Question) -> Result<Self> {
        Self::read(input, question, &question.rules.request(), &MovementFlags::default())
    }
}

/// Has `read` read the maze and `ask` ask about it, within the limits and under a progress line.
pub(super) fn search(
    read: impl FnOnce() -> Result<Problem>,
    limits: &Limits,
    seed: u64,
    doing: &'static str,
    ask: impl FnOnce(&mut Reporter, &Posed, &Budget) -> Result<Report, ask::Error>,
) -> Result<(Reporter, Report)> {
    let clock = Clock::start(&limits.time);
    let Problem { mut reporter, posed } = read()?;
    let line = Line::start(doing);
    let report = ask(&mut reporter, &posed, &line.watch(clock.budget(limits)).seed(seed))?;
    Ok((reporter, report))
}

/// The maze's file, and the place for its picture. That is tried first, since input may be slow.
pub(super) fn open(maze: &Path, drawing: &Drawing) -> Result<(Input, Option<Target>)> {
    let target = Target::new(drawing.draw.as_deref(), &[maze])?;
    let input = Input::read(maze)?;
    target.iter().try_for_each(|target| target.ensure_not_named_by(&input))?;
    Ok((input, target))
}
