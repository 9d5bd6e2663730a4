//! Settles one tile: relaxes all moves between its cells, a whole line at a time, until none
//! improves a key.
//!
//! ```text
//! repeat:  sweep the rows down and up          key[i+1] = min(key[i+1], key[i] + cost[i+1])
//!          transpose, and add a turn's key
//!          sweep the columns right and left
//!          transpose, and add a turn's key
//! ```
//!
//! A sweep carries a key along a straight stretch of any length, so the sweeps that a tile needs go
//! by the turns of the routes in it. Diagonal moves take the row before, shifted by a lane. Where
//! turns between them matter, each diagonal has a plane of its own.

use fearless_simd::prelude::*;

use super::lane::Lane;
use super::tables::{DIAGONAL, FALLING, GATE, RISING, STRAIGHT, Tables};
use super::tiling::Plane;
use crate::planner::engines::flood::{FALLING_AXIS, HORIZONTAL, RISING_AXIS, VERTICAL};
use crate::planner::engines::question::Question;

// The kinds of move that a sweep relaxes, as bits.
/// Straight moves, where only blocks can bar them.
const FREE: u8 = 1;
const GATED: u8 = 2;
const FALLS: u8 = 4;
const RISES: u8 = 8;
const ALL: u8 = GATED | FALLS | RISES;

/// Settles the tile of `tables`, and counts the sweeps. `entries` has a bit for each plane with new
/// keys.
#[inline(always)]
pub(super) fn settle<S: Simd, L: Lane<N>, const N: usize>(
    Tables { simd, planes }: &Tables<S, L, N>,
    question: &Question,
    turn: L,
    tile: &mut [Plane<L, N>],
    entries: u8,
) -> usize {
    if let Ok(tile) = tile.try_into() {
        return settle_four::<S, L, N>(*simd, planes, turn, tile);
    }
    let (has_thin_walls, has_diagonals) =
        (question.grid.has_thin_walls(), question.movement.has_diagonals());
    // A diagonal move and a straight one back can beat the direct move only round a thin wall.
    let enough = 1 + usize::from(has_diagonals && has_thin_walls);
    // New keys must be transposed, even if sweeping them changes nothing.
    let unconditional = entries.count_ones() as usize;
    let turn = L::Vector::splat(*simd, turn);
    let mut plane = if entries >> VERTICAL & 1 != 0 { VERTICAL } else { HORIZONTAL };
    let (mut sweeps, mut idle) = (0, 0);
    loop {
        let (keys, tables) = (&mut tile[plane].0, &planes[plane]);
        let has_changed = match (has_diagonals, has_thin_walls) {
            (false, false) => sweep::<S, L, N, FREE>(*simd, tables, keys),
            (false, true) => sweep::<S, L, N, GATED>(*simd, tables, keys),
            (true, _) => sweep::<S, L, N, ALL>(*simd, tables, keys),
        };
        sweeps += 1;
        idle = if has_changed || sweeps <= unconditional { 0 } else { idle + 1 };
        if idle == enough {
            return sweeps;
        }
        let mut lines = [turn; N];
        for at in 0..N {
            lines[at] = L::plus(L::Vector::load_array_ref(*simd, &keys[at]), turn);
        }
        L::transpose(&mut lines);
        plane ^= 1;
        for (line, keys) in lines.iter().zip(&mut tile[plane].0) {
            line.min(L::Vector::load_array_ref(*simd, keys)).store_array(keys);
        }
    }
}

