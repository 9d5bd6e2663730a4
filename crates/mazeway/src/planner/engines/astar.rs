//! A* with a binary heap (Hart, Nilsson and Raphael, 1968), on keys of any width. It answers every
//! question, and serves those that the faster engines leave.
//!
//! Where turns matter, a state is a cell and the *axis* of the move into it. The heading is not
//! needed: turning back only undoes a move, which no cheapest route does.
//!
//! A route is searched backwards, from its goals, so that a [`Guide`] from its start can be the
//! estimate. A field is searched forwards, with none.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use num_bigint::BigUint;

use super::goals::{Estimate, Goals};
use super::guide::Guide;
use super::pages::Pages;
use super::question::{Found, Question, Work};
use crate::model::{Cell, Grid, Limit};
use crate::planner::Field;
use crate::planner::field::Keys;
use crate::planner::heading::{Heading, exits};
use crate::planner::scale::{Key, Scale};
use crate::planner::weights::{Store, Weights};

/// The poller's steps for one state, which takes from 50 ns to a few microseconds.
const STEPS_PER_STATE: usize = 8;
/// What the allocator adds to the digits of a big key.
const ALLOCATION_BYTES: usize = 16;

/// The cheapest route from the start to a goal. `scale` is the question's covering one.
pub(super) fn route(
    question: &Question,
    scale: &Scale,
    guide: Option<Guide>,
    work: &mut Work,
) -> Result<Option<Found>, Limit> {
    match scale.limit.bits() + guide.as_ref().map_or(0, |guide| guide.fraction_bits) {
        ..=64 => Search::<u64>::new(question, scale).route(guide, work),
        65..=128 => Search::<u128>::new(question, scale).route(guide, work),
        _ => Search::<BigUint>::new(question, scale).route(guide, work),
    }
}

/// The field of the starts.
pub(super) fn field(question: &Question, work: &mut Work) -> Result<Field, Limit> {
    let scale = question.covering_scale();
    let keys = match scale.limit.bits() {
        ..=64 => Keys::U64(Search::new(question, &scale).field(work)?),
        65..=128 => Keys::U128(Search::new(question, &scale).field(work)?),
        _ => Keys::Big(Search::new(question, &scale).field(work)?),
    };
    Ok(Field::new(question.grid.rows(), question.grid.cols(), keys, scale))
}

#[derive(Clone, Default)]
struct State<K> {
    key: K,
    came: Came,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Came {
    #[default]
    Never,
    AsSource,
    /// By this move, from the state of that axis.
    By(Heading, u8),
}

/// The estimate of the whole route, the key so far and the state's number. Of equal estimates the
/// greater key goes first, being nearer the target.
type Entry<K> = (Reverse<K>, K, u32);

struct Search<'a, K> {
    question: &'a Question<'a>,
    grid: &'a Grid,
    weights: &'a Weights,
    scale: &'a Scale,
    /// 1, 2 or 4. State `cell * axes + axis` fits 32 bits.
    axes: usize,
    states: Pages<State<K>>,
    /// The units of the wide costs that have been worked out; 0 for the others.
    units: Pages<K>,
    heap: BinaryHeap<Entry<K>>,
    /// The memory that a key holds outside its own size.
    key_bytes: usize,
}

impl<'a, K: Key> Search<'a, K> {
    fn new(question: &'a Question, scale: &'a Scale) -> Self {
        let Question { grid, weights, .. } = *question;
        let axes = question.movement.axes();
        let bits = scale.limit.bits() as usize;
        Self {
            question,
            grid,
            weights,
            scale,
            axes,
            states: Pages::new(grid.cells() * axes),
            units: Pages::new(grid.cells()),
            heap: BinaryHeap::new(),
            key_bytes: if bits > 128 { bits / 8 + ALLOCATION_BYTES } else { 0 },
        }
    }

    fn route(mut self, guide: Option<Guide>, work: &mut Work) -> Result<Option<Found>, Limit> {
        let Question { starts, goals, .. } = *self.question;
        let (without_walls, start) =
            (Estimate::<K>::new(self.scale, &self.weights.least), Goals::new(starts));
        let ratio = guide.as_ref().map_or_else(K::default, |guide| K::of(&guide.ratio));
        let estimate = |cell| match &guide {
            Some(guide) => (ratio.clone() * guide.rough_key(cell).into()) >> guide.fraction_bits,
            None => without_walls.over(start.gaps(cell)),
        };
        let Some(mut number) = self.run(goals, Some(starts[0]), &estimate, work)? else {
            return Ok(None);
        };
        let key = self.states.get(number).map(|state| state.key.clone()).unwrap_or_default();
        let (mut cell, mut headings) = (starts[0], Vec::new());
        while let Some(Came::By(heading, axis)) = self.states.get(number).map(|state| state.came) {
            headings.push(heading.opposite());
            cell = heading.opposite().step(cell);
            number = self.grid.index(cell) * self.axes + usize::from(axis);
        }
        Ok(Some(Found { headings, cost: self.scale.cost(key) }))
    }

