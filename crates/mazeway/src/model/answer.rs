//! The three ways a hard question can end.

use std::fmt;

use super::{Conflict, Meter, Route};

/// The outcome of a question that may outlast its [`Budget`](crate::Budget).
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub enum Answer<T, P = ()> {
    /// What was asked for.
    Found(T),
    /// It is proved that there is no such thing.
    Impossible(Reason),
    /// The budget ran out first. `P` is what was known by then.
    Undecided(Stopped<P>),
}

impl<T, P> Answer<T, P> {
    /// What was found, if anything was.
    pub fn found(self) -> Option<T> {
        match self {
            Self::Found(value) => Some(value),
            _ => None,
        }
    }

    pub(crate) fn stopped(limit: Limit, partial: P) -> Self {
        Self::stopped_with(limit, Shortage::default(), partial)
    }

    /// Also tells whether it was the system, and not the budget, that left `meter` short of memory.
    pub(crate) fn stopped_by(meter: &Meter, limit: Limit, partial: P) -> Self {
        Self::stopped_with(limit, Shortage::new(limit, Width::NotToBlame, meter), partial)
    }

    pub(crate) fn stopped_with(limit: Limit, shortage: Shortage, partial: P) -> Self {
        Self::Undecided(Stopped { limit, partial, shortage })
    }

    /// The same verdict, with `found` or `partial` applied to what it holds.
    pub(crate) fn map<U, Q>(
        self,
        found: impl FnOnce(T) -> U,
        partial: impl FnOnce(P) -> Q,
    ) -> Answer<U, Q> {
        match self {
            Self::Found(value) => Answer::Found(found(value)),
            Self::Impossible(reason) => Answer::Impossible(reason),
            Self::Undecided(it) => Answer::stopped_with(it.limit, it.shortage, partial(it.partial)),
        }
    }
}

/// Why no such route exists. It prints as a sentence.
///
/// Where several reasons hold, which one is given may change between releases.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reason {
    /// No route at all joins the ends.
    Disconnected,
    /// Every route has an even number of moves and an odd one was asked for, or the reverse.
    #[non_exhaustive]
    Parity {
        /// Whether the routes that do exist are the even ones.
        even: bool,
    },
    /// The length asked for is below the shortest.
    #[non_exhaustive]
    TooShort {
        /// The moves of a shortest route.
        shortest: u64,
    },
    /// The length asked for is above a proved bound.
    #[non_exhaustive]
    TooLong {
        /// No route has more moves.
        at_most: u64,
    },
    /// All lengths differ by multiples of a step, and the one asked for falls between two.
    #[non_exhaustive]
    Spacing {
        /// The moves of a shortest route.
        shortest: u64,
        /// Every route is longer than that by a multiple of this.
        step: u64,
    },
    /// Every possibility was ruled out.
    Exhausted,
    /// The [`Rules`](crate::Rules) cannot be obeyed.
    Rules(Conflict),
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let moves = |count: u64| super::counted(count, "move");
        match *self {
            Self::Disconnected => write!(f, "walls cut these cells off from each other"),
            Self::Parity { even } => {
                let parity = if even { "even" } else { "odd" };
                write!(f, "every route between these cells has an {parity} number of moves")
            }
            Self::TooShort { shortest } => {
                write!(f, "even the shortest route between these cells has {}", moves(shortest))
            }
            Self::TooLong { at_most: 0 } => {
                write!(
                    f,
                    "a route cannot return to its start, so from a cell to itself it has 0 moves"
                )
            }
            Self::TooLong { at_most } => {
                write!(f, "no route between these cells has more than {}", moves(at_most))
            }
            Self::Spacing { shortest, step } => {
                write!(
                    f,
                    "every route between these cells has {} plus a multiple of {step}",
                    moves(shortest)
                )
            }
            Self::Exhausted => {
                write!(f, "every way between these cells was checked, and none has that many moves")
            }
            Self::Rules(conflict) => conflict.fmt(f),
        }
    }
}

/// A search that ended early, and what it knew by then. It prints as a sentence that says why.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stopped<P> {
    /// What ended it.
    pub limit: Limit,
    /// What it had proved.
    pub partial: P,
    shortage: Shortage,
}

impl<P> Stopped<P> {
    /// Whether raising the [`limit`](Stopped::limit) in the budget could let the search go further.
    /// It could not if the search was cancelled, if the system has no more memory to give, or if
    /// the maze is too wide to count in any memory.
    pub fn could_go_further(&self) -> bool {
        let Shortage { width, is_held_by_system } = self.shortage;
        self.limit != Limit::Cancelled && width != Width::BeyondAnyMemory && !is_held_by_system
    }
}

impl<P> fmt::Display for Stopped<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match (self.shortage.width, self.shortage.is_held_by_system) {
            (Width::BeyondAnyMemory, _) => {
                "the maze is too wide to count, and more memory would not help"
            }
            (Width::BeyondThisMemory, false) => {
                "the maze is too wide to count within the memory limit; more memory could help"
            }
            (Width::BeyondThisMemory, true) => {
                "the maze is too wide to count in the memory that the system leaves this process"
            }
            (Width::NotToBlame, true) => "the system leaves this process too little memory",
            (Width::NotToBlame, false) => return self.limit.fmt(f),
        })
    }
}

/// Why memory ran out, if that is what ended a search.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Shortage {
    width: Width,
    /// Whether the system's limits were tighter than the budget's.
    is_held_by_system: bool,
}

impl Shortage {
    pub(crate) fn new(limit: Limit, width: Width, meter: &Meter) -> Self {
        let is_held_by_system = limit == Limit::Memory && meter.is_held_by_system();
        Self { width, is_held_by_system }
    }
}

/// What the maze's width has to do with a count that ran out of memory.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Width {
    #[default]
    NotToBlame,
    BeyondThisMemory,
    BeyondAnyMemory,
}

/// The part of a [`Budget`](crate::Budget) that ended a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Limit {
    /// The time ran out.
    Time,
    /// No method that could go on fitted in the memory.
    Memory,
    /// The [`CancelToken`](crate::CancelToken) was used, or the function of
    /// [`Budget::stop_when`](crate::Budget::stop_when) returned true.
    Cancelled,
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Time => "the time limit was reached",
            Self::Memory => "the memory limit was reached",
            Self::Cancelled => "the search was cancelled",
        })
    }
}

/// Where an unfinished search for a longest route stands.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Best {
    /// The longest route found.
    pub route: Route,
    /// It is proved that no route has more moves.
    pub at_most: u64,
}

/// Where an unfinished search for a shortest or a longest route under rules stands. Unless it has
/// a route, there may be none.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SoFar {
    /// The best route found.
    pub route: Option<Route>,
    /// It is proved that the route sought has no fewer moves.
    pub at_least: u64,
    /// It is proved that the route sought has no more moves.
    pub at_most: u64,
}
