//! The questions of a maze.

use std::sync::Mutex;

use mazeway::Budget;
use mazeway::ask::{End, Error, Posed, Reporter, Request};
use mazeway::read::{self, WrittenRoute};
use mazeway::report::Report;
use numpy::PyReadonlyArray2;
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::keywords::{self, Keywords};
use crate::pool::{Change, Pool};
use crate::reply::{self, Reply};
use crate::snapshot::{Movement, Snapshot, rendered};
use crate::stream::{Source, Stream};
use crate::values::{self, Value};
use crate::watch::{Limits, is_large, lock, unstoppable};
use crate::words::{bad, raised, warn};
use crate::{arrays, batch};

/// The lock is taken only with the GIL, and no Python code runs under it.
#[pyclass(frozen, module = "mazeway._core")]
pub(crate) struct Maze(Mutex<State>);

struct State {
    pool: Pool,
    movement: Movement,
    /// The same object until the next change, so that the routes in a pickle share their maze.
    snapshot: Option<Py<Snapshot>>,
}

impl State {
    fn snapshot(&mut self, py: Python<'_>) -> PyResult<Py<Snapshot>> {
        let snapshot = match self.snapshot.take() {
            Some(snapshot) => snapshot,
            None => {
                let movement = self.movement.as_ref().map(|it| it.clone_ref(py));
                Py::new(py, Snapshot { version: self.pool.version().clone(), movement })?
            }
        };
        Ok(self.snapshot.insert(snapshot).clone_ref(py))
    }
}

impl Maze {
    pub(crate) fn of(Snapshot { version, movement }: Snapshot) -> Self {
        Self(Mutex::new(State { pool: Pool::new(version), movement, snapshot: None }))
    }

    fn with_reporter<T>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&mut Reporter, Py<Snapshot>) -> PyResult<T>,
    ) -> PyResult<T> {
        let mut state = lock(&self.0);
        let (snapshot, mut loan) = (state.snapshot(py)?, state.pool.lend().map_err(raised)?);
        drop(state);
        let result = work(&mut loan.reporter, snapshot);
        lock(&self.0).pool.take_back(loan);
        result
    }

    fn ask<'py>(
        &self,
        py: Python<'py>,
        (request, limits): (Request, Limits),
        question: impl FnOnce(&mut Reporter, &Posed, &Budget) -> Result<Report, Error> + Send,
        reply: impl FnOnce(Python<'py>, Py<Snapshot>, &Report, bool) -> PyResult<Reply<'py>>,
    ) -> PyResult<Reply<'py>> {
        self.with_reporter(py, |reporter, snapshot| {
            let posed = pose(py, reporter, &request)?;
            let report = limits.run(py, |budget, _| question(reporter, &posed, budget))?;
            reply(py, snapshot, &report.map_err(raised)?, reporter.has_whole_totals())
        })
    }

    fn change(&self, change: Change) -> PyResult<()> {
        let mut state = lock(&self.0);
        state.snapshot = None;
        state.pool.change(change).map_err(raised)
    }
}

fn pose(py: Python<'_>, reporter: &Reporter, request: &Request) -> PyResult<Posed> {
    let posed = reporter.pose(request).map_err(raised)?;
    warn(py, posed.notes()).map(|()| posed)
}

fn length(moves: Option<Value>) -> PyResult<Option<u64>> {
    moves.map(|moves| values::whole("moves", &moves)).transpose()
}

#[pymethods]
impl Maze {
    #[new]
    fn new(py: Python<'_>, snapshot: &Snapshot) -> Self {
        let movement = snapshot.movement.as_ref().map(|it| it.clone_ref(py));
        Self::of(Snapshot { version: snapshot.version.clone(), movement })
    }

    fn snapshot(&self, py: Python<'_>) -> PyResult<Py<Snapshot>> {
        lock(&self.0).snapshot(py)
    }

    fn set_wall(&self, cell: &Value, is_wall: &Value) -> PyResult<()> {
        self.change(Change::Wall(values::cell("cell", cell)?, is_wall.is_truthy()?))
    }

    fn set_cost(&self, cell: &Value, cost: &Value) -> PyResult<()> {
        self.change(Change::Cost(values::cell("cell", cell)?, values::weight("cost", cost)?))
    }

