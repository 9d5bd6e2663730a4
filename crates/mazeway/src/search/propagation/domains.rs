//! Variables whose domains are sets of bits, and the trail of what was removed from them, and why.

use std::ops::Range;

/// No removal.
const NEVER: u32 = u32::MAX;

/// A variable of one value, which a constraint removes to report a conflict.
pub(super) const CONSISTENT: u32 = 0;

/// Some values of a variable, all in one word of its domain.
///
/// In a clause it says "the variable has one of these". In an explanation it says "it has none".
#[derive(Clone, Copy, Debug)]
pub(super) struct Literal {
    pub(super) var: u32,
    pub(super) word: u32,
    pub(super) mask: u64,
}

impl Literal {
    /// For a link, or [`CONSISTENT`]: they come first and take a word each.
    pub(super) fn small(var: u32, mask: u64) -> Self {
        Self { var, word: var, mask }
    }
}

/// The rule that removed some values. It is turned into literals only if a conflict needs them.
#[derive(Clone, Copy, Debug)]
pub(super) enum Cause {
    /// A decision, or a fact of the problem.
    Given,
    Clause(u32),
    /// This node has one link in and one out.
    Degree(u32),
    /// The link would close a cycle.
    Cycle,
    /// This link is the start, or the end, so no other is.
    SameEnd(u32),
    /// The ends of this colour have been found.
    EndsFound(u8),
    /// No neighbours have the labels before and after.
    Unsupported {
        layer: u8,
    },
    /// No label of the node follows on across this side.
    Mismatch {
        layer: u8,
        side: u8,
        is_out: bool,
        node: u32,
    },
    /// This node has the move number.
    Taken(u32),
    /// No other node can have this move number.
    LastPlace(u32),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Removal {
    pub(super) values: Literal,
    pub(super) cause: Cause,
    pub(super) level: u32,
    /// The removal before it from the same word.
    previous: u32,
}

/// A domain is empty. The last removal on the trail made it so.
pub(super) struct Wipeout;

#[derive(Default)]
pub(super) struct Domains {
    /// One more than the variables take, so that a shift may read past the last.
    pub(super) words: Vec<u64>,
    /// The words before any decision.
    pub(super) root: Vec<u64>,
    latest: Vec<u32>,
    /// Where each variable's words begin, and where the last one's end.
    starts: Vec<u32>,
    /// For each variable, how many of its words are not 0.
    live_words: Vec<u32>,
    pub(super) trail: Vec<Removal>,
    /// Where on the trail each level above 0 begins.
    levels: Vec<usize>,
}

impl Domains {
    pub(super) fn new(vars: usize, words: usize) -> Self {
        let mut domains = Self::default();
        domains.words.reserve_exact(words + 1);
        domains.starts.reserve_exact(vars + 1);
        domains.live_words.reserve_exact(vars);
        domains.starts.push(0);
        domains.add(&[1]);
        domains
    }

    pub(super) fn add(&mut self, words: &[u64]) -> u32 {
        self.words.extend_from_slice(words);
        self.starts.push(self.words.len() as u32);
        self.live_words.push(words.iter().filter(|&&word| word != 0).count() as u32);
        self.vars() as u32 - 1
    }

    /// Ends the adding of variables.
    pub(super) fn seal(&mut self) {
        self.words.push(0);
        self.root = self.words.clone();
        self.latest = vec![NEVER; self.words.len()];
    }

    pub(super) fn has_empty(&self) -> bool {
        self.live_words.contains(&0)
    }

    pub(super) fn vars(&self) -> usize {
        self.live_words.len()
    }

    #[inline]
    pub(super) fn span(&self, var: u32) -> Range<u32> {
        self.starts[var as usize]..self.starts[var as usize + 1]
    }

    #[inline]
    pub(super) fn word(&self, word: u32) -> u64 {
        self.words[word as usize]
    }

    #[inline]
    pub(super) fn is_false(&self, literal: Literal) -> bool {
        self.word(literal.word) & literal.mask == 0
    }

