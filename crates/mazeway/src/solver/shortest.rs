//! Shortest routes, one at a time or in a batch.

use super::Solver;
use crate::model::{Answer, Budget, Cell, Direction, Error, Grid, Limit, Meter, Reason, Route};
use crate::shortest::{Forecast, Poller, batch, unlimited};

/// The scratch that a thread of a batch is booked for: the most that the queue and tiles take on a
/// square grid, rounded up. Booking less would let more threads start on a huge grid.
const SCRATCH_BYTES_PER_CELL: usize = 2;

/// A batch counts up to so many queries before it starts, to know early that tables will pay. More
/// would matter only to mazes whose searches are nearly as quick as their tables.
const QUERIES_AHEAD: usize = 4096;

impl Solver {
    /// The maze as it now stands.
    #[inline]
    pub fn grid(&self) -> &Grid {
        self.shortest.grid()
    }

    /// Blocks `cell`, or opens it. Every later question sees the change, while earlier clones of
    /// the solver or its grid do not.
    ///
    /// An opened cell is joined to each open neighbour, unless a wall stood between the two before
    /// one of them was blocked. The first change copies a grid that is shared, and later ones take
    /// constant time.
    ///
    /// ```
    /// use mazeway::{Grid, Solver};
    ///
    /// let mut solver = Solver::new(&Grid::from_fn(2, 3, |_| true)?);
    /// solver.set_wall((0, 1), true)?;
    /// assert_eq!(solver.distance((0, 0), (0, 2))?, Some(4));
    /// solver.set_wall((0, 1), false)?;
    /// assert_eq!(solver.distance((0, 0), (0, 2))?, Some(2));
    /// # Ok::<(), mazeway::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::OffGrid`] if the grid has no such cell.
    pub fn set_wall(&mut self, cell: impl Into<Cell>, is_wall: bool) -> Result<(), Error> {
        let cell = self.grid().checked_cell(cell.into())?;
        self.shortest.set_wall(cell, is_wall);
        Ok(())
    }

    /// Puts up or takes down the wall between `cell` and its neighbour on one `side`, in the manner
    /// of [`Solver::set_wall`].
    ///
    /// If either cell is blocked, the change shows once both are open. The edge of the grid stays
    /// a wall.
    ///
    /// # Errors
    /// [`Error::OffGrid`] if the grid has no such cell.
    pub fn set_wall_beside(
        &mut self,
        cell: impl Into<Cell>,
        side: Direction,
        is_wall: bool,
    ) -> Result<(), Error> {
        let cell = self.grid().checked_cell(cell.into())?;
        self.shortest.set_wall_beside(cell, side, is_wall);
        Ok(())
    }

    /// A shortest route, or `None` if walls separate the cells.
    ///
    /// In a maze that is asked about often, one call also builds tables that make the later ones
    /// much quicker. That takes about as long as all the calls before it.
    pub fn shortest(
        &mut self,
        from: impl Into<Cell>,
        to: impl Into<Cell>,
    ) -> Result<Option<Route>, Error> {
        let (from, to) = self.ends(from, to)?;
        Ok(self.shortest.shortest(from, to))
    }

    /// The moves of a shortest route, without the cost of building it.
    pub fn distance(
        &mut self,
        from: impl Into<Cell>,
        to: impl Into<Cell>,
    ) -> Result<Option<u64>, Error> {
        let (from, to) = self.ends(from, to)?;
        Ok(self.shortest.distance(from, to))
    }

    /// A shortest route to whichever of `goals` is nearest, or `None` if none can be reached.
    pub fn nearest(
        &mut self,
        from: impl Into<Cell>,
        goals: &[Cell],
    ) -> Result<Option<Route>, Error> {
        let from = self.start_towards(from.into(), goals)?;
        Ok(unlimited(|poller| self.shortest.find_nearest(from, goals, poller)))
    }

    /// A shortest route to the nearest of `goals`, unless `budget` stops the search first.
    ///
    /// The route is that of [`Solver::nearest`], and so of [`Solver::shortest`] for one goal. The
    /// budget's memory limit does not apply. After a stop the solver can be asked again.
    ///
    /// ```
    /// use mazeway::{Budget, Cell, Grid, Solver};
    ///
    /// let mut solver = Solver::new(&Grid::from_fn(3, 4, |_| true)?);
    /// let answer = solver.shortest_within((0, 0), &[Cell::new(2, 3)], &Budget::default())?;
    /// assert_eq!(answer.found().map(|route| route.moves()), Some(5));
    /// # Ok::<(), mazeway::Error>(())
    /// ```
    pub fn shortest_within(
        &mut self,
        from: impl Into<Cell>,
        goals: &[Cell],
        budget: &Budget,
    ) -> Result<Answer<Route>, Error> {
        let from = self.start_towards(from.into(), goals)?;
        let meter = Meter::start(budget);
        let poll = || meter.poll();
        let search = |()| self.shortest.find_nearest(from, goals, &mut Poller::new(&poll));
        Ok(match poll().and_then(search) {
            Ok(Some(route)) => Answer::Found(route),
            Ok(None) => Answer::Impossible(Reason::Disconnected),
            Err(limit) => Answer::stopped(limit, ()),
        })
    }

