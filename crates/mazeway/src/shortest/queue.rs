//! Breadth-first search a cell at a time (Lee's algorithm), for corridors, walls between cells and
//! many goals.
//!
//! The queue holds moves, not cells. Taking one costs a single look at its cell, and the moves
//! onward are written four at once from a table, with no branch on the shape of the maze.
//!
//! ```text
//! a cell's byte    bbbb eeee      e: its exits       b: the way back, or 0 if not reached
//! a move           bbbb c...c     c: the index of the cell that it enters (28 bits)
//! ```
//!
//! A way is bit `direction as u8` of its four.

use std::hint::select_unpredictable;

use super::poller::{Poller, STEPS_PER_POLL};
use super::{components::NewComponent, engine::Engine};
use crate::model::{Bits, Cell, Direction, Grid, Limit};

const EXITS: u8 = 0x0f;
/// Marks in place of a way back, which has one bit.
const START: u8 = 0x30;
const GOAL: u8 = 0xf0;

const INDEX_BITS: u32 = Grid::MAX_CELLS.ilog2();
const INDEX: u32 = (1 << INDEX_BITS) - 1;

/// Spent moves tell which cells to clear for the next search. Past one for so many cells, it is
/// quicker to clear every cell, and the queue's memory is used again.
const CELLS_PER_KEPT_MOVE: usize = 32;
/// Room for moves at first. More costs a short search time, and less costs a longer one regrowth.
const FIRST_CAPACITY: usize = 128;

pub(super) struct Queue {
    cols: usize,
    offsets: [isize; 4],
    cells: Vec<u8>,
    /// For each set of exits, what turns a cell's index into the moves through them.
    onward: [[u32; 4]; 16],
    moves: Vec<u32>,
    /// How many of `moves` name all the cells reached, unless some were overwritten.
    kept: Option<usize>,
}

impl Queue {
    pub(super) fn new(grid: &Grid, poller: &mut Poller) -> Result<Self, Limit> {
        let (mut onward, offsets) = ([[0; 4]; 16], grid.offsets());
        for (exits, slots) in onward.iter_mut().enumerate() {
            let ways = Direction::ALL.into_iter().filter(|&way| exits >> way as u8 & 1 != 0);
            for (slot, way) in slots.iter_mut().zip(ways) {
                let back = 1u32 << (way.opposite() as u32 + INDEX_BITS);
                *slot = back.wrapping_add_signed(offsets[way as usize] as i32);
            }
        }
        let moves = vec![0; FIRST_CAPACITY];
        let cells = exits(grid, poller)?;
        Ok(Self { cols: grid.cols(), offsets, cells, onward, moves, kept: Some(0) })
    }

    /// Takes note that these `exits` of `cell` have come or gone.
    #[inline]
    pub(super) fn flip_exits(&mut self, cell: Cell, exits: u8) {
        let index = self.index(cell);
        self.cells[index] ^= exits;
        for way in Direction::ALL.into_iter().filter(|&way| exits >> way as u8 & 1 != 0) {
            let next = index.wrapping_add_signed(self.offsets[way as usize]);
            self.cells[next] ^= 1 << way.opposite() as u8;
        }
    }

    #[inline]
    fn index(&self, cell: Cell) -> usize {
        cell.row * self.cols + cell.col
    }

    /// The nearest of `goals`, none of which is `from`, and its distance.
    #[inline(always)]
    pub(super) fn nearest(
        &mut self,
        from: Cell,
        goals: &[Cell],
        poller: &mut Poller,
    ) -> Result<Option<(Cell, u64)>, Limit> {
        self.clear();
        for &goal in goals {
            let index = self.index(goal);
            self.cells[index] |= GOAL;
        }
        let found = self.flood(self.index(from), poller);
        for &goal in goals {
            let index = self.index(goal);
            self.cells[index] &= EXITS;
        }
        let Some((last, moves)) = found? else { return Ok(None) };
        let (index, back) = split(last);
        self.cells[index] |= back << 4;
        Ok(Some((Cell::new(index / self.cols, index % self.cols), moves)))
    }

    #[inline(always)]
    fn clear(&mut self) {
        match self.kept.replace(0) {
            Some(kept) => {
                for &entry in &self.moves[..kept] {
                    self.cells[split(entry).0] &= EXITS;
                }
            }
            None => self.cells.iter_mut().for_each(|cell| *cell &= EXITS),
        }
    }

    /// The first move that enters a goal, and the length of the route that it ends.
    #[inline(always)]
    fn flood(&mut self, start: usize, poller: &mut Poller) -> Result<Option<(u32, u64)>, Limit> {
        let exits = self.cells[start];
        self.cells[start] |= START;
        self.moves[0] = start as u32;
        self.moves[1..5].copy_from_slice(&moves_from(&self.onward, start, exits));
        let tail = 1 + count(exits);
        let mut at = Frontier { head: 1, tail, level: 1, level_end: tail };
        loop {
            // `expand` has to test for room anyway, so less room is how it comes back for a poll.
            let (first, room) =
                (at.head, self.moves.len().min(at.tail + 4 + poller.steps_to_poll()));
            let found = at.expand(&mut self.cells, &mut self.moves[..room], &self.onward);
            self.kept = self.kept.map(|_| at.head);
            poller.count(at.head - first)?;
            if found {
                return Ok(Some((self.moves[at.head - 1], at.level)));
            } else if at.head == at.tail {
                return Ok(None);
            } else if room == self.moves.len() {
                self.make_room(&mut at);
            }
        }
    }

