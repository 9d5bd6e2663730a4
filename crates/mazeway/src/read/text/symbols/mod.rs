//! Grids of symbols or numbers, a cell each: what the symbols mean.
//!
//! Most mazes have the usual symbols or those that the user names, and are read in one pass. If
//! that leaves a symbol unknown, or a known one in doubt, the table is tallied. Then it may prove
//! to be wall masks ([`hex`]) or a game's level ([`games`]), or its shape may tell ([`guess`]).

mod floor;
mod games;
mod guess;
mod hex;
mod key;
mod painter;
mod polarity;
mod refusal;

use super::context::Context;
use super::legend::{Alphabet, EMOJI_SELECTOR, Kind, Legend, is_respelled};
use super::table::{self, Placement, Spacing, Table, Tally};
use crate::read::choice::{Basis, Proposal};
use crate::read::error::{ReadError, quoted};
use crate::read::message::{Note, words};
use crate::read::options::{Options, Setting};
use crate::read::reading::Reading;
use crate::read::scan;
pub(crate) use painter::Painter;

/// `rows` are slices of the context's source, blank ones included.
pub(crate) fn propose<'a>(
    context: Context<'a>,
    rows: impl Iterator<Item = &'a str> + Clone,
) -> Vec<Proposal> {
    let Context { source, options, stated } = context;
    let table = table::of(source, rows, stated.size.as_ref(), options);
    let legend = Legend::new(Alphabet::of(table.sample(), options), options);
    let usual = Usual::read(context, &table, &legend);
    let doubtful = match &usual {
        Ok(usual) if !usual.is_in_doubt(context, &legend) => None,
        Ok(usual) => tally(&table, usual.spacing, &legend),
        Err(_) if !options.walls.is_empty() => None,
        Err(_) => {
            let outline = Options::default().wall(commonest(table.sample().next().unwrap_or("")));
            tally(&table, table.spacing_by_shape(), &Legend::new(legend.alphabet, &outline))
        }
    };
    let Some((tally, placement)) = doubtful else {
        return usual.map_or_else(refused, |usual| usual.propose(context, &legend));
    };
    let found = (hex::propose(&tally, context).map(|masks| vec![masks]))
        .or_else(|| games::propose(&tally, context, &legend).map(|level| vec![level]))
        .or_else(|| guess::propose(&tally, context, &legend));
    match (found, usual) {
        (Some(proposals), _) => placed(proposals, &placement, context),
        (None, Ok(usual)) => usual.propose(context, &legend),
        (None, Err(error)) => refused(refusal::explained(error, &tally, context, &legend)),
    }
}

fn refused(error: ReadError) -> Vec<Proposal> {
    vec![Proposal::new("a grid of symbols", Basis::Convention, Err(error))]
}

fn tally<'a>(
    table: &Table<'a, impl Iterator<Item = &'a str> + Clone>,
    spacing: Spacing,
    legend: &Legend,
) -> Option<(Tally<'a>, Placement)> {
    let mut tally = Tally::new();
    let placement = table.place(spacing, legend, &mut tally).ok()?;
    tally.count();
    let is_damage =
        |symbol: &str| symbol.starts_with([EMOJI_SELECTOR, char::REPLACEMENT_CHARACTER, ',', ';']);
    (!tally.entries.iter().any(|entry| is_damage(entry.symbol))).then_some((tally, placement))
}

/// In the top row of a maze with blank floor, this is the wall.
fn commonest(row: &str) -> &str {
    let symbols =
        scan::characters(scan::opening(row, 256)).filter(|c| !c.starts_with(scan::is_filler));
    symbols
        .clone()
        .max_by_key(|symbol| symbols.clone().filter(|c| c == symbol).count())
        .unwrap_or("#")
}

/// Holds each reading to what was assumed in placing its cells.
fn placed(mut proposals: Vec<Proposal>, placement: &Placement, context: Context) -> Vec<Proposal> {
    for proposal in &mut proposals {
        let Ok(reading) = &mut proposal.outcome else { continue };
        reading.notes.splice(..0, placement.notes.clone());
        if let Some(doubt) = &placement.doubt
            && context.refutes(reading)
        {
            proposal.outcome = Err(doubt.clone());
        }
    }
    proposals
}

/// A table as the legend has it.
struct Usual<'a> {
    reading: Reading,
    spacing: Spacing,
    placement: Placement,
    /// The different symbols in it.
    symbols: Vec<&'a str>,
}

