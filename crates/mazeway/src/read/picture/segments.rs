//! The places for walls between cells, and how much ink lies on each.

use std::ops::Range;

use super::ink::{Ink, OTHER};
use super::lattice::{Lattice, inside};
use super::spots::{Spot, spot_at};
use crate::{Cell, Direction, Grid};

/// The ink of a margin that could pass for a wall, but is told from one.
const GREY_MARGIN: Range<u8> = 40..170;
/// Ink by which JPEG and scaling overshoot a colour at its edge.
const RINGING: u8 = 35;
/// A mark with less ink than this is told from a wall by brightness alone.
const PALE_MARK: u8 = 190;
/// Ink by which a wall must exceed the mark beside it: less takes the mark's rim for a wall.
const PAST_MARK: u8 = 25;

pub(super) struct Segments<'a> {
    pub(super) ink: &'a Ink<'a>,
    pub(super) lattice: &'a Lattice,
    pub(super) floor: &'a Grid,
    pub(super) spots: &'a [Spot],
    /// The ink that the colour round the maze amounts to.
    pub(super) margin: Option<u8>,
}

/// The place for a wall on the left of a cell (axis 0) or above it (axis 1).
#[derive(Clone, Copy)]
pub(super) struct Segment {
    pub(super) axis: usize,
    /// The column and row of that cell, which may be just off the grid.
    pub(super) index: [usize; 2],
    /// The cells on its two sides; `None` is outside the maze.
    pub(super) cells: [Option<Cell>; 2],
    /// Ink up to this amount may belong to a pale mark beside it.
    pale: u8,
    /// Whether JPEG or scaling may have smeared a mark beside it over the line.
    may_be_smeared: bool,
}

/// How the ink across a line is summed up.
#[derive(Clone, Copy)]
pub(super) enum Measure {
    Darkness,
    Thickness,
}

impl Segment {
    pub(super) fn is_inner(&self) -> bool {
        self.cells.iter().all(Option::is_some)
    }

    /// The pixel at these places across the line and along it.
    fn pixel(&self, across: usize, along: usize) -> (usize, usize) {
        if self.axis == 0 { (across, along) } else { (along, across) }
    }
}

