//! Learning a clause from a conflict, at the first unique implication point (Marques-Silva and
//! Sakallah, "GRASP", 1999), by resolution over sets of values.
//!
//! The *nogood* is a set of removed values that cannot all be gone. The latest are replaced by
//! their reasons, until those of the conflict's level are all of one variable.

use super::constraints::Constraints;
use super::domains::{Cause, Domains, Literal};
use super::order::Order;

/// The activity that a link gains for a label beside it in a conflict, where it would gain 1 for
/// being in it. More draws decisions to where numbers are short of room.
const LABEL_WEIGHT: f64 = 0.3;

/// What a conflict teaches.
pub(super) struct Lesson {
    /// The lowest level at which the conflict holds.
    pub(super) conflict_level: u32,
    /// The lowest level at which the clause is unit.
    pub(super) jump_level: u32,
    pub(super) glue: u32,
}

#[derive(Default)]
pub(super) struct Learner {
    /// The clause of the last lesson. It asserts its first variable.
    pub(super) clause: Vec<Literal>,
    /// By word.
    nogood: Vec<u64>,
    /// The variables that have been in the nogood.
    vars: Vec<u32>,
    is_seen: Vec<bool>,
    /// Those that lost a value of it at the conflict's level, and how many they are.
    is_open: Vec<bool>,
    open: usize,
    cited: Vec<Literal>,
    /// The variables of the clause, each after its level.
    ranked: Vec<(u32, u32)>,
}

impl Learner {
    pub(super) fn new(domains: &Domains) -> Self {
        let (nogood, by_var) = (vec![0; domains.words.len()], vec![false; domains.vars()]);
        Self { nogood, is_seen: by_var.clone(), is_open: by_var, ..Self::default() }
    }

    /// Analyses the wipeout at the end of the trail. The clause is made only if the conflict's level
    /// is above `floor`.
    pub(super) fn analyse(
        &mut self,
        state: &mut Constraints,
        order: &mut Order,
        floor: u32,
        now: u64,
    ) -> Lesson {
        let mut time = state.domains.trail.len() - 1;
        let var = state.domains.trail[time].values.var;
        for word in state.domains.span(var) {
            self.include(Literal { var, word, mask: !0 }, usize::MAX, &state.domains);
        }
        self.resolve(time, usize::MAX, state, now);
        let levels = self.vars.iter().map(|&var| self.level_of(var, &state.domains));
        let conflict_level = levels.max().unwrap_or(0);
        let mut lesson = Lesson { conflict_level, jump_level: 0, glue: 1 };
        if conflict_level > floor {
            let start = state.domains.start_of(conflict_level);
            for at in 0..self.vars.len() {
                self.update_open(self.vars[at], start, &state.domains);
            }
            while self.open > 1 {
                time -= 1;
                let gone = state.domains.trail[time].values;
                if self.nogood[gone.word as usize] & gone.mask != 0 {
                    self.resolve(time, start, state, now);
                }
            }
            self.make_clause(&state.domains, &mut lesson);
        }
        for &var in &self.vars {
            order.bump(var, 1.0);
            let beside =
                state.links_beside(var).iter().filter(|&&link| !self.is_seen[link as usize]);
            beside.for_each(|&link| order.bump(link, LABEL_WEIGHT));
        }
        for var in self.vars.drain(..) {
            (self.is_seen[var as usize], self.is_open[var as usize]) = (false, false);
            state.domains.span(var).for_each(|word| self.nogood[word as usize] = 0);
        }
        self.open = 0;
        lesson
    }

    /// Adds values to the nogood. The conflict's level begins at `start`.
    #[inline]
    fn include(&mut self, Literal { var, word, mask }: Literal, start: usize, domains: &Domains) {
        let new = mask & domains.root[word as usize] & !self.nogood[word as usize];
        if new == 0 {
            return;
        }
        self.nogood[word as usize] |= new;
        if !std::mem::replace(&mut self.is_seen[var as usize], true) {
            self.vars.push(var);
        }
        if !self.is_open[var as usize] && domains.before(word, start) & new != 0 {
            self.is_open[var as usize] = true;
            self.open += 1;
        }
    }

    /// Replaces the values removed at `time` by their reasons.
    fn resolve(&mut self, time: usize, start: usize, state: &mut Constraints, now: u64) {
        let (gone, cause) = (state.domains.trail[time].values, state.domains.trail[time].cause);
        if let Cause::Clause(clause) = cause {
            state.clauses.touch(clause, now);
        }
        let wanted = self.nogood[gone.word as usize];
        self.nogood[gone.word as usize] &= !state.explain(time, wanted, &mut self.cited);
        for word in state.domains.span(gone.var) {
            if self.nogood[word as usize] != 0 {
                self.nogood[word as usize] &= !state.also_ruled_out(cause, gone.var, word);
            }
        }
        self.update_open(gone.var, start, &state.domains);
        state.work += 1 + self.cited.len() as u64 / 2;
        while let Some(literal) = self.cited.pop() {
            debug_assert_eq!(state.domains.before(literal.word, time) & literal.mask, 0);
            self.include(literal, start, &state.domains);
        }
    }

    fn update_open(&mut self, var: u32, start: usize, domains: &Domains) {
        let is_open =
            self.literals(var, domains).any(|it| domains.before(it.word, start) & it.mask != 0);
        self.open += usize::from(is_open);
        self.open -= usize::from(std::mem::replace(&mut self.is_open[var as usize], is_open));
    }

    /// A variable's values in the nogood.
    fn literals(&self, var: u32, domains: &Domains) -> impl Iterator<Item = Literal> {
        let literal = move |word| Literal { var, word, mask: self.nogood[word as usize] };
        domains.span(var).map(literal).filter(|literal| literal.mask != 0)
    }

    fn level_of(&self, var: u32, domains: &Domains) -> u32 {
        self.literals(var, domains).map(|literal| domains.level_of(literal)).max().unwrap_or(0)
    }

    fn make_clause(&mut self, domains: &Domains, lesson: &mut Lesson) {
        let mut ranked = std::mem::take(&mut self.ranked);
        ranked.clear();
        ranked.extend(
            self.vars.iter().map(|&var| (self.level_of(var, domains), var)).filter(|it| it.0 > 0),
        );
        ranked.sort_unstable_by(|a, b| b.cmp(a));
        lesson.jump_level = ranked.get(1).map_or(0, |&(level, _)| level);
        lesson.glue = ranked.chunk_by(|a, b| a.0 == b.0).count() as u32;

        let mut clause = std::mem::take(&mut self.clause);
        clause.clear();
        clause.extend(ranked.iter().flat_map(|&(_, var)| self.literals(var, domains)));
        // The watches are the literals that became false last, of the first two variables.
        for (place, &(level, var)) in ranked.iter().take(2).enumerate() {
            let latest =
                clause.iter().position(|&it| it.var == var && domains.level_of(it) == level);
            clause.swap(place, latest.unwrap_or(place));
        }
        (self.clause, self.ranked) = (clause, ranked);
    }
}
