//! Dijkstra's algorithm for a field of costs with many digits, where turns do not matter.
//!
//! A total is kept exactly, as its plain part and its part of √2, which takes half the bits that
//! one key for both would. The heap orders totals only roughly. A cell that is reached more cheaply
//! after its turn goes back on the heap, so the order changes the time, never the field.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::f64::consts::SQRT_2;

use super::question::{Question, Work};
use crate::model::{Grid, Limit};
use crate::planner::field::Keys;
use crate::planner::heading::{Heading, exits};
use crate::planner::scale::{Key, Scale};
use crate::planner::weights::Store;
use crate::planner::{Cost, Field};

/// The poller's steps for one cell.
const STEPS_PER_CELL: usize = 8;

/// Past so many turns for each cell, the costs are too far apart for a rough order.
const MOST_TURNS_PER_CELL: usize = 2;

/// A heap entry is the top of a float over a cell's index, so 25 bits of a total decide its turn.
const INDEX_BITS: u32 = 28;
const _: () = assert!(Grid::MAX_CELLS <= 1 << INDEX_BITS);

/// The field of the starts, unless the question or its costs do not suit.
pub(super) fn field(question: &Question, work: &mut Work) -> Result<Option<Field>, Limit> {
    let Question { grid, weights, movement, .. } = *question;
    let scale = Scale::covering_parts(weights, movement, grid.cells());
    // The difference of two parts must fit an `i128`.
    if !matches!(weights.store, Store::Wide(_))
        || movement.minds_turns()
        || scale.limit.bits() > 127
    {
        return Ok(None);
    }
    let keys = match movement.has_root() {
        false => totals::<1>(question, &scale, work)?.map(|all| Keys::U128(all.into_flattened())),
        true => totals::<2>(question, &scale, work)?.map(Keys::Parts),
    };
    Ok(keys.map(|keys| Field::new(grid.rows(), grid.cols(), keys, scale)))
}

/// Each cell's total. One that is out of reach has the limit as its first part.
fn totals<const PARTS: usize>(
    &Question { grid, weights, movement, starts, .. }: &Question,
    scale: &Scale,
    work: &mut Work,
) -> Result<Option<Vec<[u128; PARTS]>>, Limit> {
    let [straight, diagonal, limit] =
        [&scale.straight, &scale.diagonal, &scale.limit].map(u128::of);
    let (cells, held) =
        (grid.cells(), grid.cells().saturating_mul(size_of::<u128>() * (PARTS + 1)));
    work.room.admit(held, 1)?;
    let (mut totals, mut units) = (work.room.vec(cells, 0)?, work.room.vec(cells, 0)?);
    while totals.len() < cells {
        let more = (cells - totals.len()).min(1 << 12);
        work.poller.count(more)?;
        totals.resize(totals.len() + more, [limit; PARTS]);
        units.resize(totals.len(), 0);
    }
    let mut entries = work.room.vec(starts.len(), held)?;
    for index in starts.iter().map(|&start| grid.index(start)) {
        if std::mem::replace(&mut totals[index], [0; PARTS])[0] == limit {
            entries.push(Reverse(index as u64));
        }
    }
    let (mut heap, mut turns) = (BinaryHeap::from(entries), 0);
    while let Some(Reverse(first)) = heap.pop() {
        let index = (first % (1 << INDEX_BITS)) as usize;
        let (total, cell) = (totals[index], grid.cell(index));
        if first != entry(total, index) {
            continue;
        }
        turns += 1;
        if turns > MOST_TURNS_PER_CELL * cells {
            return Ok(None);
        }
        work.poller.count(STEPS_PER_CELL)?;
        if heap.capacity() - heap.len() < 8 {
            let mut entries = heap.into_vec();
            work.room.reserve(&mut entries, 8, held)?;
            heap = entries.into();
        }
        for heading in Heading::among(exits(grid, movement.diagonals, cell)) {
            let next = grid.index(heading.step(cell));
            if units[next] == 0 {
                units[next] = weights.decimal(next).scaled_u128(weights.places);
            }
            let mut offer = total;
            if heading.is_diagonal() {
                offer[PARTS - 1] += units[next] * diagonal;
            } else {
                offer[0] += units[next] * straight;
            }
            if totals[next][0] == limit || is_less(offer, totals[next]) {
                totals[next] = offer;
                heap.push(Reverse(entry(offer, next)));
            }
        }
    }
    Ok(Some(totals))
}

#[inline]
fn entry<const PARTS: usize>(total: [u128; PARTS], index: usize) -> u64 {
    let rough = total[0] as f64 + total.get(1).map_or(0.0, |&roots| roots as f64 * SQRT_2);
    // The sign is left out.
    (rough.to_bits() >> (INDEX_BITS - 1) << INDEX_BITS) | index as u64
}

#[inline]
fn is_less<const PARTS: usize>(a: [u128; PARTS], b: [u128; PARTS]) -> bool {
    let [plain, roots] = [0, PARTS - 1].map(|part| a[part] as i128 - b[part] as i128);
    if PARTS == 1 || plain.signum() * roots.signum() >= 0 {
        return plain < 0 || roots < 0;
    }
    let (plain, roots) = (plain as f64, roots as f64 * SQRT_2);
    if (plain + roots).abs() > plain.abs() * 8.0 * f64::EPSILON {
        return plain + roots < 0.0;
    }
    let exact = |total: [u128; PARTS]| Cost::new(total[0].into(), total[PARTS - 1].into(), 0);
    exact(a) < exact(b)
}

#[cfg(test)]
mod tests {
    use super::is_less;

    #[test]
    fn tells_apart_totals_that_floats_cannot() {
        // The convergents of √2 lie below and above it in turn, ever closer.
        let (mut p, mut q, mut is_below) = (1u128, 1u128, true);
        while p < 1 << 120 {
            assert_eq!(is_less([p + 5, 3], [5, q + 3]), is_below, "{p}/{q}");
            assert_eq!(is_less([5, q + 3], [p + 5, 3]), !is_below, "{p}/{q}");
            (p, q, is_below) = (p + 2 * q, p + q, !is_below);
        }
    }
}