impl<'a> Usual<'a> {
    fn read<'b: 'a>(
        context: Context<'b>,
        table: &Table<'b, impl Iterator<Item = &'b str> + Clone>,
        legend: &'a Legend<'a>,
    ) -> Result<Self, ReadError> {
        let spacing = table.spacing_by(legend)?;
        let mut painter = Painter::new(context.source, legend);
        let placement = table.place(spacing, legend, &mut painter)?;
        let symbols = std::mem::take(&mut painter.listed);
        Ok(Self { reading: painter.finish(), spacing, placement, symbols })
    }

    /// The symbols of one kind, but for other spellings of the same one.
    fn of_kind(&self, kind: Kind, legend: &Legend) -> Vec<&'a str> {
        let mut found: Vec<&str> = Vec::new();
        for &symbol in self.symbols.iter().filter(|symbol| legend.kind(symbol) == kind) {
            let symbol = if symbol == "…" { "." } else { symbol };
            if !found.iter().any(|other| is_respelled(other, symbol)) {
                found.push(symbol);
            }
        }
        found
    }

    /// Whether some symbol may mean something else here than it usually does.
    fn is_in_doubt(&self, context: Context, legend: &Legend) -> bool {
        let marks = &self.reading.marks;
        let count = |kind| self.of_kind(kind, legend).len();
        let lacks_an_end = marks.start.is_none() || marks.goals.is_empty();
        let floors = count(Kind::Floor) + usize::from(matches!(self.spacing, Spacing::IsFloor(_)));
        let (grid, goals) = (&self.reading.grid, marks.goals.len());
        let are_many =
            goals >= (grid.cells() / guess::CELLS_PER_GOAL).min(grid.rows() + grid.cols());
        let has_lettered_terrain = context.options.goal.is_none()
            && goals > 1
            && (are_many || floors + count(Kind::Costly) == 0);
        has_lettered_terrain
            || context.options.walls.is_empty()
                && (count(Kind::Wall) > 1
                    || floors > 1 && (lacks_an_end || count(Kind::Wall) == 0)
                    || marks.start.is_none() && goals == 2)
    }

    fn propose(mut self, context: Context, legend: &Legend) -> Vec<Proposal> {
        let [walls, floors, goals] =
            [Kind::Wall, Kind::Floor, Kind::Goal].map(|kind| self.of_kind(kind, legend));
        let is_named = !context.options.walls.is_empty();
        let notes = &mut self.reading.notes;
        if matches!(self.spacing, Spacing::IsFloor(_)) && !floors.is_empty() {
            notes.push(Note::guess("spaces are read as floor too"));
        }
        if is_named && self.reading.grid.open_plane().count_ones() == self.reading.grid.cells() {
            if let Some(error) = refusal::walls_run_together(context.options, &self.symbols) {
                return refused(error);
            }
            let note = words("no cell has a symbol given with ") + Setting::Wall(None);
            notes.push(Note::guess(note + ", so there are no walls"));
        }
        if is_named && floors.len() > 1 {
            let note = format!("read {} all as plain floor, one move each", listed(&floors));
            notes.push(Note::fact(note));
        }
        if !is_named && walls.len() > 1 {
            notes.push(several_walls(&walls));
        }
        if goals.len() > 1 && context.options.to.is_none() && !context.options.is_free[1] {
            let note = format!("read {} as goals; if only one is, name it with ", listed(&goals));
            notes.push(Note::guess(words(note) + Setting::Goal(None)));
        }
        let is_binary = !is_named && legend.alphabet == Alphabet::Numbers;
        let proposals = match is_binary && legend.kind("1") == Kind::Wall {
            true => polarity::of_numbers(self.reading, &walls, &floors, context),
            false => vec![Proposal::new("a grid of symbols", Basis::Convention, Ok(self.reading))],
        };
        placed(proposals, &self.placement, context)
    }
}

fn several_walls(walls: &[&str]) -> Note {
    let mut walls = walls.to_vec();
    walls.sort_unstable();
    let note = format!("read {} as walls; if only one is, name it with ", listed(&walls));
    Note::guess(words(note) + Setting::Wall(None))
}

/// `a`, `b` and `c`.
fn listed(symbols: &[&str]) -> String {
    let names: Vec<String> = symbols.iter().map(|symbol| named(symbol)).collect();
    match names.split_last() {
        Some((last, others)) if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        _ => names.concat(),
    }
}

fn named(symbol: &str) -> String {
    if symbol == " " { "blank".into() } else { quoted(symbol) }
}
