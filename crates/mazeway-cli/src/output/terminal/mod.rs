//! A maze and its route, drawn to fit a terminal. Walls and route differ without colour too.

mod braille;
mod lines;
mod marks;
mod styled;
#[cfg(test)]
mod tests;

use mazeway::Direction::{Down, Right};
use mazeway::planner::Terrain;
use mazeway::report::Report;
use mazeway::write::Text;
use mazeway::{Cell, Grid};

use super::charset::Charset;
use super::window::Window;
use marks::Mark;

/// What is to be drawn. Every cell is on the grid.
#[derive(Clone, Copy)]
struct Scene<'a> {
    grid: &'a Grid,
    has_thin_walls: bool,
    costs: Option<&'a Terrain>,
    /// A later one hides an earlier one on the same cell.
    marks: &'a [Mark],
    /// Each cell is beside the one before, or diagonal to it.
    route: &'a [Cell],
}

/// The maze for a reader anywhere: [`drawing`] on a terminal where that fits, else plain text with
/// arrows. It has no last line end.
pub(crate) fn drawing_or_text(grid: &Grid, report: &Report) -> String {
    Window::of_output().and_then(|window| drawing(grid, None, report, window)).unwrap_or_else(
        || {
            let [start, goal] = report.ends();
            let text = start.into_iter().fold(Text::new(grid), Text::start).goals(goal);
            report.route().into_iter().fold(text, Text::route).to_string().trim_end().to_owned()
        },
    )
}

/// The most legible drawing that fits in `window` below a line of text, if any does.
///
/// ASCII has nothing as dense as Braille, so there a maze that Braille would fit may scroll.
pub(crate) fn drawing(
    grid: &Grid,
    costs: Option<&Terrain>,
    report: &Report,
    window: Window,
) -> Option<String> {
    let room = Window { lines: window.lines.saturating_sub(1), ..window };
    if grid.cols() > room.columns || braille::lines_for(grid.rows(), false) > room.lines {
        return None;
    }
    let (marks, route) = (&marks::of(report, grid)[..], &drawable(report, grid)[..]);
    let scene = Scene { grid, has_thin_walls: has_thin_walls(grid), costs, marks, route };
    match window.charset {
        Charset::Unicode => lines::draw(scene, room).or_else(|| braille::draw(scene, room)),
        Charset::Ascii => lines::draw(scene, Window { lines: usize::MAX, ..room }),
    }
}

/// The route, for as long as it steps from one open cell to the next. One that was checked may not.
fn drawable(report: &Report, grid: &Grid) -> Vec<Cell> {
    let mut route: Vec<_> = report.cells().take_while(|&cell| grid.is_open(cell)).collect();
    let is_step = |[a, b]: &[Cell; 2]| a.row.abs_diff(b.row).max(a.col.abs_diff(b.col)) == 1;
    route.truncate(1 + route.array_windows().take_while(|pair| is_step(pair)).count());
    route
}

fn cells(grid: &Grid) -> impl Iterator<Item = Cell> {
    (0..grid.rows()).flat_map(|row| (0..grid.cols()).map(move |col| Cell::new(row, col)))
}

fn has_thin_walls(grid: &Grid) -> bool {
    cells(grid).filter(|&cell| grid.is_open(cell)).any(|cell @ Cell { row, col }| {
        grid.is_open((row, col + 1)) && !grid.can_move(cell, Right)
            || grid.is_open((row + 1, col)) && !grid.can_move(cell, Down)
    })
}
