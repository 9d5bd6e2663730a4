//! Relax-and-cut on one block. Each round gives a bound, and a route made by joining its loops.

use super::blackboard::{Blackboard, Next};
use super::block::Block;
use super::windows::{Candidate, Candidates};
use crate::bounds::{Relaxation, Status};
use crate::graph::{Demands, Faces};
use crate::grow::Cover;
use crate::model::{Limit, Meter, get_or_make};
use crate::solver::schedule::{Charge, Method, TURN};

/// Half the nanoseconds for a unit of the matching's work, since it decides the most mazes.
const STEP: Charge = 35;

/// The moves that joining a loop may cost, in successive passes.
const LOSSES: [u64; 3] = [2, 6, u64::MAX];

/// A loop gets one window for this many of its nodes.
const NODES_PER_SUSPECT: usize = 24;

/// A turn is at most so many usual ones, so that a small block gets through a round in one.
const TURNS: Charge = 20;

pub(super) struct RelaxAndCut<'a> {
    block: Block<'a>,
    candidates: Candidates,
    state: Option<(Relaxation<'a>, Faces)>,
}

impl<'a> RelaxAndCut<'a> {
    pub(super) fn new(block: Block<'a>, candidates: Candidates) -> Self {
        Self { block, candidates, state: None }
    }
}

impl<'a> Method<'a, Blackboard<'a>> for RelaxAndCut<'a> {
    fn name(&self) -> &'static str {
        "relax-and-cut"
    }

    fn honours(&self) -> Demands {
        Demands::ALL
    }

    fn turn(&mut self, board: &Blackboard, meter: &Meter) -> Result<Next<'a>, Limit> {
        let Self { block, ref candidates, ref mut state } = *self;
        if !board.needs_longest_in(block.index) {
            return Ok(Next::DONE);
        }
        let network = block.network;
        let (relaxation, faces) = get_or_make(state, || {
            Ok((Relaxation::new(network, meter)?, Faces::new(network, meter)?))
        })?;
        let work_before = relaxation.work();
        match relaxation.advance(TURNS * TURN / STEP, meter)? {
            Status::Working => {}
            Status::Infeasible => block.bound(0, board),
            Status::Optimal => {
                let span = board.read(|facts| facts.bracket(block.index)).1;
                if let Some(at_most) = relaxation.bound_below(span.at_most, meter)? {
                    block.bound(at_most, board);
                }
                let (loops, candidate) = join_loops(block, relaxation.cover(), faces, meter)?;
                // What is required may lie on a loop that could not be joined.
                if network.meets_demands(&candidate.route) {
                    block.offer(candidate.route.clone(), board);
                    candidates.post(candidate);
                }
                relaxation.tighten(&loops, block.best(board), meter)?;
            }
        }
        Ok(Next::After((relaxation.work() - work_before) * STEP))
    }
}

/// The nodes of each loop of a cover that cannot be joined for free, and the route that is left
/// after joining them at a loss.
fn join_loops(
    block: Block,
    used: &[bool],
    faces: &Faces,
    meter: &Meter,
) -> Result<(Vec<Vec<u32>>, Candidate), Limit> {
    let mut cover = Cover::new(block.network, used, meter)?;
    cover.join(faces, 0, meter)?;
    let loops = cover.loops();
    LOSSES.into_iter().try_for_each(|loss| cover.join(faces, loss, meter))?;
    let suspect = loops.iter().flat_map(|nodes| {
        nodes.iter().skip(nodes.len() % NODES_PER_SUSPECT / 2).step_by(NODES_PER_SUSPECT)
    });
    let suspect = suspect.copied().collect();
    Ok((loops, Candidate { route: cover.route(), moves: cover.route_moves(), suspect }))
}
