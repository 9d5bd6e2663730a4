//! Covering a maze by way of a 2-factor, in a few passes over its cells.

use super::board::Board;
use super::{Methods, Next};
use crate::model::{ConflictKind, Limit, Meter};
use crate::search::TwoFactor;
use crate::solver::schedule::{Charge, Method};

/// Roughly the nanoseconds for looking at a cell.
const STEP: Charge = 15;

/// Rounds in a turn. The first turn covers most mazes that it can cover at all.
const ROUNDS: usize = 24;

struct Factoring {
    case: usize,
    factor: Option<TwoFactor>,
    /// How often it has begun again, because its route had the waypoints wrong.
    restarts: u64,
}

pub(super) fn enlist(case: usize, board: &Board, methods: &mut Methods) {
    let problem = &board.itinerary(case).problem;
    if problem.covers && problem.moves > Some(0) {
        methods.push(Box::new(Factoring { case, factor: None, restarts: 0 }));
    }
}

impl<'a> Method<'a, Board> for Factoring {
    fn name(&self) -> &'static str {
        "2-factor"
    }

    fn turn(&mut self, board: &Board, meter: &Meter) -> Result<Next<'a>, Limit> {
        let (case, itinerary) = (self.case, board.itinerary(self.case));
        if board.wanted(case).is_none() {
            return Ok(Next::DONE);
        }
        let has_pins = itinerary.problem.last_pin().is_some();
        let mut factor = match self.factor.take() {
            Some(factor) => factor,
            None => {
                let drafts = board.drafts(case).filter(|_| itinerary.problem.via.len() > 1);
                let draft = drafts.as_ref().map(|drafts| &*drafts[self.restarts as usize % 2]);
                match TwoFactor::new(itinerary, draft, meter.seed() ^ self.restarts, meter)? {
                    Ok(_) if has_pins => return Ok(Next::DONE),
                    Ok(factor) => factor,
                    Err(cell) => {
                        board.refute(case, ConflictKind::Crowded { cell }.into());
                        return Ok(Next::DONE);
                    }
                }
            }
        };
        let route = (0..ROUNDS).find_map(|_| factor.round(meter).transpose()).transpose()?;
        let spent = std::mem::take(&mut factor.work) * STEP;
        match route {
            Some(route) => {
                board.offer(case, &route);
                if board.wanted(case).is_some() {
                    board.offer(case, &route.reversed());
                }
                self.restarts += 1;
            }
            None => self.factor = Some(factor),
        }
        Ok(Next::After(spent * (1 + self.restarts)))
    }
}
