//! Cutting one axis of a picture into cells, from where its ink begins and ends.
//!
//! ```text
//! lines     █     █     █     █     ink begins at one offset in each pitch, and ends at another
//! blocks    ██████      ████████    the same, with lines of no width
//! tiles      █████ █████       ██   blocks with light lines between them
//! ```

use std::ops::Range;

use super::edges::{Edge, Edges};
use super::fit::{Fit, MIN_PITCH};

/// In a finer pitch a cell is too small to show what does not belong in it, so every edge must fit.
const ROOMY_PITCH: f64 = 6.0;
/// Edges that an axis needs before its pitch is believed despite a misfit.
const MANY_EDGES: usize = 8;
/// The share of a pitch by which a cell may be wider or narrower, between lines and as a block.
const UNEVEN: [f64; 2] = [0.27, 0.22];

/// Bands along one axis: a line, then `count` times a cell and a line.
#[derive(Clone, Debug)]
pub(super) struct Axis {
    pub(super) origin: f64,
    pub(super) pitch: f64,
    /// The width of a line: positive if ink covers the lines, and negative if it leaves them light.
    pub(super) spread: f64,
    pub(super) count: usize,
    /// How far each line is from its even place. Empty if the pitch is even.
    pub(super) shifts: Vec<f64>,
    pub(super) evidence: Evidence,
}

/// How far the edges bear an axis out.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Evidence {
    /// The inner lines on which an edge lies, and the straight pieces of those edges.
    pub(super) lines: usize,
    pub(super) pieces: usize,
    /// Whether every second, or third, or other line would do as well.
    pub(super) is_subdivision: bool,
    /// Whether every edge is exactly on a pitch of whole pixels.
    pub(super) is_exact: bool,
    /// Whether part of a cell is left over at each end, which only a thick outer wall explains.
    pub(super) needs_outer_wall: bool,
}

impl Axis {
    /// `count` cells that fill `bounds`, with a line at each end.
    pub(super) fn filling(bounds: &Range<f64>, count: usize, spread: f64) -> Self {
        let pitch = (bounds.end - bounds.start - spread) / count as f64;
        let origin = bounds.start + spread / 2.0;
        Self { origin, pitch, spread, count, shifts: Vec::new(), evidence: Evidence::default() }
    }

    /// The middle of a line.
    #[inline]
    pub(super) fn cut(&self, index: usize) -> f64 {
        self.origin + index as f64 * self.pitch + self.shifts.get(index).unwrap_or(&0.0)
    }

    pub(super) fn line(&self, index: usize) -> Range<f64> {
        let (cut, half) = (self.cut(index), self.spread.abs() / 2.0);
        cut - half..cut + half
    }

    pub(super) fn cell(&self, index: usize) -> Range<f64> {
        self.line(index).end..self.line(index + 1).start
    }

    /// Whether most inner lines show. A pitch with fewer may be a divisor of the true one.
    pub(super) fn is_busy(&self) -> bool {
        5 * self.evidence.lines >= 3 * (self.count - 1)
    }

    /// Adds whole cells at the two ends.
    pub(super) fn grow(&mut self, [before, after]: [usize; 2]) {
        if let Some(&last) = self.shifts.last() {
            self.shifts.splice(..0, vec![self.shifts[0]; before]);
            self.shifts.extend(vec![last; after]);
        }
        self.origin -= before as f64 * self.pitch;
        self.count += before + after;
    }
}

