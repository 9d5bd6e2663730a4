//! The orders in which a route can take its stops, with a bound on the moves of each.

use std::sync::Arc;

use crate::graph::Itinerary;
use crate::model::{Claim, Limit, Meter};

/// The most entries in Held and Karp's table, each of which takes some 30 ns.
const LARGEST_TABLE: usize = 1 << 22;

/// A set of visits is one word.
pub(super) const MOST_VISITS: usize = 64;

/// The beginning of an order.
#[derive(Clone, Copy)]
pub(super) struct Prefix {
    /// `None` is a free start.
    pub(super) last: Option<usize>,
    next_waypoint: usize,
    /// A bit for each visit that is still to be made.
    visits_left: u64,
    /// At least so many so far.
    moves: u64,
}

pub(super) struct Orders {
    itinerary: Arc<Itinerary>,
    pub(super) empty: Prefix,
    visits: usize,
    /// The fewest moves after each prefix; or nothing, if that would be too large.
    table: Vec<u64>,
    _claim: Option<Claim>,
}

impl Orders {
    pub(super) fn new(itinerary: Arc<Itinerary>, meter: &Meter) -> Result<Self, Limit> {
        let problem = &itinerary.problem;
        let visits = problem.visits.len();
        let visits_left = u64::MAX.checked_shr((MOST_VISITS - visits) as u32).unwrap_or(0);
        let empty = Prefix { last: itinerary.start, next_waypoint: 0, visits_left, moves: 0 };
        let entries = usize::try_from(visits_left).map_or(usize::MAX, |sets| {
            sets.saturating_add(1).saturating_mul((visits + 1) * (problem.via.len() + 1))
        });
        let claim = (entries <= LARGEST_TABLE).then(|| meter.claim_each(entries, 8).ok()).flatten();
        let table = vec![0; if claim.is_some() { entries } else { 0 }];
        let mut orders = Self { itinerary, empty, visits, table, _claim: claim };
        if !orders.table.is_empty() {
            orders.fill_table(meter)?;
        }
        Ok(orders)
    }

    /// `prefix` with each stop that may come next, but the goal.
    pub(super) fn successors(&self, prefix: Prefix) -> impl Iterator<Item = Prefix> {
        let waypoints = self.itinerary.problem.via.len();
        let Prefix { last, next_waypoint, visits_left, moves } = prefix;
        let waypoint = (next_waypoint < waypoints).then_some((next_waypoint, 1, 0));
        let visits = (0..self.visits).filter(move |visit| visits_left >> visit & 1 != 0);
        let visits = visits.map(move |visit| (waypoints + visit, 0, 1 << visit));
        waypoint.into_iter().chain(visits).map(move |(stop, passed, visited)| Prefix {
            last: Some(stop),
            next_waypoint: next_waypoint + passed,
            visits_left: visits_left ^ visited,
            moves: moves + self.itinerary.leg(last, Some(stop)),
        })
    }

    /// No route that begins with `prefix` has fewer moves.
    pub(super) fn at_least(&self, prefix: Prefix) -> u64 {
        let rest = (!self.table.is_empty()).then(|| self.table[self.slot(prefix)]);
        prefix.moves + rest.unwrap_or_else(|| self.spanning_tree(prefix))
    }

    /// Each entry needs only those with fewer visits left, or a later waypoint next.
    fn fill_table(&mut self, meter: &Meter) -> Result<(), Limit> {
        let waypoints = self.itinerary.problem.via.len();
        for next_waypoint in (0..=waypoints).rev() {
            let in_turn = next_waypoint.checked_sub(1).or(self.empty.last);
            for visits_left in 0..=self.empty.visits_left {
                meter.poll_at(visits_left as usize)?;
                let made = (0..self.visits).filter(|visit| visits_left >> visit & 1 == 0);
                for last in made.map(|visit| Some(waypoints + visit)).chain([in_turn]) {
                    let prefix = Prefix { last, next_waypoint, visits_left, moves: 0 };
                    let onward = self.successors(prefix).map(|next| self.at_least(next)).min();
                    let slot = self.slot(prefix);
                    self.table[slot] =
                        onward.unwrap_or_else(|| self.itinerary.leg(last, self.itinerary.goal));
                }
            }
        }
        Ok(())
    }

    fn slot(&self, prefix: Prefix) -> usize {
        let visit = prefix.last.and_then(|stop| stop.checked_sub(self.itinerary.problem.via.len()));
        let last = visit.unwrap_or(usize::MAX).min(self.visits);
        ((prefix.next_waypoint << self.visits) + prefix.visits_left as usize) * (self.visits + 1)
            + last
    }

    /// The rest of a route joins the last stop, the next ones and the goal. This is Prim's algorithm.
    fn spanning_tree(&self, prefix: Prefix) -> u64 {
        let itinerary = &self.itinerary;
        let next = self.successors(prefix).filter_map(|next| next.last);
        let stops = prefix.last.into_iter().chain(next).chain(itinerary.goal);
        let mut outside: Vec<(u64, usize)> = stops.map(|stop| (u64::MAX, stop)).collect();
        let (mut moves, mut joined) = (0, outside.pop());
        while let Some((_, stop)) = joined {
            for (distance, other) in &mut outside {
                *distance = itinerary.leg(Some(stop), Some(*other)).min(*distance);
            }
            let nearest = (0..outside.len()).min_by_key(|&index| outside[index]);
            joined = nearest.map(|index| outside.swap_remove(index));
            moves += joined.map_or(0, |(distance, _)| distance);
        }
        moves
    }
}
