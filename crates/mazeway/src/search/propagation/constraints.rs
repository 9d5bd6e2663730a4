//! All the constraints together: running them to a fixed point, and asking one for its reasons.

use std::collections::VecDeque;

use super::clauses::Clauses;
use super::domains::{Cause, Domains, Literal, Removal, Wipeout};
use super::ends::Ends;
use super::labels::Labels;
use super::layout::{Layout, UNUSED, USED, each};
use super::numbers::Numbers;
use super::segments::Segments;
use super::{clues, degree};
use crate::model::{Cell, Problem};

/// So many steps of a plain scan count as one unit of work, about the cost of revising a node.
pub(super) const SCANS_PER_UNIT: usize = 16;

pub(super) struct Constraints {
    pub(super) domains: Domains,
    pub(super) layout: Layout,
    pub(super) clauses: Clauses,
    segments: Segments,
    ends: Ends,
    /// If there are `numbers`, they are the first layer.
    layers: Vec<Labels>,
    numbers: Option<Numbers>,
    /// The removals before this time have been passed on.
    head: usize,
    /// The nodes to revise.
    queue: VecDeque<u32>,
    is_queued: Vec<bool>,
    pub(super) work: u64,
}

impl Constraints {
    /// For a problem of two open cells or more. Gives nothing if it plainly has no route.
    pub(super) fn new(problem: &Problem, mut domains: Domains) -> Option<Self> {
        let layout = Layout::new(problem, &mut domains)?;
        let (mut layers, mut numbers) = (Vec::new(), None);
        if let Some((labels, start_colour)) = clues::numbers(problem, &layout, &mut domains) {
            numbers = Some(Numbers::new(&labels, start_colour, &layout, &domains));
            layers.push(labels);
        }
        layers.extend(clues::legs(problem, &layout, layers.len() as u8, &mut domains));
        domains.seal();
        if domains.has_empty() || !layout.is_connected() {
            return None;
        }

        let (mut clauses, ends) = (Clauses::new(domains.words.len()), Ends::new(&layout));
        for clause in ends.clauses(&layout) {
            clauses.require(clause, &mut domains).ok()?;
        }
        Some(Self {
            segments: Segments::new(&layout),
            queue: (0..layout.outside()).collect(),
            // The outside counts as queued for good, so it is never revised.
            is_queued: vec![true; layout.nodes.len() + 1],
            head: 0,
            work: 0,
            domains,
            layout,
            clauses,
            ends,
            layers,
            numbers,
        })
    }