/// Every way to cut the axis that its edges bear out, the coarsest first. `cell` is the likely
/// length of a cell along the edges: shorter ones may be the tips of lines, or letters, or dots.
pub(super) fn candidates(edges: &Edges, cell: usize) -> Vec<Axis> {
    let most = edges.sides.iter().flatten().map(|edge| edge.length).max().unwrap_or(0);
    let speck = if edges.is_crisp { 0 } else { 1 };
    let (mut axes, mut kept_before) = (Vec::new(), 0);
    for (short, is_all) in [(speck, true), (edges.thickness + 1, false), (cell * 7 / 10, false)] {
        let is_kept = |edge: &&Edge| edge.longest > short.max(speck) || edge.length * 4 > most;
        let kept =
            edges.sides.each_ref().map(|side| Vec::from_iter(side.iter().filter(is_kept).copied()));
        let count = kept[0].len() + kept[1].len();
        if std::mem::replace(&mut kept_before, count) == count {
            continue;
        }
        let finest = if is_all {
            MIN_PITCH
        } else if edges.is_crisp {
            ROOMY_PITCH
        } else {
            ROOMY_PITCH / 2.0
        };
        // A thick outer wall has its outer edges off the pitch, and a frame all of them.
        let frame = (edges.gap as f64 / 5.0).max(2.5);
        let wall = edges.thickness as f64 + 0.55 * edges.gap as f64;
        for (rim, least) in [(-1.0, MIN_PITCH), (0.9, 2.5), (frame, 2.5), (wall, 1.2 * wall)] {
            let inner = edges.bounds.start + rim..edges.bounds.end - rim;
            let sides = kept.each_ref().map(|side| {
                let [start, end] =
                    [inner.start, inner.end].map(|end| side.partition_point(|edge| edge.at < end));
                &side[start..end.max(start)]
            });
            if sides.iter().all(|side| !side.is_empty()) {
                // Thick lines have no tips, and hide much.
                let is_checked = |axis: &Axis| is_all || axis.spread < 0.4 * axis.pitch;
                axes.extend(even(edges, sides, finest.max(least)).into_iter().filter(is_checked));
            }
        }
        for spread in [edges.thickness as f64, 0.0] {
            axes.extend(uneven(edges, &kept, spread));
        }
    }
    // Fits to different edges mostly find the same lattice.
    axes.sort_by_key(|axis| (axis.count, !axis.shifts.is_empty()));
    let mut distinct: Vec<Axis> = Vec::new();
    for axis in axes {
        let mut alike = distinct.iter().rev().take_while(|other| other.count == axis.count);
        let is_same = |other: &Axis| {
            let is_within = |pixels: f64| {
                (0..=axis.count).all(|index| (other.cut(index) - axis.cut(index)).abs() < pixels)
            };
            let is_needlessly_uneven =
                other.shifts.is_empty() && !axis.shifts.is_empty() && is_within(1.1);
            is_needlessly_uneven || (other.spread - axis.spread).abs() < 0.6 && is_within(0.6)
        };
        if !alike.any(is_same) {
            distinct.push(axis);
        }
    }
    distinct
}

/// The even pitches on which all these edges lie.
fn even(edges: &Edges, sides: [&[Edge]; 2], finest: f64) -> Vec<Axis> {
    let span = |side: &[Edge]| side[side.len() - 1].at - side[0].at;
    let Range { start, end } = edges.bounds;
    let span =
        Some(span(sides[0]).max(span(sides[1]))).filter(|&span| span > 0.0).unwrap_or(end - start);
    let has_many = sides[0].len() + sides[1].len() >= MANY_EDGES;
    let guesses = (1..).map(|parts| span / f64::from(parts)).take_while(|&pitch| pitch >= finest);
    let mut axes = Vec::new();
    for guess in guesses {
        let blur = if has_many && !edges.is_crisp { (guess * 0.12).min(2.5) } else { 0.0 };
        let tolerance = (guess * 0.27).min(0.7).max((guess * 0.15).min(1.2)).max(blur);
        let Some(Fit { pitch, origins: [begin, finish], is_exact }) =
            Fit::of(sides, guess, tolerance)
        else {
            continue;
        };
        let line = (finish - begin).rem_euclid(pitch);
        // In a small picture almost any pitch fits to within a pixel.
        let is_roomy = pitch >= 8.0 || has_many && (end - start > 40.0 || !edges.is_crisp);
        for spread in [line, line - pitch] {
            let has_cells = pitch - spread.abs() > 0.75 && spread > -0.34 * pitch - 0.1;
            let is_sharp = is_exact || !edges.is_crisp || pitch >= 4.5 || spread.abs() < 0.55;
            // A pitch far finer than any wall or passage fits by chance.
            let is_needed =
                is_exact || spread > 0.75 || 2.5 * pitch > edges.thickness.min(edges.gap) as f64;
            if has_cells && is_sharp && is_needed && (is_exact || is_roomy) {
                let cut = begin + spread / 2.0;
                let axis = spanning(edges, cut, pitch, spread)
                    .or_else(|| within_thick_wall(edges, cut, pitch, spread).filter(|_| has_many));
                axes.extend(
                    axis.map(|axis| Axis { evidence: evidence(&axis, sides, is_exact), ..axis }),
                );
            }
        }
    }
    axes
}

