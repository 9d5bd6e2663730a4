//! Rules in words.

use crate::model::{Cell, Rules, Waypoint};

/// More cells than this are counted, not named.
const MOST_NAMED: usize = 8;

/// ` from 0,0 to anywhere via 1,1 then 2,2, visiting 0,3 and covering every open cell`.
pub(super) fn described(rules: &Rules) -> String {
    let end = |cell: Option<Cell>| cell.map_or("anywhere".into(), |cell| cell.to_string());
    let to = if rules.is_loop() { "back to" } else { "to" };
    let mut text = format!(" from {} {to} {}", end(rules.start()), end(rules.goal()));
    if let Some(via) = named(rules.waypoints(), waypoint, " then ", "waypoints") {
        text += &format!(" via {via}");
    }
    if let Some(visits) = named(rules.visits(), Cell::to_string, " and ", "cells") {
        text += &format!(", visiting {visits}");
    }
    if rules.covers() {
        text += ", covering every open cell";
    }
    text
}

fn waypoint(Waypoint { cell, moves }: &Waypoint) -> String {
    moves.map_or_else(|| cell.to_string(), |moves| format!("{cell} (at move {moves})"))
}

fn named<T>(all: &[T], name: fn(&T) -> String, between: &str, plural: &str) -> Option<String> {
    match all.len() {
        0 => None,
        1..=MOST_NAMED => Some(all.iter().map(name).collect::<Vec<_>>().join(between)),
        count => Some(format!("{count} {plural}")),
    }
}
