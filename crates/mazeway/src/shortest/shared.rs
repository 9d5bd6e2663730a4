//! A table that is built once for all the clones of a solver, by whichever needs it first.
//!
//! A `OnceLock` alone will not do: the building may be stopped, and so may the wait for it.

use std::sync::{Arc, Condvar, Mutex, OnceLock};
use std::time::Duration;

use super::poller::Poller;
use crate::model::{Limit, lock};

/// How long a waiting thread sleeps between polls. Longer would make its stop later.
pub(super) const WAIT_PER_POLL: Duration = Duration::from_millis(10);

/// Allocates nothing until it is cloned or asked, which keeps a fresh solver free.
pub(super) struct Shared<T>(OnceLock<Arc<Slot<T>>>);

struct Slot<T> {
    state: Mutex<State<T>>,
    changed: Condvar,
}

enum State<T> {
    Missing,
    Building,
    Built(T),
}

impl<T: Clone> Shared<T> {
    pub(super) fn new() -> Self {
        Self(OnceLock::new())
    }

    /// Whether it has been cloned or asked.
    #[inline]
    pub(super) fn is_used(&self) -> bool {
        self.0.get().is_some()
    }

    /// The table, if it has been built.
    pub(super) fn get(&self) -> Option<T> {
        match &*lock(&self.0.get()?.state) {
            State::Built(table) => Some(table.clone()),
            State::Missing | State::Building => None,
        }
    }

    /// The table, which should be cheap to clone. If one thread's `build` is stopped, another's
    /// starts afresh. Neither `build` nor a poll runs under the lock.
    pub(super) fn get_or_build(
        &self,
        poller: &mut Poller,
        build: impl FnOnce(&mut Poller) -> Result<T, Limit>,
    ) -> Result<T, Limit> {
        let slot = self.slot();
        loop {
            let mut state = lock(&slot.state);
            match &*state {
                State::Built(table) => return Ok(table.clone()),
                State::Building => drop(slot.changed.wait_timeout(state, WAIT_PER_POLL)),
                State::Missing => {
                    *state = State::Building;
                    break;
                }
            }
            poller.poll()?;
        }
        let mut builder = Builder { slot, table: None };
        Ok(builder.table.insert(build(poller)?).clone())
    }

    fn slot(&self) -> &Arc<Slot<T>> {
        self.0.get_or_init(|| {
            Arc::new(Slot { state: Mutex::new(State::Missing), changed: Condvar::new() })
        })
    }
}

impl<T: Clone> Clone for Shared<T> {
    fn clone(&self) -> Self {
        Self(Arc::clone(self.slot()).into())
    }
}

/// Ends [`State::Building`] however the building ends, be it by a stop or a panic.
struct Builder<'a, T> {
    slot: &'a Slot<T>,
    table: Option<T>,
}

impl<T> Drop for Builder<'_, T> {
    fn drop(&mut self) {
        *lock(&self.slot.state) = self.table.take().map_or(State::Missing, State::Built);
        self.slot.changed.notify_all();
    }
}
