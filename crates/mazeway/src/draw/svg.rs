//! A scene as SVG.

use std::io::{self, BufWriter, Write};

use super::font;
use super::palette::{Ink, Palette};
#[cfg(feature = "pictures")]
use super::raster::Canvas;
use super::scene::Scene;
use super::shapes::{Cap, Label, Layer, Mark, Point, Shape, Stroke};

/// The longer side, in pixels, at which a picture opens unless its cells would be out of range.
const OPENING_SIDE: f64 = 960.0;
const CELL_PIXELS: (f64, f64) = (1.0, 48.0);
/// XML parsers refuse an attribute of many megabytes, while a break between paths can show as a
/// faint seam, so only huge pictures have one.
const LINES_PER_PATH: usize = 50_000;

pub(super) fn write(scene: &Scene, out: impl Write) -> io::Result<()> {
    let mut out = BufWriter::new(out);
    open(&mut out, scene)?;
    let (area, floor) = (area(scene, 0.0, scene.size()[1]), scene.palette.rgb(Ink::Floor));
    writeln!(out, r##"<rect {area} fill="#{floor:06x}"/>"##)?;
    for layer in scene.layers() {
        match layer {
            Layer::Stroke(stroke) => write_stroke(&mut out, stroke, scene.palette)?,
            Layer::Mark(mark) => write_mark(&mut out, &mark, scene.palette)?,
            Layer::Label(label) => write_label(&mut out, &label, scene.palette)?,
        }
    }
    writeln!(out, "</svg>")?;
    out.flush()
}

/// Whether the scene has so many lines that pixels are far smaller, and quicker to show.
#[cfg(feature = "pictures")]
pub(super) fn is_heavy(scene: &Scene) -> bool {
    const MOST_LINES: usize = 1_000_000;
    let lines = scene.layers().into_iter().filter_map(|layer| match layer {
        Layer::Stroke(stroke) => Some(stroke.lines),
        Layer::Mark(_) | Layer::Label(_) => None,
    });
    lines.flatten().nth(MOST_LINES).is_some()
}

/// An SVG that shows the pixels of `canvas`, as PNGs in strips from top to bottom.
#[cfg(feature = "pictures")]
pub(super) fn embed(scene: &Scene, canvas: &Canvas, mut out: impl Write) -> io::Result<()> {
    /// Even at a byte each and in Base64, these stay under libxml2's limit on an attribute.
    const STRIP_PIXELS: usize = 1 << 22;
    open(&mut out, scene)?;
    let cell = canvas.scale as usize;
    let step = (STRIP_PIXELS / canvas.width / cell).max(1) * cell;
    for top in (0..canvas.height).step_by(step) {
        // Strips overlap by a cell, or a seam would show.
        let rows = top..(top + step + cell).min(canvas.height);
        let area = area(scene, (top / cell) as f64, (rows.len() / cell) as f64);
        let mut png = Vec::new();
        canvas.write(rows, &mut png)?;
        let data = base64::Engine::encode(&base64::prelude::BASE64_STANDARD, png);
        writeln!(out, r#"<image {area} href="data:image/png;base64,{data}"/>"#)?;
        pause(&mut out)?;
    }
    writeln!(out, "</svg>")?;
    out.flush()
}

/// libxml2 also refuses 10 MB of elements in a row unless it can empty its buffer between them,
/// which it does where that ends in text. It reads 4000 bytes at a time.
fn pause(out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "{:4096}", "")
}

fn open(out: &mut impl Write, scene: &Scene) -> io::Result<()> {
    let ([width, height], corner) = (scene.size(), -scene.margin());
    let pixels = (OPENING_SIDE / width.max(height)).floor().clamp(CELL_PIXELS.0, CELL_PIXELS.1);
    let [shown_width, shown_height] = [width, height].map(|cells| match scene.printed_cell() {
        Some(millimetres) => format!("{}mm", (cells * millimetres) as f32),
        None => (cells * pixels).to_string(),
    });
    writeln!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{shown_width}" height="{shown_height}" viewBox="{corner} {corner} {width} {height}">"#,
    )
}

