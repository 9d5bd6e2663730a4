//! Window re-solving: the route inside a small rectangle is replaced by the longest that fits.
//!
//! Ties are broken at random, so unused cells wander until they meet where the route can take
//! them in. Folding the outside costs a walk along the route, so windows are taken from a small
//! tile, that from a larger one, and so on up to the whole.

use super::subgraph::{Bounds, Edge, Position, Subgraph};
use crate::graph::Network;
use crate::model::{Claim, Limit, Meter, Random};
use crate::sweep::{self, Capped, Cycles};

/// A move's weight. The noise that breaks ties adds up to less in any window.
const MOVE: u32 = 1 << 12;

/// The moves that an edge counts extra for each required vertex that it meets. A route that still
/// drops one is turned down. More would make that rarer, and weaken the sweep's pruning.
const REQUIRED_BONUS: u32 = 8;

/// The states that a window may cost, at first and at most. Larger windows find more, slowly.
const FIRST_EFFORT: u64 = 5_000;
const MOST_EFFORT: u64 = 2_000_000;

/// The effort doubles when this many times the whole network has been re-solved with no gain.
const PATIENCE: usize = 8;

/// A tile's side is this fraction of its parent's. More would mean fewer levels but more walks.
const SHRINKAGE: u32 = 3;

/// Windows are taken from tiles of fewer vertices, which take less time to walk than to re-solve.
const LARGEST_TILE: usize = 2500;

/// The nodes across a window: at first, and the range that it adapts in.
const FIRST_WIDTH: f32 = 5.0;
const WIDTHS: [f32; 2] = [3.0, 16.0];

/// What the width gains from a window that was cheap, and loses by one that was dear. Their ratio
/// sets the share of dear windows to a fifth.
const WIDENING: f32 = 0.05;
const NARROWING: f32 = 0.2;

/// A window's length over its width. Length costs little, but gains less and less.
const ASPECT: f32 = 1.6;

/// A window is given up at so many times the effort.
const OVERRUN: u64 = 3;

/// A tile is at least so many windows across, and gets one window for so many of their areas.
const WINDOWS_ACROSS: u32 = 4;
const AREAS_PER_WINDOW: f32 = 2.0;

/// Setting a window up costs as much as so many states for each vertex.
const STATES_PER_VERTEX: u64 = 8;

pub(crate) struct Windows {
    whole: Subgraph,
    /// The window's edges, with its vertices numbered along its longer side.
    edges: Vec<sweep::Edge>,
    cycles: Cycles,
    random: Random,
    moves: u64,
    /// Positions to look at before any others.
    pending: Vec<Position>,
    /// The nodes across a window; it adapts so that windows cost about `effort`.
    width: f32,
    effort: u64,
    vertices_without_gain: usize,
    /// States, or the like, spent so far.
    pub(crate) work: u64,
    _claim: Claim,
}

impl Windows {
    pub(crate) fn new(block: &Network, seed: u64, meter: &Meter) -> Result<Self, Limit> {
        // The first tile may be as large as the whole, where the nodes bunch together.
        let claim = meter.claim(2 * Subgraph::bytes(block))?;
        let whole = Subgraph::whole(block, meter)?;
        Ok(Self {
            whole,
            edges: Vec::new(),
            cycles: Cycles::new(meter)?,
            random: Random::new(seed),
            moves: 0,
            pending: Vec::new(),
            width: FIRST_WIDTH,
            effort: FIRST_EFFORT,
            vertices_without_gain: 0,
            work: 0,
            _claim: claim,
        })
    }

    /// Takes up `route`, which is thought to be poor near the `suspect` nodes.
    pub(crate) fn start_from(&mut self, route: &[u32], suspect: &[u32]) {
        self.whole.edges.iter_mut().for_each(|edge| edge.used = edge.is_fixed());
        self.moves = 0;
        for &link in route {
            self.whole.edges[link as usize].used = true;
            self.moves += u64::from(self.whole.edges[link as usize].moves);
        }
        self.pending =
            suspect.iter().map(|&node| self.whole.vertices[node as usize].position).collect();
    }

