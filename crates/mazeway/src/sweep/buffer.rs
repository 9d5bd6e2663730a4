//! Vectors whose memory is booked, and that never hold up a stop.

use std::ops::{Deref, DerefMut};

use crate::model::{Claim, Limit, Meter};

/// Bytes written between two polls: a few milliseconds, even on pages not yet mapped.
const BYTES_PER_POLL: usize = 4 << 20;

/// A vector that must be given room with [`Buffer::make_room`] before it grows.
pub(super) struct Buffer<T> {
    items: Vec<T>,
    claim: Claim,
}

impl<T> Buffer<T> {
    pub(super) fn new(meter: &Meter) -> Result<Self, Limit> {
        Self::with_room(0, meter)
    }

    pub(super) fn with_room(items: usize, meter: &Meter) -> Result<Self, Limit> {
        let mut buffer = Self { items: Vec::new(), claim: meter.claim(0)? };
        buffer.make_room(items)?;
        Ok(buffer)
    }

    /// Makes room for `total` items in all.
    #[inline]
    pub(super) fn make_room(&mut self, total: usize) -> Result<(), Limit> {
        if total <= self.items.capacity() { Ok(()) } else { self.grow(total) }
    }

    #[inline]
    pub(super) fn push_with_room(&mut self, item: T) -> Result<(), Limit> {
        self.make_room(self.items.len() + 1)?;
        self.items.push(item);
        Ok(())
    }

    #[cold]
    fn grow(&mut self, total: usize) -> Result<(), Limit> {
        let total = total.max(self.items.capacity().saturating_add(self.items.capacity() / 4));
        self.claim.resize_to((total as u64).saturating_mul(size_of::<T>() as u64))?;
        self.items.try_reserve_exact(total - self.items.len()).map_err(|_| self.claim.refused())
    }

    /// Appends what `item` gives until there are `total` items.
    #[inline]
    pub(super) fn pad(
        &mut self,
        total: usize,
        item: impl Fn() -> T,
        meter: &Meter,
    ) -> Result<(), Limit> {
        self.make_room(total)?;
        loop {
            let next = total.min(self.items.len() + BYTES_PER_POLL / size_of::<T>());
            self.items.resize_with(next, &item);
            if next == total {
                return Ok(());
            }
            meter.poll()?;
        }
    }

    pub(super) fn copy_of(items: &[T], meter: &Meter) -> Result<Self, Limit>
    where
        T: Copy,
    {
        let mut buffer = Self::with_room(items.len(), meter)?;
        for chunk in items.chunks(BYTES_PER_POLL / size_of::<T>()) {
            meter.poll()?;
            buffer.extend_from_slice(chunk);
        }
        Ok(buffer)
    }
}

impl<T> Deref for Buffer<T> {
    type Target = Vec<T>;

    fn deref(&self) -> &Vec<T> {
        &self.items
    }
}

impl<T> DerefMut for Buffer<T> {
    fn deref_mut(&mut self) -> &mut Vec<T> {
        &mut self.items
    }
}
