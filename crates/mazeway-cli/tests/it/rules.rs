//! The rule flags, on every question.

use serde_json::{Value, json};

use crate::run::{Folder, mazeway, room};

const COURT: &str = "S...\n.#..\n...D\n";

/// Every question has its own way from the flags to the library, so they must agree.
#[test]
fn all_questions_agree_under_the_same_rules() {
    for (rules, routes) in [
        ("--via 0,3 --via 2,2", 1),
        ("--visit 2,0 --visit 0,2", 1),
        ("--via 1,2@3", 2),
        ("--loop", 8),
        ("--from any --to any --cover", 24),
        ("--from any --via 0,0@1 --visit 0,3", 3),
    ] {
        let ask = |question: &str| mazeway(&format!("{question} {rules} --json"), COURT);
        let listed = ask("list").objects(0);
        assert_eq!(listed.len(), routes, "{rules}");
        assert_eq!(ask("count").json(0)["count"], routes.to_string(), "{rules}");
        let moves: Vec<_> = listed.iter().map(|route| route["moves"].as_u64().unwrap()).collect();
        let (least, most) = (*moves.iter().min().unwrap(), *moves.iter().max().unwrap());
        assert_eq!(ask("lengths").json(0)["feasible"][0][0], least, "{rules}");

        let exact = format!("exact --moves {most}");
        let sample = format!("sample --moves {least}");
        for (question, moves) in
            [("shortest", least), ("longest", most), (&exact, most), (&sample, least)]
        {
            let mut answer = ask(question).json(0);
            answer.as_object_mut().unwrap().remove("at_most");
            assert!(listed.contains(&answer) && answer["moves"] == moves, "{rules}: {answer}");
        }
    }
}

#[test]
fn check_takes_what_a_question_printed_under_the_same_rules() {
    for rules in ["--loop --visit 2,3", "--from any --to any --cover", "--to any --via 2,2@4"] {
        for question in ["longest", "list --routes 1"] {
            for form in ["", " --cells", " --json"] {
                let printed = mazeway(&format!("{question} {rules}{form}"), COURT).out;
                let folder = Folder::new().with("route", printed);
                folder.run(&format!("check --route-file route {rules}"), COURT).exits(0);
            }
        }
    }
}

#[test]
fn check_names_the_rule_that_is_broken() {
    for (rules, broken) in [
        ("--via 2,0", "misses the waypoint 2,0"),
        ("--via 0,3 --via 0,1", "waypoint 0,1 before 0,3"),
        ("--via 0,3@5", "not move 5"),
        ("--visit 1,2", "must visit 1,2"),
        ("--cover", "must cover"),
        ("--loop", "a loop must return"),
    ] {
        let answer = mazeway(&format!("check --route RRRDD {rules} --json"), COURT).json(1);
        assert!(answer["message"].as_str().unwrap().contains(broken), "{answer}");
    }
}

#[test]
fn a_free_end_is_that_of_the_route_or_null() {
    let ends = |answer: Value| [answer["from"].clone(), answer.get("to").unwrap().clone()];
    let ask = |args: &str, code| ends(mazeway(&format!("{args} --json"), "S..#D\n").json(code));
    assert_eq!(ask("longest --to any", 0), [json!([0, 0]), json!([0, 2])]);
    assert_eq!(ask("exact --moves 3 --to any", 1), [json!([0, 0]), Value::Null]);
    assert_eq!(ask("count --from any --to any", 0), [Value::Null, Value::Null]);
    assert_eq!(ask("shortest --from any", 0), [json!([0, 4]), json!([0, 4])]);
    let lengths = mazeway("lengths --to any --json", &room(3, 3)).json(0);
    assert_eq!(lengths["feasible"], json!([[0, 8], [1, 7]]));
}

#[test]
fn an_end_that_is_not_needed_may_be_a_wall() {
    let maze = "..#\n..#\n###\n";
    assert_eq!(mazeway("count --loop --json", maze).json(0)["count"], "2");
    assert_eq!(mazeway("longest --to any --json", maze).json(0)["moves"], 3);
}

#[test]
fn rules_that_cannot_be_obeyed_are_a_count_of_zero_and_else_a_no() {
    let ask = |question: &str| mazeway(&format!("{question} --cover --loop --json"), &room(3, 3));
    assert_eq!(ask("count").json(0)["count"], "0");
    for question in ["shortest", "exact --moves 8", "longest", "lengths", "list", "sample"] {
        assert_eq!(ask(question).json(1)["status"], "impossible", "{question}");
    }
}

#[test]
fn a_cell_to_pass_must_be_open() {
    for question in ["shortest", "count", "list", "sample", "check --route RRRDD"] {
        mazeway(&format!("{question} --via 1,1"), COURT).is_refused("1,1 is a wall");
        mazeway(&format!("{question} --visit 3,0"), COURT).is_refused("outside the maze");
    }
}

#[test]
fn shortest_takes_the_goal_that_is_nearest_under_the_rules() {
    let maze = "G...S.G\n";
    assert_eq!(mazeway("shortest --via 0,2 --json", maze).json(0)["to"], json!([0, 0]));
    assert_eq!(mazeway("shortest --from any --via 0,4 --json", maze).json(0)["to"], json!([0, 6]));
    mazeway("shortest --visit 0,3 --visit 0,5", maze).exits(1);
    mazeway("count --via 0,2", maze).is_refused("--to");
    assert_eq!(mazeway("count --to any --json", maze).json(0)["count"], "7");
}

#[test]
fn an_undecided_shortest_route_has_a_bound() {
    let answer = mazeway("shortest --visit 0,9 --time-limit 1e-9 --json", &room(10, 10)).json(3);
    assert!(answer["at_least"].as_u64().unwrap() <= 18, "{answer}");
}
