//! All the biconnected blocks of a network, each as a branch off the node that leads to it.

use super::blocks::{BYTES_PER_VERTEX, Forest, Visit};
use super::network::{NONE, Network};
use crate::model::{Claim, Limit, Meter};

/// The most that a node takes in the lists here, as a block of its own.
const BYTES_PER_NODE: usize = 4 * size_of::<u32>() + 2 * size_of::<Branch>() + 64;

/// A block, seen from a root.
pub(crate) struct Branch {
    /// Its node that is nearest to the root.
    pub(crate) entry: u32,
    /// The rest of its nodes, rising.
    pub(crate) nodes: Vec<u32>,
    pub(crate) links: Vec<u32>,
    /// How many those nodes are, with all that lie beyond them.
    pub(crate) size: u32,
    /// The next with the same entry, or [`NONE`].
    sibling: u32,
}

pub(crate) struct Branches {
    /// A node of each connected part. The first is the network's start.
    pub(crate) roots: Vec<u32>,
    all: Vec<Branch>,
    /// By node: a branch whose entry it is, or [`NONE`].
    first_at: Vec<u32>,
    _claim: Claim,
}

impl Branches {
    /// The network need not be connected, or divided into blocks.
    pub(crate) fn new(network: &Network, meter: &Meter) -> Result<Self, Limit> {
        let count = network.nodes.len();
        let _claim = meter.claim_each(count, BYTES_PER_VERTEX + BYTES_PER_NODE)?;
        let roots = std::iter::once(network.start as usize).chain(0..count);
        let Forest { rank, visits } = Forest::new(network, roots, meter)?;
        let (mut node_of, mut sizes) = (vec![0; count], vec![1; count]);
        (0..).zip(&rank).for_each(|(node, &rank)| node_of[rank as usize - 1] = node);
        for (visit, &Visit { parent, .. }) in visits.iter().enumerate().rev() {
            sizes[parent as usize] += if parent as usize == visit { 0 } else { sizes[visit] };
        }

        let mut branches =
            Self { roots: Vec::new(), all: Vec::new(), first_at: vec![NONE; count], _claim };
        let mut branch_of = vec![NONE; count];
        for (visit, &Visit { parent, low }) in visits.iter().enumerate() {
            meter.poll_at(visit)?;
            let entry = node_of[parent as usize];
            if parent as usize == visit {
                branches.roots.push(entry);
            } else if low as usize == visit {
                branch_of[visit] = branches.all.len() as u32;
                let sibling =
                    std::mem::replace(&mut branches.first_at[entry as usize], branch_of[visit]);
                let (nodes, links) = Default::default();
                branches.all.push(Branch { entry, nodes, links, size: sizes[visit], sibling });
            }
        }
        // A link is in the block of its later end.
        for (node, &own) in (0..).zip(&rank) {
            meter.poll_at(node as usize)?;
            let branch = branch_of[visits[own as usize - 1].low as usize];
            let Some(branch) = branches.all.get_mut(branch as usize) else { continue };
            let earlier = network.neighbours(node).filter(|&(_, next)| rank[next as usize] < own);
            branch.nodes.push(node);
            branch.links.extend(earlier.map(|(link, _)| link));
        }
        Ok(branches)
    }

    /// Those whose entry is `node`.
    pub(crate) fn at(&self, node: u32) -> impl Iterator<Item = &Branch> {
        let first = self.all.get(self.first_at[node as usize] as usize);
        std::iter::successors(first, |branch| self.all.get(branch.sibling as usize))
    }
}
