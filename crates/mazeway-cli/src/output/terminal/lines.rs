//! A maze in line-drawing characters, a line or two to a row of cells.
//!
//! Walls between cells are light lines, and the route is a heavy one. In ASCII, or if it has a
//! diagonal move, it is arrows.

use mazeway::Direction::{Down, Left, Right, Up};
use mazeway::planner::Terrain;
use mazeway::{Cell, Direction, Grid};

use super::styled::{self, BLOCK, COST, PLAIN, ROUTE, Styled};
use super::{Charset, Scene, Window, cells};

/// Indexed by the arms that a character has: 1 up, 2 right, 4 down, 8 left.
const LIGHT: [char; 16] =
    [' ', '╵', '╶', '└', '╷', '│', '┌', '├', '╴', '┘', '─', '┴', '┐', '┤', '┬', '┼'];
const HEAVY: [char; 16] =
    [' ', '╹', '╺', '┗', '╻', '┃', '┏', '┣', '╸', '┛', '━', '┻', '┓', '┫', '┳', '╋'];
const ASCII: [char; 16] =
    [' ', '+', '+', '+', '+', '|', '+', '+', '+', '+', '-', '+', '+', '+', '+', '+'];
/// Each lies where its move leads from the middle.
const ARROWS: [[char; 3]; 3] = [['↖', '↑', '↗'], ['←', ' ', '→'], ['↙', '↓', '↘']];
const ASCII_ARROWS: [[char; 3]; 3] = [['\\', '^', '/'], ['<', ' ', '>'], ['/', 'v', '\\']];

/// The drawing, if it fits in `room`.
pub(super) fn draw(scene: Scene, room: Window) -> Option<String> {
    let grid = scene.grid;
    // A cell looks square when it is twice as many columns as lines; half that is still legible.
    let tall = if scene.has_thin_walls { 2 } else { 1 };
    let wide = [2 * tall, tall].into_iter().find(|&wide| {
        let (columns, lines) = size(grid, wide, tall);
        columns <= room.columns && lines <= room.lines
    })?;
    let (columns, lines) = size(grid, wide, tall);
    let glyphs = vec![Glyph::Fixed((' ', PLAIN)); columns * lines];
    let mut canvas = Canvas { glyphs, columns, wide, tall, charset: room.charset };
    canvas.walls(grid);
    scene.costs.into_iter().for_each(|terrain| canvas.costs(terrain));
    canvas.route(scene.route);
    for mark in scene.marks {
        let (x, y) = canvas.centre(mark.cell);
        for (x, character) in (x..).zip(mark.characters(wide / tall)) {
            *canvas.at((x, y)) = Glyph::Fixed(character);
        }
    }
    Some(canvas.text())
}

/// Columns and lines. Cells two lines tall share their edges, which leaves one edge over.
fn size(grid: &Grid, wide: usize, tall: usize) -> (usize, usize) {
    (grid.cols() * wide + tall - 1, grid.rows() * tall + tall - 1)
}

#[derive(Clone, Copy)]
enum Glyph {
    Fixed(Styled),
    Wall { arms: u8 },
    Route { arms: u8 },
}

/// A column and a line.
type Place = (usize, usize);

struct Canvas {
    glyphs: Vec<Glyph>,
    columns: usize,
    /// The columns and lines from one cell to the next.
    wide: usize,
    tall: usize,
    charset: Charset,
}

impl Canvas {
    fn walls(&mut self, grid: &Grid) {
        let (wide, tall) = (self.wide, self.tall);
        let (block, floor) =
            if self.charset == Charset::Ascii { ('#', '.') } else { ('█', '·') };
        for cell in cells(grid) {
            let (x, y) = (cell.col * wide, cell.row * tall);
            if !grid.is_open(cell) {
                let inside = x + tall - 1..x + wide;
                inside.for_each(|x| *self.at((x, y + tall - 1)) = Glyph::Fixed((block, BLOCK)));
            } else if tall == 1 {
                *self.at((x, y)) = Glyph::Fixed((floor, BLOCK));
            }
            let sides = [
                (Up, (x, y), Right),
                (Down, (x, y + tall), Right),
                (Left, (x, y), Down),
                (Right, (x + wide, y), Down),
            ];
            for (side, corner, along) in sides {
                if tall > 1 && !grid.can_move(cell, side) {
                    self.line(corner, along, |arms| Glyph::Wall { arms });
                }
            }
        }
    }

    /// A cell that does not cost 1 has its cost, to the nearest digit, or `+` for more than 9.
    fn costs(&mut self, terrain: &Terrain) {
        for cell in cells(terrain.grid()) {
            if let Some(cost) = terrain.cost(cell).filter(|cost| cost.to_u64() != Some(1)) {
                let digit = char::from_digit(cost.to_f64().round() as u32, 10).unwrap_or('+');
                *self.at(self.centre(cell)) = Glyph::Fixed((digit, COST));
            }
        }
    }

    fn route(&mut self, route: &[Cell]) {
        let is_straight = route.array_windows().all(|[a, b]| a.row == b.row || a.col == b.col);
        for &[from, to] in route.array_windows() {
            let (centre, down, across) =
                (self.centre(from), to.row + 1 - from.row, to.col + 1 - from.col);
            let arrows = match self.charset {
                Charset::Unicode if is_straight => {
                    let way = match (down, across) {
                        (0, _) => Up,
                        (2, _) => Down,
                        (_, 0) => Left,
                        _ => Right,
                    };
                    self.line(centre, way, |arms| Glyph::Route { arms });
                    continue;
                }
                Charset::Unicode => ARROWS,
                Charset::Ascii => ASCII_ARROWS,
            };
            *self.at(centre) = Glyph::Fixed((arrows[down][across], ROUTE));
        }
    }

    /// A line as long as the side of a cell, joined to the lines that it meets.
    fn line(&mut self, mut at: Place, way: Direction, pen: fn(u8) -> Glyph) {
        for _ in 0..if matches!(way, Left | Right) { self.wide } else { self.tall } {
            let next = match way {
                Up => (at.0, at.1 - 1),
                Right => (at.0 + 1, at.1),
                Down => (at.0, at.1 + 1),
                Left => (at.0 - 1, at.1),
            };
            for (place, arm) in [(at, way), (next, way.opposite())] {
                let arms = match *self.at(place) {
                    Glyph::Wall { arms } | Glyph::Route { arms } => arms,
                    Glyph::Fixed(_) => 0,
                };
                *self.at(place) = pen(arms | 1 << arm as u8);
            }
            at = next;
        }
    }

    fn centre(&self, cell: Cell) -> Place {
        let inset = self.tall - 1;
        (cell.col * self.wide + inset * self.wide / 2, cell.row * self.tall + inset)
    }

    fn at(&mut self, (column, line): Place) -> &mut Glyph {
        &mut self.glyphs[line * self.columns + column]
    }

    fn text(&self) -> String {
        let walls = if self.charset == Charset::Ascii { ASCII } else { LIGHT };
        let characters = self.glyphs.iter().map(|&glyph| match glyph {
            Glyph::Fixed(styled) => styled,
            Glyph::Wall { arms } => (walls[usize::from(arms)], PLAIN),
            Glyph::Route { arms } => (HEAVY[usize::from(arms)], ROUTE),
        });
        styled::text(&characters.collect::<Vec<_>>(), self.columns)
    }
}
