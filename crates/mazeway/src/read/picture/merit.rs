//! How much like a maze a reading is.
//!
//! The pixels cannot tell walls from passages: a maze and its negative explain them equally well.
//! But a maze has an outer wall with few openings, its floor hangs together, and its ends are joined.

use std::cell::OnceCell;

use super::border::{self, Corners};
use super::sample::Sample;
use super::texture;
use crate::read::ends;
use crate::read::options::Options;
use crate::{Cell, Direction, Grid, Solver};

/// Past this many cells, comparing readings costs seconds, and a plausible first one is taken.
const MANY_CELLS: usize = 1 << 21;

/// A passage of up to this many cells may run round a small maze by chance.
const SHORT_RING: usize = 20;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Ends {
    /// The marks or the doors are joined.
    Joined,
    /// The user's ends or the corners are joined, as they may be round the outside of anything.
    JoinedAnyhow,
    Unknown,
    CutOff,
    /// The user's ends are not on the floor.
    Misplaced,
}

pub(super) struct Merit {
    pub(super) ends: Ends,
    /// Whether there is an outer wall with at most two openings.
    is_enclosed: bool,
    /// Whether that wall could be just the page: it has no opening, and nothing else is round it.
    is_wall_unseen: bool,
    is_lines: bool,
    has_thin_walls: bool,
    has_thick_lines: bool,
    /// Whether the border is all floor with nothing on it, as an outer wall is in the negative.
    has_idle_rim: bool,
    /// Whether the outer wall is just a frame, with an empty passage inside it and then a wall.
    pub(super) is_framed: bool,
    /// The same with a wide passage, as a thick outer wall is in the negative.
    is_widely_framed: bool,
    /// Whether the marks stand where a maze of corridors has its posts.
    has_marks_on_posts: bool,
    /// The share of the area that is wall.
    wall_share: f64,
    grid: Grid,
    cohesion: OnceCell<f64>,
}

impl Merit {
    /// `is_set_off` says that something other than the walls' colour surrounds the maze.
    pub(super) fn of(sample: &Sample, is_set_off: bool, options: &Options) -> Self {
        let (reading, spread) = (&sample.reading, sample.lattice.spread());
        let (grid, doors) = (&reading.grid, sample.doors.as_ref().map(Vec::len));
        let is_given = options.from.is_some() || options.to.is_some();
        let ends = match ends::choose(reading, options) {
            Ok(ends) => match Solver::new(grid).nearest(ends.start, &ends.goals) {
                Ok(None) => Ends::CutOff,
                _ if !is_given && (reading.marks.start.is_some() || doors == Some(2)) => {
                    Ends::Joined
                }
                _ => Ends::JoinedAnyhow,
            },
            Err(_) if options.from.iter().chain(&options.to).any(|&end| !grid.is_open(end)) => {
                Ends::Misplaced
            }
            Err(_) => Ends::Unknown,
        };
        let marks = Vec::from_iter(reading.marks.start.iter().chain(&reading.marks.goals).copied());
        let is_lines = reading.doors.is_some();
        let floor @ [first, last] = border::floor_corners(grid);
        let beyond = [first.row, first.col, grid.rows() - 1 - last.row, grid.cols() - 1 - last.col];
        let is_wall_thick = spread > 0.8 || beyond.iter().any(|&cells| cells > 1);
        let open_share = grid.open_plane().count_ones() as f64 / grid.cells() as f64;
        Self {
            ends,
            is_enclosed: doors.is_some_and(|doors| doors <= 2),
            is_wall_unseen: doors == Some(0) && (!is_set_off || is_wall_thick),
            has_thick_lines: is_lines && spread >= 0.5,
            has_idle_rim: !is_lines
                && marks.is_empty()
                && border::blocked_share(grid, border::whole(grid)) == 0.0,
            is_lines,
            has_thin_walls: is_lines
                && spread < 0.5
                && open_share > 0.6
                && doors.is_none_or(|doors| doors <= (grid.rows() + grid.cols()) / 8 + 2),
            is_framed: match is_lines {
                true => doors.is_some_and(|doors| has_free_rim(grid, &marks, doors > 0)),
                false => {
                    doors == Some(0)
                        && has_free_ring(grid, floor)
                        && (marks.is_empty() || border::ring(floor).count() > SHORT_RING)
                }
            },
            is_widely_framed: doors == Some(0) && !is_lines && has_wide_ring(grid, floor),
            has_marks_on_posts: !is_lines && are_on_posts(grid, &marks, &sample.spotted),
            wall_share: 1.0 - open_share * if is_lines { 1.0 - spread } else { 1.0 },
            grid: grid.clone(),
            cohesion: OnceCell::new(),
        }
    }

