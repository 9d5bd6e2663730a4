//! The letters and numbers on a route's ends and on the cells that it must pass.

use clap::builder::styling::Style;
use mazeway::report::Report;
use mazeway::{Cell, Grid};

use super::styled::{GOAL, START, STOP, Styled};

pub(super) struct Mark {
    pub(super) cell: Cell,
    text: String,
    style: Style,
}

impl Mark {
    /// In at most so many `columns`. A number that needs more is a `+`.
    pub(super) fn characters(&self, columns: usize) -> impl Iterator<Item = Styled> {
        let text = if self.text.len() <= columns { &self.text } else { "+" };
        text.chars().map(|character| (character, self.style))
    }
}

/// `*` on a visit, its number on a waypoint, `X` on a goal that was missed, then `D` and `S`.
pub(super) fn of(report: &Report, grid: &Grid) -> Vec<Mark> {
    let mark = |cell, text: &dyn ToString, style| Mark { cell, text: text.to_string(), style };
    let (rules, [start, goal]) = (report.rules(), report.ends());
    let waypoints = rules.waypoints().iter().zip(1_usize..);
    (rules.visits().iter().map(|&cell| mark(cell, &'*', STOP)))
        .chain(waypoints.map(|(waypoint, number)| mark(waypoint.cell, &number, STOP)))
        .chain(report.missed_goals().iter().map(|&cell| mark(cell, &'X', GOAL)))
        .chain(goal.map(|cell| mark(cell, &'D', GOAL)))
        .chain(start.map(|cell| mark(cell, &'S', START)))
        .filter(|mark| mark.cell.row < grid.rows() && mark.cell.col < grid.cols())
        .collect()
}
