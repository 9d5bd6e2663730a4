//! Where the methods post what they have proved, and learn what is still wanted.

use std::ops::RangeInclusive;
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use super::facts::Facts;
use crate::graph::{Core, Demands, Network};
use crate::model::{Bits, CancelToken, Checkpoint, Meter, Progress, Random, SoFar, lock};
use crate::solver::schedule::{self, Board};

/// The routes that are kept for flips to start from. Each should stand for a kind of route.
const MOST_STARTS: usize = 8;

pub(super) type Methods<'a> = schedule::Methods<'a, Blackboard<'a>>;
pub(super) type Next<'a> = schedule::Next<'a, Blackboard<'a>>;

/// What the methods work towards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Objective {
    Exact(u64),
    Longest,
    Lengths,
}

pub(super) struct Blackboard<'a> {
    pub(super) network: &'a Network,
    pub(super) objective: Objective,
    /// [`Objective::Longest`] is also reached by a route at the top of this range, or by a bound
    /// below it.
    pub(super) worthwhile: RangeInclusive<u64>,
    /// What turns links into cells, if the caller is to have checkpoints.
    pub(super) core: Option<&'a Core>,
    /// Used once the objective is reached.
    pub(super) settled: CancelToken,
    facts: Mutex<Facts>,
    /// A route of the length that [`Objective::Exact`] asks for.
    witness: OnceLock<Vec<u32>>,
    /// Routes that flips may not reach by themselves, newest last, and how many there have been.
    starts: Mutex<(Vec<Vec<u32>>, usize)>,
    /// Where progress goes, if the caller is to hear of it.
    reporter: Option<&'a Meter>,
}

impl Board for Blackboard<'_> {
    fn settled(&self) -> &CancelToken {
        &self.settled
    }

    fn demands(&self) -> Demands {
        self.network.demands()
    }

    fn checkpoint(&self) {
        let (Some(meter), Some(core)) = (self.reporter, self.core) else { return };
        meter.checkpoint_if_due(|| {
            self.read(|facts| match self.objective {
                Objective::Exact(_) => None,
                Objective::Lengths => facts.best().map(|_| Checkpoint::Lengths(facts.lengths())),
                Objective::Longest => Some(Checkpoint::Longest(SoFar {
                    route: facts.best_route(self.network).map(|links| core.route(&links)),
                    at_least: facts.span().shortest,
                    at_most: facts.span().at_most,
                })),
            })
        });
    }
}

impl<'a> Blackboard<'a> {
    pub(super) fn new(
        network: &'a Network,
        objective: Objective,
        facts: Facts,
        reporter: Option<&'a Meter>,
    ) -> Self {
        let (settled, facts, witness) = (CancelToken::new(), Mutex::new(facts), OnceLock::new());
        let (worthwhile, core, starts) = (0..=u64::MAX, None, Mutex::default());
        Self { network, objective, worthwhile, core, settled, facts, witness, starts, reporter }
    }

    /// What `look` makes of the facts. It holds their lock, and so must not use the board.
    pub(super) fn read<T>(&self, look: impl FnOnce(&Facts) -> T) -> T {
        look(&self.facts())
    }

