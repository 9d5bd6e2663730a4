//! A start and the moves from it.

use std::fmt;

use super::{Cell, Direction};

/// A start and the moves from it. It prints as one letter a move, such as `RRDL`.
///
/// A route from a [`Solver`](crate::Solver) stays on open cells and never repeats one, but for
/// the start of a loop. For any other, [`Route::check`] tells.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Route {
    start: Cell,
    directions: Vec<Direction>,
}

impl Route {
    /// The route that makes these moves from `start`, valid or not.
    pub fn new(start: impl Into<Cell>, directions: impl IntoIterator<Item = Direction>) -> Self {
        Self { start: start.into(), directions: directions.into_iter().collect() }
    }

    /// The length: one less than the number of cells.
    pub fn moves(&self) -> u64 {
        self.directions.len() as u64
    }

    /// The first cell.
    pub fn start(&self) -> Cell {
        self.start
    }

    /// The last cell, found by making every move.
    pub fn end(&self) -> Cell {
        self.directions().fold(self.start, Cell::step)
    }

    /// The moves in order.
    pub fn directions(
        &self,
    ) -> impl DoubleEndedIterator<Item = Direction> + ExactSizeIterator + '_ {
        self.directions.iter().copied()
    }

    /// The cells in order, both ends included.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + '_ {
        let mut directions = self.directions();
        std::iter::successors(Some(self.start), move |cell| Some(cell.step(directions.next()?)))
    }

    /// The route over `cells`, of which there is at least one, and each is beside the one before.
    pub(crate) fn over(mut cells: impl Iterator<Item = Cell>) -> Self {
        let start = cells.next().unwrap_or_default();
        let mut at = start;
        Self::new(start, cells.filter_map(|next| std::mem::replace(&mut at, next).way_to(next)))
    }

    /// The part from after so many moves until after so many.
    pub(crate) fn part(&self, [first, last]: [u64; 2]) -> Self {
        let start = self.directions().take(first as usize).fold(self.start, Cell::step);
        Self::new(start, self.directions[first as usize..last as usize].iter().copied())
    }

    /// The same cells, last first.
    pub(crate) fn reversed(&self) -> Self {
        Self::new(self.end(), self.directions().rev().map(Direction::opposite))
    }

    pub(crate) fn followed_by(mut self, more: impl IntoIterator<Item = Direction>) -> Self {
        self.directions.extend(more);
        self
    }
}

impl fmt::Display for Route {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.directions().map(Direction::letter).collect::<String>())
    }
}

impl fmt::Debug for Route {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Route({} {self})", self.start)
    }
}
