//! The things on the floor, a cell at a time, and how they hang together. A list of spots is always
//! in reading order.

use super::border;
use super::palette::SAME_COLOUR;
use super::pixels::{Colour, distance};
use crate::read::reading::Marks;
use crate::{Cell, Direction, Grid, Solver};

/// Fewer spots than this may be marks, and say nothing of which colour is the wall.
const MANY_SPOTS: usize = 12;

/// Something on the floor of a cell.
#[derive(Clone, Copy, Debug)]
pub(super) struct Spot {
    pub(super) cell: Cell,
    pub(super) colour: Colour,
    /// Whether it is drawn as the walls are.
    pub(super) is_ink: bool,
    /// Whether it lies on the middle of the cell, and whether it fills the cell.
    pub(super) is_centred: bool,
    pub(super) is_full: bool,
    /// Whether its colour lies more to one side of the cell.
    pub(super) is_askew: bool,
    /// Whether the rest of the cell has the walls' colour.
    pub(super) is_on_wall: bool,
}

pub(super) fn spot_at(spots: &[Spot], cell: Cell) -> Option<&Spot> {
    find(spots, cell).map(|at| &spots[at])
}

/// Spots side by side.
pub(super) struct Blob {
    pub(super) spots: Vec<Spot>,
}

impl Blob {
    /// Whether it lies on the cell or next to it.
    pub(super) fn reaches(&self, cell: Cell) -> bool {
        self.spots.iter().any(|spot| spot.cell.moves_without_walls(cell) <= 1)
    }
}

fn find(spots: &[Spot], cell: Cell) -> Option<usize> {
    spots.binary_search_by_key(&cell, |spot| spot.cell).ok()
}

fn neighbours(grid: &Grid, spots: &[Spot], at: usize) -> impl Iterator<Item = usize> {
    let cell = spots[at].cell;
    let ways = Direction::ALL.into_iter().filter(move |&way| grid.can_move(cell, way));
    ways.filter_map(move |way| find(spots, cell.step(way)))
}

/// The spots that hang together across open sides, where `belong` allows.
pub(super) fn blobs(
    grid: &Grid,
    spots: &[Spot],
    belong: impl Fn(&Spot, &Spot) -> bool,
) -> Vec<Blob> {
    let (mut blobs, mut is_taken) = (Vec::new(), vec![false; spots.len()]);
    for first in 0..spots.len() {
        let (mut members, mut agenda) = (Vec::new(), vec![first]);
        while let Some(at) = agenda.pop() {
            if !std::mem::replace(&mut is_taken[at], true) {
                members.push(spots[at]);
                agenda.extend(
                    neighbours(grid, spots, at).filter(|&next| belong(&spots[at], &spots[next])),
                );
            }
        }
        members.sort_unstable_by_key(|spot| spot.cell);
        blobs.extend((!members.is_empty()).then_some(Blob { spots: members }));
    }
    blobs
}

/// The two spots with one neighbour, if every other has two.
pub(super) fn tips(grid: &Grid, spots: &[Spot]) -> Option<[Spot; 2]> {
    let mut odd = (0..spots.len())
        .filter(|&at| !spots[at].is_centred || neighbours(grid, spots, at).count() != 2);
    let tips = [odd.next()?, odd.next()?];
    let is_tip = |&at: &usize| spots[at].is_centred && neighbours(grid, spots, at).count() == 1;
    (odd.next().is_none() && tips.iter().all(is_tip)).then(|| tips.map(|at| spots[at]))
}