    pub(crate) fn has_suspects(&self) -> bool {
        !self.pending.is_empty()
    }

    pub(crate) fn moves(&self) -> u64 {
        self.moves
    }

    pub(crate) fn route(&self) -> Vec<u32> {
        (0..)
            .zip(&self.whole.edges)
            .filter(|(_, edge)| edge.used && !edge.is_fixed())
            .map(|(link, _)| link)
            .collect()
    }

    /// Re-solves windows in one tile: at the suspect positions if any are left, else at random.
    pub(crate) fn improve(&mut self, meter: &Meter) -> Result<(), Limit> {
        let mut whole = std::mem::take(&mut self.whole);
        let mut pending = std::mem::take(&mut self.pending);
        let gain = self.improve_tile(&mut whole, &mut pending, meter);
        (self.whole, self.pending) = (whole, pending);
        let gain = gain?;
        self.moves += gain;
        if gain > 0 {
            self.vertices_without_gain = 0;
        } else if self.vertices_without_gain > PATIENCE * self.whole.vertices.len() {
            (self.effort, self.vertices_without_gain) = ((2 * self.effort).min(MOST_EFFORT), 0);
        }
        Ok(())
    }

    /// Takes a tile from `subgraph` around the last of `positions`, or anywhere, and deals with all the
    /// positions that lie well inside it. Returns the moves gained.
    fn improve_tile(
        &mut self,
        subgraph: &mut Subgraph,
        positions: &mut Vec<Position>,
        meter: &Meter,
    ) -> Result<u64, Limit> {
        let window_side = (self.width * subgraph.spacing()) as u32;
        let sides =
            subgraph.size.map(|cells| (cells / SHRINKAGE).max(WINDOWS_ACROSS * window_side));
        let centre = positions.last().copied().unwrap_or_else(|| self.anywhere_in(subgraph));
        let is_inside = |position: &mut Position| {
            (0..2).all(|axis| 2 * position[axis].abs_diff(centre[axis]) + window_side < sides[axis])
        };
        let mut inside: Vec<Position> = positions.extract_if(.., is_inside).collect();

        let mut tile = Subgraph::default();
        if !self.extract(subgraph, &around(centre, sides), &mut tile, meter)? {
            return Ok(0);
        }
        if inside.is_empty() {
            let windows = 1
                + (tile.vertices.len() as f32 / (AREAS_PER_WINDOW * self.width * self.width))
                    as usize;
            inside.extend((0..windows).map(|_| self.anywhere_in(&tile)));
        }
        // The tile has halved each time, so this goes only a few levels deep.
        if (LARGEST_TILE..subgraph.vertices.len() / 2).contains(&tile.vertices.len()) {
            while !inside.is_empty() {
                self.improve_tile(&mut tile, &mut inside, meter)?;
            }
        }
        let mut window = Subgraph::default();
        for position in inside {
            let side = |share: f32| share * self.width * tile.spacing();
            let mut sides = [side(1.0), side(ASPECT)]
                .map(|side| (side + self.random.below(100) as f32 / 100.0) as u32);
            self.random.shuffle(&mut sides);
            if self.extract(&mut tile, &around(position, sides), &mut window, meter)?
                && self.solve(&mut window)?
            {
                tile.paste(&window);
            }
            self.vertices_without_gain += window.vertices.len();
        }
        Ok(subgraph.paste(&tile))
    }

    fn extract(
        &mut self,
        subgraph: &mut Subgraph,
        rectangle: &Bounds,
        part: &mut Subgraph,
        meter: &Meter,
    ) -> Result<bool, Limit> {
        meter.poll()?;
        self.work += subgraph.vertices.len() as u64 / 2;
        subgraph.extract(rectangle, part, meter)
    }

    fn anywhere_in(&mut self, subgraph: &Subgraph) -> Position {
        subgraph.vertices[self.random.below(subgraph.vertices.len())].position
    }

