//! The rule for any [`Problem`]: a route as *legs*, each from one *terminal* to the next. The
//! terminals are the start, the waypoints and the goal, and a free end is one that the sweep places.
//!
//! ```text
//! region → skeleton → order → steps      before the sweep: cells, then links, then actions
//! rule, star, bound                      during it, at a cursor, on states of fields
//! route                                  after it
//! ```

mod bound;
mod code;
mod cursor;
mod fields;
mod order;
mod region;
mod route;
mod rule;
mod skeleton;
mod star;
mod steps;
mod tails;
#[cfg(test)]
mod tests;
mod uses;

use std::ops::RangeInclusive;

use num_bigint::BigUint;

use super::chance::pick;
use super::count::series;
use super::driven::{Boxed, boxed};
use super::engine::{Capped, capped, uncapped};
use super::lengths::{Extremes, Occurs, list};
use super::limbs::Limbs;
use super::plan::refuse_if_hopeless;
use super::rows::Tally;
use super::series::Series;
use super::traceback::trace;
use crate::model::{Limit, Meter, Problem, Random, Route};
use code::Code;
use cursor::Cursor;
use fields::{Dense, Fields, Listed};
use order::Order;
use region::Region;
pub(crate) use route::Drawn;
use skeleton::Skeleton;
use steps::Steps;

/// Which route is sought.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Aim {
    Shortest,
    Longest,
    Exactly(u64),
}

/// The routes of a problem, ready to be swept.
pub(crate) struct Legs {
    region: Region,
    skeleton: Skeleton,
    steps: Steps,
    code: Code,
    /// The lengths that the rows keep. `None` takes all routes as having no moves.
    wanted: Option<RangeInclusive<u64>>,
    /// The length of every route, if they cover the maze. The rows then keep none.
    covering: Option<u64>,
    /// As [`Rule::ample`](super::rule::Rule::ample).
    ample: u32,
    work: u64,
}

impl Legs {
    /// For the routes of at most `max_moves`, by length. `None` means that there is none, and
    /// [`Limit::Memory`] may mean that the maze is too wide for a state. Planning takes about as
    /// long as sweeping `effort` states would.
    pub(crate) fn new(
        problem: &Problem,
        max_moves: Option<u64>,
        effort: u64,
        meter: &Meter,
    ) -> Result<Option<Self>, Limit> {
        Self::of_lengths(problem, Some(0..=max_moves.unwrap_or(u64::MAX)), effort, meter)
    }

    /// As [`Legs::new`], for the `wanted` lengths. With `None`, lengths are told apart only as far
    /// as the problem's own needs it.
    pub(crate) fn of_lengths(
        problem: &Problem,
        mut wanted: Option<RangeInclusive<u64>>,
        effort: u64,
        meter: &Meter,
    ) -> Result<Option<Self>, Limit> {
        if let Some(moves) = problem.moves {
            if wanted.is_some_and(|wanted| !wanted.contains(&moves)) {
                return Ok(None);
            }
            wanted = Some(moves..=moves);
        }
        let cells = problem.grid.open_plane().count_ones() as u64;
        if cells <= wanted.as_ref().map_or(0, |wanted| *wanted.start()) {
            return Ok(None);
        }
        let max_moves = wanted.as_ref().map(|wanted| *wanted.end()).filter(|&max| max < cells - 1);
        let Some(region) = Region::new(problem, max_moves, meter)? else { return Ok(None) };
        let skeleton = Skeleton::new(&region, meter)?;
        let order = Order::new(&region, &skeleton, effort, meter)?.ok_or(Limit::Memory)?;
        if max_moves.is_none() && !region.has_pins() && !region.covers {
            refuse_if_hopeless(order.layer, meter)?;
        }
        let wanted = wanted.filter(|_| !problem.covers);
        let steps = Steps::new(&region, &skeleton, &order.links, wanted.as_ref(), meter)?;
        Ok(steps.map(|steps| Self {
            code: Code::new(&region),
            covering: problem.moves.filter(|_| problem.covers),
            ample: max_moves.map_or(0, |_| ample(&region)),
            work: order.work as u64,
            region,
            skeleton,
            steps,
            wanted,
        }))
    }

    /// About how many states the sweep will have, over all its steps.
    pub(crate) fn work(&self) -> u64 {
        self.work
    }

    /// No route that is drawn takes more entries of a few bytes, and that is at least 1.
    pub(crate) fn most_decisions(&self) -> usize {
        (self.steps.steps.len() as u64).min(self.max_moves().unwrap_or(u64::MAX).max(1)) as usize
    }

