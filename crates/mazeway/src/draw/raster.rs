//! A scene as PNG. A palette of a few colours keeps even a huge maze small on disk.

use std::io::{self, Write};
use std::ops::Range;

use super::font;
use super::palette::Ink;
use super::scene::Scene;
use super::shapes::{Cap, Label, Layer, Line, Mark, Point, Shape, Stroke};

/// The longer side, in pixels, that a picture aims at: enough for curves to look smooth on a slide.
const WANTED_SIDE: f64 = 2400.0;
const CELL_PIXELS: (f64, f64) = (2.0, 96.0);
/// Digits need more to look smooth.
const LABELLED_CELL_PIXELS: f64 = 240.0;
/// The canvas takes a byte a pixel.
const MAX_PIXELS: usize = 1 << 29;

pub(super) struct Canvas<'a> {
    scene: &'a Scene<'a>,
    /// The numbers of colours in the scene's palette.
    pixels: Vec<u8>,
    pub(super) width: usize,
    pub(super) height: usize,
    /// Pixels along the side of a cell.
    pub(super) scale: f64,
    margin: f64,
}

impl<'a> Canvas<'a> {
    pub(super) fn paint(scene: &'a Scene) -> io::Result<Self> {
        let size = scene.size();
        let layers = scene.layers();
        let has_labels = layers.iter().any(|layer| matches!(layer, Layer::Label(_)));
        let most = if has_labels { LABELLED_CELL_PIXELS } else { CELL_PIXELS.1 };
        let scale = (WANTED_SIDE / size[0].max(size[1])).ceil().clamp(CELL_PIXELS.0, most);
        let [width, height] = size.map(|cells| (cells * scale) as usize);
        if width.saturating_mul(height) > MAX_PIXELS {
            let message = format!(
                "a PNG has at most {MAX_PIXELS} pixels, and this one needs {width}x{height}"
            );
            return Err(io::Error::new(io::ErrorKind::InvalidInput, message));
        }
        let mut pixels = Vec::new();
        pixels.try_reserve_exact(width * height)?;
        pixels.resize(width * height, Paint::of(Ink::Floor).set);
        let mut canvas = Self { scene, pixels, width, height, scale, margin: scene.margin() };
        for layer in layers {
            match layer {
                Layer::Stroke(stroke) => canvas.stroke(stroke),
                Layer::Mark(mark) => canvas.mark(&mark),
                Layer::Label(label) => canvas.label(&label),
            }
        }
        Ok(canvas)
    }

