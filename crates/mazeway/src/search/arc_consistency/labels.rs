//! A small set of labels, in a few words.
//!
//! Labels are dealt round the words, so that adding one to all of them moves whole words and shifts
//! only the one that wraps round:
//!
//! ```text
//! word 0:  … 8 4 0
//! word 1:  … 9 5 1
//! word 2:  …   6 2
//! word 3:  …   7 3
//! ```

use std::array::from_fn;
use std::ops::{BitAnd, BitOr, Not};

#[derive(Clone, Copy, Debug)]
pub(super) struct Labels<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> Labels<WORDS> {
    pub(super) const NONE: Self = Self([0; WORDS]);

    pub(super) fn only(label: usize) -> Self {
        let mut labels = Self::NONE;
        labels.0[label % WORDS] = 1 << (label / WORDS);
        labels
    }

    /// The first so many labels.
    pub(super) fn below(count: usize) -> Self {
        Self(from_fn(|word| {
            !u64::MAX.unbounded_shl(count.saturating_sub(word).div_ceil(WORDS) as u32)
        }))
    }

    #[inline]
    pub(super) fn any(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) != 0
    }

    #[inline]
    pub(super) fn has_several(self) -> bool {
        let words = self.0.iter().filter(|&&word| word != 0).count();
        let all = self.0.iter().fold(0, |all, word| all | word);
        (words > 1) | (all & all.wrapping_sub(1) != 0)
    }

    #[inline]
    pub(super) fn differs_from(self, other: Self) -> bool {
        Self(from_fn(|word| self.0[word] ^ other.0[word])).any()
    }

    /// Each label plus one.
    #[inline]
    pub(super) fn next(self) -> Self {
        Self(from_fn(|word| if word == 0 { self.0[WORDS - 1] << 1 } else { self.0[word - 1] }))
    }

    /// Each label less one.
    #[inline]
    pub(super) fn previous(self) -> Self {
        Self(from_fn(|word| if word == WORDS - 1 { self.0[0] >> 1 } else { self.0[word + 1] }))
    }
}

impl<const WORDS: usize> BitAnd for Labels<WORDS> {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl<const WORDS: usize> BitOr for Labels<WORDS> {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(from_fn(|word| self.0[word] | other.0[word]))
    }
}

impl<const WORDS: usize> Not for Labels<WORDS> {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self(from_fn(|word| !self.0[word]))
    }
}

/// The labels that are in any of some sets, and those that are in two or more.
#[derive(Clone, Copy)]
pub(super) struct Tally<const WORDS: usize> {
    pub(super) once: Labels<WORDS>,
    pub(super) twice: Labels<WORDS>,
}

impl<const WORDS: usize> Tally<WORDS> {
    pub(super) const EMPTY: Self = Self { once: Labels::NONE, twice: Labels::NONE };

    #[inline]
    pub(super) fn with(self, labels: Labels<WORDS>) -> Self {
        Self { once: self.once | labels, twice: self.twice | self.once & labels }
    }

    /// What the other sets hold, where `one` is among those counted.
    #[inline]
    pub(super) fn apart_from(self, one: Labels<WORDS>) -> Labels<WORDS> {
        self.twice | self.once & !one
    }
}
