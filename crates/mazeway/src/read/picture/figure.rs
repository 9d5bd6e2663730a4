//! Finding the maze on a page, among captions, arrows, axes and frames.
//!
//! What differs from the page falls into connected parts. The maze is the widest part with all that
//! it overlaps, less whatever sticks out past its four straight sides.

use std::cmp::Reverse;
use std::ops::Range;

use super::palette::{EXACT, SAME_COLOUR, edge_colour};
use super::pixels::{Area, Colour, Pixels, distance, include, size};

/// More runs of pixels than this are a photograph, or a maze that fills its picture.
const MAX_RUNS: usize = 1 << 23;
/// A frame round a panel round a page is as deep as a screenshot goes.
const MAX_DEPTH: usize = 3;
/// Pixels by which a panel's edge may be blurred or outlined.
const PANEL_EDGE: usize = 3;
/// The least differences from the page that make ink, and a pale floor. Noise may reach the second.
const INK: f32 = 1.5 * SAME_COLOUR;
const PALE: f32 = 2.0 * EXACT;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    /// The picture as it is, perhaps with a margin.
    Whole,
    /// A part with four straight sides.
    Boxed,
    /// The passages of a maze whose outer wall has the colour of the page.
    Passages,
}

/// A part of a picture that may be the maze.
#[derive(Clone)]
pub(super) struct Figure {
    pub(super) area: Area,
    pub(super) kind: Kind,
    /// The colour round it.
    pub(super) page: Colour,
    /// Whether anything but the page lies outside it.
    pub(super) leaves_out: bool,
    /// Whether something as large stands beside it.
    pub(super) has_twin: bool,
}

impl Figure {
    pub(super) fn whole(pixels: &Pixels) -> Self {
        let (area, kind) = (pixels.area(), Kind::Whole);
        Self { page: edge_colour(pixels, &area), area, kind, leaves_out: false, has_twin: false }
    }

    /// A rectangle of floor so pale that only it shows where a maze with no outer wall ends.
    pub(super) fn pale_panel(&self, pixels: &Pixels) -> Option<Self> {
        let page = Page { pixels, colour: self.page, contrast: PALE };
        let parts = page.parts(&self.area);
        let area = page.trimmed(parts.first()?)?;
        let shows = pixels.rim(&area).filter(|&colour| distance(colour, self.page) > PALE).count();
        let is_pale = distance(edge_colour(pixels, &area), self.page) <= INK;
        let is_large = |part: &Area| !overlap(part, &area) && size(part) * 4 > size(&area);
        (is_pale && shows * 10 >= pixels.rim(&area).count() * 9).then(|| Self {
            kind: Kind::Boxed,
            page: self.page,
            leaves_out: parts.iter().any(|part| !holds(&area, part)),
            has_twin: parts.iter().any(is_large),
            area: area.clone(),
        })
    }

    /// The figures inside this one, outermost first.
    pub(super) fn inner(&self, pixels: &Pixels) -> Vec<Self> {
        let mut figures = Vec::new();
        let (mut panel, mut leaves_out, mut has_twin) = (self.area.clone(), false, false);
        for _ in 0..MAX_DEPTH {
            let page = Page { pixels, colour: edge_colour(pixels, &panel), contrast: INK };
            let parts = page.parts(&panel);
            let Some(outline) = gathered(&parts) else { break };
            has_twin |= parts.iter().any(|part| {
                !overlap(part, &outline)
                    && (0..2).all(|axis| part[axis].len() * 2 > outline[axis].len())
            });
            let mut add = |area: &Area, kind| {
                let is_outside = |part: &Area| !holds(area, part);
                let leaves_out = leaves_out || parts.iter().any(is_outside);
                figures.push(Self {
                    area: area.clone(),
                    kind,
                    page: page.colour,
                    leaves_out,
                    has_twin,
                });
            };
            let boxed = page.trimmed(&outline);
            boxed.iter().for_each(|area| add(area, Kind::Boxed));
            // The widest part may be only a frame or a pair of axes.
            let framed = gathered(&parts[1..]).and_then(|inner| page.trimmed(&inner));
            let framed = framed
                .filter(|area| size(area) * 3 > size(&outline) && page.surrounds(area, &panel));
            framed.iter().for_each(|area| add(area, Kind::Boxed));
            if boxed.as_ref().is_none_or(|area| !page.is_frame(area)) {
                add(&outline, Kind::Passages);
            }

            leaves_out |= parts.iter().any(|part| !holds(&outline, part));
            let Some(boxed) = framed.or(boxed) else { break };
            panel = inset(&boxed);
            if size(&panel) == 0 || !is_even(pixels, &panel, edge_colour(pixels, &panel), 0.98) {
                break;
            }
        }
        figures
    }
}

/// Whether this share of the edge of `area` has that colour.
fn is_even(pixels: &Pixels, area: &Area, colour: Colour, share: f64) -> bool {
    let alike = pixels.rim(area).filter(|&other| distance(other, colour) <= SAME_COLOUR).count();
    alike as f64 >= share * 2.0 * (area[0].len() + area[1].len()) as f64
}

fn inset(area: &Area) -> Area {
    area.clone().map(|side| side.start + PANEL_EDGE..side.end.saturating_sub(PANEL_EDGE))
}

