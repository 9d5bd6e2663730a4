//! A greedy walk that only ever nears the goal: along the row as far as it can, then along the
//! column, and so on. If it arrives, its route is a shortest one. It reads the grid itself, so it
//! has no table to keep up to date.

use crate::model::{Cell, Direction, Grid};

/// Shows `stride` each straight part of the walk, and gives whether it ends at `to`.
#[inline]
pub(super) fn walk(
    grid: &Grid,
    from: Cell,
    to: Cell,
    mut stride: impl FnMut(Direction, usize),
) -> bool {
    let (right, down, cols) = (grid.right_plane(), grid.down_plane(), grid.cols());
    let across = if from.col < to.col { Direction::Right } else { Direction::Left };
    let along = if from.row < to.row { Direction::Down } else { Direction::Up };
    let (mut cols_left, mut rows_left) = (from.col.abs_diff(to.col), from.row.abs_diff(to.row));
    let mut at = grid.index(from);
    loop {
        let most = cols_left.min(64);
        let sideways = match across {
            Direction::Right => (right.window(at).trailing_ones() as usize).min(most),
            _ => right.window(at - most).unbounded_shl(64 - most as u32).leading_ones() as usize,
        };
        at = if across == Direction::Right { at + sideways } else { at - sideways };
        cols_left -= sideways;
        stride(across, sideways);
        if sideways == 64 {
            continue;
        }

        let is_free = |step: &usize| match along {
            Direction::Down => down.get(at + step * cols),
            _ => down.get(at - (step + 1) * cols),
        };
        let rows = (0..rows_left).take_while(is_free).count();
        at = if along == Direction::Down { at + rows * cols } else { at - rows * cols };
        rows_left -= rows;
        stride(along, rows);
        if rows == 0 || rows_left + cols_left == 0 {
            return rows_left + cols_left == 0;
        }
    }
}
