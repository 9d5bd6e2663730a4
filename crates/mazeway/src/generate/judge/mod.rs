//! Test files for the two judge problems.

mod aims;
mod labyrinths;
mod tempter_maze;

use std::fmt;
use std::ops::RangeInclusive;
use std::time::Duration;

use super::error::{GenerateError, Refusal};
use crate::model::{Budget, Cell, Grid, Random};
use crate::read::JudgeCase;
use crate::read::judge::Problem;
use aims::AIMS;
pub(crate) use labyrinths::{corner_to_corner, staircases, varied, zigzag};
pub(crate) use tempter_maze::TempterMaze;

/// The side of the largest square grid.
const LARGEST_LABYRINTH: usize = Grid::MAX_CELLS.isqrt();
/// Aiming a case takes all the lengths of its maze, which at this side is a matter of seconds.
const LARGEST_TEMPTER: usize = 1000;

/// An input for OpenJudge 3752: one maze, of any kind, with a route from corner to corner.
///
/// Without a `size` in rows and columns, it is left to chance, within the judge's limit of 40.
///
/// # Errors
/// If a side is not from 1 to 16384.
pub fn labyrinth(size: Option<(usize, usize)>, seed: u64) -> Result<String, GenerateError> {
    check_size(Problem::Labyrinth, size)?;
    let random = &mut Random::new(seed);
    let size = size.unwrap_or_else(|| any_size(Problem::Labyrinth.sides(), random));
    Ok(written(&corner_to_corner(labyrinths::of_any_kind(size, random))).to_string())
}

/// An input for HDU 1010 and ZOJ 2110, made a case at a time as it is printed.
///
/// Half of the cases are "yes". Most of the others break a common wrong solution: one that revisits
/// the start, one that expects no gap in the possible lengths, one that overrates the longest route.
///
/// Without a `size` in rows and columns, each case has its own, within the judge's limit of 6.
///
/// ```
/// let file = mazeway::generate::tempter(Some((6, 6)), 10, 7)?.to_string();
/// assert_eq!(mazeway::read::tempter(file.as_bytes()).count(), 10);
/// # Ok::<(), mazeway::generate::GenerateError>(())
/// ```
///
/// # Errors
/// If a side is not from 2 to 1000.
pub fn tempter(
    size: Option<(usize, usize)>,
    cases: usize,
    seed: u64,
) -> Result<impl fmt::Display, GenerateError> {
    check_size(Problem::Tempter, size)?;
    Ok(tempter_file(&AIMS, cases, seed, move |aim, random| aim.case(size, random)))
}

/// A file with a case for each of the `aims`, shuffled, and so on again. A file too short for all
/// gets the first.
pub(crate) fn tempter_file<A: Copy>(
    aims: &'static [A],
    cases: usize,
    seed: u64,
    make: impl Fn(A, &mut Random) -> JudgeCase,
) -> impl fmt::Display {
    fmt::from_fn(move |f| {
        let random = &mut Random::new(seed);
        for first in (0..cases).step_by(aims.len()) {
            let mut aims = aims[..aims.len().min(cases - first)].to_vec();
            random.shuffle(&mut aims);
            aims.into_iter().try_for_each(|aim| write!(f, "{}", written(&make(aim, random))))?;
        }
        f.write_str(TEMPTER_END)
    })
}

/// The budget for a generated case, which is made to be quick and must never be left undecided.
pub(crate) fn unlimited() -> Budget {
    Budget::default().time(Duration::MAX).memory(u64::MAX).threads(1)
}

/// The line that closes a file of [`Problem::Tempter`].
pub(crate) const TEMPTER_END: &str = "0 0 0\n";

/// A case as the judge writes it: the header and the rows.
pub(crate) fn written(case: &JudgeCase) -> impl fmt::Display {
    fmt::from_fn(move |f| {
        let JudgeCase { grid, from, to, moves } = case;
        write!(f, "{} {}", grid.rows(), grid.cols())?;
        moves.iter().try_for_each(|moves| write!(f, " {moves}"))?;
        let symbol = |cell| match (moves, grid.is_open(cell)) {
            (Some(_), _) if cell == *from => 'S',
            (Some(_), _) if cell == *to => 'D',
            (_, true) => '.',
            (Some(_), false) => 'X',
            (None, false) => '#',
        };
        let mut line = String::with_capacity(grid.cols() + 1);
        for row in 0..grid.rows() {
            line.clear();
            line.push('\n');
            line.extend((0..grid.cols()).map(|col| symbol(Cell::new(row, col))));
            f.write_str(&line)?;
        }
        f.write_str("\n")
    })
}

pub(crate) fn check_size(
    problem: Problem,
    size: Option<(usize, usize)>,
) -> Result<(), GenerateError> {
    let largest = if problem == Problem::Tempter { LARGEST_TEMPTER } else { LARGEST_LABYRINTH };
    let sides = *problem.sides().start()..=largest;
    match size {
        Some((rows, cols)) if !sides.contains(&rows) || !sides.contains(&cols) => {
            Err(Refusal::JudgeSize { rows, cols, sides }.into())
        }
        _ => Ok(()),
    }
}

/// Large sides are the likelier, since they test more.
pub(crate) fn any_size(sides: RangeInclusive<usize>, random: &mut Random) -> (usize, usize) {
    let choices = sides.clone().count();
    let mut side = || sides.start() + random.below(choices).max(random.below(choices));
    (side(), side())
}
