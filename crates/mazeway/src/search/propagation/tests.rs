use std::collections::HashSet;

use super::{Propagation, Step};
use crate::model::{Budget, Cases, Cell, Grid, Limit, Meter, Route, Rules};
use crate::oracle::Dice;
use crate::ruled_oracle::RuledCase;

/// Every route under covering rules, found in spells of so much `work`.
fn listed(grid: &Grid, rules: &Rules, seed: u64, work: u64) -> Vec<Route> {
    let meter = Meter::start(&Budget::default().seed(seed));
    let Ok(cases) = Cases::new(grid, rules, None) else { return Vec::new() };
    let mut routes = Vec::new();
    for problem in &cases.problems {
        let mut search = Propagation::new(problem, &meter).unwrap();
        loop {
            match search.resume(work, &meter).unwrap() {
                Step::Route(route) => routes.push(cases.completed(route)),
                Step::Exhausted => break,
                Step::Paused => {}
            }
        }
    }
    if cases.is_up_to_reversal {
        routes.extend(routes.clone().iter().map(Route::reversed));
    }
    routes
}

fn assert_same(found: Vec<Route>, expected: Vec<Route>, case: &RuledCase) {
    assert_eq!(found.len(), expected.len(), "{case:?}");
    assert_eq!(HashSet::<Route>::from_iter(found), HashSet::from_iter(expected), "{case:?}");
}

fn room(rows: usize, cols: usize) -> Grid {
    Grid::from_fn(rows, cols, |_| true).unwrap()
}

/// Rules that `route` obeys, with one cell in `rarity` as a waypoint.
fn rules_along(route: &Route, rarity: usize, dice: &mut Dice) -> Rules {
    let mut rules = match dice.below(4) {
        0 => Rules::anywhere(),
        1 => Rules::starting_at(route.start()),
        2 => Rules::ending_at(route.end()),
        _ => Rules::between(route.start(), route.end()),
    };
    let pins = dice.below(3);
    for (moves, cell) in (0..).zip(route.cells()) {
        if dice.below(rarity) == 0 {
            rules = if dice.below(2) < pins { rules.via_at(cell, moves) } else { rules.via(cell) };
        }
    }
    rules.cover()
}

#[test]
fn lists_what_brute_force_does() {
    let mut with_routes = 0;
    for seed in 0..3000 {
        let RuledCase { grid, rules } = RuledCase::seeded(seed, 4);
        let case = RuledCase { grid, rules: rules.cover() };
        let expected = case.routes();
        with_routes += usize::from(!expected.is_empty());
        assert_same(listed(&case.grid, &case.rules, seed, 1 + seed % 50), expected, &case);
    }
    assert!(with_routes > 300, "{with_routes}");
}

#[test]
fn counts_the_published_numbers() {
    let count = |side, rules: Rules| {
        let routes = listed(&room(side, side), &rules.cover(), 0, u64::MAX);
        assert_eq!(routes.iter().collect::<HashSet<_>>().len(), routes.len());
        routes.len()
    };
    // OEIS A000532, A145157, A096969 and A003763.
    assert_eq!(count(6, Rules::between((0, 0), (5, 0))), 1770);
    assert_eq!(count(6, Rules::starting_at((0, 0))), 22144);
    assert_eq!(count(5, Rules::anywhere()), 8648);
    assert_eq!(count(6, Rules::round((2, 2))), 2 * 1072);
}

/// Rooms are where conflicts and learning happen, which the small mazes above seldom reach.
#[test]
fn waypoints_pick_out_the_routes_of_a_room_that_obey_them() {
    let grid = room(5, 5);
    let all = listed(&grid, &Rules::anywhere().cover(), 0, u64::MAX);
    let walks: Vec<Vec<Cell>> = all.iter().map(|route| route.cells().collect()).collect();
    for seed in 0..150 {
        let dice = &mut Dice(seed);
        let rules = rules_along(&all[dice.below(all.len())], 6, dice);
        let case = RuledCase { grid: grid.clone(), rules };
        let expected = all.iter().zip(&walks).filter(|(_, walk)| case.allows(walk));
        let expected = expected.map(|(route, _)| route.clone()).collect();
        assert_same(listed(&grid, &case.rules, seed, 1000), expected, &case);
    }
}

#[test]
fn labels_carry_from_word_to_word() {
    let meter = Meter::start(&Budget::default());
    let grid = room(12, 14);
    let free = &Cases::new(&grid, &Rules::anywhere().cover(), None).unwrap().problems[0];
    let mut search = Propagation::new(free, &meter).unwrap();
    for seed in 0..20 {
        let route = search.next_route(&meter).unwrap().unwrap();
        let rules = rules_along(&route, 2, &mut Dice(seed));
        let found = listed(&grid, &rules, seed, u64::MAX);
        assert!(found.contains(&route), "{rules:?}");
        found.iter().for_each(|route| rules.check(&grid, route, None).unwrap());
    }
}

#[test]
fn is_refused_before_it_takes_too_much_memory() {
    let rules = Rules::anywhere().via_at((1, 1), 40).cover();
    let problem = &Cases::new(&room(1000, 1000), &rules, None).unwrap().problems[0];
    let refusal = Propagation::new(problem, &Meter::start(&Budget::default())).err();
    assert_eq!(refusal, Some(Limit::Memory));
}
