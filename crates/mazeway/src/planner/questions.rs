//! The public [`Planner`]: it checks a question's cells and hands it to the engines.

use std::fmt;

use super::engines::{Engines, Work};
use super::room::Room;
use super::{Cost, Error, Field, Movement, PricedRoute, Terrain, Weight};
use crate::model::{Answer, Budget, Cell, Limit, Meter, Reason};
use crate::shortest::{Forecast, Poller, batch};

/// The scratch that a thread of a batch is booked for: what the tiles take with 32-bit keys.
/// Booking less would let more threads start on a huge grid.
const SCRATCH_BYTES_PER_CELL: usize = 10;

/// Finds cheapest routes and distance fields on one [`Terrain`], under one [`Movement`].
///
/// A planner keeps scratch memory between questions, so reuse it, and give each thread a clone.
///
/// Every question fails with [`Error::Grid`] if an end is off the grid or on a wall. One without a
/// [`Budget`] runs to the end, and fails with [`Error::Memory`] if the system has too little.
#[derive(Clone)]
pub struct Planner {
    engines: Engines,
}

impl Planner {
    /// A planner for `terrain` and `movement`. It does no work until it is asked.
    pub fn new(terrain: &Terrain, movement: Movement) -> Self {
        Self { engines: Engines::new(terrain, movement) }
    }

    /// The terrain, with the changes made so far.
    pub fn terrain(&self) -> &Terrain {
        self.engines.terrain()
    }

    /// Shuts or opens `cell`, which keeps its cost. One that never had any opens at the cost of
    /// the other cells if they all cost the same, and otherwise at 1.
    ///
    /// Earlier clones of the planner, its terrain and its grid stay as they were.
    pub fn set_wall(&mut self, cell: impl Into<Cell>, is_wall: bool) -> Result<(), Error> {
        let cell = self.on_grid(cell.into())?;
        let Terrain { grid, weights } = self.terrain();
        if !is_wall && weights.weight(grid.index(cell)).is_wall() {
            self.engines.set_weight(cell, 1.into())?;
        }
        self.engines.set_wall(cell, is_wall);
        Ok(())
    }

    /// Gives `cell` a new cost and opens it, or shuts it if that cost [is a wall](Weight::is_wall).
    /// Earlier clones stay as they were.
    pub fn set_cost(
        &mut self,
        cell: impl Into<Cell>,
        cost: impl Into<Weight>,
    ) -> Result<(), Error> {
        let (cell, cost) = (self.on_grid(cell.into())?, cost.into());
        if !cost.is_wall() {
            self.engines.set_weight(cell, cost)?;
        }
        self.set_wall(cell, cost.is_wall())
    }

    /// A cheapest route, or `None` if walls separate the cells.
    pub fn cheapest(
        &mut self,
        from: impl Into<Cell>,
        to: impl Into<Cell>,
    ) -> Result<Option<PricedRoute>, Error> {
        self.nearest(from, &[to.into()])
    }

    /// The cost of a cheapest route.
    pub fn cost(
        &mut self,
        from: impl Into<Cell>,
        to: impl Into<Cell>,
    ) -> Result<Option<Cost>, Error> {
        let (from, to) = (from.into(), to.into());
        self.all_open(&[from, to])?;
        to_the_end(|work| self.engines.cost(from, to, work))
    }

    /// The cheapest route to any of `goals`, or `None` if none can be reached.
    pub fn nearest(
        &mut self,
        from: impl Into<Cell>,
        goals: &[Cell],
    ) -> Result<Option<PricedRoute>, Error> {
        let from = self.start_towards(from.into(), goals)?;
        to_the_end(|work| self.engines.route(from, goals, work))
    }

    /// A cheapest route to `to` or, if that is cut off or a wall, to the reachable cell nearest to
    /// it in a straight line; of several, the cheapest. [`PricedRoute::end`] tells which.
    pub fn closest(
        &mut self,
        from: impl Into<Cell>,
        to: impl Into<Cell>,
    ) -> Result<PricedRoute, Error> {
        let goals = [to.into()];
        let from = self.start_near(from.into(), &goals)?;
        to_the_end(|work| self.engines.closest(from, &goals, work))
    }

