//! Backtracking over the cells, under any rules. It gives every route once, in a few bytes a cell.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::flood::{Flood, Needs};
use crate::graph::{Itinerary, ways};
use crate::model::{Bits, Claim, Limit, Meter, Problem, Random, Route, Waypoint};

/// Each move is held against the distances of so many visits at most.
const VISITS_WATCHED: usize = 16;

/// The work between two polls.
const SLICE: u64 = 20_000;

/// A search that can be put down and taken up again.
pub(crate) struct Backtrack {
    itinerary: Arc<Itinerary>,
    /// For each waypoint, the latest time at it that the pins allow, and the fewest moves after it.
    deadlines: Vec<[u64; 2]>,
    /// The cells that no route has been tried from, of which the first is no lower than `next_start`.
    starts: Bits,
    next_start: usize,
    stack: Vec<Frame>,
    is_used: Vec<bool>,
    /// The waypoints and the visits on the stack.
    passed: [usize; 2],
    /// So many frames at the bottom of the stack have led to a route.
    fruitful: usize,
    flood: Flood,
    random: Random,
    /// Cells looked at so far.
    pub(crate) work: u64,
    _claim: Claim,
}

struct Frame {
    cell: u32,
    /// A bit for each direction.
    untried: u8,
}

pub(crate) enum Event {
    Route(Route),
    Paused,
    /// Every route of a wanted length has been given.
    Exhausted,
}

impl Backtrack {
    pub(crate) fn new(itinerary: Arc<Itinerary>, meter: &Meter) -> Result<Self, Limit> {
        let (problem, cells) = (&itinerary.problem, itinerary.cells());
        let claim = meter.claim_each(cells, size_of::<Frame>() + 2)?;
        let mut deadlines = vec![[0; 2]; problem.via.len()];
        let (mut latest, mut rest, mut next) = (u64::MAX, 0, itinerary.goal);
        for (stop, waypoint) in problem.via.iter().enumerate().rev() {
            let leg = itinerary.leg(Some(stop), next);
            latest = latest.saturating_sub(leg).min(waypoint.moves.unwrap_or(u64::MAX));
            (rest, next) = (rest + leg, Some(stop));
            deadlines[stop] = [latest, rest];
        }
        let mut starts = problem.grid.open_plane().clone();
        if let Some(from) = problem.from {
            starts = Bits::zeros(cells);
            starts.set(problem.grid.index(from), true);
        }
        Ok(Self {
            deadlines,
            starts,
            next_start: problem.from.map_or(0, |from| problem.grid.index(from)),
            stack: Vec::new(),
            is_used: vec![false; cells],
            passed: [0; 2],
            fruitful: 0,
            flood: Flood::new(cells, meter)?,
            random: Random::new(meter.seed()),
            work: 0,
            itinerary,
            _claim: claim,
        })
    }

    /// Searches on, looking at about `work_cap` cells at most. From call to call, `wanted` may only
    /// shrink. It can go on after a stop.
    pub(crate) fn advance(
        &mut self,
        wanted: &RangeInclusive<u64>,
        work_cap: u64,
        meter: &Meter,
    ) -> Result<Event, Limit> {
        let end = self.work.saturating_add(work_cap);
        let mut next_poll = self.work + SLICE;
        while self.work < end {
            if self.work >= next_poll {
                meter.poll()?;
                next_poll = self.work + SLICE;
            }
            self.work += 1;
            let cell = match self.stack.last() {
                Some(Frame { untried: 0, .. }) => {
                    self.pop();
                    continue;
                }
                Some(_) => self.take_best_way(wanted),
                None if self.next_start == self.starts.len() => return Ok(Event::Exhausted),
                None => {
                    self.next_start += 1;
                    if !self.starts.get(self.next_start - 1) {
                        continue;
                    }
                    self.next_start as u32 - 1
                }
            };
            if !self.may_enter(cell, wanted) {
                continue;
            }
            self.push(cell);
            let moves = self.stack.len() as u64 - 1;
            let is_complete = self.stops_left() == 0 && wanted.contains(&moves);
            let is_at_goal = self.is_goal(cell);
            if !is_at_goal && moves < *wanted.end() && self.has_room(cell, wanted) {
                self.open_top();
            }
            if is_complete && (is_at_goal || self.itinerary.goal.is_none()) {
                return Ok(Event::Route(self.found()));
            }
        }
        Ok(Event::Paused)
    }