/// [`settle`] with a plane for each of four axes: all are swept, then all take the least and a turn.
#[inline(always)]
fn settle_four<S: Simd, L: Lane<N>, const N: usize>(
    simd: S,
    tables: &[[[L::Vector<S>; N]; 5]; 2],
    turn: L,
    tile: &mut [Plane<L, N>; 4],
) -> usize {
    let turn = L::Vector::splat(simd, turn);
    let mut sweeps = 0;
    loop {
        let [.., falling, rising] = tile;
        let mut has_changed = sweep::<S, L, N, FALLS>(simd, &tables[VERTICAL], &mut falling.0)
            | sweep::<S, L, N, RISES>(simd, &tables[VERTICAL], &mut rising.0);
        for (plane, tables) in tile.iter_mut().zip(tables) {
            has_changed |= sweep::<S, L, N, GATED>(simd, tables, &mut plane.0);
        }
        sweeps += 4;
        // New keys must reach the other planes, even if sweeping them changes nothing.
        if !has_changed && sweeps > 4 {
            return sweeps;
        }
        // The rows take the columns' keys, and then the columns take the least of all.
        let mut least = [turn; N];
        for (least, keys) in least.iter_mut().zip(&tile[HORIZONTAL].0) {
            *least = L::Vector::load_array_ref(simd, keys);
        }
        for axes in [&[VERTICAL, FALLING_AXIS, RISING_AXIS][..], &[HORIZONTAL]] {
            L::transpose(&mut least);
            for (at, least) in least.iter_mut().enumerate() {
                for &axis in axes {
                    *least = least.min(L::Vector::load_array_ref(simd, &tile[axis].0[at]));
                }
                for &axis in axes {
                    let keys = &mut tile[axis].0[at];
                    L::plus(*least, turn)
                        .min(L::Vector::load_array_ref(simd, keys))
                        .store_array(keys);
                }
            }
        }
    }
}

/// Relaxes the moves from each line to the next and to the one before, and tells whether a key fell.
#[inline(always)]
fn sweep<S: Simd, L: Lane<N>, const N: usize, const MOVES: u8>(
    simd: S,
    tables: &[[L::Vector<S>; N]; 5],
    keys: &mut [[L; N]; N],
) -> bool {
    let zero = L::Vector::splat(simd, 0.into());
    // Both ways go at once, since each step must wait for the one before it.
    let mut fronts =
        [L::Vector::load_array_ref(simd, &keys[0]), L::Vector::load_array_ref(simd, &keys[N - 1])];
    let mut changes = [zero; 2];
    for step in 0..N - 1 {
        for way in 0..2 {
            let (from, to) = if way == 0 { (step, step + 1) } else { (N - 1 - step, N - 2 - step) };
            let known = L::Vector::load_array_ref(simd, &keys[to]);
            fronts[way] = offer::<S, L, N, MOVES>(tables, fronts[way], from, to).min(known);
            fronts[way].store_array(&mut keys[to]);
            changes[way] |= fronts[way] ^ known;
        }
    }
    (changes[0] | changes[1]).simd_eq(zero).any_false()
}

/// The keys that `line`, which is line `from`, offers to line `to`.
#[inline(always)]
fn offer<S: Simd, L: Lane<N>, const N: usize, const MOVES: u8>(
    tables: &[[L::Vector<S>; N]; 5],
    line: L::Vector<S>,
    from: usize,
    to: usize,
) -> L::Vector<S> {
    let gate = from.min(to);
    let straight = match MOVES & (FREE | GATED) {
        FREE => L::plus(line, tables[STRAIGHT][to]),
        _ => L::plus(line, tables[STRAIGHT][to] | tables[GATE][gate]),
    };
    if MOVES & (FALLS | RISES) == 0 {
        return straight;
    }
    let (onward, back) = if to > gate { (FALLING, RISING) } else { (RISING, FALLING) };
    let to_next_lane = (line | tables[onward][gate]).shift_elements_right::<1>(L::NONE);
    let to_last_lane = line.shift_elements_left::<1>(L::NONE) | tables[back][gate];
    match MOVES {
        ALL => straight.min(L::plus(to_next_lane.min(to_last_lane), tables[DIAGONAL][to])),
        _ if (MOVES == FALLS) == (to > gate) => L::plus(to_next_lane, tables[DIAGONAL][to]),
        _ => L::plus(to_last_lane, tables[DIAGONAL][to]),
    }
}
