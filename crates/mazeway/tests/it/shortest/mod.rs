//! `shortest`, `distance` and `nearest`, and the faults that other solvers are known for.

mod batch;
mod changes;
mod water;

use std::panic::{RefUnwindSafe, UnwindSafe};
use std::time::Duration;

use mazeway::generate::{self, Kind};
use mazeway::{Answer, Budget, CancelToken, Cell, Error, Grid, Limit, Reason, Solver};

use crate::oracle::{Case, Dice, open_cells};

/// Both questions give `moves`, and the route is valid.
#[track_caller]
fn assert_answer(solver: &mut Solver, case: &Case, moves: Option<u64>) {
    assert_eq!(solver.distance(case.from, case.to), Ok(moves), "{case:?}");
    let route = solver.shortest(case.from, case.to).unwrap();
    assert_eq!(route.is_some(), moves.is_some(), "{case:?}");
    if let Some(route) = route {
        assert_eq!(route.start(), case.from, "{case:?}");
        assert_eq!(route.check(&case.grid, case.to, moves), Ok(()), "{case:?}");
    }
}

#[track_caller]
fn assert_moves(case: &Case, moves: Option<u64>) {
    assert_answer(&mut Solver::new(&case.grid), case, moves);
}

fn assert_all_ends(grid: &Grid) {
    let (open, mut solver) = (open_cells(grid), Solver::new(grid));
    for &from in &open {
        for &to in &open {
            let case = Case { grid: grid.clone(), from, to };
            assert_answer(&mut solver, &case, case.distance());
        }
    }
}

/// Grids for every engine, each in several components.
fn large_grids() -> Vec<Grid> {
    let made = [Kind::Perfect, Kind::Braided, Kind::Rooms]
        .map(|kind| generate::maze(kind, 91, 133, 1).unwrap().grid().clone());
    let scattered = [(0, 0), (15, 0), (38, 0), (10, 30)]
        .map(|(blocked, thin)| Case::random(&mut Dice(1), 91, 133, blocked, thin).grid);
    let divided =
        |grid: &Grid| Grid::from_fn(91, 133, |cell| grid.is_open(cell) && cell.col != 100).unwrap();
    made.into_iter().chain(scattered).flat_map(|grid| [divided(&grid), grid]).collect()
}

#[test]
fn every_maze_up_to_3_by_4_with_all_ends() {
    let shapes = (1..=4).flat_map(|rows| (1..=4).map(move |cols| (rows, cols)));
    for (rows, cols) in shapes.filter(|(rows, cols)| rows * cols <= 12) {
        for open in 0..1u32 << (rows * cols) {
            let is_open = |cell: Cell| open >> (cell.row * cols + cell.col) & 1 != 0;
            assert_all_ends(&Grid::from_fn(rows, cols, is_open).unwrap());
        }
    }
}

#[test]
fn every_3_by_3_maze_of_walls_between_cells_with_all_ends() {
    for mut walls in 0..1u32 << 12 {
        assert_all_ends(&Grid::from_fn(3, 3, |_| true).unwrap().with_walls(|_, _| {
            let is_wall = walls & 1 != 0;
            walls >>= 1;
            is_wall
        }));
    }
}

#[test]
fn seeded_mazes_on_both_sides_of_the_kernels_limits() {
    for seed in 0..2000 {
        let case = Case::seeded(seed, 80);
        assert_moves(&case, case.distance());
    }
    for (rows, cols) in [(40, 40), (41, 40), (40, 43), (40, 44), (64, 64), (64, 65)] {
        for seed in 0..50 {
            let case = Case::random(&mut Dice(seed), rows, cols, seed as usize % 40, 0);
            assert_moves(&case, case.distance());
        }
    }
}

#[test]
fn earlier_questions_change_neither_the_answer_nor_the_route() {
    let mut dice = Dice(2);
    for grid in large_grids() {
        let (open, mut solver) = (open_cells(&grid), Solver::new(&grid));
        for _ in 0..60 {
            let [from, to, other] = [(); 3].map(|()| open[dice.below(open.len())]);
            let case = Case { grid: grid.clone(), from, to };
            assert_answer(&mut solver, &case, case.distance());
            assert_eq!(solver.shortest(from, to), Solver::new(&grid).shortest(from, to));
            let goals = [to, other];
            assert_eq!(solver.nearest(from, &goals), Solver::new(&grid).nearest(from, &goals));
        }
    }
}

