//! Erasing the grid lines of a plot, which run through the cells and not between them.
//!
//! Such a line is thin and crosses the whole maze, darker than the floor and lighter than the walls,
//! as no wall does.

use std::ops::Range;

use super::pixels::{Colour, Pixels, brightness};

/// A larger picture is no plot, and its copy would take much memory.
const MAX_PIXELS: usize = 1 << 24;
/// Pixels from a line to the ground beside it: more erases thicker lines, and smaller cells too.
const REACH: usize = 2;
/// The least difference in brightness between a line and its ground.
const CONTRAST: f32 = 14.0;
/// The brightness of a line: wider takes the strip of wall or floor beside one for another.
const GREYS: Range<f32> = 60.0..240.0;

/// `None` unless there are such lines both ways.
pub(super) fn erased(pixels: &Pixels) -> Option<Pixels> {
    let Pixels { width, height, channels, .. } = *pixels;
    (width * height <= MAX_PIXELS).then_some(())?;
    let [columns, rows] = [0, 1].map(|axis| sources(pixels, axis));
    let (columns, rows) = (columns?, rows?);
    let row = |y: usize| columns.iter().map(move |x| (y * width + x) * channels);
    let bytes = rows.into_iter().flat_map(row).flat_map(|at| &pixels.bytes[at..at + channels]);
    Some(Pixels { width, height, channels, bytes: bytes.copied().collect() })
}

/// For each column or each row, the nearest one that is no grid line. `None` if there are no lines.
fn sources(pixels: &Pixels, axis: usize) -> Option<Vec<usize>> {
    let sides = [pixels.width, pixels.height];
    let colour = |at: usize, along: usize| -> Colour {
        if axis == 0 { pixels.at(at, along) } else { pixels.at(along, at) }
    };
    // The pixels that are darker than both sides, those that are lighter, and those between.
    let ridges = Vec::from_iter((0..sides[axis]).map(|at| {
        let mut counts = [0_usize; 3];
        for along in (0..sides[1 - axis]).filter(|_| at >= REACH && at + REACH < sides[axis]) {
            let [before, here, after] =
                [at - REACH, at, at + REACH].map(|at| brightness(colour(at, along)));
            if !GREYS.contains(&here) {
                continue;
            }
            counts[0] += usize::from(here + CONTRAST < before.min(after));
            counts[1] += usize::from(here - CONTRAST > before.max(after));
            counts[2] += usize::from(
                before.min(after) + CONTRAST < here && here + CONTRAST < before.max(after),
            );
        }
        counts
    }));
    let crosses_both =
        |&&[darker, lighter, _]: &&[usize; 3]| darker.min(lighter) * 12 > darker + lighter;
    let longest: usize =
        ridges.iter().filter(crosses_both).map(|counts| counts.iter().sum()).max()?;
    (longest * 5 > sides[1 - axis]).then_some(())?;
    let is_line = |at: usize| {
        ridges.get(at).is_some_and(|[darker, lighter, between]| {
            (darker + lighter + between) * 4 > longest * 3 && (darker + lighter) * 8 > longest
        })
    };
    // Smoothing spreads a line over the pixel beside it.
    let is_clear = |at: usize| !(at.saturating_sub(1)..=at + 1).any(is_line);
    let nearest = |at: usize| {
        let around = (0..=2 * REACH).flat_map(|by| [at.saturating_sub(by), at + by]);
        around.filter(|&other| other < sides[axis]).find(|&other| is_clear(other)).unwrap_or(at)
    };
    Some((0..sides[axis]).map(nearest).collect())
}
