//! Each kind of answer, in words and as JSON.

use std::time::Duration;

use mazeway::planner::{Diagonals, Movement, Planner, PricedRoute, Terrain};
use mazeway::puzzle::Kind;
use mazeway::report::{Report, Status};
use mazeway::write::Text;
use mazeway::{Budget, Cell, Limit, Route, Ruled, Rules, Solver, read};

use crate::oracle::Case;

/// Its routes are `R` and `LDDRRUU`.
const RING: &str = ".SD .#. ...";
const CUT: &str = "S#D";

fn under(
    maze: &str,
    rules: Rules,
    question: impl FnOnce(&mut Ruled, &Rules, &Budget) -> Report,
) -> Report {
    let mut solver = Solver::new(&Case::drawn(maze).grid);
    question(&mut solver.under(&rules).unwrap(), &rules, &Budget::default())
}

fn ask(maze: &str, question: impl FnOnce(&mut Ruled, &Rules, &Budget) -> Report) -> Report {
    let Case { from, to, .. } = Case::drawn(maze);
    under(maze, Rules::between(from, to), question)
}

fn shortest_under(maze: &str, rules: Rules) -> Report {
    under(maze, rules, |ruled, rules, budget| {
        Report::shortest(rules, ruled.shortest(budget).unwrap())
    })
}

fn shortest(maze: &str) -> Report {
    let Case { from, to, .. } = Case::drawn(maze);
    shortest_under(maze, Rules::between(from, to))
}

fn exact(moves: u64) -> Report {
    ask(RING, |ruled, rules, budget| {
        Report::exact(rules, moves, ruled.exact(moves, budget).unwrap())
    })
}

fn lengths(maze: &str) -> Report {
    ask(maze, |ruled, rules, budget| Report::lengths(rules, ruled.lengths(budget).unwrap()))
}

fn count(ruled: &mut Ruled, rules: &Rules, budget: &Budget) -> Report {
    Report::count(rules, None, ruled.count(budget).unwrap())
}

fn by_length(maze: &str) -> Report {
    ask(maze, |ruled, rules, budget| {
        Report::count_by_length(rules, ruled.count_by_length(budget).unwrap())
    })
}

fn check(letters: &str) -> Report {
    let Case { grid, from, to } = Case::drawn(RING);
    let route = Route::new(from, read::directions(letters.as_bytes()).unwrap());
    Report::check(&Rules::between(from, to), &route, route.check(&grid, to, None))
}

/// From the first of these cells towards the last.
fn closest(cols: usize, costs: &[u64], movement: Movement) -> Report {
    let terrain = Terrain::from_slice(costs.len() / cols, cols, costs).unwrap();
    let (from, goals) = (Cell::new(0, 0), [Cell::new(costs.len() / cols - 1, cols - 1)]);
    let answer = Planner::new(&terrain, movement).closest_within(from, &goals, &Budget::default());
    Report::cheapest(from, &goals, movement, answer.unwrap())
}

fn distances() -> Report {
    let terrain = Terrain::from_slice(2, 2, &[7.0, 0.1, 0.0, 0.2]).unwrap();
    let (mut planner, starts) = (Planner::new(&terrain, Movement::default()), [Cell::new(0, 0)]);
    Report::distances(&starts, planner.distances_within(&starts, &Budget::default()).unwrap())
}

