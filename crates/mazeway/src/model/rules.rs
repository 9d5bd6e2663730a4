//! What a route must do, besides never visiting a cell twice.

use super::{Cell, Error, Grid};

/// Where a route starts and ends, and what it must pass. Ask under them with
/// [`Solver::under`](crate::Solver::under).
///
/// A route is a sequence of cells, so its reverse is another route, and so is a loop run backwards.
/// With a free end, the route of no moves counts.
///
/// ```
/// use mazeway::Rules;
///
/// let key_then_door = Rules::between((0, 0), (9, 9)).via((4, 0)).via((4, 9));
/// let mow_the_lawn = Rules::starting_at((0, 0)).cover();
/// let patrol = Rules::round((0, 0)).visit((9, 0)).visit((0, 9));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct Rules {
    start: Option<Cell>,
    goal: Option<Cell>,
    is_loop: bool,
    waypoints: Vec<Waypoint>,
    visits: Vec<Cell>,
    covers: bool,
}

/// A cell that a route must pass in its turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Waypoint {
    /// Where it is.
    pub cell: Cell,
    /// How many moves from the start it must be, if it is pinned.
    pub moves: Option<u64>,
}

impl Rules {
    /// From one cell to another.
    pub fn between(from: impl Into<Cell>, to: impl Into<Cell>) -> Self {
        Self { start: Some(from.into()), goal: Some(to.into()), ..Self::anywhere() }
    }

    /// From a cell to anywhere.
    pub fn starting_at(from: impl Into<Cell>) -> Self {
        Self { start: Some(from.into()), ..Self::anywhere() }
    }

    /// From anywhere to a cell.
    pub fn ending_at(to: impl Into<Cell>) -> Self {
        Self { goal: Some(to.into()), ..Self::anywhere() }
    }

    /// From anywhere to anywhere.
    pub fn anywhere() -> Self {
        let (waypoints, visits) = Default::default();
        Self { start: None, goal: None, is_loop: false, waypoints, visits, covers: false }
    }

    /// From `start` to `goal`, either of which is free if it is `None`.
    pub fn with_ends(start: Option<Cell>, goal: Option<Cell>) -> Self {
        Self { start, goal, ..Self::anywhere() }
    }

    /// A loop: back to `start` with the last move, in 4 moves or more.
    pub fn round(start: impl Into<Cell>) -> Self {
        let start = start.into();
        Self { is_loop: true, ..Self::between(start, start) }
    }

    /// Also passes `cell`, no sooner than the waypoints given before. It may be an end.
    pub fn via(mut self, cell: impl Into<Cell>) -> Self {
        self.waypoints.push(Waypoint { cell: cell.into(), moves: None });
        self
    }

    /// [`Rules::via`], with the cell exactly so many `moves` from the start.
    pub fn via_at(mut self, cell: impl Into<Cell>, moves: u64) -> Self {
        self.waypoints.push(Waypoint { cell: cell.into(), moves: Some(moves) });
        self
    }

    /// Also passes `cell`, at any time. It may be an end.
    pub fn visit(mut self, cell: impl Into<Cell>) -> Self {
        self.visits.push(cell.into());
        self
    }

    /// Also passes every open cell.
    pub fn cover(self) -> Self {
        Self { covers: true, ..self }
    }

    /// The first cell, unless it is free.
    pub fn start(&self) -> Option<Cell> {
        self.start
    }

    /// The last cell, unless it is free. That of a loop is its start.
    pub fn goal(&self) -> Option<Cell> {
        self.goal
    }

    /// Whether the route is a loop.
    pub fn is_loop(&self) -> bool {
        self.is_loop
    }

    /// The cells to pass in order.
    pub fn waypoints(&self) -> &[Waypoint] {
        &self.waypoints
    }

    /// The cells to pass in any order.
    pub fn visits(&self) -> &[Cell] {
        &self.visits
    }

    /// Whether every open cell must be passed.
    pub fn covers(&self) -> bool {
        self.covers
    }

    /// The two ends, if these rules say nothing else.
    pub(crate) fn plain_ends(&self) -> Option<[Cell; 2]> {
        let is_plain =
            !self.is_loop && !self.covers && self.waypoints.is_empty() && self.visits.is_empty();
        Some([self.start?, self.goal?]).filter(|_| is_plain)
    }

    /// The waypoints' cells, and then the visits.
    pub(crate) fn stops(&self) -> impl Iterator<Item = Cell> {
        self.waypoints.iter().map(|waypoint| waypoint.cell).chain(self.visits.iter().copied())
    }

    /// Passes if every cell named is an open cell of `grid`.
    pub(crate) fn fit(&self, grid: &Grid) -> Result<(), Error> {
        for end in [self.start, self.goal].into_iter().flatten() {
            grid.checked_end(end)?;
        }
        self.stops().try_for_each(|cell| match grid.checked_end(cell) {
            Err(Error::OnWall { cell }) => Err(Error::WaypointOnWall { cell }),
            checked => checked.map(drop),
        })
    }
}
