//! NumPy arrays in and out. Only the common forms come in here; Python converts the others to them.

use mazeway::ask;
use mazeway::planner::{Cost, Field, Terrain, Weight};
use mazeway::{Cell, Grid};
use numpy::prelude::*;
use numpy::{Element, PyArray1, PyArray2, PyUntypedArray};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyInt};
use pyo3::{IntoPyObjectExt, intern};

use crate::values::Value;
use crate::words::raised;

pub(crate) type Cells<'py> = Bound<'py, PyArray2<i64>>;

/// Refuses a size that no maze has.
#[pyfunction]
pub(crate) fn check_size(rows: usize, cols: usize) -> PyResult<()> {
    ask::check_size(rows, cols).map_err(raised)
}

/// The maze of an array of booleans, or of 0s and 1s. `None` for any other array.
pub(crate) fn grid(value: &Value, marks_walls: bool) -> PyResult<Option<Grid>> {
    let Some((rows, cols)) = shape(value)? else { return Ok(None) };
    let grid = |flags: &[u8]| ask::grid_of_flags(rows, cols, flags, marks_walls).map_err(raised);
    if value.cast::<PyArray2<bool>>().is_ok() {
        // NumPy takes any byte but 0 for true, which a Rust `bool` must not hold.
        let bytes = value.call_method0(intern!(value.py(), "tobytes"))?;
        return grid(bytes.cast::<PyBytes>()?.as_bytes()).map(Some);
    }
    let flags = (flags::<i64>(value).or_else(|| flags::<u8>(value)))
        .or_else(|| flags::<f64>(value).or_else(|| flags::<f32>(value)))
        .or_else(|| flags::<i32>(value));
    flags.flatten().map(|flags| grid(&flags)).transpose()
}

/// The maze of an array of costs, if it has one of the types below.
pub(crate) fn terrain(value: &Value) -> PyResult<Option<Terrain>> {
    fn of<T: Element + Copy + Into<Weight>>(value: &Value, size: (usize, usize)) -> Built {
        with_slice(value, |costs: &[T]| Terrain::from_slice(size.0, size.1, costs).map_err(raised))
    }
    type Built = Option<PyResult<Terrain>>;
    let Some(size) = shape(value)? else { return Ok(None) };
    [of::<f64>, of::<f32>, of::<i64>, of::<u8>, of::<i32>, of::<u16>, of::<u64>]
        .into_iter()
        .find_map(|of| of(value, size))
        .transpose()
}

/// The shape of a plain two-dimensional array in row order.
fn shape(value: &Value) -> PyResult<Option<(usize, usize)>> {
    let array = value.cast_exact::<PyUntypedArray>().ok().filter(|it| it.is_c_contiguous());
    let Some(&[rows, cols]) = array.map(|array| array.shape()) else { return Ok(None) };
    check_size(rows, cols).map(|()| Some((rows, cols)))
}

/// The outer `None` is for another type, and the inner one for a value besides 0 and 1.
fn flags<T: Element + Copy + PartialEq + From<u8>>(value: &Value) -> Option<Option<Vec<u8>>> {
    with_slice(value, |numbers: &[T]| {
        let (mut flags, mut are_flags) = (vec![0; numbers.len()], true);
        for (flag, &number) in flags.iter_mut().zip(numbers) {
            *flag = u8::from(number == 1.into());
            are_flags &= (number == 1.into()) | (number == 0.into());
        }
        are_flags.then_some(flags)
    })
}

fn with_slice<T: Element, R>(value: &Value, read: impl FnOnce(&[T]) -> R) -> Option<R> {
    Some(read(value.cast::<PyArray2<T>>().ok()?.try_readonly().ok()?.as_slice().ok()?))
}

/// A new array that `fill` writes in row order.
pub(crate) fn filled<'py, T: Element, R>(
    py: Python<'py>,
    shape: [usize; 2],
    fill: impl FnOnce(&mut [T]) -> R,
) -> PyResult<(Bound<'py, PyArray2<T>>, R)> {
    // Called through Python, NumPy raises `MemoryError` where the crate would panic.
    let array: Bound<PyArray2<T>> = match shape[0] * shape[1] {
        ..0x1_0000 => PyArray2::zeros(py, shape, false),
        _ => py.import("numpy")?.call_method1("empty", (shape, T::get_dtype(py)))?.cast_into()?,
    };
    let result = fill(array.readwrite().as_slice_mut()?);
    Ok((array, result))
}

/// So many `cells`, as an array that cannot be changed.
pub(crate) fn of_cells<'py>(
    py: Python<'py>,
    count: usize,
    cells: impl Iterator<Item = Cell>,
) -> PyResult<Cells<'py>> {
    let (array, ()) = filled(py, [count, 2], |numbers| {
        let mut pairs = numbers.as_chunks_mut().0.iter_mut();
        cells.for_each(|cell| {
            pairs.next().into_iter().for_each(|pair| *pair = [cell.row as i64, cell.col as i64]);
        });
    })?;
    array.readwrite().make_nonwriteable();
    Ok(array)
}

pub(crate) fn to_cells(array: &Cells) -> PyResult<Vec<Cell>> {
    let array = array.try_readonly()?;
    let pairs = array.as_slice()?.as_chunks().0.iter();
    Ok(pairs.map(|&[row, col]| Cell::new(row as usize, col as usize)).collect())
}

/// An `int` in a maze where every total `is_whole`, and otherwise a `float`.
pub(crate) fn number<'py>(py: Python<'py>, cost: &Cost, is_whole: bool) -> PyResult<Value<'py>> {
    match cost.to_u64() {
        _ if !is_whole => cost.to_f64().into_bound_py_any(py),
        Some(whole) => whole.into_bound_py_any(py),
        None => py.get_type::<PyInt>().call1((cost.to_string(),)),
    }
}

pub(crate) fn of_field<'py>(
    py: Python<'py>,
    field: &Field,
    is_whole: bool,
) -> PyResult<Value<'py>> {
    let shape = [field.rows(), field.cols()];
    if !is_whole {
        return Ok(filled(py, shape, |all| py.detach(|| field.write_f64s(all)))?.0.into_any());
    }
    match filled(py, shape, |all| py.detach(|| field.write_i64s(all)))? {
        (array, true) => Ok(array.into_any()),
        _ => integers(py, field.iter())?.call_method1("reshape", (shape,)),
    }
}

/// Whole totals past 64 bits stay exact, as Python's integers.
pub(crate) fn integers(
    py: Python<'_>,
    costs: impl Iterator<Item = Option<Cost>>,
) -> PyResult<Value<'_>> {
    let integer = |cost: Option<Cost>| match cost {
        Some(cost) => number(py, &cost, true).map(Bound::unbind),
        None => (-1).into_py_any(py),
    };
    Ok(PyArray1::from_vec(py, costs.map(integer).collect::<PyResult<_>>()?).into_any())
}
