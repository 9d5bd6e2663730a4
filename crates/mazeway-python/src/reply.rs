//! A report as plain Python values, from which the package makes its routes and answers.

use mazeway::report::{Report, Status};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;

use crate::arrays::{self, Cells};
use crate::snapshot::{Marks, Snapshot};
use crate::values::{Value, pair};
use crate::words::sentence;

/// The maze that was asked; the cells and the cost of the route to show; what else a picture marks;
/// and the JSON and the sentence.
pub(crate) type Reply<'py> =
    (Py<Snapshot>, Option<Cells<'py>>, Value<'py>, Option<Marks>, Option<(String, String)>);

pub(crate) fn full<'py>(
    py: Python<'py>,
    snapshot: Py<Snapshot>,
    report: &Report,
    is_whole: bool,
) -> PyResult<Reply<'py>> {
    let (cells, cost) = route(py, report, is_whole)?;
    Ok((snapshot, cells, cost, Some(marks(report)), Some((report.to_json(), sentence(report)))))
}

/// For a question that gives a route or `None`. It has words only if it is undecided, and marks only
/// if there are more than the route's own ends.
pub(crate) fn brief<'py>(
    py: Python<'py>,
    snapshot: Py<Snapshot>,
    report: &Report,
    is_whole: bool,
) -> PyResult<Reply<'py>> {
    if report.status() == Status::Undecided {
        return full(py, snapshot, report, is_whole);
    }
    let (rules, (cells, cost)) = (report.rules(), route(py, report, is_whole)?);
    let is_plain = rules.waypoints().is_empty()
        && rules.visits().is_empty()
        && report.missed_goals().is_empty();
    Ok((snapshot, cells, cost, (!is_plain).then(|| marks(report)), None))
}

fn route<'py>(
    py: Python<'py>,
    report: &Report,
    is_whole: bool,
) -> PyResult<(Option<Cells<'py>>, Value<'py>)> {
    let cells =
        report.moves().map(|moves| arrays::of_cells(py, moves as usize + 1, report.cells()));
    let cost = match report.cost() {
        Some(cost) => arrays::number(py, cost, is_whole)?,
        None => report.moves().into_bound_py_any(py)?,
    };
    Ok((cells.transpose()?, cost))
}

fn marks(report: &Report) -> Marks {
    let ([start, goal], rules) = (report.ends(), report.rules());
    (
        start.into_iter().map(pair).collect(),
        goal.into_iter().map(pair).collect(),
        rules.waypoints().iter().map(|waypoint| pair(waypoint.cell)).collect(),
        rules.visits().iter().copied().map(pair).collect(),
        report.missed_goals().iter().copied().map(pair).collect(),
    )
}
