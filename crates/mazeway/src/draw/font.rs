//! Digits and a few letters, as the strokes of a round pen. A picture so needs no font, and looks
//! the same as SVG and as PNG.

use super::shapes::Point;

/// From the top of a digit to its foot, in the font's units.
pub(super) const HEIGHT: f64 = 100.0;
/// The blank between the strokes of two characters, measured from their middles.
const GAP: f64 = 28.0;

/// A character's width, and its strokes as SVG path data.
fn glyph(character: char) -> (f64, &'static str) {
    match character {
        '0' => (56.0, "M28 0C8 0 0 22 0 50C0 78 8 100 28 100C48 100 56 78 56 50C56 22 48 0 28 0"),
        '1' => (44.0, "M4 20L30 0L30 100"),
        '2' => (56.0, "M2 22C4 8 14 0 28 0C44 0 54 10 54 26C54 50 20 72 1 100L56 100"),
        '3' => (
            56.0,
            "M3 16C7 6 16 0 28 0C42 0 52 9 52 23C52 38 40 47 23 47C44 47 56 57 56 73\
             C56 90 44 100 28 100C14 100 4 93 0 82",
        ),
        '4' => (60.0, "M45 100L45 0L0 72L60 72"),
        '5' => (
            56.0,
            "M51 0L9 0L4 46C10 40 18 36 28 36C45 36 56 49 56 67C56 87 44 100 27 100\
             C15 100 5 94 1 84",
        ),
        '6' => (
            56.0,
            "M50 9C45 3 39 0 31 0C10 0 0 22 0 56C0 84 10 100 29 100C45 100 56 87 56 69\
             C56 51 45 39 29 39C15 39 4 48 1 62",
        ),
        '7' => (56.0, "M0 0L56 0C38 28 24 60 19 100"),
        '8' => (
            56.0,
            "M28 46C13 46 4 37 4 23C4 9 14 0 28 0C42 0 52 9 52 23C52 37 43 46 28 46\
             C11 46 0 57 0 73C0 90 12 100 28 100C44 100 56 90 56 73C56 57 45 46 28 46",
        ),
        '9' => (
            56.0,
            "M6 91C11 97 17 100 25 100C46 100 56 78 56 44C56 16 46 0 27 0C11 0 0 13 0 31\
             C0 49 11 61 27 61C41 61 52 52 55 38",
        ),
        '.' => (4.0, "M0 96L4 96L4 100L0 100L0 96"),
        '-' => (32.0, "M0 60L32 60"),
        'a' => (54.0, "M54 30L54 100M54 65C54 18 0 18 0 65C0 112 54 112 54 65"),
        'c' => (48.0, "M48 39C34 23 0 27 0 65C0 103 34 107 48 91"),
        'd' => (54.0, "M54 0L54 100M54 65C54 18 0 18 0 65C0 112 54 112 54 65"),
        'e' => (54.0, "M1 63L54 63C54 19 0 18 0 65C0 103 35 106 50 91"),
        'i' => (0.0, "M0 32L0 100M0 3L0 5"),
        'n' => (50.0, "M0 30L0 100M0 58C2 22 50 20 50 56L50 100"),
        'o' => (56.0, "M56 65C56 18 0 18 0 65C0 112 56 112 56 65"),
        's' => (46.0, "M43 38C32 25 3 28 3 47C3 68 46 60 46 82C46 103 12 105 0 90"),
        't' => (34.0, "M12 8L12 84C12 98 22 102 34 99M0 32L33 32"),
        _ => (28.0, ""),
    }
}

pub(super) fn width(text: &str) -> f64 {
    text.chars().map(|character| glyph(character).0 + GAP).sum::<f64>() - GAP
}

/// The pen's way through `text`: SVG's commands `M`, `L` and `C`, each with its points.
pub(super) fn commands(text: &str) -> impl Iterator<Item = (&'static str, Vec<Point>)> {
    let placed = text.chars().map(glyph).scan(0.0, |left, (width, path)| {
        Some((std::mem::replace(left, *left + width + GAP), path))
    });
    placed.flat_map(|(left, path)| {
        let points = path.split(char::is_alphabetic).skip(1).map(move |numbers| {
            let numbers: Vec<f64> = numbers.split(' ').flat_map(str::parse).collect();
            numbers.chunks(2).map(|pair| Point { x: left + pair[0], y: pair[1] }).collect()
        });
        path.matches(char::is_alphabetic).zip(points)
    })
}

/// The same as straight lines.
#[cfg(feature = "pictures")]
pub(super) fn lines(text: &str) -> Vec<super::shapes::Line> {
    /// Enough that no corner shows in the largest digit of a PNG.
    const LINES_PER_CURVE: u8 = 16;
    let (mut lines, mut pen) = (Vec::new(), Point { x: 0.0, y: 0.0 });
    for (command, points) in commands(text) {
        match (command, &points[..]) {
            ("C", &[second, third, last]) => {
                let controls = [pen, second, third, last];
                for step in 1..=LINES_PER_CURVE {
                    let next = on_curve(controls, f64::from(step) / f64::from(LINES_PER_CURVE));
                    lines.push([std::mem::replace(&mut pen, next), next]);
                }
            }
            ("L", &[next]) => lines.push([std::mem::replace(&mut pen, next), next]),
            _ => pen = points[0],
        }
    }
    lines
}

/// The point of a cubic Bézier curve at `t`, from 0 to 1.
#[cfg(feature = "pictures")]
fn on_curve(controls: [Point; 4], t: f64) -> Point {
    let s = 1.0 - t;
    let weights = [s * s * s, 3.0 * s * s * t, 3.0 * s * t * t, t * t * t];
    let weighted = controls.into_iter().zip(weights);
    weighted.fold(Point { x: 0.0, y: 0.0 }, |sum, (at, w)| sum.moved(at.x * w, at.y * w))
}
