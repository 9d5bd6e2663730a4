//! Where mazes come from: arrays and files.

use mazeway::ask::Reporter;
use mazeway::read::Options;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

use crate::arrays;
use crate::maze::Maze;
use crate::snapshot::{Movement, Snapshot, moves};
use crate::values::{self, Value};
use crate::watch::{is_large, unstoppable};
use crate::words::{Remark, raised, remark};

/// The maze of an array that is given as `walls`, `open` or `costs`, if it is in a common form.
#[pyfunction]
pub(crate) fn of_array(keyword: &str, array: &Value, movement: Movement) -> PyResult<Option<Maze>> {
    let moves = moves(array.py(), &movement)?;
    let reporter = match keyword {
        "costs" => arrays::terrain(array)?.map(|terrain| Reporter::with_costs(&terrain, &moves)),
        _ => arrays::grid(array, keyword == "walls")?.map(|grid| Reporter::new(&grid, &moves)),
    };
    let reporter = reporter.transpose().map_err(raised)?;
    Ok(reporter.map(|reporter| Maze::of(Snapshot::new(reporter, movement))))
}

#[pyfunction]
pub(crate) fn is_junk(opening: &[u8]) -> bool {
    mazeway::read::is_junk(opening)
}

#[pyfunction]
pub(crate) fn named_file(file: &[u8]) -> Option<String> {
    mazeway::read::named_file(file)
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct Reading<'py> {
    wall_symbols: Vec<String>,
    start_symbol: Option<String>,
    goal_symbol: Option<String>,
    start: Option<Value<'py>>,
    goal: Option<Value<'py>>,
    costs: bool,
    terrain: Vec<(String, Value<'py>)>,
    light_walls: bool,
    size: Option<Value<'py>>,
    named_file: Option<PyBackedBytes>,
}

impl Reading<'_> {
    fn options(self) -> PyResult<Options> {
        let cell = |name, cell: Option<Value>| cell.map(|it| values::cell(name, &it)).transpose();
        let mut options = self.wall_symbols.into_iter().fold(Options::default(), Options::wall);
        options = self.start_symbol.into_iter().fold(options, Options::start);
        options = self.goal_symbol.into_iter().fold(options, Options::goal);
        options = cell("start", self.start)?.into_iter().fold(options, Options::from);
        options = cell("goal", self.goal)?.into_iter().fold(options, Options::to);
        options = self.named_file.as_deref().into_iter().fold(options, Options::named_file);
        for (symbol, cost) in self.terrain {
            options = options.terrain(symbol, values::weight("a cost in terrain", &cost)?);
        }
        if let Some((rows, cols)) = self.size.as_ref().map(values::size).transpose()? {
            options = options.size(rows, cols);
        }
        options = if self.costs { options.costs() } else { options };
        Ok(if self.light_walls { options.light_walls() } else { options })
    }
}

/// The maze of a file, and the notes on its cells and walls.
#[pyfunction]
pub(crate) fn read(
    py: Python<'_>,
    file: PyBackedBytes,
    reading: Reading,
    movement: Movement,
) -> PyResult<(Maze, Vec<Remark>)> {
    // A few bytes may be a huge picture.
    let is_grid_of_text = str::from_utf8(&file).is_ok_and(|text| !text.contains("<svg"));
    let may_be_long = is_large(file.len(), 1) || !is_grid_of_text || reading.named_file.is_some();
    let (options, moves) = (reading.options()?, moves(py, &movement)?);
    let read = unstoppable(py, may_be_long, move || {
        let layout = mazeway::read::layout(&file, &options)?;
        let notes = layout.remarks().iter().map(remark).collect();
        Reporter::read(layout, &moves).map(|reporter| (reporter, notes))
    })?;
    let (reporter, notes) = read.map_err(raised)?;
    Ok((Maze::of(Snapshot::new(reporter, movement)), notes))
}
