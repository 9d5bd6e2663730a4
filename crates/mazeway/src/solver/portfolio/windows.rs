//! Window re-solving on one block: of its best route, or of the routes that the relaxation suggests.

use std::sync::{Arc, Mutex};

use super::blackboard::{Blackboard, Next};
use super::block::Block;
use crate::graph::Demands;
use crate::grow::Windows;
use crate::model::{Limit, Meter, get_or_make, lock};
use crate::solver::schedule::{Method, STATE, TURN};

/// A route that is thought to be excellent except near the `suspect` nodes.
pub(super) struct Candidate {
    pub(super) route: Vec<u32>,
    pub(super) moves: u64,
    pub(super) suspect: Vec<u32>,
}

/// The best candidate that has not been taken up yet.
#[derive(Clone, Default)]
pub(super) struct Candidates(Arc<Mutex<Option<Candidate>>>);

impl Candidates {
    pub(super) fn post(&self, candidate: Candidate) {
        let mut slot = lock(&self.0);
        if slot.as_ref().is_none_or(|posted| posted.moves <= candidate.moves) {
            *slot = Some(candidate);
        }
    }

    /// Whether the method that posts them is still at work.
    fn has_source(&self) -> bool {
        Arc::strong_count(&self.0) > 1
    }

    fn take(&self) -> Option<Candidate> {
        lock(&self.0).take()
    }
}

pub(super) struct WindowSearch<'a> {
    block: Block<'a>,
    /// With none, it works on the best route.
    candidates: Option<Candidates>,
    windows: Option<Windows>,
}

impl<'a> WindowSearch<'a> {
    pub(super) fn new(block: Block<'a>, candidates: Option<Candidates>) -> Self {
        Self { block, candidates, windows: None }
    }
}

impl<'a> Method<'a, Blackboard<'a>> for WindowSearch<'a> {
    fn name(&self) -> &'static str {
        if self.candidates.is_some() { "windows on covers" } else { "windows" }
    }

    fn honours(&self) -> Demands {
        Demands::ALL
    }

    fn turn(&mut self, board: &Blackboard, meter: &Meter) -> Result<Next<'a>, Limit> {
        let block = self.block;
        if !board.needs_longest_in(block.index) {
            return Ok(Next::DONE);
        }
        let best = block.best(board);
        let is_busy = self.windows.as_ref().is_some_and(Windows::has_suspects);
        let candidate = match &self.candidates {
            Some(_) if is_busy => None,
            Some(candidates) => match candidates.take() {
                None if candidates.has_source() => return Ok(Next::After(TURN)),
                None => return Ok(Next::DONE),
                candidate => candidate,
            },
            None if best == 0 => return Ok(Next::After(TURN)),
            None if self.windows.as_ref().is_some_and(|windows| windows.moves() >= best) => None,
            None => {
                Some(Candidate { route: block.best_route(board), moves: best, suspect: Vec::new() })
            }
        };
        let windows =
            get_or_make(&mut self.windows, || Windows::new(block.network, meter.seed(), meter))?;
        if let Some(Candidate { route, suspect, .. }) = candidate {
            windows.start_from(&route, &suspect);
        }
        let work_before = windows.work;
        windows.improve(meter)?;
        if windows.moves() > best {
            block.offer(windows.route(), board);
        }
        Ok(Next::After((windows.work - work_before) * STATE))
    }
}
