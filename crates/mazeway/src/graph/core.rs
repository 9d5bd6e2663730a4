//! From a maze to its network, and from a network's routes back to the maze's.

use super::blocks::{self, ways};
use super::marks::Mark;
use super::network::{Link, NONE, Network, Node};
use super::rectangle::{Rectangle, STOP};
use crate::model::{Cell, Direction, Grid, Limit, Meter, Route};

/// The part of a maze that routes between two cells can use.
pub(crate) struct Core {
    rectangle: Rectangle,
    pub(crate) network: Network,
}

impl Core {
    /// Keeps every route from `from` to `to`, two different open cells, or with `max_moves` at
    /// least those that are no longer. `None` means that there is no such route.
    pub(crate) fn new(
        grid: &Grid,
        from: Cell,
        to: Cell,
        max_moves: Option<u64>,
        meter: &Meter,
    ) -> Result<Option<Self>, Limit> {
        Self::through(grid, [from, to], &[], max_moves, meter)
    }

    /// [`Core::new`], for the routes that pass all the `stops`, which become required nodes.
    pub(crate) fn through(
        grid: &Grid,
        [from, to]: [Cell; 2],
        stops: &[Cell],
        max_moves: Option<u64>,
        meter: &Meter,
    ) -> Result<Option<Self>, Limit> {
        let mut rectangle = Rectangle::new(grid, from, to, max_moves, meter)?;
        let cells = rectangle.exits.len();
        let mut scratch = meter.claim_each(cells, blocks::BYTES_PER_VERTEX)?;
        let Some(block_of) = blocks::between(&rectangle, rectangle.from, rectangle.to, meter)?
        else {
            return Ok(None);
        };
        for (cell, &block) in block_of.iter().enumerate() {
            meter.poll_at(cell)?;
            if block == NONE {
                rectangle.close(cell);
            }
        }
        scratch.resize(cells * 2 * size_of::<u32>())?;
        if !stops.iter().all(|&stop| rectangle.mark_stop(stop)) {
            return Ok(None);
        }
        let mut network = contract(&rectangle, &block_of, meter)?;
        for stop in stops {
            let node = network.nodes.partition_point(|node| node.cell() < *stop);
            network.node_marks.set(node as u32, Mark::Required);
        }
        Ok(Some(Self { rectangle, network }))
    }

    /// The moves along `links`, which form a route of the network.
    pub(crate) fn route(&self, links: &[u32]) -> Route {
        let Self { rectangle, network } = self;
        let is_taken = network.used(links);
        // This runs after a stop. Walking a byte a cell stays in the cache; chasing links does not.
        let mut exits = rectangle.exits.to_vec();
        for node in &network.nodes {
            let taken = |way: usize| is_taken.get(node.links[way] as usize) == Some(&true);
            exits[rectangle.index(Cell::new(node.row as usize, node.col as usize))] =
                (0..4).map(|way| u8::from(taken(way)) << way).sum();
        }
        let (mut at, mut back) = (rectangle.from, 0);
        let moves = (0..network.moves(links)).map_while(|_| {
            let way = ways(exits[at] & !back).next()?;
            (at, back) = (rectangle.step(at, way), 1 << way.opposite() as u8);
            Some(way)
        });
        Route::new(rectangle.cell(rectangle.from), moves)
    }

    /// The links along `route`, which runs from node `from` to another over cells that are kept.
    pub(crate) fn links(&self, from: u32, route: &Route) -> Vec<u32> {
        let network = &self.network;
        let (mut node, mut links) = (from, Vec::new());
        let mut moves = route.directions();
        while let Some(way) = moves.next() {
            let link = network.nodes[node as usize].links[way as usize];
            let corridor = network.links[link as usize];
            moves.by_ref().take(corridor.moves as usize - 1).for_each(drop);
            node = corridor.other_end(node);
            links.push(link);
        }
        links
    }

    /// Shows `visit` the two cells of each move along the links of `block`, all of which are this
    /// network's.
    pub(crate) fn each_passage(
        &self,
        block: &Network,
        meter: &Meter,
        mut visit: impl FnMut([Cell; 2]),
    ) -> Result<(), Limit> {
        for (index, node) in (0..).zip(&block.nodes) {
            meter.poll_at(index as usize)?;
            for (way, link) in Direction::ALL.into_iter().zip(node.links) {
                if link != NONE && block.links[link as usize].ends[0] == index {
                    let mut at = Cell::new(node.row as usize, node.col as usize);
                    follow(&self.rectangle, self.rectangle.index(at), way, |way| {
                        visit([at, at.step(way)]);
                        at = at.step(way);
                    });
                }
            }
        }
        Ok(())
    }
}

fn is_node(rectangle: &Rectangle, cell: usize) -> bool {
    rectangle.exits[cell].count_ones() > 2 || cell == rectangle.from || cell == rectangle.to
}

