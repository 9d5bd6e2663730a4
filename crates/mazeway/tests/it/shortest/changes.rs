//! Walls that change between questions, against a plain search on a grid that is made afresh.

use std::collections::HashSet;
use std::convert::Infallible;

use mazeway::{Budget, Cell, Direction, Error, Grid, Solver};

use super::{assert_answer, large_grids, water};
use crate::oracle::{Case, Dice, open_cells};

/// A solver, and what its maze should be.
#[derive(Clone)]
struct Edited {
    solver: Solver,
    open: Vec<Vec<bool>>,
    /// The upper or left cell first.
    thin_walls: HashSet<(Cell, Cell)>,
}

fn next_to(Cell { row, col }: Cell, side: Direction) -> Cell {
    match side {
        Direction::Up => Cell::new(row.wrapping_sub(1), col),
        Direction::Right => Cell::new(row, col + 1),
        Direction::Down => Cell::new(row + 1, col),
        Direction::Left => Cell::new(row, col.wrapping_sub(1)),
    }
}

impl Edited {
    fn new(grid: &Grid) -> Self {
        let row = |row| Vec::from_iter((0..grid.cols()).map(|col| grid.is_open((row, col))));
        let sides = |cell| [Direction::Right, Direction::Down].map(|side| (cell, side));
        let thin_walls = (open_cells(grid).into_iter().flat_map(sides))
            .filter(|&(cell, side)| grid.is_open(next_to(cell, side)) && !grid.can_move(cell, side))
            .map(|(cell, side)| (cell, next_to(cell, side)))
            .collect();
        Self { solver: Solver::new(grid), open: (0..grid.rows()).map(row).collect(), thin_walls }
    }

    fn any_cell(&self, dice: &mut Dice) -> Cell {
        Cell::new(dice.below(self.open.len()), dice.below(self.open[0].len()))
    }

    fn near(&self, cell: Cell, dice: &mut Dice) -> Cell {
        let mut shift =
            |at: usize, size: usize| (at + dice.below(5)).saturating_sub(2).min(size - 1);
        Cell::new(shift(cell.row, self.open.len()), shift(cell.col, self.open[0].len()))
    }

    /// `thin` in 100 changes are to walls between cells. Some leave all as it was.
    fn change(&mut self, cell: Cell, thin: usize, dice: &mut Dice) {
        let is_wall = dice.below(2) == 0;
        if dice.below(100) < thin {
            let side = Direction::ALL[dice.below(4)];
            self.solver.set_wall_beside(cell, side, is_wall).unwrap();
            let pair = (cell.min(next_to(cell, side)), cell.max(next_to(cell, side)));
            _ = if is_wall { self.thin_walls.insert(pair) } else { self.thin_walls.remove(&pair) };
        } else {
            self.solver.set_wall(cell, is_wall).unwrap();
            self.open[cell.row][cell.col] = !is_wall;
        }
    }

    fn grid(&self) -> Grid {
        Grid::from_fn(self.open.len(), self.open[0].len(), |cell| self.open[cell.row][cell.col])
            .unwrap()
            .with_walls(|a, b| self.thin_walls.contains(&(a, b)))
    }

    /// Asks about ends near `spot`, and far from it.
    fn assert_answers(&mut self, spot: Cell, dice: &mut Dice) {
        let grid = self.grid();
        assert_eq!(self.solver.grid(), &grid);
        let [a, b] = [(); 2].map(|()| self.near(spot, dice));
        let [c, d] = [(); 2].map(|()| self.any_cell(dice));
        let distance = |from, to| Case { grid: grid.clone(), from, to }.distance();
        for (from, to) in [(a, b), (b, c), (c, d), (d, a)].into_iter().take(1 + dice.below(4)) {
            if grid.is_open(from) && grid.is_open(to) {
                let case = Case { grid: grid.clone(), from, to };
                assert_answer(&mut self.solver, &case, case.distance());
            } else {
                assert!(matches!(self.solver.distance(from, to), Err(Error::OnWall { .. })));
            }
        }
        if dice.below(4) == 0 && [a, c, d].iter().all(|&cell| grid.is_open(cell)) {
            let moves = self.solver.nearest(a, &[c, d]).unwrap().map(|route| route.moves());
            assert_eq!(moves, distance(a, c).into_iter().chain(distance(a, d)).min());
        }
    }

    /// Changes gather round one spot at a time, so that they meet and undo each other.
    fn assert_changes(mut self, rounds: usize, thin: usize, dice: &mut Dice) {
        let (mut spot, mut earlier) = (self.any_cell(dice), self.clone());
        for round in 0..rounds {
            self.assert_answers(spot, dice);
            if round % 8 == 7 {
                earlier.assert_answers(spot, dice);
                // Half the time the clone goes on, and the original is left behind.
                earlier = self.clone();
                if dice.below(2) == 0 {
                    std::mem::swap(&mut self, &mut earlier);
                }
                spot = self.any_cell(dice);
            }
            for _ in 0..[1, 1, 3, 40][dice.below(4)] {
                let cell = self.near(spot, dice);
                self.change(cell, thin, dice);
            }
        }
    }
}

