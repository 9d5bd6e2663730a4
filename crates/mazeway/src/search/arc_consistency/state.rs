//! What each passage may still carry, and the chains that the used links form.

use std::collections::VecDeque;

use super::labels::Labels;
use super::layout::{Layout, OUTSIDE, SIDES, Scheme};
use crate::model::{Direction, Route};

/// No route is left. The node is where that showed, or the spare one if none is to blame.
pub(super) struct Wipeout(pub(super) usize);

/// All that a decision can change, so a copy of the nodes undoes it.
#[derive(Clone, Copy)]
pub(super) struct Node<const WORDS: usize> {
    /// By side: the labels with which the route may leave by it.
    pub(super) outs: [Labels<WORDS>; SIDES],
    /// The label 0, if the route may begin here.
    pub(super) start: Labels<WORDS>,
    /// The labels that the node may have.
    pub(super) own: Labels<WORDS>,
    /// A bit for each side that is used, one way or the other. There are never more than two.
    pub(super) used: u8,
    /// As last revised: a bit for each side that may be used, and the number of ways in and out.
    pub(super) live: u8,
    pub(super) ways: u8,
    /// At an end of a chain: the other end, and the number of nodes.
    far: u16,
    size: u16,
}

impl<const WORDS: usize> Node<WORDS> {
    const SPARE: Self = Self {
        outs: [Labels::NONE; SIDES],
        start: Labels::NONE,
        own: Labels::NONE,
        used: 0,
        live: 0,
        ways: 0,
        far: 0,
        size: 1,
    };

    /// A bit for each direction whose link is not decided.
    #[inline]
    pub(super) fn undecided(&self) -> u8 {
        self.live & !self.used & !(1 << OUTSIDE)
    }

    #[inline]
    pub(super) fn is_full(&self) -> bool {
        self.used & self.used.wrapping_sub(1) != 0
    }
}

pub(super) struct State<const WORDS: usize> {
    pub(super) layout: Layout,
    pub(super) nodes: Vec<Node<WORDS>>,
    /// The nodes to revise.
    queue: VecDeque<u16>,
    is_queued: Vec<bool>,
    /// In revisions of a node.
    pub(super) work: u64,
}

impl<const WORDS: usize> State<WORDS> {
    pub(super) fn new(layout: Layout) -> Self {
        let count = layout.sites.len();
        let if_so = |is_so: bool, labels| if is_so { labels } else { Labels::NONE };
        let mut nodes = vec![Node::SPARE; count + 1];
        for (index, (node, site)) in nodes.iter_mut().zip(&layout.sites).enumerate() {
            node.own = Labels::below(layout.labels(site.steps));
            for (out, &next) in node.outs.iter_mut().zip(&site.neighbours) {
                *out = if_so(usize::from(next) < count, node.own);
            }
            let [may_begin, may_end] = layout.may_be_ends(index);
            node.start = if_so(may_begin, Labels::only(0));
            node.outs[OUTSIDE] = if_so(may_end, Labels::only(layout.last));
            node.far = index as u16;
        }
        for &(node, label) in &layout.clues {
            nodes[node].own = nodes[node].own & Labels::only(label);
        }
        let (queue, is_queued) = ((0..count as u16).collect(), vec![true; count]);
        let mut state = Self { layout, nodes, queue, is_queued, work: 0 };
        // With the two ends chained by the outside, a route that ends early closes a cycle.
        if let Scheme::Legs { ends: [first, last] } = state.layout.scheme {
            state.nodes[first].used = 1 << OUTSIDE;
            state.nodes[last].used = 1 << OUTSIDE;
            state.chain(first, last, false);
        }
        state
    }

    /// The next node to revise.
    #[inline]
    pub(super) fn woken(&mut self) -> Option<usize> {
        let node = usize::from(self.queue.pop_front()?);
        self.is_queued[node] = false;
        self.work += 1;
        Some(node)
    }

    #[inline]
    pub(super) fn wake(&mut self, node: usize) {
        if !std::mem::replace(&mut self.is_queued[node], true) {
            self.queue.push_back(node as u16);
        }
    }

    /// Counts a pass that takes a quick look at every node.
    pub(super) fn count_pass(&mut self) {
        const LOOKS_PER_REVISION: u64 = 6;
        self.work += self.nodes.len() as u64 / LOOKS_PER_REVISION;
    }

    /// Goes back to `nodes`, from which nothing more followed.
    pub(super) fn restore(&mut self, nodes: &[Node<WORDS>]) {
        self.queue.drain(..).for_each(|node| self.is_queued[usize::from(node)] = false);
        self.nodes.copy_from_slice(nodes);
    }

    /// Uses the link on one side of `node`, which is not full. Only the neighbour is woken.
    pub(super) fn use_link(&mut self, node: usize, side: usize) -> Result<(), Wipeout> {
        let next = self.layout.neighbour(node, side);
        if self.nodes[next].is_full() {
            return Err(Wipeout(next));
        }
        self.nodes[node].used |= 1 << side;
        self.nodes[next].used |= 1 << (side ^ 2);
        self.wake(next);
        if usize::from(self.nodes[node].far) != next {
            self.chain(node, next, true);
        } else if usize::from(self.nodes[node].size) < self.layout.sites.len() {
            return Err(Wipeout(node));
        }
        Ok(())
    }

    /// Leaves the link on one side of `node` unused.
    pub(super) fn cut_link(&mut self, node: usize, side: usize) {
        for (node, side) in [(node, side), (self.layout.neighbour(node, side), side ^ 2)] {
            self.nodes[node].outs[side] = Labels::NONE;
            self.wake(node);
        }
    }

    /// Makes one chain of those that end at `a` and `b`, and cuts a link that would close it early.
    fn chain(&mut self, a: usize, b: usize, are_linked: bool) {
        let [first, last] = [a, b].map(|end| usize::from(self.nodes[end].far));
        let size = self.nodes[a].size + self.nodes[b].size;
        for (end, far) in [(first, last), (last, first)] {
            (self.nodes[end].far, self.nodes[end].size) = (far as u16, size);
        }
        if usize::from(size) < self.layout.sites.len()
            && (size > 2 || !are_linked)
            && let Some(side) = (0..OUTSIDE).find(|&it| self.layout.neighbour(first, it) == last)
        {
            self.cut_link(first, side);
        }
    }

    /// Takes from `node` all but these labels.
    pub(super) fn keep(&mut self, node: usize, labels: Labels<WORDS>) {
        self.nodes[node].own = self.nodes[node].own & labels;
        self.wake(node);
    }

    /// The route, once nothing more follows and no link is undecided.
    pub(super) fn route(&self) -> Route {
        let mut node = self.nodes.iter().position(|node| node.start.any()).unwrap_or(0);
        let start = self.layout.cells[node];
        let ways = std::iter::from_fn(|| {
            let outs = &self.nodes[node].outs;
            let way = Direction::ALL.into_iter().find(|&way| outs[way as usize].any())?;
            node = self.layout.neighbour(node, way as usize);
            Some(way)
        });
        Route::new(start, ways.take(self.layout.cells.len()))
    }
}
