//! A state: what each node of the frontier is to the strands behind it.
//!
//! A node holds a numbered *slot* for as long as it is on the frontier.

use super::rule::{MIXER, State, mix};

/// What the node in a slot is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    /// No chosen edge meets it.
    Free,
    /// One does: it ends a strand, whose other end is in this slot.
    End(u32),
    /// Two do.
    Full,
}

/// One way to store a state.
pub(super) trait Frontier: State {
    const SLOTS: usize;

    /// Frees `slot`, and the other end of its strand if it has one. Returns what it was.
    fn take(&mut self, slot: u32) -> Role;
    /// Makes two free slots the ends of a strand.
    fn pair(&mut self, a: u32, b: u32);
    /// Makes a free slot full.
    fn fill(&mut self, slot: u32);
    /// The ends of each strand.
    fn strands(&self) -> impl Iterator<Item = [u32; 2]>;
    fn has_strands(&self) -> bool;
    /// Records that the cycle is complete.
    fn close(&mut self);
    fn is_closed(&self) -> bool;
    /// A value that depends only on which of the slots that are full in `among` are free here.
    fn outline(&self, among: Self) -> Self;
}

/// A field for each slot: 0 if free, all ones if full, else one more than the other end's slot.
///
/// ```text
/// closed      slot 3  slot 2  slot 1  slot 0
///   0   ...    0001    1111    0000    0100     a strand from 0 to 3, and 2 is full
/// ```
macro_rules! packed {
    ($name:ident, $word:ty, $bits:expr, $slots:expr) => {
        #[derive(Clone, Copy, PartialEq, Eq)]
        pub(super) struct $name($word);

        impl $name {
            const FIELD: $word = (1 << $bits) - 1;
            /// The lowest bit of every field.
            const LOWEST: $word = ((1 << ($bits * $slots)) - 1) / Self::FIELD;
            const CLOSED: $word = 1 << (<$word>::BITS - 1);

            /// Some bit in each field that is neither all zeros nor all ones.
            #[inline]
            fn ends(self) -> $word {
                (self.0 ^ self.0 >> 1) & Self::LOWEST * (Self::FIELD >> 1)
            }
        }

        impl Frontier for $name {
            const SLOTS: usize = $slots;

            #[inline]
            fn take(&mut self, slot: u32) -> Role {
                let field = (self.0 >> (slot * $bits) & Self::FIELD) as u32;
                if field == 0 {
                    return Role::Free;
                }
                self.0 &= !(Self::FIELD << (slot * $bits));
                if field == Self::FIELD as u32 {
                    return Role::Full;
                }
                self.0 &= !(Self::FIELD << ((field - 1) * $bits));
                Role::End(field - 1)
            }

            #[inline]
            fn pair(&mut self, a: u32, b: u32) {
                self.0 |= <$word>::from(b + 1) << (a * $bits) | <$word>::from(a + 1) << (b * $bits);
            }

            #[inline]
            fn fill(&mut self, slot: u32) {
                self.0 |= Self::FIELD << (slot * $bits);
            }

            #[inline]
            fn strands(&self) -> impl Iterator<Item = [u32; 2]> {
                let mut rest = *self;
                std::iter::from_fn(move || {
                    let slot = rest.has_strands().then(|| rest.ends().trailing_zeros() / $bits)?;
                    let Role::End(other) = rest.take(slot) else { return None };
                    Some([slot, other])
                })
            }

            #[inline]
            fn has_strands(&self) -> bool {
                self.ends() != 0
            }

            #[inline]
            fn close(&mut self) {
                self.0 |= Self::CLOSED;
            }

            #[inline]
            fn is_closed(&self) -> bool {
                self.0 & Self::CLOSED != 0
            }

            #[inline]
            fn outline(&self, among: Self) -> Self {
                let any_bit = (0..$bits).fold(0, |any, bit| any | self.0 >> bit);
                Self(any_bit & Self::LOWEST & among.0)
            }
        }

        impl State for $name {
            const EMPTY: Self = Self(0);

            #[inline]
            fn hash(&self) -> u64 {
                let word = u128::from(self.0);
                let folded = (word >> 64) as u64;
                mix(folded.wrapping_mul(MIXER), word as u64 ^ word as u64 >> 31)
            }
        }
    };
}

