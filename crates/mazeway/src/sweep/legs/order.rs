//! The order of the links: block by block along narrow frontiers, or outwards along the legs.

use super::region::Region;
use super::skeleton::Skeleton;
use crate::graph::{Branch, Branches, Link, NONE, Network, Node};
use crate::model::{Limit, Meter};
use crate::sweep::buffer::Buffer;
use crate::sweep::frontier::Sparse;
use crate::sweep::plan::{PLANNING_SHARE, Plan, STATES_PER_DETOUR};

/// A block with no more links has a small frontier in any order, so it is not planned.
const FEW_LINKS: usize = 6;

/// The factors by which each free end, and the first few waypoints, multiply the states.
const STATES_PER_FREE_END: f64 = 2.5;
const STATES_PER_WAYPOINT: f64 = 1.5;
const DEAR_WAYPOINTS: usize = 6;

pub(super) struct Order {
    pub(super) links: Buffer<u32>,
    /// About how many states there will be, over all steps.
    pub(super) work: f64,
    /// About how many there are at once in the widest block, without any rule.
    pub(super) layer: u64,
}

impl Order {
    /// The best found with about so much `effort`, or `None` if all are too wide for a state.
    pub(super) fn new(
        region: &Region,
        skeleton: &Skeleton,
        effort: u64,
        meter: &Meter,
    ) -> Result<Option<Self>, Limit> {
        let network = &network(region, skeleton, meter)?;
        let outwards = Ordering::new(network, skeleton, meter)?.outwards(region)?;
        let to_beat = outwards.as_ref().map_or(u64::MAX, |order| order.work as u64);
        let effort = effort.min(to_beat / PLANNING_SHARE);
        let narrow = Ordering::new(network, skeleton, meter)?.by_blocks(region, effort)?;
        Ok(narrow.into_iter().chain(outwards).min_by_key(|order| order.work as u64))
    }
}

/// The same nodes and links, from the first cell that is named to the last terminal. No node lists
/// a link that cannot be passed.
fn network(region: &Region, skeleton: &Skeleton, meter: &Meter) -> Result<Network, Limit> {
    let node = |&cell: &u32| {
        let cell = region.grid.cell(cell as usize);
        Node { row: cell.row as u32, col: cell.col as u32, links: [NONE; 4] }
    };
    let [start, goal] = [region.named().next(), region.terminals.iter().flatten().last().copied()]
        .map(|cell| cell.map_or(0, |cell| skeleton.node_of[cell]));
    let mut network =
        Network::unlinked(skeleton.nodes.iter().map(node).collect(), start, goal, meter)?;
    for (index, link) in (0..).zip(skeleton.links.iter()) {
        meter.poll_at(index as usize)?;
        network.links.push(Link { ends: link.ends, moves: link.moves });
        if let Some(way_back) = link.way_back.filter(|_| link.is_passable()) {
            for (end, way) in link.ends.into_iter().zip([link.way_in, way_back]) {
                network.nodes[end as usize].links[way as usize] = index;
            }
        }
    }
    Ok(network)
}

/// An order in the making.
struct Ordering<'a> {
    network: &'a Network,
    skeleton: &'a Skeleton,
    order: Order,
    is_placed: Buffer<bool>,
    meter: &'a Meter,
}

/// What planning a block may cost.
#[derive(Clone, Copy)]
struct Planning<'a> {
    branches: &'a Branches,
    effort_per_link: u64,
    /// How many times the states of a route without rules there will be.
    factor: f64,
}

impl<'a> Ordering<'a> {
    fn new(network: &'a Network, skeleton: &'a Skeleton, meter: &'a Meter) -> Result<Self, Limit> {
        let mut is_placed = Buffer::new(meter)?;
        is_placed.pad(network.links.len(), || false, meter)?;
        let order = Order { links: Buffer::new(meter)?, work: 0.0, layer: 0 };
        Ok(Self { network, skeleton, order, is_placed, meter })
    }

    fn place(&mut self, links: impl IntoIterator<Item = u32>) -> Result<(), Limit> {
        for link in links {
            if !std::mem::replace(&mut self.is_placed[link as usize], true) {
                self.meter.poll_at(self.order.links.len())?;
                self.order.links.push_with_room(link)?;
            }
        }
        Ok(())
    }

    /// Places the links at `node` that lead to no other.
    fn place_dead_ends(&mut self, node: u32) -> Result<(), Limit> {
        let links = &self.skeleton.links;
        let first = links.partition_point(|link| link.ends[0] < node);
        let own = (first..links.len()).take_while(|&link| links[link].ends[0] == node);
        self.place(own.filter(|&link| !links[link].is_passable()).map(|link| link as u32))
    }

