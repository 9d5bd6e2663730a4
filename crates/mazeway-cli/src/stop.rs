//! Ending work early, at the time limit or on a signal.

use std::time::{Duration, Instant};

use mazeway::{Budget, Limit};

use crate::args::{Limits, Memory, Time};
use crate::signals::{self, Listening};

/// The time limit of one command. It starts once the input has arrived. While it runs, a signal
/// stops the work but not the program.
pub(crate) struct Clock {
    started: Instant,
    limit: Duration,
    _signals: Listening,
}

impl Clock {
    pub(crate) fn start(time: &Time) -> Self {
        Self { started: Instant::now(), limit: time.time_limit, _signals: signals::listen() }
    }

    /// What a search that starts now may spend.
    pub(crate) fn budget(&self, limits: &Limits) -> Budget {
        self.memory_budget(&limits.memory).threads(limits.threads.count)
    }

    /// The same, for a command that takes one thread.
    pub(crate) fn memory_budget(&self, memory: &Memory) -> Budget {
        memory.memory_limit.into_iter().fold(self.time_budget(), Budget::memory)
    }

    /// The same, for a command whose only limit is time.
    pub(crate) fn time_budget(&self) -> Budget {
        Budget::default().time(self.left()).cancel_token(signals::token().clone())
    }

    /// Fails once the work must stop.
    pub(crate) fn poll(&self) -> Result<(), Limit> {
        if signals::token().is_cancelled() {
            Err(Limit::Cancelled)
        } else if self.left().is_zero() {
            Err(Limit::Time)
        } else {
            Ok(())
        }
    }

    fn left(&self) -> Duration {
        self.limit.saturating_sub(self.started.elapsed())
    }
}
