//! Searching under rules: at a million cells, on random questions, and with each method turned off.
//!
//! There is no peer. The library checks every route, and in the last table the runs with and without
//! a method are held to each other.

use std::time::Duration;

use mazeway::generate::{self, Kind};
use mazeway::{Answer, Budget, Cell, Direction, Grid, Lengths, Route, Rules, SoFar, Solver};
use mazeway_bench::{arguments, figure, print_header, print_row, timed};
use rand_pcg::Pcg64Mcg;
use rand_pcg::rand_core::{Rng, SeedableRng};

/// The questions of each kind and size.
const SEEDS: u64 = 6;

#[derive(Clone, Copy)]
enum Question {
    Shortest,
    /// A length of about so many in 100 of the open cells.
    Exact(u64),
    Longest,
    Lengths,
}

/// Makes rules from cells that are joined to each other.
type Recipe = fn(&[Cell]) -> Rules;

const ONE_VIA: Recipe = |at| Rules::between(at[0], at[1]).via(at[2]);
const THREE_VIA: Recipe = |at| Rules::between(at[0], at[1]).via(at[2]).via(at[3]).via(at[4]);
const FIVE_VISITS: Recipe = |at| visiting(Rules::between(at[0], at[1]), &at[2..7]);
const MANY_VISITS: Recipe = |at| visiting(Rules::between(at[0], at[1]), &at[2..]);
const LOOP: Recipe = |at| Rules::round(at[0]);
const FREE_GOAL: Recipe = |at| Rules::starting_at(at[0]);
const FREE_ENDS: Recipe = |_| Rules::anywhere();
const COVER: Recipe = |at| Rules::starting_at(at[0]).cover();
const COVER_VIA: Recipe = |at| at[1..6].iter().fold(COVER(at), |rules, &cell| rules.via(cell));

fn visiting(rules: Rules, cells: &[Cell]) -> Rules {
    cells.iter().fold(rules, |rules, &cell| rules.visit(cell))
}

/// A maze with so great a share of walls, and rules on junctions of it.
fn case(recipe: Recipe, walls: f64, side: usize, seed: u64) -> (Grid, Rules) {
    let maze = generate::maze(Kind::Random(walls), side, side, seed).unwrap();
    let (grid, mut random) = (maze.grid().clone(), Pcg64Mcg::seed_from_u64(seed));
    let mut solver = Solver::new(&grid);
    let mut line = || (random.next_u64() % side as u64) as usize;
    let cells = std::iter::repeat_with(|| Cell::new(line(), line())).filter(|&cell| {
        Direction::ALL.into_iter().filter(|&way| grid.can_move(cell, way)).count() > 2
            && solver.distance(maze.start(), cell).unwrap().is_some()
    });
    let rules = recipe(&cells.take(32).collect::<Vec<_>>());
    (grid, rules)
}

/// A number that tells the answer, which is 0 for "no"; or else the gap that is left, as a share.
fn ask((grid, rules): &(Grid, Rules), question: Question, budget: &Budget) -> Result<u64, f64> {
    fn told<T, P>(answer: Answer<T, P>, tell: fn(T) -> u64, gap: fn(P) -> f64) -> Result<u64, f64> {
        match answer {
            Answer::Undecided(stopped) => Err(gap(stopped.partial)),
            decided => Ok(decided.found().map_or(0, tell)),
        }
    }
    let mut solver = Solver::new(grid);
    let ends = rules.start().zip(rules.goal());
    let parity = ends.map_or(0, |(a, b)| (a.row + a.col + b.row + b.col) as u64 % 2);
    let mut ruled = solver.under(rules).unwrap();
    let cells = |route: Route| route.moves() + 1;
    let gap = |it: SoFar| it.route.map_or(1.0, |_| 1.0 - it.at_least as f64 / it.at_most as f64);
    match question {
        Question::Shortest => told(ruled.shortest(budget).unwrap(), cells, gap),
        Question::Longest => told(ruled.longest(budget).unwrap(), cells, gap),
        Question::Exact(share) => {
            let all = (0..grid.rows()).flat_map(|row| (0..grid.cols()).map(move |col| (row, col)));
            let moves = all.filter(|&cell| grid.is_open(cell)).count() as u64 * share / 200 * 2;
            told(ruled.exact(moves + parity, budget).unwrap(), cells, |()| f64::NAN)
        }
        Question::Lengths => {
            let sum = |it: Lengths| it.feasible.into_iter().flat_map(|run| run.step_by(2)).sum();
            told(ruled.lengths(budget).unwrap(), sum, |_| f64::NAN)
        }
    }
}

fn main() {
    let wanted = |table: &str| arguments().first().is_none_or(|name| name == table);
    let tables: [(&str, fn()); 3] = [("large", large), ("random", random), ("methods", methods)];
    for (_, table) in tables.into_iter().filter(|(name, _)| wanted(name)) {
        table();
        println!();
    }
}

