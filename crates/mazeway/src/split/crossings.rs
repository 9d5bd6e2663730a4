//! The ways in which a route can cross one room, and the room as a problem of its own.

use super::runs::Runs;
use crate::graph::{NONE, Network, Part, Port};
use crate::model::{Limit, Meter};

/// The most doors of a room. Each two more multiply its crossings by about ten.
pub(super) const MOST_DOORS: usize = 8;

const UNUSED: u8 = u8::MAX;

/// Some doors of a room, in pairs: for each door, the one that it is joined to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Pairing([u8; MOST_DOORS]);

impl Pairing {
    pub(crate) const EMPTY: Self = Self([UNUSED; MOST_DOORS]);

    pub(crate) fn with(mut self, [a, b]: [u8; 2]) -> Self {
        (self.0[usize::from(a)], self.0[usize::from(b)]) = (b, a);
        self
    }

    pub(crate) fn mate(self, door: u8) -> u8 {
        self.0[usize::from(door)]
    }

    pub(crate) fn uses(self, door: u8) -> bool {
        self.mate(door) != UNUSED
    }

    pub(crate) fn doors(self) -> impl Iterator<Item = u8> {
        (0..MOST_DOORS as u8).filter(move |&door| self.uses(door))
    }

    pub(crate) fn pairs(self) -> impl Iterator<Item = [u8; 2]> {
        self.doors().map(move |door| [door, self.mate(door)]).filter(|[a, b]| a < b)
    }

    /// Whether this, inside a room, and `outside` it make one cycle.
    pub(crate) fn completes(self, outside: Self) -> bool {
        let Some(first) = self.doors().next().filter(|_| self.doors().eq(outside.doors())) else {
            return self == outside;
        };
        let onward = |&door: &u8| Some(outside.mate(self.mate(door))).filter(|&door| door != first);
        std::iter::successors(Some(first), onward).count() == self.pairs().count()
    }
}

/// A link that leaves a room. An end of the route is a door too, to the other end.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Door {
    /// An end's link is [`NONE`].
    pub(crate) port: Port,
    /// The room that it leads to, and its index among that room's doors.
    pub(crate) across: (usize, u8),
}

pub(crate) struct Room {
    pub(super) nodes: Vec<u32>,
    pub(super) links: Vec<u32>,
    pub(crate) doors: Vec<Door>,
    /// The ways in which a route might cross it, sorted.
    pub(crate) crossings: Vec<Pairing>,
}

impl Room {
    /// Every pairing that uses the ends, and whose strands need neither cross nor share a node.
    pub(super) fn possible_crossings(&self, network: &Network) -> Vec<Pairing> {
        let mut all = vec![Pairing::EMPTY];
        for last in 0..self.doors.len() as u8 {
            for index in 0..all.len() {
                let known = all[index];
                all.extend(
                    (0..last)
                        .filter(|&door| !known.uses(door))
                        .map(|door| known.with([door, last])),
                );
            }
        }
        let next = self.next_doors(network);
        // Going round from one end of a strand, another strand must not begin and then stay open.
        let cross = |[a, b]: [u8; 2], other: [u8; 2]| {
            let round = std::iter::successors(Some(a), |&door| {
                Some(next[usize::from(door)]).filter(|&door| door != a)
            });
            let met: Vec<u8> = round.filter(|door| *door == b || other.contains(door)).collect();
            met.len() == 3 && met[1] == b
        };
        let port = |door: u8| self.doors[usize::from(door)].port;
        all.retain(|pairing| {
            (0..self.doors.len() as u8).all(|door| port(door).link != NONE || pairing.uses(door))
                && pairing.pairs().all(|pair| {
                    pairing.pairs().filter(|&other| other != pair).all(|other| {
                        !cross(pair, other)
                            && pair
                                .iter()
                                .all(|&a| other.iter().all(|&b| port(a).node != port(b).node))
                    })
                })
        });
        all.sort_unstable();
        all
    }

