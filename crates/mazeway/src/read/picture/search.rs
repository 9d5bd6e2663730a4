//! Trying hypotheses about a picture until one explains it.
//!
//! A hypothesis is a tilt, a figure, a colour scheme and a lattice. The usual one comes first, and
//! the search stops at a reading that is plainly a maze. Otherwise all are tried and weighed.

use super::attempt::{self, Outcome};
use super::figure::{Figure, Kind};
use super::ink::{Ink, OTHER};
use super::merit::Merit;
use super::palette::{self, SAME_COLOUR, Scheme};
use super::pixels::{Area, Pixels, brightness, distance, saturation, size};
use super::plan::GRAPH_PAPER;
use super::sample::Sample;
use super::verdict::{Candidate, Findings, Miss};
use super::{decode, gridlines, tilt};
use crate::read::error::ReadError;
use crate::read::message::Note;
use crate::read::options::Options;
use crate::read::reading::Reading;

/// A floor darker than this may well be the walls of a maze on black.
const LIGHT_FLOOR: f32 = 100.0;
/// So may one that is more saturated than this.
const VIVID: f32 = 120.0;
/// Pixels that all hypotheses together may cover. It bounds the time for refusing a huge picture.
const MAX_WORK: usize = 1 << 29;

pub(super) fn read(pixels: &Pixels, options: &Options) -> Result<Reading, ReadError> {
    // The ink, and three bits a pixel for each of a few grids.
    decode::ensure_memory(size(&pixels.area()) as u64 * 2)?;
    let findings = Findings::default();
    let mut search = Search { options, findings, work: 0, change: None, is_crisp: true };
    let is_found = search.picture(pixels);
    // A slight tilt may leave a lattice that fits, with some walls too faint on it.
    if (!is_found || !search.is_crisp)
        && let Some(upright) = tilt::straightened(pixels, is_found)
    {
        // A tilted drawing in black and white is also a grid of pixels.
        search
            .findings
            .candidates
            .retain(|candidate| candidate.sample.lattice.pitch() > 1.0 || !upright.is_certain);
        search.change = Some(Change::Turned { degrees: upright.degrees });
        search.picture(&upright.pixels);
    } else if search.findings.may_be_plot(is_found)
        && let Some(bare) = gridlines::erased(pixels)
    {
        search.change = Some(Change::Unruled);
        search.picture(&bare);
    }
    search.findings.verdict(options)
}

/// What was done to a picture before it was searched.
#[derive(Clone, Copy, PartialEq)]
enum Change {
    Turned { degrees: f64 },
    Unruled,
}

struct Search<'a> {
    options: &'a Options,
    findings: Findings,
    work: usize,
    change: Option<Change>,
    /// Whether the ink that was last looked at has exact edges.
    is_crisp: bool,
}

