//! Brings slabs up to date with one cell that has been opened or blocked.
//!
//! The cell's row gets its new runs. The slabs that passed through the old ones are dissolved, and
//! their runs are stacked again. No new slab crosses from one band of rows into the next, so a
//! second change nearby has little to stack, however tall the first slabs were.

use std::ops::Range;

use super::{Border, Door, MOST_DOORS_OF_A_RUN, NO_SLAB, Run, Slabs};
use crate::model::Cell;
use crate::shortest::cone::{Columns, Crossing};

/// The rows of a band. More make a repair slower, and fewer give a search more doors to pass.
const BAND: usize = 32;

/// The lists are packed again when they have doubled and grown by this too. Less would pack a
/// small map's too often.
const LEAST_WASTE: usize = 1024;

/// A run, by its row and its index.
type Place = (usize, usize);

/// What repairs keep between them.
#[derive(Clone, Default)]
pub(super) struct Repairs {
    /// Numbers of dissolved slabs that no run names any more.
    free: Vec<u32>,
    /// Those that some run may still name, in the repair under way.
    dissolved: Vec<u32>,
    /// Runs that may be in no slab.
    loose: Vec<Place>,
    /// Borders whose doors are to be listed, each with its run.
    unlinked: Vec<(u32, Place)>,
    /// The length of the lists when they last had no waste, or 0 before the first repair.
    packed: usize,
}

impl Slabs {
    /// Opens `cell` if it was blocked, and blocks it if it was open. Gives the steps of work, or
    /// `None` if the slabs have passed a limit of [`Slabs::new`] and are of no more use.
    pub(in crate::shortest) fn flip(&mut self, cell: Cell) -> Option<usize> {
        let before = self.length();
        if self.repairs.packed == 0 {
            self.repairs.packed = before;
        }
        let (row, col) = (cell.row, cell.col as i32);
        self.replace_runs(row, col);
        // Only in the cell's column has an overlap with the next row come or gone.
        let beside = [0, 1].map(|side| {
            let next = self.next_row(row, side)?;
            let index = self.overlapping(next, Columns { low: col, high: col }).next()?;
            let slab = self.runs[index].slab;
            if self.rows_of(slab).contains(&row) {
                self.dissolve(slab);
            }
            self.repairs.loose.push((next, index));
            Some((next, index))
        });
        while let Some((row, index)) = self.repairs.loose.pop() {
            if self.rows_of(self.runs[index].slab).is_empty() {
                self.grow((row, index));
            }
        }
        for (side, place) in beside.into_iter().enumerate() {
            if let Some(place) = place.filter(|place| !self.spans(place.1, row)) {
                self.mark_unlinked(place, 1 - side);
            }
        }
        while let Some((border, place)) = self.repairs.unlinked.pop() {
            self.link(border, place)?;
        }
        self.repairs.free.append(&mut self.repairs.dissolved);

        let mut steps = self.length() - before;
        if self.length() > 2 * self.repairs.packed + LEAST_WASTE {
            steps += self.pack();
        }
        (self.count() - self.repairs.free.len() <= self.most_parts).then_some(steps)
    }

    /// About so many flips take as long as building the slabs afresh.
    pub(in crate::shortest) fn flips_per_build(&self) -> usize {
        self.runs.len() / BAND + 1
    }

