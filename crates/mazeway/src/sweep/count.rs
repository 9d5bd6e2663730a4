//! Counting the routes through a block: rows of one big number an entry.

use std::ops::RangeInclusive;

use num_bigint::BigUint;

use super::cycle::Cursor;
use super::driven::Boxed;
use super::engine::uncapped;
use super::limbs::{Limbs, add_counts, add_multiple, number};
use super::plan::Plan;
use super::rows::{Rows, Tally};
use super::series::Series;
use crate::graph::Network;
use crate::model::{Limit, Meter};

/// The routes through `block` of each length in `wanted`; with `None`, all of them as one total.
/// `report` is told the share of the work that is done.
pub(crate) fn count(
    block: &Network,
    plan: &Plan,
    wanted: Option<RangeInclusive<u64>>,
    report: &dyn Fn(f64),
    meter: &Meter,
) -> Result<Series, Limit> {
    let sweep = Cursor::sweep(block, plan, Limbs::new(), wanted, u64::MAX, meter)?;
    let (mut expected, mut work_done) = (plan.expected_states(block), 0.0);
    series(sweep, || {
        work_done += expected.next().unwrap_or(0.0);
        report(work_done / plan.work() as f64);
    })
}

impl Tally for Limbs {
    #[inline]
    fn words(&self, entries: usize) -> usize {
        entries * self.count
    }

    fn make_room<S>(
        &mut self,
        rows: &mut Rows<S>,
        growth: u64,
        meter: &Meter,
    ) -> Result<(), Limit> {
        let before = self.count;
        self.prepare(growth, |limbs| {
            let mut chunks = rows.words.chunks(limbs.words(1 + (1 << 18) / limbs.count));
            chunks.try_fold(0, |sum, counts| {
                meter.poll().map(|()| sum + limbs.units(counts, |&word| word))
            })
        })?;
        if self.count > before { widen(rows, before, self.count, meter) } else { Ok(()) }
    }

    #[inline]
    fn add(&self, into: &mut [u64], from: &[u64], shift: isize, ways: u64) {
        let skipped = |entries: isize| self.words(entries.max(0) as usize);
        if let (Some(into), Some(from)) =
            (into.get_mut(skipped(shift)..), from.get(skipped(-shift)..))
        {
            match ways {
                1 => add_counts(self.count, into, from, |&word| word),
                _ => add_multiple(into, from, ways),
            }
        }
    }

    fn entry(&self, row: &[u64], index: usize, _last: usize) -> BigUint {
        number(row[self.words(index)..self.words(index + 1)].iter().copied())
    }
}

/// The counts that `sweep`, which has no cap, ends with. `stepped` is called after each step.
pub(super) fn series(mut sweep: Boxed, mut stepped: impl FnMut()) -> Result<Series, Limit> {
    while sweep.steps_left() > 0 {
        uncapped(sweep.step())?;
        stepped();
    }
    let meter = &sweep.engine().meter.clone();
    let mut series = Series::new(meter)?;
    for (index, (moves, count)) in sweep.entries().enumerate() {
        meter.poll_at(index)?;
        series.add(moves.into(), count)?;
    }
    Ok(series)
}

/// Gives every count more limbs. The last moves first, so that none is overwritten.
fn widen<S>(rows: &mut Rows<S>, before: usize, after: usize, meter: &Meter) -> Result<(), Limit> {
    let counts = rows.words.len() / before;
    rows.words.pad(counts * after, || 0, meter)?;
    for count in (0..counts).rev() {
        meter.poll_at(count)?;
        rows.words.copy_within(count * before..(count + 1) * before, count * after);
        rows.words[count * after + before..(count + 1) * after].fill(0);
    }
    for (index, first) in rows.firsts.iter_mut().enumerate() {
        meter.poll_at(index)?;
        *first = *first / before * after;
    }
    Ok(())
}
