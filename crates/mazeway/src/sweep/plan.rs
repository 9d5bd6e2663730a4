//! The order in which a block is swept, and what that will cost.

use std::ops::RangeInclusive;

use super::buffer::Buffer;
use super::estimate::{node_cost, states};
use super::frontier::{Frontier, Sparse};
use super::order::{BeamSearch, PULL_SCALE, Trial};
use super::reach::Place;
use super::step::{Edge, Schedule};
use crate::graph::{Mark, Network};
use crate::model::{Limit, Meter, Random};

/// Planning ends once the best plan costs less than so many times what planning has.
const WORTHWHILE: f64 = 2.0;

/// A pull that no frontier outweighs, so that the sweep goes row by row or column by column.
const STRAIGHT: i64 = 64 * PULL_SCALE;

/// The trials that any effort pays for: along each axis both ways, and wherever the frontier is least.
const FIRST_PULLS: [[i64; 2]; 5] =
    [[STRAIGHT, 1], [1, STRAIGHT], [PULL_SCALE, PULL_SCALE], [-STRAIGHT, -1], [-1, -STRAIGHT]];

/// So many trials order all the nodes; after them only one in [`STRETCHES_PER_WHOLE`] does, and the
/// rest improve a stretch. If none of them finds an order that fits, planning gives up.
const WHOLE_ROUNDS: usize = 24;
const STRETCHES_PER_WHOLE: usize = 7;

/// The beam widens by one for so many candidates looked at for each node. Fewer would mean wider
/// beams but fewer trials.
const CANDIDATES_PER_BEAM: u64 = 160;
const WIDEST_BEAM: usize = 512;

/// If the best order after so many trials still takes hours, no better one will be fast enough.
const ROUNDS_OF_GRACE: usize = 150;
const HOPELESS_WORK: f64 = 1e11;

/// A state that is counted by length costs one more for every so many nodes of the block.
const NODES_PER_STATE_COST: f64 = 25.0;

/// The factor by which each two moves to spare multiply the states of a sweep by distance.
pub(super) const STATES_PER_DETOUR: f64 = 2.7;

/// With a sweep by distance at hand, looking for a narrower one may cost this fraction of it.
pub(super) const PLANNING_SHARE: u64 = 8;

/// A plan is refused unseen if an average layer would fill the memory so many times over. The
/// margin is for mazes whose walls rule out most of the states that the plan expects.
const HOPELESS: u64 = 8;

/// The least that a state takes, with its share of the tables.
const BYTES_PER_STATE: u64 = 64;

/// A way to sweep one block. The imaginary link comes after the real ones.
pub(crate) struct Plan {
    /// The node at each step.
    pub(super) order: Buffer<u32>,
    pub(super) schedule: Schedule,
    work: f64,
    /// No step is expected to have more states for each node of its frontier.
    states_per_node: f64,
}

impl Plan {
    /// The best order found, or `None` if all are too wide for a state.
    ///
    /// Planning takes about as long as sweeping `effort` states would, or less if the block turns
    /// out cheaper than that. At 0 it takes linear time.
    pub(crate) fn new(block: &Network, effort: u64, meter: &Meter) -> Result<Option<Self>, Limit> {
        Self::narrowest(block, effort, 1.0, meter)
    }

    /// `state_cost` is how many times dearer than the simplest a state of this sweep will be.
    pub(super) fn narrowest(
        block: &Network,
        effort: u64,
        state_cost: f64,
        meter: &Meter,
    ) -> Result<Option<Self>, Limit> {
        let mut search = BeamSearch::new(block, meter)?;
        let mut random = Random::new(0);
        let (nodes, mut best_pull) = (block.nodes.len(), None);
        for round in 0.. {
            let trial = match FIRST_PULLS.get(round) {
                Some(&pull) => Trial { beam: 1, pull, steps: 0..nodes },
                None => random_trial(&search, round, nodes, best_pull, &mut random),
            };
            if search.run(&trial)? && trial.steps.len() == nodes {
                best_pull = Some(trial.pull);
            }
            // Looking at a candidate takes about as long as sweeping a state.
            let BeamSearch { spent, work, .. } = search;
            let is_spent = round + 1 >= FIRST_PULLS.len() && spent >= effort;
            let grace = if work.is_finite() { ROUNDS_OF_GRACE } else { WHOLE_ROUNDS };
            let is_hopeless = round >= grace && work > HOPELESS_WORK;
            if is_spent || is_hopeless || work * state_cost < spent as f64 * WORTHWHILE {
                break;
            }
        }
        if search.best.is_empty() {
            return Ok(None);
        }
        let mut order = Buffer::with_room(nodes, meter)?;
        order.extend(search.best.iter().map(|placement| placement.node));
        Self::with_order(block, order, search.work, meter)
    }

