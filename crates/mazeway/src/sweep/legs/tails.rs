//! The ways for a route to end inside a link. A *tail* is its stretch from the last node to there.
//!
//! A link's cells are a tree, so the cells where the route ends tell all its moves in the link. The
//! sweep sees only how many such cells, or pairs of them, give each length.

use std::collections::VecDeque;
use std::ops::Range;

use super::skeleton::Inner;
use crate::model::{Limit, Meter, Random};
use crate::sweep::chance::below;

/// What the counts by depth can take for each cell, with their spare room.
const BYTES_PER_CELL: usize = 64;

/// About a millisecond.
const PRODUCTS_PER_POLL: usize = 1 << 20;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Tail {
    /// From the link's first end.
    First,
    Last,
    /// One from each end, which do not meet.
    Both,
    /// The whole route, which passes no node. Each direction counts.
    Within,
}

impl Tail {
    pub(super) const ALL: [Self; 4] = [Self::First, Self::Last, Self::Both, Self::Within];
}

/// The cells inside one link.
#[derive(Clone, Copy)]
pub(super) struct Tails<'a> {
    pub(super) cells: &'a [Inner],
    /// From end to end.
    pub(super) moves: u32,
    /// Longer tails are left out. `None` takes all as having no moves.
    pub(super) max_moves: Option<u64>,
    pub(super) meter: &'a Meter,
}

/// Some cells in a row of [`Tails::cells`], and how many have each depth from `least` on.
#[derive(Default)]
struct Group {
    cells: Range<usize>,
    least: u32,
    counts: VecDeque<u32>,
}

impl Group {
    fn add(&mut self, depth: u32, count: u32) {
        if self.counts.is_empty() {
            self.least = depth;
        }
        while depth < self.least {
            self.counts.push_front(0);
            self.least -= 1;
        }
        let index = (depth - self.least) as usize;
        self.counts.resize(self.counts.len().max(index + 1), 0);
        self.counts[index] += count;
    }

    fn depths(&self) -> impl Iterator<Item = (u32, u32)> {
        (self.least..).zip(self.counts.iter().copied())
    }

    /// Adds `factor` times the counts to `sums`, but for the first so many, and returns the work done.
    fn add_multiple(&self, skipped: usize, factor: u32, sums: &mut [u64]) -> usize {
        let (front, back) = self.counts.as_slices();
        let mut done = 0;
        for counts in
            [&front[skipped.min(front.len())..], &back[skipped.saturating_sub(front.len())..]]
        {
            for (sum, &count) in sums[done..].iter_mut().zip(counts) {
                *sum += u64::from(factor) * u64::from(count);
            }
            done = sums.len().min(done + counts.len());
        }
        done + 1
    }

    /// With the group that follows it. Only the shorter counts are copied.
    fn joined(self, next: Self) -> Self {
        let cells = self.cells.start..next.cells.end;
        let [mut long, short] =
            if self.counts.len() < next.counts.len() { [next, self] } else { [self, next] };
        short.depths().for_each(|(depth, count)| long.add(depth, count));
        Self { cells, ..long }
    }
}

