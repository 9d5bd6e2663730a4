//! Which moves there are, and what they add to the cost of a cell.

use super::weight::Decimal;
use super::{Error, Weight};

/// When a diagonal move between two open cells is allowed. It goes by the two L-shaped ways round,
/// which in a maze of blocks are the two cells beside the move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Diagonals {
    /// Both ways round must be passable. This is the rule of Moving AI's benchmarks.
    Clear,
    /// One way round must be passable, so a move may cut a corner.
    Corner,
    /// Neither need be, so a move may slip between two walls.
    Always,
}

/// How a unit moves. By default it goes up, down, left and right, and turns for free.
///
/// ```
/// use mazeway::planner::{Diagonals, Movement};
///
/// let robot = Movement::default().diagonals(Diagonals::Clear).turn_cost(2.5)?.fewest_turns();
/// # Ok::<(), mazeway::planner::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct Movement {
    pub(super) diagonals: Option<Diagonals>,
    /// `None` is √2.
    pub(super) diagonal_cost: Option<Decimal>,
    /// Never `Some` of 0.
    pub(super) turn_cost: Option<Decimal>,
    pub(super) fewest_turns: bool,
}

impl Movement {
    /// Allows diagonal moves.
    pub fn diagonals(self, rule: Diagonals) -> Self {
        Self { diagonals: Some(rule), ..self }
    }

    /// Makes a diagonal move cost `factor` times its cell's cost, in place of √2 times.
    ///
    /// # Errors
    /// [`Error::DiagonalCost`] unless `factor` is finite and above 0.
    pub fn diagonal_cost(self, factor: impl Into<Weight>) -> Result<Self, Error> {
        let factor = Some(factor.into()).filter(|factor| !factor.is_wall());
        Ok(Self { diagonal_cost: Some(factor.ok_or(Error::DiagonalCost)?.decimal()), ..self })
    }

    /// Adds `cost` at each change of direction, by whatever angle. The first move is no turn.
    ///
    /// # Errors
    /// [`Error::TurnCost`] if `cost` is negative or not finite.
    pub fn turn_cost(self, cost: impl Into<Weight>) -> Result<Self, Error> {
        match cost.into() {
            cost if cost.to_f64() == 0.0 => Ok(Self { turn_cost: None, ..self }),
            cost if cost.is_wall() => Err(Error::TurnCost),
            cost => Ok(Self { turn_cost: Some(cost.decimal()), ..self }),
        }
    }

    /// Picks, among the cheapest routes, one with the fewest changes of direction.
    pub fn fewest_turns(self) -> Self {
        Self { fewest_turns: true, ..self }
    }

    /// Whether there are diagonal moves.
    pub(crate) fn has_diagonals(&self) -> bool {
        self.diagonals.is_some()
    }

    /// Whether a search must know which way the unit faces.
    pub(super) fn minds_turns(&self) -> bool {
        self.turn_cost.is_some() || self.fewest_turns
    }

    /// The states of a cell: one for each axis that the unit may have come along, if that matters.
    pub(super) fn axes(&self) -> usize {
        if self.minds_turns() { 2 << usize::from(self.has_diagonals()) } else { 1 }
    }

    /// Whether a diagonal move costs √2.
    pub(super) fn has_root(&self) -> bool {
        self.has_diagonals() && self.diagonal_cost.is_none()
    }
}
