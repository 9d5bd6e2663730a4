//! New mazes, puzzles and test files.

use std::fmt::{self, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use mazeway::Budget;
use mazeway::ask::{Kind, Made, Moves, Order, Reporter};
use mazeway::generate::Generated;
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;

use crate::maze::Maze;
use crate::snapshot::Snapshot;
use crate::values::{self, Value};
use crate::watch::{Limits, is_large, unstoppable};
use crate::words::{bad, raised};

/// A test file is one string here, and no reader takes a longer one.
const MOST_BYTES: usize = 2 << 30;
const MOST_CASES: usize = 10_000_000;

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct Keywords<'py> {
    size: Option<Value<'py>>,
    thin: bool,
    wall_share: Option<Value<'py>>,
    clues: Option<Value<'py>>,
    cases: Option<Value<'py>>,
    strong: bool,
}

impl Keywords<'_> {
    fn order(self) -> PyResult<Order> {
        let share = |share: Value| {
            let number = share.extract().ok().filter(|share| (0.0..=1.0).contains(share));
            number.ok_or_else(|| values::refusal("wall_share", "from 0 to 1", &share))
        };
        let cases = |cases: Value| match values::whole("cases", &cases) {
            Ok(count @ 1..=MOST_CASES) => Ok(count),
            _ => Err(values::refusal("cases", &format!("from 1 to {MOST_CASES}"), &cases)),
        };
        Ok(Order {
            size: self.size.as_ref().map(values::size).transpose()?,
            thin: self.thin,
            wall_share: self.wall_share.map(share).transpose()?,
            clues: self.clues.map(|clues| values::whole("clues", &clues)).transpose()?,
            cases: self.cases.map(cases).transpose()?,
            strong: self.strong,
        })
    }
}

/// A maze, or the text of a puzzle or a test file.
#[pyfunction]
pub(crate) fn generate<'py>(
    kind: &str,
    keywords: Keywords,
    seed: &Value<'py>,
    progress: Option<Py<PyAny>>,
) -> PyResult<Value<'py>> {
    let (py, seed) = (seed.py(), values::whole("seed", seed)?);
    let (kind, order): (Kind, _) = (kind.parse().map_err(raised)?, keywords.order()?);
    let is_abandoned = Arc::new(AtomicBool::new(false));
    let text = Text { text: String::new(), is_abandoned: is_abandoned.clone() };
    let make = move |budget: &Budget| -> PyResult<_> {
        match order.make(kind, seed, budget).map_err(raised)?.found() {
            Some(Made::Maze(maze)) => Ok(Output::Maze(maze)),
            Some(made) => text.of(&made).map(Output::Text),
            None => Err(PyMemoryError::new_err("there is too little memory to make this puzzle")),
        }
    };
    let made = if let Kind::Numbrix | Kind::Zip = kind {
        // With a time limit, whether a seed gives a puzzle would depend on the machine.
        let limits = Limits { progress: progress.map(Into::into), ..Limits::untimed() };
        limits.run(py, |budget, _| make(budget))
    } else {
        let may_be_long =
            kind == Kind::Tempter || order.size.is_some_and(|it| is_large(it.0, it.1));
        unstoppable(py, may_be_long, move || make(&Budget::default()))
    };
    is_abandoned.store(true, Relaxed);
    match made?? {
        Output::Maze(maze) => {
            let reporter = Reporter::new(maze.grid(), &Moves::default()).map_err(raised)?;
            let reporter = reporter.marked(Some(maze.start()), vec![maze.goal()]);
            Maze::of(Snapshot::new(reporter, None)).into_bound_py_any(py)
        }
        Output::Text(text) => text.into_bound_py_any(py),
    }
}

enum Output {
    Maze(Generated),
    Text(String),
}

/// A test file is made as it is written, so a write that fails ends the work.
struct Text {
    text: String,
    is_abandoned: Arc<AtomicBool>,
}

impl Text {
    fn of(mut self, made: &Made) -> PyResult<String> {
        let too_long = |_| bad(format!("the file would have over {} GiB", MOST_BYTES >> 30));
        write!(self, "{made}").map(|()| self.text).map_err(too_long)
    }
}

impl Write for Text {
    fn write_str(&mut self, more: &str) -> fmt::Result {
        self.text.push_str(more);
        let is_over = self.is_abandoned.load(Relaxed) || self.text.len() > MOST_BYTES;
        if is_over { Err(fmt::Error) } else { Ok(()) }
    }
}