    /// The least cost of every cell from the nearest of `starts`.
    pub fn distances(&mut self, starts: &[Cell]) -> Result<Field, Error> {
        self.all_open(starts)?;
        to_the_end(|work| self.engines.field(starts, work))
    }

    /// [`Planner::nearest`], unless `budget` stops the search first. After a stop the planner can
    /// be asked again.
    pub fn cheapest_within(
        &mut self,
        from: impl Into<Cell>,
        goals: &[Cell],
        budget: &Budget,
    ) -> Result<Answer<PricedRoute>, Error> {
        let from = self.start_towards(from.into(), goals)?;
        Ok(within(budget, |work| self.engines.route(from, goals, work)))
    }

    /// [`Planner::closest`] to any of `goals`, unless `budget` stops the search first. With no
    /// goals, the route has no moves.
    pub fn closest_within(
        &mut self,
        from: impl Into<Cell>,
        goals: &[Cell],
        budget: &Budget,
    ) -> Result<Answer<PricedRoute>, Error> {
        let from = self.start_near(from.into(), goals)?;
        Ok(within(budget, |work| self.engines.closest(from, goals, work).map(Some)))
    }

    /// [`Planner::distances`], unless `budget` stops the search first.
    pub fn distances_within(
        &mut self,
        starts: &[Cell],
        budget: &Budget,
    ) -> Result<Answer<Field>, Error> {
        self.all_open(starts)?;
        Ok(within(budget, |work| self.engines.field(starts, work).map(Some)))
    }

    /// [`Planner::cost`] for each pair of ends, in the manner of
    /// [`Solver::batch_distances`](crate::Solver::batch_distances). A query that needs more memory
    /// than the budget's fails alone, with [`Error::Memory`].
    ///
    /// # Errors
    /// The first error of `receive`, which ends the batch.
    pub fn batch_costs<E>(
        &mut self,
        queries: impl IntoIterator<Item = (Cell, Cell)>,
        budget: &Budget,
        receive: impl FnMut(Vec<Result<Option<Cost>, Error>>) -> Result<(), E>,
    ) -> Result<Option<Limit>, E> {
        let answer = |planner: &mut Self, (from, to), work: &mut Work| {
            planner.all_open(&[from, to]).map(|()| planner.engines.cost(from, to, work))
        };
        self.batch(queries, budget, answer, |_, cost| cost, receive)
    }

    /// [`Planner::cheapest`] for each pair of ends, in the manner of
    /// [`Solver::batch_routes`](crate::Solver::batch_routes) and [`Planner::batch_costs`].
    ///
    /// # Errors
    /// The first error of `receive`, which ends the batch.
    pub fn batch_routes<T: Send, E>(
        &mut self,
        queries: impl IntoIterator<Item = (Cell, Cell)>,
        budget: &Budget,
        convert: impl Fn((Cell, Cell), Result<Option<PricedRoute>, Error>) -> T + Sync,
        receive: impl FnMut(Vec<T>) -> Result<(), E>,
    ) -> Result<Option<Limit>, E> {
        let answer = |planner: &mut Self, (from, to), work: &mut Work| {
            planner.all_open(&[from, to]).map(|()| planner.engines.route(from, &[to], work))
        };
        self.batch(queries, budget, answer, convert, receive)
    }

    /// [`Planner::closest`] for each pair of ends, in the manner of [`Planner::batch_routes`].
    ///
    /// # Errors
    /// The first error of `receive`, which ends the batch.
    pub fn batch_closest<T: Send, E>(
        &mut self,
        queries: impl IntoIterator<Item = (Cell, Cell)>,
        budget: &Budget,
        convert: impl Fn((Cell, Cell), Result<PricedRoute, Error>) -> T + Sync,
        receive: impl FnMut(Vec<T>) -> Result<(), E>,
    ) -> Result<Option<Limit>, E> {
        let answer = |planner: &mut Self, (from, to), work: &mut Work| {
            planner.start_near(from, &[to]).map(|_| planner.engines.closest(from, &[to], work))
        };
        self.batch(queries, budget, answer, convert, receive)
    }

