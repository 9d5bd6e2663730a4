//! Searches that find a route of a wanted length, or rule every one out. All but [`TwoFactor`] are
//! complete: given time, they do one or the other.

pub(crate) mod arc_consistency;
pub(crate) mod backtrack;
mod bitboard;
mod conflicts;
mod depth_first;
mod flood;
pub(crate) mod propagation;
mod two_factor;

pub(crate) use bitboard::Bitboard;
pub(crate) use conflicts::ConflictSearch;
pub(crate) use depth_first::{DepthFirst, Event};
pub(crate) use two_factor::TwoFactor;
