//! Each method alone against brute force, and whole questions stopped at every kind of moment.

use super::*;
use crate::Solver;
use crate::graph::testing::{cases, core_of, demanding_networks, floor_plans, meter, routes_of};
use crate::model::{Answer, Budget, Lengths};
use crate::oracle::{Case, Dice};

const METHODS: [&str; 10] = [
    "folding",
    "rooms",
    "walks",
    "flips",
    "lengths sweep",
    "longest sweep",
    "relax-and-cut",
    "windows",
    "windows on covers",
    "depth-first search",
];

/// Lets only some methods work for a while, checks all that they claim against the true `lengths`,
/// and tells whether they reached the objective.
fn run_alone(
    network: &Network,
    lengths: &[u64],
    objective: Objective,
    methods: &[&str],
    polls: u64,
) -> bool {
    let others = METHODS.iter().filter(|name| !methods.contains(name));
    let mut budget = others.fold(Budget::default().threads(1), |budget, name| budget.without(name));
    budget.polls = Some(polls);
    let shortest = network.shortest_way(&meter()).unwrap();
    let Outcome { facts, route, is_settled, .. } =
        solve(network, None, objective, [&shortest; 2], &Meter::start(&budget)).unwrap();

    let context = format!("{methods:?} on {objective:?} in {network:?}");
    assert!(route.iter().all(|route| network.is_route(route)), "{context}");
    assert!(lengths.iter().all(|&moves| facts.allows(moves)), "{context}");
    assert_true(&facts.lengths(), lengths, &context);
    let expected = match objective {
        Objective::Exact(moves) => lengths.contains(&moves).then_some(moves),
        Objective::Longest => lengths.last().copied(),
        Objective::Lengths => return facts.lengths().open.is_empty(),
    };
    assert!(!is_settled || route.map(|route| network.moves(&route)) == expected, "{context}");
    is_settled
}

fn lengths_of(network: &Network) -> Vec<u64> {
    let lengths = routes_of(network).into_iter().map(|route| network.moves(&route));
    Vec::from_iter(std::collections::BTreeSet::from_iter(lengths))
}

fn assert_true(claimed: &Lengths, lengths: &[u64], context: &str) {
    for moves in 0..lengths.last().unwrap_or(&0) + 50 {
        assert_ne!(claimed.has(moves), Some(!lengths.contains(&moves)), "{moves} moves: {context}");
    }
}

#[test]
fn no_method_alone_claims_anything_false_and_the_complete_ones_finish() {
    let mut dice = Dice(5);
    let plain = cases(300, 8).filter(|case| case.grid.open_plane().count_ones() < 32);
    for network in plain.map(|case| core_of(&case, None).network).chain(demanding_networks(300)) {
        let lengths = lengths_of(&network);
        let shortest = network.moves(&network.shortest_way(&meter()).unwrap());
        let exact = Objective::Exact(shortest + 2 * dice.below(12) as u64);
        let run = |objective, methods: &_, polls| {
            run_alone(&network, &lengths, objective, methods, polls)
        };
        for (objective, complete) in [
            (exact, "lengths sweep"),
            (Objective::Lengths, "lengths sweep"),
            (Objective::Longest, "longest sweep"),
        ] {
            for method in [complete, "depth-first search"] {
                assert!(
                    run(objective, &[method], u64::MAX),
                    "{method} on {objective:?} in {network:?}"
                );
            }
        }
        run(exact, &["relax-and-cut", "flips"], 30);
        run(Objective::Lengths, &["relax-and-cut", "flips"], 30);
        run(Objective::Longest, &["relax-and-cut"], 200);
        run(Objective::Longest, &["relax-and-cut", "windows", "windows on covers"], 40);
    }
}

#[test]
fn the_relaxation_never_undercuts_the_sweep_on_mazes_too_large_to_list() {
    let mut settled = 0;
    for case in cases(60, 16).filter(|case| case.grid.open_plane().count_ones() < 130) {
        let lengths = lengths_by_sweep(&case);
        let network = core_of(&case, None).network;
        settled +=
            usize::from(run_alone(&network, &lengths, Objective::Longest, &["relax-and-cut"], 600));
    }
    assert!(settled > 30, "{settled}");
}

#[test]
fn the_splits_and_the_walks_agree_with_counting_on_floor_plans() {
    // Depth-first search serves the rooms. On the whole of these plans it would get nowhere.
    let by_rooms = ["rooms", "relax-and-cut", "windows", "flips", "depth-first search"];
    let (mut dice, mut settled) = (Dice(3), [0; 4]);
    for case in floor_plans(120, 5) {
        let (network, lengths) = (core_of(&case, None).network, lengths_by_sweep(&case));
        let moves = lengths[0] + 2 * dice.below(lengths.len() + 2) as u64;
        for (objective, methods, kind) in [
            (Objective::Longest, &by_rooms[..], 0),
            (Objective::Lengths, &by_rooms, 1),
            (Objective::Exact(moves), &by_rooms, 2),
            (Objective::Longest, &["folding", "longest sweep"], 3),
            (Objective::Longest, &["folding", "relax-and-cut", "windows", "windows on covers"], 4),
            (Objective::Lengths, &["walks"], 4),
        ] {
            let is_settled =
                run_alone(&network, &lengths, objective, methods, [3000, 300][kind / 4]);
            settled.get_mut(kind).into_iter().for_each(|count| *count += usize::from(is_settled));
        }
    }
    assert!(settled.iter().all(|&count| count > 100), "{settled:?}");
}

