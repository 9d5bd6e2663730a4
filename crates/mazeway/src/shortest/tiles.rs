//! A* on 8×8 tiles of bits, for grids with scattered walls: Hadlock's minimum-detour algorithm,
//! 64 cells at a time.
//!
//! A move towards the goal keeps A*'s estimate of the whole route, and a move away adds 2. So the
//! search needs no heap, and goes from one contour of equal estimates to the next: contour `k` is
//! all that moves towards the goal can reach from the neighbours of contour `k - 1`. A tile is one
//! word, and its share of a contour is flooded by shifts:
//!
//! ```text
//!  0  1 ..  7      << 1 moves right, << 8 moves down
//!  8  9 .. 15
//! 56 57 .. 63
//! ```
//!
//! Of two neighbours, the one farther from the goal is in the same contour or the next. So the
//! parity of each cell's contour is enough to trace the route.

use std::ops::Range;

use super::poller::{Poller, STEPS_PER_POLL};
use super::{components::NewComponent, engine::Engine};
use crate::model::{Cell, Direction, Grid, Limit};

pub(super) const SIDE: usize = 8;
const FIRST_COL: u64 = u64::MAX / 0xff;
const LAST_COL: u64 = FIRST_COL << 7;

/// Flooding a tile takes about as long as so many moves of the queue.
const STEPS_PER_TILE: usize = 6;

/// The order in which a trace tries the ways back from the goal.
pub(super) const WAYS_BACK: [Direction; 4] =
    [Direction::Up, Direction::Left, Direction::Down, Direction::Right];
/// From so many contours on, a trace first floods what is left of the last. Fewer would cost short
/// searches more, and more would leave more routes that the corridor tables cannot give.
const CONTOURS_TO_FINISH: usize = 32;

/// Whether a route of so many `moves` is traced with every contour whole. Then it is the shortest
/// route that takes the first of [`WAYS_BACK`] at every choice.
pub(super) fn traces_in_order(from: Cell, to: Cell, moves: usize) -> bool {
    moves >= from.moves_without_walls(to) + 2 * CONTOURS_TO_FINISH
}

/// Aligned so that none straddles two cache lines.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
struct Tile {
    /// Both start as the open cells. A contour takes its cells out of the plane of its parity.
    planes: [u64; 2],
    /// Where the contour of each parity enters. A tile that has some is on that parity's stack.
    entries: [u64; 2],
}

impl Tile {
    fn unreached(&self) -> u64 {
        self.planes[0] & self.planes[1]
    }

    fn reached(&self) -> u64 {
        self.planes[0] ^ self.planes[1]
    }
}

/// A tile's index in the low half and its column in the high, so that one sum moves both.
type Position = u64;

pub(super) struct Tiles {
    cols: usize,
    /// Tiles in a row. A blocked tile starts each row, and a blocked row lies above and below.
    stride: usize,
    tiles: Vec<Tile>,
    /// The tiles that wait in this contour and the next. Every stack has room for all tiles.
    stacks: [Stack<Position>; 2],
    /// The tiles that have reached cells.
    touched: Stack<u32>,
}

/// A stack that is pushed without a branch.
struct Stack<T> {
    slots: Vec<T>,
    len: usize,
}

impl<T: Copy + Default> Stack<T> {
    fn new(capacity: usize) -> Self {
        Self { slots: vec![T::default(); capacity + 1], len: 0 }
    }

    #[inline(always)]
    fn push_if(&mut self, wanted: bool, item: T) {
        self.slots[self.len] = item;
        self.len += usize::from(wanted);
    }

    fn pop(&mut self) -> Option<T> {
        self.len = self.len.checked_sub(1)?;
        Some(self.slots[self.len])
    }
}

impl Tiles {
    /// Walls between cells are not seen.
    pub(super) fn new(grid: &Grid, poller: &mut Poller) -> Result<Self, Limit> {
        let (rows, cols) = (grid.rows(), grid.cols());
        let stride = cols.div_ceil(SIDE) + 1;
        let count = (rows.div_ceil(SIDE) + 2) * stride;
        let mut tiles = Vec::with_capacity(count);
        tiles.resize(stride, Tile::default());
        for top in (0..rows).step_by(SIDE) {
            tiles.push(Tile::default());
            for left in (0..cols).step_by(64) {
                poller.count(SIDE)?;
                let width = (cols - left).min(64);
                let strip: [u64; SIDE] = std::array::from_fn(|row| {
                    grid.open_plane().window((top + row) * cols + left) & u64::MAX >> (64 - width)
                });
                let open = transpose_bytes(strip).into_iter().take(width.div_ceil(SIDE));
                tiles.extend(open.map(|open| Tile { planes: [open; 2], entries: [0; 2] }));
            }
        }
        tiles.resize(count, Tile::default());
        let stacks = [Stack::new(count), Stack::new(count)];
        Ok(Self { cols, stride, tiles, stacks, touched: Stack::new(count) })
    }

