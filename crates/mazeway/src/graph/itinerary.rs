//! A problem with the tables that searches on its cells share.

use super::blocks::ways;
use super::network::NONE;
use crate::model::{Cell, Claim, Direction, Limit, Meter, Problem, Route};

/// The most entries in all tables of distances together, which take some 10 ns each to fill. With
/// more stops or cells, distances ignore the walls.
const MOST_DISTANCES: usize = 1 << 24;

/// Cells are numbered in reading order. A *stop* is a cell that the route must pass, and they are
/// numbered too: the waypoints in order, the visits, the goal, the start.
pub(crate) struct Itinerary {
    pub(crate) problem: Problem,
    pub(crate) stops: Vec<u32>,
    /// The numbers of the fixed ends among the stops.
    pub(crate) start: Option<usize>,
    pub(crate) goal: Option<usize>,
    /// For each cell, its number as a stop, or [`NONE`].
    stop_at: Vec<u32>,
    /// For each cell, a bit for each direction that it can be left in.
    exits: Vec<u8>,
    /// For each stop but the start, the moves to it from each cell; or nothing.
    distances: Vec<Vec<u32>>,
    _claims: [Option<Claim>; 2],
}

impl Itinerary {
    pub(crate) fn new(problem: Problem, meter: &Meter) -> Result<Self, Limit> {
        let (grid, cells) = (&problem.grid, problem.grid.cells());
        let claim = meter.claim_each(cells, 5)?;
        let named = problem.stops().chain(problem.to).chain(problem.from);
        let stops: Vec<u32> = named.map(|cell| grid.index(cell) as u32).collect();
        let targets = stops.len() - usize::from(problem.from.is_some());
        let mut stop_at = vec![NONE; cells];
        (0..).zip(&stops).for_each(|(stop, &cell)| stop_at[cell as usize] = stop);
        let exits = (0..cells).map(|cell| meter.poll_at(cell).map(|()| grid.exits(cell)));
        let tables = Some(targets.saturating_mul(cells))
            .filter(|&entries| entries <= MOST_DISTANCES)
            .and_then(|entries| meter.leaving_room().claim_each(entries + cells, 4).ok());
        let has_tables = tables.is_some();
        let mut itinerary = Self {
            start: problem.from.map(|_| targets),
            goal: problem.to.map(|_| targets - 1),
            exits: exits.collect::<Result<_, _>>()?,
            distances: Vec::new(),
            _claims: [Some(claim), tables],
            problem,
            stops,
            stop_at,
        };
        for stop in (0..targets).filter(|_| has_tables) {
            let distances = itinerary.distances_to(itinerary.stops[stop], meter)?;
            itinerary.distances.push(distances);
        }
        Ok(itinerary)
    }

    pub(crate) fn cells(&self) -> usize {
        self.exits.len()
    }

    pub(crate) fn cell(&self, cell: u32) -> Cell {
        self.problem.grid.cell(cell as usize)
    }

    /// The waypoints and the visits have the numbers below this.
    pub(crate) fn inner_stops(&self) -> usize {
        self.problem.via.len() + self.problem.visits.len()
    }

    #[inline]
    pub(crate) fn stop_at(&self, cell: u32) -> Option<usize> {
        Some(self.stop_at[cell as usize]).filter(|&stop| stop != NONE).map(|stop| stop as usize)
    }

    #[inline]
    pub(crate) fn exits(&self, cell: u32) -> u8 {
        self.exits[cell as usize]
    }

    #[inline]
    pub(crate) fn step(&self, cell: u32, way: Direction) -> u32 {
        way.next_index(cell as usize, self.problem.grid.cols()) as u32
    }

    #[inline]
    pub(crate) fn neighbours(&self, cell: u32) -> impl Iterator<Item = u32> {
        ways(self.exits(cell)).map(move |way| self.step(cell, way))
    }

