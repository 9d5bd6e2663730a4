//! A report as the page shows it.

use mazeway::Grid;
use mazeway::report::{Report, Status};
use serde::Serialize;

use crate::board::indices;
use crate::limits;
use crate::refusal::Note;
use crate::wire::{Floats, Place, Typed, Wholes, place};

#[derive(Serialize)]
pub(crate) struct Answer {
    status: &'static str,
    pub(crate) sentence: String,
    /// The command's object. Distances have none, since they come as an array.
    pub(crate) json: Option<String>,
    route: Wholes,
    /// The route as the command prints it.
    line: Option<String>,
    /// Below 0 for a wall or a cell out of reach.
    distances: Option<Floats>,
    missed: Vec<Place>,
    pub(crate) notes: Vec<Note>,
}

impl Answer {
    pub(crate) fn of(report: &Report, grid: &Grid) -> Self {
        let distances = report.field().map(|field| Typed::of(&field.to_f64s()));
        Self {
            status: match report.status() {
                Status::Found => "found",
                Status::Impossible => "impossible",
                Status::Valid => "valid",
                Status::Invalid => "invalid",
                _ => "undecided",
            },
            sentence: report.sentence(limits::control),
            json: distances.is_none().then(|| report.to_json()),
            route: indices(grid, report.cells()),
            line: report.route_line().map(|line| line.to_string()),
            distances,
            missed: report.missed_goals().iter().copied().map(place).collect(),
            notes: Vec::new(),
        }
    }
}
