//! The commonest step, taken in one go: some links from one node, which then leaves the frontier.
//!
//! The [rule](super::rule) tries each link and only then looks at the node. Looking at the node first
//! gives the same successors without the dead ends.

use super::Legs;
use super::code::{FULL, Far};
use super::cursor::Cursor;
use super::fields::Fields;
use super::rule::take;
use super::steps::{Act, Action, TAKEN};
use crate::graph::NONE;
use crate::sweep::step::Choice;

#[derive(Clone, Copy)]
pub(super) struct Star {
    centre: u16,
    must_visit: bool,
    /// The slot at the other end of each link.
    arms: [u16; 4],
    count: usize,
}

impl Star {
    /// `None` unless the step has that shape, with no terminal, tail or pin in it.
    pub(super) fn of(actions: &[Action], legs: &Legs) -> Option<Self> {
        let Legs { region, skeleton, steps, .. } = legs;
        let (&Action { act: Act::Leave(centre), .. }, links) = actions.split_last()? else {
            return None;
        };
        let vertex =
            |node: u32| Some(steps.vertices[node as usize]).filter(|it| it.terminal == NONE);
        let own = vertex(centre).filter(|_| !region.has_pins())?;
        let mut arms = [0; 4];
        for (index, action) in links.iter().enumerate() {
            let Action { act: Act::Link(link), bits: 1, .. } = *action else { return None };
            let ends @ [a, b] = skeleton.links[link as usize].ends;
            if !ends.contains(&centre) || steps.uses.sections(link).is_empty() {
                return None;
            }
            *arms.get_mut(index)? = vertex(a ^ b ^ centre)?.slot;
        }
        Some(Self { centre: own.slot, must_visit: own.must_visit, arms, count: links.len() })
    }
}

impl Cursor<'_> {
    /// As [`Cursor::act`], for a state that is not empty and has room for the step.
    #[inline(always)]
    pub(super) fn spread<S: Fields>(
        &self,
        star: &Star,
        mut state: S,
        mut emit: impl FnMut(S, Choice),
    ) {
        let (arms, field) = (&star.arms[..star.count], take(&mut state, star.centre));
        if let Some(far) = self.legs.code.read(field) {
            return self.lead_on(far, arms, state, 0, &mut emit);
        }
        if field == FULL || !star.must_visit {
            emit(state, 0);
        }
        for (index, &slot) in arms.iter().enumerate().filter(|_| field != FULL) {
            let mut state = state;
            if let Some(far) = self.attach_at(&mut state, slot) {
                self.lead_on(far, &arms[..index], state, TAKEN << index, &mut emit);
            }
        }
    }

    /// The ways for a strand that has reached the centre to go on along one of `arms`, or to end.
    #[inline(always)]
    fn lead_on<S: Fields>(
        &self,
        far: Far,
        arms: &[u16],
        state: S,
        choice: Choice,
        emit: &mut impl FnMut(S, Choice),
    ) {
        for (index, &slot) in arms.iter().enumerate().filter(|&(_, &slot)| !far.is_at(slot)) {
            let mut state = state;
            if let Some(other) = self.attach_at(&mut state, slot)
                && self.join(&mut state, [far, other], 0)
            {
                emit(state, choice | TAKEN << index);
            }
        }
        self.end(far, self.legs.steps.free_ends, state, |state| emit(state, choice));
    }
}
