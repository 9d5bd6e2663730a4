//! Puzzles, and the cases of the judges' problems.

use mazeway::ask::{Moves, Reporter};
use mazeway::draw::Picture;
use mazeway::judge::{Problem, Verdict};
use mazeway::puzzle::{Kind, Puzzle};
use mazeway::read::{self, JudgeCase, ReadError, WrittenRoute};
use mazeway::report::Report;
use mazeway::{Grid, Rules};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

use crate::arrays::{self, Cells};
use crate::keywords::{self, Keywords};
use crate::reply::{self, Reply};
use crate::snapshot::{Snapshot, rendered};
use crate::watch::{Limits, is_large, unstoppable};
use crate::words::{Remark, bad, raised, remark, sentence};

fn snapshot(py: Python<'_>, grid: &Grid) -> PyResult<Py<Snapshot>> {
    Py::new(py, Snapshot::new(Reporter::new(grid, &Moves::default()).map_err(raised)?, None))
}

fn puzzle(py: Python<'_>, kind: &str, file: PyBackedBytes) -> PyResult<(Puzzle, Vec<Remark>)> {
    let kind = match kind {
        "numbrix" => Kind::Numbrix,
        "zip" => Kind::Zip,
        _ => return Err(bad(format!("the kinds are numbrix and zip, and not {kind:?}"))),
    };
    let board = unstoppable(py, is_large(file.len(), 1), move || read::puzzle(&file, kind))?;
    let board = board.map_err(raised)?;
    Ok((board.puzzle().clone(), board.remarks().iter().map(remark).collect()))
}

/// The reply, the puzzle as Mazeway writes it, the cells of a second solution, and the notes.
#[pyfunction]
pub(crate) fn solve_puzzle<'py>(
    py: Python<'py>,
    kind: &str,
    file: PyBackedBytes,
    options: &Keywords,
) -> PyResult<(Reply<'py>, String, Option<Cells<'py>>, Vec<Remark>)> {
    let limits = keywords::limits(Limits::default(), options)?;
    let (puzzle, notes) = puzzle(py, kind, file)?;
    let answer = limits.run(py, |budget, _| puzzle.solve(budget))?.map_err(raised)?;
    let second = answer.clone().found().and_then(|solutions| solutions.second().cloned());
    let second = second.map(|it| arrays::of_cells(py, it.moves() as usize + 1, it.cells()));
    let report = Report::puzzle(&puzzle, answer);
    let (maze, cells, cost, marks, words) =
        reply::full(py, snapshot(py, puzzle.grid())?, &report, true)?;
    let words = words.map(|(json, sentence)| match report.filled_text() {
        Some(board) => (json, format!("{sentence}\n{board}").trim_end().to_owned()),
        None => (json, sentence),
    });
    Ok(((maze, cells, cost, marks, words), puzzle.to_string(), second.transpose()?, notes))
}

/// The sheet of a puzzle, with up to two `solutions`.
#[pyfunction]
pub(crate) fn draw_puzzle(
    py: Python<'_>,
    kind: &str,
    file: PyBackedBytes,
    is_png: bool,
    solutions: Vec<Cells>,
) -> PyResult<Vec<u8>> {
    let (puzzle, _) = puzzle(py, kind, file)?;
    let cells = solutions.iter().map(arrays::to_cells).collect::<PyResult<Vec<_>>>()?;
    let routes = cells.into_iter().filter_map(|it| WrittenRoute::over(it, &Rules::anywhere()));
    let routes = Vec::from_iter(routes.map(|written| written.route().clone()));
    let drawn = unstoppable(py, is_large(puzzle.grid().rows(), puzzle.grid().cols()), move || {
        let picture = match routes.first() {
            Some(first) => Picture::solved(&puzzle, first, routes.get(1)),
            None => Picture::puzzle(&puzzle),
        };
        rendered(&picture, is_png)
    })?;
    drawn.map_err(bad)
}

#[pyclass(frozen, module = "mazeway._core")]
pub(crate) struct Case(JudgeCase);

/// The cases of a judge's input, and the notes on it.
#[pyfunction]
pub(crate) fn read_cases(
    py: Python<'_>,
    problem: &str,
    file: PyBackedBytes,
    is_strict: bool,
) -> PyResult<(Vec<Case>, Vec<String>)> {
    let problem = match problem {
        "labyrinth" => Problem::Labyrinth,
        "tempter" => Problem::Tempter,
        _ => return Err(bad(format!("the problems are labyrinth and tempter, not {problem:?}"))),
    };
    let read = unstoppable(py, is_large(file.len(), 1), move || -> Result<_, ReadError> {
        if is_strict {
            problem.validate(&file)?;
        }
        let mut cases = problem.read(&file);
        let all = cases.by_ref().map(|case| case.map(Case)).collect::<Result<_, _>>()?;
        Ok((all, cases.notes().to_vec()))
    })?;
    read.map_err(raised)
}

#[pymethods]
impl Case {
    /// The reply, and the line that the judge expects.
    fn decide<'py>(
        &self,
        py: Python<'py>,
        number: u64,
        explain: bool,
        options: &Keywords,
    ) -> PyResult<(Reply<'py>, Option<String>)> {
        let limits = keywords::limits(Limits::untimed(), options)?;
        let decide = if explain { Verdict::explained } else { Verdict::new };
        let verdict = limits.run(py, |budget, _| decide(&self.0, budget))?;
        let verdict = verdict.map_err(raised)?.with_case(number);
        let (maze, cells, cost, marks, _) =
            reply::full(py, snapshot(py, &self.0.grid)?, verdict.report(), true)?;
        let output = verdict.output().map(str::to_owned);
        let words = if output.is_some() { verdict.to_string() } else { sentence(verdict.report()) };
        Ok(((maze, cells, cost, marks, Some((verdict.to_json(), words))), output))
    }
}