    /// If the search is in a branch that has given no route so far: the moves that lead into it,
    /// and what is left of the problem there.
    pub(crate) fn barren_branch(&self) -> Option<(Route, Problem)> {
        let (itinerary, Problem { grid, to, via, visits, covers, moves, .. }) =
            (&self.itinerary, &self.itinerary.problem);
        // A frame that has been left is no goal, and was in time for every pin.
        let [behind @ .., head, _] = self.stack.get(..self.fruitful + 2)? else { return None };
        let lead = itinerary.route(behind.iter().chain([head]).map(|frame| frame.cell));
        let mut free = grid.open_plane().clone();
        behind.iter().for_each(|frame| free.set(frame.cell as usize, false));
        let from = itinerary.cell(head.cell);
        let is_ahead = |cell| cell != from && free.get(grid.index(cell));
        let sooner = |moves: Option<u64>| moves.map(|moves| moves - lead.moves());
        let ahead = via.iter().filter(|waypoint| is_ahead(waypoint.cell));
        let rest = Problem {
            grid: grid.within(&free),
            from: Some(from),
            to: *to,
            via: ahead.map(|it| Waypoint { cell: it.cell, moves: sooner(it.moves) }).collect(),
            visits: visits.iter().copied().filter(|&cell| is_ahead(cell)).collect(),
            covers: *covers,
            moves: sooner(*moves),
        };
        Some((lead, rest))
    }

    /// Gives up the [barren branch](Backtrack::barren_branch), which has no route.
    pub(crate) fn prune(&mut self) {
        while self.stack.len() > self.fruitful {
            self.pop();
        }
    }

    /// Goes on as if it had just given `route`, which is in the barren branch. Before any route has
    /// been given, it may be anywhere.
    pub(crate) fn skip_to(&mut self, route: &Route) {
        self.prune();
        let itinerary = self.itinerary.clone();
        let cells = route.cells().map(|cell| itinerary.problem.grid.index(cell) as u32);
        let onward = route.directions().map(|way| 1 << way as u8).chain([0]);
        self.starts.set(itinerary.problem.grid.index(route.start()), false);
        for (cell, tried) in cells.zip(onward).skip(self.fruitful) {
            self.push(cell);
            if !self.is_goal(cell) {
                self.open_top();
            }
            self.stack.last_mut().into_iter().for_each(|top| top.untried &= !tried);
        }
        self.fruitful = self.stack.len();
    }

    fn found(&mut self) -> Route {
        self.fruitful = self.stack.len();
        self.work += self.stack.len() as u64 / 8;
        self.itinerary.route(self.stack.iter().map(|frame| frame.cell))
    }

    fn open_top(&mut self) {
        if let Some(Frame { cell, untried }) = self.stack.last_mut() {
            let is_free = |way: &_| !self.is_used[self.itinerary.step(*cell, *way) as usize];
            *untried =
                ways(self.itinerary.exits(*cell)).filter(is_free).map(|way| 1 << way as u8).sum();
        }
    }

    /// Towards the next stop if there are no moves to waste, along the walls if all room is needed,
    /// and otherwise anywhere.
    fn take_best_way(&mut self, wanted: &RangeInclusive<u64>) -> u32 {
        let (moves, target) = (self.stack.len() as u64, self.next_stop());
        let Self { itinerary, stack, is_used, random, .. } = self;
        let Some(Frame { cell, untried }) = stack.last_mut() else { return 0 };
        let must_pack = 2 * *wanted.start() > itinerary.cells() as u64;
        let rank = |way: &_| {
            let next = itinerary.step(*cell, *way);
            let distance = target.map_or(0, |stop| itinerary.distance(next, stop));
            let rank = if moves + 2 * distance >= *wanted.start() {
                distance
            } else if must_pack {
                itinerary.neighbours(next).filter(|&cell| !is_used[cell as usize]).count() as u64
            } else {
                0
            };
            (rank, random.bits())
        };
        let Some(way) = ways(*untried).min_by_key(rank) else { return 0 };
        *untried &= !(1 << way as u8);
        itinerary.step(*cell, way)
    }

