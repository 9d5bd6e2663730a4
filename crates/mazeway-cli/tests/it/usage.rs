//! Help, flags, and the errors for bad input.

use std::fs::File;

use crate::run::{Folder, mazeway, room};

const READING: &str = "--wall --start --goal --light-walls --size";
const QUESTION: &str = "--from --to --json";
const RULES: &str = "--via --visit --cover --loop";
const COSTS: &str = "--costs --terrain --diagonals --diagonal-cost --turn-cost --fewest-turns";
const LIMITS: &str = "--time-limit --memory-limit --threads";

#[test]
fn each_command_has_examples_and_only_the_flags_that_affect_it() {
    let commands: &[(&str, &[&str])] = &[
        ("shortest", &[READING, QUESTION, RULES, LIMITS, COSTS, "--closest --cells --draw --seed"]),
        ("exact", &[READING, QUESTION, RULES, LIMITS, "--moves --cells --draw --seed"]),
        ("longest", &[READING, QUESTION, RULES, LIMITS, "--cells --draw --seed"]),
        ("lengths", &[READING, QUESTION, RULES, LIMITS]),
        ("count", &[READING, QUESTION, RULES, LIMITS, "--moves --by-length"]),
        ("list", &[READING, QUESTION, RULES, LIMITS, "--moves --routes --cells --seed"]),
        ("sample", &[READING, QUESTION, RULES, LIMITS, "--moves --routes --cells --seed"]),
        ("check", &[READING, QUESTION, RULES, COSTS, "--route --route-file --moves --draw"]),
        ("show", &[READING, QUESTION, "--draw"]),
        ("batch", &[READING, LIMITS, COSTS, "--closest --json --cells"]),
        ("distances", &[READING, QUESTION, COSTS, "--draw --time-limit --memory-limit"]),
        ("generate", &["--size --seed --thin --draw --wall-share --clues --cases --strong"]),
        ("puzzle", &[LIMITS, "--json --cells --draw --seed"]),
        ("completions", &[]),
    ];
    for (command, flags) in commands {
        let help = mazeway(&format!("{command} --help"), "");
        let (options, examples) = help.exits(0).split_once("Examples:").unwrap();
        assert!(examples.contains(&format!("mazeway {command}")));
        let flag_lines = options.lines().filter_map(|line| line.strip_prefix("      "));
        let words = flag_lines.filter_map(|line| line.split(' ').next());
        let mut offered: Vec<_> = words.filter(|word| word.starts_with("--")).collect();
        let mut expected: Vec<_> = flags.iter().flat_map(|group| group.split(' ')).collect();
        offered.sort();
        expected.sort();
        assert_eq!(offered, expected, "{command}");
    }
}

#[test]
fn the_overview_has_every_command_once() {
    let help = mazeway("--help", "");
    let script = mazeway("completions elvish", "");
    let commands =
        script.exits(0).lines().filter_map(|line| line.trim().strip_prefix("&'mazeway;"));
    let commands = commands.filter_map(|rest| rest.split('\'').next());
    let commands = Vec::from_iter(commands.filter(|name| !name.contains(';') && *name != "help"));
    assert!(commands.contains(&"shortest") && commands.contains(&"stress"));
    for command in commands {
        assert_eq!(help.exits(0).matches(&format!("\n  {command} ")).count(), 1, "{command}");
    }
}

#[test]
fn the_judge_alone_has_no_time_limit_by_default() {
    assert!(mazeway("exact --help", "").exits(0).contains("never [default: 60]"));
    for command in ["judge labyrinth --help", "judge tempter --help"] {
        assert!(mazeway(command, "").exits(0).contains("never [default: 0]"));
    }
    assert_eq!(mazeway("judge labyrinth --time-limit 1e-9", "1 1\n.").exits(3), "");
}

#[test]
fn completions_know_the_flags() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        assert!(mazeway(&format!("completions {shell}"), "").exits(0).contains("by-length"));
    }
}

#[test]
fn a_bad_value_is_refused_with_what_is_expected() {
    for (args, cause) in [
        ("exact", "--moves"),
        ("exact --moves -1", "whole number"),
        ("count --moves 99999999999999999999999", "whole number"),
        ("count --moves 4 --by-length", "cannot be used with"),
        ("longest --time-limit NaN", "seconds"),
        ("longest --time-limit -1", "seconds"),
        ("longest --memory-limit lots", "512MiB"),
        ("shortest --from -1,0", "ROW,COL"),
        ("shortest --to 18446744073709551615,0", "outside"),
        ("check", "--route <ROUTE>"),
        ("check --route R --route-file f", "cannot be used with"),
        ("check --route RR?D", "--route:1:3"),
        ("check --route-file -", "only one"),
    ] {
        mazeway(args, &room(3, 3)).is_refused(cause);
    }
}

#[test]
fn a_bad_rule_or_cost_is_refused_with_what_is_expected() {
    for (args, cause) in [
        ("count --via 1", "ROW,COL@MOVES"),
        ("count --via 1,1@-2", "ROW,COL@MOVES"),
        ("count --visit 1,1@2", "only --via"),
        ("count --via any", "ROW,COL"),
        ("count --from anywhere", "or `any`"),
        ("list --routes 0", "1 or more"),
        ("sample --routes -3", "1 or more"),
        ("shortest --diagonals yes", "clear, corner, always"),
        ("shortest --diagonals clear --diagonal-cost 0", "above 0"),
        ("shortest --diagonals clear --diagonal-cost inf", "above 0"),
        ("shortest --turn-cost -1", "0 or more"),
        ("shortest --turn-cost nan", "0 or more"),
        ("shortest --turn-cost dear", "0 or more"),
    ] {
        mazeway(args, &room(3, 3)).is_refused(cause);
    }
}

