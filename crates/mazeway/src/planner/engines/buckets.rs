//! Dijkstra's algorithm with Dial's buckets, for straight moves and small costs in corridors. Where
//! all cells cost the same it is breadth-first search.
//!
//! A cell costs the same from every side, so its first arrival is its cheapest, and all its
//! neighbours go in one bucket. They go in as one vector, unseen, and are sifted as they come out.
//! So a step has no branch:
//!
//! ```text
//! a cell not yet reached   1 G 0 … 0 cost exits      G marks a goal
//! a cell reached           0 key
//! an arrival               cell exits                all four exits but the one that it comes by
//! ```

use std::hint::select_unpredictable;

use fearless_simd::{Level, dispatch, mask32x16, prelude::*, u32x16};

use super::flood::{Flood, Outcome, Plan};
use super::question::{Question, Work};
use crate::model::{Bits, Cell, Grid, Limit};
use crate::planner::field::Keys;
use crate::planner::weights::{Store, Weights};

const UNREACHED: u32 = 1 << 31;
const GOAL: u32 = UNREACHED | 1 << 30;
const EXITS: u32 = 0b1111;
/// The buckets in the ring, which is more than any cost. With more, most would be empty.
const RING: usize = 64;
/// Arrivals that are sifted before any is followed. More take longer to set up, and fewer make
/// shorter loops.
const BATCH: usize = 256;

#[derive(Default)]
pub(super) struct Buckets {
    cols: usize,
    cells: Vec<u32>,
    /// The arrivals whose keys so far are equal modulo [`RING`].
    ring: Vec<Bucket>,
}

#[derive(Clone, Default)]
struct Bucket {
    slots: Vec<u32>,
    len: usize,
}

impl Bucket {
    /// Adds the first `count` of four arrivals.
    #[inline(always)]
    fn push(&mut self, (arrivals, count): ([u32; 4], usize)) {
        if self.slots.len() < self.len + 4 {
            self.grow(4);
        }
        self.slots[self.len..][..4].copy_from_slice(&arrivals);
        self.len += count;
    }

    #[cold]
    fn grow(&mut self, more: usize) {
        self.slots.resize((2 * self.len + more).max(64), 0);
    }
}

/// For each set of exits, what turns an arrival with those into the arrivals at its neighbours.
struct Successors {
    offsets: [[u32; 4]; 16],
    counts: [usize; 16],
}

impl Successors {
    fn new(grid: &Grid) -> Self {
        let cols = grid.cols() as u32;
        let steps = [cols.wrapping_neg(), 1, cols, u32::MAX];
        let (mut offsets, mut counts) = ([[0; 4]; 16], [0; 16]);
        for exits in 0..16 {
            for way in (0..4).filter(|way| exits >> way & 1 != 0) {
                let onward = EXITS ^ 1 << (way ^ 2);
                offsets[exits][counts[exits]] =
                    (steps[way] << 4 | onward).wrapping_sub(exits as u32);
                counts[exits] += 1;
            }
        }
        Self { offsets, counts }
    }

    /// The arrivals that follow one through each of its exits, and their number.
    #[inline(always)]
    fn of(&self, arrival: u32) -> ([u32; 4], usize) {
        let exits = (arrival & EXITS) as usize;
        (self.offsets[exits].map(|offset| arrival.wrapping_add(offset)), self.counts[exits])
    }
}

impl Buckets {
    pub(super) fn can_take(weights: &Weights) -> bool {
        weights.is_uniform()
            || matches!(weights.store, Store::Short(_))
                && weights.least.bits() > 0
                && weights.most < RING.into()
    }

    /// Marks every cell as not reached, and puts the neighbours of the starts in the first bucket.
    fn start(
        &mut self,
        question: &Question,
        successors: &Successors,
        work: &mut Work,
    ) -> Result<(), Limit> {
        let Question { grid, weights, starts, goals, .. } = *question;
        let padded = grid.cells().next_multiple_of(64);
        self.cols = grid.cols();
        if self.cells.len() != padded {
            work.room.admit(padded, size_of::<u32>())?;
            self.cells = vec![0; padded];
        }
        let units = if let Store::Short(units) = &weights.store { &units[..] } else { &[] };
        dispatch!(Level::new(), simd => describe(simd, grid, units, &mut self.cells, work))?;
        goals.iter().for_each(|&goal| self.cells[grid.index(goal)] |= GOAL);
        self.ring.resize(if weights.is_uniform() { 2 } else { RING }, Bucket::default());
        self.ring.iter_mut().for_each(|bucket| bucket.len = 0);
        for index in starts.iter().map(|&start| grid.index(start)) {
            work.poller.count(1)?;
            let exits = std::mem::take(&mut self.cells[index]);
            self.ring[0].push(successors.of((index as u32) << 4 | exits & EXITS));
        }
        Ok(())
    }

    /// Goes from one key to the next where every move adds the same.
    fn spread_evenly(
        &mut self,
        successors: &Successors,
        plan: &Plan,
        work: &mut Work,
    ) -> Result<Outcome, Limit> {
        let (cells, mut best) = (&mut self.cells[..], Best::new(plan));
        let Some([now, next]) = self.ring.first_chunk_mut() else { return Ok(Outcome::TooNarrow) };
        let (mut now, mut next, mut key) = (now, next, 0);
        let mut firsts = [0; BATCH];
        while now.len > 0 && key < best.bound {
            key += plan.least;
            if key >= plan.limit {
                return Ok(best.outcome(Outcome::TooNarrow, self.cols));
            }
            for batch in now.slots[..now.len].chunks(BATCH) {
                let mut count = 0;
                for &arrival in batch {
                    let cell = &mut cells[arrival as usize >> 4];
                    let state = std::mem::replace(cell, (key as u32).min(*cell));
                    best.note(arrival, state, key, plan);
                    firsts[count % BATCH] = arrival & (state | !EXITS);
                    count += (state / UNREACHED) as usize;
                }
                if next.slots.len() < next.len + 4 * count {
                    next.grow(4 * count);
                }
                let mut free = &mut next.slots[next.len..];
                for &first in &firsts[..count] {
                    let (arrivals, count) = successors.of(first);
                    free[..4].copy_from_slice(&arrivals);
                    free = &mut free[count % 8..];
                }
                let left = free.len();
                next.len = next.slots.len() - left;
                work.poller.count(batch.len())?;
            }
            now.len = 0;
            (now, next) = (next, now);
        }
        Ok(best.outcome(Outcome::Exhausted, self.cols))
    }

