//! What a picture shows, as layers that any format can paint.

use super::marks;
use super::palette::{Ink, Palette};
use super::shading::Shading;
use super::shapes::{Cap, Figure, Layer};
use super::track::Track;
use super::walls::{blocks, thin_walls, ticks};
use crate::model::{Cell, Grid};

const THIN_WALL_WIDTH: f64 = 0.12;
/// The width and height, in millimetres, that printers can fill on both A4 and Letter paper.
const PAGE: [f64; 2] = [190.0, 255.0];
const LARGEST_PRINTED_CELL: f64 = 25.0;

#[derive(Clone, Debug)]
pub(super) struct Scene<'a> {
    pub(super) grid: &'a Grid,
    pub(super) starts: Vec<Cell>,
    pub(super) goals: Vec<Cell>,
    /// Goals that the route could only come near.
    pub(super) missed_goals: Vec<Cell>,
    pub(super) waypoints: Vec<Cell>,
    pub(super) visits: Vec<Cell>,
    pub(super) track: Option<Track<'a>>,
    pub(super) shading: Option<Shading>,
    /// These lie above the route and the marks, and below the thin walls.
    pub(super) figures: Vec<Figure>,
    pub(super) has_ticks: bool,
    pub(super) palette: Palette,
}

impl<'a> Scene<'a> {
    pub(super) fn new(grid: &'a Grid) -> Self {
        Self {
            grid,
            starts: Vec::new(),
            goals: Vec::new(),
            missed_goals: Vec::new(),
            waypoints: Vec::new(),
            visits: Vec::new(),
            track: None,
            shading: None,
            figures: Vec::new(),
            has_ticks: true,
            palette: Palette::Screen,
        }
    }

    /// The whole cells of blank space on each side of the maze.
    pub(super) fn margin(&self) -> f64 {
        (self.side() * marks::SHARE * 1.25).ceil()
    }

    /// The width and height, in whole cells, with the margins and any scale below the maze.
    pub(super) fn size(&self) -> [f64; 2] {
        let scale = self.shading.as_ref().map_or([0.0; 2], |_| Shading::scale_size(self.side()));
        let (cols, rows) = (self.grid.cols() as f64, self.grid.rows() as f64);
        [cols.max(scale[0]), rows + scale[1]].map(|cells| cells.ceil() + 2.0 * self.margin())
    }

    /// The side of a cell in millimetres, if the picture is meant for paper.
    pub(super) fn printed_cell(&self) -> Option<f64> {
        let [width, height] = self.size();
        let fitting = (PAGE[0] / width).min(PAGE[1] / height);
        (self.palette == Palette::Print).then_some(fitting.min(LARGEST_PRINTED_CELL))
    }

    /// From the bottom to the top. Thin walls come last, so that nothing in a cell hides one.
    pub(super) fn layers(&self) -> Vec<Layer<'_>> {
        let mut layers = Vec::new();
        if let Some(shading) = &self.shading {
            layers.extend(shading.cells(self.grid.cols()));
            layers.extend(self.track.as_ref().and_then(|track| track.clearing(self)));
            layers.extend(marks::clearings(self).map(Layer::Mark));
            layers.extend(shading.scale(self.side(), self.grid.rows() as f64));
        }
        layers.push(Layer::stroke(Ink::Wall, 1.0, Cap::Butt, blocks(self.grid)));
        if self.has_ticks {
            layers.push(Layer::stroke(Ink::Tick, THIN_WALL_WIDTH, Cap::Butt, ticks(self.grid)));
        }
        layers.extend(self.track.iter().flat_map(|track| track.layers(self)));
        layers.extend(marks::within_cells(self));
        layers.extend(self.figures.iter().map(Figure::layer));
        layers.push(Layer::stroke(Ink::Wall, THIN_WALL_WIDTH, Cap::Square, thin_walls(self.grid)));
        layers.extend(marks::large_stops(self));
        layers
    }

    /// The side of the maze as it is seen: a long strip is looked at a part at a time.
    pub(super) fn side(&self) -> f64 {
        let (rows, cols) = (self.grid.rows(), self.grid.cols());
        rows.max(cols).min(3 * rows.min(cols)) as f64
    }
}
