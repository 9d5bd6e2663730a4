//! Face flips towards a length that is still wanted, from the shortest route, the longest, or the last.

use super::blackboard::{Blackboard, Next, Objective};
use crate::graph::{Demands, Faces};
use crate::grow::FlipRoute;
use crate::model::{Limit, Meter, Random};
use crate::solver::schedule::{Charge, Method, TURN};

/// Roughly the nanoseconds for a unit of a [`FlipRoute`]'s work.
const STEP: Charge = 8;

/// How many moves of setback a pass lightly accepts. No one value suits both rooms and corridors.
const TEMPERATURES: [f32; 8] = [0.1, 0.5, 1.0, 2.0, 6.0, 20.0, 200.0, 5000.0];

/// Annealing passes towards one target: before the other methods are set up, since these answer
/// most questions, and at least in each later turn.
const FIRST_PASSES: usize = 6;
const PASSES: usize = 4;

/// One restart in so many is from the shortest route even when the longest is nearer. A short route
/// is freer to change how it leaves the start and enters the goal, which in a corridor maze decides
/// its length modulo 4.
const RESTARTS_PER_SHORT_ONE: usize = 4;

/// What is left may not exist, so the charge grows by its first value with every so many turns that
/// find nothing new, up to a factor.
const IDLE_TURNS_PER_SURCHARGE: u64 = 16;
const MOST_SURCHARGE: u64 = 8;

const NAME: &str = "flips";

pub(super) struct Flips<'a> {
    route: FlipRoute<'a>,
    /// A shortest route, unless that fails the demands.
    shortest: Option<&'a [u32]>,
    random: Random,
    /// Turns since a new length was seen, and how many had been then.
    idle_turns: u64,
    lengths_seen: usize,
    /// How many routes had been offered to flips, when one was last taken.
    starts_taken: usize,
}

impl<'a> Flips<'a> {
    /// Climbs from `first`, to the length asked for or else as high as it can, and posts that.
    pub(super) fn new(
        board: &Blackboard<'a>,
        faces: &'a Faces,
        shortest: &'a [u32],
        first: &[u32],
        meter: &Meter,
    ) -> Result<Self, Limit> {
        let network = board.network;
        let mut flips = Self {
            route: FlipRoute::new(network, faces, meter.seed(), meter)?,
            shortest: network.meets_demands(shortest).then_some(shortest),
            random: Random::new(meter.seed()),
            idle_turns: 0,
            lengths_seen: 0,
            starts_taken: 0,
        };
        if network.meets_demands(first) && meter.allows(NAME) {
            flips.route.start_from(first, meter)?;
            let climbed = flips.first_climb(board.objective, meter);
            board.offer(&flips.route.links());
            climbed?;
        }
        Ok(flips)
    }

    fn first_climb(&mut self, objective: Objective, meter: &Meter) -> Result<(), Limit> {
        if let Objective::Exact(moves) = objective {
            for _ in 0..FIRST_PASSES {
                self.route.climb(moves, meter)?;
                self.route.anneal(moves, TEMPERATURES[0], meter)?;
                if self.route.moves() == moves {
                    return Ok(());
                }
            }
        }
        self.route.climb(u64::MAX, meter)
    }

    /// Takes up another route, mostly from the end of the range that is nearer to `target`.
    fn restart(
        &mut self,
        target: u64,
        best: u64,
        board: &Blackboard,
        meter: &Meter,
    ) -> Result<(), Limit> {
        let is_high = target.abs_diff(best) < target - board.read(|facts| facts.span()).shortest;
        match self.shortest {
            Some(shortest) if !is_high || self.random.below(RESTARTS_PER_SHORT_ONE) == 0 => {
                self.route.start_from(shortest, meter)
            }
            _ => {
                let longest =
                    board.read(|facts| facts.best_route(board.network)).unwrap_or_default();
                self.route.start_from(&longest, meter)
            }
        }
    }
}

impl<'a> Method<'a, Blackboard<'a>> for Flips<'a> {
    fn name(&self) -> &'static str {
        NAME
    }

    fn honours(&self) -> Demands {
        Demands::ALL
    }

    fn turn(&mut self, board: &Blackboard, meter: &Meter) -> Result<Next<'a>, Limit> {
        let Some(best) = board.read(|facts| facts.best()) else { return Ok(Next::After(TURN)) };
        let Some(target) = board.any_wanted(&mut self.random) else { return Ok(Next::DONE) };
        let work_before = self.route.work;
        let temperature = TEMPERATURES[self.random.below(TEMPERATURES.len())];
        let offered = board.start_for_flips(self.starts_taken, &mut self.random);
        if let Some((route, count)) =
            offered.filter(|it| it.1 > self.starts_taken || self.random.below(4) == 0)
        {
            self.starts_taken = count;
            if board.objective == Objective::Lengths {
                // One climb each way passes most of the lengths of its kind.
                for extreme in [0, u64::MAX] {
                    self.route.start_from(&route, meter)?;
                    self.route.climb(extreme, meter)?;
                }
                board.offer(&self.route.links());
            }
            self.route.start_from(&route, meter)?;
        } else if self.random.below(2) == 0 || [0, target].contains(&self.route.moves()) {
            self.restart(target, best, board, meter)?;
            // No route has this length, so the pass is aimless.
            self.route.anneal(self.route.moves() + 1, temperature, meter)?;
        }
        for pass in 0.. {
            self.route.climb(target, meter)?;
            if self.route.moves() == target
                || pass >= PASSES && (self.route.work - work_before) * STEP >= TURN
            {
                break;
            }
            self.route.anneal(target, temperature, meter)?;
            self.route.work += 1;
        }
        if self.route.moves() == target || self.route.moves() > best {
            board.offer(&self.route.links());
        }
        board.add_lengths(self.route.seen());

        let seen = self.route.seen().count_ones();
        let is_idle = std::mem::replace(&mut self.lengths_seen, seen) == seen;
        self.idle_turns = if is_idle { self.idle_turns + 1 } else { 0 };
        let surcharge = (1 + self.idle_turns / IDLE_TURNS_PER_SURCHARGE).min(MOST_SURCHARGE);
        Ok(Next::After((self.route.work - work_before) * STEP * surcharge))
    }
}
