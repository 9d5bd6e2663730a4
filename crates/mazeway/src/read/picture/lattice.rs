//! Pairing a way to cut the picture across with a way to cut it down.

use std::ops::Range;

use super::axis::{self, Axis, Evidence};
use super::edges::Edges;
use super::pixels::Area;
use crate::Cell;

/// Pitches that differ by less than this share are the same.
const SAME_PITCH: f64 = 0.06;
/// From this ratio of its sides on, a cell is oblong by design.
const OBLONG: f64 = 1.25;
/// The most by which one side of a cell may be longer than the other, and the same where most
/// lines show on both axes.
const MAX_STRETCH: [f64; 2] = [4.5, 16.5];
/// Lattices that are sampled for one set of edges, each at the cost of a pass over the picture.
const MAX_LATTICES: usize = 8;
/// The share of a cell's width left out on each side, where its neighbours' ink may reach.
const RIM: f64 = 0.15;

/// Blocks smaller than this, in pixels, could be the strokes of any drawing.
pub(super) const SMALL_BLOCK: f64 = 3.5;

/// Why a picture is refused when nothing more can be said.
pub(super) const UNEVEN: &str = "its walls lie on no lattice";

/// The axes across and down.
#[derive(Clone, Debug)]
pub(super) struct Lattice(pub(super) [Axis; 2]);

impl Lattice {
    /// A cell for each pixel.
    pub(super) fn of_pixels(area: &Area) -> Self {
        Self(area.each_ref().map(|side| Axis::filling(&real(side), side.len(), 0.0)))
    }

    /// Rows and columns.
    pub(super) fn size(&self) -> (usize, usize) {
        (self.0[1].count, self.0[0].count)
    }

    /// The finer of the two.
    pub(super) fn pitch(&self) -> f64 {
        self.0[0].pitch.min(self.0[1].pitch)
    }

    /// Whether cells are not square, and could be as well twice or three times as long on this axis.
    pub(super) fn is_free(&self, index: usize) -> bool {
        let [this, other] = [index, 1 - index].map(|index| &self.0[index]);
        let are_exact = this.evidence.is_exact && other.evidence.is_exact;
        this.pitch * OBLONG < other.pitch || are_exact && (this.pitch - other.pitch).abs() > 0.5
    }

    /// The width of a line as a share of the pitch; negative for light lines.
    pub(super) fn spread(&self) -> f64 {
        self.0.iter().map(|axis| axis.spread / axis.pitch).sum::<f64>() / 2.0
    }

    /// The pixels of a cell that its neighbours cannot reach.
    #[inline]
    pub(super) fn inside(&self, cell: Cell) -> Area {
        [inside(self.0[0].cell(cell.col)), inside(self.0[1].cell(cell.row))]
    }

    /// The pixels of the maze, with room for a thick outer wall.
    pub(super) fn extent(&self) -> Area {
        self.0.each_ref().map(|axis| {
            let slack = (axis.pitch / 2.0).max(2.0);
            (axis.line(0).start - slack) as usize..(axis.line(axis.count).end + slack) as usize + 1
        })
    }

    pub(super) fn place(&self, cell: Cell) -> String {
        let [across, down] = self.inside(cell);
        format!("pixel x={}, y={}", across.start, down.start)
    }
}

pub(super) fn real(pixels: &Range<usize>) -> Range<f64> {
    pixels.start as f64..pixels.end as f64
}

/// The pixels of a band without its rims; at least its middle pixel.
#[inline]
pub(super) fn inside(band: Range<f64>) -> Range<usize> {
    let width = band.end - band.start;
    let margin = (width * RIM).max(if width > 4.5 { 1.0 } else { 0.5 });
    let (start, end) = ((band.start + margin + 0.9) as usize, (band.end - margin + 0.1) as usize);
    let middle = band.start.midpoint(band.end) as usize;
    if start < end { start..end } else { middle..middle + 1 }
}

