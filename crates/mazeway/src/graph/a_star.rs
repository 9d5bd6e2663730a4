//! A* for one leg of a route: a cheapest way from one stop to another that passes no third.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::Itinerary;
use super::blocks::ways;
use crate::model::{Claim, Direction, Limit, Meter};

/// The cost of a move. Tolls that add up to less only break ties.
pub(crate) const MOVE: u64 = 1 << 24;

/// Costs stop growing here, so that they never overflow. Moves alone stay far below it.
const DEAREST: u64 = 1 << 60;

/// What a way pays and where it may go. It runs in copies of the maze, the *layers*, and must start
/// and end in layer 0.
pub(crate) trait Tolls {
    /// There are two to this power.
    fn layer_bits(&self) -> usize {
        0
    }

    /// The bits of the layer that this move flips.
    fn flips(&self, _from: u32, _way: Direction) -> usize {
        0
    }

    /// What it costs besides the move to enter `cell`, if it may be entered.
    fn toll(&self, cell: u32, layer: usize) -> Option<u64>;
}

/// The scratch of the search. A state is a cell above the bits of a layer.
pub(crate) struct AStar {
    /// For each state, 0 or else one more than its cost, above two bits for the move into it.
    reached: Vec<u64>,
    touched: Vec<u32>,
    /// By the least cost of a way through the state, and then by the moves that are left.
    queue: BinaryHeap<Reverse<(u64, u32, u32)>>,
    /// States looked at so far.
    pub(crate) work: u64,
    claim: Claim,
}

impl AStar {
    pub(crate) fn new(meter: &Meter) -> Result<Self, Limit> {
        let (reached, touched, queue) = Default::default();
        Ok(Self { reached, touched, queue, work: 0, claim: meter.claim(0)? })
    }

    /// The cells of a cheapest way between two different stops. It is in no state twice, but with
    /// layers it may be in a cell twice.
    pub(crate) fn way(
        &mut self,
        itinerary: &Itinerary,
        [from, to]: [usize; 2],
        tolls: &impl Tolls,
        meter: &Meter,
    ) -> Result<Option<Vec<u32>>, Limit> {
        let bits = tolls.layer_bits();
        self.reset(itinerary.cells(), bits)?;
        let [start, goal] = [from, to].map(|stop| itinerary.stops[stop] << bits);
        let layer_of = |state: u32| state as usize & ((1 << bits) - 1);
        self.reached[start as usize] = 1 << 2;
        self.touched.push(start);
        self.queue.push(Reverse((0, 0, start)));
        while let Some(Reverse((total, left, state))) = self.queue.pop() {
            meter.poll_at(self.work as usize)?;
            self.work += 1;
            let cost = (self.reached[state as usize] >> 2) - 1;
            if state == goal {
                let back = |&state: &u32| {
                    let way = Direction::ALL[self.reached[state as usize] as usize & 3].opposite();
                    let layer = || layer_of(state) ^ tolls.flips(state >> bits, way);
                    (state != start)
                        .then(|| itinerary.step(state >> bits, way) << bits | layer() as u32)
                };
                let states = std::iter::successors(Some(goal), back);
                let mut cells: Vec<u32> = states.map(|state| state >> bits).collect();
                cells.reverse();
                return Ok(Some(cells));
            } else if cost + u64::from(left) * MOVE < total {
                continue;
            }
            for way in ways(itinerary.exits(state >> bits)) {
                let cell = itinerary.step(state >> bits, way);
                let layer = layer_of(state) ^ tolls.flips(state >> bits, way);
                let next = cell << bits | layer as u32;
                let is_allowed = next == goal || itinerary.stop_at(cell).is_none();
                let Some(toll) = tolls.toll(cell, layer).filter(|_| is_allowed) else { continue };
                let (cost, slot) =
                    ((cost + MOVE + toll).min(DEAREST), &mut self.reached[next as usize]);
                if *slot == 0 || cost + 1 < *slot >> 2 {
                    self.touched.extend((*slot == 0).then_some(next));
                    *slot = (cost + 1) << 2 | way as u64;
                    let left = itinerary.distance(cell, to);
                    self.queue.push(Reverse((cost + left * MOVE, left as u32, next)));
                }
            }
        }
        Ok(None)
    }

    fn reset(&mut self, cells: usize, layer_bits: usize) -> Result<(), Limit> {
        self.queue.clear();
        self.touched.drain(..).for_each(|state| self.reached[state as usize] = 0);
        if self.reached.len() < cells << layer_bits {
            // The queue holds about the rim of what is reached, which the last four bytes allow for.
            self.claim.resize_to(((cells as u64) << layer_bits) * (8 + 4 + 4))?;
            self.reached = vec![0; cells << layer_bits];
        }
        Ok(())
    }
}