    /// Whether no other reading need be looked for.
    pub(super) fn is_convincing(&self, is_first_choice: bool) -> bool {
        let is_sound = !self.is_framed && !self.has_marks_on_posts && self.ends != Ends::Misplaced;
        let is_evident = self.is_enclosed && (self.has_thin_walls || !self.is_wall_unseen);
        match () {
            () if !is_sound || self.is_widely_framed && !is_first_choice => false,
            () if self.has_thick_lines => {
                is_evident && self.ends == Ends::Joined && self.cohesion() >= 0.9
            }
            () if is_first_choice && self.grid.cells() > MANY_CELLS => {
                is_evident || self.wall_share < 0.55 && self.ends != Ends::CutOff
            }
            () => {
                is_evident
                    && (is_first_choice
                        || self.has_thin_walls
                        || self.ends == Ends::Joined && self.cohesion() >= 0.9)
            }
        }
    }

    /// Whether a reading that is not the first choice is good enough to be weighed at all.
    pub(super) fn is_plausible(&self) -> bool {
        let cohesion = self.cohesion();
        match () {
            () if self.ends == Ends::Misplaced || self.has_marks_on_posts => false,
            () if self.is_widely_framed => false,
            () if self.has_thin_walls => self.is_enclosed || cohesion >= 0.9,
            () if self.is_wall_unseen => cohesion >= 0.9 && self.ends != Ends::CutOff,
            () if self.is_lines && !self.is_enclosed => false,
            () if self.is_enclosed => cohesion >= 0.45 && self.wall_share < 0.9,
            () => {
                self.wall_share < 0.6
                    && cohesion >= if self.ends == Ends::CutOff { 0.8 } else { 0.6 }
            }
        }
    }

    /// Whether even the first choice is too unlike a maze: thick lines that shut in all its floor.
    pub(super) fn is_absurd(&self) -> bool {
        self.has_marks_on_posts && self.is_framed
            || self.has_thick_lines
                && self.is_wall_unseen
                && self.wall_share > 0.8
                && self.ends != Ends::Joined
    }

    /// Whether lines cut the floor into scraps, as the ruling of squared paper would.
    pub(super) fn is_ruled(&self) -> bool {
        self.is_lines && self.cohesion() < 0.25
    }

    /// Higher is likelier. A difference of less than one decides nothing.
    pub(super) fn score(&self) -> f64 {
        let cohesion = self.cohesion();
        let evidence = [
            (self.is_enclosed, 2.0),
            (cohesion > 0.98, 1.0),
            (self.has_idle_rim, -2.0),
            (self.has_thin_walls, 3.0),
            (self.is_framed, -2.5),
            (self.has_marks_on_posts, -4.0),
            (self.wall_share > if self.is_enclosed { 0.75 } else { 0.55 }, -1.5),
            (self.ends == Ends::Joined, 2.0),
            (self.ends == Ends::JoinedAnyhow, 1.0),
            (self.ends == Ends::CutOff, -1.0),
            (self.ends == Ends::Misplaced, -3.0),
        ];
        3.0 * cohesion
            + evidence.iter().filter(|(holds, _)| *holds).map(|(_, weight)| weight).sum::<f64>()
    }

