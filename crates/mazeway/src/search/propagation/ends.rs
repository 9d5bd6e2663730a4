//! The route has one start and one end, of the colours that the count of cells dictates.

use super::domains::{Cause, Domains, Literal, Wipeout};
use super::layout::{Layout, Node, OUTSIDE, UNUSED, USED, WALL};

/// The nodes that have a link to the outside.
pub(super) struct Ends(Vec<Node>);

impl Ends {
    pub(super) fn new(layout: &Layout) -> Self {
        Self(layout.nodes.iter().filter(|node| node.links[OUTSIDE] != WALL).copied().collect())
    }

    pub(super) fn len(&self) -> usize {
        self.0.len()
    }

    /// "At least one": a start, an end, and an end of each colour that has any.
    pub(super) fn clauses(&self, layout: &Layout) -> Vec<Vec<Literal>> {
        let literal = |node: &Node, values| Literal::small(node.links[OUTSIDE], values);
        let way = |is_out| self.0.iter().map(|node| literal(node, node.value(is_out))).collect();
        let colours = (0..2).filter(|&colour| layout.ends[usize::from(colour)] > 0);
        let coloured = |colour| self.of(colour).map(|link| Literal::small(link, USED)).collect();
        [way(false), way(true)].into_iter().chain(colours.map(coloured)).collect()
    }

    fn of(&self, colour: u8) -> impl Iterator<Item = u32> {
        self.0.iter().filter(move |node| node.colour == colour).map(|node| node.links[OUTSIDE])
    }

    /// "At most one", now that `node` is known to be an end.
    pub(super) fn propagate(
        &self,
        node: &Node,
        layout: &Layout,
        domains: &mut Domains,
    ) -> Result<(), Wipeout> {
        let quota = layout.ends[usize::from(node.colour)];
        let found = self.of(node.colour).filter(|&link| domains.word(link) & UNUSED == 0);
        let found: Vec<u32> = found.take(quota).collect();
        if found.len() == quota {
            for link in self.of(node.colour).filter(|link| !found.contains(link)) {
                domains.remove(Literal::small(link, USED), Cause::EndsFound(node.colour))?;
            }
        }
        let link = node.links[OUTSIDE];
        let way = [false, true].into_iter().find(|&out| domains.word(link) == node.value(out));
        let Some(is_out) = way else { return Ok(()) };
        self.0.iter().filter(|other| other.links[OUTSIDE] != link).try_for_each(|other| {
            let same = Literal::small(other.links[OUTSIDE], other.value(is_out));
            domains.remove(same, Cause::SameEnd(link))
        })
    }

    /// Cites the ends of a colour that had been found at `time`.
    pub(super) fn explain(
        &self,
        colour: u8,
        time: usize,
        layout: &Layout,
        domains: &Domains,
        cited: &mut Vec<Literal>,
    ) {
        let found = self.of(colour).filter(|&link| domains.before(link, time) & UNUSED == 0);
        let quota = layout.ends[usize::from(colour)];
        cited.extend(found.take(quota).map(|link| Literal::small(link, UNUSED)));
    }
}
