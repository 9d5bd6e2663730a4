//! A maze file of any format: its cells and walls, and its ends.

use std::str::FromStr;

use super::ends::Ends;
use super::error::ReadError;
use super::message::Note;
use super::options::Options;
use super::reading::Reading;
use super::{choice, costs, ends, formats};
use crate::planner::{self, Terrain};
use crate::{Cell, Grid};

/// A grid with its ends, as a file gives it. Both ends are open cells.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Maze {
    grid: Grid,
    start: Cell,
    goals: Vec<Cell>,
    notes: Vec<Note>,
    printed_notes: Vec<String>,
}

impl Maze {
    /// The cells and walls.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// Where routes start.
    pub fn start(&self) -> Cell {
        self.start
    }

    /// Where routes may end, in reading order: at least one cell.
    pub fn goals(&self) -> &[Cell] {
        &self.goals
    }

    /// What was skipped or assumed, a line each, for the user to see.
    pub fn notes(&self) -> &[String] {
        &self.printed_notes
    }

    /// The same as [`Maze::notes`], for a program that spells options itself or warns of guesses.
    pub fn remarks(&self) -> &[Note] {
        &self.notes
    }
}

/// Reads a text with the default [`Options`].
impl FromStr for Maze {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        maze(text.as_bytes(), &Options::default())
    }
}

/// A maze file as it was read, before any end is assumed.
#[derive(Clone, Debug)]
pub struct Layout {
    reading: Reading,
    options: Options,
}

impl Layout {
    /// The cells and walls.
    pub fn grid(&self) -> &Grid {
        &self.reading.grid
    }

    /// The cells and walls, with what each cell costs to enter. That is 1 unless
    /// [`Options::costs`] or [`Options::terrain`] says otherwise.
    ///
    /// ```
    /// use mazeway::read::{self, Options};
    ///
    /// let layout = read::layout(b"1, 2.5, inf\n1, 1e3, 1", &Options::default().costs())?;
    /// assert_eq!(layout.terrain()?.cost((1, 1)), Some(1000.into()));
    /// assert!(!layout.grid().is_open((0, 2)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If there is not enough memory.
    pub fn terrain(&self) -> Result<Terrain, planner::Error> {
        costs::terrain(&self.reading)
    }

    /// Whether the options asked for costs.
    pub fn has_costs(&self) -> bool {
        self.reading.marks.costs.is_some()
    }

    /// The start that the file marks, if it marks exactly one.
    pub fn marked_start(&self) -> Option<Cell> {
        self.reading.marks.certain_start()
    }

    /// The goals that the file marks.
    pub fn marked_goals(&self) -> &[Cell] {
        self.reading.marks.certain_goals()
    }

    /// What was skipped or assumed in reading the cells and walls.
    pub fn remarks(&self) -> &[Note] {
        &self.reading.notes
    }

    /// The ends that the options ask for: none where one is free. Their notes begin with those of
    /// this layout.
    ///
    /// # Errors
    /// If an end that is needed is missing or in doubt, on a wall or off the grid.
    pub fn ends(&self) -> Result<Ends, ReadError> {
        let mut ends = ends::needed((&self.reading).into(), &self.options)?;
        ends.notes.splice(..0, self.remarks().iter().cloned());
        Ok(ends)
    }

    fn maze(&self) -> Result<Maze, ReadError> {
        let ends::BothEnds { start, goals, note } = ends::choose(&self.reading, &self.options)?;
        let notes: Vec<Note> = self.remarks().iter().cloned().chain(note).collect();
        Ok(Maze { grid: self.grid().clone(), start, goals, printed_notes: printed(&notes), notes })
    }
}

#[cfg(feature = "front-end")]
impl Layout {
    /// The option that gave the cells their costs, if one did.
    pub(crate) fn costs_by(&self) -> Option<super::Setting> {
        let by = if self.options.costs { super::Setting::Costs } else { super::Setting::Terrain };
        self.has_costs().then_some(by)
    }

    pub(crate) fn into_signs(self) -> super::Signs {
        super::Signs::of(self.reading, self.options)
    }
}

/// Reads a maze and its ends. For costs, or where an end may be free or a wall, use [`layout`].
///
/// # Errors
/// If the file is no maze, could be read in two ways, or leaves an end on a wall or off the grid.
pub fn maze(bytes: &[u8], options: &Options) -> Result<Maze, ReadError> {
    layout(bytes, options)?.maze()
}

/// Reads a maze whose ends do not matter, and gives the notes on it as [`Maze::notes`] does.
///
/// # Errors
/// If the file is no maze, or could be read in two ways.
pub fn grid(bytes: &[u8], options: &Options) -> Result<(Grid, Vec<String>), ReadError> {
    layout(bytes, &options.clone().any_start().any_goal())
        .map(|layout| (layout.grid().clone(), printed(layout.remarks())))
}

/// Reads a maze that need not have ends.
///
/// # Errors
/// If the file is no maze, or could be read in two ways.
pub fn layout(bytes: &[u8], options: &Options) -> Result<Layout, ReadError> {
    match formats::needs_decoder(bytes) {
        true => decoded_layout(bytes, options),
        false => plain_layout(bytes, options),
    }
}

/// [`layout`] for a file that needs a decoder. The page downloads this half only to read one.
pub fn decoded_layout(bytes: &[u8], options: &Options) -> Result<Layout, ReadError> {
    layout_from(&|options| formats::propose_decoded(bytes, options), options)
}

/// [`layout`] for a file that needs no decoder.
pub fn plain_layout(bytes: &[u8], options: &Options) -> Result<Layout, ReadError> {
    layout_from(&|options| formats::propose_plain(bytes, options), options)
}

type Proposer<'a> = &'a dyn Fn(&Options) -> Result<Vec<choice::Proposal>, ReadError>;

fn layout_from(propose: Proposer, options: &Options) -> Result<Layout, ReadError> {
    costs::check_terrain(options)?;
    let mut reading = match chosen(propose, options) {
        Ok(reading) => reading,
        Err(error) if options.for_text().is_some() => return Err(error),
        Err(error) => {
            return Err(costs::suggested(error, chosen(propose, &options.clone().costs())));
        }
    };
    reading.notes.extend(costs::unused_terrain(&reading, options));
    reading.marks.goals.sort_unstable();
    reading.marks.goals.dedup();
    Ok(Layout { reading, options: Options { named_file: None, ..options.clone() } })
}

fn chosen(propose: Proposer, options: &Options) -> Result<Reading, ReadError> {
    // A goal that may be a wall says nothing about which cells are open.
    let options = match options.allows_blocked_goal {
        true => &Options { to: None, ..options.clone() }.any_goal(),
        false => options,
    };
    choice::choose(propose(options)?, options)
}

fn printed(notes: &[Note]) -> Vec<String> {
    notes.iter().map(Note::to_string).collect()
}
