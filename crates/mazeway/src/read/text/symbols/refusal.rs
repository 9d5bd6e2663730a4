//! What to say of a table whose symbols nothing explains: what is in it, and the likeliest reading.

use super::guess::wallness;
use super::key::Key;
use super::{named, polarity};
use crate::model::counted;
use crate::read::error::ReadError;
use crate::read::message::words;
use crate::read::options::{Options, Setting};
use crate::read::scan;
use crate::read::text::context::Context;
use crate::read::text::legend::{Kind, Legend, UNKNOWN};
use crate::read::text::marks;
use crate::read::text::table::{Entry, Tally};

/// The commonest symbols are listed, up to so many.
const MAX_LISTED: usize = 8;
/// A table is hardly a maze, and gets no suggestion, if beyond so many symbols the others still
/// take one of so many cells.
const MAX_TERRAIN: usize = 4;
const CELLS_PER_STRAY: usize = 6;

pub(super) fn too_common(letter: &Entry, context: Context) -> ReadError {
    let message = format!(
        "{} is in {} cells, so it could be goals, wall or floor",
        named(letter.symbol),
        letter.count
    );
    let help = words("say which with ") + Setting::Wall(None) + " or " + Setting::Goal(None);
    let wall = Setting::Wall(Some(letter.symbol.into()));
    context.source.error(letter.symbol, message, help).suggesting(vec![wall])
}

pub(super) fn two_floors(wall: &Entry, floor: &Entry, context: Context) -> ReadError {
    let message = format!(
        "{} and {} are both floor as a rule, and that leaves no wall",
        named(wall.symbol),
        named(floor.symbol)
    );
    let help = words("name the wall with ") + Setting::Wall(None);
    context.source.error(wall.symbol, message, help + ", or write all floor with one symbol")
}

/// For a table with no wall, if one was named as `#D` or `#,D` and those are two of its `symbols`.
pub(super) fn walls_run_together(options: &Options, symbols: &[&str]) -> Option<ReadError> {
    let is_one_word = |name: &str| {
        scan::number(name).is_some() || name.len() > 2 && name.chars().all(char::is_alphabetic)
    };
    options.walls.iter().filter(|name| !is_one_word(name)).find_map(|name| {
        let parts = Vec::from_iter(scan::characters(name).filter(|&it| it != "," && it != " "));
        (parts.len() > 1 && parts.iter().any(|part| symbols.contains(part))).then(|| {
            let help = words("give ") + Setting::Wall(None) + " for each symbol apart";
            ReadError::new(
                format!("no cell is {}, which is taken as one symbol", named(name)),
                help,
            )
            .suggesting(parts.iter().map(|&part| Setting::Wall(Some(part.into()))).collect())
        })
    })
}

pub(super) fn explained(
    error: ReadError,
    tally: &Tally,
    context: Context,
    legend: &Legend,
) -> ReadError {
    let key = Key::by(tally, legend);
    if key.cells(&[Kind::Unknown]) == 0 || !error.message().starts_with(UNKNOWN) {
        return error;
    }
    let mut entries: Vec<_> = tally.used().map(|(_, entry)| entry).collect();
    entries.sort_by_key(|entry| usize::MAX - entry.count);
    let mut seen: Vec<String> =
        entries.iter().map(|e| format!("{} ({})", named(e.symbol), e.count)).collect();
    seen.splice(seen.len().min(MAX_LISTED).., (seen.len() > MAX_LISTED).then(|| "and more".into()));
    let size = format!("{} of {}", counted(tally.rows, "row"), counted(tally.cols, "cell"));
    let strays: usize = entries.iter().skip(MAX_TERRAIN).map(|entry| entry.count).sum();
    let is_maze = strays * CELLS_PER_STRAY <= tally.cells.len() && entries[0].count > 1;
    let suggestion = is_maze.then(|| likeliest(key, context, legend).settings(legend));
    error
        .seen_in(format!("{size}, with {}", seen.join(", ")))
        .suggesting(suggestion.unwrap_or_default())
}

/// The wall is the outer one, or else the likeliest symbol that leaves a route.
fn likeliest<'a>(key: Key<'a>, context: Context, legend: &Legend) -> Key<'a> {
    let tally = key.tally;
    let mut terrain = key.among(&[Kind::Wall, Kind::Floor, Kind::Unknown]);
    let outer = terrain.iter().find(|(_, entry)| {
        polarity::encloses(entry.on_border, tally.border()) && wallness(entry.symbol, legend) > -3
    });
    if let Some(&(wall, _)) = outer {
        return with_wall(key, wall, context);
    }
    terrain.sort_by_key(|(_, entry)| (wallness(entry.symbol, legend), entry.on_border));
    let Some(&(surest, _)) = terrain.last() else { return key };
    let is_possible = |entry: &Entry| {
        // A lone symbol is more often a mark.
        wallness(entry.symbol, legend) > -3 && (entry.count > 1 || entry.symbol == "-1")
    };
    let walls = terrain.iter().rev().filter(|(_, entry)| is_possible(entry)).take(MAX_TERRAIN);
    let mut keys = walls.map(|&(wall, _)| with_wall(key.clone(), wall, context));
    let joined = keys.find(|key| context.joins_ends(&key.reading(context.source)) == Some(true));
    joined.unwrap_or_else(|| with_wall(key, surest, context))
}

/// The other symbols are floor, or the missing ends if they are alone.
fn with_wall<'a>(mut key: Key<'a>, wall: usize, context: Context) -> Key<'a> {
    let tally = key.tally;
    let terrain = key.among(&[Kind::Wall, Kind::Floor, Kind::Unknown]);
    for &(index, _) in &terrain {
        key.kinds[index] = if index == wall { Kind::Wall } else { Kind::Floor };
    }
    let mut lone: Vec<_> =
        terrain.iter().filter(|(index, e)| *index != wall && e.count == 1).collect();
    if let [first, second, ..] = lone[..]
        && marks::starts_with_second([first.1.symbol, second.1.symbol])
    {
        lone.swap(0, 1);
    }
    let missing = [Kind::Start, Kind::Goal].into_iter().filter(|&end| key.cells(&[end]) == 0);
    let mut missing: Vec<Kind> = missing.collect();
    if let ([only], [_, _]) = (&lone[..], &missing[..]) {
        missing = Vec::from_iter(marks::likely_end(only.1.symbol));
    }
    lone.iter().zip(missing).for_each(|(&&(index, _), end)| key.kinds[index] = end);
    // An outer wall of its own may surround inner walls of 1 or of 0.
    let inner = |value| {
        let is_it = |entry: &&(usize, _)| {
            key.kinds[entry.0] == Kind::Floor
                && scan::value(tally.entries[entry.0].symbol) == Some(value)
        };
        terrain.iter().find(is_it).map(|&(index, _)| index)
    };
    let with_inner =
        inner(1.0).zip(inner(0.0)).into_iter().flat_map(<[usize; 2]>::from).map(|index| {
            let mut key = key.clone();
            key.kinds[index] = Kind::Wall;
            key
        });
    let mut joined =
        with_inner.filter(|key| context.joins_ends(&key.reading(context.source)) == Some(true));
    joined.next().unwrap_or(key)
}
