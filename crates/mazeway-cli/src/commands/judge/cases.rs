//! `judge`: the cases of a file. Without flags, nothing but the judge's lines is printed.

use std::io::{self, BufWriter, IsTerminal, Write};

use anyhow::{Result, ensure};
use mazeway::Rules;
use mazeway::judge::{self, Problem, Verdict};
use mazeway::read::JudgeCase;
use mazeway::report::Report;
use mazeway::{Budget, Limit};

use crate::args::Time;
use crate::args::judge::Cases;
use crate::input::Input;
use crate::output::picture::Target;
use crate::output::{self, Exit, message, terminal};
use crate::stop::Clock;

/// Answers each case asked for, up to the first that is malformed or undecided.
pub(super) fn answer(
    problem: Problem,
    args: &Cases,
    time: &Time,
    budget: impl Fn(&Clock) -> Budget,
) -> Result<Exit> {
    let target = Target::new(args.drawing.draw.as_deref(), &[&args.file])?;
    let input = Input::read(&args.file)?;
    let clock = Clock::start(time);
    if args.strict {
        problem.validate(&input.bytes).map_err(|error| input.blame(error))?;
    }
    let (mut cases, wanted) = (problem.read(&input.bytes), args.case.map(u64::from));
    if target.is_some() && wanted.is_none() {
        let has_several = matches!(cases.clone().nth(1), Some(Ok(_)));
        ensure!(!has_several, "there are several cases; pick the one to draw, as with --case 1");
    }

    // Dropping the buffer writes it, so the answers before an error are printed too.
    let mut printer = Printer::new(args, target);
    let (mut number, mut noted) = (0, 0);
    while Some(number) != wanted {
        let case = cases.next();
        cases.notes()[noted..].iter().for_each(message::note);
        noted = cases.notes().len();
        let Some(case) = case.transpose().map_err(|error| input.blame(error))? else { break };
        number += 1;
        if wanted.is_some_and(|wanted| wanted != number) {
            continue;
        }
        let undecided = match clock.poll() {
            Ok(()) => printer.answer(number, &case, &budget(&clock))?,
            Err(limit) => printer.unasked(number, &case, limit)?,
        };
        if let Some(report) = undecided {
            printer.out.flush()?;
            message::note(format!("case {number}: {}", output::sentence(&report)));
            return Ok(Exit::Undecided);
        }
    }
    printer.out.flush()?;
    if let Some(wanted) = wanted.or(printer.target.map(|_| 1)) {
        ensure!(wanted == number, "there is no case {wanted}: the file has {number}");
    } else if number == 0 {
        message::note("there are no cases");
    }
    Ok(Exit::Answered)
}

/// Both ways to print a case return its report if it is undecided.
struct Printer<'a> {
    args: &'a Cases,
    target: Option<Target>,
    out: BufWriter<Box<dyn Write>>,
    is_explained: bool,
}

impl<'a> Printer<'a> {
    fn new(args: &'a Cases, target: Option<Target>) -> Self {
        let out: Box<dyn Write> = match io::stdout().is_terminal() {
            true => Box::new(anstream::stdout()),
            false => Box::new(io::stdout().lock()),
        };
        // Only an explanation has a route to give as cells.
        let is_explained = args.explain || args.cells.wanted && !args.json;
        Self { args, target, out: BufWriter::new(out), is_explained }
    }

    fn answer(&mut self, number: u64, case: &JudgeCase, budget: &Budget) -> Result<Option<Report>> {
        let is_plain = !self.is_explained && !self.args.json && self.target.is_none();
        if is_plain && case.moves.is_none() {
            writeln!(self.out, "{}", judge::route_cells(case))?;
            return Ok(None);
        }
        let decide = if self.is_explained { Verdict::explained } else { Verdict::new };
        let verdict = decide(case, budget)?.with_case(number).with_cells(self.args.cells.wanted);
        let report = verdict.report();
        match verdict.output() {
            _ if self.args.json => writeln!(self.out, "{}", verdict.to_json())?,
            None => {}
            Some(line) if self.is_explained => {
                let gap = if number > 1 && self.args.case.is_none() { "\n" } else { "" };
                let drawing = terminal::drawing_or_text(&case.grid, report);
                writeln!(self.out, "{gap}Case {number}: {line}\n{verdict}\n{drawing}")?;
                report.route_text().iter().try_for_each(|text| writeln!(self.out, "{text}"))?;
            }
            Some(line) => writeln!(self.out, "{line}")?,
        }
        if let Some(target) = &self.target {
            target.write(&report.picture(&case.grid))?;
        }
        Ok(verdict.output().is_none().then(|| report.clone()))
    }

    /// A case that was reached only after the limit.
    fn unasked(&mut self, number: u64, case: &JudgeCase, limit: Limit) -> Result<Option<Report>> {
        let report = Report::unasked(&Rules::between(case.from, case.to), limit).with_case(number);
        if self.args.json {
            writeln!(self.out, "{}", report.to_json())?;
        }
        Ok(Some(report))
    }
}
