//! Costs, diagonals and turns, in `shortest`, `check` and `batch`.

use serde_json::json;

use crate::run::{Folder, mazeway, room};

const HILL: &str = "1,9,1\n2,9,1\n1,1,3\n";

#[test]
fn any_cost_flag_adds_the_cost_and_the_turns() {
    assert_eq!(
        mazeway("shortest --costs --json", HILL).exits(0),
        "{\"status\":\"found\",\"from\":[0,0],\"to\":[2,2],\"moves\":4,\"cost\":7,\"turns\":1,\"route\":\"DDRR\"}\n"
    );
    for (flags, cost) in [("--fewest-turns", json!(6)), ("--turn-cost 0.1", json!(6.1))] {
        let answer = mazeway(&format!("shortest {flags} --json"), &room(4, 4)).json(0);
        assert_eq!((&answer["cost"], &answer["turns"]), (&cost, &json!(1)), "{flags}");
    }
    assert_eq!(mazeway("shortest --turn-cost 0 --json", "SD\n").json(0)["cost"], 1);
    for (cost, route) in [(2, "RR"), (4, "DRRU")] {
        let answer = mazeway(&format!("shortest --terrain ~={cost} --json"), "S~D\n...\n").json(0);
        assert_eq!(answer["route"], route);
    }
}

#[test]
fn diagonals_give_cells_and_no_letters() {
    let ask = |flags: &str, maze| mazeway(&format!("shortest --json --diagonals {flags}"), maze);
    assert_eq!(
        ask("corner --diagonal-cost 1.5", "S#\n.D\n").json(0),
        json!({
            "status": "found", "from": [0, 0], "to": [1, 1],
            "moves": 1, "cost": 1.5, "turns": 0, "cells": [[0, 0], [1, 1]],
        })
    );
    let straight = ask("clear", "S#\n.D\n").json(0);
    assert_eq!((&straight["cost"], straight.get("route")), (&json!(2), None));
    assert_eq!(ask("corner", "S#\n#D\n").json(1)["reason"], "disconnected");
    assert_eq!(ask("always", "S#\n#D\n").json(0)["cost"], std::f64::consts::SQRT_2);
    assert!(mazeway("shortest --diagonals clear", &room(2, 2)).exits(0).ends_with(".\n0,0\n1,1\n"));
}

#[test]
fn the_cheapest_of_several_goals_is_taken() {
    let answer = mazeway("shortest --terrain ~=9 --json", "G...S~G\n").json(0);
    assert_eq!((&answer["to"], &answer["cost"]), (&json!([0, 0]), &json!(4)));
}

#[test]
fn closest_stops_short_only_if_it_must() {
    let near = json!({
        "status": "found", "from": [0, 0], "to": [0, 1], "moves": 1, "reached": false, "route": "R",
    });
    assert_eq!(mazeway("shortest --closest --json", "S.#D\n").json(0), near);
    assert_eq!(mazeway("shortest --closest --to 0,2 --json", "S.#D\n").json(0), near);
    assert_eq!(mazeway("shortest --closest --json", "S.D\n").json(0).get("reached"), None);
    mazeway("shortest --closest --to 0,4", "S.#D\n").is_refused("outside");
    let folder = Folder::new().with("map", "S.#D\n");
    assert_eq!(folder.run("batch map --closest --json", "0 0 0 2\n").json(0), near);
    assert_eq!(folder.run("batch map --closest", "0 0 0 3\n0 2 0 0\n").exits(0), "1\n-1\n");
}

#[test]
fn check_prices_what_shortest_printed() {
    for flags in ["--costs", "--costs --diagonals always --turn-cost 0.25"] {
        let found = mazeway(&format!("shortest {flags} --json"), HILL).json(0);
        for form in ["", " --cells", " --json"] {
            let printed = mazeway(&format!("shortest {flags}{form}"), HILL).out;
            let folder = Folder::new().with("route", printed);
            assert_eq!(
                folder.run(&format!("check --route-file route --json {flags}"), HILL).json(0),
                json!({
                    "status": "valid",
                    "moves": found["moves"], "cost": found["cost"], "turns": found["turns"],
                })
            );
        }
    }
}

#[test]
fn check_blames_a_diagonal_move_that_is_not_allowed() {
    let folder = Folder::new().with("route", "0,0 1,1");
    let check = |flags| folder.run(&format!("check --route-file route --json {flags}"), "S#\n.D\n");
    assert_eq!(check("--diagonals corner").json(0)["moves"], 1);
    assert_eq!(check("--diagonals corner --moves 2").json(1).get("move"), None);
    for flags in ["--diagonals clear", "--turn-cost 1"] {
        assert_eq!(check(flags).json(1)["move"], 1, "{flags}");
    }
}

#[test]
fn batch_prints_costs() {
    let folder = Folder::new().with("map", "1,9,0,1\n2,0.5,0,1\n");
    let queries = "0 0 1 1\n0 0 0 3\n0 0 0 2\n1 1 1 1\n";
    let ran = folder.run("batch map --costs", queries);
    assert!(ran.exits(0) == "2.5\n-1\n-1\n0\n" && ran.err.contains("line 3"), "{ran:?}");
    let objects = folder.run("batch map --costs --json", queries).objects(0);
    assert_eq!((&objects[0]["cost"], &objects[0]["route"]), (&json!(2.5), &json!("DR")));
    assert_eq!([&objects[1]["status"], &objects[2]["status"]], ["impossible"; 2]);
}

#[test]
fn a_scenarios_last_column_needs_diagonals() {
    let folder = Folder::new().with("map", "type octile\nheight 2\nwidth 3\nmap\n...\n@..\n");
    let scenario = "version 1\n0\tmap\t3\t2\t0\t0\t2\t1\t2.41421356\n";
    let ran = folder.run("batch map --diagonals clear", scenario);
    assert!(ran.exits(0).starts_with("2.41421356") && ran.err.is_empty(), "{ran:?}");
    let ran = folder.run("batch map", scenario);
    assert!(ran.exits(0) == "3\n" && ran.err.contains("--diagonals clear"), "{ran:?}");
}

#[test]
fn too_little_memory_is_never_a_no() {
    let folder = Folder::new().with("map", format!("{}\n", "12".repeat(150)).repeat(300));
    let flags = "map --costs --turn-cost 1 --memory-limit 1KiB";
    assert_eq!(folder.run(&format!("shortest {flags} --json"), "").json(3)["limit"], "memory");
    assert_eq!(folder.run(&format!("batch {flags}"), "0 0 299 299\n").exits(3), "");
    let object = folder.run(&format!("batch {flags} --json"), "0 0 299 299\n").json(3);
    assert_eq!(object["limit"], "memory");
}
