//! Answers from the tables: up the branches from both ends, and across the links between.

use std::sync::Arc;

use super::Tables;
use super::account::STEPS_PER_LOOKUP;
use super::hierarchy::{Exits, Upward};
use super::strands::{LinkEnd, Place, Strands};
use crate::model::{Direction, Limit};
use crate::shortest::poller::Poller;

/// The shared tables, and one thread's scratch. Ends are two different cells, by their indices.
pub(in crate::shortest) struct Lookup {
    pub(in crate::shortest) tables: Arc<Tables>,
    upward: Upward,
    /// The stretches that the last climb from each end took, as pairs of positions.
    stretches: [Vec<[u32; 2]>; 2],
}

/// By direction, the position at which a stretch would begin and the end that it heads for.
type Choices = [Option<(u32, LinkEnd)>; 4];

/// Where the climbs from two ends stop, and their moves together.
struct Climbed {
    places: [Place; 2],
    moves: u32,
}

impl Lookup {
    pub(in crate::shortest) fn new(tables: Arc<Tables>) -> Self {
        Self { upward: Upward::default(), tables, stretches: Default::default() }
    }

    pub(in crate::shortest) fn distance(
        &mut self,
        ends: [usize; 2],
        poller: &mut Poller,
    ) -> Result<Option<u64>, Limit> {
        poller.count(STEPS_PER_LOOKUP)?;
        let Some(Climbed { places, moves }) = self.climb(ends) else { return Ok(None) };
        let Tables { strands, hierarchy, .. } = &*self.tables;
        let mut across = along_one_strand(places);
        if !is_direct(strands, places) {
            self.upward.aim_at(hierarchy, exits(strands, places[1]));
            across = across.min(self.upward.distance(hierarchy, exits(strands, places[0])));
            poller.count(std::mem::take(&mut self.upward.steps))?;
        }
        Ok(Some((moves + across).into()))
    }

    /// Of the shortest routes, the one that takes the first of `ways` wherever it has a choice.
    pub(in crate::shortest) fn route(
        &mut self,
        ends: [usize; 2],
        ways: [Direction; 4],
        poller: &mut Poller,
    ) -> Result<Option<Vec<Direction>>, Limit> {
        let Some(Climbed { places, moves }) = self.climb(ends) else { return Ok(None) };
        let across = if is_direct(&self.tables.strands, places) {
            self.stretches[0].push(places.map(|place| place.position));
            along_one_strand(places)
        } else {
            self.cross(places, ways, poller)?
        };
        let mut route = Vec::with_capacity((moves + across) as usize);
        let [up, down] = &self.stretches;
        for [from, to] in up.iter().copied().chain(down.iter().rev().map(|&[a, b]| [b, a])) {
            route.extend_from_slice(self.tables.strands.moves_between(from, to));
        }
        poller.count(route.len())?;
        Ok(Some(route))
    }

    /// Climbs until both ends are on one strand, or on links. `None` if no route joins them.
    #[inline]
    fn climb(&mut self, ends: [usize; 2]) -> Option<Climbed> {
        let Tables { strands, hierarchy, .. } = &*self.tables;
        let (mut places, mut moves) = ([strands.place(ends[0])?, strands.place(ends[1])?], 0);
        self.stretches.iter_mut().for_each(Vec::clear);
        while places[0].strand != places[1].strand {
            // A branch hangs from a later strand, so the earlier of two is below where they meet.
            let lower = usize::from(places[1].strand < places[0].strand);
            let Place { strand, position } = places[lower];
            if !strands.is_branch(strand) {
                let [a, b] = places.map(|place| strands.junction_at(2 * place.strand).0);
                return hierarchy.joins(a, b).then_some(Climbed { places, moves });
            }
            self.stretches[lower].push([position, strands.end(strand)]);
            moves += strands.end(strand) - position;
            places[lower] = strands.parent(strand)?;
        }
        Some(Climbed { places, moves })
    }

    /// Adds the stretches between two places on links, and gives their moves.
    fn cross(
        &mut self,
        [start, goal]: [Place; 2],
        ways: [Direction; 4],
        poller: &mut Poller,
    ) -> Result<u32, Limit> {
        let Self { tables, upward, stretches: [stretches, _] } = self;
        let Tables { strands, hierarchy, .. } = &**tables;
        upward.aim_at(hierarchy, exits(strands, goal));
        let round =
            exits(strands, start).map(|(at, moves)| moves + upward.distance_from(hierarchy, at));
        let length = round.into_iter().fold(along_one_strand([start, goal]), u32::min);

        let (mut choices, mut left) = (choices_at(strands, start), length);
        while left > 0 {
            let mut untried = choices.iter().flatten().count();
            let mut take = |(from, end): (u32, LinkEnd)| {
                let (junction, to) = strands.junction_at(end);
                untried -= 1;
                if (from.min(to)..=from.max(to)).contains(&goal.position) {
                    return (from.abs_diff(goal.position) == left).then_some((
                        from,
                        goal.position,
                        end,
                    ));
                }
                let rest = left.checked_sub(from.abs_diff(to))?;
                let is_right = untried == 0 || upward.distance_from(hierarchy, junction) == rest;
                is_right.then_some((from, to, end))
            };
            let (from, to, end) = (ways.iter())
                .find_map(|&way| take(choices[way as usize]?))
                .expect("some way on is as short as the distance says");
            stretches.push([from, to]);
            left -= from.abs_diff(to);
            let is_onward = |&(_, next): &(u32, LinkEnd)| next != end ^ 1;
            choices =
                choices_of(strands, strands.junction_at(end).0).map(|way| way.filter(is_onward));
            poller.count(std::mem::take(&mut upward.steps) + 1)?;
        }
        Ok(length)
    }
}

/// `place` is on a link.
fn choices_at(strands: &Strands, place: Place) -> Choices {
    let mut choices = [None; 4];
    for end in [0, 1].map(|side| 2 * place.strand + side) {
        let (junction, position) = strands.junction_at(end);
        match strands.moves_between(place.position, position).first() {
            Some(&way) => choices[way as usize] = Some((place.position, end)),
            None => return choices_of(strands, junction),
        }
    }
    choices
}

#[inline]
fn choices_of(strands: &Strands, junction: u32) -> Choices {
    strands.links_at(junction).map(|end| end.map(|end| (strands.junction_at(end).1, end ^ 1)))
}

/// Whether the only route between two places that climbs have stopped at is along their strand.
fn is_direct(strands: &Strands, [a, b]: [Place; 2]) -> bool {
    a == b || strands.is_branch(a.strand)
}

/// The moves between two places that share a strand, or else more than any route has.
fn along_one_strand([a, b]: [Place; 2]) -> u32 {
    if a.strand == b.strand { a.position.abs_diff(b.position) } else { u32::MAX }
}

/// `place` is on a link.
fn exits(strands: &Strands, place: Place) -> Exits {
    [0, 1].map(|side| {
        let (junction, position) = strands.junction_at(2 * place.strand + side);
        (junction, position.abs_diff(place.position))
    })
}
