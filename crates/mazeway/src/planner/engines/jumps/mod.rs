//! Jump point search (Harabor and Grastien, 2011 and 2014), for diagonals that cut no corner on a
//! grid of blocks that all cost the same.
//!
//! Of routes that differ only in the order of their moves, it follows the one that takes its
//! diagonals first. So a route is a chain of *legs*, each some diagonal moves and then some straight
//! ones, that ends at a jump point. A* visits only those, and `stops` finds them by scanning bits.
//!
//! The queue is a row of buckets, each for a small range of estimates. A point that is expanded
//! too early within its bucket is expanded again.

mod stops;

use std::sync::Arc;

use super::goals::Estimate;
use super::question::{Found, Work};
use crate::model::{Cell, Grid, Limit, get_or_make};
use crate::planner::heading::Heading;
use crate::planner::scale::{Key, Scale};
use crate::planner::{Diagonals, Movement, Terrain};
use stops::{Point, Stops, by_heading, turns};

/// A row or a column, with the border, must fit 16 bits.
const LONGEST_SIDE: usize = u16::MAX as usize - 2;
/// A straight move spans from 2^this to twice as many buckets. More leave most of them empty, and
/// fewer expand more points twice.
const BUCKET_BITS: u32 = 1;
/// The poller's steps for a point, beside one for each diagonal move scanned.
const STEPS_PER_POINT: usize = 4;
/// No node, or no entry.
const NONE: u32 = u32::MAX;

/// For each 3×3 neighbourhood, the headings that a cheapest route may take after coming straight
/// in each direction, and last at its start.
static ONWARD: [[u8; 512]; 5] = {
    let (mut onward, mut around) = ([[0; 512]; 5], 0);
    while around < 512 {
        let open = by_heading(around);
        let exits = open & (0x55 | open.rotate_left(1) & open.rotate_right(1));
        let mut way = 0;
        while way < 4 {
            onward[way][around] = exits & (1 << (2 * way) | turns(around, way));
            way += 1;
        }
        onward[4][around] = exits;
        around += 1;
    }
    onward
};

pub(super) struct Jumps {
    scale: Scale,
    straight: u64,
    diagonal: u64,
    estimate: Estimate<u64>,
    /// Shared with clones, and copied before a change.
    stops: Option<Arc<Stops>>,
    scratch: Scratch,
}

#[derive(Default)]
struct Scratch {
    /// For each cell, its node's number if it has one, and otherwise anything. So it is never cleared.
    numbers: Vec<u32>,
    nodes: Vec<Node>,
    /// The latest entry of each bucket.
    buckets: Vec<u32>,
    /// A node, and the entry before it in its bucket.
    entries: Vec<(u32, u32)>,
}

#[derive(Clone, Copy)]
struct Node {
    key: u64,
    point: [u16; 2],
    parent: u32,
    /// The headings that routes of this key may go on in, and those that have been scanned.
    wanted: u8,
    scanned: u8,
}

impl Jumps {
    /// The engine, if it suits. The grids given to it later must have no walls between cells.
    pub(super) fn new(Terrain { grid, weights }: &Terrain, movement: Movement) -> Option<Self> {
        let suits = movement.diagonals == Some(Diagonals::Clear)
            && !movement.minds_turns()
            && weights.is_uniform()
            && grid.rows().max(grid.cols()) <= LONGEST_SIDE;
        let scale = suits.then(|| Scale::covering(weights, movement, grid.cells()))?;
        let [straight, diagonal] =
            [&scale.straight, &scale.diagonal].map(|it| u64::of(&(it * &weights.least)));
        let estimate = Estimate::new(&scale, &weights.least);
        (scale.limit.bits() < 64 && (straight..=2 * straight).contains(&diagonal)).then(|| Self {
            scale,
            straight,
            diagonal,
            estimate,
            stops: None,
            scratch: Scratch::default(),
        })
    }

    /// A clone that shares the stops, if they have been built, and has no scratch.
    pub(super) fn share(&self) -> Self {
        let (scale, stops) = (self.scale.clone(), self.stops.clone());
        Self { scale, stops, scratch: Scratch::default(), ..*self }
    }

    /// Takes note that `cell` has been opened or shut.
    pub(super) fn update(&mut self, grid: &Grid, cell: Cell) {
        if let Some(stops) = &mut self.stops {
            Arc::make_mut(stops).update(grid, cell);
        }
    }

