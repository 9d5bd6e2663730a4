//! What counting alone says about the lengths of a network's routes.

use crate::graph::{Network, most_moves_by_colour};
use crate::model::{Limit, Meter};

/// Every route has `shortest` moves plus a multiple of `step`, and no more than `at_most`. Marks
/// are ignored, so under them no route may be as short as that.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Span {
    pub(crate) shortest: u64,
    /// 0 if all routes are equally long.
    pub(crate) step: u64,
    pub(crate) at_most: u64,
}

impl Span {
    pub(crate) fn of(network: &Network, meter: &Meter) -> Result<Self, Limit> {
        let _claim = meter.claim(network.nodes.len() * 12)?;
        let distance = network.distances(network.start, meter)?;
        let shortest = u64::from(distance[network.goal as usize]);
        let mut span = Self { shortest, step: step(network, &distance, meter)?, at_most: u64::MAX };
        span.lower_to(by_colour(network, &distance, meter)?.min(by_longest_links(network, meter)?));
        Ok(span)
    }

    /// Takes in a proved bound, rounding it down to a length that may occur.
    pub(crate) fn lower_to(&mut self, at_most: u64) {
        let extra = at_most.saturating_sub(self.shortest);
        self.at_most =
            self.at_most.min(self.shortest + extra - extra.checked_rem(self.step).unwrap_or(extra));
    }

    /// The lengths that may occur and are no less than `moves`, rising.
    pub(crate) fn lengths_from(
        self,
        moves: u64,
    ) -> impl DoubleEndedIterator<Item = u64> + ExactSizeIterator {
        let up_to = |moves: u64| {
            let extra = moves.min(self.at_most).checked_sub(self.shortest);
            extra.map_or(0, |extra| 1 + extra.checked_div(self.step).unwrap_or(0) as u32)
        };
        (moves.checked_sub(1).map_or(0, up_to)..up_to(self.at_most))
            .map(move |steps| self.shortest + u64::from(steps) * self.step)
    }

    pub(crate) fn allows(self, moves: u64) -> bool {
        (self.shortest..=self.at_most).contains(&moves)
            && (moves - self.shortest).is_multiple_of(self.step)
    }

    /// The span of this network followed by another.
    pub(crate) fn then(self, next: Self) -> Self {
        Self {
            shortest: self.shortest + next.shortest,
            step: gcd(self.step, next.step),
            at_most: self.at_most + next.at_most,
        }
    }
}

/// Call a link's detour the moves that it wastes against the distances from the start. A route's
/// length is the shortest plus its links' detours, so whatever divides them all divides the excess.
fn step(network: &Network, distance: &[u32], meter: &Meter) -> Result<u64, Limit> {
    let mut step = 0;
    for (index, link) in network.links.iter().enumerate() {
        meter.poll_at(index)?;
        let [a, b] = link.ends;
        for (from, to) in [(a, b), (b, a)] {
            if step != 2 && from != network.goal && to != network.start {
                step = gcd(
                    step,
                    u64::from(distance[from as usize] + link.moves - distance[to as usize]),
                );
            }
        }
    }
    Ok(step)
}

/// A route alternates between the two colours of a chessboard, so the scarcer one limits it.
fn by_colour(network: &Network, distance: &[u32], meter: &Meter) -> Result<u64, Limit> {
    let colour = |node: u32| distance[node as usize] as usize % 2;
    let mut cells = [0; 2];
    for node in 0..network.nodes.len() {
        meter.poll_at(node)?;
        cells[colour(node as u32)] += 1;
    }
    for (index, link) in network.links.iter().enumerate() {
        meter.poll_at(index)?;
        link.add_inner_cells(colour(link.ends[0]), &mut cells);
    }
    Ok(most_moves_by_colour(cells, colour(network.goal) == 0))
}

/// A route uses at most two links at a node, and one at an end.
fn by_longest_links(network: &Network, meter: &Meter) -> Result<u64, Limit> {
    let mut half_moves = 0;
    for (node, place) in (0..).zip(&network.nodes) {
        meter.poll_at(node as usize)?;
        let mut moves =
            place.links.map(|link| network.links.get(link as usize).map_or(0, |link| link.moves));
        moves.sort_unstable();
        half_moves += u64::from(moves[3] + if network.is_end(node) { 0 } else { moves[2] });
    }
    Ok(half_moves / 2)
}

fn gcd(mut a: u64, mut b: u64) -> u64 {
    while b != 0 {
        (a, b) = (b, a % b);
    }
    a
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::graph::testing::{core_of, meter, small_cases};
    use crate::oracle::Case;

    #[test]
    fn no_route_breaks_any_of_the_counts() {
        for case in small_cases(1500) {
            let network = core_of(&case, None).network;
            let span = Span::of(&network, &meter()).unwrap();
            let distance = network.distances(network.start, &meter()).unwrap();
            assert_eq!(Some(span.shortest), case.distance());
            for &moves in case.counts().keys() {
                assert!(moves <= by_colour(&network, &distance, &meter()).unwrap(), "{case:?}");
                assert!(moves <= by_longest_links(&network, &meter()).unwrap(), "{case:?}");
                assert!(span.allows(moves), "{case:?}");
            }
        }
    }

    #[test]
    fn a_room_is_bounded_by_colour_and_a_lattice_steps_by_four() {
        let span = |maze| Span::of(&core_of(&Case::drawn(maze), None).network, &meter()).unwrap();
        assert_eq!(span("S.../..../..../...D"), Span { shortest: 6, step: 2, at_most: 14 });
        assert_eq!(
            span("S..../.#.#./...../.#.#./....D"),
            Span { shortest: 8, step: 4, at_most: 16 }
        );
    }
}