fn large() {
    let corner: [Recipe; 2] =
        [|_| Rules::starting_at((0, 0)).cover(), |_| Rules::round((0, 0)).cover()];
    print_header(&["1000×1000", "least s", "most s"]);
    for (name, recipe, walls, question) in [
        ("empty, `--cover --to any` from a corner", corner[0], 0.0, Question::Shortest),
        ("empty, `--cover --to any` from anywhere", COVER, 0.0, Question::Shortest),
        ("empty, `--cover --loop` from a corner", corner[1], 0.0, Question::Shortest),
        ("empty, `--cover --loop` from anywhere", |at| LOOP(at).cover(), 0.0, Question::Shortest),
        ("20% walls, `shortest`, 5 `--visit`", FIVE_VISITS, 0.2, Question::Shortest),
        (
            "20% walls, `exact` at half the longest, 5 `--visit`",
            FIVE_VISITS,
            0.2,
            Question::Exact(47),
        ),
        ("20% walls, `exact` at half the longest, 3 `--via`", THREE_VIA, 0.2, Question::Exact(47)),
    ] {
        let mut times = [1, 2, 3].map(|seed| {
            let case = case(recipe, walls, 1000, seed);
            let (answer, seconds) = timed(|| ask(&case, question, &Budget::default()));
            assert!(answer.is_ok_and(|cells| cells > 0), "{name}: {answer:?}");
            seconds
        });
        times.sort_by(f64::total_cmp);
        print_row(&[name.to_owned(), figure(times[0]), figure(times[2])]);
    }
}

fn random() {
    let budget = Budget::default().time(Duration::from_secs(1));
    print_header(&["20% walls", "16×16", "32×32", "100×100"]);
    for (name, recipe, question) in [
        ("`shortest`, 1 `--via`", ONE_VIA, Question::Shortest),
        ("`shortest`, 3 `--via`", THREE_VIA, Question::Shortest),
        ("`shortest`, 5 `--visit`", FIVE_VISITS, Question::Shortest),
        ("`shortest`, 30 `--visit`", MANY_VISITS, Question::Shortest),
        ("`exact` at 70% of the cells, 3 `--via`", THREE_VIA, Question::Exact(70)),
        ("`longest`, 5 `--visit`", FIVE_VISITS, Question::Longest),
        ("`longest`, 3 `--via`", THREE_VIA, Question::Longest),
        ("`longest --loop`", LOOP, Question::Longest),
        ("`longest --to any`", FREE_GOAL, Question::Longest),
        ("`longest --from any --to any`", FREE_ENDS, Question::Longest),
    ] {
        let cells = [16, 32, 100].map(|side| {
            let answers =
                (1..=SEEDS).map(|seed| ask(&case(recipe, 0.2, side, seed), question, &budget));
            let gaps: Vec<f64> = answers.filter_map(Result::err).collect();
            let widest = gaps.iter().copied().filter(|gap| gap.is_finite()).reduce(f64::max);
            let widest = widest.map(|gap| format!(" ({:.1}%)", 100.0 * gap)).unwrap_or_default();
            format!("{}{widest}", SEEDS - gaps.len() as u64)
        });
        print_row(&[&[name.to_owned()], &cells[..]].concat());
    }
}

/// Each method, with the kind of work that it is there for.
fn methods() {
    let budget = Budget::default().threads(1).time(Duration::from_secs(1));
    let pinned: Recipe = |at| {
        let moves = at[0].row.abs_diff(at[2].row) + at[0].col.abs_diff(at[2].col) + 4;
        Rules::between(at[0], at[1]).via_at(at[2], moves as u64).via(at[3])
    };
    print_header(&["without", "work", "undecided", "with it", "time ×"]);
    for (method, name, recipe, walls, side, question) in [
        (
            "conflict-based search",
            "`shortest`, 3 `--via`, 64×64",
            THREE_VIA,
            0.2,
            64,
            Question::Shortest,
        ),
        ("router", "`exact`, a pin, 64×64", pinned, 0.1, 64, Question::Exact(50)),
        ("2-factor", "`--cover --to any`, 300×300", COVER, 0.0, 300, Question::Shortest),
        (
            "backtracking",
            "`lengths`, 5 `--visit`, 6×6, in 4 KiB",
            FIVE_VISITS,
            0.1,
            6,
            Question::Lengths,
        ),
        ("propagation", "`--cover`, 5 `--via`, 10×10", COVER_VIA, 0.0, 10, Question::Shortest),
        ("portfolio on fixed ends", "`longest --loop`, 24×24", LOOP, 0.2, 24, Question::Longest),
        (
            "portfolio on free ends",
            "`longest --to any`, 20×20",
            FREE_GOAL,
            0.1,
            20,
            Question::Longest,
        ),
        ("legs", "`longest`, 3 `--via`, 20×20", THREE_VIA, 0.1, 20, Question::Longest),
        (
            "sweep under rules",
            "`lengths`, 3 `--via`, 10×10",
            THREE_VIA,
            0.15,
            10,
            Question::Lengths,
        ),
    ] {
        let cases: Vec<_> = (1..=SEEDS).map(|seed| case(recipe, walls, side, seed)).collect();
        // It is the last resort, for when no other method has room.
        let budget =
            if method == "backtracking" { budget.clone().memory(4 << 10) } else { budget.clone() };
        let [with, without] = [budget.clone(), budget.clone().without(method)].map(|budget| {
            timed(|| Vec::from_iter(cases.iter().map(|it| ask(it, question, &budget).ok())))
        });
        assert!(with.0.iter().zip(&without.0).all(|(a, b)| a.zip(*b).is_none_or(|(a, b)| a == b)));
        let open =
            |answers: &[Option<u64>]| answers.iter().filter(|it| it.is_none()).count().to_string();
        print_row(&[
            method.to_owned(),
            name.to_owned(),
            open(&without.0),
            open(&with.0),
            figure(without.1 / with.1),
        ]);
    }
}
