//! Reading the lines between cells as walls, openings or mere grid lines.

use std::ops::Range;

use super::leftovers::Leftovers;
use super::segments::{Measure, Segment, Segments};
use super::spots::spot_at;
use super::texture;
use crate::{Cell, Direction, Grid};

/// Ink, out of 255, by which walls must stand out from the lightest line, such as a grid line.
const WALL_CONTRAST: f64 = 80.0;
/// A line with more ink than this is a wall with a door in it, unless it is thinner than the walls.
const DARKEST_OPEN: f64 = 160.0;
/// Shares of the way from an open line to a wall that are neither.
const UNCLEAR: Range<f64> = 0.42..0.58;
/// How many times as thick as a grid line of the same colour a wall must be.
const THICKER: f64 = 2.4;
/// The ink of the faintest grid line: less would take JPEG's noise for one.
const FAINTEST_LINE: f64 = 16.0;
/// Lines clear of all marks that are enough to judge the others by, among blocks and without them.
const ENOUGH_LINES: [usize; 2] = [4, 12];

/// What the lines between open cells show.
pub(super) enum Lines {
    /// Nothing, or all the same grid line: only blocks bar the way.
    Bare,
    Ruled,
    Walls(Walls),
}

pub(super) struct Walls {
    pub(super) grid: Grid,
    /// The cell behind each opening in the outer wall, by the side that it is on.
    pub(super) doors: [Vec<Cell>; 4],
    /// Whether a line in the walls' ink runs from cell to cell.
    pub(super) is_crossed: bool,
}

/// The amounts of an open line and of a wall.
#[derive(Clone, Copy)]
struct Scale {
    measure: Measure,
    open: f64,
    wall: f64,
}

impl Scale {
    fn share(self, amount: f64) -> f64 {
        (amount - self.open) / (self.wall - self.open)
    }
}

