//! The parts of a report as values.

use std::collections::BTreeMap;

use super::route::Course;
use super::{Question, Report, Verdict};
use crate::model::{Count, Limit};
use crate::planner::{Cost, Field};

impl Report {
    /// The moves of the route to show.
    pub fn moves(&self) -> Option<u64> {
        self.course.as_ref().map(Course::moves)
    }

    /// Its cost, if the question had costs, diagonals or turns.
    pub fn cost(&self) -> Option<&Cost> {
        self.totals.as_ref().map(|totals| &totals.cost)
    }

    /// The limit that left the question undecided.
    pub fn limit(&self) -> Option<Limit> {
        match self.verdict {
            Verdict::Undecided { limit, .. } => Some(limit),
            _ => None,
        }
    }

    /// What is wrong with an end of a query among many.
    pub fn bad_end(&self) -> Option<&str> {
        match &self.verdict {
            Verdict::BadEnd(error) => Some(error),
            _ => None,
        }
    }

    /// The routes of each length.
    pub fn counts(&self) -> Option<&BTreeMap<u64, Count>> {
        match &self.question {
            Question::CountByLength(counts) => counts.as_ref(),
            _ => None,
        }
    }

    /// The distances.
    pub fn field(&self) -> Option<&Field> {
        match &self.question {
            Question::Distances { field, .. } => field.as_ref(),
            _ => None,
        }
    }
}
