//! Distances between junctions, from a contraction hierarchy.
//!
//! Each junction has edges to some that were removed later, and those have higher ranks. Some shortest
//! way between any two rises to a summit and then falls, so an upward search from each end finds
//! it. That search takes junctions in order of rank, and so needs a row of bits in place of a heap.

use super::contraction::{Contracted, Edge, FAR};
use crate::model::Limit;
use crate::shortest::poller::Poller;

const UNKNOWN: u32 = u32::MAX;

/// One in so many junctions is ranked by its removal. More would help distances, and fewer routes.
const JUNCTIONS_PER_BUSY_ONE: usize = 16;

/// The two junctions that a cell can reach first, with the moves to each.
pub(super) type Exits = [(u32, u32); 2];

/// All but `ranks` is indexed by rank.
pub(super) struct Hierarchy {
    ranks: Vec<u32>,
    edges: Vec<Edge>,
    starts: Vec<u32>,
    /// The highest rank in the same component.
    tops: Vec<u32>,
}

/// One thread's scratch. Each of its methods adds its work to `steps`.
#[derive(Default)]
pub(super) struct Upward {
    /// By rank, the moves of the searches from the start and from the goal, or [`FAR`].
    moves: [Vec<u32>; 2],
    /// By rank, the true distance to the goal, or [`UNKNOWN`].
    distances: Vec<u32>,
    /// The ranks at which each of those three has been written.
    written: [Vec<u32>; 3],
    /// A bit for each rank that a search has yet to leave. All are clear between searches.
    waiting: Vec<u64>,
    /// Ranks whose distance awaits another's, each with its edge to that and its least so far.
    stack: Vec<[u32; 3]>,
    pub(super) steps: usize,
}

impl Hierarchy {
    pub(super) fn new(contracted: &Contracted, poller: &mut Poller) -> Result<Self, Limit> {
        let (falling, ranks) = rank(contracted, poller)?;
        let mut edges = Vec::with_capacity(contracted.edges.iter().map(Vec::len).sum());
        let mut starts = Vec::with_capacity(falling.len() + 1);
        starts.push(0);
        for above in falling.iter().rev().map(|&junction| &contracted.edges[junction as usize]) {
            edges.extend(above.iter().map(|&edge| Edge { to: ranks[edge.to as usize], ..edge }));
            starts.push(edges.len() as u32);
            poller.count(1 + above.len())?;
        }
        let mut hierarchy = Self { ranks, edges, starts, tops: falling };
        for rank in (0..hierarchy.tops.len()).rev() {
            let above = hierarchy.edges(rank).first();
            hierarchy.tops[rank] =
                above.map_or(rank as u32, |edge| hierarchy.tops[edge.to as usize]);
            poller.count(1)?;
        }
        Ok(hierarchy)
    }

    /// Whether any route joins two junctions.
    pub(super) fn joins(&self, a: u32, b: u32) -> bool {
        let [a, b] = [a, b].map(|junction| self.tops[self.ranks[junction as usize] as usize]);
        a == b
    }

    #[inline]
    fn edges(&self, rank: usize) -> &[Edge] {
        &self.edges[self.starts[rank] as usize..self.starts[rank + 1] as usize]
    }
}

/// The junctions from the highest rank down, and the rank of each.
///
/// Any order will do in which edges lead up. The last junctions removed come first, since every
/// search meets them. The others follow place by place, so that a route's are close in memory.
fn rank(contracted: &Contracted, poller: &mut Poller) -> Result<(Vec<u32>, Vec<u32>), Limit> {
    let Contracted { order, edges } = contracted;
    let (mut falling, mut ranks) = (Vec::with_capacity(order.len()), vec![UNKNOWN; order.len()]);
    let busiest = order.iter().rev().take(order.len() / JUNCTIONS_PER_BUSY_ONE).copied();
    let mut stack = Vec::new();
    for junction in busiest.chain(0..order.len() as u32) {
        stack.push(junction as usize);
        while let Some(&junction) = stack.last() {
            let mut above = edges[junction].iter().map(|edge| edge.to as usize);
            if ranks[junction] != UNKNOWN {
                stack.pop();
            } else if let Some(unranked) = above.find(|&other| ranks[other] == UNKNOWN) {
                stack.push(unranked);
            } else {
                falling.push(junction as u32);
                ranks[junction] = (order.len() - falling.len()) as u32;
            }
            poller.count(1)?;
        }
    }
    Ok((falling, ranks))
}

