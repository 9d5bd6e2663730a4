//! The blank round a maze with no outer wall, which may be floor or margin.
//!
//! ```text
//! ▒ . # . .      A blank row or column at the edge looks just like the page. It is floor if a mark
//! ▒ . # . #      lies on it, if the margin is whole cells wider there, or if corridors lead to it.
//! ▒ . . . #      Where it only may be, and the answer hangs on it, the user must say.
//! ```

use std::ops::Range;

use super::axis::Axis;
use super::border;
use super::figure::{Figure, Kind};
use super::ink::Ink;
use super::lattice::{Lattice, SMALL_BLOCK, UNEVEN};
use super::palette::SAME_COLOUR;
use super::pixels::{self, Area, distance, include};
use crate::read::error::ReadError;
use crate::read::message::{Note, words};
use crate::read::options::{Options, Setting};
use crate::read::reading::Reading;
use crate::{Cell, Direction, Grid, Solver};

/// Blocks so sparse that a row is blank by this chance leave a wide margin in doubt. Lower refuses
/// more pictures whose margin is just that.
const BLANK_BY_CHANCE: f64 = 0.02;
/// The sides before and after the cells, across and down.
const SIDES: [[Direction; 2]; 2] =
    [[Direction::Left, Direction::Right], [Direction::Up, Direction::Down]];

/// Pixels before and after the lattice in `area`, across and down.
fn margins(lattice: &Lattice, area: &Area) -> [[f64; 2]; 2] {
    [0, 1].map(|index| beyond(&lattice.0[index], &area[index]))
}

fn beyond(axis: &Axis, range: &Range<usize>) -> [f64; 2] {
    [axis.cut(0) - range.start as f64, range.end as f64 - axis.cut(axis.count)]
}

/// Whether another cell would fit into so many pixels.
fn has_room(axis: &Axis, pixels: f64) -> bool {
    pixels > 0.9 * axis.pitch
}

/// Grows the lattice of `grid` over the floor round its blocks, or as far as the given size.
pub(super) fn take_in(
    ink: &Ink,
    figure: &Figure,
    (grid, lattice): (&Grid, &mut Lattice),
    size: Option<(usize, usize)>,
) -> Result<(), String> {
    let is_whole = figure.kind == Kind::Whole;
    if is_whole && ink.scheme.margin.is_some() {
        return Err("its floor has a margin of another colour".into());
    }
    let tight = margins(lattice, &ink.area);
    if let Some(marked) = painted_bounds(ink) {
        for (axis, range) in lattice.0.iter_mut().zip(&marked) {
            axis.grow(beyond(axis, range).map(|pixels| (pixels / axis.pitch + 0.6) as usize));
        }
    }
    let blocks = grid.cells() - grid.open_plane().count_ones();
    let covered = blocks as f64 * lattice.0[0].pitch * lattice.0[1].pitch;
    let is_sparse = covered < 0.1 * pixels::size(&ink.area) as f64;
    if !take_in_whole_cells(lattice, &ink.area, is_whole, is_sparse) && !is_whole {
        return Err(UNEVEN.into());
    }
    if !is_whole && is_ruled_beyond(ink, lattice) {
        return Err("its grid lines run on past its last row or column".into());
    }
    if figure.kind == Kind::Boxed && has_block_beyond(ink, figure, lattice) {
        return Err("it has blocks beyond its straight sides".into());
    }
    let counts = size.map_or([0; 2], |(rows, cols)| [cols, rows]);
    for (index, axis) in lattice.0.iter_mut().enumerate().filter(|_| is_whole) {
        for end in 0..2 {
            let pixels = beyond(axis, &ink.area[index])[end];
            let least = if counts[index] > axis.count { 1 } else { 2 };
            let is_bare = tight[index][end] - pixels < 0.5 && has_room(axis, pixels);
            if is_bare && corridors_out(grid, SIDES[index][end]) >= least {
                axis.grow([1 - end, end]);
            }
        }
        while axis.count < counts[index] {
            let [before, after] = beyond(axis, &ink.area[index]);
            if !has_room(axis, before.max(after)) {
                break;
            }
            axis.grow(if before > after { [1, 0] } else { [0, 1] });
        }
    }
    Ok(())
}

/// The bounds of all that is not floor, if there may be more of that than the blocks.
fn painted_bounds(Ink { pixels, scheme, area, is_plain, .. }: &Ink) -> Option<Area> {
    let mut bounds = None;
    for y in area[1].clone().take_while(|_| !is_plain) {
        let row = area[0].clone().zip(pixels.row(y, &area[0]));
        let mut places = row.filter(|&(_, colour)| {
            colour != scheme.floor && distance(colour, scheme.floor) > SAME_COLOUR
        });
        if let Some((first, _)) = places.next() {
            let last = places.last().map_or(first, |(last, _)| last);
            include(&mut bounds, [first..last + 1, y..y + 1]);
        }
    }
    bounds
}

