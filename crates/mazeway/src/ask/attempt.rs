//! Whether what a player has filled in is part of a puzzle's solution.

use crate::model::{Answer, Budget, Cell, Error, Rules};
use crate::puzzle::{Kind, Puzzle};
use crate::solver::Solver;

/// The verdict on a player's entries.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Attempt {
    /// Whether a solution has all the entries, unless that is undecided.
    pub fits: Option<bool>,
    /// The cells whose entries are wrong. They are known only where the solution is unique.
    pub wrong: Vec<Cell>,
}

impl Attempt {
    /// An entry is a cell with its place on the route, from 1. A Zip's are the route's first cells.
    pub fn new(puzzle: &Puzzle, entries: &[(Cell, u64)], budget: &Budget) -> Result<Self, Error> {
        let fits = match puzzle.solve(budget)? {
            Answer::Found(solutions) if solutions.is_unique() => {
                let filled = puzzle.filled(solutions.first());
                let wrong = entries.iter().filter(|it| filled.number(it.0) != Some(it.1));
                let wrong = Vec::from_iter(wrong.map(|&(cell, _)| cell));
                return Ok(Self { fits: Some(wrong.is_empty()), wrong });
            }
            Answer::Impossible(_) => Some(false),
            _ => can_be_finished(puzzle, entries.to_vec(), budget)?,
        };
        Ok(Self { fits, wrong: Vec::new() })
    }
}

fn can_be_finished(
    puzzle: &Puzzle,
    mut pins: Vec<(Cell, u64)>,
    budget: &Budget,
) -> Result<Option<bool>, Error> {
    let mut ahead = Vec::from_iter(puzzle.clues());
    if puzzle.kind() == Kind::Numbrix {
        pins.append(&mut ahead);
    }
    ahead.retain(|clue| pins.iter().all(|pin| pin.0 != clue.0));
    pins.sort_by_key(|&(_, number)| number);
    pins.dedup();
    let own = puzzle.rules();
    let pinned =
        |rules: Rules, &(cell, number): &(Cell, u64)| rules.via_at(cell, number.saturating_sub(1));
    let rules = pins.iter().fold(Rules::with_ends(own.start(), own.goal()).cover(), pinned);
    let rules = ahead.iter().fold(rules, |rules, &(cell, _)| rules.via(cell));
    Ok(match Solver::new(puzzle.grid()).under(&rules)?.shortest(budget)? {
        // The entries of a Zip may have passed its clues out of order, however the route goes on.
        Answer::Found(route) => Some(own.check(puzzle.grid(), &route, None).is_ok()),
        Answer::Impossible(_) => Some(false),
        Answer::Undecided(_) => None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::read;

    fn fits(kind: Kind, board: &str, entries: &[((usize, usize), u64)]) -> Option<bool> {
        let written = read::puzzle(board.as_bytes(), kind).unwrap();
        let entries = Vec::from_iter(entries.iter().map(|&(cell, number)| (cell.into(), number)));
        Attempt::new(written.puzzle(), &entries, &Budget::default()).unwrap().fits
    }

    #[test]
    fn entries_fit_if_any_solution_has_them() {
        let numbrix = |entries| fits(Kind::Numbrix, "1 0 0\n0 0 0", entries);
        assert_eq!(numbrix(&[((0, 1), 2)]), Some(true));
        assert_eq!(numbrix(&[((0, 0), 1), ((0, 1), 4)]), Some(true));
        assert_eq!(numbrix(&[((0, 1), 2), ((1, 0), 2)]), Some(false));
        assert_eq!(numbrix(&[((0, 1), 2), ((1, 1), 3)]), Some(false));
        assert_eq!(numbrix(&[((0, 1), 70)]), Some(false));

        let zip = |entries| fits(Kind::Zip, "1 . 3\n. . .\n2 . .", entries);
        assert_eq!(zip(&[((0, 0), 1), ((1, 0), 2)]), Some(true));
        assert_eq!(zip(&[((0, 0), 1), ((0, 1), 2), ((0, 2), 3)]), Some(false));
    }
}
