//! Deciding Numbrix and Zip puzzles, beside CP-SAT; then making them.
//!
//! Arguments: a folder of boards to use instead of generated ones. Each file's name begins with
//! `numbrix` or `zip`.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::time::Duration;

use mazeway::puzzle::{Generator, Kind, Puzzle};
use mazeway::{Answer, Budget, Cell, Direction, read};
use mazeway_bench::{
    arguments, best_of, figure, print_header, print_row, python_peer, scratch_path, timed,
};

const SECONDS: u64 = 5;
const ROUNDS: usize = 3;
/// The kind, the side, and how many seeds.
const GENERATED: [(Kind, usize, u64); 8] = [
    (Kind::Numbrix, 9, 8),
    (Kind::Numbrix, 12, 4),
    (Kind::Numbrix, 15, 2),
    (Kind::Numbrix, 20, 1),
    (Kind::Zip, 6, 4),
    (Kind::Zip, 8, 4),
    (Kind::Zip, 10, 4),
    (Kind::Zip, 12, 4),
];
/// Boards up to this side are summed up in one row.
const SMALL_SIDE: usize = 12;

/// The two searches, which are turned off in turn.
const METHODS: [&str; 2] = ["arc consistency", "propagation"];

/// One puzzle's seconds: Mazeway's, the peer's, and the peer's without building its model. One that
/// is undecided counts as the limit.
struct Times {
    seconds: [f64; 3],
    is_decided: [bool; 2],
    /// Mazeway's, without each of the methods.
    without: [f64; 2],
}

fn main() {
    let puzzles = arguments().first().map_or_else(generated, |folder| in_folder(folder));
    let times: Vec<Times> =
        puzzles.iter().zip(cp_sat(&puzzles)).map(|(it, peer)| race(it, peer)).collect();
    let mut groups = BTreeMap::<_, Vec<&Times>>::new();
    for (puzzle, times) in puzzles.iter().zip(&times) {
        let (rows, cols) = (puzzle.grid().rows(), puzzle.grid().cols());
        groups.entry((0, format!("{} {rows:2}×{cols}", puzzle.kind()))).or_default().push(times);
        if rows.max(cols) <= SMALL_SIDE {
            groups.entry((1, format!("all to {SMALL_SIDE}×{SMALL_SIDE}"))).or_default().push(times);
        }
    }
    print_header(&[
        "puzzles",
        "decided",
        "by CP-SAT",
        "median ms",
        "worst ms",
        "CP-SAT median ms",
        "median ratio",
        "without its model",
        "least ratio",
    ]);
    groups.iter().for_each(|((_, name), times)| print_group(name, times));

    println!();
    print_header(&["total time × without", METHODS[0], METHODS[1]]);
    for ((_, name), times) in &groups {
        let with: f64 = times.iter().map(|it| it.seconds[0]).sum();
        let [a, b] = [0, 1].map(|off| times.iter().map(|it| it.without[off]).sum::<f64>() / with);
        print_row(&[name.replace("  ", " "), figure(a), figure(b)]);
    }

    println!();
    print_header(&["making a puzzle", "median ms", "worst ms", "median clues"]);
    for (kind, side, seeds) in
        [(Kind::Numbrix, 9, 100), (Kind::Numbrix, 12, 20), (Kind::Zip, 8, 100), (Kind::Zip, 12, 20)]
    {
        let runs: Vec<_> = (0..seeds)
            .map(|seed| timed(|| made(&Generator::new(kind, side, side), seed)))
            .collect();
        assert!(runs.iter().all(|(puzzle, _)| solutions(puzzle, &budget()) == Some(1)));
        let [_, median, worst] = spread(runs.iter().map(|run| 1e3 * run.1));
        let clues = spread(runs.iter().map(|run| run.0.clues().len() as f64))[1];
        print_row(&[
            format!("{kind} {side}×{side} ({seeds})"),
            figure(median),
            figure(worst),
            clues.to_string(),
        ]);
    }
}

fn made(generator: &Generator, seed: u64) -> Puzzle {
    generator.generate(seed, &Budget::default().time(Duration::MAX)).unwrap().found().unwrap()
}

/// For each seed: a puzzle, the same with every other clue, and the same with one clue moved.
fn generated() -> Vec<Puzzle> {
    let mut puzzles = Vec::new();
    for (kind, side, seeds) in GENERATED {
        for seed in 0..seeds {
            let share = if kind == Kind::Zip && seed % 2 == 1 { 0.2 } else { 0.0 };
            // The last few clues of a large board would take minutes to drop.
            let clues = if side > 15 { side * side / 8 } else { 0 };
            let puzzle =
                made(&Generator::new(kind, side, side).wall_share(share).clues(clues), seed);
            puzzles.extend((side <= 15).then(|| thinned(&puzzle)));
            puzzles.extend(spoilt(&puzzle));
            puzzles.push(puzzle);
        }
    }
    puzzles
}

fn thinned(puzzle: &Puzzle) -> Puzzle {
    let (last, is_zip) = (puzzle.clues().len() - 1, puzzle.kind() == Kind::Zip);
    let kept = puzzle.clues().enumerate().filter(|&(at, _)| at % 2 == 0 || at == last).zip(1..);
    let clues = kept.map(|((_, (cell, number)), rank)| (cell, if is_zip { rank } else { number }));
    Puzzle::new(puzzle.kind(), puzzle.grid().clone(), clues).unwrap()
}

