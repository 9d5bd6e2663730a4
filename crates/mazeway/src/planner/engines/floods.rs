//! Picks the flood for a question. The choice goes by the question alone, so the same one always
//! gets the same route.

use super::buckets::Buckets;
use super::flood::{Flood, Outcome, Plan};
use super::goals::Goals;
use super::question::{Question, Work};
use super::shape::openness;
use super::tiles::Tiles;
use crate::model::{Cell, Grid, Limit};
use crate::planner::scale::Scale;
use crate::planner::weights::Store;

/// On a narrower grid most lanes of a tile would be empty, and take more memory than A* does.
const LEAST_SIDE: usize = 4;
/// Below this openness routes turn so often, and cells have so few exits, that the buckets beat
/// tiles where all cells cost the same.
const CLUTTER_OPENNESS: f32 = 0.4;
/// Below this they beat tiles with costs too, and so few routes tie that A* can count their turns.
const CORRIDORS_OPENNESS: f32 = 0.15;
/// From this openness on, jump points are so few that their search beats tiles.
const SCATTER_OPENNESS: f32 = 0.75;
/// Between ends that are fewer moves apart, it is not worth measuring the openness for that.
const LEAST_GAP: usize = 32;
/// On fewer cells than this, setting up a ring of buckets or A* takes longer than sweeping tiles.
const LEAST_CELLS: usize = 2048;
/// The buckets read the whole grid first. That pays if the square of the gap between the ends is at
/// least one in so many of its cells.
const CELLS_PER_SQUARED_GAP: u64 = 256;

/// The scratch of each flood.
#[derive(Default)]
pub(super) struct Floods {
    buckets: Buckets,
    short: Tiles<u16, 16>,
    long: Tiles<u32, 16>,
    longest: Tiles<u64, 8>,
}

impl Floods {
    /// Runs floods, narrow keys first, until one decides. A guide brings a `rough` scale.
    pub(super) fn run(
        &mut self,
        question: &Question,
        rough: Option<&Scale>,
        work: &mut Work,
    ) -> Result<Option<(&mut dyn Flood, Plan, Outcome)>, Limit> {
        let Question { grid, weights, movement, .. } = *question;
        if matches!(weights.store, Store::Wide(_)) {
            return Ok(None);
        }
        let has_tiles = grid.rows().min(grid.cols()) >= LEAST_SIDE;
        let most_openness = match weights.is_uniform() {
            true => CLUTTER_OPENNESS,
            false if grid.cells() < LEAST_CELLS => 0.0,
            false => CORRIDORS_OPENNESS,
        };
        let has_buckets = !movement.minds_turns()
            && suits_buckets(question)
            && (!has_tiles || openness(grid) < most_openness);
        let floods: [(&mut dyn Flood, bool); 4] = [
            (&mut self.buckets, has_buckets),
            (&mut self.short, has_tiles),
            (&mut self.long, has_tiles),
            (&mut self.longest, has_tiles),
        ];
        for (flood, _) in floods.into_iter().filter(|&(_, suits)| suits) {
            let Some(plan) = Plan::new(question, rough, flood.largest()) else { continue };
            match flood.run(question, &plan, work)? {
                Outcome::TooNarrow => {}
                outcome => return Ok(Some((flood, plan, outcome))),
            }
        }
        Ok(None)
    }
}

/// Whether tiles beat jump point search between two cells. Among scattered walls nearly every cell
/// is a jump point, but in corridors tiles are slow too.
pub(super) fn beat_jumps(grid: &Grid, from: Cell, to: Cell) -> bool {
    from.moves_without_walls(to) >= LEAST_GAP
        && grid.cells() >= LEAST_CELLS
        && (CORRIDORS_OPENNESS..SCATTER_OPENNESS).contains(&openness(grid))
}

/// Whether a flood had better only guide A*, even though it could answer.
pub(super) fn only_guide(question: &Question) -> bool {
    question.movement.fewest_turns
        && question.movement.turn_cost.is_none()
        && question.grid.cells() >= LEAST_CELLS
        && suits_buckets(question)
        && openness(question.grid) < CORRIDORS_OPENNESS
}

fn suits_buckets(&Question { grid, weights, movement, starts, goals }: &Question) -> bool {
    let is_far = || {
        let (rows, cols) = Goals::new(goals).gaps(starts[0]);
        ((rows + cols) as u64).pow(2) >= grid.cells() as u64 / CELLS_PER_SQUARED_GAP
    };
    !movement.has_diagonals() && Buckets::can_take(weights) && (goals.is_empty() || is_far())
}
