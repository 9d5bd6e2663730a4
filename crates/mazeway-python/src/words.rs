//! The library's messages as exceptions and warnings, with each option spelled as its keyword.

use std::ffi::CString;

use mazeway::read::{Note, ReadError, Setting};
use mazeway::report::Report;
use mazeway::{Cell, Limit, ask};
use pyo3::exceptions::{PyMemoryError, PyRuntimeError, PyUserWarning, PyValueError};
use pyo3::prelude::*;

pyo3::create_exception!(
    mazeway,
    GuessWarning,
    PyUserWarning,
    "The input left something open, so an answer is wrong if this guess is."
);

/// A note's text, and whether it reports a guess.
pub(crate) type Remark = (String, bool);

pub(crate) fn bad(message: impl ToString) -> PyErr {
    PyValueError::new_err(message.to_string())
}

pub(crate) fn raised(error: impl Into<ask::Error>) -> PyErr {
    let error = error.into();
    let message = error.spelled(spell);
    match error {
        ask::Error::Read(error) => bad(message + &hints(&error)),
        // By now the costs are the maze's, whether they were read, given as an array or set.
        ask::Error::Question(_) => bad(error.spelled(|setting| match setting {
            Setting::Costs => "costs".into(),
            other => spell(other),
        })),
        ask::Error::Memory => PyMemoryError::new_err(message),
        ask::Error::Bug(_) => PyRuntimeError::new_err(message),
    }
}

pub(crate) fn remark(note: &Note) -> Remark {
    (note.message().spelled(spell), note.is_guess())
}

/// Warns of the guesses among `notes`, at the line that called the package's method.
pub(crate) fn warn(py: Python<'_>, notes: &[Note]) -> PyResult<()> {
    notes.iter().filter(|note| note.is_guess()).try_for_each(|note| {
        PyErr::warn(py, &py.get_type::<GuessWarning>(), &CString::new(remark(note).0)?, 2)
    })
}

pub(crate) fn sentence(report: &Report) -> String {
    report.sentence(|limit| match limit {
        Limit::Time => Some("time_limit"),
        Limit::Memory => Some("memory_limit"),
        _ => None,
    })
}

/// The faulty line, and the keywords for the likeliest reading.
fn hints(error: &ReadError) -> String {
    let excerpt = error.excerpt().map(|(line, fault)| {
        format!("\n    {line}\n    {}^", " ".repeat(line[..fault].chars().count()))
    });
    let (mut walls, mut keywords) = (Vec::new(), Vec::new());
    for setting in error.suggestion() {
        match setting {
            Setting::Wall(Some(symbol)) => walls.push(symbol),
            other => keywords.push(spell(other)),
        }
    }
    keywords.extend((!walls.is_empty()).then(|| format!("wall_symbols={walls:?}")));
    let advice = (!keywords.is_empty()).then(|| format!("\nLikeliest: {}", keywords.join(", ")));
    excerpt.into_iter().chain(advice).collect()
}

fn spell(setting: &Setting) -> String {
    let symbol = |name: &str, symbol: &Option<String>| match symbol {
        Some(symbol) => format!("{name}={symbol:?}"),
        None => name.to_owned(),
    };
    let end = |name: &str, cell: &Option<Cell>| match cell {
        Some(Cell { row, col }) => format!("{name}=({row}, {col})"),
        None => format!("{name}=(row, col)"),
    };
    match setting {
        Setting::Wall(wall) => symbol("wall_symbols", wall),
        Setting::Start(start) => symbol("start_symbol", start),
        Setting::Goal(goal) => symbol("goal_symbol", goal),
        Setting::From(cell) => end("start", cell),
        Setting::To(cell) => end("goal", cell),
        Setting::AnyStart => "start=\"any\"".into(),
        Setting::AnyGoal => "goal=\"any\"".into(),
        Setting::Costs => "costs=True".into(),
        Setting::Terrain => "terrain".into(),
        Setting::LightWalls => "light_walls=True".into(),
        Setting::Size(Some((rows, cols))) => format!("size=({rows}, {cols})"),
        Setting::Size(None) => "size=(rows, cols)".into(),
        Setting::Named("to") => "goal".into(),
        Setting::Named(flag) => flag.replace('-', "_"),
        other => other.to_string(),
    }
}
