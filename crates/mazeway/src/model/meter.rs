//! A budget while it is being spent.

use std::sync::Arc;
#[cfg(test)]
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use super::checkpoint::{Checkpoint, Checkpoints};
use super::heartbeat::Heartbeat;
use super::memory::{Account, Claim};
use super::{Budget, CancelToken, Limit, Progress};

/// Steps of a tight loop between two looks at the clock: rare enough to cost nothing, frequent
/// enough to stop within milliseconds.
const STEPS_PER_POLL: usize = 4096;

/// The clock and the memory account of one question. Clones share them.
#[derive(Clone)]
pub(crate) struct Meter {
    shared: Arc<Shared>,
    account: Arc<Account>,
    /// Whether this work must leave some memory to other work.
    leaves_room: bool,
    seed: u64,
    /// Each ends a piece of work that this one is part of.
    dismissals: Vec<CancelToken>,
}

struct Shared {
    budget: Budget,
    started: Start,
    heartbeat: Option<Heartbeat>,
    checkpoints: Option<Checkpoints>,
    #[cfg(test)]
    polls_made: AtomicU64,
}

/// When the question began. The system's clock is read only if it is needed, since a browser has none.
enum Start {
    Untimed,
    System(Instant),
    Callers(Duration),
}

impl Meter {
    pub(crate) fn start(budget: &Budget) -> Self {
        let heartbeat = Heartbeat::of(budget);
        let checkpoints = budget.keeper.clone().map(Checkpoints::new);
        let is_watched = heartbeat.is_some() || checkpoints.is_some();
        let started = match &budget.clock {
            _ if budget.time == Duration::MAX && !is_watched => Start::Untimed,
            Some(clock) => Start::Callers(clock()),
            None => Start::System(Instant::now()),
        };
        let shared = Shared {
            budget: budget.clone(),
            started,
            heartbeat,
            checkpoints,
            #[cfg(test)]
            polls_made: AtomicU64::new(0),
        };
        let account = Arc::new(Account::new(budget.memory));
        let (shared, seed) = (Arc::new(shared), budget.seed);
        Self { shared, account, leaves_room: false, seed, dismissals: Vec::new() }
    }

    /// The same meter, for work that also stops once `dismissal` is used.
    pub(crate) fn until(&self, dismissal: &CancelToken) -> Self {
        let mut meter = self.clone();
        meter.dismissals.push(dismissal.clone());
        meter
    }

    /// The same meter, for work that grows until it is refused. It leaves some memory, so that
    /// other work is not refused in the meantime.
    pub(crate) fn leaving_room(&self) -> Self {
        Self { leaves_room: true, ..self.clone() }
    }

    /// Fails when the work must stop, and from then on. It may call the caller's functions, so no
    /// lock may be held.
    pub(crate) fn poll(&self) -> Result<(), Limit> {
        let Shared { budget, heartbeat, .. } = &*self.shared;
        #[cfg(test)]
        if budget.polls.is_some_and(|polls| self.shared.polls_made.fetch_add(1, Relaxed) >= polls) {
            return Err(Limit::Cancelled);
        }
        let elapsed = self.elapsed();
        let is_stopped = heartbeat.as_ref().is_some_and(|heartbeat| heartbeat.beat(elapsed));
        if is_stopped || budget.cancel.iter().chain(&self.dismissals).any(CancelToken::is_cancelled)
        {
            Err(Limit::Cancelled)
        } else if elapsed >= budget.time {
            Err(Limit::Time)
        } else {
            Ok(())
        }
    }

    /// [`Meter::poll`] for a tight loop that counts its steps.
    #[inline]
    pub(crate) fn poll_at(&self, step: usize) -> Result<(), Limit> {
        if step % STEPS_PER_POLL == STEPS_PER_POLL - 1 { self.poll() } else { Ok(()) }
    }

    /// Books memory, to be called before it is allocated.
    pub(crate) fn claim(&self, bytes: usize) -> Result<Claim, Limit> {
        self.claim_each(bytes, 1)
    }

    /// Books `bytes` for each of `count` things. The product need not fit a `usize`.
    pub(crate) fn claim_each(&self, count: usize, bytes: usize) -> Result<Claim, Limit> {
        let mut claim = Claim::new(&self.account, self.leaves_room);
        claim.resize_to((count as u64).saturating_mul(bytes as u64))?;
        Ok(claim)
    }

    /// The least memory that would have met a booking that was refused, if any was.
    pub(crate) fn shortage(&self) -> Option<u64> {
        self.account.shortage()
    }

    /// Whether the system had less memory to give than the budget allows.
    pub(crate) fn is_held_by_system(&self) -> bool {
        self.account.is_held_by_system()
    }

    pub(crate) fn threads(&self) -> usize {
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        match self.shared.budget.threads {
            0 => cores(),
            // Two are allowed even on one core, and asking for the cores takes a system call.
            few @ 1..=2 => few,
            many => many.min(cores().max(2)),
        }
    }

    pub(crate) fn seed(&self) -> u64 {
        self.seed
    }

    /// The same meter, for work that is done again and should go another way.
    pub(crate) fn reseeded(&self, seed: u64) -> Self {
        Self { seed, ..self.clone() }
    }

    /// Whether the method of this name may run. Only a benchmark turns any off.
    pub(crate) fn allows(&self, method: &str) -> bool {
        !self.shared.budget.methods_off.iter().any(|off| off == method)
    }

    /// Notes where the work stands, and tells the caller if that is due. No lock may be held.
    pub(crate) fn report(&self, progress: &Progress) {
        if let Some(heartbeat) = &self.shared.heartbeat {
            heartbeat.note(progress);
            heartbeat.beat(self.elapsed());
        }
    }

    /// Tells the caller what was noted last. No lock may be held.
    pub(crate) fn flush(&self) {
        if let Some(heartbeat) = &self.shared.heartbeat {
            heartbeat.flush();
        }
    }

    /// Hands the caller a checkpoint, if it keeps them. No lock may be held.
    pub(crate) fn checkpoint(&self, make: impl FnOnce() -> Checkpoint) {
        if let Some(checkpoints) = &self.shared.checkpoints {
            checkpoints.keep(make());
        }
    }

    /// [`Meter::checkpoint`] for a place that is passed often.
    pub(crate) fn checkpoint_if_due(&self, make: impl FnOnce() -> Option<Checkpoint>) {
        if let Some(checkpoints) = &self.shared.checkpoints {
            checkpoints.keep_if_due(|| self.elapsed(), make);
        }
    }

    /// [`Duration::MAX`] if there is no limit.
    pub(crate) fn time_left(&self) -> Duration {
        match self.shared.budget.time {
            Duration::MAX => Duration::MAX,
            time => time.saturating_sub(self.elapsed()),
        }
    }

    fn elapsed(&self) -> Duration {
        match (&self.shared.started, &self.shared.budget.clock) {
            (Start::System(started), _) => started.elapsed(),
            (Start::Callers(started), Some(clock)) => clock().saturating_sub(*started),
            _ => Duration::ZERO,
        }
    }
}
