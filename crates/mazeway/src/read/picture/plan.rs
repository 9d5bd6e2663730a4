//! The blocks and thin walls on one lattice, before its doors and marks are made out.

use super::figure::{Figure, Kind};
use super::ink::Ink;
use super::lattice::{Lattice, UNEVEN};
use super::leftovers::Leftovers;
use super::palette::SAME_COLOUR;
use super::pixels::{Colour, distance};
use super::segments::Segments;
use super::spots::Spot;
use super::walls::{Lines, Walls};
use super::{border, cells};
use crate::{Cell, Direction, Grid};

pub(super) const GRAPH_PAPER: &str = "every line is drawn in full, as on graph paper";

pub(super) struct Plan {
    pub(super) grid: Grid,
    pub(super) spots: Vec<Spot>,
    /// For walls between cells, the doors by side, and whether ink runs from cell to cell.
    pub(super) walls: Option<([Vec<Cell>; 4], bool)>,
    pub(super) leftovers: Leftovers,
}

impl Plan {
    /// `sharpness` is the least ink that counts, and whether edges are blurred. An error says why the
    /// lattice is far from fitting.
    pub(super) fn read(
        ink: &Ink,
        figure: &Figure,
        lattice: &Lattice,
        sharpness: (u8, bool),
        is_given: bool,
    ) -> Result<Self, String> {
        let (rows, cols) = lattice.size();
        let cells = Grid::checked_cells(rows, cols).map_err(|error| error.to_string())?;
        let mut leftovers = Leftovers::among(cells);
        let fault =
            |leftovers: &Leftovers| leftovers.first().map_or(UNEVEN, String::as_str).to_owned();
        let (floor, spots) = cells::read(ink, lattice, sharpness, &mut leftovers)
            .ok_or_else(|| fault(&leftovers))?;
        let (open, spread) = (floor.open_plane().count_ones(), lattice.spread());
        if open <= spots.len() && (cells > 2 * open || open == 0) {
            return Err("it has no floor".into());
        }
        let has_margin = ink.scheme.margin.is_some() || figure.kind != Kind::Whole;
        let margin = has_margin.then(|| ink.scheme.raw_amount(figure.page));
        let reader = Segments { ink, lattice, floor: &floor, spots: &spots, margin };
        // Small blocks have no room for a line between them.
        let has_lines = lattice.pitch() >= 6.0 || spread * lattice.pitch() > 0.6;
        let lines = if has_lines { reader.lines(&mut leftovers) } else { Lines::Bare };
        let is_shown = is_given || lattice.0.iter().any(|axis| axis.count < 8 || axis.is_busy());
        let (grid, walls) = match lines {
            _ if leftovers.are_too_many() => (floor, None),
            Lines::Walls(Walls { grid, doors, is_crossed })
                if is_shown
                    && spread * lattice.pitch() > 0.5
                    && ink
                        .scheme
                        .bolder
                        .is_none_or(|it| is_route_colour(it, &spots, &doors, cells)) =>
            {
                (grid, Some((doors, is_crossed)))
            }
            Lines::Ruled if open == cells => {
                return Err(GRAPH_PAPER.into());
            }
            Lines::Bare if open == cells && !is_given => return Err("it has no walls".into()),
            // With no room to look for lines, all the walls may have been overlooked.
            Lines::Bare if open == cells && !has_lines && lattice.pitch() > 1.0 => {
                return Err(UNEVEN.into());
            }
            Lines::Ruled if spread < 0.4 => (floor, None),
            Lines::Bare if spread < 0.2 => {
                if lattice.pitch() >= 6.0 || spread * lattice.pitch() < -0.6 {
                    reader.check_blocks(&mut leftovers);
                }
                (floor, None)
            }
            _ => return Err(UNEVEN.into()),
        };
        if leftovers.are_too_many() {
            return Err(fault(&leftovers));
        }
        Ok(Self { grid, spots, walls, leftovers })
    }

    /// Blocks with the outer wall that the page hid: it is on each side that is not mostly wall.
    pub(super) fn walled(self, lattice: &mut Lattice) -> Option<Self> {
        let Self { grid, mut spots, walls: None, leftovers } = self else { return None };
        let [top, right, bottom, left] = Direction::ALL.map(|way| {
            usize::from(border::side(&grid, way).filter(|&cell| grid.is_open(cell)).count() > 2)
        });
        lattice.0[0].grow([left, right]);
        lattice.0[1].grow([top, bottom]);
        let (rows, cols) = lattice.size();
        let grid = Grid::from_fn(rows, cols, |cell| {
            grid.is_open((cell.row.wrapping_sub(top), cell.col.wrapping_sub(left)))
        });
        spots
            .iter_mut()
            .for_each(|spot| spot.cell = Cell::new(spot.cell.row + top, spot.cell.col + left));
        Some(Self { grid: grid.ok()?, spots, walls: None, leftovers })
    }

    /// Whether there is no outer wall: thin walls then leave a whole side open, and more than two
    /// doors would in the others.
    pub(super) fn may_have_floor_round(&self) -> bool {
        let Some((sides, _)) = &self.walls else { return !border::has_outer_wall(&self.grid) };
        let lengths = [self.grid.cols(), self.grid.rows()];
        let is_missing = |side: &usize| sides[*side].len() == lengths[side % 2];
        let doors: usize =
            (0..4).filter(|side| !is_missing(side)).map(|side| sides[side].len()).sum();
        match (0..4).filter(is_missing).count() {
            0 => false,
            1 | 2 => doors > 2,
            _ => true,
        }
    }
}

/// Whether `colour` runs through the middles of cells, inside an outer wall that is not its own.
/// If it is in nearly all of them, it is the walls, and the lattice is that of their posts.
fn is_route_colour(colour: Colour, spots: &[Spot], doors: &[Vec<Cell>; 4], cells: usize) -> bool {
    let is_on_route =
        |spot: &&Spot| spot.is_centred && distance(spot.colour, colour) < 2.5 * SAME_COLOUR;
    let on_route = spots.iter().filter(is_on_route).count();
    doors.iter().map(Vec::len).sum::<usize>() <= 2
        && on_route > 2
        && 2 * on_route > spots.len()
        && 5 * on_route < 4 * cells
}