impl Search<'_> {
    /// Whether a convincing reading was found.
    fn picture(&mut self, pixels: &Pixels) -> bool {
        let whole = Figure::whole(pixels);
        self.figure(pixels, &whole)
            || self.work < MAX_WORK
                && whole.inner(pixels).iter().any(|figure| self.figure(pixels, figure))
            || self.work < MAX_WORK
                && self.findings.candidates.iter().all(|it| !it.is_first_choice)
                && whole.pale_panel(pixels).is_some_and(|panel| self.figure(pixels, &panel))
    }

    fn figure(&mut self, pixels: &Pixels, figure: &Figure) -> bool {
        let mut schemes = palette::schemes(pixels, &figure.area);
        schemes.retain(|scheme| scheme.has_light_walls() || !self.options.light_walls);
        // The first colour may be only that of the grid lines.
        let mut first = 0;
        schemes.iter().enumerate().any(|(rank, scheme)| {
            let is_like_page = distance(scheme.wall, figure.page) <= SAME_COLOUR;
            if figure.kind == Kind::Passages && !is_like_page || self.work >= MAX_WORK {
                return false;
            }
            self.work += size(&figure.area);
            let ink = Ink::new(pixels, &figure.area, scheme);
            let is_on_light = !scheme.has_light_walls() && brightness(scheme.floor) > LIGHT_FLOOR;
            // Only here is there so little doubt about the walls that the rest may be assumed.
            let is_plain =
                rank == 0 && is_on_light && figure.kind == Kind::Whole && self.change.is_none();
            self.is_crisp = ink.is_crisp;
            let mut sample = match self.sample(&ink, figure, is_plain) {
                Ok(sample) => sample,
                Err(fault) => {
                    first += usize::from(rank == first && fault.as_deref() == Some(GRAPH_PAPER));
                    self.findings.fault = self.findings.fault.take().or(fault);
                    return false;
                }
            };
            let is_usual = rank == first && scheme.has_light_walls() == self.options.light_walls;
            let is_first_choice =
                is_usual && (figure.kind != Kind::Passages || self.options.light_walls);
            // A reading that is not the obvious one must leave nothing odd.
            if !is_first_choice
                && (sample.has_odd_marks || is_mostly_outside(&sample, &ink, figure))
                || self.change == Some(Change::Unruled) && sample.reading.doors.is_some()
            {
                return false;
            }
            let merit = Merit::of(&sample, !is_like_page, self.options);
            let is_on_paper = is_on_light && saturation(scheme.floor) < VIVID;
            let is_vouched = is_on_paper || self.options.light_walls || self.options.size.is_some();
            if sample.has_detour && !is_vouched && !merit.is_convincing(is_first_choice) {
                sample.leftover = Some("the drawn route is not the shortest way through it".into());
                let has_light_walls = scheme.has_light_walls();
                self.findings.misses.push(Miss { sample, merit, has_light_walls });
                return false;
            }
            if is_plain {
                sample.assume_ends(self.options);
            }
            let is_last_resort = sample.leftover.is_some() && self.options.size.is_none();
            let sample = self.noted(sample, &ink, figure);
            let candidate = Candidate {
                sample,
                merit,
                is_first_choice,
                has_light_walls: scheme.has_light_walls(),
                figure: figure.clone(),
            };
            if is_last_resort {
                self.findings.last_resort = Some(candidate);
                return false;
            }
            self.findings.add(candidate, self.options)
        })
    }

    /// The coarsest lattice that explains the ink, or all of a plain picture but its coloured cells.
    fn sample(
        &mut self,
        ink: &Ink,
        figure: &Figure,
        is_plain: bool,
    ) -> Result<Sample, Option<String>> {
        let Outcome { sample, near, fault } =
            attempt::lattices(ink, figure, self.options.size, self.change.is_none());
        let has_light_walls = ink.scheme.has_light_walls();
        match (sample, near) {
            (Some(sample), _) => return Ok(sample),
            (_, Some(near)) if Some(near.lattice.size()) == self.options.size => return Ok(near),
            (_, Some(near))
                if is_plain && near.is_only_colour_left && self.options.size.is_none() =>
            {
                return Ok(near);
            }
            (_, Some(near)) => {
                let merit = Merit::of(
                    &near,
                    distance(ink.scheme.wall, figure.page) > SAME_COLOUR,
                    self.options,
                );
                self.findings.misses.push(Miss { sample: near, merit, has_light_walls });
            }
            _ => {}
        }
        Err(fault)
    }

    /// Adds a note for each thing that was assumed or left out.
    fn noted(&self, mut sample: Sample, ink: &Ink, figure: &Figure) -> Sample {
        let extent = sample.lattice.extent();
        let notes = [
            self.change.map(|change| {
                Note::fact(match change {
                    Change::Turned { degrees } => {
                        format!("turned the picture by {:.1} degrees", degrees.abs())
                    }
                    Change::Unruled => "left out the grid lines of the plot".into(),
                })
            }),
            (ink.scheme.has_light_walls() && !self.options.light_walls)
                .then(|| Note::guess("took the lighter colour for the walls")),
            (figure.leaves_out || has_colour_outside(ink, &extent))
                .then(|| Note::fact("left out what lies outside the maze")),
            sample.leftover.as_ref().map(|leftover| {
                Note::guess(match self.options.size {
                    Some(_) => format!("kept to the given size, though {leftover}"),
                    None => format!("took other colours for floor, though {leftover}"),
                })
            }),
        ];
        sample.reading.notes.extend(notes.into_iter().flatten());
        sample
    }
}

/// Whether other colours cover much of the picture beside the maze, so that it may be just a part.
fn is_mostly_outside(sample: &Sample, ink: &Ink, figure: &Figure) -> bool {
    let extent = sample.lattice.extent();
    let is_left_out = |x: usize, y: usize| {
        !(extent[0].contains(&x) && extent[1].contains(&y))
            && ink.at(x, y) == OTHER
            && distance(ink.pixels.at(x, y), figure.page) > SAME_COLOUR
    };
    let rows = ink.area[1].clone().filter(|_| !ink.is_plain);
    let counts = rows.map(|y| ink.area[0].clone().filter(|&x| is_left_out(x, y)).count());
    counts.sum::<usize>() * 6 > size(&extent)
}

fn has_colour_outside(ink: &Ink, extent: &Area) -> bool {
    let Scheme { margin, .. } = ink.scheme;
    let coloured =
        (!ink.is_plain && margin.is_none()).then(|| ink.bounds(|amount| amount == OTHER));
    coloured.flatten().is_some_and(|area| {
        (0..2)
            .any(|axis| area[axis].start < extent[axis].start || area[axis].end > extent[axis].end)
    })
}
