//! What a user says about diagonals and turns.

use super::{Error, first_given};
use crate::planner::{Diagonals, Movement, Weight};
use crate::read::{Setting, words};

/// A [`Movement`] as it was given, so that a refusal can name what was given.
#[derive(Clone, Copy, Debug, Default)]
pub struct Moves {
    /// Where a route may also move diagonally.
    pub diagonals: Option<Diagonals>,
    /// The factor on the cost of a diagonal move.
    pub diagonal_cost: Option<Weight>,
    /// What is added at each change of direction.
    pub turn_cost: Option<Weight>,
    /// Whether ties go to the route with the fewest changes of direction.
    pub fewest_turns: bool,
}

impl Moves {
    /// The movement, unless a cost is out of range or has nothing to apply to.
    pub fn movement(&self) -> Result<Movement, Error> {
        if self.diagonal_cost.is_some() && self.diagonals.is_none() {
            let needs = words("") + Setting::Named("diagonal-cost") + " needs ";
            let why = " clear, corner or always: without that, no move is diagonal";
            return Err(Error::question(needs + Setting::Named("diagonals") + why));
        }
        let movement = self.diagonals.into_iter().fold(Movement::default(), Movement::diagonals);
        let movement =
            self.diagonal_cost.into_iter().try_fold(movement, Movement::diagonal_cost)?;
        let movement = self.turn_cost.into_iter().try_fold(movement, Movement::turn_cost)?;
        Ok(if self.fewest_turns { movement.fewest_turns() } else { movement })
    }

    /// One of these options, if any was given. An answer then has a cost and turns.
    pub fn given(&self) -> Option<Setting> {
        first_given([
            (Setting::Named("diagonals"), self.diagonals.is_some()),
            (Setting::Named("diagonal-cost"), self.diagonal_cost.is_some()),
            (Setting::Named("turn-cost"), self.turn_cost.is_some()),
            (Setting::Named("fewest-turns"), self.fewest_turns),
        ])
    }
}
