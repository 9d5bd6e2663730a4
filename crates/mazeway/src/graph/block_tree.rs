//! The tree of a maze's biconnected blocks, seen from a root cell.
//!
//! A route that leaves a block cannot come back to it, so the blocks of any route from the root are
//! a path down this tree. That tells where a free end can lie, and how far away.

use super::blocks::{BYTES_PER_VERTEX, Forest, Graph, Visit};
use crate::model::{Bits, Cell, Claim, Direction, Grid, Limit, Meter};

/// Each cell but a root has one block: of those that it is in, the nearest to the root.
pub(crate) struct BlockTree {
    grid: Grid,
    forest: Forest,
    /// For each visit of the forest.
    members: Vec<Member>,
    _claim: Claim,
}

#[derive(Clone, Copy, Default)]
struct Member {
    cell: u32,
    /// The cells of all blocks on the way from the root, less the root. This is a tree metric.
    depth: u32,
    /// A bound on the moves from the root, by colours.
    most_moves: u32,
}

/// The most moves over so many `cells` of the start's colour and of the other, for a route whose
/// ends differ: it alternates between them.
pub(crate) fn most_moves_by_colour([own, other]: [u64; 2], ends_are_alike: bool) -> u64 {
    if ends_are_alike { 2 * other.min(own - 1) } else { 2 * other.min(own) - 1 }
}

impl BlockTree {
    /// A tree for each of the open cells `roots` that no earlier one reaches.
    pub(crate) fn new(
        grid: &Grid,
        roots: impl IntoIterator<Item = Cell>,
        meter: &Meter,
    ) -> Result<Self, Limit> {
        let claim = meter.claim_each(grid.cells(), BYTES_PER_VERTEX + size_of::<Member>() + 8)?;
        let forest = Forest::new(grid, roots.into_iter().map(|root| grid.index(root)), meter)?;
        let mut members = vec![Member::default(); forest.visits.len()];
        // By colour, under the first visit of each block.
        let mut sizes = vec![[0u32; 2]; members.len()];
        for (cell, &rank) in forest.rank.iter().enumerate() {
            meter.poll_at(cell)?;
            if let Some(visit) = rank.checked_sub(1) {
                members[visit as usize].cell = cell as u32;
                sizes[forest.visits[visit as usize].low as usize][grid.cell(cell).colour()] += 1;
            }
        }
        for (visit, &Visit { parent, low }) in forest.visits.iter().enumerate() {
            meter.poll_at(visit)?;
            if parent as usize != visit {
                let top = members[forest.visits[low as usize].parent as usize];
                let [first, last] =
                    [top, members[visit]].map(|member| grid.cell(member.cell as usize).colour());
                let [own, other] = [first, 1 - first].map(|colour| sizes[low as usize][colour]);
                let across = most_moves_by_colour([own + 1, other].map(u64::from), first == last);
                members[visit].depth = top.depth + own + other;
                members[visit].most_moves = top.most_moves + across as u32;
            }
        }
        Ok(Self { grid: grid.clone(), forest, members, _claim: claim })
    }

    /// The cells that the roots reach. Those of one tree are together, its root first.
    pub(crate) fn cells(&self) -> impl Iterator<Item = Cell> {
        self.members.iter().map(|member| self.grid.cell(member.cell as usize))
    }

    pub(crate) fn reaches(&self, cell: Cell) -> bool {
        self.forest.rank[self.grid.index(cell)] != 0
    }

    /// It grows from each block to the next. No route from the root to `cell` has more moves.
    pub(crate) fn depth(&self, cell: Cell) -> u64 {
        self.members[self.visit(cell)].depth.into()
    }

    /// A tighter bound than [`BlockTree::depth`], of the parity that those routes have.
    pub(crate) fn most_moves(&self, cell: Cell) -> u64 {
        self.members[self.visit(cell)].most_moves.into()
    }

    /// The deepest cell of each tree.
    pub(crate) fn deepest(&self) -> impl Iterator<Item = Cell> {
        let trees = self.members.chunk_by(|_, next| next.depth != 0);
        let deepest = trees.filter_map(|tree| tree.iter().max_by_key(|member| member.depth));
        deepest.map(|member| self.grid.cell(member.cell as usize))
    }

    /// The cells that are in one block alone. A longest route with a free end has it on one of them,
    /// since from any other it could go on.
    pub(crate) fn uncut(&self) -> Bits {
        let visits = &self.forest.visits;
        let mut blocks = vec![0u8; visits.len()];
        for (index, visit) in visits.iter().enumerate().filter(|(at, it)| it.parent as usize != *at)
        {
            blocks[index] += 1;
            blocks[visit.parent as usize] += u8::from(visit.low as usize == index);
        }
        self.cells_where(|visit| blocks[visit] < 2)
    }

    /// The cells that a route from the root to `cell` can pass.
    pub(crate) fn on_the_way_to(&self, cell: Cell) -> Bits {
        let visits = &self.forest.visits;
        let mut is_passed = vec![false; visits.len()];
        let mut block = visits[self.visit(cell)].low as usize;
        while !std::mem::replace(&mut is_passed[block], true) {
            block = visits[visits[block].parent as usize].low as usize;
        }
        self.cells_where(|visit| is_passed[visits[visit].low as usize])
    }

    /// The cells at which a route from the root can end if it enters the block of `cell`.
    pub(crate) fn at_or_beyond(&self, cell: Cell) -> Bits {
        let visits = &self.forest.visits;
        let block = visits[self.visit(cell)].low as usize;
        let mut is_beyond = vec![false; visits.len()];
        self.cells_where(|visit| {
            is_beyond[visit] = visit == block || is_beyond[visits[visit].parent as usize];
            is_beyond[visit]
        })
    }

    /// Visits are asked in order.
    fn cells_where(&self, mut holds: impl FnMut(usize) -> bool) -> Bits {
        let mut cells = Bits::zeros(self.grid.cells());
        for (visit, member) in self.members.iter().enumerate() {
            cells.set(member.cell as usize, holds(visit));
        }
        cells
    }

    fn visit(&self, cell: Cell) -> usize {
        self.forest.rank[self.grid.index(cell)] as usize - 1
    }
}

impl Graph for Grid {
    fn vertices(&self) -> usize {
        self.cells()
    }

    #[inline]
    fn exits(&self, cell: usize) -> u8 {
        Grid::exits(self, cell)
    }

    #[inline]
    fn follow(&self, cell: usize, way: Direction) -> (usize, Direction) {
        (way.next_index(cell, self.cols()), way.opposite())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::graph::testing::{meter, small_cases};
    use crate::oracle::open_cells;

    #[test]
    fn it_knows_the_cells_of_all_routes_and_bounds_their_moves() {
        for case in small_cases(600) {
            let tree = BlockTree::new(&case.grid, [case.from], &meter()).unwrap();
            let mut used = Bits::zeros(case.grid.cells());
            case.each_route(|cells| {
                let spare = tree.most_moves(case.to).checked_sub(cells.len() as u64 - 1);
                assert_eq!(spare.map(|spare| spare % 2), Some(0), "{case:?}");
                cells.iter().for_each(|&cell| used.set(case.grid.index(cell), true));
            });
            assert_eq!(tree.on_the_way_to(case.to), used, "{case:?}");
            for cell in open_cells(&case.grid).into_iter().filter(|&cell| tree.reaches(cell)) {
                let is_end = tree.at_or_beyond(cell).get(case.grid.index(case.to));
                assert_eq!(is_end, used.get(case.grid.index(cell)), "{case:?} {cell}");
            }
        }
    }
}