/// The attributes of an element as wide as the picture, which begins `top` cells below its top.
fn area(scene: &Scene, top: f64, height: f64) -> String {
    let (left, width) = (-scene.margin(), scene.size()[0]);
    format!(r#"x="{left}" y="{}" width="{width}" height="{height}""#, left + top)
}

fn write_stroke(out: &mut impl Write, stroke: Stroke, palette: Palette) -> io::Result<()> {
    let Stroke { ink, width, cap, lines } = stroke;
    let cap = match cap {
        Cap::Butt => "butt",
        Cap::Square => "square",
        Cap::Round => "round",
    };
    let opacity = ink.opacity();
    // Smoothed, the edge between two shaded cells would show as a seam.
    let edges = if matches!(ink, Ink::Shade(_)) { r#" shape-rendering="crispEdges""# } else { "" };
    writeln!(
        out,
        r##"<g fill="none" stroke="#{:06x}" stroke-width="{width}" stroke-linecap="{cap}" stroke-linejoin="round" opacity="{opacity}"{edges}>"##,
        palette.rgb(ink),
    )?;
    let mut lines = lines.peekable();
    while let Some(&[mut pen, _]) = lines.peek() {
        write!(out, r#"<path d="M{} {}"#, pen.x, pen.y)?;
        // Relative moves keep the numbers to a digit or two.
        for [from, to] in lines.by_ref().take(LINES_PER_PATH) {
            if (from.x, from.y) != (pen.x, pen.y) {
                write!(out, "m{} {}", from.x - pen.x, from.y - pen.y)?;
            }
            if from.y == to.y {
                write!(out, "h{}", to.x - from.x)?;
            } else if from.x == to.x {
                write!(out, "v{}", to.y - from.y)?;
            } else {
                write!(out, "l{} {}", to.x - from.x, to.y - from.y)?;
            }
            pen = to;
        }
        writeln!(out, r#""/>"#)?;
        if lines.peek().is_some() {
            pause(out)?;
        }
    }
    writeln!(out, "</g>")
}

fn write_mark(out: &mut impl Write, mark: &Mark, palette: Palette) -> io::Result<()> {
    let Mark { ink, shape, centre: Point { x, y }, radius: r } = *mark;
    match shape {
        Shape::Disc => write!(out, r#"<circle cx="{x}" cy="{y}" r="{r:.2}""#)?,
        Shape::Diamond => write!(
            out,
            r#"<path d="M{x} {y}m0-{r:.2}l{r:.2} {r:.2}-{r:.2} {r:.2}-{r:.2}-{r:.2}z""#
        )?,
        Shape::Square => {
            write!(out, r#"<path d="M{x} {y}m-{r:.2}-{r:.2}h{0:.2}v{0:.2}h-{0:.2}z""#, 2.0 * r)?
        }
    }
    writeln!(out, r##" fill="#{:06x}" opacity="{}"/>"##, palette.rgb(ink), ink.opacity())
}

fn write_label(out: &mut impl Write, label: &Label, palette: Palette) -> io::Result<()> {
    let (Point { x, y }, unit) = label.frame();
    write!(out, r#"<path transform="translate({x:.3} {y:.3})scale({})" d=""#, unit as f32)?;
    for (command, points) in font::commands(&label.text) {
        let numbers: Vec<_> = points.iter().map(|Point { x, y }| format!("{x} {y}")).collect();
        write!(out, "{command}{}", numbers.join(" "))?;
    }
    writeln!(
        out,
        r##"" fill="none" stroke="#{:06x}" stroke-width="{:.0}" stroke-linecap="round" stroke-linejoin="round"/>"##,
        palette.rgb(label.ink),
        label.weight * font::HEIGHT,
    )
}