    fn shortest<'py>(
        &self,
        start: &Value<'py>,
        goal: &Value<'py>,
        closest: &Value,
        options: &Keywords,
    ) -> PyResult<Reply<'py>> {
        let (request, limits) = keywords::question([start, goal], options)?;
        let request = Request { closest: closest.is_truthy()?, ..request };
        self.ask(start.py(), (request, limits), Reporter::shortest, reply::brief)
    }

    /// One of the questions that give an answer.
    fn answer<'py>(
        &self,
        question: &str,
        moves: Option<Value>,
        start: &Value<'py>,
        goal: &Value<'py>,
        options: &Keywords,
    ) -> PyResult<Reply<'py>> {
        let moves = length(moves)?;
        let search = |reporter: &mut Reporter, posed: &Posed, budget: &Budget| match question {
            "longest" => reporter.longest(posed, budget),
            "lengths" => reporter.lengths(posed, budget),
            "count" => reporter.count(posed, moves, budget),
            "by_length" => reporter.count_by_length(posed, budget),
            _ => reporter.exact(posed, moves.unwrap_or_default(), budget),
        };
        self.ask(start.py(), keywords::question([start, goal], options)?, search, reply::full)
    }

    /// `route` is the bytes of a text, or cells.
    fn check<'py>(
        &self,
        route: &Value,
        moves: Option<Value>,
        start: &Value<'py>,
        goal: &Value<'py>,
        options: &Keywords,
    ) -> PyResult<Reply<'py>> {
        let (py, moves) = (start.py(), length(moves)?);
        let (request, _) = keywords::question([start, goal], options)?;
        self.with_reporter(py, |reporter, snapshot| {
            let posed = pose(py, reporter, &request)?;
            let rules = posed.rules().map_err(raised)?;
            let written = match route.cast::<PyBytes>() {
                Ok(text) => read::route(text.as_bytes(), &rules).map_err(raised)?,
                Err(_) => WrittenRoute::over(values::cells("route", route)?, &rules)
                    .ok_or_else(|| bad("a route has at least one cell"))?,
            };
            warn(py, written.remarks())?;
            let report = py.detach(|| reporter.check(&posed, &written, moves)).map_err(raised)?;
            reply::full(py, snapshot, &report, reporter.has_whole_totals())
        })
    }

    /// At most so many `routes`: each once, or drawn at random.
    fn stream(
        &self,
        is_sample: bool,
        routes: Option<Value>,
        moves: Option<Value>,
        start: &Value,
        goal: &Value,
        options: &Keywords,
    ) -> PyResult<Stream> {
        let (py, moves) = (start.py(), length(moves)?);
        let wanted = routes.map_or(Ok(u64::MAX), |routes| values::whole("routes", &routes))?;
        let (request, limits) = keywords::question([start, goal], options)?;
        self.with_reporter(py, |reporter, snapshot| {
            let posed = pose(py, reporter, &request)?;
            // This searches nothing yet, and refuses whatever a sample would.
            let listed = py.detach(|| reporter.routes(&posed, moves)).map_err(raised)?;
            let rules = posed.rules().map_err(raised)?;
            let source = match is_sample {
                true => Source::Uncounted(reporter.clone().into(), posed),
                false => Source::Listed(listed.into()),
            };
            Ok(Stream::new(source, snapshot, (rules, moves), wanted, limits))
        })
    }

    /// The array and any heat map, or else the undecided reply.
    #[expect(clippy::type_complexity, reason = "it is a Python tuple")]
    fn distances<'py>(
        &self,
        py: Python<'py>,
        start: Option<Value>,
        is_png: Option<bool>,
        options: &Keywords,
    ) -> PyResult<(Option<Value<'py>>, Option<Vec<u8>>, Option<Reply<'py>>)> {
        let limits = keywords::limits(Limits::default(), options)?;
        let given = start.map(|start| values::one_or_more_cells("start", &start)).transpose()?;
        self.with_reporter(py, |reporter, snapshot| {
            let starts = match given {
                Some(starts) => starts,
                None => {
                    let ends = reporter.ends(&Request { to: End::Any, ..Request::default() });
                    let ends = ends.map_err(raised)?;
                    warn(py, ends.remarks())?;
                    Vec::from_iter(ends.start())
                }
            };
            let report = limits.run(py, |budget, _| reporter.distances(&starts, budget))?;
            let (report, is_whole) = (report.map_err(raised)?, reporter.has_whole_totals());
            let Some(field) = report.field() else {
                return Ok((None, None, Some(reply::full(py, snapshot, &report, is_whole)?)));
            };
            let array = Some(arrays::of_field(py, field, is_whole)?);
            let Some(is_png) = is_png else { return Ok((array, None, None)) };
            let grid = reporter.grid().clone();
            let may_be_long = is_large(grid.rows(), grid.cols());
            let drawn =
                unstoppable(py, may_be_long, move || rendered(&report.picture(&grid), is_png));
            Ok((array, Some(drawn?.map_err(bad)?), None))
        })
    }

    /// The array, the queries with an end on a wall, and the reply of one that is undecided.
    #[expect(clippy::type_complexity, reason = "it is a Python tuple")]
    fn batch<'py>(
        &self,
        py: Python<'py>,
        queries: PyReadonlyArray2<u32>,
        closest: bool,
        options: &Keywords,
    ) -> PyResult<(Value<'py>, Option<(usize, usize)>, Option<Reply<'py>>)> {
        let limits = keywords::limits(Limits::default(), options)?;
        let queries = queries.as_slice()?.as_chunks().0;
        self.with_reporter(py, |reporter, snapshot| {
            let answered = batch::answer(py, reporter, queries, closest, &limits)?;
            let undecided = answered.undecided.map(|it| reply::full(py, snapshot, &it, true));
            Ok((answered.distances, answered.on_walls, undecided.transpose()?))
        })
    }
}
