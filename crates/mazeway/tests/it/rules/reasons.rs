//! A "no" under rules says why, where that is simple.

use mazeway::{Answer, Grid, Rules, Solver};

use super::budget;
use crate::oracle::Case;

fn reason(grid: &Grid, rules: Rules) -> String {
    match Solver::new(grid).under(&rules).unwrap().longest(&budget()).unwrap() {
        Answer::Impossible(reason) => reason.to_string(),
        answer => panic!("{answer:?}"),
    }
}

#[test]
fn simple_reasons_are_given_in_a_maze_too_large_to_search() {
    let room = Grid::from_fn(101, 101, |_| true).unwrap();
    let across = || Rules::between((0, 0), (100, 100));
    for (rules, expected) in [
        (Rules::between((0, 0), (0, 1)).cover(), "5101 cells of one colour and 5100 of the other"),
        (Rules::starting_at((0, 1)).cover(), "5101 cells of one colour and 5100 of the other"),
        (Rules::round((0, 0)).cover(), "a loop has an even number of cells"),
        (across().via_at((5, 5), 8), "cannot be at 5,5 after move 8"),
        (across().via_at((5, 5), 11), "cannot be at 5,5 after move 11"),
        (across().via((5, 5)).via((6, 6)).via((5, 5)), "pass 5,5 twice"),
        (
            Rules::between((0, 50), (50, 100)).via((100, 50)).via((50, 0)),
            "the way from 0,50 to 100,50 would cross the way from 50,0 to 50,100",
        ),
    ] {
        let found = reason(&room, rules);
        assert!(found.contains(expected), "{found}");
    }
}

#[test]
fn walls_that_are_to_blame_are_named() {
    let grid = Case::drawn(".#.#.../S....../..##.../###.###").grid;
    let across = || Rules::between((1, 0), (1, 6));
    for (rules, expected) in [
        (across().visit((0, 2)), "0,2 is in a dead end"),
        (across().visit((3, 3)), "walls cut 3,3 off from 1,0"),
        (across().via((0, 5)).via((2, 1)), "every route pass 2,1 before 0,5"),
        (Rules::starting_at((1, 0)).visit((0, 2)).visit((0, 5)), "different dead ends"),
        (Rules::round((1, 2)), "1,2 is in a dead end"),
    ] {
        let found = reason(&grid, rules);
        assert!(found.contains(expected), "{found}");
    }
}
