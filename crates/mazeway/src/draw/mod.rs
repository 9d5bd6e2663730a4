//! Pictures of a maze and a route: SVG, and PNG with the `pictures` feature.
//!
//! ```
//! use mazeway::{Grid, Solver, draw::Picture};
//!
//! let grid = Grid::from_fn(3, 5, |cell| cell.col != 2 || cell.row == 2)?;
//! let route = Solver::new(&grid).shortest((0, 0), (0, 4))?.expect("the bottom row is open");
//! let mut svg = Vec::new();
//! Picture::new(&grid, route.start(), route.end()).route(&route).write_svg(&mut svg)?;
//! assert!(svg.starts_with(b"<svg"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bands;
mod font;
mod marks;
pub(crate) mod palette;
mod puzzle;
#[cfg(feature = "pictures")]
mod raster;
mod scene;
mod shading;
mod shapes;
mod svg;
mod track;
mod walls;

use std::io::{self, Write};

use crate::model::{Cell, Grid, Route, Rules};
use crate::planner::{Field, Terrain};
use palette::Palette;
use scene::Scene;
use shading::Shading;
use track::Track;

/// A maze to draw, with a green disc on its start and a red diamond on its goal.
///
/// The picture shows every cell and wall, so [`read::maze`](crate::read::maze) gets the maze back.
#[derive(Clone, Debug)]
#[must_use]
pub struct Picture<'a>(Scene<'a>);

impl<'a> Picture<'a> {
    /// The maze and its ends, with no route yet.
    pub fn new(grid: &'a Grid, start: impl Into<Cell>, goal: impl Into<Cell>) -> Self {
        Self::unmarked(grid).start(start).goals([goal.into()])
    }

    /// The maze alone, with no ends.
    pub fn unmarked(grid: &'a Grid) -> Self {
        Self(Scene::new(grid))
    }

    /// Marks this cell as the start.
    pub fn start(self, cell: impl Into<Cell>) -> Self {
        self.starts([cell.into()])
    }

    /// Marks these cells as the starts.
    pub fn starts(self, cells: impl IntoIterator<Item = Cell>) -> Self {
        Self(Scene { starts: cells.into_iter().collect(), ..self.0 })
    }

    /// Marks these cells as the goals.
    pub fn goals(self, cells: impl IntoIterator<Item = Cell>) -> Self {
        Self(Scene { goals: cells.into_iter().collect(), ..self.0 })
    }

    /// Adds `route` as a line. It need not be valid: whatever lies off the grid is left out.
    pub fn route(self, route: &'a Route) -> Self {
        Self(Scene { track: Some(Track::Moves(route)), ..self.0 })
    }

    /// Adds a route that is given as cells, and so may have diagonal moves.
    pub fn cells(self, cells: impl IntoIterator<Item = Cell>) -> Self {
        Self(Scene { track: Some(Track::Cells(cells.into_iter().collect())), ..self.0 })
    }

    /// Marks goals that were out of reach, with hollow diamonds.
    pub fn missed_goals(self, cells: impl IntoIterator<Item = Cell>) -> Self {
        Self(Scene { missed_goals: cells.into_iter().collect(), ..self.0 })
    }

    /// Marks the cells that `rules` make a route pass: waypoints as discs numbered in their order,
    /// and visits as squares. On a maze over 60 cells a side, these grow so as to be seen. They
    /// then hide walls, and the picture cannot be read back.
    pub fn stops(self, rules: &Rules) -> Self {
        let waypoints = rules.waypoints().iter().map(|waypoint| waypoint.cell).collect();
        Self(Scene { waypoints, visits: rules.visits().to_vec(), ..self.0 })
    }

    /// Shades each cell by its cost in `terrain`, and adds a scale.
    pub fn costs(self, terrain: &Terrain) -> Self {
        let cost = |cell| Some(terrain.cost(cell)?.to_f64());
        Self(Scene { shading: Shading::new(self.0.grid, "cost", cost), ..self.0 })
    }

    /// Shades each cell by its distance in `field`, and adds a scale. A cell out of reach stays
    /// white.
    pub fn distances(self, field: &Field) -> Self {
        let distance = |cell| Some(field.get(cell)?.to_f64());
        Self(Scene { shading: Shading::new(self.0.grid, "distance", distance), ..self.0 })
    }

    /// Makes the walls black, and gives the picture a size in millimetres that fits a page of A4
    /// or Letter.
    pub fn for_print(self) -> Self {
        Self(Scene { palette: Palette::Print, ..self.0 })
    }

    /// Writes the picture as SVG, which takes about six bytes for each straight piece of wall
    /// or route. Past a million pieces, and with the `pictures` feature, it holds the PNG instead.
    ///
    /// # Errors
    /// Those of `out`.
    pub fn write_svg(&self, out: impl Write) -> io::Result<()> {
        #[cfg(feature = "pictures")]
        if svg::is_heavy(&self.0)
            && let Ok(canvas) = raster::Canvas::paint(&self.0)
        {
            return svg::embed(&self.0, &canvas, out);
        }
        svg::write(&self.0, out)
    }

    /// Writes the picture as PNG, with from 2 to 240 pixels along the side of a cell.
    ///
    /// # Errors
    /// Those of `out`, and [`io::ErrorKind::InvalidInput`] if the picture would have more than
    /// 2<sup>29</sup> pixels, as a maze past about 11000×11000 would.
    #[cfg(feature = "pictures")]
    pub fn write_png(&self, out: impl Write) -> io::Result<()> {
        let canvas = raster::Canvas::paint(&self.0)?;
        canvas.write(0..canvas.height, out)
    }
}
