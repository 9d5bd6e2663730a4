//! Brute force for routes under rules, and rules to test with. Nothing here shares code with the
//! solver or with its checker.

// Unit tests and integration tests each use a part of this file.
#![allow(dead_code)]

use std::collections::BTreeMap;

use mazeway::{Cell, Direction, Grid, Route, Rules};

use super::oracle::{Case, Dice, neighbours, open_cells};

/// A maze, and rules that name only its open cells.
#[derive(Clone, Debug)]
pub(crate) struct RuledCase {
    pub(crate) grid: Grid,
    pub(crate) rules: Rules,
}

impl RuledCase {
    /// A maze of up to `side`×`side` cells under any mix of rules. Most are made to fit some route,
    /// or nearly, since rules at random seldom leave one.
    pub(crate) fn seeded(seed: u64, side: usize) -> Self {
        let Case { mut grid, from, .. } = Case::seeded(seed, side);
        let dice = &mut Dice(!seed);
        let mut walk = vec![from];
        while dice.below(40) != 0 {
            let at = walk[walk.len() - 1];
            let next: Vec<Cell> = neighbours(&grid, at).filter(|c| !walk.contains(c)).collect();
            let Some(&next) = next.get(dice.below(next.len().max(1))) else { break };
            walk.push(next);
        }
        let is_loop = dice.below(5) == 0;
        let closes = |at: &usize| *at >= 3 && neighbours(&grid, walk[*at]).any(|c| c == from);
        if let Some(last) = (0..walk.len()).rfind(closes).filter(|_| is_loop) {
            walk.truncate(last + 1);
            walk.push(from);
        }
        let covers = dice.below(4) == 0;
        if covers && dice.below(3) != 0 {
            let joined = |a, b| neighbours(&grid, a).any(|c| c == b);
            let walked = Grid::from_fn(grid.rows(), grid.cols(), |c| walk.contains(&c)).unwrap();
            grid = walked.with_walls(|a, b| !joined(a, b));
        }

        let open = open_cells(&grid);
        let near = |dice: &mut Dice, at: usize| match dice.below(8) {
            0 => open[dice.below(open.len())],
            _ => walk[at],
        };
        let to = near(dice, walk.len() - 1);
        let mut rules = match dice.below(6) {
            _ if is_loop => Rules::round(from),
            0 => Rules::starting_at(from),
            1 => Rules::ending_at(to),
            2 => Rules::anywhere(),
            _ => Rules::between(from, to),
        };
        let mut times: Vec<usize> =
            (0..dice.below(2) * dice.below(5)).map(|_| dice.below(walk.len())).collect();
        times.sort_unstable();
        let has_pins = dice.below(2) == 0;
        for time in times {
            let cell = near(dice, time);
            rules = match dice.below(8) {
                0 if has_pins => rules.via_at(cell, (time + dice.below(3)) as u64),
                1..5 if has_pins => rules.via_at(cell, time as u64),
                _ => rules.via(cell),
            };
        }
        for _ in 0..dice.below(2) * dice.below(4) {
            let time = dice.below(walk.len());
            rules = rules.visit(near(dice, time));
        }
        Self { grid, rules: if covers { rules.cover() } else { rules } }
    }

    /// Whether a walk that repeats no cell, unless to close a loop, obeys the rules.
    pub(crate) fn allows(&self, cells: &[Cell]) -> bool {
        let rules = &self.rules;
        let is_closed = cells.len() > 4 && cells[0] == cells[cells.len() - 1];
        let mut now = 0;
        rules.start().is_none_or(|start| start == cells[0])
            && rules.goal().is_none_or(|goal| goal == cells[cells.len() - 1])
            && rules.is_loop() == is_closed
            && (!rules.covers()
                || cells.len() - usize::from(is_closed) == open_cells(&self.grid).len())
            && rules.visits().iter().all(|cell| cells.contains(cell))
            && rules.waypoints().iter().all(|waypoint| {
                let fits = |&time: &usize| {
                    cells[time] == waypoint.cell && waypoint.moves.is_none_or(|k| k == time as u64)
                };
                (now..cells.len()).find(fits).map(|time| now = time).is_some()
            })
    }

    /// Shows `visit` every walk from each possible start that repeats no cell, and every loop.
    pub(crate) fn each_walk(&self, mut visit: impl FnMut(&[Cell])) {
        fn extend(grid: &Grid, walk: &mut Vec<Cell>, visit: &mut dyn FnMut(&[Cell])) {
            visit(walk);
            for next in neighbours(grid, walk[walk.len() - 1]) {
                let is_new = !walk.contains(&next);
                walk.push(next);
                if is_new {
                    extend(grid, walk, visit);
                } else if next == walk[0] && walk.len() > 4 {
                    visit(walk);
                }
                walk.pop();
            }
        }
        let starts = self.rules.start().map_or_else(|| open_cells(&self.grid), |start| vec![start]);
        for start in starts {
            extend(&self.grid, &mut vec![start], &mut visit);
        }
    }

    /// Every route that obeys the rules.
    pub(crate) fn routes(&self) -> Vec<Route> {
        let mut routes = Vec::new();
        self.each_walk(|cells| routes.extend(self.allows(cells).then(|| route_through(cells))));
        routes
    }

    /// How many of them have each number of moves.
    pub(crate) fn counts(&self) -> BTreeMap<u64, u64> {
        let mut counts = BTreeMap::new();
        self.each_walk(|cells| {
            if self.allows(cells) {
                *counts.entry(cells.len() as u64 - 1).or_default() += 1;
            }
        });
        counts
    }
}

pub(crate) fn route_through(cells: &[Cell]) -> Route {
    let way = |pair: &[Cell]| match (pair[0], pair[1]) {
        (a, b) if b.row < a.row => Direction::Up,
        (a, b) if b.row > a.row => Direction::Down,
        (a, b) if b.col > a.col => Direction::Right,
        _ => Direction::Left,
    };
    Route::new(cells[0], cells.windows(2).map(way))
}
