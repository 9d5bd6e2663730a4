//! What each move within one tile costs. It is read from the terrain at every visit, so nothing is
//! kept that a change could outdate.

use fearless_simd::prelude::*;

use super::lane::Lane;
use crate::model::{Bits, Cell, Grid};
use crate::planner::Diagonals;
use crate::planner::engines::flood::Plan;
use crate::planner::engines::question::Question;
use crate::planner::weights::Store;

// The tables of a tile, as indices. A *gate* is 0 where a move is allowed, and `NONE` elsewhere.
/// The key of a straight move into a cell, or `NONE` for a wall.
pub(super) const STRAIGHT: usize = 0;
/// The gate between a cell and that in the next line.
pub(super) const GATE: usize = 1;
/// The key of a diagonal move into a cell.
pub(super) const DIAGONAL: usize = 2;
/// The gates of the `\` and the `/` of the 2×2 cells that have this one at their top left.
pub(super) const FALLING: usize = 3;
pub(super) const RISING: usize = 4;

pub(super) struct Tables<S: Simd, L: Lane<N>, const N: usize> {
    pub(super) simd: S,
    /// For each plane. Those that the grid and the movement do not need are 0.
    pub(super) planes: [[[L::Vector<S>; N]; 5]; 2],
}

impl<S: Simd, L: Lane<N>, const N: usize> Tables<S, L, N> {
    #[inline(always)]
    pub(super) fn new(simd: S) -> Self {
        Self { simd, planes: [[[L::Vector::splat(simd, 0.into()); N]; 5]; 2] }
    }

    /// Fills the tables for the tile whose top left cell is `corner`.
    #[inline(always)]
    pub(super) fn read(&mut self, question: &Question, plan: &Plan, corner: Cell) {
        let (Question { grid, weights, movement, .. }, simd) = (*question, self.simd);
        let (cols, first) = (grid.cols(), grid.index(corner));
        let inside = u64::MAX >> (64 - (cols - corner.col).min(N));
        let bits = |plane: &Bits, row: usize| plane.window(first + row * cols) & inside;
        let [rows, across] = &mut self.planes;

        // The loops are apart, and short, so that the loads of all rows are under way at once.
        let (height, open) = ((grid.rows() - corner.row).min(N), grid.open_plane());
        let mut units = [L::Vector::splat(simd, L::wrapping(plan.least)); N];
        match &weights.store {
            Store::Short(all) => {
                widen::<S, L, N, _>(simd, &all[first..], cols, &mut units[..height])
            }
            Store::Long(all) => {
                widen::<S, L, N, _>(simd, &all[first..], cols, &mut units[..height])
            }
            _ => {}
        }
        let (straight, diagonal) = (L::wrapping(plan.straight), L::wrapping(plan.diagonal));
        for (row, &units) in units.iter().enumerate() {
            rows[STRAIGHT][row] = where_set::<S, L, N>(simd, bits(open, row), units * straight);
        }
        let zero = L::Vector::splat(simd, 0.into());
        let mut filled = 1u8 << STRAIGHT;
        if grid.has_thin_walls() {
            for row in 0..N {
                rows[GATE][row] = where_set::<S, L, N>(simd, bits(grid.down_plane(), row), zero);
                // As rows for now: it is transposed in place below.
                across[GATE][row] = where_set::<S, L, N>(simd, bits(grid.right_plane(), row), zero);
            }
            filled |= 1 << GATE;
        }
        if let Some(rule) = movement.diagonals {
            for (row, &units) in units.iter().enumerate() {
                let [falling, rising] =
                    diagonal_bits(grid, rule, |plane, down| bits(plane, row + down));
                rows[DIAGONAL][row] = where_set::<S, L, N>(simd, bits(open, row), units * diagonal);
                rows[FALLING][row] = where_set::<S, L, N>(simd, falling, zero);
                rows[RISING][row] = where_set::<S, L, N>(simd, rising, zero);
            }
            filled |= 1 << DIAGONAL | 1 << FALLING | 1 << RISING;
        }
        while filled != 0 {
            let table = filled.trailing_zeros() as usize;
            let mut lines = *if table == GATE { &across[table] } else { &rows[table] };
            L::transpose(&mut lines);
            (across[table], filled) = (lines, filled & (filled - 1));
        }
    }
}

/// Which `\` and `/` moves between a row and the next the rule allows, if both cells are open.
/// `bits` gives a plane's bits so many rows down.
#[inline(always)]
fn diagonal_bits(grid: &Grid, rule: Diagonals, bits: impl Fn(&Bits, usize) -> u64) -> [u64; 2] {
    if rule == Diagonals::Always {
        let Some(land) = grid.land() else { return [u64::MAX; 2] };
        let (upper, lower) = (bits(land.open_plane(), 0), bits(land.open_plane(), 1));
        return [!(upper ^ lower >> 1), !(upper >> 1 ^ lower)];
    }
    let (top, bottom) = (bits(grid.right_plane(), 0), bits(grid.right_plane(), 1));
    let left = bits(grid.down_plane(), 0);
    let right = left >> 1;
    match rule {
        Diagonals::Clear => [top & right & bottom & left; 2],
        _ => [top & right | left & bottom, top & left | right & bottom],
    }
}

/// `keys` in the lanes whose bit is set, and `NONE` in the others.
#[inline(always)]
fn where_set<S: Simd, L: Lane<N>, const N: usize>(
    simd: S,
    bits: u64,
    keys: L::Vector<S>,
) -> L::Vector<S> {
    let is_set = <L::Vector<S> as SimdBase<S>>::Mask::from_bitmask(simd, bits);
    is_set.select(keys, L::Vector::splat(simd, L::NONE))
}

/// Gives each of `rows` the first `N` of its `units`, which are in rows of `cols`.
#[inline(always)]
fn widen<S: Simd, L: Lane<N>, const N: usize, U: Copy + Into<u64>>(
    simd: S,
    units: &[U],
    cols: usize,
    rows: &mut [L::Vector<S>],
) {
    for (row, vector) in rows.iter_mut().enumerate() {
        let mut lanes = [L::NONE; N];
        for (lane, &units) in lanes.iter_mut().zip(&units[row * cols..][..N]) {
            *lane = L::wrapping(units.into());
        }
        *vector = L::Vector::load_array(simd, lanes);
    }
}
