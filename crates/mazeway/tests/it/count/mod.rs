//! Counting routes: in total, by length and of one length.

mod rules;

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use mazeway::{Answer, Budget, CancelToken, Cell, Count, Grid, Limit, Solver};

use crate::oracle::{Case, Dice};

fn room(rows: usize, cols: usize) -> Case {
    let grid = Grid::from_fn(rows, cols, |_| true).unwrap();
    Case { grid, from: Cell::new(0, 0), to: Cell::new(rows - 1, cols - 1) }
}

fn total_within(case: &Case, budget: &Budget) -> Answer<Count> {
    Solver::new(&case.grid).count(case.from, case.to, budget).unwrap()
}

fn total(case: &Case) -> Count {
    total_within(case, &Budget::default()).found().unwrap()
}

fn exactly(case: &Case, moves: u64) -> Count {
    let answer = Solver::new(&case.grid).count_exact(case.from, case.to, moves, &Budget::default());
    answer.unwrap().found().unwrap()
}

fn table(case: &Case) -> BTreeMap<u64, Count> {
    let answer = Solver::new(&case.grid).count_by_length(case.from, case.to, &Budget::default());
    answer.unwrap().found().unwrap()
}

fn limit<T>(answer: Answer<T>) -> Option<Limit> {
    match answer {
        Answer::Undecided(stopped) => Some(stopped.limit),
        _ => None,
    }
}

/// Numbers too long for a word are compared modulo this prime.
const PRIME: u128 = (1 << 61) - 1;

fn residue(count: &Count) -> u128 {
    count.to_string().bytes().fold(0, |sum, digit| (sum * 10 + u128::from(digit - b'0')) % PRIME)
}

#[test]
fn empty_squares_give_oeis_a007764() {
    let published = [
        "1",
        "2",
        "12",
        "184",
        "8512",
        "1262816",
        "575780564",
        "789360053252",
        "3266598486981642",
        "41044208702632496804",
        "1568758030464750013214100",
        "182413291514248049241470885236",
        "64528039343270018963357185158482118",
        "69450664761521361664274701548907358996488",
    ];
    for (side, routes) in (1..).zip(published) {
        assert_eq!(total(&room(side, side)).to_string(), routes);
    }
}

#[test]
fn every_count_agrees_with_brute_force() {
    for case in (0..400).map(|seed| Case::seeded(seed, 5)) {
        let counts = case.counts();
        assert_eq!(total(&case), counts.values().sum::<u64>().into(), "{case:?}");
        assert_eq!(table(&case), counts.iter().map(|(&m, &n)| (m, n.into())).collect(), "{case:?}");
        for moves in (0..27).chain([u64::MAX - 1, u64::MAX]) {
            let routes = counts.get(&moves).copied().unwrap_or(0);
            assert_eq!(exactly(&case, moves), routes.into(), "{moves} {case:?}");
        }
    }
}

#[test]
fn all_questions_agree_on_mazes_past_brute_force() {
    let mut dice = Dice(3);
    let kinds = [(8, 0, 0), (9, 4, 4), (12, 20, 0), (12, 0, 25), (16, 30, 0), (14, 15, 15)];
    for (side, blocked, thin) in kinds.into_iter().cycle().take(18) {
        let case = Case::random(&mut dice, side, side, blocked, thin);
        let table = table(&case);
        assert_eq!(residue(&total(&case)), table.values().map(residue).sum::<u128>() % PRIME);
        for (&moves, routes) in table.iter().take(7).chain(table.iter().rev().step_by(20)) {
            assert_eq!(&exactly(&case, moves), routes, "{moves} {case:?}");
        }
    }
}

#[test]
fn the_lengths_that_are_counted_are_those_that_occur() {
    for case in (0..100).map(|seed| Case::seeded(seed, 6)) {
        let answer = Solver::new(&case.grid).lengths(case.from, case.to, &Budget::default());
        let runs = answer.unwrap().found().map_or(Vec::new(), |lengths| lengths.feasible);
        assert!(runs.into_iter().flat_map(|run| run.step_by(2)).eq(table(&case).into_keys()));
    }
}

