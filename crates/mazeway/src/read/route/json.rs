//! A route in JSON, as `mazeway --json` prints them: an object a line.

use std::collections::BTreeMap;

use serde_json::value::RawValue;

use crate::Cell;
use crate::read::error::ReadError;

/// The keys under which an object may have its route.
const KEYS: [&str; 5] = ["route", "cells", "path", "solution", "directions"];

/// The first route, its start if that is given, and how many routes follow.
pub(super) fn route(text: &str) -> Result<(&str, Option<Cell>, usize), ReadError> {
    let objects =
        serde_json::Deserializer::from_str(text).into_iter::<BTreeMap<String, &RawValue>>();
    let mut routes = objects.map_while(Result::ok).filter_map(|object| {
        let value = |key: &str| object.get(key).map(|&raw| raw.get()).filter(|&it| it != "null");
        let start = value("from").and_then(|it| serde_json::from_str::<(usize, usize)>(it).ok());
        Some((KEYS.into_iter().find_map(value)?, start.map(Cell::from)))
    });
    let help = "give the output of a question that found one";
    let (route, start) =
        routes.next().ok_or_else(|| ReadError::new("this JSON has no `route`", help))?;
    Ok((route, start, routes.count()))
}
