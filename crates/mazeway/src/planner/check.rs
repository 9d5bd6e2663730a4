//! The judge of priced routes. It walks cell by cell and adds up exact costs, and shares neither
//! its moves nor its arithmetic with any search.

use std::fmt;

use super::heading::Heading;
use super::weight::Decimal;
use super::{Cost, Diagonals, Movement, PricedRoute, Terrain};
use crate::model::{Bits, Cell, Grid};

/// What is wrong with a list of cells. It prints as a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Flaw(Kind);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Kind {
    Empty,
    Start(Cell),
    OtherStart { found: Cell, start: Cell },
    Move { number: u64, from: Cell, to: Cell, fault: Fault },
    End { reached: Cell, goal: Cell },
    Length { moves: u64, wanted: u64 },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Fault {
    Jumps,
    LeavesGrid,
    HitsWall,
    IsDiagonal,
    CutsCorner,
    SlipsThrough,
    Repeats,
}

impl PricedRoute {
    /// Prices `cells`, if they are a valid route from `start` to `goal` with, if given, so many
    /// `moves`. It does not tell whether a cheaper one exists.
    ///
    /// ```
    /// use mazeway::Cell;
    /// use mazeway::planner::{Movement, PricedRoute, Terrain};
    ///
    /// let terrain = Terrain::from_slice(2, 2, &[1.0, 0.1, 5.0, 0.2])?;
    /// let cells = [(0, 0), (0, 1), (1, 1)].map(Cell::from);
    /// let route = PricedRoute::check(&terrain, Movement::default(), cells, (0, 0), (1, 1), None)?;
    /// assert_eq!(route.cost().to_string(), "0.3");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// The first [`Flaw`] along the route.
    pub fn check(
        terrain: &Terrain,
        movement: Movement,
        cells: impl IntoIterator<Item = Cell>,
        start: impl Into<Cell>,
        goal: impl Into<Cell>,
        moves: Option<u64>,
    ) -> Result<Self, Flaw> {
        let (start, goal, mut cells) = (start.into(), goal.into(), cells.into_iter());
        match cells.next().ok_or(Flaw(Kind::Empty))? {
            found if found != start => return Err(Flaw(Kind::OtherStart { found, start })),
            _ if !terrain.grid().is_open(start) => return Err(Flaw(Kind::Start(start))),
            _ => {}
        }
        let route = walk(terrain, movement, start, cells).map_err(Flaw)?;
        match moves.filter(|&wanted| wanted != route.moves()) {
            _ if route.end() != goal => Err(Flaw(Kind::End { reached: route.end(), goal })),
            Some(wanted) => Err(Flaw(Kind::Length { moves: route.moves(), wanted })),
            None => Ok(route),
        }
    }
}

fn walk(
    terrain: &Terrain,
    movement: Movement,
    start: Cell,
    rest: impl Iterator<Item = Cell>,
) -> Result<PricedRoute, Kind> {
    let grid = terrain.grid();
    let mut seen = Bits::zeros(grid.cells());
    let (mut from, mut headings, mut turns) = (start, Vec::<Heading>::new(), 0);
    let [mut straight, mut diagonal] = [Sum::default(), Sum::default()];
    for (number, to) in (1..).zip(rest) {
        seen.set(grid.index(from), true);
        let flaw = |fault| Kind::Move { number, from, to, fault };
        let heading = judge_move(grid, movement, from, to).map_err(flaw)?;
        if seen.get(grid.index(to)) {
            return Err(flaw(Fault::Repeats));
        }
        let sum = if heading.is_diagonal() { &mut diagonal } else { &mut straight };
        sum.add(terrain.weights.decimal(grid.index(to)));
        turns += u64::from(headings.last().is_some_and(|&last| last != heading));
        headings.push(heading);
        from = to;
    }
    let factor = movement.diagonal_cost.map_or_else(Cost::root_two, Cost::of_decimal);
    let turn = movement.turn_cost.map_or_else(Cost::default, Cost::of_decimal);
    let cost =
        straight.total().plus(&diagonal.total().times(&factor)).plus(&turn.times(&turns.into()));
    Ok(PricedRoute::new(start, headings, cost))
}

