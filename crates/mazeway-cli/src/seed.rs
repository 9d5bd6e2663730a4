//! A seed for a run that was given none.

use std::hash::{BuildHasher, RandomState};

/// Nine digits are few enough to type again.
pub(crate) fn fresh() -> u64 {
    RandomState::new().hash_one(()) % 1_000_000_000
}
