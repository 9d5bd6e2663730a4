//! What the fields of a state mean.
//!
//! A terminal has a *port* for each leg that it ends, and its field has a bit for each port in use.
//! Any other node's field is one of these:
//!
//! ```text
//! 0      free: no chosen link meets it
//! 1      full: two do
//! 2...   a tip: its strand leads to a terminal or a placed end, and this is the leg
//! then   an end of a strand: the other end's slot, above the section that the strand is in
//! ```

use super::region::Region;

pub(super) const FREE: u32 = 0;
pub(super) const FULL: u32 = 1;
const FIRST_TIP: u32 = 2;

/// The ports of a terminal.
pub(super) const ARRIVING: u32 = 1;
pub(super) const LEAVING: u32 = 2;

/// Where a strand ends, seen from its other end.
#[derive(Clone, Copy)]
pub(super) enum Far {
    /// The section is [`NONE`](crate::graph::NONE) while the strand has no link.
    Slot {
        slot: u16,
        section: u32,
    },
    Leg(u32),
}

impl Far {
    #[inline(always)]
    pub(super) fn is_at(self, other: u16) -> bool {
        matches!(self, Self::Slot { slot, .. } if slot == other)
    }
}

/// How strands are written in fields.
#[derive(Clone, Copy)]
pub(super) struct Code {
    first_end: u32,
    section_bits: u32,
}

impl Code {
    pub(super) fn new(region: &Region) -> Self {
        let section_bits = region.sections.len().next_power_of_two().ilog2();
        Self { first_end: FIRST_TIP + region.legs.len() as u32, section_bits }
    }

    /// No field is larger, with so many slots.
    pub(super) fn largest(self, slots: usize) -> u64 {
        u64::from(self.first_end) + ((slots as u64) << self.section_bits)
    }

    /// `None` for a node that is free or full.
    #[inline(always)]
    pub(super) fn read(self, field: u32) -> Option<Far> {
        Some(match field.checked_sub(self.first_end) {
            Some(end) => Far::Slot {
                slot: (end >> self.section_bits) as u16,
                section: end & ((1 << self.section_bits) - 1),
            },
            None => Far::Leg(field.checked_sub(FIRST_TIP)?),
        })
    }

    #[inline(always)]
    pub(super) fn write(self, far: Far, section: u32) -> u32 {
        match far {
            Far::Slot { slot, .. } => {
                self.first_end + (u32::from(slot) << self.section_bits | section)
            }
            Far::Leg(leg) => FIRST_TIP + leg,
        }
    }
}
