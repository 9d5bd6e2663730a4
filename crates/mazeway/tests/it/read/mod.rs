//! The readers: each format gives back the maze that was written, and a doubtful file is refused.

mod any_bytes;
mod binary;
mod costs;
mod damage;
mod ends;
mod guesses;
mod judge;
#[cfg(feature = "pictures")]
mod pictures;
mod queries;
mod round_trip;
mod routes;
mod stated;
mod styles;
mod text;

use mazeway::read::{self, Maze, Options, ReadError};
use mazeway::{Cell, Direction, Grid};

use crate::oracle::{Case, Dice};

/// A maze of blocks with two different ends, from `least` to `least + 9` cells a side.
fn blocks(dice: &mut Dice, least: usize) -> Case {
    loop {
        let [rows, cols] = [(); 2].map(|()| least + dice.below(10));
        let case = Case::random(dice, rows, cols, 35, 0);
        if case.from != case.to {
            return case;
        }
    }
}

/// The maze inside an outer wall of blocks.
fn walled(case: &Case) -> Case {
    let is_open = |c: Cell| c.row > 0 && c.col > 0 && case.grid.is_open((c.row - 1, c.col - 1));
    let grid = Grid::from_fn(case.grid.rows() + 2, case.grid.cols() + 2, is_open).unwrap();
    let [from, to] = [case.from, case.to].map(|cell| Cell::new(cell.row + 1, cell.col + 1));
    Case { grid, from, to }
}

/// The rows of a maze of blocks, in the symbols for wall, floor, start and goal.
fn rows_of(case: &Case, [wall, floor, start, goal]: [&str; 4], separator: &str) -> Vec<String> {
    let symbol = |cell: Cell| match cell {
        _ if cell == case.from => start,
        _ if cell == case.to => goal,
        _ if case.grid.is_open(cell) => floor,
        _ => wall,
    };
    let cells = |row| Vec::from_iter((0..case.grid.cols()).map(|col| symbol(Cell::new(row, col))));
    (0..case.grid.rows()).map(|row| cells(row).join(separator)).collect()
}

/// Whether a maze with walls between cells has ink at a place of its (2n+1)-square picture, where
/// posts are at even places and cells at odd ones.
fn is_inked(grid: &Grid, y: usize, x: usize) -> bool {
    match (y % 2, x % 2) {
        (0, 0) => true,
        (0, _) => !grid.can_move((y / 2, x / 2), Direction::Up),
        (_, 0) => !grid.can_move((y / 2, x / 2), Direction::Left),
        _ => false,
    }
}

/// The same lines as different systems and editors save them.
fn saved_forms(lines: &[String]) -> Vec<Vec<u8>> {
    let windows = format!("\u{feff}{}\r\n", lines.join("\r\n"));
    vec![
        lines.join("\n").into(),
        lines.join("\r").into(),
        format!("\n{}\n\n\n", lines.join("\n")).into(),
        format!("My maze, level 3\n\n{}\n", lines.join("\n")).into(),
        format!("```text\n{}\n```\n", lines.join("\n")).into(),
        windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        windows.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        windows.into(),
    ]
}

#[track_caller]
fn assert_reads(bytes: &[u8], options: &Options, case: &Case) {
    let text = String::from_utf8_lossy(bytes);
    let maze = read::maze(bytes, options).unwrap_or_else(|error| panic!("{error}\n{text}"));
    assert_eq!(
        (maze.grid(), maze.start(), maze.goals()),
        (&case.grid, case.from, &[case.to][..]),
        "\n{text}"
    );
}

#[track_caller]
fn parsed(text: &str) -> Maze {
    text.parse().unwrap_or_else(|error| panic!("{error}\n{text}"))
}

/// The error is at `place`, a line and a column, and says `words`.
#[track_caller]
fn assert_fault(error: &ReadError, place: (usize, usize), words: &str) {
    assert_eq!(error.line().zip(error.column()), Some(place), "{error}");
    assert!(error.to_string().contains(words), "{error}");
}