    /// Like [`Plan::new`], for routes of at most `max_moves`. When that is near the shortest, there
    /// is a plan for a block of any width.
    pub(crate) fn within(
        block: &Network,
        max_moves: u64,
        effort: u64,
        meter: &Meter,
    ) -> Result<Option<Self>, Limit> {
        Self::bounded(block, max_moves, effort, 1.0, meter)
    }

    /// A plan for [`count`](super::count()), whose states are dear enough to plan longer for.
    pub(crate) fn for_counting(
        block: &Network,
        wanted: Option<&RangeInclusive<u64>>,
        effort: u64,
        meter: &Meter,
    ) -> Result<Option<Self>, Limit> {
        let rows = wanted.map_or(0.0, |_| block.nodes.len() as f64 / NODES_PER_STATE_COST);
        let max_moves = wanted.map_or(u64::MAX, |wanted| *wanted.end());
        Self::bounded(block, max_moves, effort, 2.0 + rows, meter)
    }

    fn bounded(
        block: &Network,
        max_moves: u64,
        effort: u64,
        state_cost: f64,
        meter: &Meter,
    ) -> Result<Option<Self>, Limit> {
        let is_bounded = max_moves < u32::MAX.into();
        let by_distance =
            if is_bounded { Self::by_distance(block, max_moves, meter)? } else { None };
        let to_beat = by_distance.as_ref().map_or(u64::MAX, Self::work);
        let narrow =
            Self::narrowest(block, effort.min(to_beat / PLANNING_SHARE), state_cost, meter)?;
        Ok(narrow.into_iter().chain(by_distance).min_by_key(Self::work))
    }

    /// About how many states the sweep will have, over all its steps.
    pub(crate) fn work(&self) -> u64 {
        self.work as u64
    }

    /// About how many states an average step has.
    pub(crate) fn layer(&self) -> u64 {
        self.work() / self.order.len() as u64
    }

    /// Sweeps outwards from the start. A route crosses that frontier again only by moving back
    /// towards the start, so a short one does it a few times, all close together.
    pub(super) fn by_distance(
        block: &Network,
        max_moves: u64,
        meter: &Meter,
    ) -> Result<Option<Self>, Limit> {
        let places = Place::all(block, meter)?;
        let detours = max_moves.saturating_sub(places[block.goal as usize].from_start.into()) / 2;
        if detours > Sparse::MOST_DETOURS {
            return Ok(None);
        }
        let order = sorted_by_distance(&places, meter)?;
        let Some(mut plan) = Self::with_order(block, order, 0.0, meter)? else { return Ok(None) };

        plan.states_per_node = (0..detours).fold(1.0, |states, _| states * STATES_PER_DETOUR);
        let mut work = 0.0;
        for (vertex, states) in plan.expected_states(block).enumerate() {
            meter.poll_at(vertex)?;
            work += states;
        }
        Ok(Some(Self { work, ..plan }))
    }

    /// About how many states there are after each step. They add up to [`Plan::work`].
    pub(super) fn expected_states(&self, block: &Network) -> impl Iterator<Item = f64> {
        let links = |vertex: usize| block.links_at(self.order[vertex]).count() as u32;
        let mut swept_links = vec![0; self.schedule.slots];
        let (mut cost, mut width, mut ends) = (0, 0, 0);
        self.schedule.steps.iter().enumerate().map(move |(vertex, step)| {
            let swept = std::mem::take(&mut swept_links[usize::from(step.slot)]);
            cost -= node_cost(swept, links(vertex) - swept);
            width -= u32::from(swept > 0);
            ends += u8::from([block.start, block.goal].contains(&self.order[vertex]));
            for exit in step.exits().iter().filter(|exit| exit.weight > 0) {
                let swept = &mut swept_links[usize::from(exit.slot)];
                let left = links(exit.vertex as usize) - *swept;
                cost += node_cost(*swept + 1, left - 1) - node_cost(*swept, left);
                width += u32::from(*swept == 0);
                *swept += 1;
            }
            states(cost, ends).min(f64::from(width.max(1)) * self.states_per_node)
        })
    }