    fn facts(&self) -> MutexGuard<'_, Facts> {
        lock(&self.facts)
    }

    /// The facts, and the route that the objective asks for, or the best so far.
    pub(super) fn finish(self) -> (Facts, Option<Vec<u32>>) {
        let facts = self.facts.into_inner().unwrap_or_else(PoisonError::into_inner);
        let route = match self.objective {
            Objective::Exact(_) => self.witness.into_inner(),
            _ => facts.best_route(self.network),
        };
        (facts, route)
    }

    /// Tells of a route through the whole network.
    pub(super) fn offer(&self, route: &[u32]) {
        debug_assert!(self.network.is_route(route));
        if self.objective == Objective::Exact(self.network.moves(route)) {
            self.witness.get_or_init(|| route.to_vec());
        }
        self.post(|facts| facts.add_route(self.network, route));
    }

    /// [`Blackboard::offer`], for a route that flips should go on from.
    pub(super) fn offer_to_flips(&self, route: Vec<u32>) {
        self.offer(&route);
        let (routes, count) = &mut *lock(&self.starts);
        routes.drain(..(routes.len() + 1).saturating_sub(MOST_STARTS));
        routes.push(route);
        *count += 1;
    }

    /// One of the routes offered to flips: the newest if there are more than `taken`, else any.
    /// With it comes how many there have been.
    pub(super) fn start_for_flips(
        &self,
        taken: usize,
        random: &mut Random,
    ) -> Option<(Vec<u32>, usize)> {
        let (routes, count) = &*lock(&self.starts);
        let newest = routes.len().checked_sub(1)?;
        Some((
            routes[if *count > taken { newest } else { random.below(routes.len()) }].clone(),
            *count,
        ))
    }

    /// Tells of lengths that routes have.
    pub(super) fn add_lengths(&self, feasible: &Bits) {
        self.post(|facts| facts.add_lengths(feasible));
        if let (Some(meter), Objective::Lengths) = (self.reporter, self.objective) {
            let done = Some(self.facts().share_decided());
            meter.report(&Progress { done, ..Progress::default() });
        }
    }

    /// Tells of anything else that is proved.
    pub(super) fn post(&self, change: impl FnOnce(&mut Facts)) {
        let mut facts = self.facts();
        change(&mut facts);
        let (best, at_most) = (facts.best(), Some(facts.span().at_most));
        let mut progress = Progress { best, at_most, done: None };
        let is_settled = match self.objective {
            Objective::Exact(moves) => {
                if best == Some(moves) {
                    self.witness.get_or_init(|| facts.best_route(self.network).unwrap_or_default());
                }
                // The network may lack what a route of `moves` cannot reach, so its bound is not
                // the maze's.
                progress = Progress::default();
                self.witness.get().is_some() || !facts.allows(moves)
            }
            Objective::Longest => {
                let (least, enough) = self.worthwhile.clone().into_inner();
                best == at_most
                    || best >= Some(enough)
                    || at_most < Some(least)
                    || facts.has_no_route()
            }
            Objective::Lengths => {
                facts.skip_decided();
                progress.done = facts.open().next().is_none().then_some(1.0);
                progress.done.is_some()
            }
        };
        drop(facts);
        if is_settled {
            self.settled.cancel();
        }
        self.reporter.inspect(|meter| meter.report(&progress));
        // A best route and its bound hold after every post, and a turn can be long.
        if self.objective == Objective::Longest {
            self.checkpoint();
        }
    }

    /// Whether a longer route, or a lower bound, could still change the answer.
    pub(super) fn needs_longest(&self) -> bool {
        let facts = self.facts();
        let enough = match self.objective {
            Objective::Exact(moves) => moves,
            _ => facts.span().at_most,
        };
        facts.best() < Some(enough)
    }

    /// [`Blackboard::needs_longest`], for one block.
    pub(super) fn needs_longest_in(&self, block: usize) -> bool {
        let (moves, span) = self.facts().bracket(block);
        moves < span.at_most && self.needs_longest()
    }

    /// A wanted length. Of many, those above the longest known route are mostly out of reach.
    pub(super) fn any_wanted(&self, random: &mut Random) -> Option<u64> {
        if let Objective::Exact(moves) = self.objective {
            return Some(moves);
        }
        let facts = self.facts();
        let choices = 1 + facts.open().take_while(|&moves| Some(moves) < facts.best()).count();
        facts.open().take(1 + random.below(choices)).last()
    }

    /// A range around the lengths of which a route would be news. It only ever shrinks.
    pub(super) fn wanted(&self) -> RangeInclusive<u64> {
        let facts = self.facts();
        match self.objective {
            Objective::Exact(moves) => moves..=moves,
            Objective::Longest => facts.best().map_or(0, |best| best + 1)..=facts.span().at_most,
            Objective::Lengths => {
                facts.open().next().unwrap_or(1)..=facts.open().next_back().unwrap_or(0)
            }
        }
    }
}
