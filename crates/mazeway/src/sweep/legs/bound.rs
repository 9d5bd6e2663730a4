//! A lower bound on the moves that the open legs of a state still need.
//!
//! With one open leg it is that of [`reach`](crate::sweep::reach). With more, each leg must span the
//! gap between its two ends. A strand saves a leg no more than its own gap, and some leg must go
//! out of its way for it.

use super::Legs;
use super::code::{ARRIVING, Far, LEAVING};
use super::cursor::Cursor;
use super::fields::Fields;
use super::steps::{GOAL, PLACED, START};
use crate::graph::NONE;
use crate::sweep::reach::{MOST_STRANDS, Place, moves_needed, spanning_tree};

/// What a state has yet to join, as cells. It is kept only to save allocations.
#[derive(Clone, Default)]
pub(super) struct Loose {
    strands: Vec<[usize; 2]>,
    /// Each with its leg.
    tips: Vec<(usize, usize)>,
    /// Each open leg, with the places to join. A free end that is not placed has none.
    open: Vec<(usize, [Option<Place>; 2])>,
}

impl Cursor<'_> {
    /// The bound for one section, while the step's links are decided, or for all after the step.
    /// `None` means that nothing is left to do there.
    pub(super) fn moves_to_finish<S: Fields>(
        &self,
        state: &S,
        section: Option<u32>,
    ) -> Option<u32> {
        let region = &self.legs.region;
        let loose = &mut *self.loose.borrow_mut();
        self.gather(state, section, loose);
        let Loose { strands, open, .. } = loose;
        let places = |leg, strand: &[usize; 2]| strand.map(|cell| region.place(leg, cell));
        Some(match open[..] {
            [] if strands.is_empty() => return None,
            [] => u32::MAX,
            [_] if strands.len() >= MOST_STRANDS => 0,
            [(leg, [Some(one), Some(other)])] => {
                moves_needed(strands.iter().map(|it| places(leg, it)).chain([[one, other]]))
            }
            [(leg, [end, _])] => {
                let mut all = [[Place::default(); 2]; MOST_STRANDS];
                all.iter_mut().zip(strands.iter()).for_each(|(at, it)| *at = places(leg, it));
                spanning_tree(end.unwrap_or(all[0][0]), &mut all[..strands.len()])
            }
            _ => {
                let gap =
                    |end: Option<Place>, to: Place| end.map_or(0, |end| i64::from(end.gap(to)));
                let span = |[one, other]: [Option<Place>; 2]| other.map_or(0, |it| gap(one, it));
                let (mut saved, mut detour) = (0, 0);
                for strand in strands.iter() {
                    let (mut saves, mut least) = (0, i64::MAX);
                    for &(leg, ends @ [one, other]) in open.iter() {
                        let [a, b] = places(leg, strand);
                        let through =
                            (gap(one, a) + gap(other, b)).min(gap(one, b) + gap(other, a));
                        saves = saves.max(i64::from(a.gap(b)));
                        least = least.min(through - span(ends));
                    }
                    saved += saves;
                    detour = detour.max(least + saves);
                }
                let spans: i64 = open.iter().map(|&(_, ends)| span(ends)).sum();
                (spans - saved + detour).clamp(0, u32::MAX.into()) as u32
            }
        })
    }

    fn gather<S: Fields>(&self, state: &S, section: Option<u32>, loose: &mut Loose) {
        let Legs { region, skeleton, steps, code, .. } = self.legs;
        let Loose { strands, tips, open } = loose;
        strands.clear();
        tips.clear();
        open.clear();
        let cell = |slot: u16| skeleton.cell(self.in_slots[usize::from(slot)]);
        for (slot, field) in state.used().filter(|it| self.in_slots[usize::from(it.0)] != NONE) {
            match code.read(field) {
                Some(Far::Leg(leg)) => tips.push((leg as usize, cell(slot))),
                Some(Far::Slot { slot: other, section: own })
                    if slot < other && section.is_none_or(|section| section == own) =>
                {
                    strands.push([cell(slot), cell(other)]);
                }
                _ => {}
            }
        }

        let step = self.begun as u32 - 1;
        let unused = |terminal: usize, port: u32| {
            region.terminals[terminal].filter(|&cell| {
                let [first, last] = steps.spans[terminal];
                let slot = || steps.vertices[skeleton.node_of[cell] as usize].slot;
                let is_held = step < last + u32::from(section.is_some());
                step < first || is_held && state.get(slot()) & port == 0
            })
        };
        let (unplaced, all) = (steps.free_ends & !state.get(PLACED), 0..region.legs.len());
        for leg in section.map_or(all, |section| region.sections[section as usize].legs.clone()) {
            let tips = tips.iter().filter(|tip| tip.0 == leg).map(|tip| tip.1);
            let mut ends = tips.chain(unused(leg, LEAVING)).chain(unused(leg + 1, ARRIVING));
            let ends = [(); 2].map(|()| ends.next().map(|cell| region.place(leg, cell)));
            if ends[0].is_some()
                || leg == 0 && unplaced & START != 0
                || leg + 1 == region.legs.len() && unplaced & GOAL != 0
            {
                open.push((leg, ends));
            }
        }
    }
}
