//! The open cells as nodes, and the links between them as variables.
//!
//! One more node stands for the outside. The route comes from it and returns to it, by a fifth side
//! of its first and its last cell, so a covering route is a cycle through every node.

use super::domains::Domains;
use crate::model::{Cell, Direction, Grid, Problem, Route};

/// The values of a link. They lie a byte apart, so that a node's five links pack into one word.
/// A link to the outside counts the outside as of the other colour.
pub(super) const UNUSED: u64 = 1;
pub(super) const FROM_BLACK: u64 = 1 << 8;
pub(super) const FROM_WHITE: u64 = 1 << 16;
pub(super) const USED: u64 = FROM_BLACK | FROM_WHITE;

/// The four directions, and then this one.
pub(super) const OUTSIDE: usize = 4;
pub(super) const SIDES: usize = 5;

/// The link on every side that has none. It is unused from the start.
pub(super) const WALL: u32 = 1;

#[derive(Clone, Copy)]
pub(super) struct Node {
    pub(super) links: [u32; SIDES],
    pub(super) neighbours: [u32; SIDES],
    /// On a chessboard: 0 for black, 1 for white.
    pub(super) colour: u8,
}

impl Node {
    /// The value of a link by which the route leaves this node, or else enters it.
    #[inline]
    pub(super) fn value(&self, is_out: bool) -> u64 {
        if is_out == (self.colour == 0) { FROM_BLACK } else { FROM_WHITE }
    }

    /// What its links may be, where `word` gives their domains.
    #[inline]
    pub(super) fn sides(&self, word: impl Fn(u32) -> u64) -> Sides {
        let packed = (0..SIDES).fold(0, |packed, side| packed | word(self.links[side]) << side);
        let [unused, black, white, ..] = packed.to_le_bytes();
        let (outs, ins) = if self.colour == 0 { (black, white) } else { (white, black) };
        Sides { unused, ins, outs }
    }
}

/// A bit for each side of a node that may be unused, may lead in, and may lead out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Sides {
    pub(super) unused: u8,
    pub(super) ins: u8,
    pub(super) outs: u8,
}

impl Sides {
    /// The sides that must be used.
    #[inline]
    pub(super) fn used(self) -> u8 {
        !self.unused & ((1 << SIDES) - 1)
    }

    /// The domain of the link on one side of `node`.
    #[inline]
    pub(super) fn domain(self, node: &Node, side: usize) -> u64 {
        let has = |sides: u8| u64::from(sides >> side & 1);
        (has(self.unused) * UNUSED)
            | (has(self.ins) * node.value(false))
            | (has(self.outs) * node.value(true))
    }
}

/// The positions of the bits that are set.
#[inline]
pub(super) fn each(mut bits: u8) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let first = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(first)
    })
}

pub(super) struct Layout {
    /// In reading order.
    cells: Vec<Cell>,
    pub(super) nodes: Vec<Node>,
    /// The two nodes of each link, by its variable. The outside comes second.
    pub(super) links: Vec<[u32; 2]>,
    /// How many of the route's two ends are black, and how many white.
    pub(super) ends: [usize; 2],
}

impl Layout {
    /// Adds the links to `domains`. Gives nothing if the colours leave no covering route.
    pub(super) fn new(problem: &Problem, domains: &mut Domains) -> Option<Self> {
        let grid = &problem.grid;
        let cells: Vec<Cell> = grid.open_plane().ones().map(|index| grid.cell(index)).collect();
        let outside = cells.len() as u32;
        let (links, neighbours) = ([WALL; SIDES], [outside; SIDES]);
        let nodes = cells.iter().map(|&cell| Node { links, neighbours, colour: colour(cell) });
        let nodes: Vec<Node> = nodes.collect();
        let white = nodes.iter().filter(|node| node.colour == 1).count();
        let ends = match (nodes.len() - white) as i64 - white as i64 {
            0 => [1, 1],
            1 => [2, 0],
            -1 => [0, 2],
            _ => return None,
        };
        domains.add(&[UNUSED]);
        let mut layout = Self { cells, nodes, links: vec![[outside; 2]; 2], ends };
        layout.link_cells(grid, domains);
        layout.link_ends(problem, domains);
        Some(layout)
    }

