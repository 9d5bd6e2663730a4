//! Places on a grid and the four ways to leave one.

use std::fmt;

/// A place on a grid, counted from zero at the top left. It prints as `ROW,COL`.
///
/// Wherever a cell is asked for, a `(row, col)` pair will do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    /// How many rows lie above.
    pub row: usize,
    /// How many columns lie to the left.
    pub col: usize,
}

impl Cell {
    /// The cell in `row` and `col`.
    pub const fn new(row: usize, col: usize) -> Self {
        Self { row, col }
    }

    /// The Manhattan distance.
    pub(crate) fn moves_without_walls(self, other: Self) -> usize {
        self.row.abs_diff(other.row) + self.col.abs_diff(other.col)
    }

    /// Its colour on a chessboard, 0 or 1. Each move changes it.
    pub(crate) fn colour(self) -> usize {
        (self.row + self.col) % 2
    }

    /// The next cell that way. Past the top or left edge it wraps to a cell that no grid has.
    #[inline]
    pub(crate) fn step(self, direction: Direction) -> Self {
        // The branches of a `match` would be mispredicted all along a route, and a table that is no
        // constant is written to the stack at each step.
        const STEPS: &[(isize, isize); 4] = &[(-1, 0), (0, 1), (1, 0), (0, -1)];
        let (down, right) = STEPS[direction as usize];
        Self::new(self.row.wrapping_add_signed(down), self.col.wrapping_add_signed(right))
    }

    /// The move to `next`, if that is beside this cell.
    pub(crate) fn way_to(self, next: Self) -> Option<Direction> {
        Direction::ALL.into_iter().find(|&way| self.step(way) == next)
    }
}

impl From<(usize, usize)> for Cell {
    fn from((row, col): (usize, usize)) -> Self {
        Self { row, col }
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.row, self.col)
    }
}

/// One move. It prints as `U`, `R`, `D` or `L`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Direction {
    /// To the row above.
    Up,
    /// To the next column.
    Right,
    /// To the row below.
    Down,
    /// To the previous column.
    Left,
}

impl Direction {
    /// All four, clockwise from `Up`.
    pub const ALL: [Self; 4] = [Self::Up, Self::Right, Self::Down, Self::Left];

    /// The move that undoes this one.
    pub const fn opposite(self) -> Self {
        Self::ALL[self as usize ^ 2]
    }

    /// The number of the next cell this way, where cells are numbered in reading order.
    #[inline]
    pub(crate) fn next_index(self, index: usize, cols: usize) -> usize {
        index.wrapping_add([cols.wrapping_neg(), 1, cols, usize::MAX][self as usize])
    }

    pub(crate) const fn letter(self) -> char {
        b"URDL"[self as usize] as char
    }
}

impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.letter().fmt(f)
    }
}
