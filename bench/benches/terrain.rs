//! Diagonals, costs, distance fields, fewest turns and changing cells, each against its peers.
//!
//! Arguments: a folder of Moving AI `NAME.map` and `NAME.scen` files (else maps are generated), and
//! `--quick` to leave out the `pathfinding` crate and the Python peers.

use std::process::Command;

use mazeway::planner::{Diagonals, Field, Movement, Planner, PricedRoute, Terrain};
use mazeway::{Cell, Grid};
use mazeway_bench::maps::{Map, cells};
use mazeway_bench::routes::{Ends, Job, Report};
use mazeway_bench::{arguments, best_of, compile_c_peer, geometric_mean, python_peer};
use mazeway_bench::{print_figures, print_header, timed};

const ROUNDS: usize = 3;
/// The queries of a map that the slower races get, and the starts of its fields.
const SAMPLE: usize = 50;
const STARTS: usize = 10;

fn main() {
    let (flags, folders): (Vec<_>, Vec<_>) = arguments().into_iter().partition(|a| a == "--quick");
    let (maps, is_full) = (Map::all(folders.first()), flags.is_empty());
    let [bfs, field_bfs, turns_bfs] = ["queue_bfs", "field_bfs", "turns_bfs"].map(compile_c_peer);

    table(&maps, &["diagonals", "Mazeway µs", "× BFS without diagonals"], |map| {
        diagonals(map, Command::new(&bfs))
    });
    table(
        &maps,
        &["fewest turns", "Mazeway µs", "× 0-1 BFS, any length", "× 0-1 BFS, shortest"],
        |map| {
            fewest_turns(
                map,
                ["any", "shortest"].map(|routes| with(Command::new(&turns_bfs), &[routes])),
            )
        },
    );
    table(&maps, &["field", "Mazeway µs", "× BFS"], |map| {
        field(map, (1, 1.0), Command::new(&field_bfs), ROUNDS)
    });
    table(&maps, &["change and query, over query", "plain", "diagonals", "costs"], changes);
    if !is_full {
        return;
    }
    table(&maps, &["diagonals", "Mazeway µs", "× `pathfinding`"], against_pathfinding);
    let python = |work, most| with(python_peer("weighted_grids"), &[work, most]);
    let titles = ["costs 1 to 9", "Mazeway µs", "× pyastar2d", "with set-up µs", "× pyastar2d"];
    table(&maps, &titles, |map| costs(map, python("routes", "9")));
    table(&maps, &["field", "Mazeway µs", "× dijkstra3d"], |map| {
        field(map, (1, 1.0), python("fields", "1"), 1)
    });
    let titles = ["field, costs 1 to 9", "Mazeway µs", "× dijkstra3d"];
    table(&maps, &titles, |map| field(map, (9, 1.0), python("fields", "9"), 1));
    let titles = ["field, the same in thirds", "Mazeway µs", "× dijkstra3d"];
    table(&maps, &titles, |map| field(map, (9, 3.0), python("fields", "9"), 1));
}

fn table<const N: usize>(maps: &[Map], titles: &[&str], race: impl Fn(&Map) -> [f64; N]) {
    print_header(titles);
    let rows = Vec::from_iter(maps.iter().map(|map| {
        let row = race(map);
        print_figures(&map.name, row);
        row
    }));
    print_figures(
        "**geometric mean**",
        (0..N).map(|col| geometric_mean(rows.iter().map(|row| row[col]))),
    );
    println!();
}

/// All the queries, set-up included. The BFS answers another question, which bounds ours.
fn diagonals(Map { name, grid, queries }: &Map, mut bfs: Command) -> [f64; 2] {
    let (job, movement) = (Job::new("terrain", [(grid, &queries[..])]), clear());
    let [ours, theirs] = best_of(ROUNDS, || {
        let report = job.run(&mut bfs);
        let (routes, ours) = routes(&mut Planner::new(&grid.into(), movement), movement, queries);
        for (route, moves) in routes.iter().zip(&report.answers) {
            let (cost, moves) = (route.cost().to_f64(), moves.unwrap() as f64);
            assert!(moves * 0.707 <= cost && cost <= moves, "{name}: {cost} for {moves} moves");
        }
        [ours, report.set_up + report.searching]
    });
    [ours * 1e6 / queries.len() as f64, theirs / ours]
}

