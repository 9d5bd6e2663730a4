//! A number for each cell, shown as a shade, and the scale that says which.
//!
//! ```text
//! cost  ░░░░▒▒▒▒▓▓▓▓████
//!        1   2   5   9
//! ```

use super::bands::Bands;
use super::font;
use super::palette::{Ink, SHADES};
use super::shapes::{Cap, Label, Layer, Point};
use super::walls::{level, runs};
use crate::model::{Cell, Grid};

/// The height of the scale's digits, as a share of the maze's side, and at the least.
const TEXT_SHARE: f64 = 1.0 / 64.0;
const LEAST_TEXT: f64 = 0.1875;
/// In heights of a digit: where the bar begins, its length, and the size of the whole scale.
const BAR_LEFT: f64 = 7.0;
const BAR_LENGTH: f64 = 36.0;
const SCALE_SIZE: [f64; 2] = [46.0, 5.0];
/// In cells: room for the ticks below the frame.
const SCALE_GAP: f64 = 0.5;
/// More numbers than this along a bar of even bands would crowd it.
const MOST_LABELS: usize = 8;
const UNSHADED: u8 = u8::MAX;

#[derive(Clone, Debug)]
pub(super) struct Shading {
    /// In reading order.
    band_of_cell: Vec<u8>,
    bands: Bands,
    caption: &'static str,
}

impl Shading {
    /// Unless no cell has a number.
    pub(super) fn new(
        grid: &Grid,
        caption: &'static str,
        number: impl Fn(Cell) -> Option<f64>,
    ) -> Option<Self> {
        let (cols, number) = (grid.cols(), |cell| Some(number(cell)?.min(f64::MAX)));
        let cells = || (0..grid.rows()).flat_map(|row| (0..cols).map(move |col| Cell { row, col }));
        let bands = Bands::of(cells().filter_map(number))?;
        let mut band_of_cell = Vec::with_capacity(grid.cells());
        let band = |cell| number(cell).map_or(UNSHADED, |number| bands.band_of(number) as u8);
        band_of_cell.extend(cells().map(band));
        Some(Self { band_of_cell, bands, caption })
    }

    /// A layer for each band.
    pub(super) fn cells(&self, cols: usize) -> impl Iterator<Item = Layer<'_>> {
        (0..self.bands.count()).map(move |band| {
            let lines = self.band_of_cell.chunks(cols).enumerate().flat_map(move |(row, bands)| {
                runs(cols, move |col| usize::from(bands[col]) == band)
                    .map(move |cols| level(row as f64 + 0.5, cols))
            });
            Layer::stroke(self.ink(band), 1.0, Cap::Butt, lines)
        })
    }

    /// The width and height of the scale for a maze with this `side`.
    pub(super) fn scale_size(side: f64) -> [f64; 2] {
        let [width, height] = SCALE_SIZE.map(|heights| heights * text_height(side));
        [width, SCALE_GAP + height]
    }

    /// The scale, below a maze of so many `rows`.
    pub(super) fn scale(&self, side: f64, rows: f64) -> Vec<Layer<'static>> {
        let (unit, count) = (text_height(side), self.bands.count());
        let band_length = BAR_LENGTH / count.max(MOST_LABELS) as f64;
        let at = |x: f64, y: f64| Point { x: x * unit, y: rows + SCALE_GAP + (1.0 + y) * unit };
        let on_bar = |bands: f64, y| at(BAR_LEFT + bands * band_length, y);
        let label = |text: String, centre, width: f64| {
            Layer::Label(Label::fitted(text, Ink::Text, centre, [width * unit, unit]))
        };
        let caption_width = font::width(self.caption) / font::HEIGHT;
        let caption_middle = at(BAR_LEFT - 1.0 - caption_width / 2.0, 1.0);
        let mut layers = vec![label(self.caption.into(), caption_middle, caption_width)];
        layers.extend((0..count).map(|band| {
            let line = [band, band + 1].map(|edge| on_bar(edge as f64, 1.0));
            Layer::stroke(self.ink(band), 1.75 * unit, Cap::Butt, [line])
        }));
        let (numbers, offset, stride) = match &self.bands {
            Bands::Single(numbers) => (numbers, 0.5, 1),
            Bands::Between(edges) => {
                (edges, 0.0, count.div_ceil(MOST_LABELS - 1).next_power_of_two())
            }
        };
        for (band, &number) in numbers.iter().enumerate().step_by(stride) {
            let along = band as f64 + offset;
            let tick = [1.875, 2.375].map(|y| on_bar(along, y));
            layers.push(Layer::stroke(Ink::Text, unit / 8.0, Cap::Butt, [tick]));
            let room = (0.85 * stride as f64 * band_length).min(6.0);
            layers.push(label(short(number), on_bar(along, 3.375), room));
        }
        layers
    }

    /// The bands are spread over all the shades.
    fn ink(&self, band: usize) -> Ink {
        Ink::Shade((band * usize::from(SHADES - 1) / (self.bands.count() - 1).max(1)) as u8)
    }
}

fn text_height(side: f64) -> f64 {
    (side * TEXT_SHARE).max(LEAST_TEXT)
}

/// `2.5`, `1200000`, `1e30`, or else rounded to five digits.
fn short(number: f64) -> String {
    const MOST_CHARACTERS: usize = 7;
    let rounded: f64 = format!("{number:.4e}").parse().unwrap_or(number);
    let forms = [number.to_string(), format!("{number:e}"), rounded.to_string()];
    let mut fitting = forms.into_iter().filter(|form| form.len() <= MOST_CHARACTERS);
    fitting.next().unwrap_or_else(|| format!("{:e}", rounded.min(f64::MAX)))
}
