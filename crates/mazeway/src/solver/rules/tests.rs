//! Each method under rules alone against brute force, and whole questions stopped at any moment.

use super::*;
use crate::model::Budget;
use crate::oracle::Dice;
use crate::ruled_oracle::RuledCase;

const CONFLICTS: &str = "conflict-based search";
const NAMES: [&str; 9] = [
    "2-factor",
    CONFLICTS,
    "router",
    "backtracking",
    "propagation",
    "sweep under rules",
    "portfolio on fixed ends",
    "portfolio on free ends",
    "legs",
];

/// An aim, and the length that is asked for.
type Question = (Aim, Option<u64>);

/// Lets only some methods work for a while, checks all that they claim against the true `lengths`,
/// and tells whether they reached the aim.
fn run_alone(
    case: &RuledCase,
    lengths: &[u64],
    (aim, moves): Question,
    methods: &[&str],
    polls: u64,
) -> bool {
    let lengths: Vec<u64> =
        lengths.iter().copied().filter(|&it| moves.is_none_or(|m| m == it)).collect();
    let context = format!("{methods:?} on {aim:?} {moves:?} in {case:?}");
    let Ok(cases) = Cases::new(&case.grid, &case.rules, moves) else {
        assert_eq!(lengths, [0u64; 0], "{context}");
        return true;
    };
    let others = NAMES.iter().filter(|name| !methods.contains(name));
    let mut budget = others.fold(Budget::default().threads(1), |budget, name| budget.without(name));
    budget.polls = Some(polls);
    let mut found = Findings::default();
    let ended = search(&cases, aim, &mut found, &Meter::start(&budget));

    assert!(found.route.iter().all(|it| case.allows(&Vec::from_iter(it.cells()))), "{context}");
    let sought = if aim == Aim::Longest { lengths.last() } else { lengths.first() }.copied();
    if let Some(claimed) = found.lengths {
        for moves in 0..70 {
            assert_ne!(claimed.has(moves), Some(!lengths.contains(&moves)), "{moves}: {context}");
        }
    } else if let Some(sought) = sought {
        assert!((found.at_least..=found.at_most).contains(&sought), "{context}");
    }
    match ended {
        Ok(_) if aim == Aim::Lengths => {}
        Ok(_) => assert_eq!(found.route.map(|route| route.moves()), sought, "{context}"),
        Err(Exit::Impossible(_)) => assert_eq!(sought, None, "{context}"),
        Err(Exit::Stopped(_)) => return false,
    }
    true
}

/// Seeded cases, each with its lengths and the four kinds of question.
fn questions(
    count: u64,
    side: usize,
) -> impl Iterator<Item = (RuledCase, Vec<u64>, [Question; 4])> {
    (0..count).map(move |seed| {
        let case = RuledCase::seeded(seed, side);
        let lengths: Vec<u64> = case.counts().into_keys().collect();
        let moves = lengths.first().unwrap_or(&0) + Dice(seed).below(9) as u64;
        (
            case,
            lengths,
            [
                (Aim::Any, Some(moves)),
                (Aim::Shortest, None),
                (Aim::Longest, None),
                (Aim::Lengths, None),
            ],
        )
    })
}

#[test]
fn no_method_alone_claims_anything_false_and_the_complete_ones_finish() {
    let mut by_pieces = 0;
    for (case, lengths, questions) in questions(1200, 4) {
        let is_pinned = case.rules.waypoints().iter().any(|waypoint| waypoint.moves.is_some());
        for question in questions {
            let run = |methods: &_, polls| run_alone(&case, &lengths, question, methods, polls);
            assert!(run(&["backtracking"], u64::MAX), "{question:?} {case:?}");
            assert!(run(&["sweep under rules"], u64::MAX), "{question:?} {case:?}");
            assert!(!case.rules.covers() || run(&["propagation"], u64::MAX), "{case:?}");
            let is_for_conflicts =
                question.0 == Aim::Shortest && !is_pinned && !case.rules.covers();
            assert!(
                run(&[CONFLICTS], if is_for_conflicts { 20_000 } else { 50 }) || !is_for_conflicts,
                "{case:?}"
            );
            run(&["router", "legs"], 200);
            run(&["2-factor"], 50);
            by_pieces += usize::from(run(
                &["router", "portfolio on fixed ends", "portfolio on free ends"],
                2000,
            ));
        }
    }
    assert!(by_pieces > 4000, "{by_pieces}");
}

