//! Mazes written as text, a format to a file.
//!
//! [`page`] finds the maze among the lines, and what is [`stated`] beside it. A format that shows
//! itself in its first line then reads it. Any other text is a [`drawing`], or is cut into a
//! [`table`] whose [`symbols`] get their meaning. A matrix of [`costs`] looks too much like the
//! numbers around it for that, and has rules of its own.

mod brackets;
mod context;
mod costs;
mod drawing;
mod json;
mod judged;
mod legend;
mod marks;
mod micromouse;
mod moving_ai;
mod page;
mod pyamaze;
mod stated;
mod symbols;
mod table;
mod trail;
mod wall_matrices;

pub(super) use drawing::strokes;

use super::choice::{Basis, Proposal};
use super::error::ReadError;
use super::message::{Note, words};
use super::options::{Options, Setting};
use super::scan::{self, Source};
use context::Context;
#[cfg(feature = "npy")]
pub(super) use costs::Matrix;
use page::Page;
use stated::Stated;

pub(super) fn propose(bytes: &[u8], options: &Options) -> Result<Vec<Proposal>, ReadError> {
    let text = scan::decode(bytes)?;
    let source = Source(&text);
    let opens_format = |line: &str| {
        moving_ai::opens(source.onward(line))
            || pyamaze::header(line).is_some()
            || brackets::opening(line, options).is_some()
    };
    if options.costs
        && let Some(page) =
            costs::Page::read(source, options, |line| opens_format(line) || drawing::opens(line))?
    {
        let mut proposals = vec![page.propose(options)];
        complete(&mut proposals, &page.stated, &page.notes);
        return Ok(proposals);
    }
    if options.for_text().is_none()
        && let Some(walls) = wall_matrices::propose(&text)
    {
        return Ok(vec![walls]);
    }
    let mut page = Page::read(source, options, opens_format)?;
    let Page { body, first_row, .. } = page;
    let signed = |name, outcome| vec![Proposal::new(name, Basis::Signature, outcome)];
    let mut proposals = if moving_ai::opens(body) {
        signed("a Moving AI map", moving_ai::read(source, body, options))
    } else if let Some(columns) = pyamaze::header(first_row) {
        if options.for_text().is_some() {
            return Err(no_symbols("a pyamaze file", options));
        }
        let (cells, footer) = scan::before_words(&source.onward(first_row)[first_row.len()..]);
        page.read_footer(footer, None)?;
        signed("a pyamaze file", pyamaze::read(source, cells, columns))
    } else if let Some(opening) = brackets::opening(first_row, options) {
        match json::propose(source, source.onward(opening), options) {
            Some(proposals) => proposals,
            None => {
                let text = source.onward(opening);
                let (mut rows, footer) = brackets::rows(source, text)?;
                if !brackets::has_outer_list(source, text) {
                    let first = page.first_of_lists(&text[..text.len() - footer.len()])?;
                    rows = brackets::rows(source, first)?.0;
                }
                page.read_footer(footer, None)?;
                propose_for_list(Context { source, options, stated: &page.stated }, rows)
            }
        }
    } else if let Some(mouse) =
        micromouse::propose(source, body).filter(|_| options.for_text().is_none())
    {
        page.read_footer(scan::before_words(body).1, None)?;
        vec![mouse]
    } else {
        let cut = page.cut_footer();
        if page.stated.size.is_some() && page.stated.bare_lines() > 0 {
            judged::refuse(bytes)?;
        }
        cut?;
        propose_for_lines(Context { source, options, stated: &page.stated }, page.body)
    };
    complete(&mut proposals, &page.stated, &page.notes);
    Ok(proposals)
}

/// For rows that were written out from an array.
#[cfg(feature = "npy")]
pub(super) fn propose_for_rows(rows: &str, options: &Options) -> Vec<Proposal> {
    propose_for_own_text(
        rows,
        Context { source: Source(rows), options, stated: &Stated::default() },
    )
}

/// For lines that a reader wrote itself, so that a place in them would tell the user nothing.
fn propose_for_own_text(text: &str, context: Context) -> Vec<Proposal> {
    without_places(propose_for_lines(Context { source: Source(text), ..context }, text))
}

fn without_places(mut proposals: Vec<Proposal>) -> Vec<Proposal> {
    for Proposal { outcome, .. } in &mut proposals {
        match outcome {
            Ok(reading) => {
                let faults =
                    reading.marks.start_fault.iter_mut().chain(&mut reading.marks.goal_fault);
                faults.for_each(ReadError::forget_place);
            }
            Err(error) => error.forget_place(),
        }
    }
    proposals
}

/// `rows` are those that [`brackets::rows`] finds.
fn propose_for_list<'a>(
    context: Context<'a>,
    rows: impl Iterator<Item = &'a str> + Clone,
) -> Vec<Proposal> {
    match context.options.costs {
        true => {
            let first = rows.clone().next().unwrap_or(context.source.0);
            vec![costs::propose_for_items(
                context,
                rows,
                brackets::is_string(context.source, first),
            )]
        }
        false => symbols::propose(context, rows),
    }
}

fn propose_for_lines<'a>(context: Context<'a>, body: &'a str) -> Vec<Proposal> {
    let first_row = scan::lines(body).find(|line| !line.is_blank()).map_or(body, |line| line.text);
    let mut proposals = Vec::from_iter(drawing::propose(context, body, first_row));
    let is_settled =
        |drawing: &Proposal| drawing.outcome.is_ok() || drawing.basis == Basis::Signature;
    if !proposals.iter().any(is_settled) {
        let rows = scan::lines(body).map(|line| line.text);
        match context.options.costs {
            true => proposals.push(costs::propose_for_items(context, rows, true)),
            false => proposals.extend(symbols::propose(context, rows)),
        }
    }
    proposals
}

/// Holds each reading to what the file states, and puts `notes` before its own.
fn complete(proposals: &mut Vec<Proposal>, stated: &Stated, notes: &[Note]) {
    let completed = std::mem::take(proposals).into_iter().map(|proposal| {
        let mut outcome = proposal.outcome.and_then(|reading| stated.applied_to(reading));
        outcome.iter_mut().for_each(|reading| drop(reading.notes.splice(..0, notes.to_vec())));
        Proposal { outcome, ..proposal }
    });
    proposals.extend(completed);
}

/// Refuses the options that name symbols, for `what` has none.
pub(super) fn no_symbols(what: &str, options: &Options) -> ReadError {
    let setting = options.for_text().unwrap_or(Setting::Wall(None));
    let help = match setting {
        Setting::Costs | Setting::Terrain => {
            words("leave it out, or give the maze as rows of text")
        }
        _ => words("give the ends with ") + Setting::From(None) + " and " + Setting::To(None),
    };
    let (things, verb) =
        if setting == Setting::Costs { ("numbers", " to read") } else { ("symbols", " to name") };
    ReadError::new(words(format!("{what} has no {things} for ")) + setting + verb, help)
}
