//! The outermost cells of a grid of blocks.

use crate::{Cell, Direction, Grid};

/// The cells along one side.
pub(super) fn side(grid: &Grid, way: Direction) -> impl Iterator<Item = Cell> + Clone + use<> {
    let (bottom, right) = (grid.rows() - 1, grid.cols() - 1);
    (0..[grid.cols(), grid.rows()][way as usize % 2]).map(move |at| match way {
        Direction::Up => Cell::new(0, at),
        Direction::Right => Cell::new(at, right),
        Direction::Down => Cell::new(bottom, at),
        Direction::Left => Cell::new(at, 0),
    })
}

/// The top left and the bottom right of a rectangle of cells.
pub(super) type Corners = [Cell; 2];

pub(super) fn whole(grid: &Grid) -> Corners {
    [Cell::new(0, 0), Cell::new(grid.rows() - 1, grid.cols() - 1)]
}

/// The cells round a rectangle, clockwise. None if they enclose nothing.
pub(super) fn ring([first, last]: Corners) -> impl Iterator<Item = Cell> + Clone {
    let (height, width) = (last.row.saturating_sub(first.row), last.col.saturating_sub(first.col));
    let ways = [
        (Direction::Right, width),
        (Direction::Down, height),
        (Direction::Left, width),
        (Direction::Up, height),
    ];
    let ways = ways.into_iter().filter(move |_| height.min(width) > 1);
    let steps = ways.flat_map(|(way, moves)| std::iter::repeat_n(way, moves));
    steps.scan(first, |cell, way| Some(std::mem::replace(cell, cell.step(way))))
}

/// The share of a ring that is blocked; 0 if there is no such ring.
pub(super) fn blocked_share(grid: &Grid, corners: Corners) -> f64 {
    let blocked = ring(corners).filter(|&cell| !grid.is_open(cell)).count();
    blocked as f64 / ring(corners).count().max(1) as f64
}

pub(super) fn has_outer_wall(grid: &Grid) -> bool {
    blocked_share(grid, whole(grid)) >= 0.75
}

/// Each run of open cells round the border.
pub(super) fn gaps(grid: &Grid) -> Vec<Vec<Cell>> {
    let open = Vec::from_iter(ring(whole(grid)).filter(|&cell| grid.is_open(cell)));
    open.chunk_by(|a, b| a.moves_without_walls(*b) == 1).map(<[Cell]>::to_vec).collect()
}

/// The middle of each gap.
pub(super) fn openings(grid: &Grid) -> Vec<Cell> {
    let middle = |gap: Vec<Cell>| {
        let (first, last) = (gap[0], gap[gap.len() - 1]);
        gap[(gap.len() - usize::from(first < last)) / 2]
    };
    gaps(grid).into_iter().map(middle).collect()
}

/// The smallest rectangle that holds the floor.
pub(super) fn floor_corners(grid: &Grid) -> Corners {
    let in_row = |&row: &usize| (0..grid.cols()).any(|col| grid.is_open((row, col)));
    let in_col = |&col: &usize| (0..grid.rows()).any(|row| grid.is_open((row, col)));
    let (rows, cols) = (0..grid.rows(), 0..grid.cols());
    let first = [rows.clone().find(in_row), cols.clone().find(in_col)];
    let last = [rows.rev().find(in_row), cols.rev().find(in_col)];
    [first, last].map(|[row, col]| Cell::new(row.unwrap_or(0), col.unwrap_or(0)))
}

/// The blocks in the smallest rectangle that holds the floor.
pub(super) fn inner_blocks(grid: &Grid) -> usize {
    let [first, last] = floor_corners(grid);
    (last.row + 1 - first.row) * (last.col + 1 - first.col) - grid.open_plane().count_ones()
}
