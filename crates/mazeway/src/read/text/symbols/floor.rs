//! Which of two symbols is the floor, where no outer wall shows it: floor hangs together and joins
//! the ends, and so cuts the walls into pieces.

use crate::Grid;
use crate::model::Bits;
use crate::read::reading::Reading;
use crate::read::text::context::Context;
use crate::read::text::trail;

/// Walls often join ends that are fewer moves apart.
const MIN_MOVES: u64 = 6;
/// A route that proves its symbol the floor has at least so many, and leaves so many pieces of wall.
const SURE_MOVES: u64 = 8;
const SURE_PIECES: usize = 3;
/// Of a hundred cells, so many in one piece hang together mostly, nearly and wholly.
const MOST: u64 = 75;
const NEARLY_ALL: u64 = 90;
const ALL: u64 = 95;
/// Corridors take up at least so many in a hundred cells. A thinner line is more often a wall.
const MIN_PERCENT: u64 = 45;
/// In corridors, at most one cell in so many is the corner of an open square of four.
const CELLS_PER_SQUARE: usize = 10;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Evidence {
    None,
    /// It could still be chance, in a maze that has no route.
    Likely,
    Sure,
}

/// What speaks for `reading` against its `rival`, which has wall and floor exchanged.
pub(super) fn evidence(reading: &Reading, rival: &Reading, context: Context) -> Evidence {
    let moves = context.distance(reading).flatten().unwrap_or(0);
    if moves < MIN_MOVES || context.joins_ends(rival) == Some(true) {
        return Evidence::None;
    }
    let [floor, walls] = [reading, rival].map(|it| trail::pieces(&it.grid, it.grid.open_plane()));
    let percent = 100 * floor.cells as u64 / reading.grid.cells() as u64;
    let is_narrow = percent >= MIN_PERCENT && is_narrow(&reading.grid, floor.cells);
    let is_roomy = 2 * floor.cells > reading.grid.cells();
    if floor.percent_in_largest() < MOST || walls.percent_in_largest() >= NEARLY_ALL {
        Evidence::None
    } else if is_narrow
        && moves >= SURE_MOVES
        && floor.percent_in_largest() >= ALL
        && walls.count >= SURE_PIECES
        && walls.percent_in_largest() < MOST
    {
        Evidence::Sure
    } else if is_narrow || is_roomy {
        Evidence::Likely
    } else {
        Evidence::None
    }
}

/// Whether a floor of so many `cells` is corridors, and not rooms.
pub(super) fn is_narrow(grid: &Grid, cells: usize) -> bool {
    let right = grid.right_plane();
    let squares =
        Bits::from_words(grid.cells(), |at| right.window(at) & right.window(at + grid.cols()));
    squares.count_ones() * CELLS_PER_SQUARE <= cells
}
