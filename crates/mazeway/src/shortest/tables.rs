//! Builds the tables of `corridors` when searches have paid for them, and then asks them instead.
//! They give the very route that the search would, so no caller can tell which has answered.

use std::sync::Arc;

use super::choice::{Chosen, Kind};
use super::corridors::{Forecast, LOOKUPS_PER_ROUTE, Lookup, Tables};
use super::{Scratch, Shortest, engine::Engine, poller::Poller, queue::Queue, tiles, trace};
use crate::model::{Cell, Direction, Grid, Limit, Route, get_or_make};

/// With so many goals that their lookups take more steps than this, a search is left to find the
/// nearest. More would put off a poll for longer.
const MOST_STEPS_FOR_GOALS: usize = 1 << 19;

/// The tables, and what one solver has learnt of when to ask them.
pub(super) struct Tabled {
    lookup: Lookup,
    /// For distances and for routes: ends that are this close get a brief search first.
    near: [usize; 2],
    /// The questions that have come here.
    pub(super) asked: u64,
}

/// The outer `None` leaves the question to a search.
type Looked<T> = Result<Option<Option<T>>, Limit>;

impl Tabled {
    pub(super) fn new(tables: Arc<Tables>) -> Self {
        let lookup = Lookup::new(tables);
        Self {
            near: [1, LOOKUPS_PER_ROUTE].map(|lookups| least_near(&lookup, lookups)),
            lookup,
            asked: 0,
        }
    }

    pub(super) fn for_clone(&self) -> Self {
        Self::new(Arc::clone(&self.lookup.tables))
    }
}

/// A search floods up to about the square of the distance between its ends.
fn least_near(lookup: &Lookup, lookups: usize) -> usize {
    if lookup.tables.has_junctions() { (lookup.tables.lookup_steps * lookups).isqrt() } else { 0 }
}

impl Shortest {
    /// Announces a batch, or with `None` its end.
    pub(crate) fn expect(&mut self, forecast: Option<Forecast>) {
        self.forecast = forecast;
        self.scratch.iter_mut().for_each(|scratch| scratch.account.begin_batch());
    }

    /// A hard question has better uses for its time and memory.
    pub(super) fn building_no_tables<T>(&mut self, ask: impl FnOnce(&mut Self) -> T) -> T {
        let forecast = self.forecast.replace(Forecast::NO_TABLES);
        let answer = ask(self);
        self.forecast = forecast;
        answer
    }

    /// Enters a search, which began at step `before` and stood for so many `lookups`.
    #[inline(always)]
    pub(super) fn charge(&mut self, before: u64, lookups: usize, poller: &mut Poller) {
        if let Some(scratch) = &mut self.scratch
            && scratch.account.charge(poller.steps() - before, lookups)
        {
            self.review(poller);
        }
    }

    /// The question has its answer by now, which a stop of the building does not take away.
    #[inline(never)]
    fn review(&mut self, poller: &mut Poller) {
        let Self { grid, tables, forecast, scratch: Some(scratch), .. } = self else { return };
        let has_paid = scratch.account.review(grid, *forecast);
        // A clone may have built them.
        let built = match (tables.get(), has_paid.then(|| scratch.kind_to_match(grid))) {
            (Some(built), _) => Ok(built),
            (None, None) => return,
            (None, Some(None)) => Ok(None),
            (None, Some(Some(kind))) => tables
                .get_or_build(poller, |poller| Ok(Tables::new(grid, kind, poller)?.map(Arc::new))),
        };
        match built {
            Ok(Some(tables)) => {
                scratch.tabled.get_or_insert_with(|| Box::new(Tabled::new(tables)));
                scratch.account.close();
            }
            Ok(None) => {
                scratch.account.write_off(0);
                scratch.account.close();
            }
            Err(_) => {
                scratch.account.write_off(0);
                scratch.account.restart();
            }
        }
    }

    #[inline(never)]
    pub(super) fn look_up_distance(
        &mut self,
        from: Cell,
        to: Cell,
        poller: &mut Poller,
    ) -> Looked<u64> {
        let ends = [from, to].map(|cell| self.grid.index(cell));
        if let Some(found) = self.search_briefly(from, to, false, poller)? {
            return Ok(Some(found.map(|(moves, _)| moves)));
        }
        self.lookup().map(|lookup| lookup.distance(ends, poller)).transpose()
    }