/// An exact sum. Most costs of a terrain have one exponent, and those add up without big numbers.
#[derive(Default)]
struct Sum {
    earlier: Cost,
    latest: Option<Decimal>,
}

impl Sum {
    fn add(&mut self, cost: Decimal) {
        if let Some(latest) = self.latest.as_mut().filter(|it| it.exponent == cost.exponent)
            && let Some(digits) = latest.digits.checked_add(cost.digits)
        {
            latest.digits = digits;
        } else {
            *self = Self { earlier: self.total(), latest: Some(cost) };
        }
    }

    fn total(&self) -> Cost {
        self.earlier.plus(&self.latest.map(Cost::of_decimal).unwrap_or_default())
    }
}

fn judge_move(grid: &Grid, movement: Movement, from: Cell, to: Cell) -> Result<Heading, Fault> {
    let heading = Heading::among(u8::MAX).find(|way| way.step(from) == to).ok_or(Fault::Jumps)?;
    let passes = |a: Cell, b: Cell| a.way_to(b).is_some_and(|way| grid.can_move(a, way));
    if !grid.contains(to) {
        return Err(Fault::LeavesGrid);
    } else if !heading.is_diagonal() {
        return if passes(from, to) { Ok(heading) } else { Err(Fault::HitsWall) };
    }
    let rule = movement.diagonals.ok_or(Fault::IsDiagonal)?;
    if !grid.is_open(to) || grid.is_water(from) != grid.is_water(to) {
        return Err(Fault::HitsWall);
    }
    let corners = [Cell::new(from.row, to.col), Cell::new(to.row, from.col)];
    match (rule, corners.iter().filter(|&&by| passes(from, by) && passes(by, to)).count()) {
        (Diagonals::Clear | Diagonals::Corner, 0) => Err(Fault::SlipsThrough),
        (Diagonals::Clear, 1) => Err(Fault::CutsCorner),
        _ => Ok(heading),
    }
}

impl Flaw {
    /// The number of the first bad move, counted from 1, if a move is to blame.
    pub fn bad_move(&self) -> Option<u64> {
        if let Kind::Move { number, .. } = self.0 { Some(number) } else { None }
    }
}

impl fmt::Display for Flaw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        use crate::model::Flaw as Plain;
        match self.0 {
            Kind::Empty => write!(f, "the route has no cells"),
            Kind::Start(cell) => write!(f, "the route starts at {cell}, which is not an open cell"),
            Kind::OtherStart { found, start } => Plain::elsewhere(found, start).fmt(f),
            Kind::Move { number, from, to, fault } => {
                let what = match fault {
                    Fault::Jumps => return Plain::jump(number, from, to).fmt(f),
                    Fault::Repeats => {
                        return write!(f, "move {number} (from {from}) visits {to} again");
                    }
                    // Letters can lead above row 0, where a cell has no number to print.
                    Fault::LeavesGrid => {
                        return write!(f, "move {number} (from {from}) leaves the maze");
                    }
                    Fault::HitsWall => "runs into a wall",
                    Fault::IsDiagonal => "is diagonal, and diagonal moves are not allowed",
                    Fault::CutsCorner => "cuts the corner of a wall",
                    Fault::SlipsThrough => "slips between two walls",
                };
                write!(f, "move {number} (from {from} to {to}) {what}")
            }
            Kind::End { reached, goal } => {
                write!(f, "the route ends at {reached}, but the goal is {goal}")
            }
            Kind::Length { moves, wanted } => {
                write!(f, "the route's length in moves is {moves}, not {wanted}")
            }
        }
    }
}

impl std::error::Error for Flaw {}
