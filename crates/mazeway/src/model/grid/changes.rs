//! Opening and shutting one cell of a grid, or the way between two, in constant time.

use std::sync::Arc;

use super::{Grid, Planes};
use crate::model::{Bits, Cell, Direction};

/// Where a grid keeps one side of a cell: the right of an index, or below it.
#[derive(Clone, Copy)]
struct Side {
    is_below: bool,
    index: usize,
}

impl Grid {
    /// Blocks or opens `cell`, which is on the grid. An opened cell is joined to every open
    /// neighbour, unless a thin wall is known to stand between them.
    ///
    /// Gives the cell's [`Grid::exits`] that came or went, or `None` if the cell was so already.
    #[inline]
    pub(crate) fn set_wall(&mut self, cell: Cell, is_wall: bool) -> Option<u8> {
        let index = self.index(cell);
        if self.0.open.get(index) != is_wall {
            return None;
        }
        let planes = Arc::make_mut(&mut self.0);
        if let Some(shores) = &mut planes.unseen.shores
            && !shores.water.get(index)
        {
            Arc::make_mut(&mut shores.land.0).set_wall(cell, is_wall);
        }
        Some(planes.set_wall(cell, is_wall))
    }

    /// Puts up or takes down the thin wall on one `side` of `cell`, which is on the grid. The edge
    /// of the grid stays a wall. Gives whether a move came or went.
    pub(crate) fn set_wall_beside(&mut self, cell: Cell, side: Direction, is_wall: bool) -> bool {
        let next = cell.step(side);
        if !self.contains(next) {
            return false;
        }
        let is_seen = self.is_open(cell) && self.is_open(next);
        if is_seen && self.can_move(cell, side) != is_wall {
            return false;
        }
        let ends = [cell, next].map(|cell| self.index(cell));
        let planes = Arc::make_mut(&mut self.0);
        if let Some(shores) = &mut planes.unseen.shores {
            match ends.map(|index| shores.water.get(index)) {
                [false, false] => _ = shores.land.set_wall_beside(cell, side, is_wall),
                [true, false] | [false, true] if !is_wall => planes.unseen.shores = None,
                _ => {}
            }
        }
        let is_below = cell.col == next.col;
        let side = Side { is_below, index: ends[0].min(ends[1]) };
        if is_seen {
            planes.join(side, !is_wall);
            planes.thin_walls = if is_wall { planes.thin_walls + 1 } else { planes.thin_walls - 1 };
        } else {
            planes.hide(side, is_wall);
        }
        is_seen
    }
}

impl Planes {
    /// `cell` is not yet as it should be.
    #[inline]
    fn set_wall(&mut self, cell: Cell, is_wall: bool) -> u8 {
        let (index, rows, cols) = (cell.row * self.cols + cell.col, self.rows, self.cols);
        self.open.set(index, !is_wall);
        let mut exits = 0;
        let mut meet = |way: Direction, is_inside: bool, next: usize| {
            if is_inside && self.open.get(next) {
                let is_below = matches!(way, Direction::Up | Direction::Down);
                let side = Side { is_below, index: index.min(next) };
                let changed = if is_wall { self.cover(side) } else { self.uncover(side) };
                exits |= u8::from(changed) << way as u8;
            }
        };
        meet(Direction::Up, cell.row > 0, index.wrapping_sub(cols));
        meet(Direction::Right, cell.col + 1 < cols, index + 1);
        meet(Direction::Down, cell.row + 1 < rows, index + cols);
        meet(Direction::Left, cell.col > 0, index.wrapping_sub(1));
        exits
    }

    /// One of the two open cells at `side` has been blocked. Gives whether they were joined.
    #[inline(always)]
    fn cover(&mut self, side: Side) -> bool {
        let was_joined = self.moves(side).get(side.index);
        self.join(side, false);
        self.hide(side, !was_joined);
        self.thin_walls -= usize::from(!was_joined);
        was_joined
    }

    /// Both cells at `side` are now open. Gives whether they are joined.
    #[inline(always)]
    fn uncover(&mut self, side: Side) -> bool {
        let hidden = self.unseen.walls.as_ref();
        let is_wall = hidden.is_some_and(|walls| walls[usize::from(side.is_below)].get(side.index));
        self.join(side, !is_wall);
        self.thin_walls += usize::from(is_wall);
        !is_wall
    }

    #[inline(always)]
    fn hide(&mut self, side: Side, is_wall: bool) {
        if is_wall || self.unseen.walls.is_some() {
            let cells = self.open.len();
            let walls = &mut self.unseen.walls;
            let walls = walls.get_or_insert_with(|| Box::new([cells; 2].map(Bits::zeros)));
            walls[usize::from(side.is_below)].set(side.index, is_wall);
        }
    }

    #[inline(always)]
    fn join(&mut self, side: Side, is_joined: bool) {
        self.moves(side).set(side.index, is_joined);
    }

    #[inline(always)]
    fn moves(&mut self, side: Side) -> &mut Bits {
        if side.is_below { &mut self.down } else { &mut self.right }
    }
}
