//! What is asked, and what comes back: the pipeline's input and output.

use std::collections::BTreeMap;

use super::counting::Tally;
use super::portfolio::Objective;
use crate::model::{ConflictKind, Count, Lengths, Limit, Reason, Route, SoFar, Width};

/// What is wanted of the routes under some rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Question {
    Shortest,
    Search(Objective),
    Count(Tally),
}

impl Question {
    /// The one length that it is about, if there is one.
    pub(super) fn moves(self) -> Option<u64> {
        match self {
            Self::Search(Objective::Exact(moves)) | Self::Count(Tally::Exactly(moves)) => {
                Some(moves)
            }
            _ => None,
        }
    }
}

/// What is known so far. Each step of the pipeline adds what its question needs.
#[derive(Default)]
pub(super) struct Findings {
    /// One of the length asked for, or else the best found.
    pub(super) route: Option<Route>,
    /// The route that is sought has no fewer moves, and no more.
    pub(super) at_least: u64,
    pub(super) at_most: u64,
    pub(super) lengths: Option<Lengths>,
    /// By length. A total is under length 0.
    pub(super) counts: BTreeMap<u64, Count>,
    pub(super) width: Width,
}

impl Findings {
    pub(super) fn into_route(self) -> Route {
        self.route.expect("a yes has its route")
    }

    pub(super) fn so_far(self) -> SoFar {
        SoFar { route: self.route, at_least: self.at_least, at_most: self.at_most }
    }
}

/// Why a question has no "yes".
pub(crate) enum Exit {
    Impossible(Reason),
    Stopped(Limit),
}

impl From<Limit> for Exit {
    fn from(limit: Limit) -> Self {
        Self::Stopped(limit)
    }
}

impl From<Reason> for Exit {
    fn from(reason: Reason) -> Self {
        Self::Impossible(reason)
    }
}

impl From<ConflictKind> for Exit {
    fn from(kind: ConflictKind) -> Self {
        Self::Impossible(kind.into())
    }
}
