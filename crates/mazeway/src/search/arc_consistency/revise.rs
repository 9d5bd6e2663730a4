//! The constraints: each node pairs a way in with a way out, and each number has one place.

use std::array::from_fn;

use super::labels::{Labels, Tally};
use super::layout::{OUTSIDE, SIDES, Scheme};
use super::state::{State, Wipeout};

/// The number of sides in each set of them. Not every target has an instruction that counts bits.
const COUNTS: [u8; 1 << SIDES] = {
    let (mut counts, mut sides) = ([0; 1 << SIDES], 0);
    while sides < counts.len() {
        counts[sides] = sides.count_ones() as u8;
        sides += 1;
    }
    counts
};

type BySide<const WORDS: usize> = [Labels<WORDS>; SIDES];

impl<const WORDS: usize> State<WORDS> {
    /// Narrows until nothing more follows.
    pub(super) fn propagate(&mut self) -> Result<(), Wipeout> {
        loop {
            while let Some(node) = self.woken() {
                self.revise(node)?;
            }
            if self.layout.scheme != Scheme::Numbers || !self.place_singles()? {
                return Ok(());
            }
        }
    }

    /// Keeps the labels with which the route can come in by one side and go out by another, and
    /// uses the links that it cannot do without.
    #[inline]
    fn revise(&mut self, index: usize) -> Result<(), Wipeout> {
        let (site, node) = (self.layout.sites[index], &self.nodes[index]);
        let (own, used, old_outs) = (node.own, node.used, node.outs);
        let old_ins: BySide<WORDS> = from_fn(|side| match site.neighbours.get(side) {
            Some(&next) => self.nodes[usize::from(next)].outs[side ^ 2],
            None => node.start,
        });
        let ins = from_fn(|side| {
            own & if site.steps && side != OUTSIDE { old_ins[side].next() } else { old_ins[side] }
        });
        let outs = old_outs.map(|out| own & out);
        let (ins, outs) = (paired(&ins, &outs, used), paired(&outs, &ins, used));

        let (ways_in, ways_out) = (sides_with_any(&ins), sides_with_any(&outs));
        if ways_in == 0 {
            return Err(Wipeout(index));
        }
        for (side, next) in site.neighbours.map(usize::from).into_iter().enumerate() {
            let kept = if site.steps { ins[side].previous() } else { ins[side] };
            if kept.differs_from(old_ins[side]) | outs[side].differs_from(old_outs[side]) {
                self.nodes[next].outs[side ^ 2] = kept;
                self.wake(next);
            }
        }
        let (node, live) = (&mut self.nodes[index], ways_in | ways_out);
        let count = |sides: u8| COUNTS[usize::from(sides)];
        (node.outs, node.start, node.live) = (outs, ins[OUTSIDE], live);
        node.own = ins.into_iter().fold(Labels::NONE, |own, labels| own | labels);
        node.ways = count(ways_in) + count(ways_out);

        // Every pair that is left has these sides, so using them takes nothing more from this node.
        let if_just = |so_many: u8, sides: u8| if count(sides) == so_many { sides } else { 0 };
        let needed = (if_just(2, live) | if_just(1, ways_in) | if_just(1, ways_out)) & !used;
        node.used |= needed & 1 << OUTSIDE;
        let mut links = needed & !(1 << OUTSIDE);
        while links != 0 {
            self.use_link(index, links.trailing_zeros() as usize)?;
            links &= links - 1;
        }
        Ok(())
    }

    /// Among the nodes of a colour, a number with one place left goes there, and a place with one
    /// number left keeps it from the others. Says whether that took anything away.
    fn place_singles(&mut self) -> Result<bool, Wipeout> {
        self.count_pass();
        let count = self.layout.sites.len();
        let (mut open, mut placed) = ([Tally::EMPTY; 2], [Labels::NONE; 2]);
        for (index, (node, site)) in self.nodes.iter().zip(&self.layout.sites).enumerate() {
            let colour = usize::from(site.steps);
            if node.own.has_several() {
                open[colour] = open[colour].with(node.own);
            } else if (placed[colour] & node.own).any() {
                return Err(Wipeout(index));
            } else {
                placed[colour] = placed[colour] | node.own;
            }
        }
        let numbers = [false, true].map(|steps| Labels::below(self.layout.labels(steps)));
        if (0..2).any(|colour| numbers[colour].differs_from(open[colour].once | placed[colour])) {
            return Err(Wipeout(count));
        }
        let singles = [0, 1].map(|it| open[it].once & (placed[it] | !open[it].twice));
        if !(singles[0] | singles[1]).any() {
            return Ok(false);
        }
        for index in 0..count {
            let (own, colour) =
                (self.nodes[index].own, usize::from(self.layout.sites[index].steps));
            if (own & singles[colour]).any() && own.has_several() {
                let only_here = own & singles[colour] & !placed[colour];
                if only_here.has_several() {
                    return Err(Wipeout(index));
                }
                self.keep(index, if only_here.any() { only_here } else { !placed[colour] });
            }
        }
        Ok(true)
    }
}

/// Those of `these` labels that have a partner on another side, where each side that is `used` is
/// one of the two.
#[inline]
fn paired<const WORDS: usize>(
    these: &BySide<WORDS>,
    partners: &BySide<WORDS>,
    used: u8,
) -> BySide<WORDS> {
    let first = used.trailing_zeros() as usize;
    if used & used.wrapping_sub(1) != 0 {
        let (mut kept, second) = ([Labels::NONE; SIDES], used.ilog2() as usize);
        kept[first] = these[first] & partners[second];
        kept[second] = these[second] & partners[first];
        return kept;
    }
    let all = partners.iter().fold(Tally::EMPTY, |all, &labels| all.with(labels));
    if used == 0 {
        return from_fn(|side| these[side] & all.apart_from(partners[side]));
    }
    let mut kept = these.map(|labels| labels & partners[first]);
    kept[first] = these[first] & all.apart_from(partners[first]);
    kept
}

#[inline]
fn sides_with_any<const WORDS: usize>(labels: &BySide<WORDS>) -> u8 {
    (0..SIDES).fold(0, |sides, side| sides | u8::from(labels[side].any()) << side)
}
