//! Values with an entry for each length: a row of words for each state.
//!
//! A step has two passes. The engine finds the new states, the extent of lengths in each and the arcs
//! that lead to them; then a [`Tally`] adds rows along the arcs.

use std::ops::RangeInclusive;

use num_bigint::BigUint;

use super::buffer::Buffer;
use super::engine::{Engine, Halt, Layer, Origin, Valuation};
use super::rule::{Rule, State, Successor};
use super::step::CHOICES;
use crate::model::{Limit, Meter};

/// What a row's entries are.
pub(super) trait Tally: Clone + 'static {
    /// The words that so many entries take.
    fn words(&self, entries: usize) -> usize;

    /// Prepares for a step that passes each entry of `rows` on at most `growth` times.
    fn make_room<S>(&mut self, _: &mut Rows<S>, _growth: u64, _: &Meter) -> Result<(), Limit> {
        Ok(())
    }

    /// Adds entry `i` of `from` to entry `i + shift` of `into`, wherever both exist, once for each
    /// of so many `ways`.
    fn add(&self, into: &mut [u64], from: &[u64], shift: isize, ways: u64);

    /// An entry of a row that has entries up to `last`, as a number. It is 0 only without a route.
    fn entry(&self, row: &[u64], index: usize, last: usize) -> BigUint;
}

/// The lengths that a row covers: from `low` to `high`, by the rule's [spacing](Rule::spacing).
#[derive(Clone, Copy, Default)]
pub(super) struct Extent {
    pub(super) low: u32,
    pub(super) high: u32,
}

/// A layer of states and their rows.
pub(super) struct Rows<S> {
    pub(super) states: Layer<S, Extent>,
    /// Where each row begins in `words`, and one entry past the last.
    pub(super) firsts: Buffer<usize>,
    pub(super) words: Buffer<u64>,
}

impl<S: State> Rows<S> {
    /// The layer before the first step: one way to have made no moves.
    pub(super) fn start(meter: &Meter) -> Result<Self, Limit> {
        Ok(Self {
            states: Buffer::copy_of(&[(S::EMPTY, Extent::default())], meter)?,
            firsts: Buffer::copy_of(&[0, 1], meter)?,
            words: Buffer::copy_of(&[1], meter)?,
        })
    }

    /// A copy with no spare room.
    pub(super) fn copy(&self, meter: &Meter) -> Result<Self, Limit> {
        Ok(Self {
            states: Buffer::copy_of(&self.states, meter)?,
            firsts: Buffer::copy_of(&self.firsts, meter)?,
            words: Buffer::copy_of(&self.words, meter)?,
        })
    }

    #[inline]
    pub(super) fn row(&self, index: usize) -> &[u64] {
        &self.words[self.firsts[index]..self.firsts[index + 1]]
    }
}

/// A sweep that keeps the lengths that can end within `wanted`.
pub(super) struct RowSweep<S, R, T> {
    pub(super) engine: Engine,
    pub(super) rule: R,
    pub(super) tally: T,
    pub(super) rows: Rows<S>,
    /// Each way of the last step, and the index of the state that it led to.
    pub(super) arcs: Buffer<(Origin, u32)>,
    /// `None` takes all routes as having no moves, so that each row has one entry.
    wanted: Option<RangeInclusive<u32>>,
    spare: Rows<S>,
    /// Earlier places to go back to, the latest last.
    pub(super) saved: Vec<(R, T, Rows<S>)>,
}

impl<S: State, R: Rule<S>, T: Tally> RowSweep<S, R, T> {
    pub(super) fn new(
        rule: R,
        tally: T,
        wanted: Option<RangeInclusive<u64>>,
        work_cap: u64,
        meter: &Meter,
    ) -> Result<Self, Limit> {
        let narrow = |&moves: &u64| u32::try_from(moves).unwrap_or(u32::MAX);
        Ok(Self {
            engine: Engine::new(work_cap, meter)?,
            rule,
            tally,
            rows: Rows::start(meter)?,
            arcs: Buffer::new(meter)?,
            wanted: wanted.map(|wanted| narrow(wanted.start())..=narrow(wanted.end())),
            spare: Rows::start(meter)?,
            saved: Vec::new(),
        })
    }