/// Whether letters or figures stand side by side along an edge that has no block.
pub(super) fn is_caption(grid: &Grid, spots: &[Spot]) -> bool {
    let is_letter =
        |cell| find(spots, cell).is_some_and(|at| spots[at].is_ink || !spots[at].is_centred);
    // Beside two marks in colour, even one such cell is a word.
    let has_marks = spots.iter().filter(|spot| !spot.is_ink && spot.is_centred).count() >= 2;
    let is_word = |cell| has_marks && find(spots, cell).is_some_and(|at| spots[at].is_ink);
    Direction::ALL.into_iter().map(|way| border::side(grid, way)).any(|side| {
        let mut pairs = side.clone().zip(side.clone().skip(1));
        side.clone().all(|cell| grid.is_open(cell))
            && pairs.any(|(first, second)| is_word(first) || is_letter(first) && is_letter(second))
    })
}

/// Whether ink stands on an edge that has no block, just outside an opening in a long wall.
pub(super) fn has_arrow(grid: &Grid, spots: &[Spot]) -> bool {
    Direction::ALL.into_iter().any(|way| {
        let side = border::side(grid, way);
        let is_open_behind = |cell: &Cell| grid.is_open(cell.step(way.opposite()));
        let is_ink = |cell| spot_at(spots, cell).is_some_and(|spot| spot.is_ink);
        side.clone().all(|cell| grid.is_open(cell))
            && side.clone().filter(is_open_behind).count() * 5 <= side.clone().count()
            && side.filter(is_open_behind).any(is_ink)
    })
}

/// Whether the spots would join the ends but for a wall between two of them.
pub(super) fn is_route_cut(grid: &Grid, spots: &[Spot], groups: &[Blob], ends: &[Cell]) -> bool {
    let &[start, goal] = ends else { return false };
    let is_whole = |group: &Blob| ends.iter().all(|&end| find(&group.spots, end).is_some());
    spots.len() > 2
        && grid.has_thin_walls()
        && !groups.iter().any(is_whole)
        && Grid::from_fn(grid.rows(), grid.cols(), |cell| find(spots, cell).is_some())
            .is_ok_and(|trail| matches!(Solver::new(&trail).shortest(start, goal), Ok(Some(_))))
}

/// Whether one of the few `blocks` among thin walls is a dark mark: it makes a second one, or a
/// route stops beside it with no mark of its own.
pub(super) fn may_be_mark(grid: &Grid, spots: &[Spot], blocks: usize) -> bool {
    let is_bare = |tip: &Spot| {
        spots.iter().filter(|spot| distance(spot.colour, tip.colour) < SAME_COLOUR).count() > 2
    };
    let is_by_block = |tip: &Spot| {
        let beside = Direction::ALL.map(|way| tip.cell.step(way));
        beside.iter().any(|&cell| grid.contains(cell) && !grid.is_open(cell))
    };
    let stops_short = |tips: [Spot; 2]| tips.iter().any(|tip| is_bare(tip) && is_by_block(tip));
    (1..=2).contains(&blocks)
        && (blocks + spots.len() == 2 || tips(grid, spots).is_some_and(stops_short))
}

/// Whether all the spots are ink in the first or the last row, as the letters of a title are.
pub(super) fn is_title(grid: &Grid, spots: &[Spot]) -> bool {
    let is_in = |row| spots.iter().all(|spot| spot.is_ink && spot.cell.row == row);
    spots.len() > 3 && (is_in(0) || is_in(grid.rows() - 1))
}

/// Whether filled cells far outnumber the blocks among the floor, so that they may be the walls.
pub(super) fn may_be_walls(grid: &Grid, spots: &[Spot]) -> bool {
    let filled = spots.iter().filter(|spot| spot.is_full).count();
    filled >= MANY_SPOTS && 4 * border::inner_blocks(grid) < filled
}

/// Whether a drawn route is longer than it need be. In a maze's negative it nearly always
/// is, since the walls beside it are floor there.
pub(super) fn is_detour(grid: &Grid, route: &[Spot], marks: &Marks) -> bool {
    let shortest = || Solver::new(grid).nearest(marks.start?, &marks.goals).ok()?;
    // A few spots may be only smears beside the route.
    route.len() >= MANY_SPOTS
        && shortest().is_some_and(|it| 20 * (it.moves() + 1) < 19 * route.len() as u64)
}