impl Upward {
    /// Sets the goal of the questions that follow.
    pub(super) fn aim_at(&mut self, hierarchy: &Hierarchy, goal: Exits) {
        let count = hierarchy.ranks.len();
        if self.distances.len() != count {
            self.moves = [vec![FAR; count], vec![FAR; count]];
            (self.distances, self.waiting) = (vec![UNKNOWN; count], vec![0; count.div_ceil(64)]);
        }
        for rank in self.written[2].drain(..) {
            self.distances[rank as usize] = UNKNOWN;
        }
        self.search(hierarchy, 1, goal);
    }

    /// The distance from `start`, by way of a junction, to the goal, which is in its component.
    pub(super) fn distance(&mut self, hierarchy: &Hierarchy, start: Exits) -> u32 {
        self.search(hierarchy, 0, start);
        let over = |&rank: &u32| self.moves[0][rank as usize] + self.moves[1][rank as usize];
        self.written[0].iter().map(over).fold(FAR, u32::min)
    }

    /// The distance from `junction` to the goal. Those of all junctions above it are found and
    /// kept, so that its neighbours cost little more (Strasser and Zeitz, 2021).
    pub(super) fn distance_from(&mut self, hierarchy: &Hierarchy, junction: u32) -> u32 {
        let mut rank = hierarchy.ranks[junction as usize] as usize;
        let (distances, from_goal) = (&mut self.distances[..], &self.moves[1]);
        if distances[rank] != UNKNOWN {
            return distances[rank];
        }
        let (mut next, mut least) = (hierarchy.starts[rank], from_goal[rank]);
        'ranks: loop {
            let edges = &hierarchy.edges[next as usize..hierarchy.starts[rank + 1] as usize];
            for (index, edge) in (next..).zip(edges) {
                let above = edge.to as usize;
                if distances[above] == UNKNOWN {
                    self.stack.push([rank as u32, index, least]);
                    (rank, next, least) = (above, hierarchy.starts[above], from_goal[above]);
                    continue 'ranks;
                }
                least = least.min(distances[above] + edge.moves);
            }
            distances[rank] = least;
            self.written[2].push(rank as u32);
            self.steps += hierarchy.edges(rank).len();
            let Some(below) = self.stack.pop() else { return least };
            (rank, next, least) = (below[0] as usize, below[1], below[2]);
        }
    }

    fn search(&mut self, hierarchy: &Hierarchy, side: usize, exits: Exits) {
        let (moves, written) = (&mut self.moves[side][..], &mut self.written[side]);
        let waiting = &mut self.waiting[..];
        for rank in written.drain(..) {
            moves[rank as usize] = FAR;
        }
        let mut word = usize::MAX;
        for (junction, first) in exits {
            let rank = hierarchy.ranks[junction as usize] as usize;
            moves[rank] = moves[rank].min(first);
            waiting[rank / 64] |= 1 << (rank % 64);
            word = word.min(rank / 64);
        }
        while let Some(skipped) = waiting[word..].iter().position(|&bits| bits != 0) {
            word += skipped;
            let rank = word * 64 + waiting[word].trailing_zeros() as usize;
            waiting[word] &= waiting[word] - 1;
            written.push(rank as u32);
            let (here, edges) = (moves[rank], hierarchy.edges(rank));
            self.steps += edges.len();
            // A junction that is nearer by way of a higher one is on no shortest way up.
            if edges.iter().any(|edge| moves[edge.to as usize] + edge.moves < here) {
                continue;
            }
            for &Edge { to, moves: more } in edges {
                let to = to as usize;
                moves[to] = moves[to].min(here + more);
                waiting[to / 64] |= 1 << (to % 64);
            }
        }
    }
}