/// Each report with its sentence and its JSON.
fn examples() -> Vec<(Report, &'static str, &'static str)> {
    let Case { grid, from, to } = Case::drawn(CUT);
    let wall = Cell::new(0, 1);
    vec![
        (
            shortest(RING).with_case(3).with_cells(true),
            "Shortest route from 0,1 to 0,2: 1 move (2 cells).",
            r#"{"case":3,"status":"found","from":[0,1],"to":[0,2],"moves":1,"route":"R","cells":[[0,1],[0,2]]}"#,
        ),
        (
            shortest(CUT).with_cells(true),
            "No route from 0,0 to 0,2: walls cut these cells off from each other.",
            r#"{"status":"impossible","from":[0,0],"to":[0,2],"reason":"disconnected","message":"walls cut these cells off from each other"}"#,
        ),
        (
            Report::unasked(&Rules::between(from, to), Limit::Memory),
            "Undecided: the memory limit was reached.",
            r#"{"status":"undecided","from":[0,0],"to":[0,2],"limit":"memory"}"#,
        ),
        (
            Report::query([from, wall], Solver::new(&grid).shortest(from, wall)),
            "No route from 0,0 to 0,1: cell 0,1 is a wall, so no route can start or end there.",
            r#"{"status":"impossible","from":[0,0],"to":[0,1],"reason":"disconnected","message":"cell 0,1 is a wall, so no route can start or end there"}"#,
        ),
        (
            exact(4),
            "No route of 4 moves from 0,1 to 0,2: every route between these cells has an odd number of moves.",
            r#"{"status":"impossible","from":[0,1],"to":[0,2],"reason":"parity","message":"every route between these cells has an odd number of moves"}"#,
        ),
        (
            ask(RING, |ruled, rules, budget| {
                Report::longest(rules, ruled.longest(budget).unwrap())
            }),
            "Longest route from 0,1 to 0,2: 7 moves (8 cells).",
            r#"{"status":"found","from":[0,1],"to":[0,2],"moves":7,"at_most":7,"route":"LDDRRUU"}"#,
        ),
        (
            lengths("S.. ... ..D"),
            "Lengths from 0,0 to 2,2, in moves: 4 to 8 in steps of 2",
            r#"{"status":"found","from":[0,0],"to":[2,2],"feasible":[[4,8]],"open":[]}"#,
        ),
        (
            lengths(CUT),
            "No route from 0,0 to 0,2: walls cut these cells off from each other.",
            r#"{"status":"impossible","from":[0,0],"to":[0,2],"reason":"disconnected","message":"walls cut these cells off from each other","feasible":[],"open":[]}"#,
        ),
        (
            ask(RING, |ruled, rules, budget| {
                Report::count(rules, Some(4), ruled.count_exact(4, budget).unwrap())
            }),
            "0 routes of 4 moves from 0,1 to 0,2.",
            r#"{"status":"found","from":[0,1],"to":[0,2],"count":"0"}"#,
        ),
        (
            by_length("S... .... ...D"),
            "38 routes from 0,0 to 2,3.",
            r#"{"status":"found","from":[0,0],"to":[2,3],"count":"38","by_length":{"5":"10","7":"13","9":"11","11":"4"}}"#,
        ),
        (
            check("R").with_cells(true),
            "Valid route from 0,1 to 0,2: 1 move (2 cells).",
            r#"{"status":"valid","moves":1}"#,
        ),
        (
            check("LDR"),
            "Invalid: move 3 (R from 1,0) runs into a wall.",
            r#"{"status":"invalid","message":"move 3 (R from 1,0) runs into a wall","move":3}"#,
        ),
        (
            Report::maze(&Text::new(&grid).start(from)),
            "A 1x3 maze from 0,0.",
            r#"{"status":"found","from":[0,0],"rows":1,"cols":3,"maze":"S#.\n"}"#,
        ),
        (
            shortest_under(
                RING,
                Rules::ending_at((0, 2)).via_at((2, 0), 1).via((2, 2)).visit((1, 2)),
            ),
            "Shortest route from anywhere to 0,2 via 2,0 (at move 1) then 2,2, visiting 1,2: 5 moves (6 cells), starting at 1,0.",
            r#"{"status":"found","from":[1,0],"to":[0,2],"moves":5,"route":"DRRUU"}"#,
        ),
        (
            under(RING, Rules::round((0, 1)).cover(), count),
            "2 routes from 0,1 back to 0,1, covering every open cell.",
            r#"{"status":"found","from":[0,1],"to":[0,1],"count":"2"}"#,
        ),
        (
            under(CUT, Rules::starting_at(from), count),
            "1 route from 0,0 to anywhere.",
            r#"{"status":"found","from":[0,0],"to":null,"count":"1"}"#,
        ),
        (
            closest(2, &[1, 9, 9, 2], Movement::default().diagonals(Diagonals::Clear)),
            "Cheapest route from 0,0 to 1,1: cost 2.8284271, 1 move (2 cells), 0 turns.",
            r#"{"status":"found","from":[0,0],"to":[1,1],"moves":1,"cost":2.8284271247461903,"turns":0,"cells":[[0,0],[1,1]]}"#,
        ),
        (
            closest(3, &[1, u64::MAX, 2], Movement::default()),
            "Cheapest route from 0,0 to 0,2: cost 18446744073709551617, 2 moves (3 cells), 0 turns.",
            r#"{"status":"found","from":[0,0],"to":[0,2],"moves":2,"cost":18446744073709551617,"turns":0,"route":"RR"}"#,
        ),
        (
            closest(3, &[1, 1, 0], Movement::default()).without_cost(),
            "The goal 0,2 is out of reach. Shortest route from 0,0 to 0,1, the closest cell: 1 move (2 cells).",
            r#"{"status":"found","from":[0,0],"to":[0,1],"moves":1,"reached":false,"route":"R"}"#,
        ),
        (
            distances(),
            "Distances from 1 start: up to 0.3.",
            r#"{"status":"found","distances":[[0,0.1],[-1,0.3]]}"#,
        ),
    ]
}

