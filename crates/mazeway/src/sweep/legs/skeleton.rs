//! A region as nodes and links, with the cells between the nodes kept for a free end to fall on.
//!
//! The nodes are the junctions that are left once dead ends are filled, and the cells that the rules
//! name. Every other cell is *inside* one link: on its corridor, or in a dead end off that.

use std::ops::Range;

use super::region::{Region, around};
use crate::graph::NONE;
use crate::model::{Bits, Direction, Grid, Limit, Meter};
use crate::sweep::buffer::Buffer;

/// Beside the four bits of a cell's exits: the cell is in a dead end.
const FILLED: u8 = 16;

/// A corridor, which may lead back to where it began, or a dead end off a node.
pub(super) struct Link {
    /// The same node twice, unless a route can pass through.
    pub(super) ends: [u32; 2],
    /// How it leaves its first end.
    pub(super) way_in: Direction,
    /// How it leaves its last end. A dead end has none.
    pub(super) way_back: Option<Direction>,
    /// From end to end.
    pub(super) moves: u32,
    /// Its cells in [`Skeleton::inside`].
    pub(super) inside: Range<u32>,
}

impl Link {
    pub(super) fn is_passable(&self) -> bool {
        self.ends[0] != self.ends[1]
    }
}

/// A cell inside a link.
#[derive(Clone, Copy)]
pub(super) struct Inner {
    pub(super) cell: u32,
    /// The moves from the link's first end.
    pub(super) depth: u32,
    /// How many of them are along the corridor.
    pub(super) along: u32,
}

pub(super) struct Skeleton {
    /// The cell of each.
    pub(super) nodes: Buffer<u32>,
    pub(super) links: Buffer<Link>,
    /// For each link a tree from its first end, parents first and the corridor's next cell last.
    pub(super) inside: Buffer<Inner>,
    /// For each cell inside a link, the way towards its first end.
    pub(super) way_out: Buffer<Option<Direction>>,
    /// By cell: a node, or [`NONE`].
    pub(super) node_of: Buffer<u32>,
}

impl Skeleton {
    pub(super) fn new(region: &Region, meter: &Meter) -> Result<Self, Limit> {
        let grid = &region.grid;
        let forced = forced_nodes(region, meter)?;
        let trunk = without_dead_ends(grid, &forced, meter)?;
        let mut skeleton = Self {
            nodes: Buffer::new(meter)?,
            links: Buffer::new(meter)?,
            inside: Buffer::new(meter)?,
            way_out: Buffer::new(meter)?,
            node_of: Buffer::new(meter)?,
        };
        skeleton.way_out.pad(grid.cells(), || None, meter)?;
        skeleton.node_of.pad(grid.cells(), || NONE, meter)?;
        let left = || grid.open_plane().ones().filter(|&cell| trunk[cell] != FILLED);
        for (step, cell) in left().enumerate() {
            meter.poll_at(step)?;
            if forced.get(cell) || trunk[cell].count_ones() != 2 {
                skeleton.add_node(cell)?;
            }
        }
        for node in 0..skeleton.nodes.len() {
            meter.poll_at(node)?;
            skeleton.add_links(grid, &trunk, node as u32, meter)?;
        }
        // What is left are rings with no junction on them.
        for (step, cell) in left().enumerate() {
            meter.poll_at(step)?;
            if skeleton.node_of[cell] == NONE && skeleton.way_out[cell].is_none() {
                skeleton.add_node(cell)?;
                skeleton.add_links(grid, &trunk, skeleton.node_of[cell], meter)?;
            }
        }
        Ok(skeleton)
    }

    #[inline]
    pub(super) fn cell(&self, node: u32) -> usize {
        self.nodes[node as usize] as usize
    }

    pub(super) fn inside(&self, link: &Link) -> &[Inner] {
        &self.inside[link.inside.start as usize..link.inside.end as usize]
    }

    fn add_node(&mut self, cell: usize) -> Result<(), Limit> {
        self.node_of[cell] = self.nodes.len() as u32;
        self.nodes.push_with_room(cell as u32)
    }

    /// Adds the links at `node` that no earlier node has.
    fn add_links(
        &mut self,
        grid: &Grid,
        trunk: &[u8],
        node: u32,
        meter: &Meter,
    ) -> Result<(), Limit> {
        let (home, mut stack) = (self.cell(node), Vec::new());
        for (way_in, first) in around(grid, home, grid.exits(home)) {
            if self.way_out[first].is_some() || self.node_of[first] < node {
                continue;
            }
            let begin = self.inside.len() as u32;
            let mut link = Link { ends: [node; 2], way_in, way_back: None, moves: 0, inside: 0..0 };
            stack.push((way_in, first, 1, 0));
            while let Some((way, cell, depth, along)) = stack.pop() {
                if self.node_of[cell] != NONE {
                    link.ends[1] = self.node_of[cell];
                    (link.way_back, link.moves) = (Some(way.opposite()), depth);
                    continue;
                }
                meter.poll_at(self.inside.len())?;
                let along = if trunk[cell] == FILLED { along } else { depth };
                self.way_out[cell] = Some(way.opposite());
                self.inside.push_with_room(Inner { cell: cell as u32, depth, along })?;
                let onward = grid.exits(cell) & !(1 << way.opposite() as u8);
                let [corridor, dead_ends] =
                    [onward & trunk[cell], onward & !trunk[cell]].map(|it| around(grid, cell, it));
                stack
                    .extend(corridor.chain(dead_ends).map(|(way, to)| (way, to, depth + 1, along)));
            }
            self.links.push_with_room(Link { inside: begin..self.inside.len() as u32, ..link })?;
        }
        Ok(())
    }
}

/// The cells that must be nodes: those that must be passed, and those where a start may be whose
/// distance to a pin the state has to know.
fn forced_nodes(region: &Region, meter: &Meter) -> Result<Bits, Limit> {
    let open = region.grid.open_plane();
    if region.covers {
        return Ok(open.clone());
    }
    let mut forced = Bits::zeros(open.len());
    if region.has_pins() && region.free_ends()[0] {
        for (step, cell) in open.ones().enumerate() {
            meter.poll_at(step)?;
            forced.set(cell, region.allows(0, [cell; 2], 0));
        }
    }
    region.named().for_each(|cell| forced.set(cell, true));
    Ok(forced)
}

/// Each cell's exits once the dead ends without a `forced` cell are filled. Of a tree, one cell stays.
fn without_dead_ends(grid: &Grid, forced: &Bits, meter: &Meter) -> Result<Buffer<u8>, Limit> {
    let mut trunk = Buffer::with_room(grid.cells(), meter)?;
    for cell in 0..grid.cells() {
        meter.poll_at(cell)?;
        trunk.push(grid.exits(cell));
    }
    let mut filled = 0;
    for mut cell in 0..grid.cells() {
        meter.poll_at(cell)?;
        while let Some((way, next)) = around(grid, cell, trunk[cell]).next()
            && trunk[cell].count_ones() == 1
            && !forced.get(cell)
        {
            filled += 1;
            meter.poll_at(filled)?;
            trunk[cell] = FILLED;
            trunk[next] &= !(1 << way.opposite() as u8);
            cell = next;
        }
    }
    Ok(trunk)
}
