//! The keys of a search, in tiles that are made as the search comes to them.

use std::ops::Range;

use super::lane::Lane;
use crate::model::{Cell, Limit};
use crate::planner::engines::flood::HORIZONTAL;
use crate::planner::engines::question::{Question, Work};

/// Tiles that there is room for from the start. Room costs nothing until it is used, but it counts
/// against a memory limit, and growing copies every tile.
const FIRST_TILES: usize = 1 << 13;

/// For each of `N`×`N` cells, the least key with which the unit is there and free to move along one
/// axis. The horizontal plane is a list of columns, and the others are lists of rows.
///
/// A *tile* is a plane for each straight axis and, if turns between diagonals matter, for each
/// diagonal one. Its outermost cells are shared with the next tiles.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Plane<L, const N: usize>(pub(super) [[L; N]; N]);

/// The line and the lane of a row and a column, in the plane of `axis`.
#[inline(always)]
pub(super) fn position(axis: usize, row: usize, col: usize) -> (usize, usize) {
    if axis == HORIZONTAL { (col, row) } else { (row, col) }
}

/// What is known of a tile beside its keys.
#[derive(Clone, Copy)]
pub(super) struct Status<L> {
    /// The tile's row and column among the tiles.
    pub(super) place: [u32; 2],
    /// Its place in the heap, while it has `entries`.
    pub(super) priority: L,
    /// A bit for each plane with keys that have not been swept.
    pub(super) entries: u8,
}

#[derive(Default)]
pub(super) struct Tiling<L, const N: usize> {
    /// The rows and the columns of tiles.
    pub(super) size: [usize; 2],
    /// For each place in reading order, one more than its tile's number, or 0.
    numbers: Vec<u32>,
    /// The planes of a tile: 2 or 4.
    pub(super) axes: usize,
    pub(super) planes: Vec<Plane<L, N>>,
    pub(super) statuses: Vec<Status<L>>,
}

impl<L: Lane<N>, const N: usize> Tiling<L, N> {
    /// The cells from one tile to the next.
    pub(super) const PITCH: usize = N - 1;

    /// Forgets the last search, in time that goes by its size.
    pub(super) fn clear(
        &mut self,
        &Question { grid, movement, .. }: &Question,
        work: &Work,
    ) -> Result<(), Limit> {
        self.axes = movement.axes().max(2);
        if self.numbers.is_empty() {
            self.size =
                [grid.rows(), grid.cols()].map(|side| (side - 1).div_ceil(Self::PITCH).max(1));
            let places = self.size[0] * self.size[1];
            work.room.admit(places, size_of::<u32>())?;
            self.numbers = vec![0; places];
            self.planes = work.room.vec(places.min(FIRST_TILES) * self.axes, 0).unwrap_or_default();
            self.statuses.reserve(self.planes.capacity() / self.axes);
        }
        for Status { place: [row, col], .. } in self.statuses.drain(..) {
            self.numbers[row as usize * self.size[1] + col as usize] = 0;
        }
        self.planes.clear();
        Ok(())
    }

    #[inline(always)]
    pub(super) fn number(&self, [row, col]: [usize; 2]) -> Option<usize> {
        (self.numbers[row * self.size[1] + col] as usize).checked_sub(1)
    }

    /// Makes the tile of a place that has none.
    #[inline(always)]
    pub(super) fn add(&mut self, [row, col]: [usize; 2], work: &Work) -> Result<usize, Limit> {
        let number = self.statuses.len();
        if self.planes.capacity() - self.planes.len() < self.axes {
            self.grow(work)?;
        }
        for _ in 0..self.axes {
            self.planes.push(Plane([[L::NONE; N]; N]));
        }
        self.statuses.push(Status {
            place: [row as u32, col as u32],
            priority: L::NONE,
            entries: 0,
        });
        self.numbers[row * self.size[1] + col] = number as u32 + 1;
        Ok(number)
    }

    #[cold]
    fn grow(&mut self, work: &Work) -> Result<(), Limit> {
        let tiles = self.statuses.len();
        let more = tiles.clamp(1, self.numbers.len() - tiles) * self.axes;
        // The old planes are held until they have been copied.
        work.room.admit(2 * self.planes.len() + more, size_of::<Plane<L, N>>())?;
        self.planes.try_reserve_exact(more).map_err(|_| Limit::Memory)
    }

    #[inline(always)]
    pub(super) fn tile(&mut self, number: usize) -> &mut [Plane<L, N>] {
        &mut self.planes[number * self.axes..][..self.axes]
    }

    /// The rows and the columns of the one, two or four tiles that have `cell`.
    #[inline(always)]
    pub(super) fn places_of(&self, cell: Cell) -> [Range<usize>; 2] {
        let span = |at: usize, tiles: usize| {
            let last = at / Self::PITCH;
            last - usize::from(at > 0 && at == last * Self::PITCH)..(last + 1).min(tiles)
        };
        [span(cell.row, self.size[0]), span(cell.col, self.size[1])]
    }

    /// The least key that any tile has for `cell` and `axis`. Where turns do not matter, any plane
    /// stands for any axis.
    #[inline(always)]
    pub(super) fn key(&self, cell: Cell, axis: usize) -> L {
        let axis = axis & (self.axes - 1);
        let ([rows, cols], mut least) = (self.places_of(cell), L::NONE);
        for tile_row in rows {
            for tile_col in cols.clone() {
                let Some(number) = self.number([tile_row, tile_col]) else { continue };
                let (row, col) =
                    (cell.row - tile_row * Self::PITCH, cell.col - tile_col * Self::PITCH);
                let (line, lane) = position(axis, row, col);
                least = least.min(self.planes[number * self.axes + axis].0[line % N][lane % N]);
            }
        }
        least
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.planes[..]) + size_of_val(&self.numbers[..])
    }
}
