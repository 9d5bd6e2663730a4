//! What a search would answer if it were stopped now, for a caller that cannot ask it to stop.
//!
//! A browser's worker hears nothing while it computes. The page ends it instead, and keeps the last
//! checkpoint.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::{Lengths, SoFar, lock};

/// The wait before the first checkpoint, which spares a quick search all of them, and the least
/// between two.
const PERIOD: Duration = Duration::from_millis(50);

/// The search runs at least so many times as long as its checkpoints take.
const WORK_PER_CHECKPOINT: u32 = 20;

/// The partial answer of one search.
pub(crate) enum Checkpoint {
    Shortest(SoFar),
    Longest(SoFar),
    Lengths(Lengths),
}

pub(super) type Keeper = Arc<dyn Fn(Checkpoint) + Send + Sync>;

pub(super) struct Checkpoints {
    keeper: Keeper,
    due: Mutex<Duration>,
}

impl Checkpoints {
    pub(super) fn new(keeper: Keeper) -> Self {
        Self { keeper, due: Mutex::new(PERIOD) }
    }

    pub(super) fn keep(&self, checkpoint: Checkpoint) {
        (self.keeper)(checkpoint);
    }

    pub(super) fn keep_if_due(
        &self,
        elapsed: impl Fn() -> Duration,
        make: impl FnOnce() -> Option<Checkpoint>,
    ) {
        let began = elapsed();
        if began < *lock(&self.due) {
            return;
        }
        make().into_iter().for_each(&*self.keeper);
        let ended = elapsed();
        *lock(&self.due) = ended + PERIOD.max(ended.saturating_sub(began) * WORK_PER_CHECKPOINT);
    }
}
