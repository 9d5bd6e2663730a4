//! Decides when to build the tables: once searches have cost as much more than lookups would have
//! as the building costs. As in the ski-rental problem, no run of questions then takes much over
//! twice the time of the better choice. All costs are in the steps of a search.

use super::{MOST_CELLS, MOST_JUNCTIONS};
use crate::model::{Grid, Meter};

/// What building costs, as measured on mazes and random maps. Less would build sooner.
const STEPS_PER_CELL: u64 = 4;
const STEPS_PER_LOOP: u64 = 1000;
const LEAST_STEPS: u64 = 1 << 13;

/// What a distance costs to look up, alone and for the square root of the junctions, and how many
/// of those a route costs. Less would use the tables for shorter routes.
pub(super) const STEPS_PER_LOOKUP: usize = 32;
const STEPS_PER_ROOT: usize = 12;
pub(in crate::shortest) const LOOKUPS_PER_ROUTE: usize = 6;

/// What building takes at its peak, rounded up. Less would let a batch build in less memory.
const BYTES_PER_CELL: u64 = 12;
const BYTES_PER_LOOP: u64 = 400;

/// With more loops for each open cell than this, a grid is open ground, whose hierarchy is slow to
/// build and to search.
const MOST_LOOPS_PER_CELL: f64 = 0.66;

/// Each building that did not pay doubles the price of the next, up to so many times. More would
/// waste less on walls that keep changing, and be slower to see that they have settled.
const MOST_DOUBLINGS: u32 = 5;
/// The questions that a forecast needs to go by. Fewer would let one slow question mislead it.
const LEAST_ASKED: u64 = 16;

/// What a batch knows of the questions to come.
#[derive(Clone, Copy)]
pub(crate) struct Forecast {
    /// At least so many, for each thread.
    questions: u64,
    /// The most that the tables may take.
    bytes: u64,
}

/// What one solver's searches have cost since its walls last changed.
#[derive(Default)]
pub(in crate::shortest) struct Account {
    /// The steps by which searches took longer than lookups would have.
    spent: u64,
    /// The amount of `spent` that calls for a review.
    due: u64,
    asked: u64,
    /// `spent` and `asked` when the batch under way began.
    before_batch: [u64; 2],
    /// All zeros until the searches have cost enough to be worth an estimate.
    estimate: Estimate,
    doublings: u32,
}

#[derive(Clone, Copy, Default)]
struct Estimate {
    building: u64,
    lookup: u64,
    bytes: u64,
}

pub(super) fn lookup_steps(junctions: usize) -> usize {
    STEPS_PER_LOOKUP + STEPS_PER_ROOT * junctions.isqrt()
}

impl Forecast {
    pub(in crate::shortest) const NO_TABLES: Self = Self { questions: 0, bytes: 0 };

    /// For a batch of at least so many `questions`. The tables may take up to half of the memory
    /// that `meter` allows.
    pub(crate) fn new(grid: &Grid, questions: usize, meter: &Meter) -> Self {
        let most = peak_bytes(grid.cells().min(MOST_CELLS), grid.cells().min(MOST_JUNCTIONS));
        let mut sizes =
            std::iter::successors(Some(most), |&bytes| (bytes > 0).then_some(bytes / 2));
        let bytes = sizes.find(|&bytes| meter.claim_each(2, bytes as usize).is_ok()).unwrap_or(0);
        Self { questions: (questions / meter.threads()) as u64, bytes }
    }
}

fn peak_bytes(cells: usize, loops: usize) -> u64 {
    BYTES_PER_CELL * cells as u64 + BYTES_PER_LOOP * loops as u64
}

impl Estimate {
    /// `None` if the grid is not one for tables.
    fn of(grid: &Grid) -> Option<Self> {
        let open = grid.open_plane().count_ones();
        let passages = grid.right_plane().count_ones() + grid.down_plane().count_ones();
        // Euler's formula, but for the number of components. A loop makes up to two junctions.
        let loops = passages.saturating_sub(open);
        let (cells, is_open_ground) =
            (grid.cells(), loops as f64 > MOST_LOOPS_PER_CELL * open as f64);
        (loops <= MOST_JUNCTIONS && !is_open_ground).then(|| Self {
            building: LEAST_STEPS + STEPS_PER_CELL * cells as u64 + STEPS_PER_LOOP * loops as u64,
            lookup: lookup_steps(2 * loops) as u64,
            bytes: peak_bytes(cells, loops),
        })
    }
}

impl Account {
    /// Enters a search of so many `steps`, in place of so many `lookups`. Gives whether a review is
    /// due.
    #[inline(always)]
    pub(in crate::shortest) fn charge(&mut self, steps: u64, lookups: usize) -> bool {
        self.asked += 1;
        steps > STEPS_PER_LOOKUP as u64 && {
            self.spent += steps.saturating_sub(lookups as u64 * self.estimate.lookup);
            self.spent > self.due
        }
    }

    /// Whether to build the tables now.
    #[inline]
    pub(in crate::shortest) fn review(&mut self, grid: &Grid, forecast: Option<Forecast>) -> bool {
        let cells = grid.cells() as u64;
        self.due = self.spent + cells + LEAST_STEPS;
        self.spent >= STEPS_PER_CELL * cells + LEAST_STEPS && self.has_paid(grid, forecast)
    }

    #[cold]
    fn has_paid(&mut self, grid: &Grid, forecast: Option<Forecast>) -> bool {
        if self.estimate.building == 0 {
            let Some(estimate) = (grid.cells() <= MOST_CELLS).then(|| Estimate::of(grid)).flatten()
            else {
                self.close();
                return false;
            };
            // So far, lookups have been taken to be free.
            let excess = self.spent.saturating_sub(self.asked * estimate.lookup);
            (self.due, self.spent) = (self.due - (self.spent - excess), excess);
            self.estimate = estimate;
        }
        let price = self.estimate.building << self.doublings;
        let Some(Forecast { questions, bytes }) = forecast else { return self.spent >= price };
        let spent = self.spent.saturating_sub(self.before_batch[0]);
        let asked = self.asked - self.before_batch[1];
        let will_pay = asked >= LEAST_ASKED
            && (spent / asked).saturating_mul(questions.saturating_sub(asked)) >= price;
        self.estimate.bytes <= bytes && (self.spent >= price || will_pay)
    }

    pub(in crate::shortest) fn begin_batch(&mut self) {
        self.before_batch = [self.spent, self.asked];
    }

    /// Asks for no more reviews: the tables are there, or cannot be.
    pub(in crate::shortest) fn close(&mut self) {
        self.due = u64::MAX;
    }

    /// Starts again, since a wall has changed.
    #[inline]
    pub(in crate::shortest) fn restart(&mut self) {
        *self = Self { doublings: self.doublings, ..Self::default() };
    }

    /// Takes note that tables are lost, or never finished, after so many `lookups`. They paid if
    /// they outnumber the searches that called for it.
    pub(in crate::shortest) fn write_off(&mut self, lookups: u64) {
        let has_paid = lookups > self.asked;
        self.doublings = if has_paid { 0 } else { (self.doublings + 1).min(MOST_DOUBLINGS) };
    }
}
