//! New mazes, puzzles and test files.

use std::time::Duration;

use mazeway::Answer;
use mazeway::ask::{self, Order};
use serde::{Deserialize, Serialize};

use crate::board::Board;
use crate::limits::Limits;
use crate::puzzle::Puzzle;
use crate::refusal::Refusal;
use crate::wire::{Place, place};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Job {
    kind: String,
    size: Option<(usize, usize)>,
    thin: bool,
    wall_share: Option<f64>,
    clues: Option<usize>,
    cases: Option<usize>,
    strong: bool,
    limits: Limits,
}

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "lowercase")]
pub(crate) enum Made {
    Maze { board: Board, start: Place, goal: Place },
    Puzzle { puzzle: Puzzle },
    File { text: String },
}

pub(crate) fn make(job: Job) -> Result<Made, Refusal> {
    let Job { kind, size, thin, wall_share, clues, cases, strong, limits } = job;
    size.into_iter().try_for_each(|(rows, cols)| Board::admit(rows, cols))?;
    let order = Order { size, thin, wall_share, clues, cases, strong };
    // With a time limit, whether a seed gives a puzzle would depend on the machine.
    let budget = limits.budget()?.time(Duration::MAX);
    Ok(match order.make(kind.parse()?, limits.seed()?, &budget)? {
        Answer::Found(ask::Made::Maze(maze)) => Made::Maze {
            board: Board::of(maze.grid())?,
            start: place(maze.start()),
            goal: place(maze.goal()),
        },
        Answer::Found(ask::Made::Puzzle(puzzle)) => Made::Puzzle { puzzle: Puzzle::of(&puzzle)? },
        Answer::Found(ask::Made::File(text)) => Made::File { text: text.to_string() },
        _ => return Err(Refusal::of("there is too little memory to make this puzzle")),
    })
}