/// A sample, without set-up. The crate gets whole numbers: 1 and √2 in units of 2^-30.
fn against_pathfinding(map @ Map { name, grid, .. }: &Map) -> [f64; 2] {
    const STRAIGHT: u64 = 1 << 30;
    const DIAGONAL: u64 = (STRAIGHT as f64 * std::f64::consts::SQRT_2) as u64;
    let (sample, mut planner) = (map.sample(SAMPLE), Planner::new(&grid.into(), clear()));
    let mut found = Vec::new();
    let [ours] = best_of(ROUNDS, || {
        // Keeps the processor from learning the branches of so few searches.
        routes(&mut planner, clear(), &map.queries);
        let seconds;
        (found, seconds) = routes(&mut planner, clear(), &sample);
        [seconds]
    });

    // Cells are indices into a map with a border, which keeps the crate's nodes small.
    let width = grid.cols() as i32 + 2;
    let index = |cell: Cell| (cell.row as i32 + 1) * width + cell.col as i32 + 1;
    let mut open = vec![false; (grid.rows() + 2) * width as usize];
    cells(grid).for_each(|cell| open[index(cell) as usize] = grid.is_open(cell));
    let is_open = |at: i32| open[at as usize];
    let (totals, theirs) = timed(|| {
        Vec::from_iter(sample.iter().map(|&(from, to)| {
            let goal = index(to);
            let neighbours = |&at: &i32| {
                let straight =
                    [-width, 1, width, -1].into_iter().map(move |step| (at + step, STRAIGHT));
                let diagonal = [(-width, -1), (-width, 1), (width, -1), (width, 1)]
                    .into_iter()
                    .filter(move |&(down, right)| is_open(at + down) && is_open(at + right))
                    .map(move |(down, right)| (at + down + right, DIAGONAL));
                straight.chain(diagonal).filter(move |&(next, _)| is_open(next))
            };
            let estimate = |&at: &i32| {
                let (rows, cols) =
                    ((at / width).abs_diff(goal / width), (at % width).abs_diff(goal % width));
                u64::from(rows.abs_diff(cols)) * STRAIGHT + u64::from(rows.min(cols)) * DIAGONAL
            };
            pathfinding::prelude::astar(&index(from), neighbours, estimate, |&at| at == goal)
                .unwrap()
                .1
        }))
    });
    for (route, total) in found.iter().zip(totals) {
        let theirs = total as f64 / STRAIGHT as f64;
        assert!((route.cost().to_f64() - theirs).abs() < 1e-5, "{name}: the crate finds {theirs}");
    }
    [ours * 1e6 / sample.len() as f64, theirs / ours]
}

/// A sample, set-up included. The first peer takes routes of any length, so may turn less.
fn fewest_turns(map @ Map { name, grid, .. }: &Map, mut peers: [Command; 2]) -> [f64; 3] {
    let (sample, movement) = (map.sample(4 * SAMPLE), Movement::default().fewest_turns());
    let job = Job::new("terrain", [(grid, &sample[..])]);
    let [ours, any, shortest] = best_of(ROUNDS, || {
        let [any, shortest] = peers.each_mut().map(|peer| job.run(peer));
        let (routes, ours) = routes(&mut Planner::new(&grid.into(), movement), movement, &sample);
        let turns = Vec::from_iter(routes.iter().map(|route| Some(route.turns())));
        assert!(turns == shortest.answers, "{name}: the BFS has other turns");
        assert!(any.answers.iter().zip(&turns).all(|(any, ours)| any <= ours), "{name}");
        [ours, any.searching, shortest.searching]
    });
    [ours * 1e6 / sample.len() as f64, any / ours, shortest / ours]
}

/// A sample: on one planner, and then on a new one for each query, made from the peer's own input.
fn costs(map @ Map { name, grid, .. }: &Map, mut pyastar2d: Command) -> [f64; 4] {
    let (sample, costs, movement) = (map.sample(SAMPLE), costs_up_to(9, grid), Movement::default());
    let Report { searching, answers, .. } =
        Job::new("terrain", [(grid, &sample[..])]).run(&mut pyastar2d);
    let planner = || Planner::new(&terrain(grid, &costs), movement);
    let [reused, fresh] = best_of(ROUNDS, || {
        let (routes, reused) = routes(&mut planner(), movement, &sample);
        assert!(
            routes.iter().map(|route| route.cost().to_u64()).eq(answers.iter().copied()),
            "{name}"
        );
        let ask = |&(from, to): &Ends| planner().cheapest(from, to).unwrap().unwrap();
        let (again, fresh) = timed(|| Vec::from_iter(sample.iter().map(ask)));
        assert!(again == routes, "{name}: a new planner finds other routes");
        [reused, fresh]
    });
    let scale = 1e6 / sample.len() as f64;
    [reused * scale, searching / reused, fresh * scale, searching / fresh]
}

