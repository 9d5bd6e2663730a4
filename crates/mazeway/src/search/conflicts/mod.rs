//! Conflict-based search (Sharon and others, 2015) for a shortest route through stops.
//!
//! Each leg takes its own shortest way. Where two meet, the search branches on which must give way,
//! and always goes on with the branch whose legs add up to least. So that sum bounds every route,
//! and the first set of legs that do not meet is a shortest route.

mod constraints;
mod orders;

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::Arc;

use crate::graph::{AStar, Itinerary, Tolls};
use crate::model::{Claim, ConflictKind, Limit, Meter, Route};
use constraints::{Constraint, MOST_FENCES, TollMap, Way};
use orders::{MOST_VISITS, Orders, Prefix};

/// An order that is not yet complete waits behind legs that share so many cells, or fewer.
const PREFIX_RANK: usize = 1;

/// A search that can be put down and taken up again. It ignores pins, and any length that is asked for.
pub(crate) struct ConflictSearch {
    itinerary: Arc<Itinerary>,
    orders: Orders,
    /// Each with its parent. The first is the empty prefix.
    nodes: Vec<(Node, usize)>,
    /// By bound, then by rank, then the newest first.
    queue: BinaryHeap<(Reverse<(u64, usize)>, usize)>,
    tolls: TollMap,
    a_star: AStar,
    /// Why there is no route, if the queue runs empty.
    pub(crate) reason: ConflictKind,
    other_work: u64,
    bytes: u64,
    claim: Claim,
}

enum Node {
    Prefix(Prefix),
    /// A whole order, with a way for each leg.
    Order(Vec<Way>),
    /// Its parent, with one more constraint on a leg, and that leg's new way.
    Branch {
        leg: usize,
        constraint: Constraint,
        way: Way,
    },
}

/// The ways of a node, and the constraints on them, oldest first.
struct Ways {
    ways: Vec<Way>,
    constraints: Vec<(usize, Constraint)>,
}

impl ConflictSearch {
    /// `None` if there are too many visits. There is at least one stop, and no cell is two.
    pub(crate) fn new(itinerary: Arc<Itinerary>, meter: &Meter) -> Result<Option<Self>, Limit> {
        if itinerary.problem.visits.len() > MOST_VISITS {
            return Ok(None);
        }
        let mut search = Self {
            orders: Orders::new(itinerary.clone(), meter)?,
            nodes: Vec::new(),
            queue: BinaryHeap::new(),
            tolls: TollMap::new(&itinerary, meter)?,
            a_star: AStar::new(meter)?,
            reason: ConflictKind::Exhausted,
            other_work: 0,
            bytes: 0,
            claim: meter.leaving_room().claim(0)?,
            itinerary,
        };
        search.add_prefix(search.orders.empty, 0)?;
        Ok(Some(search))
    }

    /// No route that has not been given has fewer moves. `None` if there is no such route.
    pub(crate) fn at_least(&self) -> Option<u64> {
        self.queue.peek().map(|&(Reverse((bound, _)), _)| bound)
    }

    /// States, or the like, looked at so far.
    pub(crate) fn work(&self) -> u64 {
        self.a_star.work + self.other_work
    }

