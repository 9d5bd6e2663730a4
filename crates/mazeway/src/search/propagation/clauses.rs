//! Clauses over sets of values, with two watched literals.
//!
//! The two watches are of different variables. A clause is unit when one variable alone can still
//! satisfy it, and then that variable keeps only the values that the clause names.

use super::domains::{Cause, Domains, Literal, Wipeout};

/// A learned clause that spans no more levels than this is kept for as long as it is used now and
/// then. Higher keeps more clauses, and slows propagation.
const GOOD_GLUE: u32 = 3;

#[derive(Default)]
struct Clause {
    /// The first two are watched. A free slot has none.
    literals: Vec<Literal>,
    /// How many levels it spanned when it was learned. 0 if it must be kept.
    glue: u32,
    /// The conflict in which it last took part.
    used_at: u64,
}

#[derive(Clone, Copy)]
struct Watch {
    mask: u64,
    clause: u32,
    /// Another literal of the clause: if that is true, the clause need not be read.
    blocker: Literal,
}

pub(super) struct Clauses {
    clauses: Vec<Clause>,
    free: Vec<u32>,
    /// By word.
    watches: Vec<Vec<Watch>>,
    literals: usize,
}

impl Clauses {
    pub(super) fn new(words: usize) -> Self {
        Self {
            clauses: Vec::new(),
            free: Vec::new(),
            watches: vec![Vec::new(); words],
            literals: 0,
        }
    }

    pub(super) fn len(&self) -> usize {
        self.clauses.len() - self.free.len()
    }

    /// What the clauses and their watches take, with room for the lists to double.
    pub(super) fn bytes(&self) -> usize {
        let each = 2 * size_of::<Clause>() + 8 * size_of::<Watch>();
        self.literals * size_of::<Literal>() + self.clauses.len() * each
    }

    /// Adds a clause whose first two literals are the ones to watch, unless it has one variable.
    pub(super) fn add(&mut self, literals: &[Literal], glue: u32, now: u64) -> u32 {
        let index = self.free.pop().unwrap_or_else(|| {
            self.clauses.push(Clause::default());
            self.clauses.len() as u32 - 1
        });
        if let [a, b, ..] = *literals
            && a.var != b.var
        {
            for (watched, blocker) in [(a, b), (b, a)] {
                let watch = Watch { mask: watched.mask, clause: index, blocker };
                self.watches[watched.word as usize].push(watch);
            }
        }
        self.literals += literals.len();
        self.clauses[index as usize] = Clause { literals: literals.to_vec(), glue, used_at: now };
        index
    }

    /// At level 0, adds a clause over links for good.
    pub(super) fn require(
        &mut self,
        mut literals: Vec<Literal>,
        domains: &mut Domains,
    ) -> Result<(), Wipeout> {
        literals.retain(|&literal| !domains.is_false(literal));
        match literals[..] {
            [] => domains.fail(Cause::Given),
            [only] => domains.keep(only, Cause::Given),
            _ => {
                self.add(&literals, 0, 0);
                Ok(())
            }
        }
    }

    pub(super) fn literals(&self, clause: u32) -> &[Literal] {
        &self.clauses[clause as usize].literals
    }

    pub(super) fn touch(&mut self, clause: u32, now: u64) {
        self.clauses[clause as usize].used_at = now;
    }

    /// The values in a word that satisfy the clause.
    pub(super) fn allowed(&self, clause: u32, word: u32) -> u64 {
        self.literals(clause).iter().find(|it| it.word == word).map_or(0, |it| it.mask)
    }

    /// Propagates a clause that only its first variable can satisfy.
    pub(super) fn assert(&self, clause: u32, domains: &mut Domains) -> Result<(), Wipeout> {
        let var = self.literals(clause)[0].var;
        for word in domains.span(var) {
            if domains.word(word) != 0 {
                let mask = !self.allowed(clause, word);
                domains.remove(Literal { var, word, mask }, Cause::Clause(clause))?;
            }
        }
        Ok(())
    }

    /// Visits the clauses whose watch a removal has made false. Gives the work done.
    #[inline]
    pub(super) fn propagate(
        &mut self,
        gone: Literal,
        domains: &mut Domains,
    ) -> Result<usize, Wipeout> {
        let (word, mut at) = (gone.word as usize, 0);
        let work = self.watches[word].len();
        while let Some(&Watch { mask, clause, blocker }) = self.watches[word].get(at) {
            at += 1;
            if mask & gone.mask == 0 || mask & domains.words[word] != 0 || domains.is_true(blocker)
            {
                continue;
            }
            let literals = &mut self.clauses[clause as usize].literals;
            if literals[0].word == gone.word {
                literals.swap(0, 1);
            }
            let other = literals[0];
            if domains.is_true(other) {
                self.watches[word][at - 1].blocker = other;
                continue;
            }
            match literals[2..].iter().position(|&it| !domains.is_false(it) && it.var != other.var)
            {
                Some(found) => {
                    literals.swap(1, found + 2);
                    let Literal { word: next, mask, .. } = literals[1];
                    at -= 1;
                    self.watches[word].swap_remove(at);
                    self.watches[next as usize].push(Watch { mask, clause, blocker: other });
                }
                None => self.assert(clause, domains)?,
            }
        }
        Ok(work)
    }

    /// Forgets half of the learned clauses: those unused for longest, weighed by their glue.
    pub(super) fn reduce(&mut self, domains: &Domains, now: u64) {
        let mut is_kept: Vec<bool> = self.clauses.iter().map(|clause| clause.glue == 0).collect();
        for removal in &domains.trail {
            if let Cause::Clause(clause) = removal.cause {
                is_kept[clause as usize] = true;
            }
        }
        let mut learned: Vec<u32> = (0..).zip(is_kept).filter(|it| !it.1).map(|it| it.0).collect();
        learned.sort_by_key(|&clause| {
            let Clause { glue, used_at, .. } = self.clauses[clause as usize];
            (now - used_at + 1).saturating_mul(if glue <= GOOD_GLUE { 1 } else { u64::from(glue) })
        });
        for &clause in &learned[learned.len() / 2..] {
            self.literals -= std::mem::take(&mut self.clauses[clause as usize]).literals.len();
            self.free.push(clause);
        }
        for watches in self.watches.iter_mut().filter(|watches| watches.capacity() > 0) {
            watches.retain(|watch| !self.clauses[watch.clause as usize].literals.is_empty());
            watches.shrink_to(2 * watches.len());
        }
    }
}
