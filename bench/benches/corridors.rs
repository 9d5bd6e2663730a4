//! Many queries in a maze of corridors, against a queue BFS; and the cost of changing a wall.
//!
//! The argument `queries` or `changes` runs one table alone.

use std::collections::HashSet;
use std::convert::Infallible;
use std::hint::black_box;
use std::path::Path;
use std::process::Command;

use mazeway::generate::{self, Kind};
use mazeway::{Budget, Cell, Direction, Grid, Solver};
use mazeway_bench::routes::{Ends, Job, Report};
use mazeway_bench::{arguments, best_of, compile_c_peer, print_figures, print_header, timed};
use rand_pcg::{Pcg32, rand_core::Rng};

const QUERIES: usize = 20_000;
/// The BFS gets so many of them, and its time is scaled up.
const SAMPLE: usize = 400;
const ROUNDS: usize = 2;
/// So many answers after changes are checked, in each row.
const CHECKED: usize = 8;

struct Dice(Pcg32);

impl Dice {
    fn new() -> Self {
        Self(Pcg32::new(1, 1))
    }

    fn below(&mut self, bound: usize) -> usize {
        self.0.next_u32() as usize % bound
    }

    fn cell(&mut self, grid: &Grid) -> Cell {
        Cell::new(self.below(grid.rows()), self.below(grid.cols()))
    }

    /// Two open cells, anywhere or less than `span` rows and columns apart.
    fn ends(&mut self, grid: &Grid, span: Option<usize>) -> Ends {
        loop {
            let from = self.cell(grid);
            let to = match span {
                Some(span) => Cell::new(from.row + self.below(span), from.col + self.below(span)),
                None => self.cell(grid),
            };
            if from != to && grid.is_open(from) && grid.is_open(to) {
                return (from, to);
            }
        }
    }
}

fn main() {
    let bfs = compile_c_peer("queue_bfs");
    let wants = |table: &str| arguments().iter().all(|argument| argument == table);
    if wants("queries") {
        many_queries(&bfs);
        println!();
    }
    if wants("changes") {
        changes(&bfs);
    }
}

fn made(kind: Kind, side: usize) -> Grid {
    generate::maze(kind, side, side, 1).expect("the size is allowed").grid().clone()
}

/// What the BFS answers. A maze with thin walls has no blocked cell.
fn ask_bfs(bfs: &Path, grid: &Grid, is_thin: bool, queries: &[Ends]) -> Report {
    if !is_thin {
        return Job::new("corridors", [(grid, queries)]).run(&mut Command::new(bfs));
    }
    let [right, down] = [Direction::Right, Direction::Down].map(|way| {
        Grid::from_fn(grid.rows(), grid.cols(), |cell| grid.can_move(cell, way)).unwrap()
    });
    Job::new("corridors", [(&right, &[][..]), (&down, queries)])
        .run(Command::new(bfs).arg("--thin"))
}

fn many_queries(bfs: &Path) {
    let (perfect, mut dice) = (made(Kind::Perfect, 1001), Dice::new());
    let is_knocked =
        |cell: Cell, dice: &mut Dice| (cell.row + cell.col) % 2 == 1 && dice.below(100) == 0;
    let looped =
        Grid::from_fn(1001, 1001, |cell| perfect.is_open(cell) || is_knocked(cell, &mut dice));
    let mazes = [
        ("perfect", perfect, false),
        ("perfect, thin walls", made(Kind::ThinPerfect, 1001), true),
        ("perfect, 1% of walls opened", looped.unwrap(), false),
        ("braided", made(Kind::Braided, 1001), false),
        ("braided, thin walls", made(Kind::ThinBraided, 1001), true),
        ("35% walls", made(Kind::Random(0.35), 1001), false),
    ];
    print_header(&[
        "maze",
        "BFS s",
        "`distance`, × BFS",
        "`batch_distances`, × BFS",
        "`shortest`, × BFS",
    ]);
    for (name, grid, is_thin) in &mazes {
        // Only queries that have a route, since the BFS would flood for each of the others.
        let (mut dice, mut solver) = (Dice::new(), Solver::new(grid));
        let queries = std::iter::repeat_with(|| dice.ends(grid, None));
        let queries = queries.filter(|&(from, to)| solver.distance(from, to).unwrap().is_some());
        let queries = Vec::from_iter(queries.take(QUERIES));
        let [theirs, ours @ ..] = best_of(ROUNDS, || race(bfs, grid, *is_thin, &queries));
        print_figures(name, [theirs].into_iter().chain(ours.map(|seconds| theirs / seconds)));
    }
}

/// The seconds of the BFS, and of each way to ask a new solver.
fn race(bfs: &Path, grid: &Grid, is_thin: bool, queries: &[Ends]) -> [f64; 4] {
    let sample = Vec::from_iter(queries.iter().copied().step_by(QUERIES / SAMPLE));
    let report = ask_bfs(bfs, grid, is_thin, &sample);
    let (distances, singly) = timed(|| {
        let mut solver = Solver::new(grid);
        Vec::from_iter(queries.iter().map(|&(from, to)| solver.distance(from, to).unwrap()))
    });
    assert!(distances.iter().step_by(QUERIES / SAMPLE).eq(&report.answers), "the BFS differs");

    let (mut batch, budget) = (Vec::new(), Budget::default().threads(1));
    let (ended, together) = timed(|| {
        Solver::new(grid).batch_distances(queries.iter().copied(), &budget, |answers| {
            batch.extend(answers.into_iter().map(Result::unwrap));
            Ok::<(), Infallible>(())
        })
    });
    assert!(ended == Ok(None) && batch == distances, "the batch differs");

    let (mut solver, mut routes) = (Solver::new(grid), 0.0);
    for (index, (&(from, to), &moves)) in queries.iter().zip(&distances).enumerate() {
        let (route, seconds) = timed(|| solver.shortest(from, to).unwrap().unwrap());
        routes += seconds;
        assert_eq!((route.start(), Some(route.moves())), (from, moves));
        assert!(index % (QUERIES / SAMPLE) != 0 || route.check(grid, to, moves).is_ok());
    }
    [report.set_up + report.searching * (QUERIES / SAMPLE) as f64, singly, together, routes]
}

