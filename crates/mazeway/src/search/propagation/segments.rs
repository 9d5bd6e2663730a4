//! The used links form paths, and no link may close one into a cycle that leaves a node out.

use super::domains::{Cause, Domains, Literal, Wipeout};
use super::layout::{Layout, UNUSED, USED};

#[derive(Clone, Copy)]
struct Joint {
    /// The node's used links, in the order in which they came.
    links: [u32; 2],
    degree: u8,
    /// If the node ends a path: the other end, and how many nodes it has.
    far_end: u32,
    size: u32,
}

pub(super) struct Segments {
    joints: Vec<Joint>,
    /// A time on the trail, and what a node's joint was until then.
    undo: Vec<(usize, u32, Joint)>,
}

impl Segments {
    pub(super) fn new(layout: &Layout) -> Self {
        let alone = |node| Joint { links: [0; 2], degree: 0, far_end: node, size: 1 };
        Self { joints: (0..=layout.outside()).map(alone).collect(), undo: Vec::new() }
    }

    /// Takes in a link that became used at `time`.
    pub(super) fn join(
        &mut self,
        link: u32,
        time: usize,
        layout: &Layout,
        domains: &mut Domains,
    ) -> Result<(), Wipeout> {
        let nodes = layout.links[link as usize];
        let [a, b] = nodes.map(|node| self.joints[node as usize]);
        // A third link is a conflict that the node will find. A cycle here is the whole route.
        if a.degree == 2 || b.degree == 2 || a.far_end == nodes[1] {
            return Ok(());
        }
        for node in nodes {
            let joint = self.edit(node, time);
            joint.links[usize::from(joint.degree)] = link;
            joint.degree += 1;
        }
        let size = a.size + b.size;
        for (end, far_end) in [(a.far_end, b.far_end), (b.far_end, a.far_end)] {
            let joint = self.edit(end, time);
            (joint.far_end, joint.size) = (far_end, size);
        }
        if size == 2 || size as usize == self.joints.len() {
            return Ok(());
        }
        let near = &layout.nodes[a.far_end.min(b.far_end) as usize];
        let far = a.far_end.max(b.far_end);
        let closing = near.links.iter().zip(near.neighbours).filter(|&(_, next)| next == far);
        closing
            .into_iter()
            .try_for_each(|(&link, _)| domains.remove(Literal::small(link, USED), Cause::Cycle))
    }

    fn edit(&mut self, node: u32, time: usize) -> &mut Joint {
        let joint = &mut self.joints[node as usize];
        self.undo.push((time, node, *joint));
        joint
    }

    /// Cites the path that `link` would have closed.
    pub(super) fn explain(&self, link: u32, layout: &Layout, cited: &mut Vec<Literal>) {
        let [mut node, end] = layout.links[link as usize];
        let mut link = self.joints[node as usize].links[0];
        while node != end {
            cited.push(Literal::small(link, UNUSED));
            let [a, b] = layout.links[link as usize];
            node ^= a ^ b;
            let [first, second] = self.joints[node as usize].links;
            link ^= first ^ second;
        }
    }

    /// Forgets what came at `time` or later.
    pub(super) fn backtrack(&mut self, time: usize) {
        while let Some((_, node, joint)) = self.undo.pop_if(|(then, ..)| *then >= time) {
            self.joints[node as usize] = joint;
        }
    }

    pub(super) fn commit(&mut self) {
        self.undo.clear();
    }
}
