//! Mazes far too large for brute force, where the answer is known another way.

use std::collections::HashSet;

use mazeway::{Cell, Grid, Rules, Solver};

use super::{budget, decided, listed};
use crate::oracle::{Case, Dice};

fn room(side: usize) -> Solver {
    Solver::new(&Grid::from_fn(side, side, |_| true).unwrap())
}

#[test]
fn a_room_is_covered_whatever_the_ends() {
    for rules in [
        Rules::starting_at((0, 0)),
        Rules::starting_at((31, 17)),
        Rules::ending_at((1, 0)),
        Rules::anywhere(),
        Rules::round((0, 0)),
        Rules::round((20, 21)),
        Rules::between((3, 4), (40, 40)),
    ] {
        let route = decided(room(60).under(&rules.clone().cover()).unwrap().shortest(&budget()));
        assert_eq!(route.unwrap().moves(), 3599 + u64::from(rules.is_loop()));
    }
}

#[test]
fn a_leg_goes_round_the_end_of_one_that_it_would_cross() {
    // The legs form a plus. Going round the start takes the last leg 11 rows up, and back.
    let rules = Rules::between((20, 30), (30, 55)).via((55, 30)).via((30, 5));
    let route = decided(room(60).under(&rules).unwrap().shortest(&budget())).unwrap();
    assert_eq!(route.moves(), 35 + 50 + 50 + 22);
}

#[test]
fn stops_are_passed_at_any_length_in_a_cluttered_maze() {
    let grid = Case::random(&mut Dice(4), 80, 80, 15, 0).grid;
    let is_roomy =
        |cell: &Cell| (0..9).all(|at| grid.is_open((cell.row + at / 3 - 1, cell.col + at % 3 - 1)));
    let near = |row, col| (col..).map(|col| Cell::new(row, col)).find(is_roomy).unwrap();
    let [from, to, a, b, c] = [near(5, 5), near(70, 60), near(10, 55), near(60, 8), near(40, 40)];
    let mut solver = Solver::new(&grid);
    let pin = solver.distance(from, a).unwrap().unwrap() + 200;
    for rules in [
        Rules::between(from, to).visit(a).visit(b).visit(c),
        Rules::between(from, to).via(a).via(b).via(c),
        Rules::between(from, to).via_at(a, pin).visit(b),
        Rules::starting_at(from).via(a).via(b),
        Rules::ending_at(to).via_at(a, pin).via(b),
        Rules::anywhere().visit(a).visit(b),
        Rules::round(from).via(a).via(to).via(b),
    ] {
        let mut ruled = solver.under(&rules).unwrap();
        let shortest = decided(ruled.shortest(&budget())).unwrap().moves();
        for moves in [shortest + 40, shortest + 3000] {
            assert!(decided(ruled.exact(moves, &budget())).is_some(), "{moves} {rules:?}");
        }
    }
}

#[test]
fn a_listing_begins_at_once_where_routes_are_countless() {
    let across = || Rules::between((0, 0), (39, 38));
    for (rules, moves) in [
        (across(), None),
        (across(), Some(901)),
        (across().cover(), None),
        (across().via((30, 3)).via((3, 30)), Some(501)),
        (Rules::round((7, 7)).cover(), None),
        (Rules::anywhere().visit((9, 9)), Some(1200)),
    ] {
        let routes = listed(room(40).under(&rules).unwrap().routes(moves), 50);
        assert_eq!(HashSet::<&_>::from_iter(&routes).len(), 50, "{rules:?}");
    }
}
