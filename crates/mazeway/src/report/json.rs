//! A report as a JSON object. Scripts rely on every key and word here, and on their order.

use std::borrow::Borrow;
use std::fmt::Display;
use std::ops::RangeInclusive;

use serde::ser::{Error, Serialize, SerializeMap, Serializer};
use serde_json::value::RawValue;

use super::route::Course;
use super::{Question, Report, Status, Totals, Verdict};
use crate::model::{Cell, Count, Limit, Reason};
use crate::planner::Cost;

impl Report {
    /// The JSON object, on one line that has no line end.
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("strings and numbers always serialise")
    }

    fn verdict_entries<M: SerializeMap>(&self, object: &mut M) -> Result<(), M::Error> {
        match &self.verdict {
            Verdict::Found | Verdict::Valid => Ok(()),
            Verdict::Impossible(reason) => {
                object.serialize_entry("reason", reason_word(*reason))?;
                object.serialize_entry("message", &Printed(reason))
            }
            Verdict::BadEnd(error) => {
                object.serialize_entry("reason", reason_word(Reason::Disconnected))?;
                object.serialize_entry("message", error)
            }
            Verdict::Undecided { limit, .. } => object.serialize_entry("limit", limit_word(*limit)),
            Verdict::Invalid { flaw, bad_move } => {
                object.serialize_entry("message", flaw)?;
                optional(object, "move", *bad_move)
            }
        }
    }

    fn question_entries<M: SerializeMap>(&self, object: &mut M) -> Result<(), M::Error> {
        match &self.question {
            Question::Any { .. } | Question::Check => Ok(()),
            Question::Puzzle(solved) => solved.entries(&self.verdict, object),
            Question::Shortest { at_least } => optional(object, "at_least", *at_least),
            Question::Longest { at_most } => optional(object, "at_most", *at_most),
            Question::Lengths(lengths) => {
                let pair = |run: &RangeInclusive<u64>| [*run.start(), *run.end()];
                object.serialize_entry("feasible", &Array(|| lengths.feasible.iter().map(pair)))?;
                object.serialize_entry("open", &Array(|| lengths.open.iter().map(pair)))
            }
            Question::Count { count, .. } => optional(object, "count", count.as_ref().map(Printed)),
            Question::CountByLength(None) => Ok(()),
            Question::CountByLength(Some(counts)) => {
                object.serialize_entry("count", &Printed(counts.values().sum::<Count>()))?;
                let entries = || counts.iter().map(|(moves, count)| (moves, Printed(count)));
                object.serialize_entry("by_length", &Object(entries))
            }
            Question::Distances { field: None, .. } => Ok(()),
            Question::Distances { field: Some(field), .. } => {
                let row = |row| {
                    Array(move || (0..field.cols()).map(move |col| Number(field.get((row, col)))))
                };
                object.serialize_entry("distances", &Array(|| (0..field.rows()).map(row)))
            }
            Question::Maze { rows, cols, text } => {
                object.serialize_entry("rows", rows)?;
                object.serialize_entry("cols", cols)?;
                object.serialize_entry("maze", text)
            }
        }
    }
}

impl Serialize for Report {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_map(None)?;
        optional(&mut object, "case", self.case)?;
        object.serialize_entry("status", status_word(self.status()))?;
        for (key, end) in ["from", "to"].into_iter().zip(self.ends()) {
            match self.question {
                Question::Check | Question::Distances { .. } => {}
                Question::Maze { .. } => optional(&mut object, key, end.map(pair))?,
                _ => object.serialize_entry(key, &end.map(pair))?,
            }
        }
        self.verdict_entries(&mut object)?;
        let whole = self.course.as_ref().filter(|_| self.status() != Status::Invalid);
        optional(&mut object, "moves", whole.map(Course::moves))?;
        if let Some(Totals { cost, turns }) = &self.totals {
            object.serialize_entry("cost", &Number(Some(cost)))?;
            object.serialize_entry("turns", turns)?;
        }
        optional(&mut object, "reached", (!self.missed_goals.is_empty()).then_some(false))?;
        self.question_entries(&mut object)?;
        if let Some(course) = self.found_course() {
            optional(&mut object, "route", self.route().map(Printed))?;
            if self.has_cells || matches!(course, Course::Cells(_)) {
                object.serialize_entry("cells", &Array(|| self.cells().map(pair)))?;
            }
        }
        object.end()
    }
}

/// A key without a value is left out.
pub(super) fn optional<M: SerializeMap>(
    object: &mut M,
    key: &str,
    value: Option<impl Serialize>,
) -> Result<(), M::Error> {
    value.map_or(Ok(()), |value| object.serialize_entry(key, &value))
}

pub(super) fn pair(cell: Cell) -> [usize; 2] {
    [cell.row, cell.col]
}

pub(super) fn status_word(status: Status) -> &'static str {
    match status {
        Status::Found => "found",
        Status::Impossible => "impossible",
        Status::Undecided => "undecided",
        Status::Valid => "valid",
        Status::Invalid => "invalid",
    }
}

pub(super) fn reason_word(reason: Reason) -> &'static str {
    match reason {
        Reason::Disconnected => "disconnected",
        Reason::Parity { .. } => "parity",
        Reason::TooShort { .. } => "too_short",
        Reason::TooLong { .. } => "too_long",
        Reason::Spacing { .. } | Reason::Exhausted => "exhausted",
        Reason::Rules(conflict) => conflict.word(),
    }
}

pub(super) fn limit_word(limit: Limit) -> &'static str {
    match limit {
        Limit::Time => "time",
        Limit::Memory => "memory",
        Limit::Cancelled => "cancelled",
    }
}

/// A cost with every digit that it prints, or -1 for none.
struct Number<C>(Option<C>);

impl<C: Borrow<Cost>> Serialize for Number<C> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Some(cost) = self.0.as_ref().map(C::borrow) else { return serializer.serialize_i8(-1) };
        match cost.to_u64() {
            Some(whole) => serializer.serialize_u64(whole),
            None => RawValue::from_string(cost.to_string())
                .map_err(Error::custom)?
                .serialize(serializer),
        }
    }
}

/// A string: what the value prints as.
pub(super) struct Printed<T>(pub(super) T);

impl<T: Display> Serialize for Printed<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

/// The items of an iterator, which are never all in memory: a route may have millions of cells.
pub(super) struct Array<F>(pub(super) F);

impl<F: Fn() -> I, I: Iterator<Item: Serialize>> Serialize for Array<F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0())
    }
}

/// The same for keys and their values.
struct Object<F>(F);

impl<F: Fn() -> I, I: Iterator<Item = (K, V)>, K: Serialize, V: Serialize> Serialize for Object<F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0())
    }
}
