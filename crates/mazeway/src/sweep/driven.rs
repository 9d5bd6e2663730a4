//! A row sweep with its kinds of state, rule and tally hidden, so that what drives it is compiled once.

use std::ops::RangeInclusive;

use num_bigint::BigUint;

use super::buffer::Buffer;
use super::engine::{Engine, Halt, Origin};
use super::rows::{Extent, RowSweep, Tally};
use super::rule::{Rule, State};
use super::step::{CHOICES, Choice};
use crate::model::{Limit, Meter};

pub(super) type Boxed<'a> = Box<dyn Driven + 'a>;

/// [`Tally::entry`].
type Entry = Box<dyn Fn(&[u64], usize, usize) -> BigUint>;

pub(super) trait Driven {
    fn engine(&mut self) -> &mut Engine;

    fn steps_left(&self) -> usize;

    /// How many states there are now.
    fn states(&self) -> usize;

    fn step(&mut self) -> Result<(), Halt>;

    fn recorded_step(&mut self) -> Result<Recorded, Halt>;

    /// Keeps a copy of where it stands.
    fn save(&mut self) -> Result<(), Limit>;

    /// Goes back to the last copy and gives that up. Returns false if there is none.
    fn restore(&mut self) -> bool;

    /// Once done, the lengths of the finished routes, rising, each with its entry unless that is 0.
    fn entries(&self) -> Box<dyn Iterator<Item = (u32, BigUint)> + '_>;
}

/// A new [`RowSweep`].
pub(super) fn boxed<'a, S: State>(
    rule: impl Rule<S> + 'a,
    tally: impl Tally,
    wanted: Option<RangeInclusive<u64>>,
    work_cap: u64,
    meter: &Meter,
) -> Result<Boxed<'a>, Limit> {
    Ok(Box::new(RowSweep::new(rule, tally, wanted, work_cap, meter)?))
}

/// One step, with all that is needed to undo it.
pub(super) struct Recorded {
    /// The rows before it, as in [`Rows`](super::rows::Rows).
    extents: Buffer<Extent>,
    firsts: Buffer<usize>,
    words: Buffer<u64>,
    entry: Entry,
    spacing: u32,
    pub(super) moves: [u32; CHOICES],
    /// The choices whose [`Rule::ways`] are not a single one.
    ways: Vec<(Choice, Buffer<u64>)>,
    pub(super) arcs: Buffer<(Origin, u32)>,
    pub(super) states_after: usize,
}

impl Recorded {
    pub(super) fn ways(&self, choice: Choice) -> &[u64] {
        self.ways.iter().find(|(own, _)| *own == choice).map_or(&[1], |(_, ways)| ways)
    }

    /// The entry for so many `moves` in a state before the step, if its row has one.
    pub(super) fn entry(&self, state: usize, moves: u32) -> Option<BigUint> {
        let Extent { low, high } = self.extents[state];
        (low..=high).contains(&moves).then(|| {
            let [index, last] = [moves, high].map(|moves| ((moves - low) / self.spacing) as usize);
            (self.entry)(&self.words[self.firsts[state]..self.firsts[state + 1]], index, last)
        })
    }
}

impl<S: State, R: Rule<S>, T: Tally> Driven for RowSweep<S, R, T> {
    fn engine(&mut self) -> &mut Engine {
        &mut self.engine
    }

    fn steps_left(&self) -> usize {
        self.rule.steps_left()
    }

    fn states(&self) -> usize {
        self.rows.states.len()
    }

    fn step(&mut self) -> Result<(), Halt> {
        self.advance(any_state)
    }

    fn recorded_step(&mut self) -> Result<Recorded, Halt> {
        let (meter, tally) = (&self.engine.meter.clone(), self.tally.clone());
        let mut extents = Buffer::with_room(self.states(), meter)?;
        extents.extend(self.rows.states.iter().map(|&(_, extent)| extent));
        let firsts = Buffer::copy_of(&self.rows.firsts, meter)?;
        let words = Buffer::copy_of(&self.rows.words, meter)?;
        self.step()?;
        let mut ways = Vec::new();
        for choice in (0..CHOICES as Choice).filter(|&choice| self.rule.ways(choice) != [1]) {
            ways.push((choice, Buffer::copy_of(self.rule.ways(choice), meter)?));
        }
        Ok(Recorded {
            extents,
            firsts,
            words,
            entry: Box::new(move |row, index, last| tally.entry(row, index, last)),
            spacing: self.rule.spacing(),
            moves: self.moves(),
            ways,
            arcs: Buffer::copy_of(&self.arcs, meter)?,
            states_after: self.states(),
        })
    }

    fn save(&mut self) -> Result<(), Limit> {
        let rows = self.rows.copy(&self.engine.meter)?;
        self.saved.push((self.rule.clone(), self.tally.clone(), rows));
        Ok(())
    }

    fn restore(&mut self) -> bool {
        self.saved.pop().map(|saved| (self.rule, self.tally, self.rows) = saved).is_some()
    }

    fn entries(&self) -> Box<dyn Iterator<Item = (u32, BigUint)> + '_> {
        let Some(&(_, Extent { low, high })) = self.rows.states.first() else {
            return Box::new(std::iter::empty());
        };
        let (row, spacing) = (self.rows.row(0), self.rule.spacing());
        let last = ((high - low) / spacing) as usize;
        Box::new((0..last + 1).filter_map(move |index| {
            let entry = self.tally.entry(row, index, last);
            (entry != BigUint::ZERO).then(|| (low + index as u32 * spacing, entry))
        }))
    }
}

/// Not a closure, which would have the engine compiled again for each tally.
#[inline(always)]
fn any_state<S>(_: &S) -> bool {
    true
}
