//! Choosing among the readings of a picture, or saying why there is none and what to try.

use super::figure::{Figure, Kind};
use super::lattice::UNEVEN;
use super::margin;
use super::merit::{Ends, Merit, is_negative};
use super::pixels::size;
use super::sample::Sample;
use crate::read::error::ReadError;
use crate::read::message::words;
use crate::read::options::{Options, Setting};
use crate::read::reading::Reading;

/// A reading that explains its figure.
pub(super) struct Candidate {
    pub(super) sample: Sample,
    pub(super) merit: Merit,
    pub(super) figure: Figure,
    /// Whether its walls are the dark colour, or the light one if the user said so.
    pub(super) is_first_choice: bool,
    pub(super) has_light_walls: bool,
}

/// A reading that leaves a little unexplained, or has another size than the user gave.
pub(super) struct Miss {
    pub(super) sample: Sample,
    pub(super) merit: Merit,
    pub(super) has_light_walls: bool,
}

#[derive(Default)]
pub(super) struct Findings {
    pub(super) candidates: Vec<Candidate>,
    pub(super) misses: Vec<Miss>,
    /// Dark walls among cells of another colour. These are floor, unless a better reading is found.
    pub(super) last_resort: Option<Candidate>,
    /// What the likeliest of the other hypotheses leaves unexplained.
    pub(super) fault: Option<String>,
}

impl Candidate {
    fn score(&self) -> f64 {
        self.merit.score() + if self.is_first_choice { 1.0 } else { 0.0 }
    }

    /// Whether it has several marks, and they show no ends.
    fn is_cluttered(&self) -> bool {
        self.merit.ends == Ends::Unknown && self.sample.spotted.len() > 2
    }

    /// Whether this is `whole` again, with a thin frame taken for an outer wall of blocks, or with a
    /// thick outer wall taken for the page.
    fn repeats(&self, whole: &Self) -> bool {
        self.figure.kind == Kind::Passages
            && whole.figure.kind == Kind::Whole
            && whole.is_first_choice
            && whole.has_light_walls == self.has_light_walls
            && (self.sample.lattice.pitch() / whole.sample.lattice.pitch() - 1.0).abs() < 0.05
    }

    /// Whether this is only a piece of the maze that `whole` is, such as a house on a map.
    fn is_part_of(&self, whole: &Self, options: &Options) -> bool {
        let [mine, its] = [self, whole].map(|candidate| &candidate.sample);
        let has_same_pitch = (mine.lattice.pitch() / its.lattice.pitch() - 1.0).abs() < 0.2;
        let is_alike = whole.figure.kind == Kind::Whole
            && whole.has_light_walls == self.has_light_walls
            && has_same_pitch;
        let is_framed_lines = whole.merit.is_framed && its.reading.doors.is_some();
        // A caption or an arrow may pass for marks, but hardly for more blocks.
        let blocks = |sample: &Sample| {
            sample.reading.grid.cells() - sample.reading.grid.open_plane().count_ones()
        };
        let walls = |sample: &Sample| blocks(sample) + sample.reading.grid.thin_walls();
        let (rows, cols) = mine.lattice.size();
        let outer_wall = if mine.reading.doors.is_some() { 2 * (rows + cols) } else { 0 };
        let is_in_clutter = whole.is_cluttered() && walls(its) <= walls(mine) + outer_wall + 3;
        let is_captioned = (is_in_clutter
            || its.doors.is_none()
                && (whole.merit.ends != Ends::Joined || blocks(its) <= blocks(mine) + 3)
                && size(&self.figure.area) * 3 > size(&whole.figure.area))
            && options.from.or(options.to).is_none()
            && mine
                .doors
                .as_ref()
                .is_some_and(|doors| doors.len() == 2 || mine.reading.marks.start.is_some());
        is_alike
            && self.figure.kind == Kind::Boxed
            && self.figure.leaves_out
            && !is_framed_lines
            && !is_captioned
            || self.figure.kind == Kind::Passages
                && self.figure.leaves_out
                && whole.figure.kind == Kind::Whole
                && whole.is_first_choice
                && its.lattice.pitch() > 1.0
                && (its.reading.marks.start.is_some() || has_same_pitch)
    }
}