    /// Blocks or opens `cell`, after which the last search cannot be traced.
    #[inline]
    pub(super) fn set_wall(&mut self, cell: Cell, is_wall: bool) {
        let (index, bit) = self.locate(cell);
        for plane in &mut self.tiles[index].planes {
            *plane = if is_wall { *plane & !bit } else { *plane | bit };
        }
    }

    /// Starts a search at `from`.
    #[inline]
    fn begin(&mut self, from: Cell) {
        self.clear();
        let (index, bit) = self.locate(from);
        let position = ((from.col / SIDE + 1) as Position) << 32 | index as Position;
        enter::<0>(&mut self.tiles, &mut self.stacks[0], position, bit);
    }

    fn clear(&mut self) {
        for stack in &mut self.stacks {
            while let Some(position) = stack.pop() {
                self.tiles[position as u32 as usize].entries = [0; 2];
            }
        }
        while let Some(index) = self.touched.pop() {
            let planes = &mut self.tiles[index as usize].planes;
            *planes = [planes[0] | planes[1]; 2];
        }
    }

    /// The index of the cell's tile, and the cell's bit.
    fn locate(&self, cell: Cell) -> (usize, u64) {
        // Wrapping takes the cells just above and left of the grid to the blocked border.
        let (row, col) = (cell.row.wrapping_add(SIDE), cell.col.wrapping_add(SIDE));
        (row / SIDE * self.stride + col / SIDE, 1 << (row % SIDE * SIDE + col % SIDE))
    }

    /// Floods `contours` in turn, afresh if the first is 0, and gives the distance if one has `goal`.
    #[inline(never)]
    fn flood(
        &mut self,
        contours: Range<usize>,
        from: Cell,
        goal: Cell,
        poller: &mut Poller,
    ) -> Result<Option<u64>, Limit> {
        if contours.start == 0 {
            self.begin(from);
        }
        for contour in contours {
            let found = match contour % 2 {
                parity if self.stacks[parity].len == 0 => break,
                0 => self.flood_contour::<0, 1>(goal, poller)?,
                _ => self.flood_contour::<1, 0>(goal, poller)?,
            };
            if found {
                return Ok(Some((from.moves_without_walls(goal) + 2 * contour) as u64));
            }
        }
        Ok(None)
    }

    /// Floods the contour of parity `NOW` until it is spent or has the goal, and starts the next.
    fn flood_contour<const NOW: usize, const NEXT: usize>(
        &mut self,
        goal: Cell,
        poller: &mut Poller,
    ) -> Result<bool, Limit> {
        let (goal_index, goal_bit) = self.locate(goal);
        let goal_col = goal.col / SIDE + 1;
        let goal_row = goal_index - goal_col..goal_index - goal_col + self.stride;
        let up_to_goal_col = FIRST_COL * (0xff >> (7 - goal.col % SIDE));
        let from_goal_col = FIRST_COL * (0xff << (goal.col % SIDE) & 0xff);
        let up_to_goal_row = u64::MAX >> (56 - goal.row % SIDE * SIDE);
        let from_goal_row = u64::MAX << (goal.row % SIDE * SIDE);

        let (tiles, stride) = (&mut self.tiles[..], self.stride as Position);
        let [now, next] = self.stacks.get_disjoint_mut([NOW, NEXT]).unwrap();
        while let Some(position) = now.pop() {
            let (index, col) = (position as u32 as usize, (position >> 32) as usize);
            let tile = &mut tiles[index];
            let free = tile.unreached();
            let mut cells = std::mem::take(&mut tile.entries[NOW]) & free;
            self.touched.push_if(tile.reached() == 0, index as u32);

            // The cells that a move in each direction can enter while it nears the goal.
            let (above, below) = (index < goal_row.start, index >= goal_row.end);
            let (before, after) = (col < goal_col, col > goal_col);
            let entered = |all: bool, none: bool, some: u64| {
                free & (some | u64::from(all).wrapping_neg()) & u64::from(none).wrapping_sub(1)
            };
            let right = entered(before, after, up_to_goal_col) & !FIRST_COL;
            let left = entered(after, before, from_goal_col) & !LAST_COL;
            let down = entered(above, below, up_to_goal_row);
            let up = entered(below, above, from_goal_row);
            let grow = |c: u64| c | c << 1 & right | c >> 1 & left | c << 8 & down | c >> 8 & up;
            // Four moves to a test: more waste moves, and fewer mispredict more often.
            loop {
                let nearly = grow(grow(grow(cells)));
                cells = grow(nearly);
                if cells == nearly {
                    break;
                }
            }
            tile.planes[NOW] &= !cells;
            if index == goal_index && cells & goal_bit != 0 {
                return Ok(true);
            }

            let around = cells << 1 & !FIRST_COL | cells >> 1 & !LAST_COL | cells << 8 | cells >> 8;
            enter::<NEXT>(tiles, next, position, around);
            let mut cross = |nears_goal: bool, position: Position, cells: u64| {
                if nears_goal {
                    enter::<NOW>(tiles, now, position, cells);
                } else {
                    enter::<NEXT>(tiles, next, position, cells);
                }
            };
            const ONE_COL: Position = 1 << 32 | 1;
            cross(before, position + ONE_COL, (cells & LAST_COL) >> 7);
            cross(after, position - ONE_COL, (cells & FIRST_COL) << 7);
            cross(above, position + stride, cells >> 56);
            cross(below, position - stride, cells << 56);
            // Only here is every tile with entries on a stack, where `clear` will find it.
            poller.count(STEPS_PER_TILE)?;
        }
        Ok(false)
    }
}

