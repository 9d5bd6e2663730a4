//! Drawings with walls between cells.

mod contents;
mod lattice;
mod lines;
mod posts;
pub(crate) mod strokes;

use super::context::Context;
use crate::read::choice::{Basis, Proposal};
use crate::read::options::Setting;
use crate::read::scan;
pub(crate) use strokes::runs_across;

/// Whether a line above a table shows that the table is drawn with walls.
pub(super) fn opens(line: &str) -> bool {
    posts::opens(line)
        || line.trim_start().starts_with(|c: char| {
            !c.is_ascii() && strokes::of(c) == strokes::DOWN | strokes::RIGHT
        })
}

/// `first_row` is the first line of `body` that is not blank.
pub(super) fn propose<'a>(
    context: Context<'a>,
    body: &'a str,
    first_row: &'a str,
) -> Option<Proposal> {
    if !context.options.walls.is_empty() {
        return None;
    }
    if posts::opens(first_row) {
        let from_top = &body[scan::offset(body, first_row)..];
        let outcome =
            posts::read(context, from_top).or_else(|error| {
                match posts::has_margin_notes(from_top) {
                    true => lines::read(context, body).or(Err(error)),
                    false => Err(error),
                }
            });
        let outcome = outcome.map_err(|error| match is_freehand(first_row) {
            true => error.suggesting(["+", "-", "|"].map(|s| Setting::Wall(Some(s.into()))).into()),
            false => error,
        });
        return Some(Proposal::new("a drawing", Basis::Signature, outcome));
    }
    lines::shows(body)
        .then(|| Proposal::new("a drawing", Basis::Convention, lines::read(context, body)))
}

/// Whether a top wall of `+` and `-` has no regular posts, as when each character is a cell.
fn is_freehand(top: &str) -> bool {
    let mut spans = top.trim().split('+').map(str::len).filter(|&span| span > 0);
    let first = spans.next();
    top.chars().all(|c| "+- ".contains(c))
        && (spans.clone().next().is_none() || spans.any(|span| Some(span) != first))
}
