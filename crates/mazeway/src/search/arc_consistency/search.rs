//! Backtracking over the links, with restarts. It decides where wipeouts have been and few ways are
//! left (Boussemart and others, "Boosting systematic search by weighting constraints", 2004).

use super::labels::Labels;
use super::layout::{Layout, Scheme};
use super::state::{Node, State, Wipeout};
use super::{ArcConsistency, Step};
use crate::model::{Cell, Claim, Limit, Meter, Route};

/// Work between two polls, about a millisecond.
const WORK_PER_POLL: u64 = 1 << 14;

/// Wipeouts before the first restart; each gap is half as long again as the one before. Fewer leave
/// a bad start sooner, and repeat more of a proof.
const FIRST_RESTART: u64 = 100;

/// A node with no used link counts as having so many more ways, since a decision there fixes less.
const LOOSE_WAYS: u8 = 4;

/// How much the weight of a link's other node counts, against that of its own.
const NEIGHBOUR_SHARE: u64 = 2;

#[derive(Clone, Copy)]
struct Decision {
    node: usize,
    side: usize,
    is_used: bool,
}

pub(super) struct Search<const WORDS: usize> {
    state: State<WORDS>,
    /// Those whose opposite is still to be tried.
    decisions: Vec<Decision>,
    /// The nodes as they were before each of those.
    saved: Vec<Node<WORDS>>,
    /// Covers the capacity of `saved`.
    claim: Claim,
    /// By node: one more than its wipeouts.
    weights: Vec<u32>,
    /// By node: a bit for each side that is tried as used first.
    preferred: Vec<u8>,
    wipeouts: u64,
    restart_gap: u64,
    restart_at: u64,
    is_exhausted: bool,
}

impl<const WORDS: usize> Search<WORDS> {
    pub(super) fn new(layout: Layout, meter: &Meter) -> Result<Self, Limit> {
        let nodes = layout.sites.len() + 1;
        Ok(Self {
            claim: meter.claim_each(nodes, size_of::<Node<WORDS>>())?,
            state: State::new(layout),
            decisions: Vec::new(),
            saved: Vec::new(),
            weights: vec![1; nodes],
            preferred: vec![u8::MAX; nodes],
            wipeouts: 0,
            restart_gap: FIRST_RESTART,
            restart_at: FIRST_RESTART,
            is_exhausted: false,
        })
    }

    /// Takes one step, and gives the route if that completes one.
    fn advance(&mut self) -> Result<Option<Route>, Limit> {
        if let Err(wipeout) = self.state.propagate() {
            self.blame(wipeout);
            self.backtrack();
            return Ok(None);
        }
        if self.wipeouts >= self.restart_at {
            self.restart();
        }
        let Some(decision) = self.choose() else {
            let route = self.state.route();
            self.backtrack();
            return Ok(Some(route));
        };
        self.save()?;
        self.decisions.push(decision);
        if !self.apply(decision) {
            self.backtrack();
        }
        Ok(None)
    }

    fn choose(&mut self) -> Option<Decision> {
        self.state.count_pass();
        let State { nodes, layout, .. } = &self.state;
        let (mut best, mut best_weight, mut best_ways) = (None, 0, 1);
        for (index, (node, site)) in nodes.iter().zip(&layout.sites).enumerate() {
            let undecided = node.undecided();
            if undecided == 0 {
                continue;
            }
            let (mut side, mut heaviest) = (0, 0);
            for (way, &next) in site.neighbours.iter().enumerate() {
                let weight = u32::from(undecided >> way & 1) * self.weights[usize::from(next)];
                if weight > heaviest {
                    (side, heaviest) = (way, weight);
                }
            }
            let weight = u64::from(self.weights[index]) + NEIGHBOUR_SHARE * u64::from(heaviest);
            let ways = u64::from(node.ways + if node.used == 0 { LOOSE_WAYS } else { 0 });
            if weight * best_ways > best_weight * ways {
                (best, best_weight, best_ways) = (Some((index, side)), weight, ways);
            }
        }
        let (node, side) = best?;
        Some(Decision { node, side, is_used: self.preferred[node] >> side & 1 != 0 })
    }

    fn save(&mut self) -> Result<(), Limit> {
        let (saved, nodes) = (&mut self.saved, &self.state.nodes);
        if saved.len() + nodes.len() > saved.capacity() {
            // The old copy is held while the new one is made.
            let more = saved.len() + nodes.len();
            self.claim.resize((2 * saved.len() + more + nodes.len()) * size_of::<Node<WORDS>>())?;
            saved.reserve_exact(more);
        }
        saved.extend_from_slice(nodes);
        Ok(())
    }

    /// Says whether the decision could be made.
    fn apply(&mut self, Decision { node, side, is_used }: Decision) -> bool {
        if !is_used {
            self.state.cut_link(node, side);
            return true;
        }
        self.state.wake(node);
        self.state.use_link(node, side).map_err(|wipeout| self.blame(wipeout)).is_ok()
    }

    fn blame(&mut self, Wipeout(node): Wipeout) {
        self.wipeouts += 1;
        self.weights[node] = self.weights[node].saturating_add(1);
    }

    /// Goes on to the next branch.
    fn backtrack(&mut self) {
        while let Some(&decision) = self.decisions.last() {
            self.undo_from(self.decisions.len() - 1);
            if self.apply(Decision { is_used: !decision.is_used, ..decision }) {
                return;
            }
        }
        self.is_exhausted = true;
    }

    /// What was refuted under no decision stays refuted.
    fn restart(&mut self) {
        self.restart_gap += self.restart_gap / 2;
        self.restart_at = self.wipeouts + self.restart_gap;
        if !self.decisions.is_empty() {
            self.undo_from(0);
        }
    }

    fn undo_from(&mut self, level: usize) {
        let nodes = self.state.nodes.len();
        self.state.restore(&self.saved[level * nodes..][..nodes]);
        self.saved.truncate(level * nodes);
        self.decisions.truncate(level);
    }
}

impl<const WORDS: usize> ArcConsistency for Search<WORDS> {
    fn resume(&mut self, work: u64, meter: &Meter) -> Result<Step, Limit> {
        let (end, mut poll_at) = (self.state.work.saturating_add(work.max(1)), 0);
        while !self.is_exhausted {
            if self.state.work >= end {
                return Ok(Step::Paused);
            }
            if self.state.work >= poll_at {
                meter.poll()?;
                poll_at = self.state.work + WORK_PER_POLL;
            }
            if let Some(route) = self.advance()? {
                return Ok(Step::Route(route));
            }
        }
        Ok(Step::Exhausted)
    }

    fn prefer(&mut self, route: &Route) {
        self.preferred.fill(0);
        let mut node = self.state.layout.node_at(route.start());
        for way in route.directions() {
            self.preferred[node] |= 1 << way as usize;
            node = self.state.layout.neighbour(node, way as usize);
            self.preferred[node] |= 1 << way.opposite() as usize;
        }
    }

    fn avoid(&mut self, cell: Cell, moves: u64) {
        if self.state.layout.scheme == Scheme::Numbers {
            self.state.keep(self.state.layout.node_at(cell), !Labels::only(moves as usize / 2));
        }
    }
}