    /// For each door, the next one along the same stretch of the room's outline. An end is on none.
    fn next_doors(&self, network: &Network) -> Vec<u8> {
        let next = |(index, door): (u8, &Door)| {
            let (mut node, mut link) = (door.port.node, door.port.link);
            while link != NONE {
                let (around, arrival) =
                    (network.nodes[node as usize].links, network.slot(node, link));
                link = (1..4)
                    .map(|turn| around[(arrival + turn) % 4])
                    .find(|&next| next != NONE)
                    .unwrap_or(link);
                if let Some(found) = self.doors.iter().position(|door| door.port.link == link) {
                    return found as u8;
                }
                node = network.links[link as usize].other_end(node);
            }
            index
        };
        (0..).zip(&self.doors).map(next).collect()
    }

    /// For each crossing, lengths that hold all those of its strands together: from their distances
    /// up to what the cells of each chessboard colour allow.
    pub(crate) fn possible_lengths(
        &self,
        network: &Network,
        meter: &Meter,
    ) -> Result<Vec<Runs>, Limit> {
        let colour = |node: u32| network.nodes[node as usize].cell().colour();
        let mut cells = [0; 2];
        self.nodes.iter().for_each(|&node| cells[colour(node)] += 1);
        for link in self.links.iter().map(|&link| network.links[link as usize]) {
            link.add_inner_cells(colour(link.ends[0]), &mut cells);
        }
        let cells = cells.map(|count| count as i64);
        let nodes: Vec<u32> = self.doors.iter().map(|door| door.port.node).collect();
        let distances = network.distances_among(&nodes, &self.links, meter)?;

        let lengths = |crossing: &Pairing| {
            let strands = crossing.pairs().count() as i64;
            let apart =
                crossing.pairs().map(|[a, b]| u64::from(distances[usize::from(a)][usize::from(b)]));
            let least: u64 = apart.sum();
            // A strand has a cell more of one colour if both its ends have that colour.
            let surplus = strands
                - crossing.doors().map(|door| colour(nodes[usize::from(door)]) as i64).sum::<i64>();
            let most = 2 * cells[1].min(cells[0] - surplus) + surplus - strands;
            Runs::between(least, if least == 0 { 0 } else { most.max(0) as u64 })
        };
        Ok(self.crossings.iter().map(lengths).collect())
    }

    /// The room as a network whose routes are its crossings that complete `outside`, of which one
    /// at least has a move. `None` means that there are none.
    pub(crate) fn part(
        &self,
        network: &Network,
        outside: Pairing,
        meter: &Meter,
    ) -> Result<Option<RoomPart>, Limit> {
        let port = |door: u8| self.doors[usize::from(door)].port;
        // An end has no link for a bypass to take the place of, so its stretch is the one left open.
        let mut stretches: Vec<[u8; 2]> = outside.pairs().collect();
        stretches.sort_by_key(|pair| pair.iter().any(|&door| port(door).link == NONE));
        let Some(ends) = stretches.pop().filter(|&[a, b]| port(a).node != port(b).node) else {
            return Ok(None);
        };
        let bypasses: Vec<_> = stretches.iter().map(|pair| pair.map(port)).collect();
        let part = network.part(&self.links, ends.map(|door| port(door).node), &bypasses, meter)?;
        let stretches =
            stretches.iter().map(|pair| pair.map(|door| (door, port(door).node))).collect();
        Ok(part.map(|part| RoomPart { part, ends, stretches }))
    }
}

/// A room, with a bypass for each stretch of the route outside it but one.
pub(crate) struct RoomPart {
    pub(crate) part: Part,
    /// The doors at the part's start and goal.
    ends: [u8; 2],
    /// The door and the node at each end of each bypass.
    stretches: Vec<[(u8, u32); 2]>,
}

impl RoomPart {
    /// The crossing that a route of the part makes.
    pub(crate) fn crossing_of(&self, route: &[u32]) -> Pairing {
        let Part { network, nodes, links } = &self.part;
        let (mut crossing, mut entered_by) = (Pairing::EMPTY, self.ends[0]);
        for (link, node) in network.trace(network.start, &network.used(route)) {
            if links[link as usize] == NONE {
                let passed = [network.links[link as usize].other_end(node), node]
                    .map(|node| nodes[node as usize]);
                let both_ways = self.stretches.iter().flat_map(|&[a, b]| [[a, b], [b, a]]);
                for [out, back] in both_ways.filter(|[out, back]| [out.1, back.1] == passed) {
                    (crossing, entered_by) = (crossing.with([entered_by, out.0]), back.0);
                }
            }
        }
        crossing.with([entered_by, self.ends[1]])
    }
}
