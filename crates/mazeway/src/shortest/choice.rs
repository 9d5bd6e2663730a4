//! Picks the engine for a grid, from a sample of its cells.

use std::sync::Arc;

use super::{doors::Doors, poller::Poller, shared::Shared, slabs::Slabs, tiles, tiles::Tiles};
use crate::model::{Grid, Limit};

/// The most 64-cell words looked at. More would choose better on a map that is nearly all wall.
const MOST_SAMPLES: usize = 1024;
// A sample's number times the grid's words fits a 32-bit `usize`.
const _: () = assert!((MOST_SAMPLES as u64 - 1) * (Grid::MAX_CELLS as u64 / 64) < 1 << 32);

/// With fewer open 2×2 squares for each open cell than this, a grid is corridors.
const SQUARES_IN_CORRIDORS: f64 = 0.1;
/// With fewer than this, its runs are too short to be worth stacking into slabs.
const SQUARES_IN_OPEN_MAPS: f64 = 0.4;

/// With more islands of wall for each open cell than this, detours are so short that tiles beat
/// the queue in corridors.
const ISLANDS_AGAINST_QUEUE: f64 = 0.05;
/// With more than this, tiles beat doors on an open map.
const ISLANDS_AGAINST_DOORS: f64 = 0.008;

/// Up to this size, dividing a grid into slabs costs more than many searches by tiles.
const MOST_CELLS_WITHOUT_SLABS: usize = 64 * 64;
/// Bounds the memory of slabs and doors, which the sample cannot promise.
const LEAST_CELLS_PER_PART: usize = 8;

/// The tables of `doors`, or `None` if they grew too large. The other engines read the grid
/// straight into their scratch.
pub(super) type SharedSlabs = Shared<Option<Arc<Slabs>>>;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Doors,
    Tiles,
    Queue,
}

pub(super) enum Chosen {
    Doors(Doors),
    Tiles(Tiles),
    Queue,
}

/// Depends on the grid alone, so a route does not depend on earlier questions.
pub(super) fn choose(
    grid: &Grid,
    slabs: &SharedSlabs,
    poller: &mut Poller,
) -> Result<Chosen, Limit> {
    Kind::of(grid, 0).set_up(grid, slabs, poller)
}

impl Kind {
    /// Doors and tiles see no thin walls, so a grid with more than `most_thin_walls` gets neither.
    pub(super) fn of(grid: &Grid, most_thin_walls: usize) -> Self {
        // In a strip, most of every tile would be padding.
        if grid.thin_walls() > most_thin_walls || grid.rows().min(grid.cols()) < tiles::SIDE {
            return Self::Queue;
        }
        let Densities { squares, islands } = Densities::of(grid);
        if squares < SQUARES_IN_CORRIDORS && islands < ISLANDS_AGAINST_QUEUE {
            Self::Queue
        } else if squares >= SQUARES_IN_OPEN_MAPS
            && islands < ISLANDS_AGAINST_DOORS
            && grid.cells() > MOST_CELLS_WITHOUT_SLABS
        {
            Self::Doors
        } else {
            Self::Tiles
        }
    }

    /// Tiles stand in for doors where the slabs would be too many.
    #[inline]
    pub(super) fn set_up(
        self,
        grid: &Grid,
        slabs: &SharedSlabs,
        poller: &mut Poller,
    ) -> Result<Chosen, Limit> {
        let build = |poller: &mut Poller| {
            Ok(Slabs::new(grid, grid.cells() / LEAST_CELLS_PER_PART, poller)?.map(Arc::new))
        };
        if self == Self::Queue {
            Ok(Chosen::Queue)
        } else if self == Self::Doors
            && let Some(slabs) = slabs.get_or_build(poller, build)?
        {
            Ok(Chosen::Doors(Doors::new(slabs, grid.cols())))
        } else {
            Tiles::new(grid, poller).map(Chosen::Tiles)
        }
    }
}

impl Chosen {
    pub(super) fn kind(&self) -> Kind {
        match self {
            Self::Doors(_) => Kind::Doors,
            Self::Tiles(_) => Kind::Tiles,
            Self::Queue => Kind::Queue,
        }
    }
}

/// Counts for each open cell.
struct Densities {
    /// Open 2×2 squares.
    squares: f64,
    /// Islands of wall, less components of floor. By Euler's formula that is passages less cells
    /// and squares, a sum to which only the corners of walls add anything.
    islands: f64,
}

impl Densities {
    fn of(grid: &Grid) -> Self {
        let words = grid.cells().div_ceil(64);
        let samples = words.min(MOST_SAMPLES);
        let (mut open, mut passages, mut squares) = (0, 0, 0);
        for sample in 0..samples {
            // Even spacing alone could fall in step with the rows, or with a pattern in them.
            let at = sample * words / samples + sample * sample / 3 % (words / samples);
            let (right, down) = (grid.right_plane().word(at), grid.down_plane().word(at));
            open += grid.open_plane().word(at).count_ones();
            passages += right.count_ones() + down.count_ones();
            squares += (right & grid.right_plane().window(64 * at + grid.cols())).count_ones();
        }
        let [open, passages, squares] = [open.max(1), passages, squares].map(f64::from);
        Self { squares: squares / open, islands: (passages - open - squares) / open }
    }
}