    #[inline]
    pub(super) fn is_true(&self, Literal { var, word, mask }: Literal) -> bool {
        let values = self.word(word);
        values & !mask == 0 && values != 0 && self.live_words[var as usize] == 1
    }

    /// The variable's value, if it has only one left.
    #[inline]
    pub(super) fn value(&self, var: u32) -> Option<Literal> {
        if self.live_words[var as usize] != 1 {
            return None;
        }
        let word = self.span(var).find(|&word| self.word(word) != 0)?;
        Some(Literal { var, word, mask: self.word(word) }).filter(|it| it.mask.is_power_of_two())
    }

    #[inline]
    pub(super) fn remove(&mut self, mut values: Literal, cause: Cause) -> Result<(), Wipeout> {
        let word = values.word as usize;
        values.mask &= self.words[word];
        if values.mask == 0 {
            return Ok(());
        }
        let previous = std::mem::replace(&mut self.latest[word], self.trail.len() as u32);
        self.trail.push(Removal { values, cause, level: self.level(), previous });
        self.words[word] ^= values.mask;
        if self.words[word] == 0 {
            let live = &mut self.live_words[values.var as usize];
            *live -= 1;
            if *live == 0 {
                return Err(Wipeout);
            }
        }
        Ok(())
    }

    /// Removes every value of the variable but these.
    pub(super) fn keep(&mut self, values: Literal, cause: Cause) -> Result<(), Wipeout> {
        self.span(values.var).try_for_each(|word| {
            let mask = if word == values.word { !values.mask } else { !0 };
            self.remove(Literal { word, mask, ..values }, cause)
        })
    }

    pub(super) fn fail(&mut self, cause: Cause) -> Result<(), Wipeout> {
        self.remove(Literal::small(CONSISTENT, 1), cause)
    }

    /// The removals from a word with their places on the trail, latest first.
    #[inline]
    pub(super) fn history(&self, word: u32) -> impl Iterator<Item = (usize, &Removal)> {
        let mut next = self.latest[word as usize] as usize;
        std::iter::from_fn(move || {
            let removal = self.trail.get(next)?;
            Some((std::mem::replace(&mut next, removal.previous as usize), removal))
        })
    }

    /// A word as it was just before the removal at `time`.
    #[inline]
    pub(super) fn before(&self, word: u32, time: usize) -> u64 {
        let since = self.history(word).take_while(|&(at, _)| at >= time);
        since.fold(self.word(word), |values, (_, removal)| values | removal.values.mask)
    }

    /// The level at which the last of some removed values went.
    pub(super) fn level_of(&self, values: Literal) -> u32 {
        let last = self.history(values.word).find(|(_, it)| it.values.mask & values.mask != 0);
        last.map_or(0, |(_, removal)| removal.level)
    }

    #[inline]
    pub(super) fn level(&self) -> u32 {
        self.levels.len() as u32
    }

    /// Where a level above 0 begins on the trail.
    pub(super) fn start_of(&self, level: u32) -> usize {
        self.levels[level as usize - 1]
    }

    pub(super) fn open_level(&mut self) {
        self.levels.push(self.trail.len());
    }

    /// Undoes the levels above `level`, of which there are some.
    pub(super) fn backtrack(&mut self, level: u32) {
        let start = self.start_of(level + 1);
        self.levels.truncate(level as usize);
        for Removal { values, previous, .. } in self.trail.drain(start..).rev() {
            let word = values.word as usize;
            self.live_words[values.var as usize] += u32::from(self.words[word] == 0);
            self.words[word] |= values.mask;
            self.latest[word] = previous;
        }
    }

    /// Makes the removals of level 0 final, and empties the trail.
    pub(super) fn commit(&mut self) {
        for Removal { values, .. } in self.trail.drain(..) {
            self.root[values.word as usize] &= !values.mask;
            self.latest[values.word as usize] = NEVER;
        }
    }
}
