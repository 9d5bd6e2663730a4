//! Every question that the legs answer, against brute force.

use std::collections::{BTreeMap, BTreeSet};

use super::*;
use crate::graph::testing::meter;
use crate::model::{Budget, Cases, Grid, Rules};
use crate::ruled_oracle::RuledCase;

/// Each problem of some small mazes under rules, with its routes.
fn problems(count: u64) -> impl Iterator<Item = (Problem, Vec<Route>)> {
    (0..count).flat_map(|seed| {
        let RuledCase { grid, rules } = RuledCase::seeded(seed, 4 + usize::from(seed % 8 == 0));
        let problems = Cases::new(&grid, &rules, None).map_or(Vec::new(), |cases| cases.problems);
        problems.into_iter().map(|problem| {
            let mut routes =
                RuledCase { grid: problem.grid.clone(), rules: rules_of(&problem) }.routes();
            routes.retain(|route| problem.moves.is_none_or(|moves| moves == route.moves()));
            (problem, routes)
        })
    })
}

fn rules_of(problem: &Problem) -> Rules {
    let mut rules = match (problem.from, problem.to) {
        (Some(from), Some(to)) => Rules::between(from, to),
        (Some(from), None) => Rules::starting_at(from),
        (None, Some(to)) => Rules::ending_at(to),
        (None, None) => Rules::anywhere(),
    };
    for waypoint in &problem.via {
        rules = match waypoint.moves {
            Some(moves) => rules.via_at(waypoint.cell, moves),
            None => rules.via(waypoint.cell),
        };
    }
    problem.visits.iter().fold(rules, |rules, &cell| rules.visit(cell))
}

/// The legs in one of the kinds of state: unused slots change nothing but that.
fn legs_of(problem: &Problem, wanted: Option<RangeInclusive<u64>>, kind: usize) -> Option<Legs> {
    let mut legs = Legs::of_lengths(problem, wanted, 0, &meter()).unwrap()?;
    legs.steps.slots = legs.steps.slots.max([0, 17, 33, 49][kind % 4]);
    Some(legs)
}

fn counts(legs: Option<Legs>) -> BTreeMap<u64, usize> {
    let terms = legs.map(|legs| legs.count(&drop, &meter()).unwrap().terms).unwrap_or_default();
    terms.into_iter().map(|(moves, count)| (moves, count.try_into().unwrap())).collect()
}

fn finished<T>(result: Result<Capped<T>, Limit>) -> T {
    let Ok(Capped::Finished(value)) = result else { panic!("the sweep did not finish") };
    value
}

#[test]
fn counts_agree_with_brute_force() {
    for (kind, (problem, routes)) in problems(2500).enumerate() {
        let mut table = BTreeMap::new();
        routes.iter().for_each(|route| *table.entry(route.moves()).or_default() += 1);
        let counted = |wanted| counts(legs_of(&problem, wanted, kind));
        assert_eq!(counted(None).values().sum::<usize>(), routes.len(), "{problem:?}");
        assert_eq!(counted(Some(0..=u64::MAX)), table, "{problem:?}");
        for moves in 0..table.keys().last().unwrap_or(&4) + 2 {
            let one = BTreeMap::from_iter(table.get(&moves).map(|&count| (moves, count)));
            assert_eq!(counted(Some(moves..=moves)), one, "{moves} {problem:?}");
        }
    }
}

#[test]
fn lengths_and_routes_agree_with_brute_force() {
    for (kind, (problem, routes)) in problems(1200).enumerate() {
        let max_moves = [u64::MAX, kind as u64 % 11, u64::MAX][kind % 3];
        let lengths: BTreeSet<u64> =
            routes.iter().map(Route::moves).filter(|&it| it <= max_moves).collect();
        let Some(legs) = legs_of(&problem, Some(0..=max_moves), kind) else {
            assert!(lengths.is_empty(), "{problem:?}");
            continue;
        };
        assert!(finished(legs.lengths(u64::MAX, &meter())).iter().eq(&lengths), "{problem:?}");
        let exact = (0..18).map(|moves| (Aim::Exactly(moves), lengths.get(&moves)));
        for (aim, moves) in
            exact.chain([(Aim::Shortest, lengths.first()), (Aim::Longest, lengths.last())])
        {
            let route = finished(legs.route(aim, u64::MAX, &meter()));
            assert_eq!(route.as_ref().map(Route::moves).as_ref(), moves, "{aim:?} {problem:?}");
            assert!(route.iter().all(|route| routes.contains(route)), "{route:?} {problem:?}");
        }
    }
}

fn problem(grid: &Grid, rules: &Rules) -> Problem {
    Cases::new(grid, rules, None).unwrap().problems.remove(0)
}

#[test]
fn a_pin_may_be_further_than_a_small_field_counts() {
    for pin in [300, 70_000] {
        let grid = Grid::from_fn(2, pin + 1, |cell| cell.row == 0 || cell.col < 3).unwrap();
        let rules = Rules::starting_at((0, 0)).via_at((0, pin - 2), pin as u64);
        // It goes round by the second row in three ways, and then ends on one of three cells.
        let legs = legs_of(&problem(&grid, &rules), None, 0);
        assert_eq!(counts(legs), [(0, 9)].into());
    }
}

#[test]
fn a_sweep_that_is_cut_short_says_why() {
    let grid = Grid::from_fn(5, 6, |cell| cell != (1, 1).into()).unwrap();
    let problem = problem(&grid, &Rules::anywhere().via_at((2, 2), 5).via((4, 0)));
    let legs = Legs::new(&problem, None, 0, &meter()).unwrap().unwrap();
    assert_eq!(legs.lengths(100, &meter()), Ok(Capped::Outgrown));
    assert_eq!(legs.route(Aim::Longest, 100, &meter()), Ok(Capped::Outgrown));

    let all = |budget: &Budget| {
        let meter = &Meter::start(budget);
        let legs = Legs::new(&problem, Some(20), 0, meter)?.unwrap();
        let route = legs.route(Aim::Exactly(17), u64::MAX, meter)?;
        Ok((legs.count(&drop, meter)?.terms, legs.lengths(u64::MAX, meter)?, route))
    };
    let whole: Result<_, Limit> = all(&Budget::default());
    let after = |polls| {
        let mut budget = Budget::default();
        budget.polls = Some(polls);
        all(&budget)
    };
    let mut ends = (0..).map(|n| after(n * n * n));
    assert_eq!(ends.find(|end| *end != Err(Limit::Cancelled)).as_ref(), Some(&whole));
    let mut ends = (0..).map(|n| all(&Budget::default().memory(100 * n * n * n)));
    assert_eq!(ends.find(|end| *end != Err(Limit::Memory)), Some(whole));
}
