//! What every engine is asked, may spend, and answers.

use crate::model::{Cell, Grid};
use crate::planner::heading::Heading;
use crate::planner::room::Room;
use crate::planner::scale::Scale;
use crate::planner::weights::Weights;
use crate::planner::{Cost, Movement, Terrain};
use crate::shortest::Poller;

/// The time and the memory that a search may spend.
pub(in crate::planner) struct Work<'a, 'b> {
    pub(in crate::planner) poller: &'a mut Poller<'b>,
    pub(in crate::planner) room: Room<'a>,
}

/// All starts and goals are open cells. A route has one start, and a field has no goals.
#[derive(Clone, Copy)]
pub(super) struct Question<'a> {
    pub(super) grid: &'a Grid,
    pub(super) weights: &'a Weights,
    pub(super) movement: Movement,
    pub(super) starts: &'a [Cell],
    /// Sorted, and none is a start.
    pub(super) goals: &'a [Cell],
}

impl<'a> Question<'a> {
    pub(super) fn new(
        terrain: &'a Terrain,
        movement: Movement,
        starts: &'a [Cell],
        goals: &'a [Cell],
    ) -> Self {
        Self { grid: &terrain.grid, weights: &terrain.weights, movement, starts, goals }
    }

    pub(super) fn covering_scale(&self) -> Scale {
        Scale::covering(self.weights, self.movement, self.grid.cells())
    }
}

/// A route from the start.
pub(super) struct Found {
    pub(super) headings: Vec<Heading>,
    pub(super) cost: Cost,
}