#[test]
fn each_answer_has_its_sentence() {
    for (report, sentence, _) in examples() {
        assert_eq!(report.to_string(), sentence);
    }
}

#[test]
fn each_answer_has_its_keys_in_their_order() {
    for (report, _, json) in examples() {
        assert_eq!(report.to_json(), json);
    }
}

#[test]
fn the_front_end_names_the_option_that_raises_a_limit() {
    let report = Report::unasked(&Rules::anywhere(), Limit::Time);
    let option = |limit| (limit == Limit::Time).then_some("time_limit");
    assert_eq!(report.sentence(option), "Undecided: the time limit was reached (time_limit).");
}

#[test]
fn a_route_is_letters_or_a_line_for_each_cell() {
    let text = |report: Report| report.route_text().map(|text| text.to_string());
    assert_eq!(text(exact(7)).unwrap(), "LDDRRUU");
    assert_eq!(text(exact(1).with_cells(true)).unwrap(), "0,1\n0,2");
    assert_eq!(text(shortest("S").with_cells(true)).unwrap(), "0,0");
    assert_eq!(text(exact(4)), None);
}

#[test]
fn a_checked_route_is_kept_up_to_its_first_bad_move() {
    let report = check("LDRRU");
    assert_eq!(report.status(), Status::Invalid);
    assert_eq!(report.route().unwrap().to_string(), "LD");
}

#[test]
fn a_priced_route_is_kept_up_to_its_first_bad_move() {
    let terrain = Terrain::from_slice(1, 4, &[1, 1, 0, 1]).unwrap();
    let cells = [0, 1, 2, 3].map(|col| Cell::new(0, col));
    let checked = PricedRoute::check(&terrain, Movement::default(), cells, (0, 0), (0, 3), None);
    let report = Report::priced_check([cells[0], cells[3]], &cells, checked);
    assert_eq!(
        (report.status(), Vec::from_iter(report.cells())),
        (Status::Invalid, cells[..2].to_vec())
    );
}

#[test]
fn a_free_start_is_written_before_the_letters() {
    let report = shortest_under("S.D", Rules::anywhere().via((0, 2)).via((0, 0)));
    assert_eq!(report.route_line().unwrap().to_string(), "0,2 LL");
    assert_eq!(report.with_cells(true).route_line().unwrap().to_string(), "0,2 0,1 0,0");
}

#[test]
fn an_unfinished_search_under_rules_has_its_bound() {
    let report = under(RING, Rules::starting_at((0, 1)).visit((2, 1)), |ruled, rules, budget| {
        Report::shortest(rules, ruled.shortest(&budget.clone().time(Duration::ZERO)).unwrap())
    });
    assert_eq!(report.status(), Status::Undecided);
    assert!(report.to_string().contains("; none has fewer than "), "{report}");
}

#[test]
fn a_loop_has_as_many_cells_as_moves() {
    let sentence = shortest_under(RING, Rules::round((0, 1))).to_string();
    assert_eq!(sentence, "Shortest route from 0,1 back to 0,1: 8 moves (8 cells).");
}

#[test]
fn distances_are_a_line_for_each_row() {
    assert_eq!(distances().csv().unwrap().to_string(), "0,0.1\n-1,0.3\n");
}

#[test]
fn two_solutions_are_starred_where_they_differ() {
    let puzzle = read::puzzle(b"1 2 0 0\n# # 0 0", Kind::Numbrix).unwrap().puzzle().clone();
    let answer = puzzle.solve(&Budget::default()).unwrap();
    let report = Report::puzzle(&puzzle, answer);
    assert_eq!(
        report.to_string(),
        "This 2x4 Numbrix has two or more solutions. These two differ in 2 cells, marked *."
    );
    let text = report.filled_text().unwrap().to_string();
    let mut boards: Vec<&str> = text.trim_end().split("\n\n").collect();
    boards.sort_unstable();
    assert_eq!(boards, ["1  2  3  4*\n#  #  6* 5", "1  2  3  6*\n#  #  4* 5"]);
}
