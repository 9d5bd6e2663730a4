//! Puzzles that cannot be set, or made.

use super::{Generator, Puzzle};
use crate::model::Cell;

/// Why these arguments make no puzzle. It prints as a sentence.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error(transparent)]
pub struct PuzzleError(#[from] pub(crate) Fault);

impl PuzzleError {
    /// The cell of the clue that is at fault, if one is.
    pub fn cell(&self) -> Option<Cell> {
        match self.0 {
            Fault::Place { cell }
            | Fault::Range { cell, .. }
            | Fault::Repeated { cell, .. }
            | Fault::Gap { cell, .. } => Some(cell),
            _ => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub(crate) enum Fault {
    #[error("a board has from 1 to {} cells, so it cannot be {rows}x{cols}", Puzzle::MAX_CELLS)]
    Size { rows: usize, cols: usize },
    #[error("no cell of the board is in play")]
    NoCell,
    #[error("cell {cell} is not in play, or has a clue already")]
    Place { cell: Cell },
    #[error(
        "the clue in cell {cell} is out of range: the numbers on this board run from 1 to {cells}"
    )]
    Range { cell: Cell, cells: usize },
    #[error("the clue {number} is repeated: it is in cells {first} and {cell}")]
    Repeated { number: u64, first: Cell, cell: Cell },
    #[error("cell {cell} has the clue {number}, but no cell has {missing}")]
    Gap { cell: Cell, number: u64, missing: u64 },
    #[error("a Zip needs the clues 1 and 2 at least, for its start and its end")]
    NoEnds,
    #[error(
        "a new puzzle has from 1 to {} cells, so it cannot be {rows}x{cols}",
        Generator::MAX_CELLS
    )]
    NewSize { rows: usize, cols: usize },
    #[error(
        "above {} cells, a puzzle with few clues takes too long to make; ask for {least} clues or more",
        Generator::MAX_SPARSE_CELLS
    )]
    FewClues { least: usize },
    #[error("a board of {cells} cells has no room for {clues} clues")]
    ManyClues { clues: usize, cells: usize },
    #[error("the share of walls is from 0 to 1, so it cannot be {0}")]
    WallShare(f64),
    #[error("only a Zip has walls")]
    Walls,
}
