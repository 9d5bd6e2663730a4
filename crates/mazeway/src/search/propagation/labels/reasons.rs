//! Why labels, or the ways between them, were removed.

use super::{BySide, Labels};
use crate::search::propagation::domains::{Domains, Literal};
use crate::search::propagation::layout::{Node, OUTSIDE, SIDES, UNUSED, each};

impl Labels {
    /// Cites why the labels `gone` had no support at `time`. Gives those of the labels `also` that
    /// the same kind of argument rules out, and which it then covers too.
    pub(in super::super) fn explain_unsupported(
        &self,
        nodes: &[Node],
        (gone, also): (Literal, u64),
        time: usize,
        domains: &Domains,
        cited: &mut Vec<Literal>,
    ) -> u64 {
        let index = gone.var - self.first_var;
        let (node, part) = (&nodes[index as usize], gone.word - self.word(index, 0));
        let word = |word| domains.before(word, time);
        let (sides, root) = (node.sides(word), node.sides(|link| domains.root[link as usize]));
        let ins = self.fitting_each((node, index), sides.ins, false, part, word);
        let outs = self.fitting_each((node, index), sides.outs, true, part, word);

        // For each side, the labels for which it must be shown to be no way in, and no way out.
        let mut shown = [[0; SIDES]; 2];
        let (mut left, mut covered) = (gone.mask, 0);
        let mut argue = |ruled_out: u64, sides_in: u8, sides_out: u8| {
            let is_of_use = left & ruled_out != 0;
            if is_of_use {
                let labels = (left | also) & ruled_out & !covered;
                (left, covered) = (left & !labels, covered | labels);
                each(sides_in).for_each(|side| shown[0][side] |= labels);
                each(sides_out).for_each(|side| shown[1][side] |= labels);
            }
            is_of_use
        };
        let any = |labels: &BySide, sides: u8| each(sides).fold(0, |any, side| any | labels[side]);
        let (all_in, all_out) = (root.ins, root.outs);
        for side in each(sides.used()) {
            if argue(!(ins[side] | outs[side]), all_in & 1 << side, all_out & 1 << side) {
                cited.push(Literal::small(node.links[side], UNUSED));
            }
        }
        argue(!any(&ins, all_in), all_in, 0);
        argue(!any(&outs, all_out), 0, all_out);
        for others in (0..SIDES).map(|side| !(1 << side)) {
            let (ways_in, ways_out) = (all_in & others, all_out & others);
            argue(!(any(&ins, ways_in) | any(&outs, ways_out)), ways_in, ways_out);
        }
        debug_assert_eq!(left, 0);

        for (is_out, open, shown) in [(false, sides.ins, shown[0]), (true, sides.outs, shown[1])] {
            for side in (0..SIDES).filter(|&side| shown[side] != 0) {
                let across = self.across(node, index, side, is_out);
                let lacks = self.fitting(across, is_out, part, word) & shown[side] == 0;
                if open >> side & 1 != 0 || lacks {
                    self.cite_across(across, is_out, part, shown[side], cited);
                } else {
                    cited.push(Literal::small(node.links[side], node.value(is_out)));
                }
            }
        }
        covered
    }

    /// Cites why no label fitted across a side: what the node lacked, and what its neighbour did.
    pub(in super::super) fn explain_mismatch(
        &self,
        (node, index): (&Node, u32),
        (side, is_out): (usize, bool),
        time: usize,
        domains: &Domains,
        cited: &mut Vec<Literal>,
    ) {
        let across = self.across(node, index, side, is_out);
        let size = |node| -> u32 {
            (0..self.width)
                .map(|part| domains.before(self.word(node, part), time).count_ones())
                .sum()
        };
        // A label that both lack is blamed on the one with fewer left, which is the better known.
        let blames_own = size(index) <= size(across.0);
        for part in 0..self.width {
            let at = self.word(index, part);
            let possible = domains.root[at as usize]
                & self.fitting(across, is_out, part, |word| domains.root[word as usize]);
            let own = if blames_own {
                !domains.before(at, time)
            } else {
                self.fitting(across, is_out, part, |word| domains.before(word, time))
            };
            cited.push(self.literal(index, part, possible & own));
            self.cite_across(across, is_out, part, possible & !own, cited);
        }
    }

    /// Cites that the node across a side lacks the labels that fit these.
    fn cite_across(
        &self,
        (next, is_step): (u32, bool),
        is_out: bool,
        part: u32,
        labels: u64,
        cited: &mut Vec<Literal>,
    ) {
        let (near, carried, other) = match (is_step, is_out) {
            (false, _) => (labels, 0, part),
            (true, false) => (labels >> 1, labels << 63, part.wrapping_sub(1)),
            (true, true) => (labels << 1, labels >> 63, part + 1),
        };
        cited.push(self.literal(next, part, near));
        if carried != 0 && other < self.width {
            cited.push(self.literal(next, other, carried));
        }
    }

    /// The node across a side, and whether the label changes on the way.
    #[inline]
    fn across(&self, node: &Node, index: u32, side: usize, is_out: bool) -> (u32, bool) {
        let next = node.neighbours[side] + u32::from(is_out && side == OUTSIDE);
        (next, self.steps[if is_out { next } else { index } as usize])
    }

    /// The labels of a node that fit those of the node across a side.
    #[inline]
    fn fitting(
        &self,
        (next, is_step): (u32, bool),
        is_out: bool,
        part: u32,
        word: impl Fn(u32) -> u64,
    ) -> u64 {
        let (at, step) = (self.word(next, part), u64::from(is_step));
        let carry = |at| if self.width > 1 { word(at) } else { 0 };
        match is_out {
            false => (word(at) << step) | (carry(at - 1) >> 63 & step),
            true => (word(at) >> step) | ((carry(at + 1) & step) << 63),
        }
    }

    /// The labels that fit each of the `open` sides.
    #[inline]
    fn fitting_each(
        &self,
        (node, index): (&Node, u32),
        open: u8,
        is_out: bool,
        part: u32,
        word: impl Fn(u32) -> u64 + Copy,
    ) -> BySide {
        let mut fitting = [0; SIDES];
        for side in each(open) {
            fitting[side] =
                self.fitting(self.across(node, index, side, is_out), is_out, part, word);
        }
        fitting
    }
}