#[test]
fn conflict_based_search_agrees_with_backtracking_where_legs_cross() {
    let mut dice = Dice(8);
    let (mut lengthened, mut refuted) = (0, 0);
    for _ in 0..500 {
        let [blocked, thin] = [dice.below(12), dice.below(8)];
        let grid = crate::oracle::Case::random(&mut dice, 6, 6, blocked, thin).grid;
        let open = crate::oracle::open_cells(&grid);
        let mut cell = || open[dice.below(open.len())];
        let rules = crate::Rules::between(cell(), cell()).via(cell()).via(cell()).via(cell());
        let Ok(cases) = Cases::new(&grid, &rules, None) else { continue };
        let shortest = |method| {
            let others = NAMES.iter().filter(|&&name| name != method);
            let budget = others.fold(Budget::default().threads(1), |it, name| it.without(name));
            let mut found = Findings::default();
            let ended = search(&cases, Aim::Shortest, &mut found, &Meter::start(&budget));
            assert!(!matches!(ended, Err(Exit::Stopped(_))), "{grid:?} {rules:?}");
            found.route.map(|route| route.moves())
        };
        let moves = shortest(CONFLICTS);
        assert_eq!(moves, shortest("backtracking"), "{grid:?} {rules:?}");
        let sight = first_sight(&cases.problems[0], false, &crate::graph::testing::meter()).ok();
        lengthened += usize::from(sight.as_ref().is_some_and(|it| Some(it.at_least) < moves));
        refuted += usize::from(sight.is_some() && moves.is_none());
    }
    assert!(lengthened > 50 && refuted > 50, "{lengthened} {refuted}");
}

#[test]
fn a_stop_at_any_poll_claims_nothing_false() {
    for (case, lengths, questions) in questions(300, 4) {
        for question in questions {
            let mut polls = (0..).map(|polls| polls * polls);
            polls.find(|&polls| run_alone(&case, &lengths, question, &NAMES, polls));
        }
    }
}

#[test]
fn the_other_methods_agree_with_counting_on_mazes_too_large_to_list() {
    let (others, mut settled) =
        (NAMES.map(|name| if name == "sweep under rules" { "" } else { name }), 0);
    let cases = (0..).map(|seed| RuledCase::seeded(seed, 8));
    let is_fit = |case: &RuledCase| (26..52).contains(&case.grid.open_plane().count_ones());
    for case in cases.filter(is_fit).take(120) {
        let mut solver = crate::Solver::new(&case.grid);
        let counts =
            solver.under(&case.rules).unwrap().count_by_length(&Budget::default().threads(1));
        let lengths: Vec<u64> = counts.unwrap().found().unwrap().into_keys().collect();
        let near_longest = lengths.last().map_or(9, |&moves| moves.saturating_sub(2));
        for question in [(Aim::Any, Some(near_longest)), (Aim::Longest, None), (Aim::Lengths, None)]
        {
            settled += usize::from(run_alone(&case, &lengths, question, &others, 3000));
        }
    }
    assert!(settled > 280, "{settled}");
}

#[test]
fn lengths_that_come_without_a_route_are_still_a_yes() {
    let (grid, meter) =
        (crate::Grid::from_fn(2, 2, |_| true).unwrap(), crate::graph::testing::meter());
    let rules = crate::Rules::between((0, 0), (1, 1)).visit((0, 1));
    let board = Board::new(&Cases::new(&grid, &rules, None).unwrap(), Aim::Lengths, &meter);
    assert!(board.survey(&meter).is_ok());
    board.add_lengths([2].into_iter());
    assert!(board.settled.is_cancelled() && board.finish().1.is_ok());
}
