//! Builds a contraction hierarchy (Geisberger and others, 2008).
//!
//! Junctions are taken out one by one. Where the only shortest way between two neighbours led
//! through the one taken out, a shortcut joins them, so every distance among the rest stays. Any
//! other way that is as short is a *witness* that no shortcut is needed. A missed witness costs only
//! a spare shortcut.

use std::hint::select_unpredictable;

use crate::model::Limit;
use crate::shortest::poller::Poller;

/// More than any distance. Two of these still have a sum.
pub(super) const FAR: u32 = u32::MAX / 2;

/// The most edges in a witness, when a junction is taken out and when its turn is being judged.
/// More leave fewer shortcuts, and take longer to search.
const HOPS: usize = 4;
const HOPS_TO_JUDGE: usize = 2;

/// What an edge gained counts for in a junction's key, beside a level of the hierarchy below it.
/// More makes the hierarchy smaller and deeper.
const LEVELS_PER_EDGE: i32 = 4;
/// A round takes out junctions from the lowest so many in 100 by key. More makes fewer rounds and a
/// worse order.
const PERCENTILE: usize = 20;
/// The keys sampled to find that percentile. More would find it more exactly.
const SAMPLES: usize = 256;

/// Past so many steps or shortcuts for each junction, a maze is given up as too much like open
/// ground. More would serve more open mazes, and waste more on the others.
const MOST_STEPS_EACH: u64 = 2000;
const MOST_SHORTCUTS_EACH: usize = 6;

#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub(super) to: u32,
    pub(super) moves: u32,
}

pub(super) struct Contracted {
    /// The junctions in the order of their removal.
    pub(super) order: Vec<u32>,
    /// The edges that each junction had at its removal.
    pub(super) edges: Vec<Vec<Edge>>,
}

/// What decides a junction's turn.
#[derive(Clone, Copy)]
struct Standing {
    key: i32,
    level: i32,
    /// A neighbour has gone since `key` was found.
    is_stale: bool,
}

struct Graph {
    edges: Vec<Vec<Edge>>,
    /// Scratch of a search for witnesses, which is [`FAR`] but at the junctions `reached`.
    moves: Vec<u32>,
    reached: Vec<u32>,
    /// What the last search found to be needed.
    shortcuts: Vec<([u32; 2], u32)>,
    /// The edges ever added.
    added: usize,
}

/// `None` if it would take too long, or too much memory.
pub(super) fn contract(
    junctions: usize,
    links: impl Iterator<Item = ([u32; 2], u32)>,
    poller: &mut Poller,
) -> Result<Option<Contracted>, Limit> {
    let mut graph = Graph::new(junctions);
    for (ends, moves) in links.filter(|([a, b], _)| a != b) {
        graph.join(ends, moves);
        poller.count(1)?;
    }
    let last_step = poller.steps() + MOST_STEPS_EACH * junctions as u64;
    let most_added = graph.added + MOST_SHORTCUTS_EACH * junctions;
    let mut standings = vec![Standing { key: 0, level: 0, is_stale: true }; junctions];
    let (mut order, mut left) =
        (Vec::with_capacity(junctions), Vec::from_iter(0..junctions as u32));

    // No two neighbours go in one round, which keeps the hierarchy shallow.
    while !left.is_empty() {
        for &junction in &left {
            let standing = &mut standings[junction as usize];
            if std::mem::take(&mut standing.is_stale) {
                standing.key =
                    LEVELS_PER_EDGE * graph.edges_gained(junction, poller)? + standing.level;
            }
        }
        let sample = left.iter().step_by(left.len().div_ceil(SAMPLES));
        let mut keys = Vec::from_iter(sample.map(|&junction| standings[junction as usize].key));
        let nth = keys.len() * PERCENTILE / 100;
        let most = *keys.select_nth_unstable(nth).1;

        for junction in std::mem::take(&mut left) {
            poller.count(1)?;
            let Standing { key, level, is_stale } = standings[junction as usize];
            let goes_first = |edge: &Edge| {
                let other = standings[edge.to as usize];
                other.key < key && !other.is_stale
            };
            if is_stale || key > most || graph.edges[junction as usize].iter().any(goes_first) {
                left.push(junction);
                continue;
            }
            graph.remove(junction, poller)?;
            order.push(junction);
            for edge in &graph.edges[junction as usize] {
                let other = &mut standings[edge.to as usize];
                (other.level, other.is_stale) = (other.level.max(level + 1), true);
            }
            if poller.steps() > last_step || graph.added > most_added {
                return Ok(None);
            }
        }
    }
    Ok(Some(Contracted { order, edges: graph.edges }))
}

impl Graph {
    fn new(junctions: usize) -> Self {
        let (edges, moves) = (vec![Vec::new(); junctions], vec![FAR; junctions]);
        Self { edges, moves, reached: Vec::new(), shortcuts: Vec::new(), added: 0 }
    }

