//! The frontier sweep for all lengths up to some limit, block by block.

use super::blackboard::{Blackboard, Next, Objective};
use super::quota::{OVERRUN, Quota};
use super::sumset::Sumset;
use crate::graph::{Demands, Network};
use crate::model::{Audit, Claim, Limit, Meter};
use crate::solver::schedule::Method;
use crate::sweep::{self, Capped, Plan};

/// A range of lengths so wide costs a state as much again to carry along.
const MOVES_PER_STATE: u64 = 2000;

/// Setting up a sweep costs as much as so many states.
const STATES_PER_SWEEP: u64 = 200;

/// A limit within this fraction of the range, from its low end, may prune far more than is expected.
const LOW_FRACTION: u64 = 4;

/// A block's lengths, and the plan that gave them.
struct Swept {
    lengths: Vec<u64>,
    plan: Plan,
    _claim: Claim,
}

pub(super) struct LengthsSweep<'a> {
    blocks: &'a [Network],
    max_moves: u64,
    /// The first blocks, as far as they are done.
    done: Vec<Swept>,
    quota: Quota,
}

impl<'a> LengthsSweep<'a> {
    pub(super) fn new(blocks: &'a [Network]) -> Self {
        Self { blocks, max_moves: 0, done: Vec::new(), quota: Quota::new(0) }
    }

    /// Sweeps the next block, if the quota is enough.
    fn sweep_next(&mut self, board: &Blackboard, meter: &Meter) -> Result<bool, Limit> {
        let (block, quota) = (&self.blocks[self.done.len()], &mut self.quota);
        let (whole, span) = board.read(|facts| (facts.span(), facts.bracket(self.done.len()).1));
        let max_moves = (self.max_moves - whole.shortest + span.shortest).min(span.at_most);
        quota.improve_plan(|effort| Plan::within(block, max_moves, effort, meter))?;
        // The estimate leaves out what a low limit prunes, which only a try can tell.
        let is_low = max_moves - span.shortest < (span.at_most - span.shortest) / LOW_FRACTION;
        let states = quota.states / (1 + (max_moves - span.shortest) / MOVES_PER_STATE);
        let Some(plan) = quota.plan.take_if(|plan| is_low || plan.work() <= states) else {
            return Ok(false);
        };
        let work_cap = states * if plan.work() <= states { OVERRUN } else { 1 };
        let Capped::Finished(lengths) = sweep::lengths(block, &plan, max_moves, work_cap, meter)?
        else {
            quota.plan = Some(plan);
            return Ok(false);
        };
        self.done.push(Swept { _claim: meter.claim(size_of_val(&lengths[..]))?, lengths, plan });
        Ok(true)
    }

    /// Posts what the lengths of all the blocks add up to.
    fn conclude(&self, board: &Blackboard, meter: &Meter) -> Result<(), Limit> {
        if self.done.iter().all(|swept| !swept.lengths.is_empty()) {
            let terms = self.done.iter().map(|swept| &swept.lengths[..]);
            let sumset = Sumset::new(terms, self.max_moves, meter)?;
            for moves in self.lengths_to_build(&sumset, board) {
                if let Some(shares) = sumset.split(moves) {
                    let route = self.route_of(&shares, board, meter)?;
                    debug_assert_eq!(board.network.moves(&route), moves);
                    board.offer(&route);
                }
            }
            board.add_lengths(&sumset.sums());
        }
        board.post(|facts| facts.rule_out(0..=self.max_moves));
        Ok(())
    }

    /// The length asked for, or in a debug build the new lengths that are to be checked.
    fn lengths_to_build(&self, sumset: &Sumset, board: &Blackboard) -> Vec<u64> {
        match board.objective {
            Objective::Exact(moves) => vec![moves],
            _ if cfg!(debug_assertions) => {
                let mut new: Vec<u64> = sumset.sums().ones().map(|moves| moves as u64).collect();
                board.read(|facts| new.retain(|&moves| !facts.is_feasible(moves)));
                let steps =
                    self.done.iter().map(|swept| swept.plan.work() + STATES_PER_SWEEP).sum();
                let mut audit = Audit::new(new.len() as u64, steps);
                new.retain(|_| audit.is_due());
                new
            }
            _ => Vec::new(),
        }
    }

    /// A route with so many moves in each block.
    fn route_of(
        &self,
        shares: &[u64],
        board: &Blackboard,
        meter: &Meter,
    ) -> Result<Vec<u32>, Limit> {
        let mut route = Vec::new();
        for (index, (swept, &share)) in self.done.iter().zip(shares).enumerate() {
            let found = sweep::route_of(&self.blocks[index], &swept.plan, share, u64::MAX, meter)?;
            let Capped::Finished(Some(links)) = found else {
                debug_assert!(false, "no route has a length that the sweep found");
                return Err(Limit::Memory);
            };
            route.extend(links.into_iter().map(|link| board.network.blocks[index].start + link));
        }
        Ok(route)
    }
}

impl<'a> Method<'a, Blackboard<'a>> for LengthsSweep<'a> {
    fn name(&self) -> &'static str {
        "lengths sweep"
    }

    fn honours(&self) -> Demands {
        Demands::ALL
    }

    fn turn(&mut self, board: &Blackboard, meter: &Meter) -> Result<Next<'a>, Limit> {
        let meter = &meter.leaving_room();
        let wanted = board.wanted();
        if wanted.is_empty() {
            return Ok(Next::DONE);
        }
        // That only ever falls, so the blocks that are done stay done.
        self.max_moves = *wanted.end();
        while self.done.len() < self.blocks.len() {
            meter.poll()?;
            if !self.sweep_next(board, meter)? {
                return Ok(Next::After(self.quota.raise()));
            }
        }
        self.conclude(board, meter)?;
        Ok(Next::DONE)
    }
}
