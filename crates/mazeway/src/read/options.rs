//! What the user says about a file: its symbols and costs, the ends, and how to see a picture.

use std::fmt;
use std::sync::Arc;

use crate::Cell;
use crate::planner::Weight;

/// How to read a maze. The default needs nothing said about the usual formats.
///
/// A symbol is one character, or a whole field such as `-1` where cells are separated.
///
/// ```
/// use mazeway::{Cell, read};
///
/// let options = read::Options::default().wall("-1").start("1").goal("2");
/// let maze = read::maze(b"[[1, 0, 0], [0, 2, -1]]", &options)?;
/// assert_eq!(maze.goals(), [Cell::new(1, 1)]);
/// # Ok::<(), read::ReadError>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Options {
    pub(super) walls: Vec<String>,
    pub(super) start: Option<String>,
    pub(super) goal: Option<String>,
    pub(super) from: Option<Cell>,
    pub(super) to: Option<Cell>,
    /// For the start and the goal, whether the question needs none.
    pub(super) is_free: [bool; 2],
    pub(super) allows_blocked_goal: bool,
    pub(super) costs: bool,
    pub(super) terrain: Vec<(String, Weight)>,
    pub(super) light_walls: bool,
    /// Rows and columns.
    pub(super) size: Option<(usize, usize)>,
    pub(super) named_file: Option<Arc<Vec<u8>>>,
}

impl Options {
    /// Adds a wall symbol. Once one is given, every symbol that is no wall or mark is floor.
    pub fn wall(mut self, symbol: impl Into<String>) -> Self {
        self.walls.push(symbol.into());
        self
    }

    /// The symbol that marks the start, in place of `S` and `A`.
    pub fn start(mut self, symbol: impl Into<String>) -> Self {
        self.start = Some(symbol.into());
        self
    }

    /// The symbol that marks a goal, in place of `D`, `E`, `G`, `F` and `B`.
    pub fn goal(mut self, symbol: impl Into<String>) -> Self {
        self.goal = Some(symbol.into());
        self
    }

    /// The start, whatever the file marks.
    pub fn from(mut self, cell: impl Into<Cell>) -> Self {
        self.from = Some(cell.into());
        self
    }

    /// The one goal, whatever the file marks.
    pub fn to(mut self, cell: impl Into<Cell>) -> Self {
        self.to = Some(cell.into());
        self
    }

    /// No start is needed, so [`Layout::ends`](super::Layout::ends) neither assumes nor misses one.
    pub fn any_start(mut self) -> Self {
        self.is_free[0] = true;
        self
    }

    /// No goal is needed, so [`Layout::ends`](super::Layout::ends) neither assumes nor misses one.
    pub fn any_goal(mut self) -> Self {
        self.is_free[1] = true;
        self
    }

    /// In [`Layout::ends`](super::Layout::ends), a given or an assumed goal may be a wall.
    pub fn allow_blocked_goal(mut self) -> Self {
        self.allows_blocked_goal = true;
        self
    }

    /// Each number is the cost of entering its cell, for [`Layout::terrain`](super::Layout::terrain).
    /// Packed digits are a cell each. 0, a negative number, `inf`, `nan` and `#` are walls.
    pub fn costs(mut self) -> Self {
        self.costs = true;
        self
    }

    /// Adds a symbol for floor that has a positive, finite `cost` to enter. Other floor costs 1.
    pub fn terrain(mut self, symbol: impl Into<String>, cost: impl Into<Weight>) -> Self {
        self.terrain.push((symbol.into(), cost.into()));
        self
    }

    /// In a picture, the walls are lighter than the floor.
    pub fn light_walls(mut self) -> Self {
        self.light_walls = true;
        self
    }

    /// The rows and columns of cells in a picture.
    pub fn size(mut self, rows: usize, cols: usize) -> Self {
        self.size = Some((rows, cols));
        self
    }

    /// The content of the file that [`named_file`](super::named_file) asks for.
    pub fn named_file(mut self, bytes: impl Into<Vec<u8>>) -> Self {
        self.named_file = Some(Arc::new(bytes.into()));
        self
    }

