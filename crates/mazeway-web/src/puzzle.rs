//! Numbrix and Zip.

use mazeway::ask::Attempt;
use mazeway::puzzle;
use mazeway::report::Report;
use serde::{Deserialize, Serialize};

use crate::answer::Answer;
use crate::board::{Board, indices, numbered};
use crate::limits::Limits;
use crate::refusal::Refusal;
use crate::wire::{Place, Typed, Wholes, place};

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Kind {
    Numbrix,
    Zip,
}

impl From<Kind> for puzzle::Kind {
    fn from(kind: Kind) -> Self {
        match kind {
            Kind::Numbrix => Self::Numbrix,
            Kind::Zip => Self::Zip,
        }
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Puzzle {
    kind: Kind,
    board: Board,
    /// For each cell; 0 is none.
    clues: Wholes,
}

impl Puzzle {
    pub(crate) fn of(puzzle: &puzzle::Puzzle) -> Result<Self, Refusal> {
        let grid = puzzle.grid();
        let mut clues = vec![0; grid.rows() * grid.cols()];
        for (cell, number) in puzzle.clues() {
            clues[cell.row * grid.cols() + cell.col] = number as u32;
        }
        let kind = if puzzle.kind() == puzzle::Kind::Zip { Kind::Zip } else { Kind::Numbrix };
        Ok(Self { kind, board: Board::of(grid)?, clues: Typed::of(&clues) })
    }

    pub(crate) fn checked(&self) -> Result<puzzle::Puzzle, Refusal> {
        let grid = self.board.grid()?;
        let clues = numbered(&grid, &self.clues);
        Ok(puzzle::Puzzle::new(self.kind.into(), grid, clues)?)
    }
}

#[derive(Deserialize)]
pub(crate) struct Job {
    puzzle: Puzzle,
    limits: Limits,
}

#[derive(Serialize)]
pub(crate) struct Solved {
    answer: Answer,
    /// Another solution, or no cells.
    second: Wholes,
}

pub(crate) fn solve(Job { puzzle, limits }: Job) -> Result<Solved, Refusal> {
    let puzzle = puzzle.checked()?;
    let outcome = puzzle.solve(&limits.budget()?)?;
    let second = outcome.clone().found().and_then(|solutions| solutions.second().cloned());
    Ok(Solved {
        answer: Answer::of(&Report::puzzle(&puzzle, outcome), puzzle.grid()),
        second: indices(puzzle.grid(), second.iter().flat_map(|route| route.cells())),
    })
}

#[derive(Deserialize)]
pub(crate) struct AttemptJob {
    puzzle: Puzzle,
    /// Each cell's place on the route, from 1; 0 is none.
    entries: Wholes,
    limits: Limits,
}

#[derive(Serialize)]
pub(crate) struct Marked {
    fits: Option<bool>,
    wrong: Vec<Place>,
}

pub(crate) fn check(AttemptJob { puzzle, entries, limits }: AttemptJob) -> Result<Marked, Refusal> {
    let puzzle = puzzle.checked()?;
    let attempt = Attempt::new(&puzzle, &numbered(puzzle.grid(), &entries), &limits.budget()?)?;
    Ok(Marked { fits: attempt.fits, wrong: attempt.wrong.into_iter().map(place).collect() })
}
