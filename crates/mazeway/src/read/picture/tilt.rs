//! Turning a scan upright. Its tilt is the angle along which level edges pile up most sharply.

use super::palette::edge_colour;
use super::pixels::{Pixels, brightness};

/// In radians: 8 degrees. A larger tilt is no accident.
const MAX_TILT: f64 = 0.14;
/// A larger picture takes too long to turn, and is no scan of a page.
const MAX_PIXELS: usize = 1 << 26;
/// Nor is a smaller one.
const MIN_SIDE: usize = 48;
/// Pixels that are tried for an edge, and edges that are kept: more steady the angle, and cost time.
const PROBES: usize = 1 << 20;
const POINTS: usize = 1 << 14;
/// The step in brightness, over two pixels, that makes an edge.
const EDGE_STEP: f32 = 40.0;
/// How much sharper the edges must become for the picture to count as tilted.
const MIN_GAIN: f64 = 1.1;
const CERTAIN_GAIN: f64 = 2.0;

/// A picture turned upright.
pub(super) struct Straightened {
    pub(super) pixels: Pixels,
    pub(super) degrees: f64,
    /// Whether the edges became so much sharper that the tilt cannot be chance.
    pub(super) is_certain: bool,
}

/// `None` if the picture is upright already, or may be and `must_be_certain`.
pub(super) fn straightened(pixels: &Pixels, must_be_certain: bool) -> Option<Straightened> {
    let is_scan =
        pixels.width.min(pixels.height) >= MIN_SIDE && pixels.width * pixels.height <= MAX_PIXELS;
    let least = if must_be_certain { CERTAIN_GAIN } else { MIN_GAIN };
    let (angle, gain) = is_scan.then(|| tilt(pixels)).filter(|&(_, gain)| gain > least)?;
    let (degrees, is_certain) = (angle.to_degrees(), gain > CERTAIN_GAIN);
    Some(Straightened { pixels: turned(pixels, angle)?, degrees, is_certain })
}

/// The angle, and how many times as sharp the edges are along it.
fn tilt(pixels: &Pixels) -> (f64, f64) {
    let Pixels { width, height, .. } = *pixels;
    // Whole columns are probed, so that no row is favoured.
    let columns = (0..width).step_by((width * height).div_ceil(PROBES));
    let places = columns.flat_map(|x| (1..height.max(1) - 1).map(move |y| (x, y)));
    let edges = Vec::from_iter(places.filter_map(|(x, y)| {
        let step = brightness(pixels.at(x, y + 1)) - brightness(pixels.at(x, y - 1));
        (step.abs() > EDGE_STEP).then_some((x as f64, y as f64, f64::from(step)))
    }));
    // Runs of 64 keep the pixels of one edge together.
    let thinned = edges.chunks(64).step_by(edges.len().div_ceil(POINTS).max(1));
    let edges = Vec::from_iter(thinned.flatten());
    let reach = (width as f64 * MAX_TILT) as usize + 4;
    let sharpness = |slope: f64| {
        let mut sums = vec![0.0; height + 2 * reach];
        for &&(x, y, step) in &edges {
            // Each edge is spread over three rows, or a slope of 0 would win by falling on whole ones.
            let at = y - (x - width as f64 / 2.0) * slope + reach as f64;
            let (row, off) = (at.round() as usize, at - at.round());
            sums[row - 1] += step * (0.5 - off).powi(2) / 2.0;
            sums[row] += step * (0.75 - off * off);
            sums[row + 1] += step * (0.5 + off).powi(2) / 2.0;
        }
        sums.iter().map(|sum| sum * sum).sum::<f64>()
    };
    let best = |middle: f64, step: f64, steps: i32| {
        let slopes = (-steps..=steps).map(|index| middle + f64::from(index) * step);
        let rated = slopes.map(|slope| (slope, sharpness(slope)));
        rated.max_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or_default()
    };
    let step = (2.0 / width as f64).clamp(MAX_TILT / 400.0, MAX_TILT / 8.0);
    let (rough, _) = best(0.0, step, (MAX_TILT / step) as i32);
    let (slope, sharpest) = best(rough, step / 10.0, 10);
    (slope.atan(), sharpest / sharpness(0.0))
}

/// By bilinear interpolation, on a page large enough for the corners.
fn turned(pixels: &Pixels, angle: f64) -> Option<Pixels> {
    let (sin, cos) = angle.sin_cos();
    let (old_width, old_height) = (pixels.width as f64, pixels.height as f64);
    let width = (old_width + old_height * sin.abs()) as usize;
    let height = (old_height + old_width * sin.abs()) as usize;
    let page = edge_colour(pixels, &pixels.area());
    let at = |x: f64, y: f64| {
        let is_inside = (0.0..old_width).contains(&x) && (0.0..old_height).contains(&y);
        if is_inside { pixels.at(x as usize, y as usize) } else { page }
    };
    let count = width.checked_mul(height).filter(|&count| count <= 2 * MAX_PIXELS)?;
    let mut bytes = Vec::new();
    bytes.try_reserve_exact(3 * count).ok()?;
    for index in 0..count {
        let x = (index % width) as f64 - width as f64 / 2.0;
        let y = (index / width) as f64 - height as f64 / 2.0;
        let (x, y) = (x * cos - y * sin + old_width / 2.0, x * sin + y * cos + old_height / 2.0);
        let (left, top) = (x.floor(), y.floor());
        let corners = [top, top + 1.0].map(|y| [at(left, y), at(left + 1.0, y)]);
        let mix = |[a, b]: [f64; 2], share: f64| a + (b - a) * share;
        bytes.extend([0, 1, 2].map(|channel| {
            let rows = corners.map(|row| mix(row.map(|colour| colour[channel].into()), x - left));
            (mix(rows, y - top) + 0.5) as u8
        }));
    }
    Some(Pixels { width, height, channels: 3, bytes })
}
