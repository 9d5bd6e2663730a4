//! The transition rule: the ways in which a partial route goes on at each action of a step.
//!
//! [Tips](super::code) join only within one leg, and no strand closes. So when no field is left, each leg is a path
//! between its own terminals, and the waypoints are passed in their order.

use super::Legs;
use super::code::{ARRIVING, FREE, FULL, Far, LEAVING};
use super::cursor::Cursor;
use super::fields::Fields;
use super::steps::{Act, Action, GOAL, PLACED, START, TAKEN, Vertex};
use super::tails::Tail;
use crate::graph::NONE;
use crate::sweep::step::Choice;

/// No action puts more fields to use: two ends, and the placed ends or a counter.
pub(super) const FIELDS_PER_ACTION: usize = 3;

impl Cursor<'_> {
    /// Shows `emit` each state that `actions` lead to, with the choices made added to `choice`.
    pub(super) fn act<S: Fields>(
        &self,
        mut actions: &[Action],
        mut state: S,
        choice: Choice,
        emit: &mut dyn FnMut(S, Choice),
    ) {
        // The loop follows the one way that leaves each link out. Every other way is a call.
        while let Some((action, rest)) = actions.split_first() {
            actions = rest;
            if !state.has_room(FIELDS_PER_ACTION) {
                return self.has_overflowed.set(true);
            }
            let mut go =
                |state, part: Choice| self.act(rest, state, choice | part << action.shift, emit);
            let goes_on = match action.act {
                Act::Link(link) => {
                    self.pass(link, state, &mut go);
                    if action.bits > 1 {
                        self.end_inside(link, state, &mut go);
                    }
                    true
                }
                Act::Leave(node) => self.leave(node, action.bits > 0, &mut state, &mut go),
                Act::Settle { slot, field } => take(&mut state, slot) == field,
            };
            if !goes_on {
                return;
            }
        }
        emit(state, choice);
    }

    /// The ways to pass through a link.
    #[inline(always)]
    fn pass<S: Fields>(&self, index: u32, state: S, go: &mut impl FnMut(S, Choice)) {
        let Legs { region, skeleton, steps, .. } = self.legs;
        let (link, sections) = (&skeleton.links[index as usize], steps.uses.sections(index));
        let [first, last] = link.ends.map(|node| &steps.vertices[node as usize]);
        for port in self.ports(first) {
            let mut state = state;
            let Some(one) = self.attach(&mut state, first, port) else { continue };
            if one.is_at(last.slot) {
                continue;
            }
            for port in self.ports(last) {
                let mut state = state;
                let Some(other) = self.attach(&mut state, last, port) else { continue };
                for &section in sections {
                    let mut state = state;
                    if self.join(&mut state, [one, other], section)
                        && region.sections[section as usize].moves.is_none_or(|pinned| {
                            self.spend(&mut state, section, link.moves, pinned)
                        })
                    {
                        go(state, TAKEN);
                    }
                }
            }
        }
    }

    /// Adds `moves` to a section of `pinned` moves. Returns whether it can still have that many.
    #[inline(never)]
    fn spend<S: Fields>(&self, state: &mut S, section: u32, moves: u32, pinned: u32) -> bool {
        let slot = self.legs.steps.counters[section as usize];
        let spent = state.get(slot) + moves;
        pinned.checked_sub(spent).is_some_and(|spare| {
            state.set(slot, spent);
            self.moves_to_finish(state, Some(section)).map_or(spare == 0, |needed| needed <= spare)
        })
    }

    /// The ways to have one free end, or both, inside a link.
    #[inline(never)]
    fn end_inside<S: Fields>(&self, link: u32, mut state: S, go: &mut dyn FnMut(S, Choice)) {
        let Legs { skeleton, steps, .. } = self.legs;
        let [first, last] = skeleton.links[link as usize].ends;
        for tail in
            Tail::ALL.into_iter().filter(|&tail| !steps.uses.weight(link, tail).1.is_empty())
        {
            let mut go = |state| go(state, TAKEN + 1 + tail as Choice);
            match tail {
                Tail::First => self.end_beyond(first, state, &mut go),
                Tail::Last => self.end_beyond(last, state, &mut go),
                Tail::Both => {
                    self.end_beyond(first, state, &mut |it| self.end_beyond(last, it, &mut go));
                }
                Tail::Within if state == S::EMPTY => {
                    state.set(PLACED, START | GOAL);
                    go(state);
                }
                Tail::Within => {}
            }
        }
    }

    /// The ways to lead from `node` to a free end in a link.
    fn end_beyond<S: Fields>(&self, node: u32, state: S, go: &mut dyn FnMut(S)) {
        let vertex = &self.legs.steps.vertices[node as usize];
        for port in self.ports(vertex) {
            let mut state = state;
            if let Some(far) = self.attach(&mut state, vertex, port) {
                self.end(far, self.legs.steps.tail_ends, state, &mut *go);
            }
        }
    }

    /// The ways to give a strand one of these free `ends`, unless it is placed already.
    #[inline(always)]
    pub(super) fn end<S: Fields>(&self, far: Far, ends: u32, state: S, mut go: impl FnMut(S)) {
        let (legs, placed) = (&self.legs.region.legs, state.get(PLACED));
        for end in [START, GOAL] {
            if ends & !placed & end == 0 {
                continue;
            }
            let leg = if end == START { 0 } else { legs.len() - 1 };
            // Nothing tells the two ends of one free leg apart, so the first counts as the start.
            let is_first = legs.len() == 1 && ends & !placed == START | GOAL;
            let mut state = state;
            state.set(PLACED, placed | if is_first { START } else { end });
            if self.join(&mut state, [far, Far::Leg(leg as u32)], legs[leg].section) {
                go(state);
            }
        }
    }

    /// Frees the slot of `node`, and returns whether `state` then goes on. Other ways are shown to `go`.
    #[inline(always)]
    fn leave<S: Fields>(
        &self,
        node: u32,
        may_be_whole: bool,
        state: &mut S,
        go: &mut impl FnMut(S, Choice),
    ) -> bool {
        let Legs { steps, code, .. } = self.legs;
        let vertex = &steps.vertices[node as usize];
        let field = take(state, vertex.slot);
        if vertex.terminal != NONE {
            return self
                .ports(vertex)
                .all(|port| field & port != 0 || self.end_at(vertex, port, state));
        }
        if let Some(far) = code.read(field) {
            self.end(far, steps.free_ends, *state, |state| go(state, 0));
            return false;
        }
        if may_be_whole && field == FREE && *state == S::EMPTY {
            let mut whole = S::EMPTY;
            whole.set(PLACED, START | GOAL);
            go(whole, TAKEN);
        }
        field == FULL || !vertex.must_visit
    }

    /// Puts the free end of the leg at `port` on its terminal, if the leg has one to place.
    fn end_at<S: Fields>(&self, vertex: &Vertex, port: u32, state: &mut S) -> bool {
        let end = match (port, vertex.terminal as usize) {
            (ARRIVING, 1) => START,
            (LEAVING, terminal) if terminal + 1 == self.legs.region.legs.len() => GOAL,
            _ => return false,
        };
        let placed = state.get(PLACED);
        state.set(PLACED, placed | end);
        self.legs.steps.free_ends & !placed & end != 0
    }

    /// The ports of a terminal. Any other node has one, which means nothing.
    #[inline(always)]
    fn ports(&self, vertex: &Vertex) -> std::ops::Range<u32> {
        let first = if vertex.terminal == 0 { LEAVING } else { ARRIVING };
        let leaves = (vertex.terminal as usize) < self.legs.region.legs.len();
        first..1 + if leaves { LEAVING } else { ARRIVING }
    }

    /// Adds a link at `vertex`, if it has room, and returns where its strand ends on that side.
    #[inline(always)]
    fn attach<S: Fields>(&self, state: &mut S, vertex: &Vertex, port: u32) -> Option<Far> {
        if vertex.terminal == NONE {
            return self.attach_at(state, vertex.slot);
        }
        let field = state.get(vertex.slot);
        state.set(vertex.slot, field | port);
        (field & port == 0).then(|| Far::Leg(vertex.terminal + port - LEAVING))
    }

    /// [`Cursor::attach`], at a node that is no terminal.
    #[inline(always)]
    pub(super) fn attach_at<S: Fields>(&self, state: &mut S, slot: u16) -> Option<Far> {
        let field = state.get(slot);
        if field == FREE {
            return Some(Far::Slot { slot, section: NONE });
        }
        let far = self.legs.code.read(field)?;
        state.set(slot, FULL);
        Some(far)
    }

    /// Makes one strand of `section` with these two ends, if they allow it.
    #[inline(always)]
    pub(super) fn join<S: Fields>(
        &self,
        state: &mut S,
        [one, other]: [Far; 2],
        section: u32,
    ) -> bool {
        let Legs { region, code, .. } = self.legs;
        let mut half = |near: Far, far: Far| match (near, far) {
            (Far::Slot { slot, section: own }, _) => {
                state.set(slot, code.write(far, section));
                own == section || own == NONE
            }
            (Far::Leg(leg), Far::Leg(other)) if leg != other => false,
            (Far::Leg(leg), _) => region.legs[leg as usize].section == section,
        };
        half(one, other) && half(other, one)
    }
}

/// Frees `slot`, and returns its field.
#[inline(always)]
pub(super) fn take<S: Fields>(state: &mut S, slot: u16) -> u32 {
    let field = state.get(slot);
    state.set(slot, 0);
    field
}