    fn link_cells(&mut self, grid: &Grid, domains: &mut Domains) {
        let mut below = 0;
        for node in 0..self.nodes.len() {
            let cell = self.cells[node];
            below += self.cells[below..]
                .iter()
                .take_while(|&&it| it < cell.step(Direction::Down))
                .count();
            for (way, next) in [(Direction::Right, node + 1), (Direction::Down, below)] {
                if grid.can_move(cell, way) {
                    let link = domains.add(&[UNUSED | USED]);
                    self.links.push([node as u32, next as u32]);
                    for (a, side, b) in [(node, way, next), (next, way.opposite(), node)] {
                        self.nodes[a].links[side as usize] = link;
                        self.nodes[a].neighbours[side as usize] = b as u32;
                    }
                }
            }
        }
    }

    fn link_ends(&mut self, problem: &Problem, domains: &mut Domains) {
        let (last, outside) = (self.nodes.len() as u64 - 1, self.outside());
        let pins = problem.via.iter().filter_map(|it| Some((it.cell, it.moves?)));
        let mut known = pins.chain(problem.from.zip(Some(0))).chain(problem.to.zip(Some(last)));
        let known = known.next();
        for (index, (node, &cell)) in self.nodes.iter_mut().zip(&self.cells).enumerate() {
            let mut values = 0;
            for (end, time, is_out) in [(problem.from, 0, false), (problem.to, last, true)] {
                let is_in_step =
                    |(at, then): (Cell, u64)| (colour(at) == node.colour) == (then % 2 == time % 2);
                if self.ends[usize::from(node.colour)] > 0
                    && end.is_none_or(|end| end == cell)
                    && known.is_none_or(is_in_step)
                {
                    values |= node.value(is_out);
                }
            }
            if values != 0 {
                node.links[OUTSIDE] = domains.add(&[UNUSED | values]);
                self.links.push([index as u32, outside]);
            }
        }
    }

    #[inline]
    pub(super) fn outside(&self) -> u32 {
        self.nodes.len() as u32
    }

    pub(super) fn is_connected(&self) -> bool {
        let (mut is_reached, mut stack) = (vec![false; self.nodes.len()], vec![0]);
        while let Some(node) = stack.pop() {
            if is_reached.get_mut(node as usize).is_some_and(|it| !std::mem::replace(it, true)) {
                stack.extend(&self.nodes[node as usize].neighbours[..OUTSIDE]);
            }
        }
        !is_reached.contains(&false)
    }

    /// The node of an open cell.
    pub(super) fn node_at(&self, cell: Cell) -> u32 {
        self.cells.partition_point(|&it| it < cell) as u32
    }

    /// The links of a route and their values, those of its two ends included.
    pub(super) fn links_of(&self, route: &Route) -> impl Iterator<Item = (u32, u64)> {
        let mut node = &self.nodes[self.node_at(route.start()) as usize];
        let start = (node.links[OUTSIDE], node.value(false));
        let sides = route.directions().map(|way| way as usize).chain([OUTSIDE]);
        std::iter::once(start).chain(sides.map(move |side| {
            let link = (node.links[side], node.value(true));
            node = self.nodes.get(node.neighbours[side] as usize).unwrap_or(node);
            link
        }))
    }

    /// The route, once every link has its value.
    pub(super) fn route(&self, domains: &Domains) -> Route {
        let leads =
            |node: &Node, side: usize, is_out| domains.word(node.links[side]) == node.value(is_out);
        let start = self.nodes.iter().position(|node| leads(node, OUTSIDE, false)).unwrap_or(0);
        let mut node = &self.nodes[start];
        let ways = std::iter::from_fn(|| {
            let way = Direction::ALL.into_iter().find(|&way| leads(node, way as usize, true))?;
            node = &self.nodes[node.neighbours[way as usize] as usize];
            Some(way)
        });
        Route::new(self.cells[start], ways)
    }
}

pub(super) fn colour(cell: Cell) -> u8 {
    cell.colour() as u8
}
