//! Folding the small sides of one block, before the methods for its longest route take it on.

use std::sync::{Arc, OnceLock};

use super::blackboard::{Blackboard, Next, Objective};
use super::block::Block;
use super::longest_sweep::LongestSweep;
use super::relax_and_cut::RelaxAndCut;
use super::windows::{Candidates, WindowSearch};
use crate::graph::{Demands, Network};
use crate::model::{Limit, Meter};
use crate::solver::schedule::{Charge, Method};
use crate::split::Folded;

/// Roughly the nanoseconds that folding takes for each node.
const NODE: Charge = 1000;

/// What may be spent on a side for each of its nodes. One that needs more stays as it is.
const SIDE_NODE: Charge = 20_000;

/// Solves a part of the network for a while; see [`solve_part`](super::solve_part).
pub(super) type SolvePart =
    fn(&Network, Objective, Charge, &Meter) -> Result<super::Outcome, Limit>;

pub(super) struct Fold<'a> {
    block: Block<'a>,
    /// Where the folded block lives.
    home: &'a OnceLock<Arc<Folded>>,
    /// With none, only the tiniest sides are folded.
    solve_part: Option<SolvePart>,
    has_waited: bool,
}

impl<'a> Fold<'a> {
    pub(super) fn new(
        block: Block<'a>,
        home: &'a OnceLock<Arc<Folded>>,
        solve_part: Option<SolvePart>,
    ) -> Self {
        Self { block, home, solve_part, has_waited: false }
    }

    fn folded(&self, meter: &Meter) -> Result<Option<Folded>, Limit> {
        let solve = |side: &Network| {
            let Some(solve_part) = self.solve_part else { return Ok(None) };
            let outcome =
                solve_part(side, Objective::Longest, side.nodes.len() as u64 * SIDE_NODE, meter)?;
            Ok(outcome.route.filter(|_| outcome.is_settled))
        };
        match Folded::new(self.block.network, &solve, &meter.leaving_room()) {
            Err(Limit::Memory) => Ok(None),
            folded => folded,
        }
    }
}

impl<'a> Method<'a, Blackboard<'a>> for Fold<'a> {
    fn name(&self) -> &'static str {
        "methods for the longest"
    }

    fn honours(&self) -> Demands {
        Demands::ALL
    }

    fn turn(&mut self, board: &Blackboard, meter: &Meter) -> Result<Next<'a>, Limit> {
        let mut block = self.block;
        if !board.needs_longest_in(block.index) {
            return Ok(Next::DONE);
        }
        // Flips may yet reach a length that is asked for, in less time than this takes.
        if matches!(board.objective, Objective::Exact(_))
            && !std::mem::replace(&mut self.has_waited, true)
        {
            return Ok(Next::After(block.network.nodes.len() as u64 * NODE));
        }
        if block.network.demands() == Demands::NONE
            && meter.allows("folding")
            && let Some(folded) = self.folded(meter)?
        {
            block = block.folded(self.home.get_or_init(|| Arc::new(folded)));
        }
        let candidates = Candidates::default();
        Ok(Next::HandOver(vec![
            Box::new(RelaxAndCut::new(block, candidates.clone())),
            Box::new(WindowSearch::new(block, Some(candidates))),
            Box::new(WindowSearch::new(block, None)),
            Box::new(LongestSweep::new(block)),
        ]))
    }
}
