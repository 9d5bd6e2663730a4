//! Labels that count along the route: across a used link, the label goes up by one if the node
//! entered is a *step*, and otherwise stays.
//!
//! - Where the steps are the waypoints, a label is a leg of the route, and keeps them in order.
//! - Where the steps are the cells of the start's colour, a label is half a move number, and holds
//!   the pins. The colour gives the other half.
//!
//! A domain has a bit for each label, so all of them cross a link in one shift.

mod reasons;

use super::domains::{Cause, Domains, Literal, Wipeout};
use super::layout::{Node, OUTSIDE, SIDES, Sides, USED, each};

pub(super) struct Labels {
    layer: u8,
    first_var: u32,
    first_word: u32,
    /// The words of a domain. The top bit of the last is never a label, so a shift carries nothing
    /// from one node's labels into the next one's.
    pub(super) width: u32,
    last: u32,
    /// For each node, and then for the outside before the start and after the end.
    steps: Vec<bool>,
}

/// Labels for each side of a node.
type BySide = [u64; SIDES];

/// For each set of sides, all labels on those sides and none on the others.
const SPREAD: [BySide; 32] = {
    let (mut table, mut at) = ([[0; SIDES]; 32], 0);
    while at < 32 * SIDES {
        table[at / SIDES][at % SIDES] = ((at / SIDES) as u64 >> (at % SIDES) & 1).wrapping_neg();
        at += 1;
    }
    table
};

impl Labels {
    pub(super) fn width_for(last: usize) -> usize {
        (last + 1) / 64 + 1
    }

    /// Labels from 0 before the start to `last` at the end. `initial` has the nodes' domains.
    pub(super) fn new(
        layer: u8,
        mut steps: Vec<bool>,
        last: usize,
        initial: &[u64],
        domains: &mut Domains,
    ) -> Self {
        let (first_var, first_word) = (domains.vars() as u32, domains.words.len() as u32);
        let width = Self::width_for(last);
        let mut outside = vec![0; 2 * width];
        outside[0] = 1;
        outside[width + last / 64] = 1 << (last % 64);
        for domain in initial.chunks(width).chain(outside.chunks(width)) {
            domains.add(domain);
        }
        steps.extend([false; 2]);
        Self { layer, first_var, first_word, width: width as u32, last: last as u32, steps }
    }

    /// The node whose label `var` is, if it is of this layer.
    #[inline]
    pub(super) fn node_of(&self, var: u32) -> Option<u32> {
        var.checked_sub(self.first_var).filter(|&node| (node as usize) < self.steps.len())
    }

    /// Labels in the `part`th word of a node's domain.
    #[inline]
    pub(super) fn literal(&self, node: u32, part: u32, mask: u64) -> Literal {
        Literal { var: self.first_var + node, word: self.word(node, part), mask }
    }

    #[inline]
    pub(super) fn word(&self, node: u32, part: u32) -> u32 {
        self.first_word + node * self.width + part
    }

    /// Removes the node's labels that no way through it fits, and the ways that fit no label.
    ///
    /// Most of the search's time is spent here, so all sides are worked out without a branch.
    #[inline]
    pub(super) fn propagate(
        &self,
        node: &Node,
        index: u32,
        sides: Sides,
        domains: &mut Domains,
    ) -> Result<(), Wipeout> {
        let layer = self.layer;
        let (mut fit_in, mut fit_out) = ([0; SIDES], [0; SIDES]);
        let [may_in, may_out, may_idle] =
            [sides.ins, sides.outs, sides.unused].map(|sides| &SPREAD[usize::from(sides % 32)]);
        let step_in = u64::from(self.steps[index as usize]);
        for part in 0..self.width {
            let own = domains.word(self.word(index, part));
            if own == 0 {
                continue;
            }
            let (mut ins, mut outs) = ([0; SIDES], [0; SIDES]);
            for side in 0..OUTSIDE {
                let next = node.neighbours[side];
                let at = self.word(next, part) as usize;
                let near = &domains.words[at - 1..at + 2];
                let step_out = u64::from(self.steps[next as usize]);
                ins[side] = may_in[side] & ((near[1] << step_in) | (near[0] >> 63 & step_in));
                outs[side] = may_out[side] & ((near[1] >> step_out) | ((near[2] & step_out) << 63));
            }
            ins[OUTSIDE] = may_in[OUTSIDE] & u64::from(part == 0) << step_in;
            outs[OUTSIDE] =
                may_out[OUTSIDE] & u64::from(part == self.last / 64) << (self.last % 64);
            let kept = (0..SIDES).fold(own & paired(&ins, &outs), |kept, side| {
                kept & (may_idle[side] | ins[side] | outs[side])
            });
            for side in 0..SIDES {
                fit_in[side] |= ins[side] & kept;
                fit_out[side] |= outs[side] & kept;
            }
            if kept != own {
                domains.remove(self.literal(index, part, !kept), Cause::Unsupported { layer })?;
            }
        }
        for (is_out, open, fit) in [(false, sides.ins, fit_in), (true, sides.outs, fit_out)] {
            let unfit = (0..SIDES).fold(0, |unfit, side| unfit | u8::from(fit[side] == 0) << side);
            for side in each(open & unfit) {
                let cause = Cause::Mismatch { layer, side: side as u8, is_out, node: index };
                domains.remove(Literal::small(node.links[side], node.value(is_out)), cause)?;
            }
        }
        Ok(())
    }

    /// The sides of a node across which some label may have leant on those that are `gone`.
    #[inline]
    pub(super) fn touched(&self, node: &Node, index: u32, gone: Literal, domains: &Domains) -> u8 {
        let part = gone.word - self.word(index, 0);
        let near = gone.mask | gone.mask << 1 | gone.mask >> 1;
        let carries = gone.mask & (1 | 1 << 63) != 0;
        (0..OUTSIDE).fold(0, |touched, side| {
            let leans =
                carries | (domains.word(self.word(node.neighbours[side], part)) & near != 0);
            touched | u8::from(leans & (domains.word(node.links[side]) & USED != 0)) << side
        })
    }
}

/// The labels that fit a way in on one side and a way out on another.
#[inline]
fn paired(ins: &BySide, outs: &BySide) -> u64 {
    let (mut any_in, mut any_out, mut paired) = (0, 0, 0);
    for side in 0..SIDES {
        paired |= (any_in & outs[side]) | (any_out & ins[side]);
        (any_in, any_out) = (any_in | ins[side], any_out | outs[side]);
    }
    paired
}
