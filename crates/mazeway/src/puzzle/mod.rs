//! Numbrix and Zip: puzzles whose solution is one route through every cell.
//!
//! ```
//! use mazeway::{Budget, puzzle::Kind, read};
//!
//! let board = read::puzzle(b"1 0 0\n0 0 0\n7 0 9", Kind::Numbrix)?;
//! let puzzle = board.puzzle();
//! let solutions = puzzle.solve(&Budget::default())?.found().expect("it has a solution");
//! assert!(solutions.is_unique());
//! assert_eq!(puzzle.filled(solutions.first()).to_string(), "1 2 3\n6 5 4\n7 8 9\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A [`Generator`] makes new ones, and [`Picture::puzzle`](crate::draw::Picture::puzzle) draws a
//! sheet.

mod backbite;
mod error;
mod generator;
mod search;
mod solve;
mod text;

use std::fmt;

use crate::model::{Cell, Grid, Rules};
pub(crate) use error::Fault;
pub use error::PuzzleError;
pub use generator::Generator;
pub use solve::Solutions;
pub use text::Filled;

/// What the numbers on a board mean. It prints as its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kind {
    /// Fill the cells with 1 to N, consecutive numbers side by side. 1 and N need not be given.
    Numbrix,
    /// Pass every cell, from 1 through the numbers in order to the highest.
    Zip,
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Numbrix => "Numbrix",
            Self::Zip => "Zip",
        })
    }
}

/// A board with its clues. It prints as text that [`read::puzzle`](crate::read::puzzle) reads back.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    kind: Kind,
    grid: Grid,
    /// By rising number.
    clues: Vec<(Cell, u64)>,
}

impl Puzzle {
    /// The most cells that a board may have, in play or not.
    pub const MAX_CELLS: usize = 1 << 20;

    /// A puzzle on the open cells of `grid`, with each clue's cell and number.
    ///
    /// # Errors
    /// If the board is too large or has no open cell, if a clue is not on an open cell of its own,
    /// or if a number is repeated or out of range. A Zip's numbers run from 1 without a gap.
    pub fn new<C: Into<Cell>>(
        kind: Kind,
        grid: Grid,
        clues: impl IntoIterator<Item = (C, u64)>,
    ) -> Result<Self, PuzzleError> {
        Self::checked_cells(grid.rows(), grid.cols())?;
        let cells = grid.open_plane().count_ones();
        if cells == 0 {
            return Err(Fault::NoCell.into());
        }
        let (mut places, mut is_taken) = (vec![None; cells], vec![false; grid.cells()]);
        for (cell, number) in clues {
            let cell = cell.into();
            if !grid.is_open(cell) || std::mem::replace(&mut is_taken[grid.index(cell)], true) {
                return Err(Fault::Place { cell }.into());
            }
            if !(1..=cells as u64).contains(&number) {
                return Err(Fault::Range { cell, cells }.into());
            }
            if let Some(first) = places[number as usize - 1].replace(cell) {
                return Err(Fault::Repeated { number, first, cell }.into());
            }
        }
        let clues: Vec<(Cell, u64)> = places
            .into_iter()
            .zip(1..)
            .filter_map(|(cell, number)| Some((cell?, number)))
            .collect();
        if kind == Kind::Zip {
            if let Some((&(cell, number), missing)) =
                clues.iter().zip(1..).find(|(it, due)| it.1 != *due)
            {
                return Err(Fault::Gap { cell, number, missing }.into());
            }
            if clues.len() < cells.min(2) {
                return Err(Fault::NoEnds.into());
            }
        }
        Ok(Self { kind, grid, clues })
    }

    pub(crate) fn checked_cells(rows: usize, cols: usize) -> Result<usize, PuzzleError> {
        let cells = rows.checked_mul(cols).filter(|cells| (1..=Self::MAX_CELLS).contains(cells));
        Ok(cells.ok_or(Fault::Size { rows, cols })?)
    }

    /// What the numbers mean.
    pub fn kind(&self) -> Kind {
        self.kind
    }

    /// The board. A cell that is not in play is blocked.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// Each clue's cell and number, by rising number.
    pub fn clues(&self) -> impl DoubleEndedIterator<Item = (Cell, u64)> + ExactSizeIterator + '_ {
        self.clues.iter().copied()
    }

    /// What a route must do to be a solution. With these, [`Solver::under`](crate::Solver::under)
    /// counts or lists the solutions, and [`Rules::check`] marks an attempt.
    pub fn rules(&self) -> Rules {
        let rules = match (self.kind, &self.clues[..]) {
            (Kind::Zip, [(first, _), between @ .., (last, _)]) => {
                between.iter().fold(Rules::between(*first, *last), |rules, clue| rules.via(clue.0))
            }
            _ => self
                .clues()
                .fold(Rules::anywhere(), |rules, (cell, number)| rules.via_at(cell, number - 1)),
        };
        rules.cover()
    }
}
