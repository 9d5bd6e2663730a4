//! What a hard question may spend, and how its caller watches and stops it.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use super::checkpoint::Keeper;

pub(super) type Watcher = Arc<dyn Fn(&Progress) + Send + Sync>;
pub(super) type StopFunction = Arc<dyn Fn() -> bool + Send + Sync>;
type Clock = Arc<dyn Fn() -> Duration + Send + Sync>;

/// What one question may spend. The clock starts anew with each question.
///
/// The default is 60 seconds, 4 GiB, every core and seed 0.
///
/// ```
/// use std::time::Duration;
///
/// let budget = mazeway::Budget::default().time(Duration::from_secs(5)).threads(1).seed(7);
/// ```
#[derive(Clone)]
#[must_use]
pub struct Budget {
    pub(super) time: Duration,
    pub(super) memory: u64,
    pub(super) threads: usize,
    pub(super) seed: u64,
    pub(super) cancel: Option<CancelToken>,
    pub(super) watcher: Option<Watcher>,
    pub(super) stop: Option<StopFunction>,
    pub(super) clock: Option<Clock>,
    pub(super) keeper: Option<Keeper>,
    pub(super) methods_off: Vec<String>,
    /// Lets a test stop a search at a chosen poll.
    #[cfg(test)]
    pub(crate) polls: Option<u64>,
}

impl Default for Budget {
    fn default() -> Self {
        Self {
            time: Duration::from_secs(60),
            memory: 4 << 30,
            threads: 0,
            seed: 0,
            cancel: None,
            watcher: None,
            stop: None,
            clock: None,
            keeper: None,
            methods_off: Vec::new(),
            #[cfg(test)]
            polls: None,
        }
    }
}

impl Budget {
    /// Limits the wall time. [`Duration::MAX`] means no limit.
    pub fn time(self, time: Duration) -> Self {
        Self { time, ..self }
    }

    /// Limits the search's working memory. On Linux it is also kept within what the machine, the
    /// container and the process's own limits leave free.
    pub fn memory(self, bytes: u64) -> Self {
        Self { memory: bytes, ..self }
    }

    /// Limits the threads. 0 means one for each core.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Picks among valid routes. On one thread, the same seed gives the same decided answer.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Lets `token` stop the search.
    pub fn cancel_token(self, token: CancelToken) -> Self {
        Self { cancel: Some(token), ..self }
    }

    /// Has `watcher` called as the search goes on: soon after any news, and at least ten times a
    /// second. It runs on the thread that asked, whose share of the search waits for it.
    pub fn on_progress(self, watcher: impl Fn(&Progress) + Send + Sync + 'static) -> Self {
        Self { watcher: Some(Arc::new(watcher)), ..self }
    }

    /// Cancels the search once `stop` returns true. It is called about a hundred times a second, on
    /// the thread that asked, so it can look for what no other thread could signal.
    pub fn stop_when(self, stop: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        Self { stop: Some(Arc::new(stop)), ..self }
    }

    /// Takes the time from `clock`, for a place where [`Instant`](std::time::Instant) does not work,
    /// such as a browser. It gives the time since any fixed moment, and is called often.
    pub fn clock(self, clock: impl Fn() -> Duration + Send + Sync + 'static) -> Self {
        Self { clock: Some(Arc::new(clock)), ..self }
    }

    /// Hands checkpoints to `keeper`. The search then takes one thread, so that no method is midway
    /// through posting what it has proved.
    #[cfg(feature = "front-end")]
    pub(crate) fn on_checkpoint(self, keeper: Keeper) -> Self {
        Self { keeper: Some(keeper), threads: 1, ..self }
    }

    /// Turns a method off, so that a benchmark can show what it is worth. The names may change.
    #[cfg(any(test, feature = "ablation"))]
    #[doc(hidden)]
    pub fn without(mut self, method: &str) -> Self {
        self.methods_off.push(method.to_owned());
        self
    }
}

impl fmt::Debug for Budget {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Budget")
            .field("time", &self.time)
            .field("memory", &self.memory)
            .field("threads", &self.threads)
            .field("seed", &self.seed)
            .finish_non_exhaustive()
    }
}

/// Stops searches from another thread, or from a progress callback. Clones share one switch.
#[derive(Clone, Debug, Default)]
pub struct CancelToken(Arc<AtomicBool>);

impl CancelToken {
    /// A token that has not been used.
    pub fn new() -> Self {
        Self::default()
    }

    /// Stops every search under this token, running or yet to start. It ends as undecided, unless
    /// its answer was at hand anyway.
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether [`CancelToken::cancel`] has been called.
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// Where a running search stands. Each question fills in what it knows.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Progress {
    /// The moves of the longest route so far.
    pub best: Option<u64>,
    /// It is proved that no route has more moves.
    pub at_most: Option<u64>,
    /// The share of the work that is done, from 0 to 1.
    pub done: Option<f64>,
}
