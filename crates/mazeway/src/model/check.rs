//! The judge of routes. It walks the grid cell by cell and shares no code with any search.

use std::fmt;

use super::{Cell, Direction, Grid, Route};

/// What is wrong with a route. It prints as a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Flaw(pub(super) Kind);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Start(Cell),
    OtherStart { found: Cell, start: Cell },
    Move { number: u64, from: Cell, direction: Direction, fault: Fault },
    Jump { number: u64, from: Cell, to: Cell },
    End { reached: Cell, goal: Cell },
    Length { moves: u64, wanted: u64 },
    OpenLoop { reached: Cell, start: Cell },
    ShortLoop,
    MissedWaypoint(Cell),
    Order { early: Cell, late: Cell },
    Pin { cell: Cell, moves: u64, wanted: u64 },
    MissedVisit(Cell),
    Uncovered { first: Cell, others: u64 },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fault {
    LeavesGrid,
    HitsWall,
    Repeats,
}

impl Route {
    /// Whether this route is valid on `grid`, ends at `goal` and, if given, has so many `moves`.
    ///
    /// ```
    /// use mazeway::{Direction::*, Grid, Route};
    ///
    /// let room = Grid::from_fn(2, 2, |_| true)?;
    /// assert!(Route::new((0, 0), [Right, Down]).check(&room, (1, 1), Some(2)).is_ok());
    /// let flaw = Route::new((0, 0), [Right, Left]).check(&room, (1, 1), None).unwrap_err();
    /// assert_eq!(flaw.bad_move(), Some(2));
    /// # Ok::<(), mazeway::Error>(())
    /// ```
    ///
    /// # Errors
    /// The first [`Flaw`] along the route.
    pub fn check(
        &self,
        grid: &Grid,
        goal: impl Into<Cell>,
        moves: Option<u64>,
    ) -> Result<(), Flaw> {
        let (reached, goal) = (self.walk(grid, false).map_err(Flaw)?, goal.into());
        if reached != goal {
            return Err(Flaw(Kind::End { reached, goal }));
        }
        self.check_length(moves).map_err(Flaw)
    }

    pub(super) fn check_length(&self, wanted: Option<u64>) -> Result<(), Kind> {
        let moves = self.moves();
        let missed = wanted.filter(|&wanted| wanted != moves);
        missed.map_or(Ok(()), |wanted| Err(Kind::Length { moves, wanted }))
    }

    /// [`Route::check`], for a route that must also start at `start`.
    pub(crate) fn check_from(
        &self,
        grid: &Grid,
        start: Cell,
        goal: Cell,
        moves: Option<u64>,
    ) -> Result<(), Flaw> {
        if self.start() != start {
            return Err(Flaw::elsewhere(self.start(), start));
        }
        self.check(grid, goal, moves)
    }

    /// Makes every move, and returns the last cell. That may be the first if the route `may_close`.
    pub(super) fn walk(&self, grid: &Grid, may_close: bool) -> Result<Cell, Kind> {
        let mut at = self.start();
        if !grid.is_open(at) {
            return Err(Kind::Start(at));
        }
        // Marks cover only the route's own rectangle, so a short route on a huge grid is cheap.
        let (mut low, mut high) = (at, at);
        for cell in self.cells().take_while(|&cell| grid.contains(cell)) {
            low = Cell::new(low.row.min(cell.row), low.col.min(cell.col));
            high = Cell::new(high.row.max(cell.row), high.col.max(cell.col));
        }
        let width = high.col - low.col + 1;
        let mut seen = vec![0u8; ((high.row - low.row + 1) * width).div_ceil(8)];
        let mut is_new = |cell: Cell| {
            let index = (cell.row - low.row) * width + cell.col - low.col;
            seen[index / 8] ^= 1 << (index % 8);
            seen[index / 8] >> (index % 8) & 1 != 0
        };
        is_new(at);
        for (number, direction) in (1..).zip(self.directions()) {
            let next = at.step(direction);
            let fault = if !grid.contains(next) {
                Fault::LeavesGrid
            } else if !grid.can_move(at, direction) {
                Fault::HitsWall
            } else if !(is_new(next) || may_close && number == self.moves() && next == self.start())
            {
                Fault::Repeats
            } else {
                at = next;
                continue;
            };
            return Err(Kind::Move { number, from: at, direction, fault });
        }
        Ok(at)
    }
}

impl Flaw {
    /// A route that `begins` somewhere other than its `start`.
    pub(crate) fn elsewhere(begins: Cell, start: Cell) -> Self {
        Self(Kind::OtherStart { found: begins, start })
    }

    /// A route given as cells, two of which are not neighbours.
    pub(crate) fn jump(number: u64, from: Cell, to: Cell) -> Self {
        Self(Kind::Jump { number, from, to })
    }

    /// The number of the first bad move, counted from 1, if a move is to blame.
    pub fn bad_move(&self) -> Option<u64> {
        match self.0 {
            Kind::Move { number, .. } | Kind::Jump { number, .. } => Some(number),
            _ => None,
        }
    }
}

impl fmt::Display for Flaw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Kind::Start(cell) => write!(f, "the route starts at {cell}, which is not an open cell"),
            Kind::OtherStart { found, start } => {
                write!(f, "the route begins at {found}, not at the start {start}")
            }
            Kind::Move { number, from, direction, fault } => {
                write!(f, "move {number} ({direction} from {from}) ")?;
                match fault {
                    Fault::LeavesGrid => write!(f, "leaves the maze"),
                    Fault::HitsWall => write!(f, "runs into a wall"),
                    Fault::Repeats => write!(f, "visits {} again", from.step(direction)),
                }
            }
            Kind::Jump { number, from, to } => {
                write!(f, "move {number} goes from {from} to {to}, which is not next to it")
            }
            Kind::End { reached, goal } => {
                write!(f, "the route ends at {reached}, but the goal is {goal}")
            }
            Kind::Length { moves, wanted } => {
                write!(f, "the route's length in moves is {moves}, not {wanted}")
            }
            Kind::OpenLoop { reached, start } => {
                write!(f, "the route ends at {reached}, but a loop must return to {start}")
            }
            Kind::ShortLoop => write!(f, "a loop has 4 moves or more"),
            Kind::MissedWaypoint(cell) => write!(f, "the route misses the waypoint {cell}"),
            Kind::Order { early, late } => {
                write!(f, "the route passes the waypoint {early} before {late}, not after it")
            }
            Kind::Pin { cell, moves, wanted } => {
                write!(
                    f,
                    "the route is at the waypoint {cell} after move {moves}, not move {wanted}"
                )
            }
            Kind::MissedVisit(cell) => write!(f, "the route must visit {cell}, but misses it"),
            Kind::Uncovered { first, others } => {
                write!(f, "the route must cover every open cell, but misses {first}")?;
                if others == 0 { Ok(()) } else { write!(f, " and {others} more") }
            }
        }
    }
}

impl std::error::Error for Flaw {}
