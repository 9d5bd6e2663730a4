//! Trying the lattices for one figure in one colour scheme, the coarsest first.

use super::axis::Axis;
use super::edges::Edges;
use super::figure::{Figure, Kind};
use super::ink::Ink;
use super::lattice::{self, Lattice, real};
use super::pixels::Area;
use super::sample::{Sample, Sampler};

/// Amounts of ink, out of 255, from which a pixel counts when edges are looked for: half, then less
/// for faint thin lines, then more to see past grey grid lines.
const THRESHOLDS: [u8; 3] = [128, 80, 190];

pub(super) struct Outcome {
    /// The first reading that explains the ink.
    pub(super) sample: Option<Sample>,
    /// The first that leaves little unexplained, or has another size than the given one.
    pub(super) near: Option<Sample>,
    /// What the first of the others leaves unexplained.
    pub(super) fault: Option<String>,
}

/// `size` is the one that the user gave. Only in a picture `as_saved` can a pixel be a cell.
pub(super) fn lattices(
    ink: &Ink,
    figure: &Figure,
    size: Option<(usize, usize)>,
    as_saved: bool,
) -> Outcome {
    let mut attempt = Attempt { ink, figure, size, is_soft: false, near: None, fault: None };
    let thresholds = &THRESHOLDS[..if ink.is_crisp { 1 } else { THRESHOLDS.len() }];
    let sample = thresholds.iter().find_map(|&threshold| attempt.on_lattices(threshold));
    let sample = sample.or_else(|| as_saved.then(|| attempt.on_pixels())?);
    Outcome { sample, near: attempt.near, fault: attempt.fault }
}

struct Attempt<'a> {
    ink: &'a Ink<'a>,
    figure: &'a Figure,
    /// The rows and columns that the user gave.
    size: Option<(usize, usize)>,
    /// Whether the edges that were last looked for are blurred.
    is_soft: bool,
    near: Option<Sample>,
    fault: Option<String>,
}

impl Attempt<'_> {
    fn bounds(&self, threshold: u8) -> Option<Area> {
        match self.figure.kind {
            Kind::Passages => Some(self.figure.area.clone()),
            _ => self.ink.bounds(|amount| amount >= threshold),
        }
    }

    fn on_lattices(&mut self, threshold: u8) -> Option<Sample> {
        let edges = Edges::of(self.ink, &self.bounds(threshold)?, threshold)?;
        self.is_soft = edges[0].is_soft;
        let is_biased = threshold != THRESHOLDS[0];
        for lattice in lattice::candidates(&edges, None, is_biased) {
            // Lines that all but fit are not to be explained away as rows of tiny blocks.
            if self.is_near_lines(&lattice) {
                break;
            }
            if let Some(sample) = self.on(lattice, threshold, false) {
                return Some(sample);
            }
        }
        let (rows, cols) = self.size.filter(|_| self.figure.kind != Kind::Passages)?;
        let area = &self.figure.area;
        let fits = (1..=area[0].len()).contains(&cols) && (1..=area[1].len()).contains(&rows);
        let filling = fits.then(|| {
            Lattice(
                [(0, cols), (1, rows)]
                    .map(|(axis, count)| Axis::filling(&real(&area[axis]), count, 0.0)),
            )
        })?;
        let mut given =
            lattice::candidates(&edges, self.size, is_biased).into_iter().chain([filling]);
        given.find_map(|lattice| self.on(lattice, threshold, true))
    }

    fn on_pixels(&mut self) -> Option<Sample> {
        let lattice = Lattice::of_pixels(&self.bounds(THRESHOLDS[0])?);
        let is_given = Some(lattice.size()) == self.size;
        if !is_given && self.is_near_lines(&lattice) {
            return None;
        }
        // Any picture all but fits a lattice of pixels, so that a miss says nothing.
        let mut attempt = Attempt { near: None, fault: None, ..*self };
        let sample = attempt.on(lattice, THRESHOLDS[0], is_given);
        if is_given || self.ink.is_crisp && self.near.is_none() {
            self.near = attempt.near;
        }
        sample
    }

    fn is_near_lines(&self, finer: &Lattice) -> bool {
        self.near.as_ref().is_some_and(|near| {
            let is_lines =
                near.reading.doors.is_some() || near.lattice.pitch() > 6.0 && finer.pitch() < 3.5;
            (is_lines || near.leftover.is_none()) && near.lattice.pitch() > 1.5 * finer.pitch()
        })
    }

    fn on(&mut self, lattice: Lattice, threshold: u8, is_given: bool) -> Option<Sample> {
        let sampler = Sampler {
            ink: self.ink,
            figure: self.figure,
            threshold,
            is_soft: self.is_soft,
            size: self.size,
            is_given,
        };
        let has_size = |sample: &Sample| self.size.is_none_or(|size| size == sample.lattice.size());
        match sampler.read(lattice) {
            Ok(sample) if sample.leftover.is_none() && has_size(&sample) => return Some(sample),
            Ok(sample)
                if self.near.as_ref().is_none_or(|near| {
                    has_size(&sample) && !has_size(near) && near.leftover.is_some()
                }) =>
            {
                self.near = Some(sample)
            }
            Ok(_) => {}
            Err(fault) => drop(self.fault.get_or_insert(fault)),
        }
        None
    }
}
