//! Non-backtracking walks: they rule out gaps among the low lengths, and lead to routes in between.

use super::blackboard::{Blackboard, Next};
use crate::bounds::{Trial, Walks};
use crate::graph::Network;
use crate::model::{Limit, Meter, Random, get_or_make};
use crate::solver::schedule::{Charge, Method};

/// Roughly the nanoseconds for one node of one level, and for a step of a search.
const NODE: Charge = 30;
const STEP: Charge = 30;

/// Once walks have so many possible lengths in a row, they circle freely and have all the rest.
const LENGTHS_TO_SATURATE: usize = 16;

/// A search may take so many steps for each move, times the searches that have failed in a row.
const STEPS_PER_MOVE: u64 = 8;

pub(super) struct WalkSearch<'a> {
    network: &'a Network,
    walks: Option<Walks<'a>>,
    random: Random,
    failures: u64,
}

impl<'a> WalkSearch<'a> {
    pub(super) fn new(network: &'a Network, meter: &Meter) -> Self {
        Self { network, walks: None, random: Random::new(meter.seed()), failures: 0 }
    }
}

impl<'a> Method<'a, Blackboard<'a>> for WalkSearch<'a> {
    fn name(&self) -> &'static str {
        "walks"
    }

    fn turn(&mut self, board: &Blackboard, meter: &Meter) -> Result<Next<'a>, Limit> {
        let meter = &meter.leaving_room();
        let walks = get_or_make(&mut self.walks, || Walks::new(self.network, meter))?;
        let (span, most) = (board.read(|facts| facts.span()), *board.wanted().end());
        let in_a_row =
            walks.lengths().rev().filter(|&(moves, _)| span.allows(moves)).take_while(|it| it.1);
        if in_a_row.count() < LENGTHS_TO_SATURATE
            && walks.lengths().next_back().is_none_or(|it| it.0 < most)
        {
            walks.add_level(meter)?;
            if let Some((moves, false)) = walks.lengths().next_back() {
                board.post(|facts| facts.rule_out(moves..=moves));
            }
            return Ok(Next::After(self.network.nodes.len() as u64 * NODE));
        }

        // Any new length is worth a route, since flips can go on from there to others of its kind.
        // The lowest is the likeliest, as a walk with no moves to spare has no loops.
        let open: Vec<u64> = board.read(|facts| {
            let lengths = walks.lengths().map(|(moves, _)| moves);
            lengths.filter(|&moves| facts.allows(moves) && !facts.is_feasible(moves)).collect()
        });
        let among = 1 + self.random.below(open.len().max(1));
        let Some(&moves) = open.get(self.random.below(among)) else { return Ok(Next::DONE) };
        self.failures += 1;
        let steps = moves * STEPS_PER_MOVE * self.failures;
        match walks.find_route(
            moves,
            usize::try_from(steps).unwrap_or(usize::MAX),
            &mut self.random,
            meter,
        )? {
            Trial::Route(route) => board.offer_to_flips(route),
            Trial::Exhausted => board.post(|facts| facts.rule_out(moves..=moves)),
            Trial::GaveUp => return Ok(Next::After(steps * STEP * self.failures.isqrt())),
        }
        self.failures = 0;
        Ok(Next::After(steps * STEP))
    }
}