    /// Applies a setting, as from [`ReadError::suggestion`](super::ReadError::suggestion). One
    /// that lacks its value changes nothing.
    pub fn with(self, setting: &Setting) -> Self {
        match setting {
            Setting::Wall(symbol) => symbol.iter().fold(self, Self::wall),
            Setting::Start(symbol) => symbol.iter().fold(self, Self::start),
            Setting::Goal(symbol) => symbol.iter().fold(self, Self::goal),
            Setting::From(cell) => cell.iter().copied().fold(self, Self::from),
            Setting::To(cell) => cell.iter().copied().fold(self, Self::to),
            Setting::Costs => self.costs(),
            Setting::AnyStart => self.any_start(),
            Setting::AnyGoal => self.any_goal(),
            Setting::Terrain | Setting::Named(_) => self,
            Setting::LightWalls => self.light_walls(),
            Setting::Size(size) => Self { size: size.or(self.size), ..self },
        }
    }

    /// An option that is set and applies to text alone.
    pub(super) fn for_text(&self) -> Option<Setting> {
        (self.walls.first().map(|_| Setting::Wall(None)))
            .or(self.start.as_ref().map(|_| Setting::Start(None)))
            .or(self.goal.as_ref().map(|_| Setting::Goal(None)))
            .or(self.terrain.first().map(|_| Setting::Terrain))
            .or(self.costs.then_some(Setting::Costs))
    }

    /// An option that is set and applies to pictures alone.
    pub(super) fn for_pictures(&self) -> Option<Setting> {
        self.light_walls.then_some(Setting::LightWalls).or(self.size.map(|_| Setting::Size(None)))
    }

    pub(super) fn symbols(&self) -> impl Iterator<Item = &str> {
        let terrain = self.terrain.iter().map(|(symbol, _)| symbol);
        self.walls.iter().chain(&self.start).chain(&self.goal).chain(terrain).map(String::as_str)
    }

    /// Whether the user made a symbol of `character`, so that it is no separator or bracket.
    pub(super) fn names(&self, character: char) -> bool {
        self.symbols().any(|symbol| symbol.chars().eq([character]))
    }
}

/// One of the [`Options`] as a message names it, with a value if the message proposes one.
///
/// It prints as the call that sets it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Setting {
    /// [`Options::wall`].
    Wall(Option<String>),
    /// [`Options::start`].
    Start(Option<String>),
    /// [`Options::goal`].
    Goal(Option<String>),
    /// [`Options::from`].
    From(Option<Cell>),
    /// [`Options::to`].
    To(Option<Cell>),
    /// [`Options::any_start`].
    AnyStart,
    /// [`Options::any_goal`].
    AnyGoal,
    /// [`Options::costs`].
    Costs,
    /// [`Options::terrain`].
    Terrain,
    /// [`Options::light_walls`].
    LightWalls,
    /// [`Options::size`]: rows and columns.
    Size(Option<(usize, usize)>),
    /// An option of a front end's question, by the name of the command's flag. No reader names one.
    #[doc(hidden)]
    Named(&'static str),
}

impl fmt::Display for Setting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = |symbol: &Option<String>| symbol.as_ref().map(|symbol| format!("{symbol:?}"));
        let pair = |cell: &Option<Cell>| cell.map(|cell| format!("({}, {})", cell.row, cell.col));
        let (method, arguments) = match self {
            Self::Wall(symbol) => ("wall", text(symbol)),
            Self::Start(symbol) => ("start", text(symbol)),
            Self::Goal(symbol) => ("goal", text(symbol)),
            Self::From(cell) => ("from", pair(cell)),
            Self::To(cell) => ("to", pair(cell)),
            Self::AnyStart => ("any_start", None),
            Self::AnyGoal => ("any_goal", None),
            Self::Named(name) => return f.write_str(name),
            Self::Costs => ("costs", None),
            Self::Terrain => ("terrain", None),
            Self::LightWalls => ("light_walls", None),
            Self::Size(size) => ("size", size.map(|(rows, cols)| format!("{rows}, {cols}"))),
        };
        write!(f, "Options::{method}")?;
        arguments.map_or(Ok(()), |arguments| write!(f, "({arguments})"))
    }
}
