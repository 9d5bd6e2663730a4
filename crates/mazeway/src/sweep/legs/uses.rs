//! The ways in which a route can use each link: passing through it, or ending inside.

use std::ops::{Range, RangeInclusive};

use super::region::Region;
use super::skeleton::{Link, Skeleton};
use super::tails::{Tail, Tails};
use crate::model::{Limit, Meter};
use crate::sweep::buffer::Buffer;

/// In how many ways a tail has its `fewest` moves, one more, and so on.
struct TailWays {
    fewest: u32,
    /// In [`Uses::ways`]. It is empty if there is no such tail.
    ways: Range<u32>,
}

struct OfLink {
    /// In [`Uses::sections`].
    sections: Range<u32>,
    /// Where its four [`Uses::weights`] begin, if a route can end inside it.
    weights: Option<u32>,
}

pub(super) struct Uses {
    links: Buffer<OfLink>,
    sections: Buffer<u32>,
    weights: Buffer<TailWays>,
    ways: Buffer<u64>,
}

impl Uses {
    /// So many `ends` may be inside a link. Tails are measured for routes of the `wanted` lengths, if any.
    pub(super) fn new(
        region: &Region,
        skeleton: &Skeleton,
        ends: u32,
        wanted: Option<&RangeInclusive<u64>>,
        meter: &Meter,
    ) -> Result<Self, Limit> {
        let links = Buffer::with_room(skeleton.links.len(), meter)?;
        let (sections, weights, ways) =
            (Buffer::new(meter)?, Buffer::new(meter)?, Buffer::new(meter)?);
        let mut uses = Self { links, sections, weights, ways };
        let (min_moves, max_moves) = wanted.map(|wanted| (*wanted.start(), *wanted.end())).unzip();
        for (index, link) in skeleton.links.iter().enumerate() {
            meter.poll_at(index)?;
            let sections =
                uses.add_sections(region, link, link.ends.map(|end| skeleton.cell(end)))?;
            let has_tails = ends > 0 && !link.inside.is_empty();
            uses.links
                .push(OfLink { sections, weights: has_tails.then_some(uses.weights.len() as u32) });
            let tails = Tails { cells: skeleton.inside(link), moves: link.moves, max_moves, meter };
            for tail in Tail::ALL.into_iter().filter(|_| has_tails) {
                let is_possible = match tail {
                    Tail::First => true,
                    Tail::Last => link.way_back.is_some(),
                    Tail::Both => link.way_back.is_some() && ends == 2,
                    Tail::Within => ends == 2 && region.named().next().is_none(),
                };
                let ways = is_possible.then(|| tails.ways(tail, min_moves.unwrap_or(0)));
                uses.add_weight(&ways.transpose()?.unwrap_or_default())?;
            }
        }
        Ok(uses)
    }

    /// The sections that can pass through `link`.
    #[inline]
    pub(super) fn sections(&self, link: u32) -> &[u32] {
        &self.sections[wide(&self.links[link as usize].sections)]
    }

    pub(super) fn has_tails(&self, link: u32) -> bool {
        self.links[link as usize].weights.is_some()
    }

    /// The fewest moves of a tail in `link`, and the ways from there on.
    #[inline]
    pub(super) fn weight(&self, link: u32, tail: Tail) -> (u32, &[u64]) {
        self.links[link as usize].weights.map_or((0, &[]), |first| {
            let TailWays { fewest, ways } = &self.weights[first as usize + tail as usize];
            (*fewest, &self.ways[wide(ways)])
        })
    }

    fn add_sections(
        &mut self,
        region: &Region,
        link: &Link,
        ends: [usize; 2],
    ) -> Result<Range<u32>, Limit> {
        let first = self.sections.len();
        for (index, section) in (0..).zip(&region.sections).filter(|_| link.is_passable()) {
            if section.legs.clone().any(|leg| region.allows(leg, ends, link.moves)) {
                self.sections.push_with_room(index)?;
            }
        }
        narrow(first..self.sections.len())
    }

    /// `ways` begins at no moves.
    fn add_weight(&mut self, ways: &[u64]) -> Result<(), Limit> {
        let end = ways.iter().rposition(|&ways| ways != 0).map_or(0, |last| last + 1);
        let fewest = ways[..end].iter().take_while(|&&ways| ways == 0).count();
        let first = self.ways.len();
        self.ways.make_room(first + end - fewest)?;
        self.ways.extend(&ways[fewest..end]);
        self.weights.push_with_room(TailWays {
            fewest: fewest as u32,
            ways: narrow(first..self.ways.len())?,
        })
    }
}

fn narrow(range: Range<usize>) -> Result<Range<u32>, Limit> {
    Ok(range.start as u32..u32::try_from(range.end).map_err(|_| Limit::Memory)?)
}

#[inline]
pub(super) fn wide(range: &Range<u32>) -> Range<usize> {
    range.start as usize..range.end as usize
}