fn changes(bfs: &Path) {
    let blown_up = |kind, scale: usize| {
        let small = made(kind, 1024 / scale);
        Grid::from_fn(1024, 1024, |cell| small.is_open((cell.row / scale, cell.col / scale)))
            .unwrap()
    };
    let maps = [
        ("empty", made(Kind::Random(0.0), 1024)),
        ("city blocks", blown_up(Kind::Random(0.25), 16)),
        ("wide maze", blown_up(Kind::Perfect, 32)),
        ("20% walls", made(Kind::Random(0.2), 1024)),
        ("braided", made(Kind::Braided, 1024)),
        ("perfect", made(Kind::Perfect, 1024)),
        ("braided, thin walls", made(Kind::ThinBraided, 1024)),
    ];
    let ends = ["within 4", "within 50", "anywhere", "cut off"];
    let titles =
        ends.into_iter().flat_map(|ends| [format!("{ends}, µs"), "with a change, ×".into()]);
    let titles = Vec::from_iter(["map".to_owned()].into_iter().chain(titles));
    print_header(&Vec::from_iter(titles.iter().map(String::as_str)));
    for (name, grid) in &maps {
        let (is_thin, is_maze) =
            (name.contains("thin"), name.starts_with("braided") || *name == "perfect");
        let mut dice = Dice::new();
        let mut row = Vec::new();
        // In a maze, a solver is asked too little for it to build tables, which any change spoils.
        for (span, count, run_in_maze) in
            [(Some(4), 8000, 200), (Some(50), 1000, 20), (None, 240, 6)]
        {
            let queries = Vec::from_iter((0..count).map(|_| dice.ends(grid, span)));
            let run = if is_maze { run_in_maze } else { count };
            row.extend(change_and_ask(bfs, grid, is_thin, &queries, run));
        }
        let (goal, mut walled) = (dice.ends(grid, None).0, Solver::new(grid));
        if is_thin {
            Direction::ALL
                .into_iter()
                .for_each(|side| walled.set_wall_beside(goal, side, true).unwrap());
        } else {
            around(goal).for_each(|cell| drop(walled.set_wall(cell, true)));
        }
        let queries = Vec::from_iter((0..8000).map(|_| (dice.ends(walled.grid(), None).0, goal)));
        row.extend(change_and_ask(bfs, walled.grid(), is_thin, &queries, queries.len()));
        print_figures(name, row);
    }
}

fn around(Cell { row, col }: Cell) -> impl Iterator<Item = Cell> {
    let cells =
        [(row.wrapping_sub(1), col), (row + 1, col), (row, col.wrapping_sub(1)), (row, col + 1)];
    cells.into_iter().map(Cell::from)
}

/// The microseconds of a query alone, and the ratio to that of a change and a query. Every other
/// change undoes the one before. Each `run` of queries has a new solver.
fn change_and_ask(
    bfs: &Path,
    grid: &Grid,
    is_thin: bool,
    queries: &[Ends],
    run: usize,
) -> [f64; 2] {
    let ends = queries.iter().flat_map(|&(from, to)| [from, to].into_iter().chain(around(to)));
    let (ends, mut dice) = (HashSet::<Cell>::from_iter(ends), Dice::new());
    let spots = std::iter::repeat_with(|| dice.cell(grid)).filter(|cell| !ends.contains(cell));
    let spots = spots.flat_map(|cell| [cell; 2]);
    let steps = Vec::from_iter(spots.zip(queries.iter().copied()));
    let flip = |solver: &mut Solver, cell: Cell| {
        let (grid, side) = (solver.grid(), Direction::Down);
        let (can_move, is_open) = (is_thin && grid.can_move(cell, side), grid.is_open(cell));
        if is_thin {
            solver.set_wall_beside(cell, side, can_move)
        } else {
            solver.set_wall(cell, is_open)
        }
        .unwrap();
    };
    let seconds = |changes: bool| {
        let run_seconds = |steps: &[(Cell, Ends)]| {
            let mut solver = Solver::new(grid);
            let mut ask = |steps: &[(Cell, Ends)]| {
                for &(spot, (from, to)) in steps {
                    if changes {
                        flip(&mut solver, spot);
                    }
                    black_box(solver.shortest(from, to).unwrap());
                }
            };
            // Setting up, and the one copy of the grid, are left out.
            ask(if run == queries.len() { steps } else { &steps[..2] });
            timed(|| ask(steps)).1
        };
        steps.chunks(run).map(run_seconds).sum::<f64>()
    };
    let [alone, changing] = best_of(ROUNDS, || [false, true].map(seconds));

    let mut solver = Solver::new(grid);
    for (index, &(spot, (from, to))) in steps.iter().enumerate() {
        flip(&mut solver, spot);
        let route = solver.shortest(from, to).unwrap();
        if index % (steps.len() / CHECKED) == 0 {
            let moves = ask_bfs(bfs, solver.grid(), is_thin, &[(from, to)]).answers[0];
            assert_eq!(route.as_ref().map(|route| route.moves()), moves, "the BFS differs");
            assert!(route.is_none_or(|route| route.check(solver.grid(), to, moves).is_ok()));
        }
    }
    [alone * 1e6 / steps.len() as f64, changing / alone]
}