    /// As [`Plan::by_distance`], leg by leg. It serves only where each leg has few moves to spare.
    fn outwards(mut self, region: &Region) -> Result<Option<Order>, Limit> {
        let slack = region.legs.iter().map(|leg| leg.most - u64::from(leg.fewest)).max();
        let Some(detours) = slack.map(|it| it / 2).filter(|&it| it <= Sparse::MOST_DETOURS) else {
            return Ok(None);
        };
        let mut nodes = Buffer::with_room(self.network.nodes.len(), self.meter)?;
        for (node, &cell) in (0..).zip(self.skeleton.nodes.iter()) {
            self.meter.poll_at(node as usize)?;
            let cell = cell as usize;
            let leg = (0..region.legs.len()).find(|&leg| region.allows(leg, [cell; 2], 0));
            let leg = leg.unwrap_or(0);
            let terminal = leg + usize::from(region.terminals[leg].is_none());
            nodes.push((leg as u32, region.distance(terminal, cell), node));
        }
        nodes.sort_unstable();

        let states_per_node = STATES_PER_DETOUR.powi(detours as i32);
        let (mut reached, mut is_reached) = (0_u64, vec![false; nodes.len()]);
        for (swept, &(_, _, node)) in (0..).zip(nodes.iter()) {
            self.place_dead_ends(node)?;
            self.place(self.network.links_at(node))?;
            for next in self.network.neighbours(node).map(|(_, next)| next).chain([node]) {
                reached += u64::from(!std::mem::replace(&mut is_reached[next as usize], true));
            }
            self.order.work += (reached - swept) as f64 * states_per_node;
        }
        Ok(Some(self.order))
    }

    fn by_blocks(mut self, region: &Region, effort: u64) -> Result<Option<Order>, Limit> {
        let branches = &Branches::new(self.network, self.meter)?;
        let free_ends = region.free_ends().into_iter().filter(|&is_free| is_free).count();
        let waypoints = DEAR_WAYPOINTS.min(region.legs.len() - 1);
        let factors = std::iter::repeat_n(STATES_PER_FREE_END, free_ends)
            .chain(std::iter::repeat_n(STATES_PER_WAYPOINT, waypoints));
        let effort_per_link = effort / self.network.links.len().max(1) as u64;
        let planning = Planning { branches, effort_per_link, factor: factors.product() };
        for &root in &branches.roots {
            if !self.place_beyond(root, None, planning)? {
                return Ok(None);
            }
        }
        Ok(Some(self.order))
    }

    /// Places all that hangs from `node`, but for one block. Returns false if some is too wide.
    fn place_beyond(
        &mut self,
        node: u32,
        except: Option<&Branch>,
        planning: Planning,
    ) -> Result<bool, Limit> {
        self.place_dead_ends(node)?;
        for first in planning.branches.at(node) {
            let mut next = Some(first).filter(|&it| except.is_none_or(|no| !std::ptr::eq(it, no)));
            // A block that leads on to most of what is left comes after its parent. Every other
            // comes in the midst of it, so each level of recursion has half the nodes of the last.
            while let Some(block) = next {
                let mut beyond = block.nodes.iter().flat_map(|&node| planning.branches.at(node));
                next = beyond.find(|child| child.size > block.size / 2);
                let has = |node: &u32| block.nodes.binary_search(node).is_ok();
                let exit = next.map(|next| next.entry).or(Some(self.network.goal).filter(has));
                let Some(nodes) = self.plan(block, exit, planning)? else { return Ok(false) };
                for node in nodes {
                    if node != block.entry && !self.place_beyond(node, next, planning)? {
                        return Ok(false);
                    }
                    let own = self
                        .network
                        .neighbours(node)
                        .filter(|(_, to)| *to == block.entry || has(to));
                    self.place(own.map(|(link, _)| link))?;
                }
            }
        }
        Ok(true)
    }

    /// The order of the nodes of one block, which most routes leave by `exit`, if by any one node.
    fn plan(
        &mut self,
        Branch { entry, nodes, links, .. }: &Branch,
        exit: Option<u32>,
        Planning { effort_per_link, factor, .. }: Planning,
    ) -> Result<Option<Vec<u32>>, Limit> {
        if links.len() <= FEW_LINKS {
            self.order.work += (links.len() * links.len()) as f64 * factor;
            return Ok(Some([&[*entry], &nodes[..]].concat()));
        }
        let ends = [*entry, exit.unwrap_or(nodes[nodes.len() - 1])];
        let part = self.network.part(links, ends, &[], self.meter)?;
        let part = part.expect("a block joins any two of its nodes");
        let effort = effort_per_link.saturating_mul(links.len() as u64);
        let Some(plan) = Plan::narrowest(&part.network, effort, 2.0 * factor, self.meter)? else {
            return Ok(None);
        };
        self.order.work += plan.work() as f64 * factor;
        self.order.layer = self.order.layer.max(plan.layer());
        Ok(Some(plan.order.iter().map(|&node| part.nodes[node as usize]).collect()))
    }
}
