//! What the engine and the values ask of a transition rule.

use super::step::{CHOICES, Choice};

/// What lies behind the frontier, as far as it matters to the rest.
pub(super) trait State: Copy + Eq + Send + Sync + 'static {
    /// Nothing is chosen yet.
    const EMPTY: Self;

    /// A hash whose high bits are good.
    fn hash(&self) -> u64;

    /// Whether a successor might not fit.
    fn is_crowded(&self) -> bool {
        false
    }
}

/// Odd, with bits that look random: 2^64 over the golden ratio.
pub(super) const MIXER: u64 = 0x9e37_79b9_7f4a_7c15;

#[inline]
pub(super) fn mix(hash: u64, word: u64) -> u64 {
    (hash.rotate_left(29) ^ word).wrapping_mul(MIXER)
}

/// One way on.
#[derive(Clone, Copy)]
pub(super) struct Successor<S> {
    pub(super) state: S,
    /// The edges that it uses.
    pub(super) choice: Choice,
    /// Whether it passes through the step's vertex, in a rule whose steps have one.
    pub(super) visits: bool,
}

/// One step of a rule.
pub(super) trait Transition<S> {
    /// No state has more successors.
    fn fan_out(&self) -> usize;

    /// Shows `emit` every successor of `state`.
    fn successors(&self, state: S, emit: impl FnMut(Successor<S>));

    /// A hash of which of some slots are free, so that states that differ in it have no successor
    /// in common. It looks at up to `most` of the slots that `sample` uses.
    fn outline(&self, sample: &[S], most: u32) -> impl Fn(&S) -> u64;
}

/// A place among the steps of a rule, and what is known of lengths there. The [`Transition`] and
/// the rest are those of the step that was begun last.
pub(super) trait Rule<S>: Transition<S> + Clone {
    /// So many words of rows use up one more state of a cap on the work.
    const WORDS_PER_STATE: u64 = u64::MAX;

    fn steps_left(&self) -> usize;

    fn begin_step(&mut self);

    /// 2 where a state fixes the parity of its lengths, and otherwise 1.
    fn spacing(&self) -> u32;

    /// The fewest moves that each choice adds.
    fn moves(&self) -> [u32; CHOICES];

    /// In how many ways a choice adds its fewest moves, one more, and so on. The first and the
    /// last are not 0.
    #[inline]
    fn ways(&self, _choice: Choice) -> &[u64] {
        &[1]
    }

    /// No state goes on in more ways.
    fn growth(&self) -> u64 {
        self.fan_out() as u64
    }

    /// The later steps add no more moves.
    fn most_moves_left(&self) -> u64;

    /// With so many moves to spare, the lower bound would rarely drop anything, so it is skipped.
    fn ample(&self) -> u32;

    /// No fewer moves finish `state`, a successor.
    fn moves_needed(&self, state: &S) -> u32;

    /// Whether some successor was left out because it did not fit in a state.
    fn has_overflowed(&self) -> bool {
        false
    }
}
