//! A route that may have diagonal moves, with its cost.

use std::fmt;

use super::Cost;
use super::heading::Heading;
use crate::model::{Cell, Route};

/// A valid route with its cost, from a [`Planner`](super::Planner) or from [`PricedRoute::check`].
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct PricedRoute {
    start: Cell,
    headings: Vec<Heading>,
    cost: Cost,
}

impl PricedRoute {
    pub(super) fn new(start: Cell, headings: Vec<Heading>, cost: Cost) -> Self {
        Self { start, headings, cost }
    }

    /// The costs of the cells entered and of the turns made. The start's own cost is not paid.
    pub fn cost(&self) -> &Cost {
        &self.cost
    }

    /// One less than the number of cells. A diagonal move is one move.
    pub fn moves(&self) -> u64 {
        self.headings.len() as u64
    }

    /// The changes of direction.
    pub fn turns(&self) -> u64 {
        self.headings.windows(2).filter(|pair| pair[0] != pair[1]).count() as u64
    }

    /// The first cell.
    pub fn start(&self) -> Cell {
        self.start
    }

    /// The last cell, found by making every move.
    pub fn end(&self) -> Cell {
        self.headings.iter().fold(self.start, |cell, heading| heading.step(cell))
    }

    /// The cells in order, both ends included.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + '_ {
        let mut headings = self.headings.iter();
        std::iter::successors(Some(self.start), move |&cell| Some(headings.next()?.step(cell)))
    }

    /// The same route as a [`Route`], which prints as letters, unless it has a diagonal move.
    pub fn to_route(&self) -> Option<Route> {
        let directions = self.headings.iter().map(|heading| heading.direction());
        Some(Route::new(self.start, directions.collect::<Option<Vec<_>>>()?))
    }
}

impl fmt::Debug for PricedRoute {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "PricedRoute(")?;
        self.cells().try_for_each(|cell| write!(f, "{cell} "))?;
        write!(f, "for {})", self.cost)
    }
}