/// The fields of some starts on one planner, its first search included. Our costs are the peer's
/// over `divisor`, which gives them all of a float's digits and leaves a sum that can be checked.
fn field(
    map @ Map { name, grid, .. }: &Map,
    (most, divisor): (u64, f32),
    mut peer: Command,
    rounds: usize,
) -> [f64; 2] {
    let costs = Vec::from_iter(costs_up_to(most, grid).iter().map(|cost| cost / divisor));
    let (sample, terrain) = (map.sample(STARTS), terrain(grid, &costs));
    let job = Job::new("terrain", [(grid, &sample[..])]);
    let whole = |cost: f64| (cost.max(0.0) * f64::from(divisor)).round() as u64;
    let sum = |field: Field| field.to_f64s().into_iter().map(whole).sum::<u64>();
    let mut answers = Vec::new();
    let [theirs] = best_of(rounds, || {
        let report = job.run(&mut peer);
        answers = report.answers;
        [report.searching]
    });
    let [ours] = best_of(ROUNDS, || {
        let mut planner = Planner::new(&terrain, Movement::default());
        let times = sample.iter().zip(&answers).map(|(&(from, _), &expected)| {
            let (field, seconds) = timed(|| planner.distances(&[from]).unwrap());
            assert!(Some(sum(field)) == expected, "{name}: the peer has another field");
            seconds
        });
        [times.sum()]
    });
    [ours * 1e6 / sample.len() as f64, theirs / ours]
}

/// The time of a change and a query over that of the query alone. The change shuts the middle cell
/// of the query's route, or opens the one that was shut; with costs it makes that cell dear or cheap.
fn changes(map @ Map { name, grid, .. }: &Map) -> [f64; 3] {
    let sample = map.sample(SAMPLE);
    [(1, Movement::default()), (1, clear()), (9, Movement::default())].map(|(most, movement)| {
        let mut still = Planner::new(&terrain(grid, &costs_up_to(most, grid)), movement);
        let (before, _) = routes(&mut still, movement, &sample);
        let mut changed = still.clone();
        let [alone, after] = best_of(ROUNDS, || {
            let mut seconds = 0.0;
            for (route, &(from, to)) in before.iter().zip(&sample) {
                let middle = route.cells().nth(route.moves() as usize / 2).unwrap();
                let cost = still.terrain().cost(middle).unwrap().to_f64();
                let is_end = middle == from || middle == to;
                let worse = if most > 1 {
                    9.0
                } else if is_end {
                    cost
                } else {
                    0.0
                };
                let [_, again] = [worse, cost].map(|cost| {
                    let (route, spent) = timed(|| {
                        changed.set_cost(middle, cost).unwrap();
                        changed.cheapest(from, to).unwrap()
                    });
                    seconds += spent;
                    route
                });
                assert!(
                    again.is_some_and(|it| it.cost() == route.cost()),
                    "{name}: a change was not undone"
                );
            }
            let twice = Vec::from_iter(sample.iter().flat_map(|&ends| [ends; 2]));
            [routes(&mut still, movement, &twice).1, seconds]
        });
        after / alone
    })
}

/// Finds every route, and checks them once the clock has stopped.
fn routes(planner: &mut Planner, movement: Movement, queries: &[Ends]) -> (Vec<PricedRoute>, f64) {
    let ask =
        |&(from, to): &Ends| planner.cheapest(from, to).unwrap().expect("a query with a route");
    let (routes, seconds) = timed(|| Vec::from_iter(queries.iter().map(ask)));
    for (route, &(from, to)) in routes.iter().zip(queries) {
        let checked =
            PricedRoute::check(planner.terrain(), movement, route.cells(), from, to, None);
        assert!(checked.as_ref() == Ok(route), "{checked:?}");
    }
    (routes, seconds)
}

/// Costs from 1 to `most` that look random, as `peers/weighted_grids.py` makes them.
fn costs_up_to(most: u64, grid: &Grid) -> Vec<f32> {
    let cost = |(index, cell): (u64, Cell)| {
        let mixed = index.wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let mixed = (mixed ^ mixed >> 32).wrapping_mul(0xd6e8_feb8_6659_fd93);
        if grid.is_open(cell) { (1 + (mixed >> 32) % most) as f32 } else { f32::INFINITY }
    };
    (0..).zip(cells(grid)).map(cost).collect()
}

fn terrain(grid: &Grid, costs: &[f32]) -> Terrain {
    Terrain::from_slice(grid.rows(), grid.cols(), costs).unwrap()
}

fn clear() -> Movement {
    Movement::default().diagonals(Diagonals::Clear)
}

fn with(mut command: Command, arguments: &[&str]) -> Command {
    command.args(arguments);
    command
}
