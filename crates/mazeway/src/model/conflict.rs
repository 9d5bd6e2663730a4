//! Why no route can obey some rules.

use std::fmt;

use super::{Cell, Reason};

/// Why no route can obey the [`Rules`](crate::Rules). It prints as a sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Conflict(pub(crate) Kind);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Twice {
        cell: Cell,
    },
    /// The start is the goal.
    Stays {
        cell: Cell,
    },
    Pin {
        cell: Cell,
        moves: u64,
    },
    CoverLength {
        moves: u64,
    },
    OddLoop {
        cells: u64,
    },
    ShortLoop,
    Crowded {
        cell: Cell,
    },
    DeadEnds {
        cells: [Cell; 2],
    },
    CutOff {
        cells: [Cell; 2],
    },
    /// The cells to cover of each colour, the fewer first.
    Colours {
        cells: [u64; 2],
        is_loop: bool,
    },
    Parity {
        even: bool,
    },
    Order {
        early: Cell,
        late: Cell,
    },
    Crossing {
        legs: [[Cell; 2]; 2],
    },
    Bottleneck {
        cell: Cell,
    },
    TooShort {
        at_least: u64,
    },
    TooLong {
        at_most: u64,
    },
    Exhausted,
    DeadEnd {
        cell: Cell,
    },
}

impl From<Kind> for Reason {
    fn from(kind: Kind) -> Self {
        Self::Rules(Conflict(kind))
    }
}

impl fmt::Display for Conflict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Kind::Twice { cell } => write!(f, "it would have to pass {cell} twice"),
            Kind::Stays { cell } => {
                write!(f, "only a loop returns to its start, so it cannot leave {cell}")
            }
            Kind::Pin { cell, moves } => write!(f, "it cannot be at {cell} after move {moves}"),
            Kind::CoverLength { moves } => {
                write!(f, "the number of moves that passes every cell is {moves}")
            }
            Kind::OddLoop { cells } => {
                write!(f, "a loop has an even number of cells, and this one would have {cells}")
            }
            Kind::Crowded { cell } => write!(
                f,
                "the cells around {cell} have too few neighbours for it to enter and leave them all"
            ),
            Kind::ShortLoop => write!(f, "a loop has 4 moves or more"),
            Kind::DeadEnd { cell } => {
                write!(f, "{cell} is in a dead end, which a route cannot both enter and leave")
            }
            Kind::DeadEnds { cells: [a, b] } => {
                write!(f, "{a} and {b} are in different dead ends, and it can finish in only one")
            }
            Kind::CutOff { cells: [a, b] } => write!(f, "walls cut {b} off from {a}"),
            Kind::Colours { cells: [fewer, more], is_loop } => write!(
                f,
                "each move changes the colour on a chessboard, so no {} covers {more} cells of one \
                 colour and {fewer} of the other",
                if is_loop { "loop" } else { "route with such ends" }
            ),
            Kind::Parity { even } => {
                let parity = if even { "even" } else { "odd" };
                write!(f, "every route that obeys the rules has an {parity} number of moves")
            }
            Kind::Order { early, late } => {
                write!(f, "the walls make every route pass {early} before {late}")
            }
            Kind::Crossing { legs: [[a, b], [c, d]] } => {
                write!(f, "the way from {a} to {b} would cross the way from {c} to {d}")
            }
            Kind::Bottleneck { cell } => {
                write!(f, "two parts of the route would both have to pass {cell}")
            }
            Kind::TooShort { at_least } => {
                write!(f, "no route that obeys the rules has fewer moves than {at_least}")
            }
            Kind::TooLong { at_most } => {
                write!(f, "no route that obeys the rules has more moves than {at_most}")
            }
            Kind::Exhausted => write!(f, "every way was checked, and none will do"),
        }
    }
}

impl Reason {
    /// A reason that holds for two sets of routes, given one for each.
    pub(crate) fn or(self, other: Self) -> Self {
        use Kind::{TooLong, TooShort};
        let kind =
            |reason| if let Self::Rules(Conflict(kind)) = reason { Some(kind) } else { None };
        match kind(self).zip(kind(other)) {
            _ if self == other => self,
            Some((TooShort { at_least: a }, TooShort { at_least: b })) => {
                TooShort { at_least: a.min(b) }.into()
            }
            Some((TooLong { at_most: a }, TooLong { at_most: b })) => {
                TooLong { at_most: a.max(b) }.into()
            }
            _ => Kind::Exhausted.into(),
        }
    }
}

impl Conflict {
    /// Its class in JSON: that of the like reason without rules, where there is one.
    pub(crate) fn word(self) -> &'static str {
        match self.0 {
            Kind::CutOff { .. } => "disconnected",
            Kind::Colours { .. } | Kind::Parity { .. } | Kind::OddLoop { .. } => "parity",
            Kind::TooShort { .. } | Kind::ShortLoop => "too_short",
            Kind::TooLong { .. } => "too_long",
            Kind::Exhausted => "exhausted",
            _ => "rules",
        }
    }
}
