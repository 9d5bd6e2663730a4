//! Sampling: every route that obeys the rules is as likely as every other.

use std::collections::HashMap;

use mazeway::generate::{self, Kind};
use mazeway::{Answer, Budget, Direction, Grid, Limit, Route, Rules, Sampler, Solver};

use crate::oracle::Case;
use crate::ruled_oracle::RuledCase;

fn room(side: usize) -> Grid {
    Grid::from_fn(side, side, |_| true).unwrap()
}

fn sampler(grid: &Grid, rules: &Rules, moves: Option<u64>, budget: &Budget) -> Answer<Sampler> {
    Solver::new(grid).under(rules).unwrap().sample(moves, budget).unwrap()
}

fn draws(sampler: &mut Sampler, count: usize) -> Vec<Route> {
    let budget = Budget::default();
    (0..count).map(|_| sampler.draw(&budget).unwrap().found().unwrap()).collect()
}

/// Pearson's statistic, summed over some samples, and its degrees of freedom.
#[derive(Default)]
struct ChiSquare {
    sum: f64,
    degrees: f64,
}

impl ChiSquare {
    /// Draws so many times as many routes as brute force finds, all of which must be among those.
    fn add(&mut self, case: &RuledCase, moves: Option<u64>, times: usize) {
        let mut routes = case.routes();
        routes.retain(|route| moves.is_none_or(|moves| moves == route.moves()));
        let budget = Budget::default().seed(self.degrees as u64);
        let mut sampler = match sampler(&case.grid, &case.rules, moves, &budget) {
            Answer::Found(sampler) => sampler,
            Answer::Impossible(_) if routes.is_empty() => return,
            other => panic!("{other:?} {moves:?} {case:?}"),
        };
        assert_eq!(sampler.count(), &(routes.len() as u64).into(), "{moves:?} {case:?}");
        let mut seen: HashMap<Route, f64> = routes.into_iter().map(|route| (route, 0.0)).collect();
        for route in draws(&mut sampler, times * seen.len()) {
            *seen.get_mut(&route).expect("brute force has the route") += 1.0;
        }
        let expected = times as f64;
        let own = Self {
            sum: seen.values().map(|seen| (seen - expected).powi(2) / expected).sum(),
            degrees: seen.len() as f64 - 1.0,
        };
        assert!(own.deviation() < 9.0, "{} {moves:?} {case:?}", own.deviation());
        (self.sum, self.degrees) = (self.sum + own.sum, self.degrees + own.degrees);
    }

    /// How many standard deviations it is above what uniform samples give on average.
    fn deviation(&self) -> f64 {
        (self.sum - self.degrees) / (2.0 * self.degrees.max(4.0)).sqrt()
    }

    /// Too low a statistic would mean that the draws are not independent.
    fn assert_uniform(&self, least_degrees: f64) {
        assert!(self.degrees >= least_degrees, "{}", self.degrees);
        assert!(self.deviation().abs() < 3.5, "{}", self.deviation());
    }
}

#[test]
fn routes_across_a_room_are_uniform() {
    let case =
        |side| RuledCase { grid: room(side), rules: Rules::between((0, 0), (side - 1, side - 1)) };
    for (side, moves, routes) in [(5, Some(12), 510.0), (5, Some(8), 70.0), (4, None, 184.0)] {
        let mut statistic = ChiSquare::default();
        statistic.add(&case(side), moves, 100);
        statistic.assert_uniform(routes - 1.0);
    }
}

#[test]
fn routes_are_uniform_under_every_mix_of_rules() {
    let mut statistic = ChiSquare::default();
    for (seed, case) in (0..1200).map(|seed| (seed, RuledCase::seeded(seed, 4))) {
        let counts = case.counts();
        if counts.values().sum::<u64>() < 300 {
            statistic.add(&case, None, 15);
        }
        let moves = counts.keys().nth(seed as usize % counts.len().max(1)).copied();
        if moves.is_none_or(|moves| counts[&moves] < 300) {
            statistic.add(&case, moves.or(Some(seed % 9)), 15);
        }
    }
    statistic.assert_uniform(5000.0);
}

#[test]
fn free_ends_are_uniform_in_corridors_and_dead_ends() {
    let Case { grid, from, .. } = Case::drawn(
        "S.....#..
         .#.#.##.#
         ...#....D
         #.##.#.##
         ...#...#.",
    );
    let mut statistic = ChiSquare::default();
    for rules in [Rules::anywhere(), Rules::anywhere().via((2, 4)), Rules::ending_at(from)] {
        let case = RuledCase { grid: grid.clone(), rules };
        for moves in (0..22).map(Some).chain([None]) {
            statistic.add(&case, moves, 15);
        }
    }
    statistic.assert_uniform(3000.0);
}

#[test]
fn the_seed_alone_picks_the_routes() {
    let rules = Rules::starting_at((2, 3)).via((6, 6));
    let routes = |budget| draws(&mut sampler(&room(7), &rules, None, &budget).found().unwrap(), 50);
    let seeded = |seed| Budget::default().seed(seed);
    assert_eq!(routes(seeded(1).threads(1)), routes(seeded(1).threads(4)));
    assert_ne!(routes(seeded(1)), routes(seeded(2)));
}

#[test]
fn weights_of_many_words_favour_no_side_of_a_strip() {
    let (grid, rules) =
        (Grid::from_fn(3, 200, |_| true).unwrap(), Rules::between((1, 0), (1, 199)));
    let mut sampler = sampler(&grid, &rules, None, &Budget::default()).found().unwrap();
    assert!(sampler.count().to_u128().is_none());
    let routes = draws(&mut sampler, 1000);
    for col in [0, 100, 199] {
        let passing =
            |row| routes.iter().filter(|it| it.cells().any(|at| at == (row, col).into())).count();
        assert!(passing(0) > 300 && passing(0).abs_diff(passing(2)) < 90, "{col}");
    }
}

#[test]
fn short_routes_are_drawn_from_a_maze_too_wide_for_all() {
    let (grid, rules) = (room(40), Rules::between((0, 0), (39, 39)));
    let Answer::Undecided(stopped) = sampler(&grid, &rules, None, &Budget::default()) else {
        panic!()
    };
    assert!(stopped.limit == Limit::Memory && !stopped.could_go_further());
    for moves in [78, 80] {
        let mut sampler = sampler(&grid, &rules, Some(moves), &Budget::default()).found().unwrap();
        let count = Solver::new(&grid).count_exact((0, 0), (39, 39), moves, &Budget::default());
        assert_eq!(count.unwrap().found().as_ref(), Some(sampler.count()));
        let begins_down = |route: &&Route| route.directions().next() == Some(Direction::Down);
        assert!((70..130).contains(&draws(&mut sampler, 200).iter().filter(begins_down).count()));
    }
}

#[test]
fn a_sampler_outlives_its_solver_on_another_thread() {
    let maze = generate::maze(Kind::Perfect, 201, 201, 1).unwrap();
    let mut sampler =
        sampler(maze.grid(), &Rules::anywhere(), Some(100), &Budget::default()).found().unwrap();
    let routes = std::thread::spawn(move || draws(&mut sampler, 5)).join().unwrap();
    assert!(routes.iter().all(|route| route.moves() == 100) && routes[0] != routes[1]);
}