impl Segments<'_> {
    pub(super) fn before(&self, cell: Cell, axis: usize) -> Segment {
        let other = cell.step([Direction::Left, Direction::Up][axis]);
        let cells = [other, cell].map(|cell| self.floor.contains(cell).then_some(cell));
        let segment =
            Segment { axis, index: [cell.col, cell.row], cells, pale: 0, may_be_smeared: false };
        // A route drawn as a line keeps clear of the walls, so ink beside it is theirs.
        let wide = self.spots_beside(segment).filter(|spot| spot.is_full || self.spots.len() <= 2);
        let amounts = wide.map(|spot| self.ink.scheme.raw_amount(spot.colour));
        let pale = amounts.filter(|&amount| amount < PALE_MARK).max();
        Segment {
            pale: pale.map_or(0, |amount| amount + PAST_MARK),
            may_be_smeared: !self.ink.is_clean && self.spots_beside(segment).next().is_some(),
            ..segment
        }
    }

    /// Every place for a wall that has only open cells beside it, or only blocks.
    pub(super) fn between(&self, is_open: bool) -> impl Iterator<Item = Segment> {
        let floor = self.floor;
        let along = move |axis: usize| {
            let cells = move |row| (0..floor.cols() + 1 - axis).map(move |col| Cell::new(row, col));
            (0..floor.rows() + axis).flat_map(cells).map(move |cell| self.before(cell, axis))
        };
        let is_wanted = move |segment: &Segment| {
            segment.cells.iter().flatten().all(|&cell| floor.is_open(cell) == is_open)
        };
        along(0).chain(along(1)).filter(is_wanted)
    }

    /// The line with a pixel to spare on each side, and the length of the cell but for its ends.
    pub(super) fn ranges(&self, segment: Segment) -> [Range<usize>; 2] {
        let axis = &self.lattice.0[segment.axis];
        let line = axis.line(segment.index[segment.axis]);
        let spare = ((axis.pitch - (line.end - line.start)) * 0.1).max(0.95);
        let across = (line.start - spare + 0.45) as usize..(line.end + spare + 0.5) as usize;
        [across, inside(self.length(segment))]
    }

    /// From one corner of the cell to the next.
    pub(super) fn length(&self, Segment { axis, index, .. }: Segment) -> Range<f64> {
        self.lattice.0[1 - axis].cell(index[1 - axis])
    }

    #[inline]
    pub(super) fn amount(&self, segment: Segment, across: usize, along: usize) -> u8 {
        let (x, y) = segment.pixel(across, along);
        match self.ink.at(x, y) {
            OTHER if segment.may_be_smeared => {
                self.tinted_wall(segment, across, along).unwrap_or(OTHER)
            }
            // A grey margin shows in a door, and is no wall there.
            amount
                if self.margin.is_some_and(|margin| {
                    GREY_MARGIN.contains(&margin)
                        && !segment.is_inner()
                        && amount <= margin + RINGING
                }) =>
            {
                0
            }
            amount => amount,
        }
    }

    /// The ink of a pixel in another colour, if it is a wall's: darker than the ground on both sides.
    fn tinted_wall(&self, segment: Segment, across: usize, along: usize) -> Option<u8> {
        let Ink { pixels, scheme, .. } = self.ink;
        let raw = |at: usize| {
            let (x, y) = segment.pixel(at, along);
            scheme.raw_amount(pixels.at(x.min(pixels.width - 1), y.min(pixels.height - 1)))
        };
        let reach = self.lattice.0[segment.axis].spread as usize + 2;
        let ground = raw(across.saturating_sub(reach)).max(raw(across + reach));
        Some(raw(across)).filter(|&amount| amount > ground.saturating_add(PAST_MARK).max(PALE_MARK))
    }

    /// The ink across the line at one step along it; `None` if another colour covers it there.
    /// Darkness is that of the darkest two neighbours, so that a thin line counts in full even where
    /// smoothing has spread it over two pixels.
    pub(super) fn step(
        &self,
        segment: Segment,
        across: &Range<usize>,
        along: usize,
        measure: Measure,
    ) -> Option<f64> {
        let is_thin = self.lattice.0[segment.axis].spread < 2.5;
        let (mut darkest, mut sum, mut last, mut is_covered) = (0, 0, 0, true);
        for amount in across.clone().map(|at| self.amount(segment, at, along)) {
            darkest = amount.saturating_add(if is_thin { last } else { 0 }).max(darkest);
            (sum, last, is_covered) =
                (sum + u32::from(amount), amount, is_covered && amount == OTHER);
        }
        // A mark comes in from the side, whereas a line rises and falls again.
        let amounts = || across.clone().map(|at| self.amount(segment, at, along));
        let is_pale = || segment.pale > 0 && amounts().all(|amount| amount <= segment.pale);
        let is_off_line = || {
            let cut = self.lattice.0[segment.axis].cut(segment.index[segment.axis]);
            let middle = [cut - 0.5, cut + 0.5].map(|at| self.amount(segment, at as usize, along));
            segment.may_be_smeared && middle.iter().all(|&amount| amount != OTHER && amount < 90)
        };
        let is_mark = (is_pale() || is_off_line())
            && amounts().take(1).chain([last]).any(|amount| {
                amount == OTHER
                    || u16::from(amount) * 4 >= u16::from(amounts().max().unwrap_or(0)) * 3
            });
        (!is_covered).then_some(match measure {
            _ if is_mark => 0.0,
            Measure::Darkness => darkest.into(),
            Measure::Thickness => sum.into(),
        })
    }

    /// `None` if another colour covers most of the line.
    pub(super) fn mean(&self, segment: Segment, measure: Measure) -> Option<f64> {
        let [across, along] = self.ranges(segment);
        let steps = along.clone().filter_map(|at| self.step(segment, &across, at, measure));
        let (count, sum) = steps.fold((0, 0.0), |(count, sum), amount| (count + 1, sum + amount));
        (5 * count > 2 * along.len()).then(|| sum / count as f64)
    }

    pub(super) fn spots_beside(&self, segment: Segment) -> impl Iterator<Item = &Spot> {
        let spots =
            segment.cells.into_iter().flatten().filter_map(|cell| spot_at(self.spots, cell));
        spots.filter(|spot| spot.is_centred)
    }

    /// Whether another colour runs the whole length of a line.
    pub(super) fn is_coloured(&self, segment: Segment) -> bool {
        let [across, mut along] = self.ranges(segment);
        along.all(|step| across.clone().any(|at| self.amount(segment, at, step) == OTHER))
    }

    pub(super) fn fault(&self, segment: Segment, what: &str) -> String {
        let [across, along] = self.ranges(segment);
        let (x, y) = segment.pixel(across.start, along.start);
        format!("the line at pixel x={x}, y={y} {what}")
    }
}