impl Segments<'_> {
    pub(super) fn lines(&self, leftovers: &mut Leftovers) -> Lines {
        // The outline of a mark is no sign that there are walls, nor is a route's between blocks.
        let is_flush = self.lattice.spread() * self.lattice.pitch() <= 0.5;
        let has_blocks = texture::has_many_blocks(self.floor);
        let skips_marks =
            self.spots.len() <= 2 && self.floor.cells() >= 30 || is_flush && has_blocks;
        let range = |measure| {
            let inner = self.between(true).filter(Segment::is_inner);
            let inner = inner.filter(|&segment| !skips_marks || self.is_clear(segment));
            let means = inner.filter_map(|segment| self.mean(segment, measure));
            means.fold((f64::MAX, 0.0_f64), |(low, high), mean| (mean.min(low), mean.max(high)))
        };
        let (open, wall) = range(Measure::Darkness);
        let scale = if wall - open >= WALL_CONTRAST && open <= DARKEST_OPEN {
            Scale { measure: Measure::Darkness, open, wall }
        } else if open < WALL_CONTRAST || open > wall {
            self.check_colours(leftovers);
            return Lines::Bare;
        } else {
            let (open, wall) = range(Measure::Thickness);
            if wall < THICKER * open {
                return Lines::Ruled;
            }
            Scale { measure: Measure::Thickness, open, wall }
        };
        if self.is_ruling(scale) {
            Lines::Ruled
        } else {
            Lines::Walls(self.walls(scale, leftovers))
        }
    }

    fn is_clear(&self, segment: Segment) -> bool {
        self.spots_beside(segment).next().is_none()
    }

    /// Whether the lines are those of squared paper, though they differ: a route paints over some,
    /// and scaling makes some fainter than others. Then none is missing where nothing covers it, and
    /// the dark ones make no maze.
    fn is_ruling(&self, scale: Scale) -> bool {
        let has_blocks = texture::has_many_blocks(self.floor);
        let clear = || self.between(true).filter(|&line| line.is_inner() && self.is_clear(line));
        let is_missing = |&line: &Segment| {
            self.mean(line, Measure::Darkness).is_some_and(|ink| ink < FAINTEST_LINE)
        };
        let tolerated = self.floor.cells() / if has_blocks { 12 } else { 100 };
        if clear().filter(is_missing).nth(tolerated).is_some() {
            return false;
        }
        let is_dark =
            |line| self.mean(line, scale.measure).is_some_and(|ink| scale.share(ink) > 0.5);
        // For each line of the lattice, its light segments and its dark ones.
        let mut tallies = self.lattice.0.each_ref().map(|axis| vec![[0_usize; 2]; axis.count]);
        for line in clear() {
            tallies[line.axis][line.index[line.axis]][usize::from(is_dark(line))] += 1;
        }
        let sum =
            |part: fn(&[usize; 2]) -> usize| tallies.iter().flatten().map(part).sum::<usize>();
        let (light, dark) = (sum(|tally| tally[0]), sum(|tally| tally[1]));
        let odd = sum(|tally| tally[0].min(tally[1]));
        let cuts_floor_up = || {
            let is_wall = |a: Cell, b: Cell| is_dark(self.before(b, usize::from(a.row != b.row)));
            texture::cohesion(&self.floor.clone().with_walls(is_wall)) < 0.5
        };
        let is_faint = matches!(scale.measure, Measure::Darkness) && scale.wall < DARKEST_OPEN;
        let is_by_lines = odd * 8 <= light + dark;
        light + dark >= ENOUGH_LINES[usize::from(!has_blocks)]
            && (light * 9 <= dark
                || if has_blocks {
                    is_faint || is_by_lines
                } else {
                    is_by_lines && cuts_floor_up()
                })
    }

    /// The lines between blocks must be all light or all dark, as grid lines would be.
    pub(super) fn check_blocks(&self, leftovers: &mut Leftovers) {
        let is_light = |segment: Segment| {
            let [across, along] = self.ranges(segment);
            let middle = along.start.midpoint(along.end);
            across.into_iter().any(|at| self.amount(segment, at, middle) < 128)
        };
        let lines = || self.between(false).filter(Segment::is_inner);
        let are_light = 2 * lines().filter(|&segment| is_light(segment)).count() > lines().count();
        for segment in lines().filter(|&segment| is_light(segment) != are_light) {
            leftovers.add(|| self.fault(segment, "is unlike the others between blocks"));
        }
    }

    /// Lines in another colour are a grid if they are everywhere, and else may be walls.
    fn check_colours(&self, leftovers: &mut Leftovers) {
        let (mut plain, mut coloured, mut first) = (0, 0, None);
        for segment in
            self.between(true).take_while(|_| !self.ink.is_plain).filter(Segment::is_inner)
        {
            match self.mean(segment, Measure::Darkness) {
                _ if segment
                    .cells
                    .iter()
                    .flatten()
                    .any(|&cell| spot_at(self.spots, cell).is_some()) => {}
                Some(darkness) if darkness > 127.0 => {}
                _ if !self.is_coloured(segment) => plain += 1,
                _ => (coloured, first) = (coloured + 1, first.or(Some(segment))),
            }
        }
        if let Some(segment) = first.filter(|_| coloured < 4 * plain) {
            leftovers.doubt(|| self.fault(segment, "has another colour than the walls"));
        }
    }

    fn walls(&self, scale: Scale, leftovers: &mut Leftovers) -> Walls {
        self.check_colours(leftovers);
        let (mut doors, mut is_crossed) = (<[Vec<Cell>; 4]>::default(), false);
        for segment in self.between(true) {
            if let [Some(cell), None] | [None, Some(cell)] = segment.cells
                && !self.is_wall(segment, scale, &mut false, leftovers)
            {
                let is_first = segment.cells[0].is_none();
                let side = [[Direction::Right, Direction::Left], [Direction::Down, Direction::Up]];
                doors[side[segment.axis][usize::from(is_first)] as usize].push(cell);
            }
        }
        let grid = self.floor.clone().with_walls(|a, b| {
            let segment = self.before(b, usize::from(a.row != b.row));
            leftovers.are_too_many() || self.is_wall(segment, scale, &mut is_crossed, leftovers)
        });
        self.check_posts(&grid, leftovers);
        Walls { grid, doors, is_crossed }
    }

    fn is_wall(
        &self,
        segment: Segment,
        scale: Scale,
        is_crossed: &mut bool,
        leftovers: &mut Leftovers,
    ) -> bool {
        let joins_spots = || self.spots_beside(segment).count() == 2;
        let Some(mean) = self.mean(segment, scale.measure).map(|mean| scale.share(mean)) else {
            if segment.is_inner() && !joins_spots() {
                leftovers.doubt(|| self.fault(segment, "is hidden by a mark"));
            }
            return false;
        };
        let [across, mut along] = self.ranges(segment);
        // Where edges are exact, even a narrow hole at the end of a wall is no accident.
        if (self.ink.is_crisp || self.ink.is_clean) && mean > 0.5 {
            let band = self.length(segment);
            along = along.start.min((band.start + 1.5) as usize)
                ..along.end.max((band.end - 0.6) as usize);
        }
        let share =
            |at| self.step(segment, &across, at, scale.measure).map(|amount| scale.share(amount));
        let (least, most) = along
            .clone()
            .filter_map(share)
            .fold((1.0, 0.0), |(low, high), share| (share.min(low), share.max(high)));
        let is_broken = least < 0.15 && most > 0.75;
        if !is_broken && !UNCLEAR.contains(&mean) {
            return mean > 0.5;
        }
        // The tip of a thicker wall may reach a little way into an opening.
        let tip = along.len().div_ceil(8);
        if mean < 0.3
            && (along.start + tip..along.end - tip).filter_map(share).all(|share| share < 0.15)
        {
            return false;
        }
        let ends = [along.start, along.end - 1].map(|at| share(at).unwrap_or(0.0));
        let is_marked = self.spots_beside(segment).any(|spot| !spot.is_ink);
        match ends.map(|end| end > 0.5) {
            // An arrow through an opening, or a route.
            [false, false] if is_broken && !segment.is_inner() => return false,
            [false, false] if is_broken && joins_spots() => *is_crossed = true,
            // A mark may nibble at a wall.
            [true, true] if is_marked && mean > 0.7 => return true,
            _ => leftovers.add(|| self.fault(segment, "is only half there")),
        }
        mean > 0.5 && ends.iter().any(|&end| end > 0.5)
    }

    /// Where lines are wide, a gap between two walls in line would be a way through.
    fn check_posts(&self, grid: &Grid, leftovers: &mut Leftovers) {
        let [across, down] = &self.lattice.0;
        for row in (1..grid.rows()).take_while(|_| self.lattice.spread() > 0.22) {
            for col in 1..grid.cols() {
                let is_shut = |cell: (usize, usize), way| !grid.can_move(cell, way);
                let arms = [
                    [
                        is_shut((row - 1, col), Direction::Left),
                        is_shut((row, col), Direction::Left),
                    ],
                    [is_shut((row, col - 1), Direction::Up), is_shut((row, col), Direction::Up)],
                ];
                let is_needed = arms.contains(&[true; 2])
                    || self.lattice.spread() > 0.5 && arms != [[false; 2]; 2];
                let (x, y) = (across.cut(col) as usize, down.cut(row) as usize);
                if is_needed && self.ink.at(x, y) < 40 {
                    leftovers.add(|| format!("the wall at pixel x={x}, y={y} has a hole"));
                }
            }
        }
    }
}
