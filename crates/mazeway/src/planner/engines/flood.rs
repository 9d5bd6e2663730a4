//! What the engines have in common that spread keys of a fixed width outwards from the starts.

use super::goals::{Estimate, Goals};
use super::question::{Question, Work};
use crate::model::{Cell, Grid, Limit};
use crate::planner::field::Keys;
use crate::planner::heading::{Heading, exits};
use crate::planner::scale::{Key, Scale};

/// The axes of moves. Where turns matter, a cell has a key for leaving it along each.
pub(super) const VERTICAL: usize = 0;
pub(super) const HORIZONTAL: usize = 1;
pub(super) const FALLING_AXIS: usize = 2;
pub(super) const RISING_AXIS: usize = 3;

/// A width is not tried unless it has room for so many of the dearest move. Trying more widths
/// wastes searches, and trying fewer makes short routes pay for wide keys.
const LEAST_MOVES: u64 = 4;

pub(super) trait Flood {
    /// The greatest limit that a plan may have.
    fn largest(&self) -> u64;

    /// Spreads keys until every cell has its least whose key and estimate add up to less than the
    /// cheapest goal's key and the plan's slack.
    fn run(&mut self, question: &Question, plan: &Plan, work: &mut Work) -> Result<Outcome, Limit>;

    /// After a run: the key of some route that is ready to leave `cell` along `axis`, or at least
    /// [`Flood::largest`].
    fn key(&self, cell: Cell, axis: usize) -> u64;

    /// After a run that is exhausted: the key of every cell.
    fn take_keys(&mut self, grid: &Grid, plan: &Plan, work: &mut Work) -> Result<Keys, Limit>;
}

pub(super) enum Outcome {
    /// The cheapest goal, and its key.
    Reached(Cell, u64),
    /// Every cell within reach has its least key, and none is a goal.
    Exhausted,
    /// Some key would be beyond the limit.
    TooNarrow,
}

/// A scale, and its numbers as machine words.
pub(super) struct Plan {
    pub(super) scale: Scale,
    pub(super) straight: u64,
    pub(super) diagonal: u64,
    pub(super) turn: u64,
    pub(super) limit: u64,
    /// The units of the cheapest cell, and of the dearest.
    pub(super) least: u64,
    pub(super) most: u64,
    /// With a turn.
    pub(super) dearest_move: u64,
    pub(super) estimate: Estimate<u64>,
    /// How far to go on past the goal. A guide goes on, so that the cells that it has not settled
    /// do not tie with those of the cheapest routes.
    pub(super) slack: u64,
}

impl Plan {
    /// The plan for keys up to `largest`, if they may do. A guide brings a `rough` scale.
    pub(super) fn new(question: &Question, rough: Option<&Scale>, largest: u64) -> Option<Self> {
        let Question { grid, weights, movement, starts, goals } = *question;
        let scale = match rough {
            Some(rough) => rough.with_limit(largest),
            None => Scale::within(weights, movement, grid.cells(), largest),
        };
        let Scale { straight, diagonal, turn, limit, .. } = &scale;
        let [straight, diagonal, turn, limit, least, most] =
            [straight, diagonal, turn, limit, &weights.least, &weights.most].map(u64::of);
        let dearest_move = most.checked_mul(straight.max(diagonal))?.checked_add(turn)?;
        let estimate = Estimate::<u64>::new(&scale, &weights.least);
        // Estimates are worked out in lanes, for the cells of tiles that overhang the grid too.
        let side = (grid.rows().max(grid.cols()) + 16) as u64;
        let farthest = estimate.along.checked_add(estimate.across)?.checked_mul(side)?;
        let fits = dearest_move <= limit / LEAST_MOVES
            && (goals.is_empty()
                || farthest <= largest && estimate.over(Goals::new(goals).gaps(starts[0])) < limit);
        let slack = if rough.is_some() { dearest_move } else { 0 };
        fits.then_some(Self {
            scale,
            straight,
            diagonal,
            turn,
            limit,
            least,
            most,
            dearest_move,
            estimate,
            slack,
        })
    }

    /// Where a search ends that has a goal of this key.
    pub(super) fn bound(&self, key: u64) -> u64 {
        (key + self.slack).min(self.limit)
    }
}

/// Walks back from `goal`, by moves that account for each cell's key. It goes straight if it can.
pub(super) fn trace(
    flood: &dyn Flood,
    Question { grid, weights, movement, .. }: &Question,
    plan: &Plan,
    goal: Cell,
    mut key: u64,
    work: &mut Work,
) -> Result<Vec<Heading>, Limit> {
    let (mut cell, mut headings) = (goal, Vec::<Heading>::new());
    while key > 0 {
        work.poller.count(2)?;
        let units = weights.decimal(grid.index(cell)).digits;
        let next = headings.last().map(|next| next.opposite());
        let first = next.map_or(0, Heading::eighths);
        let ways = exits(grid, movement.diagonals, cell).rotate_right(first.into());
        let step = Heading::among(ways).map(|way| way.turned(first)).find_map(|back| {
            let axis =
                [VERTICAL, RISING_AXIS, HORIZONTAL, FALLING_AXIS][usize::from(back.eighths() % 4)];
            let before = flood.key(back.step(cell), axis);
            let factor = if back.is_diagonal() { plan.diagonal } else { plan.straight };
            let turn = if next.is_some_and(|next| next != back) { plan.turn } else { 0 };
            (before + units * factor + turn <= key).then_some((back, before))
        });
        let (back, before) = step.expect("a key comes from that of a neighbour");
        headings.push(back.opposite());
        (cell, key) = (back.step(cell), before);
    }
    headings.reverse();
    Ok(headings)
}
