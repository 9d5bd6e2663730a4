//! The shortest routes of a block, which need no frontier.
//!
//! A walk that gets further from the start with every link cannot come back to a node. So the routes
//! to a node are those to the nodes before it, and the block's width does not matter.

use num_bigint::BigUint;

use super::buffer::Buffer;
use super::chance::pick;
use super::series::Series;
use crate::graph::Network;
use crate::model::{Claim, Limit, Meter, Random};

/// What a number takes besides its digits, in the allocator.
const BYTES_PER_NUMBER: usize = 24;

/// Bytes of numbers that are added between two polls: under a millisecond.
const BYTES_PER_POLL: usize = 1 << 17;

/// The shortest routes from the start to each node of a block that makes no demands.
pub(crate) struct ShortestRoutes {
    block: Network,
    distances: Vec<u32>,
    counts: Buffer<BigUint>,
    _claim: Claim,
}

impl ShortestRoutes {
    pub(crate) fn new(block: Network, meter: &Meter) -> Result<Self, Limit> {
        Self::counted(block, true, meter)
    }

    /// As [`ShortestRoutes::series`], without the memory that drawing them takes.
    pub(crate) fn count(block: Network, meter: &Meter) -> Result<Series, Limit> {
        Self::counted(block, false, meter)?.series(meter)
    }

    fn counted(block: Network, keeps_all: bool, meter: &Meter) -> Result<Self, Limit> {
        let mut claim = meter.claim_each(block.nodes.len(), 2 * size_of::<u32>())?;
        let mut bytes = block.nodes.len() * 2 * size_of::<u32>();
        let distances = block.distances(block.start, meter)?;
        let mut order: Vec<u32> = (0..block.nodes.len() as u32).collect();
        order.sort_unstable_by_key(|&node| distances[node as usize]);
        let mut counts = Buffer::new(meter)?;
        counts.pad(order.len(), BigUint::default, meter)?;
        counts[block.start as usize] = 1_u8.into();
        let size = |count: &BigUint| match count.bits() {
            0 => 0,
            bits => BYTES_PER_NUMBER + bits as usize / 8,
        };
        let mut unpolled = 0;
        bytes += size(&counts[block.start as usize]);
        for node in order {
            let count = std::mem::take(&mut counts[node as usize]);
            for (link, next) in block.neighbours(node) {
                if is_onward(&block, &distances, [node, next], link) {
                    let sum = &mut counts[next as usize];
                    bytes -= size(sum);
                    *sum += &count;
                    bytes += size(sum);
                }
            }
            claim.resize(bytes)?;
            unpolled += size(&count);
            if unpolled > BYTES_PER_POLL {
                unpolled = 0;
                meter.poll()?;
            }
            if keeps_all || node == block.goal {
                counts[node as usize] = count;
            } else {
                bytes -= size(&count);
            }
        }
        Ok(Self { block, distances, counts, _claim: claim })
    }

    /// How many lead to the goal.
    pub(crate) fn series(&self, meter: &Meter) -> Result<Series, Limit> {
        let (mut series, goal) = (Series::new(meter)?, self.block.goal as usize);
        series.add(self.distances[goal].into(), self.counts[goal].clone())?;
        Ok(series)
    }

    /// The links of one of the routes, each as likely.
    pub(crate) fn draw(&self, random: &mut Random) -> impl Iterator<Item = u32> {
        let Self { block, distances, counts, .. } = self;
        let mut node = block.goal;
        std::iter::from_fn(move || {
            let is_before = |&(link, before): &_| is_onward(block, distances, [before, node], link);
            let before = block.neighbours(node).filter(is_before);
            let options: Vec<_> = before.map(|way| (way, counts[way.1 as usize].clone())).collect();
            let link;
            (link, node) = (node != block.start).then(|| *pick(&options, random))?;
            Some(link)
        })
    }
}

/// Whether `link` from one node to the other is on a shortest route to that.
fn is_onward(block: &Network, distances: &[u32], [from, to]: [u32; 2], link: u32) -> bool {
    distances[from as usize] + block.links[link as usize].moves == distances[to as usize]
}
