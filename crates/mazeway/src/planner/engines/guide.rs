//! A flood from the start on rounded costs, as the estimate of an exact search towards it.
//!
//! The flood may round costs down and ignore ties. What it finds for
//! a cell is then no more than the true cost, and so near to it that A* keeps close to the route.

use std::ops::ControlFlow;

use num_bigint::BigUint;

use super::flood::{Flood, Outcome, Plan};
use super::floods::Floods;
use super::goals::Goals;
use super::question::{Question, Work};
use crate::model::{Cell, Limit};
use crate::planner::Movement;
use crate::planner::scale::Scale;
use crate::planner::weight::power_of_ten;
use crate::planner::weights::Store;

/// The rough key of a straight move, where there are diagonals: √2 is very nearly 99 / 70. A finer
/// one would take more floods beyond 32 bits.
const ROUGH_STRAIGHT: u32 = 70;
/// A dearer diagonal move or turn counts as so many of the dearest straight moves.
const MOST_STRAIGHT_MOVES: u32 = 16;
/// The bits of a ratio. With fewer the estimate is lower, and with more the keys are wider.
const RATIO_BITS: u64 = 20;

/// The flood has shown that there is no route.
pub(super) struct Unreachable;

pub(super) struct Guide<'a> {
    flood: &'a dyn Flood,
    plan: Plan,
    goals: Goals<'a>,
    /// The axes that have keys of their own.
    axes: usize,
    /// The flood has settled every cell whose key and estimate add up to less.
    bound: u64,
    /// A rough key times `ratio`, less its `fraction_bits`, is no more than the exact key.
    pub(super) ratio: BigUint,
    pub(super) fraction_bits: u64,
}

impl Guide<'_> {
    /// No more than the least rough key of a route to `cell`.
    #[inline]
    pub(super) fn rough_key(&self, cell: Cell) -> u64 {
        let unsettled = self.bound.saturating_sub(self.plan.estimate.over(self.goals.gaps(cell)));
        (0..self.axes).map(|axis| self.flood.key(cell, axis)).fold(unsettled, u64::min)
    }
}

/// The guide for the keys of `exact`, if any flood suits.
pub(super) fn find<'a>(
    floods: &'a mut Floods,
    question: &Question<'a>,
    exact: &Scale,
    work: &mut Work,
) -> Result<ControlFlow<Unreachable, Option<Guide<'a>>>, Limit> {
    // A rough unit of cost is worth at least `above / below` exact ones.
    let (weights, mut above, mut below) = match &question.weights.store {
        Store::Wide(wide) => {
            let above = power_of_ten(question.weights.places) << (-wide.shift).max(0);
            (&wide.rough, above, BigUint::from(1u8) << wide.shift.max(0))
        }
        _ => (question.weights, 1u8.into(), 1u8.into()),
    };
    let has_diagonals = question.movement.has_diagonals();
    let straight = BigUint::from(if has_diagonals { ROUGH_STRAIGHT } else { 1 });
    let nearest = (&exact.diagonal * &straight + (&exact.straight >> 1u8)) / &exact.straight;
    let diagonal = nearest.min(&straight * MOST_STRAIGHT_MOVES);
    // From here on a rough key is worth at least `above / below` exact ones.
    if &diagonal * &exact.straight > &exact.diagonal * &straight {
        (above, below) = (above * &exact.diagonal, below * &diagonal);
    } else {
        (above, below) = (above * &exact.straight, below * &straight);
    }
    let turn = question.movement.turn_cost.map_or(BigUint::ZERO, |_| {
        (&exact.turn * &below / &above).min(&weights.most * &straight * MOST_STRAIGHT_MOVES)
    });

    let movement = Movement { fewest_turns: false, ..question.movement };
    let rough = Scale::rough(straight, diagonal, turn);
    Ok(match floods.run(&Question { weights, movement, ..*question }, Some(&rough), work)? {
        Some((flood, plan, Outcome::Reached(_, key))) => {
            let whole = &above / &below;
            let is_whole = &whole * &below == above;
            let fraction_bits = if is_whole { 0 } else { RATIO_BITS.saturating_sub(whole.bits()) };
            let (ratio, goals) = ((above << fraction_bits) / below, Goals::new(question.goals));
            ControlFlow::Continue(Some(Guide {
                flood,
                bound: plan.bound(key),
                plan,
                goals,
                axes: movement.axes(),
                ratio,
                fraction_bits,
            }))
        }
        Some(_) => ControlFlow::Break(Unreachable),
        None => ControlFlow::Continue(None),
    })
}
