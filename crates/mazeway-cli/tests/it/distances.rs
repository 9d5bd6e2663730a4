//! Distance fields.

use std::fs;

use serde_json::json;

use crate::run::{Folder, mazeway, room};

const MAZE: &str = "S..#.\n.#.##\n";

#[test]
fn a_wall_or_a_cell_out_of_reach_is_minus_one() {
    let ran = mazeway("distances", MAZE);
    assert_eq!((ran.exits(0), ran.err.as_str()), ("0,1,2,-1,-1\n1,-1,3,-1,-1\n", ""));
    assert_eq!(
        mazeway("distances --json", MAZE).json(0),
        json!({"status": "found", "distances": [[0, 1, 2, -1, -1], [1, -1, 3, -1, -1]]})
    );
}

#[test]
fn each_cell_takes_the_nearest_start() {
    let ran = mazeway("distances --from 1,2 --from 0,4 --from 1,0", MAZE);
    assert_eq!(ran.exits(0), "1,2,1,-1,0\n0,-1,0,-1,-1\n");
    mazeway("distances --from 0,0 --from 1,1", MAZE).is_refused("1,1 is a wall");
    mazeway("distances --from 0,0 --from 2,0", MAZE).is_refused("outside");
}

#[test]
fn costs_diagonals_and_turns_count() {
    let ask = |flags: &str| mazeway(&format!("distances --costs {flags}"), "7,2\n3,0.5\n").out;
    assert_eq!(ask("--turn-cost 10"), "0,2\n3,12.5\n");
    assert_eq!(ask("--diagonals clear --diagonal-cost 1.5"), "0,2\n3,0.75\n");
}

#[test]
fn a_limit_leaves_no_field() {
    assert_eq!(mazeway("distances --time-limit 1e-9", &room(9, 9)).exits(3), "");
    assert_eq!(
        mazeway("distances --time-limit 1e-9 --json", &room(9, 9)).json(3),
        json!({"status": "undecided", "limit": "time"})
    );
}

#[test]
fn a_heat_map_has_a_shade_for_each_distance() {
    let folder = Folder::new();
    folder.run("distances --draw heat.svg", MAZE).exits(0);
    let svg = fs::read_to_string(folder.path("heat.svg")).unwrap();
    // Each is on the maze and on the scale.
    assert_eq!(svg.matches("crispEdges").count(), 2 * 4);
}