#[test]
fn nearest_goes_to_the_nearest_goal() {
    let mut dice = Dice(3);
    for grid in large_grids().into_iter().chain((0..100).map(|seed| Case::seeded(seed, 6).grid)) {
        let (open, mut solver) = (open_cells(&grid), Solver::new(&grid));
        for count in (0..5).cycle().take(15) {
            let from = open[dice.below(open.len())];
            let goals: Vec<Cell> = (0..count).map(|_| open[dice.below(open.len())]).collect();
            let distance = |&to: &Cell| Case { grid: grid.clone(), from, to }.distance();
            let moves = goals.iter().filter_map(distance).min();
            let route = solver.nearest(from, &goals).unwrap();
            assert_eq!(route.is_some(), moves.is_some(), "{from} {goals:?} {grid:?}");
            let answer =
                route.clone().map_or(Answer::Impossible(Reason::Disconnected), Answer::Found);
            assert_eq!(solver.shortest_within(from, &goals, &Budget::default()), Ok(answer));
            if let Some(route) = route {
                assert!(route.start() == from && goals.contains(&route.end()));
                assert_eq!(route.check(&grid, route.end(), moves), Ok(()));
            }
        }
    }
}

#[test]
fn nearest_takes_very_many_goals() {
    let grid = Grid::from_fn(1000, 1000, |_| true).unwrap();
    let goals: Vec<Cell> = open_cells(&grid).into_iter().filter(|cell| cell.col >= 500).collect();
    let route = Solver::new(&grid).nearest((3, 0), &goals).unwrap().unwrap();
    assert_eq!((route.moves(), route.end()), (500, Cell::new(3, 500)));
}

#[test]
fn a_spent_budget_leaves_a_route_undecided() {
    let (case, token) = (Case::drawn("S.D"), CancelToken::new());
    token.cancel();
    for (budget, limit) in [
        (Budget::default().time(Duration::ZERO), Limit::Time),
        (Budget::default().cancel_token(token), Limit::Cancelled),
    ] {
        let answer = Solver::new(&case.grid).shortest_within(case.from, &[case.to], &budget);
        assert!(matches!(answer, Ok(Answer::Undecided(stopped)) if stopped.limit == limit));
    }
}

/// The bound is the test: it compiles only while a solver has these traits.
const _: fn(&Solver) -> &(dyn Send + Sync + Unpin + UnwindSafe + RefUnwindSafe) = |solver| solver;

#[test]
fn rows_and_columns_are_not_swapped() {
    let case = Case::drawn("S..#. ##..D");
    let route = Solver::new(&case.grid).shortest((0, 0), (1, 4)).unwrap().unwrap();
    assert_eq!(route.to_string(), "RRDRR");
    let swapped = Solver::new(&case.grid).distance((0, 0), (4, 1));
    assert!(matches!(swapped, Err(Error::OffGrid { .. })));
}

#[test]
fn open_rooms_have_routes() {
    for (rows, cols) in [(2, 2), (5, 9), (40, 40), (50, 20), (300, 200)] {
        let grid = Grid::from_fn(rows, cols, |_| true).unwrap();
        let case = Case { grid, from: Cell::new(rows - 1, 0), to: Cell::new(0, cols - 1) };
        assert_moves(&case, Some((rows + cols - 2) as u64));
    }
}

#[test]
fn a_loop_is_taken_the_short_way() {
    assert_moves(&Case::drawn("..... .###. S..#. ##.#D ##..."), Some(7));
    assert_moves(&Case::drawn("...... .####. .S..#D .####. ......"), Some(10));
}

#[test]
fn an_end_on_a_wall_is_an_error() {
    let mut solver = Solver::new(&Case::drawn("S#D ...").grid);
    let (open, wall) = (Cell::new(0, 0), Cell::new(0, 1));
    for (from, to) in [(open, wall), (wall, open), (wall, wall)] {
        let errors = [
            solver.shortest(from, to).err(),
            solver.distance(from, to).err(),
            solver.nearest(from, &[open, to]).err(),
            solver.shortest_within(from, &[to], &Budget::default()).err(),
        ];
        for error in errors {
            assert!(matches!(error, Some(Error::OnWall { cell, .. }) if cell == wall));
        }
    }
}

#[test]
fn start_equal_to_goal_takes_no_moves() {
    for maze in ["S", "S. ..", "### #S# ###"] {
        assert_moves(&Case::drawn(maze), Some(0));
    }
}

#[test]
fn adjacent_ends_take_one_move() {
    for maze in ["SD", "DS", "S D", "D S", "... .SD"] {
        assert_moves(&Case::drawn(maze), Some(1));
    }
}

#[test]
fn a_long_corridor_does_not_overflow_the_stack() {
    for (rows, cols) in [(1, 200_000), (200_000, 1)] {
        let grid = Grid::from_fn(rows, cols, |_| true).unwrap();
        let case = Case { grid, from: Cell::new(0, 0), to: Cell::new(rows - 1, cols - 1) };
        assert_moves(&case, Some(199_999));
    }
    let is_open = |Cell { row, col }| row % 2 == 0 || col == [499, 0][row / 2 % 2];
    let grid = Grid::from_fn(801, 500, is_open).unwrap();
    assert_moves(&Case { grid, from: Cell::new(0, 0), to: Cell::new(800, 499) }, Some(200_899));
}
