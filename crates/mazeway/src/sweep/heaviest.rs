//! The heaviest cycle through some required edges, and with it the longest route.
//!
//! A state's value is a *score* that serves both to compare and to prune. Let a vertex's *unit* be
//! the least of its [`Schedule::best_edges`]. An optional edge scores twice its weight less a unit
//! of each end, and a vertex on the cycle wins its units back when it is swept. So a whole cycle
//! scores twice its optional weight, and no unswept vertex can add more than its allowance.

use super::buffer::Buffer;
use super::engine::{Capped, Engine, Halt, Layer, Origin, Valuation, capped};
use super::frontier::{Frontier, Narrow, Wide, with_frontier};
use super::plan::Plan;
use super::rule::Successor;
use super::step::{CHOICES, Edge, Schedule};
use crate::graph::Network;
use crate::model::{Limit, Meter};

/// The links of a longest route through `block`, or `None` if it has no route.
pub(crate) fn longest(
    block: &Network,
    plan: &Plan,
    work_cap: u64,
    meter: &Meter,
) -> Result<Capped<Option<Vec<u32>>>, Limit> {
    fn run<F: Frontier>(sweep: &mut Heaviest, schedule: &Schedule) -> Result<bool, Halt> {
        sweep.run(schedule, 0, &mut layers::<F>(&sweep.engine.meter)?)
    }
    let mut sweep = Heaviest::new(work_cap, meter)?;
    let found = with_frontier!(plan.schedule.slots, run(&mut sweep, &plan.schedule));
    let is_real = |&link: &u32| (link as usize) < block.links.len();
    capped(found.map(|found| found.then(|| sweep.edges.iter().copied().filter(is_real).collect())))
}

/// Finds heaviest cycles in one small graph after another, reusing its memory.
pub(crate) struct Cycles {
    schedule: Schedule,
    sweep: Heaviest,
    narrow: [Layer<Narrow, Score>; 2],
    wide: [Layer<Wide, Score>; 2],
}

impl Cycles {
    pub(crate) fn new(meter: &Meter) -> Result<Self, Limit> {
        Ok(Self {
            schedule: Schedule::new(meter)?,
            sweep: Heaviest::new(0, meter)?,
            narrow: layers(meter)?,
            wide: layers(meter)?,
        })
    }

    /// What the last sweep left of its `work_cap`.
    pub(crate) fn work_left(&self) -> u64 {
        self.sweep.engine.work_left
    }

    /// The indices in `edges` of the heaviest cycle that has every required edge, if it weighs
    /// `at_least`, the required edges included. Some edge must be required.
    ///
    /// A graph whose frontier is too wide for a state is [`Capped::Outgrown`].
    pub(crate) fn heaviest_cycle(
        &mut self,
        edges: &[Edge],
        at_least: u64,
        work_cap: u64,
    ) -> Result<Capped<Option<&[u32]>>, Limit> {
        let Self { schedule, sweep, narrow, wide } = self;
        let vertices = edges.iter().flat_map(|edge| edge.ends).max().map_or(0, |last| last + 1);
        let meter = &sweep.engine.meter;
        if !schedule.fill(vertices as usize, edges.iter().copied(), Wide::SLOTS, meter)? {
            return Ok(Capped::Outgrown);
        }
        let required = edges.iter().filter(|edge| edge.required);
        let at_least = at_least.saturating_sub(required.map(|edge| u64::from(edge.weight)).sum());
        sweep.engine.work_left = work_cap;
        let found = if schedule.slots <= Narrow::SLOTS {
            sweep.run(schedule, at_least, narrow)
        } else {
            sweep.run(schedule, at_least, wide)
        };
        capped(found.map(|found| found.then_some(&sweep.edges[..])))
    }
}

/// The best way to a state.
#[derive(Clone, Copy, Default)]
struct Score {
    score: i64,
    origin: Origin,
}

fn layers<F: Frontier>(meter: &Meter) -> Result<[Layer<F, Score>; 2], Limit> {
    Ok([Buffer::with_room(1, meter)?, Buffer::with_room(1, meter)?])
}