    /// [`Rule::moves`], as the rows count them.
    pub(super) fn moves(&self) -> [u32; CHOICES] {
        if self.wanted.is_some() { self.rule.moves() } else { [0; _] }
    }

    /// Takes one more step. States that `keep` refuses are dropped.
    pub(super) fn advance(&mut self, keep: impl Fn(&S) -> bool) -> Result<(), Halt> {
        self.rule.begin_step();
        let moves = self.moves();
        let Self { engine, rule, tally, rows, wanted, spare, arcs, .. } = self;
        tally.make_room(rows, rule.growth(), &engine.meter)?;
        let (least, most) = wanted.clone().map_or((0, 0), RangeInclusive::into_inner);
        arcs.clear();
        arcs.make_room(rows.states.len().saturating_mul(rule.fan_out()))?;
        let least = u64::from(least).saturating_sub(rule.most_moves_left()) as u32;
        let ample = rule.ample();
        let mut extending = Extending { rule, moves: &moves, least, most, ample, keep, arcs };
        engine.advance(rule, &rows.states, &mut spare.states, &mut extending)?;
        if rule.has_overflowed() {
            return Err(Limit::Memory.into());
        }

        let spacing_bits = rule.spacing().ilog2();
        spare.firsts.clear();
        spare.firsts.make_room(spare.states.len() + 1)?;
        spare.firsts.push(0);
        let mut words = 0;
        for (index, (_, extent)) in spare.states.iter().enumerate() {
            engine.meter.poll_at(index)?;
            let entries = ((extent.high - extent.low) >> spacing_bits) as usize + 1;
            words += tally.words(entries) as u64;
            spare.firsts.push(words as usize);
        }
        engine.work_left = engine.work_left.saturating_sub(words / R::WORDS_PER_STATE);
        spare.words.clear();
        spare.words.make_room(usize::try_from(words).unwrap_or(usize::MAX))?;
        for &(origin, index) in arcs.iter() {
            let (from, index) = (rows.row(origin.index()), index as usize);
            let low = rows.states[origin.index()].1.low + moves[usize::from(origin.choice())];
            let shift = (low as isize - spare.states[index].1.low as isize) >> spacing_bits;
            let (first, end) = (spare.firsts[index], spare.firsts[index + 1]);
            // States are numbered as arcs first reach them, so a row is zeroed just as it is needed.
            if spare.words.len() < end {
                spare.words.resize(end, 0);
            }
            for (more, &ways) in (0..).zip(rule.ways(origin.choice())).filter(|it| *it.1 != 0) {
                engine.tick(1 + from.len() / 8)?;
                tally.add(&mut spare.words[first..end], from, shift + more, ways);
            }
        }
        std::mem::swap(rows, spare);
        Ok(())
    }
}

/// The extents of one step.
struct Extending<'a, R, K> {
    rule: &'a R,
    moves: &'a [u32; CHOICES],
    /// Any less could not grow to a wanted length.
    least: u32,
    most: u32,
    ample: u32,
    keep: K,
    arcs: &'a mut Vec<(Origin, u32)>,
}

impl<S, R: Rule<S>, K: Fn(&S) -> bool> Valuation<S> for Extending<'_, R, K> {
    type Value = Extent;

    #[inline(always)]
    fn carry(&mut self, extent: Extent, origin: Origin, next: &Successor<S>) -> Option<Extent> {
        let mut low = extent.low + self.moves[usize::from(origin.choice())];
        let mut spare = self.most.checked_sub(low)?;
        // With no edge chosen the strands are as they were, and so is the bound.
        if spare < self.ample && next.choice != 0 {
            spare = spare.checked_sub(self.rule.moves_needed(&next.state))?;
        }
        let odd = self.rule.spacing() - 1;
        let spread = extent.high - extent.low + (self.rule.ways(origin.choice()).len() as u32 - 1);
        let high = low + spread.min(spare & !odd);
        low += (self.least.saturating_sub(low).min(u32::MAX / 2) + odd) & !odd;
        (low <= high && (self.keep)(&next.state)).then_some(Extent { low, high })
    }

    #[inline(always)]
    fn merge(kept: &mut Extent, other: Extent) {
        *kept = Extent { low: kept.low.min(other.low), high: kept.high.max(other.high) };
    }

    #[inline(always)]
    fn arrived(&mut self, origin: Origin, index: u32) {
        self.arcs.push((origin, index));
    }
}