/// Walks from a node's cell along a corridor, and returns the next node's cell.
fn follow(
    rectangle: &Rectangle,
    mut at: usize,
    mut way: Direction,
    mut visit: impl FnMut(Direction),
) -> usize {
    loop {
        visit(way);
        at = rectangle.step(at, way);
        match ways(rectangle.exits[at] & !(1 << way.opposite() as u8)).next() {
            Some(onward) if !is_node(rectangle, at) => way = onward,
            _ => return at,
        }
    }
}

fn contract(rectangle: &Rectangle, block_of: &[u32], meter: &Meter) -> Result<Network, Limit> {
    let mut node_of = vec![0; rectangle.exits.len()];
    let (mut node_count, mut link_ends) = (0, 0);
    for (cell, node) in node_of.iter_mut().enumerate() {
        meter.poll_at(cell)?;
        if is_node(rectangle, cell) {
            *node = node_count;
            node_count += 1;
            link_ends += (rectangle.exits[cell] & !STOP).count_ones() as usize;
        }
    }
    let (node_count, link_count) = (node_count as usize, link_ends / 2);
    let claim = Network::claim(node_count, link_count, node_count, meter)?;
    let _unsorted = meter.claim_each(link_count, size_of::<Corridor>() + size_of::<u32>())?;

    let mut nodes = Vec::with_capacity(node_count);
    let mut corridors = Vec::with_capacity(link_count);
    for cell in 0..rectangle.exits.len() {
        meter.poll_at(cell)?;
        if !is_node(rectangle, cell) {
            continue;
        }
        let Cell { row, col } = rectangle.cell(cell);
        nodes.push(Node { row: row as u32, col: col as u32, links: [NONE; 4] });
        for way in ways(rectangle.exits[cell]) {
            let (mut moves, mut last) = (0, way);
            let end = follow(rectangle, cell, way, |way| (moves, last) = (moves + 1, way));
            if cell < end {
                let link = Link { ends: [node_of[cell], node_of[end]], moves };
                let block = block_of[cell].max(block_of[end]);
                corridors.push(Corridor { link, block, ways: [way, last.opposite()] });
            }
        }
    }

    // A corridor outside all cycles is a block a move; it becomes one, which leaves numbers unused.
    let mut next_link = node_of;
    let (start, goal) = (next_link[rectangle.from], next_link[rectangle.to]);
    next_link.truncate(block_of[rectangle.to] as usize + 1);
    next_link.fill(0);
    for corridor in &corridors {
        next_link[corridor.block as usize] += 1;
    }
    let (mut blocks, mut first) = (Vec::new(), 0);
    for slot in next_link.iter_mut().filter(|size| **size > 0) {
        blocks.push(first..first + *slot);
        (*slot, first) = (first, first + *slot);
    }
    let mut links = vec![Link { ends: [0; 2], moves: 0 }; link_count];
    for (step, Corridor { link, block, ways }) in corridors.into_iter().enumerate() {
        meter.poll_at(step)?;
        let index = next_link[block as usize];
        next_link[block as usize] += 1;
        links[index as usize] = link;
        for (node, way) in link.ends.into_iter().zip(ways) {
            nodes[node as usize].links[way as usize] = index;
        }
    }
    let (node_marks, link_marks) = Default::default();
    Ok(Network { nodes, links, start, goal, blocks, node_marks, link_marks, _claim: claim })
}

struct Corridor {
    link: Link,
    block: u32,
    /// How it leaves each of its ends.
    ways: [Direction; 2],
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::graph::testing::{core_of, small_cases};

    #[test]
    fn exactly_the_cells_of_some_route_are_kept() {
        for case in small_cases(600) {
            let mut used = BTreeSet::new();
            case.each_route(|cells| used.extend(cells.iter().copied()));
            let Core { rectangle, .. } = core_of(&case, None);
            let kept = (0..rectangle.exits.len()).filter(|&cell| rectangle.exits[cell] != 0);
            assert_eq!(
                kept.map(|cell| rectangle.cell(cell)).collect::<BTreeSet<_>>(),
                used,
                "{case:?}"
            );
        }
    }

    #[test]
    fn every_short_enough_route_survives_and_maps_back() {
        for (case, slack) in small_cases(600).zip((0..7).cycle()) {
            let max_moves = case.distance().unwrap() + slack;
            let core = core_of(&case, Some(max_moves));
            for route in case.routes().iter().filter(|route| route.moves() <= max_moves) {
                assert_eq!(&core.route(&core.links(core.network.start, route)), route, "{case:?}");
            }
        }
    }

    #[test]
    fn the_routes_of_the_blocks_multiply() {
        use crate::graph::testing::{meter, routes_of};
        for case in small_cases(600) {
            let network = core_of(&case, None).network;
            let blocks =
                (0..network.blocks.len()).map(|block| network.block(block, &meter()).unwrap());
            let product: usize = blocks.map(|block| routes_of(&block).len()).product();
            assert_eq!(product, case.routes().len(), "{case:?}");
        }
    }
}
