//! From the rows of a sweep back to routes, each drawn in proportion to the rows' entries.
//!
//! Keeping every layer would take too much memory, so a first pass keeps one for each *stage* of
//! steps. Then the stages are swept again from last to first, and walked back through, by many
//! walkers at once. Where even that does not fit, each stage is divided again.

use num_bigint::BigUint;

use super::buffer::Buffer;
use super::chance::pick;
use super::driven::{Boxed, Recorded};
use super::engine::{Halt, Origin};
use super::step::Choice;
use crate::model::{Limit, Meter, Random};

/// How many times the steps may be divided, in the order tried. Each division costs another sweep,
/// and with `d` of them about `d` times the `d`th root of the steps are kept as layers.
const DIVISIONS: [u32; 3] = [2, 4, 8];

/// A choice of some edge, on the way of one route.
#[derive(Clone, Copy)]
pub(super) struct Decision {
    pub(super) step: u32,
    pub(super) choice: Choice,
    /// The moves that it added above its fewest.
    pub(super) more: u32,
}

/// A state and a length in it, on the way back from a finished route.
pub(super) struct Walker {
    /// The state's index in its layer.
    state: u32,
    moves: u32,
    pub(super) random: Random,
    /// The last first.
    pub(super) decisions: Buffer<Decision>,
}

/// The lengths of the finished routes, each with its entry.
pub(super) type Entries = Vec<(u32, BigUint)>;

/// Is given the entries of the finished routes and the most states in a layer, and gives each
/// walker's length and random numbers. What a walker decides depends on these alone.
pub(super) type Launch<'a> = &'a mut dyn FnMut(Entries, usize) -> Vec<(u32, Random)>;

struct Traceback<'a> {
    sweep: Boxed<'a>,
    steps: usize,
    /// How many parts a stage is divided into.
    parts: usize,
    launch: Launch<'a>,
    /// `None` until the sweep has reached its end.
    walkers: Option<Vec<Walker>>,
    /// The most states in a layer so far.
    widest: usize,
}

/// Runs the sweep that `start` makes and, if it ends with routes, walks back from them. After a lack
/// of memory it begins again.
pub(super) fn trace<'a>(
    start: &dyn Fn() -> Result<Boxed<'a>, Limit>,
    launch: Launch,
) -> Result<Vec<Walker>, Halt> {
    for divisions in DIVISIONS {
        let sweep = start()?;
        let steps = sweep.steps_left();
        let is_enough = |parts: &usize| parts.saturating_pow(divisions) >= steps;
        let parts = (2..).find(is_enough).unwrap_or(2);
        let mut traceback = Traceback { sweep, steps, parts, launch, walkers: None, widest: 1 };
        match traceback.stage(steps) {
            // If no booking was refused, then a state was too small, and would be again.
            Err(Halt::Limit(Limit::Memory))
                if traceback.sweep.engine().meter.shortage().is_some() => {}
            ended => return ended.map(|()| traceback.walkers.unwrap_or_default()),
        }
    }
    Err(Limit::Memory.into())
}

