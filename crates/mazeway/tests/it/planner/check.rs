//! The checker of priced routes.

use mazeway::Cell;
use mazeway::planner::{Diagonals, Movement, PricedRoute, Terrain};

/// The cost of `cells` from 0,0 to 1,1, or the flaw.
fn verdict(
    movement: Movement,
    costs: [u8; 4],
    cells: &[(usize, usize)],
    moves: Option<u64>,
) -> String {
    let (terrain, cells) =
        (Terrain::from_slice(2, 2, &costs).unwrap(), cells.iter().map(|&it| it.into()));
    match PricedRoute::check(&terrain, movement, cells, (0, 0), Cell::new(1, 1), moves) {
        Ok(route) => format!("{:.3}", route.cost()),
        Err(flaw) => format!("{:?}: {flaw}", flaw.bad_move()),
    }
}

#[test]
fn each_rule_for_diagonals_has_its_own_verdicts() {
    let cuts = "Some(1): move 1 (from 0,0 to 1,1) cuts the corner of a wall";
    let slips = "Some(1): move 1 (from 0,0 to 1,1) slips between two walls";
    for (rule, expected) in [
        (Diagonals::Clear, ["2.828", cuts, slips]),
        (Diagonals::Corner, ["2.828", "2.828", slips]),
        (Diagonals::Always, ["2.828"; 3]),
    ] {
        let judge =
            |costs| verdict(Movement::default().diagonals(rule), costs, &[(0, 0), (1, 1)], None);
        assert_eq!([[9, 1, 1, 2], [9, 0, 1, 2], [9, 0, 0, 2]].map(judge), expected);
        assert!(judge([9, 1, 1, 0]).ends_with("runs into a wall"));
    }
}

#[test]
fn the_first_flaw_is_named() {
    let movement = Movement::default().turn_cost(0.5).unwrap();
    let judge = |cells: &[_], moves| verdict(movement, [9, 1, 0, 2], cells, moves);
    let good = [(0, 0), (0, 1), (1, 1)];
    assert_eq!(judge(&good, Some(2)), "3.500");
    assert_eq!(judge(&good, Some(3)), "None: the route's length in moves is 2, not 3");
    for (cells, flaw) in [
        (&good[..0], "None: the route has no cells"),
        (&good[1..], "None: the route begins at 0,1, not at the start 0,0"),
        (&good[..2], "None: the route ends at 0,1, but the goal is 1,1"),
        (&[(0, 0), (1, 0)], "Some(1): move 1 (from 0,0 to 1,0) runs into a wall"),
        (&[(0, 0), (0, 0)], "Some(1): move 1 goes from 0,0 to 0,0, which is not next to it"),
        (&[(0, 0), (usize::MAX, 0)], "Some(1): move 1 (from 0,0) leaves the maze"),
        (&[(0, 0), (0, 1), (0, 0)], "Some(2): move 2 (from 0,1) visits 0,0 again"),
        (
            &[(0, 0), (1, 1)],
            "Some(1): move 1 (from 0,0 to 1,1) is diagonal, and diagonal moves are not allowed",
        ),
    ] {
        assert_eq!(judge(cells, None), flaw);
    }
    assert!(verdict(movement, [0, 1, 1, 1], &good, None).ends_with("which is not an open cell"));
}
