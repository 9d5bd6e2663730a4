//! What is proved so far about the routes of one network.

use std::ops::RangeInclusive;
use std::sync::Arc;

use crate::bounds::Span;
use crate::graph::Network;
use crate::model::{Bits, Claim, Lengths, Limit, Meter};
use crate::split::Folded;

/// A route through one block, in that block's own links. Unfolding waits until it is needed.
#[derive(Clone, Default)]
pub(super) struct BlockRoute {
    pub(super) links: Vec<u32>,
    /// What they are links of, if not the block itself.
    pub(super) folded: Option<Arc<Folded>>,
}

/// The longest route known through one block, and what is proved about the others.
struct Bracket {
    route: BlockRoute,
    /// 0 while no route is known.
    moves: u64,
    span: Span,
}

pub(crate) struct Facts {
    blocks: Vec<Bracket>,
    blocks_without_route: usize,
    /// The sums over the blocks of their best routes and of their bounds.
    best_sum: u64,
    bound_sum: u64,
    /// Of the whole network. Its bound may be lower than that sum.
    span: Span,
    has_no_route: bool,
    /// The lengths that some route has, and those that none has.
    feasible: Bits,
    ruled_out: Bits,
    /// No length below this is open.
    open_from: u64,
    _claim: Claim,
}

impl Facts {
    /// What follows from a `shortest` way through `network`, which need not meet its demands.
    pub(super) fn new(network: &Network, shortest: &[u32], meter: &Meter) -> Result<Self, Limit> {
        let most_moves = network.most_moves();
        let claim =
            meter.claim(network.blocks.len() * size_of::<Bracket>() + most_moves as usize / 4)?;
        let span_of = |shortest, at_most| {
            let mut span = Span { shortest, step: 2, at_most: u64::MAX };
            span.lower_to(at_most);
            span
        };
        let blocks = network.blocks.iter().zip(by_block(network, shortest));
        let blocks: Vec<Bracket> = blocks
            .map(|(links, (_, shortest))| {
                let at_most = links.clone().map(|link| network.moves(&[link])).sum();
                Bracket { route: BlockRoute::default(), moves: 0, span: span_of(shortest, at_most) }
            })
            .collect();
        let span = span_of(network.moves(shortest), most_moves);
        let mut facts = Self {
            blocks_without_route: blocks.len(),
            best_sum: 0,
            bound_sum: blocks.iter().map(|block| block.span.at_most).sum(),
            blocks,
            span,
            has_no_route: false,
            feasible: Bits::zeros(span.at_most as usize + 1),
            ruled_out: Bits::zeros(span.at_most as usize + 1),
            open_from: span.shortest,
            _claim: claim,
        };
        facts.lower_to(facts.bound_sum);
        Ok(facts)
    }

    /// The moves of the longest known route.
    pub(crate) fn best(&self) -> Option<u64> {
        (self.blocks_without_route == 0).then_some(self.best_sum)
    }

    pub(crate) fn best_route(&self, network: &Network) -> Option<Vec<u32>> {
        self.best()?;
        let mut route = Vec::new();
        for (block, all) in self.blocks.iter().zip(&network.blocks) {
            let BlockRoute { links, folded } = &block.route;
            let unfolded = folded.as_ref().map(|folded| folded.unfold(links));
            route.extend(unfolded.as_ref().unwrap_or(links).iter().map(|link| all.start + link));
        }
        Some(route)
    }

    pub(crate) fn span(&self) -> Span {
        self.span
    }

    pub(crate) fn has_no_route(&self) -> bool {
        self.has_no_route
    }

    /// The moves of the best route through `block`, or 0, and what is proved there.
    pub(super) fn bracket(&self, block: usize) -> (u64, Span) {
        (self.blocks[block].moves, self.blocks[block].span)
    }

    pub(super) fn route_in(&self, block: usize) -> &BlockRoute {
        &self.blocks[block].route
    }

    /// Whether some route may have so many moves.
    pub(crate) fn allows(&self, moves: u64) -> bool {
        !self.has_no_route && self.span.allows(moves) && !self.ruled_out.get(moves as usize)
    }

    /// The lengths that some route is known to have, rising.
    pub(crate) fn feasible(&self) -> impl Iterator<Item = u64> {
        self.feasible.ones().map(|moves| moves as u64)
    }

    pub(super) fn is_feasible(&self, moves: u64) -> bool {
        moves <= self.span.at_most && self.feasible.get(moves as usize)
    }

