use mazeway::puzzle::{Generator, Kind, Puzzle};
use mazeway::{Answer, Budget, CancelToken};

use super::{brute_force, parsed, solutions};

const KINDS: [Kind; 2] = [Kind::Numbrix, Kind::Zip];

fn made(generator: &Generator, seed: u64) -> Puzzle {
    generator.generate(seed, &Budget::default()).unwrap().found().unwrap()
}

/// The puzzle without each clue in turn, but a Zip's first and last.
fn with_one_clue_less(puzzle: &Puzzle) -> impl Iterator<Item = Puzzle> {
    let is_zip = puzzle.kind() == Kind::Zip;
    let count = puzzle.clues().len();
    (usize::from(is_zip)..count - usize::from(is_zip)).map(move |dropped| {
        let kept = puzzle.clues().enumerate().filter(|it| it.0 != dropped).zip(1..);
        let clues =
            kept.map(|((_, (cell, number)), rank)| (cell, if is_zip { rank } else { number }));
        Puzzle::new(puzzle.kind(), puzzle.grid().clone(), clues).unwrap()
    })
}

#[test]
fn a_small_puzzle_has_one_solution_and_no_spare_clue() {
    for (kind, seed) in KINDS.into_iter().flat_map(|kind| (0..48).map(move |seed| (kind, seed))) {
        let share = if kind == Kind::Zip { (seed / 16) as f64 / 2.0 } else { 0.0 };
        let puzzle = made(
            &Generator::new(kind, 1 + seed % 4, 1 + seed / 4 % 4).wall_share(share),
            seed as u64,
        );
        assert_eq!(brute_force(&puzzle).len(), 1, "{puzzle}");
        assert!(with_one_clue_less(&puzzle).all(|less| brute_force(&less).len() > 1), "{puzzle}");
        assert_eq!(parsed(kind, &puzzle.to_string()), puzzle);
    }
}

#[test]
fn so_does_one_of_the_usual_size() {
    for generator in
        [Generator::new(Kind::Numbrix, 9, 9), Generator::new(Kind::Zip, 8, 8).wall_share(0.2)]
    {
        let puzzle = made(&generator, 3);
        assert_eq!(solutions(&puzzle), 1);
        assert!(with_one_clue_less(&puzzle).all(|less| solutions(&less) == 2));
    }
}

#[test]
fn keeps_the_clues_that_are_asked_for() {
    for kind in KINDS {
        for clues in [20, 35, 36] {
            let puzzle = made(&Generator::new(kind, 6, 6).clues(clues), 1);
            assert_eq!((puzzle.clues().len(), solutions(&puzzle)), (clues, 1));
        }
    }
}

#[test]
fn a_narrow_puzzle_is_never_taken_for_one_with_a_size_line() {
    for (kind, seed) in KINDS.into_iter().flat_map(|kind| (0..200).map(move |seed| (kind, seed))) {
        let rows = 3 + seed as usize % 3;
        let puzzle = made(&Generator::new(kind, rows, 2).clues(4), seed);
        assert_eq!(puzzle.to_string().lines().count(), rows);
        assert_eq!(parsed(kind, &puzzle.to_string()), puzzle);
    }
}

#[test]
fn a_seed_gives_the_same_bytes_for_good() {
    assert_eq!(
        made(&Generator::new(Kind::Numbrix, 5, 6), 1).to_string(),
        " 0  5  0  0  0  0\n 0  0  0  0  0  0\n 0  0 12  0  0  0\n 0  0  0 20  0  0\n24  0  0  0  0  0\n"
    );
    assert_eq!(
        made(&Generator::new(Kind::Zip, 5, 5).clues(9), 2).to_string(),
        ". . . . 8\n. 2 . 1 .\n9 . . . .\n5 4 3 7 .\n6 . . . .\n"
    );
    assert_eq!(
        made(&Generator::new(Kind::Zip, 3, 4).wall_share(0.3), 3).to_string(),
        "+---+---+---+---+\n|               |\n+   +   +---+   +\n|               |\n+   +   +   +   +\n|         2   1 |\n+---+---+---+---+\n"
    );
}

#[test]
fn arguments_out_of_range_are_refused() {
    let zip = |rows, cols| Generator::new(Kind::Zip, rows, cols);
    for (generator, cause) in [
        (zip(0, 4), "cannot be 0x4"),
        (zip(usize::MAX, 2), "from 1 to 2500 cells"),
        (zip(30, 30).clues(299), "ask for 300 clues or more"),
        (zip(3, 3).clues(10), "no room for 10 clues"),
        (zip(3, 3).wall_share(f64::NAN), "cannot be NaN"),
        (Generator::new(Kind::Numbrix, 3, 3).wall_share(0.1), "only a Zip"),
    ] {
        let error = generator.generate(0, &Budget::default()).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn can_be_stopped() {
    let token = CancelToken::new();
    token.cancel();
    let answer =
        Generator::new(Kind::Numbrix, 20, 20).generate(0, &Budget::default().cancel_token(token));
    assert!(matches!(answer, Ok(Answer::Undecided(_))));
}
