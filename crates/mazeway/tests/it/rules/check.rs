//! The checker of rules.

use mazeway::{Grid, Rules, read};

use crate::ruled_oracle::{RuledCase, route_through};

#[test]
fn it_passes_exactly_the_walks_that_obey() {
    let mut passed = 0;
    for case in (0..1500).map(|seed| RuledCase::seeded(seed, 3)) {
        case.each_walk(|cells| {
            let checked = case.rules.check(&case.grid, &route_through(cells), None);
            assert_eq!(checked.is_ok(), case.allows(cells), "{case:?} {cells:?} {checked:?}");
            passed += usize::from(checked.is_ok());
        });
    }
    assert!(passed > 1000);
}

#[test]
fn it_names_the_rule_that_is_broken() {
    let room = Grid::from_fn(3, 3, |_| true).unwrap();
    let open = || Rules::starting_at((0, 0));
    for (rules, letters, flaw) in [
        (open().via((1, 1)), "RR", "misses the waypoint 1,1"),
        (open().via((0, 2)).via((0, 1)), "RR", "passes the waypoint 0,1 before 0,2"),
        (open().via_at((0, 2), 4), "RR", "waypoint 0,2 after move 2, not move 4"),
        (open().visit((2, 2)), "RR", "must visit 2,2"),
        (open().cover(), "RRDLL", "misses 2,0 and 2 more"),
        (Rules::round((0, 0)), "RDL", "a loop must return to 0,0"),
        (Rules::round((0, 0)), "RL", "a loop has 4 moves or more"),
        (Rules::round((0, 0)), "RDLUR", "visits 0,0 again"),
    ] {
        let route = mazeway::Route::new((0, 0), read::directions(letters.as_bytes()).unwrap());
        let found = rules.check(&room, &route, None).unwrap_err().to_string();
        assert!(found.contains(flaw), "{found}");
    }
}