#[test]
fn flags_that_cannot_work_together_are_refused_by_name() {
    let refused = |args: &str, cause: &str| mazeway(args, &room(3, 3)).is_refused(cause);
    let name = |flag: &'static str| flag.split([' ', '=']).next().unwrap();
    let costs =
        ["--costs", "--terrain=~=2", "--diagonals clear", "--turn-cost 1", "--fewest-turns"];
    let rules = ["--via 1,1", "--visit 1,1", "--cover", "--loop", "--from any", "--to any"];
    for cost in costs.into_iter().chain(["--closest"]) {
        for question in ["exact --moves 4", "longest", "lengths", "count", "list", "sample", "show"]
        {
            refused(
                &format!("{question} {cost}"),
                &format!("{} is only for `shortest`", name(cost)),
            );
        }
        for rule in rules {
            let cause = format!("{} cannot be used with {}", name(cost), name(rule));
            refused(&format!("shortest {rule} {cost}"), &cause);
        }
    }
    refused("check --route RRDD --cover --costs", "--costs cannot be used with --cover");
    for command in ["check --route RRDD", "distances"] {
        refused(&format!("{command} --closest"), "--closest is only for `shortest` and `batch`");
    }
    for command in ["show", "distances", "batch map"] {
        refused(&format!("{command} --via 1,1"), "--via is only for `shortest`, `exact`");
    }
    for command in ["shortest", "check --route RRDD", "distances", "batch map"] {
        refused(&format!("{command} --diagonal-cost 2"), "--diagonal-cost needs --diagonals");
    }
    for args in ["show --from any", "show --to any", "distances --from any", "distances --to any"] {
        refused(args, "only a route's end can be `any`");
    }
    for (end, flag) in [("--to 0,0", "--to"), ("--to any", "--to"), ("--from any", "--from any")] {
        refused(&format!("count --loop {end}"), &format!("--loop cannot be used with {flag}"));
    }
}

#[test]
fn a_first_try_is_told_what_to_type() {
    let folder = Folder::new().with("maze.txt", room(3, 3));
    for args in ["maze.txt", "solve maze.txt"] {
        folder.run(args, "").is_refused("`mazeway shortest FILE`");
    }
    folder.run("count maze.txt --draw a.svg", "").is_refused("--draw is only for `shortest`, ");
    folder.run("shortest maze.txt --by-length", "").is_refused("is only for `count`\n");
}

#[test]
fn extreme_limits_are_no_fault() {
    let limits =
        "--time-limit 1e300 --memory-limit 99999999999999TiB --threads 18446744073709551615";
    mazeway(&format!("longest {limits}"), &room(3, 3)).exits(0);
}

#[test]
fn a_symbol_may_start_with_a_hyphen() {
    for wall in ["--wall=-1", "--wall -1"] {
        let args = format!("shortest {wall} --start 1 --goal 2 --json");
        assert_eq!(mazeway(&args, "[[1,-1,2],[0,0,0]]").json(0)["route"], "DRRU");
    }
    assert_eq!(mazeway("shortest --wall - --json", "S-D\n...\n").json(0)["route"], "DRRU");
}

#[test]
fn only_shortest_picks_among_several_goals() {
    let maze = "G...S.G\n";
    assert_eq!(mazeway("shortest --json", maze).json(0)["to"], serde_json::json!([0, 6]));
    mazeway("longest", maze).is_refused("--to");
    assert_eq!(mazeway("longest --to 0,0 --json", maze).json(0)["moves"], 4);
}

#[test]
fn an_error_shows_its_place_and_what_to_do() {
    let ran = Folder::new().with("maze.txt", "S..\n.?.\n..D\n").run("shortest maze.txt --json", "");
    ran.is_refused("error: maze.txt:2:2: ");
    ran.is_refused("\n2 | .?.\n  |  ^");
    ran.is_refused("help: ");
}

#[test]
fn a_file_name_cannot_steer_the_terminal() {
    let ran = mazeway("shortest \x1b[2J\x07.txt", "");
    ran.is_refused(r"cannot read \u{1b}[2J\u{7}.txt");
    mazeway("shortest maze \x1b[2J", "").is_refused(r"unexpected argument '\u{1b}[2J'");
}

#[test]
#[cfg(unix)]
fn endless_binary_junk_is_refused_for_its_opening() {
    mazeway("shortest /dev/zero", "").is_refused("binary");
}

#[test]
fn a_file_of_many_megabytes_is_read_to_its_end() {
    let answer = mazeway("check --route R --from 2999,2998 --json", &room(3000, 3000)).json(0);
    assert_eq!(answer["moves"], 1);
}

#[test]
fn an_oversized_file_is_refused_unread() {
    let folder = Folder::new();
    File::create(folder.path("huge")).unwrap().set_len(3 << 30).unwrap();
    folder.run("shortest huge", "").is_refused("2 GiB");
}
