//! Cuts a maze into strands: stretches of corridor whose moves lie together in one list.
//!
//! Dead ends are peeled off in rounds, each as far as the next fork, and become *branches*. A round
//! at least halves the dead ends, so a climb from any cell passes fewer than 30 branches. What
//! remains has no dead end. It is *junctions*, and the *links* between them.
//!
//! ```text
//! 3 3 J 5 5 # # # 0      Branches 0 and 1 hang from branch 2, which hangs from link 5.
//! 3 # 4 # 5 2 2 2 2      Links 3, 4 and 5 run between the two junctions.
//! 3 3 J 5 5 # # # 1
//! ```

use crate::model::{Direction, Grid, Limit};
use crate::shortest::poller::{Poller, STEPS_PER_POLL};
use crate::shortest::queue;

const NONE: u32 = u32::MAX;

/// One strand number is kept for so many positions. More would save memory and lengthen a scan.
const POSITIONS_PER_HINT: usize = 16;

/// Junctions are numbered column by column in bands of so many rows, so that those near each other
/// are near in memory. More rows would help routes down the maze, and fewer those across it.
const BAND: u32 = 16;

/// A cell, by its strand and its position in the list of moves.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Place {
    pub(super) strand: u32,
    pub(super) position: u32,
}

/// One of a link's two ends: twice the link's strand, plus 1 for its last cell.
pub(super) type LinkEnd = u32;

/// Branches come first, each before the one that it hangs from, and then links.
pub(super) struct Strands {
    /// For each open cell. A junction has the position of the end of any of its links.
    positions: Vec<u32>,
    /// For each position, the move to the next. A branch runs from its dead end, and its last move
    /// enters the cell that it hangs from. A link has a position for both of its junctions.
    moves: Vec<Direction>,
    /// The moves that undo those, last first, so that a route either way is a plain copy.
    moves_back: Vec<Direction>,
    /// The first position of each strand, and one past the last.
    starts: Vec<u32>,
    hints: Vec<u32>,
    /// Where each branch hangs. The last branch of a tree has strand [`NONE`].
    parents: Vec<Place>,
    /// The junctions at the ends of each link.
    links: Vec<[u32; 2]>,
    /// For each junction and direction, the link that begins there, or [`NONE`].
    junctions: Vec<[LinkEnd; 4]>,
}

/// The maze as it is being cut up.
struct Cutter<'a, 'p> {
    strands: Strands,
    /// The exits of each cell that are in no strand yet.
    exits: Vec<u8>,
    offsets: [isize; 4],
    poller: &'a mut Poller<'p>,
}

impl Strands {
    /// `None` if there are more than `most_junctions`.
    pub(super) fn new(
        grid: &Grid,
        most_junctions: usize,
        poller: &mut Poller,
    ) -> Result<Option<Self>, Limit> {
        let exits = queue::exits(grid, poller)?;
        let strands = Self {
            positions: vec![NONE; exits.len()],
            moves: Vec::with_capacity(grid.open_plane().count_ones()),
            moves_back: Vec::new(),
            starts: Vec::new(),
            hints: Vec::new(),
            parents: Vec::new(),
            links: Vec::new(),
            junctions: Vec::new(),
        };
        let mut cutter = Cutter { strands, exits, offsets: grid.offsets(), poller };
        cutter.peel()?;
        if !cutter.link(most_junctions)? {
            return Ok(None);
        }
        let mut strands = cutter.strands;
        strands.finish(poller)?;
        Ok(Some(strands))
    }

    /// `None` for a cell without exits.
    #[inline]
    pub(super) fn place(&self, cell: usize) -> Option<Place> {
        let position = self.positions[cell];
        let mut strand = *self.hints.get(position as usize / POSITIONS_PER_HINT)?;
        while self.starts[strand as usize + 1] <= position {
            strand += 1;
        }
        Some(Place { strand, position })
    }

    /// The moves between two positions of a strand, of which one may be its end.
    #[inline]
    pub(super) fn moves_between(&self, from: u32, to: u32) -> &[Direction] {
        let (from, to, all) = (from as usize, to as usize, self.moves.len());
        if from < to { &self.moves[from..to] } else { &self.moves_back[all - from..all - to] }
    }

