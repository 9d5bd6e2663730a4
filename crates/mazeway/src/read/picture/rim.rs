//! The outer wall of a maze: its doors, and the marks beyond them.

use super::figure::{Figure, Kind};
use super::ink::Ink;
use super::lattice::Lattice;
use super::palette::SAME_COLOUR;
use super::pixels::distance;
use super::spots::{Spot, spot_at};
use crate::{Cell, Direction, Grid};

pub(super) struct Rim<'a> {
    pub(super) ink: &'a Ink<'a>,
    pub(super) figure: &'a Figure,
    /// Whether the user gave the size, so that an odd outer wall is let pass.
    pub(super) is_given: bool,
}

impl Rim<'_> {
    /// The doors of a maze in lines; `None` if it has no outer wall. A side may be missing whole
    /// where a canvas has cut it off.
    pub(super) fn doors(
        &self,
        sides: &[Vec<Cell>; 4],
        (grid, spots): (&Grid, &[Spot]),
        lattice: &Lattice,
    ) -> Result<Option<Vec<Cell>>, String> {
        let lengths = [grid.cols(), grid.rows()];
        let is_missing = |way: Direction| sides[way as usize].len() == lengths[way as usize % 2];
        let is_cut_off = |way: Direction| {
            let (index, pixels) = (1 - way as usize % 2, self.ink.pixels);
            let (axis, length) = (&lattice.0[index], [pixels.width, pixels.height][index]);
            let is_first = matches!(way, Direction::Up | Direction::Left);
            (if is_first { axis.cut(0) } else { length as f64 - axis.cut(axis.count) })
                < axis.pitch / 4.0
        };
        let missing = Direction::ALL.into_iter().filter(|&way| is_missing(way)).count();
        let may_lack = missing != 3
            && self.figure.kind == Kind::Whole
            && lattice.spread() < 0.34
            && grid.rows().min(grid.cols()) >= 4;
        if missing == 4 && (may_lack || self.is_given) {
            return Ok(None);
        }
        let walled = Direction::ALL
            .into_iter()
            .filter(|&way| !(may_lack && is_missing(way) && is_cut_off(way)));
        let mut doors =
            Vec::from_iter(walled.clone().flat_map(|way| sides[way as usize].iter().copied()));
        let is_mostly_open =
            |way: Direction| 2 * sides[way as usize].len() > lengths[way as usize % 2].max(4);
        doors.sort_unstable();
        // A mark that fills a corner may tint the outer wall there.
        let is_marked_corner = |door: &[Cell]| door.len() > 1 && spot_at(spots, door[0]).is_some();
        if doors.len() > 2 {
            doors = doors
                .chunk_by(Cell::eq)
                .filter(|door| !is_marked_corner(door))
                .flatten()
                .copied()
                .collect();
        }
        // A corner that is open on both sides lies outside a maze of another shape.
        let has_open_corner = doors.len() > 2 && doors.windows(2).any(|pair| pair[0] == pair[1]);
        match (walled.clone().any(is_mostly_open) || has_open_corner) && !self.is_given {
            true => Err("it has no rectangular outer wall".into()),
            false => Ok(Some(two_wide_doors(sides, &doors).unwrap_or(doors))),
        }
    }

    /// Whether ink goes on past the outer lines wherever the lattice needs a thick wall there. If it
    /// does not, what lies further out is a frame.
    pub(super) fn is_solid(&self, lattice: &Lattice) -> bool {
        (0..2).filter(|&index| lattice.0[index].evidence.needs_outer_wall).all(|index| {
            let [axis, other] = [&lattice.0[index], &lattice.0[1 - index]];
            let reach = (axis.pitch / 5.0).max(1.5);
            [axis.line(0).start - reach, axis.line(axis.count).end + reach].iter().all(|&across| {
                let is_inked = |&cell: &usize| {
                    let along = other.cut(cell).midpoint(other.cut(cell + 1));
                    let [x, y] = if index == 0 { [across, along] } else { [along, across] };
                    self.ink.at(x as usize, y as usize) >= 128
                };
                2 * (0..other.count).filter(is_inked).count() > other.count
            })
        })
    }

    /// Colour that lies just outside a door.
    pub(super) fn outside(&self, doors: &[Cell], lattice: &Lattice) -> Vec<Spot> {
        let (Ink { pixels, scheme, .. }, (rows, cols)) = (self.ink, lattice.size());
        let beyond = |&cell: &Cell| {
            let at = |index: usize, place: usize, count: usize| {
                let axis = &lattice.0[index];
                let outwards =
                    if place == 0 { -1.0 } else { f64::from(u8::from(place + 1 == count)) };
                (axis.cut(place) + axis.pitch / 2.0, outwards * axis.pitch)
            };
            let [(x, dx), (y, dy)] = [at(0, cell.col, cols), at(1, cell.row, rows)];
            let steps = (5..=15).map(|tenths| f64::from(tenths) / 10.0);
            let places = steps.flat_map(|step| [(x + step * dx, y), (x, y + step * dy)]);
            let places = places.filter(|&(x, y)| {
                (0.0..pixels.width as f64).contains(&x) && (0.0..pixels.height as f64).contains(&y)
            });
            let colour =
                places.map(|(x, y)| pixels.at(x as usize, y as usize)).find(|&colour| {
                    scheme.tint_off(colour) > SAME_COLOUR
                        && distance(colour, self.figure.page) > SAME_COLOUR
                })?;
            Some(Spot {
                cell,
                colour,
                is_ink: false,
                is_centred: true,
                is_full: false,
                is_askew: false,
                is_on_wall: false,
            })
        };
        doors.iter().take_while(|_| !self.ink.is_plain).filter_map(beyond).collect()
    }
}

/// The middles of the openings, if there are two and some are several cells wide.
fn two_wide_doors(sides: &[Vec<Cell>; 4], doors: &[Cell]) -> Option<Vec<Cell>> {
    let sides =
        sides.iter().filter(|side| side.iter().all(|cell| doors.binary_search(cell).is_ok()));
    let gaps = sides.flat_map(|side| side.chunk_by(|a, b| a.moves_without_walls(*b) == 1));
    let mut middles = Vec::from_iter(gaps.map(|gap| gap[(gap.len() - 1) / 2]));
    middles.sort_unstable();
    (middles.len() == 2).then_some(middles)
}