    /// Propagates until nothing changes, and says so, or else until `work` reaches `until`.
    pub(super) fn propagate(&mut self, until: u64) -> Result<bool, Wipeout> {
        while self.work < until {
            self.work += 1;
            if let Some(removal) = self.domains.trail.get(self.head) {
                self.head += 1;
                let scans = self.pass_on(removal.values, self.head - 1)?;
                self.work += (scans / SCANS_PER_UNIT) as u64;
            } else if let Some(index) = self.queue.pop_front() {
                self.is_queued[index as usize] = false;
                let node = &self.layout.nodes[index as usize];
                let sides = degree::propagate(node, index, &mut self.domains)?;
                for labels in &self.layers {
                    self.work += u64::from(labels.width);
                    labels.propagate(node, index, sides, &mut self.domains)?;
                }
            } else if let Some(numbers) = &mut self.numbers
                && let Some(scans) = numbers.place(&self.layers[0], &mut self.domains)?
            {
                self.work += (scans / SCANS_PER_UNIT) as u64;
            } else {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Tells a removal to the constraints that it touches. Gives the steps that they scanned.
    #[inline]
    fn pass_on(&mut self, gone: Literal, time: usize) -> Result<usize, Wipeout> {
        let Self { domains, layout, queue, is_queued, .. } = self;
        let mut enqueue = |node: u32| {
            if !std::mem::replace(&mut is_queued[node as usize], true) {
                queue.push_back(node);
            }
        };
        let mut scans = self.clauses.propagate(gone, domains)?;
        if let Some(&[a, b]) = layout.links.get(gone.var as usize) {
            enqueue(a);
            enqueue(b);
            if gone.mask & UNUSED != 0 {
                self.segments.join(gone.var, time, layout, domains)?;
            }
            if b == layout.outside() && domains.word(gone.var) & UNUSED == 0 {
                scans += self.ends.len();
                self.ends.propagate(&layout.nodes[a as usize], layout, domains)?;
            }
            return Ok(scans);
        }
        for (layer, labels) in self.layers.iter().enumerate() {
            let Some(index) = labels.node_of(gone.var) else { continue };
            let node = &layout.nodes[index as usize];
            if !matches!(domains.trail[time].cause, Cause::Unsupported { .. }) {
                enqueue(index);
            }
            for side in each(labels.touched(node, index, gone, domains)) {
                enqueue(node.neighbours[side]);
            }
            if let Some(numbers) = self.numbers.as_mut().filter(|_| layer == 0) {
                scans += numbers.note((gone, time), (index, node.colour), labels, domains)?;
            }
        }
        Ok(scans)
    }

    /// Cites earlier removals that rule out the `wanted` values which were removed at `time`. Gives
    /// the values of that word that they rule out, which may be more of those wanted.
    pub(super) fn explain(&self, time: usize, wanted: u64, cited: &mut Vec<Literal>) -> u64 {
        let Self { domains, layout, layers, .. } = self;
        let Removal { values, cause, .. } = domains.trail[time];
        let gone = Literal { mask: values.mask & wanted, ..values };
        match cause {
            Cause::Given => {}
            Cause::Clause(clause) => {
                cited.extend(self.clauses.literals(clause).iter().filter(|it| it.var != gone.var));
            }
            Cause::Degree(node) => {
                degree::explain(&layout.nodes[node as usize], gone, time, domains, cited);
            }
            Cause::Cycle => {
                self.segments.explain(gone.var, layout, cited);
                return USED;
            }
            Cause::SameEnd(link) => cited.push(Literal::small(link, !domains.before(link, time))),
            Cause::EndsFound(colour) => self.ends.explain(colour, time, layout, domains, cited),
            Cause::Unsupported { layer } => {
                let labels = &layers[usize::from(layer)];
                return labels.explain_unsupported(
                    &layout.nodes,
                    (gone, wanted),
                    time,
                    domains,
                    cited,
                );
            }
            Cause::Mismatch { layer, side, is_out, node } => {
                let (node, way) = ((&layout.nodes[node as usize], node), (side.into(), is_out));
                layers[usize::from(layer)].explain_mismatch(node, way, time, domains, cited);
            }
            Cause::Taken(node) => cited.extend((0..layers[0].width).map(|part| {
                let others = !domains.before(layers[0].word(node, part), time);
                layers[0].literal(node, part, others)
            })),
            Cause::LastPlace(number) => {
                if let Some(numbers) = &self.numbers {
                    numbers.explain_last_place(number, gone.var, &layers[0], domains, cited);
                }
            }
        }
        gone.mask
    }

    /// The values in a word of `var` that the cause of a removal from `var` rules out besides.
    pub(super) fn also_ruled_out(&self, cause: Cause, var: u32, word: u32) -> u64 {
        match cause {
            Cause::Clause(clause) => !self.clauses.allowed(clause, word),
            Cause::LastPlace(number) => self.layers[0].node_of(var).map_or(0, |node| {
                let kept = Numbers::literal(number, node, &self.layers[0]);
                if kept.word == word { !kept.mask } else { !0 }
            }),
            _ => 0,
        }
    }

    /// The links of the node whose label `var` is.
    pub(super) fn links_beside(&self, var: u32) -> &[u32] {
        let node = self.layers.iter().find_map(|labels| labels.node_of(var));
        node.and_then(|node| self.layout.nodes.get(node as usize)).map_or(&[], |node| &node.links)
    }

    /// The label that puts `cell` so many `moves` from the start, if there are move numbers.
    pub(super) fn number(&self, cell: Cell, moves: usize) -> Option<Literal> {
        let label = clues::label_at(moves) as u32;
        let labels = self.numbers.as_ref().and(self.layers.first())?;
        Some(labels.literal(self.layout.node_at(cell), label / 64, 1 << (label % 64)))
    }

    /// Undoes the levels above `level`, of which there are some.
    pub(super) fn backtrack(&mut self, level: u32) {
        self.domains.backtrack(level);
        self.head = self.domains.trail.len();
        self.segments.backtrack(self.head);
        if let Some(numbers) = &mut self.numbers {
            numbers.backtrack(self.head);
        }
        self.queue.drain(..).for_each(|node| self.is_queued[node as usize] = false);
    }

    /// At the fixed point of level 0, makes its removals final.
    pub(super) fn commit(&mut self) {
        self.domains.commit();
        self.head = 0;
        self.segments.commit();
        if let Some(numbers) = &mut self.numbers {
            numbers.commit();
            numbers.trim(&self.layers[0], &self.domains);
        }
    }
}
