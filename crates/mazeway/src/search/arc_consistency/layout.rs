//! The open cells as nodes, and what the waypoints say of their labels.

use crate::model::{Cell, Direction, Problem};

/// A node's sides are the four directions, and then this one, by which the route begins and ends.
pub(super) const OUTSIDE: usize = 4;
pub(super) const SIDES: usize = 5;

/// What a label counts. It rises by one on entering a node that steps, and is 0 at the start.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Scheme {
    /// The waypoints passed, on the way from the first of two nodes to the second.
    Legs { ends: [usize; 2] },
    /// Half the moves made, rounded down. The nodes of the start's colour step, and each label
    /// belongs to one node of each colour.
    Numbers,
}

#[derive(Clone, Copy)]
pub(super) struct Site {
    /// Behind a wall lies a spare node, the last, which has no labels.
    pub(super) neighbours: [u16; 4],
    pub(super) steps: bool,
}

pub(super) struct Layout {
    pub(super) scheme: Scheme,
    /// In reading order.
    pub(super) cells: Vec<Cell>,
    pub(super) sites: Vec<Site>,
    /// The label of the last cell.
    pub(super) last: usize,
    /// The nodes whose label is given, with that label.
    pub(super) clues: Vec<(usize, usize)>,
}

impl Layout {
    /// Gives nothing unless the labels will settle which way the route runs: that takes two fixed
    /// ends and no pins, or pins alone and at least two. Nor does it where the colours leave no route.
    pub(super) fn new(problem: &Problem) -> Option<Self> {
        let grid = &problem.grid;
        let cells: Vec<Cell> = grid.open_plane().ones().map(|index| grid.cell(index)).collect();
        let mut node_at = vec![cells.len() as u16; grid.cells()];
        (0..).zip(&cells).for_each(|(node, &cell)| node_at[grid.index(cell)] = node);
        let node = |cell: Cell| usize::from(node_at[grid.index(cell)]);
        let sites = cells.iter().map(|&cell| {
            let next =
                |way| if grid.can_move(cell, way) { node(cell.step(way)) } else { cells.len() };
            Site { neighbours: Direction::ALL.map(|way| next(way) as u16), steps: false }
        });
        let mut sites: Vec<Site> = sites.collect();

        let ends = [problem.from.zip(Some(0)), problem.to.zip(Some(cells.len() - 1))];
        let pins = problem.via.iter().filter_map(|it| Some((it.cell, it.moves? as usize)));
        let pins: Vec<_> = pins.chain(ends.into_iter().flatten()).collect();
        let start_colour = |&(cell, moves): &(Cell, usize)| (cell.colour() + moves) % 2;
        let colour = start_colour(pins.get(1)?);
        if pins.iter().any(|pin| start_colour(pin) != colour)
            || cells.iter().filter(|cell| cell.colour() == colour).count()
                != cells.len().div_ceil(2)
        {
            return None;
        }

        if let (Some(from), Some(to), None) = (problem.from, problem.to, problem.last_pin()) {
            let clues: Vec<_> = problem.via.iter().map(|it| node(it.cell)).zip(1..).collect();
            clues.iter().for_each(|&(node, _)| sites[node].steps = true);
            let scheme = Scheme::Legs { ends: [node(from), node(to)] };
            return Some(Self { scheme, cells, sites, last: clues.len(), clues });
        }
        sites.iter_mut().zip(&cells).for_each(|(site, cell)| site.steps = cell.colour() == colour);
        let clues = pins.iter().map(|&(cell, moves)| (node(cell), moves / 2)).collect();
        let (scheme, last) = (Scheme::Numbers, (cells.len() - 1) / 2);
        let is_pinned = problem.via.iter().all(|it| it.moves.is_some());
        is_pinned.then_some(Self { scheme, cells, sites, last, clues })
    }

    /// How many labels a node has at first, by whether it steps.
    pub(super) fn labels(&self, steps: bool) -> usize {
        match self.scheme {
            Scheme::Legs { .. } => self.last + 1,
            Scheme::Numbers => (self.sites.len() + usize::from(steps)) / 2,
        }
    }

    /// Whether the route may begin at `node`, and whether it may end there.
    pub(super) fn may_be_ends(&self, node: usize) -> [bool; 2] {
        let steps = self.sites[node].steps;
        match self.scheme {
            Scheme::Legs { ends } => ends.map(|end| end == node),
            Scheme::Numbers => [steps, steps == (self.sites.len() % 2 == 1)],
        }
    }

    #[inline]
    pub(super) fn neighbour(&self, node: usize, side: usize) -> usize {
        usize::from(self.sites[node].neighbours[side])
    }

    /// The node of an open cell.
    pub(super) fn node_at(&self, cell: Cell) -> usize {
        self.cells.partition_point(|&it| it < cell)
    }
}
