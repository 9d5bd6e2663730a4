//! Lines on standard output that are seen as they come, yet take few writes when they come fast.

use std::fmt::Display;
use std::io::{self, BufWriter, Stdout, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use mazeway::Budget;

/// The longest that a line waits for others to join it.
const LONGEST_WAIT: Duration = Duration::from_millis(20);
/// What a pipe holds on Linux.
const BUFFER_BYTES: usize = 1 << 16;

pub(crate) struct Stream(Arc<Mutex<Buffer>>);

struct Buffer {
    out: BufWriter<Stdout>,
    /// Lines are held back until then.
    due: Instant,
    /// That of a write in the middle of a search.
    failure: Option<io::Error>,
}

impl Stream {
    pub(crate) fn new() -> Self {
        let out = BufWriter::with_capacity(BUFFER_BYTES, io::stdout());
        Self(Arc::new(Mutex::new(Buffer { out, due: Instant::now(), failure: None })))
    }

    /// Has a search under `budget` send the lines that are waiting, and stop if it cannot.
    pub(crate) fn tended_by(&self, budget: Budget) -> Budget {
        let stream = Self(Arc::clone(&self.0));
        budget.stop_when(move || {
            let mut buffer = stream.buffer();
            buffer.failure = buffer.failure.take().or_else(|| buffer.send_if_due().err());
            buffer.failure.is_some()
        })
    }

    pub(crate) fn line(&self, text: impl Display) -> io::Result<()> {
        let mut buffer = self.buffer();
        buffer.failure.take().map_or(Ok(()), Err)?;
        writeln!(buffer.out, "{text}")?;
        buffer.send_if_due()
    }

    pub(crate) fn finish(self) -> io::Result<()> {
        let mut buffer = self.buffer();
        buffer.failure.take().map_or_else(|| buffer.out.flush(), Err)
    }

    fn buffer(&self) -> MutexGuard<'_, Buffer> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Buffer {
    fn send_if_due(&mut self) -> io::Result<()> {
        let now = Instant::now();
        if now < self.due || self.out.buffer().is_empty() {
            return Ok(());
        }
        self.due = now + LONGEST_WAIT;
        self.out.flush()
    }
}