/// Adds what the sides have beyond the narrowest margin. False if that is not whole cells.
fn take_in_whole_cells(
    lattice: &mut Lattice,
    area: &Area,
    may_have_margin: bool,
    is_sparse: bool,
) -> bool {
    let (margins, pitch) = (margins(lattice, area), lattice.pitch());
    let slack = match may_have_margin {
        true => 0.75 + (lattice.spread() * pitch).abs() / 2.0,
        false => (0.2 * pitch).max(2.0),
    };
    let least = margins.into_iter().flatten().fold(f64::MAX, f64::min);
    // Round a few blocks, margins that differ and are all whole cells are no accident.
    let is_floor = is_sparse
        && (least - (least / pitch).round() * pitch).abs() <= slack
        && margins.into_iter().flatten().any(|pixels| pixels > least + slack);
    let has_margin = may_have_margin && least > slack && pitch >= SMALL_BLOCK && !is_floor;
    let margin = if has_margin { least } else { 0.0 };
    let cells =
        [0, 1].map(|index| margins[index].map(|pixels| (pixels - margin) / lattice.0[index].pitch));
    let fits = cells.iter().flatten().all(|cells| (cells - cells.round()).abs() * pitch <= slack)
        && (!may_have_margin || is_floor && pitch >= SMALL_BLOCK || least - margin <= slack);
    for (axis, cells) in lattice.0.iter_mut().zip(cells).filter(|_| fits) {
        axis.grow(cells.map(|cells| cells.round() as usize));
    }
    fits
}

/// Whether grid lines run on for most of a cell past some side, unlike the ticks of a plot.
fn is_ruled_beyond(Ink { pixels, scheme, .. }: &Ink, lattice: &Lattice) -> bool {
    let is_painted = |[x, y]: [f64; 2]| {
        (0.0..pixels.width as f64).contains(&x)
            && (0.0..pixels.height as f64).contains(&y)
            && distance(pixels.at(x as usize, y as usize), scheme.floor) > SAME_COLOUR
    };
    let runs_on = |index: usize, edge: f64, step: f64| {
        let other = &lattice.0[1 - index];
        let is_on = |along: f64, out: f64| {
            let place = [edge + out * step, along];
            is_painted([place[index], place[1 - index]])
        };
        let shows = |line| {
            let has_line =
                |out| [-1.0, 0.0, 1.0].into_iter().any(|off| is_on(other.cut(line) + off, out));
            [0.3, 0.6, 0.85].into_iter().all(has_line)
        };
        let filled =
            (0..other.count).filter(|&line| is_on(other.cut(line) + other.pitch / 2.0, 0.5));
        other.count > 3 && (1..other.count).all(shows) && 2 * filled.count() < other.count
    };
    lattice.0.iter().enumerate().any(|(index, axis)| {
        axis.pitch > 7.0
            && (runs_on(index, axis.cut(0), -axis.pitch)
                || runs_on(index, axis.cut(axis.count), axis.pitch))
    })
}

/// Whether a block stands just outside, as one of scattered blocks does when a side is trimmed.
fn has_block_beyond(Ink { pixels, scheme, .. }: &Ink, figure: &Figure, lattice: &Lattice) -> bool {
    let mut wider = lattice.clone();
    wider.0.iter_mut().for_each(|axis| axis.grow([1, 1]));
    let (rows, cols) = wider.size();
    let is_block = |cell| {
        let [across, down] = wider.inside(cell);
        let is_wall = |x, y| {
            x < pixels.width && y < pixels.height && scheme.raw_amount(pixels.at(x, y)) > 190
        };
        across.len().min(down.len()) > 2
            && down.into_iter().all(|y| across.clone().all(|x| is_wall(x, y)))
    };
    scheme.raw_amount(figure.page) < 128
        && border::ring([Cell::new(0, 0), Cell::new(rows - 1, cols - 1)]).any(is_block)
}

