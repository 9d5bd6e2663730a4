//! Asks for memory before it is taken.

use std::time::Duration;

use crate::model::{Budget, Limit, Meter};

/// Less than this is never refused, since asking takes longer than a small question does.
const TRIFLE: usize = 1 << 16;
/// Up to here the system is not asked: that takes about 100 µs, or the time to fill a megabyte.
const SURELY_FREE: usize = 32 << 20;

/// The memory that one question may hold: that of its meter, or else whatever the system leaves.
#[derive(Clone, Copy, Default)]
pub(super) struct Room<'a>(Option<&'a Meter>);

impl<'a> Room<'a> {
    pub(super) fn of(meter: &'a Meter) -> Self {
        Self(Some(meter))
    }

    /// Fails unless there is room for `bytes` for each of `count` things.
    pub(super) fn admit(self, count: usize, bytes: usize) -> Result<(), Limit> {
        match (self.0, count.saturating_mul(bytes)) {
            (_, ..=TRIFLE) | (None, ..=SURELY_FREE) => Ok(()),
            (Some(meter), _) => meter.claim_each(count, bytes).map(drop),
            (None, _) => {
                let unlimited = Budget::default().time(Duration::MAX).memory(u64::MAX);
                Meter::start(&unlimited).claim_each(count, bytes).map(drop)
            }
        }
    }

    /// An empty vector with room for `count` items, while so many bytes are held `elsewhere`.
    pub(super) fn vec<T>(self, count: usize, elsewhere: usize) -> Result<Vec<T>, Limit> {
        let mut items = Vec::new();
        self.reserve(&mut items, count, elsewhere)?;
        Ok(items)
    }

    /// Lets `items` take `more` without growing, while so many bytes are held `elsewhere`.
    #[inline]
    pub(super) fn reserve<T>(
        self,
        items: &mut Vec<T>,
        more: usize,
        elsewhere: usize,
    ) -> Result<(), Limit> {
        if items.capacity() - items.len() >= more {
            return Ok(());
        }
        let more = more.max(items.len());
        self.admit(size_of::<T>().saturating_mul(items.len() + more).saturating_add(elsewhere), 1)?;
        items.try_reserve_exact(more).map_err(|_| Limit::Memory)
    }
}
