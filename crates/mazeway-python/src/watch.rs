//! Running work without the GIL, while Python can still hear of it and interrupt it.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};
use std::{panic, thread};

use mazeway::{Budget, Progress};
use pyo3::prelude::*;

/// The wait between two looks for a signal. Each takes the GIL, which a busy thread holds for 5 ms.
const SIGNAL_PERIOD: Duration = Duration::from_millis(40);
const DEFAULT_TIME: Duration = Duration::from_secs(60);

/// What a search may spend, and whom it tells of its progress.
#[derive(Clone)]
pub(crate) struct Limits {
    pub(crate) time: Duration,
    pub(crate) memory: Option<u64>,
    pub(crate) threads: usize,
    pub(crate) seed: u64,
    /// Called with the fields of a [`Progress`].
    pub(crate) progress: Option<Arc<Py<PyAny>>>,
}

impl Default for Limits {
    fn default() -> Self {
        Self { time: DEFAULT_TIME, memory: None, threads: 0, seed: 0, progress: None }
    }
}

/// The interpreter, as a running search sees it.
pub(crate) struct Watch {
    progress: Option<Arc<Py<PyAny>>>,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    next_look: Option<Instant>,
    /// From a signal handler or the progress function. It cancels the search.
    exception: Option<PyErr>,
}

impl Limits {
    pub(crate) fn untimed() -> Self {
        Self { time: Duration::MAX, ..Self::default() }
    }

    /// Runs `search` without the GIL. An exception that cancelled it takes its result's place.
    pub(crate) fn run<T: Send>(
        &self,
        py: Python<'_>,
        search: impl FnOnce(&Budget, &Watch) -> T + Send,
    ) -> PyResult<T> {
        let watch = Arc::new(Watch { progress: self.progress.clone(), state: Mutex::default() });
        let budget = Budget::default().time(self.time).threads(self.threads).seed(self.seed);
        let mut budget = self.memory.into_iter().fold(budget, Budget::memory);
        if self.progress.is_some() {
            let watch = watch.clone();
            budget = budget.on_progress(move |progress| watch.tell(progress));
        }
        let watched = watch.clone();
        let budget = budget.stop_when(move || watched.must_stop());
        let result = py.detach(|| search(&budget, &watch));
        let exception = lock(&watch.state).exception.take();
        exception.map_or(Ok(result), Err)
    }
}

impl Watch {
    pub(crate) fn tell(&self, progress: &Progress) {
        if let Some(function) = &self.progress {
            let fields = (progress.best, progress.at_most, progress.done);
            self.call(|py| function.call1(py, fields).map(drop));
        }
    }

    fn must_stop(&self) -> bool {
        let (now, mut state) = (Instant::now(), lock(&self.state));
        if now >= *state.next_look.get_or_insert(now + SIGNAL_PERIOD) {
            state.next_look = Some(now + SIGNAL_PERIOD);
            drop(state);
            self.call(|py| py.check_signals());
            state = lock(&self.state);
        }
        state.exception.is_some()
    }

    fn call(&self, function: impl FnOnce(Python<'_>) -> PyResult<()>) {
        if lock(&self.state).exception.is_none()
            && let Some(Err(exception)) = Python::try_attach(function)
        {
            lock(&self.state).exception = Some(exception);
        }
    }
}

/// Runs work that takes no budget. If it `may_be_long`, it gets a thread, which Ctrl-C leaves behind
/// to finish unseen.
pub(crate) fn unstoppable<T: Send + 'static>(
    py: Python<'_>,
    may_be_long: bool,
    work: impl FnOnce() -> T + Send + 'static,
) -> PyResult<T> {
    if !may_be_long {
        return Ok(py.detach(work));
    }
    let (sender, receiver) = mpsc::channel();
    let worker = thread::Builder::new().spawn(move || drop(sender.send(work())))?;
    py.detach(move || {
        loop {
            match receiver.recv_timeout(SIGNAL_PERIOD) {
                Ok(result) => return Ok(result),
                Err(RecvTimeoutError::Timeout) => {
                    Python::try_attach(|py| py.check_signals()).transpose()?;
                }
                Err(RecvTimeoutError::Disconnected) => {
                    panic::resume_unwind(worker.join().expect_err("only a panic sends nothing"))
                }
            }
        }
    })
}

/// Whether work that is linear in a maze of this size may take more than a few milliseconds.
pub(crate) fn is_large(rows: usize, cols: usize) -> bool {
    rows.saturating_mul(cols) > 1 << 16
}

/// No state under these locks is left half changed by a panic.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
