//! The last resort: try every route. It needs little memory, so it outlasts the other methods.

use super::blackboard::{Blackboard, Next};
use crate::graph::{Demands, Network};
use crate::model::{Claim, Limit, Meter, get_or_make};
use crate::search::{DepthFirst, Event};
use crate::solver::schedule::{Charge, Method, TURN};

/// Twenty times what looking at a node takes, since this method so rarely wins.
const NODE: Charge = 400;

/// A turn is so many usual ones, which is a fifth of one in real time.
const TURNS: Charge = 4;

/// A turn is also charged as one look for so many nodes, for the route that it may post.
const NODES_PER_LOOK: u64 = 8;

pub(super) struct DepthFirstSearch<'a> {
    network: &'a Network,
    search: Option<DepthFirst<'a>>,
    /// Its memory, kept from the other methods until its first turn.
    reserve: Option<Claim>,
}

impl<'a> DepthFirstSearch<'a> {
    pub(super) fn new(network: &'a Network, meter: &Meter) -> Self {
        Self { network, search: None, reserve: meter.claim(DepthFirst::bytes(network)).ok() }
    }
}

impl<'a> Method<'a, Blackboard<'a>> for DepthFirstSearch<'a> {
    fn name(&self) -> &'static str {
        "depth-first search"
    }

    fn honours(&self) -> Demands {
        Demands::ALL
    }

    fn turn(&mut self, board: &Blackboard, meter: &Meter) -> Result<Next<'a>, Limit> {
        self.reserve = None;
        let search = get_or_make(&mut self.search, || DepthFirst::new(self.network, meter))?;
        let (work_before, wanted) = (search.work, board.wanted());
        match search.advance(&wanted, TURNS * TURN / NODE, meter)? {
            Event::Route(route) => board.offer(&route),
            Event::Paused => {}
            Event::Exhausted => board.post(|facts| facts.rule_out(wanted)),
        }
        let looks = search.work - work_before + self.network.nodes.len() as u64 / NODES_PER_LOOK;
        Ok(Next::After(looks * NODE))
    }
}
