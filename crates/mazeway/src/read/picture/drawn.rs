//! Mazeway's own drawings, pixel for pixel as it made them.
//!
//! Their colours are known and their ticks give the cells, so nothing is guessed, however small a
//! cell is or however few walls there are. A drawing that was scaled or painted on has other
//! colours, and is read as any other picture.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::ops::Range;

use super::pixels::{Colour, Pixels};
use crate::draw::palette::{Ink, Palette};
use crate::read::error::ReadError;
use crate::read::message::{Note, words};
use crate::read::options::Setting;
use crate::read::reading::{Marks, Reading};
use crate::{Cell, Grid};

/// By how much renderers of SVG may differ in a channel of a translucent colour.
const ROUNDING: u8 = 2;
/// Drawings of version 0.1 have no ticks, but a margin of one cell. In those with more cells on
/// their shorter side than this, the marks hide walls.
const MOST_CELLS_WITHOUT_TICKS: usize = 36;

/// `None` if the picture is no such drawing, and an error if it is one that does not show a maze.
pub(super) fn read(pixels: &Pixels) -> Option<Result<Reading, ReadError>> {
    [Palette::Screen, Palette::Print].into_iter().find_map(|palette| {
        let drawing = Drawing { pixels, colours: palette.colours().collect() };
        let lattice = drawing.by_ticks().or_else(|| drawing.by_margin(palette));
        // A puzzle has no ticks, but rules its cells in their colour.
        let is_ruled = || drawing.diagonal().any(|ink| matches!(ink, Ink::Tick | Ink::Text));
        let inks = (lattice.is_some() || is_ruled()).then(|| drawing.inks())??;
        let has = |ink| inks.contains(&ink);
        let refusal =
            |message| Some(Err(ReadError::new(message, "read the file that it was drawn from")));
        match lattice {
            Some(_) if has(Ink::LargeStop) => {
                refusal("the waypoints in this drawing hide some of its cells")
            }
            Some((axes, pitch)) => {
                let mut reading = drawing.read(axes, pitch)?;
                let has_shades = inks.iter().any(|ink| matches!(ink, Ink::Shade(_)));
                let unread = [(has(Ink::Stop), "waypoints"), (has_shades, "costs or distances")];
                let unread = unread.into_iter().filter(|&(is_drawn, _)| is_drawn);
                reading.notes.extend(
                    unread.map(|(_, what)| {
                        Note::guess(format!("left out the {what} in the drawing"))
                    }),
                );
                Some(Ok(reading))
            }
            None if has(Ink::Text) && has(Ink::Wall) => {
                refusal("this is Mazeway's drawing of a puzzle with numbers, not of a maze")
            }
            None => None,
        }
    })
}

struct Drawing<'a> {
    pixels: &'a Pixels,
    colours: Vec<(Ink, Colour)>,
}

/// The first pixel of the first cell, and the number of cells.
#[derive(Clone, Copy)]
struct Axis {
    origin: usize,
    count: usize,
}

