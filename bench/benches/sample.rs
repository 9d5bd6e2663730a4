//! Counting under rules, beside Graphillion where it has the same question; then uniform sampling.

use mazeway::generate::Kind;
use mazeway::{Budget, Cell, Grid, Rules, Solver};
use mazeway_bench::graphillion::{self, Question};
use mazeway_bench::mazes::Maze;
use mazeway_bench::{figure, print_header, print_row, timed};

const PEER_SECONDS: f64 = 60.0;
const ROUTES: usize = 1000;

/// One passage is opened in so many rows of a perfect maze, each of which makes a loop.
const ROWS_PER_LOOP: usize = 40;

fn empty(side: usize) -> Grid {
    Grid::from_fn(side, side, |_| true).unwrap()
}

fn across(side: usize) -> Rules {
    Rules::between((0, 0), (side - 1, side - 1))
}

/// A million cells of corridors, with a few loops.
fn corridors() -> Maze {
    let maze = Maze::generated("corridors 1001×1001", Kind::Perfect, [1001, 1001], 1);
    let is_breach = |Cell { row, col }| row % ROWS_PER_LOOP == 1 && col == 2 + row * 74 % 996;
    let grid = Grid::from_fn(1001, 1001, |cell| maze.grid.is_open(cell) || is_breach(cell));
    Maze { grid: grid.unwrap(), ..maze }
}

fn main() {
    let maze = corridors();
    let between = Rules::between(maze.from, maze.to);

    print_header(&["count", "digits", "seconds", "Graphillion s", "ratio"]);
    let ends = [Cell::new(0, 0), Cell::new(11, 0)];
    let peer = |question| graphillion::count(&empty(12), ends, question, &["rows"], PEER_SECONDS);
    // Graphillion counts a loop once, whichever way it runs.
    let twice = |(count, seconds): (String, f64)| {
        ((2 * count.parse::<u128>().unwrap()).to_string(), seconds)
    };
    let (tours, covering) = (peer(Question::Tours).map(twice), peer(Question::Covering));
    for (name, grid, rules, theirs) in [
        ("empty 12×12, cover, loop", empty(12), Rules::round((0, 0)).cover(), tours),
        (
            "empty 12×12, cover, fixed ends",
            empty(12),
            Rules::between(ends[0], ends[1]).cover(),
            covering,
        ),
        ("empty 12×12, cover, one free end", empty(12), Rules::starting_at((0, 0)).cover(), None),
        ("empty 12×12, cover, both free", empty(12), Rules::anywhere().cover(), None),
        ("empty 12×12, two waypoints", empty(12), across(12).via((3, 8)).via((9, 2)), None),
        ("empty 9×9, a pin at move 30", empty(9), across(9).via_at((3, 7), 30), None),
        (
            "corridors 1001×1001, one free end",
            maze.grid.clone(),
            Rules::starting_at(maze.from),
            None,
        ),
        ("corridors 1001×1001, both free", maze.grid.clone(), Rules::anywhere(), None),
    ] {
        count(name, &grid, &rules, theirs);
    }

    println!();
    print_header(&["sample", "digits", "first route s", "1,000 routes s"]);
    sample("empty 12×12", &empty(12), &across(12), None);
    sample("empty 12×12, 80 moves", &empty(12), &across(12), Some(80));
    sample("empty 12×12, cover, loop", &empty(12), &Rules::round((0, 0)).cover(), None);
    sample("empty 14×14", &empty(14), &across(14), None);
    sample("empty 100×100, 4 moves over the shortest", &empty(100), &across(100), Some(202));
    sample("empty 1000×1000, shortest", &empty(1000), &across(1000), Some(1998));
    sample("corridors 1001×1001", &maze.grid, &between, None);
    sample("corridors 1001×1001, both ends free", &maze.grid, &Rules::anywhere(), None);
}

/// The default budget, on one thread.
fn budget() -> Budget {
    Budget::default().threads(1)
}

fn count(name: &str, grid: &Grid, rules: &Rules, theirs: Option<(String, f64)>) {
    let (answer, seconds) = timed(|| Solver::new(grid).under(rules)?.count(&budget()));
    let count = answer.unwrap().found().expect(name).to_string();
    let peer = theirs.map_or(["-"; 2].map(String::from), |(theirs, spent)| {
        assert_eq!(count, theirs, "{name}");
        [spent, spent / seconds].map(figure)
    });
    print_row(&[&[name.to_owned(), count.len().to_string(), figure(seconds)][..], &peer].concat());
}

/// Each route is checked inside the library, and the number drawn from against a count.
fn sample(name: &str, grid: &Grid, rules: &Rules, moves: Option<u64>) {
    let (mut solver, budget) = (Solver::new(grid), budget());
    let mut ruled = solver.under(rules).unwrap();
    let (mut sampler, preparing) =
        timed(|| ruled.sample(moves, &budget).unwrap().found().expect(name));
    let mut draw = |routes| {
        timed(|| {
            (0..routes).for_each(|_| drop(sampler.draw(&budget).unwrap().found().expect(name)))
        })
        .1
    };
    let first = preparing + draw(1);
    let all = first + draw(ROUTES - 1);
    let count = match moves {
        Some(moves) => ruled.count_exact(moves, &budget),
        None => ruled.count(&budget),
    };
    assert_eq!(count.unwrap().found().as_ref(), Some(sampler.count()), "{name}");
    let digits = sampler.count().to_string().len().to_string();
    print_row(&[name.to_owned(), digits, figure(first), figure(all)]);
}