    fn cohesion(&self) -> f64 {
        *self.cohesion.get_or_init(|| texture::cohesion(&self.grid))
    }
}

/// Whether the blocks would be one system of corridors, inside an outer wall with two openings.
pub(super) fn is_negative(grid: &Grid) -> bool {
    let on_border = border::ring(border::whole(grid)).filter(|&cell| !grid.is_open(cell)).count();
    on_border == 2
        && Grid::from_fn(grid.rows(), grid.cols(), |cell| !grid.is_open(cell)).is_ok_and(|it| {
            3 * it.open_plane().count_ones() > it.cells() && texture::cohesion(&it) > 0.98
        })
}

/// Whether the border cells of a maze in lines are one unmarked passage, mostly walled off.
/// Behind doors it is a maze's own outermost passage, unless nothing at all breaks it.
fn has_free_rim(grid: &Grid, marks: &[Cell], has_doors: bool) -> bool {
    let ring = Vec::from_iter(border::ring(border::whole(grid)));
    let exits =
        |cell: Cell| Direction::ALL.into_iter().filter(move |&way| grid.can_move(cell, way));
    let breaks =
        ring.windows(2).filter(|pair| exits(pair[0]).all(|way| pair[0].step(way) != pair[1]));
    let inlets = ring.iter().filter(|&&cell| exits(cell).count() > 2).count();
    let is_marked = marks.iter().any(|mark| ring.contains(mark));
    !ring.is_empty()
        && breaks.count() <= if has_doors || ring.len() < SHORT_RING { 0 } else { 2 }
        && (has_doors || inlets * 4 < ring.len())
        && !is_marked
}

/// Whether the outermost floor is one passage that runs nearly all the way round a wall.
fn has_free_ring(grid: &Grid, floor @ [first, last]: Corners) -> bool {
    let breaks = border::ring(floor).filter(|&cell| !grid.is_open(cell)).count();
    let inside = [
        Cell::new(first.row + 1, first.col + 1),
        Cell::new(last.row.max(1) - 1, last.col.max(1) - 1),
    ];
    breaks <= 2 && border::blocked_share(grid, inside) >= 0.6
}

/// The same for a passage that is several cells wide.
fn has_wide_ring(grid: &Grid, [first, last]: Corners) -> bool {
    let depths = 0..last.row.saturating_sub(first.row).min(last.col.saturating_sub(first.col)) / 2;
    let rings = depths.map(|depth| {
        [
            Cell::new(first.row + depth, first.col + depth),
            Cell::new(last.row - depth, last.col - depth),
        ]
    });
    let mut shares = rings.map(|ring| border::blocked_share(grid, ring)).enumerate();
    shares.find(|&(_, share)| share > 0.0).is_some_and(|(depth, share)| depth > 1 && share >= 0.6)
}

/// Whether every unmarked cell an even number of rows and columns away from the marks is blocked,
/// which is so in the negative of a maze of corridors.
fn are_on_posts(grid: &Grid, marks: &[Cell], spotted: &[Cell]) -> bool {
    let is_inner = |mark: &&Cell| {
        (1..grid.rows() - 1).contains(&mark.row) && (1..grid.cols() - 1).contains(&mark.col)
    };
    let Some(&Cell { row, col }) = marks.iter().find(is_inner) else { return false };
    let inner = |from: usize, count: usize| (2 - from % 2..count.saturating_sub(1)).step_by(2);
    let cells = inner(row, grid.rows())
        .flat_map(|row| inner(col, grid.cols()).map(move |col| Cell::new(row, col)));
    let mut others = cells.filter(|cell| spotted.binary_search(cell).is_err());
    others.clone().nth(6).is_some() && others.all(|cell| !grid.is_open(cell))
}