    /// The cheapest route between two different open cells.
    pub(super) fn route(
        &mut self,
        grid: &Grid,
        from: Cell,
        to: Cell,
        work: &mut Work,
    ) -> Result<Option<Found>, Limit> {
        let stops = get_or_make(&mut self.stops, || Stops::new(grid, work).map(Arc::new))?;
        let scratch = &mut self.scratch;
        if scratch.numbers.is_empty() {
            work.room.admit(grid.cells(), size_of::<u32>() + 1)?;
            scratch.numbers = vec![0; grid.cells()];
        }
        scratch.nodes.clear();
        scratch.buckets.clear();
        scratch.entries.clear();
        let [start, goal] = [from, to].map(|cell| [cell.row + 1, cell.col + 1]);
        let mut search = Search {
            stops,
            scratch,
            cols: grid.cols(),
            goal,
            straight: self.straight,
            diagonal: self.diagonal,
            estimate: self.estimate,
            least: self.estimate.over((from.row.abs_diff(to.row), from.col.abs_diff(to.col))),
            shift: self.straight.ilog2().saturating_sub(BUCKET_BITS),
            best: (u64::MAX, NONE),
        };
        // A diagonal scan finds up to two points at each move.
        search.run(start, 8 * grid.rows().min(grid.cols()) + 4, work)?;
        let (key, last) = search.best;
        Ok((last != NONE).then(|| Found { headings: search.trace(), cost: self.scale.cost(key) }))
    }
}

struct Search<'a> {
    stops: &'a Stops,
    scratch: &'a mut Scratch,
    cols: usize,
    goal: Point,
    straight: u64,
    diagonal: u64,
    estimate: Estimate<u64>,
    /// The start's estimate, where the first bucket begins.
    least: u64,
    /// A bucket spans 2^this keys.
    shift: u32,
    /// The goal's key so far, and the node of its last leg.
    best: (u64, u32),
}

