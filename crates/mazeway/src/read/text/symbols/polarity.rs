//! Which of two symbols is the wall, where one is presumed to be, as 1 is beside 0.
//!
//! A border of the presumed floor is either an outer wall, or a rim of floor around obstacles. It
//! is a wall if what it encloses is one system of corridors that joins the ends. With no such
//! border, ends that the presumed floor does not join may show that the other symbol is the floor.

use super::floor::{self, Evidence};
use super::named;
use crate::model::Bits;
use crate::read::choice::{Basis, Proposal};
use crate::read::message::{Note, words};
use crate::read::options::Setting;
use crate::read::reading::Reading;
use crate::read::text::context::Context;
use crate::read::text::trail;
use crate::{Cell, Grid};

/// Open cells that an outer wall may have: two openings, each two cells wide.
const MAX_OPEN_BORDER: usize = 4;
/// The least side at which a shape says anything.
const MIN_SIDE: usize = 5;
/// The least side at which a shape with no lattice is unlikely to be just one obstacle.
const MIN_SIDE_FOR_ROOMS: usize = 7;
/// Corridors and rooms take up at least so many in a hundred of the cells inside an outer wall.
const MIN_FLOOR_PERCENT: usize = 40;

/// Whether so many cells, of so many along the border, make an outer wall.
pub(super) fn encloses(walls: usize, border: usize) -> bool {
    border >= 8 && border - walls <= MAX_OPEN_BORDER.max(border / 16).min(border / 4)
}

/// Whether the floor inside an outer wall is one system of corridors, and fills it as a maze's does.
pub(super) fn is_corridors(grid: &Grid) -> bool {
    let (open, side) = (grid.open_plane().count_ones(), grid.rows().min(grid.cols()));
    side >= MIN_SIDE
        && open as u64 * 100
            >= ((grid.rows() - 2) * (grid.cols() - 2)) as u64 * MIN_FLOOR_PERCENT as u64
        && trail::is_one_piece(grid, grid.open_plane())
        && floor::is_narrow(grid, open)
}

/// For a matrix read with 1 or `true` as wall. `walls` and `floors` are how it spells them.
pub(super) fn of_numbers(
    reading: Reading,
    walls: &[&str],
    floors: &[&str],
    context: Context,
) -> Vec<Proposal> {
    let short = |symbols: &[&str], digit: &str| match symbols {
        [word] if word.starts_with(char::is_alphabetic) => (*word).to_owned(),
        _ => digit.to_owned(),
    };
    let (wall, floor) = (short(walls, "1"), short(floors, "0"));
    // Programs use `true` for a wall about as often as for a way.
    let basis = if wall == "1" { Basis::Convention } else { Basis::Guess };
    propose(reading, [&wall, &floor], basis, context)
}

/// `presumed` has the first of `symbols` as wall and the second as floor.
pub(super) fn propose(
    mut presumed: Reading,
    [wall, floor]: [&str; 2],
    basis: Basis,
    context: Context,
) -> Vec<Proposal> {
    let is_walled = is_enclosed(&presumed.grid);
    let verdict = match is_walled {
        true if !has_corner_mark(&presumed) => Verdict::Presumed,
        true => match by_route(&presumed, context) {
            Some(Verdict::Inverse) => Verdict::Inverse,
            _ => Verdict::Presumed,
        },
        false if context.stated.is_zero_wall && floor == "0" => Verdict::Inverse,
        false => by_route(&presumed, context).unwrap_or_else(|| weigh(&presumed, context)),
    };
    let proposal = |mut reading: Reading, [wall, floor]: [&str; 2], basis| {
        let name = format!("{} as wall and {} as floor", named(wall), named(floor));
        let note = words(format!("read {name}; if it is the other way round, give "));
        reading.notes.push(Note::guess(note + Setting::Wall(Some(floor.into()))));
        let settings = vec![Setting::Wall(Some(wall.into()))];
        Proposal { settings, ..Proposal::new(format!("a maze with {name}"), basis, Ok(reading)) }
    };
    let inverse = |basis| proposal(inverted(&presumed), [floor, wall], basis);
    match verdict {
        Verdict::Inverse => vec![inverse(Basis::Guess)],
        Verdict::Either => vec![inverse(basis), proposal(presumed, [wall, floor], basis)],
        Verdict::Presumed => {
            let corners = [Cell::new(0, 0), presumed.grid.cell(presumed.grid.cells() - 1)];
            let is_leaky = ring(&presumed.grid, 0)
                .filter(|&cell| presumed.grid.is_open(cell))
                .nth(2)
                .is_some();
            if is_leaky && !corners.iter().any(|&corner| presumed.grid.is_open(corner)) {
                presumed.marks.suggestion = vec![Setting::Wall(Some(floor.into()))];
            }
            vec![proposal(
                presumed,
                [wall, floor],
                if is_walled { Basis::Convention } else { basis },
            )]
        }
    }
}

enum Verdict {
    Presumed,
    Inverse,
    Either,
}

/// No outer wall has a mark in its corner, where nothing could reach it.
fn has_corner_mark(Reading { grid, marks, .. }: &Reading) -> bool {
    let is_corner = |cell: &Cell| {
        [0, grid.rows() - 1].contains(&cell.row) && [0, grid.cols() - 1].contains(&cell.col)
    };
    marks.start.iter().chain(&marks.goals).any(is_corner)
}

