//! The keywords of a question: its rules and its limits.

use mazeway::ask::Request;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::values::{self, Value};
use crate::watch::Limits;

const RULES: [&str; 4] = ["via", "visit", "cover", "loop"];
const LIMITS: [&str; 5] = ["time_limit", "memory_limit", "threads", "seed", "progress"];
const MOVES: [&str; 4] = ["diagonals", "diagonal_cost", "turn_cost", "fewest_turns"];

pub(crate) type Keywords<'py> = Bound<'py, PyDict>;

/// The ends and the rules, and the limits.
pub(crate) fn question(
    [start, goal]: [&Value; 2],
    keywords: &Keywords,
) -> PyResult<(Request, Limits)> {
    let (from, to) = (values::end("start", start)?, values::end("goal", goal)?);
    let (mut request, mut limits) = (Request { from, to, ..Request::default() }, Limits::default());
    for (key, value) in keywords {
        match key.extract()? {
            "via" | "visit" if value.is_none() => {}
            "via" => request.via = values::waypoints(&value)?,
            "visit" => request.visit = values::cells("visit", &value)?,
            "cover" => request.cover = value.is_truthy()?,
            "loop" => request.is_loop = value.is_truthy()?,
            key => set_limit(&mut limits, key, value, &RULES)?,
        }
    }
    Ok((request, limits))
}

/// The limits of what takes no rules. Those not given stay as in `limits`.
pub(crate) fn limits(mut limits: Limits, keywords: &Keywords) -> PyResult<Limits> {
    for (key, value) in keywords {
        set_limit(&mut limits, key.extract()?, value, &[])?;
    }
    Ok(limits)
}

fn set_limit(limits: &mut Limits, key: &str, value: Value, others: &[&str]) -> PyResult<()> {
    match key {
        "time_limit" => limits.time = values::seconds(&value)?,
        _ if value.is_none() && LIMITS.contains(&key) => {}
        "memory_limit" => limits.memory = Some(values::bytes(&value)?),
        "threads" => limits.threads = values::whole(key, &value)?,
        "seed" => limits.seed = values::whole(key, &value)?,
        "progress" => limits.progress = Some(value.unbind().into()),
        _ => {
            let help = match MOVES.contains(&key) {
                true => "it belongs to the maze, so give it to Maze, read or parse".to_owned(),
                false => format!("the options are {}", [others, &LIMITS].concat().join(", ")),
            };
            return Err(PyTypeError::new_err(format!("unexpected keyword '{key}': {help}")));
        }
    }
    Ok(())
}