    fn field(mut self, work: &mut Work) -> Result<Vec<K>, Limit> {
        let cells = self.grid.cells();
        work.room.admit(cells, size_of::<K>() + self.key_bytes)?;
        self.run(self.question.starts, None, &|_| K::default(), work)?;
        let held = self.bytes().saturating_add(cells.saturating_mul(self.key_bytes));
        let (mut keys, limit) = (work.room.vec(cells, held)?, K::of(&self.scale.limit));
        for index in 0..cells {
            work.poller.count(1)?;
            keys.push(self.least_at(index).unwrap_or(&limit).clone());
        }
        Ok(keys)
    }

    /// Settles states from `sources` until one is at `target`, and gives its number. A search with
    /// a target runs against the route, so a move pays for the cell that it leaves.
    fn run(
        &mut self,
        sources: &[Cell],
        target: Option<Cell>,
        estimate: &dyn Fn(Cell) -> K,
        work: &mut Work,
    ) -> Result<Option<usize>, Limit> {
        let Scale { straight, diagonal, turn, .. } = self.scale;
        let [straight, diagonal, turn] = [straight, diagonal, turn].map(K::of);
        let mut admitted = 0;
        for &source in sources {
            self.make_room(work, &mut admitted)?;
            let number = self.grid.index(source) * self.axes;
            *self.states.get_mut(number)? = State { key: K::default(), came: Came::AsSource };
            self.heap.push((Reverse(estimate(source)), K::default(), number as u32));
        }
        while let Some((_, key, number)) = self.heap.pop() {
            let (number, axes) = (number as usize, self.axes);
            let Some(&State { came, .. }) = self.states.get(number).filter(|it| it.key == key)
            else {
                continue;
            };
            let (cell, axis) = (self.grid.cell(number / axes), number % axes);
            if target == Some(cell) {
                return Ok(Some(number));
            }
            self.make_room(work, &mut admitted)?;
            for heading in Heading::among(exits(self.grid, self.question.movement.diagonals, cell))
            {
                let next = heading.step(cell);
                let (index, next_axis) = (self.grid.index(next), self.axis_of(heading));
                let factor = if heading.is_diagonal() { &diagonal } else { &straight };
                let paid = if target.is_some() { number / axes } else { index };
                let mut offer = key.clone() + self.units_of(paid)? * factor.clone();
                if next_axis != axis && came != Came::AsSource {
                    offer = offer + turn.clone();
                }
                // It is as cheap to come along another axis and turn.
                let is_beaten = |least: &K| least.clone() + turn.clone() <= offer;
                if axes > 1 && self.least_at(index).is_some_and(is_beaten) {
                    continue;
                }
                let state = self.states.get_mut(index * axes + next_axis)?;
                if state.came == Came::Never || offer < state.key {
                    *state = State { key: offer.clone(), came: Came::By(heading, axis as u8) };
                    let whole = offer.clone() + estimate(next);
                    self.heap.push((Reverse(whole), offer, (index * axes + next_axis) as u32));
                }
            }
        }
        Ok(None)
    }

    fn axis_of(&self, heading: Heading) -> usize {
        usize::from(heading.eighths() % 4) * self.axes / 4
    }

    /// The least key of any state of a cell.
    fn least_at(&self, index: usize) -> Option<&K> {
        let states = self.states.run(index * self.axes, self.axes).iter();
        states.filter(|state| state.came != Came::Never).map(|state| &state.key).min()
    }

    #[inline]
    fn units_of(&mut self, index: usize) -> Result<K, Limit> {
        Ok(match &self.weights.store {
            Store::Uniform => K::of(&self.weights.least),
            Store::Short(units) => K::from(units[index].into()),
            Store::Long(units) => K::from(units[index].into()),
            Store::Wide(wide) => {
                let units = self.units.get_mut(index)?;
                if *units == K::default() {
                    *units = K::of(&wide.get(index).decimal().scaled(self.weights.places));
                }
                units.clone()
            }
        })
    }

    /// Counts a state, and sees to it that its successors fit. `admitted` is the memory that has
    /// been asked for so far.
    fn make_room(&mut self, work: &mut Work, admitted: &mut usize) -> Result<(), Limit> {
        work.poller.count(STEPS_PER_STATE)?;
        let bytes = self.bytes();
        if bytes > *admitted {
            *admitted = bytes.saturating_add(bytes / 4);
            work.room.admit(*admitted, 1)?;
        }
        self.heap.try_reserve(8).map_err(|_| Limit::Memory)
    }

    fn bytes(&self) -> usize {
        let keys = self.states.len() + self.units.len() + 2 * self.heap.len();
        let heap = self.heap.capacity() * size_of::<Entry<K>>();
        (self.states.bytes() + self.units.bytes() + heap)
            .saturating_add(keys.saturating_mul(self.key_bytes))
    }
}
