//! Reading a maze off one lattice, and holding it against the picture.

use super::figure::{Figure, Kind};
use super::ink::Ink;
use super::lattice::{Lattice, SMALL_BLOCK, UNEVEN};
use super::leftovers::Leftovers;
use super::palette::SAME_COLOUR;
use super::pixels::distance;
use super::plan::Plan;
use super::rim::Rim;
use super::spots::{
    has_arrow, is_caption, is_detour, is_title, may_be_mark, may_be_walls, spot_at,
};
use super::{border, margin, marks, texture};
use crate::model::counted;
use crate::read::ends;
use crate::read::message::Note;
use crate::read::options::Options;
use crate::read::reading::Reading;
use crate::{Cell, Grid};

/// A maze as one lattice gives it.
pub(super) struct Sample {
    pub(super) reading: Reading,
    pub(super) lattice: Lattice,
    /// The middle of each opening in the outer wall; `None` if there is no such wall.
    pub(super) doors: Option<Vec<Cell>>,
    /// The cells with a mark or a route in them, in reading order.
    pub(super) spotted: Vec<Cell>,
    /// The first thing in the picture that it leaves unexplained.
    pub(super) leftover: Option<String>,
    /// Whether that is only cells in a colour unlike the walls', which are read as floor.
    pub(super) is_only_colour_left: bool,
    /// Whether the marks lie on the walls' colour or all over the cells, as if the colours were others.
    pub(super) has_odd_marks: bool,
    /// Whether its blocks have a route drawn that is not a shortest one.
    pub(super) has_detour: bool,
    pub(super) fallback: Fallback,
}

/// The ends that may be assumed if the marks leave them in doubt.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Fallback {
    Nothing,
    Doors,
    DoorsOrCorners,
}

impl Sample {
    /// Falls back on the ends that any maze has, if those of the marks are in doubt.
    pub(super) fn assume_ends(&mut self, options: &Options) {
        let reading = &mut self.reading;
        let has_fault = reading.marks.start_fault.is_some() || reading.marks.goal_fault.is_some();
        let may_assume = match self.fallback {
            Fallback::Doors => self.doors.as_ref().is_some_and(|doors| doors.len() == 2),
            other => other == Fallback::DoorsOrCorners,
        };
        if !has_fault || !may_assume || ends::choose(reading, options).is_ok() {
            return;
        }
        let marks = std::mem::take(&mut reading.marks);
        if ends::choose(reading, options).is_err() {
            reading.marks = marks;
            return;
        }
        // Only the size still holds.
        reading.notes.truncate(1);
        if !self.spotted.is_empty() {
            let cells = counted(self.spotted.len(), "cell");
            reading.notes.push(Note::guess(format!("read {cells} with marks or colour as floor")));
        }
        let fault = marks.start_fault.or(marks.goal_fault);
        reading.notes.extend(fault.map(|fault| Note::guess(fault.message().to_string())));
    }
}

pub(super) struct Sampler<'a> {
    pub(super) ink: &'a Ink<'a>,
    pub(super) figure: &'a Figure,
    pub(super) threshold: u8,
    pub(super) is_soft: bool,
    /// The rows and columns that the user gave.
    pub(super) size: Option<(usize, usize)>,
    /// Whether the lattice has the size that the user gave, so that it is not doubted or grown.
    pub(super) is_given: bool,
}

