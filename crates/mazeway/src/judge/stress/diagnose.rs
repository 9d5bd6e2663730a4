//! Naming the likely slip behind a failure, where its pattern is plain.
//!
//! One small case fits many slips. So the program answers more cases, and a slip is named only if
//! its model gives every wrong answer that the program gave, and few that it did not.

use super::cases::{self, Weight};
use super::trial::{Fault, Test, Tester, Trial, words};
use crate::generate::judge::TempterMaze;
use crate::judge::slips::{Slip, survives_pruning};
use crate::judge::{Problem, distance};
use crate::read::JudgeCase;

/// Tempter's further cases, in files of rising size in case the program is slow. They have at most
/// [`PROBE_CELLS`], so that every model is quick.
const TEMPTER_PROBES: [usize; 2] = [100, 1500];
const PROBE_CELLS: usize = 16;
/// The further cases where each takes a run: a labyrinth, or one that may crash the program.
const SINGLE_PROBES: usize = 40;
/// One further case in so many is square, since few would be by chance.
const SQUARE_EVERY: usize = 3;
/// Fewer answers than this show no pattern.
const FEWEST_ANSWERS: usize = 6;
/// Of a model's wrong answers, one in so many may be missing from the program's.
const TOLERANCE: usize = 4;
/// A case that is too slow with so few cells is not slow for its routes.
const TRIVIAL_CELLS: usize = 9;
/// A labyrinth that is not shrunk below so many cells fails for its size.
const LARGE_CELLS: usize = 64;

/// `is_smallest` says that shrinking has run its course, so that what is left is needed.
pub(super) fn likely_slip(
    failing: &Trial,
    is_smallest: bool,
    tester: &mut Tester,
) -> Option<String> {
    let case = &failing.tests[failing.culprit()].case;
    if let Some(slip) = in_the_output(failing) {
        return Some(slip.to_owned());
    }
    if failing.tests.len() > 1 {
        let slip = "the last case fails only after what comes before it: \
                    a flag, counter or array is not reset between cases";
        return is_smallest.then(|| slip.to_owned());
    }
    if failing.is_slow() {
        return Some(why_slow(case).to_owned());
    }
    let answers = probe(failing, tester);
    let by_model =
        (failing.fault == Some(Fault::Wrong)).then(|| best_model(tester.problem, &answers));
    let by_size = by_size(tester.problem, case, is_smallest, &answers[1..]);
    by_model.flatten().or_else(|| by_size.or_else(|| by_shape(&answers)).map(str::to_owned))
}

/// The slips in reading and printing.
fn in_the_output(failing: &Trial) -> Option<&'static str> {
    let got: Vec<_> = words(&failing.run).collect();
    let expected: Vec<&str> = failing.tests.iter().map(|test| &*test.expected).collect();
    let is_verdict = |word: &&str| ["YES", "NO"].contains(word);
    let is_extra = |word: &&str| !is_verdict(word) && word.parse::<i64>().is_err();
    Some(match failing.fault? {
        Fault::Crash if failing.run.ignored_input => {
            "it failed before it read anything: see that the command runs by itself"
        }
        _ if failing.run.ignored_input => "it read nothing, though the input is on standard input",
        Fault::Flood => "a loop prints without end: it may not stop at the end of the input",
        Fault::Slow if got == expected => {
            "it answers, but does not end: it may not stop at the end of the input"
        }
        Fault::Crash if got == expected => {
            "it answers, but does not end cleanly: a judge expects exit code 0"
        }
        Fault::Slow | Fault::Crash => return None,
        Fault::Wrong if got.is_empty() => {
            "it prints nothing for this input: answers go to standard output"
        }
        Fault::Wrong if got.concat().eq_ignore_ascii_case(&expected.concat()) => {
            match got.len() == expected.len() {
                true => {
                    "the answers are right but for their spelling: the judge wants YES and NO in capitals"
                }
                false => "the answers run together: each needs a line of its own",
            }
        }
        Fault::Wrong
            if got.starts_with(&expected)
                && got.len() == expected.len() + 1
                && got.iter().all(is_verdict) =>
        {
            "one answer too many: the closing `0 0 0` is no case"
        }
        Fault::Wrong
            if got.len() > expected.len()
                || got.iter().any(|word| {
                    is_extra(word) && expected.iter().any(|answer| word.contains(answer))
                }) =>
        {
            "it prints more than the answers: a judge allows no prompts, labels or debugging output"
        }
        Fault::Wrong if expected.starts_with(&got) => {
            "it stops early: a file has many cases, up to `0 0 0`"
        }
        Fault::Wrong => return None,
    })
}

fn why_slow(case: &JudgeCase) -> &'static str {
    let direct = case.from.moves_without_walls(case.to) as u64;
    match case.moves {
        _ if case.grid.cells() <= TRIVIAL_CELLS => {
            "the maze is tiny, so a loop never ends: it may not stop at the end of the input"
        }
        None => {
            "it may visit cells again and again: search breadth-first, \
             and mark a cell when it joins the queue"
        }
        Some(moves) if moves % 2 != direct % 2 => {
            "no pruning by parity: T and the distance from S to D must be both odd or both even"
        }
        Some(moves) if moves >= case.grid.open_plane().count_ones() as u64 => {
            "no pruning by open cells: a route of T moves needs T + 1 of them"
        }
        Some(_) if distance(case).is_none() => {
            "it tries every route, though walls cut the door off"
        }
        Some(_) => {
            "too little pruning: stop at the first route, and give up on one \
             when the door is too far or too few cells are within reach"
        }
    }
}

