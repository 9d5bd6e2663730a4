use std::collections::HashSet;

use super::{Step, start};
use crate::model::{Budget, Cases, Grid, Limit, Meter, Route, Rules};
use crate::oracle::Dice;
use crate::ruled_oracle::RuledCase;
use crate::search::propagation::Propagation;

/// Every route under covering rules, found in spells of so much `work`, if the search takes them.
fn listed(grid: &Grid, rules: &Rules, work: u64) -> Option<HashSet<Route>> {
    let meter = Meter::start(&Budget::default());
    let cases = Cases::new(grid, rules, None).ok().filter(|cases| !cases.is_loop)?;
    let (mut search, mut routes) = (start(&cases.problems[0], &meter).unwrap()?, HashSet::new());
    loop {
        match search.resume(work, &meter).unwrap() {
            Step::Route(route) => routes.extend([route]),
            Step::Exhausted => return Some(routes),
            Step::Paused => {}
        }
    }
}

fn room(rows: usize, cols: usize) -> Grid {
    Grid::from_fn(rows, cols, |_| true).unwrap()
}

/// The routes under covering rules, by the other search.
fn by_learning(grid: &Grid, rules: &Rules) -> impl Iterator<Item = Route> + use<> {
    let meter = Meter::start(&Budget::default());
    let problem = &Cases::new(grid, rules, None).unwrap().problems[0];
    let mut search = Propagation::new(problem, &meter).unwrap();
    std::iter::from_fn(move || search.next_route(&meter).unwrap())
}

/// A Numbrix or a Zip that `route` solves, with so many of its cells in 100 as clues.
fn puzzle_along(route: &Route, is_zip: bool, percent: usize, dice: &mut Dice) -> Rules {
    let clues = (0..).zip(route.cells()).filter(|_| dice.below(100) < percent);
    let rules = if is_zip {
        clues.fold(Rules::between(route.start(), route.end()), |rules, clue| rules.via(clue.1))
    } else {
        clues.fold(Rules::anywhere(), |rules, (moves, cell)| rules.via_at(cell, moves))
    };
    rules.cover()
}

#[test]
fn lists_what_brute_force_does() {
    let mut seen = [0; 2];
    for seed in 0..6000 {
        let (RuledCase { grid, rules }, dice) = (RuledCase::seeded(seed, 4), &mut Dice(seed));
        let free = RuledCase { grid: grid.clone(), rules: Rules::anywhere().cover() };
        let along = if seed % 4 == 0 { free.routes().pop() } else { None };
        let rules = along.map_or(rules.cover(), |it| puzzle_along(&it, seed % 8 == 0, 25, dice));
        let case = RuledCase { grid, rules };
        if let Some(found) = listed(&case.grid, &case.rules, 1 + seed % 50) {
            assert_eq!(found, HashSet::from_iter(case.routes()), "{case:?}");
            seen[usize::from(found.is_empty())] += 1;
        }
    }
    assert!(seen.iter().all(|&count| count > 30), "{seen:?}");
}

#[test]
fn counts_the_published_number() {
    // OEIS A000532.
    let routes = listed(&room(6, 6), &Rules::between((0, 0), (5, 0)).cover(), u64::MAX);
    assert_eq!(routes.unwrap().len(), 1770);
}

/// The sizes reach each width of a set, its last label, and restarts.
#[test]
fn agrees_with_clause_learning() {
    let mut compared = 0;
    for (rows, cols, percent) in
        [(7, 7, 14), (8, 9, 20), (8, 16, 55), (3, 43, 55), (16, 16, 55), (15, 19, 75), (16, 32, 45)]
    {
        let grid = room(rows, cols);
        for (seed, route) in (0..12).zip(by_learning(&grid, &Rules::anywhere().cover())) {
            let rules = puzzle_along(&route, seed % 2 == 0, percent, &mut Dice(seed));
            let expected = HashSet::from_iter(by_learning(&grid, &rules).take(100));
            if expected.len() < 100
                && let Some(found) = listed(&grid, &rules, u64::MAX)
            {
                assert!(found.contains(&route), "{rules:?}");
                assert_eq!(found, expected, "{rules:?}");
                compared += 1;
            }
        }
    }
    assert!(compared > 60, "{compared}");
}

#[test]
fn books_the_copies_that_it_keeps() {
    let rules = Rules::between((0, 0), (19, 0)).cover();
    let problem = &Cases::new(&room(20, 20), &rules, None).unwrap().problems[0];
    let meter = Meter::start(&Budget::default().memory(200_000));
    let mut search = start(problem, &meter).unwrap().unwrap();
    assert_eq!(search.resume(u64::MAX, &meter).err(), Some(Limit::Memory));
}
