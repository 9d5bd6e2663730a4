//! The rows of one case.

use super::problem::{END_NAMES, Symbol};
use super::{JudgeCase, Problem, Scanner};
use crate::model::{Bits, Cell, Grid, counted};
use crate::read::error::{ReadError, quoted};
use crate::read::scan::{Line, is_filler};

/// The cells of a case, as far as they are read.
pub(super) struct Body {
    problem: Problem,
    rows: usize,
    cols: usize,
    open: Bits,
    at: Cell,
    ends: [Option<Cell>; 2],
}

impl Body {
    /// Reads all the rows, of a size that a grid may have.
    pub(super) fn read(
        problem: Problem,
        rows: usize,
        cols: usize,
        scanner: &mut Scanner,
    ) -> Result<Self, ReadError> {
        let open = Bits::zeros(rows * cols);
        let mut body = Self { problem, rows, cols, open, at: Cell::new(0, 0), ends: [None; 2] };
        while body.at.row < rows {
            body.read_line(scanner)?;
        }
        Ok(body)
    }

    /// Reads the whole rows that the next line holds.
    fn read_line(&mut self, scanner: &mut Scanner) -> Result<(), ReadError> {
        if !scanner.skip_filler() || scanner.header(self.problem).is_some() {
            let (read, rows) = (self.at.row, counted(self.rows, "row"));
            let message = format!("a row is missing: the header says {rows}, but there are {read}");
            return Err(self.error(scanner.line, scanner.rest, message));
        }
        let (line, first_row) = (scanner.line, self.at.row);
        // Where the line's first row is full, and so where the surplus of a long row begins.
        let mut surplus = None;
        // A row may end inside a run of symbols only if the run is made of whole rows.
        let (mut run_start, mut is_whole) = (self.at, true);
        let mut characters = scanner.rest.chars();
        loop {
            scanner.rest = characters.as_str();
            if self.at.row > first_row {
                surplus.get_or_insert(scanner.rest);
            }
            let character = characters.next();
            if let Some(symbol) = character.and_then(|character| self.problem.symbol(character)) {
                self.put(symbol).map_err(|message| self.error(line, scanner.rest, message))?;
                continue;
            }
            let rows_ended = self.at.row - run_start.row;
            is_whole &=
                rows_ended == 0 || self.at.col == 0 && (rows_ended == 1 || run_start.col == 0);
            run_start = self.at;
            match character {
                Some(character) if is_filler(character) => {}
                Some(_) if scanner.header(self.problem).is_none() => {
                    let symbol = &scanner.rest[..scanner.rest.len() - characters.as_str().len()];
                    let message = format!("unknown symbol {}", quoted(symbol));
                    return Err(self.error(line, scanner.rest, message));
                }
                _ => break,
            }
        }
        if is_whole && self.at.col == 0 && self.at.row <= self.rows {
            return Ok(());
        }
        let cells = counted((self.at.row - first_row) * self.cols + self.at.col, "cell");
        let fault = if surplus.is_some() { "long" } else { "short" };
        let message = format!(
            "row {} is too {fault}: the line has {cells}, but the header says {} of {}",
            first_row + 1,
            counted(self.rows, "row"),
            self.cols,
        );
        Err(self.error(line, surplus.unwrap_or(scanner.rest), message))
    }

    /// Cells past the last row are only counted.
    #[inline]
    fn put(&mut self, symbol: Symbol) -> Result<(), String> {
        let (is_open, cells) = match symbol {
            Symbol::Open(cells) => (true, cells),
            Symbol::Wall => (false, 1),
            Symbol::End(end) => match self.ends[end].replace(self.at) {
                Some(first) => {
                    return Err(format!("a second {}; the first is at {first}", END_NAMES[end]));
                }
                None => (true, 1),
            },
        };
        for _ in 0..cells {
            let Cell { row, col } = self.at;
            if row < self.rows {
                self.open.set(row * self.cols + col, is_open);
            }
            self.at = if col + 1 < self.cols { (row, col + 1) } else { (row + 1, 0) }.into();
        }
        Ok(())
    }

    /// A row too many puts the header in doubt, so the case must not be answered.
    pub(super) fn refuse_extra_row(&self, next: &Scanner) -> Result<(), ReadError> {
        if next.header(self.problem).is_some() || !self.problem.resembles_row(next.rest) {
            return Ok(());
        }
        let (rows, cols) = (counted(self.rows, "row"), self.cols);
        let message = format!("one row too many: the header says {rows} of {cols}");
        Err(self.error(next.line, next.rest, message))
    }

    pub(super) fn into_case(self, header: Line, moves: u64) -> Result<JudgeCase, ReadError> {
        let end = |end: usize| {
            let missing = || format!("there is no {}", END_NAMES[end]);
            self.ends[end].ok_or_else(|| self.error(header, header.content(), missing()))
        };
        let (from, to, moves) = match self.problem {
            Problem::Labyrinth => (Cell::new(0, 0), Cell::new(self.rows - 1, self.cols - 1), None),
            Problem::Tempter => (end(0)?, end(1)?, Some(moves)),
        };
        Ok(JudgeCase { grid: Grid::from_open(self.rows, self.cols, self.open), from, to, moves })
    }

    fn error(&self, line: Line, part: &str, message: String) -> ReadError {
        line.error(part, message, self.problem.layout())
    }
}
