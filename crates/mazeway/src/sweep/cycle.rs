//! The rule for two fixed ends. An imaginary link from the goal back to the start turns a route into
//! a cycle, and a step gives the ways in which a partial cycle can go on through one more vertex.

use std::ops::RangeInclusive;
use std::rc::Rc;

use super::buffer::Buffer;
use super::driven::{Boxed, boxed};
use super::frontier::{Frontier, Role, with_frontier};
use super::groups::idle_slots;
use super::plan::Plan;
use super::reach::{Place, moves_needed};
use super::rows::Tally;
use super::rule::{Rule, Successor, Transition};
use super::step::{CHOICES, Choice, Exit, Step};
use crate::graph::Network;
use crate::model::{Limit, Meter};

/// Shows `emit` every successor of `state`. The vertex is left with no chosen edge or with two.
#[inline(always)]
pub(super) fn successors<F: Frontier>(
    step: &Step,
    mut state: F,
    mut emit: impl FnMut(Successor<F>),
) {
    let allows = |choice: Choice| step.required & !choice == 0;
    let role = state.take(step.slot.into());
    if let Role::End(far) = role {
        for (bit, exit) in step.exits().iter().enumerate() {
            let choice = 1 << bit;
            if allows(choice)
                && let Some(state) = extend(step, state, far, exit)
            {
                emit(Successor { state, choice, visits: true });
            }
        }
        return;
    }
    if allows(0) && (!step.must_visit || role == Role::Full) {
        emit(Successor { state, choice: 0, visits: role == Role::Full });
    }
    if role == Role::Full || state.is_closed() {
        return;
    }
    for (first, one) in step.exits().iter().enumerate().skip(1) {
        let mut half = state;
        let Some(far) = arrive(&mut half, one) else { continue };
        for (second, other) in step.exits()[..first].iter().enumerate() {
            let choice = 1 << first | 1 << second;
            if allows(choice)
                && let Some(state) = extend(step, half, far, other)
            {
                emit(Successor { state, choice, visits: true });
            }
        }
    }
}

/// Leads a strand along `exit`. Its other end is in slot `far`, which `state` shows as free.
#[inline(always)]
fn extend<F: Frontier>(step: &Step, mut state: F, far: u32, exit: &Exit) -> Option<F> {
    if far != u32::from(exit.slot) {
        let end = arrive(&mut state, exit)?;
        state.pair(far, end);
    } else if step.may_close && !state.has_strands() {
        // Each required edge is on some strand, and this is the only one.
        state.fill(far);
        state.close();
    } else {
        return None;
    }
    Some(state)
}

/// Adds `exit` at its later vertex, and returns the slot where the strand then ends.
#[inline(always)]
fn arrive<F: Frontier>(state: &mut F, exit: &Exit) -> Option<u32> {
    let slot = exit.slot.into();
    match state.take(slot) {
        Role::Free => Some(slot),
        Role::End(beyond) if exit.may_fill => {
            state.fill(slot);
            Some(beyond)
        }
        _ => None,
    }
}

/// The first of the steps that are left.
impl<F: Frontier> Transition<F> for [Step] {
    #[inline]
    fn fan_out(&self) -> usize {
        self[0].fan_out()
    }

    #[inline(always)]
    fn successors(&self, state: F, emit: impl FnMut(Successor<F>)) {
        successors(&self[0], state, emit);
    }

    fn outline(&self, sample: &[F], most: u32) -> impl Fn(&F) -> u64 {
        let used = sample.iter().flat_map(F::strands).flatten().collect();
        let mut idle = F::EMPTY;
        idle_slots(used, self.iter().map(Step::touched), most).for_each(|slot| idle.fill(slot));
        move |state| state.outline(idle).hash()
    }
}

/// A place among the steps of a [`Plan`].
#[derive(Clone)]
pub(super) struct Cursor<'a> {
    plan: &'a Plan,
    /// The next step.
    pub(super) vertex: usize,
    /// The one in hand.
    step: &'a Step,
    /// By node. Empty if no route can be too long.
    places: Rc<Buffer<Place>>,
    /// The place of the node in each slot.
    in_slots: Vec<Place>,
    /// Twice the most moves that the next steps can add.
    allowance: u64,
    ends: [u32; 2],
    /// The imaginary link, until the start or the goal is swept.
    unswept: Option<[Place; 2]>,
    ample: u32,
}

