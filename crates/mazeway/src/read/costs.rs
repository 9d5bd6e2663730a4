//! What it costs to enter each cell, where the options ask for that.

use std::collections::BTreeSet;

use super::error::{ReadError, quoted};
use super::message::{Note, words};
use super::options::{Options, Setting};
use super::reading::Reading;
use crate::planner::{self, Terrain, Weight};

/// A table that was refused may hold costs if one in so many cells would cost other than 1.
const CELLS_PER_COST: usize = 8;
/// So many costs that repeat are more than the kinds of tile in a maze.
const LIKELY_COSTS: usize = 3;

/// A positive cost for each cell in reading order, or 0 where the file gives none.
#[derive(Debug)]
pub(super) enum Costs {
    /// As long as all are small and whole.
    Bytes(Vec<u8>),
    Weights(Vec<Weight>),
}

impl Costs {
    pub(super) fn new(cells: usize) -> Self {
        Self::Bytes(vec![0; cells])
    }

    #[inline]
    pub(super) fn set(&mut self, at: usize, cost: Weight) {
        let value = cost.to_f64();
        match self {
            Self::Bytes(bytes) if f64::from(value as u8) == value => bytes[at] = value as u8,
            Self::Bytes(bytes) => {
                let mut weights: Vec<Weight> = bytes.iter().copied().map(Weight::from).collect();
                weights[at] = cost;
                *self = Self::Weights(weights);
            }
            Self::Weights(weights) => weights[at] = cost,
        }
    }

    /// Near enough to compare.
    pub(super) fn get(&self, at: usize) -> Option<f64> {
        let cost = match self {
            Self::Bytes(bytes) => bytes[at].into(),
            Self::Weights(weights) => weights[at].to_f64(),
        };
        (cost > 0.0).then_some(cost)
    }

    /// The cells that have a cost, each with that cost.
    pub(super) fn given(&self) -> impl Iterator<Item = (usize, f64)> {
        let cells = match self {
            Self::Bytes(bytes) => bytes.len(),
            Self::Weights(weights) => weights.len(),
        };
        (0..cells).filter_map(|at| Some((at, self.get(at)?)))
    }
}

/// A cell with no cost of its own costs 1.
pub(super) fn terrain(Reading { grid, marks, .. }: &Reading) -> Result<Terrain, planner::Error> {
    match marks.costs.as_deref() {
        None => Ok(Terrain::from(grid)),
        Some(Costs::Bytes(bytes)) => {
            Terrain::from_grid(grid, |cell| bytes[grid.index(cell)].max(1))
        }
        Some(Costs::Weights(weights)) => Terrain::from_grid(grid, |cell| {
            Some(weights[grid.index(cell)]).filter(|cost| !cost.is_wall()).unwrap_or(1.into())
        }),
    }
}

/// Refuses a cost that no cell can have, and a symbol with two meanings.
pub(super) fn check_terrain(options: &Options) -> Result<(), ReadError> {
    for (index, (symbol, cost)) in options.terrain.iter().enumerate() {
        let clashes =
            |(other, its): &(String, Weight)| other == symbol && its.to_f64() != cost.to_f64();
        let fault = if cost.is_wall() {
            format!(" gives {} a cost that is not positive and finite", quoted(symbol))
        } else if options.terrain[..index].iter().any(clashes) {
            format!(" gives {} two costs", quoted(symbol))
        } else if options.walls.contains(symbol) {
            format!(" gives a cost to {}, which is named as a wall", quoted(symbol))
        } else {
            continue;
        };
        let help = words("give a symbol one cost, or name it with ") + Setting::Wall(None);
        return Err(ReadError::new(words("") + Setting::Terrain + fault, help));
    }
    Ok(())
}

/// A note for each symbol whose cost no cell has: it is most likely mistyped.
pub(super) fn unused_terrain(reading: &Reading, options: &Options) -> Vec<Note> {
    let given = || reading.marks.costs.iter().flat_map(|costs| costs.given());
    let unused =
        options.terrain.iter().filter(|(_, cost)| given().all(|(_, had)| had != cost.to_f64()));
    let note = |symbol| words(format!("no cell has {}, given with ", quoted(symbol)));
    unused.map(|(symbol, _)| Note::guess(note(symbol) + Setting::Terrain)).collect()
}

/// Points to [`Options::costs`], if a file that was refused makes sense `as_costs`.
pub(super) fn suggested(error: ReadError, as_costs: Result<Reading, ReadError>) -> ReadError {
    let Ok(Reading { grid, marks, .. }) = as_costs else { return error };
    let given = || marks.costs.iter().flat_map(|costs| costs.given()).map(|(_, cost)| cost);
    let dear = given().filter(|&cost| cost != 1.0).count();
    let is_mostly_open = 2 * grid.open_plane().count_ones() > grid.cells();
    // Two cells may be the marks of the ends.
    if dear * CELLS_PER_COST < grid.cells() || dear <= 2 && !is_mostly_open {
        return error;
    }
    let (mut seen, mut repeated) = (BTreeSet::new(), BTreeSet::new());
    let are_many = given().any(|cost| {
        if !seen.insert(cost.to_bits()) {
            repeated.insert(cost.to_bits());
        }
        repeated.len() >= LIKELY_COSTS || seen.len() > 2 * LIKELY_COSTS || cost.fract() != 0.0
    });
    let error = error.advising_also(words("if the numbers are costs, give ") + Setting::Costs);
    let has_few_walls = 4 * grid.open_plane().count_ones() >= 3 * grid.cells();
    let outer = |at: usize| marks.costs.as_ref().and_then(|costs| costs.get(at));
    let (top, left) = (0..grid.cols(), (0..grid.cells()).step_by(grid.cols()));
    let has_outer_wall = top.chain(left).all(|at| outer(at) == outer(0));
    match error.suggestion().is_empty() || are_many && has_few_walls && !has_outer_wall {
        true => error.suggesting(vec![Setting::Costs]),
        false => error,
    }
}