    /// The routes of each length, or all under 0 where lengths are not told apart. `report` is
    /// told the share of the work that is done.
    pub(crate) fn count(&self, report: &dyn Fn(f64), meter: &Meter) -> Result<Series, Limit> {
        let (sweep, mut done) = (self.sweep(Limbs::new(), &self.wanted, u64::MAX, meter)?, 0.0);
        let counts = series(sweep, || {
            done += 1.0;
            report(done / self.steps.steps.len() as f64);
        })?;
        self.covering.iter().try_fold(counts, |counts, &moves| counts.all_at(moves, meter))
    }

    /// The lengths that routes have, rising.
    pub(crate) fn lengths(&self, work_cap: u64, meter: &Meter) -> Result<Capped<Vec<u64>>, Limit> {
        Ok(match (list(self.sweep(Occurs, &self.wanted, work_cap, meter)?)?, self.covering) {
            (Capped::Finished(any), Some(moves)) => Capped::Finished(vec![moves; any.len()]),
            (lengths, _) => lengths,
        })
    }

    /// A route as `aim` asks, picked by the seed, or `None` if there is none.
    pub(crate) fn route(
        &self,
        aim: Aim,
        work_cap: u64,
        meter: &Meter,
    ) -> Result<Capped<Option<Route>>, Limit> {
        let mut wanted = self.wanted.clone();
        if let Aim::Exactly(moves) = aim {
            if !wanted.as_ref().map_or(self.covering == Some(moves), |it| it.contains(&moves)) {
                return Ok(Capped::Finished(None));
            }
            wanted = wanted.map(|_| moves..=moves);
        }
        // The end of an extent is the length of a route unless the wanted lengths have cut it.
        let is_extreme = wanted.as_ref().is_none_or(|wanted| match aim {
            Aim::Shortest => *wanted.start() == 0,
            _ => *wanted == (0..=u64::MAX),
        });
        let start = || match is_extreme {
            true => self.sweep(Extremes, &wanted, work_cap, meter),
            false => self.sweep(Occurs, &wanted, work_cap, meter),
        };
        let walkers = trace(&start, &mut |entries, _| {
            let entry = if aim == Aim::Shortest { entries.first() } else { entries.last() };
            Vec::from_iter(entry.map(|&(moves, _)| (moves, Random::new(meter.seed()))))
        });
        capped(walkers.and_then(|mut walkers| {
            Ok(walkers.pop().map(|walker| self.write_out(&Drawn(walker), meter)).transpose()?)
        }))
    }

    /// How many routes there are, and some of them, each drawn uniformly by one of the `seeds`.
    /// That function is given the most states in a layer, and is called again after a lack of memory.
    pub(crate) fn sample(
        &self,
        mut seeds: impl FnMut(usize) -> Vec<u64>,
        meter: &Meter,
    ) -> Result<(BigUint, Vec<Drawn>), Limit> {
        let mut total = BigUint::ZERO;
        let start = || self.sweep(Limbs::new(), &self.wanted, u64::MAX, meter);
        let walkers = uncapped(trace(&start, &mut |entries, widest| {
            total = entries.iter().map(|(_, count)| count).sum();
            let walker = |mut random| (*pick(&entries, &mut random), random);
            seeds(widest).into_iter().map(Random::new).map(walker).collect()
        }))?;
        Ok((total, walkers.into_iter().map(Drawn).collect()))
    }

    /// On the smallest kind of state that holds the fields.
    fn sweep(
        &self,
        tally: impl Tally,
        wanted: &Option<RangeInclusive<u64>>,
        work_cap: u64,
        meter: &Meter,
    ) -> Result<Boxed<'_>, Limit> {
        let pinned = self.region.sections.iter().filter_map(|section| section.moves).max();
        let slots = self.steps.slots;
        let largest = self.code.largest(slots).max(pinned.unwrap_or(0).into());
        let start = if Dense::<2, 8>::holds(slots, largest) {
            boxed::<Dense<2, 8>>
        } else if Dense::<4, 8>::holds(slots, largest) {
            boxed::<Dense<4, 8>>
        } else if Dense::<12, 16>::holds(slots, largest) {
            boxed::<Dense<12, 16>>
        } else if Dense::<16, 32>::holds(slots, largest) {
            boxed::<Dense<16, 32>>
        } else if Listed::holds(slots, largest) {
            boxed::<Listed>
        } else {
            return Err(Limit::Memory);
        };
        start(Cursor::new(self), tally, wanted.clone(), work_cap, meter)
    }

    fn max_moves(&self) -> Option<u64> {
        self.wanted.as_ref().map(|wanted| *wanted.end())
    }
}

/// Twice across the region, on top of the legs' own moves.
fn ample(region: &Region) -> u32 {
    let across = (region.grid.rows() + region.grid.cols()) as u32;
    region
        .legs
        .iter()
        .fold(2 * across, |moves, leg| moves.saturating_add(leg.fewest.saturating_mul(2)))
}
