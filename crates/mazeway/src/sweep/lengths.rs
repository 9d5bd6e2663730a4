//! The lengths that routes have, and a route of a given length: rows of one bit an entry.

use num_bigint::BigUint;

use super::cycle::{Cursor, successors};
use super::driven::{Boxed, Driven};
use super::engine::{Capped, Halt, capped};
use super::frontier::{Frontier, Role, with_frontier};
use super::plan::Plan;
use super::rows::{RowSweep, Rows, Tally};
use super::step::{Choice, Step};
use crate::graph::Network;
use crate::model::{Limit, Meter, Random};

/// The lengths up to `max_moves` of the routes through `block`, rising.
pub(crate) fn lengths(
    block: &Network,
    plan: &Plan,
    max_moves: u64,
    work_cap: u64,
    meter: &Meter,
) -> Result<Capped<Vec<u64>>, Limit> {
    list(Cursor::sweep(block, plan, Occurs, Some(0..=max_moves), work_cap, meter)?)
}

/// The links of a route of exactly `moves`, picked by the seed, or `None` if `block` has none.
pub(crate) fn route_of(
    block: &Network,
    plan: &Plan,
    moves: u64,
    work_cap: u64,
    meter: &Meter,
) -> Result<Capped<Option<Vec<u32>>>, Limit> {
    capped(with_frontier!(plan.schedule.slots, find(block, plan, moves, work_cap, meter)))
}

/// An entry is set if some partial route has that length.
#[derive(Clone)]
pub(super) struct Occurs;

impl Tally for Occurs {
    #[inline]
    fn words(&self, entries: usize) -> usize {
        entries.div_ceil(64)
    }

    #[inline]
    fn add(&self, into: &mut [u64], from: &[u64], shift: isize, _ways: u64) {
        let (words, bits) = (shift >> 6, shift & 63);
        let word = |index: isize| u128::from(from.get(index as usize).copied().unwrap_or(0));
        for (index, into) in (-words..).zip(into) {
            *into |= ((word(index) << 64 | word(index - 1)) << bits >> 64) as u64;
        }
    }

    fn entry(&self, row: &[u64], index: usize, _last: usize) -> BigUint {
        (row[index / 64] >> (index % 64) & 1).into()
    }
}

/// No entries at all: a row's extent alone tells of its least length and its greatest.
#[derive(Clone)]
pub(super) struct Extremes;

impl Tally for Extremes {
    #[inline]
    fn words(&self, _entries: usize) -> usize {
        0
    }

    #[inline]
    fn add(&self, _into: &mut [u64], _from: &[u64], _shift: isize, _ways: u64) {}

    fn entry(&self, _row: &[u64], index: usize, last: usize) -> BigUint {
        u8::from(index == 0 || index == last).into()
    }
}

/// Whether the row that begins at length `low` has `moves`, which is of its parity.
fn has(row: &[u64], low: u32, moves: u32) -> bool {
    moves.checked_sub(low).is_some_and(|above| {
        row.get(above as usize / 128).is_some_and(|word| word >> (above / 2 % 64) & 1 != 0)
    })
}

/// The lengths that `sweep` ends with.
pub(super) fn list(mut sweep: Boxed) -> Result<Capped<Vec<u64>>, Limit> {
    let swept = (0..sweep.steps_left()).try_for_each(|_| sweep.step());
    capped(swept.map(|()| sweep.entries().map(|(moves, _)| moves.into()).collect()))
}

/// Keeping every layer would take too much memory, so the first pass keeps one for each *stage*
/// of steps. Then the stages are swept again from last to first, and walked back through.
fn find<F: Frontier>(
    block: &Network,
    plan: &Plan,
    moves: u64,
    work_cap: u64,
    meter: &Meter,
) -> Result<Option<Vec<u32>>, Halt> {
    let steps = &plan.schedule.steps;
    let stage_steps = 2 * steps.len().isqrt();
    let cursor = Cursor::new(block, plan, Some(&(moves..=moves)), meter)?;
    let mut sweep = RowSweep::<F, _, _>::new(cursor, Occurs, Some(moves..=moves), work_cap, meter)?;
    for vertex in 0..steps.len() {
        if vertex.is_multiple_of(stage_steps) {
            sweep.save()?;
        }
        sweep.step()?;
    }
    let Some((moves, _)) = sweep.entries().next() else { return Ok(None) };

    // The second pass costs less than the first, and giving up now would waste that.
    sweep.engine.work_left = u64::MAX;
    let random = Random::new(meter.seed());
    let mut walk = Walk { state: sweep.rows.states[0].0, moves, random };
    let mut links = Vec::new();
    while sweep.restore() {
        let first = sweep.rule.vertex;
        let stage = &steps[first..steps.len().min(first + stage_steps)];
        let mut layers = Vec::with_capacity(stage.len());
        for settled in settled_slots(stage, plan.schedule.slots) {
            layers.push(sweep.rows.copy(meter)?);
            let agree = |state: &F, slot| look(state, slot) == look(&walk.state, slot);
            sweep.advance(|state| settled.iter().all(|&slot| agree(state, slot)))?;
        }
        for (step, rows) in stage.iter().zip(layers).rev() {
            let choice = walk.back(step, &rows, meter)?;
            links.extend(step.chosen(choice).map(|exit| exit.edge));
        }
    }
    links.retain(|&link| (link as usize) < block.links.len());
    Ok(Some(links))
}

/// For each step, the slots that it is the last of `stage` to touch. From then on they stay free,
/// ends or full, so a state that differs there from the one aimed at can be dropped.
fn settled_slots(stage: &[Step], slots: usize) -> Vec<Vec<u32>> {
    let mut last_touch = vec![0; slots];
    for (index, step) in stage.iter().enumerate() {
        step.touched().for_each(|slot| last_touch[slot as usize] = index);
    }
    let mut settled = vec![Vec::new(); stage.len()];
    for (slot, index) in (0..).zip(last_touch) {
        settled[index].push(slot);
    }
    settled
}

fn look<F: Frontier>(state: &F, slot: u32) -> std::mem::Discriminant<Role> {
    std::mem::discriminant(&{ *state }.take(slot))
}

/// A state and a length in it, on the way back from the finished route.
struct Walk<F> {
    state: F,
    moves: u32,
    random: Random,
}

impl<F: Frontier> Walk<F> {
    /// Undoes `step`, going to one of the predecessors in `rows` at random.
    fn back(&mut self, step: &Step, rows: &Rows<F>, meter: &Meter) -> Result<Choice, Limit> {
        let moves_of = step.sums(|_, exit| exit.weight);
        let (mut picked, mut seen) = (None, 0);
        for (index, &(state, extent)) in rows.states.iter().enumerate() {
            meter.poll_at(index)?;
            successors(step, state, |next| {
                if next.state == self.state
                    && let Some(moves) = self.moves.checked_sub(moves_of[usize::from(next.choice)])
                    && has(rows.row(index), extent.low, moves)
                {
                    seen += 1;
                    if self.random.below(seen) == 0 {
                        picked = Some((state, moves, next.choice));
                    }
                }
            });
        }
        let choice;
        (self.state, self.moves, choice) = picked.expect("a length in a row came from another row");
        Ok(choice)
    }
}
