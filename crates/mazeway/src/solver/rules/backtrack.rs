//! Backtracking: the first to try, since a loose question falls to it at once, and the last resort.

use super::board::Board;
use super::{Methods, Next};
use crate::model::{ConflictKind, Limit, Meter, get_or_make};
use crate::search::backtrack::{Backtrack, Event};
use crate::solver::schedule::{Charge, Method, TURN};

/// Roughly the nanoseconds for looking at a cell.
const STEP: Charge = 12;

/// It is charged so many times that, since it wins soon or not at all.
const SURCHARGE: Charge = 6;

struct Backtracking {
    case: usize,
    search: Option<Backtrack>,
}

pub(super) fn enlist(case: usize, _: &Board, methods: &mut Methods) {
    methods.push(Box::new(Backtracking { case, search: None }));
}

impl<'a> Method<'a, Board> for Backtracking {
    fn name(&self) -> &'static str {
        "backtracking"
    }

    fn turn(&mut self, board: &Board, meter: &Meter) -> Result<Next<'a>, Limit> {
        let case = self.case;
        let mut spent = 0;
        while spent < TURN {
            let Some(wanted) = board.wanted(case) else { return Ok(Next::DONE) };
            let search =
                get_or_make(&mut self.search, || Backtrack::new(board.itinerary(case), meter))?;
            let work_before = search.work;
            match search.advance(&wanted, TURN / STEP, meter)? {
                Event::Route(route) => {
                    board.offer(case, &route);
                    spent += route.moves() * STEP;
                }
                Event::Paused => {}
                Event::Exhausted => board.refute(case, ConflictKind::Exhausted.into()),
            }
            spent += (search.work - work_before) * STEP;
        }
        Ok(Next::After(spent * SURCHARGE))
    }
}