    #[inline]
    pub(super) fn is_branch(&self, strand: u32) -> bool {
        (strand as usize) < self.parents.len()
    }

    /// Where a branch hangs, unless it is the last of a tree.
    #[inline]
    pub(super) fn parent(&self, branch: u32) -> Option<Place> {
        Some(self.parents[branch as usize]).filter(|parent| parent.strand != NONE)
    }

    /// One past the last position of `strand`.
    #[inline]
    pub(super) fn end(&self, strand: u32) -> u32 {
        self.starts[strand as usize + 1]
    }

    /// The junction at one end of a link, and its position in that link.
    #[inline]
    pub(super) fn junction_at(&self, end: LinkEnd) -> (u32, u32) {
        let (strand, side) = (end as usize / 2, end as usize % 2);
        (self.links[strand - self.parents.len()][side], self.starts[strand + side] - side as u32)
    }

    /// The link that begins at `junction` in each direction.
    #[inline]
    pub(super) fn links_at(&self, junction: u32) -> [Option<LinkEnd>; 4] {
        self.junctions[junction as usize].map(|end| (end != NONE).then_some(end))
    }

    pub(super) fn junctions(&self) -> usize {
        self.junctions.len()
    }

    /// The junctions of each link, and its moves.
    pub(super) fn links(&self) -> impl Iterator<Item = ([u32; 2], u32)> {
        let lengths = self.starts[self.parents.len()..].windows(2).map(|at| at[1] - at[0] - 1);
        self.links.iter().copied().zip(lengths)
    }

    /// Until now, a parent's position has been the index of its cell.
    fn finish(&mut self, poller: &mut Poller) -> Result<(), Limit> {
        self.starts.push(self.moves.len() as u32);
        for (strand, &end) in (0..).zip(&self.starts[1..]) {
            self.hints.resize((end as usize).div_ceil(POSITIONS_PER_HINT), strand);
            poller.count(1)?;
        }
        for branch in 0..self.parents.len() {
            let cell = self.parents[branch].position;
            if let Some(place) = (cell != NONE).then(|| self.place(cell as usize)).flatten() {
                self.parents[branch] = place;
            }
            poller.count(1)?;
        }
        self.moves.shrink_to_fit();
        self.moves_back.reserve_exact(self.moves.len());
        for moves in self.moves.rchunks(STEPS_PER_POLL) {
            self.moves_back.extend(moves.iter().rev().map(|way| way.opposite()));
            poller.count(moves.len())?;
        }
        Ok(())
    }
}

impl Cutter<'_, '_> {
    fn peel(&mut self) -> Result<(), Limit> {
        let (mut dead_ends, mut forks) = (self.cells_where(|exits| exits == 1)?, Vec::new());
        while !dead_ends.is_empty() {
            for cell in dead_ends.drain(..).map(|cell| cell as usize) {
                if self.strands.positions[cell] != NONE {
                    continue;
                }
                self.strands.starts.push(self.strands.moves.len() as u32);
                self.strands.positions[cell] = self.strands.moves.len() as u32;
                // A fork can lose all its exits in one round, and is then a tree's last cell.
                let (last, back) = match std::mem::take(&mut self.exits[cell]) {
                    0 => (cell, 0),
                    exit => self.follow(cell, exit)?,
                };
                let mut parent = Place { strand: NONE, position: NONE };
                if self.exits[last] == back {
                    self.strands.positions[last] = self.push_unused_move();
                    self.exits[last] = 0;
                } else {
                    parent.position = last as u32;
                    forks.push((last as u32, back));
                }
                self.strands.parents.push(parent);
            }
            // Only now do forks lose their exits, so that no branch of this round runs through one.
            for (fork, back) in forks.drain(..) {
                let exits = &mut self.exits[fork as usize];
                *exits &= !back;
                if queue::count(*exits) == 1 {
                    dead_ends.push(fork);
                }
                self.poller.count(1)?;
            }
        }
        Ok(())
    }

