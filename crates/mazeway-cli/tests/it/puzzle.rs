//! `puzzle`, and `generate` for puzzles.

use std::fs;

use serde_json::json;

use crate::run::{Folder, mazeway};

#[test]
fn a_unique_solution_is_printed_as_the_filled_board() {
    let board = "1 0 0\n0 0 0\n7 0 9\n";
    assert_eq!(
        mazeway("puzzle numbrix", board).exits(0),
        "This 3x3 Numbrix has a unique solution.\n1 2 3\n6 5 4\n7 8 9\n"
    );
    assert_eq!(
        mazeway("puzzle numbrix --json", board).json(0),
        json!({"status": "found", "from": [0, 0], "to": [2, 2], "moves": 8, "solutions": 1, "route": "RRDLLDRR"})
    );
    assert_eq!(
        mazeway("puzzle zip --json --cells", "2 1").json(0)["cells"],
        json!([[0, 1], [0, 0]])
    );
}

#[test]
fn a_second_solution_is_given_too() {
    let board = "1 . .\n. . .\n. . 2\n";
    let answer = mazeway("puzzle zip --json", board).json(0);
    let mut routes = [&answer, &answer["other"]].map(|it| it["route"].as_str().unwrap());
    routes.sort_unstable();
    assert_eq!(routes, ["DDRUURDD", "RRDLLDRR"]);
    assert_eq!(
        [&answer["solutions"], &answer["other"]["from"], &answer["other"]["to"]],
        [&json!(2), &json!([0, 0]), &json!([2, 2])]
    );
    let ran = mazeway("puzzle zip", board);
    assert!(
        ran.exits(0).contains("differ in 6 cells") && ran.out.contains("1  2* 3*\n"),
        "{ran:?}"
    );
}

#[test]
fn no_solution_a_limit_and_bad_input_have_their_exit_codes() {
    let none = mazeway("puzzle numbrix --json", "0 1 0\n0 0 0\n0 0 0").json(1);
    assert_eq!(
        [&none["status"], &none["solutions"], &none["from"]],
        [&json!("impossible"), &json!(0), &json!(null)]
    );
    assert!(
        mazeway("puzzle zip", "1 .\n. 2")
            .exits(1)
            .contains("has no solution: each move changes the colour")
    );

    let stopped = mazeway("puzzle zip --json --memory-limit 1", "1 . .\n. . .\n. . 2").json(3);
    assert_eq!((stopped["limit"].as_str(), stopped.get("solutions")), (Some("memory"), None));
    mazeway("puzzle numbrix", "1 0 0\n0 0 1").is_refused("the clue 1 is repeated");
}

#[test]
fn a_generated_puzzle_is_solved_and_both_sheets_are_drawn() {
    for (kind, flags, first) in
        [("numbrix", "--clues 12", "0123456789 "), ("zip", "--wall-share 30%", "+")]
    {
        let folder = Folder::new();
        let made = folder
            .run(&format!("generate {kind} --size 5x6 --seed 4 {flags} --draw sheet.svg"), "");
        assert!(made.exits(0).starts_with(|c| first.contains(c)), "{made:?}");
        let solved =
            folder.run(&format!("puzzle {kind} --json --draw answer.svg"), &made.out).json(0);
        assert_eq!([&solved["solutions"], &solved["moves"]], [1, 29]);
        let [sheet, answer] =
            ["sheet.svg", "answer.svg"].map(|name| fs::read(folder.path(name)).unwrap());
        assert!(sheet.starts_with(b"<svg") && sheet.len() < answer.len());
    }
}

#[test]
fn flags_that_do_not_fit_are_refused() {
    mazeway("generate numbrix", "").is_refused("a puzzle needs a size");
    mazeway("generate numbrix --size 5x5 --wall-share 0.1", "").is_refused("--wall-share");
    mazeway("generate rooms --size 5x5 --clues 3", "").is_refused("--clues");
    mazeway("generate zip --size 1000x1000", "").is_refused("cannot be 1000x1000");
}
