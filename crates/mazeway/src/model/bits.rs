//! A flat row of bits that can be read 64 at a time from any offset.

/// Bits from `len` on are zero, and a spare word at the end lets [`Bits::window`] read past them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Bits {
    words: Vec<u64>,
    len: usize,
}

impl Bits {
    pub(crate) fn zeros(len: usize) -> Self {
        Self { words: vec![0; len / 64 + 2], len }
    }

    /// `word(i)` gives the 64 bits from bit `i` on, lowest first.
    pub(crate) fn from_words(len: usize, mut word: impl FnMut(usize) -> u64) -> Self {
        let mut bits = Self::zeros(len);
        for (index, slot) in bits.words[..len.div_ceil(64)].iter_mut().enumerate() {
            *slot = word(index * 64);
        }
        bits.words[len / 64] &= (1 << (len % 64)) - 1;
        bits
    }

    #[inline]
    pub(crate) fn get(&self, index: usize) -> bool {
        self.words[index / 64] >> (index % 64) & 1 != 0
    }

    #[inline]
    pub(crate) fn set(&mut self, index: usize, value: bool) {
        debug_assert!(index < self.len);
        let word = &mut self.words[index / 64];
        *word = *word & !(1 << (index % 64)) | u64::from(value) << (index % 64);
    }

    /// [`Bits::window`] at `64 * index`, which is no more than the length.
    #[inline]
    pub(crate) fn word(&self, index: usize) -> u64 {
        self.words[index]
    }

    /// The 64 bits from `index` on, lowest first; zeros past the end.
    #[inline]
    pub(crate) fn window(&self, index: usize) -> u64 {
        match self.words.get(index / 64..index / 64 + 2) {
            Some(&[low, high]) => {
                ((u128::from(high) << 64 | u128::from(low)) >> (index % 64)) as u64
            }
            _ => 0,
        }
    }

    /// Sets each bit that is set in `other` moved up by `shift`, as far as there is room.
    pub(crate) fn add_shifted(&mut self, other: &Self, shift: usize) {
        let words = self.words.iter_mut().skip(shift / 64).take(other.words.len());
        let mut below = 0;
        for (word, &source) in words.zip(&other.words) {
            *word |= ((u128::from(source) << 64 | u128::from(below)) >> (64 - shift % 64)) as u64;
            below = source;
        }
        self.words[self.len / 64] &= (1 << (self.len % 64)) - 1;
        self.words[self.len / 64 + 1] = 0;
    }

    pub(crate) fn len(&self) -> usize {
        self.len
    }

    /// The indices of the set bits, rising.
    pub(crate) fn ones(&self) -> impl Iterator<Item = usize> {
        self.words.iter().enumerate().flat_map(|(index, &word)| {
            let rest = std::iter::successors(Some(word), |&word| Some(word & word.wrapping_sub(1)));
            rest.take_while(|&word| word != 0)
                .map(move |word| index * 64 + word.trailing_zeros() as usize)
        })
    }

    /// Sets the ones of `word` from `index` on. None of them may lie past the end.
    #[inline]
    pub(crate) fn set_window(&mut self, index: usize, word: u64) {
        let wide = u128::from(word) << (index % 64);
        self.words[index / 64] |= wide as u64;
        self.words[index / 64 + 1] |= (wide >> 64) as u64;
    }

    pub(crate) fn count_ones(&self) -> usize {
        self.words.iter().map(|word| word.count_ones() as usize).sum()
    }
}