    fn solve(&mut self, window: &mut Subgraph) -> Result<bool, Limit> {
        let Self { edges, random, .. } = self;
        if window.edges.iter().any(|edge| edge.moves >= u32::MAX / MOVE - 2 * REQUIRED_BONUS) {
            return Ok(false);
        }
        let mut order: Vec<usize> = (0..window.vertices.len()).collect();
        let [rows, cols] = window.size;
        if cols > rows {
            order.sort_by_key(|&vertex| window.vertices[vertex].position[1]);
        }
        let mut rank_of = vec![0; order.len()];
        (0..).zip(order).for_each(|(rank, vertex)| rank_of[vertex] = rank);

        let noise = (MOVE as usize / window.vertices.len()).max(1);
        let worth = |edge: &Edge| edge.moves + REQUIRED_BONUS * window.required_ends(edge);
        edges.clear();
        edges.extend(window.edges.iter().map(|edge| sweep::Edge {
            ends: edge.ends.map(|vertex| rank_of[vertex as usize]),
            weight: worth(edge) * MOVE + random.below(noise) as u32,
            required: edge.required,
        }));
        let route = || window.edges.iter().filter(|edge| edge.used);
        let moves: u64 = route().map(|edge| u64::from(worth(edge))).sum();
        let required: u32 = route().map(|edge| window.required_ends(edge)).sum();
        let work_cap = OVERRUN * self.effort;
        let outcome = self.cycles.heaviest_cycle(edges, moves * u64::from(MOVE), work_cap)?;
        let solved = matches!(outcome, Capped::Finished(Some(_)));
        let met = |&edge: &u32| window.required_ends(&window.edges[edge as usize]);
        if let Capped::Finished(Some(cycle)) = outcome
            && cycle.iter().map(met).sum::<u32>() == required
        {
            window.edges.iter_mut().for_each(|edge| edge.used = false);
            cycle.iter().for_each(|&edge| window.edges[edge as usize].used = true);
        }
        let spent = work_cap - self.cycles.work_left();
        self.work += spent + STATES_PER_VERTEX * window.vertices.len() as u64;
        let change = if solved && spent < self.effort { WIDENING } else { -NARROWING };
        self.width = (self.width + change).clamp(WIDTHS[0], WIDTHS[1]);
        Ok(solved)
    }
}

fn around(centre: Position, sides: [u32; 2]) -> Bounds {
    [0, 1].map(|axis| {
        let first = centre[axis].saturating_sub(sides[axis] / 2);
        first..=first + sides[axis] - 1
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Solver;
    use crate::graph::testing::{cases, core_of, meter, small_cases};
    use crate::oracle::Case;

    /// The length after some rounds from a shortest route, each of which must leave a route.
    fn polished(case: &Case, rounds: usize) -> u64 {
        let core = core_of(case, None);
        let shortest = Solver::new(&case.grid).shortest(case.from, case.to).unwrap().unwrap();
        let mut windows = Windows::new(&core.network, 1, &meter()).unwrap();
        windows.start_from(&core.links(core.network.start, &shortest), &[core.network.goal]);
        for _ in 0..rounds {
            let before = windows.moves();
            windows.improve(&meter()).unwrap();
            assert!(windows.moves() >= before);
            assert_eq!(core.network.moves(&windows.route()), windows.moves());
            let route = core.route(&windows.route());
            assert_eq!(route.check(&case.grid, case.to, Some(windows.moves())), Ok(()), "{case:?}");
        }
        windows.moves()
    }

    #[test]
    fn a_maze_that_fits_a_window_gets_its_longest_route() {
        for case in small_cases(150) {
            assert_eq!(Some(&polished(&case, 60)), case.counts().keys().last(), "{case:?}");
        }
    }

    #[test]
    fn on_larger_mazes_the_route_stays_whole() {
        cases(25, 40).for_each(|case| _ = polished(&case, 8));
    }
}
