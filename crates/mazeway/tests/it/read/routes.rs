//! Routes as moves and as cells.

use mazeway::Direction::{Down, Left, Right, Up};
use mazeway::read;
use mazeway::{Cell, Flaw, Grid, Rules};

use super::{assert_fault, saved_forms};

fn forms(text: &str) -> Vec<Vec<u8>> {
    saved_forms(&Vec::from_iter(text.lines().map(String::from)))
}

/// In an empty room of 3 by 4, from 0,1 to 1,3.
fn checked(text: &str) -> Result<(), Flaw> {
    let room = Grid::from_fn(3, 4, |_| true).unwrap();
    let rules = Rules::between((0, 1), (1, 3));
    read::route(text.as_bytes(), &rules).expect(text).check(&room, &rules, None)
}

#[test]
fn cells_in_every_form_give_the_same_route() {
    for text in [
        "0,1\n0,2\n1,2\n1,3",
        "0,1 0,2 1,2 1,3",
        "Shortest route from 0,1 to 1,3: 3 moves (4 cells).\n0,1\n0,2\n1,2\n1,3",
        "[(0, 1), (0, 2), (1, 2), (1, 3)]",
        "[\n [\n  0,\n  1\n ],\n [0, 2], [1, 2], [1, 3]\n]",
        "Path: (0,1) -> (0,2)->(1,2) → (1,3)",
        "row;col\n0;1\n0;2\n1;2\n1;3",
        "x,y\n1,0\n2,0\n2,1\n3,1",
        "1 0\n2 0\n2 1\n3 1",
        "(1,2) (1,3) (2,3) (2,4)",
        "0,2 1,2 1,3",
        "YES\n4\n0 1\n0 2\n1 2\n1 3",
        "YES\n3\nRDR",
    ] {
        for bytes in forms(text) {
            let written = read::route(&bytes, &Rules::between((0, 1), (1, 3))).expect(text);
            assert_eq!(written.route().to_string(), "RDR", "{text}");
        }
        assert_eq!(checked(text), Ok(()), "{text}");
    }
    assert_eq!(checked(r#"{"from":[0,1],"cells":[[0,1],[0,2],[1,2],[1,3]]}"#), Ok(()));
    assert_eq!(
        checked(r#"{"path":[{"x":1,"y":0},{"x":1,"y":1},{"x":2,"y":1},{"x":3,"y":1}]}"#),
        Ok(())
    );
}

#[test]
fn what_only_written_routes_get_wrong_is_a_flaw() {
    for (text, bad_move, words) in [
        ("0,1 0,2 1,3", Some(2), "not next to it"),
        ("0,1 0,2 0,2 0,3 1,3", Some(2), "not next to it"),
        ("0,1 0,2 0,3 1,3 2,0", Some(4), "not next to it"),
        ("0,1 0,2 0,1 2,2", Some(2), "0,1"),
        ("1,3 1,2 0,2 0,1", None, "begins at 1,3"),
        ("YES\n4\nRDR", None, "4"),
    ] {
        let flaw = checked(text).expect_err(text);
        assert!(flaw.bad_move() == bad_move && flaw.to_string().contains(words), "{text}: {flaw}");
    }
}

#[test]
fn a_text_that_is_no_route_is_refused() {
    for (text, place, words) in [
        ("0,1 0,2 1", (1, 9), "only one number"),
        ("0,1\n0,-2", (2, 3), "not a row or column"),
        ("NO", (1, 1), "no route"),
        ("No route from 0,1 to 1,3: walls cut these cells off.", (1, 1), "no route"),
    ] {
        assert_fault(
            &read::route(text.as_bytes(), &Rules::between((0, 1), (1, 3))).expect_err(text),
            place,
            words,
        );
    }
}

#[test]
fn every_form_gives_the_same_route() {
    for text in [
        "URRDL",
        "u r\nr d l",
        "U, R, R, D, L",
        "['U', 'R', 'R', 'D', 'L']",
        "NEESW",
        "north, east, east, south, west",
        "↑→→↓←",
        "^>>v<",
        "U -> R -> R -> D -> L",
        "Answer\nURRDL",
        "Path: NEESW",
        "URRDL\nRoute from 1,0 to 1,1: 5 moves (6 cells).",
        "YES\n5\nURRDL",
        "up Right right DOWN left",
    ] {
        for bytes in forms(text) {
            assert_eq!(read::directions(&bytes).expect(text), [Up, Right, Right, Down, Left]);
        }
    }
    let json = br#"{"status":"found","from":[0,1],"to":[1,0],"moves":2,"route":"LD"}"#;
    assert_eq!(read::directions(json).unwrap(), [Left, Down]);
    assert_eq!(read::directions(b"").unwrap(), []);
}

#[test]
fn a_bad_move_is_placed() {
    assert_fault(&read::directions(b"RRXD\nDD").unwrap_err(), (1, 3), "`X` is not a move");
    assert_fault(&read::directions(b"NNEESU").unwrap_err(), (1, 6), "`U` is not a move");
    assert!(read::directions(br#"{"status":"impossible"}"#).is_err());
}

#[test]
fn under_rules_a_route_may_bring_its_own_start() {
    let room = Grid::from_fn(3, 3, |_| true).unwrap();
    let first = |text: &str, rules: &Rules| {
        let written = read::route(text.as_bytes(), rules).unwrap();
        assert_eq!(written.check(&room, rules, None), Ok(()), "{text}");
        (format!("{:?}", written.route()), written.remarks().len())
    };
    for (text, notes) in [
        ("1,0 RD", 0),
        ("Longest route from 1,0 to 2,1.\n(1, 0) r d", 0),
        ("1,0\n1,1\n2,1", 0),
        ("1,0 1,1\n2,1", 0),
        ("{\"from\":[1,0],\"to\":[2,1],\"route\":\"RD\"}", 0),
        ("1,0 RD\n1,0 \n2,2 U", 1),
        ("1,0 1,1 2,1\n0,2 1,2", 1),
        ("{\"from\":[1,0],\"route\":\"RD\"}\n{\"from\":[0,0],\"route\":\"R\"}", 1),
    ] {
        assert_eq!(first(text, &Rules::anywhere()), ("Route(1,0 RD)".into(), notes), "{text}");
    }
    assert_eq!(first("2,2 \n", &Rules::anywhere()).0, "Route(2,2 )");
    for text in ["RDLU", "0,0 0,1 1,1 1,0 0,0", "0,0 RDLU"] {
        assert_eq!(first(text, &Rules::round((0, 0))), ("Route(0,0 RDLU)".into(), 0));
    }
    let error = read::route(b"RD", &Rules::anywhere()).unwrap_err();
    assert!(error.message().contains("the start is free"), "{error}");
    let rules = Rules::starting_at((0, 0));
    let elsewhere = read::route(b"1,0 RD", &rules).unwrap();
    assert!(elsewhere.check(&room, &rules, None).is_err());
}

#[test]
fn diagonal_steps_are_kept_as_cells() {
    let expected = [(0, 0), (1, 1), (1, 2), (2, 3)].map(Cell::from);
    for (text, claimed) in [
        ("3\n0,0\n1,1\n1,2\n2,3", Some(3)),
        ("4\n0,0\n1,1\n1,2\n2,3", None),
        ("(1,1) (1,2) (2,3)", None),
        ("{\"cost\":3.8,\"route\":null,\"cells\":[[0,0],[1,1],[1,2],[2,3]]}", None),
    ] {
        let written = read::route(text.as_bytes(), &Rules::between((0, 0), (2, 3))).unwrap();
        assert_eq!(
            (Vec::from_iter(written.cells()), written.claimed_moves()),
            (expected.into(), claimed)
        );
        let flaw = written.check(
            &Grid::from_fn(3, 4, |_| true).unwrap(),
            &Rules::between((0, 0), (2, 3)),
            None,
        );
        assert_eq!(flaw.unwrap_err().bad_move(), Some(1));
    }
}
