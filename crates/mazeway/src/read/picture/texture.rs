//! Whether a grid looks like a maze that was drawn in cells of that size.
//!
//! Every black and white picture is a grid of one-pixel cells, a round maze and a signature too. In
//! a picture that is meant that way, single cells matter: passages or walls are one cell wide.

use std::collections::VecDeque;

use super::border;
use crate::model::Bits;
use crate::{Cell, Direction, Grid};

/// A grid with no longer side is too small to be a drawing of anything else.
const SMALL_SIDE: usize = 32;

/// So many walls do not fall into a pattern by chance.
const BEYOND_CHANCE: usize = 12;
/// No cell is drawn more times as long as it is wide.
const MOST_REPEATS: usize = 16;

/// A larger grid must be one of three kinds: scattered walls, narrow passages, or rooms with doors.
pub(super) fn is_maze(grid: &Grid, may_have_rooms: bool) -> bool {
    if grid.rows().min(grid.cols()) < 3 {
        return true;
    }
    let Features { walls, thin, specks, floor, passages, narrow, straight, changing_cols } =
        Features::of(grid);
    if grid.rows().max(grid.cols()) <= SMALL_SIDE {
        return thin + narrow > 0;
    }
    let is_at_least = |part: usize, share: f64, whole: usize| part as f64 >= share * whole as f64;
    let is_scattered = thin > 0 && is_at_least(specks, 0.16, walls);
    // A scale between 1 and 2 repeats some columns, and would stretch the lengths.
    let is_dense = is_at_least(passages, 0.125, floor)
        && is_at_least(narrow, 0.1, passages)
        && is_at_least(changing_cols, 0.9, grid.cols());
    let has_rooms = !is_at_least(passages, 0.25, floor)
        && is_at_least(straight, 0.7, passages)
        && is_at_least(narrow, 0.005, passages);
    is_scattered || is_dense || has_rooms && may_have_rooms
}

/// Whether the blocks are only the pixels of lines that were drawn on no lattice: the ways in and
/// the passages are all many blocks wide, so that lengths in blocks would mean nothing. A lattice
/// `is_rough` if sharp edges fit it only nearly.
pub(super) fn is_line_drawing(grid: &Grid, pitch: f64, has_margin: bool, is_rough: bool) -> bool {
    let is_large = grid.rows().max(grid.cols()) > SMALL_SIDE;
    let is_suspect = match border::has_outer_wall(grid) {
        true => {
            let narrowest = border::gaps(grid).iter().map(Vec::len).min();
            (is_large || pitch < 8.0) && narrowest > Some(1) || is_rough && narrowest > Some(2)
        }
        false => is_large && pitch < 8.0 && has_margin,
    };
    is_suspect && {
        let Features { passages, narrow, specks, walls, .. } = Features::of(grid);
        narrow * 20 < passages && specks * 10 < walls
    }
}

/// Whether the walls across an axis call for no cells as narrow as these: nearly all lie on every
/// second or third line, or, if they are thin and fit the pitch only roughly, on few of the lines.
pub(super) fn is_subdivided(grid: &Grid, axis: usize, is_exact: bool) -> bool {
    let way = [Direction::Left, Direction::Up][axis];
    let mut walls = vec![0_usize; [grid.cols(), grid.rows()][axis]];
    for cell in cells(grid).filter(|cell| grid.contains(cell.step(way))) {
        let has_floor = grid.is_open(cell) || grid.is_open(cell.step(way));
        walls[[cell.col, cell.row][axis]] += usize::from(has_floor && !grid.can_move(cell, way));
    }
    let (all, used) = (walls.iter().sum::<usize>(), walls.iter().filter(|&&on| on > 0).count());
    let is_stride = |stride: usize| {
        walls.len().is_multiple_of(stride)
            && 8 * walls.iter().step_by(stride).sum::<usize>() >= 7 * all
    };
    (2..5).any(is_stride) || !is_exact && grid.has_thin_walls() && walls.len() > 2 * used + 4
}

/// Whether a maze of thin walls is a coarser one with each of its columns, or else its rows, repeated.
pub(super) fn is_stretched(grid: &Grid) -> bool {
    let is_along = |axis: usize, stride: usize| {
        let (back, side) =
            [(Direction::Left, Direction::Up), (Direction::Up, Direction::Left)][axis];
        let repeats = |cell: Cell| {
            let before = cell.step(back);
            grid.is_open(cell) == grid.is_open(before)
                && grid.can_move(cell, back) == grid.is_open(cell)
                && grid.can_move(cell, side) == grid.can_move(before, side)
        };
        let count = [grid.cols(), grid.rows()][axis];
        count.is_multiple_of(stride)
            && count >= 3 * stride
            && cells(grid).all(|cell| [cell.col, cell.row][axis] % stride == 0 || repeats(cell))
    };
    let strides = [0, 1].map(|axis| (2..=MOST_REPEATS).rev().find(|&it| is_along(axis, it)));
    let stride = strides[0].max(strides[1]).unwrap_or(0);
    let blocks = grid.cells() - grid.open_plane().count_ones();
    strides[0] != strides[1] && grid.thin_walls() + blocks >= 2 * BEYOND_CHANCE + stride
}