/// The axis with a cut at `cut` that reaches the bounds, if they lie on its outer lines.
fn spanning(edges: &Edges, cut: f64, pitch: f64, spread: f64) -> Option<Axis> {
    let [first, last] = [edges.bounds.start + spread / 2.0, edges.bounds.end - spread / 2.0];
    let steps = [first, last].map(|end| ((end - cut) / pitch).round());
    let overhangs = [cut + steps[0] * pitch - first, last - cut - steps[1] * pitch];
    let slack = (0.45 * pitch).min(1.6).max(0.2 * pitch);
    // An outer wall may be thicker than the others, or be cut off by the edge of the picture.
    let allowed = match spread > 0.75 {
        true => -(slack.max(spread))..=slack.max(0.45 * (pitch - spread)),
        false => -slack..=slack - spread,
    };
    let count = (steps[1] - steps[0]) as usize;
    let origin = cut + steps[0] * pitch;
    let axis =
        Axis { origin, pitch, spread, count, shifts: Vec::new(), evidence: Evidence::default() };
    (count > 0 && overhangs.iter().all(|overhang| allowed.contains(overhang))).then_some(axis)
}

/// The axis with a cut at `cut` that stops short of both bounds by the same part of a cell.
fn within_thick_wall(edges: &Edges, cut: f64, pitch: f64, spread: f64) -> Option<Axis> {
    let [first, last] = [edges.bounds.start + spread / 2.0, edges.bounds.end - spread / 2.0];
    let overhangs = [cut - first, last - cut].map(|pixels| pixels.rem_euclid(pitch));
    let origin = first + overhangs[0];
    let count = ((last - overhangs[1] - origin) / pitch).round() as usize;
    let evidence = Evidence { needs_outer_wall: true, ..Evidence::default() };
    let is_even = (overhangs[0] - overhangs[1]).abs() <= 1.0 && spread > -0.75;
    (is_even && count > 2 && pitch >= 4.0).then_some(Axis {
        origin,
        pitch,
        spread,
        count,
        shifts: Vec::new(),
        evidence,
    })
}