    #[inline(never)]
    pub(super) fn look_up_route(
        &mut self,
        from: Cell,
        to: Cell,
        poller: &mut Poller,
    ) -> Looked<Route> {
        let ends = [from, to].map(|cell| self.grid.index(cell));
        if let Some(found) = self.search_briefly(from, to, true, poller)? {
            let route = found.map(|(moves, engine)| trace(engine, from, to, moves, poller));
            return route.transpose().map(Some);
        }
        let Some(lookup) = self.lookup() else { return Ok(None) };
        if lookup.tables.kind == Kind::Queue {
            let moves = lookup.route(ends, Direction::ALL, poller)?;
            return Ok(Some(moves.map(|moves| Route::new(from, moves))));
        }
        let Some(moves) = lookup.distance(ends, poller)? else { return Ok(Some(None)) };
        if !tiles::traces_in_order(from, to, moves as usize) {
            return Ok(None);
        }
        let back = lookup.route([ends[1], ends[0]], tiles::WAYS_BACK, poller)?;
        Ok(Some(back.map(|back| Route::new(from, back.into_iter().rev().map(Direction::opposite)))))
    }

    /// `from` is none of `goals`. Of the shortest routes, the queue finds the first in the order of
    /// [`Direction`].
    pub(super) fn look_up_nearest(
        &mut self,
        from: Cell,
        goals: &[Cell],
        poller: &mut Poller,
    ) -> Looked<Route> {
        let Self { grid, scratch: Some(scratch), .. } = self else { return Ok(None) };
        let Scratch { queue, tabled: Some(tabled), .. } = &mut **scratch else { return Ok(None) };
        let Tabled { lookup, asked, .. } = &mut **tabled;
        *asked += 1;
        let steps = lookup.tables.lookup_steps.saturating_mul(goals.len() + LOOKUPS_PER_ROUTE);
        if steps > MOST_STEPS_FOR_GOALS.min(grid.cells()) {
            return Ok(None);
        }
        let queue = get_or_make(queue, || Queue::new(grid, poller))?;
        if let Some(found) = poller.attempt(steps, |brief| queue.nearest(from, goals, brief))? {
            let route = found.map(|(goal, moves)| trace(queue, from, goal, moves, poller));
            return route.transpose().map(Some);
        }

        let mut reached = Vec::new();
        for ends in goals.iter().map(|&goal| [from, goal].map(|cell| grid.index(cell))) {
            reached.extend(lookup.distance(ends, poller)?.map(|moves| (moves, ends)));
        }
        reached.sort_unstable();
        reached.dedup();
        let mut first = None;
        for &(_, ends) in reached.iter().take_while(|(moves, _)| *moves == reached[0].0) {
            first = first.into_iter().chain(lookup.route(ends, Direction::ALL, poller)?).min();
        }
        Ok(Some(first.map(|moves| Route::new(from, moves))))
    }

    fn lookup(&mut self) -> Option<&mut Lookup> {
        Some(&mut self.scratch.as_mut()?.tabled.as_mut()?.lookup)
    }

    /// The outcome of a search, if the ends are near and it takes no longer than a lookup would.
    #[inline(always)]
    fn search_briefly(
        &mut self,
        from: Cell,
        to: Cell,
        is_for_route: bool,
        poller: &mut Poller,
    ) -> Looked<(u64, &mut dyn Engine)> {
        let Self { grid, slabs, components, scratch: Some(scratch), .. } = self else {
            return Ok(None);
        };
        let Scratch { chosen, queue, tabled: Some(tabled), .. } = &mut **scratch else {
            return Ok(None);
        };
        let Tabled { lookup, near, asked } = &mut **tabled;
        *asked += 1;
        let (near, straight) = (&mut near[usize::from(is_for_route)], from.moves_without_walls(to));
        if straight > *near {
            return Ok(None);
        } else if components.separate(grid.index(from), grid.index(to)) {
            return Ok(Some(None));
        }
        let engine: &mut dyn Engine =
            match get_or_make(chosen, || lookup.tables.kind.set_up(grid, slabs, poller))? {
                Chosen::Tiles(tiles) => tiles,
                _ => get_or_make(queue, || Queue::new(grid, poller))?,
            };
        let lookups = if is_for_route { LOOKUPS_PER_ROUTE } else { 1 };
        let steps = lookup.tables.lookup_steps * lookups;
        let found = poller.attempt(steps, |brief| engine.search(from, to, brief))?;
        // The limit settles where searches succeed about as often as not.
        *near = match found {
            Some(_) => (*near).max(straight + straight / 8 + 1),
            None => (*near - *near / 8).max(least_near(lookup, lookups)),
        };
        Ok(found.map(|moves| moves.map(|moves| (moves, engine))))
    }
}

impl Scratch {
    /// The one engine that finds this grid's routes, if the tables can match them.
    fn kind_to_match(&self, grid: &Grid) -> Option<Kind> {
        let kind = self.changes.map_or_else(|| Kind::of(grid, 0), |changes| changes.kind);
        let is_alone = kind == Kind::Queue || !grid.has_thin_walls();
        (kind != Kind::Doors && is_alone && grid.land().is_none()).then_some(kind)
    }
}
