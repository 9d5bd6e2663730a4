//! A maze in Braille characters, whose 2×4 dots fit four rows of cells into three lines.
//!
//! A cell is three dots tall. Among solid blocks the route is a thin line, and between thin walls
//! it is a thick one.

use std::collections::hash_map::Entry;
use std::collections::{HashMap, HashSet};
use std::ops::RangeInclusive;

use mazeway::Cell;
use mazeway::Direction::{Left, Up};

use super::styled::{self, BLOCK, PLAIN, ROUTE, Styled};
use super::{Scene, Window, cells};

/// The dots from one row of cells to the next: the fewest that keep a route apart from walls.
const TALL: usize = 3;
/// The bit of each dot of a character, by its row and column.
const BITS: [[u8; 2]; 4] = [[0x01, 0x08], [0x02, 0x10], [0x04, 0x20], [0x40, 0x80]];
const NO_DOTS: u32 = 0x2800;

/// Thin walls share the edges of cells, which leaves one edge over.
pub(super) fn lines_for(rows: usize, has_thin_walls: bool) -> usize {
    (rows * TALL + usize::from(has_thin_walls)).div_ceil(4)
}

/// The drawing, if it fits in `room`.
pub(super) fn draw(scene: Scene, room: Window) -> Option<String> {
    let Scene { grid, has_thin_walls, .. } = scene;
    // An even width keeps upright walls in characters of their own, and so in their own colour.
    let widths: &[usize] = if has_thin_walls { &[6, 4, 3] } else { &[4, 3] };
    let columns_for = |wide: usize| (grid.cols() * wide + usize::from(has_thin_walls)).div_ceil(2);
    let wide = widths.iter().copied().find(|&wide| columns_for(wide) <= room.columns)?;
    let (columns, lines) = (columns_for(wide), lines_for(grid.rows(), has_thin_walls));
    (lines <= room.lines).then(|| {
        let mut dots =
            Dots { characters: vec![Character::default(); columns * lines], columns, wide };
        if has_thin_walls {
            dots.thin_walls(scene);
        } else {
            dots.blocks(scene);
        }
        dots.route(scene);
        dots.text(scene)
    })
}

#[derive(Clone, Copy, Default)]
struct Character {
    dots: u8,
    has_route: bool,
}

struct Dots {
    characters: Vec<Character>,
    columns: usize,
    /// The dots from one column of cells to the next.
    wide: usize,
}

impl Dots {
    /// Floor has a dot in its middle, which shows how far the maze reaches.
    fn blocks(&mut self, scene: Scene) {
        for cell in cells(scene.grid) {
            if scene.grid.is_open(cell) {
                let (x, y) = self.centre(cell);
                self.fill(x..=x, y..=y, false);
            } else {
                let (x, y) = self.corner(cell);
                self.fill(x..=x + self.wide - 1, y..=y + TALL - 1, false);
            }
        }
    }

    /// The route fills its corridor, so a wall with the route on both sides is left as a gap:
    /// drawn, it would join the two stretches into one patch.
    fn thin_walls(&mut self, Scene { grid, route, .. }: Scene) {
        let on_route: HashSet<Cell> = route.iter().copied().collect();
        // Nothing can move from the row and the column past the last, which closes the outer wall.
        for (row, col) in
            (0..=grid.rows()).flat_map(|row| (0..=grid.cols()).map(move |col| (row, col)))
        {
            let cell = Cell::new(row, col);
            let (x, y) = self.corner(cell);
            let is_drawn = |side, beyond| {
                let is_gap = on_route.contains(&cell) && on_route.contains(&beyond);
                !grid.can_move(cell, side) && !is_gap
            };
            // A blocked cell is shaded, to tell it from the route.
            if row < grid.rows() && col < grid.cols() && !grid.is_open(cell) {
                for across in 1..self.wide {
                    let (x, y) = (x + across, y + 1 + across % 2);
                    self.fill(x..=x, y..=y, false);
                }
            }
            if col < grid.cols() && is_drawn(Up, Cell::new(row.wrapping_sub(1), col)) {
                self.fill(x..=x + self.wide, y..=y, false);
            }
            if row < grid.rows() && is_drawn(Left, Cell::new(row, col.wrapping_sub(1))) {
                self.fill(x..=x, y..=y + TALL, false);
            }
        }
    }

    fn route(&mut self, Scene { route, has_thin_walls, .. }: Scene) {
        let extra = usize::from(has_thin_walls);
        for pair in route.array_windows() {
            let [from, to] = pair.map(|cell| self.centre(cell));
            // No move is more dots long than a cell is wide.
            let between = |from: usize, to: usize, step: usize, steps: usize| {
                (from * (steps - step) + to * step + steps / 2) / steps
            };
            for step in 0..=self.wide {
                let x = between(from.0, to.0, step, self.wide);
                let y = between(from.1, to.1, step, self.wide);
                self.fill(x..=x + extra, y..=y + extra, true);
            }
        }
    }

    fn corner(&self, cell: Cell) -> (usize, usize) {
        (cell.col * self.wide, cell.row * TALL)
    }

    fn centre(&self, cell: Cell) -> (usize, usize) {
        let (x, y) = self.corner(cell);
        (x + (self.wide - 1) / 2, y + 1)
    }

    fn index(&self, (x, y): (usize, usize)) -> usize {
        y / 4 * self.columns + x / 2
    }

    fn fill(&mut self, across: RangeInclusive<usize>, down: RangeInclusive<usize>, is_route: bool) {
        for (x, y) in down.flat_map(|y| across.clone().map(move |x| (x, y))) {
            let index = self.index((x, y));
            self.characters[index].dots |= BITS[y % 4][x % 2];
            self.characters[index].has_route |= is_route;
        }
    }

    fn text(&self, Scene { marks, has_thin_walls, .. }: Scene) -> String {
        let walls = if has_thin_walls { PLAIN } else { BLOCK };
        let styled = |&Character { dots, has_route }: &Character| -> Styled {
            let character = char::from_u32(NO_DOTS + u32::from(dots)).filter(|_| dots != 0);
            (character.unwrap_or(' '), if has_route { ROUTE } else { walls })
        };
        let mut characters: Vec<_> = self.characters.iter().map(styled).collect();
        let mut marked = HashMap::new();
        for mark in marks.iter().rev() {
            let mut index = self.index(self.centre(mark.cell));
            // Two cells, one above the other, may share a character.
            if marked.get(&index).is_some_and(|&cell| cell != mark.cell) {
                index = if index.is_multiple_of(self.columns) { index + 1 } else { index - 1 };
            }
            if let (Entry::Vacant(place), Some(character)) =
                (marked.entry(index), mark.characters(1).next())
            {
                place.insert(mark.cell);
                characters[index] = character;
            }
        }
        styled::text(&characters, self.columns)
    }
}
