//! Any mix of rules on a small maze. The questions have different engines, and must agree.

use std::time::Duration;

use mazeway::ask::{End, Moves, Reporter, Request};
use mazeway::report::Status;
use mazeway::{Budget, Cell, Grid};

pub(crate) fn ask_all(bytes: &[u8]) {
    let mut bytes = bytes.iter().copied().chain(std::iter::repeat(0));
    let mut next = |bound: usize| usize::from(bytes.next().unwrap_or_default()) % bound;
    let (rows, cols) = (1 + next(6), 1 + next(6));
    let (flags, vias, visits) = (next(256), next(4), next(4));
    let mut cell = || (Cell::new(next(rows), next(cols)), next(64) as u64);
    let mut end = |is_free| if is_free { End::Any } else { End::At(cell().0) };
    let is_loop = flags & 3 == 3;
    let request = Request {
        from: end(flags & 4 != 0),
        to: if is_loop { End::Marked } else { end(flags & 8 != 0) },
        via: Vec::from_iter((0..vias).map(|_| cell()).map(|(at, pin)| (at, pin.checked_sub(40)))),
        visit: Vec::from_iter((0..visits).map(|_| cell().0)),
        cover: flags & 48 == 48,
        is_loop,
        closest: false,
    };
    let grid = Grid::from_fn(rows, cols, |_| next(8) != 7).unwrap();
    let mut reporter = Reporter::new(&grid, &Moves::default()).unwrap();
    let Ok(posed) = reporter.pose(&request) else { return };
    let budget = Budget::default().threads(1).time(Duration::from_millis(200));
    let Ok(counted) = reporter.count_by_length(&posed, &budget) else { return };
    let Some(counts) = counted.counts() else { return };

    let moves = next(rows * cols + 1) as u64;
    for (report, expected) in [
        (reporter.shortest(&posed, &budget), counts.keys().next()),
        (reporter.longest(&posed, &budget), counts.keys().last()),
        (reporter.exact(&posed, moves, &budget), counts.keys().find(|&&it| it == moves)),
    ] {
        let report = report.unwrap();
        let is_right = report.status() == Status::Undecided || report.moves().as_ref() == expected;
        assert!(is_right, "{report} but there are {counts:?}, for {request:?} in {grid:?}");
    }
}
