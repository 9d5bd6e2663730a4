//! The cells that a start can reach, whatever they cost, and which of them are nearest to a goal.

use super::question::Work;
use crate::model::{Bits, Cell, Grid, Limit};
use crate::planner::Diagonals;
use crate::planner::heading::{Heading, exits};

/// The components that are remembered. Each takes a bit a cell, and saves a search for every
/// question into or out of it.
const MOST_COMPONENTS: usize = 4;

/// The components of starts that could not reach their goals: the latest, and the largest.
#[derive(Default)]
pub(super) struct Components(Vec<Reach>);

impl Components {
    pub(super) fn clear(&mut self) {
        self.0.clear();
    }

    /// Whether the cells are known to have no route between them.
    pub(super) fn separate(&self, a: usize, b: usize) -> bool {
        self.0.iter().any(|reach| reach.contains(a) != reach.contains(b))
    }

    /// The component of `start`.
    pub(super) fn of(
        &mut self,
        grid: &Grid,
        diagonals: Option<Diagonals>,
        start: Cell,
        work: &mut Work,
    ) -> Result<&Reach, Limit> {
        if let Some(known) = self.0.iter().position(|reach| reach.contains(grid.index(start))) {
            return Ok(&self.0[known]);
        }
        self.0.sort_by_key(|reach| std::cmp::Reverse(reach.size));
        self.0.truncate(MOST_COMPONENTS - 1);
        Ok(self.0.push_mut(Reach::new(grid, diagonals, start, work)?))
    }
}

/// One connected component.
pub(super) struct Reach {
    cells: Bits,
    size: usize,
}

impl Reach {
    /// Floods from `start`, a whole run of a row at a time.
    fn new(
        grid: &Grid,
        diagonals: Option<Diagonals>,
        start: Cell,
        work: &mut Work,
    ) -> Result<Self, Limit> {
        work.room.admit(grid.cells() / 8, 1)?;
        let (right, down, cols) = (grid.right_plane(), grid.down_plane(), grid.cols());
        let (mut reached, mut seeds) = (Bits::zeros(grid.cells()), vec![grid.index(start) as u32]);
        let mut size = 0;
        while let Some(seed) = seeds.pop() {
            let mut first = seed as usize;
            if reached.get(first) {
                continue;
            }
            while first > 0 && right.get(first - 1) {
                work.poller.count(1)?;
                first -= 1;
            }
            for at in (first..).step_by(64) {
                work.poller.count(4)?;
                work.room.reserve(&mut seeds, 6 * 64, grid.cells() / 8)?;
                let joined = right.window(at).trailing_ones();
                let run = u64::MAX >> 63u32.saturating_sub(joined);
                reached.set_window(at, run);
                size += run.count_ones() as usize;
                let above = at.checked_sub(cols).map(|above| (above, above));
                for (gate, next) in above.into_iter().chain([(at, at + cols)]) {
                    let entered = run & down.window(gate) & !reached.window(next);
                    // One seed will do for cells that are joined to each other.
                    let firsts = entered & !((entered & right.window(next)) << 1);
                    seeds.extend(ones(firsts).map(|bit| (next + bit) as u32));
                }
                // Under the other rules a diagonal move has a way round, so it reaches nothing new.
                for bit in ones(if diagonals == Some(Diagonals::Always) { run } else { 0 }) {
                    let cell = grid.cell(at + bit);
                    let ways = Heading::among(exits(grid, diagonals, cell) & 0xaa);
                    let next = ways.map(|way| grid.index(way.step(cell)));
                    seeds.extend(next.filter(|&next| !reached.get(next)).map(|next| next as u32));
                }
                if joined < 64 {
                    break;
                }
            }
        }
        Ok(Self { size, cells: reached })
    }

    fn contains(&self, index: usize) -> bool {
        self.cells.get(index)
    }

    /// The cells that are nearest to any of `goals` in a straight line, sorted.
    pub(super) fn nearest(
        &self,
        grid: &Grid,
        goals: &[Cell],
        work: &mut Work,
    ) -> Result<Vec<Cell>, Limit> {
        let (mut least, mut nearest) = (u64::MAX, Vec::new());
        let either_side = |at: usize, gap| [at.wrapping_sub(gap), at + gap];
        for goal in goals {
            for rows in 0..grid.rows() {
                if (rows as u64).pow(2) > least {
                    break;
                }
                for cols in 0..grid.cols() {
                    work.poller.count(1)?;
                    let squared = (rows as u64).pow(2) + (cols as u64).pow(2);
                    if squared > least {
                        break;
                    }
                    let cells = either_side(goal.row, rows)
                        .map(|row| either_side(goal.col, cols).map(|col| Cell::new(row, col)));
                    for &cell in cells.as_flattened() {
                        if grid.contains(cell) && self.contains(grid.index(cell)) {
                            nearest.truncate(if squared < least { 0 } else { usize::MAX });
                            nearest.push(cell);
                            least = squared;
                        }
                    }
                }
            }
        }
        nearest.sort_unstable();
        nearest.dedup();
        Ok(nearest)
    }
}

/// The positions of the set bits.
fn ones(word: u64) -> impl Iterator<Item = usize> {
    let rest = std::iter::successors(Some(word), |&word| Some(word & word.wrapping_sub(1)));
    rest.take_while(|&word| word != 0).map(|word| word.trailing_zeros() as usize)
}