    /// Splits the run that has `col`, or else joins the runs beside it.
    fn replace_runs(&mut self, row: usize, col: i32) {
        let old = self.overlapping(row, Columns { low: col - 1, high: col + 1 });
        let (mut span, mut was_open) = (Columns { low: col, high: col }, false);
        for index in old.clone() {
            let Run { columns: Columns { low, high }, slab } = self.runs[index];
            self.dissolve(slab);
            span = Columns { low: span.low.min(low), high: span.high.max(high) };
            was_open |= (low..=high).contains(&col);
        }
        let halves = [Columns { high: col - 1, ..span }, Columns { low: col + 1, ..span }];
        let new = if was_open { &halves[..] } else { &[span] };
        let new = new.iter().filter(|run| run.low <= run.high);

        let Range { start, end } = wide(&self.rows[row]);
        let count = new.clone().count();
        let mut first = start;
        if count > old.len() {
            // The row has outgrown its place, so it moves to the end of the list.
            first = self.runs.len();
            self.runs.extend_from_within(start..end);
            self.runs.push(Run { columns: span, slab: NO_SLAB });
        }
        let at = first + old.start - start;
        self.runs.copy_within(old.end..end, at + count);
        self.rows[row] = first as u32..(at + count + end - old.end) as u32;
        for (index, &columns) in (at..).zip(new) {
            self.runs[index] = Run { columns, slab: NO_SLAB };
            self.repairs.loose.push((row, index));
        }
    }

    fn dissolve(&mut self, slab: u32) {
        if !self.rows_of(slab).is_empty() {
            let top = 2 * slab as usize;
            self.borders[top + 1].row = self.borders[top].row - 1;
            (self.borders[top].doors, self.borders[top + 1].doors) = (0..0, 0..0);
            self.repairs.dissolved.push(slab);
        }
    }

    /// Makes a slab of the run at `seed` and all that stack with it.
    fn grow(&mut self, seed: Place) {
        let mut stack = [0; BAND];
        stack[seed.0 % BAND] = seed.1;
        let ends = [0, 1].map(|side| {
            let mut end = seed;
            while let Some((row, index)) = self.stacks_with(end, side) {
                (stack[row % BAND], end) = (index, (row, index));
            }
            end
        });
        let stack = &stack[ends[0].0 % BAND..=ends[1].0 % BAND];

        let slab = self.repairs.free.pop().unwrap_or_else(|| {
            let empty = Border::flat(0, Columns { low: 0, high: 0 });
            self.borders.extend([empty.clone(), empty]);
            self.slab_starts.push(0);
            self.slab_starts.len() as u32 - 1
        });
        self.slab_starts[slab as usize] = self.stacked.len() as u32;
        let mut crossing = Crossing::flat(self.runs[stack[0]].columns);
        let mut dissolved = NO_SLAB;
        for (height, &index) in stack.iter().enumerate() {
            let Run { columns, slab: old } = self.runs[index];
            if old != dissolved {
                self.dissolve(old);
                dissolved = old;
            }
            self.runs[index].slab = slab;
            self.stacked.push(columns);
            if height > 0 {
                crossing = crossing.then(columns.common(self.runs[stack[height - 1]].columns));
            }
        }
        for (side, crossing) in [crossing, crossing.reversed()].into_iter().enumerate() {
            let border = Border { row: ends[side].0 as i32, crossing, doors: 0..0 };
            self.borders[2 * slab as usize + side] = border;
        }
        for (side, (row, index)) in ends.into_iter().enumerate() {
            self.repairs.unlinked.push((2 * slab + side as u32, (row, index)));
            let Some(next) = self.next_row(row, side) else { continue };
            for index in self.overlapping(next, self.runs[index].columns) {
                if self.rows_of(self.runs[index].slab).is_empty() {
                    self.repairs.loose.push((next, index));
                } else {
                    self.mark_unlinked((next, index), 1 - side);
                }
            }
        }
    }

    /// The run above (side 0) or below (side 1), if it is in the same band and the two overlap
    /// nothing else in each other's rows.
    #[inline(always)]
    fn stacks_with(&self, (row, index): Place, side: usize) -> Option<Place> {
        let next = self.next_row(row, side).filter(|next| next / BAND == row / BAND)?;
        let others = self.overlapping(next, self.runs[index].columns);
        let other = (others.len() == 1).then(|| self.runs[others.start].columns)?;
        let own = wide(&self.rows[row]);
        let forks = index > own.start && self.runs[index - 1].columns.high >= other.low
            || index + 1 < own.end && self.runs[index + 1].columns.low <= other.high;
        (!forks).then_some((next, others.start))
    }

