//! The ways to count one block, and the choice among them.

use std::ops::RangeInclusive;

use super::rooms::Rooms;
use crate::graph::{Core, Demands, Network};
use crate::model::{Limit, Meter};
use crate::sweep::{self, Lattice, Plan, Product, Series};

/// A hashed sweep with fewer states is over before a ranked one has built its tables.
const STATES_WORTH_RANKING: u64 = 20_000;

/// A ranked sweep updates a group of states in the time that a hashed one takes for so many states:
/// for a total, where hashing is most of the cost, and by length, where adding is.
const STATES_PER_GROUP: [f64; 2] = [0.5, 1.8];

/// The most that is spent on finding an order: so many states, which is a second or two, and this
/// fraction of what the cheapest other engine would cost.
pub(in crate::solver) const PLANNING_EFFORT: u64 = 50_000_000;
const PLANNING_SHARE: u64 = 64;

/// A block with fewer states is swept in less time than looking for rooms would save.
const STATES_WORTH_SPLITTING: u64 = if cfg!(test) { 1000 } else { 5_000_000 };

/// The widths up to which doors are sought. Wider doors make smaller rooms, with more crossings.
const DOOR_WIDTHS: [usize; 2] = [1, 3];

/// Joining rooms costs so many states for each transition: for a total, and by length.
const STATES_PER_TRANSITION: [u64; 2] = [20, 20_000];

/// The lengths that must be right, or `None` for a total.
pub(super) type Wanted = Option<RangeInclusive<u64>>;

/// Is told the share of some work that is done.
type Report<'a> = &'a dyn Fn(f64);

pub(super) enum Engine<'a> {
    Hashed(Plan),
    Ranked(Lattice),
    /// With the cost of each part.
    Rooms(Box<Rooms<'a>>, Vec<u64>),
}

/// An engine, and what it is expected to cost in hashed states.
type Costed<'a> = (u64, Engine<'a>);

/// Counts networks whose links are those of `core`.
#[derive(Clone, Copy)]
pub(super) struct Counter<'a> {
    pub(super) core: &'a Core,
    pub(super) meter: &'a Meter,
}

