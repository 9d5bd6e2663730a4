//! Counts the steps of searches, and polls for a stop after every few thousand.
//!
//! The count runs on from one search to the next, so a stream of short searches is polled as
//! steadily as one long search, and none of them pays for a look at the clock.

use crate::model::Limit;

/// A step is a move, a tile, a door or a word of a table: from 1 to about 100 ns. More steps
/// between polls would make a stop later, and fewer would spend time on the clock.
pub(super) const STEPS_PER_POLL: usize = 1 << 14;

/// Fails when the work must stop, as [`Meter::poll`](crate::model::Meter::poll) does.
type Poll<'a> = &'a dyn Fn() -> Result<(), Limit>;

pub(crate) struct Poller<'a> {
    poll: Poll<'a>,
    /// Steps until the next poll, which is due when this is negative.
    left: isize,
    /// The steps counted so far, plus `left`.
    due: u64,
    #[cfg(test)]
    interval: usize,
}

impl<'a> Poller<'a> {
    #[inline]
    pub(crate) fn new(poll: Poll<'a>) -> Self {
        Self {
            poll,
            left: STEPS_PER_POLL as isize,
            due: STEPS_PER_POLL as u64,
            #[cfg(test)]
            interval: STEPS_PER_POLL,
        }
    }

    /// Polls at every count, so that a test can stop a search anywhere.
    #[cfg(test)]
    pub(crate) fn eager(poll: Poll<'a>) -> Self {
        Self { poll, left: 0, due: 0, interval: 0 }
    }

    /// Counts work, of no more steps than a grid may have cells, and polls if that is due.
    #[inline(always)]
    pub(crate) fn count(&mut self, steps: usize) -> Result<(), Limit> {
        self.left -= steps as isize;
        if self.left < 0 { self.poll() } else { Ok(()) }
    }

    #[cold]
    #[inline(never)]
    pub(crate) fn poll(&mut self) -> Result<(), Limit> {
        #[cfg(test)]
        let interval = self.interval;
        #[cfg(not(test))]
        let interval = STEPS_PER_POLL;
        (self.due, self.left) = (self.steps() + interval as u64, interval as isize);
        (self.poll)()
    }

    /// What `work` gives, unless it takes over `steps`, which should be no more than a few polls'.
    #[inline]
    pub(super) fn attempt<T>(
        &mut self,
        steps: usize,
        work: impl FnOnce(&mut Poller) -> Result<T, Limit>,
    ) -> Result<Option<T>, Limit> {
        let mut brief =
            Poller { left: steps as isize, due: steps as u64, ..Poller::new(&|| Err(Limit::Time)) };
        let outcome = work(&mut brief).ok();
        self.count(brief.steps() as usize)?;
        Ok(outcome)
    }

    /// The steps that may pass before the next poll is due.
    #[inline]
    pub(super) fn steps_to_poll(&self) -> usize {
        self.left as usize
    }

    /// All the steps counted: a measure of time that needs no clock.
    pub(super) fn steps(&self) -> u64 {
        self.due.wrapping_sub(self.left as u64)
    }
}

/// Runs `work` with a poller that never stops it.
#[inline]
pub(crate) fn unlimited<T>(work: impl FnOnce(&mut Poller) -> Result<T, Limit>) -> T {
    work(&mut Poller::new(&|| Ok(()))).unwrap_or_else(|_| unreachable!("nothing stops this work"))
}
