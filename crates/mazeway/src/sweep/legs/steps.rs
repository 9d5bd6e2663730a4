//! Links in their order as the steps of a sweep, with a slot for all that a state must hold.

use std::ops::{Range, RangeInclusive};

use super::region::Region;
use super::skeleton::Skeleton;
use super::uses::{Uses, wide};
use crate::graph::NONE;
use crate::model::{Limit, Meter};
use crate::sweep::buffer::Buffer;
use crate::sweep::step::{Choice, MOST_EXITS};

/// The slot for which free ends are placed, and its bits.
pub(super) const PLACED: u16 = 0;
pub(super) const START: u32 = 1;
pub(super) const GOAL: u32 = 2;

/// An action's part of a choice is 0, or this, or a [tail](super::tails::Tail) counted from one more.
pub(super) const TAKEN: Choice = 1;
const TAIL_BITS: u8 = 3;

/// A step ends before it has more actions, or more successors of one state. Longer steps make fewer
/// layers, but larger tables.
const MOST_ACTIONS: usize = 12;
const MOST_FAN_OUT: usize = 16;

#[derive(Clone, Copy)]
pub(super) enum Act {
    /// Decides how the route uses a link.
    Link(u32),
    /// Takes a node off the frontier. Its choice is [`TAKEN`] where it is the whole route.
    Leave(u32),
    /// Frees a slot, which must hold this field.
    Settle { slot: u16, field: u32 },
}

#[derive(Clone, Copy)]
pub(super) struct Action {
    pub(super) act: Act,
    /// Its bits of the step's choice.
    pub(super) shift: u8,
    pub(super) bits: u8,
}

impl Action {
    #[inline]
    pub(super) fn part_of(&self, choice: Choice) -> Choice {
        choice >> self.shift & ((1 << self.bits) - 1)
    }
}

/// Some links, and then what leaves the frontier with them.
#[derive(Clone)]
pub(super) struct Step {
    actions: Range<u32>,
    pub(super) fan_out: usize,
    pub(super) bits: u8,
}

#[derive(Clone, Copy)]
pub(super) struct Vertex {
    pub(super) slot: u16,
    /// Its number among the terminals, or [`NONE`].
    pub(super) terminal: u32,
    pub(super) must_visit: bool,
}

pub(super) struct Steps {
    pub(super) steps: Buffer<Step>,
    actions: Buffer<Action>,
    /// By node.
    pub(super) vertices: Buffer<Vertex>,
    pub(super) uses: Uses,
    /// By pinned section: the slot for its moves so far.
    pub(super) counters: Vec<u16>,
    /// By fixed terminal: the first and the last step that it is in.
    pub(super) spans: Vec<[u32; 2]>,
    pub(super) slots: usize,
    /// [`START`] and [`GOAL`], as far as they are free, and as far as they may be inside a link.
    pub(super) free_ends: u32,
    pub(super) tail_ends: u32,
}

/// Hands out slots. One that is freed in a step is not used again before the next.
#[derive(Default)]
struct Slots {
    free: Vec<u16>,
    freed: Vec<u16>,
}

impl Steps {
    /// Tails are measured for routes of the `wanted` lengths, if any. `None` means that a pinned section
    /// has no link, and so that there is no route.
    pub(super) fn new(
        region: &Region,
        skeleton: &Skeleton,
        order: &[u32],
        wanted: Option<&RangeInclusive<u64>>,
        meter: &Meter,
    ) -> Result<Option<Self>, Limit> {
        let [start, goal] = region.free_ends().map(u32::from);
        let free_ends = (start * START) | (goal * GOAL);
        let tail_ends = if region.has_pins() { free_ends & GOAL } else { free_ends };
        let mut steps = Self {
            steps: Buffer::new(meter)?,
            actions: Buffer::with_room(skeleton.nodes.len() + order.len(), meter)?,
            vertices: Buffer::new(meter)?,
            uses: Uses::new(region, skeleton, tail_ends.count_ones(), wanted, meter)?,
            counters: vec![PLACED; region.sections.len() - 1],
            spans: vec![[NONE; 2]; region.terminals.len()],
            slots: 1,
            free_ends,
            tail_ends,
        };
        let vertex = Vertex { slot: PLACED, terminal: NONE, must_visit: region.covers };
        steps.vertices.pad(skeleton.nodes.len(), || vertex, meter)?;
        for (terminal, cell) in (0..).zip(&region.terminals) {
            if let &Some(cell) = cell {
                steps.vertices[skeleton.node_of[cell] as usize].terminal = terminal;
            }
        }
        for &cell in &region.visits {
            steps.vertices[skeleton.node_of[cell] as usize].must_visit = true;
        }
        Ok(steps.schedule(region, skeleton, order, meter)?.then_some(steps))
    }

    #[inline]
    pub(super) fn actions(&self, step: usize) -> &[Action] {
        &self.actions[wide(&self.steps[step].actions)]
    }

