//! `list` and `sample`.

use std::collections::BTreeSet;
use std::io::{BufRead, BufReader};

use serde_json::json;

use crate::run::{Folder, Ran, mazeway, room};

fn sorted(ran: &Ran) -> Vec<&str> {
    let mut lines: Vec<_> = ran.exits(0).lines().collect();
    lines.sort_unstable();
    lines
}

#[test]
fn a_line_is_letters_after_any_free_start_or_else_cells() {
    assert_eq!(sorted(&mazeway("list", &room(2, 2))), ["DR", "RD"]);
    assert_eq!(sorted(&mazeway("list --cells", &room(2, 2))), ["0,0 0,1 1,1", "0,0 1,0 1,1"]);
    assert_eq!(sorted(&mazeway("list --to any", "SD\n")), ["", "R"]);
    assert_eq!(sorted(&mazeway("list --from any", "SD\n")), ["0,0 R", "0,1 "]);
    assert_eq!(
        mazeway("sample --json --cells", "SD\n").json(0),
        json!({
            "status": "found", "from": [0, 0], "to": [0, 1],
            "moves": 1, "route": "R", "cells": [[0, 0], [0, 1]],
        })
    );
}

#[test]
fn list_gives_each_route_once_or_the_first_few() {
    for (flags, routes) in
        [("", 8512), (" --moves 12", 510), (" --routes 2", 2), (" --routes 9999", 8512)]
    {
        let ran = mazeway(&format!("list{flags}"), &room(5, 5));
        assert_eq!(BTreeSet::from_iter(sorted(&ran)).len(), routes, "{flags}");
        assert_eq!((sorted(&ran).len(), ran.err.as_str()), (routes, ""));
    }
}

#[test]
fn without_a_route_nothing_is_printed_but_the_reason() {
    for command in ["list", "sample"] {
        let ran = mazeway(&format!("{command} --moves 3"), &room(2, 2));
        assert!(ran.exits(1).is_empty() && ran.err.contains("No route of 3 moves"), "{ran:?}");
    }
}

#[test]
fn a_list_that_is_stopped_keeps_its_routes_and_says_so() {
    let ran = mazeway("list --time-limit 1e-9", &room(9, 9));
    assert!(ran.exits(3).is_empty() && ran.err.contains("--time-limit"), "{ran:?}");
    let mut objects = mazeway("list --time-limit 0.05 --json", &room(9, 9)).objects(3);
    assert_eq!(objects.pop().unwrap()["limit"], "time");
    assert!(objects.iter().all(|object| object["route"].is_string()));
}

#[test]
fn countless_routes_end_quietly_when_the_reader_goes() {
    for (args, side) in [("list", 30), ("sample --seed 1 --routes 999999999999", 4)] {
        let folder = Folder::new().with("maze", room(side, side));
        let mut child = folder.command(&format!("{args} maze")).spawn().unwrap();
        let first = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let ran = Ran::of(child);
        assert_eq!((ran.code, ran.err.as_str()), (0, ""));
        folder.run(&format!("check maze --route {first}"), "").exits(0);
    }
}

#[test]
fn a_sample_is_repeated_by_its_seed() {
    let first = mazeway("sample --routes 200", &room(3, 3));
    let seed = first.err.trim().rsplit(' ').next().unwrap();
    let again = mazeway(&format!("sample --routes 200 --seed {seed}"), &room(3, 3));
    assert_eq!((again.exits(0), again.err.as_str()), (first.exits(0), ""));
    assert_eq!(sorted(&first).len(), 200);
    let seeded = mazeway("sample --routes 200 --seed 1", &room(3, 3));
    assert_eq!(BTreeSet::from_iter(sorted(&seeded)).len(), 12);
    assert_ne!(seeded.out, mazeway("sample --routes 200 --seed 2", &room(3, 3)).out);
}

#[test]
fn a_sample_that_cannot_be_fair_points_to_exact() {
    let ran = mazeway("sample --memory-limit 1MiB", &room(60, 60));
    assert!(ran.exits(3).is_empty() && ran.err.contains("exact --seed"), "{ran:?}");
}
