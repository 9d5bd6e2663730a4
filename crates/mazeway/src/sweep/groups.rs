//! Splits a large layer into groups that are merged one at a time, inside the cache.
//!
//! A step changes whether a slot is free only if it touches that slot. So states that differ in
//! which of some untouched slots are free have no successor in common. The slots chosen are those
//! that stay untouched longest, so that the next step finds its groups nearly in order.

use super::buffer::Buffer;
use super::rule::Transition;
use crate::model::{Limit, Meter};

/// The states in a typical group. Tests use tiny groups, so that brute force can check them.
const GROUP_STATES: usize = if cfg!(test) { 1 } else { 1024 };

/// A layer with fewer states fits in the cache as it is.
pub(super) const LEAST_TO_SPLIT: usize = 16 * GROUP_STATES;

/// With more slots than this, filing the states in their groups would itself miss the cache.
const MOST_SLOTS: u32 = 11;

/// How many states are looked at to learn which slots are in use, and how many steps ahead.
const SAMPLE: usize = 64;

pub(super) struct Groups {
    /// The indices of the states, group by group.
    members: Buffer<u32>,
    /// Where each group ends in `members`.
    ends: Vec<u32>,
    group_of: Buffer<u16>,
}

impl Groups {
    pub(super) fn new(meter: &Meter) -> Result<Self, Limit> {
        Ok(Self { members: Buffer::new(meter)?, ends: Vec::new(), group_of: Buffer::new(meter)? })
    }

    /// Groups `layer` for `step`, by a counting sort.
    pub(super) fn split<S: Copy, V>(
        &mut self,
        layer: &[(S, V)],
        step: &(impl Transition<S> + ?Sized),
        meter: &Meter,
    ) -> Result<(), Limit> {
        let slots = (layer.len() / GROUP_STATES).ilog2().min(MOST_SLOTS);
        let sample = layer.iter().step_by(layer.len().div_ceil(SAMPLE));
        let sample: Vec<S> = sample.map(|&(state, _)| state).collect();
        let outline = step.outline(&sample, slots);
        // Twice as many groups as patterns keeps most patterns apart.
        let bits = slots + 1;
        self.ends.clear();
        self.ends.resize(1 << bits, 0);
        self.group_of.clear();
        self.group_of.make_room(layer.len())?;
        for (index, (state, _)) in layer.iter().enumerate() {
            meter.poll_at(index)?;
            let group = outline(state) >> (u64::BITS - bits);
            self.group_of.push(group as u16);
            self.ends[group as usize] += 1;
        }
        self.ends.iter_mut().fold(0, |first, size| first + std::mem::replace(size, first));
        self.members.pad(layer.len(), || 0, meter)?;
        for (index, &group) in (0..).zip(self.group_of.iter()) {
            meter.poll_at(index as usize)?;
            let end = &mut self.ends[usize::from(group)];
            self.members[*end as usize] = index;
            *end += 1;
        }
        Ok(())
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &[u32]> {
        let firsts = std::iter::once(&0).chain(&self.ends);
        firsts.zip(&self.ends).map(|(&first, &end)| &self.members[first as usize..end as usize])
    }
}

/// Up to `most` of the `used` slots, which stay untouched longest. `upcoming` has the slots that each
/// step touches.
pub(super) fn idle_slots(
    mut used: Vec<u32>,
    upcoming: impl Iterator<Item = impl Iterator<Item = u32>> + Clone,
    most: u32,
) -> impl Iterator<Item = u32> {
    used.sort_unstable();
    used.dedup();
    let idle_for = |&slot: &u32| {
        let is_idle = upcoming.clone().map(|mut touched| touched.all(|other| other != slot));
        is_idle.take(SAMPLE).take_while(|&is_idle| is_idle).count()
    };
    used.retain(|slot| idle_for(slot) > 0);
    used.sort_by_cached_key(idle_for);
    used.into_iter().rev().take(most as usize)
}
