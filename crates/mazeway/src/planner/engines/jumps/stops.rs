//! Where a straight scan of jump point search must stop, as a plane of bits for each direction.
//!
//! A scan stops at a wall, and at a *jump point*: a cell where a wall beside the scan has just
//! ended, so that a cheapest route may turn round it.
//!
//! ```text
//! . # # . .
//! → → → J →       J is a jump point on the way right
//! ```

use crate::model::{Cell, Grid, Limit};
use crate::planner::engines::question::Work;

/// The bits that one unaligned load is sure to give.
const WINDOW: usize = 56;

/// A cell's row and column, each one more than on the grid: a border of walls runs all round.
pub(super) type Point = [usize; 2];

/// Bits in lines of a whole number of words, with a spare word at either end.
#[derive(Clone)]
struct Plane {
    bytes: Vec<u8>,
    /// The bits of a line.
    stride: usize,
}

impl Plane {
    fn new(lines: usize, length: usize) -> Self {
        let stride = length.next_multiple_of(64);
        Self { bytes: vec![0; lines.next_multiple_of(64) * stride / 8 + 16], stride }
    }

    #[inline(always)]
    fn bit(&self, line: usize, at: usize) -> usize {
        line * self.stride + at + 64
    }

    #[inline(always)]
    fn word(&self, byte: usize) -> u64 {
        self.bytes[byte..].first_chunk().map_or(u64::MAX, |&bytes| u64::from_le_bytes(bytes))
    }

    /// At least [`WINDOW`] bits from `bit` on, lowest first.
    #[inline(always)]
    fn onward(&self, bit: usize) -> u64 {
        self.word(bit / 8) >> (bit % 8)
    }

    /// At least [`WINDOW`] bits from `bit` back, highest first.
    #[inline(always)]
    fn back(&self, bit: usize) -> u64 {
        self.word(bit / 8 - 7) << (7 - bit % 8)
    }

    fn set_word(&mut self, line: usize, at: usize, word: u64) {
        let byte = self.bit(line, at) / 8;
        self.bytes[byte..byte + 8].copy_from_slice(&word.to_le_bytes());
    }

    fn set(&mut self, line: usize, at: usize, value: bool) {
        let bit = self.bit(line, at);
        self.bytes[bit / 8] =
            self.bytes[bit / 8] & !(1 << (bit % 8)) | u8::from(value) << (bit % 8);
    }
}

#[derive(Clone)]
pub(super) struct Stops {
    open: Plane,
    /// For up, right, down and left. The lines of up and down are columns.
    stops: [Plane; 4],
}

impl Stops {
    /// `grid` has no walls between cells.
    pub(super) fn new(grid: &Grid, work: &mut Work) -> Result<Self, Limit> {
        let (rows, cols) = (grid.rows() + 2, grid.cols() + 2);
        work.room.admit(rows.next_multiple_of(64) * (cols.next_multiple_of(64) / 8), 6)?;
        let (mut open, mut columns) = (Plane::new(rows, cols), Plane::new(cols, rows));
        for top in (0..rows).step_by(64) {
            for left in (0..cols).step_by(64) {
                work.poller.count(64)?;
                let mut block = [0; 64];
                for row in top.max(1)..(top + 64).min(rows - 1) {
                    let first = left.saturating_sub(1);
                    let inside = u64::MAX.unbounded_shr(64 - (cols - 2 - first).min(64) as u32);
                    let word = grid.open_plane().window((row - 1) * grid.cols() + first) & inside;
                    block[row - top] = word << usize::from(left == 0);
                    open.set_word(row, left, block[row - top]);
                }
                transpose(&mut block);
                for (col, word) in (left..).zip(block) {
                    columns.set_word(col, top, word);
                }
            }
        }
        let ([right, left], [down, up]) =
            (stops_of(&open, rows, work)?, stops_of(&columns, cols, work)?);
        Ok(Self { open, stops: [up, right, down, left] })
    }

    /// Opens or shuts a cell, which moves the stops of the nine cells round it.
    pub(super) fn update(&mut self, grid: &Grid, cell: Cell) {
        self.open.set(cell.row + 1, cell.col + 1, grid.is_open(cell));
        for row in cell.row.max(1)..=(cell.row + 2).min(grid.rows()) {
            for col in cell.col.max(1)..=(cell.col + 2).min(grid.cols()) {
                let around = self.around([row, col]);
                for (way, plane) in self.stops.iter_mut().enumerate() {
                    let is_stop = around & CENTRE == 0 || turns(around, way) != 0;
                    let (line, at) = if way % 2 == 1 { (row, col) } else { (col, row) };
                    plane.set(line, at, is_stop);
                }
            }
        }
    }

