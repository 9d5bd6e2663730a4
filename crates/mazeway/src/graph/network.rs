//! A planar graph of junctions and the corridors between them.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use super::marks::{Demands, Mark, Marks};
use crate::model::{Cell, Claim, Limit, Meter};

/// No node, link or face.
pub(crate) const NONE: u32 = u32::MAX;

/// A junction, or an end of the route.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Node {
    pub(crate) row: u32,
    pub(crate) col: u32,
    /// The link that leaves in each direction, clockwise from up, or [`NONE`].
    pub(crate) links: [u32; 4],
}

impl Node {
    pub(crate) fn cell(&self) -> Cell {
        Cell::new(self.row as usize, self.col as usize)
    }
}

/// A corridor between two different nodes. Two links may join the same pair.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Link {
    pub(crate) ends: [u32; 2],
    pub(crate) moves: u32,
}

impl Link {
    #[inline]
    pub(crate) fn other_end(&self, node: u32) -> u32 {
        self.ends[0] ^ self.ends[1] ^ node
    }

    /// Adds the cells between its ends to `cells`, by colour. Its first end has `colour`.
    #[inline]
    pub(crate) fn add_inner_cells(&self, colour: usize, cells: &mut [u64; 2]) {
        let inner = u64::from(self.moves - 1);
        cells[colour] += inner / 2;
        cells[1 - colour] += inner.div_ceil(2);
    }
}

/// Biconnected blocks in series from `start` to `goal`, which differ. A block may be a single link.
///
/// Nodes are in reading order. A route is given as its links, in any order. Under marks, there may
/// be none.
#[derive(Debug)]
pub(crate) struct Network {
    pub(crate) nodes: Vec<Node>,
    pub(crate) links: Vec<Link>,
    pub(crate) start: u32,
    pub(crate) goal: u32,
    /// The links of each block, from the start to the goal.
    pub(crate) blocks: Vec<Range<u32>>,
    pub(crate) node_marks: Marks,
    pub(crate) link_marks: Marks,
    pub(super) _claim: Claim,
}

impl Network {
    /// Books the memory of a network of this size.
    pub(super) fn claim(
        nodes: usize,
        links: usize,
        blocks: usize,
        meter: &Meter,
    ) -> Result<Claim, Limit> {
        let mut claim = meter.claim(0)?;
        claim.resize_to(bytes(nodes, links, blocks))?;
        Ok(claim)
    }

    /// A network whose links and blocks are still to be added.
    pub(crate) fn unlinked(
        nodes: Vec<Node>,
        start: u32,
        goal: u32,
        meter: &Meter,
    ) -> Result<Self, Limit> {
        let claim = Self::claim(nodes.len(), 2 * nodes.len(), 1, meter)?;
        let (links, blocks, node_marks, link_marks) = Default::default();
        Ok(Self { nodes, links, start, goal, blocks, node_marks, link_marks, _claim: claim })
    }

    /// The kinds of thing that its marks require.
    pub(crate) fn demands(&self) -> Demands {
        let [links, nodes] =
            [&self.link_marks, &self.node_marks].map(|all| all.any(Mark::Required));
        Demands { links, nodes }
    }

    pub(crate) fn has_bans(&self) -> bool {
        self.link_marks.any(Mark::Banned) || self.node_marks.any(Mark::Banned)
    }

    /// Whether a route over `links` would use all that is required.
    pub(crate) fn meets_demands(&self, links: &[u32]) -> bool {
        if self.demands() == Demands::NONE {
            return true;
        }
        let used = self.used(links);
        let is_visited = |node| self.links_at(node).any(|link| used[link as usize]);
        self.link_marks.with(Mark::Required).all(|link| used[link as usize])
            && self.node_marks.with(Mark::Required).all(is_visited)
    }

    /// Whether `links` are a route that meets the demands.
    pub(crate) fn is_route(&self, links: &[u32]) -> bool {
        let used = self.used(links);
        let degree = |node| self.links_at(node).filter(|&link| used[link as usize]).count();
        let nodes: Vec<u32> =
            self.trace(self.start, &used).take(links.len() + 1).map(|(_, node)| node).collect();
        nodes.len() == links.len()
            && nodes.split_last().is_some_and(|(&last, between)| {
                last == self.goal && between.iter().all(|&node| degree(node) == 2)
            })
            && (degree(self.start), degree(self.goal)) == (1, 1)
            && self.meets_demands(links)
    }

    /// For each link, whether it is among `links`.
    pub(crate) fn used(&self, links: &[u32]) -> Vec<bool> {
        let mut used = vec![false; self.links.len()];
        links.iter().for_each(|&link| used[link as usize] = true);
        used
    }

    pub(crate) fn is_end(&self, node: u32) -> bool {
        node == self.start || node == self.goal
    }

    /// Where `link` is among the links of `node`.
    #[inline]
    pub(crate) fn slot(&self, node: u32, link: u32) -> usize {
        self.nodes[node as usize].links.iter().take_while(|&&other| other != link).count()
    }

