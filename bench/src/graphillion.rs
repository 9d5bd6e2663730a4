//! Counts by Graphillion, through `peers/graphillion_count.py`.

use std::fmt::Write;
use std::fs::{self, File};

use mazeway::{Cell, Direction, Grid};

use crate::{python_peer, scratch_path};

/// What is counted.
#[derive(Clone, Copy)]
pub enum Question {
    /// The routes between the ends.
    Routes,
    /// Those of them that pass every cell.
    Covering,
    /// The cycles through every cell, without a direction.
    Tours,
}

/// The total in decimal, and the time in the best of `orders`, if any finishes in so many `seconds`.
pub fn count(
    grid: &Grid,
    ends: [Cell; 2],
    question: Question,
    orders: &[&str],
    mut seconds: f64,
) -> Option<(String, f64)> {
    let question = match question {
        Question::Routes => "routes",
        Question::Covering => "covering",
        Question::Tours => "tours",
    };
    let cols = grid.cols();
    let index = |cell: Cell| cell.row * cols + cell.col;
    let mut job = format!("{cols} {} {}\n", index(ends[0]), index(ends[1]));
    for cell in 0..grid.rows() * cols {
        for (way, step) in [(Direction::Right, 1), (Direction::Down, cols)] {
            if grid.can_move((cell / cols, cell % cols), way) {
                writeln!(job, "{cell} {}", cell + step).unwrap();
            }
        }
    }
    let path = scratch_path("count.job");
    fs::write(&path, job).unwrap();

    let mut best = None;
    for order in orders {
        let mut peer = python_peer("graphillion_count");
        peer.args([question, order]).arg(seconds.to_string()).stdin(File::open(&path).unwrap());
        let output = peer.output().expect("Python");
        // At a limit the peer dies by a signal, which leaves no exit code.
        let errors = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.code().is_none_or(|code| code == 0), "{errors}");
        if let Some((count, spent)) = String::from_utf8_lossy(&output.stdout).split_once(' ') {
            seconds = seconds.min(spent.trim().parse().unwrap());
            best = Some((count.to_owned(), seconds));
        }
    }
    best
}