    /// The lengths that are not ruled out, rising.
    pub(super) fn possible(&self) -> impl Iterator<Item = u64> {
        self.span.lengths_from(0).filter(|&moves| self.allows(moves))
    }

    /// The undecided lengths, rising.
    pub(super) fn open(&self) -> impl DoubleEndedIterator<Item = u64> {
        let lengths = self.span.lengths_from(self.open_from);
        lengths.filter(|&moves| !self.is_feasible(moves) && !self.ruled_out.get(moves as usize))
    }

    /// The share of the lengths that may occur which are no longer open.
    pub(super) fn share_decided(&self) -> f64 {
        1.0 - self.open().count() as f64 / self.span.lengths_from(0).len() as f64
    }

    pub(crate) fn lengths(&self) -> Lengths {
        Lengths::new(self.feasible(), self.open())
    }

    /// Takes in what counting says of each block.
    pub(super) fn add_spans(&mut self, spans: &[Span]) {
        let nothing = Span { shortest: 0, step: 0, at_most: 0 };
        self.span.step = spans.iter().fold(nothing, |sum, &span| sum.then(span)).step;
        for (block, span) in spans.iter().enumerate() {
            self.blocks[block].span.step = span.step;
            self.bound_in(block, span.at_most);
        }
    }

    /// Takes in a route through the whole network.
    pub(super) fn add_route(&mut self, network: &Network, route: &[u32]) {
        self.feasible.set(network.moves(route) as usize, true);
        for (block, (links, moves)) in by_block(network, route).into_iter().enumerate() {
            self.add_route_in(block, BlockRoute { links, folded: None }, moves);
        }
    }

    pub(super) fn add_route_in(&mut self, block: usize, route: BlockRoute, moves: u64) {
        let bracket = &mut self.blocks[block];
        if moves > bracket.moves {
            self.blocks_without_route -= usize::from(bracket.moves == 0);
            self.best_sum += moves - bracket.moves;
            (bracket.route, bracket.moves) = (route, moves);
        }
        if let Some(best) = self.best() {
            self.feasible.set(best as usize, true);
        }
    }

    pub(super) fn add_lengths(&mut self, feasible: &Bits) {
        self.feasible.add_shifted(feasible, 0);
    }

    /// Takes in a proof that no route through `block` is longer. 0 says that it has none.
    pub(super) fn bound_in(&mut self, block: usize, at_most: u64) {
        let Bracket { span, moves, .. } = &mut self.blocks[block];
        debug_assert!(at_most >= *moves, "a bound below a known route");
        if at_most < span.shortest {
            return self.lower_to(0);
        }
        self.bound_sum -= span.at_most;
        span.lower_to(at_most);
        self.bound_sum += span.at_most;
        self.lower_to(self.bound_sum);
    }

    /// Takes in a proof that of these `lengths`, only those already found occur.
    pub(super) fn rule_out(&mut self, lengths: RangeInclusive<u64>) {
        let possible = self.span.lengths_from(self.open_from.max(*lengths.start()));
        for moves in possible.take_while(|moves| moves <= lengths.end()) {
            self.ruled_out.set(moves as usize, !self.is_feasible(moves));
        }
        self.lower_to(self.span.at_most);
    }

    /// Moves the mark up to the first open length, which keeps each look for that short.
    pub(super) fn skip_decided(&mut self) {
        let lowest = self.open().next();
        self.open_from = lowest.unwrap_or(u64::MAX);
    }

    /// The bound becomes the greatest length up to `at_most` that is not ruled out.
    fn lower_to(&mut self, at_most: u64) {
        let mut span = self.span;
        span.lower_to(at_most);
        let top = span.lengths_from(0).rev().find(|&moves| !self.ruled_out.get(moves as usize));
        match top.filter(|&top| top <= at_most) {
            Some(top) => self.span.at_most = top,
            None => (self.has_no_route, self.open_from) = (true, u64::MAX),
        }
        debug_assert!(self.best().is_none_or(|best| self.allows(best)), "a route was ruled out");
    }
}

/// For each block, its share of `route` in its own links, and their moves.
fn by_block(network: &Network, route: &[u32]) -> Vec<(Vec<u32>, u64)> {
    let mut shares = vec![(Vec::new(), 0); network.blocks.len()];
    for &link in route {
        let block = network.blocks.partition_point(|block| block.end <= link);
        shares[block].0.push(link - network.blocks[block].start);
        shares[block].1 += network.moves(&[link]);
    }
    shares
}