    /// Takes up the branch with the least bound. If its legs do not meet, they are a route that no
    /// other is shorter than. After a failure, the bound no longer holds.
    pub(crate) fn step(&mut self, meter: &Meter) -> Result<Option<Route>, Limit> {
        meter.poll()?;
        let Some((Reverse((bound, _)), node)) = self.queue.pop() else { return Ok(None) };
        if let Node::Prefix(prefix) = self.nodes[node].0 {
            let successors: Vec<Prefix> = self.orders.successors(prefix).collect();
            self.other_work += (1 + successors.len().pow(2) / 4) as u64;
            successors.iter().try_for_each(|&next| self.add_prefix(next, node))?;
            return if successors.is_empty() { self.add_order(node, meter) } else { Ok(None) };
        }
        let legs = self.legs(node);
        self.other_work += legs.ways.iter().map(|way| way.len() as u64).sum::<u64>();
        let Some((branches, reason)) = self.conflict(&legs) else {
            let rest = legs.ways.iter().flat_map(|way| &way[1..]);
            return Ok(Some(self.itinerary.route(legs.ways[0][..1].iter().chain(rest).copied())));
        };
        let is_only_order = self.itinerary.problem.visits.is_empty() && legs.constraints.is_empty();
        for (leg, constraint) in branches {
            self.lay_constraints(&legs, leg);
            self.tolls.add(&constraint);
            let others = legs.ways.iter().enumerate().filter(|&(other, _)| other != leg);
            others.for_each(|(_, way)| self.tolls.occupy(way));
            let old = &legs.ways[leg];
            let ends = [old[0], old[old.len() - 1]].map(|cell| self.itinerary.stop_at(cell));
            let ends = ends.map(Option::unwrap_or_default);
            if let Some(way) = self.a_star.way(&self.itinerary, ends, &self.tolls, meter)? {
                let bound = bound + way.len() as u64 - old.len() as u64;
                let rank = self.shared_cells(&way) + legs.constraints.len();
                let cells = way.len();
                self.add(
                    Node::Branch { leg, constraint, way: way.into() },
                    node,
                    bound,
                    rank,
                    cells,
                )?;
            }
        }
        if is_only_order && self.queue.is_empty() {
            self.reason = reason;
        }
        Ok(None)
    }

    fn add_prefix(&mut self, prefix: Prefix, parent: usize) -> Result<(), Limit> {
        self.add(Node::Prefix(prefix), parent, self.orders.at_least(prefix), PREFIX_RANK, 0)
    }

    /// Finds the legs of the complete prefix `node`. With none, its one stop is the route.
    fn add_order(&mut self, node: usize, meter: &Meter) -> Result<Option<Route>, Limit> {
        let stop = |node: &Node| if let Node::Prefix(prefix) = node { prefix.last } else { None };
        let mut stops: Vec<usize> = self.ancestry(node).filter_map(stop).collect();
        stops.reverse();
        stops.extend(self.itinerary.goal);
        if let [only] = stops[..] {
            return Ok(Some(self.itinerary.route([self.itinerary.stops[only]].into_iter())));
        }
        self.tolls.clear();
        let (mut ways, mut rank) = (Vec::<Way>::new(), 0);
        for leg in stops.windows(2) {
            let way = self.a_star.way(&self.itinerary, [leg[0], leg[1]], &self.tolls, meter)?;
            let Some(way) = way else { return Ok(None) };
            rank += self.shared_cells(&way);
            ways.push(way.into());
        }
        let moves: usize = ways.iter().map(|way| way.len() - 1).sum();
        let (bound, cells) = (moves as u64, moves + 9 * ways.len());
        self.add(Node::Order(ways), node, bound, rank, cells).map(|()| None)
    }

    /// Lays `way` out, and tells how many of its cells were taken.
    fn shared_cells(&mut self, way: &[u32]) -> usize {
        let inner = &way[1..way.len() - 1];
        self.tolls.occupy(inner);
        inner.iter().filter(|&&cell| self.tolls.is_shared(cell)).count()
    }

    fn add(
        &mut self,
        node: Node,
        parent: usize,
        bound: u64,
        rank: usize,
        cells: usize,
    ) -> Result<(), Limit> {
        // Both lists may have room for as much again.
        self.bytes += (2 * (size_of::<(Node, usize)>() + 24) + 32 + 4 * cells) as u64;
        self.claim.resize_to(self.bytes)?;
        self.queue.push((Reverse((bound, rank)), self.nodes.len()));
        self.nodes.push((node, parent));
        Ok(())
    }

    /// `node`, and then each one above it.
    fn ancestry(&self, node: usize) -> impl Iterator<Item = &Node> {
        let parent = |&node: &usize| (node != 0).then(|| self.nodes[node].1);
        std::iter::successors(Some(node), parent).map(|node| &self.nodes[node].0)
    }