    #[cold]
    fn make_room(&mut self, at: &mut Frontier) {
        let Frontier { head, tail, level_end, .. } = *at;
        if tail > self.cells.len() / CELLS_PER_KEPT_MOVE && head > tail / 2 {
            self.moves.copy_within(head..tail, 0);
            (at.head, at.level_end, at.tail) = (0, level_end - head, tail - head);
            self.kept = None;
        } else {
            self.moves.resize(2 * self.moves.len(), 0);
        }
    }
}

/// Moves `head..tail` wait. Those before `level_end` finish routes of `level` moves.
#[derive(Clone, Copy)]
struct Frontier {
    head: usize,
    tail: usize,
    level: u64,
    level_end: usize,
}

impl Frontier {
    /// Takes moves until none is left, `moves` is full, or one enters a goal, which gives true.
    /// Inlined, its loop would run out of registers.
    #[inline(never)]
    fn expand(&mut self, cells: &mut [u8], moves: &mut [u32], onward: &[[u32; 4]; 16]) -> bool {
        let Self { mut head, mut tail, mut level, mut level_end } = *self;
        let Some(last_tail) = moves.len().checked_sub(4) else { return false };
        let mut found = false;
        while head < tail && tail <= last_tail {
            level += u64::from(head == level_end);
            level_end = select_unpredictable(head == level_end, tail, level_end);
            let (index, back) = split(moves[head]);
            head += 1;
            let cell = cells[index];
            if cell >= GOAL {
                found = true;
                break;
            }
            let is_new = cell <= EXITS;
            cells[index] = select_unpredictable(is_new, cell | back << 4, cell);
            let exits = select_unpredictable(is_new, cell & !back, 0);
            moves[tail..tail + 4].copy_from_slice(&moves_from(onward, index, exits));
            tail += count(exits);
        }
        *self = Self { head, tail, level, level_end };
        found
    }
}

impl Engine for Queue {
    fn search(&mut self, from: Cell, to: Cell, poller: &mut Poller) -> Result<Option<u64>, Limit> {
        Ok(self.nearest(from, &[to], poller)?.map(|(_, moves)| moves))
    }

    fn trace(
        &mut self,
        _: Cell,
        to: Cell,
        route: &mut [Direction],
        poller: &mut Poller,
    ) -> Result<(), Limit> {
        let (mut index, offsets) = (self.index(to), self.offsets);
        for part in route.rchunks_mut(STEPS_PER_POLL) {
            poller.count(part.len())?;
            for slot in part.iter_mut().rev() {
                let back = (self.cells[index] >> 4).trailing_zeros() as usize % 4;
                index = index.wrapping_add_signed(offsets[back]);
                *slot = Direction::ALL[back].opposite();
            }
        }
        Ok(())
    }

    fn report_reached(
        &mut self,
        component: &mut NewComponent,
        poller: &mut Poller,
    ) -> Result<(), Limit> {
        match self.kept {
            Some(kept) => {
                for &entry in &self.moves[..kept] {
                    component.add(split(entry).0, 1);
                    poller.count(1)?;
                }
            }
            None => {
                for (word, cells) in self.cells.chunks(64).enumerate() {
                    let reached =
                        cells.iter().rfold(0, |bits, &c| bits << 1 | u64::from(c > EXITS));
                    component.add(word * 64, reached);
                    poller.count(1)?;
                }
            }
        }
        Ok(())
    }
}

/// A move's cell and way back.
fn split(entry: u32) -> (usize, u8) {
    ((entry & INDEX) as usize, (entry >> INDEX_BITS) as u8)
}

/// The first [`count`] are the moves through `exits`.
fn moves_from(onward: &[[u32; 4]; 16], index: usize, exits: u8) -> [u32; 4] {
    onward[usize::from(exits & EXITS)].map(|change| change.wrapping_add(index as u32))
}

/// `count_ones` by table, since not every processor has the instruction.
pub(super) fn count(exits: u8) -> usize {
    const COUNTS: [u8; 16] = [0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4];
    COUNTS[usize::from(exits & EXITS)].into()
}

/// [`Grid::exits`] of every cell, eight at a time.
#[inline(always)]
pub(super) fn exits(grid: &Grid, poller: &mut Poller) -> Result<Vec<u8>, Limit> {
    let (right, down, cols) = (grid.right_plane(), grid.down_plane(), grid.cols());
    let mut cells = vec![0; grid.cells().next_multiple_of(64)];
    for (word, cells) in cells.chunks_exact_mut(64).enumerate() {
        poller.count(1)?;
        let (up, left) = (window_before(down, word * 64, cols), window_before(right, word * 64, 1));
        let ways = [up, right.word(word), down.word(word), left].map(u64::to_le_bytes);
        for (byte, cells) in cells.chunks_exact_mut(8).enumerate() {
            let eight =
                (0..4).fold(0, |all, way| all | BIT_TO_BYTE[ways[way][byte] as usize] << way);
            cells.copy_from_slice(&u64::to_le_bytes(eight));
        }
    }
    Ok(cells)
}

/// The 64 bits from `index - back` on; zeros before the first.
fn window_before(plane: &Bits, index: usize, back: usize) -> u64 {
    plane.window(index.saturating_sub(back)).unbounded_shl(back.saturating_sub(index) as u32)
}

/// Byte `i` of entry `n` is bit `i` of `n`.
static BIT_TO_BYTE: [u64; 256] = {
    let mut table = [0; 256];
    let mut bits = 1;
    while bits < 256 {
        table[bits] = table[bits / 2] << 8 | bits as u64 & 1;
        bits += 1;
    }
    table
};