/// A case, and the one word that the program printed for it; empty if there was no such word.
type Answer = (Test, String);

fn is_wrong((test, word): &Answer) -> bool {
    test.expected != *word
}

/// The answer to the failing case, and to as many more as there is time for.
fn probe(failing: &Trial, tester: &mut Tester) -> Vec<Answer> {
    let answers_of = |trial: &Trial| {
        let mut got: Vec<_> = words(&trial.run).map(str::to_owned).collect();
        if trial.tests.len() == 1 && (got.len() != 1 || trial.fault == Some(Fault::Crash)) {
            got = vec![String::new()];
        }
        trial.tests.iter().cloned().zip(got).collect::<Vec<_>>()
    };
    let (sizes, most_cells) = match (tester.problem, failing.fault) {
        (Problem::Tempter, Some(Fault::Wrong)) => (TEMPTER_PROBES.to_vec(), PROBE_CELLS),
        (Problem::Tempter, _) => (vec![1; SINGLE_PROBES], PROBE_CELLS),
        (Problem::Labyrinth, _) => (vec![1; SINGLE_PROBES], usize::MAX),
    };
    let [mut any, squares] =
        [0, 1].map(|seed| cases::aimed(tester.problem, Weight::Light, most_cells, seed));
    let mut squares = squares.filter(is_square);
    let mut cases = (1..)
        .map_while(|number| if number % SQUARE_EVERY == 0 { squares.next() } else { any.next() });
    let mut answers = answers_of(failing);
    for size in sizes {
        match tester.run(cases.by_ref().take(size).collect(), tester.case_time) {
            Ok(trial) if trial.is_slow() && size == 1 => {}
            Ok(trial) => answers.extend(answers_of(&trial)),
            Err(_) => break,
        }
    }
    answers
}

fn best_model(problem: Problem, answers: &[Answer]) -> Option<String> {
    let (wrong, right): (Vec<_>, Vec<_>) =
        answers.iter().map(Evidence::new).partition(|item| item.is_wrong);
    let fitting = Slip::all(problem).into_iter().filter_map(|slip| {
        wrong.iter().all(|item| item.fits(slip)).then_some(())?;
        let missing = right.iter().filter(|item| !item.may_be_pruned && !item.fits(slip)).count();
        (missing * TOLERANCE <= wrong.len() + missing).then_some((missing, slip))
    });
    let (_, slip) =
        fitting.min_by_key(|(missing, _)| *missing).filter(|_| answers.len() >= FEWEST_ANSWERS)?;
    Some(slip.description(problem))
}

/// An answer, ready to be compared with many models.
struct Evidence<'a> {
    case: &'a JudgeCase,
    word: &'a str,
    maze: TempterMaze,
    lengths: Vec<u64>,
    is_wrong: bool,
    /// The usual prunings give this answer, and so would hide a slip in the search.
    may_be_pruned: bool,
}

impl<'a> Evidence<'a> {
    fn new(answer @ (Test { case, .. }, word): &'a Answer) -> Self {
        let maze = TempterMaze::of(case);
        let lengths = case.moves.map(|_| maze.lengths()).unwrap_or_default();
        let may_be_pruned = case.moves.is_some_and(|moves| !survives_pruning(&maze, moves));
        Self { case, word, maze, lengths, is_wrong: is_wrong(answer), may_be_pruned }
    }

    /// Whether a solution with `slip` may have given this answer.
    fn fits(&self, slip: Slip) -> bool {
        let Some(moves) = self.case.moves else {
            // Whatever cannot be a length stands for "no route", be it 0, -1 or a large number.
            let length = |cells: Option<i64>| {
                cells.filter(|&cells| (1..=self.case.grid.cells() as i64 + 1).contains(&cells))
            };
            return length(slip.cells(self.case)) == length(self.word.parse().ok());
        };
        let says_yes = slip.says_yes(&self.maze, moves, &self.lengths);
        says_yes.is_none_or(|is_yes| self.word == if is_yes { "YES" } else { "NO" })
    }
}

fn is_square(test: &Test) -> bool {
    test.case.grid.rows() == test.case.grid.cols()
}

/// A program that fails on many oblong mazes and on no square one.
fn by_shape(answers: &[Answer]) -> Option<&'static str> {
    let (square, oblong): (Vec<_>, Vec<_>) = answers.iter().partition(|(test, _)| is_square(test));
    let wrong = |answers: &[&Answer]| answers.iter().filter(|answer| is_wrong(answer)).count();
    // At the rate of the oblong mazes, so many square ones would have failed.
    let due = wrong(&oblong) * square.len() / oblong.len().max(1);
    (wrong(&square) == 0 && due >= FEWEST_ANSWERS / 2)
        .then_some("it fails only on mazes that are not square: rows and columns may be swapped")
}

/// A failing case of an extreme size. The `others` are of ordinary sizes.
fn by_size(
    problem: Problem,
    case: &JudgeCase,
    is_smallest: bool,
    others: &[Answer],
) -> Option<&'static str> {
    let (rows, cols) = (case.grid.rows(), case.grid.cols());
    let is_right_elsewhere = others.len() >= FEWEST_ANSWERS && !others.iter().any(is_wrong);
    Some(match rows * cols {
        1 if is_right_elsewhere => "it misses the case in which the start is the goal",
        LARGE_CELLS.. if is_right_elsewhere => {
            "it is right on small mazes: an array, a queue, the stack or the value for infinity may be too small"
        }
        _ if is_smallest && rows.max(cols) == *problem.sides().end() => {
            "it fails only with a side of the largest size: an array may be too small"
        }
        _ => return None,
    })
}
