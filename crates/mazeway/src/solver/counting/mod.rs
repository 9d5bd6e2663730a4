//! Counting routes. Between two fixed ends that goes block by block, each with the cheapest [`engine`]
//! that fits; with a free end, a waypoint or a cover it is one sweep of its [`Legs`].

mod engine;
mod rooms;
#[cfg(test)]
mod tests;

use std::cell::Cell as Shared;

use crate::bounds::Span;
use crate::graph::{Core, Demands};
use crate::model::{Limit, Meter, Problem, Progress, Width};
use crate::sweep::{Legs, Product, Series, ShortestRoutes};
use engine::Counter;
pub(super) use engine::PLANNING_EFFORT;

/// Progress is reported in steps of at least this.
const PROGRESS_STEP: f64 = 0.001;

/// A count that needs more bytes than this is out of reach of any one machine.
const LARGEST_MEMORY: u64 = 1 << 40;

/// Which routes are counted together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Tally {
    /// All, as if they had no moves.
    Total,
    ByLength,
    /// Only those of this length need be right.
    Exactly(u64),
}

/// The routes of any problem. A total is under length 0.
pub(super) fn of(problem: &Problem, tally: Tally, meter: &Meter) -> Result<Series, Limit> {
    let wanted = match (tally, problem.moves) {
        (Tally::Exactly(asked), Some(moves)) if asked != moves => return Series::new(meter),
        (Tally::Exactly(moves), _) | (_, Some(moves)) => Tally::Exactly(moves),
        _ => tally,
    };
    let (moves, lengths) = match wanted {
        Tally::Total => (None, None),
        Tally::ByLength => (None, Some(0..=u64::MAX)),
        Tally::Exactly(moves) => (Some(moves), Some(moves..=moves)),
    };
    let series = match problem.from.zip(problem.to) {
        Some((from, to)) if from != to && problem.via.is_empty() && !problem.covers => {
            Core::through(&problem.grid, [from, to], &problem.visits, moves, meter)?
                .map(|core| run(&core, wanted, meter))
        }
        _ => Legs::of_lengths(problem, lengths, PLANNING_EFFORT, meter)?
            .map(|legs| legs.count(&reporter(meter), meter)),
    };
    let mut series = series.unwrap_or_else(|| Series::new(meter))?;
    series.terms.retain(|&length, _| moves.is_none_or(|moves| moves == length));
    if tally == Tally::Total { series.all_at(0, meter) } else { Ok(series) }
}

/// The routes of a network. Of one length, only the count of that length is right.
pub(super) fn run(core: &Core, tally: Tally, meter: &Meter) -> Result<Series, Limit> {
    let network = &core.network;
    let mut slack = u64::MAX;
    if let Tally::Exactly(moves) = tally {
        let span = Span::of(network, meter)?;
        if !span.allows(moves) {
            return Series::new(meter);
        }
        slack = moves - span.shortest;
    }

    let longest = network.most_moves();
    let mut product = Product::new(slack, meter)?;
    let report_done = reporter(meter);
    for (index, links) in network.blocks.iter().enumerate() {
        meter.poll()?;
        let block = network.block(index, meter)?;
        if slack == 0 && block.demands() == Demands::NONE {
            product.multiply(ShortestRoutes::count(block, meter)?)?;
            continue;
        }
        let wanted = match tally {
            Tally::Total => None,
            Tally::ByLength => Some(0..=u64::MAX),
            Tally::Exactly(moves) => {
                let shortest = block.distances(block.start, meter)?[block.goal as usize];
                let others = longest - block.most_moves();
                Some(moves.saturating_sub(others)..=u64::from(shortest) + slack)
            }
        };
        let report = |share: f64| {
            let links_done = f64::from(links.start) + share.min(1.0) * links.len() as f64;
            report_done(links_done / network.links.len() as f64);
        };
        product.multiply(Counter { core, meter }.block(&block, wanted, &report)?)?;
    }
    product.finish()
}

/// Passes on the share that is done, whenever that has grown enough.
fn reporter(meter: &Meter) -> impl Fn(f64) {
    let reported = Shared::new(0.0);
    move |done| {
        if done >= reported.get() + PROGRESS_STEP {
            reported.set(done);
            meter.report(&Progress { done: Some(done), ..Progress::default() });
        }
    }
}

/// After [`run`] has failed for memory: whether more could help. If no booking was refused, then
/// the frontier was past what a state can hold.
pub(super) fn width_to_blame(meter: &Meter) -> Width {
    match meter.shortage() {
        Some(bytes) if bytes <= LARGEST_MEMORY => Width::BeyondThisMemory,
        _ => Width::BeyondAnyMemory,
    }
}
