//! The first pass over a slice of costs, which is the only one if all are small and whole.

use fearless_simd::{Level, dispatch, prelude::*, u16x32};

use super::PADDING;
use crate::model::{Bits, Limit};
use crate::planner::Weight;
use crate::planner::room::Room;

/// [`Weight::to_short`] of each cost.
pub(super) struct Shorts {
    /// Padded.
    pub(super) units: Vec<u16>,
    /// A bit for each that is not 0.
    pub(super) open: Bits,
    /// Of those that are not 0; 1 if there are none.
    pub(super) least: u16,
    pub(super) most: u16,
}

impl Shorts {
    pub(super) fn new<W: Into<Weight> + Copy>(costs: &[W]) -> Result<Self, Limit> {
        // The third byte is for the grid.
        Room::default().admit(costs.len(), size_of::<u16>() + 1)?;
        let mut units = vec![0; (costs.len() + PADDING).next_multiple_of(64)];
        let mut open = Bits::zeros(costs.len());
        let (least, most) =
            dispatch!(Level::new(), simd => convert(simd, costs, &mut units, &mut open));
        Ok(Self { units, open, least, most: most.max(least) })
    }
}

#[inline(always)]
fn convert<S: Simd, W: Into<Weight> + Copy>(
    simd: S,
    costs: &[W],
    units: &mut [u16],
    open: &mut Bits,
) -> (u16, u16) {
    /// Cells that are converted before they are read again. More would fall out of the cache.
    const BLOCK: usize = 4096;
    // Taking 1 away puts the walls last.
    let (mut below_least, mut most) = (u16x32::splat(simd, u16::MAX), u16x32::splat(simd, 0));
    for (block, (costs, units)) in costs.chunks(BLOCK).zip(units.chunks_mut(BLOCK)).enumerate() {
        for (units, &cost) in units.iter_mut().zip(costs) {
            *units = cost.into().to_short();
        }
        for word in 0..costs.len().div_ceil(64) {
            let mut walls = 0;
            for half in [0, 32] {
                let units = u16x32::from_slice(simd, &units[64 * word + half..][..32]);
                (below_least, most) = (below_least.min(units - 1), most.max(units));
                walls |= units.simd_eq(0).to_bitmask() << half;
            }
            open.set_window(block * BLOCK + 64 * word, !walls);
        }
    }
    (below_least.reduce_min().checked_add(1).unwrap_or(1), most.reduce_max())
}