fn overlap(a: &Area, b: &Area) -> bool {
    (0..2).all(|axis| a[axis].start < b[axis].end && b[axis].start < a[axis].end)
}

fn holds(outer: &Area, inner: &Area) -> bool {
    (0..2).all(|axis| outer[axis].start <= inner[axis].start && inner[axis].end <= outer[axis].end)
}

/// Whether `part` is a side of the outer wall that two openings have cut loose from `rest`.
fn is_loose_side(part: &Area, rest: &Area) -> bool {
    (0..2).any(|axis| {
        let (line, side) = (&part[1 - axis], &rest[1 - axis]);
        let gap = line.start.saturating_sub(side.end).max(side.start.saturating_sub(line.end));
        part[axis].start.abs_diff(rest[axis].start).max(part[axis].end.abs_diff(rest[axis].end))
            <= PANEL_EDGE
            && line.len() * 2 < gap
            && gap * 3 < side.len()
    })
}

/// The bounds of the first part and of those that belong with it.
fn gathered(parts: &[Area]) -> Option<Area> {
    let mut bounds = parts.first().cloned();
    for part in parts {
        if overlap(part, bounds.as_ref()?) || is_loose_side(part, bounds.as_ref()?) {
            include(&mut bounds, part.clone());
        }
    }
    bounds
}

struct Page<'a> {
    pixels: &'a Pixels,
    colour: Colour,
    /// The least difference from that colour that counts.
    contrast: f32,
}

impl Page<'_> {
    /// The stretches of `range` at which `colour_at` differs from the page.
    fn runs(
        &self,
        range: Range<usize>,
        colour_at: impl Fn(usize) -> Colour,
    ) -> impl Iterator<Item = Range<usize>> {
        let differs = move |at| {
            let colour = colour_at(at);
            colour != self.colour && distance(colour, self.colour) > self.contrast
        };
        let mut end = range.start;
        std::iter::from_fn(move || {
            let start = (end..range.end).find(|&at| differs(at))?;
            end = (start..range.end).find(|&at| !differs(at)).unwrap_or(range.end);
            Some(start..end)
        })
    }

    /// The bounds of each connected part, widest first, by union-find on the runs of each row.
    fn parts(&self, [across, down]: &Area) -> Vec<Area> {
        let (mut parents, mut bounds) = (Vec::<usize>::new(), Vec::<Option<Area>>::new());
        let root = |parents: &mut Vec<usize>, mut at: usize| {
            while parents[at] != at {
                parents[at] = parents[parents[at]];
                at = parents[at];
            }
            at
        };
        let (mut above, mut runs) = (Vec::<(Range<usize>, usize)>::new(), 0);
        for y in down.clone() {
            let mut row = Vec::new();
            for run in self.runs(across.clone(), |x| self.pixels.at(x, y)) {
                let first = above.partition_point(|(other, _)| other.end < run.start);
                let mut touching =
                    above[first..].iter().take_while(|(other, _)| other.start <= run.end);
                let part = touching.next().map(|&(_, part)| root(&mut parents, part));
                let part = part.unwrap_or_else(|| {
                    parents.push(parents.len());
                    bounds.push(None);
                    parents.len() - 1
                });
                for &(_, other) in touching {
                    let other = root(&mut parents, other);
                    if let Some(area) = bounds[other].take() {
                        parents[other] = part;
                        include(&mut bounds[part], area);
                    }
                }
                include(&mut bounds[part], [run.clone(), y..y + 1]);
                row.push((run, part));
            }
            runs += row.len();
            if runs > MAX_RUNS {
                return Vec::new();
            }
            above = row;
        }
        let mut parts = Vec::from_iter(bounds.into_iter().flatten());
        parts.sort_by_key(|part| Reverse(size(part)));
        parts
    }

    /// `outline` without what sticks out, if it has a straight side near each of its edges.
    fn trimmed(&self, outline: &Area) -> Option<Area> {
        let trim = |axis: usize| {
            let (range, along) = (&outline[axis], &outline[1 - axis]);
            let is_side = |&at: &usize| {
                let colour_at = |step| {
                    if axis == 0 { self.pixels.at(at, step) } else { self.pixels.at(step, at) }
                };
                let lengths = self.runs(along.clone(), colour_at).map(|run| run.len());
                lengths.filter(|length| length * 16 >= along.len()).sum::<usize>() * 2 > along.len()
            };
            let reach = range.len().div_ceil(3);
            let start = range.clone().take(reach).find(is_side)?;
            Some(start..range.clone().rev().take(reach).find(is_side)? + 1)
        };
        Some([trim(0)?, trim(1)?])
    }

    /// Whether a thin line runs all round the edge of `area`, with the page showing inside it.
    fn is_frame(&self, area: &Area) -> bool {
        let inside = inset(area);
        !is_even(self.pixels, area, self.colour, 0.01)
            && size(&inside) > 0
            && is_even(self.pixels, &inside, self.colour, 0.03)
    }

    /// Whether there is blank page round `area`, inside `panel`.
    fn surrounds(&self, area: &Area, panel: &Area) -> bool {
        let around = area.clone().map(|side| side.start.saturating_sub(2)..side.end + 2);
        holds(panel, &around) && is_even(self.pixels, &around, self.colour, 0.95)
    }
}