#[test]
fn rooms_alone_decide_a_floor_plan() {
    let (mut dice, mut decided) = (Dice(4), 0);
    for case in floor_plans(150, 5) {
        let (network, lengths) = (core_of(&case, None).network, lengths_by_sweep(&case));
        let shortest = network.shortest_way(&meter()).unwrap();
        let moves = lengths[0] + 2 * dice.below(lengths.len() + 2) as u64;
        for objective in [Objective::Longest, Objective::Lengths, Objective::Exact(moves)] {
            let meter = &meter();
            let board = Blackboard::new(
                &network,
                objective,
                Facts::new(&network, &shortest, meter).unwrap(),
                None,
            );
            let until_settled = meter.until(&board.settled);
            let rooms: Methods = vec![Box::new(FindRooms::new(&network, solve_part))];
            let goes_on = Schedule::new(rooms, &board, &until_settled).serve(10_000_000_000);
            assert!(!goes_on, "{objective:?} in {case:?}");
            let is_settled = board.settled.is_cancelled();
            let (facts, route) = board.finish();
            assert_true(&facts.lengths(), &lengths, &format!("{case:?}"));
            let expected = if objective == Objective::Exact(moves) {
                lengths.iter().find(|&&it| it == moves)
            } else {
                lengths.last()
            };
            assert!(
                !is_settled || route.map(|route| network.moves(&route)).as_ref() == expected,
                "{case:?}"
            );
            decided += usize::from(is_settled);
        }
    }
    assert!(decided > 300, "{decided}");
}

fn lengths_by_sweep(case: &Case) -> Vec<u64> {
    let budget = Budget::default().without("rooms");
    let counts = Solver::new(&case.grid).count_by_length(case.from, case.to, &budget);
    counts.unwrap().found().unwrap().into_keys().collect()
}

/// Asks all three questions under each budget, on one solver, and counts the undecided answers.
fn nothing_false_under(case: &Case, budgets: impl Iterator<Item = Budget>) -> usize {
    let lengths = lengths_by_sweep(case);
    let (Case { grid, from, to }, longest) = (case, lengths[lengths.len() - 1]);
    let (mut solver, mut dice, mut undecided) = (Solver::new(grid), Dice(0), 0);
    for budget in budgets {
        let context = format!("{budget:?} {:?} {case:?}", budget.polls);
        let moves = [longest, longest + 2, lengths[0] + 2 * dice.below(30) as u64][dice.below(3)];
        match solver.exact(*from, *to, moves, &budget).unwrap() {
            Answer::Found(route) => {
                assert_eq!(route.check(grid, *to, Some(moves)), Ok(()), "{context}")
            }
            Answer::Impossible(_) => assert!(!lengths.contains(&moves), "{moves} moves: {context}"),
            Answer::Undecided(_) => undecided += 1,
        }
        match solver.longest(*from, *to, &budget).unwrap() {
            Answer::Found(route) => {
                assert_eq!(route.check(grid, *to, Some(longest)), Ok(()), "{context}")
            }
            Answer::Impossible(reason) => panic!("{reason}: {context}"),
            Answer::Undecided(stopped) => {
                assert_eq!(stopped.partial.route.check(grid, *to, None), Ok(()), "{context}");
                assert!(stopped.partial.at_most >= longest, "{context}");
                undecided += 1;
            }
        }
        match solver.lengths(*from, *to, &budget).unwrap() {
            Answer::Found(found) => {
                assert!(found.open.is_empty(), "{context}");
                assert_true(&found, &lengths, &context);
            }
            Answer::Impossible(reason) => panic!("{reason}: {context}"),
            Answer::Undecided(stopped) => assert_true(&stopped.partial, &lengths, &context),
        }
    }
    let after_all = solver.longest(*from, *to, &Budget::default()).unwrap().found();
    assert_eq!(after_all.map(|route| route.moves()), Some(longest));
    undecided
}

fn middling_cases() -> impl Iterator<Item = Case> {
    let mut dice = Dice(2);
    let kinds = [(11, 30, 12, 0), (20, 20, 27, 0), (14, 14, 0, 25), (8, 40, 8, 8)];
    let scattered = kinds.into_iter().map(move |(rows, cols, blocked, thin)| {
        loop {
            let case = Case::random(&mut dice, rows, cols, blocked, thin);
            if case.distance() > Some(cols as u64 / 2) {
                break case;
            }
        }
    });
    scattered.chain(
        floor_plans(40, 8).filter(|case| core_of(case, None).network.nodes.len() > 200).take(2),
    )
}

#[test]
fn a_stop_at_any_poll_claims_nothing_false() {
    for case in middling_cases() {
        let budgets = (0..25).chain((5..25).map(|root| root * root)).map(|polls| {
            let mut budget = Budget::default().threads(1 + polls as usize % 2);
            budget.polls = Some(polls);
            budget
        });
        assert!(nothing_false_under(&case, budgets) > 5);
    }
}

#[test]
fn any_shortage_of_memory_claims_nothing_false() {
    for case in middling_cases() {
        let budgets = (0..14).map(|step| {
            let mut budget = Budget::default().memory(step * step * step * 200);
            budget.polls = Some(1000);
            budget
        });
        assert!(nothing_false_under(&case, budgets) > 2);
    }
}

#[test]
fn short_of_memory_a_small_maze_is_still_decided_or_the_memory_is_blamed() {
    let case = Case::random(&mut Dice(1), 7, 7, 6, 0);
    let outcomes = (1..60).map(|kibibytes| {
        let mut budget = Budget::default().threads(1).memory(kibibytes << 10).without("detours");
        budget.polls = Some(300_000);
        match Solver::new(&case.grid).longest(case.from, case.to, &budget).unwrap() {
            Answer::Undecided(stopped) => Some(stopped.limit),
            _ => None,
        }
    });
    let mut outcomes: Vec<_> = outcomes.collect();
    outcomes.dedup();
    assert_eq!(outcomes, [Some(Limit::Memory), None]);
}