    #[inline(always)]
    pub(super) fn is_open(&self, [row, col]: Point) -> bool {
        let bit = self.open.bit(row, col);
        self.open.bytes[bit / 8] >> (bit % 8) & 1 != 0
    }

    /// Whether all of the 2×2 cells with this top left are open.
    #[inline(always)]
    pub(super) fn is_square(&self, [row, col]: Point) -> bool {
        let bit = self.open.bit(row, col);
        self.open.onward(bit) & self.open.onward(bit + self.open.stride) & 3 == 3
    }

    /// Which of the 3×3 cells round a cell of the grid are open, in reading order.
    #[inline(always)]
    pub(super) fn around(&self, [row, col]: Point) -> usize {
        let three = |row| self.open.onward(self.open.bit(row, col - 1)) as usize & 7;
        three(row - 1) | three(row) << 3 | three(row + 1) << 6
    }

    /// The moves from `point` to the next stop. `WAY` is a `Direction` as a number.
    #[inline(always)]
    pub(super) fn scan<const WAY: usize>(&self, [row, col]: Point) -> usize {
        let plane = &self.stops[WAY];
        let bit = if WAY % 2 == 1 { plane.bit(row, col) } else { plane.bit(col, row) };
        let mut moves = 1;
        loop {
            let is_onward = WAY == 1 || WAY == 2;
            let word = if is_onward { plane.onward(bit + moves) } else { plane.back(bit - moves) };
            if word != 0 {
                return moves
                    + if is_onward { word.trailing_zeros() } else { word.leading_zeros() }
                        as usize;
            }
            moves += WINDOW;
        }
    }
}

/// The middle bit of [`Stops::around`].
const CENTRE: usize = 1 << 4;

/// The bits of [`Stops::around`] as a bit for each heading.
pub(super) const fn by_heading(around: usize) -> u8 {
    const BITS: [usize; 8] = [1, 2, 5, 8, 7, 6, 3, 0];
    let (mut open, mut heading) = (0, 0);
    while heading < 8 {
        open |= ((around >> BITS[heading] & 1) as u8) << heading;
        heading += 1;
    }
    open
}

/// The headings into which a route may turn, round the end of a wall, if it came in `way`.
pub(super) const fn turns(around: usize, way: usize) -> u8 {
    // Seen from behind the unit, heading 0 is ahead, 2 and 6 are its sides, 3 and 5 are behind those.
    let open = by_heading(around).rotate_right(2 * way as u32);
    let right = if open & 0b0000_1100 == 0b0000_0100 { 0b0000_0110u8 } else { 0 };
    let left = if open & 0b0110_0000 == 0b0100_0000 { 0b1100_0000 } else { 0 };
    (right | left).rotate_left(2 * way as u32)
}

/// The stops of scans along the lines of `open`, onward and back.
fn stops_of(open: &Plane, lines: usize, work: &mut Work) -> Result<[Plane; 2], Limit> {
    let [mut onward, mut back] = [(); 2].map(|()| Plane::new(lines, open.stride));
    for line in 1..lines - 1 {
        work.poller.count(open.stride / 64)?;
        for at in (0..open.stride).step_by(64) {
            let walls = !open.word(open.bit(line, at) / 8);
            let (mut begun, mut ended) = (walls, walls);
            for side in [line - 1, line + 1] {
                let byte = open.bit(side, at) / 8;
                let beside = open.word(byte);
                begun |= beside & !(beside << 1 | open.word(byte - 8) >> 63);
                ended |= beside & !(beside >> 1 | open.word(byte + 8) << 63);
            }
            onward.set_word(line, at, begun);
            back.set_word(line, at, ended);
        }
    }
    Ok([onward, back])
}

/// Bit `j` of word `i` becomes bit `i` of word `j`, by swapping ever smaller quarters.
fn transpose(words: &mut [u64; 64]) {
    let mut low = u64::MAX;
    for span in [32, 16, 8, 4, 2, 1] {
        low ^= low << span;
        for pair in words.chunks_exact_mut(2 * span) {
            let (uppers, lowers) = pair.split_at_mut(span);
            for (upper, lower) in uppers.iter_mut().zip(lowers) {
                let swapped = (*upper >> span ^ *lower) & low;
                *upper ^= swapped << span;
                *lower ^= swapped;
            }
        }
    }
}
