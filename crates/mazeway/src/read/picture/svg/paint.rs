//! Painting the paths of an SVG in flat colours on whole pixels, which keeps edges exact and the
//! cost known.

use resvg::tiny_skia::{self, FillRule, IntSize, Mask, Pixmap, PixmapPaint, Transform};
use resvg::usvg::{self, Group, ImageKind, Node, Paint, Tree};

use super::cost::too_complex;
use crate::read::error::ReadError;
use crate::read::picture::decode::{self, checked_size, ensure_memory};
use crate::read::picture::pixels::Pixels;
use crate::read::signature::Raster;

/// Pixels that may be painted, over and over: it bounds the time.
const MAX_WORK: f64 = 4e9;
/// The pixels that could be painted in the time of one end of a dash.
const DASH_WORK: f64 = 4000.0;
/// Moves every edge off the centres of pixels, where it could fall either way.
const NUDGE: f32 = 0.125;

/// `zoom` is the pixels for one of the size at which the document opens.
pub(super) fn paint(tree: &Tree, zoom: f32) -> Result<Pixels, ReadError> {
    let [width, height] = [tree.size().width(), tree.size().height()]
        .map(|side| (side * zoom).round().max(1.0) as usize);
    checked_size(width, height)?;
    let mut canvas = Canvas::new(width as u32, height as u32)?;
    let mut painter = Painter { work: 0.0 };
    painter.group(
        tree.root(),
        &mut canvas,
        Transform::from_scale(zoom, zoom).post_translate(NUDGE, NUDGE),
        1.0,
    )?;
    let mut bytes = canvas.pixmap.take_demultiplied();
    decode::flatten(&mut bytes, 4, None);
    Ok(Pixels { width, height, channels: 4, bytes })
}

struct Canvas {
    pixmap: Pixmap,
    /// The clip in force, if it cuts anything.
    clip: Option<Mask>,
}

impl Canvas {
    fn new(width: u32, height: u32) -> Result<Self, ReadError> {
        ensure_memory(5 * u64::from(width) * u64::from(height))?;
        Ok(Self { pixmap: Pixmap::new(width, height).ok_or_else(too_complex)?, clip: None })
    }

    fn pixels(&self) -> f64 {
        f64::from(self.pixmap.width()) * f64::from(self.pixmap.height())
    }
}

struct Painter {
    work: f64,
}

impl Painter {
    fn spend(&mut self, pixels: f64) -> Result<(), ReadError> {
        self.work += pixels;
        (self.work <= MAX_WORK).then_some(()).ok_or_else(too_complex)
    }

    /// Filters are left out: they blur or shade what is there. A mask could hide a wall.
    fn group(
        &mut self,
        group: &Group,
        canvas: &mut Canvas,
        outer: Transform,
        opacity: f32,
    ) -> Result<(), ReadError> {
        let (transform, opacity) =
            (outer.pre_concat(group.transform()), opacity * group.opacity().get());
        if group.mask().is_some() {
            return Err(too_complex());
        }
        let clip = self.clip(group, canvas, transform)?;
        // Where the parts of a translucent group overlap, they do not add up.
        let needs_layer = opacity < 1.0 && group.children().len() > 1;
        let outer_clip = clip.map(|clip| canvas.clip.replace(clip));
        if needs_layer {
            self.spend(8.0 * canvas.pixels())?;
            let mut layer = Canvas::new(canvas.pixmap.width(), canvas.pixmap.height())?;
            self.children(group, &mut layer, transform, 1.0)?;
            let paint = PixmapPaint { opacity, ..PixmapPaint::default() };
            canvas.pixmap.draw_pixmap(
                0,
                0,
                layer.pixmap.as_ref(),
                &paint,
                Transform::identity(),
                canvas.clip.as_ref(),
            );
        } else {
            self.children(group, canvas, transform, opacity)?;
        }
        if let Some(clip) = outer_clip {
            canvas.clip = clip;
        }
        Ok(())
    }

    /// The group's clip as its bounding box, if that cuts the group by more than a stroke's width.
    fn clip(
        &mut self,
        group: &Group,
        canvas: &Canvas,
        transform: Transform,
    ) -> Result<Option<Mask>, ReadError> {
        let area = group.clip_path().and_then(|clip| {
            clip.root().bounding_box()?.transform(transform.pre_concat(clip.transform()))
        });
        let content = group.bounding_box().and_then(|content| content.transform(transform));
        let (Some(area), Some(content)) = (area, content) else { return Ok(None) };
        if area.outset(2.0, 2.0).and_then(|area| area.join(&content).map(|both| both == area))
            == Some(true)
        {
            return Ok(None);
        }
        self.spend(canvas.pixels())?;
        ensure_memory(canvas.pixels() as u64)?;
        let mut mask =
            Mask::new(canvas.pixmap.width(), canvas.pixmap.height()).ok_or_else(too_complex)?;
        mask.fill_path(
            &tiny_skia::PathBuilder::from_rect(area),
            FillRule::Winding,
            false,
            Transform::identity(),
        );
        Ok(Some(mask))
    }

