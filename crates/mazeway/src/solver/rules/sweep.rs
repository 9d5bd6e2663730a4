//! The frontier sweep under rules. It settles a narrow maze, or a route with few moves to spare.

use super::board::{Aim, Board};
use super::{Methods, Next};
use crate::model::{ConflictKind, Limit, Meter};
use crate::solver::schedule::{Method, STATE};
use crate::sweep::{self, Capped, Legs};

/// The states allowed at first: at least, and for each cell. They double from turn to turn.
const FIRST_STATES: u64 = 20_000;
const FIRST_STATES_PER_CELL: u64 = 8;

/// Past what any sweep lives to spend, and far from overflow.
const MOST_STATES: u64 = 1 << 48;

/// Planning gets this fraction of the states.
const PLANNING_SHARE: u64 = 4;

/// A sweep is tried if it is expected to take no more than so many times the states allowed. Order
/// and distances prune more than the estimate knows.
const HOPE: u64 = 64;

struct Sweeping {
    case: usize,
    /// 0 before its first turn.
    states: u64,
}

pub(super) fn enlist(case: usize, _: &Board, methods: &mut Methods) {
    methods.push(Box::new(Sweeping { case, states: 0 }));
}

impl Sweeping {
    /// True if the case is settled.
    fn sweep(&self, board: &Board, meter: &Meter) -> Result<bool, Limit> {
        let (case, states) = (self.case, self.states);
        let Some(wanted) = board.wanted(case) else { return Ok(true) };
        let problem = &board.itinerary(case).problem;
        let max_moves = Some(*wanted.end()).filter(|_| board.aim != Aim::Longest);
        if let Some(legs) = Legs::new(problem, max_moves, states / PLANNING_SHARE, meter)? {
            if legs.work() / HOPE > states {
                return Ok(false);
            }
            let aim = match (problem.moves, board.aim) {
                (Some(moves), _) => sweep::Aim::Exactly(moves),
                (None, Aim::Any | Aim::Shortest) => sweep::Aim::Shortest,
                (None, Aim::Longest | Aim::Lengths) => sweep::Aim::Longest,
            };
            let Capped::Finished(route) = legs.route(aim, states, meter)? else { return Ok(false) };
            route.inspect(|route| board.offer(case, route));
            if board.aim == Aim::Lengths && problem.moves.is_none() {
                let Capped::Finished(lengths) = legs.lengths(states, meter)? else {
                    return Ok(false);
                };
                board.add_lengths(lengths.into_iter());
            }
        }
        board.refute(case, ConflictKind::Exhausted.into());
        Ok(true)
    }
}

impl<'a> Method<'a, Board> for Sweeping {
    fn name(&self) -> &'static str {
        "sweep under rules"
    }

    fn turn(&mut self, board: &Board, meter: &Meter) -> Result<Next<'a>, Limit> {
        if self.states == 0 {
            let cells = board.itinerary(self.case).cells() as u64;
            self.states = FIRST_STATES.max(FIRST_STATES_PER_CELL * cells);
        } else {
            match self.sweep(board, &meter.leaving_room()) {
                Ok(true) => return Ok(Next::DONE),
                // What is too wide now may not be once a better route leaves fewer moves to spare.
                Err(Limit::Memory) if board.aim == Aim::Shortest => {}
                ended => _ = ended?,
            }
            self.states = (2 * self.states).min(MOST_STATES);
        }
        // A sweep cannot be put down, so it waits until it has earned its cost.
        Ok(Next::After(self.states * STATE))
    }
}