    fn spread(
        &mut self,
        successors: &Successors,
        plan: &Plan,
        work: &mut Work,
    ) -> Result<Outcome, Limit> {
        let (cells, mut best, mut last) = (&mut self.cells[..], Best::new(plan), 0);
        let Some(ring) = self.ring.first_chunk_mut::<RING>() else { return Ok(Outcome::TooNarrow) };
        for level in 0.. {
            if level >= best.bound || level > last + plan.most {
                break;
            } else if level + plan.most >= plan.limit {
                return Ok(Outcome::TooNarrow);
            } else if ring[level as usize % RING].len == 0 {
                continue;
            }
            let mut now = std::mem::take(&mut ring[level as usize % RING]);
            for &arrival in &now.slots[..now.len] {
                let cell = &mut cells[arrival as usize >> 4];
                let state = *cell;
                // A cell that has been reached has no exits, and so adds nothing to the next bucket.
                let left = select_unpredictable(state >= UNREACHED, state, 1 << 4);
                let key = level + u64::from(left >> 4 & 0xff);
                *cell = select_unpredictable(state >= UNREACHED, key as u32, state);
                best.note(arrival, state, key, plan);
                ring[key as usize % RING].push(successors.of(arrival & (left | !EXITS)));
            }
            let steps = std::mem::take(&mut now.len);
            (ring[level as usize % RING], last) = (now, level);
            work.poller.count(steps)?;
        }
        Ok(best.outcome(Outcome::Exhausted, self.cols))
    }
}

impl Flood for Buckets {
    fn largest(&self) -> u64 {
        (UNREACHED - 1).into()
    }

    fn run(&mut self, question: &Question, plan: &Plan, work: &mut Work) -> Result<Outcome, Limit> {
        let successors = &Successors::new(question.grid);
        self.start(question, successors, work)?;
        if question.weights.is_uniform() {
            self.spread_evenly(successors, plan, work)
        } else {
            self.spread(successors, plan, work)
        }
    }

    fn key(&self, cell: Cell, _: usize) -> u64 {
        self.cells[cell.row * self.cols + cell.col].into()
    }

    fn take_keys(&mut self, grid: &Grid, _: &Plan, _: &mut Work) -> Result<Keys, Limit> {
        self.cells.truncate(grid.cells());
        Ok(Keys::U32(std::mem::take(&mut self.cells)))
    }
}

/// The cheapest goal so far.
struct Best {
    /// Its key and its index.
    goal: Option<(u64, u32)>,
    /// No arrival from this key on matters.
    bound: u64,
}

impl Best {
    fn new(plan: &Plan) -> Self {
        Self { goal: None, bound: plan.limit }
    }

    #[inline(always)]
    fn note(&mut self, arrival: u32, state: u32, key: u64, plan: &Plan) {
        if state >= GOAL && self.goal.is_none_or(|(least, _)| key < least) {
            std::hint::cold_path();
            *self = Self { goal: Some((key, arrival >> 4)), bound: plan.bound(key) };
        }
    }

    fn outcome(&self, otherwise: Outcome, cols: usize) -> Outcome {
        let cell = |index| Cell::new(index as usize / cols, index as usize % cols);
        self.goal.map_or(otherwise, |(key, index)| Outcome::Reached(cell(index), key))
    }
}

/// Gives every cell its exits and, if there are any, its `units`.
#[inline(always)]
fn describe<S: Simd>(
    simd: S,
    grid: &Grid,
    units: &[u16],
    cells: &mut [u32],
    work: &mut Work,
) -> Result<(), Limit> {
    let (right, down) = (grid.right_plane(), grid.down_plane());
    for (word, cells) in cells.as_chunks_mut::<64>().0.iter_mut().enumerate() {
        work.poller.count(4)?;
        let at = 64 * word;
        let exits = [
            behind(down, at, grid.cols()),
            right.window(at),
            down.window(at),
            behind(right, at, 1),
        ];
        for (part, cells) in cells.as_chunks_mut::<16>().0.iter_mut().enumerate() {
            let mut states = [UNREACHED; 16];
            if let Some(units) = units.get(at + 16 * part..at + 16 * part + 16) {
                for (state, &units) in states.iter_mut().zip(units) {
                    *state |= u32::from(units) << 4;
                }
            }
            let mut states = u32x16::load_array(simd, states);
            for (way, bits) in exits.into_iter().enumerate() {
                let is_exit = mask32x16::from_bitmask(simd, bits >> (16 * part));
                states = is_exit.select(states | 1 << way, states);
            }
            states.store_array(cells);
        }
    }
    Ok(())
}

/// The window of `plane` that starts so many cells `back` from `at`, with zeros before the first.
#[inline(always)]
fn behind(plane: &Bits, at: usize, back: usize) -> u64 {
    match at.checked_sub(back) {
        Some(first) => plane.window(first),
        None => plane.window(0).unbounded_shl((back - at) as u32),
    }
}
