//! Shortest routes. `choice` picks one of the engines `doors`, `tiles` and `queue` for a grid, and
//! `wavefront` answers for the distance alone in a judge-size maze. `tables` has `corridors` take over
//! from a search once that pays. `changes` keeps all in step with changing walls, and `batch` spreads
//! many queries over threads.

pub(crate) mod batch;
mod buckets;
mod changes;
mod choice;
mod components;
mod cone;
mod corridors;
mod doors;
mod engine;
mod poller;
mod queue;
mod shared;
mod slabs;
mod staircase;
mod tables;
#[cfg(test)]
mod tests;
mod tiles;
mod wavefront;

use fearless_simd::Level;

use crate::model::{Cell, Direction, Grid, Limit, Meter, Route, get_or_make};
use changes::Changes;
use choice::{Chosen, SharedSlabs, choose};
use components::Components;
pub(crate) use corridors::Forecast;
use corridors::{Account, LOOKUPS_PER_ROUTE, SharedTables};
use engine::Engine;
pub(crate) use poller::{Poller, unlimited};
use queue::Queue;
use shared::Shared;
use tables::Tabled;
use tiles::Tiles;

/// The shortest-route engines of one grid. All ends passed in are open cells.
///
/// What clones share is behind an `Arc`, and is copied before it is changed.
pub(crate) struct Shortest {
    grid: Grid,
    slabs: SharedSlabs,
    tables: SharedTables,
    components: Components,
    forecast: Option<Forecast>,
    /// Made by the first question that needs it.
    scratch: Option<Box<Scratch>>,
}

#[derive(Default)]
struct Scratch {
    chosen: Option<Chosen>,
    /// Serves questions with several goals, whichever engine is chosen.
    queue: Option<Queue>,
    /// Serves near ends while the slabs of doors await repair.
    near: Option<Tiles>,
    changes: Option<Changes>,
    account: Account,
    tabled: Option<Box<Tabled>>,
}

/// A clone shares the tables, even those not yet built, and starts without scratch.
impl Clone for Shortest {
    fn clone(&self) -> Self {
        let (slabs, components) = (self.slabs.clone(), self.components.clone());
        let scratch = self.scratch.as_ref().and_then(|scratch| scratch.for_clone());
        let (tables, forecast) = (self.tables.clone(), self.forecast);
        Self { grid: self.grid.clone(), slabs, tables, components, forecast, scratch }
    }
}

impl Shortest {
    #[inline]
    pub(crate) fn new(grid: &Grid) -> Self {
        let (slabs, components) = (Shared::new(), Components::default());
        let tables = Shared::new();
        Self { grid: grid.clone(), slabs, tables, components, forecast: None, scratch: None }
    }

    #[inline]
    pub(crate) fn grid(&self) -> &Grid {
        &self.grid
    }

    pub(crate) fn distance(&mut self, from: Cell, to: Cell) -> Option<u64> {
        unlimited(|poller| self.find_distance(from, to, poller))
    }

    pub(crate) fn shortest(&mut self, from: Cell, to: Cell) -> Option<Route> {
        unlimited(|poller| self.find_route(from, to, poller))
    }

    /// [`Shortest::shortest`] for a hard question.
    pub(crate) fn route(&mut self, from: Cell, to: Cell) -> Option<Route> {
        self.building_no_tables(|engines| engines.shortest(from, to))
    }

    /// A shortest route to the nearest of `goals`, for a hard question. A short search ends before
    /// its first poll.
    pub(crate) fn route_within(
        &mut self,
        from: Cell,
        goals: &[Cell],
        meter: &Meter,
    ) -> Result<Option<Route>, Limit> {
        let poll = || meter.poll();
        self.building_no_tables(|engines| {
            engines.find_nearest(from, goals, &mut Poller::new(&poll))
        })
    }

    #[inline]
    pub(crate) fn find_distance(
        &mut self,
        from: Cell,
        to: Cell,
        poller: &mut Poller,
    ) -> Result<Option<u64>, Limit> {
        if from == to {
            return Ok(Some(0));
        } else if wavefront::fits(&self.grid) {
            return Ok(wavefront::distance(Level::new(), &self.grid, from, to));
        } else if self.may_skip_search() {
            if self.try_staircase(from, to, |_, _| {}) {
                return Ok(Some(from.moves_without_walls(to) as u64));
            } else if let Some(moves) = self.look_up_distance(from, to, poller)? {
                return Ok(moves);
            }
        }
        let before = poller.steps();
        let moves = self.search(from, to, poller)?.map(|(moves, _)| moves);
        self.charge(before, 1, poller);
        Ok(moves)
    }