impl Traceback<'_> {
    /// Walks back through the next so many `steps` of the sweep.
    fn stage(&mut self, steps: usize) -> Result<(), Halt> {
        if steps <= self.parts {
            return self.least_stage(steps);
        }
        let each = steps.div_ceil(self.parts);
        let earlier = (steps - 1) / each;
        for _ in 0..earlier {
            self.sweep.save()?;
            for _ in 0..each {
                self.sweep.step()?;
                self.widest = self.widest.max(self.sweep.states());
            }
        }
        self.stage(steps - each * earlier)?;
        for _ in 0..earlier {
            if self.walkers.as_ref().is_some_and(|it| !it.is_empty()) && self.sweep.restore() {
                self.stage(each)?;
            }
        }
        Ok(())
    }

    /// [`Traceback::stage`], keeping every layer.
    fn least_stage(&mut self, steps: usize) -> Result<(), Halt> {
        let first = self.steps - self.sweep.steps_left();
        let layers: Vec<Recorded> =
            (0..steps).map(|_| self.sweep.recorded_step()).collect::<Result<_, _>>()?;
        let walkers = match self.walkers.take() {
            Some(walkers) => walkers,
            None => self.launched()?,
        };
        let (walkers, engine) = (self.walkers.insert(walkers), self.sweep.engine());
        for (index, mut layer) in layers.into_iter().enumerate().rev() {
            keep_arcs_to(walkers, &mut layer, &engine.meter)?;
            for walker in walkers.iter_mut() {
                engine.tick(walker.undo(&layer, (first + index) as u32)?)?;
            }
        }
        Ok(())
    }

    fn launched(&mut self) -> Result<Vec<Walker>, Limit> {
        let entries: Entries = self.sweep.entries().collect();
        if entries.is_empty() {
            return Ok(Vec::new());
        }
        // The rest costs no more than a few first passes, and giving up would waste that one.
        let engine = self.sweep.engine();
        engine.work_left = u64::MAX;
        let walker = |(moves, random)| {
            Ok(Walker { state: 0, moves, random, decisions: Buffer::new(&engine.meter)? })
        };
        (self.launch)(entries, self.widest).into_iter().map(walker).collect()
    }
}

/// Leaves the arcs that lead to the walkers, sorted by where they lead.
fn keep_arcs_to(walkers: &[Walker], layer: &mut Recorded, meter: &Meter) -> Result<(), Limit> {
    let mut is_held = Buffer::new(meter)?;
    is_held.pad(layer.states_after, || false, meter)?;
    walkers.iter().for_each(|walker| is_held[walker.state as usize] = true);
    let (arcs, mut kept) = (&mut layer.arcs, 0);
    for index in 0..arcs.len() {
        meter.poll_at(index)?;
        arcs[kept] = arcs[index];
        kept += usize::from(is_held[arcs[kept].1 as usize]);
    }
    arcs.truncate(kept);
    arcs.sort_by_key(|&(_, state)| state);
    Ok(())
}

impl Walker {
    /// Goes to one of the states before `step`, and returns the work done.
    fn undo(&mut self, layer: &Recorded, step: u32) -> Result<usize, Limit> {
        let first = layer.arcs.partition_point(|&(_, state)| state < self.state);
        let count = layer.arcs[first..].iter().take_while(|arc| arc.1 == self.state).count();
        let ((origin, more), work) = match layer.arcs[first..first + count] {
            [(only, _)] if layer.ways(only.choice()).len() == 1 => ((only, 0), 1),
            ref arcs => {
                let options = options(layer, arcs, self.moves);
                let work = options.iter().map(|(_, weight)| 4 + weight.bits() as usize / 256);
                (*pick(&options, &mut self.random), work.sum())
            }
        };
        let choice = origin.choice();
        self.state = origin.index() as u32;
        self.moves -= layer.moves[usize::from(choice)] + more;
        if choice != 0 {
            self.decisions.make_room((self.decisions.len() + 1).next_multiple_of(16))?;
            self.decisions.push(Decision { step, choice, more });
        }
        Ok(work)
    }
}

/// Each way along `arcs` to a length of `moves`, as an origin and the moves added above the fewest,
/// with its weight.
fn options(layer: &Recorded, arcs: &[(Origin, u32)], moves: u32) -> Vec<((Origin, u32), BigUint)> {
    let mut options = Vec::new();
    for &(origin, _) in arcs {
        let fewest = layer.moves[usize::from(origin.choice())];
        for (more, &ways) in (0..).zip(layer.ways(origin.choice())).filter(|it| *it.1 != 0) {
            let before = moves.checked_sub(fewest + more);
            let entry = before.and_then(|before| layer.entry(origin.index(), before));
            options.extend(entry.map(|entry| ((origin, more), entry * ways)));
        }
    }
    options
}