fn evidence(axis: &Axis, sides: [&[Edge]; 2], is_exact: bool) -> Evidence {
    let (mut lines, mut pieces) = (Vec::new(), 0);
    // Between thick lines, it is the cells that the edges show.
    let is_thick = axis.spread > axis.pitch / 2.0;
    let shifts = [axis.spread / 2.0, -axis.spread / 2.0 + if is_thick { axis.pitch } else { 0.0 }];
    for (side, shift) in sides.into_iter().zip(shifts) {
        for edge in side {
            let index = ((edge.at + shift - axis.origin) / axis.pitch).round() as usize;
            if (1..axis.count).contains(&index) {
                lines.push(index);
                pieces += edge.pieces;
            }
        }
    }
    lines.sort_unstable();
    lines.dedup();
    // Many lines speak for themselves, even if a margin in the walls' colour is out of step.
    let ends = if lines.len() < 5 && !is_thick {
        [0, axis.count]
    } else {
        [lines.first().copied().unwrap_or(0); 2]
    };
    let stride = lines
        .iter()
        .chain(&ends)
        .fold(0, |stride, line| greatest_common_divisor(stride, line.abs_diff(ends[0])));
    // Lines of one width and cells of another fit some fine pitch roughly.
    let period = |three: &[usize]| three[2] - three[0];
    let alternates = lines.len() >= MANY_EDGES
        && period(&lines) > 2
        && lines.windows(3).all(|three| period(three) == period(&lines));
    Evidence {
        lines: lines.len(),
        pieces,
        is_subdivision: stride > 1 || alternates && !is_exact,
        is_exact,
        ..axis.evidence
    }
}

fn greatest_common_divisor(a: usize, b: usize) -> usize {
    if b == 0 { a } else { greatest_common_divisor(b, a % b) }
}

/// Lines of this width, each where its own edges are, if the spaces between them are much alike.
fn uneven(edges: &Edges, sides: &[Vec<Edge>; 2], spread: f64) -> Option<Axis> {
    let is_blocks = spread == 0.0;
    let votes = sides.iter().zip([spread / 2.0, -spread / 2.0]);
    let votes =
        votes.flat_map(|(side, shift)| side.iter().map(move |edge| (edge.at + shift, edge.length)));
    let mut votes = Vec::from_iter(votes);
    votes.extend([(edges.bounds.start + spread / 2.0, 1), (edges.bounds.end - spread / 2.0, 1)]);
    votes.sort_by(|a, b| a.0.total_cmp(&b.0));
    let rough =
        if is_blocks { edges.gap.min(edges.thickness) } else { edges.gap + edges.thickness };
    let together = (0.2 * rough as f64).max(1.1);
    let mut cuts = Vec::new();
    for votes in votes.chunk_by(|a, b| b.0 - a.0 <= together) {
        let weight: f64 = votes.iter().map(|&(_, length)| length as f64).sum();
        cuts.push(votes.iter().map(|&(at, length)| at * length as f64).sum::<f64>() / weight);
        (votes[votes.len() - 1].0 - votes[0].0 <= 1.5 * together).then_some(())?;
    }
    let gaps = Vec::from_iter(cuts.windows(2).map(|pair| pair[1] - pair[0]));
    let least = gaps.iter().copied().reduce(f64::min)?;
    let single = Vec::from_iter(gaps.iter().filter(|&&gap| gap < 1.65 * least));
    let usual = single.iter().copied().sum::<f64>() / single.len() as f64;
    let mut places = vec![cuts[0]];
    for (gap, from) in gaps.iter().zip(&cuts) {
        let cells = (gap / usual).round().max(1.0);
        ((gap / usual - cells).abs() <= UNEVEN[usize::from(is_blocks)]).then_some(())?;
        places.extend((1..=cells as usize).map(|cell| from + gap * cell as f64 / cells));
    }
    let count = places.len() - 1;
    let pitch = (places[count] - places[0]) / count as f64;
    let shifts = places.iter().enumerate().map(|(index, at)| at - places[0] - index as f64 * pitch);
    let pieces = sides.iter().flatten().map(|edge| edge.pieces).sum();
    let (origin, used) = (places[0], gaps.len() - 1);
    let evidence = Evidence { lines: used, pieces, ..Evidence::default() };
    let axis = Axis { origin, pitch, spread, count, shifts: shifts.collect(), evidence };
    let is_believed = match is_blocks {
        true => used + 2 >= MANY_EDGES && 10 * used >= 9 * (count - 1) && pitch >= 4.0,
        false => count >= 2 && axis.is_busy() && pitch >= ROOMY_PITCH.max(2.2 * spread),
    };
    is_believed.then_some(axis)
}