#[test]
fn short_routes_are_counted_on_a_maze_too_wide_for_a_total() {
    let case = room(100, 100);
    let binomial = "22750883079422934966181954039568885395604168260154104734000";
    assert_eq!(exactly(&case, 198).to_string(), binomial);
    assert_eq!(exactly(&case, 10_000), 0.into());
    assert_eq!(limit(total_within(&case, &Budget::default())), Some(Limit::Memory));
}

#[test]
fn blocks_in_series_multiply() {
    // A row of 3x3 rings, joined along the top: each is passed in 2 moves or in 6.
    let rings = 300;
    let is_open =
        |cell: Cell| cell.row == 0 || cell.col % 4 != 3 && (cell.row, cell.col % 4) != (1, 1);
    let grid = Grid::from_fn(3, 4 * rings, is_open).unwrap();
    let case = Case { grid, from: Cell::new(0, 0), to: Cell::new(0, 4 * rings - 1) };
    let mut pascal = vec![1];
    for _ in 0..rings {
        pascal.push(0);
        (1..pascal.len()).rev().for_each(|at| pascal[at] = (pascal[at] + pascal[at - 1]) % PRIME);
    }
    let lengths = (4 * rings as u64 - 1..).step_by(4);
    let table = table(&case);
    assert!(table.iter().map(|(&m, n)| (m, residue(n))).eq(lengths.zip(pascal.iter().copied())));
    assert_eq!(residue(&total(&case)), pascal.iter().sum::<u128>() % PRIME);
    for (&moves, routes) in table.iter().step_by(30).chain(table.iter().take(3)) {
        assert_eq!(&exactly(&case, moves), routes);
        assert_eq!(exactly(&case, moves + 2), 0.into());
    }
}

#[test]
fn a_long_strip_fits_in_little_memory() {
    // On two rows, each column but the last is left along the top or along the bottom.
    let power = (1..5000).fold(1, |power, _| 2 * power % PRIME);
    assert_eq!(residue(&total(&room(2, 5000))), power);
    for cols in [40, 400] {
        assert_eq!(limit(total_within(&room(7, cols), &Budget::default().memory(2 << 20))), None);
    }
}

#[test]
fn threads_do_not_change_a_count() {
    let case = Case::random(&mut Dice(8), 11, 11, 1, 1);
    let mut solver = Solver::new(&case.grid);
    let [one, two] = [1, 2].map(|threads| {
        solver.count_by_length(case.from, case.to, &Budget::default().threads(threads)).unwrap()
    });
    assert!(matches!(&one, Answer::Found(table) if table.len() > 40));
    assert_eq!(one, two);
}

#[test]
fn a_count_that_is_stopped_names_the_limit() {
    let case = room(17, 17);
    let stopped = |budget: Budget| limit(total_within(&case, &budget));
    assert_eq!(stopped(Budget::default().time(Duration::from_millis(20))), Some(Limit::Time));
    assert_eq!(stopped(Budget::default().memory(1 << 20)), Some(Limit::Memory));
    let token = CancelToken::new();
    let budget = Budget::default().cancel_token(token.clone()).on_progress(move |_| token.cancel());
    assert_eq!(stopped(budget), Some(Limit::Cancelled));
}

#[test]
fn progress_rises_to_the_end() {
    for case in [room(10, 10), Case::random(&mut Dice(2), 16, 16, 22, 0)] {
        let seen = Arc::new(Mutex::new(Vec::new()));
        let log = seen.clone();
        let budget = Budget::default().on_progress(move |now| log.lock().unwrap().extend(now.done));
        assert_eq!(limit(total_within(&case, &budget)), None);
        let seen = seen.lock().unwrap();
        assert!(seen.len() > 20 && seen.is_sorted(), "{seen:?}");
        assert!((0.9..=1.0).contains(&seen[seen.len() - 1]), "{seen:?}");
    }
}
