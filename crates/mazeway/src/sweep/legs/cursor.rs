//! A place among the steps: what the engine and the rows ask of the rule there.

use std::cell::{Cell, RefCell};

use super::Legs;
use super::bound::Loose;
use super::fields::Fields;
use super::rule::FIELDS_PER_ACTION;
use super::star::Star;
use super::steps::{Act, Action, PLACED, TAKEN};
use super::tails::Tail;
use crate::graph::NONE;
use crate::sweep::groups::idle_slots;
use crate::sweep::rule::{Rule, Successor, Transition};
use crate::sweep::step::{CHOICES, Choice};

#[derive(Clone)]
pub(super) struct Cursor<'a> {
    pub(super) legs: &'a Legs,
    /// How many steps are begun, and the actions of the last.
    pub(super) begun: usize,
    pub(super) actions: &'a [Action],
    /// The one of them whose link a route can end in, if any.
    tailed: Option<(Action, u32)>,
    star: Option<Star>,
    /// By slot: the node whose strand it holds, or [`NONE`].
    pub(super) in_slots: Vec<u32>,
    /// The cells that later steps can still reach.
    cells_left: u64,
    pub(super) has_overflowed: Cell<bool>,
    pub(super) loose: RefCell<Loose>,
}

impl<'a> Cursor<'a> {
    pub(super) fn new(legs: &'a Legs) -> Self {
        Self {
            legs,
            begun: 0,
            actions: &[],
            tailed: None,
            star: None,
            in_slots: vec![NONE; legs.steps.slots],
            cells_left: (legs.skeleton.nodes.len() + legs.skeleton.inside.len()) as u64,
            has_overflowed: Cell::new(false),
            loose: RefCell::default(),
        }
    }

    /// The slots of the nodes that a step touches.
    fn touched(&self, step: usize) -> impl Iterator<Item = u32> {
        let Legs { steps, skeleton, .. } = self.legs;
        let nodes = steps.actions(step).iter().flat_map(|action| match action.act {
            Act::Link(link) => skeleton.links[link as usize].ends,
            Act::Leave(node) => [node; 2],
            Act::Settle { .. } => [NONE; 2],
        });
        nodes.map(|node| steps.vertices.get(node as usize).map_or(PLACED, |it| it.slot).into())
    }
}

/// The tail that an action's part of a choice stands for, if any.
#[inline]
pub(super) fn tail_of(part: Choice) -> Option<Tail> {
    Tail::ALL.get(usize::from(part.wrapping_sub(TAKEN + 1))).copied()
}

impl<S: Fields> Transition<S> for Cursor<'_> {
    fn fan_out(&self) -> usize {
        self.legs.steps.steps[self.begun - 1].fan_out
    }

    #[inline(always)]
    fn successors(&self, state: S, mut emit: impl FnMut(Successor<S>)) {
        let mut count = 0;
        let emit = |state, choice| {
            count += 1;
            debug_assert!(count <= Transition::<S>::fan_out(self));
            emit(Successor { state, choice, visits: false });
        };
        match &self.star {
            Some(star) if state != S::EMPTY && state.has_room(FIELDS_PER_ACTION) => {
                self.spread(star, state, emit);
            }
            _ => self.act(self.actions, state, 0, &mut { emit }),
        }
    }

    fn outline(&self, sample: &[S], most: u32) -> impl Fn(&S) -> u64 {
        let used = sample.iter().flat_map(S::used).map(|(slot, _)| u32::from(slot));
        let used = used.filter(|&slot| self.in_slots[slot as usize] != NONE).collect();
        let upcoming = (self.begun - 1..self.legs.steps.steps.len()).map(|step| self.touched(step));
        let mut idle = S::EMPTY;
        idle_slots(used, upcoming, most).for_each(|slot| idle.set(slot as u16, 1));
        move |state| state.outline(&idle).hash()
    }
}

impl<S: Fields> Rule<S> for Cursor<'_> {
    /// So that a turn on a long strip takes no longer than any other.
    const WORDS_PER_STATE: u64 = 16;

    fn steps_left(&self) -> usize {
        self.legs.steps.steps.len() - self.begun
    }

    fn begin_step(&mut self) {
        let Legs { steps, skeleton, .. } = self.legs;
        for action in self.actions {
            if let Act::Leave(node) = action.act {
                self.in_slots[usize::from(steps.vertices[node as usize].slot)] = NONE;
            }
        }
        (self.actions, self.tailed) = (steps.actions(self.begun), None);
        self.star = Star::of(self.actions, self.legs);
        self.begun += 1;
        for &action in self.actions {
            self.cells_left -= u64::from(matches!(action.act, Act::Leave(_)));
            let Act::Link(index) = action.act else { continue };
            let link = &skeleton.links[index as usize];
            self.cells_left -= link.inside.len() as u64;
            self.tailed = self.tailed.or(steps.uses.has_tails(index).then_some((action, index)));
            for node in link.ends {
                let vertex = steps.vertices[node as usize];
                self.in_slots[usize::from(vertex.slot)] =
                    if vertex.terminal == NONE { node } else { NONE };
            }
        }
    }

    /// Only the colour of a free end is not in the state.
    #[inline]
    fn spacing(&self) -> u32 {
        if self.legs.steps.free_ends == 0 { 2 } else { 1 }
    }

    fn moves(&self) -> [u32; CHOICES] {
        let Legs { steps, skeleton, .. } = self.legs;
        let mut moves = [0; CHOICES];
        for action in self.actions {
            let Act::Link(link) = action.act else { continue };
            for (choice, moves) in (0..1 << steps.steps[self.begun - 1].bits).zip(&mut moves) {
                *moves += match action.part_of(choice) {
                    TAKEN => skeleton.links[link as usize].moves,
                    part => tail_of(part).map_or(0, |tail| steps.uses.weight(link, tail).0),
                };
            }
        }
        moves
    }

    #[inline]
    fn ways(&self, choice: Choice) -> &[u64] {
        let tail = |(action, link): (Action, u32)| Some((link, tail_of(action.part_of(choice))?));
        self.tailed
            .and_then(tail)
            .map_or(&[1], |(link, tail)| self.legs.steps.uses.weight(link, tail).1)
    }

    fn growth(&self) -> u64 {
        let ways = |link, tail| self.legs.steps.uses.weight(link, tail).1.iter().sum::<u64>();
        let most =
            self.tailed.and_then(|(_, link)| Tail::ALL.map(|it| ways(link, it)).into_iter().max());
        Transition::<S>::fan_out(self) as u64 * most.unwrap_or(0).max(1)
    }

    fn most_moves_left(&self) -> u64 {
        self.cells_left
    }

    fn ample(&self) -> u32 {
        self.legs.ample
    }

    #[inline]
    fn moves_needed(&self, state: &S) -> u32 {
        self.moves_to_finish(state, None).unwrap_or(0)
    }

    fn has_overflowed(&self) -> bool {
        self.has_overflowed.get()
    }
}
