//! Walls and costs that change between questions.

use mazeway::planner::{Diagonals, Error, Movement, Planner, Terrain};
use mazeway::{Cell, Direction, Grid};

use super::dijkstra::{World, pick, weight};
use crate::oracle::{Case, Dice, open_cells};

#[test]
fn answers_follow_every_change_and_earlier_clones_do_not() {
    for seed in 0..150 {
        let dice = &mut Dice(seed);
        let (rows, cols, thin) = (2 + dice.below(20), 2 + dice.below(20), pick(dice, &[0, 0, 10]));
        let all_open = Case::random(dice, rows, cols, 0, thin).grid;
        let mut world = World::plain(all_open.clone());
        match seed % 3 {
            0 => world.diagonals = Some(Diagonals::Clear),
            _ => world = world.with_any_costs(dice),
        }
        let (mut planner, mut is_open) = (world.planner(), vec![true; rows * cols]);
        for round in 0..6 {
            let (mut clone, before) = (planner.clone(), world.clone());
            for _ in 0..1 + dice.below(rows * cols / 3) {
                let cell = Cell::new(dice.below(rows), 1 + dice.below(cols - 1));
                let index = world.index(cell);
                if round < 4 || dice.below(2) == 0 {
                    is_open[index] ^= true;
                    planner.set_wall(cell, !is_open[index]).unwrap();
                } else {
                    let costs = [1000, 1000, 7000, 250, 1, 80_000_000, 5_000_000_000_000_000];
                    (world.costs[index], is_open[index]) =
                        (pick(dice, &costs[..2 + seed as usize % 6]), true);
                    planner.set_cost(cell, weight(world.costs[index])).unwrap();
                }
            }
            let way =
                |a: Cell, b: Cell| if a.row == b.row { Direction::Right } else { Direction::Down };
            world.grid = Grid::from_fn(rows, cols, |cell| is_open[world.index(cell)])
                .unwrap()
                .with_walls(|a, b| !all_open.can_move(a, way(a, b)));
            world.examine(&mut planner, dice);
            before.examine(&mut clone, dice);
        }
    }
}

#[test]
fn opening_a_cell_brings_diagonals_to_a_maze_that_had_no_room_for_any() {
    let grid = Case::drawn("S.. .#. ...").grid;
    let mut planner =
        Planner::new(&Terrain::from(&grid), Movement::default().diagonals(Diagonals::Clear));
    assert_eq!(planner.cheapest((0, 0), (2, 2)).unwrap().unwrap().moves(), 4);
    planner.set_wall((1, 1), false).unwrap();
    assert_eq!(planner.cheapest((0, 0), (2, 2)).unwrap().unwrap().moves(), 2);
    assert_eq!(open_cells(&grid).len(), 8);
}

#[test]
fn a_cell_keeps_its_cost_while_it_is_shut() {
    let terrain = Terrain::from_slice(1, 4, &[2, 5, 0, 3]).unwrap();
    let mut planner = Planner::new(&terrain, Movement::default());
    planner.set_cost((0, 1), f64::INFINITY).unwrap();
    assert_eq!(planner.terrain().cost((0, 1)), None);
    planner.set_wall((0, 1), false).unwrap();
    planner.set_wall((0, 2), false).unwrap();
    assert_eq!(planner.cost((0, 0), (0, 3)), Ok(Some((5 + 1 + 3).into())));
    assert_eq!(terrain.cost((0, 2)), None);
    assert!(matches!(planner.set_wall((1, 0), true), Err(Error::Grid(_))));
    assert!(matches!(planner.set_cost((0, 4), 1), Err(Error::Grid(_))));
}

#[test]
fn a_cell_that_its_cost_had_shut_opens_with_its_thin_walls() {
    let (start, middle, goal) = (Cell::new(0, 0), Cell::new(0, 1), Cell::new(0, 2));
    let grid = Grid::from_fn(2, 3, |_| true).unwrap().with_walls(|a, b| (a, b) == (middle, goal));
    let terrain = Terrain::from_grid(&grid, |cell| u8::from(cell != middle)).unwrap();
    assert!(!terrain.grid().is_open(middle));
    let mut planner = Planner::new(&terrain, Movement::default());
    planner.set_cost(middle, 1).unwrap();
    assert_eq!(planner.terrain().grid(), &grid);
    assert_eq!(planner.cost(start, goal), Ok(Some(4.into())));
}
