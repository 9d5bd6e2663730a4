//! The eight ways to leave a cell, and which of them a grid allows.

use super::Diagonals;
use crate::model::{Cell, Direction, Grid};

/// Eighths of a full turn, clockwise from up. The odd ones are diagonal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Heading(u8);

impl Heading {
    #[inline]
    pub(super) const fn new(eighths: u8) -> Self {
        Self(eighths % 8)
    }

    /// The headings whose bits are set.
    #[inline]
    pub(super) fn among(mut bits: u8) -> impl Iterator<Item = Self> {
        std::iter::from_fn(move || {
            let next = (bits != 0).then(|| Self::new(bits.trailing_zeros() as u8));
            bits &= bits.wrapping_sub(1);
            next
        })
    }

    #[inline]
    pub(super) const fn eighths(self) -> u8 {
        self.0 % 8
    }

    #[inline]
    pub(super) const fn is_diagonal(self) -> bool {
        self.0 % 2 == 1
    }

    #[inline]
    pub(super) const fn turned(self, eighths: u8) -> Self {
        Self::new(self.0 + eighths)
    }

    #[inline]
    pub(super) const fn opposite(self) -> Self {
        self.turned(4)
    }

    /// What a move adds to the row and to the column.
    #[inline]
    pub(super) const fn offsets(self) -> (isize, isize) {
        const ROWS: [isize; 8] = [-1, -1, 0, 1, 1, 1, 0, -1];
        (ROWS[self.eighths() as usize], ROWS[self.turned(2).eighths() as usize])
    }

    /// The next cell this way. Past the top or left edge it wraps to a cell that no grid has.
    #[inline]
    pub(super) fn step(self, cell: Cell) -> Cell {
        let (rows, cols) = self.offsets();
        Cell::new(cell.row.wrapping_add_signed(rows), cell.col.wrapping_add_signed(cols))
    }

    pub(super) fn direction(self) -> Option<Direction> {
        (!self.is_diagonal()).then(|| Direction::ALL[usize::from(self.eighths() / 2)])
    }
}

impl From<Direction> for Heading {
    #[inline]
    fn from(direction: Direction) -> Self {
        Self(direction as u8 * 2)
    }
}

/// A bit for each heading in which the open `cell` can be left. Every move can be undone.
#[inline]
pub(super) fn exits(grid: &Grid, diagonals: Option<Diagonals>, cell: Cell) -> u8 {
    let straight = straight_exits(grid, cell);
    let Some(rule) = diagonals else { return straight };
    if rule == Diagonals::Always {
        // A shore is no corner to slip round: water is entered from water alone.
        let open = Heading::among(0xaa).filter(|way| {
            let next = way.step(cell);
            grid.is_open(next) && grid.is_water(next) == grid.is_water(cell)
        });
        return open.fold(straight, |exits, way| exits | 1 << way.eighths());
    }
    // The ways round that start to the left of each diagonal, and those that start to its right.
    let (mut by_left, mut by_right) = (0u8, 0u8);
    for way in Heading::among(straight) {
        let onward = straight_exits(grid, way.step(cell));
        by_left |= onward.rotate_right(1) & 1 << way.turned(1).eighths();
        by_right |= onward.rotate_left(1) & 1 << way.turned(7).eighths();
    }
    straight | if rule == Diagonals::Clear { by_left & by_right } else { by_left | by_right }
}

#[inline(always)]
fn straight_exits(grid: &Grid, cell: Cell) -> u8 {
    let four = grid.exits(grid.index(cell));
    let pairs = (four | four << 2) & 0x33;
    (pairs | pairs << 1) & 0x55
}
