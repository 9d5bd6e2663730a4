//! Uniform routes of one problem.

use std::collections::VecDeque;

use num_bigint::BigUint;

use crate::graph::Core;
use crate::model::{Limit, Meter, Problem, Random, Route};
use crate::solver::counting::PLANNING_EFFORT;
use crate::sweep::{Drawn, Legs, Product, ShortestRoutes};

/// A route is traced back through a step in the time that sweeping some states takes. The first
/// batch has a route for so many states of the widest layer, so that it adds little to the sweeps.
const STATES_PER_ROUTE: usize = 32;

/// A batch is so many times the one before, or so many times smaller after a lack of memory. More
/// means fewer sweeps, but more routes that nobody asks for.
const GROWTH: usize = 4;

/// No batch has more routes, or more decisions in all of them: some tens of megabytes.
const LARGEST_BATCH: usize = 1 << 14;
const MOST_DECISIONS: usize = 1 << 22;

pub(super) enum Source {
    Swept(Box<Batches>),
    /// The blocks are drawn one by one.
    Shortest(Box<Core>, Vec<ShortestRoutes>),
}

/// Each route has a seed of its own, so the size of the batches changes none.
pub(super) struct Batches {
    legs: Legs,
    seeds: Random,
    ready: VecDeque<Drawn>,
    last_size: usize,
}

impl Source {
    /// With the number of routes, or `None` if that is 0.
    pub(super) fn swept(
        problem: &Problem,
        seeds: Random,
        meter: &Meter,
    ) -> Result<Option<(Self, BigUint)>, Limit> {
        let Some(legs) = Legs::of_lengths(problem, None, PLANNING_EFFORT, meter)? else {
            return Ok(None);
        };
        let mut batches = Batches { legs, seeds, ready: VecDeque::new(), last_size: 0 };
        let count = batches.refill(meter)?;
        Ok((count != BigUint::ZERO).then(|| (Self::Swept(batches.into()), count)))
    }

    /// As [`Source::swept`], for a problem that asks only for the shortest routes between two cells.
    pub(super) fn shortest(
        problem: &Problem,
        meter: &Meter,
    ) -> Result<Option<(Self, BigUint)>, Limit> {
        let Problem { grid, from: Some(from), to: Some(to), moves, .. } = problem else {
            return Ok(None);
        };
        let Some(core) = Core::new(grid, *from, *to, *moves, meter)? else { return Ok(None) };
        let (mut blocks, mut product) = (Vec::new(), Product::new(u64::MAX, meter)?);
        let _list = meter.claim_each(core.network.blocks.len(), size_of::<ShortestRoutes>())?;
        for index in 0..core.network.blocks.len() {
            meter.poll()?;
            let routes = ShortestRoutes::new(core.network.block(index, meter)?, meter)?;
            product.multiply(routes.series(meter)?)?;
            blocks.push(routes);
        }
        let count = product.finish()?.terms.into_values().sum();
        Ok(Some((Self::Shortest(core.into(), blocks), count)))
    }

    /// A failure uses up no route.
    pub(super) fn draw(&mut self, random: &mut Random, meter: &Meter) -> Result<Route, Limit> {
        match self {
            Self::Swept(batches) => {
                if batches.ready.is_empty() {
                    batches.refill(meter)?;
                }
                let route = batches.legs.write_out(&batches.ready[0], meter)?;
                batches.ready.pop_front();
                Ok(route)
            }
            Self::Shortest(core, blocks) => {
                let mut links = Vec::new();
                for (routes, own) in blocks.iter().zip(&core.network.blocks) {
                    links.extend(routes.draw(random).map(|link| own.start + link));
                }
                Ok(core.route(&links))
            }
        }
    }
}

impl Batches {
    /// Draws a batch, and returns how many routes there are.
    fn refill(&mut self, meter: &Meter) -> Result<BigUint, Limit> {
        let least = GROWTH * std::mem::take(&mut self.last_size);
        let mut most = LARGEST_BATCH.min(MOST_DECISIONS / self.legs.most_decisions());
        let seeds = |widest: usize| {
            let size = (widest / STATES_PER_ROUTE).max(least).min(most).max(1);
            most = size / GROWTH;
            let mut seeds = self.seeds.clone();
            (0..size).map(|_| seeds.bits()).collect()
        };
        let (count, drawn) = self.legs.sample(seeds, meter)?;
        drawn.iter().for_each(|_| _ = self.seeds.bits());
        (self.last_size, self.ready) = (drawn.len(), drawn.into());
        Ok(count)
    }
}
