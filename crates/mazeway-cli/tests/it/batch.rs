//! Many queries on one map.

use serde_json::json;

use crate::run::{Folder, room};

fn map() -> Folder {
    Folder::new().with("map", "type octile\nheight 2\nwidth 4\nmap\n..@.\n@.@.\n")
}

#[test]
fn answers_keep_the_order_of_the_queries() {
    let folder = Folder::new().with("map", room(40, 50));
    let goals = || (0..20_000).map(|i| (i * 7 % 40, i * 13 % 50));
    let queries: String = goals().map(|(row, col)| format!("0,0,{row},{col}\n")).collect();
    let expected: String = goals().map(|(row, col)| format!("{}\n", row + col)).collect();
    for threads in [1, 2, 1_000_000] {
        assert!(
            folder.run(&format!("batch map - --threads {threads}"), &queries).exits(0) == expected
        );
    }
}

#[test]
fn a_scenario_gives_the_column_first() {
    let scenario = "version 1\n0\tmap\t4\t2\t3\t0\t3\t1\t1\n";
    assert_eq!(map().run("batch map -", scenario).exits(0), "1\n");
}

#[test]
fn an_end_on_a_wall_has_no_route_and_gets_a_note() {
    let queries = "0 0 1 1\n0 0 0 3\n0 0 1 0\n";
    let ran = map().run("batch map -", queries);
    assert_eq!(ran.exits(0), "2\n-1\n-1\n");
    assert!(ran.err.lines().count() == 1 && ran.err.contains("line 3"), "{}", ran.err);

    let answers = map().run("batch map - --json", queries).objects(0);
    let found = json!({"status": "found", "from": [0, 0], "to": [1, 1], "moves": 2, "route": "RD"});
    assert_eq!((answers.len(), &answers[0]), (3, &found));
    assert!(answers[1..].iter().all(|answer| answer["status"] == "impossible"));
}

#[test]
fn a_note_names_its_line_far_into_the_file() {
    let queries = "0 0 1 1\n\n".repeat(30_000) + "0 0 1 0\n0 0 1 1\n";
    let ran = map().run("batch map - --threads 2", &queries);
    assert!(ran.exits(0).ends_with("2\n-1\n2\n"));
    assert!(ran.err.lines().count() == 1 && ran.err.contains("line 60001:"), "{}", ran.err);
}

#[test]
fn cells_are_added_to_the_json_of_each_route() {
    let answers = map().run("batch map - --json --cells", "0 0 1 1\n0 0 0 3\n").objects(0);
    assert_eq!(answers[0]["cells"], json!([[0, 0], [0, 1], [1, 1]]));
    assert_eq!((&answers[0]["route"], answers[1].get("cells")), (&json!("RD"), None));
    assert_eq!(map().run("batch map - --cells", "0 0 1 1\n").exits(2), "");
}

#[test]
fn a_bad_line_is_named_before_anything_is_answered() {
    map().run("batch map -", "0 0 1 1\n0 0 1\n").is_refused("standard input:2:");
    map().run("batch map -", "0 0 1 1\n\n0 0 2 0\n").is_refused("standard input:3:");
    map().run("batch - -", "").is_refused("only one");
}

#[test]
fn queries_past_the_time_limit_are_undecided() {
    let queries = "0 0 1 1\n0 0 0 1\n";
    assert_eq!(map().run("batch map - --time-limit 1e-9", queries).exits(3), "");
    let undecided = |to| json!({"status": "undecided", "from": [0, 0], "to": to, "limit": "time"});
    assert_eq!(
        map().run("batch map - --time-limit 1e-9 --json", queries).objects(3),
        [undecided([1, 1]), undecided([0, 1])]
    );
}

#[test]
fn a_file_without_queries_is_noted() {
    for queries in ["", "r1,c1,r2,c2\n"] {
        let ran = map().run("batch map -", queries);
        assert!(ran.exits(0).is_empty() && ran.err.contains("no queries"), "{}", ran.err);
    }
}