impl Engine for Tiles {
    fn search(&mut self, from: Cell, to: Cell, poller: &mut Poller) -> Result<Option<u64>, Limit> {
        self.flood(0..usize::MAX, from, to, poller)
    }

    fn trace(
        &mut self,
        from: Cell,
        to: Cell,
        route: &mut [Direction],
        poller: &mut Poller,
    ) -> Result<(), Limit> {
        let straight = from.moves_without_walls(to);
        let last = (route.len() - straight) / 2;
        if traces_in_order(from, to, route.len()) {
            self.flood(last..last + 1, from, to, poller)?;
        }
        let (mut at, mut parity) = (to, last % 2);
        for part in route.rchunks_mut(STEPS_PER_POLL) {
            poller.count(part.len())?;
            for slot in part.iter_mut().rev() {
                let nearing = [at.row > to.row, at.col > to.col, at.row < to.row, at.col < to.col];
                for way in 0..4 {
                    let (back, nears_goal) = (WAYS_BACK[way], nearing[way]);
                    let (index, bit) = self.locate(at.step(back));
                    let (tile, wanted) = (&self.tiles[index], parity ^ usize::from(nears_goal));
                    if tile.reached() & !tile.planes[wanted] & bit != 0 {
                        (*slot, at, parity) = (back.opposite(), at.step(back), wanted);
                        break;
                    }
                }
            }
        }
        Ok(())
    }

    fn report_reached(
        &mut self,
        component: &mut NewComponent,
        poller: &mut Poller,
    ) -> Result<(), Limit> {
        for &index in &self.touched.slots[..self.touched.len] {
            let index = index as usize;
            let corner = ((index / self.stride - 1) * self.cols + index % self.stride - 1) * SIDE;
            for (row, cells) in self.tiles[index].reached().to_le_bytes().into_iter().enumerate() {
                component.add(corner + row * self.cols, cells.into());
            }
            poller.count(SIDE)?;
        }
        Ok(())
    }
}

/// Lets the contour of parity `PARITY` enter a tile at those of `cells` that are not yet reached.
#[inline(always)]
fn enter<const PARITY: usize>(
    tiles: &mut [Tile],
    stack: &mut Stack<Position>,
    position: Position,
    cells: u64,
) {
    let tile = &mut tiles[position as u32 as usize];
    let cells = cells & tile.unreached();
    stack.push_if((tile.entries[PARITY] == 0) & (cells != 0), position);
    tile.entries[PARITY] |= cells;
}

/// Byte `i` of word `j` becomes byte `j` of word `i`: eight rows become eight tiles.
fn transpose_bytes(mut words: [u64; 8]) -> [u64; 8] {
    for (span, low) in [(4, 0xffff_ffff), (2, 0xffff_0000_ffff), (1, 0x00ff_00ff_00ff_00ff)] {
        for upper in (0..8).filter(|index| index & span == 0) {
            let swapped = (words[upper] >> (8 * span) ^ words[upper + span]) & low;
            words[upper] ^= swapped << (8 * span);
            words[upper + span] ^= swapped;
        }
    }
    words
}
