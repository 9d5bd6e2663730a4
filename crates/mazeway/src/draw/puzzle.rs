//! A puzzle's sheet to print, and its answer sheet.

use super::Picture;
use super::palette::Ink;
use super::scene::Scene;
use super::shapes::{Figure, Label, Mark, Point, Shape};
use super::track::Track;
use super::walls::cell_lines;
use crate::model::{Cell, Route};
use crate::puzzle::{Kind, Puzzle};

/// The rules between cells are much finer than a wall, so that neither is taken for the other.
const RULE_WIDTH: f64 = 0.03;
const ROUTE_WIDTH: f64 = 0.3;
/// Narrow enough to show both routes where they run together.
const SECOND_ROUTE_WIDTH: f64 = 0.08;
const DISC_RADIUS: f64 = 0.34;
/// The most width and height of a number: in a cell, and on a disc.
const CELL_ROOM: [f64; 2] = [0.68, 0.38];
const DISC_ROOM: [f64; 2] = [0.44, 0.3];

impl<'a> Picture<'a> {
    /// A puzzle with its clues, as a sheet to print.
    pub fn puzzle(puzzle: &'a Puzzle) -> Self {
        Self::sheet(puzzle, None, None)
    }

    /// A puzzle with a solution drawn in. A `second` one is shown where it differs: by shaded cells
    /// in a Numbrix, and by a thin line in a Zip.
    pub fn solved(puzzle: &'a Puzzle, solution: &Route, second: Option<&Route>) -> Self {
        Self::sheet(puzzle, Some(solution), second)
    }

    fn sheet(puzzle: &'a Puzzle, solution: Option<&Route>, second: Option<&Route>) -> Self {
        let (grid, is_numbrix) = (puzzle.grid(), puzzle.kind() == Kind::Numbrix);
        let cells = |route: Option<&Route>| -> Vec<Cell> {
            route
                .iter()
                .flat_map(|route| route.cells())
                .take_while(|&cell| grid.is_open(cell))
                .collect()
        };
        let (first_cells, second_cells) = (cells(solution), cells(second));
        let line = |route, ink, width| Figure::Lines {
            ink,
            width,
            lines: Track::Moves(route).legs(grid).collect(),
        };
        let mut figures = Vec::new();
        if is_numbrix {
            let moved = first_cells.iter().zip(&second_cells).filter(|(a, b)| a != b);
            figures.extend(moved.map(|(&cell, _)| mark(cell, Shape::Square, Ink::Highlight, 0.5)));
        }
        figures.push(Figure::Lines {
            ink: Ink::Tick,
            width: RULE_WIDTH,
            lines: cell_lines(grid).collect(),
        });
        figures.extend(solution.map(|route| line(route, Ink::PaleRoute, ROUTE_WIDTH)));
        if is_numbrix {
            figures.extend(numbers(puzzle, &first_cells));
        } else {
            figures.extend(second.map(|route| line(route, Ink::Stop, SECOND_ROUTE_WIDTH)));
            figures.extend(discs(puzzle));
        }
        Self(Scene { figures, has_ticks: false, ..Scene::new(grid) }).for_print()
    }
}

/// The clues in bold, and the numbers of the other `solved` cells in another colour.
fn numbers(puzzle: &Puzzle, solved: &[Cell]) -> Vec<Figure> {
    let grid = puzzle.grid();
    let label = labeller(grid.open_plane().count_ones() as u64, CELL_ROOM);
    let mut is_clue = vec![false; grid.cells()];
    puzzle.clues().for_each(|(cell, _)| is_clue[grid.index(cell)] = true);
    let found = solved.iter().copied().zip(1..).filter(|&(cell, _)| !is_clue[grid.index(cell)]);
    let found = found.map(|number| label(number, Ink::Stop, Label::REGULAR));
    found.chain(puzzle.clues().map(|clue| label(clue, Ink::Text, Label::BOLD))).collect()
}

fn discs(puzzle: &Puzzle) -> impl Iterator<Item = Figure> {
    let label = labeller(puzzle.clues().len() as u64, DISC_ROOM);
    puzzle.clues().flat_map(move |clue| {
        [mark(clue.0, Shape::Disc, Ink::Text, DISC_RADIUS), label(clue, Ink::Floor, Label::BOLD)]
    })
}

/// Makes labels that are all as tall as the `largest` number can be in `room`.
fn labeller(largest: u64, room: [f64; 2]) -> impl Fn((Cell, u64), Ink, f64) -> Figure {
    let height = Label::fitted(largest, Ink::Text, Point { x: 0.0, y: 0.0 }, room).height;
    move |(cell, number), ink, weight| {
        let (centre, text) = (Point::centre_of(cell), number.to_string());
        Figure::Label(Label { ink, centre, height, weight, text })
    }
}

fn mark(cell: Cell, shape: Shape, ink: Ink, radius: f64) -> Figure {
    Figure::Mark(Mark { ink, shape, centre: Point::centre_of(cell), radius })
}
