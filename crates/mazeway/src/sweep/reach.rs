//! A lower bound on the moves that a state still needs.
//!
//! The rest of the cycle leaves one strand's end, runs through every other strand and comes back to
//! that strand's other end. Without its last stretch it spans the strands, so it is no shorter than
//! a minimum spanning tree of them plus the shortest possible last stretch: Held and Karp's 1-tree.

use super::buffer::Buffer;
use crate::graph::Network;
use crate::model::{Limit, Meter};

/// No bound takes more strands, the imaginary link included.
pub(super) const MOST_STRANDS: usize = 13;

/// A node's row and column, and its distances from the start and from the goal.
#[derive(Clone, Copy, Default)]
pub(super) struct Place {
    pub(super) row: u32,
    pub(super) col: u32,
    pub(super) from_start: u32,
    pub(super) from_goal: u32,
}

impl Place {
    /// The place of each node.
    pub(super) fn all(block: &Network, meter: &Meter) -> Result<Buffer<Self>, Limit> {
        let _distances = meter.claim(block.nodes.len() * 8)?;
        let from_start = block.distances(block.start, meter)?;
        let from_goal = block.distances(block.goal, meter)?;
        let mut places = Buffer::with_room(block.nodes.len(), meter)?;
        for ((node, from_start), from_goal) in block.nodes.iter().zip(from_start).zip(from_goal) {
            meter.poll_at(places.len())?;
            places.push(Self { row: node.row, col: node.col, from_start, from_goal });
        }
        Ok(places)
    }

    /// No way between the two places is shorter.
    #[inline]
    pub(super) fn gap(self, other: Self) -> u32 {
        (self.row.abs_diff(other.row) + self.col.abs_diff(other.col))
            .max(self.from_start.abs_diff(other.from_start))
            .max(self.from_goal.abs_diff(other.from_goal))
    }
}

/// The bound for the strands with these ends.
#[inline]
pub(super) fn moves_needed(ends: impl Iterator<Item = [Place; 2]>) -> u32 {
    let mut strands = [[Place::default(); 2]; MOST_STRANDS];
    let mut count = 0;
    for ends in ends {
        // The end nearest to the goal is kept first: where it is the goal, the bound is best.
        strands[count] =
            if ends[0].from_goal <= ends[1].from_goal { ends } else { [ends[1], ends[0]] };
        if strands[count][0].from_goal < strands[0][0].from_goal {
            strands.swap(0, count);
        }
        count += 1;
    }
    let Some((&mut [last, first], others)) = strands[..count].split_first_mut() else { return 0 };
    match others.iter().map(|&strand| gap(last, strand)).min() {
        Some(moves) => moves.saturating_add(spanning_tree(first, others)),
        None => first.gap(last),
    }
}

/// The length of a minimum spanning tree of `root` and some strands, by Prim's algorithm.
#[inline]
pub(super) fn spanning_tree(root: Place, strands: &mut [[Place; 2]]) -> u32 {
    let (mut nearest, mut moves) = ([0; MOST_STRANDS], 0_u32);
    for (nearest, &strand) in nearest.iter_mut().zip(strands.iter()) {
        *nearest = gap(root, strand);
    }
    // The strands before `left` are outside the tree.
    for left in (0..strands.len()).rev() {
        let next = (0..=left).min_by_key(|&index| nearest[index]).unwrap_or(left);
        let [a, b] = strands[next];
        moves = moves.saturating_add(nearest[next]);
        (strands[next], nearest[next]) = (strands[left], nearest[left]);
        for (nearest, &strand) in nearest.iter_mut().zip(&strands[..left]) {
            *nearest = (*nearest).min(gap(a, strand)).min(gap(b, strand));
        }
    }
    moves
}

#[inline]
fn gap(from: Place, [a, b]: [Place; 2]) -> u32 {
    from.gap(a).min(from.gap(b))
}