    /// [`Solver::distance`] for each pair of ends in `queries`, on the threads of `budget`.
    ///
    /// `receive` gets the answers in input order, some at a time, on the calling thread. Queries
    /// are read a bounded way ahead, so memory does not grow with their number. The budget's time
    /// is for the whole batch, and its memory limits only how many threads start and whether a
    /// maze gets tables. All threads have ended when this returns.
    ///
    /// The result is `None` if every query was answered, and otherwise the limit that was reached.
    ///
    /// ```
    /// use std::convert::Infallible;
    /// use mazeway::{Budget, Cell, Grid, Solver};
    ///
    /// let mut solver = Solver::new(&Grid::from_fn(3, 4, |_| true)?);
    /// let queries = (0..3).map(|row| (Cell::new(0, 0), Cell::new(row, 3)));
    /// let mut distances = Vec::new();
    /// let Ok(limit) = solver.batch_distances(queries, &Budget::default(), |answers| {
    ///     distances.extend(answers);
    ///     Ok::<(), Infallible>(())
    /// });
    /// assert_eq!((limit, distances), (None, vec![Ok(Some(3)), Ok(Some(4)), Ok(Some(5))]));
    /// # Ok::<(), mazeway::Error>(())
    /// ```
    ///
    /// # Errors
    /// The first error of `receive`, which ends the batch. A bad end fails its own query alone.
    pub fn batch_distances<E>(
        &mut self,
        queries: impl IntoIterator<Item = (Cell, Cell)>,
        budget: &Budget,
        receive: impl FnMut(Vec<Result<Option<u64>, Error>>) -> Result<(), E>,
    ) -> Result<Option<Limit>, E> {
        let answer = |solver: &mut Self, (from, to), poller: &mut Poller| {
            Ok(match solver.ends(from, to) {
                Ok(_) => Ok(solver.shortest.find_distance(from, to, poller)?),
                Err(error) => Err(error),
            })
        };
        self.batch(queries, budget, answer, receive)
    }

    /// [`Solver::shortest`] for each pair of ends, in the manner of [`Solver::batch_distances`].
    ///
    /// `convert` turns the ends and their answer into what `receive` gets. It runs on the thread
    /// that found the route, so work such as formatting is shared out too.
    ///
    /// # Errors
    /// The first error of `receive`, which ends the batch.
    pub fn batch_routes<T: Send, E>(
        &mut self,
        queries: impl IntoIterator<Item = (Cell, Cell)>,
        budget: &Budget,
        convert: impl Fn((Cell, Cell), Result<Option<Route>, Error>) -> T + Sync,
        receive: impl FnMut(Vec<T>) -> Result<(), E>,
    ) -> Result<Option<Limit>, E> {
        let answer = |solver: &mut Self, (from, to), poller: &mut Poller| {
            let route = match solver.ends(from, to) {
                Ok(_) => Ok(solver.shortest.find_route(from, to, poller)?),
                Err(error) => Err(error),
            };
            Ok(convert((from, to), route))
        };
        self.batch(queries, budget, answer, receive)
    }

    fn batch<T: Send, E>(
        &mut self,
        queries: impl IntoIterator<Item = (Cell, Cell)>,
        budget: &Budget,
        answer: impl Fn(&mut Self, (Cell, Cell), &mut Poller) -> Result<T, Limit> + Sync,
        receive: impl FnMut(Vec<T>) -> Result<(), E>,
    ) -> Result<Option<Limit>, E> {
        let scratch_bytes = self.grid().cells() * SCRATCH_BYTES_PER_CELL;
        let meter = &Meter::start(budget);
        // A stop here is a stop of the batch too, at its first poll.
        let _ = self.shortest.catch_up(&mut Poller::new(&|| meter.poll()));
        let mut queries = queries.into_iter().fuse();
        let ahead = Vec::from_iter(queries.by_ref().take(QUERIES_AHEAD));
        let known = ahead.len().saturating_add(queries.size_hint().0);
        self.shortest.expect(Some(Forecast::new(self.grid(), known, meter)));
        let queries = ahead.into_iter().chain(queries);
        let ended = batch::run(self, scratch_bytes, queries, meter, answer, receive);
        self.shortest.expect(None);
        ended
    }

    /// Passes `from` if it and all `goals` can be ends of a route.
    fn start_towards(&self, from: Cell, goals: &[Cell]) -> Result<Cell, Error> {
        self.grid().checked_end(from)?;
        goals.iter().try_for_each(|&goal| self.grid().checked_end(goal).map(drop))?;
        Ok(from)
    }
}