    /// Writes these rows of pixels as a PNG.
    pub(super) fn write(&self, rows: Range<usize>, out: impl Write) -> io::Result<()> {
        let mut encoder = png::Encoder::new(out, self.width as u32, rows.len() as u32);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_filter(png::Filter::NoFilter);
        encoder.set_palette(Vec::from_iter(self.scene.palette.colours().flat_map(|(_, rgb)| rgb)));
        encoder.set_pixel_dims(self.scene.printed_cell().map(|millimetres| {
            let density = (1000.0 * self.scale / millimetres).ceil() as u32;
            png::PixelDimensions { xppu: density, yppu: density, unit: png::Unit::Meter }
        }));
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&self.pixels[rows.start * self.width..rows.end * self.width])?;
        Ok(writer.finish()?)
    }

    fn stroke(&mut self, Stroke { ink, width, cap, lines }: Stroke) {
        let paint = Paint::of(ink);
        // Whole pixels make every line of a stroke equally thick.
        let half = (width * self.scale).round().max(1.0) / 2.0;
        let is_rounded = cap == Cap::Round && half >= 2.0;
        let reach = if cap == Cap::Butt || is_rounded { 0.0 } else { half };
        for line in lines {
            let [a, b] = line.map(|point| self.place(point));
            if a.x != b.x && a.y != b.y {
                self.round_line([a, b], half, paint);
                continue;
            }
            let (past_x, past_y) = if a.y == b.y { (reach, half) } else { (half, reach) };
            let across = span(a.x.min(b.x) - past_x, a.x.max(b.x) + past_x);
            for y in span(a.y.min(b.y) - past_y, a.y.max(b.y) + past_y) {
                self.fill(y, across.clone(), paint);
            }
            if is_rounded {
                for end in [a, b] {
                    // The centre of the line as it was snapped to pixels.
                    let [x, y] = [end.x, end.y].map(|at| (at - half).round() + half);
                    self.shape(Shape::Disc, Point { x, y }, half, paint);
                }
            }
        }
    }

    /// A line at any angle, `half` as wide on each side, with round caps.
    fn round_line(&mut self, [a, b]: Line, half: f64, paint: Paint) {
        let (run, rise) = (b.x - a.x, b.y - a.y);
        let length = run.hypot(rise);
        let (aside_x, aside_y) = (rise / length * half, -run / length * half);
        let corners = [(a, 1.0), (b, 1.0), (b, -1.0), (a, -1.0)]
            .map(|(end, side)| end.moved(side * aside_x, side * aside_y));
        for y in span(a.y.min(b.y) - half, a.y.max(b.y) + half) {
            let middle = y as f64 + 0.5;
            let crossings = (0..4).filter_map(|corner| {
                let (from, to) = (corners[corner], corners[(corner + 1) % 4]);
                let share = (middle - from.y) / (to.y - from.y);
                (0.0..=1.0).contains(&share).then_some(from.x + share * (to.x - from.x))
            });
            let (left, right) =
                crossings.fold((f64::MAX, 0.0_f64), |(left, right), x| (left.min(x), right.max(x)));
            self.fill(y, span(left, right), paint);
        }
        [a, b].into_iter().for_each(|end| self.shape(Shape::Disc, end, half, paint));
    }

    fn mark(&mut self, mark: &Mark) {
        let (centre, paint) = (self.place(mark.centre), Paint::of(mark.ink));
        self.shape(mark.shape, centre, mark.radius * self.scale, paint);
        // In a cell of two pixels the shape falls between them.
        self.fill(centre.y as usize, centre.x as usize..centre.x as usize + 1, paint);
    }

    fn label(&mut self, label: &Label) {
        let ((corner, unit), paint) = (label.frame(), Paint::of(label.ink));
        let half = label.weight * label.height * self.scale / 2.0;
        for line in font::lines(&label.text) {
            let line = line.map(|Point { x, y }| self.place(corner.moved(x * unit, y * unit)));
            self.round_line(line, half, paint);
        }
    }

    fn shape(&mut self, shape: Shape, centre: Point, radius: f64, paint: Paint) {
        for y in span(centre.y - radius, centre.y + radius) {
            let rise = (y as f64 + 0.5 - centre.y).abs().min(radius);
            let half = match shape {
                Shape::Disc => (radius * radius - rise * rise).sqrt(),
                Shape::Diamond => radius - rise,
                Shape::Square => radius,
            };
            self.fill(y, span(centre.x - half, centre.x + half), paint);
        }
    }

    /// From cells to pixels.
    fn place(&self, Point { x, y }: Point) -> Point {
        Point { x: (x + self.margin) * self.scale, y: (y + self.margin) * self.scale }
    }

    /// Whatever lies off the canvas is left out.
    fn fill(&mut self, y: usize, across: Range<usize>, Paint { kept, set }: Paint) {
        let across = across.start..across.end.min(self.width);
        if y < self.height && !across.is_empty() {
            let pixels = &mut self.pixels[y * self.width..][across];
            pixels.iter_mut().for_each(|pixel| *pixel = *pixel & kept | set);
        }
    }
}

/// What an ink does to the bits of a colour's number.
#[derive(Clone, Copy)]
struct Paint {
    kept: u8,
    set: u8,
}

impl Paint {
    fn of(ink: Ink) -> Self {
        match Ink::GLOWS.iter().position(|&glow| glow == ink) {
            Some(bit) => Self { kept: u8::MAX, set: 1 << bit },
            None => {
                let before = Ink::opaque().take_while(|&other| other != ink).count();
                Self { kept: 0, set: 8 * before as u8 }
            }
        }
    }
}

/// The pixels whose centres lie between `low` and `high`.
fn span(low: f64, high: f64) -> Range<usize> {
    (low + 0.5) as usize..(high + 0.5) as usize
}