    fn children(
        &mut self,
        group: &Group,
        canvas: &mut Canvas,
        transform: Transform,
        opacity: f32,
    ) -> Result<(), ReadError> {
        group.children().iter().try_for_each(|node| match node {
            Node::Group(group) => self.group(group, canvas, transform, opacity),
            Node::Path(path) if path.is_visible() => self.path(path, canvas, transform, opacity),
            Node::Image(image) if image.is_visible() => {
                self.image(image, canvas, transform, opacity)
            }
            _ => Ok(()),
        })
    }

    fn path(
        &mut self,
        path: &usvg::Path,
        canvas: &mut Canvas,
        transform: Transform,
        opacity: f32,
    ) -> Result<(), ReadError> {
        let (data, scale) = (path.data(), transform.get_scale().0.min(transform.get_scale().1));
        let stroke =
            path.stroke().map(|stroke| (stroke, (stroke.width().get() * scale).round().max(1.0)));
        let reach = f64::from(stroke.map_or(0.0, |(_, width)| width));
        let sides = data
            .bounds()
            .transform(transform)
            .map_or([0.0; 2], |area| [area.width(), area.height()].map(f64::from));
        // Each row of pixels costs a step for every edge that crosses it.
        let rises = data
            .points()
            .windows(2)
            .map(|pair| f64::from((pair[1].y - pair[0].y).abs() * scale) + reach);
        let tallest = f64::from(canvas.pixmap.height());
        let edges: f64 = rises.map(|rise| 8.0 * rise.min(tallest) + 64.0).sum();
        self.spend(((sides[0] + reach) * (sides[1] + reach)).min(canvas.pixels()) + edges)?;
        let Canvas { pixmap, clip } = canvas;
        if let Some(fill) = path.fill() {
            let rule = if fill.rule() == usvg::FillRule::EvenOdd {
                FillRule::EvenOdd
            } else {
                FillRule::Winding
            };
            pixmap.fill_path(
                data,
                &flat(fill.paint(), opacity * fill.opacity().get())?,
                rule,
                transform,
                clip.as_ref(),
            );
        }
        if let Some((stroke, width)) = stroke {
            // Whole pixels make every line equally thick.
            let pen = tiny_skia::Stroke { width: width / scale, ..stroke.to_tiny_skia() };
            let dashed = pen
                .dash
                .as_ref()
                .map(|dash| data.dash(dash, scale).ok_or_else(too_complex))
                .transpose()?;
            self.spend(dashed.as_ref().map_or(0.0, |dashed| DASH_WORK * dashed.len() as f64))?;
            if let Some(outline) = dashed.as_ref().unwrap_or(data).stroke(&pen, scale) {
                let paint = flat(stroke.paint(), opacity * stroke.opacity().get())?;
                pixmap.fill_path(&outline, &paint, FillRule::Winding, transform, clip.as_ref());
            }
        }
        Ok(())
    }

    fn image(
        &mut self,
        image: &usvg::Image,
        canvas: &mut Canvas,
        transform: Transform,
        opacity: f32,
    ) -> Result<(), ReadError> {
        let ImageKind::PNG(bytes) = image.kind() else { return Ok(()) };
        let count = f64::from(image.size().width()) * f64::from(image.size().height());
        let (across, down) = transform.get_scale();
        self.spend(4.0 * (count + (count * f64::from(across * down)).min(canvas.pixels())))?;
        let decoded = decode::image(bytes, Raster::of(bytes).ok_or_else(too_complex)?)?;
        ensure_memory(4 * u64::from(decoded.width()) * u64::from(decoded.height()))?;
        let size = IntSize::from_wh(decoded.width(), decoded.height());
        let mut bytes = decoded.into_rgba8().into_raw();
        for pixel in bytes.as_chunks_mut::<4>().0.iter_mut().filter(|pixel| pixel[3] < 255) {
            let colour =
                tiny_skia::ColorU8::from_rgba(pixel[0], pixel[1], pixel[2], pixel[3]).premultiply();
            *pixel = [colour.red(), colour.green(), colour.blue(), colour.alpha()];
        }
        let picture =
            size.and_then(|size| Pixmap::from_vec(bytes, size)).ok_or_else(too_complex)?;
        let paint = PixmapPaint { opacity, ..PixmapPaint::default() };
        canvas.pixmap.draw_pixmap(0, 0, picture.as_ref(), &paint, transform, canvas.clip.as_ref());
        Ok(())
    }
}

/// One colour for a paint: of a gradient, its middle stop.
fn flat(paint: &Paint, opacity: f32) -> Result<tiny_skia::Paint<'static>, ReadError> {
    let middle = |stops: &[usvg::Stop]| stops.get(stops.len() / 2).map(usvg::Stop::color);
    let colour = match paint {
        Paint::Color(colour) => Some(*colour),
        Paint::LinearGradient(gradient) => middle(gradient.stops()),
        Paint::RadialGradient(gradient) => middle(gradient.stops()),
        Paint::Pattern(_) => None,
    };
    let usvg::Color { red, green, blue } = colour.ok_or_else(too_complex)?;
    let mut paint = tiny_skia::Paint { anti_alias: false, ..Default::default() };
    paint.set_color_rgba8(red, green, blue, (opacity * 255.0).round() as u8);
    Ok(paint)
}