    fn mark_unlinked(&mut self, place: Place, side: usize) {
        let entry = (2 * self.runs[place.1].slab + side as u32, place);
        if !self.repairs.unlinked.iter().rev().take(BAND).any(|other| other.0 == entry.0) {
            self.repairs.unlinked.push(entry);
        }
    }

    /// Lists the doors of `border` afresh, unless its slab has been dissolved since it was marked.
    /// `None` if they are too many.
    fn link(&mut self, border: u32, (row, index): Place) -> Option<()> {
        let (side, Run { columns, slab }) = (border as usize % 2, self.runs[index]);
        if slab != border / 2 {
            return Some(());
        }
        let first = self.doors.len() as u32;
        let others = self.next_row(row, side).map_or(0..0, |next| self.overlapping(next, columns));
        if others.len() > MOST_DOORS_OF_A_RUN {
            return None;
        }
        self.doors.extend(self.runs[others].iter().map(|other| {
            let mut borders = [2 * other.slab + 1 - side as u32; 2];
            borders[side] = border;
            Door { gap: columns.common(other.columns), borders }
        }));
        self.borders[border as usize].doors = first..self.doors.len() as u32;
        Some(())
    }

    /// Drops what earlier repairs have left unused, and gives the length of the rest.
    #[cold]
    fn pack(&mut self) -> usize {
        self.runs = packed(&self.runs, self.rows.iter_mut());
        self.doors = packed(&self.doors, self.borders.iter_mut().map(|border| &mut border.doors));
        let mut stacked = Vec::with_capacity(self.runs.len());
        for slab in 0..self.count() {
            let start = std::mem::replace(&mut self.slab_starts[slab], stacked.len() as u32);
            stacked.extend(&self.stacked[start as usize..][..self.rows_of(slab as u32).len()]);
        }
        self.stacked = stacked;
        self.repairs.packed = self.length();
        self.repairs.packed
    }

    fn length(&self) -> usize {
        self.runs.len() + self.doors.len() + self.stacked.len() + self.rows.len()
    }

    /// Empty if `slab` is dissolved, or is [`NO_SLAB`].
    #[inline]
    fn rows_of(&self, slab: u32) -> Range<usize> {
        match self.borders.as_chunks().0.get(slab as usize) {
            Some([top, bottom]) => top.row as usize..(bottom.row + 1) as usize,
            None => 0..0,
        }
    }

    /// Whether the slab of run `index` has a run in `row`.
    fn spans(&self, index: usize, row: usize) -> bool {
        self.rows_of(self.runs[index].slab).contains(&row)
    }

    /// The row above (side 0) or below (side 1).
    #[inline]
    fn next_row(&self, row: usize, side: usize) -> Option<usize> {
        Some((row + 2 * side).wrapping_sub(1)).filter(|&next| next < self.rows.len())
    }

    /// The indices of the runs of `row` that have any of `columns`.
    #[inline(always)]
    fn overlapping(&self, row: usize, columns: Columns) -> Range<usize> {
        let indices = wide(&self.rows[row]);
        let runs = &self.runs[indices.clone()];
        let first = runs.partition_point(|run| run.columns.high < columns.low);
        let count = runs[first..].iter().take_while(|run| run.columns.low <= columns.high).count();
        indices.start + first..indices.start + first + count
    }
}

fn wide(range: &Range<u32>) -> Range<usize> {
    range.start as usize..range.end as usize
}

/// The `items` that `ranges` name, one range after another, to which the ranges are moved.
fn packed<'a, T: Copy>(items: &[T], ranges: impl Iterator<Item = &'a mut Range<u32>>) -> Vec<T> {
    let mut kept = Vec::new();
    for range in ranges {
        let start = kept.len() as u32;
        kept.extend_from_slice(&items[wide(range)]);
        *range = start..kept.len() as u32;
    }
    kept
}
