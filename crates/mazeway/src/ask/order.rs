//! What a user asks to have generated.

use std::fmt::{self, Display};
use std::str::FromStr;

use super::Error;
use crate::draw::Picture;
use crate::generate::{self, Generated};
use crate::judge;
use crate::model::{Answer, Budget};
use crate::puzzle::{self, Generator, Puzzle};
use crate::read::{Setting, words};

const DEFAULT_WALL_SHARE: f64 = 0.25;
const DEFAULT_CASES: usize = 20;

/// What can be generated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Scattered walls.
    Random,
    /// Corridors without loops.
    Perfect,
    /// Corridors with loops in place of dead ends.
    Braided,
    /// Rooms with doors.
    Rooms,
    /// A Numbrix with one solution.
    Numbrix,
    /// A Zip with one solution.
    Zip,
    /// A test file for OpenJudge 3752.
    Labyrinth,
    /// A test file for HDU 1010.
    Tempter,
}

impl Kind {
    const NAMES: [(Self, &str); 8] = [
        (Self::Random, "random"),
        (Self::Perfect, "perfect"),
        (Self::Braided, "braided"),
        (Self::Rooms, "rooms"),
        (Self::Numbrix, "numbrix"),
        (Self::Zip, "zip"),
        (Self::Labyrinth, "labyrinth"),
        (Self::Tempter, "tempter"),
    ];
}

impl FromStr for Kind {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let named = Self::NAMES.iter().find(|(_, name)| text.eq_ignore_ascii_case(name));
        named.map(|&(kind, _)| kind).ok_or_else(|| {
            let names = Self::NAMES.map(|(_, name)| name).join(", ");
            Error::question(format!("the kinds are {names}, and not {text:?}"))
        })
    }
}

/// The options of a generator. Each is refused by the kinds that have no use for it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Order {
    /// Rows and columns. A test file may leave them to chance.
    pub size: Option<(usize, usize)>,
    /// Whether the walls stand between the cells.
    pub thin: bool,
    /// The chance of a wall.
    pub wall_share: Option<f64>,
    /// The fewest clues to keep.
    pub clues: Option<usize>,
    /// The cases in a test file.
    pub cases: Option<usize>,
    /// Whether the cases also break slow solutions.
    pub strong: bool,
}

/// What was generated. It prints as the text of its file.
pub enum Made {
    /// A maze.
    Maze(Generated),
    /// A puzzle.
    Puzzle(Puzzle),
    /// A judge's test file. Its cases are made as it prints, so it may be of any length.
    File(Box<dyn Display + Send + Sync>),
}

impl Order {
    /// Makes one of this `kind`. Only a puzzle spends the budget, and can be undecided.
    pub fn make(&self, kind: Kind, seed: u64, budget: &Budget) -> Result<Answer<Made>, Error> {
        self.check(kind)?;
        let Self { size, thin, wall_share, .. } = *self;
        let sized = |what: &str, example| {
            let needs = words(format!("a {what} needs a size, such as "));
            size.ok_or_else(|| Error::question(needs + Setting::Size(Some(example))))
        };
        let maze = |kind| {
            let (rows, cols) = sized("maze", (21, 41))?;
            Ok(Answer::Found(Made::Maze(generate::maze(kind, rows, cols, seed)?)))
        };
        let puzzle = |kind| {
            let (rows, cols) = sized("puzzle", (9, 9))?;
            let generator = Generator::new(kind, rows, cols).clues(self.clues.unwrap_or(0));
            let answer = generator.wall_share(wall_share.unwrap_or(0.0)).generate(seed, budget)?;
            Ok(answer.map(Made::Puzzle, drop))
        };
        let file = |text: Box<dyn Display + Send + Sync>| Ok(Answer::Found(Made::File(text)));
        let cases = self.cases.unwrap_or(DEFAULT_CASES);
        match kind {
            Kind::Random => maze(generate::Kind::Random(wall_share.unwrap_or(DEFAULT_WALL_SHARE))),
            Kind::Perfect if thin => maze(generate::Kind::ThinPerfect),
            Kind::Perfect => maze(generate::Kind::Perfect),
            Kind::Braided if thin => maze(generate::Kind::ThinBraided),
            Kind::Braided => maze(generate::Kind::Braided),
            Kind::Rooms => maze(generate::Kind::Rooms),
            Kind::Numbrix => puzzle(puzzle::Kind::Numbrix),
            Kind::Zip => puzzle(puzzle::Kind::Zip),
            Kind::Labyrinth => file(Box::new(generate::labyrinth(size, seed)?)),
            Kind::Tempter if self.strong => {
                file(Box::new(judge::strong_tempter(size, cases, seed)?))
            }
            Kind::Tempter => file(Box::new(generate::tempter(size, cases, seed)?)),
        }
    }

    fn check(&self, kind: Kind) -> Result<(), Error> {
        let options: [(_, _, &[Kind]); 5] = [
            ("thin", self.thin, &[Kind::Perfect, Kind::Braided]),
            ("wall-share", self.wall_share.is_some(), &[Kind::Random, Kind::Zip]),
            ("clues", self.clues.is_some(), &[Kind::Numbrix, Kind::Zip]),
            ("cases", self.cases.is_some(), &[Kind::Tempter]),
            ("strong", self.strong, &[Kind::Tempter]),
        ];
        let misplaced = options.iter().find(|(_, given, takers)| *given && !takers.contains(&kind));
        let Some(&(option, _, takers)) = misplaced else { return Ok(()) };
        let names = Kind::NAMES.iter().filter(|(kind, _)| takers.contains(kind));
        let names = Vec::from_iter(names.map(|(_, name)| format!("`{name}`"))).join(" and ");
        let take = if takers.len() == 1 { "takes" } else { "take" };
        Err(Error::question(words(format!("only {names} {take} ")) + Setting::Named(option)))
    }
}

impl Made {
    /// A sheet fit to print, unless this is a test file.
    pub fn picture(&self) -> Option<Picture<'_>> {
        match self {
            Self::Maze(maze) => {
                Some(Picture::new(maze.grid(), maze.start(), maze.goal()).for_print())
            }
            Self::Puzzle(puzzle) => Some(Picture::puzzle(puzzle)),
            Self::File(_) => None,
        }
    }
}

impl Display for Made {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Maze(maze) => maze.fmt(f),
            Self::Puzzle(puzzle) => puzzle.fmt(f),
            Self::File(text) => text.fmt(f),
        }
    }
}