impl Search<'_> {
    fn run(&mut self, start: Point, most_successors: usize, work: &mut Work) -> Result<(), Limit> {
        self.offer::<4>(start, 0, NONE);
        let mut bucket = 0;
        while let Some(latest) = self.scratch.buckets.get_mut(bucket) {
            let Some(&(number, before)) = self.scratch.entries.get(*latest as usize) else {
                bucket += 1;
                if self.least + ((bucket as u64) << self.shift) >= self.best.0 {
                    break;
                }
                continue;
            };
            *latest = before;
            let node = &mut self.scratch.nodes[number as usize];
            let ways = node.wanted & !std::mem::replace(&mut node.scanned, node.wanted);
            let (point, key) = (node.point.map(usize::from), node.key);
            if ways == 0 || self.best.1 != NONE && self.whole(point, key) >= self.best.0 {
                continue;
            }
            let Scratch { numbers, nodes, entries, .. } = &mut *self.scratch;
            work.room.reserve(
                nodes,
                most_successors,
                size_of_val(&numbers[..]) + size_of_val(&entries[..]),
            )?;
            work.room.reserve(
                entries,
                most_successors,
                size_of_val(&numbers[..]) + size_of_val(&nodes[..]),
            )?;
            let steps = self.expand(point, key, number, ways);
            work.poller.count(STEPS_PER_POINT + steps)?;
        }
        Ok(())
    }

    /// Scans from a point in each of `ways`, and counts the diagonal moves.
    #[inline(always)]
    fn expand(&mut self, point: Point, key: u64, number: u32, ways: u8) -> usize {
        let mut moves = 0;
        for way in Heading::among(ways) {
            match way.eighths() {
                0 => self.scan::<0>(point, key, number),
                2 => self.scan::<1>(point, key, number),
                4 => self.scan::<2>(point, key, number),
                6 => self.scan::<3>(point, key, number),
                1 => moves += self.scan_diagonal::<0, 1>(point, key, number),
                3 => moves += self.scan_diagonal::<2, 1>(point, key, number),
                5 => moves += self.scan_diagonal::<2, 3>(point, key, number),
                _ => moves += self.scan_diagonal::<0, 3>(point, key, number),
            }
        }
        moves
    }

    /// Makes diagonal moves while it can, the first of which is allowed, and scans from each cell.
    #[inline(always)]
    fn scan_diagonal<const VERTICAL: usize, const HORIZONTAL: usize>(
        &mut self,
        mut point: Point,
        mut key: u64,
        parent: u32,
    ) -> usize {
        let mut moves = 0;
        loop {
            point = moved::<HORIZONTAL>(moved::<VERTICAL>(point, 1), 1);
            (key, moves) = (key + self.diagonal, moves + 1);
            self.scan::<VERTICAL>(point, key, parent);
            self.scan::<HORIZONTAL>(point, key, parent);
            let top_left =
                [point[0] - usize::from(VERTICAL == 0), point[1] - usize::from(HORIZONTAL == 3)];
            if !self.stops.is_square(top_left) {
                return moves;
            }
        }
    }

    /// Goes straight to the next stop, and offers it a key if it is a jump point.
    #[inline(always)]
    fn scan<const WAY: usize>(&mut self, point: Point, key: u64, parent: u32) {
        let moves = self.stops.scan::<WAY>(point);
        let (along, across) = (WAY % 2, 1 - WAY % 2);
        if point[across] == self.goal[across] {
            let to_goal = point[along].abs_diff(self.goal[along]);
            if to_goal <= moves && moved::<WAY>(point, to_goal) == self.goal {
                self.best = self.best.min((key + to_goal as u64 * self.straight, parent));
                return;
            }
        }
        let stop = moved::<WAY>(point, moves);
        if self.stops.is_open(stop) {
            self.offer::<WAY>(stop, key + moves as u64 * self.straight, parent);
        }
    }

    /// Queues a point that is reached with `key` in `WAY`, unless that is no news.
    #[inline(always)]
    fn offer<const WAY: usize>(&mut self, point: Point, key: u64, parent: u32) {
        let (stops, packed) = (self.stops, point.map(|at| at as u16));
        let wanted = || ONWARD[WAY][stops.around(point)];
        let number = &mut self.scratch.numbers[(point[0] - 1) * self.cols + point[1] - 1];
        match self.scratch.nodes.get_mut(*number as usize).filter(|node| node.point == packed) {
            Some(node) if key > node.key => return,
            Some(node) if key == node.key => {
                let is_queued = node.wanted != node.scanned;
                node.wanted |= wanted();
                if is_queued || node.wanted == node.scanned {
                    return;
                }
            }
            Some(node) => *node = Node { key, point: packed, parent, wanted: wanted(), scanned: 0 },
            None => {
                *number = self.scratch.nodes.len() as u32;
                self.scratch.nodes.push(Node {
                    key,
                    point: packed,
                    parent,
                    wanted: wanted(),
                    scanned: 0,
                });
            }
        }
        let number = *number;
        let bucket = ((self.whole(point, key) - self.least) >> self.shift) as usize;
        let Scratch { buckets, entries, .. } = &mut *self.scratch;
        if bucket >= buckets.len() {
            buckets.resize(bucket + 64, NONE);
        }
        let before = std::mem::replace(&mut buckets[bucket], entries.len() as u32);
        entries.push((number, before));
    }

    /// A*'s estimate of a whole route through a point.
    #[inline(always)]
    fn whole(&self, [row, col]: Point, key: u64) -> u64 {
        key + self.estimate.over((row.abs_diff(self.goal[0]), col.abs_diff(self.goal[1])))
    }

    fn trace(&self) -> Vec<Heading> {
        let mut headings = Vec::with_capacity((self.best.0 / self.straight) as usize);
        let (mut end, mut number) = (self.goal, self.best.1);
        while let Some(node) = self.scratch.nodes.get(number as usize) {
            let point = node.point.map(usize::from);
            let (rows, cols) = (end[0].abs_diff(point[0]), end[1].abs_diff(point[1]));
            let (is_down, is_right) = (end[0] > point[0], end[1] > point[1]);
            let straight = if rows > cols {
                [0, 4][usize::from(is_down)]
            } else {
                [6, 2][usize::from(is_right)]
            };
            let diagonal = [[7, 1], [5, 3]][usize::from(is_down)][usize::from(is_right)];
            headings.extend(std::iter::repeat_n(Heading::new(straight), rows.abs_diff(cols)));
            headings.extend(std::iter::repeat_n(Heading::new(diagonal), rows.min(cols)));
            (end, number) = (point, node.parent);
        }
        headings.reverse();
        headings
    }
}

/// `point` after so many moves in `WAY`.
#[inline(always)]
fn moved<const WAY: usize>([row, col]: Point, moves: usize) -> Point {
    match WAY {
        0 => [row.wrapping_sub(moves), col],
        1 => [row, col + moves],
        2 => [row + moves, col],
        _ => [row, col.wrapping_sub(moves)],
    }
}
