//! The levels of games, each known by its own set of symbols.

use super::key::Key;
use crate::read::choice::{Basis, Proposal};
use crate::read::error::ReadError;
use crate::read::message::{Note, words};
use crate::read::options::Setting;
use crate::read::text::context::Context;
use crate::read::text::legend::{Kind, Legend};
use crate::read::text::table::Tally;

/// More dots than this in a Sokoban level without boxes are floor, or a route.
const MAX_SOKOBAN_GOALS: usize = 4;

/// With neither a `G` nor an `H` beside them, so many `F`s are the goals that they usually are.
const MAX_F_GOALS: usize = 9;

/// How many cells have a symbol.
type Count<'a> = &'a dyn Fn(&str) -> usize;

/// Symbols are in upper case here, and in either case in a file.
struct Game {
    name: &'static str,
    wall: &'static str,
    floor: &'static str,
    start: &'static str,
    goal: &'static str,
    said: &'static str,
    /// Whether a table with no other symbols is this game.
    shows: fn(Count) -> bool,
}

const FROZEN_LAKE: Game = Game {
    name: "a FrozenLake map",
    wall: "H",
    floor: "F",
    start: "S",
    goal: "G",
    said: "`F` is floor and `H` is blocked",
    shows: |count| match count("G") {
        0 => count("F") > if count("H") > 0 { 1 } else { MAX_F_GOALS },
        _ => count("F") + count("H") > 0,
    },
};

const PAC_MAN: Game = Game {
    name: "a Pac-Man layout",
    wall: "%",
    floor: " GO1234",
    start: "P",
    goal: ".",
    said: "`P` is the start and a single `.` the goal; ghosts and capsules are floor",
    shows: |count| count("%") > 0 && count("P") > 0,
};

const SO_LONG: Game = Game {
    name: "a so_long map",
    wall: "1",
    floor: "0C",
    start: "P",
    goal: "E",
    said: "`P` is the start and `E` the goal; an item `C` is floor, and need not be collected",
    shows: |count| count("1") > 0 && count("P") > 0 && count("E") > 0 && count("C") > 0,
};

const SOKOBAN: Game = Game {
    name: "a Sokoban level",
    wall: "#",
    floor: " -_$*",
    start: "@+",
    goal: ".",
    said: "`@` is the start and `.` a goal",
    shows: |count| {
        let (goals, boxes) = (count(".") + count("+"), count("$"));
        let has_floor = count(" ") + count("-") + count("_") > 0;
        let is_balanced = goals == boxes || boxes + count("*") == 0 && goals <= MAX_SOKOBAN_GOALS;
        count("#") > 0 && count("@") + count("+") == 1 && has_floor && goals > 0 && is_balanced
    },
};

impl Game {
    fn kind(&self, symbol: &str) -> Option<Kind> {
        let character = symbol.parse::<char>().ok()?.to_ascii_uppercase();
        let sets = [self.wall, self.floor, self.start, self.goal];
        let kinds = [Kind::Wall, Kind::Floor, Kind::Start, Kind::Goal];
        sets.iter().position(|set| set.contains(character)).map(|at| kinds[at])
    }

    /// What the user names goes before what the game says.
    fn key<'a>(&self, tally: &'a Tally, legend: &Legend) -> Option<Key<'a>> {
        let options = legend.options;
        let mut key = Key::by(tally, legend);
        for (index, entry) in tally.used() {
            key.kinds[index] = legend.named(entry.symbol).or(match self.kind(entry.symbol) {
                Some(Kind::Wall) if !options.walls.is_empty() => Some(Kind::Floor),
                Some(Kind::Start) if options.start.is_some() => Some(Kind::Floor),
                Some(Kind::Goal) if options.goal.is_some() => Some(Kind::Floor),
                kind => kind,
            })?;
        }
        (self.shows)(&|symbol| tally.count_of(symbol)).then_some(key)
    }
}

pub(super) fn propose(tally: &Tally, context: Context, legend: &Legend) -> Option<Proposal> {
    let games = [FROZEN_LAKE, PAC_MAN, SO_LONG, SOKOBAN];
    let (game, key) = games.iter().find_map(|game| Some((game, game.key(tally, legend)?)))?;
    let mut reading = key.reading(context.source);
    reading.notes.push(Note::fact(format!("read as {}: {}", game.name, game.said)));
    let marks = &mut reading.marks;
    if game.name == PAC_MAN.name && marks.goals.len() != 1 && context.options.goal.is_none() {
        let message = format!("this layout has {} dots of food, not one", tally.count_of("."));
        let error = ReadError::new(message, words("choose the goal with ") + Setting::To(None));
        let first = marks.goals.first().map(|&goal| Setting::To(Some(goal)));
        marks.goal_fault = Some(error.suggesting(Vec::from_iter(first)));
    }
    let outcome = match game.name == SOKOBAN.name {
        true if tally.count_of("$") + tally.count_of("*") > 0 => Err(boxes(key, legend)),
        true if tally.count_of("+") > 0 => {
            marks.goals.extend(marks.start);
            Ok(reading)
        }
        _ => Ok(reading),
    };
    Some(Proposal::new(game.name, Basis::Convention, outcome))
}

fn boxes(mut key: Key, legend: &Legend) -> ReadError {
    for (index, _) in key.tally.used().filter(|(_, entry)| matches!(entry.symbol, "$" | "*")) {
        key.kinds[index] = Kind::Wall;
    }
    let message = "this Sokoban level has boxes, and a route cannot push them";
    let help = words("name the walls with ") + Setting::Wall(None) + ", with the boxes or without";
    ReadError::new(message, help).suggesting(key.settings(legend))
}
