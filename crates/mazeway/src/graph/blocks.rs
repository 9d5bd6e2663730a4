//! The biconnected blocks between the two ends, by Hopcroft and Tarjan's depth-first search.
//!
//! A route that enters any other block could leave it only through the cell it came in by. So
//! every route passes through the same blocks in the same order, and through no others.

use super::network::NONE;
use crate::model::{Direction, Limit, Meter};

pub(super) const BYTES_PER_VERTEX: usize = 17;

/// Cells, or nodes: at most 2^28 vertices, each with at most one edge in each direction.
pub(super) trait Graph {
    fn vertices(&self) -> usize;
    /// Bit `direction as u8` is set for each edge.
    fn exits(&self, vertex: usize) -> u8;
    /// Where an edge leads, and the direction of the way back from there.
    fn follow(&self, vertex: usize, way: Direction) -> (usize, Direction);
}

/// Each vertex's block, numbered from the start on, or [`NONE`] if no route can use it.
///
/// A vertex shared by two blocks has the earlier one, and the start has 0, so an edge lies in the
/// later block of its two ends. `None` means that `from` and `to`, which differ, are not connected.
pub(super) fn between(
    graph: &impl Graph,
    from: usize,
    to: usize,
    meter: &Meter,
) -> Result<Option<Vec<u32>>, Limit> {
    let Forest { mut rank, visits } = Forest::new(graph, [from], meter)?;
    let Some(goal) = rank[to].checked_sub(1) else { return Ok(None) };
    let mut number = vec![NONE; visits.len()];
    let (mut blocks, mut at) = (0, goal as usize);
    while at != 0 {
        meter.poll_at(blocks as usize)?;
        let first = visits[at].low as usize;
        number[first] = blocks;
        blocks += 1;
        at = visits[first].parent as usize;
    }
    number[0] = blocks - 1;

    for (vertex, rank) in rank.iter_mut().enumerate() {
        meter.poll_at(vertex)?;
        let first = rank.checked_sub(1).map(|index| visits[index as usize].low);
        *rank = match first.map_or(NONE, |first| number[first as usize]) {
            NONE => NONE,
            from_goal => blocks - 1 - from_goal,
        };
    }
    Ok(Some(rank))
}

/// The depth-first trees from some roots.
pub(super) struct Forest {
    /// For each vertex, one more than its index in `visits`; 0 if it was not reached.
    pub(super) rank: Vec<u32>,
    /// Parents come first.
    pub(super) visits: Vec<Visit>,
}

#[derive(Clone, Copy)]
pub(super) struct Visit {
    /// A root is its own.
    pub(super) parent: u32,
    /// During the search, the earliest visit that an edge from this one's subtree leads to. After it,
    /// the first visit of the block that the edge from the parent lies in.
    pub(super) low: u32,
}

impl Forest {
    /// A root that an earlier one reaches is passed over.
    pub(super) fn new(
        graph: &impl Graph,
        roots: impl IntoIterator<Item = usize>,
        meter: &Meter,
    ) -> Result<Self, Limit> {
        let vertices = graph.vertices();
        let mut forest = Self { rank: vec![0; vertices], visits: Vec::with_capacity(vertices) };
        let mut stack = Vec::with_capacity(vertices);
        for (step, root) in roots.into_iter().enumerate() {
            meter.poll_at(step)?;
            if forest.rank[root] == 0 {
                search(graph, root, &mut forest, &mut stack, meter)?;
            }
        }
        let visits = &mut forest.visits;
        for index in 0..visits.len() {
            meter.poll_at(index)?;
            let Visit { parent, low } = visits[index];
            visits[index].low =
                if low >= parent { index as u32 } else { visits[parent as usize].low };
        }
        Ok(forest)
    }
}

/// Each entry of the `stack` is a vertex above four bits of exits yet to try.
fn search(
    graph: &impl Graph,
    root: usize,
    Forest { rank, visits }: &mut Forest,
    stack: &mut Vec<u32>,
    meter: &Meter,
) -> Result<(), Limit> {
    visits.push(Visit { parent: visits.len() as u32, low: visits.len() as u32 });
    rank[root] = visits.len() as u32;
    stack.push((root as u32) << 4 | u32::from(graph.exits(root)));
    for step in 0.. {
        meter.poll_at(step)?;
        let Some(top) = stack.last_mut() else { break };
        let at = (*top >> 4) as usize;
        let index = rank[at] - 1;
        let (visit, low) = if let Some(way) = ways(*top as u8 & 15).next() {
            *top &= *top - 1;
            let (next, back) = graph.follow(at, way);
            if rank[next] == 0 {
                visits.push(Visit { parent: index, low: index });
                rank[next] = visits.len() as u32;
                stack.push((next as u32) << 4 | u32::from(graph.exits(next) & !(1 << back as u8)));
                continue;
            }
            (index, rank[next] - 1)
        } else {
            stack.pop();
            let Visit { parent, low } = visits[index as usize];
            (parent, low)
        };
        visits[visit as usize].low = visits[visit as usize].low.min(low);
    }
    Ok(())
}

/// The directions whose bits are set.
#[inline]
pub(crate) fn ways(mut exits: u8) -> impl Iterator<Item = Direction> {
    std::iter::from_fn(move || {
        let way = Direction::ALL.get(exits.trailing_zeros() as usize)?;
        exits &= exits - 1;
        Some(*way)
    })
}
