//! Many shortest routes on each of a set of maps, against four peers.
//!
//! Arguments: a folder of Moving AI `NAME.map` and `NAME.scen` files (else maps are generated), and
//! `--quick` to race the BFS alone.

use std::path::Path;
use std::process::{Command, Stdio};

use grid_pathfinding::PathingGrid;
use grid_util::{Point, ValueGrid};
use mazeway::{Cell, Grid, Route, Solver};
use mazeway_bench::maps::{Map, cells, open_cells};
use mazeway_bench::routes::{Ends, Job};
use mazeway_bench::{arguments, best_of, compile_c_peer, geometric_mean, peer_path};
use mazeway_bench::{print_figures, print_header, timed};

const ROUNDS: usize = 3;
/// The slow peers get about so many of a map's queries, evenly spread.
const SAMPLE: usize = 100;

type Answers = Vec<Option<u64>>;
/// Answers the queries, and gives the seconds that took without its set-up.
type Peer = fn(&Grid, &[Ends]) -> (Answers, f64);

fn main() {
    let (flags, folders): (Vec<_>, Vec<_>) = arguments().into_iter().partition(|a| a == "--quick");
    let maps = Map::all(folders.first());
    let mut peers: Vec<(&str, Peer)> = Vec::new();
    if flags.is_empty() {
        peers.push(("× `pathfinding`", pathfinding_astar));
        peers.push(("× `grid_pathfinding`", grid_pathfinding));
        if has_l1_path_finder() {
            peers.push(("× `l1-path-finder`", l1_path_finder));
        } else {
            eprintln!("l1-path-finder is left out: run `npm install` in bench/peers");
        }
    }
    let bfs = compile_c_peer("queue_bfs");

    let titles = ["map", "first query µs", "Mazeway µs", "BFS µs", "× BFS"];
    print_header(&Vec::from_iter(titles.into_iter().chain(peers.iter().map(|peer| peer.0))));
    let mut rows = Vec::new();
    for map in &maps {
        let mut row = race_bfs(map, &bfs).to_vec();
        row.extend(peers.iter().map(|&peer| race_on_sample(map, peer)));
        print_figures(&map.name, row.iter().copied());
        rows.push(row);
    }
    let means = (0..rows[0].len()).map(|col| geometric_mean(rows.iter().map(|row| row[col])));
    print_figures("**geometric mean**", means);
}

/// Microseconds of our first query and of a mean query of each side, set-up included; the ratio.
fn race_bfs(Map { name, grid, queries }: &Map, bfs: &Path) -> [f64; 4] {
    let job = Job::new("maps", [(grid, &queries[..])]);
    let [first, ours, theirs] = best_of(ROUNDS, || {
        let report = job.run(&mut Command::new(bfs));
        let (_, first) = mazeway(&mut Solver::new(grid), grid, &queries[..1]);
        let (answers, ours) = mazeway(&mut Solver::new(grid), grid, queries);
        assert!(answers == report.answers, "{name}: the BFS has other answers");
        [first, ours, report.set_up + report.searching]
    });
    let scale = 1e6 / queries.len() as f64;
    [first * 1e6, ours * scale, theirs * scale, theirs / ours]
}

/// A peer's time over ours, both without set-up.
fn race_on_sample(map: &Map, (title, peer): (&str, Peer)) -> f64 {
    let (Map { name, grid, queries }, sample) = (map, map.sample(SAMPLE));
    let mut solver = Solver::new(grid);
    let (answers, _) = mazeway(&mut solver, grid, &sample);
    let [ours] = best_of(ROUNDS, || {
        // Keeps the processor from learning the branches of so few short searches.
        mazeway(&mut solver, grid, queries);
        [mazeway(&mut solver, grid, &sample).1]
    });
    let (their_answers, theirs) = peer(grid, &sample);
    let wrong = answers.iter().zip(&their_answers).filter(|(a, b)| a != b).count();
    if wrong > 0 {
        eprintln!("{name}, {title}: {wrong} of {} answers differ from BFS", sample.len());
    }
    theirs / ours
}

/// Finds every route, and checks them once the clock has stopped.
fn mazeway(solver: &mut Solver, grid: &Grid, queries: &[Ends]) -> (Answers, f64) {
    let (routes, seconds) = timed(|| {
        Vec::from_iter(queries.iter().map(|&(from, to)| solver.shortest(from, to).unwrap()))
    });
    for (route, &(from, to)) in routes.iter().zip(queries) {
        assert!(route.iter().all(|r| r.start() == from && r.check(grid, to, None).is_ok()));
    }
    (routes.iter().map(|route| route.as_ref().map(Route::moves)).collect(), seconds)
}

fn pathfinding_astar(grid: &Grid, queries: &[Ends]) -> (Answers, f64) {
    // Cells are indices into a map with a border, which keeps the crate's nodes small.
    let width = grid.cols() as u32 + 2;
    let index = |cell: Cell| (cell.row as u32 + 1) * width + cell.col as u32 + 1;
    let mut open = vec![false; (grid.rows() + 2) * width as usize];
    open_cells(grid).for_each(|cell| open[index(cell) as usize] = true);
    let search = |&(from, to): &Ends| {
        let (goal, open) = (index(to), &open);
        let (goal_row, goal_col) = (goal / width, goal % width);
        let neighbours = |&at: &u32| {
            let around = [at - width, at + 1, at + width, at - 1].into_iter();
            around.filter(|&next| open[next as usize]).map(|next| (next, 1))
        };
        let estimate =
            |&at: &u32| (at / width).abs_diff(goal_row) + (at % width).abs_diff(goal_col);
        pathfinding::prelude::astar(&index(from), neighbours, estimate, |&at| at == goal)
            .map(|(_, moves)| u64::from(moves))
    };
    timed(|| queries.iter().map(search).collect())
}

fn grid_pathfinding(grid: &Grid, queries: &[Ends]) -> (Answers, f64) {
    let point = |cell: Cell| Point::new(cell.col as i32, cell.row as i32);
    let mut map = PathingGrid::new(grid.cols(), grid.rows(), false);
    map.allow_diagonal_move = false;
    for Point { x, y } in cells(grid).filter(|&cell| !grid.is_open(cell)).map(point) {
        map.set(x, y, true);
    }
    map.generate_components();
    let search = |&(from, to): &Ends| {
        let path = map.get_path_single_goal(point(from), point(to), false)?;
        Some(path.len() as u64 - 1)
    };
    timed(|| queries.iter().map(search).collect())
}

fn has_l1_path_finder() -> bool {
    let mut node = Command::new("node");
    node.args(["-e", "require('l1-path-finder')"]).current_dir(peer_path(""));
    node.stderr(Stdio::null()).status().is_ok_and(|status| status.success())
}

fn l1_path_finder(grid: &Grid, queries: &[Ends]) -> (Answers, f64) {
    let job = Job::new("sample", [(grid, queries)]);
    let report = job.run(Command::new("node").arg(peer_path("l1_path_finder.js")));
    (report.answers, report.searching)
}