impl Tails<'_> {
    /// In how many ways `tail` has each number of moves, from 0. A whole route of fewer than
    /// `min_moves` may be left out.
    pub(super) fn ways(self, tail: Tail, min_moves: u64) -> Result<Vec<u64>, Limit> {
        let _claim = self.meter.claim_each(self.cells.len(), BYTES_PER_CELL)?;
        let cells = self.cells.len() as u64;
        let mut ways = vec![0; self.max_moves.unwrap_or(0).min(cells) as usize + 1];
        let is_within = tail == Tail::Within;
        match tail {
            Tail::First | Tail::Last => {
                for cell in self.cells {
                    ways.get_mut(self.length(tail, cell) as usize)
                        .into_iter()
                        .for_each(|it| *it += 1);
                }
            }
            Tail::Within if self.max_moves.is_none() => ways[0] = cells * cells,
            Tail::Both | Tail::Within => {
                ways[0] = u64::from(is_within) * cells;
                let least = if is_within { min_moves.min(cells) as usize } else { 0 };
                let mut unpolled = 0;
                self.each_pairing(tail, |[short, long], offset| {
                    for (depth, count) in short.depths().filter(|_| !long.counts.is_empty()) {
                        let fewest = (depth + long.least).wrapping_add_signed(offset) as usize;
                        let skipped = least.saturating_sub(fewest).min(long.counts.len());
                        let Some(ways) = ways.get_mut(fewest + skipped..) else { break };
                        unpolled += long.add_multiple(skipped, count << u8::from(is_within), ways);
                        if unpolled > PRODUCTS_PER_POLL {
                            unpolled = 0;
                            self.meter.poll()?;
                        }
                    }
                    Ok(())
                })?;
            }
        }
        Ok(ways)
    }

    /// The cells where one of the `ways` ends that give `tail` so many `moves`, each as likely.
    pub(super) fn draw(
        self,
        tail: Tail,
        (moves, ways): (u32, u64),
        random: &mut Random,
    ) -> Result<Vec<Inner>, Limit> {
        let all = 0..self.cells.len();
        Ok(match tail {
            Tail::First | Tail::Last => {
                vec![self.any(all, |cell| self.length(tail, cell) == moves, random)]
            }
            Tail::Within if self.max_moves.is_none() => {
                [all.clone(), all].map(|all| self.any(all, |_| true, random)).into()
            }
            Tail::Within if moves == 0 => vec![self.any(all, |_| true, random); 2],
            Tail::Both | Tail::Within => {
                let rank = below(ways >> u8::from(tail == Tail::Within), random);
                let at_depth =
                    |(cells, depth)| self.any(cells, |it| self.depth(it) == depth, random);
                self.ranked_pair(tail, moves, rank)?.map(at_depth).into()
            }
        })
    }

    /// One of those `cells` that fit, of which there is one.
    fn any(self, cells: Range<usize>, fits: impl Fn(&Inner) -> bool, random: &mut Random) -> Inner {
        let mut fitting = self.cells[cells].iter().filter(|cell| fits(cell));
        let rank = below(fitting.clone().count() as u64, random);
        *fitting.nth(rank as usize).expect("the rank is below the count")
    }

    /// Of the pairs with so many `moves`, the groups and the depths in them of the one at `rank`.
    fn ranked_pair(
        self,
        tail: Tail,
        moves: u32,
        rank: u64,
    ) -> Result<[(Range<usize>, u32); 2], Limit> {
        let _claim = self.meter.claim_each(self.cells.len(), BYTES_PER_CELL)?;
        let (mut left, mut found) = (Some(rank), None);
        self.each_pairing(tail, |[short, long], offset| {
            for (depth, count) in short.depths() {
                let other = moves.wrapping_add_signed(-offset).wrapping_sub(depth);
                let times = long.counts.get(other.wrapping_sub(long.least) as usize);
                let pairs = u64::from(count) * u64::from(times.copied().unwrap_or(0));
                if left.is_some_and(|left| left < pairs) {
                    found = Some([(short.cells.clone(), depth), (long.cells.clone(), other)]);
                }
                left = left.and_then(|left| left.checked_sub(pairs));
            }
            Ok(())
        })?;
        Ok(found.expect("the rank is below the number of pairs"))
    }

    fn depth(self, cell: &Inner) -> u32 {
        self.max_moves.map_or(0, |_| cell.depth)
    }

    /// The moves of a single tail that ends on `cell`.
    fn length(self, tail: Tail, cell: &Inner) -> u32 {
        match tail {
            Tail::Last => self.depth(cell).wrapping_add_signed(self.turned_round(cell)),
            _ => self.depth(cell),
        }
    }

    /// How much further `cell` is from the last end than from the first.
    fn turned_round(self, cell: &Inner) -> i32 {
        self.max_moves.map_or(0, |_| self.moves as i32 - 2 * cell.along as i32)
    }

    /// Shows `visit` two groups at a time, the one with fewer depths first, so that each pair of
    /// different cells where `tail` can end is in them once. With them comes what the pair's moves
    /// are more than the sum of its depths.
    fn each_pairing(
        self,
        tail: Tail,
        mut visit: impl FnMut([&Group; 2], i32) -> Result<(), Limit>,
    ) -> Result<(), Limit> {
        let mut join = |first: Group, second: Group, offset| {
            self.meter.poll_at(second.cells.start)?;
            let mut groups = [&first, &second];
            groups.sort_by_key(|group| group.counts.len());
            visit(groups, offset).map(|()| first.joined(second))
        };
        let group = |cells: Range<usize>| {
            let mut group = Group { cells: cells.clone(), ..Group::default() };
            self.cells[cells].iter().for_each(|cell| group.add(self.depth(cell), 1));
            group
        };
        if tail == Tail::Both {
            let mut before = Group::default();
            for branch in self.cells.chunk_by(|a, b| a.along == b.along) {
                let next = group(before.cells.end..before.cells.end + branch.len());
                before = join(before, next, self.turned_round(&branch[0]))?;
            }
            return Ok(());
        }
        // Each group on the stack is the trees of some later siblings.
        let mut stack: Vec<Group> = Vec::new();
        for (index, cell) in self.cells.iter().enumerate().rev() {
            let mut tree = group(index..index + 1);
            for roots in [cell.depth + 1, cell.depth] {
                if let Some(trees) = stack.pop_if(|trees| trees.least == roots) {
                    tree = join(tree, trees, -2 * (roots as i32 - 1))?;
                }
            }
            stack.push(tree);
        }
        Ok(())
    }
}