impl Findings {
    /// Whether the candidate is convincing. Then it is the only one kept.
    pub(super) fn add(&mut self, candidate: Candidate, options: &Options) -> bool {
        if self
            .candidates
            .iter()
            .any(|other| candidate.is_part_of(other, options) || candidate.repeats(other))
        {
            return false;
        }
        let is_joined = |other: &Candidate| other.merit.ends == Ends::Joined;
        // Ends that an obvious reading joins are not given up without weighing.
        let is_rival = |other: &Candidate| {
            let is_likelier = !candidate.is_first_choice && !other.merit.is_framed;
            other.is_first_choice && is_joined(other) && (is_likelier || !is_joined(&candidate))
        };
        let has_rival = self.candidates.iter().any(is_rival);
        let is_convincing = !has_rival && candidate.merit.is_convincing(candidate.is_first_choice);
        if is_convincing {
            self.candidates.clear();
        }
        let is_first_choice = candidate.is_first_choice
            && !candidate.merit.is_absurd()
            && (candidate.figure.kind == Kind::Whole || candidate.score() > 0.0);
        if is_convincing || is_first_choice || candidate.merit.is_plausible() {
            self.candidates.push(candidate);
        }
        is_convincing
    }

    /// Whether the grid lines of a plot may be why there is no good reading: none is obvious, or the
    /// lines were taken for marks.
    pub(super) fn may_be_plot(&self, is_found: bool) -> bool {
        self.candidates.iter().all(|one| one.is_cluttered() || !is_found && !one.is_first_choice)
    }

    pub(super) fn verdict(mut self, options: &Options) -> Result<Reading, ReadError> {
        self.drop_pixels();
        if let Some(last) = self.last_resort.take() {
            let is_better = |other: &Candidate| {
                let shows_ends =
                    other.merit.ends == Ends::Joined && other.sample.spotted.len() == 2;
                other.merit.is_convincing(other.is_first_choice)
                    && other.merit.score() > last.merit.score()
                    || shows_ends && last.merit.ends != Ends::Joined
            };
            if !self.candidates.iter().any(is_better) {
                return accepted(last, options);
            }
        }
        if self.candidates.len() == 1 && self.misses.is_empty() {
            return accepted(self.candidates.remove(0), options);
        }
        let mut rated = Vec::from_iter(
            self.candidates.drain(..).map(|candidate| (candidate.score(), candidate)),
        );
        // Of readings that are about as good, the earlier is the less far-fetched.
        let best = rated.iter().map(|(score, _)| *score).fold(f64::MIN, f64::max);
        rated.retain(|(score, _)| *score > best - 1.0);
        let rival =
            rated.iter().position(|(_, other)| other.has_light_walls != rated[0].1.has_light_walls);
        let miss = self.likeliest_miss(options);
        let is_beaten = |first: &Candidate| {
            !first.merit.is_convincing(first.is_first_choice)
                && miss.is_some_and(|(score, miss)| {
                    // A miss that leaves more cells in other colours has only mistaken the walls' colour.
                    let is_plainer = miss.sample.spotted.len() <= first.sample.spotted.len() + 2;
                    score > best + 1.0
                        && miss.sample.lattice.pitch() > 1.0
                        && (is_plainer || first.merit.ends != Ends::Joined)
                })
        };
        match (rated.first(), rival) {
            (Some((_, first)), _) if options.size.is_none() && is_beaten(first) => {
                Err(self.refusal(options))
            }
            (Some(_), Some(rival)) if options.size.is_none() => {
                let dark = &rated[if rated[0].1.has_light_walls { rival } else { 0 }].1;
                Err(either_colour(dark.sample.lattice.size()))
            }
            (Some(_), _) => {
                let dark = rated.iter().position(|(_, candidate)| !candidate.has_light_walls);
                accepted(rated.swap_remove(dark.unwrap_or(0)).1, options)
            }
            (None, _) => Err(self.refusal(options)),
        }
    }

    /// Any picture is a grid of pixels, so that reading gives way to one with larger cells.
    fn drop_pixels(&mut self) {
        let area = |candidate: &Candidate| size(&candidate.sample.lattice.extent());
        let roomy = self.candidates.iter().filter(|other| other.sample.lattice.pitch() > 6.0);
        let largest = roomy.map(area).max().unwrap_or(0);
        let is_outdone =
            |other: &Candidate| other.sample.lattice.pitch() <= 1.0 && area(other) < 2 * largest;
        self.candidates.retain(|candidate| !is_outdone(candidate));
        self.last_resort.take_if(|last| is_outdone(last));
    }

