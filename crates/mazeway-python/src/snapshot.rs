//! A maze as it stood at one moment: as arrays, as text, as a picture and as bytes to store.

use std::io;
use std::sync::Arc;

use mazeway::ask::{Moves, Reporter};
use mazeway::draw::Picture;
use mazeway::planner::Diagonals;
use mazeway::write::Text;
use mazeway::{Cell, Rules, read};
use numpy::PyArray2;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::{PyBytes, PyTuple};

use crate::arrays::{self, Cells};
use crate::pool::Version;
use crate::values::{self, Pair, Value, pair};
use crate::watch::{is_large, unstoppable};
use crate::words::{Remark, bad, raised, remark};

/// The starts, the goals, the waypoints, the visits, and the goals that were out of reach.
pub(crate) type Marks = (Vec<Pair>, Vec<Pair>, Vec<Pair>, Vec<Pair>, Vec<Pair>);

/// `diagonals`, `diagonal_cost`, `turn_cost` and `fewest_turns`, or `None` if none was given.
pub(crate) type Movement = Option<Py<PyTuple>>;

#[pyclass(frozen, module = "mazeway._core")]
pub(crate) struct Snapshot {
    pub(crate) version: Arc<Version>,
    #[pyo3(get)]
    pub(crate) movement: Movement,
}

pub(crate) fn moves(py: Python<'_>, movement: &Movement) -> PyResult<Moves> {
    let Some(movement) = movement else { return Ok(Moves::default()) };
    let (diagonals, diagonal_cost, turn_cost, fewest_turns): (Option<Value>, _, _, _) =
        movement.bind(py).extract()?;
    let rule = |name: Value| match name.extract() {
        Ok("clear") => Ok(Diagonals::Clear),
        Ok("corner") => Ok(Diagonals::Corner),
        Ok("always") => Ok(Diagonals::Always),
        _ => Err(values::refusal("diagonals", r#""clear", "corner" or "always""#, &name)),
    };
    let weight = |name, cost: Option<Value>| cost.map(|it| values::weight(name, &it)).transpose();
    Ok(Moves {
        diagonals: diagonals.map(rule).transpose()?,
        diagonal_cost: weight("diagonal_cost", diagonal_cost)?,
        turn_cost: weight("turn_cost", turn_cost)?,
        fewest_turns,
    })
}

pub(crate) fn rendered(picture: &Picture, is_png: bool) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    if is_png { picture.write_png(&mut bytes) } else { picture.write_svg(&mut bytes) }?;
    Ok(bytes)
}

impl Snapshot {
    pub(crate) fn new(reporter: Reporter, movement: Movement) -> Self {
        Self { version: Version::new(reporter), movement }
    }

    fn reporter(&self) -> PyResult<Reporter> {
        self.version.reporter().map_err(raised)
    }

    /// Work that takes as long as the maze is large.
    fn with<T: Send + 'static>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(Reporter) -> T + Send + 'static,
    ) -> PyResult<T> {
        let ((rows, cols), reporter) = (self.shape(), self.reporter()?);
        unstoppable(py, is_large(rows, cols), move || work(reporter))
    }

    fn each_cell<'py, T: numpy::Element>(
        &self,
        py: Python<'py>,
        value: impl Fn(Cell) -> T + Send,
    ) -> PyResult<Bound<'py, PyArray2<T>>> {
        let (rows, cols) = self.shape();
        let fill = |all: &mut [T]| {
            py.detach(move || {
                for (row, line) in all.chunks_mut(cols).enumerate() {
                    line.iter_mut().zip(0..).for_each(|(it, col)| *it = value(Cell { row, col }));
                }
            });
        };
        Ok(arrays::filled(py, [rows, cols], fill)?.0)
    }
}

#[pymethods]
impl Snapshot {
    #[getter]
    fn shape(&self) -> Pair {
        let grid = self.version.base().grid();
        (grid.rows(), grid.cols())
    }

    fn has_costs(&self) -> PyResult<bool> {
        Ok(self.reporter()?.costs().is_some())
    }

    /// The start, the goals, and what was assumed of them.
    fn ends(&self) -> PyResult<(Option<Pair>, Vec<Pair>, Vec<Remark>)> {
        let (start, goals, notes) = self.reporter()?.shown();
        let goals = goals.into_iter().map(pair).collect();
        Ok((start.map(pair), goals, notes.iter().map(remark).collect()))
    }

    fn open<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<u8>>> {
        let grid = self.reporter()?.grid().clone();
        self.each_cell(py, move |cell| grid.is_open(cell).into())
    }

    fn costs<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<f64>>> {
        let reporter = self.reporter()?;
        let terrain = reporter.costs().cloned().unwrap_or_else(|| reporter.grid().into());
        self.each_cell(py, move |cell| terrain.cost(cell).map_or(f64::INFINITY, |it| it.to_f64()))
    }

    fn text(&self, py: Python<'_>, start: Option<Pair>, goals: Vec<Pair>) -> PyResult<String> {
        self.with(py, move |reporter| {
            let text = start.into_iter().fold(Text::new(reporter.grid()), Text::start);
            text.goals(goals.into_iter().map(Cell::from)).to_string()
        })
    }

    fn picture<'py>(
        &self,
        py: Python<'py>,
        is_png: bool,
        marks: Marks,
        cells: Option<Cells>,
        for_print: bool,
    ) -> PyResult<Bound<'py, PyBytes>> {
        let cells = cells.as_ref().map(arrays::to_cells).transpose()?;
        let bytes = self.with(py, move |reporter| {
            let (starts, goals, via, visit, missed) = marks;
            let all = |pairs: Vec<Pair>| pairs.into_iter().map(Cell::from);
            let rules = all(visit).fold(all(via).fold(Rules::anywhere(), Rules::via), Rules::visit);
            let picture = Picture::unmarked(reporter.grid()).starts(all(starts)).goals(all(goals));
            let picture = picture.stops(&rules).missed_goals(all(missed));
            let picture = cells.into_iter().fold(picture, Picture::cells);
            let picture = reporter.costs().into_iter().fold(picture, Picture::costs);
            rendered(&if for_print { picture.for_print() } else { picture }, is_png)
        })?;
        Ok(PyBytes::new(py, &bytes.map_err(bad)?))
    }

    /// The pairs of ends in a file of queries, and the notes on it.
    fn queries<'py>(
        &self,
        py: Python<'py>,
        file: PyBackedBytes,
    ) -> PyResult<(Cells<'py>, Vec<String>)> {
        let grid = self.version.base().grid().clone();
        let (ends, notes) = unstoppable(py, is_large(file.len(), 1), move || {
            let mut queries = read::queries(&file, &grid);
            let ends = queries.by_ref().map(|query| query.map(|it| [it.from, it.to]));
            (ends.collect::<Result<Vec<_>, _>>(), queries.notes().to_vec())
        })?;
        let cells = ends.map_err(raised)?.into_flattened();
        Ok((arrays::of_cells(py, cells.len(), cells.into_iter())?, notes))
    }

    fn packed<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyBytes>> {
        Ok(PyBytes::new(py, &self.with(py, |reporter| reporter.packed())?))
    }

    #[staticmethod]
    fn unpacked(py: Python<'_>, bytes: &[u8], movement: Movement) -> PyResult<Self> {
        let moves = moves(py, &movement)?;
        let reporter = py.detach(|| Reporter::unpacked(bytes, &moves)).map_err(raised)?;
        Ok(Self::new(reporter, movement))
    }
}