    /// Returns false if a pinned section has no link.
    fn schedule(
        &mut self,
        region: &Region,
        skeleton: &Skeleton,
        order: &[u32],
        meter: &Meter,
    ) -> Result<bool, Limit> {
        let (mut at_node, mut in_section) =
            (Buffer::new(meter)?, vec![0_u32; region.sections.len()]);
        at_node.pad(skeleton.nodes.len(), || 0_u8, meter)?;
        for (index, link) in (0..).zip(skeleton.links.iter()) {
            meter.poll_at(index as usize)?;
            link.ends.into_iter().for_each(|end| at_node[end as usize] += 1);
            self.uses.sections(index).iter().for_each(|&section| in_section[section as usize] += 1);
        }
        if in_section[..self.counters.len()].contains(&0) {
            return Ok(false);
        }

        let slots = &mut Slots::default();
        for node in (0..at_node.len()).filter(|&node| at_node[node] == 0) {
            meter.poll_at(node)?;
            self.add(Act::Leave(node as u32), region, skeleton, slots)?;
        }
        for (index, &link) in order.iter().enumerate() {
            meter.poll_at(index)?;
            self.add(Act::Link(link), region, skeleton, slots)?;
            for end in skeleton.links[link as usize].ends {
                at_node[end as usize] -= 1;
                if at_node[end as usize] == 0 {
                    self.add(Act::Leave(end), region, skeleton, slots)?;
                }
            }
            for index in 0..self.uses.sections(link).len() {
                let section = self.uses.sections(link)[index] as usize;
                in_section[section] -= 1;
                if let (0, Some(field)) = (in_section[section], region.sections[section].moves) {
                    let slot = self.counters[section];
                    self.add(Act::Settle { slot, field }, region, skeleton, slots)?;
                }
            }
        }
        self.add(Act::Settle { slot: PLACED, field: self.free_ends }, region, skeleton, slots)?;
        Ok(true)
    }

    /// The bits of a choice that `act` takes, and the most ways in which it goes on.
    fn size(&self, act: Act, region: &Region, skeleton: &Skeleton) -> (u8, usize) {
        let is_waypoint = |node: u32| {
            (1..region.legs.len()).contains(&(self.vertices[node as usize].terminal as usize))
        };
        match act {
            Act::Link(link) => {
                let [first, last] =
                    skeleton.links[link as usize].ends.map(|end| 1 + usize::from(is_waypoint(end)));
                let through = self.uses.sections(link).len().max(first * last);
                let ends = self.tail_ends.count_ones() as usize;
                if self.uses.has_tails(link) {
                    (TAIL_BITS, 1 + through + 2 * ends + 3 * (ends - 1))
                } else {
                    (1, 1 + through)
                }
            }
            Act::Leave(_) if self.free_ends == START | GOAL => {
                (u8::from(region.legs.len() == 1), 2)
            }
            _ => (0, 1),
        }
    }

    /// Adds `act` to the last step if it fits there, or else to a new one.
    fn add(
        &mut self,
        act: Act,
        region: &Region,
        skeleton: &Skeleton,
        slots: &mut Slots,
    ) -> Result<(), Limit> {
        let (bits, fan_out) = self.size(act, region, skeleton);
        let is_link = |act: Act| matches!(act, Act::Link(_));
        let fits = self.steps.last().zip(self.actions.last()).is_some_and(|(step, last)| {
            is_link(last.act) >= is_link(act)
                && step.actions.len() < MOST_ACTIONS
                && usize::from(step.bits + bits) <= MOST_EXITS
                && (fan_out == 1 || step.fan_out * fan_out <= MOST_FAN_OUT)
        });
        if !fits {
            let first = self.actions.len() as u32;
            self.steps.push_with_room(Step { actions: first..first, fan_out: 1, bits: 0 })?;
            slots.free.append(&mut slots.freed);
        }
        let index = self.steps.len() - 1;
        let step = &mut self.steps[index];
        self.actions.push_with_room(Action { act, shift: step.bits, bits })?;
        step.actions.end += 1;
        (step.bits, step.fan_out) = (step.bits + bits, step.fan_out * fan_out);

        let mut hold = |slot: &mut u16| {
            if *slot == PLACED {
                let new = || u16::try_from(self.slots).inspect(|_| self.slots += 1).ok();
                *slot = slots.free.pop().or_else(new).ok_or(Limit::Memory)?;
            }
            Ok::<_, Limit>(())
        };
        let (nodes, sections) = match &act {
            &Act::Link(link) => (&skeleton.links[link as usize].ends[..], self.uses.sections(link)),
            Act::Leave(node) => (std::slice::from_ref(node), &[][..]),
            Act::Settle { .. } => (&[][..], &[][..]),
        };
        for &section in sections {
            self.counters.get_mut(section as usize).map(&mut hold).transpose()?;
        }
        for &node in nodes {
            let vertex = &mut self.vertices[node as usize];
            hold(&mut vertex.slot)?;
            if let Some(span) = self.spans.get_mut(vertex.terminal as usize) {
                *span = [span[0].min(index as u32), index as u32];
            }
        }
        match act {
            Act::Link(_) => {}
            Act::Leave(node) => slots.freed.push(self.vertices[node as usize].slot),
            Act::Settle { slot, .. } => slots.freed.push(slot),
        }
        Ok(())
    }
}
