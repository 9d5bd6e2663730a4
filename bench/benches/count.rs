//! Counting routes, beside Graphillion's total for the same maze; then what is beyond the peer.
//!
//! Arguments: a folder of mazes to use instead of the built-in ones.

use std::time::Duration;

use mazeway::generate::Kind;
use mazeway::{Budget, Cell, Grid, Solver};
use mazeway_bench::graphillion::{self, Question};
use mazeway_bench::mazes::{Maze, in_folder};
use mazeway_bench::{arguments, best_of, figure, print_figures, print_header, print_row, timed};

/// Rows are Graphillion's best order on an empty grid; on a maze, the best of these is taken.
const ORDERS: [&str; 4] = ["rows", "columns", "bfs", "greedy"];
const SECONDS_FOR_GRID: f64 = 60.0;
const SECONDS_FOR_MAZE: f64 = 5.0;
const ROUNDS: usize = 3;
const THREAD_ROUNDS: usize = 10;

fn empty(side: usize) -> Maze {
    let (grid, to) = (Grid::from_fn(side, side, |_| true).unwrap(), (side - 1, side - 1).into());
    Maze { name: format!("empty {side}×{side}"), grid, from: Cell::new(0, 0), to }
}

fn generated(name: &str, kind: Kind, rows: usize, cols: usize) -> Maze {
    Maze::generated(&format!("{name} {rows}×{cols}"), kind, [rows, cols], 1)
}

/// The total in decimal, unless it is undecided, and the seconds taken.
fn total(maze: &Maze, budget: &Budget) -> (Option<String>, f64) {
    let (answer, seconds) = timed(|| Solver::new(&maze.grid).count(maze.from, maze.to, budget));
    (answer.unwrap().found().map(|count| count.to_string()), seconds)
}

fn main() {
    print_header(&["maze", "Graphillion s", "total s", "ratio", "by length s", "ratio"]);
    if let Some(folder) = arguments().first() {
        let mazes = in_folder(folder);
        return mazes
            .iter()
            .filter(suits_peer)
            .for_each(|maze| race(maze, &ORDERS, SECONDS_FOR_MAZE));
    }
    let inner = Maze { from: Cell::new(3, 4), to: Cell::new(8, 6), ..empty(11) };
    let inner = Maze { name: format!("{}, ends inside", inner.name), ..inner };
    for maze in [empty(9), empty(11), inner, empty(13)] {
        race(&maze, &ORDERS[..1], SECONDS_FOR_GRID);
    }
    for maze in [
        generated("3% walls", Kind::Random(0.03), 12, 12),
        generated("10% walls", Kind::Random(0.1), 14, 14),
        generated("10% walls", Kind::Random(0.1), 8, 200),
        generated("20% walls", Kind::Random(0.2), 16, 16),
        generated("30% walls", Kind::Random(0.3), 24, 24),
        generated("30% walls", Kind::Random(0.3), 40, 40),
        generated("rooms", Kind::Rooms, 24, 24),
        generated("braided", Kind::Braided, 48, 48),
    ] {
        race(&maze, &ORDERS, SECONDS_FOR_MAZE);
    }
    threads(&empty(16));
    near_shortest(&[empty(100), generated("20% walls", Kind::Random(0.2), 200, 200)]);
}

/// One row: each side has one thread and `seconds`.
fn race(maze: &Maze, orders: &[&str], seconds: f64) {
    let budget = Budget::default().threads(1).time(Duration::from_secs_f64(seconds));
    let theirs =
        graphillion::count(&maze.grid, [maze.from, maze.to], Question::Routes, orders, seconds);
    let times = best_of(ROUNDS, || {
        let (total, total_seconds) = total(maze, &budget);
        let (table, table_seconds) =
            timed(|| Solver::new(&maze.grid).count_by_length(maze.from, maze.to, &budget));
        let table = table.unwrap().found();
        let sum = table.map(|table| table.values().map(|n| last_digits(&n.to_string())).sum());
        if let (Some(total), Some((count, _))) = (&total, &theirs) {
            assert_eq!(total, count, "{}", maze.name);
        }
        if let (Some(total), Some::<u128>(sum)) = (&total, sum) {
            assert_eq!(last_digits(total), last_digits(&sum.to_string()), "{}", maze.name);
        }
        let unless_undecided = |is_found: bool, time| if is_found { time } else { f64::INFINITY };
        [
            unless_undecided(total.is_some(), total_seconds),
            unless_undecided(sum.is_some(), table_seconds),
        ]
    });
    let peer = theirs.map_or(f64::INFINITY, |(_, seconds)| seconds);
    let time = |time: f64| if time.is_finite() { format!("{time:.4}") } else { "undecided".into() };
    let ratio =
        |ours: f64| if (peer + ours).is_finite() { figure(peer / ours) } else { "-".into() };
    let [total, table] = times;
    print_row(&[
        maze.name.clone(),
        time(peer),
        time(total),
        ratio(total),
        time(table),
        ratio(table),
    ]);
}

/// Enough of a decimal number to check a sum by.
fn last_digits(number: &str) -> u128 {
    number[number.len().saturating_sub(30)..].parse().unwrap()
}

/// On a shared host, one thread's time varies more than two threads', so the best is not typical.
fn threads(maze: &Maze) {
    println!();
    print_header(&["total", "one thread s", "two threads s", "ratio"]);
    let mut mean = [0.0; 2];
    let best = best_of(THREAD_ROUNDS, || {
        let [one, two] = [1, 2].map(|threads| total(maze, &Budget::default().threads(threads)));
        assert!(one.0.is_some() && one.0 == two.0, "{}", maze.name);
        mean[0] += one.1 / THREAD_ROUNDS as f64;
        mean[1] += two.1 / THREAD_ROUNDS as f64;
        [one.1, two.1]
    });
    for (kind, [one, two]) in [("mean", mean), ("best", best)] {
        print_figures(&format!("{}, {kind} of {THREAD_ROUNDS}", maze.name), [one, two, one / two]);
    }
}

fn near_shortest(mazes: &[Maze]) {
    println!();
    print_header(&["seconds for one length", "the shortest", "2 more", "4 more", "6 more"]);
    for Maze { name, grid, from, to } in mazes {
        let mut solver = Solver::new(grid);
        let shortest = solver.distance(*from, *to).unwrap().unwrap();
        let seconds = |more| {
            let (answer, seconds) =
                timed(|| solver.count_exact(*from, *to, shortest + more, &Budget::default()));
            assert!(answer.unwrap().found().is_some(), "{name}");
            seconds
        };
        print_figures(name, [0, 2, 4, 6].map(seconds));
    }
}

/// Whether the ends are apart and connected, as the peer needs.
fn suits_peer(maze: &&Maze) -> bool {
    matches!(Solver::new(&maze.grid).distance(maze.from, maze.to), Ok(Some(1..)))
}
