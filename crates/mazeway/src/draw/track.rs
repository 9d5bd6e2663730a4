//! The line of a route.

use std::iter;

use super::palette::Ink;
use super::scene::Scene;
use super::shapes::{Cap, Layer, Line, Point};
use crate::model::{Cell, Grid, Route};

/// Wide enough to stand out, narrow enough to be followed where the route fills the maze.
const WIDTH: f64 = 0.36;
/// On shaded ground, which may be as dark as the line, that lies on a white one of this width.
const CASING_WIDTH: f64 = 0.5;
/// On a large maze, the glow grows to this share of its side, to show at a glance.
const GLOW_SHARE: f64 = 1.0 / 200.0;
/// The most of a maze that a glow may cover.
const GLOW_COVER: f64 = 0.3;
/// Half the length and half the width of the arrowhead on a loop, and the width of its pen.
const ARROW: [f64; 3] = [0.0625, 0.125, 0.08];

#[derive(Clone, Debug)]
pub(super) enum Track<'a> {
    Moves(&'a Route),
    /// Each is beside the one before, or diagonal to it.
    Cells(Vec<Cell>),
}

impl Track<'_> {
    pub(super) fn layers<'s>(&'s self, scene: &Scene<'s>) -> Vec<Layer<'s>> {
        let grid = scene.grid;
        let line = |ink, width| Layer::stroke(ink, width, Cap::Round, self.legs(grid));
        let mut layers = Vec::new();
        if let Some(glow) = self.glow_width(scene) {
            layers.push(line(Ink::RouteGlow, glow));
        } else if scene.shading.is_some() {
            layers.push(line(Ink::Floor, CASING_WIDTH));
        }
        layers.push(line(Ink::Route, WIDTH));
        let arrow = self.arrowhead().filter(|_| self.cells().all(|cell| grid.contains(cell)));
        layers.extend(arrow.map(|arms| Layer::stroke(Ink::Floor, ARROW[2], Cap::Round, arms)));
        layers
    }

    /// White ground for the glow, which would not show on a dark shade.
    pub(super) fn clearing<'s>(&'s self, scene: &Scene<'s>) -> Option<Layer<'s>> {
        Some(Layer::stroke(Ink::Floor, self.glow_width(scene)?, Cap::Round, self.legs(scene.grid)))
    }

    /// A glow helps where the line is too fine to see, but must not drown the maze.
    fn glow_width(&self, scene: &Scene) -> Option<f64> {
        let moves = self.cells().skip(1).count();
        let widest = GLOW_COVER * scene.grid.cells() as f64 / moves.max(1) as f64;
        Some((scene.side() * GLOW_SHARE).min(widest).floor()).filter(|&width| width >= 1.0)
    }

    fn cells(&self) -> Box<dyn Iterator<Item = Cell> + '_> {
        match self {
            Self::Moves(route) => Box::new(route.cells()),
            Self::Cells(cells) => Box::new(cells.iter().copied()),
        }
    }

    /// The straight parts, in order, until the route leaves the grid.
    pub(super) fn legs<'s>(&'s self, grid: &'s Grid) -> impl Iterator<Item = Line> + 's {
        let points = || self.cells().take_while(|&cell| grid.contains(cell)).map(Point::centre_of);
        let way = |(from, to): &(Point, Point)| [to.x - from.x, to.y - from.y];
        let mut steps = points().zip(points().skip(1)).peekable();
        iter::from_fn(move || {
            let first = steps.next()?;
            let last = iter::from_fn(|| steps.next_if(|next| way(next) == way(&first))).last();
            Some([first.0, last.unwrap_or(first).1])
        })
    }

    /// The ends of a loop do not show which way it runs, so its second move does.
    fn arrowhead(&self) -> Option<[Line; 2]> {
        let mut cells = self.cells().map(Point::centre_of);
        let [start, from, to] = [cells.next()?, cells.next()?, cells.next()?];
        let ([length, width, _], x, y) = (ARROW, to.x - from.x, to.y - from.y);
        let along = |share: f64| from.moved(x * share, y * share);
        let arm = |side: f64| [along(0.5 - length).moved(y * side, x * side), along(0.5 + length)];
        (cells.last() == Some(start)).then(|| [arm(width), arm(-width)])
    }
}
