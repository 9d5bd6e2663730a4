//! Single values from Python. Whatever does not fit is a `ValueError` that names the argument.

use std::time::Duration;

use mazeway::Cell;
use mazeway::ask::End;
use mazeway::planner::Weight;
use numpy::PyUntypedArray;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyString, PyTuple};

use crate::words::bad;

pub(crate) type Value<'py> = Bound<'py, PyAny>;
pub(crate) type Pair = (usize, usize);

/// Characters of a value that a message repeats.
const QUOTED: usize = 60;
const CELL: &str = "(row, col), two whole numbers counted from 0";

pub(crate) fn refusal(name: &str, wanted: &str, value: &Value) -> PyErr {
    let mut given = value.repr().map_or_else(|_| "that".into(), |text| text.to_string());
    if let Some((cut, _)) = given.char_indices().nth(QUOTED) {
        given.replace_range(cut.., "...");
    }
    bad(format!("{name} must be {wanted}, not {given}"))
}

pub(crate) fn pair(cell: Cell) -> Pair {
    (cell.row, cell.col)
}

pub(crate) fn whole<T: TryFrom<u64>>(name: &str, value: &Value) -> PyResult<T> {
    natural(value).ok_or_else(|| refusal(name, "a whole number from 0 to 2**64 - 1", value))
}

pub(crate) fn cell(name: &str, value: &Value) -> PyResult<Cell> {
    two(value).map(Cell::from).ok_or_else(|| refusal(name, CELL, value))
}

pub(crate) fn size(value: &Value) -> PyResult<Pair> {
    two(value).ok_or_else(|| refusal("size", "(rows, cols), two whole numbers", value))
}

pub(crate) fn end(name: &str, value: &Value) -> PyResult<End> {
    match two(value) {
        Some(cell) => Ok(End::At(cell.into())),
        None if value.is_none() => Ok(End::Marked),
        None if value.cast::<PyString>().is_ok_and(|text| text == "any") => Ok(End::Any),
        None => Err(refusal(name, &format!("\"any\" or {CELL}"), value)),
    }
}

pub(crate) fn cells(name: &str, value: &Value) -> PyResult<Vec<Cell>> {
    let wanted = "a list of cells, each (row, col) counted from 0";
    each(name, wanted, value, |item| two(item).map(Cell::from))
}

/// One cell, or any number of them.
pub(crate) fn one_or_more_cells(name: &str, value: &Value) -> PyResult<Vec<Cell>> {
    let wanted = "(row, col) counted from 0, or a list of such cells";
    two(value).map_or_else(
        || each(name, wanted, value, |item| two(item).map(Cell::from)),
        |cell| Ok(vec![cell.into()]),
    )
}

pub(crate) fn waypoints(value: &Value) -> PyResult<Vec<(Cell, Option<u64>)>> {
    let wanted = "a list of cells, each (row, col) or (row, col, moves) counted from 0";
    each("via", wanted, value, |item| match two(item) {
        Some(cell) => Some((cell.into(), None)),
        None => numbers(item).map(|[row, col, moves]| (Cell::new(row, col), Some(moves as u64))),
    })
}

/// A number stands for the decimal that it prints as, whatever its type.
pub(crate) fn weight(name: &str, value: &Value) -> PyResult<Weight> {
    let printed = value.str()?.to_str()?.parse().ok();
    let weight = printed.or_else(|| value.extract::<f64>().ok().map(Weight::from));
    weight.ok_or_else(|| refusal(name, "a number", value))
}

/// No limit is [`Duration::MAX`].
pub(crate) fn seconds(value: &Value) -> PyResult<Duration> {
    match value.extract::<Option<f64>>() {
        Ok(None | Some(0.0)) => Ok(Duration::MAX),
        Ok(Some(seconds)) if seconds > 0.0 => {
            Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
        }
        _ => Err(refusal("time_limit", "a number of seconds, or 0 or None for no limit", value)),
    }
}

pub(crate) fn bytes(value: &Value) -> PyResult<u64> {
    let written = || mazeway::ask::bytes(value.extract().ok()?);
    let wanted = "a number of bytes above 0, or a size such as \"512MiB\"";
    let bytes = natural(value).or_else(written).filter(|&bytes| bytes > 0);
    bytes.ok_or_else(|| refusal("memory_limit", wanted, value))
}

/// Any integer, or a float that is whole, as `numpy.loadtxt` gives them.
fn natural<T: TryFrom<u64>>(value: &Value) -> Option<T> {
    let float = || {
        let float = value.extract::<f64>().ok().filter(|_| value.len().is_err())?;
        (float as u64 as f64 == float && float < u64::MAX as f64).then_some(float as u64)
    };
    value.extract::<u64>().ok().or_else(float)?.try_into().ok()
}

fn two(value: &Value) -> Option<Pair> {
    match value.cast::<PyTuple>() {
        Ok(tuple) if tuple.len() == 2 => {
            let number = |index| natural(&*tuple.get_borrowed_item(index).ok()?);
            number(0).zip(number(1))
        }
        _ => numbers(value).map(|[row, col]| (row, col)),
    }
}

fn numbers<const N: usize>(value: &Value) -> Option<[usize; N]> {
    let mut numbers = [0; N];
    if value.is_none() || value.is_instance_of::<PyBytes>() || value.len().ok()? != N {
        return None;
    }
    for (index, number) in numbers.iter_mut().enumerate() {
        *number = natural(&value.get_item(index).ok()?)?;
    }
    Some(numbers)
}

fn each<T>(
    name: &str,
    wanted: &str,
    value: &Value,
    convert: impl Fn(&Value) -> Option<T>,
) -> PyResult<Vec<T>> {
    let refused = || refusal(name, wanted, value);
    // For exactly two cells, the rows and the columns of `numpy.where` would pass for two others.
    let is_array = |item: Value| item.is_instance_of::<PyUntypedArray>();
    if value.cast::<PyTuple>().is_ok_and(|it| it.len() == 2 && it.iter().all(is_array)) {
        return Err(bad(format!(
            "{name} is a tuple of two arrays, which could be rows and columns or two cells; \
             use numpy.argwhere in place of numpy.where, or give the cells in a list"
        )));
    }
    let items = value.try_iter().map_err(|_| refused())?;
    items.map(|item| convert(&item?).ok_or_else(refused)).collect()
}