    fn batch<A, T: Send, E>(
        &mut self,
        queries: impl IntoIterator<Item = (Cell, Cell)>,
        budget: &Budget,
        answer: impl Fn(&mut Self, (Cell, Cell), &mut Work) -> Result<Result<A, Limit>, Error> + Sync,
        convert: impl Fn((Cell, Cell), Result<A, Error>) -> T + Sync,
        receive: impl FnMut(Vec<T>) -> Result<(), E>,
    ) -> Result<Option<Limit>, E> {
        // The threads book their scratch with one meter, so the searches ask another.
        let (for_threads, for_searches) = (Meter::start(budget), Meter::start(budget));
        let answer = |planner: &mut Self, ends, poller: &mut Poller| match answer(
            planner,
            ends,
            &mut Work { poller, room: Room::of(&for_searches) },
        ) {
            Ok(Ok(found)) => Ok(convert(ends, Ok(found))),
            Ok(Err(Limit::Memory)) => Ok(convert(ends, Err(Error::Memory))),
            Ok(Err(limit)) => Err(limit),
            Err(error) => Ok(convert(ends, Err(error))),
        };
        // A stop here is a stop of the batch too, at its first poll.
        _ = self.engines.catch_up(&mut Poller::new(&|| for_threads.poll()));
        let scratch_bytes = self.terrain().grid.cells().saturating_mul(SCRATCH_BYTES_PER_CELL);
        let queries = queries.into_iter();
        let forecast = Forecast::new(&self.terrain().grid, queries.size_hint().0, &for_threads);
        self.engines.expect(Some(forecast));
        let ended = batch::run(self, scratch_bytes, queries, &for_threads, answer, receive);
        self.engines.expect(None);
        ended
    }

    fn all_open(&self, cells: &[Cell]) -> Result<(), Error> {
        Ok(cells.iter().try_for_each(|&cell| self.terrain().grid.checked_end(cell).map(drop))?)
    }

    fn on_grid(&self, cell: Cell) -> Result<Cell, Error> {
        Ok(self.terrain().grid.checked_cell(cell)?)
    }

    /// Passes `from` if it and all `goals` are open.
    fn start_towards(&self, from: Cell, goals: &[Cell]) -> Result<Cell, Error> {
        self.all_open(&[from]).and_then(|()| self.all_open(goals)).map(|()| from)
    }

    /// Passes `from` if it is open, and all `goals` are on the grid.
    fn start_near(&self, from: Cell, goals: &[Cell]) -> Result<Cell, Error> {
        self.all_open(&[from])?;
        goals.iter().try_for_each(|&goal| self.on_grid(goal).map(drop)).map(|()| from)
    }
}

/// Runs a search that nothing but the system's memory can stop.
fn to_the_end<T>(search: impl FnOnce(&mut Work) -> Result<T, Limit>) -> Result<T, Error> {
    let mut poller = Poller::new(&|| Ok(()));
    search(&mut Work { poller: &mut poller, room: Room::default() }).map_err(|_| Error::Memory)
}

fn within<T>(
    budget: &Budget,
    search: impl FnOnce(&mut Work) -> Result<Option<T>, Limit>,
) -> Answer<T> {
    let meter = Meter::start(budget);
    let poll = || meter.poll();
    let mut work = Work { poller: &mut Poller::new(&poll), room: Room::of(&meter) };
    match poll().and_then(|()| search(&mut work)) {
        Ok(Some(found)) => Answer::Found(found),
        Ok(None) => Answer::Impossible(Reason::Disconnected),
        Err(limit) => Answer::stopped_by(&meter, limit, ()),
    }
}

impl fmt::Debug for Planner {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Planner").field("terrain", self.terrain()).finish_non_exhaustive()
    }
}