    fn next_stop(&self) -> Option<usize> {
        let itinerary = &self.itinerary;
        let mut inner = self.passed[0]..itinerary.inner_stops();
        let is_ahead = |&stop: &usize| !self.is_used[itinerary.stops[stop] as usize];
        inner.find(is_ahead).or(itinerary.goal)
    }

    fn stops_left(&self) -> usize {
        self.itinerary.inner_stops() - self.passed[0] - self.passed[1]
    }

    fn is_goal(&self, cell: u32) -> bool {
        self.itinerary.goal.is_some_and(|goal| self.itinerary.stops[goal] == cell)
    }

    /// Whether the order, the pins and the distances let the route go on to `cell`.
    fn may_enter(&self, cell: u32, wanted: &RangeInclusive<u64>) -> bool {
        let (itinerary, moves) = (&self.itinerary, self.stack.len() as u64);
        let (via, next) = (&itinerary.problem.via, self.passed[0]);
        let arrival = |stop| moves + itinerary.distance(cell, stop);
        if let Some(stop) = itinerary.stop_at(cell).filter(|&stop| stop < via.len())
            && (stop != next || via[stop].moves.is_some_and(|pin| pin != moves))
        {
            return false;
        }
        let finish = match self.deadlines.get(next) {
            Some(&[latest, _]) if arrival(next) > latest => return false,
            Some(&[_, rest]) => arrival(next) + rest,
            None => itinerary.goal.map_or(moves, arrival),
        };
        let by_visit = |stop| arrival(stop) + itinerary.leg(Some(stop), itinerary.goal);
        let visits = (via.len()..itinerary.inner_stops()).take(VISITS_WATCHED);
        let mut visits = visits.filter(|&stop| !self.is_used[itinerary.stops[stop] as usize]);
        // Every move keeps these parities, so only a start can break them.
        let is_in_step = || {
            let pin = itinerary.problem.last_pin();
            let length = itinerary.goal.filter(|_| wanted.start() == wanted.end());
            let mut times = pin.into_iter().chain(length.map(|goal| (goal, *wanted.end())));
            times.all(|(stop, time)| arrival(stop) % 2 == time % 2)
        };
        finish <= *wanted.end()
            && visits.all(|stop| by_visit(stop) <= *wanted.end())
            && (moves > 0 || is_in_step())
    }

    /// Whether the cells that the route leaves free may hold the rest of it.
    fn has_room(&mut self, head: u32, wanted: &RangeInclusive<u64>) -> bool {
        let problem = &self.itinerary.problem;
        let last_pin = problem.via[self.passed[0]..].iter().rev().find_map(|it| it.moves);
        let least = last_pin.unwrap_or(0).max(*wanted.start());
        let needs = Needs {
            moves: least.saturating_sub(self.stack.len() as u64 - 1),
            stops: self.stops_left() + usize::from(problem.to.is_some()),
            next: self.next_stop(),
        };
        let (has_room, looks) = self.flood.has_room(&self.itinerary, &self.is_used, head, &needs);
        self.work += looks;
        has_room
    }

    fn push(&mut self, cell: u32) {
        self.stack.push(Frame { cell, untried: 0 });
        self.is_used[cell as usize] = true;
        self.tally(cell).into_iter().for_each(|passed| *passed += 1);
    }

    fn pop(&mut self) {
        if let Some(Frame { cell, .. }) = self.stack.pop() {
            self.is_used[cell as usize] = false;
            self.tally(cell).into_iter().for_each(|passed| *passed -= 1);
            self.fruitful = self.fruitful.min(self.stack.len());
        }
    }

    /// The count of passed stops that `cell` belongs to.
    fn tally(&mut self, cell: u32) -> Option<&mut usize> {
        let stop =
            self.itinerary.stop_at(cell).filter(|&stop| stop < self.itinerary.inner_stops())?;
        Some(&mut self.passed[usize::from(stop >= self.itinerary.problem.via.len())])
    }
}