#[test]
fn small_mazes_of_either_kind_of_wall() {
    for seed in 0..300 {
        let edited = Edited::new(&Case::seeded(seed, 14).grid);
        edited.assert_changes(60, [0, 30][seed as usize % 2], &mut Dice(seed));
    }
}

#[test]
fn grids_for_every_engine() {
    for (grid, seed) in large_grids().iter().zip(0..) {
        for thin in [0, 10] {
            Edited::new(grid).assert_changes(32, thin, &mut Dice(seed));
        }
    }
}

#[test]
fn water_keeps_its_shores_and_a_felled_tree_is_land() {
    for (seed, (trees, thin)) in (0..).zip([(0, 0), (15, 0), (0, 5), (15, 5)]) {
        let dice = &mut Dice(seed);
        let (grid, rows) = water::map(trees, dice);
        let mut edited = Edited::new(&grid);
        let is_water =
            |cell: Cell| rows.get(cell.row)?.as_bytes().get(cell.col).map(|&b| b == b'W');
        for cell in open_cells(&Grid::from_fn(grid.rows(), grid.cols(), |_| true).unwrap()) {
            let pairs = [Direction::Right, Direction::Down].map(|side| (cell, next_to(cell, side)));
            edited.thin_walls.extend(pairs.iter().filter(|(a, b)| is_water(*a) != is_water(*b)));
        }
        edited.assert_changes(120, thin, dice);
    }
}

#[test]
fn a_batch_after_changes_gives_the_same_routes_on_any_threads() {
    let dice = &mut Dice(9);
    for grid in large_grids() {
        let mut edited = Edited::new(&grid);
        edited.assert_answers(Cell::new(0, 0), dice);
        for _ in 0..4 {
            edited.change(edited.any_cell(dice), 0, dice);
        }
        let (grid, open) = (edited.grid(), open_cells(&edited.grid()));
        let mut any = || open[dice.below(open.len())];
        let queries = Vec::from_iter((0..200).map(|_| (any(), any())));
        let [one, three] = [1, 3].map(|threads| {
            let (mut routes, budget) = (Vec::new(), Budget::default().threads(threads));
            let keep = |_, route: Result<_, _>| route.unwrap();
            let ended =
                edited.solver.clone().batch_routes(queries.clone(), &budget, keep, |some| {
                    routes.extend(some);
                    Ok::<(), Infallible>(())
                });
            assert_eq!(ended, Ok(None));
            routes
        });
        assert_eq!(one, three);
        for (&(from, to), route) in queries.iter().zip(one).step_by(10) {
            let moves = Case { grid: grid.clone(), from, to }.distance();
            assert_eq!(route.map(|route| route.moves()), moves);
        }
    }
}

#[test]
fn hard_questions_see_the_changes() {
    for seed in 0..60 {
        let (Case { grid, from, to }, dice) = (Case::seeded(seed, 4), &mut Dice(seed));
        let (mut edited, budget) = (Edited::new(&grid), Budget::default().threads(1));
        for _ in 0..6 {
            edited.change(edited.any_cell(dice), 40, dice);
            let case = Case { grid: edited.grid(), from, to };
            if case.grid.is_open(from) && case.grid.is_open(to) {
                let (counts, solver) = (case.counts(), &mut edited.solver);
                let longest = solver.longest(from, to, &budget).unwrap();
                let longest = longest.found().map(|route| route.moves());
                assert_eq!(longest, counts.keys().copied().max(), "{case:?}");
                let count = solver.count(from, to, &budget).unwrap();
                let count = count.found().map_or("0".into(), |count| count.to_string());
                assert_eq!(count, counts.values().sum::<u64>().to_string(), "{case:?}");
            }
        }
    }
}

#[test]
fn a_cell_off_the_grid_is_an_error_and_the_edge_stays_a_wall() {
    let grid = Grid::from_fn(2, 3, |_| true).unwrap();
    let mut solver = Solver::new(&grid);
    for cell in [(2, 0), (0, 3), (usize::MAX, usize::MAX)] {
        assert!(matches!(solver.set_wall(cell, true), Err(Error::OffGrid { .. })));
        let beside = solver.set_wall_beside(cell, Direction::Up, true);
        assert!(matches!(beside, Err(Error::OffGrid { .. })));
    }
    for (cell, side) in [((0, 2), Direction::Right), ((1, 0), Direction::Left)] {
        assert_eq!(solver.set_wall_beside(cell, side, false), Ok(()));
    }
    assert_eq!(solver.grid(), &grid);
}
