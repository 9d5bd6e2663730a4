//! The engine: it applies the rule to a layer of states, and merges equal successors by hashing.

use super::buffer::Buffer;
use super::groups::{Groups, LEAST_TO_SPLIT};
use super::rule::{State, Successor, Transition};
use super::step::{Choice, MOST_EXITS};
use crate::model::{Limit, Meter};

/// States, or words of their values, between two polls: under a millisecond.
const WORK_PER_POLL: usize = 4096;

/// The end of a sweep that may spend only so many states.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Capped<T> {
    Finished(T),
    /// It needed more, and proves nothing.
    Outgrown,
}

/// Why a sweep ended early.
pub(super) enum Halt {
    Limit(Limit),
    Outgrown,
}

impl From<Limit> for Halt {
    fn from(limit: Limit) -> Self {
        Self::Limit(limit)
    }
}

pub(super) fn capped<T>(result: Result<T, Halt>) -> Result<Capped<T>, Limit> {
    match result {
        Ok(value) => Ok(Capped::Finished(value)),
        Err(Halt::Outgrown) => Ok(Capped::Outgrown),
        Err(Halt::Limit(limit)) => Err(limit),
    }
}

/// The end of a sweep that had no cap.
pub(super) fn uncapped<T>(result: Result<T, Halt>) -> Result<T, Limit> {
    result.map_err(|halt| match halt {
        Halt::Limit(limit) => limit,
        Halt::Outgrown => unreachable!("no sweep lasts for 2^64 states"),
    })
}

/// Where a successor came from: a state's index in its layer, above the bits of a [`Choice`].
#[derive(Clone, Copy, Default)]
pub(super) struct Origin(u32);

impl Origin {
    const MOST_STATES: usize = 1 << (32 - MOST_EXITS);

    #[inline]
    pub(super) fn index(self) -> usize {
        (self.0 >> MOST_EXITS) as usize
    }

    #[inline]
    pub(super) fn choice(self) -> Choice {
        (self.0 % (1 << MOST_EXITS)) as Choice
    }
}

/// What the states remember, during one step.
pub(super) trait Valuation<S> {
    type Value: Copy + Send + 'static;

    /// The value that `value` gives to a successor, or `None` to drop it.
    fn carry(
        &mut self,
        value: Self::Value,
        origin: Origin,
        next: &Successor<S>,
    ) -> Option<Self::Value>;

    /// Joins the values of two ways to one state.
    fn merge(kept: &mut Self::Value, other: Self::Value);

    /// Learns the index in the new layer of each successor that was not dropped.
    #[inline]
    fn arrived(&mut self, _origin: Origin, _index: u32) {}
}

/// The states after some step, each with its value.
pub(super) type Layer<S, V> = Buffer<(S, V)>;

pub(super) struct Engine {
    pub(super) meter: Meter,
    /// The states that may still be spent.
    pub(super) work_left: u64,
    unpolled: usize,
    table: Table,
    groups: Groups,
}

impl Engine {
    pub(super) fn new(work_cap: u64, meter: &Meter) -> Result<Self, Limit> {
        let (table, groups) = (Table(Buffer::new(meter)?), Groups::new(meter)?);
        Ok(Self { meter: meter.clone(), work_left: work_cap, unpolled: 0, table, groups })
    }

    /// Polls now and then, as `work` adds up.
    #[inline]
    pub(super) fn tick(&mut self, work: usize) -> Result<(), Limit> {
        self.unpolled += work;
        if self.unpolled < WORK_PER_POLL {
            return Ok(());
        }
        self.unpolled = 0;
        self.meter.poll()
    }

    /// Makes `into` the layer that follows `from` by `step`.
    pub(super) fn advance<S: State, V: Valuation<S>>(
        &mut self,
        step: &(impl Transition<S> + ?Sized),
        from: &[(S, V::Value)],
        into: &mut Layer<S, V::Value>,
        valuation: &mut V,
    ) -> Result<(), Halt> {
        self.work_left = self.work_left.checked_sub(from.len() as u64).ok_or(Halt::Outgrown)?;
        if from.len() > Origin::MOST_STATES {
            return Err(Limit::Memory.into());
        }
        self.tick(from.len())?;
        let Self { meter, table, groups, .. } = self;
        into.clear();
        if from.len() < LEAST_TO_SPLIT {
            return Ok(table.merge(
                step,
                (0..from.len() as u32).zip(from),
                into,
                valuation,
                meter,
            )?);
        }
        groups.split(from, step, meter)?;
        for group in groups.iter().filter(|group| !group.is_empty()) {
            meter.poll()?;
            let states = group.iter().map(|&index| (index, &from[index as usize]));
            table.merge(step, states, into, valuation, meter)?;
        }
        Ok(())
    }
}

/// Open addressing: one more than an index in the new layer, or 0.
struct Table(Buffer<u32>);

impl Table {
    /// Appends the successors of `states`, which come with their indices, each state once.
    fn merge<'a, S: State, V: Valuation<S>>(
        &mut self,
        step: &(impl Transition<S> + ?Sized),
        states: impl ExactSizeIterator<Item = (u32, &'a (S, V::Value))>,
        into: &mut Layer<S, V::Value>,
        valuation: &mut V,
        meter: &Meter,
    ) -> Result<(), Limit> {
        // Sized for the worst case, so nothing grows midway; the usual load is about an eighth.
        let most = states.len() * step.fan_out();
        let size = ((3 * most).min(6 * states.len()).max(most + most / 4) + 2).next_power_of_two();
        let shift = u64::BITS - size.ilog2();
        into.make_room(into.len() + most)?;
        self.0.clear();
        self.0.pad(size, || 0, meter)?;

        let (table, mut crowded) = (&mut self.0[..size], false);
        for (done, (index, &(state, value))) in states.enumerate() {
            meter.poll_at(done)?;
            step.successors(
                state,
                #[inline(always)]
                |next| {
                    let origin = Origin(index << MOST_EXITS | u32::from(next.choice));
                    let Some(value) = valuation.carry(value, origin, &next) else { return };
                    let mut at = (next.state.hash() >> shift) as usize;
                    loop {
                        let Some(kept) = into.get_mut((table[at] as usize).wrapping_sub(1)) else {
                            crowded |= next.state.is_crowded();
                            into.push((next.state, value));
                            table[at] = into.len() as u32;
                            break;
                        };
                        if kept.0 == next.state {
                            V::merge(&mut kept.1, value);
                            break;
                        }
                        at = (at + 1) & (size - 1);
                    }
                    valuation.arrived(origin, table[at] - 1);
                },
            );
        }
        if crowded { Err(Limit::Memory) } else { Ok(()) }
    }
}
