//! Which tile to settle next: A* over tiles, in which a tile may be settled again.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use fearless_simd::{Level, dispatch, prelude::*};

use super::kernel::settle;
use super::lane::Lane;
use super::tables::Tables;
use super::tiling::{Status, Tiling, position};
use crate::model::{Cell, Limit};
use crate::planner::engines::flood::{HORIZONTAL, Outcome, Plan};
use crate::planner::engines::goals::Goals;
use crate::planner::engines::question::{Question, Work};

/// The poller's steps for one sweep of a tile, which takes about 50 ns.
const STEPS_PER_SWEEP: usize = 8;

/// The scratch for keys of one width.
#[derive(Default)]
pub(in crate::planner::engines) struct Tiles<L, const N: usize> {
    pub(super) tiling: Tiling<L, N>,
    /// The instructions to use, if not the processor's best.
    pub(in crate::planner::engines) level: Option<Level>,
    /// Priorities and tiles. An entry is stale unless its tile has entries and that priority.
    heap: BinaryHeap<Reverse<(L, u32)>>,
}

impl<L: Lane<N>, const N: usize> Tiles<L, N> {
    pub(super) fn search(
        &mut self,
        question: &Question,
        plan: &Plan,
        work: &mut Work,
    ) -> Result<Outcome, Limit> {
        self.heap.clear();
        self.tiling.clear(question, work)?;
        for &start in question.starts {
            work.poller.count(1)?;
            let [rows, cols] = self.tiling.places_of(start);
            for place in rows.flat_map(|row| cols.clone().map(move |col| [row, col])) {
                let number =
                    self.tiling.number(place).map_or_else(|| self.tiling.add(place, work), Ok)?;
                let (row, col) = (start.row - place[0] * (N - 1), start.col - place[1] * (N - 1));
                for (axis, plane) in self.tiling.tile(number).iter_mut().enumerate() {
                    let (line, lane) = position(axis, row, col);
                    plane.0[line][lane] = 0.into();
                }
                self.enqueue(number, 0b11, 0.into());
            }
        }
        dispatch!(self.level.unwrap_or_else(Level::new), simd => self.settle_all(simd, question, plan, work))
    }

    #[inline(always)]
    fn settle_all<S: Simd>(
        &mut self,
        simd: S,
        question: &Question,
        plan: &Plan,
        work: &mut Work,
    ) -> Result<Outcome, Limit> {
        let (goals, mut tables) = (Goals::new(question.goals), Tables::<S, L, N>::new(simd));
        let (mut best, mut least) = (None, L::wrapping(plan.limit));
        let mut bound = least;
        while let Some(Reverse((priority, number))) = self.heap.pop() {
            let status = &mut self.tiling.statuses[number as usize];
            if status.entries == 0 || status.priority != priority {
                continue;
            } else if priority >= bound {
                return Ok(
                    best.map_or(Outcome::TooNarrow, |goal| Outcome::Reached(goal, least.into()))
                );
            }
            let (entries, place) =
                (std::mem::take(&mut status.entries), status.place.map(|at| at as usize));
            let corner = Cell::new(place[0] * (N - 1), place[1] * (N - 1));
            let tile = self.tiling.tile(number as usize);
            tables.read(question, plan, corner);
            let sweeps = settle(&tables, question, L::wrapping(plan.turn), tile, entries);
            goals.each_in_square(corner, N, |goal| {
                for (axis, plane) in tile.iter().enumerate() {
                    let (line, lane) = position(axis, goal.row - corner.row, goal.col - corner.col);
                    let key = plane.0[line][lane];
                    if key < least {
                        (best, least, bound) =
                            (Some(goal), key, L::wrapping(plan.bound(key.into())));
                    }
                }
            });
            for side in 0..4 {
                let edge = Edge { place, across: side / 2, line: side % 2 * (N - 1) };
                // Without diagonal planes, that of the moves across the edge has all that matters.
                for axis in if self.tiling.axes == 2 { edge.across..edge.across + 1 } else { 0..4 }
                {
                    self.pass_on(simd, (number as usize, axis), edge, &goals, plan, work)?;
                }
            }
            work.poller.count(sweeps * STEPS_PER_SWEEP)?;
        }
        Ok(match best {
            Some(goal) => Outcome::Reached(goal, least.into()),
            None if self.is_near_limit(simd, plan) => Outcome::TooNarrow,
            None => Outcome::Exhausted,
        })
    }

