//! What a leg may be forbidden, and the conflicts between legs that call for it.
//!
//! Two legs that cross cannot be parted cell by cell: each ban only moves the crossing. So a leg can
//! also be made to cross a *fence* an even number of times. The fence of a way is that way moved
//! diagonally by a hair, so that it cuts passages and meets no cell:
//!
//! ```text
//!   a--b--c      The fence of a-b-c, moved down and right, cuts
//!    ~|~~|~      the passages below b and c.
//!   . .  .
//! ```
//!
//! Two closed curves cross an even number of times. So if ways P and Q cross an odd number of times,
//! then of any two ways between the same stops that do not meet, either the first crosses the fence
//! of Q an even number of times, or the second that of P, moved the other way.

use std::sync::Arc;

use crate::graph::{Itinerary, Tolls};
use crate::model::{Claim, Direction, Limit, Meter};

/// Each fence of a leg doubles the layers of its search.
pub(super) const MOST_FENCES: usize = 3;

pub(super) type Way = Arc<[u32]>;

#[derive(Clone)]
pub(super) enum Constraint {
    /// Not this cell in any layer whose bits under `mask` are those of `layer`.
    Ban { cell: u32, mask: usize, layer: usize },
    /// `way`, moved down and right or else up and left.
    Fence { way: Way, is_moved_down: bool },
}

/// The constraints on one leg and the ways of the others, laid out on the cells.
pub(super) struct TollMap {
    cols: usize,
    fences: usize,
    marks: Vec<Marks>,
    touched: Vec<u32>,
    _claim: Claim,
}

#[derive(Clone, Copy, Default)]
struct Marks {
    /// A bit for each layer.
    bans: u8,
    /// For the passage to the right and that below, a bit for each fence that cuts it.
    cuts: [u8; 2],
    /// How many ways pass, up to the most that fits.
    users: u8,
}

impl Tolls for TollMap {
    fn layer_bits(&self) -> usize {
        self.fences
    }

    #[inline]
    fn flips(&self, from: u32, way: Direction) -> usize {
        let first = way.next_index(from as usize, self.cols).min(from as usize);
        self.marks[first].cuts[usize::from(matches!(way, Direction::Up | Direction::Down))].into()
    }

    /// Of the shortest ways, the one that meets the other legs least.
    #[inline]
    fn toll(&self, cell: u32, layer: usize) -> Option<u64> {
        let Marks { bans, users, .. } = self.marks[cell as usize];
        (bans >> layer & 1 == 0).then_some(u64::from(users > 0))
    }
}

impl TollMap {
    pub(super) fn new(itinerary: &Itinerary, meter: &Meter) -> Result<Self, Limit> {
        Ok(Self {
            _claim: meter.claim_each(itinerary.cells(), size_of::<Marks>() + 4)?,
            cols: itinerary.problem.grid.cols(),
            fences: 0,
            marks: vec![Marks::default(); itinerary.cells()],
            touched: Vec::new(),
        })
    }

    pub(super) fn clear(&mut self) {
        self.touched.drain(..).for_each(|cell| self.marks[cell as usize] = Marks::default());
        self.fences = 0;
    }

    /// Constraints are added oldest first, since a ban's layer is of the fences before it.
    pub(super) fn add(&mut self, constraint: &Constraint) {
        match *constraint {
            Constraint::Ban { cell, mask, layer } => {
                let layers = (0..1 << MOST_FENCES).filter(|other| other & mask == layer);
                self.at(cell as usize).bans |= layers.map(|layer| 1u8 << layer).sum::<u8>();
            }
            Constraint::Fence { ref way, is_moved_down } => {
                let (cols, bit) = (self.cols, 1 << self.fences);
                self.fences += 1;
                for pair in way.windows(2) {
                    let [first, last] =
                        [pair[0].min(pair[1]) as usize, pair[0].max(pair[1]) as usize];
                    // A level move cuts a passage that leads down, and the reverse.
                    let is_level = last - first != cols;
                    let back = if is_level { cols } else { 1 };
                    if let Some(cell) =
                        if is_moved_down { Some(last) } else { first.checked_sub(back) }
                    {
                        self.at(cell).cuts[usize::from(is_level)] ^= bit;
                    }
                }
            }
        }
    }

    /// Notes that a way passes these cells.
    pub(super) fn occupy(&mut self, cells: &[u32]) {
        for &cell in cells {
            let users = &mut self.at(cell as usize).users;
            *users = users.saturating_add(1);
        }
    }

    pub(super) fn is_shared(&self, cell: u32) -> bool {
        self.marks[cell as usize].users > 1
    }

    /// The layer that `way` is in at each of its cells.
    pub(super) fn layers(&self, way: &[u32]) -> impl Iterator<Item = usize> {
        let cuts = way.windows(2).map(|pair| {
            let is_down = pair[0].abs_diff(pair[1]) as usize == self.cols;
            self.marks[pair[0].min(pair[1]) as usize].cuts[usize::from(is_down)]
        });
        [0].into_iter().chain(cuts).scan(0, |layer, cuts| {
            *layer ^= usize::from(cuts);
            Some(*layer)
        })
    }

    fn at(&mut self, cell: usize) -> &mut Marks {
        self.touched.push(cell as u32);
        &mut self.marks[cell]
    }
}
