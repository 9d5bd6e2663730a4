//! A rectangle of a network, with each stretch of the route outside it folded into one fixed edge.
//!
//! An imaginary fixed edge from the goal to the start closes the route, so a subgraph always holds a
//! single cycle. Any other cycle through all its fixed edges is a route too.

use std::ops::RangeInclusive;

use crate::graph::{NONE, Network};
use crate::model::{Limit, Meter};

/// Row and column.
pub(super) type Position = [u32; 2];

#[derive(Clone, Copy)]
pub(super) struct Vertex {
    pub(super) position: Position,
    /// Whether the network marks it.
    pub(super) required: bool,
    edges: [u32; 5],
    /// Its number in the subgraph that is being extracted from this one, or [`NONE`].
    inner: u32,
}

#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub(super) ends: [u32; 2],
    pub(super) moves: u32,
    /// Its number in the subgraph or network that this one was extracted from; [`NONE`] if it is fixed.
    source: u32,
    pub(super) used: bool,
    /// A fixed edge is, and so is a link that the network marks.
    pub(super) required: bool,
}

impl Edge {
    pub(super) fn is_fixed(&self) -> bool {
        self.source == NONE
    }

    fn fixed(ends: [u32; 2]) -> Self {
        Self { ends, moves: 0, source: NONE, used: true, required: true }
    }
}

/// Rows and columns.
pub(super) type Bounds = [RangeInclusive<u32>; 2];

/// Vertices are in reading order.
#[derive(Default)]
pub(super) struct Subgraph {
    pub(super) vertices: Vec<Vertex>,
    pub(super) edges: Vec<Edge>,
    /// The rows and columns of the smallest rectangle around the vertices.
    pub(super) size: [u32; 2],
    /// Each vertex's number in the subgraph that this one was extracted from.
    members: Vec<u32>,
}

impl Subgraph {
    pub(super) fn bytes(network: &Network) -> usize {
        network.nodes.len() * (size_of::<Vertex>() + 4)
            + (network.links.len() + 1) * size_of::<Edge>()
    }

    /// All of `network`, with no route yet. Edge `i` is link `i`.
    pub(super) fn whole(network: &Network, meter: &Meter) -> Result<Self, Limit> {
        let mut subgraph = Self::default();
        subgraph.vertices.extend((0..).zip(&network.nodes).map(|(index, node)| Vertex {
            position: [node.row, node.col],
            required: network.node_marks.requires(index),
            edges: [NONE; 5],
            inner: NONE,
        }));
        subgraph.edges.reserve_exact(network.links.len() + 1);
        for (source, link) in (0..).zip(&network.links) {
            meter.poll_at(source as usize)?;
            let (ends, required) = (link.ends, network.link_marks.requires(source));
            subgraph.add(Edge { ends, moves: link.moves, source, used: false, required });
        }
        subgraph.add(Edge::fixed([network.start, network.goal]));
        subgraph.measure();
        Ok(subgraph)
    }

    /// Makes `part` the subgraph of `rectangle`. False if the route only grazes it, or misses it.
    pub(super) fn extract(
        &mut self,
        rectangle: &Bounds,
        part: &mut Self,
        meter: &Meter,
    ) -> Result<bool, Limit> {
        self.select(rectangle, part);
        part.measure();
        let is_sound = self.copy_edges(part, meter);
        for &member in &part.members {
            self.vertices[member as usize].inner = NONE;
        }
        Ok(is_sound? && part.edges.iter().any(Edge::is_fixed))
    }

    /// Takes over the route of a subgraph that was extracted from this one, and returns the moves gained.
    pub(super) fn paste(&mut self, part: &Self) -> u64 {
        let mut gain = 0;
        for edge in part.edges.iter().filter(|edge| !edge.is_fixed()) {
            let was_used = std::mem::replace(&mut self.edges[edge.source as usize].used, edge.used);
            gain += (i64::from(edge.used) - i64::from(was_used)) * i64::from(edge.moves);
        }
        gain as u64
    }

    /// The cells from one vertex to the next, on average; 1 or more.
    pub(super) fn spacing(&self) -> f32 {
        (self.size[0] as f32 * self.size[1] as f32 / self.vertices.len() as f32).sqrt().max(1.0)
    }

    /// How many ends of `edge` are required vertices.
    pub(super) fn required_ends(&self, edge: &Edge) -> u32 {
        edge.ends.iter().map(|&end| u32::from(self.vertices[end as usize].required)).sum()
    }

    fn measure(&mut self) {
        self.size = [0, 1].map(|axis| {
            let positions = self.vertices.iter().map(|vertex| vertex.position[axis]);
            positions.clone().max().unwrap_or(0) - positions.min().unwrap_or(0) + 1
        });
    }

    fn select(&mut self, [rows, cols]: &Bounds, part: &mut Self) {
        part.vertices.clear();
        part.edges.clear();
        part.members.clear();
        let mut next = [*rows.start(), *cols.start()];
        let mut at = 0;
        while let Some(&Vertex { position, required, .. }) =
            self.vertices.get(at).filter(|vertex| vertex.position[0] <= *rows.end())
        {
            if position >= next && cols.contains(&position[1]) {
                self.vertices[at].inner = part.vertices.len() as u32;
                part.vertices.push(Vertex { position, required, edges: [NONE; 5], inner: NONE });
                part.members.push(at as u32);
                at += 1;
            } else {
                next =
                    next.max([position[0] + u32::from(position[1] > *cols.end()), *cols.start()]);
                at += self.vertices[at..].partition_point(|vertex| vertex.position < next);
            }
        }
    }

    fn copy_edges(&self, part: &mut Self, meter: &Meter) -> Result<bool, Limit> {
        let inner = |vertex: u32| self.vertices[vertex as usize].inner;
        let mut on_route = None;
        for index in 0..part.members.len() {
            let member = part.members[index];
            for source in self.edges_at(member) {
                let edge = self.edges[source as usize];
                on_route = on_route.or(edge.used.then_some(member));
                if edge.ends[0] == member && inner(edge.ends[1]) != NONE {
                    let source = if edge.is_fixed() { NONE } else { source };
                    part.add(Edge { ends: edge.ends.map(inner), source, ..edge });
                }
            }
        }
        // Once round the cycle, with an edge for each time that it leaves and comes back.
        let Some(first) = on_route else { return Ok(false) };
        let (mut at, mut came_by, mut left_from) = (first, NONE, first);
        for step in 0.. {
            meter.poll_at(step)?;
            let onward =
                self.edges_at(at).find(|&edge| edge != came_by && self.edges[edge as usize].used);
            let Some(onward) = onward else { return Ok(false) };
            let ends = self.edges[onward as usize].ends;
            let next = ends[0] ^ ends[1] ^ at;
            if inner(next) != NONE {
                if next == left_from {
                    return Ok(false);
                } else if at != left_from {
                    part.add(Edge::fixed([left_from, next].map(inner)));
                }
                left_from = next;
            }
            (at, came_by) = (next, onward);
            if at == first {
                break;
            }
        }
        Ok(true)
    }

    #[inline]
    fn edges_at(&self, vertex: u32) -> impl Iterator<Item = u32> + use<> {
        self.vertices[vertex as usize].edges.into_iter().take_while(|&edge| edge != NONE)
    }

    fn add(&mut self, edge: Edge) {
        for vertex in edge.ends {
            let free = self.edges_at(vertex).count();
            self.vertices[vertex as usize].edges[free] = self.edges.len() as u32;
        }
        self.edges.push(edge);
    }
}