    fn legs(&self, node: usize) -> Ways {
        let below_prefixes =
            self.ancestry(node).take_while(|node| !matches!(node, Node::Prefix(_)));
        let mut legs = Ways { ways: Vec::new(), constraints: Vec::new() };
        for node in below_prefixes.collect::<Vec<_>>().into_iter().rev() {
            match node {
                Node::Order(ways) => legs.ways.clone_from(ways),
                Node::Branch { leg, constraint, way } => {
                    legs.ways[*leg] = way.clone();
                    legs.constraints.push((*leg, constraint.clone()));
                }
                Node::Prefix(_) => {}
            }
        }
        legs
    }

    fn lay_constraints(&mut self, legs: &Ways, leg: usize) {
        self.tolls.clear();
        let own = legs.constraints.iter().filter(|(other, _)| *other == leg);
        own.for_each(|(_, constraint)| self.tolls.add(constraint));
    }

    /// Two constraints, of which every route obeys one and these legs obey neither, and what it
    /// means if neither can be obeyed.
    fn conflict(&mut self, legs: &Ways) -> Option<([(usize, Constraint); 2], ConflictKind)> {
        self.tolls.clear();
        let inner = |leg: usize| &legs.ways[leg][1..legs.ways[leg].len() - 1];
        (0..legs.ways.len()).for_each(|leg| self.tolls.occupy(inner(leg)));
        let mut meetings: Vec<(u32, usize)> = (0..legs.ways.len())
            .flat_map(|leg| inner(leg).iter().map(move |&cell| (cell, leg)))
            .filter(|&(cell, _)| self.tolls.is_shared(cell))
            .collect();
        // The middle of a shared stretch is the likeliest to be a place that neither can do without.
        let first_leg = meetings.first()?.1;
        let (cell, _) = meetings[meetings.iter().filter(|it| it.1 == first_leg).count() / 2];
        meetings.sort_unstable();
        let mut pairs: Vec<[usize; 2]> = meetings
            .windows(2)
            .filter(|pair| pair[0].0 == pair[1].0)
            .map(|pair| [pair[0].1, pair[1].1])
            .collect();
        pairs.sort_unstable();
        pairs.dedup();
        if let Some(crossing) = pairs.into_iter().find_map(|pair| self.crossing(legs, pair)) {
            return Some(crossing);
        }

        let at = meetings.partition_point(|meeting| meeting.0 < cell);
        let [first, second] = [meetings[at].1, meetings[at + 1].1];
        let (mut mask, mut layers) = (0, vec![0; 2]);
        if first == second {
            // The way comes back to the cell in another layer, and a route cannot be there in both.
            self.lay_constraints(legs, first);
            let way = &legs.ways[first];
            let passes = way.iter().zip(self.tolls.layers(way)).filter(|pass| *pass.0 == cell);
            (mask, layers) = ((1 << self.tolls.layer_bits()) - 1, passes.map(|it| it.1).collect());
        }
        let ban = |layer| Constraint::Ban { cell, mask, layer };
        let reason = ConflictKind::Bottleneck { cell: self.itinerary.cell(cell) };
        Some(([(first, ban(layers[0])), (second, ban(layers[1]))], reason))
    }

    /// The conflict between two legs, the earlier first, if they cross an odd number of times.
    fn crossing(
        &mut self,
        legs: &Ways,
        [first, second]: [usize; 2],
    ) -> Option<([(usize, Constraint); 2], ConflictKind)> {
        let has_room = |leg| {
            let is_fence =
                |it: &&(usize, _)| it.0 == leg && matches!(it.1, Constraint::Fence { .. });
            legs.constraints.iter().filter(is_fence).count() < MOST_FENCES
        };
        // Legs that share a stop meet there in every route.
        if second < first + 2 || !has_room(first) || !has_room(second) {
            return None;
        }
        let fence = |leg: usize, is_moved_down| Constraint::Fence {
            way: legs.ways[leg].clone(),
            is_moved_down,
        };
        self.tolls.clear();
        self.tolls.add(&fence(second, true));
        let ends = |leg: usize| {
            let way = &legs.ways[leg];
            [way[0], way[way.len() - 1]].map(|cell| self.itinerary.cell(cell))
        };
        let reason = ConflictKind::Crossing { legs: [ends(first), ends(second)] };
        let branches = [(first, fence(second, true)), (second, fence(first, false))];
        (self.tolls.layers(&legs.ways[first]).last() == Some(1)).then_some((branches, reason))
    }
}
