//! The frontier sweep for the longest route of one block.

use super::blackboard::{Blackboard, Next};
use super::block::Block;
use super::quota::{OVERRUN, Quota};
use crate::graph::Demands;
use crate::model::{Limit, Meter};
use crate::solver::schedule::Method;
use crate::sweep::{self, Capped, Plan};

pub(super) struct LongestSweep<'a> {
    block: Block<'a>,
    quota: Quota,
}

impl<'a> LongestSweep<'a> {
    pub(super) fn new(block: Block<'a>) -> Self {
        Self { block, quota: Quota::new(block.network.nodes.len()) }
    }
}

impl<'a> Method<'a, Blackboard<'a>> for LongestSweep<'a> {
    fn name(&self) -> &'static str {
        "longest sweep"
    }

    fn honours(&self) -> Demands {
        Demands::ALL
    }

    fn turn(&mut self, board: &Blackboard, meter: &Meter) -> Result<Next<'a>, Limit> {
        let Self { block, ref mut quota } = *self;
        if !board.needs_longest_in(block.index) {
            return Ok(Next::DONE);
        }
        let (network, meter) = (block.network, &meter.leaving_room());
        quota.improve_plan(|effort| Plan::new(network, effort, meter))?;
        if let Some(plan) = quota.plan.as_ref().filter(|plan| plan.work() <= quota.states)
            && let Capped::Finished(route) =
                sweep::longest(network, plan, OVERRUN * quota.states, meter)?
        {
            let moves = route.as_ref().map_or(0, |route| network.moves(route));
            route.into_iter().for_each(|route| block.offer(route, board));
            block.bound(moves, board);
            return Ok(Next::DONE);
        }
        Ok(Next::After(quota.raise()))
    }
}
