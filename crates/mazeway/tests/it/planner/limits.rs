//! Budgets, batches and bad ends.

use std::convert::Infallible;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use mazeway::planner::{Diagonals, Error, Movement, Planner, Terrain};
use mazeway::{Answer, Budget, CancelToken, Cell, Limit, Reason};

use super::dijkstra::{World, pick};
use crate::oracle::{Case, Dice};

const SIDE: usize = 400;
const ENDS: [Cell; 2] = [Cell::new(0, 0), Cell::new(SIDE - 1, 0)];

/// A planner for each engine, with a wall between the ends that makes every search long.
fn planners() -> [Planner; 5] {
    let terrain = |has_corridors: bool, costs: &[f64]| {
        let dice = &mut Dice(3);
        let blocks = Case::random(dice, SIDE, SIDE, 4, 0).grid;
        let cost = |Cell { row, col }| {
            let is_lane = row % (SIDE - 1) == 0 || col == SIDE - 1;
            let is_floor = if has_corridors { row % 2 == 0 } else { blocks.is_open((row, col)) };
            (is_lane || row != SIDE - 2 && is_floor).then(|| pick(dice, costs))
        };
        Terrain::from_fn(SIDE, SIDE, cost).unwrap()
    };
    let (straight, diagonal) =
        (Movement::default(), Movement::default().diagonals(Diagonals::Clear));
    [
        (terrain(false, &[1.0]), diagonal),
        (terrain(false, &[1.0, 9.0]), straight),
        (terrain(false, &[1.0, 9.0]), diagonal.fewest_turns()),
        (terrain(false, &[1.0 / 3.0, 1e20]), straight),
        (terrain(true, &[1.0, 9.0]), straight),
    ]
    .map(|(terrain, movement)| Planner::new(&terrain, movement))
}

fn limit_of<T>(answer: Result<Answer<T>, Error>) -> Option<Limit> {
    if let Answer::Undecided(stopped) = answer.unwrap() { Some(stopped.limit) } else { None }
}

/// A budget whose time is up at the given look at the clock.
fn stopping_at(look: u64) -> Budget {
    let looks = AtomicU64::new(0);
    let clock = move || Duration::from_secs(looks.fetch_add(1, Relaxed));
    Budget::default().clock(clock).time(Duration::from_secs(look))
}

#[test]
fn a_search_stops_midway_and_can_be_asked_again() {
    for mut planner in planners() {
        let expected = planner.clone().cheapest(ENDS[0], ENDS[1]).unwrap();
        for look in 1..4 {
            let stopped = planner.cheapest_within(ENDS[0], &ENDS[1..], &stopping_at(look));
            assert_eq!(limit_of(stopped), Some(Limit::Time));
            assert_eq!(
                limit_of(planner.distances_within(&ENDS, &stopping_at(look))),
                Some(Limit::Time)
            );
            let stopped =
                planner.closest_within(ENDS[0], &[Cell::new(SIDE - 2, 0)], &stopping_at(look));
            assert_eq!(limit_of(stopped), Some(Limit::Time));
        }
        let again = planner.cheapest_within(ENDS[0], &ENDS[1..], &Budget::default()).unwrap();
        assert!(expected.is_some() && again.found() == expected);
    }
}

#[test]
fn too_little_memory_is_a_limit() {
    let tight = Budget::default().memory(100_000);
    for mut planner in planners() {
        assert_eq!(
            limit_of(planner.cheapest_within(ENDS[0], &ENDS[1..], &tight)),
            Some(Limit::Memory)
        );
        assert_eq!(limit_of(planner.distances_within(&ENDS, &tight)), Some(Limit::Memory));
        let mut answers = Vec::new();
        let Ok(limit) = planner.batch_costs([ENDS.into(), (ENDS[0], ENDS[0])], &tight, |more| {
            answers.extend(more);
            Ok::<_, Infallible>(())
        });
        assert_eq!((limit, answers), (None, vec![Err(Error::Memory), Ok(Some(0.into()))]));
    }
}

#[test]
fn a_batch_gives_the_single_answers_in_order_on_any_threads() {
    for seed in 0..40 {
        let (world, dice) = (World::seeded(seed, 24), &mut Dice(seed));
        let mut cell =
            || Cell::new(dice.below(world.grid.rows()), dice.below(world.grid.cols() + 1));
        let queries = Vec::from_iter((0..60).map(|_| (cell(), cell())));
        let (mut planner, mut single) = (world.planner(), world.planner());
        let budget = &Budget::default().threads(1 + seed as usize % 3);
        let (mut costs, mut routes, mut closest) = (Vec::new(), Vec::new(), Vec::new());
        let limits = [
            planner.batch_costs(queries.clone(), budget, into(&mut costs)),
            planner.batch_routes(queries.clone(), budget, |ends, it| (ends, it), into(&mut routes)),
            planner.batch_closest(queries.clone(), budget, |_, it| it, into(&mut closest)),
        ];
        assert_eq!((limits, costs.len(), routes.len(), closest.len()), ([Ok(None); 3], 60, 60, 60));
        for (index, &(from, to)) in queries.iter().enumerate() {
            assert_eq!(costs[index], single.cost(from, to));
            assert_eq!(routes[index], ((from, to), single.cheapest(from, to)));
            assert_eq!(closest[index], single.closest(from, to));
        }
    }
}

fn into<T>(all: &mut Vec<T>) -> impl FnMut(Vec<T>) -> Result<(), Infallible> {
    |more| {
        all.extend(more);
        Ok(())
    }
}

#[test]
fn an_endless_batch_can_be_cancelled() {
    let ([_, mut planner, ..], token) = (planners(), CancelToken::new());
    let budget = Budget::default().cancel_token(token.clone());
    let Ok(limit) = planner.batch_costs(std::iter::repeat(ENDS.into()), &budget, |_| {
        token.cancel();
        Ok::<_, Infallible>(())
    });
    assert_eq!(limit, Some(Limit::Cancelled));
}

#[test]
fn bad_ends_are_errors_and_cut_off_ends_are_impossible() {
    let terrain = Terrain::from(&Case::drawn("S#.").grid);
    let mut planner = Planner::new(&terrain, Movement::default().fewest_turns());
    let is_on_wall = |error| matches!(error, Error::Grid(mazeway::Error::OnWall { .. }));
    assert!(planner.cheapest((0, 0), (0, 1)).is_err_and(is_on_wall));
    assert!(planner.closest((0, 1), (0, 0)).is_err_and(is_on_wall));
    assert!(planner.distances(&[Cell::new(0, 1)]).is_err_and(is_on_wall));
    assert!(planner.closest((0, 0), (0, 3)).is_err_and(|error| !is_on_wall(error)));
    assert_eq!(planner.closest((0, 0), (0, 2)).unwrap().moves(), 0);
    for goals in [&[Cell::new(0, 2)][..], &[]] {
        let answer = planner.cheapest_within((0, 0), goals, &Budget::default());
        assert_eq!(answer, Ok(Answer::Impossible(Reason::Disconnected)));
    }
}
