//! Divides an open map into slabs, each of which a route can cross in one calculation. Robotics
//! knows this as the boustrophedon decomposition.
//!
//! A run is a row's longest stretch of open cells. A slab is a stack of runs that neither forks
//! nor joins. Its top and bottom runs are its borders, and where two slabs overlap is a door.
//!
//! ```text
//! a a a a a a #      Slab a has a door to b and one to c, and those have one each to d.
//! # a a a a a a
//! b b # # c c c
//! b b b # # c c
//! # d d d d d #
//! ```

mod repair;

use std::ops::Range;

use super::cone::{Columns, Crossing};
use super::poller::{Poller, STEPS_PER_POLL};
use crate::model::{Cell, Grid, Limit};
use repair::Repairs;

/// A search may look at all the doors of a run for each of its cells, so this bounds its work.
const MOST_DOORS_OF_A_RUN: usize = 64;

const NO_SLAB: u32 = u32::MAX;

/// The top run of slab `s` is border `2 * s`, and its bottom run is border `2 * s + 1`.
#[derive(Clone)]
pub(super) struct Border {
    pub(super) row: i32,
    /// The way to the slab's other border.
    pub(super) crossing: Crossing,
    doors: Range<u32>,
}

impl Border {
    /// Either border of a slab of one run, without doors.
    fn flat(row: usize, run: Columns) -> Self {
        Self { row: row as i32, crossing: Crossing::flat(run), doors: 0..0 }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Door {
    pub(super) gap: Columns,
    /// The border below the door, which is a top, and the border above, which is a bottom.
    pub(super) borders: [u32; 2],
}

#[derive(Clone, Copy)]
struct Run {
    columns: Columns,
    slab: u32,
}

/// Two runs of neighbouring rows, by their indices, and their common columns.
#[derive(Clone, Copy)]
struct Overlap {
    upper: usize,
    lower: usize,
    gap: Columns,
}

/// Searches only read this, so threads share it.
#[derive(Clone)]
pub(super) struct Slabs {
    pub(super) borders: Vec<Border>,
    /// Those of a border lie together, from left to right, as they do in reading order.
    doors: Vec<Door>,
    /// Likewise those of a row, whose indices `rows` has.
    runs: Vec<Run>,
    rows: Vec<Range<u32>>,
    /// The runs again, slab by slab from the top down, with the index of each slab's first.
    stacked: Vec<Columns>,
    slab_starts: Vec<u32>,
    most_parts: usize,
    repairs: Repairs,
}

impl Slabs {
    /// Walls between cells are not seen. `None` if it has more than `most_parts` slabs and doors,
    /// or a run with too many doors.
    pub(super) fn new(
        grid: &Grid,
        most_parts: usize,
        poller: &mut Poller,
    ) -> Result<Option<Self>, Limit> {
        let mut slabs = Self {
            borders: Vec::new(),
            doors: Vec::new(),
            runs: Vec::new(),
            rows: Vec::with_capacity(grid.rows()),
            stacked: Vec::new(),
            slab_starts: Vec::new(),
            most_parts,
            repairs: Repairs::default(),
        };
        let (mut above, mut overlaps) = (0..0, Vec::new());
        for row in 0..grid.rows() {
            // One row can have millions of runs, so it is polled several times.
            push_runs(grid, row, &mut slabs.runs, poller)?;
            let here = above.end..slabs.runs.len();
            slabs.rows.push(here.start as u32..here.end as u32);
            find_overlaps(&slabs.runs, above, here.clone(), &mut overlaps);
            poller.count(here.len())?;
            slabs.extend_slabs(&mut overlaps);
            poller.count(here.len())?;
            slabs.start_slabs(row, here.clone(), poller)?;
            if !slabs.add_doors(&overlaps) || slabs.count() + slabs.doors.len() > most_parts {
                return Ok(None);
            }
            above = here;
        }
        slabs.stack_runs(poller)?;
        Ok(Some(slabs))
    }

    /// Slabs within the same limits, for a grid that has changed.
    pub(super) fn afresh(&self, grid: &Grid, poller: &mut Poller) -> Result<Option<Self>, Limit> {
        Self::new(grid, self.most_parts, poller)
    }

    /// The slabs, with any that a repair has dissolved.
    pub(super) fn count(&self) -> usize {
        self.borders.len() / 2
    }

    pub(super) fn doors(&self, border: usize) -> &[Door] {
        let doors = &self.borders[border].doors;
        &self.doors[doors.start as usize..doors.end as usize]
    }

    /// The slab of an open cell.
    pub(super) fn slab_at(&self, cell: Cell) -> usize {
        let row = &self.rows[cell.row];
        let runs = &self.runs[row.start as usize..row.end as usize];
        runs[runs.partition_point(|run| run.columns.high < cell.col as i32)].slab as usize
    }

    /// A slab's runs from row `top` to row `bottom`.
    pub(super) fn runs(&self, slab: usize, top: i32, bottom: i32) -> &[Columns] {
        let first = self.slab_starts[slab] as usize + (top - self.borders[2 * slab].row) as usize;
        &self.stacked[first..=first + (bottom - top) as usize]
    }

    /// Leaves only doors in `overlaps`. The lower run of any other joins the slab above.
    fn extend_slabs(&mut self, overlaps: &mut Vec<Overlap>) {
        let share_a_run = |a: &Overlap, b: &Overlap| a.upper == b.upper || a.lower == b.lower;
        let (mut doors, mut follows_door) = (0, false);
        for index in 0..overlaps.len() {
            let overlap = overlaps[index];
            let leads_door =
                overlaps.get(index + 1).is_some_and(|next| share_a_run(&overlap, next));
            if follows_door || leads_door {
                overlaps[doors] = overlap;
                doors += 1;
            } else {
                let slab = self.runs[overlap.upper].slab;
                self.runs[overlap.lower].slab = slab;
                let top = &mut self.borders[2 * slab as usize];
                top.crossing = top.crossing.then(overlap.gap);
                self.borders[2 * slab as usize + 1].row += 1;
            }
            follows_door = leads_door;
        }
        overlaps.truncate(doors);
    }

    /// Starts a slab at each of `runs` that has none.
    fn start_slabs(
        &mut self,
        row: usize,
        runs: Range<usize>,
        poller: &mut Poller,
    ) -> Result<(), Limit> {
        for run in self.runs[runs].iter_mut().filter(|run| run.slab == NO_SLAB) {
            run.slab = (self.borders.len() / 2) as u32;
            let border = Border::flat(row, run.columns);
            self.borders.extend([border.clone(), border]);
            poller.count(1)?;
        }
        Ok(())
    }

    /// False if some run gets too many.
    fn add_doors(&mut self, overlaps: &[Overlap]) -> bool {
        overlaps.iter().all(|&Overlap { upper, lower, gap }| {
            let borders = [2 * self.runs[lower].slab, 2 * self.runs[upper].slab + 1];
            self.doors.push(Door { gap, borders });
            let count = self.doors.len() as u32;
            borders.into_iter().all(|border| {
                let doors = &mut self.borders[border as usize].doors;
                *doors = count - doors.len() as u32 - 1..count;
                doors.len() <= MOST_DOORS_OF_A_RUN
            })
        })
    }

    /// Finishes every slab, now that its height is known.
    fn stack_runs(&mut self, poller: &mut Poller) -> Result<(), Limit> {
        let mut count = 0;
        for [top, bottom] in self.borders.as_chunks_mut().0 {
            bottom.crossing = top.crossing.reversed();
            count += (bottom.row - top.row + 1) as u32;
            self.slab_starts.push(count);
            poller.count(1)?;
        }
        self.stacked = vec![Columns { low: 0, high: 0 }; self.runs.len()];
        for runs in self.runs.rchunks(STEPS_PER_POLL) {
            poller.count(runs.len())?;
            for run in runs.iter().rev() {
                let start = &mut self.slab_starts[run.slab as usize];
                *start -= 1;
                self.stacked[*start as usize] = run.columns;
            }
        }
        Ok(())
    }
}

fn push_runs(
    grid: &Grid,
    row: usize,
    runs: &mut Vec<Run>,
    poller: &mut Poller,
) -> Result<(), Limit> {
    let cols = grid.cols();
    let (mut low, mut carry) = (None, 0);
    // The window that holds column `cols` closes a run at the right edge.
    for left in (0..=cols).step_by(64) {
        poller.count(1)?;
        let inside = !u64::MAX.unbounded_shl((cols - left) as u32);
        let open = grid.open_plane().window(row * cols + left) & inside;
        let mut changes = open ^ (open << 1 | carry);
        carry = open >> 63;
        while changes != 0 {
            let col = left as i32 + changes.trailing_zeros() as i32;
            changes &= changes - 1;
            match low.take() {
                Some(low) => {
                    runs.push(Run { columns: Columns { low, high: col - 1 }, slab: NO_SLAB })
                }
                None => low = Some(col),
            }
        }
    }
    Ok(())
}

/// Lists, from left to right, the overlaps of the runs of two rows.
fn find_overlaps(runs: &[Run], above: Range<usize>, below: Range<usize>, found: &mut Vec<Overlap>) {
    found.clear();
    let (mut upper, mut lower) = (above.start, below.start);
    while upper < above.end && lower < below.end {
        let (a, b) = (runs[upper].columns, runs[lower].columns);
        let gap = a.common(b);
        if gap.low <= gap.high {
            found.push(Overlap { upper, lower, gap });
        }
        upper += usize::from(a.high <= b.high);
        lower += usize::from(b.high <= a.high);
    }
}
