//! Re-solving a draft a few legs at a time, with the rest of it as walls. With one waypoint between
//! its ends such a stretch has no order to keep, so the portfolio's routes obey every rule. With more,
//! they may.

use super::board::{Aim, Board};
use super::piece::{self, Piece};
use super::{Methods, Next};
use crate::graph::{BlockTree, Itinerary};
use crate::model::{Cell, Limit, Meter, Random, Route};
use crate::solver::portfolio::Objective;
use crate::solver::schedule::{Charge, Method, TURN};

/// After so many rounds over the stretches with no gain, each may cost more.
const ROUNDS_PER_RAISE: usize = 32;

/// The legs in a stretch, round after round. The order is less likely to be kept by more.
const LEGS: [usize; 4] = [2, 2, 3, 1];

/// Once it has stopped gaining, it takes up drafts that are so many moves worse than the best.
const SETBACK: u64 = 4;

struct Rerouting {
    case: usize,
    rounds: usize,
    /// The stretches that it has been over in this round.
    turns: usize,
    /// How far from its target a draft has been, at the least, and the rounds since.
    nearest: u64,
    idle_rounds: usize,
    /// The draft that it has got to.
    draft: Option<Route>,
    random: Option<Random>,
}

/// A part of a draft, from after so many moves until after so many.
#[derive(Clone, Copy)]
enum Stretch {
    Between([u64; 2]),
    /// Between the last stop and a free goal, which may move.
    Tail([u64; 2]),
    /// The same for a free start.
    Head([u64; 2]),
}

pub(super) fn enlist(case: usize, board: &Board, methods: &mut Methods) {
    let itinerary = board.itinerary(case);
    let problem = &itinerary.problem;
    let has_order = problem.via.len() > 1 || problem.last_pin().is_some();
    let has_free_end = problem.from.and(problem.to).is_none();
    if (has_order || has_free_end && itinerary.inner_stops() > 0)
        && (problem.moves.is_some() || matches!(board.aim, Aim::Longest | Aim::Lengths))
    {
        let (rounds, turns, idle_rounds, draft, random) = Default::default();
        methods.push(Box::new(Rerouting {
            case,
            rounds,
            turns,
            nearest: u64::MAX,
            idle_rounds,
            draft,
            random,
        }));
    }
}

/// Those of so many `legs`, or of all, that lie after every pin.
fn stretches(itinerary: &Itinerary, draft: &Route, legs: usize) -> Vec<Stretch> {
    let problem = &itinerary.problem;
    let pin = problem.last_pin().map(|(_, pin)| pin);
    let stops: Vec<(u64, usize)> = itinerary.timetable(draft).collect();
    let waypoints = stops.iter().filter(|stop| stop.1 < problem.via.len()).map(|stop| stop.0);
    let mut times: Vec<u64> = [0].into_iter().chain(waypoints).chain([draft.moves()]).collect();
    times.retain(|&time| Some(time) >= pin);
    times.dedup();
    let pairs = times.windows((legs + 1).min(times.len()).max(2));
    let between = pairs.map(|times| Stretch::Between([times[0], times[times.len() - 1]]));
    let tail = stops.last().filter(|_| problem.to.is_none());
    let head = stops.first().filter(|_| problem.from.is_none() && pin.is_none());
    let free = tail.map(|stop| Stretch::Tail([stop.0, draft.moves()]));
    free.into_iter().chain(head.map(|stop| Stretch::Head([0, stop.0]))).chain(between).collect()
}

impl Rerouting {
    /// The draft to go on from: its own, unless another method has come nearer to `target`.
    fn draft(&mut self, target: u64, board: &Board) -> Option<Route> {
        let [short, long] = board.drafts(self.case)?;
        let distance = |route: &Route| route.moves().abs_diff(target);
        // Each length between the two is passed on the way up from the shortest.
        let is_climbing = board.aim == Aim::Lengths && self.idle_rounds == 0;
        let theirs = if long.moves() <= target && !is_climbing { long } else { short };
        let own = self.draft.take().filter(|own| distance(own) <= distance(&theirs) + SETBACK);
        Some(own.unwrap_or_else(|| Route::clone(&theirs)))
    }

