//! Numbrix and Zip.

mod generate;
mod read;
mod solve;

use mazeway::puzzle::{Kind, Puzzle};
use mazeway::{Answer, Budget, Cell, Route};

use crate::ruled_oracle::{RuledCase, route_through};

fn parsed(kind: Kind, text: &str) -> Puzzle {
    mazeway::read::puzzle(text.as_bytes(), kind)
        .unwrap_or_else(|error| panic!("{error}\n{text}"))
        .puzzle()
        .clone()
}

/// 0, 1, or 2 for two or more.
fn solutions(puzzle: &Puzzle) -> usize {
    match puzzle.solve(&Budget::default()).unwrap() {
        Answer::Found(solutions) => 2 - usize::from(solutions.is_unique()),
        Answer::Impossible(_) => 0,
        Answer::Undecided(stopped) => panic!("{stopped}"),
    }
}

/// Every solution, from the puzzle's definition and not from its rules.
fn brute_force(puzzle: &Puzzle) -> Vec<Route> {
    let grid = puzzle.grid().clone();
    let count = crate::oracle::open_cells(&grid).len();
    let clues: Vec<Cell> = puzzle.clues().map(|clue| clue.0).collect();
    let obeys = |cells: &[Cell]| match puzzle.kind() {
        Kind::Numbrix => puzzle.clues().all(|(cell, number)| cells[number as usize - 1] == cell),
        _ => {
            cells.iter().filter(|cell| clues.contains(cell)).eq(&clues)
                && (count == 1
                    || [cells[0], cells[count - 1]] == [clues[0], clues[clues.len() - 1]])
        }
    };
    let mut routes = Vec::new();
    RuledCase { grid, rules: mazeway::Rules::anywhere() }.each_walk(|cells| {
        let is_loop = cells.len() > 1 && cells[0] == cells[cells.len() - 1];
        if cells.len() == count && !is_loop && obeys(cells) {
            routes.push(route_through(cells));
        }
    });
    routes
}