    /// Adds an edge, or shortens the one that is there.
    fn join(&mut self, [a, b]: [u32; 2], moves: u32) {
        for (from, to) in [(a, b), (b, a)] {
            let edges = &mut self.edges[from as usize];
            if let Some(old) = edges.iter_mut().find(|old| old.to == to) {
                old.moves = old.moves.min(moves);
            } else {
                edges.push(Edge { to, moves });
                self.added += usize::from(from == a);
            }
        }
    }

    fn drop_edge(&mut self, from: u32, to: u32) {
        self.edges[from as usize].retain(|edge| edge.to != to);
    }

    /// Replaces `junction` by shortcuts. It keeps its own edges, but none leads back to it.
    fn remove(&mut self, junction: u32, poller: &mut Poller) -> Result<(), Limit> {
        self.find_shortcuts(junction, HOPS, poller)?;
        for index in 0..self.edges[junction as usize].len() {
            self.drop_edge(self.edges[junction as usize][index].to, junction);
        }
        while let Some((ends, moves)) = self.shortcuts.pop() {
            self.join(ends, moves);
        }
        Ok(())
    }

    /// About how many more edges there would be without `junction`.
    fn edges_gained(&mut self, junction: u32, poller: &mut Poller) -> Result<i32, Limit> {
        self.drop_spare_edges(junction);
        self.find_shortcuts(junction, HOPS_TO_JUDGE, poller)?;
        Ok(self.shortcuts.len() as i32 - self.edges[junction as usize].len() as i32)
    }

    /// Drops each edge of `junction` that a way over another neighbour matches. Both edges of that
    /// way are shorter, so no two edges are dropped for each other.
    fn drop_spare_edges(&mut self, junction: u32) {
        let Self { edges, moves, reached, .. } = self;
        let around = &edges[junction as usize];
        around.iter().for_each(|edge| moves[edge.to as usize] = edge.moves);
        let is_spare = |edge: &&Edge| is_within(&edges[edge.to as usize], moves, edge.moves);
        reached.extend(around.iter().filter(is_spare).map(|edge| edge.to));
        around.iter().for_each(|edge| moves[edge.to as usize] = FAR);
        while let Some(other) = self.reached.pop() {
            self.drop_edge(junction, other);
            self.drop_edge(other, junction);
        }
    }

    /// Lists the pairs of neighbours of `junction` that have no witness of up to so many `hops`.
    fn find_shortcuts(
        &mut self,
        junction: u32,
        hops: usize,
        poller: &mut Poller,
    ) -> Result<(), Limit> {
        self.shortcuts.clear();
        let mut longest = 0;
        for index in 1..self.edges[junction as usize].len() {
            let first = self.edges[junction as usize][index];
            longest = longest.max(self.edges[junction as usize][index - 1].moves);
            // The last hop is looked for from the other end.
            let mut steps = self.spread(first.to, junction, hops - 1, first.moves + longest);
            let Self { edges, moves, reached, shortcuts, .. } = self;
            for second in &edges[junction as usize][..index] {
                let (through, last) = (first.moves + second.moves, &edges[second.to as usize]);
                if moves[second.to as usize] > through {
                    steps += last.len();
                    if !is_within(last, moves, through) {
                        shortcuts.push(([first.to, second.to], through));
                    }
                }
            }
            reached.drain(..).for_each(|other| moves[other as usize] = FAR);
            poller.count(steps)?;
        }
        Ok(())
    }

    /// Bellman and Ford's search from `start`, which keeps out of `avoided` and within `hops` and
    /// `most` moves. Gives the steps of work.
    #[inline]
    fn spread(&mut self, start: u32, avoided: u32, hops: usize, most: u32) -> usize {
        let Self { edges, moves, reached, .. } = self;
        reached.push(start);
        moves[start as usize] = 0;
        let (mut level, mut steps) = (0..1, 0);
        for _ in 0..hops {
            for index in level.clone() {
                let from = reached[index] as usize;
                let (so_far, mut end) = (moves[from], reached.len());
                reached.resize(end + edges[from].len(), 0);
                for edge in &edges[from] {
                    let (old, new) = (moves[edge.to as usize], so_far + edge.moves);
                    let is_better = (new < old) & (new <= most) & (edge.to != avoided);
                    moves[edge.to as usize] = select_unpredictable(is_better, new, old);
                    reached[end] = edge.to;
                    end += usize::from(is_better);
                }
                reached.truncate(end);
                steps += edges[from].len();
            }
            level = level.end..reached.len();
        }
        steps
    }
}

/// Whether one of `edges` and the `moves` at its far end come to no more than `most`.
#[inline]
fn is_within(edges: &[Edge], moves: &[u32], most: u32) -> bool {
    edges.iter().any(|edge| moves[edge.to as usize] + edge.moves <= most)
}