/// In a maze of corridors, the gaps in the row of posts along a side, which must lead somewhere.
/// It is 0 if the side is no such row, or if all four are, as in a maze with an outer wall.
fn corridors_out(grid: &Grid, way: Direction) -> usize {
    let spaced = |first: Cell| {
        let row =
            move |row| (first.col..grid.cols()).step_by(2).map(move |col| Cell::new(row, col));
        (first.row..grid.rows()).step_by(2).flat_map(row)
    };
    let is_post = |first: &Cell| {
        spaced(*first).nth(5).is_some()
            && spaced(*first).all(|cell| !grid.is_open(cell))
            && spaced(Cell::new(1 - first.row, 1 - first.col)).all(|cell| grid.is_open(cell))
    };
    let Some(post) = [(0, 0), (0, 1), (1, 0), (1, 1)].map(Cell::from).into_iter().find(is_post)
    else {
        return 0;
    };
    let has_posts = |way| {
        border::side(grid, way).any(|cell| (cell.row % 2, cell.col % 2) == (post.row, post.col))
    };
    match has_posts(way) && !Direction::ALL.into_iter().all(has_posts) {
        true => border::side(grid, way).filter(|&cell| grid.is_open(cell)).count(),
        false => 0,
    }
}

/// A note if the margin has room for floor, or an error if floor there is likely and would matter.
pub(super) fn check(
    reading: &Reading,
    lattice: &Lattice,
    figure: &Figure,
    options: &Options,
) -> Result<Option<Note>, ReadError> {
    let Reading { grid, marks, .. } = reading;
    let margins = margins(lattice, &figure.area);
    let is_roomy = |index: usize, end: usize| has_room(&lattice.0[index], margins[index][end]);
    if figure.kind != Kind::Whole || !(0..4).any(|side| is_roomy(side / 2, side % 2)) {
        return Ok(None);
    }
    let open_share = grid.open_plane().count_ones() as f64 / grid.cells() as f64;
    let likely = [0, 1].map(|index| {
        let is_sparse = open_share.powf(lattice.0[1 - index].count as f64) > BLANK_BY_CHANCE;
        [0, 1].map(|end| {
            let is_wider =
                has_room(&lattice.0[index], margins[index][end] - margins[index][1 - end]);
            let leads_out = corridors_out(grid, SIDES[index][end]) > 0;
            usize::from(is_roomy(index, end) && (is_sparse && is_wider || leads_out))
        })
    });
    let ends = options.from.or(marks.start).zip(options.to.or(marks.goals.first().copied()));
    let lengths = |rim| ends.map(|ends| [[[0; 2]; 2], rim].map(|rim| moves(grid, ends, rim)));
    let all_round = [0, 1].map(|index| {
        margins[index].map(|pixels| (pixels / lattice.0[index].pitch).round() as usize)
    });
    let are_whole = (0..4).map(|side| (side / 2, side % 2)).all(|(index, end)| {
        (margins[index][end] - all_round[index][end] as f64 * lattice.0[index].pitch).abs() < 1.0
    });
    let rim = if marks.start.is_some()
        && has_bare_side(grid)
        && lengths([[1; 2]; 2]).is_some_and(|[old, new]| old != new && (old.is_none() || are_whole))
    {
        all_round
    } else if likely != [[0; 2]; 2] && lengths(likely).is_none_or(|[old, new]| old != new) {
        likely
    } else {
        let note =
            words("took the blank round the maze for a margin; if some of it is floor, give ");
        return Ok(Some(Note::guess(note + Setting::Size(None))));
    };
    let (rows, cols) = lattice.size();
    let message = format!(
        "this picture has {rows}x{cols} cells and no outer wall, and the blank round them could be floor"
    );
    let [across, down] = rim.map(|[before, after]| before + after);
    let [wider, same] = [(rows + down, cols + across), (rows, cols)].map(Some).map(Setting::Size);
    let help = words("if it is, give ") + wider.clone() + "; if it is a margin, " + same;
    Err(ReadError::new(message, help).suggesting(vec![wider]))
}

/// Blocks that fill a field show on each of its sides, and more than once.
fn has_bare_side(grid: &Grid) -> bool {
    Direction::ALL.into_iter().any(|way| {
        let side = border::side(grid, way).map(|cell| grid.is_open(cell));
        let before = [true].into_iter().chain(side.clone());
        side.zip(before).filter(|&(is_open, was_open)| was_open && !is_open).count() < 2
    })
}

/// The moves between the ends, with so many cells of floor added on each side.
fn moves(
    grid: &Grid,
    ends: (Cell, Cell),
    [[left, right], [top, bottom]]: [[usize; 2]; 2],
) -> Option<u64> {
    let wider = Grid::from_fn(top + grid.rows() + bottom, left + grid.cols() + right, |cell| {
        let inner = Cell::new(cell.row.wrapping_sub(top), cell.col.wrapping_sub(left));
        !grid.contains(inner) || grid.is_open(inner)
    });
    let moved = |end: Cell| Cell::new(end.row.saturating_add(top), end.col.saturating_add(left));
    Some(Solver::new(&wider.ok()?).shortest(moved(ends.0), moved(ends.1)).ok()??.moves())
}