/// Whether the thin walls are those of a maze of cells twice the size, and of a line from middle to
/// middle of those cells. Then a route has been taken for walls.
///
/// ```text
/// ┌───┬───┐    on even lines, walls come in pairs that begin on an even line
/// │ ╷ ╵   │    on odd lines, in pairs that begin on an odd one
/// │ └───╴ │
/// └───────┘
/// ```
pub(super) fn has_route_in_walls(grid: &Grid) -> bool {
    let (mut pairs, mut halves) = ([0; 2], 0);
    for (wall, along) in [(Direction::Left, Direction::Up), (Direction::Up, Direction::Left)] {
        for cell in cells(grid).filter(|cell| cell.row > 0 && cell.col > 0) {
            if (cell.row + cell.col) % 2 == 1 {
                let line = if wall == Direction::Left { cell.col } else { cell.row };
                match [cell, cell.step(along)].map(|cell| grid.can_move(cell, wall)) {
                    [false, false] => pairs[line % 2] += 1,
                    [true, true] => {}
                    _ => halves += 1,
                }
            }
        }
    }
    // The marks at the route's ends may hide a few halves.
    (grid.rows() | grid.cols()).is_multiple_of(2)
        && pairs[1] >= 3
        && pairs[0] >= BEYOND_CHANCE
        && halves * BEYOND_CHANCE <= pairs[0] + pairs[1]
}

/// Whether blocks alone could make the maze, so that lines between cells need be no walls.
pub(super) fn has_many_blocks(grid: &Grid) -> bool {
    cells(grid).filter(|&cell| !grid.is_open(cell) && !is_border(grid, cell)).count() * 16
        >= grid.cells()
}

/// Whether some cell has thin walls on two opposite sides.
pub(super) fn has_narrow_passage(grid: &Grid) -> bool {
    let pairs = [[Direction::Left, Direction::Right], [Direction::Up, Direction::Down]];
    let is_shut = |cell, ways: &[Direction; 2]| ways.iter().all(|&way| !grid.can_move(cell, way));
    cells(grid).any(|cell| grid.is_open(cell) && pairs.iter().any(|ways| is_shut(cell, ways)))
}

/// Whether the thin walls are only the blurred edges of the cells in another colour.
pub(super) fn are_outlines(grid: &Grid, is_coloured: impl Fn(Cell) -> bool) -> bool {
    let (mut edges, mut others) = (0, 0);
    for cell in cells(grid).filter(|&cell| grid.is_open(cell)) {
        for way in [Direction::Right, Direction::Down] {
            let next = cell.step(way);
            match (grid.can_move(cell, way), is_coloured(cell) != is_coloured(next)) {
                _ if !grid.is_open(next) => {}
                (false, true) => edges += 1,
                (true, false) => {}
                _ => others += 1,
            }
        }
    }
    edges >= 12 && edges > 8 * others
}

/// The share of the floor that lies in its largest connected part.
pub(super) fn cohesion(grid: &Grid) -> f64 {
    let (mut is_seen, mut largest) = (Bits::zeros(grid.cells()), 0);
    let mut agenda = VecDeque::new();
    for first in (0..grid.cells()).filter(|&at| grid.open_plane().get(at)) {
        let mut count = 0;
        agenda.push_back(first);
        while let Some(at) = agenda.pop_front() {
            if !is_seen.get(at) {
                is_seen.set(at, true);
                count += 1;
                let next =
                    [at.wrapping_sub(grid.cols()), at + 1, at + grid.cols(), at.wrapping_sub(1)];
                let exits = grid.exits(at);
                agenda.extend((0..4).filter(|way| exits >> way & 1 == 1).map(|way| next[way]));
            }
        }
        largest = count.max(largest);
    }
    largest as f64 / grid.open_plane().count_ones().max(1) as f64
}

/// Counts over the grid; those of floor are taken across and down.
#[derive(Default)]
struct Features {
    /// Walls inside the border.
    walls: usize,
    /// Walls that are one cell thick.
    thin: usize,
    /// Walls that touch no other.
    specks: usize,
    floor: usize,
    /// Runs of floor that begin at a wall.
    passages: usize,
    /// Those that are one cell wide.
    narrow: usize,
    /// Those that begin level with the run beside them.
    straight: usize,
    /// Columns that differ from the one on their left.
    changing_cols: usize,
}

impl Features {
    fn of(grid: &Grid) -> Self {
        let mut seen = Self::default();
        let mut changes = vec![false; grid.cols()];
        for cell in cells(grid) {
            let is_wall = |(down, right): (isize, isize)| {
                let row = cell.row.wrapping_add_signed(down);
                let near = Cell::new(row, cell.col.wrapping_add_signed(right));
                grid.contains(near) && !grid.is_open(near)
            };
            let sides @ [left, right, above, below] =
                [(0, -1), (0, 1), (-1, 0), (1, 0)].map(is_wall);
            let corners = [(-1, -1), (-1, 1), (1, -1), (1, 1)];
            changes[cell.col] |= grid.is_open(cell) == left;
            if grid.is_open(cell) {
                seen.floor += 2;
                seen.passages += usize::from(left) + usize::from(above);
                seen.narrow += usize::from(left && right) + usize::from(above && below);
                seen.straight += usize::from(left != above && is_wall(corners[0]));
            } else {
                let is_alone = sides == [false; 4] && !corners.into_iter().any(is_wall);
                seen.walls += usize::from(!is_border(grid, cell));
                seen.thin += usize::from(!left && !right || !above && !below);
                seen.specks += usize::from(is_alone);
            }
        }
        Self { changing_cols: changes.into_iter().filter(|&changes| changes).count(), ..seen }
    }
}

fn is_border(grid: &Grid, cell: Cell) -> bool {
    [0, grid.rows() - 1].contains(&cell.row) || [0, grid.cols() - 1].contains(&cell.col)
}

fn cells(grid: &Grid) -> impl Iterator<Item = Cell> {
    (0..grid.rows()).flat_map(|row| (0..grid.cols()).map(move |col| Cell::new(row, col)))
}
