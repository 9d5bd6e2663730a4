//! A board as text: rows of numbers, or a `+---+` drawing if it has walls.

use std::fmt::{self, Display, Formatter};

use super::{Kind, Puzzle};
use crate::model::{Cell, Direction, Grid, Route};

/// The least width of a cell in a drawing.
const DRAWN_WIDTH: usize = 3;

/// A board with a route's cells numbered from 1. It prints in columns, and every line has its end.
#[derive(Clone, Debug)]
#[must_use]
pub struct Filled<'a> {
    grid: &'a Grid,
    /// In reading order. 0 is no number.
    numbers: Vec<u64>,
    is_starred: Vec<bool>,
}

impl Puzzle {
    /// The board filled in along `route`, as far as that stays on it.
    pub fn filled(&self, route: &Route) -> Filled<'_> {
        let cells = route.cells().take_while(|&cell| self.grid.is_open(cell));
        Filled { grid: &self.grid, numbers: self.numbered(cells.zip(1..)), is_starred: Vec::new() }
    }

    fn numbered(&self, cells: impl Iterator<Item = (Cell, u64)>) -> Vec<u64> {
        let mut numbers = vec![0; self.grid.cells()];
        cells.for_each(|(cell, number)| numbers[self.grid.index(cell)] = number);
        numbers
    }

    /// Whether the first row, printed, would also be the size of the rest.
    pub(super) fn opens_like_a_size(&self) -> bool {
        let rest = self.grid.rows() as u64 - 1;
        let clue = |col| self.clues().find(|clue| clue.0 == Cell::new(0, col)).map(|clue| clue.1);
        self.grid.cols() == 2
            && rest > 1
            && [[rest, 2], [2, rest]].contains(&[0, 1].map(|col| clue(col).unwrap_or(0)))
    }
}

impl Filled<'_> {
    /// The number in a cell.
    pub fn number(&self, cell: impl Into<Cell>) -> Option<u64> {
        let cell = cell.into();
        self.grid.contains(cell).then(|| self.numbers[self.grid.index(cell)]).filter(|&it| it > 0)
    }

    /// Prints a `*` after the numbers in these cells, such as the
    /// [differences](super::Solutions::differences) of two solutions.
    pub(crate) fn starred(mut self, cells: &[Cell]) -> Self {
        self.is_starred = vec![false; self.numbers.len()];
        for &cell in cells.iter().filter(|&&cell| self.grid.contains(cell)) {
            self.is_starred[self.grid.index(cell)] = true;
        }
        self
    }
}

impl Display for Filled<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (digits, has_stars) = (digits(&self.numbers), self.is_starred.contains(&true));
        write(f, self.grid, digits + usize::from(has_stars), |index| {
            let star = match has_stars {
                true if self.is_starred[index] => "*",
                true => " ",
                false => "",
            };
            match self.numbers[index] {
                0 if !self.grid.open_plane().get(index) => format!("{:>digits$}{star}", "#"),
                0 => format!("{:>digits$}{star}", "."),
                number => format!("{number:digits$}{star}"),
            }
        })
    }
}

impl Display for Puzzle {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (grid, numbers) = (&self.grid, self.numbered(self.clues()));
        if self.opens_like_a_size() && !grid.has_thin_walls() {
            writeln!(f, "{}x{}", grid.rows(), grid.cols())?;
        }
        let digits = digits(&numbers);
        let blank = match self.kind {
            _ if grid.has_thin_walls() => "",
            Kind::Numbrix => "0",
            Kind::Zip => ".",
        };
        write(f, grid, digits, |index| match numbers[index] {
            0 if !grid.open_plane().get(index) => format!("{:>digits$}", "#"),
            0 => format!("{blank:>digits$}"),
            number => format!("{number:digits$}"),
        })
    }
}

fn digits(numbers: &[u64]) -> usize {
    numbers.iter().max().map_or(1, |most| most.to_string().len())
}

/// `text` gives the cell at an index, `width` characters wide.
fn write(
    f: &mut Formatter<'_>,
    grid: &Grid,
    width: usize,
    text: impl Fn(usize) -> String,
) -> fmt::Result {
    let row = |row| (0..grid.cols()).map(move |col| Cell::new(row, col));
    if !grid.has_thin_walls() {
        return (0..grid.rows()).map(row).try_for_each(|cells| {
            let texts: Vec<String> = cells.map(|cell| text(grid.index(cell))).collect();
            writeln!(f, "{}", texts.join(" ").trim_end())
        });
    }
    let width = width.max(DRAWN_WIDTH);
    // Nothing can move up from the row below the last, which makes the bottom wall.
    for at in 0..=grid.rows() {
        for cell in row(at) {
            let line = if grid.can_move(cell, Direction::Up) { " " } else { "-" };
            write!(f, "+{}", line.repeat(width))?;
        }
        writeln!(f, "+")?;
        if at < grid.rows() {
            for cell in row(at) {
                let side = if grid.can_move(cell, Direction::Left) { ' ' } else { '|' };
                write!(f, "{side}{:^width$}", text(grid.index(cell)))?;
            }
            writeln!(f, "|")?;
        }
    }
    Ok(())
}