    fn with_order(
        block: &Network,
        order: Buffer<u32>,
        work: f64,
        meter: &Meter,
    ) -> Result<Option<Self>, Limit> {
        let mut vertex_of = Buffer::new(meter)?;
        vertex_of.pad(order.len(), || 0, meter)?;
        for (vertex, &node) in (0..).zip(order.iter()) {
            meter.poll_at(vertex as usize)?;
            vertex_of[node as usize] = vertex;
        }
        let edge = |ends: [u32; 2], weight, required| Edge {
            ends: ends.map(|node| vertex_of[node as usize]),
            weight,
            required,
        };
        let real = (0..).zip(&block.links);
        let real =
            real.map(|(at, link)| edge(link.ends, link.moves, block.link_marks.requires(at)));
        let edges = real.chain([edge([block.start, block.goal], 0, true)]);
        let mut schedule = Schedule::new(meter)?;
        let fits = schedule.fill(order.len(), edges, Sparse::SLOTS, meter)?;
        for node in block.node_marks.with(Mark::Required) {
            schedule.steps[vertex_of[node as usize] as usize].must_visit = true;
        }
        Ok(fits.then_some(Self { order, schedule, work, states_per_node: f64::INFINITY }))
    }
}

/// Fails if a sweep that nothing prunes cannot fit, with an average `layer` of so many states.
pub(crate) fn refuse_if_hopeless(layer: u64, meter: &Meter) -> Result<(), Limit> {
    meter.claim(0)?.resize_to((layer / HOPELESS).saturating_mul(BYTES_PER_STATE))
}

/// Half the pulls are near that of the best whole order; the rest are of any way and strength.
fn random_trial(
    search: &BeamSearch,
    round: usize,
    nodes: usize,
    best_pull: Option<[i64; 2]>,
    random: &mut Random,
) -> Trial {
    let near = best_pull.filter(|_| random.below(2) == 0);
    let reach = match near {
        Some([down, right]) => (down.abs() + right.abs()) / 2 + 1,
        None => (PULL_SCALE / 4) << random.below(6),
    };
    let stray = |centre: i64| centre + random.below(2 * reach as usize + 1) as i64 - reach;
    let pull = near.unwrap_or([0; 2]).map(stray).map(|pull| pull.clamp(-STRAIGHT, STRAIGHT));

    let beam = (3 + (search.spent / nodes as u64 / CANDIDATES_PER_BEAM) as usize).min(WIDEST_BEAM);
    if search.best.is_empty() {
        return Trial { beam: round * round / 8, pull, steps: 0..nodes };
    }
    if round < WHOLE_ROUNDS || round.is_multiple_of(STRETCHES_PER_WHOLE + 1) {
        return Trial { beam, pull, steps: 0..nodes };
    }
    // The stretch lies round a step that is picked in proportion to its states.
    let mut work_left = search.work * random.below(1024) as f64 / 1024.0;
    let before = search.best.iter().take_while(|placement| {
        work_left -= placement.states();
        work_left > 0.0
    });
    let (centre, reach) = (before.count(), nodes >> random.below(5));
    let [back, on] = [(); 2].map(|()| 8 + random.below(reach + 1));
    Trial { beam, pull, steps: centre.saturating_sub(back)..nodes.min(centre + on) }
}

/// The nodes by distance from the start, and then in reading order.
fn sorted_by_distance(places: &[Place], meter: &Meter) -> Result<Buffer<u32>, Limit> {
    let farthest = places.iter().map(|place| place.from_start).max().unwrap_or(0) as usize;
    let mut next = Buffer::new(meter)?;
    next.pad(farthest + 2, || 0_u32, meter)?;
    for (node, place) in places.iter().enumerate() {
        meter.poll_at(node)?;
        next[place.from_start as usize + 1] += 1;
    }
    for distance in 0..farthest {
        meter.poll_at(distance)?;
        next[distance + 1] += next[distance];
    }
    let mut order = Buffer::new(meter)?;
    order.pad(places.len(), || 0, meter)?;
    for (node, place) in (0..).zip(places) {
        meter.poll_at(node as usize)?;
        order[next[place.from_start as usize] as usize] = node;
        next[place.from_start as usize] += 1;
    }
    Ok(order)
}
