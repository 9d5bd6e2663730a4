//! What every format is read into: a grid, the ends and costs that are marked on it, and notes.

use std::sync::Arc;

use super::costs::Costs;
use super::error::ReadError;
use super::message::Note;
use super::options::Setting;
use crate::{Cell, Grid};

#[derive(Clone, Debug)]
pub(super) struct Reading {
    pub(super) grid: Grid,
    pub(super) marks: Marks,
    /// Where walls stand between cells: the cell behind each opening in the outer wall.
    pub(super) doors: Option<Vec<Cell>>,
    pub(super) notes: Vec<Note>,
}

impl Reading {
    pub(super) fn is_same_maze(&self, other: &Self) -> bool {
        self.grid == other.grid
            && (self.marks.start, &self.marks.goals) == (other.marks.start, &other.marks.goals)
    }
}

/// What a file says of single cells. A fault is kept for later,
/// since it does not matter if the user gives that end.
#[derive(Clone, Debug, Default)]
pub(super) struct Marks {
    pub(super) start: Option<Cell>,
    pub(super) goals: Vec<Cell>,
    pub(super) start_fault: Option<ReadError>,
    pub(super) goal_fault: Option<ReadError>,
    /// Only if the options ask for costs.
    pub(super) costs: Option<Arc<Costs>>,
    /// The options for another reading, to be suggested if the ends of this one are on walls.
    pub(super) suggestion: Vec<Setting>,
}

impl Marks {
    pub(super) fn certain_start(&self) -> Option<Cell> {
        self.start.filter(|_| self.start_fault.is_none())
    }

    pub(super) fn certain_goals(&self) -> &[Cell] {
        if self.goal_fault.is_none() { &self.goals } else { &[] }
    }
}