impl<'a> Cursor<'a> {
    /// A sweep of `block` that keeps the lengths in `wanted`.
    pub(super) fn sweep(
        block: &Network,
        plan: &'a Plan,
        tally: impl Tally,
        wanted: Option<RangeInclusive<u64>>,
        work_cap: u64,
        meter: &Meter,
    ) -> Result<Boxed<'a>, Limit> {
        let cursor = Self::new(block, plan, wanted.as_ref(), meter)?;
        with_frontier!(plan.schedule.slots, boxed(cursor, tally, wanted, work_cap, meter))
    }

    /// For a sweep that keeps the lengths in `wanted`.
    pub(super) fn new(
        block: &Network,
        plan: &'a Plan,
        wanted: Option<&RangeInclusive<u64>>,
        meter: &Meter,
    ) -> Result<Self, Limit> {
        let steps = &plan.schedule.steps;
        let allowance = (0..steps.len()).map(|vertex| allowance_of(plan, vertex)).sum();
        let can_be_too_long = wanted.is_some_and(|wanted| *wanted.end() < allowance / 2);
        let places = if can_be_too_long { Place::all(block, meter) } else { Buffer::new(meter) }?;
        let radius = places.iter().map(|place| place.from_start.max(place.from_goal)).max();
        let ends = [block.start, block.goal];
        Ok(Self {
            plan,
            vertex: 0,
            step: &steps[0],
            in_slots: vec![Place::default(); plan.schedule.slots],
            allowance,
            ends,
            unswept: Some(ends.map(|node| places.get(node as usize).copied().unwrap_or_default())),
            ample: 2 * radius.unwrap_or(0),
            places: Rc::new(places),
        })
    }
}

impl<F: Frontier> Transition<F> for Cursor<'_> {
    #[inline]
    fn fan_out(&self) -> usize {
        self.step.fan_out()
    }

    #[inline(always)]
    fn successors(&self, state: F, emit: impl FnMut(Successor<F>)) {
        successors(self.step, state, emit);
    }

    fn outline(&self, sample: &[F], most: u32) -> impl Fn(&F) -> u64 {
        self.plan.schedule.steps[self.vertex - 1..].outline(sample, most)
    }
}

impl<F: Frontier> Rule<F> for Cursor<'_> {
    fn steps_left(&self) -> usize {
        self.plan.schedule.steps.len() - self.vertex
    }

    fn begin_step(&mut self) {
        let Plan { order, schedule, .. } = self.plan;
        self.step = &schedule.steps[self.vertex];
        self.allowance -= allowance_of(self.plan, self.vertex);
        self.unswept.take_if(|_| self.ends.contains(&order[self.vertex]));
        self.vertex += 1;
        for exit in self.step.exits() {
            let place = self.places.get(order[exit.vertex as usize] as usize);
            self.in_slots[usize::from(exit.slot)] = place.copied().unwrap_or_default();
        }
    }

    /// A grid is bipartite, so the ends of a state's strands fix the parity of its length.
    #[inline]
    fn spacing(&self) -> u32 {
        2
    }

    #[inline]
    fn moves(&self) -> [u32; CHOICES] {
        self.step.sums(|_, exit| exit.weight)
    }

    fn most_moves_left(&self) -> u64 {
        self.allowance / 2
    }

    fn ample(&self) -> u32 {
        self.ample
    }

    #[inline(always)]
    fn moves_needed(&self, state: &F) -> u32 {
        let swept = state.strands().map(|slots| slots.map(|slot| self.in_slots[slot as usize]));
        moves_needed(swept.chain(self.unswept))
    }
}

/// A vertex's [allowance](super::step::Schedule::allowance), and twice the required edges that its
/// step takes.
fn allowance_of(plan: &Plan, vertex: usize) -> u64 {
    let step = &plan.schedule.steps[vertex];
    let required: u64 = step.chosen(step.required).map(|exit| u64::from(exit.weight)).sum();
    plan.schedule.allowance(vertex) + 2 * required
}