    /// No route from `cell` to `stop` has fewer moves. It has their parity, if there are any.
    #[inline]
    pub(crate) fn distance(&self, cell: u32, stop: usize) -> u64 {
        match self.distances.get(stop) {
            Some(distances) => distances[cell as usize].into(),
            None => self.cell(cell).moves_without_walls(self.cell(self.stops[stop])) as u64,
        }
    }

    /// [`Itinerary::distance`] between two stops. With none for either, it is 0.
    pub(crate) fn leg(&self, from: Option<usize>, to: Option<usize>) -> u64 {
        from.zip(to).map_or(0, |(from, to)| self.distance(self.stops[from.max(to)], from.min(to)))
    }

    /// The moves that a leg gains by passing `stop`, as far as distances tell.
    pub(crate) fn detour(&self, [from, to]: [Option<usize>; 2], stop: usize) -> u64 {
        (self.leg(from, Some(stop)) + self.leg(Some(stop), to)).saturating_sub(self.leg(from, to))
    }

    /// The start, the waypoints and the goal. A free end is `None`.
    pub(crate) fn in_order(&self) -> Vec<Option<usize>> {
        let waypoints = (0..self.problem.via.len()).map(Some);
        [self.start].into_iter().chain(waypoints).chain([self.goal]).collect()
    }

    /// For each leg between `stops`, the moves that it can gain before a pin is missed.
    pub(crate) fn spare_moves(&self, stops: &[Option<usize>]) -> Vec<u64> {
        let (mut spare, mut time) = (Vec::new(), 0);
        for (index, leg) in stops.windows(2).enumerate() {
            time += self.leg(leg[0], leg[1]);
            if let Some(pin) = leg[1].and_then(|stop| self.problem.via.get(stop)?.moves) {
                spare.resize(index + 1, pin.saturating_sub(time));
                time = pin;
            }
        }
        spare.resize(stops.len() - 1, u64::MAX);
        spare
    }

    /// The route over `cells`.
    pub(crate) fn route(&self, cells: impl Iterator<Item = u32>) -> Route {
        Route::over(cells.map(|cell| self.cell(cell)))
    }

    /// The moves after which `route`, a valid one, is at a stop, each with that stop.
    pub(crate) fn timetable(&self, route: &Route) -> impl Iterator<Item = (u64, usize)> {
        let stop_at = |cell| self.stop_at(self.problem.grid.index(cell) as u32);
        (0..).zip(route.cells()).filter_map(move |(time, cell)| Some((time, stop_at(cell)?)))
    }

    /// Whether `route`, a valid one, obeys all but the length. If so, the moves after which it is at
    /// its first stop and at its last.
    pub(crate) fn span_of(&self, route: &Route) -> Option<[u64; 2]> {
        let Problem { from, to, via, .. } = &self.problem;
        let (mut span, mut waypoints, mut inner) = (None, 0, 0);
        for (time, stop) in self.timetable(route) {
            span.get_or_insert([time; 2])[1] = time;
            inner += usize::from(stop < self.inner_stops());
            if via
                .get(stop)
                .is_some_and(|it| stop == waypoints && it.moves.is_none_or(|k| k == time))
            {
                waypoints += 1;
            }
        }
        let obeys = (waypoints, inner) == (via.len(), self.inner_stops())
            && from.is_none_or(|from| from == route.start())
            && to.is_none_or(|to| to == route.end());
        obeys.then(|| span.unwrap_or_default())
    }

    fn distances_to(&self, target: u32, meter: &Meter) -> Result<Vec<u32>, Limit> {
        let mut distances = vec![u32::MAX; self.cells()];
        let (mut queue, mut done) = (vec![target], 0);
        distances[target as usize] = 0;
        while let Some(&cell) = queue.get(done) {
            meter.poll_at(done)?;
            done += 1;
            for next in self.neighbours(cell) {
                if distances[next as usize] == u32::MAX {
                    distances[next as usize] = distances[cell as usize] + 1;
                    queue.push(next);
                }
            }
        }
        Ok(distances)
    }
}