packed!(Narrow, u64, 4, 14);
packed!(Wide, u128, 5, 25);

/// Room for strands and full slots in a [`Sparse`] state. More allows longer detours, at the price
/// of larger states.
const ENTRIES: usize = 12;

/// For a frontier of any width that few strands cross: a list of what is not free.
///
/// A strand is `high slot << 16 | low slot`, with slots counted from 1, and a full slot is a strand
/// to itself. Entries fall, so that equal states are stored alike and the unused zeros come last.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Sparse([u32; ENTRIES]);

impl Sparse {
    /// Past so many moves back towards the start, the routes of even a thin maze crowd a state.
    pub(super) const MOST_DETOURS: u64 = 2 * ENTRIES as u64;
    const CLOSED: u32 = u32::MAX;

    #[inline]
    fn insert(&mut self, mut entry: u32) {
        for kept in &mut self.0 {
            (*kept, entry) = (entry.max(*kept), entry.min(*kept));
            if entry == 0 {
                break;
            }
        }
    }

    #[inline]
    fn entries(&self) -> impl Iterator<Item = [u32; 2]> {
        let used = self.0.iter().take_while(|&&entry| entry != 0);
        used.map(|entry| [(entry >> 16) - 1, (entry & 0xffff) - 1])
    }
}

impl Frontier for Sparse {
    const SLOTS: usize = 0xfffe;

    #[inline]
    fn take(&mut self, slot: u32) -> Role {
        let found = self.entries().enumerate().find(|(_, ends)| ends.contains(&slot));
        let Some((index, [a, b])) = found else { return Role::Free };
        self.0 = std::array::from_fn(|at| {
            self.0.get(at + usize::from(at >= index)).copied().unwrap_or(0)
        });
        if a == b { Role::Full } else { Role::End(a ^ b ^ slot) }
    }

    #[inline]
    fn pair(&mut self, a: u32, b: u32) {
        self.insert((a.max(b) + 1) << 16 | (a.min(b) + 1));
    }

    #[inline]
    fn fill(&mut self, slot: u32) {
        self.pair(slot, slot);
    }

    #[inline]
    fn strands(&self) -> impl Iterator<Item = [u32; 2]> {
        self.entries().filter(|[a, b]| a != b)
    }

    fn has_strands(&self) -> bool {
        self.strands().next().is_some()
    }

    fn close(&mut self) {
        self.insert(Self::CLOSED);
    }

    #[inline]
    fn is_closed(&self) -> bool {
        self.0[0] == Self::CLOSED
    }

    /// A few slots of a wide frontier are nearly always free, so they tell no states apart.
    fn outline(&self, _among: Self) -> Self {
        Self::EMPTY
    }
}

impl State for Sparse {
    const EMPTY: Self = Self([0; ENTRIES]);

    #[inline]
    fn hash(&self) -> u64 {
        let words = self.0.as_chunks().0.iter().map(|&[a, b]| u64::from(a) << 32 | u64::from(b));
        words.take_while(|&word| word != 0).fold(0, mix)
    }

    /// A step adds at most one entry.
    #[inline]
    fn is_crowded(&self) -> bool {
        self.0[ENTRIES - 1] != 0
    }
}

/// Calls a function that is generic over [`Frontier`] with the smallest that has so many slots.
macro_rules! with_frontier {
    ($slots:expr, $function:ident($($argument:expr),*)) => {{
        use $crate::sweep::frontier::{Frontier, Narrow, Sparse, Wide};
        match $slots {
            slots if slots <= Narrow::SLOTS => $function::<Narrow>($($argument),*),
            slots if slots <= Wide::SLOTS => $function::<Wide>($($argument),*),
            _ => $function::<Sparse>($($argument),*),
        }
    }};
}
pub(super) use with_frontier;
