//! Questions under rules, against brute force.

mod check;
mod large;
mod nearest;
mod reasons;

use std::collections::{BTreeMap, HashSet};

use mazeway::{Answer, Budget, Count, Error, Grid, Route, Routes, Rules, Solver};

use crate::oracle::Dice;
use crate::ruled_oracle::RuledCase;

fn budget() -> Budget {
    Budget::default().threads(1)
}

/// What was found, or `None` for a proved "no".
fn decided<T: std::fmt::Debug, P: std::fmt::Debug>(
    answer: Result<Answer<T, P>, Error>,
) -> Option<T> {
    let answer = answer.unwrap();
    assert!(!matches!(answer, Answer::Undecided(_)), "{answer:?}");
    answer.found()
}

fn listed(mut routes: Routes, most: usize) -> Vec<Route> {
    std::iter::from_fn(|| decided(routes.next_route(&budget()))).take(most).collect()
}

fn small_cases() -> impl Iterator<Item = (u64, RuledCase)> {
    (0..1600).map(|seed| (seed, RuledCase::seeded(seed, if seed % 8 == 0 { 5 } else { 4 })))
}

#[test]
fn every_question_agrees_with_brute_force() {
    let mut with_routes = 0;
    for (seed, case) in small_cases() {
        let (counts, budget) = (case.counts(), &budget().seed(seed));
        with_routes += usize::from(!counts.is_empty());
        let mut solver = Solver::new(&case.grid);
        let mut ruled = solver.under(&case.rules).unwrap();
        let moves = |route: Option<Route>| {
            route
                .inspect(|route| assert!(case.allows(&Vec::from_iter(route.cells()))))
                .map(|it| it.moves())
        };
        assert_eq!(
            moves(decided(ruled.shortest(budget))),
            counts.keys().next().copied(),
            "{case:?}"
        );
        assert_eq!(
            moves(decided(ruled.longest(budget))),
            counts.keys().last().copied(),
            "{case:?}"
        );
        let lengths = decided(ruled.lengths(budget));
        assert_eq!(lengths.is_some(), !counts.is_empty(), "{case:?}");
        for length in 0..27 {
            let has = counts.contains_key(&length);
            assert!(lengths.iter().all(|it| it.has(length) == Some(has)), "{length} {case:?}");
            assert_eq!(
                moves(decided(ruled.exact(length, budget))),
                has.then_some(length),
                "{case:?}"
            );
        }

        let table: BTreeMap<u64, Count> = counts.iter().map(|(&k, &n)| (k, n.into())).collect();
        assert_eq!(decided(ruled.count(budget)), Some(table.values().sum()), "{case:?}");
        let length = Dice(seed).below(12) as u64;
        let count = table.get(&length).cloned().unwrap_or_default();
        assert_eq!(decided(ruled.count_exact(length, budget)), Some(count), "{length} {case:?}");
        assert_eq!(decided(ruled.count_by_length(budget)), Some(table), "{case:?}");
    }
    assert!(with_routes > 800, "{with_routes}");
}

#[test]
fn a_listing_has_every_route_once() {
    for (seed, case) in small_cases() {
        let mut expected = case.routes();
        let moves = expected.get(Dice(seed).below(2 * expected.len() + 1)).map(Route::moves);
        expected.retain(|route| moves.is_none_or(|moves| moves == route.moves()));
        if expected.len() > 5000 {
            continue;
        }
        let routes = Solver::new(&case.grid).under(&case.rules).unwrap().routes(moves);
        let found = listed(routes, usize::MAX);
        assert_eq!(found.len(), expected.len(), "{moves:?} {case:?}");
        assert_eq!(HashSet::<Route>::from_iter(found), HashSet::from_iter(expected), "{case:?}");
    }
}

#[test]
fn with_a_free_end_the_runs_of_lengths_interleave() {
    let mut solver = Solver::new(&Grid::from_fn(3, 3, |_| true).unwrap());
    let rules = Rules::starting_at((0, 0));
    let lengths = decided(solver.under(&rules).unwrap().lengths(&budget())).unwrap();
    assert_eq!(lengths.feasible, [0..=8, 1..=7]);
    assert!((0..12).all(|moves| lengths.has(moves) == Some(moves <= 8)));
}

#[test]
fn a_stop_on_a_wall_or_off_the_grid_is_a_bad_question() {
    let mut solver = Solver::new(&Grid::from_fn(3, 3, |cell| cell != (1, 1).into()).unwrap());
    let mut error = |rules: Rules| solver.under(&rules).unwrap_err();
    assert!(matches!(error(Rules::anywhere().via((1, 1))), Error::WaypointOnWall { .. }));
    assert!(matches!(error(Rules::anywhere().visit((3, 0))), Error::OffGrid { .. }));
    assert!(matches!(error(Rules::round((1, 1))), Error::OnWall { .. }));
}

#[test]
fn a_maze_of_walls_alone_has_no_route() {
    let mut solver = Solver::new(&Grid::from_fn(2, 2, |_| false).unwrap());
    for rules in [Rules::anywhere(), Rules::anywhere().cover()] {
        let mut ruled = solver.under(&rules).unwrap();
        assert_eq!(decided(ruled.longest(&budget())), None);
        assert_eq!(decided(ruled.count(&budget())), Some(0.into()));
        assert_eq!(listed(ruled.routes(None), 1), []);
    }
}

#[test]
fn absurd_lengths_and_pins_are_impossible() {
    let mut solver = Solver::new(&Grid::from_fn(3, 3, |_| true).unwrap());
    for huge in [u64::MAX, u64::MAX - 1, 1 << 32] {
        for rules in [Rules::anywhere(), Rules::round((0, 0)), Rules::between((0, 0), (2, 2))] {
            assert_eq!(decided(solver.under(&rules).unwrap().exact(huge, &budget())), None);
            for cell in [(0, 0), (1, 1), (2, 2)] {
                let pinned = rules.clone().via_at(cell, huge);
                assert_eq!(decided(solver.under(&pinned).unwrap().lengths(&budget())), None);
            }
        }
    }
}