/// The scores of one step.
struct Scoring {
    of_choice: [i64; CHOICES],
    of_visit: i64,
    /// A state that scores less cannot make up for it.
    needed: i64,
}

impl<F> Valuation<F> for Scoring {
    type Value = Score;

    #[inline(always)]
    fn carry(&mut self, value: Score, origin: Origin, next: &Successor<F>) -> Option<Score> {
        let visit = if next.visits { self.of_visit } else { 0 };
        let score = value.score + self.of_choice[usize::from(origin.choice())] + visit;
        (score >= self.needed).then_some(Score { score, origin })
    }

    #[inline(always)]
    fn merge(kept: &mut Score, other: Score) {
        *kept = std::hint::select_unpredictable(other.score > kept.score, other, *kept);
    }
}

struct Heaviest {
    engine: Engine,
    /// The origin of every state of every layer, and where each layer begins.
    trail: Buffer<Origin>,
    firsts: Buffer<usize>,
    /// The cycle last found.
    edges: Buffer<u32>,
}

impl Heaviest {
    fn new(work_cap: u64, meter: &Meter) -> Result<Self, Limit> {
        Ok(Self {
            engine: Engine::new(work_cap, meter)?,
            trail: Buffer::new(meter)?,
            firsts: Buffer::new(meter)?,
            edges: Buffer::new(meter)?,
        })
    }

    /// Whether there is a cycle whose optional edges weigh `at_least`.
    fn run<F: Frontier>(
        &mut self,
        schedule: &Schedule,
        at_least: u64,
        [layer, next]: &mut [Layer<F, Score>; 2],
    ) -> Result<bool, Halt> {
        let steps = &schedule.steps;
        let allowances: u64 = (0..steps.len()).map(|vertex| schedule.allowance(vertex)).sum();
        if at_least > allowances / 2 {
            return Ok(false);
        }
        let mut needed = 2 * at_least as i64 - allowances as i64;
        let unit = |vertex| schedule.best_edges(vertex).last().map_or(0, |&unit| i64::from(unit));
        self.trail.clear();
        self.firsts.clear();
        self.firsts.make_room(steps.len())?;
        layer.clear();
        layer.push((F::EMPTY, Score::default()));
        for (vertex, step) in steps.iter().enumerate() {
            needed += schedule.allowance(vertex) as i64;
            let of_choice = step.sums(|bit, exit| {
                let score = 2 * i64::from(exit.weight) - unit(vertex) - unit(exit.vertex as usize);
                if step.required >> bit & 1 == 0 { score } else { 0 }
            });
            let of_visit = unit(vertex) * schedule.best_edges(vertex).len() as i64;
            let mut scoring = Scoring { of_choice, of_visit, needed };
            self.engine.advance(&steps[vertex..], layer, next, &mut scoring)?;
            std::mem::swap(layer, next);
            self.firsts.push(self.trail.len());
            self.trail.make_room(self.trail.len() + layer.len())?;
            for chunk in layer.chunks(1 << 18) {
                self.engine.tick(chunk.len() / 8)?;
                self.trail.extend(chunk.iter().map(|(_, score)| score.origin));
            }
        }
        // With no frontier left, the one possible state is the closed cycle.
        let found = layer.first().is_some_and(|(state, _)| state.is_closed());
        if found {
            self.trace_back(schedule)?;
        }
        Ok(found)
    }

    fn trace_back(&mut self, schedule: &Schedule) -> Result<(), Limit> {
        self.edges.clear();
        self.edges.make_room(schedule.steps.len())?;
        let mut index = 0;
        for (step, first) in schedule.steps.iter().zip(self.firsts.iter()).rev() {
            self.engine.tick(1)?;
            let origin = self.trail[first + index];
            self.edges.extend(step.chosen(origin.choice()).map(|exit| exit.edge));
            index = origin.index();
        }
        Ok(())
    }
}