    /// False if there are more than `most` junctions.
    fn link(&mut self, most: usize) -> Result<bool, Limit> {
        let mut cells = self.cells_where(|exits| exits > 2)?;
        if cells.len() > most {
            return Ok(false);
        }
        let cols = self.offsets[Direction::Down as usize] as u32;
        for band in cells.chunk_by_mut(|a, b| a / cols / BAND == b / cols / BAND) {
            band.sort_by_cached_key(|cell| cell % cols);
            self.poller.count(band.len())?;
        }
        self.link_junctions(&cells)?;
        // What is left is rings, in each of which any cell can stand as the junction.
        cells = self.cells_where(|exits| exits == 2)?;
        for cell in cells {
            if self.exits[cell as usize] != 0 {
                self.link_junctions(&[cell])?;
            }
        }
        Ok(self.strands.junctions.len() <= most)
    }

    fn link_junctions(&mut self, cells: &[u32]) -> Result<(), Limit> {
        /// Stands in for a fifth exit, which keeps a junction from looking like a corridor.
        const JUNCTION: u8 = 0x10;
        // For now, a junction's position is its number.
        let first = self.strands.junctions.len() as u32;
        for (junction, &cell) in (first..).zip(cells) {
            self.strands.positions[cell as usize] = junction;
            self.strands.junctions.push([NONE; 4]);
            self.exits[cell as usize] |= JUNCTION;
        }
        for (junction, cell) in (first..).zip(cells.iter().map(|&cell| cell as usize)) {
            while self.exits[cell] != JUNCTION {
                let exit = 1 << self.exits[cell].trailing_zeros();
                let strand = self.strands.starts.len() as u32;
                self.strands.starts.push(self.strands.moves.len() as u32);
                let (last, back) = self.follow(cell, exit)?;
                self.push_unused_move();
                let other = self.strands.positions[last];
                self.strands.links.push([junction, other]);
                for (end, (cell, junction, exit)) in
                    (2 * strand..).zip([(cell, junction, exit), (last, other, back)])
                {
                    self.exits[cell] &= !exit;
                    self.strands.junctions[junction as usize][exit.trailing_zeros() as usize] = end;
                }
            }
        }
        for (junction, &cell) in (first as usize..).zip(cells) {
            let Strands { junctions, starts, moves, positions, .. } = &mut self.strands;
            let end = junctions[junction].into_iter().min().unwrap_or(NONE) as usize;
            let next = starts.get(end / 2 + end % 2).map_or(moves.len() as u32, |&start| start);
            positions[cell as usize] = next - end as u32 % 2;
            self.exits[cell as usize] = 0;
        }
        Ok(())
    }

    /// Leaves `cell` by `exit` and goes on through cells of two exits, which join the latest
    /// strand. Gives the cell where that ends, and its exit back.
    #[inline]
    fn follow(&mut self, mut cell: usize, mut exit: u8) -> Result<(usize, u8), Limit> {
        let Self { strands: Strands { positions, moves, .. }, exits, offsets, poller } = self;
        loop {
            let way = exit.trailing_zeros() as usize % 4;
            moves.push(Direction::ALL[way]);
            cell = cell.wrapping_add_signed(offsets[way]);
            let back = 1 << (way ^ 2);
            exit = exits[cell] & !back;
            poller.count(1)?;
            if !matches!(exit, 1 | 2 | 4 | 8) {
                return Ok((cell, back));
            }
            (positions[cell], exits[cell]) = (moves.len() as u32, 0);
        }
    }

    /// Makes a position for a cell that ends a strand.
    fn push_unused_move(&mut self) -> u32 {
        self.strands.moves.push(Direction::Up);
        self.strands.moves.len() as u32 - 1
    }

    /// The cells whose number of exits is `wanted`.
    #[inline]
    fn cells_where(&mut self, wanted: impl Fn(u8) -> bool) -> Result<Vec<u32>, Limit> {
        let mut cells = Vec::new();
        for (first, word) in (0..).step_by(64).zip(self.exits.as_chunks::<64>().0) {
            // Spelt out, the count is done in vector registers.
            let count =
                |exits: u8| (exits & 1) + (exits >> 1 & 1) + (exits >> 2 & 1) + (exits >> 3);
            let hits = word.map(|exits| u8::from(wanted(count(exits))));
            for (first, &eight) in (first..).step_by(8).zip(hits.as_chunks().0) {
                let mut hits = u64::from_le_bytes(eight);
                while hits != 0 {
                    cells.push(first + hits.trailing_zeros() / 8);
                    hits &= hits - 1;
                }
            }
            self.poller.count(8)?;
        }
        Ok(cells)
    }
}
