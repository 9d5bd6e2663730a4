use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use mazeway::puzzle::{Kind, Puzzle};
use mazeway::{Answer, Budget, Cell, Grid, Limit};

use super::{brute_force, parsed};
use crate::oracle::{Dice, open_cells};

/// A small board with both kinds of wall, and clues anywhere.
fn seeded(seed: u64) -> Option<Puzzle> {
    let dice = &mut Dice(seed);
    let grid =
        Grid::from_fn(1 + dice.below(4), 2 + dice.below(3), |_| dice.below(16) != 0).unwrap();
    let grid = grid.with_walls(|_, _| dice.below(16) == 0);
    let (mut cells, kind) = (open_cells(&grid), [Kind::Numbrix, Kind::Zip][dice.below(2)]);
    let count = cells.len();
    let clues = (1..=count.min(1 + dice.below(4))).map(|rank| {
        let number = if kind == Kind::Zip { rank } else { 1 + dice.below(count) };
        (cells.swap_remove(dice.below(cells.len())), number as u64)
    });
    Puzzle::new(kind, grid, clues).ok()
}

#[test]
fn agrees_with_brute_force() {
    let mut seen = [0; 3];
    for puzzle in (0..1200).filter_map(seeded) {
        let expected = brute_force(&puzzle);
        let found = match puzzle.solve(&Budget::default()).unwrap() {
            Answer::Found(it) => [it.first()].into_iter().chain(it.second()).cloned().collect(),
            Answer::Impossible(_) => Vec::new(),
            Answer::Undecided(stopped) => panic!("{stopped}"),
        };
        assert_eq!(found.len(), expected.len().min(2), "{puzzle}");
        assert!(found.iter().all(|route| expected.contains(route)), "{puzzle}");
        assert!(found.len() < 2 || found[0] != found[1], "{puzzle}");
        assert_eq!(parsed(puzzle.kind(), &puzzle.to_string()).rules(), puzzle.rules());
        seen[found.len()] += 1;
    }
    assert!(seen.iter().all(|&count| count > 30), "{seen:?}");
}

#[test]
fn shows_where_two_solutions_differ() {
    let puzzle = parsed(Kind::Numbrix, "1 2 #\n0 0 0\n# 0 0");
    assert!(matches!(puzzle.solve(&Budget::default()), Ok(Answer::Impossible(_))));

    let puzzle = parsed(Kind::Numbrix, "1 2 0 0\n# # 0 0");
    let answer = puzzle.solve(&Budget::default()).unwrap();
    assert_eq!(answer.found().unwrap().differences(), [Cell::new(0, 3), Cell::new(1, 2)]);
}

#[test]
fn a_stopped_search_keeps_the_solution_that_it_found() {
    let puzzle = parsed(Kind::Zip, "1 . . .\n. . . .\n. . . .\n2 . . .");
    let mut kept = [false; 2];
    for looks in 0..100 {
        let time = AtomicU64::new(0);
        let clock = move || Duration::from_nanos(time.fetch_add(1, Relaxed));
        let budget = Budget::default().time(Duration::from_nanos(looks)).clock(clock);
        match puzzle.solve(&budget).unwrap() {
            Answer::Undecided(stopped) => {
                stopped
                    .partial
                    .iter()
                    .for_each(|it| puzzle.rules().check(puzzle.grid(), it, None).unwrap());
                kept[usize::from(stopped.partial.is_some())] = true;
            }
            decided => assert!(!decided.found().unwrap().is_unique()),
        }
    }
    assert_eq!(kept, [true; 2]);
}

#[test]
fn a_board_beyond_the_memory_is_undecided() {
    let grid = Grid::from_fn(1000, 1000, |_| true).unwrap();
    let puzzle =
        Puzzle::new(Kind::Numbrix, grid, [((500, 500), 400_001), ((20, 20), 900_001)]).unwrap();
    let answer = puzzle.solve(&Budget::default().memory(1 << 20)).unwrap();
    assert!(matches!(answer, Answer::Undecided(stopped) if stopped.limit == Limit::Memory));
}

#[test]
fn a_clue_needs_an_open_cell_of_its_own() {
    let grid = Grid::from_fn(2, 2, |cell| cell != Cell::new(0, 0)).unwrap();
    for second in [(0, 0), (0, 1), (2, 0)] {
        let error =
            Puzzle::new(Kind::Numbrix, grid.clone(), [((0, 1), 1), (second, 2)]).unwrap_err();
        assert_eq!(error.cell(), Some(second.into()));
    }
}
