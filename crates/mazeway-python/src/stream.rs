//! Routes that are found as they are asked for.

use std::sync::{Mutex, TryLockError};
use std::time::Instant;

use mazeway::ask::{Error, Posed, Reporter};
use mazeway::report::{Report, Status};
use mazeway::{Answer, Budget, Route, Routes, Rules, Sampler};
use pyo3::prelude::*;

use crate::reply::{self, Reply};
use crate::snapshot::Snapshot;
use crate::watch::Limits;
use crate::words::{bad, raised};

pub(crate) enum Source {
    Listed(Box<Routes>),
    /// A sample, before the routes that it draws from are counted.
    Uncounted(Box<Reporter>, Posed),
    Drawn(Box<Sampler>),
}

impl Source {
    fn next(&mut self, moves: Option<u64>, budget: &Budget) -> Result<Answer<Route>, Error> {
        match self {
            Self::Listed(routes) => Ok(routes.next_route(budget)?),
            Self::Drawn(sampler) => Ok(sampler.draw(budget)?),
            Self::Uncounted(reporter, posed) => match reporter.sample(posed, moves, budget)? {
                Answer::Found(sampler) => {
                    *self = Self::Drawn(sampler.into());
                    self.next(moves, budget)
                }
                Answer::Impossible(reason) => Ok(Answer::Impossible(reason)),
                Answer::Undecided(stopped) => Ok(Answer::Undecided(stopped)),
            },
        }
    }
}

#[pyclass(frozen, module = "mazeway._core")]
pub(crate) struct Stream {
    snapshot: Py<Snapshot>,
    rules: Rules,
    moves: Option<u64>,
    state: Mutex<State>,
}

struct State {
    source: Source,
    wanted: u64,
    /// The time is what is left. It passes only while a route is looked for.
    limits: Limits,
    /// A route that was found just as an exception came.
    held: Option<Route>,
}

impl Stream {
    pub(crate) fn new(
        source: Source,
        snapshot: Py<Snapshot>,
        (rules, moves): (Rules, Option<u64>),
        wanted: u64,
        limits: Limits,
    ) -> Self {
        let state = Mutex::new(State { source, wanted, limits, held: None });
        Self { snapshot, rules, moves, state }
    }
}

#[pymethods]
impl Stream {
    /// The next route, or why it is undecided; `None` at the end.
    fn next<'py>(&self, py: Python<'py>) -> PyResult<Option<Reply<'py>>> {
        let mut state = match self.state.try_lock() {
            Ok(state) => state,
            Err(TryLockError::Poisoned(state)) => state.into_inner(),
            Err(TryLockError::WouldBlock) => return Err(bad("this iterator is already running")),
        };
        let State { source, wanted, limits, held } = &mut *state;
        if *wanted == 0 {
            return Ok(None);
        }
        let (began, mut answer) = (Instant::now(), held.take().map(|it| Ok(Answer::Found(it))));
        let ran = limits.run(py, |budget, _| {
            answer.get_or_insert_with(|| source.next(self.moves, budget));
        });
        limits.time = limits.time.saturating_sub(began.elapsed());
        let answer = answer.expect("the search has run").map_err(raised)?;
        if let Err(exception) = ran {
            *held = answer.found();
            return Err(exception);
        }
        let report = Report::listed(&self.rules, self.moves, answer);
        match report.status() {
            Status::Impossible => *wanted = 0,
            Status::Found => *wanted -= 1,
            _ => {}
        }
        let reply = || reply::brief(py, self.snapshot.clone_ref(py), &report, true);
        (report.status() != Status::Impossible).then(reply).transpose()
    }
}
