//! Slabs and components after changes, each alone.

use std::sync::Arc;

use super::{assert_engine, barred, cases, divide, grids};
use crate::model::{Cell, Direction, Grid, Limit};
use crate::oracle::{Case, Dice};
use crate::shortest::{Poller, Shortest, choice::Chosen, doors::Doors, unlimited};

/// Flips a cell other than the first, so that one stays open.
fn flip_any(grid: &mut Grid, dice: &mut Dice) -> Cell {
    let cell = grid.cell(1 + dice.below(grid.cells() - 1));
    grid.set_wall(cell, grid.is_open(cell));
    cell
}

fn chosen(engines: &Shortest) -> &Chosen {
    engines.scratch.as_ref().unwrap().chosen.as_ref().unwrap()
}

#[test]
fn repaired_slabs_agree_with_plain_search() {
    let mut dice = Dice(1);
    for mut grid in grids(0).filter(|grid| grid.cells() > 1).step_by(5) {
        grid.set_wall(Cell::new(0, 0), false);
        let mut slabs = divide(&grid, usize::MAX).unwrap();
        for flips in [1, 3, 150] {
            for _ in 0..flips {
                slabs.flip(flip_any(&mut grid, &mut dice)).unwrap();
            }
            assert_engine(&grid, Doors::new(Arc::new(slabs.clone()), grid.cols()));
        }
    }
}

#[test]
fn undone_changes_leave_no_more_slabs_than_the_bands_make() {
    let mut dice = Dice(2);
    for (mut grid, is_empty) in
        [(Grid::from_fn(96, 96, |_| true).unwrap(), true), (barred(&mut dice, 96, 96), false)]
    {
        let mut slabs = divide(&grid, usize::MAX).unwrap();
        let before = slabs.count();
        for _ in 0..5000 {
            let cell = flip_any(&mut grid, &mut dice);
            grid.set_wall(cell, grid.is_open(cell));
            slabs.flip(cell).and_then(|_| slabs.flip(cell)).unwrap();
        }
        assert!(slabs.count() <= before + if is_empty { 12 } else { 50 }, "{}", slabs.count());
        assert_engine(&grid, Doors::new(Arc::new(slabs), grid.cols()));
    }
}

#[test]
fn a_change_and_a_question_do_not_set_up_again() {
    let mut dice = Dice(3);
    let halls = barred(&mut dice, 600, 600);
    let [scattered, thin] =
        [(10, 0), (0, 20)].map(|(blocked, thin)| Case::random(&mut dice, 600, 600, blocked, thin));
    for grid in [halls, scattered.grid, thin.grid] {
        let (mut engines, mut poller) = (Shortest::new(&grid), Poller::new(&|| Ok(())));
        let is_free = |&cell: &Cell| grid.can_move(cell, Direction::Right);
        let from = (0..).map(|col| Cell::new(300, col)).find(is_free).unwrap();
        for round in 0..200 {
            let (before, cell) = (poller.steps(), Cell::new(dice.below(300), dice.below(600)));
            engines.set_wall(cell, engines.grid().is_open(cell));
            if round % 2 == 0 {
                engines.catch_up(&mut poller).unwrap();
            }
            let to = from.step(Direction::Right);
            assert_eq!(engines.find_distance(from, to, &mut poller), Ok(Some(1)));
            // Any set-up reads every word of the grid.
            let steps = poller.steps() - before;
            assert!(round < 2 || steps < grid.cells() as u64 / 64, "{steps} in round {round}");
        }
    }
}

#[test]
fn a_run_that_gains_too_many_doors_hands_over_to_tiles() {
    let mut engines = Shortest::new(&Grid::from_fn(300, 300, |_| true).unwrap());
    let (from, to) = (Cell::new(0, 0), Cell::new(299, 0));
    for col in 0..70 {
        engines.set_wall(Cell::new(9, 2 * col), true);
        assert_eq!(engines.distance(from, to), Some(301));
        assert_eq!(matches!(chosen(&engines), Chosen::Doors(_)), col < 64);
    }
}

#[test]
fn the_engine_follows_a_map_that_changes_its_kind() {
    let mut engines = Shortest::new(&Grid::from_fn(99, 99, |cell| cell.row == 0).unwrap());
    assert_eq!(engines.distance(Cell::new(0, 0), Cell::new(0, 98)), Some(98));
    assert!(matches!(chosen(&engines), Chosen::Queue));
    (0..99 * 99).for_each(|index| engines.set_wall(Cell::new(index / 99, index % 99), false));
    assert_eq!(engines.distance(Cell::new(0, 0), Cell::new(98, 98)), Some(196));
    assert!(matches!(chosen(&engines), Chosen::Doors(_)));
}

#[test]
fn a_stop_during_repairs_changes_no_later_answer() {
    let mut dice = Dice(4);
    let grid = barred(&mut dice, 150, 150);
    for flips in [3, 60] {
        let mut engines = Shortest::new(&grid);
        engines.distance(Cell::new(0, 0), cases(&grid, 1)[0].to);
        assert!(matches!(chosen(&engines), Chosen::Doors(_)));
        for _ in 0..flips {
            let cell = grid.cell(dice.below(grid.cells()));
            engines.set_wall(cell, engines.grid().is_open(cell));
        }
        let stopped = engines.catch_up(&mut Poller::eager(&|| Err(Limit::Time)));
        assert_eq!(stopped, Err(Limit::Time));
        for case in cases(&engines.grid().clone(), 10) {
            assert_eq!(engines.distance(case.from, case.to), case.distance());
        }
    }
}

#[test]
fn a_known_component_outlives_changes_that_do_not_join_it_to_the_goal() {
    let mut dice = Dice(5);
    let grid = Case::random(&mut dice, 200, 200, 25, 0).grid;
    let grid = Grid::from_fn(200, 200, |cell| {
        cell.col != 150 && (cell.row == 0 || cell.col == 0 || grid.is_open(cell))
    });
    let mut engines = Shortest::new(&grid.unwrap());
    let (from, to) = (Cell::new(0, 0), Cell::new(0, 199));
    assert_eq!(unlimited(|poller| engines.find_distance(from, to, poller)), None);
    for _ in 0..1000 {
        let cell = Cell::new(1 + dice.below(199), dice.below(150));
        engines.set_wall(cell, engines.grid().is_open(cell));
        assert!(engines.components.separate(0, 199));
    }
    engines.set_wall(Cell::new(0, 150), false);
    assert_eq!(engines.distance(from, to), Some(199));
}
