//! The marks on a route's ends, and on its stops: the cells that it must pass.

use super::palette::Ink;
use super::scene::Scene;
use super::shapes::{Label, Layer, Mark, Point, Shape};
use crate::model::Cell;

/// On a large maze, marks or their glows grow to this share of its side, to show at a glance.
pub(super) const SHARE: f64 = 1.0 / 80.0;
/// They grow only if that takes them well past their cells.
const LEAST_GROWN_RADIUS: f64 = 0.75;
/// More stops than this stay in their cells, or they would hide the maze and each other.
const MOST_LARGE_STOPS: usize = 60;
/// The diamond reaches almost to the walls of its cell, and the others look as large.
const GOAL_RADIUS: f64 = 0.43;
const START_RADIUS: f64 = 0.35;
const STOP_RADIUS: f64 = 0.4;
/// A stop on an end is a small mark in the corner of the cell.
const CORNER_RADIUS: f64 = 0.2;
const CORNER_OFFSET: f64 = 0.25;
/// On shaded ground, a white rim of this width sets an end off.
const RIM: f64 = 0.07;

/// White ground for the glows of the ends, which would not show on a dark shade.
pub(super) fn clearings(scene: &Scene) -> impl Iterator<Item = Mark> {
    glows(scene).into_iter().map(|glow| Mark { ink: Ink::Floor, ..glow })
}

fn glows(scene: &Scene) -> Vec<Mark> {
    let Some(radius) = grown_radius(scene) else { return Vec::new() };
    let sought = if scene.missed_goals.is_empty() { &scene.goals } else { &scene.missed_goals };
    // Many glows would drown the maze, and those that overlap would blend to new colours.
    let goal = if sought.len() == 1 { &sought[..] } else { &[] };
    let starts = apart(&scene.starts, 2.0 * radius);
    (marks(scene, goal, Shape::Diamond, Ink::GoalGlow, radius))
        .chain(marks(scene, &starts, Shape::Disc, Ink::StartGlow, 0.8 * radius))
        .collect()
}

/// One for each of `cells` that is on the grid.
fn marks(
    scene: &Scene,
    cells: &[Cell],
    shape: Shape,
    ink: Ink,
    radius: f64,
) -> impl Iterator<Item = Mark> {
    let shown = cells.iter().filter(|&&cell| scene.grid.contains(cell));
    shown.map(move |&cell| Mark { ink, shape, centre: Point::centre_of(cell), radius })
}

/// The marks that hide no wall.
pub(super) fn within_cells(scene: &Scene) -> Vec<Layer<'static>> {
    let mut layers: Vec<_> = glows(scene).into_iter().map(Layer::Mark).collect();
    let mut add = |cells: &[Cell], shape, ink, radius| {
        layers.extend(marks(scene, cells, shape, ink, radius).map(Layer::Mark));
    };
    let Scene { starts, goals, missed_goals, .. } = scene;
    if scene.shading.is_some() {
        add(goals, Shape::Diamond, Ink::Floor, GOAL_RADIUS + RIM);
        add(starts, Shape::Disc, Ink::Floor, START_RADIUS + RIM);
    }
    // A goal that was missed is hollow, and so shows whether it is a wall.
    for &cell in missed_goals {
        let ground = if scene.grid.is_open(cell) { Ink::Floor } else { Ink::Wall };
        add(&[cell], Shape::Diamond, Ink::Goal, GOAL_RADIUS);
        add(&[cell], Shape::Diamond, ground, 0.6 * GOAL_RADIUS);
    }
    add(goals, Shape::Diamond, Ink::Goal, GOAL_RADIUS);
    for start in starts {
        match goals.contains(start) {
            true => add(&[*start], Shape::Disc, Ink::BothEnds, 0.6 * START_RADIUS),
            false => add(&[*start], Shape::Disc, Ink::Start, START_RADIUS),
        }
    }
    if large_stop_radius(scene).is_none() {
        layers.extend(stops(scene, Ink::Stop, |cell, centre| match is_end(scene, cell) {
            true => (centre.moved(CORNER_OFFSET, -CORNER_OFFSET), CORNER_RADIUS),
            false => (centre, STOP_RADIUS),
        }));
    }
    layers
}

/// The stops of a large maze, whose numbers would be too small to read within their cells.
pub(super) fn large_stops(scene: &Scene) -> Vec<Layer<'static>> {
    let Some(radius) = large_stop_radius(scene) else { return Vec::new() };
    // One on an end steps towards the middle of the maze, to leave that in sight.
    let inward = |at: f64, cells: usize| radius.copysign(cells as f64 / 2.0 - at);
    stops(scene, Ink::LargeStop, |cell, at| match is_end(scene, cell) {
        true => {
            (at.moved(inward(at.x, scene.grid.cols()), inward(at.y, scene.grid.rows())), radius)
        }
        false => (at, radius),
    })
}

/// A square for each visit, and a disc with its number for each waypoint. `place` gives the centre
/// and the radius for a cell and its centre.
fn stops(
    scene: &Scene,
    ink: Ink,
    place: impl Fn(Cell, Point) -> (Point, f64),
) -> Vec<Layer<'static>> {
    let visits = scene.visits.iter().map(|&cell| (cell, None));
    let waypoints = scene.waypoints.iter().copied().zip((1_usize..).map(Some));
    let mut layers = Vec::new();
    for (cell, number) in visits.chain(waypoints).filter(|stop| scene.grid.contains(stop.0)) {
        let (centre, radius) = place(cell, Point::centre_of(cell));
        let mark = |shape, radius| Layer::Mark(Mark { ink, shape, centre, radius });
        let Some(number) = number else {
            layers.push(mark(Shape::Square, 0.7 * radius));
            continue;
        };
        let label = Label::fitted(number, Ink::Floor, centre, [1.3 * radius, radius]);
        layers.push(mark(Shape::Disc, radius));
        layers.push(Layer::Label(Label { weight: Label::BOLD, ..label }));
    }
    layers
}

fn is_end(scene: &Scene, cell: Cell) -> bool {
    scene.starts.contains(&cell) || scene.goals.contains(&cell)
}

fn grown_radius(scene: &Scene) -> Option<f64> {
    Some(scene.side() * SHARE).filter(|&radius| radius > LEAST_GROWN_RADIUS)
}

fn large_stop_radius(scene: &Scene) -> Option<f64> {
    grown_radius(scene).filter(|_| scene.waypoints.len() + scene.visits.len() <= MOST_LARGE_STOPS)
}

/// Those of `cells` that are more than `gap` from each earlier one that is kept.
fn apart(cells: &[Cell], gap: f64) -> Vec<Cell> {
    let mut kept: Vec<Cell> = Vec::new();
    for &cell in cells {
        let away = |other: &Cell| cell.row.abs_diff(other.row).max(cell.col.abs_diff(other.col));
        if kept.iter().all(|other| away(other) as f64 > gap) {
            kept.push(cell);
        }
    }
    kept
}
