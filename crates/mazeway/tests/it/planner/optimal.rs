//! Every answer is optimal, in any combination of costs, moves and walls.

use mazeway::generate::{self, Kind};
use mazeway::planner::Diagonals;
use mazeway::{Cell, Grid};

use super::dijkstra::{World, pick};
use crate::oracle::{Case, Dice};

#[test]
fn small_worlds_of_every_kind() {
    for seed in 0..1500 {
        let world = World::seeded(seed, 9);
        world.examine(&mut world.planner(), &mut Dice(seed));
    }
}

#[test]
fn worlds_of_several_tiles_asked_twice() {
    for seed in 0..250 {
        let world = World::seeded(seed, 50);
        let (mut planner, mut dice) = (world.planner(), Dice(seed));
        world.examine(&mut planner, &mut dice);
        world.examine(&mut planner, &mut dice);
    }
}

#[test]
fn sides_that_end_on_or_beside_the_edge_of_a_tile_or_a_word() {
    let dice = &mut Dice(1);
    for long in [8, 15, 16, 17, 30, 31, 32, 61, 62, 63, 64, 65, 126, 127, 129] {
        for (rows, cols) in [(long, 16), (8, long), (long, 4), (1, long), (long, 2)] {
            let blocked = pick(dice, &[0, 3, 20]);
            let plain = World::plain(Case::random(dice, rows, cols, blocked, 0).grid);
            let diagonal = World { diagonals: Some(Diagonals::Clear), ..plain.clone() };
            for world in [diagonal, plain.clone().with_any_costs(dice), plain] {
                world.examine(&mut world.planner(), dice);
            }
        }
    }
}

#[test]
fn clear_diagonals_among_rectangles_and_scattered_walls() {
    for seed in 0..60 {
        let dice = &mut Dice(seed);
        let (rows, cols) = (20 + dice.below(70), 20 + dice.below(70));
        let (scale, blocked) = (pick(dice, &[1, 1, 2, 5]), pick(dice, &[1, 10, 25, 35]));
        let small = Case::random(dice, rows / scale + 1, cols / scale + 1, blocked, 0).grid;
        let grid = Grid::from_fn(rows, cols, |at| small.is_open((at.row / scale, at.col / scale)));
        let world = World {
            diagonals: Some(Diagonals::Clear),
            diagonal_cost: pick(dice, &[None, None, Some(1000), Some(1500), Some(2000)]),
            ..World::plain(grid.unwrap())
        };
        let (mut planner, cells) = (world.planner(), world.some_open_cells(dice, 40));
        let totals = world.totals(&cells[..1]);
        for &to in &cells {
            world.assert_best(
                planner.cheapest(cells[0], to).unwrap().as_ref(),
                cells[0],
                &[to],
                &totals,
            );
        }
    }
}

#[test]
fn a_winding_corridor_with_a_turn_at_almost_every_move() {
    // Staircases that run side by side, joined at alternate ends.
    let is_open = |Cell { row, col }| (row + col) % 4 < 2 || row % 39 == 0 && (row + col) % 8 < 6;
    let plain = World::plain(Grid::from_fn(40, 40, is_open).unwrap());
    let dice = &mut Dice(2);
    for _ in 0..30 {
        let world = plain.clone().with_any_costs(dice);
        world.examine(&mut world.planner(), dice);
    }
    plain.examine(&mut plain.planner(), dice);
}

#[test]
fn fields_of_several_starts_or_none() {
    for seed in 0..200 {
        let mut world = World::seeded(seed, 36);
        if seed % 3 == 0 {
            world = World::plain(world.grid);
        }
        let starts = world.some_open_cells(&mut Dice(seed), seed as usize % 5);
        let field = world.planner().distances(&starts).unwrap();
        world.assert_field(&field, &world.totals(&starts));
        assert!(starts.iter().all(|&start| field.get(start) == Some(0.into())));
        assert_eq!(field.get((0, world.grid.cols())), None);
    }
}

#[test]
fn mazes_of_corridors_with_either_kind_of_wall() {
    for seed in 0..48 {
        let dice = &mut Dice(seed);
        let grid = match seed % 3 {
            0 => generate::maze(Kind::Perfect, 47, 49, seed).unwrap().grid().clone(),
            1 => generate::maze(Kind::Braided, 47, 49, seed).unwrap().grid().clone(),
            _ => Case::random(dice, 46, 48, 0, 42).grid,
        };
        let mut world = World::plain(grid).with_any_costs(dice);
        if seed % 4 != 0 {
            let palette =
                pick(dice, &[&[1000][..], &[1000, 2000], &[1000, 5000, 63_000], &[100, 300]]);
            world.costs.fill_with(|| pick(dice, palette));
            (world.diagonals, world.turn_cost, world.fewest_turns) = (None, 0, dice.below(2) == 0);
        }
        world.examine(&mut world.planner(), dice);
    }
}