impl Drawing<'_> {
    fn ink_of(&self, colour: Colour) -> Option<Ink> {
        let is_near = |known: &Colour| (0..3).all(|i| known[i].abs_diff(colour[i]) <= ROUNDING);
        self.colours.iter().find(|(_, known)| is_near(known)).map(|&(ink, _)| ink)
    }

    /// The ink at `along` on an axis, and `across` on the other.
    fn ink(&self, axis: usize, along: usize, across: usize) -> Option<Ink> {
        let (x, y) = if axis == 0 { (along, across) } else { (across, along) };
        (x < self.pixels.width && y < self.pixels.height)
            .then(|| self.ink_of(self.pixels.at(x, y)))?
    }

    /// The inks that are used; `None` if some colour is not in the palette.
    fn inks(&self) -> Option<Vec<Ink>> {
        let (mut inks, mut known) = (HashMap::new(), [[255; 3]; 2]);
        for y in 0..self.pixels.height {
            for colour in self.pixels.row(y, &(0..self.pixels.width)) {
                if !known.contains(&colour) {
                    known = [colour, known[0]];
                    if let Entry::Vacant(entry) = inks.entry(colour) {
                        entry.insert(self.ink_of(colour)?);
                    }
                }
            }
        }
        Some(inks.into_values().collect())
    }

    /// The first pixel of the frame, on the way in from the top left corner. The margins there are
    /// equal, whereas a scale may add to the others.
    fn frame(&self) -> Option<usize> {
        self.diagonal().position(|ink| ink == Ink::Wall)
    }

    fn diagonal(&self) -> impl Iterator<Item = Ink> {
        (0..).map_while(|at| self.ink(0, at, at))
    }

    fn by_ticks(&self) -> Option<([Axis; 2], usize)> {
        let along = |axis: usize| {
            let across = self.frame()?.checked_sub(1)?;
            let is_tick = |at| self.ink(axis, at, across) == Some(Ink::Tick);
            let length = [self.pixels.width, self.pixels.height][axis];
            let mut starts = (1..length).filter(|&at| is_tick(at) && !is_tick(at - 1));
            let first = starts.next()?;
            let (mut count, pitch) = (1, starts.next()? - first);
            for start in starts {
                count += 1;
                (start == first + count * pitch).then_some(())?;
            }
            let origin = first + (first..).take_while(|&at| is_tick(at)).count() / 2;
            Some((Axis { origin, count }, pitch))
        };
        let [(across, pitch), (down, other_pitch)] = [along(0)?, along(1)?];
        (pitch == other_pitch).then_some(([across, down], pitch))
    }

    /// The frame straddles the edge of the margin, and is an eighth of a cell wide.
    fn by_margin(&self, palette: Palette) -> Option<([Axis; 2], usize)> {
        let frame = self.frame().filter(|_| palette == Palette::Screen)?;
        let sides = [self.pixels.width, self.pixels.height];
        let pitch = (frame.max(2)..=frame + frame / 8).find(|&pitch| {
            let half_width = (pitch as f64 * 0.12).round().max(1.0) / 2.0;
            (pitch as f64 - half_width + 0.5) as usize == frame
                && sides.iter().all(|side| side % pitch == 0 && side / pitch > 2)
        })?;
        let axes = sides.map(|side| Axis { origin: pitch, count: side / pitch - 2 });
        let [short, long] = [usize::min, usize::max].map(|pick| pick(axes[0].count, axes[1].count));
        let is_whole = long.min(3 * short) <= MOST_CELLS_WITHOUT_TICKS;
        let has_mark = || {
            self.pixels.bytes.chunks_exact(self.pixels.channels).any(|pixel| {
                self.colours
                    .iter()
                    .step_by(8)
                    .any(|(ink, rgb)| *ink == Ink::Start && pixel.starts_with(rgb))
            })
        };
        (is_whole && has_mark()).then_some((axes, pitch))
    }

    fn read(&self, axes: [Axis; 2], pitch: usize) -> Option<Reading> {
        let corner =
            |cell: Cell| (axes[0].origin + cell.col * pitch, axes[1].origin + cell.row * pitch);
        let (half, mut marks) = (pitch / 2, Marks::default());
        let grid = Grid::from_fn(axes[1].count, axes[0].count, |cell| {
            let (x, y) = corner(cell);
            let ink = self.ink(0, x + half, y + half);
            if matches!(ink, Some(Ink::Start | Ink::BothEnds))
                && *marks.start.get_or_insert(cell) != cell
            {
                marks.start_fault.get_or_insert_with(|| {
                    let help = words("choose the start with ") + Setting::From(None);
                    ReadError::new(format!("this drawing has a second start, at {cell}"), help)
                });
            }
            // Without a colour for both ends, the diamond showed round a smaller disc.
            let is_round_start =
                || pitch > 8 && self.ink(0, x + pitch * 4 / 5, y + half) == Some(Ink::Goal);
            if matches!(ink, Some(Ink::Goal | Ink::BothEnds))
                || ink == Some(Ink::Start) && is_round_start()
            {
                marks.goals.push(cell);
            }
            ink != Some(Ink::Wall)
        });
        // The rim of a mark may take a pixel off a wall.
        let has_wall = |axis, edge: Range<usize>, middle| {
            edge.into_iter().any(|at| self.ink(axis, at, middle) == Some(Ink::Wall))
        };
        let grid = grid.ok()?.with_walls(|first, second| match corner(second) {
            (x, y) if first.row == second.row => has_wall(0, x - 1..x + 1, y + half),
            (x, y) => has_wall(1, y - 1..y + 1, x + half),
        });
        let size = format!("{}x{}", grid.rows(), grid.cols());
        let notes =
            vec![Note::fact(format!("read the picture as Mazeway's drawing of {size} cells"))];
        let doors = grid.has_thin_walls().then(Vec::new);
        Some(Reading { grid, marks, doors, notes })
    }
}