/// A verdict for ends that lie on the presumed walls, or that the file marks and those cut off.
fn by_route(presumed: &Reading, context: Context) -> Option<Verdict> {
    let Reading { marks, .. } = presumed;
    let is_marked = marks.start.is_some() && !marks.goals.is_empty();
    let needs_ends = context.options.is_free != [true; 2];
    let is_cut_off = match (is_marked || needs_ends).then(|| context.joins_ends(presumed))? {
        Some(false) if is_marked => true,
        None => false,
        Some(_) => return None,
    };
    match floor::evidence(&inverted(presumed), presumed, context) {
        Evidence::None => None,
        // Inside a border of the presumed floor, the shape says more.
        Evidence::Likely if is_cut_off && is_enclosed(&inverted(presumed).grid) => None,
        Evidence::Likely if is_cut_off => Some(Verdict::Either),
        _ => Some(Verdict::Inverse),
    }
}

fn weigh(presumed: &Reading, context: Context) -> Verdict {
    let grid = &presumed.grid;
    let side = grid.rows().min(grid.cols());
    let is_marked = |cell: &Cell| {
        presumed.marks.start == Some(*cell) || presumed.marks.goals.first() == Some(cell)
    };
    let rim = ring(grid, 0).filter(|cell| grid.is_open(*cell) && !is_marked(cell)).count();
    let inside = grid.rows().saturating_sub(2) * grid.cols().saturating_sub(2);
    let walls = grid.cells() - grid.open_plane().count_ones();
    if side < MIN_SIDE
        || !encloses(rim, ring(grid, 0).count())
        || (walls as u64 + 2) * 100 < inside as u64 * MIN_FLOOR_PERCENT as u64
    {
        // Ends that the file gives in numbers lie on its floor.
        let is_shown = context.stated.has_ends()
            && context.joins_ends(presumed).is_none()
            && context.joins_ends(&inverted(presumed)) == Some(true)
            && context.options.from.or(context.options.to).is_none();
        return if is_shown { Verdict::Inverse } else { Verdict::Presumed };
    }
    let inverse = inverted(presumed);
    let (floor, is_sealed) = (&inverse.grid, rim == ring(grid, 0).count());
    let is_padded = is_sealed
        && side >= MIN_SIDE_FOR_ROOMS
        && ring(grid, 1).filter(|&cell| grid.is_open(cell)).count() <= 2;
    let is_one = trail::is_one_piece(floor, floor.open_plane());
    let is_corridors = is_one && floor::is_narrow(floor, walls);
    let has_fork = || (0..floor.cells()).any(|at| floor.exits(at).count_ones() > 2);
    let has_ends = presumed.marks.start.is_some() && !presumed.marks.goals.is_empty()
        || context.stated.has_ends()
        || context.options.from.and(context.options.to).is_some();
    // Obstacles on open ground are many, or cover less of it than rooms would.
    let is_scattered = !is_corridors && (2 * walls < inside || !is_one && !has_ends);
    match (context.joins_ends(presumed), context.joins_ends(&inverse)) {
        // An outer wall with an opening that leads to no end may be a rim with obstacles on it.
        (Some(false), Some(true)) if has_stray_opening(presumed) => Verdict::Either,
        (Some(false) | None, Some(true)) if has_ends => Verdict::Inverse,
        _ if is_padded => Verdict::Presumed,
        (Some(true), _) if is_scattered => Verdict::Presumed,
        (_, Some(true)) if is_corridors && (side >= MIN_SIDE_FOR_ROOMS || has_posts(floor)) => {
            Verdict::Inverse
        }
        (_, Some(true)) if side >= MIN_SIDE_FOR_ROOMS || is_corridors && has_fork() => {
            Verdict::Either
        }
        (_, None) if is_corridors && is_sealed && !has_ends && has_posts(floor) => Verdict::Inverse,
        _ => Verdict::Presumed,
    }
}

/// Whether both ends are marked, and a presumed wall on the border is beside neither.
fn has_stray_opening(Reading { grid, marks, .. }: &Reading) -> bool {
    let ends = || marks.start.iter().chain(&marks.goals);
    let is_near =
        |cell: Cell, end: &Cell| cell.row.abs_diff(end.row) + cell.col.abs_diff(end.col) == 1;
    marks.start.is_some()
        && !marks.goals.is_empty()
        && ring(grid, 0).any(|cell| !grid.is_open(cell) && !ends().any(|end| is_near(cell, end)))
}

/// The same marks and costs, with wall and floor exchanged.
fn inverted(reading: &Reading) -> Reading {
    let Reading { grid, marks, .. } = reading;
    let mut open = Bits::from_words(grid.cells(), |at| !grid.open_plane().window(at));
    marks.start.iter().chain(&marks.goals).for_each(|&end| open.set(grid.index(end), true));
    marks.costs.iter().flat_map(|costs| costs.given()).for_each(|(at, _)| open.set(at, true));
    Reading { grid: Grid::from_open(grid.rows(), grid.cols(), open), ..reading.clone() }
}

fn is_enclosed(grid: &Grid) -> bool {
    encloses(ring(grid, 0).filter(|&cell| !grid.is_open(cell)).count(), ring(grid, 0).count())
}

/// The cells that lie `depth` in from the border. The grid has some that deep.
fn ring(grid: &Grid, depth: usize) -> impl Iterator<Item = Cell> {
    let (bottom, right) = (grid.rows() - 1 - depth, grid.cols() - 1 - depth);
    (depth..=bottom).flat_map(move |row| {
        let step = if row == depth || row == bottom { 1 } else { (right - depth).max(1) };
        (depth..=right).step_by(step).map(move |col| Cell::new(row, col))
    })
}

/// Whether cells with an even row and column are walls, and those with both odd are open.
fn has_posts(grid: &Grid) -> bool {
    (0..grid.rows()).all(|row| {
        (row % 2..grid.cols()).step_by(2).all(|col| grid.is_open((row, col)) == (row % 2 == 1))
    })
}
