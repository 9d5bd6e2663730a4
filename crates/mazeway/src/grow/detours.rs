//! Changing a route on the grid itself, at a cost in proportion to the route and not to the maze.
//!
//! ```text
//!                  +-+       A detour takes one move round the other three sides
//!   --+-+--   ->   | |       of a square, which adds two moves.
//!                --+ +--
//! ```

use crate::model::{Bits, Cell, Direction, Grid, Limit, Meter, Random, Route};

/// A shortest route with its moves in another order, as far as the walls allow. A way that is as
/// short as `shortest` cannot repeat a cell.
pub(crate) fn shuffled(grid: &Grid, shortest: &Route, seed: u64) -> Route {
    let mut random = Random::new(seed);
    let mut moves: Vec<Direction> = shortest.directions().collect();
    // A stretch that runs into a wall is put back, and its halves are tried. The first is on top.
    let mut stretches = vec![(0, moves.len())];
    let (mut at, mut swaps) = (shortest.start(), Vec::new());
    while let Some((first, end)) = stretches.pop() {
        swaps.clear();
        let reached = (first..end).try_fold(at, |cell, index| {
            let pick = index + random.below(end - index);
            moves.swap(index, pick);
            swaps.push((index, pick));
            grid.can_move(cell, moves[index]).then(|| cell.step(moves[index]))
        });
        if let Some(cell) = reached {
            at = cell;
        } else {
            swaps.iter().rev().for_each(|&(index, pick)| moves.swap(index, pick));
            stretches.extend([(first.midpoint(end), end), (first, first.midpoint(end))]);
        }
    }
    Route::new(shortest.start(), moves)
}

/// Adds detours, spread along `route`, until it has `target` moves or there is room for no more.
/// The route is valid afterwards even if this is stopped.
pub(crate) fn add_detours(
    grid: &Grid,
    route: &mut Route,
    target: u64,
    meter: &Meter,
) -> Result<(), Limit> {
    let _claim = meter.claim(grid.cells() / 8)?;
    let mut visited = Bits::zeros(grid.cells());
    route.cells().for_each(|cell| visited.set(grid.index(cell), true));
    let mut pass = Pass { grid, visited, random: Random::new(meter.seed()) };
    // Not every move has room, so each pass tries harder than the one before.
    let mut eagerness = 1;
    while route.moves() + 1 < target {
        let (moves, detours) = (route.moves(), (target - route.moves()) / 2);
        pass.run(route, detours, eagerness, meter)?;
        if route.moves() == moves && detours.saturating_mul(eagerness) >= moves {
            break;
        }
        eagerness = eagerness.saturating_mul(4);
    }
    Ok(())
}

struct Pass<'a> {
    grid: &'a Grid,
    visited: Bits,
    random: Random,
}

impl Pass<'_> {
    /// Tries each move with the chance that would place the `detours`, times the `eagerness`.
    fn run(
        &mut self,
        route: &mut Route,
        mut detours: u64,
        eagerness: u64,
        meter: &Meter,
    ) -> Result<(), Limit> {
        let mut ahead: Vec<Direction> = route.directions().rev().collect();
        let (mut at, mut behind) = (route.start(), Vec::with_capacity(ahead.len()));
        let mut polled = Ok(());
        while let Some(way) = ahead.pop_if(|_| detours > 0 && polled.is_ok()) {
            let is_tried =
                (self.random.below(ahead.len() + 1) as u64) < detours.saturating_mul(eagerness);
            match is_tried.then(|| self.take_side(at, way)).flatten() {
                Some(side) => {
                    ahead.extend([side.opposite(), way, side]);
                    detours -= 1;
                    polled = meter.poll_at(detours as usize);
                }
                None => {
                    behind.push(way);
                    at = at.step(way);
                    polled = meter.poll_at(behind.len());
                }
            }
        }
        *route = Route::new(route.start(), behind.into_iter().chain(ahead.into_iter().rev()));
        polled
    }

    /// A side of the move from `at` on which there is room for a detour, whose cells are then taken.
    fn take_side(&mut self, at: Cell, way: Direction) -> Option<Direction> {
        let Self { grid, visited, random } = self;
        let first = Direction::ALL[(way as usize + 1 + 2 * random.below(2)) % 4];
        let cells = |side| [at.step(side), at.step(side).step(way)];
        let side = [first, first.opposite()].into_iter().find(|&side| {
            let [near, far] = cells(side);
            grid.can_move(at, side)
                && grid.can_move(near, way)
                && grid.can_move(far, side.opposite())
                && !visited.get(grid.index(near))
                && !visited.get(grid.index(far))
        })?;
        cells(side).into_iter().for_each(|cell| visited.set(grid.index(cell), true));
        Some(side)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::Solver;
    use crate::graph::testing::{cases, meter};
    use crate::oracle::Case;

    fn shortest(case: &Case) -> Route {
        Solver::new(&case.grid).shortest(case.from, case.to).unwrap().unwrap()
    }

    #[test]
    fn shuffles_and_detours_keep_a_route() {
        let mut reached = 0;
        for (seed, case) in (0..).zip(cases(500, 20)) {
            let mut route = shuffled(&case.grid, &shortest(&case), seed);
            assert_eq!(route.check(&case.grid, case.to, case.distance()), Ok(()), "{case:?}");
            let target = route.moves() + 2 * (seed % 9);
            add_detours(&case.grid, &mut route, target, &meter()).unwrap();
            assert_eq!(route.check(&case.grid, case.to, None), Ok(()), "{case:?}");
            assert!(route.moves() <= target);
            reached += usize::from(route.moves() == target);
        }
        assert!(reached > 250, "{reached}");
    }

    #[test]
    fn seeds_reach_every_shortest_route_of_a_room() {
        let room = Case::drawn("S.../..../...D");
        let routes = (0..200).map(|seed| shuffled(&room.grid, &shortest(&room), seed));
        assert_eq!(routes.collect::<HashSet<_>>().len(), 10);
    }
}