/// The lattices that the edges bear out, the coarsest first, or those of the size that is given.
/// Edges are biased if they were not taken halfway between floor and wall.
pub(super) fn candidates(
    edges: &[Edges; 2],
    size: Option<(usize, usize)>,
    is_biased: bool,
) -> Vec<Lattice> {
    let [across, down] = [0, 1].map(|index| {
        let mut axes = axis::candidates(&edges[index], edges[1 - index].gap);
        axes.retain(|axis| match size {
            Some((rows, cols)) => axis.count == [cols, rows][index],
            None => {
                // Thin lines leave no doubt about where the cells inside a thick outer wall begin.
                (!axis.evidence.needs_outer_wall || (0.75..0.3 * axis.pitch).contains(&axis.spread))
                    && !is_two_blocks(axis, is_biased, edges[index].is_soft)
            }
        });
        if size.is_none() && edges[index].is_crisp {
            drop_rounded(&mut axes);
        }
        axes
    });
    let mut pairs = Vec::new();
    for first in &across {
        // The counts are in order, so the square partners lie together.
        let length = edges[1].bounds.end - edges[1].bounds.start;
        let [least, most] = [0.7, 1.4].map(|share| (share * length / first.pitch) as usize);
        let near = down[down.partition_point(|axis| axis.count < least)..].iter();
        let near = near
            .take_while(|axis| axis.count <= most + 1)
            .filter(|second| is_square(first, second));
        let mut near = Vec::from_iter(near.filter(|second| is_alike(first, second)));
        near.sort_by(|a, b| {
            (a.pitch - first.pitch).abs().total_cmp(&(b.pitch - first.pitch).abs())
        });
        let nearest = near.first().map(|axis| axis.count);
        pairs.extend(
            near.into_iter()
                .filter(|axis| Some(axis.count) == nearest)
                .map(|second| [first, second]),
        );
        if pairs.len() > 8 * MAX_LATTICES {
            break;
        }
    }
    let is_shown = |axis: &&Axis| size.is_some() || stands_alone(axis);
    for first in across.iter().filter(is_shown).take(4) {
        let oblong = down.iter().filter(is_shown).take(4).filter(|second| {
            let stretch = (first.pitch / second.pitch).max(second.pitch / first.pitch);
            let is_plain = |axis: &Axis| axis.is_busy() && axis.evidence.lines >= 3;
            let most = MAX_STRETCH[usize::from(is_plain(first) && is_plain(second))];
            let [a, b] = [first, second].map(|axis| axis.evidence.needs_outer_wall);
            !is_square(first, second)
                && stretch < most
                && (a == b || size.is_some())
                && is_alike(first, second)
        });
        pairs.extend(oblong.map(|second| [first, second]));
    }
    pairs.retain(|&axes| size.is_some() || is_believed(axes));
    // A few sharp edges that fit one pitch exactly are not rounded to another.
    let is_exact = |axes: &[&Axis; 2]| axes.iter().all(|axis| axis.evidence.is_exact);
    if edges[0].is_crisp && pairs.iter().any(|axes| is_exact(axes) && axes[0].pitch >= 4.5) {
        pairs.retain(|axes| {
            is_exact(axes)
                || axes[0].evidence.lines + axes[1].evidence.lines >= 8
                || axes[0].spread > 0.75
        });
    }
    // Light lines between tiles also look like passages between thick walls, but have a cell more.
    pairs.sort_by_key(|axes| {
        let cells = axes.map(|axis| axis.count + usize::from(axis.spread > axis.pitch / 2.0));
        (cells[0] * cells[1], axes[0].spread > axes[0].pitch / 2.0)
    });
    let lattices = pairs.into_iter().take(MAX_LATTICES).map(|axes| Lattice(axes.map(Axis::clone)));
    lattices.chain(size.into_iter().flat_map(|size| imposed(edges, size))).collect()
}

