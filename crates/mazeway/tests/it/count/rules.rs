//! Counts under rules, where brute force cannot follow: published ones, and sums that must agree.

use std::collections::BTreeMap;

use mazeway::generate::{self, Kind};
use mazeway::{Answer, Budget, Cell, Count, Grid, Rules, Solver};

use crate::oracle::{Case, Dice, open_cells};

fn room(side: usize) -> Grid {
    Grid::from_fn(side, side, |_| true).unwrap()
}

fn total(grid: &Grid, rules: &Rules) -> Count {
    Solver::new(grid).under(rules).unwrap().count(&Budget::default()).unwrap().found().unwrap()
}

fn exactly(grid: &Grid, rules: &Rules, moves: u64) -> Count {
    let answer = Solver::new(grid).under(rules).unwrap().count_exact(moves, &Budget::default());
    answer.unwrap().found().unwrap()
}

/// The routes under each of these rules, together, by length.
fn table(grid: &Grid, all: impl IntoIterator<Item = Rules>) -> BTreeMap<u64, Count> {
    let (mut solver, mut sums) = (Solver::new(grid), BTreeMap::<u64, Count>::new());
    for rules in all {
        let answer = solver.under(&rules).unwrap().count_by_length(&Budget::default());
        for (moves, count) in answer.unwrap().found().unwrap() {
            let sum = sums.entry(moves).or_default();
            *sum = [&*sum, &count].into_iter().sum();
        }
    }
    sums
}

#[test]
fn covering_routes_give_the_published_counts() {
    let published = [
        ("A000532", 6, Rules::between((0, 0), (5, 0)), 1770),
        ("A001184", 7, Rules::between((0, 0), (6, 6)), 111_712),
        ("A145157", 6, Rules::starting_at((0, 0)), 22_144),
        ("A096969", 5, Rules::anywhere(), 8648),
        ("A003763, each way round", 8, Rules::round((0, 0)), 2 * 4_638_576),
        ("A003763, from inside", 8, Rules::round((3, 5)), 2 * 4_638_576),
    ];
    for (sequence, side, rules, count) in published {
        assert_eq!(total(&room(side), &rules.cover()), count.into(), "{sequence}");
    }
}

#[test]
fn short_routes_to_anywhere_on_open_ground_give_oeis_a001411() {
    let published = [1, 4, 12, 36, 100, 284, 780, 2172, 5916, 16_268, 44_100];
    for (moves, count) in (0..).zip(published) {
        assert_eq!(exactly(&room(200), &Rules::starting_at((90, 110)), moves), count.into());
    }
}

#[test]
fn a_free_end_counts_what_every_cell_does_as_a_fixed_one() {
    let mut dice = Dice(3);
    for (side, walls, thin_walls) in [(6, 5, 5), (8, 25, 0), (9, 38, 0), (8, 0, 40), (8, 10, 30)] {
        let Case { grid, from, to } = Case::random(&mut dice, side, side, walls, thin_walls);
        let cells = open_cells(&grid);
        let rules: [&dyn Fn(Rules) -> Rules; 3] =
            [&|rules| rules, &|rules| rules.visit(to), &|rules| rules.via(to)];
        for with in rules {
            let each = table(&grid, cells.iter().map(|&cell| with(Rules::between(from, cell))));
            assert_eq!(table(&grid, [with(Rules::starting_at(from))]), each, "{grid:?}");
            assert_eq!(table(&grid, [with(Rules::ending_at(from))]), each, "{grid:?}");
            let each = table(&grid, cells.iter().map(|&cell| with(Rules::starting_at(cell))));
            assert_eq!(table(&grid, [with(Rules::anywhere())]), each, "{grid:?}");
            assert_eq!(total(&grid, &with(Rules::anywhere())), each.values().sum(), "{grid:?}");
        }
    }
}

#[test]
fn visits_come_in_some_order_and_a_waypoint_at_some_time() {
    let (grid, a, b) = (room(6), (1, 4), (3, 1));
    for ends in [Rules::between((0, 0), (4, 5)), Rules::ending_at((2, 2)), Rules::round((5, 3))] {
        let via = |first, second| ends.clone().via(first).via(second);
        let visits = table(&grid, [ends.clone().visit(a).visit(b)]);
        assert_eq!(table(&grid, [via(a, b), via(b, a)]), visits, "{ends:?}");
        let pinned = (0..36).map(|moves| ends.clone().via_at(a, moves).via(b));
        assert_eq!(table(&grid, pinned), table(&grid, [via(a, b)]), "{ends:?}");
    }
}

#[test]
fn counts_of_many_words_agree_between_the_two_rules() {
    let Case { grid, .. } = Case::random(&mut Dice(8), 5, 150, 3, 0);
    let cells = open_cells(&grid);
    let (from, to) = (cells[0], cells[cells.len() - 1]);
    // A route passes a cell or else is one of the maze without it.
    let gate = *cells.iter().find(|cell| (cell.row, cell.col / 10) == (2, 7)).unwrap();
    let without = Grid::from_fn(5, 150, |cell| grid.is_open(cell) && cell != gate).unwrap();
    let rules = Rules::between(from, to);
    let parts = [total(&without, &rules), total(&grid, &rules.clone().via(gate))];
    assert!(parts[1].to_u128().is_none());
    assert_eq!(total(&grid, &rules), parts.iter().sum());
}

#[test]
fn a_large_maze_of_corridors_is_counted_with_free_ends_in_little_memory() {
    let maze = generate::maze(Kind::Perfect, 301, 301, 1).unwrap();
    let (grid, cells) = (maze.grid(), open_cells(maze.grid()).len() as u64);
    let count = |rules| {
        let answer =
            Solver::new(grid).under(&rules).unwrap().count(&Budget::default().memory(20 << 20));
        answer.unwrap().found()
    };
    assert_eq!(count(Rules::starting_at(maze.start())), Some(cells.into()));
    assert_eq!(count(Rules::anywhere()), Some((cells * cells).into()));
    assert_eq!(exactly(grid, &Rules::anywhere(), 1), (2 * (cells - 1)).into());
}

#[test]
fn short_routes_by_waypoints_are_counted_on_a_maze_too_wide_for_a_total() {
    let (grid, via) = (room(40), Cell::new(10, 10));
    let rules = Rules::between((0, 0), (39, 39)).via(via);
    // The shortest routes of each leg are its orders of moves: 20 choose 10, and 58 choose 29.
    let shortest = exactly(&grid, &rules, 78).to_u128();
    assert_eq!(shortest, Some(184_756 * 30_067_266_499_541_040));
    let pinned =
        [20, 22].map(|pin| exactly(&grid, &Rules::between((0, 0), (39, 39)).via_at(via, pin), 80));
    assert_eq!(exactly(&grid, &rules, 80), pinned.iter().sum());
    let answer = Solver::new(&grid).under(&rules).unwrap().count(&Budget::default()).unwrap();
    assert!(matches!(answer, Answer::Undecided(stopped) if !stopped.could_go_further()));
}