    /// No route is longer than one through every cell. Over blocks in series, this adds up.
    pub(crate) fn most_moves(&self) -> u64 {
        let in_corridors: u64 = self.links.iter().map(|link| u64::from(link.moves) - 1).sum();
        in_corridors + self.nodes.len() as u64 - 1
    }

    /// The links at `node`, clockwise.
    #[inline]
    pub(crate) fn links_at(&self, node: u32) -> impl Iterator<Item = u32> + use<> {
        self.nodes[node as usize].links.into_iter().filter(|&link| link != NONE)
    }

    /// Each link at `node`, with the node that it leads to.
    #[inline]
    pub(crate) fn neighbours(&self, node: u32) -> impl Iterator<Item = (u32, u32)> {
        self.links_at(node).map(move |link| (link, self.links[link as usize].other_end(node)))
    }

    /// Follows the `used` links from `first`, to their end or back to it: each link, and the node after.
    pub(crate) fn trace(&self, first: u32, used: &[bool]) -> impl Iterator<Item = (u32, u32)> {
        let onward = move |node, came_by| {
            self.neighbours(node).find(|&(link, _)| used[link as usize] && link != came_by)
        };
        std::iter::successors(onward(first, NONE), move |&(link, node)| {
            onward(node, link).filter(|_| node != first)
        })
    }

    pub(crate) fn moves(&self, links: &[u32]) -> u64 {
        links.iter().map(|&link| u64::from(self.links[link as usize].moves)).sum()
    }

    /// One block as a network of its own, whose link `i` is link `blocks[block].start + i` here.
    pub(crate) fn block(&self, block: usize, meter: &Meter) -> Result<Self, Limit> {
        let range = self.blocks[block].clone();
        let inside = &self.links[range.start as usize..range.end as usize];
        let mut claim = Self::claim(inside.len() + 1, inside.len(), inside.len(), meter)?;
        // Links are in the order of their first ends, so nearly every node is listed in order.
        let mut members: Vec<u32> = Vec::with_capacity(inside.len() + 1);
        for (link, found) in range.clone().zip(inside) {
            meter.poll_at(link as usize)?;
            let is_first_link = |&node: &u32| {
                self.links_at(node).filter(|other| range.contains(other)).min() == Some(link)
            };
            members.extend(found.ends.into_iter().filter(is_first_link));
        }
        members.sort_unstable();

        let mut links = inside.to_vec();
        let mut nodes = Vec::with_capacity(members.len());
        let (mut start, mut goal) = (0, 0);
        for (new, &old) in (0..).zip(&members) {
            meter.poll_at(new as usize)?;
            let mut node = self.nodes[old as usize];
            if old == self.start || self.links_at(old).any(|link| link < range.start) {
                start = new;
            }
            if old == self.goal || self.links_at(old).any(|link| link >= range.end) {
                goal = new;
            }
            for link in &mut node.links {
                *link = if range.contains(link) { *link - range.start } else { NONE };
                if let Some(found) = inside.get(*link as usize) {
                    links[*link as usize].ends[usize::from(found.ends[1] == old)] = new;
                }
            }
            nodes.push(node);
        }
        claim.resize_to(bytes(nodes.len(), links.len(), 1))?;
        let blocks = std::iter::once(0..links.len() as u32).collect();
        let node_marks = self.node_marks.select(members.into_iter());
        let link_marks = self.link_marks.select(range);
        Ok(Self { nodes, links, start, goal, blocks, node_marks, link_marks, _claim: claim })
    }

    /// The fewest moves from `source` to each node. The caller books the four bytes a node.
    pub(crate) fn distances(&self, source: u32, meter: &Meter) -> Result<Vec<u32>, Limit> {
        let mut distance = vec![u32::MAX; self.nodes.len()];
        let mut queue = BinaryHeap::from([Reverse((0, source))]);
        distance[source as usize] = 0;
        let mut steps = 0;
        while let Some(Reverse((moves, node))) = queue.pop() {
            meter.poll_at(steps)?;
            steps += 1;
            for (link, next) in self.neighbours(node) {
                let further = moves + self.links[link as usize].moves;
                if further < distance[next as usize] {
                    distance[next as usize] = further;
                    queue.push(Reverse((further, next)));
                }
            }
        }
        Ok(distance)
    }

    /// The links of a shortest way from the start to the goal, whatever the marks require.
    pub(crate) fn shortest_way(&self, meter: &Meter) -> Result<Vec<u32>, Limit> {
        let _claim = meter.claim(self.nodes.len() * 12)?;
        let to_goal = self.distances(self.goal, meter)?;
        let onward = |node: u32| {
            self.neighbours(node).find(|&(link, next)| {
                to_goal[next as usize] + self.links[link as usize].moves == to_goal[node as usize]
            })
        };
        let steps = std::iter::successors(onward(self.start), |&(_, node)| onward(node));
        Ok(steps.map(|(link, _)| link).collect())
    }
}

fn bytes(nodes: usize, links: usize, blocks: usize) -> u64 {
    let sizes = [size_of::<Node>(), size_of::<Link>(), size_of::<Range<u32>>()];
    [nodes, links, blocks]
        .into_iter()
        .zip(sizes)
        .map(|(count, size)| count as u64 * size as u64)
        .sum()
}
