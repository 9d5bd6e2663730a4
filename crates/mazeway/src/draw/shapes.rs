//! The few things that every format can paint.
//!
//! The unit is the side of a cell, and 0,0 is the top left corner of the maze.

use super::font;
use super::palette::Ink;
use crate::model::Cell;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Point {
    pub(super) x: f64,
    pub(super) y: f64,
}

impl Point {
    pub(super) fn centre_of(cell: Cell) -> Self {
        Self { x: cell.col as f64 + 0.5, y: cell.row as f64 + 0.5 }
    }

    pub(super) fn moved(self, right: f64, down: f64) -> Self {
        Self { x: self.x + right, y: self.y + down }
    }
}

/// A straight line. One that is neither level nor upright has round caps.
pub(super) type Line = [Point; 2];

/// How a line ends: at its end point, or half its width further on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Cap {
    Butt,
    Square,
    Round,
}

/// Lines drawn with one pen.
pub(super) struct Stroke<'a> {
    pub(super) ink: Ink,
    pub(super) width: f64,
    pub(super) cap: Cap,
    pub(super) lines: Box<dyn Iterator<Item = Line> + 'a>,
}

/// Marks differ in shape as well as colour, for readers who cannot tell red from green.
#[derive(Clone, Copy, Debug)]
pub(super) enum Shape {
    Disc,
    Diamond,
    Square,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Mark {
    pub(super) ink: Ink,
    pub(super) shape: Shape,
    pub(super) centre: Point,
    /// From the centre to the top.
    pub(super) radius: f64,
}

/// A number or a word, in the characters that the [`font`] has.
#[derive(Clone, Debug)]
pub(super) struct Label {
    pub(super) ink: Ink,
    pub(super) centre: Point,
    /// That of a digit.
    pub(super) height: f64,
    /// The width of the pen, as a share of the height.
    pub(super) weight: f64,
    pub(super) text: String,
}

impl Label {
    pub(super) const REGULAR: f64 = 0.13;
    pub(super) const BOLD: f64 = 0.19;

    /// The largest label of regular weight that is no wider and no taller than `room`.
    pub(super) fn fitted(text: impl ToString, ink: Ink, centre: Point, room: [f64; 2]) -> Self {
        let text = text.to_string();
        let height = room[1].min(room[0] * font::HEIGHT / font::width(&text));
        Self { ink, centre, height, weight: Self::REGULAR, text }
    }

    /// Where the font's 0,0 lies, and the size of its unit.
    pub(super) fn frame(&self) -> (Point, f64) {
        let unit = self.height / font::HEIGHT;
        (self.centre.moved(-font::width(&self.text) * unit / 2.0, -self.height / 2.0), unit)
    }
}

pub(super) enum Layer<'a> {
    Stroke(Stroke<'a>),
    Mark(Mark),
    Label(Label),
}

impl<'a> Layer<'a> {
    pub(super) fn stroke(
        ink: Ink,
        width: f64,
        cap: Cap,
        lines: impl IntoIterator<Item = Line> + 'a,
    ) -> Self {
        Self::Stroke(Stroke { ink, width, cap, lines: Box::new(lines.into_iter()) })
    }
}

/// A layer that is kept, where a [`Layer`] is made for one painting.
#[derive(Clone, Debug)]
pub(super) enum Figure {
    /// With round caps.
    Lines {
        ink: Ink,
        width: f64,
        lines: Vec<Line>,
    },
    Mark(Mark),
    Label(Label),
}

impl Figure {
    pub(super) fn layer(&self) -> Layer<'_> {
        match self {
            Self::Lines { ink, width, lines } => {
                Layer::stroke(*ink, *width, Cap::Round, lines.iter().copied())
            }
            Self::Mark(mark) => Layer::Mark(*mark),
            Self::Label(label) => Layer::Label(label.clone()),
        }
    }
}