/// The clue keeps its colour, so that no simple count refutes it.
fn spoilt(puzzle: &Puzzle) -> Option<Puzzle> {
    (1..puzzle.clues().len()).find_map(|moved| {
        let mut clues: Vec<(Cell, u64)> = puzzle.clues().collect();
        clues[moved].0 = Cell::new(clues[moved].0.row + 1, clues[moved].0.col + 1);
        Puzzle::new(puzzle.kind(), puzzle.grid().clone(), clues).ok()
    })
}

fn in_folder(folder: &str) -> Vec<Puzzle> {
    let mut paths: Vec<_> =
        fs::read_dir(folder).expect("a folder").map(|file| file.unwrap().path()).collect();
    paths.sort();
    let boards = paths.iter().filter_map(|path| {
        let name = path.file_name()?.to_str()?;
        let kind = [Kind::Numbrix, Kind::Zip]
            .into_iter()
            .find(|it| name.starts_with(&it.to_string().to_lowercase()))?;
        Some(read::puzzle(&fs::read(path).unwrap(), kind).expect(name).puzzle().clone())
    });
    boards.collect()
}

fn budget() -> Budget {
    Budget::default().threads(1).time(Duration::from_secs(SECONDS))
}

/// 0, 1, or 2 for two or more. The library has checked the routes.
fn solutions(puzzle: &Puzzle, budget: &Budget) -> Option<u8> {
    match puzzle.solve(budget).unwrap() {
        Answer::Found(solutions) => Some(2 - u8::from(solutions.is_unique())),
        Answer::Impossible(_) => Some(0),
        Answer::Undecided(_) => None,
    }
}

fn race(puzzle: &Puzzle, (theirs, peer): (Option<u8>, [f64; 2])) -> Times {
    let run = |budget: Budget| {
        let (ours, first) = timed(|| solutions(puzzle, &budget));
        assert!(ours.zip(theirs).is_none_or(|(ours, theirs)| ours == theirs), "{puzzle}");
        let rounds = if first < 0.5 { ROUNDS } else { 0 };
        let [best] = best_of(rounds, || [timed(|| solutions(puzzle, &budget)).1]);
        (ours, best.min(first))
    };
    let (ours, seconds) = run(budget());
    Times {
        seconds: [seconds, peer[0], peer[1]],
        is_decided: [ours.is_some(), theirs.is_some()],
        without: METHODS.map(|method| run(budget().without(method)).1),
    }
}

/// The peer's verdict on each puzzle, and its seconds with and without the model.
fn cp_sat(puzzles: &[Puzzle]) -> Vec<(Option<u8>, [f64; 2])> {
    let path = scratch_path("puzzles.job");
    fs::write(&path, puzzles.iter().map(as_json).collect::<String>()).unwrap();
    let output = python_peer("cpsat_puzzle")
        .arg(SECONDS.to_string())
        .stdin(File::open(path).unwrap())
        .output()
        .expect("Python");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let answer = |line: &str| {
        let words: Vec<&str> = line.split(' ').collect();
        (words[0].parse().ok(), [1, 2].map(|at| words[at].parse().unwrap()))
    };
    String::from_utf8(output.stdout).unwrap().lines().map(answer).collect()
}

fn as_json(puzzle: &Puzzle) -> String {
    let grid = puzzle.grid();
    let cells =
        (0..grid.rows()).flat_map(|row| (0..grid.cols()).map(move |col| Cell::new(row, col)));
    let cells: Vec<Cell> = cells.filter(|&cell| grid.is_open(cell)).collect();
    let index = |cell: Cell| cells.binary_search(&cell).unwrap() as u64;
    let mut links = Vec::new();
    for &cell @ Cell { row, col } in &cells {
        for (way, next) in [(Direction::Right, (row, col + 1)), (Direction::Down, (row + 1, col))] {
            links.extend(grid.can_move(cell, way).then(|| [index(cell), index(next.into())]));
        }
    }
    let clues: Vec<[u64; 2]> = puzzle.clues().map(|(cell, number)| [index(cell), number]).collect();
    let (kind, cells) = (puzzle.kind(), cells.len());
    format!("{{\"kind\":\"{kind}\",\"cells\":{cells},\"links\":{links:?},\"clues\":{clues:?}}}\n")
}

fn print_group(name: &str, times: &[&Times]) {
    let decided = |side: usize| times.iter().filter(|it| it.is_decided[side]).count().to_string();
    let millis = |side: usize| spread(times.iter().map(|it| 1e3 * it.seconds[side]));
    let ratios = |side: usize| spread(times.iter().map(|it| it.seconds[side] / it.seconds[0]));
    let figures =
        [millis(0)[1], millis(0)[2], millis(1)[1], ratios(1)[1], ratios(2)[1], ratios(1)[0]];
    let name = format!("{} ({})", name.replace("  ", " "), times.len());
    print_row(&Vec::from_iter(
        [name, decided(0), decided(1)].into_iter().chain(figures.map(figure)),
    ));
}

/// The least, the median and the most.
fn spread(values: impl Iterator<Item = f64>) -> [f64; 3] {
    let mut values: Vec<f64> = values.collect();
    values.sort_by(f64::total_cmp);
    [0, values.len() / 2, values.len() - 1].map(|at| values[at])
}