    #[inline(always)]
    pub(crate) fn find_route(
        &mut self,
        from: Cell,
        to: Cell,
        poller: &mut Poller,
    ) -> Result<Option<Route>, Limit> {
        if from == to {
            return Ok(Some(Route::new(from, [])));
        } else if self.may_skip_search()
            && let Some(route) = self.route_without_search(from, to, poller)?
        {
            return Ok(route);
        }
        let before = poller.steps();
        let route = match self.search(from, to, poller)? {
            Some((moves, engine)) => Some(trace(engine, from, to, moves, poller)?),
            None => None,
        };
        self.charge(before, LOOKUPS_PER_ROUTE, poller);
        Ok(route)
    }

    pub(crate) fn find_nearest(
        &mut self,
        from: Cell,
        goals: &[Cell],
        poller: &mut Poller,
    ) -> Result<Option<Route>, Limit> {
        let is_apart =
            |&goal| self.components.separate(self.grid.index(from), self.grid.index(goal));
        if goals.contains(&from) {
            return self.find_route(from, from, poller);
        } else if let &[goal] = goals {
            return self.find_route(from, goal, poller);
        } else if goals.iter().all(is_apart) {
            return Ok(None);
        } else if let Some(route) = self.look_up_nearest(from, goals, poller)? {
            return Ok(route);
        }
        let (Self { grid, components, scratch, .. }, before) = (&mut *self, poller.steps());
        let Scratch { queue, changes, .. } = &mut **scratch.get_or_insert_default();
        let queue = get_or_make(queue, || Queue::new(grid, poller))?;
        let route = match queue.nearest(from, goals, poller)? {
            Some((goal, moves)) => Some(trace(queue, from, goal, moves, poller)?),
            None => {
                components.add(grid, changes.is_some(), |new| queue.report_reached(new, poller))?;
                None
            }
        };
        self.charge(before, goals.len() + LOOKUPS_PER_ROUTE, poller);
        Ok(route)
    }

    #[inline(always)]
    fn may_skip_search(&self) -> bool {
        self.scratch
            .as_ref()
            .is_some_and(|scratch| scratch.tabled.is_some() | scratch.changes.is_some())
    }

    /// The outer `None` leaves the question to a search.
    #[inline(never)]
    fn route_without_search(
        &mut self,
        from: Cell,
        to: Cell,
        poller: &mut Poller,
    ) -> Result<Option<Option<Route>>, Limit> {
        let mut route = Vec::new();
        let stride = |way, moves| {
            route.reserve(from.moves_without_walls(to) - route.len());
            route.resize(route.len() + moves, way);
        };
        if self.try_staircase(from, to, stride) {
            return Ok(Some(Some(Route::new(from, route))));
        }
        self.look_up_route(from, to, poller)
    }

    /// The distance between two different cells, and the engine that can trace the route.
    #[inline(always)]
    fn search(
        &mut self,
        from: Cell,
        to: Cell,
        poller: &mut Poller,
    ) -> Result<Option<(u64, &mut dyn Engine)>, Limit> {
        let Self { grid, slabs, components, scratch, .. } = self;
        if components.separate(grid.index(from), grid.index(to)) {
            return Ok(None);
        }
        let scratch = &mut **scratch.get_or_insert_default();
        let has_changed = scratch.changes.is_some();
        let (moves, engine) = if has_changed {
            scratch.search_changed(grid, slabs, !components.is_empty(), [from, to], poller)?
        } else {
            let engine = scratch.engine_for(grid, slabs, [from, to], poller)?;
            (engine.search(from, to, poller)?, engine)
        };
        let Some(moves) = moves else {
            components
                .add(grid, has_changed, |component| engine.report_reached(component, poller))?;
            return Ok(None);
        };
        Ok(Some((moves, engine)))
    }
}

impl Scratch {
    /// The engine for these ends, on a grid whose walls have not changed.
    #[inline(always)]
    fn engine_for(
        &mut self,
        grid: &Grid,
        slabs: &SharedSlabs,
        [from, to]: [Cell; 2],
        poller: &mut Poller,
    ) -> Result<&mut dyn Engine, Limit> {
        let Self { chosen, queue, .. } = self;
        // The faster engines need a grid of blocks, which the land of a map with water is.
        let chosen = match grid.land() {
            Some(land) if !land.is_open(from) || !land.is_open(to) => None,
            land => Some(get_or_make(chosen, || choose(land.unwrap_or(grid), slabs, poller))?),
        };
        Ok(match chosen {
            Some(Chosen::Doors(doors)) => doors,
            Some(Chosen::Tiles(tiles)) => tiles,
            Some(Chosen::Queue) | None => get_or_make(queue, || Queue::new(grid, poller))?,
        })
    }
}

#[inline(always)]
fn trace(
    engine: &mut dyn Engine,
    from: Cell,
    to: Cell,
    moves: u64,
    poller: &mut Poller,
) -> Result<Route, Limit> {
    let mut route = vec![Direction::Up; moves as usize];
    engine.trace(from, to, &mut route, poller)?;
    Ok(Route::new(from, route))
}