    fn likeliest_miss(&self, options: &Options) -> Option<(f64, &Miss)> {
        let is_usual = |miss: &Miss| miss.has_light_walls == options.light_walls;
        let misses = self.misses.iter().filter(|miss| is_usual(miss) || miss.merit.is_plausible());
        let rated =
            misses.map(|miss| (miss.merit.score() + f64::from(u8::from(is_usual(miss))), miss));
        rated.reduce(|best, other| if other.0 > best.0 + 0.5 { other } else { best })
    }

    fn refusal(&self, options: &Options) -> ReadError {
        let Some((_, Miss { sample, has_light_walls, .. })) = self.likeliest_miss(options) else {
            let reason = self.fault.as_deref().unwrap_or(UNEVEN);
            let help = match options.size {
                Some(_) => {
                    words("check ")
                        + Setting::Size(None)
                        + ": it counts blocks, or else the cells between thin walls"
                }
                None => {
                    words(
                        "a maze must be a grid of blocks or of lines; give its rows and columns with ",
                    ) + Setting::Size(None)
                }
            };
            let help = if options.light_walls {
                help
            } else {
                help + ", and " + Setting::LightWalls + " if its walls are light"
            };
            return ReadError::new(
                format!("no maze is recognised in this picture: {reason}"),
                help,
            );
        };
        let (rows, cols) = sample.lattice.size();
        let kind =
            if sample.reading.doors.is_some() { "cells with walls between them" } else { "blocks" };
        let tone = if *has_light_walls { "light on dark" } else { "dark on light" };
        let reason = sample.leftover.as_deref().unwrap_or("that is not the size given");
        let message = format!(
            "no maze is recognised in this picture: it looks like {rows}x{cols} {kind}, {tone}, but {reason}"
        );
        insisting(message, (rows, cols), *has_light_walls)
    }
}

/// `size` is that of the reading with dark walls.
fn either_colour(size: (usize, usize)) -> ReadError {
    let size = Setting::Size(Some(size));
    let help = words("if the walls are dark, give ")
        + size.clone()
        + "; if they are light, "
        + Setting::LightWalls;
    ReadError::new("either colour in this picture could be the walls", help).suggesting(vec![size])
}

/// An error whose way out is to give the size.
fn insisting(message: String, size: (usize, usize), has_light_walls: bool) -> ReadError {
    let size = Setting::Size(Some(size));
    let help = words("to read it so all the same, give ") + size.clone();
    let settings = [size].into_iter().chain(has_light_walls.then_some(Setting::LightWalls));
    ReadError::new(message, help).suggesting(settings.collect())
}

/// The reading, unless what lies round it casts doubt on it.
fn accepted(candidate: Candidate, options: &Options) -> Result<Reading, ReadError> {
    let Candidate { mut sample, merit, figure, has_light_walls, .. } = candidate;
    let (rows, cols) = sample.lattice.size();
    if options.size.is_some() {
        // The size vouches for the lattice, not for a "no" that rests on doubtful walls.
        let doubt = sample.leftover.as_deref();
        let doubt = doubt.or_else(|| merit.is_ruled().then_some("its lines may be only a ruling"));
        if let Some(doubt) = doubt.filter(|_| merit.ends == Ends::CutOff) {
            return Err(ReadError::new(
                format!("read as {rows}x{cols} cells, this picture cuts its ends off, but {doubt}"),
                "try it without the size, or use a copy with only walls, floor and marks",
            ));
        }
        return Ok(sample.reading);
    }
    if figure.has_twin {
        let message = format!(
            "this picture holds a maze of {rows}x{cols} cells, and something as large beside it"
        );
        return Err(insisting(message, (rows, cols), has_light_walls));
    }
    if sample.doors.is_none() {
        let is_guessed = !has_light_walls && sample.reading.marks.start.is_none();
        if is_guessed && merit.ends == Ends::CutOff && is_negative(&sample.reading.grid) {
            return Err(either_colour((rows, cols)));
        }
        let note = margin::check(&sample.reading, &sample.lattice, &figure, options)?;
        sample.reading.notes.extend(note);
    }
    Ok(sample.reading)
}