impl Counter<'_> {
    pub(super) fn block(
        self,
        block: &Network,
        wanted: Wanted,
        report: Report,
    ) -> Result<Series, Limit> {
        if let [link] = block.links[..] {
            return Series::single(wanted.map_or(0, |_| link.moves.into()), self.meter);
        }
        let mut engines = self.sweeps(block, &wanted)?;
        if least_cost(&engines) >= STATES_WORTH_SPLITTING
            && block.demands() == Demands::NONE
            && self.meter.allows("rooms")
        {
            for door_width in DOOR_WIDTHS {
                match self.rooms(block, door_width, &wanted) {
                    Err(Limit::Memory) => {}
                    rooms => engines.extend(rooms?),
                }
            }
        }
        self.cheapest_that_fits(engines, block, &wanted, report)
    }

    /// The two sweeps, as far as they apply. The hashed one has a first, quick plan.
    fn sweeps<'b>(self, block: &Network, wanted: &Wanted) -> Result<Vec<Costed<'b>>, Limit> {
        let mut sweeps = Vec::from_iter(self.hashed(block, wanted, 0)?);
        if least_cost(&sweeps) >= STATES_WORTH_RANKING
            && block.demands() == Demands::NONE
            && self.meter.allows("ranked sweep")
        {
            let per_group = STATES_PER_GROUP[usize::from(wanted.is_some())];
            let lattice = Lattice::new(self.core, block, self.meter)?;
            sweeps.extend(
                lattice.map(|it| ((it.work() as f64 * per_group) as u64, Engine::Ranked(it))),
            );
        }
        Ok(sweeps)
    }

    fn hashed<'b>(
        self,
        block: &Network,
        wanted: &Wanted,
        effort: u64,
    ) -> Result<Option<Costed<'b>>, Limit> {
        let plan = Plan::for_counting(block, wanted.as_ref(), effort, self.meter)?;
        Ok(plan.map(|plan| (plan.work(), Engine::Hashed(plan))))
    }

    pub(super) fn rooms<'b>(
        self,
        block: &'b Network,
        door_width: usize,
        wanted: &Wanted,
    ) -> Result<Option<Costed<'b>>, Limit> {
        let Some(rooms) = Rooms::new(block, door_width, self.meter)? else { return Ok(None) };
        let mut costs = Vec::new();
        for part in rooms.parts() {
            let mut cost = 0_u64;
            for index in 0..part.blocks.len() {
                let sweeps = self.sweeps(&part.block(index, self.meter)?, &all_lengths(wanted))?;
                cost = cost.saturating_add(least_cost(&sweeps));
            }
            costs.push(cost);
        }
        let joining = rooms.transitions() * STATES_PER_TRANSITION[usize::from(wanted.is_some())];
        let cost = costs.iter().try_fold(joining, |sum, &cost| sum.checked_add(cost));
        Ok(cost.map(|cost| (cost, Engine::Rooms(Box::new(rooms), costs))))
    }

    /// Plans the hashed sweep as well as the other `engines` make worthwhile, and counts.
    fn cheapest_that_fits(
        self,
        mut engines: Vec<Costed>,
        block: &Network,
        wanted: &Wanted,
        report: Report,
    ) -> Result<Series, Limit> {
        if least_cost(&engines) >= STATES_WORTH_RANKING {
            engines.retain(|(_, engine)| !matches!(engine, Engine::Hashed(_)));
            let to_beat = least_cost(&engines);
            let hashed =
                self.hashed(block, wanted, PLANNING_EFFORT.min(to_beat / PLANNING_SHARE))?;
            // With no limit on the length to prune it, a dearer hashed sweep needs more memory too.
            engines.extend(hashed.filter(|&(cost, _)| cost < to_beat || is_pruned(block, wanted)));
        }
        engines.sort_by_key(|&(cost, _)| cost);
        // An engine that is dearer in time may still be the one that fits.
        for (_, engine) in engines {
            match self.count(&engine, block, wanted, report) {
                Err(Limit::Memory) => {}
                ended => return ended,
            }
        }
        Err(Limit::Memory)
    }

    pub(super) fn count(
        self,
        engine: &Engine,
        block: &Network,
        wanted: &Wanted,
        report: Report,
    ) -> Result<Series, Limit> {
        let meter = self.meter;
        match engine {
            Engine::Ranked(lattice) => lattice.count(wanted.is_some(), report, meter),
            Engine::Hashed(plan) => {
                if !is_pruned(block, wanted) {
                    sweep::refuse_if_hopeless(plan.layer(), meter)?;
                }
                sweep::count(block, plan, wanted.clone(), report, meter)
            }
            Engine::Rooms(rooms, costs) => {
                let (total, mut done) = (costs.iter().sum::<u64>() as f64, 0.0);
                let mut counts = Vec::new();
                for (part, &cost) in rooms.parts().zip(costs) {
                    let report = |share: f64| report((done + share.min(1.0) * cost as f64) / total);
                    counts.push(self.part(part, &all_lengths(wanted), &report)?);
                    done += cost as f64;
                }
                rooms.join(counts, wanted.as_ref().map(|wanted| *wanted.end()), meter)
            }
        }
    }

    /// Counts a room, which is not split again.
    fn part(self, part: &Network, wanted: &Wanted, report: Report) -> Result<Series, Limit> {
        let mut product = Product::new(u64::MAX, self.meter)?;
        for index in 0..part.blocks.len() {
            let block = part.block(index, self.meter)?;
            product.multiply(self.cheapest_that_fits(
                self.sweeps(&block, wanted)?,
                &block,
                wanted,
                report,
            )?)?;
        }
        product.finish()
    }
}

fn least_cost(engines: &[Costed]) -> u64 {
    engines.iter().map(|&(cost, _)| cost).min().unwrap_or(u64::MAX)
}

fn all_lengths(wanted: &Wanted) -> Wanted {
    wanted.as_ref().map(|_| 0..=u64::MAX)
}

fn is_pruned(block: &Network, wanted: &Wanted) -> bool {
    wanted.as_ref().is_some_and(|wanted| *wanted.end() < block.most_moves())
}
