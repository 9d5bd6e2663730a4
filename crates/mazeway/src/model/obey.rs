//! The judge of rules. Like the [judge of routes](super::check), it shares no code with any search.

use std::collections::{BTreeMap, BTreeSet};

use super::check::Kind;
use super::{Bits, Cell, Flaw, Grid, Route, Rules, Waypoint};

/// The fewest moves that go round something.
const SHORTEST_LOOP: u64 = 4;

impl Rules {
    /// Whether `route` is valid on `grid`, obeys these rules and, if given, has so many `moves`.
    ///
    /// ```
    /// use mazeway::{Direction::*, Grid, Route, Rules};
    ///
    /// let room = Grid::from_fn(2, 2, |_| true)?;
    /// let route = Route::new((0, 0), [Right, Down]);
    /// assert!(Rules::starting_at((0, 0)).via((0, 1)).check(&room, &route, None).is_ok());
    /// let flaw = Rules::starting_at((0, 0)).cover().check(&room, &route, None).unwrap_err();
    /// assert_eq!(flaw.to_string(), "the route must cover every open cell, but misses 1,0");
    /// # Ok::<(), mazeway::Error>(())
    /// ```
    ///
    /// # Errors
    /// The first [`Flaw`] in the moves, or else the rule that is broken.
    pub fn check(&self, grid: &Grid, route: &Route, moves: Option<u64>) -> Result<(), Flaw> {
        if let Some(start) = self.start().filter(|&start| start != route.start()) {
            return Err(Flaw::elsewhere(route.start(), start));
        }
        let reached = route.walk(grid, self.is_loop()).map_err(Flaw)?;
        match self.goal() {
            Some(start) if self.is_loop() && reached != start => {
                Err(Kind::OpenLoop { reached, start })
            }
            Some(goal) if reached != goal => Err(Kind::End { reached, goal }),
            _ if self.is_loop() && route.moves() < SHORTEST_LOOP => Err(Kind::ShortLoop),
            _ => Ok(()),
        }
        .and_then(|()| self.check_waypoints(route))
        .and_then(|()| self.check_visits(route))
        .and_then(|()| self.check_cover(grid, route))
        .and_then(|()| route.check_length(moves))
        .map_err(Flaw)
    }

    fn check_waypoints(&self, route: &Route) -> Result<(), Kind> {
        // The first and the last time at each, which differ only for the start of a loop.
        let mut times: BTreeMap<Cell, Option<[u64; 2]>> =
            self.waypoints().iter().map(|waypoint| (waypoint.cell, None)).collect();
        if !times.is_empty() {
            for (time, cell) in (0..).zip(route.cells()) {
                if let Some(times) = times.get_mut(&cell) {
                    times.get_or_insert([time; 2])[1] = time;
                }
            }
        }
        let (mut now, mut last) = (0, route.start());
        for &Waypoint { cell, moves } in self.waypoints() {
            let [first, second] = times[&cell].ok_or(Kind::MissedWaypoint(cell))?;
            let time = if first < now || moves == Some(second) { second } else { first };
            if let Some(wanted) = moves.filter(|&wanted| wanted != time) {
                return Err(Kind::Pin { cell, moves: time, wanted });
            }
            if time < now {
                return Err(Kind::Order { early: cell, late: last });
            }
            (now, last) = (time, cell);
        }
        Ok(())
    }

    fn check_visits(&self, route: &Route) -> Result<(), Kind> {
        let mut left: BTreeSet<Cell> = self.visits().iter().copied().collect();
        let mut cells = route.cells();
        while let Some(&missed) = left.first() {
            left.remove(&cells.next().ok_or(Kind::MissedVisit(missed))?);
        }
        Ok(())
    }

    /// `route` is valid on `grid`.
    fn check_cover(&self, grid: &Grid, route: &Route) -> Result<(), Kind> {
        if !self.covers() {
            return Ok(());
        }
        let mut left: Bits = grid.open_plane().clone();
        route.cells().for_each(|cell| left.set(grid.index(cell), false));
        match left.ones().next().map(|index| grid.cell(index)) {
            Some(first) => Err(Kind::Uncovered { first, others: left.count_ones() as u64 - 1 }),
            None => Ok(()),
        }
    }
}