impl Sampler<'_> {
    /// An error says why the lattice is far from fitting.
    pub(super) fn read(&self, lattice: Lattice) -> Result<Sample, String> {
        let rim = Rim { ink: self.ink, figure: self.figure, is_given: self.is_given };
        let (plan, lattice) = self.with_surround(lattice)?;
        if !self.is_given && !rim.is_solid(&lattice) {
            return Err(UNEVEN.into());
        }
        let doors = match &plan.walls {
            Some((sides, _)) => rim.doors(sides, (&plan.grid, &plan.spots), &lattice)?,
            None => border::has_outer_wall(&plan.grid).then(|| border::openings(&plan.grid)),
        };
        self.check_shape(&plan, &lattice, doors.as_deref())?;
        let Plan { grid, spots, walls, mut leftovers } = plan;
        let known_doors = doors.as_deref().unwrap_or_default();
        let reader = marks::Reader {
            grid: &grid,
            may_smear: !self.ink.is_crisp && lattice.pitch() < 8.0,
            floor: self.ink.scheme.floor,
            has_hairlines: walls.is_some() && lattice.spread() < 0.24,
            doors: known_doors,
        };
        let mut meaning = reader.read(&spots, &rim.outside(known_doors, &lattice));
        // In small cells, smoothing alone makes pale ones.
        let (scheme, is_roomy) = (self.ink.scheme, lattice.pitch() >= 8.0);
        let is_only_colour_left = meaning.unexplained.is_some()
            && leftovers.first().is_none()
            && meaning.askew.is_none()
            && 2 * spots.len() < grid.open_plane().count_ones()
            && (self.ink.is_crisp || is_roomy)
            && spots.iter().all(|spot| {
                scheme.is_tinted(spot.colour) || is_roomy && scheme.is_pale(spot.colour)
            });
        self.add_doubts(&meaning, &lattice, &mut leftovers);
        if walls.as_ref().is_some_and(|&(_, is_crossed)| is_crossed) && !meaning.is_route {
            return Err("it has ink between its walls".into());
        }
        if (doors.is_none() || walls.is_none()) && is_caption(&grid, &spots)
            || is_title(&grid, &spots)
        {
            return Err("it has letters beside its blocks".into());
        }
        if walls.is_none() && !self.is_given && has_arrow(&grid, &spots) {
            return Err("it has an arrow beside its blocks".into());
        }
        let is_unmarked = meaning.marks.start.is_none() && meaning.marks.goals.is_empty();
        let is_flooded = walls.is_none() && !meaning.is_route && may_be_walls(&grid, &spots);
        if is_flooded && is_unmarked && !self.is_given {
            return Err("it has more cells in other colours than walls".into());
        }
        let has_detour =
            walls.is_none() && meaning.is_route && is_detour(&grid, &spots, &meaning.marks);
        // What sticks out into a page of the walls' colour may be the doors of a thick outer wall.
        if doors.is_none()
            && is_unmarked
            && self.figure.leaves_out
            && !self.is_given
            && distance(self.figure.page, self.ink.scheme.wall) <= SAME_COLOUR
        {
            return Err(UNEVEN.into());
        }
        if walls.is_some() && known_doors.len() > 2 && is_unmarked {
            meaning.marks =
                marks::unknown_ends(&format!("the outer wall has {} openings", known_doors.len()));
        }
        let blocks = grid.cells() - grid.open_plane().count_ones();
        // Noise can hide a mark or break a route, and these would then have shown other ends.
        let is_plain = self.ink.is_clean && !meaning.is_route
            || spots.iter().all(|spot| is_corner(&grid, spot.cell));
        let mut fallback = if is_plain { Fallback::DoorsOrCorners } else { Fallback::Doors };
        if walls.is_some() && grid.cells() >= 30 && may_be_mark(&grid, &spots, blocks) {
            meaning.marks =
                marks::unknown_ends("a cell is filled as the walls are, and could be a mark");
            fallback = if blocks == 1 { Fallback::Nothing } else { fallback };
        }
        let has_odd_marks = spots.iter().any(|spot| spot.is_on_wall)
            || meaning.is_cluttered
            || is_flooded
            || walls.is_none() && spots.len() > 2 && border::inner_blocks(&grid) == 0
            || walls.is_some() && spots.len() > 2 && texture::has_many_blocks(&grid);
        let notes =
            [Note::fact(description(&lattice, walls.is_some()))].into_iter().chain(meaning.note);
        let reading_doors = walls.map(|_| known_doors.to_vec());
        let reading =
            Reading { grid, marks: meaning.marks, doors: reading_doors, notes: notes.collect() };
        let spotted = spots.iter().map(|spot| spot.cell).collect();
        let leftover = leftovers.first().cloned();
        Ok(Sample {
            reading,
            lattice,
            doors,
            spotted,
            leftover,
            is_only_colour_left,
            has_odd_marks,
            has_detour,
            fallback,
        })
    }

    /// The plan, and its lattice with the outer wall or the floor that the page hid.
    fn with_surround(&self, mut lattice: Lattice) -> Result<(Plan, Lattice), String> {
        let mut plan = self.plan(&lattice)?;
        if self.figure.kind == Kind::Passages {
            plan = plan.walled(&mut lattice).ok_or(UNEVEN)?;
        } else if !self.is_given && plan.may_have_floor_round() {
            let mut wider = lattice.clone();
            let grown = margin::take_in(self.ink, self.figure, (&plan.grid, &mut wider), self.size);
            // Thin walls may lack a side where a canvas cuts it off, and have a margin all the same.
            grown.or_else(|fault| if plan.walls.is_some() { Ok(()) } else { Err(fault) })?;
            if wider.size() != lattice.size() {
                let had_walls = plan.walls.is_some();
                (plan, lattice) = (self.plan(&wider)?, wider);
                // What lies beyond the grid lines is no floor, and would make walls of them.
                if plan.walls.is_some() != had_walls {
                    return Err(UNEVEN.into());
                }
            }
        }
        Ok((plan, lattice))
    }

    /// What the marks leave unexplained.
    fn add_doubts(&self, meaning: &marks::Meaning, lattice: &Lattice, leftovers: &mut Leftovers) {
        if let Some(cell) = meaning.unexplained {
            leftovers
                .doubt(|| format!("the colour at {} could be wall or floor", lattice.place(cell)));
        }
        if meaning.is_route_cut && !self.ink.is_clean {
            leftovers.doubt(|| "a wall lies across the drawn route".into());
        }
        if let Some(cell) = meaning.askew {
            leftovers.doubt(|| {
                format!("the mark at {} is not in the middle of a cell", lattice.place(cell))
            });
        }
    }

    /// Refutes a lattice that fits the picture only as any fine or chance one would.
    fn check_shape(
        &self,
        plan: &Plan,
        lattice: &Lattice,
        doors: Option<&[Cell]>,
    ) -> Result<(), String> {
        let (Plan { grid, spots, walls, .. }, leaves_out) = (plan, self.figure.leaves_out);
        // A bar or a rule beside a figure is no maze.
        let (least_side, least_cells) = if walls.is_some() { (2, 6) } else { (3, 25) };
        let is_slight = grid.rows().min(grid.cols()) < least_side || grid.cells() < least_cells;
        let is_filled = |cell| spot_at(spots, cell).is_some_and(|spot| spot.is_full);
        if leaves_out && is_slight
            || doors.is_none() && lattice.0.iter().any(|axis| axis.evidence.needs_outer_wall)
            || walls.is_some() && spots.len() > 2 && texture::are_outlines(grid, is_filled)
        {
            return Err(UNEVEN.into());
        }
        if self.is_given {
            return Ok(());
        }
        let is_too_fine = match walls {
            // A box with many openings may be just the middle of a larger maze.
            Some(_) if leaves_out && doors.is_some_and(|doors| doors.len() > 4) => {
                return Err("it has no rectangular outer wall".into());
            }
            Some((sides, _)) => {
                let has_wide_door = sides.iter().map(Vec::len).sum::<usize>() > 2;
                has_wide_door && !texture::has_narrow_passage(grid)
            }
            None => {
                let has_margin = lattice.0.iter().any(|axis| axis.cut(0) > 1.0);
                let is_rough =
                    self.ink.is_crisp && lattice.0.iter().any(|axis| !axis.evidence.is_exact);
                lattice.pitch() < SMALL_BLOCK && !texture::is_maze(grid, !leaves_out)
                    || texture::is_line_drawing(grid, lattice.pitch(), has_margin, is_rough)
            }
        };
        let is_subdivided =
            |axis: usize| texture::is_subdivided(grid, axis, lattice.0[axis].evidence.is_exact);
        let is_split = (0..2).any(|axis| lattice.is_free(axis) && is_subdivided(axis))
            || walls.is_some() && spots.len() > 2 && (0..2).all(is_subdivided)
            || walls.is_some()
                && (texture::is_stretched(grid) || texture::has_route_in_walls(grid));
        if is_too_fine || is_split { Err(UNEVEN.into()) } else { Ok(()) }
    }

    fn plan(&self, lattice: &Lattice) -> Result<Plan, String> {
        Plan::read(self.ink, self.figure, lattice, (self.threshold, self.is_soft), self.is_given)
    }
}

fn is_corner(grid: &Grid, cell: Cell) -> bool {
    border::whole(grid).contains(&cell)
}

fn description(lattice: &Lattice, has_walls: bool) -> String {
    let (rows, cols) = lattice.size();
    let [width, height] = lattice.0.each_ref().map(|axis| axis.pitch.round());
    let pixels = if (width - height).abs() > 0.1 * width.max(10.0) {
        format!("{width} by {height}")
    } else {
        width.to_string()
    };
    let cells = match () {
        () if has_walls => format!("cells of about {pixels} pixels, with walls between them"),
        () if lattice.pitch() < 1.5 => "cells of one pixel".into(),
        () => format!("blocks of about {pixels} pixels"),
    };
    format!("read the picture as {rows}x{cols} {cells}")
}
