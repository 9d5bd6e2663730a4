//! Whether the cells that a partial route leaves free can hold the rest of it.

use crate::graph::Itinerary;
use crate::model::{Claim, Limit, Meter};

/// A flood gives up after so many cells. More would see larger traps, and slow every move.
const MOST_CELLS: usize = 1024;

/// What the rest of a route must have.
pub(super) struct Needs {
    /// At least.
    pub(super) moves: u64,
    /// How many stops are left, a fixed goal included, and one of them.
    pub(super) stops: usize,
    pub(super) next: Option<usize>,
}

/// Between floods the queue is empty, and nothing is flooded.
pub(super) struct Flood {
    queue: Vec<u32>,
    is_flooded: Vec<bool>,
    _claim: Claim,
}

impl Flood {
    pub(super) fn new(cells: usize, meter: &Meter) -> Result<Self, Limit> {
        Ok(Self { _claim: meter.claim(cells)?, queue: Vec::new(), is_flooded: vec![false; cells] })
    }

    /// False only if no route can go on from `head`, the last of the used cells. With it comes the
    /// number of cells looked at.
    pub(super) fn has_room(
        &mut self,
        itinerary: &Itinerary,
        is_used: &[bool],
        head: u32,
        needs: &Needs,
    ) -> (bool, u64) {
        let verdict = self.spread(itinerary, is_used, head, needs);
        let looks = self.drain();
        // The head has plenty of room, but the next stop may be shut in.
        let verdict = verdict.unwrap_or_else(|| {
            needs.next.is_none_or(|stop| self.may_reach(itinerary, is_used, stop, head))
        });
        (verdict, looks + self.drain())
    }

    /// The verdict of a flood from the head, unless that gives up.
    fn spread(
        &mut self,
        itinerary: &Itinerary,
        is_used: &[bool],
        head: u32,
        needs: &Needs,
    ) -> Option<bool> {
        let goal = itinerary.goal.map(|goal| itinerary.stops[goal]);
        let colour = itinerary.cell(head).colour();
        // By the parity of the moves to them: the cells that can be passed or are the goal.
        let mut usable = [0u64; 2];
        let (mut stops, mut dead_ends, mut needed_dead_ends) = (0, 0, 0);
        self.add(head);
        for done in 0..MOST_CELLS {
            let Some(&cell) = self.queue.get(done) else {
                let ends = u64::from(goal.is_none() && dead_ends > 0);
                let by_colour = (2 * (usable[0] + ends) + 1).min(2 * (usable[1] + ends));
                let most = by_colour.min(usable[0] + usable[1] + ends);
                return Some(
                    stops == needs.stops && needed_dead_ends <= ends && most >= needs.moves,
                );
            };
            let mut sides = 0;
            for next in itinerary.neighbours(cell).filter(|_| Some(cell) != goal) {
                sides += usize::from(next == head || !is_used[next as usize]);
                if !is_used[next as usize] {
                    self.add(next);
                }
            }
            if cell == head {
                continue;
            }
            let is_stop = itinerary.stop_at(cell).is_some();
            stops += usize::from(is_stop);
            if sides == 1 {
                dead_ends += 1;
                needed_dead_ends += u64::from(is_stop || itinerary.problem.covers);
                if needed_dead_ends > u64::from(goal.is_none()) {
                    return Some(false);
                }
            } else if needs.moves > 0 {
                usable[itinerary.cell(cell).colour() ^ colour] += 1;
            }
            if stops == needs.stops && 2 * usable[0].min(usable[1]) >= needs.moves {
                return Some(true);
            }
        }
        None
    }

    fn may_reach(
        &mut self,
        itinerary: &Itinerary,
        is_used: &[bool],
        stop: usize,
        head: u32,
    ) -> bool {
        self.add(itinerary.stops[stop]);
        for done in 0..MOST_CELLS {
            let Some(&cell) = self.queue.get(done) else { return false };
            for next in itinerary.neighbours(cell) {
                if next == head {
                    return true;
                } else if !is_used[next as usize] {
                    self.add(next);
                }
            }
        }
        true
    }

    #[inline]
    fn add(&mut self, cell: u32) {
        if !std::mem::replace(&mut self.is_flooded[cell as usize], true) {
            self.queue.push(cell);
        }
    }

    /// Returns how many cells were flooded.
    fn drain(&mut self) -> u64 {
        let cells = self.queue.len() as u64;
        self.queue.drain(..).for_each(|cell| self.is_flooded[cell as usize] = false);
        cells
    }
}