/// A few sharp edges that fit one pitch exactly also fit those near it roughly.
fn drop_rounded(axes: &mut Vec<Axis>) {
    let exact = axes.iter().filter(|axis| axis.evidence.is_exact && axis.pitch >= 4.5);
    let exact = Vec::from_iter(exact.map(|axis| axis.pitch));
    axes.retain(|axis| {
        let is_near = exact.iter().any(|pitch| (axis.pitch / pitch - 1.0).abs() < 0.25);
        !is_near || axis.evidence.is_exact || axis.evidence.lines >= 8 || axis.spread > 0.75
    });
}

/// Lines and then blocks that divide the bounds evenly, wherever the edges are.
fn imposed(edges: &[Edges; 2], (rows, cols): (usize, usize)) -> impl Iterator<Item = Lattice> {
    [1.0, 0.0].into_iter().filter_map(move |share| {
        let axes = [(&edges[0], cols), (&edges[1], rows)].map(|(edges, count)| {
            Axis::filling(&edges.bounds, count, share * edges.thickness as f64)
        });
        axes.iter().all(|axis| axis.pitch - axis.spread >= 1.0).then_some(Lattice(axes))
    })
}

/// Whether lines are as wide as cells, but for rounding or spread ink. Then both are blocks.
fn is_two_blocks(axis: &Axis, is_biased: bool, is_soft: bool) -> bool {
    let pixel = if axis.pitch > 3.5 { 1.05 } else { 0.5 };
    let share = if is_biased {
        0.5
    } else if is_soft {
        0.3
    } else {
        0.1
    };
    let rounding = (axis.pitch * share).max(pixel);
    let spread = if axis.pitch > 9.0 { 2.05 } else { 0.0 };
    let line = axis.spread.rem_euclid(axis.pitch);
    (-rounding..=rounding.max(spread)).contains(&(2.0 * line - axis.pitch))
}

/// Whether so many edges lie on an axis that it is believed though the other has another pitch.
fn stands_alone(axis: &Axis) -> bool {
    let least = if axis.spread > 0.75 { 1 } else { 2 };
    let Evidence { lines, pieces, is_subdivision, is_exact, .. } = axis.evidence;
    // A few edges fit any fine pitch to within a pixel.
    let is_chance = axis.pitch < 4.5 && lines < 8 && !is_exact;
    !is_subdivision
        && !is_chance
        && pieces >= 4
        && lines >= if axis.is_busy() { least } else { 5 - usize::from(is_exact) }
}

fn is_square(a: &Axis, b: &Axis) -> bool {
    let slack = if a.shifts.is_empty() && b.shifts.is_empty() { 1.0 } else { 3.0 };
    (a.pitch / b.pitch - 1.0).abs() <= slack * SAME_PITCH
}

/// Whether lines are equally wide both ways, or stretched with the cells.
fn is_alike(a: &Axis, b: &Axis) -> bool {
    let slack =
        (a.pitch.min(b.pitch) * 0.3).min(1.05).max(a.spread.abs().max(b.spread.abs()) / 4.0);
    [1.0, a.pitch / b.pitch].iter().any(|stretch| (a.spread - b.spread * stretch).abs() <= slack)
}

/// Some edge inside must call for this pitch. A few blocks can happen to look like lines, if these are thick.
fn is_believed(axes: [&Axis; 2]) -> bool {
    let is_long =
        |axis: &&Axis| axis.count >= 3 || axis.count == 2 && axis.pitch > 4.5 * axis.spread.abs();
    let is_blocks = |axis: &&Axis| axis.spread.abs() < (0.1 * axis.pitch).min(1.1);
    axes.iter().any(|axis| axis.evidence.lines > 0 && !axis.evidence.is_subdivision)
        && (axes.iter().all(is_blocks)
            || axes.iter().any(|axis| {
                is_long(axis) && axis.evidence.lines > 0 && (axis.count < 8 || axis.is_busy())
            }))
}
