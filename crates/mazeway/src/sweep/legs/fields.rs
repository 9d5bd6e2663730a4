//! Ways to store a state that is a number, its *field*, for each slot. Most are 0.

use std::hint::select_unpredictable;

use crate::sweep::rule::{State, mix};

pub(super) trait Fields: State {
    const SLOTS: usize;
    const LARGEST: u32;

    fn get(&self, slot: u16) -> u32;
    fn set(&mut self, slot: u16, field: u32);
    /// The slots whose fields are not 0, with those.
    fn used(&self) -> impl Iterator<Item = (u16, u32)>;
    /// A value that depends only on which of the slots that are 1 in `among` are 0 here.
    fn outline(&self, among: &Self) -> Self;

    /// Whether it has so many slots, for fields up to `largest`.
    fn holds(slots: usize, largest: u64) -> bool {
        slots <= Self::SLOTS && largest <= Self::LARGEST.into()
    }

    /// Whether so many more fields can be used.
    fn has_room(&self, _fields: usize) -> bool {
        true
    }
}

/// Every field, in `BITS` each. Two words are never indexed, so that they stay in registers.
#[derive(Clone, Copy)]
pub(super) struct Dense<const WORDS: usize, const BITS: usize>([u64; WORDS]);

impl<const WORDS: usize, const BITS: usize> Dense<WORDS, BITS> {
    const FIELD: u64 = (1 << BITS) - 1;
    /// The lowest bit of every field.
    const LOWEST: u64 = u64::MAX / Self::FIELD;

    /// The word of a slot, and its place in that.
    #[inline(always)]
    fn locate(slot: u16) -> (usize, usize) {
        let bit = usize::from(slot) * BITS;
        (bit / 64 % WORDS, bit % 64)
    }

    /// The lowest bit of each field that is not 0.
    #[inline]
    fn occupied(word: u64) -> u64 {
        let low_bits = Self::LOWEST * (Self::FIELD >> 1);
        (((word & low_bits) + low_bits) | word) >> (BITS - 1) & Self::LOWEST
    }
}

/// Word by word, since a wider read of a word that was just written stalls the processor.
impl<const WORDS: usize, const BITS: usize> PartialEq for Dense<WORDS, BITS> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.0.iter().zip(&other.0).all(|(a, b)| a == b)
    }
}

impl<const WORDS: usize, const BITS: usize> Eq for Dense<WORDS, BITS> {}

impl<const WORDS: usize, const BITS: usize> State for Dense<WORDS, BITS> {
    const EMPTY: Self = Self([0; WORDS]);

    #[inline]
    fn hash(&self) -> u64 {
        self.0.iter().fold(0, |hash, &word| mix(hash, word ^ word >> 29))
    }
}

impl<const WORDS: usize, const BITS: usize> Fields for Dense<WORDS, BITS> {
    const SLOTS: usize = WORDS * 64 / BITS;
    const LARGEST: u32 = Self::FIELD as u32;

    #[inline(always)]
    fn get(&self, slot: u16) -> u32 {
        let (word, shift) = Self::locate(slot);
        let word = match self.0[..] {
            [low, high] => select_unpredictable(word == 0, low, high),
            _ => self.0[word],
        };
        (word >> shift & Self::FIELD) as u32
    }

    #[inline(always)]
    fn set(&mut self, slot: u16, field: u32) {
        let (word, shift) = Self::locate(slot);
        let change = |word: u64| word & !(Self::FIELD << shift) | u64::from(field) << shift;
        match &mut self.0[..] {
            [low, high] => {
                *low = select_unpredictable(word == 0, change(*low), *low);
                *high = select_unpredictable(word == 0, *high, change(*high));
            }
            words => words[word] = change(words[word]),
        }
    }

    #[inline]
    fn used(&self) -> impl Iterator<Item = (u16, u32)> {
        (0..).step_by(64).zip(self.0).flat_map(|(first, word): (usize, u64)| {
            let mut left = Self::occupied(word);
            std::iter::from_fn(move || {
                let shift = (left != 0).then(|| left.trailing_zeros() as usize)?;
                left &= left - 1;
                Some((((first + shift) / BITS) as u16, (word >> shift & Self::FIELD) as u32))
            })
        })
    }

    #[inline]
    fn outline(&self, among: &Self) -> Self {
        Self(std::array::from_fn(|word| Self::occupied(self.0[word]) & among.0[word]))
    }
}

/// Room for fields in a [`Listed`] state. More allows longer detours, at the price of larger states.
const ENTRIES: usize = 24;

/// For a frontier of any width that few strands cross: `slot << 16 | field` for each field in use.
/// Entries fall, so that equal states are stored alike and the unused zeros come last.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Listed([u32; ENTRIES]);

impl Listed {
    /// Where the entry of `slot` is, or belongs.
    #[inline]
    fn position(&self, slot: u16) -> usize {
        self.0[..ENTRIES - 1].iter().take_while(|&&entry| entry >> 16 > u32::from(slot)).count()
    }
}

impl State for Listed {
    const EMPTY: Self = Self([0; ENTRIES]);

    #[inline]
    fn hash(&self) -> u64 {
        self.0.iter().take_while(|&&entry| entry != 0).fold(0, |hash, &it| mix(hash, it.into()))
    }
}

impl Fields for Listed {
    const SLOTS: usize = 0xffff;
    const LARGEST: u32 = 0xffff;

    #[inline]
    fn get(&self, slot: u16) -> u32 {
        let entry = self.0[self.position(slot)];
        if entry >> 16 == u32::from(slot) { entry & Self::LARGEST } else { 0 }
    }

    #[inline]
    fn set(&mut self, slot: u16, field: u32) {
        let at = self.position(slot);
        let mut entry = u32::from(slot) << 16 | field;
        match (self.0[at] != 0 && self.0[at] >> 16 == u32::from(slot), field) {
            (false, 0) => {}
            (true, 0) => {
                for at in at..ENTRIES {
                    self.0[at] = self.0.get(at + 1).copied().unwrap_or(0);
                    if self.0[at] == 0 {
                        break;
                    }
                }
            }
            (true, _) => self.0[at] = entry,
            (false, _) => {
                for kept in &mut self.0[at..] {
                    entry = std::mem::replace(kept, entry);
                    if entry == 0 {
                        break;
                    }
                }
            }
        }
    }

    #[inline]
    fn used(&self) -> impl Iterator<Item = (u16, u32)> {
        let entries = self.0.iter().take_while(|&&entry| entry != 0);
        entries.map(|entry| ((entry >> 16) as u16, entry & Self::LARGEST))
    }

    /// A few slots of a wide frontier are nearly always free, so they tell no states apart.
    fn outline(&self, _among: &Self) -> Self {
        Self::EMPTY
    }

    #[inline]
    fn has_room(&self, fields: usize) -> bool {
        self.0[ENTRIES - fields] == 0
    }
}
