//! The shortest route under any of several sets of rules.

use std::time::Duration;

use mazeway::{Answer, Budget, Cell, Route, Rules, Solver};

use crate::ruled_oracle::RuledCase;

#[test]
fn the_nearest_goal_under_rules_is_that_of_brute_force() {
    let mut found = 0;
    for seed in 0..150 {
        let RuledCase { grid, rules } = RuledCase::seeded(seed, 4);
        let goals = (0..grid.cols()).map(|col| Cell::new(0, col)).filter(|&it| grid.is_open(it));
        let towards = |goal| {
            let ends = Rules::with_ends(rules.start(), Some(goal));
            let ends = rules.waypoints().iter().fold(ends, |ends, it| ends.via(it.cell));
            rules.visits().iter().copied().fold(ends, Rules::visit)
        };
        let choices: Vec<_> = goals.map(towards).collect();
        let routes =
            |rules: &Rules| RuledCase { grid: grid.clone(), rules: rules.clone() }.routes();
        let all: Vec<Route> = choices.iter().flat_map(routes).collect();
        let least = all.iter().map(Route::moves).min();

        let mut solver = Solver::new(&grid);
        match solver.shortest_under_any(&choices, &Budget::default()).unwrap() {
            Answer::Found(route) => {
                assert!(all.contains(&route) && Some(route.moves()) == least, "{seed}");
                found += 1;
            }
            answer => assert!(matches!(answer, Answer::Impossible(_)) && all.is_empty(), "{seed}"),
        }
        match solver.shortest_under_any(&choices, &Budget::default().time(Duration::ZERO)).unwrap()
        {
            Answer::Found(route) => assert_eq!(Some(route.moves()), least, "{seed}"),
            Answer::Impossible(_) => assert_eq!(None, least, "{seed}"),
            Answer::Undecided(it) => {
                assert!(least.is_none_or(|least| it.partial.at_least <= least))
            }
        }
    }
    assert!(found > 50, "{found}");
}