    fn resolve(
        &mut self,
        draft: &Route,
        stretch: Stretch,
        target: u64,
        cap: Charge,
        board: &Board,
        meter: &Meter,
    ) -> Result<(Option<Route>, Charge), Limit> {
        let itinerary = board.itinerary(self.case);
        let (Stretch::Between(part) | Stretch::Tail(part) | Stretch::Head(part)) = stretch;
        let (room, old) = (piece::room_for(&itinerary.problem.grid, draft, part), draft.part(part));
        let rest = draft.moves() - old.moves();
        let Some(moves) = target.checked_sub(rest).filter(|&moves| moves > 0) else {
            return Ok((None, TURN));
        };
        let stops =
            itinerary.timetable(&old).map(|(_, stop)| itinerary.cell(itinerary.stops[stop]));
        let stops: Vec<Cell> = stops.collect();
        let mut piece =
            Piece { grid: &room, ends: [old.start(), old.end()], stops: &stops, draft: Some(&old) };
        let mut objective = match board.aim {
            Aim::Lengths if itinerary.problem.moves.is_none() => Objective::Lengths,
            _ if itinerary.problem.moves.is_none() || itinerary.problem.covers => {
                Objective::Longest
            }
            // A free end takes up a move too many.
            _ => Objective::Exact(moves + (moves + old.moves()) % 2),
        };
        let random = self.random.get_or_insert_with(|| Random::new(meter.seed()));
        let meter = &meter.reseeded(random.bits());
        // From the old stretch it would come back with that, where another as long would make a change.
        piece.draft = piece.draft.filter(|_| self.idle_rounds < 2);
        if let Stretch::Tail(_) | Stretch::Head(_) = stretch {
            let end = usize::from(matches!(stretch, Stretch::Tail(_)));
            let tree = BlockTree::new(&room, [piece.ends[1 - end]], meter)?;
            let furthest =
                tree.cells().skip(1).max_by_key(|&it| (tree.most_moves(it), random.bits()));
            let Some(furthest) = furthest else { return Ok((None, TURN)) };
            (piece.ends[end], piece.draft, objective) = (furthest, None, Objective::Longest);
        }
        let solved = piece.solve(objective, 0..=moves, cap, meter)?;
        let waypoints = itinerary.timetable(&old).filter(|&(time, stop)| {
            stop < itinerary.problem.via.len() && (1..old.moves()).contains(&time)
        });
        let are_lengths = objective == Objective::Lengths && waypoints.count() < 2;
        if let Some(facts) = solved.facts.filter(|_| are_lengths) {
            board.add_lengths(facts.feasible().map(|moves| rest + moves));
        }
        Ok((solved.route.map(|new| piece::spliced(draft, part, &new)), solved.spent))
    }
}

impl<'a> Method<'a, Board> for Rerouting {
    fn name(&self) -> &'static str {
        "legs"
    }

    fn turn(&mut self, board: &Board, meter: &Meter) -> Result<Next<'a>, Limit> {
        let (case, itinerary) = (self.case, board.itinerary(self.case));
        let Some(target) = board.wanted(case).map(|it| *it.end()) else { return Ok(Next::DONE) };
        let Some(draft) = self.draft(target, board) else { return Ok(Next::After(TURN)) };
        let stretches = stretches(&itinerary, &draft, LEGS[self.rounds % LEGS.len()]);
        let Some(&stretch) = stretches.get(self.turns).or(stretches.first()) else {
            return Ok(Next::DONE);
        };
        let raises = self.idle_rounds / ROUNDS_PER_RAISE;
        let cap = piece::cap(&itinerary.problem.grid, raises as u32);
        let (route, spent) = self.resolve(&draft, stretch, target, cap, board, meter)?;
        let route = route.filter(|route| itinerary.span_of(route).is_some());
        route.iter().for_each(|route| board.offer(case, route));

        let distance = |route: &Route| route.moves().abs_diff(target);
        let setback = if self.idle_rounds < 2 { 0 } else { SETBACK / 2 };
        let draft =
            route.filter(|route| distance(route) <= distance(&draft) + setback).unwrap_or(draft);
        self.turns += 1;
        if self.turns >= stretches.len() {
            self.idle_rounds =
                if distance(&draft) < self.nearest { 0 } else { self.idle_rounds + 1 };
            (self.rounds, self.turns, self.nearest) =
                (self.rounds + 1, 0, self.nearest.min(distance(&draft)));
        }
        self.draft = Some(draft);
        Ok(Next::After(spent))
    }
}
