//! The one place that chooses among the readings which the formats propose.

use super::ends;
use super::error::ReadError;
use super::message::{Draft, words};
use super::options::{Options, Setting};
use super::reading::Reading;
use crate::Solver;

/// What a reading rests on, weakest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Basis {
    /// The shape of the maze suggests it. Ends that it cuts off from each other refute it.
    Guess,
    /// The usual meaning of symbols or colours, or the meaning that the user gave them.
    Convention,
    /// The file shows its format, so no other reading may explain a fault in it away.
    Signature,
}

/// One way to read a file.
pub(super) struct Proposal {
    /// Completes "read as": `a Pac-Man layout`.
    pub(super) name: String,
    pub(super) basis: Basis,
    /// The reading, or the first thing in the file that it leaves unexplained.
    pub(super) outcome: Result<Reading, ReadError>,
    /// The options with which a user insists on this reading.
    pub(super) settings: Vec<Setting>,
}

impl Proposal {
    pub(super) fn new(
        name: impl Into<String>,
        basis: Basis,
        outcome: Result<Reading, ReadError>,
    ) -> Self {
        Self { name: name.into(), basis, outcome, settings: Vec::new() }
    }
}

/// The reading with the strongest basis among those that explain the file. Proposals come
/// likeliest first: of equal readings the first is kept, and of faults the first is reported.
pub(super) fn choose(proposals: Vec<Proposal>, options: &Options) -> Result<Reading, ReadError> {
    let has_signature = proposals.iter().any(|proposal| proposal.basis == Basis::Signature);
    let (mut fits, mut fault) = (Vec::new(), None::<ReadError>);
    for Proposal { name, basis, outcome, settings } in proposals {
        match outcome {
            _ if has_signature && basis < Basis::Signature => {}
            Ok(reading) if basis == Basis::Guess && is_refuted(&reading, options) => {
                let message =
                    format!("read as {name}, this maze has no route, so that is in doubt");
                let help = insisting("that reading", &settings);
                fault = Some(ReadError::new(message, help).suggesting(settings));
            }
            Ok(reading) => fits.push(Fit { name, basis, reading, settings }),
            Err(error) => drop(fault.get_or_insert(error)),
        }
    }
    let strongest = fits.iter().map(|fit| fit.basis).max();
    let mut fits = fits.into_iter().filter(|fit| Some(fit.basis) == strongest);
    let Some(first) = fits.next() else {
        return Err(fault.unwrap_or_else(|| {
            ReadError::new("no maze is recognised in this file", "check that it is the right file")
        }));
    };
    match fits.find(|other| !other.reading.is_same_maze(&first.reading)) {
        None => Ok(first.reading),
        Some(other) => {
            let message = format!("this file could be {}, or {}", first.name, other.name);
            let help = insisting("the first", &first.settings);
            Err(ReadError::new(message, help).suggesting(first.settings))
        }
    }
}

/// Says how to insist on `reading`.
fn insisting(reading: &str, settings: &[Setting]) -> Draft {
    match settings {
        [] => words("draw it more plainly, or write it with # and ."),
        _ => {
            settings.iter().fold(words(format!("if {reading} is right, give")), |help, setting| {
                help + " " + setting.clone()
            })
        }
    }
}

/// A proposal that explains the file.
struct Fit {
    name: String,
    basis: Basis,
    reading: Reading,
    settings: Vec<Setting>,
}

/// Whether the ends are cut off from each other. One that is neither marked nor needed is no end.
pub(super) fn is_refuted(reading: &Reading, options: &Options) -> bool {
    let is_marked = [reading.marks.start.is_some(), !reading.marks.goals.is_empty()];
    (0..2).all(|end| is_marked[end] || !options.is_free[end])
        && joins_ends(reading, options) == Some(false)
}

/// Whether a route joins the ends, if the reading has usable ones.
pub(super) fn joins_ends(reading: &Reading, options: &Options) -> Option<bool> {
    distance(reading, options).map(|moves| moves.is_some())
}

/// The moves of the shortest route, if the reading has usable ends.
pub(super) fn distance(reading: &Reading, options: &Options) -> Option<Option<u64>> {
    let ends = ends::choose(reading, options).ok()?;
    let route = Solver::new(&reading.grid).nearest(ends.start, &ends.goals).ok()?;
    Some(route.map(|route| route.moves()))
}
