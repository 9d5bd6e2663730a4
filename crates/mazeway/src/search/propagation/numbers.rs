//! Each move number belongs to exactly one node.
//!
//! Numbers are handled 64 at a time, in *planes*: one word of the labels of one colour's nodes.

use super::clues::{fill, label_at};
use super::domains::{Cause, Domains, Literal, Wipeout};
use super::labels::Labels;
use super::layout::Layout;

struct Plane {
    /// The nodes that may have any of its numbers.
    nodes: Vec<u32>,
    /// The numbers that no node is known to have.
    unplaced: u64,
    has_changed: bool,
}

pub(super) struct Numbers {
    /// By `2 * part + colour`. A number is named by `64 * plane + bit`.
    planes: Vec<Plane>,
    changed: Vec<u32>,
    /// The numbers that were placed, and when.
    placed: Vec<(usize, u32)>,
}

impl Numbers {
    pub(super) fn new(
        labels: &Labels,
        start_colour: u8,
        layout: &Layout,
        domains: &Domains,
    ) -> Self {
        let count = layout.nodes.len();
        let numbers = [0, 1].map(|colour| {
            let mut numbers = vec![0; labels.width as usize];
            let last = (count - 1) - (count - 1 + usize::from(colour != start_colour)) % 2;
            fill(&mut numbers, label_at(0), label_at(last));
            numbers
        });
        let plane = |plane: u32| {
            let may_have = |&node: &u32| {
                u32::from(layout.nodes[node as usize].colour) == plane % 2
                    && domains.word(labels.word(node, plane / 2)) != 0
            };
            let nodes = (0..count as u32).filter(may_have).collect();
            Plane {
                nodes,
                unplaced: numbers[plane as usize % 2][plane as usize / 2],
                has_changed: true,
            }
        };
        let changed: Vec<u32> = (0..2 * labels.width).collect();
        Self { planes: changed.iter().copied().map(plane).collect(), changed, placed: Vec::new() }
    }

    /// Takes in a removal from a node's labels. If one is left, no other node may have it. Gives
    /// the work done.
    #[inline]
    pub(super) fn note(
        &mut self,
        (gone, time): (Literal, usize),
        (node, colour): (u32, u8),
        labels: &Labels,
        domains: &mut Domains,
    ) -> Result<usize, Wipeout> {
        let plane_of = |word| 2 * (word - labels.word(node, 0)) + u32::from(colour);
        let plane = &mut self.planes[plane_of(gone.word) as usize];
        if gone.mask & plane.unplaced != 0 && !std::mem::replace(&mut plane.has_changed, true) {
            self.changed.push(plane_of(gone.word));
        }
        let Some(value) = domains.value(gone.var) else { return Ok(0) };
        let index = plane_of(value.word);
        let plane = &mut self.planes[index as usize];
        if plane.unplaced & value.mask == 0 {
            return Ok(0);
        }
        plane.unplaced ^= value.mask;
        self.placed.push((time, 64 * index + value.mask.trailing_zeros()));
        for &other in plane.nodes.iter().filter(|&&other| other != node) {
            domains.remove(labels.literal(other, index / 2, value.mask), Cause::Taken(node))?;
        }
        Ok(plane.nodes.len())
    }

    /// In one plane that has changed, places the numbers that have one node left. Gives the work
    /// done, or nothing if no plane has changed.
    pub(super) fn place(
        &mut self,
        labels: &Labels,
        domains: &mut Domains,
    ) -> Result<Option<usize>, Wipeout> {
        let Some(index) = self.changed.pop() else { return Ok(None) };
        let (plane, part) = (&mut self.planes[index as usize], index / 2);
        plane.has_changed = false;
        let (mut once, mut twice) = (0, 0);
        for &node in &plane.nodes {
            let numbers = domains.word(labels.word(node, part));
            twice |= once & numbers;
            once |= numbers;
        }
        let cause = |numbers: u64| Cause::LastPlace(64 * index + numbers.trailing_zeros());
        if plane.unplaced & !once != 0 {
            domains.fail(cause(plane.unplaced & !once))?;
        }
        let single = plane.unplaced & !twice;
        for &node in plane.nodes.iter().filter(|_| single != 0) {
            let own = domains.word(labels.word(node, part)) & single;
            if own != 0 {
                domains.keep(labels.literal(node, part, 1 << own.trailing_zeros()), cause(own))?;
            }
        }
        Ok(Some(plane.nodes.len()))
    }

    /// Cites that no node could have `number`, but the one whose label is `var`.
    pub(super) fn explain_last_place(
        &self,
        number: u32,
        var: u32,
        labels: &Labels,
        domains: &Domains,
        cited: &mut Vec<Literal>,
    ) {
        let (plane, mask) = (number / 64, 1 << (number % 64));
        let places = self.planes[plane as usize]
            .nodes
            .iter()
            .map(|&node| labels.literal(node, plane / 2, mask));
        cited.extend(
            places.filter(|it| it.var != var && domains.root[it.word as usize] & mask != 0),
        );
    }

    /// A number as a label of `node`.
    pub(super) fn literal(number: u32, node: u32, labels: &Labels) -> Literal {
        labels.literal(node, number / 128, 1 << (number % 64))
    }

    /// Forgets what came at `time` or later.
    pub(super) fn backtrack(&mut self, time: usize) {
        while let Some((_, number)) = self.placed.pop_if(|(then, _)| *then >= time) {
            self.planes[number as usize / 64].unplaced |= 1 << (number % 64);
        }
        self.changed.drain(..).for_each(|plane| self.planes[plane as usize].has_changed = false);
    }

    pub(super) fn commit(&mut self) {
        self.placed.clear();
    }

    /// Drops the nodes that can no longer matter, with level 0 committed and at its fixed point.
    pub(super) fn trim(&mut self, labels: &Labels, domains: &Domains) {
        for (index, Plane { nodes, unplaced, .. }) in (0..).zip(&mut self.planes) {
            nodes.retain(|&node| domains.word(labels.word(node, index / 2)) & *unplaced != 0);
        }
    }
}
