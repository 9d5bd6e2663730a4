//! Tells open ground from corridors by its *squares*: 2×2 cells that are all joined to each other.

use crate::model::Grid;

/// The words of 64 cells that are looked at. More would slow short questions down.
const SAMPLE: usize = 64;
/// Keeps the sample from falling on the same columns of every row.
const SKEW: usize = 41;

pub(super) fn has_square(grid: &Grid) -> bool {
    (0..grid.cells()).step_by(64).any(|at| squares(grid, at) != 0)
}

/// About how many squares there are for each open cell: 0 in corridors, and 1 in the open.
pub(super) fn openness(grid: &Grid) -> f32 {
    let (mut count, mut open) = (0, 0);
    for at in (0..grid.cells()).step_by((grid.cells() / SAMPLE + SKEW).max(64)) {
        count += squares(grid, at).count_ones();
        open += grid.open_plane().window(at).count_ones();
    }
    if open == 0 { 1.0 } else { count as f32 / open as f32 }
}

/// A bit for each of the 64 cells from `at` on that is the top left of a square.
fn squares(grid: &Grid, at: usize) -> u64 {
    let (right, down) = (grid.right_plane(), grid.down_plane());
    right.window(at) & right.window(at + grid.cols()) & down.window(at) & down.window(at + 1)
}
