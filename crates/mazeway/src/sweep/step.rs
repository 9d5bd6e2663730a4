//! A graph as the steps of a sweep: for each vertex, its slot and its edges to later vertices.

use super::buffer::Buffer;
use crate::model::{Limit, Meter};

/// The most edges from one vertex to later ones.
pub(super) const MOST_EXITS: usize = 5;

/// An edge between two different vertices, which are numbered in the order of the sweep.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Edge {
    pub(crate) ends: [u32; 2],
    pub(crate) weight: u32,
    /// Whether every cycle must use it.
    pub(crate) required: bool,
}

/// An edge, seen from its earlier end.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Exit {
    pub(super) edge: u32,
    pub(super) weight: u32,
    /// The later end, and its slot.
    pub(super) vertex: u32,
    pub(super) slot: u16,
    /// False while the later end must leave room for a required edge.
    pub(super) may_fill: bool,
}

/// A set of a step's exits: bit `i` is exit `i`.
pub(super) type Choice = u8;

pub(super) const CHOICES: usize = 1 << MOST_EXITS;

/// The sweeping of one vertex.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Step {
    exits: [Exit; MOST_EXITS],
    exit_count: u8,
    /// The vertex's slot, which one of its exits may take over.
    pub(super) slot: u16,
    pub(super) required: Choice,
    /// Whether every cycle must pass through the vertex.
    pub(super) must_visit: bool,
    /// Whether no later step has a required exit.
    pub(super) may_close: bool,
}

impl Step {
    #[inline]
    pub(super) fn exits(&self) -> &[Exit] {
        &self.exits[..usize::from(self.exit_count)]
    }

    /// The slots that the step reads.
    pub(super) fn touched(&self) -> impl Iterator<Item = u32> {
        self.exits().iter().map(|exit| exit.slot).chain([self.slot]).map(u32::from)
    }

    pub(super) fn chosen(&self, choice: Choice) -> impl Iterator<Item = &Exit> {
        (0..).zip(self.exits()).filter(move |(bit, _)| choice >> bit & 1 != 0).map(|(_, exit)| exit)
    }

    /// For each choice, the sum of `value` over its exits.
    #[inline]
    pub(super) fn sums<T>(&self, value: impl Fn(usize, &Exit) -> T) -> [T; CHOICES]
    where
        T: Copy + Default + std::ops::Add<Output = T>,
    {
        let mut sums = [T::default(); CHOICES];
        for (bit, exit) in self.exits().iter().enumerate() {
            let value = value(bit, exit);
            for choice in 0..1 << bit {
                sums[choice | 1 << bit] = sums[choice] + value;
            }
        }
        sums
    }

    /// No state has more successors: one exit of many, or none or any two.
    #[inline]
    pub(super) fn fan_out(&self) -> usize {
        [1, 1, 2, 4, 7, 11][usize::from(self.exit_count)]
    }
}

/// What is known of a vertex while slots are handed out.
#[derive(Clone, Copy, Default)]
struct Vertex {
    slot: Option<u16>,
    required_left: u8,
    /// The weights of its two heaviest optional edges, the heavier first.
    heaviest: [u32; 2],
    required: u8,
}

/// The steps for a graph. It can be refilled without allocating.
pub(super) struct Schedule {
    pub(super) steps: Buffer<Step>,
    /// How many slots the steps use.
    pub(super) slots: usize,
    vertices: Buffer<Vertex>,
    free_slots: Vec<u16>,
}

impl Schedule {
    pub(super) fn new(meter: &Meter) -> Result<Self, Limit> {
        let (steps, vertices) = (Buffer::new(meter)?, Buffer::new(meter)?);
        Ok(Self { steps, slots: 0, vertices, free_slots: Vec::new() })
    }

    /// Returns false if the graph needs more than `most_slots`, or a vertex has too many exits.
    pub(super) fn fill(
        &mut self,
        vertices: usize,
        edges: impl Iterator<Item = Edge>,
        most_slots: usize,
        meter: &Meter,
    ) -> Result<bool, Limit> {
        self.steps.clear();
        self.steps.pad(vertices, Step::default, meter)?;
        self.vertices.clear();
        self.vertices.pad(vertices, Vertex::default, meter)?;
        let mut last_required = 0;
        for (edge, Edge { ends: [a, b], weight, required }) in (0..).zip(edges) {
            meter.poll_at(edge as usize)?;
            let step = &mut self.steps[a.min(b) as usize];
            let Some(exit) = step.exits.get_mut(usize::from(step.exit_count)) else {
                return Ok(false);
            };
            *exit = Exit { edge, weight, vertex: a.max(b), ..Exit::default() };
            step.required |= u8::from(required) << step.exit_count;
            step.exit_count += 1;
            for end in [a, b] {
                let vertex = &mut self.vertices[end as usize];
                let [first, second] = vertex.heaviest;
                if required {
                    vertex.required = vertex.required.saturating_add(1);
                    vertex.required_left = vertex.required;
                    last_required = last_required.max(a.min(b) as usize);
                } else {
                    vertex.heaviest = [first.max(weight), second.max(first.min(weight))];
                }
            }
        }
        self.assign_slots(last_required, most_slots, meter)
    }

    fn assign_slots(
        &mut self,
        last_required: usize,
        most_slots: usize,
        meter: &Meter,
    ) -> Result<bool, Limit> {
        let Self { steps, slots, vertices, free_slots } = self;
        *slots = 0;
        free_slots.clear();
        for (index, step) in steps.iter_mut().enumerate() {
            meter.poll_at(index)?;
            let mut slot_of = |vertex: &mut Vertex, free_slots: &mut Vec<u16>| {
                *vertex.slot.get_or_insert_with(|| {
                    free_slots.pop().unwrap_or_else(|| std::mem::replace(slots, *slots + 1) as u16)
                })
            };
            step.slot = slot_of(&mut vertices[index], free_slots);
            step.may_close = index >= last_required;
            free_slots.push(step.slot);
            let exits = &mut step.exits[..usize::from(step.exit_count)];
            for (bit, exit) in exits.iter_mut().enumerate() {
                let vertex = &mut vertices[exit.vertex as usize];
                exit.slot = slot_of(vertex, free_slots);
                vertex.required_left =
                    vertex.required_left.saturating_sub(step.required >> bit & 1);
            }
            for exit in exits {
                exit.may_fill = vertices[exit.vertex as usize].required_left == 0;
            }
            if *slots > most_slots {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The weights of the heaviest optional edges that a cycle has room for at `vertex`.
    #[inline]
    pub(super) fn best_edges(&self, vertex: usize) -> &[u32] {
        let vertex = &self.vertices[vertex];
        &vertex.heaviest[..2_usize.saturating_sub(vertex.required.into())]
    }

    /// The sum of [`Schedule::best_edges`]. Over all vertices, it bounds twice a cycle's weight.
    #[inline]
    pub(super) fn allowance(&self, vertex: usize) -> u64 {
        self.best_edges(vertex).iter().copied().map(u64::from).sum()
    }
}