    /// Gives the keys on an edge of a tile to the tile that shares it, and has that one settled if
    /// any is news to it.
    #[inline(always)]
    fn pass_on<S: Simd>(
        &mut self,
        simd: S,
        (from, axis): (usize, usize),
        edge @ Edge { mut place, across, line }: Edge,
        goals: &Goals,
        plan: &Plan,
        work: &Work,
    ) -> Result<(), Limit> {
        place[across] = if line == 0 { place[across].wrapping_sub(1) } else { place[across] + 1 };
        if place[across] >= self.tiling.size[across] {
            return Ok(());
        }
        let is_line = (axis == HORIZONTAL) == (across == HORIZONTAL);
        let none = L::Vector::<S>::splat(simd, L::NONE);
        let keys = edge_of::<S, L, N>(simd, &self.tiling.tile(from)[axis].0, is_line, line);
        let to = match self.tiling.number(place) {
            Some(to) => to,
            None if keys.simd_eq(none).all_true() => return Ok(()),
            None => self.tiling.add(place, work)?,
        };
        let theirs = &mut self.tiling.tile(to)[axis].0;
        let known = edge_of::<S, L, N>(simd, theirs, is_line, N - 1 - line);
        let is_news = keys.simd_lt(known);
        if is_news.any_true() {
            let least = keys.min(known).to_array();
            if is_line {
                theirs[N - 1 - line] = least;
            } else {
                theirs.iter_mut().zip(least).for_each(|(keys, key)| keys[N - 1 - line] = key);
            }
            let wholes = match goals.cells {
                [] => keys,
                _ => L::plus(keys, estimates::<S, L, N>(simd, edge, goals, plan)),
            };
            self.enqueue(to, 1 << across, is_news.select(wholes, none).reduce_min());
        }
        Ok(())
    }

    #[inline(always)]
    fn enqueue(&mut self, number: usize, planes: u8, priority: L) {
        let Status { entries, priority: old, .. } = &mut self.tiling.statuses[number];
        if *entries == 0 || priority < *old {
            *old = priority;
            self.heap.push(Reverse((priority, number as u32)));
        }
        *entries |= planes;
    }

    /// Whether one more move from some cell could have passed the limit.
    #[inline(always)]
    fn is_near_limit<S: Simd>(&self, simd: S, plan: &Plan) -> bool {
        // Adding 1 takes `NONE` round to 0.
        let mut greatest = L::Vector::<S>::splat(simd, 0.into());
        for plane in &self.tiling.planes {
            for keys in &plane.0 {
                greatest =
                    greatest.max((L::Vector::load_array_ref(simd, keys) + L::from(1)) & L::NONE);
            }
        }
        greatest.reduce_max().into() + plan.dearest_move > plan.limit
    }
}

/// The first or the last row, or column, of the tile at `place`.
#[derive(Clone, Copy)]
struct Edge {
    place: [usize; 2],
    /// The axis of the straight moves that cross it.
    across: usize,
    line: usize,
}

/// One line of a plane, or else one lane of each.
#[inline(always)]
fn edge_of<S: Simd, L: Lane<N>, const N: usize>(
    simd: S,
    plane: &[[L; N]; N],
    is_line: bool,
    at: usize,
) -> L::Vector<S> {
    if is_line {
        L::Vector::load_array_ref(simd, &plane[at])
    } else {
        L::Vector::load_array(simd, plane.each_ref().map(|keys| keys[at]))
    }
}

/// A*'s estimate for each cell of an edge.
#[inline(always)]
fn estimates<S: Simd, L: Lane<N>, const N: usize>(
    simd: S,
    Edge { place, across, line }: Edge,
    goals: &Goals,
    plan: &Plan,
) -> L::Vector<S> {
    let [low, high] = [goals.low, goals.high].map(|cell| [cell.row, cell.col]);
    let (fixed, varied) = (place[across] * (N - 1) + line, across ^ 1);
    let gap = low[across].saturating_sub(fixed) + fixed.saturating_sub(high[across]);
    let gap = L::Vector::<S>::splat(simd, L::wrapping(gap as u64));
    let at = L::Vector::from_fn(simd, |lane| L::wrapping(lane as u64))
        + L::wrapping((place[varied] * (N - 1)) as u64);
    let gaps = at.max(L::wrapping(low[varied] as u64)) - at.min(L::wrapping(high[varied] as u64));
    gaps.max(gap) * L::wrapping(plan.estimate.along)
        + gaps.min(gap) * L::wrapping(plan.estimate.across)
}
