//! Reading each cell of a lattice as floor or block, and finding what else is in it.

use std::ops::Range;

use super::ink::{Ink, OTHER};
use super::lattice::Lattice;
use super::leftovers::Leftovers;
use super::palette::SAME_COLOUR;
use super::pixels::{Area, Colour, brightness, distance, size};
use super::spots::Spot;
use super::view::{MIDDLE, Patch, View, third};
use crate::{Cell, Grid};

/// Shares of ink between these are neither floor nor wall.
const UNCLEAR: Range<f32> = 0.36..0.64;
/// The least differences from the floor, in brightness and in tint, that make a spot on clean paper.
const FAINTEST: [f32; 2] = [22.0, 18.0];
/// Cells from which the noise is estimated, and how many times their noise a spot must exceed that.
const NOISE_CELLS: usize = 500;
const NOISE_FACTOR: f32 = 4.0;
/// More coloured cells than this are a photograph.
const MAX_SPOTS: usize = 1 << 22;

/// The blocks, and the spots in reading order. `None` once too much is left over.
pub(super) fn read(
    ink: &Ink,
    lattice: &Lattice,
    (threshold, is_soft): (u8, bool),
    leftovers: &mut Leftovers,
) -> Option<(Grid, Vec<Spot>)> {
    let (rows, cols) = lattice.size();
    if ink.is_plain && lattice.0.iter().all(|axis| axis.pitch == 1.0) {
        let [left, top] = lattice.inside(Cell::new(0, 0)).map(|side| side.start);
        let grid = Grid::from_fn(rows, cols, |cell| ink.at(left + cell.col, top + cell.row) == 0);
        return Some((grid.ok()?, Vec::new()));
    }
    // Blur rounds blocks, and darkens the corners of the floor between them.
    let is_blurred_blocks = !ink.is_crisp && lattice.spread().abs() < 0.02;
    let threshold = if is_blurred_blocks { threshold.max(170) } else { threshold };
    let mut reader = Reader { ink, lattice, threshold, is_soft, faintest: FAINTEST };
    reader.allow_for_noise();
    let (mut spots, mut blots) = (Vec::new(), 0);
    let grid = Grid::from_fn(rows, cols, |cell| {
        if leftovers.are_too_many() || spots.len() > MAX_SPOTS {
            return false;
        }
        let at = |what: &str| format!("the cell at {} {what}", lattice.place(cell));
        match reader.content(cell) {
            Content::Floor => return true,
            Content::Block => {}
            Content::Patterned => leftovers.doubt(|| at("is not evenly filled")),
            Content::Unclear { is_dark, what } => {
                leftovers.add(|| at(what));
                return !is_dark;
            }
            // JPEG leaves faint stains near strong colours.
            Content::Spot(spot)
                if !ink.is_clean
                    && !spot.is_full
                    && distance(spot.colour, ink.scheme.floor) < SAME_COLOUR =>
            {
                return true;
            }
            Content::Spot(spot) => {
                // Two may be marks. More are blur, or walls of another shape.
                blots += usize::from(spot.is_ink && spot.is_full);
                if blots > 2 && spot.is_ink && spot.is_full {
                    leftovers.add(|| at(NEITHER));
                    return ink.scheme.raw_amount(spot.colour) < 128;
                }
                spots.push(spot);
                return true;
            }
        }
        false
    });
    (!leftovers.are_too_many() && spots.len() <= MAX_SPOTS).then_some((grid.ok()?, spots))
}

const NEITHER: &str = "is neither wall nor floor";

enum Content {
    Floor,
    Block,
    /// A block that is partly something else.
    Patterned,
    Spot(Spot),
    Unclear {
        is_dark: bool,
        what: &'static str,
    },
}

struct Reader<'a> {
    ink: &'a Ink<'a>,
    lattice: &'a Lattice,
    /// The least ink that must be accounted for.
    threshold: u8,
    /// Whether edges are so blurred that a lone block looks like a dot.
    is_soft: bool,
    faintest: [f32; 2],
}

impl Reader<'_> {
    fn view(&self, area: &Area) -> View {
        let mut view = View::default();
        for y in area[1].clone() {
            let row = 3 * third(&area[1], y);
            for x in area[0].clone() {
                let (amount, colour) = (self.ink.at(x, y), self.colour_at(x, y));
                for patch in [&mut view.patches[row + third(&area[0], x)], &mut view.whole] {
                    patch.pixels += 1;
                    patch.others += u64::from(amount == OTHER);
                    patch.ink += u64::from(if amount == OTHER { 0 } else { amount });
                    (0..3).for_each(|i| patch.colour[i] += u64::from(colour[i]));
                }
                if amount >= self.threshold {
                    view.inked.add(x, y);
                } else if amount == OTHER {
                    view.coloured.add(x, y);
                }
            }
        }
        view
    }

    fn colour_at(&self, x: usize, y: usize) -> Colour {
        let pixels = self.ink.pixels;
        pixels.at(x.min(pixels.width - 1), y.min(pixels.height - 1))
    }

    /// How far a colour is from the floor's in brightness, and from every blend in tint.
    fn deviation(&self, colour: Colour) -> [f32; 2] {
        let scheme = self.ink.scheme;
        [(brightness(colour) - brightness(scheme.floor)).abs(), scheme.tint_off(colour)]
    }

    /// The quietest third of the floor shows the noise, even if a route covers much of the rest.
    fn allow_for_noise(&mut self) {
        let (rows, cols) = self.lattice.size();
        let indices = (0..rows * cols)
            .step_by((rows * cols / NOISE_CELLS) | 1)
            .filter(|_| !self.ink.is_plain);
        let views =
            indices.map(|at| self.view(&self.lattice.inside(Cell::new(at / cols, at % cols))));
        let floor =
            views.filter(|view| view.whole.others == 0 && view.whole.share() < UNCLEAR.start);
        let mut noise = Vec::from_iter(floor.map(|view| {
            let tints = view.patches().map(|patch| self.deviation(patch.colour())[1]);
            [self.deviation(view.patches[MIDDLE].colour())[0], tints.fold(0.0, f32::max)]
        }));
        for part in 0..2 {
            noise.sort_by(|a, b| a[part].total_cmp(&b[part]));
            self.faintest[part] +=
                noise.get(noise.len() / 3).map_or(0.0, |noise| NOISE_FACTOR * noise[part]);
        }
    }

    /// Floor or block, if the area has exactly that colour throughout, as most have.
    fn pure(&self, [across, down]: &Area) -> Option<Content> {
        let scheme = self.ink.scheme;
        let colour = self.colour_at(across.start, down.start);
        let is_pure = (colour == scheme.floor || colour == scheme.wall)
            && down.clone().all(|y| across.clone().all(|x| self.colour_at(x, y) == colour));
        is_pure.then_some(if colour == scheme.wall { Content::Block } else { Content::Floor })
    }

    /// Whether a cell has one colour right up to its edges, as a blurred one has not.
    fn is_uniform(&self, cell: Cell) -> bool {
        let bands = [self.lattice.0[0].cell(cell.col), self.lattice.0[1].cell(cell.row)];
        let [across, down] =
            bands.map(|band| (band.start + 0.5) as usize..(band.end + 0.5) as usize);
        let colour = self.colour_at(across.start, down.start);
        down.into_iter().all(|y| across.clone().all(|x| self.colour_at(x, y) == colour))
    }

    /// The ink just inside each corner of a cell, if it is large and sharp enough to tell.
    fn corners(&self, cell: Cell) -> Option<[u8; 4]> {
        let bands = [self.lattice.0[0].cell(cell.col), self.lattice.0[1].cell(cell.row)];
        let is_roomy = bands.iter().all(|band| band.end - band.start >= 6.5);
        let [across, down] = bands.map(|Range { start, end }| {
            let inset = ((end - start) * 0.08).max(1.2);
            [start + inset, end - inset].map(|at| at as usize)
        });
        (is_roomy && !(self.is_soft && self.lattice.spread() < 0.02))
            .then(|| std::array::from_fn(|at| self.ink.at(across[at % 2], down[at / 2])))
    }

    /// Whether what is in a cell stands free.
    fn has_bare_corners(&self, cell: Cell) -> bool {
        self.corners(cell).is_some_and(|corners| corners.iter().all(|&amount| amount < 100))
    }

    fn content(&self, cell: Cell) -> Content {
        let area = self.lattice.inside(cell);
        match self.pure(&area) {
            Some(Content::Block) if self.has_bare_corners(cell) => {}
            Some(pure) => return pure,
            None => {}
        }
        let view = self.view(&area);
        let (share, middle) = (view.whole.share(), &view.patches[MIDDLE]);
        let unclear = |what| Content::Unclear { is_dark: share >= 0.5, what };
        let is_askew = view.coloured.count > 0 && !view.coloured.is_centred_in(&area);
        let is_on_wall =
            self.corners(cell).is_some_and(|corners| corners.iter().all(|&ink| ink > 200));
        let spot = |colour, is_ink, is_centred, is_full| {
            Content::Spot(Spot { cell, colour, is_ink, is_centred, is_full, is_askew, is_on_wall })
        };
        let is_ink_centred = view.inked.is_centred_in(&area);
        if middle.is_other() {
            if share >= UNCLEAR.end
                && 4 * view.whole.others < 3 * view.whole.pixels
                && !self.has_bare_corners(cell)
            {
                return unclear("has a mark on a wall");
            }
        } else if share >= UNCLEAR.start {
            let shares = || view.patches().filter(|patch| !patch.is_other()).map(Patch::share);
            let (least, most) = (shares().fold(1.0, f32::min), shares().fold(0.0, f32::max));
            let is_even = most - least < 0.1
                && (size(&area) >= 9 || self.ink.is_clean && self.is_uniform(cell));
            let is_wall_colour =
                distance(middle.colour(), self.ink.scheme.wall) < 3.0 * SAME_COLOUR;
            return match () {
                () if is_ink_centred && self.has_bare_corners(cell) => {
                    spot(middle.colour(), true, true, share > 0.5)
                }
                () if is_even && (share < UNCLEAR.end || !is_wall_colour) => {
                    spot(middle.colour(), true, true, true)
                }
                () if share < UNCLEAR.end => unclear(NEITHER),
                () if least < 0.1 && view.whole.others == 0 => unclear(NEITHER),
                () if least < 0.4 && view.whole.others == 0 => Content::Patterned,
                () => Content::Block,
            };
        }
        let is_tinted = |patch: &Patch| {
            4 * patch.others > patch.pixels || self.deviation(patch.colour())[1] > self.faintest[1]
        };
        // Blur darkens a small cell between walls.
        let shows_brightness = self.ink.is_clean || size(&area) >= 9;
        let is_shaded = |patch: &Patch| {
            shows_brightness && self.deviation(patch.colour())[0] > self.faintest[0]
        };
        let is_marked = |patch: &Patch| is_tinted(patch) || is_shaded(patch);
        // A scan has specks.
        let has_ink = view.inked.count * 70 > size(&area) && !view.patches().any(is_tinted);
        let (rows, cols) = self.lattice.size();
        let is_outer = [0, rows - 1].contains(&cell.row) || [0, cols - 1].contains(&cell.col);
        match () {
            () if has_ink && is_ink_centred && size(&area) >= 9 => {
                spot(self.ink.scheme.wall, true, true, false)
            }
            // An arrow may reach in through an opening.
            () if has_ink
                && is_outer
                && size(&area) >= 25
                && view.inked.count * 4 < size(&area) =>
            {
                spot(self.ink.scheme.wall, true, false, false)
            }
            () if has_ink && (size(&area) >= 9 || self.ink.is_crisp) => {
                unclear("has ink that is no wall")
            }
            () if is_marked(middle) => spot(
                self.boldest(&area, true),
                false,
                true,
                view.patches().all(is_marked) && self.is_even(&view),
            ),
            () if view.patches().any(is_tinted) => {
                spot(self.boldest(&area, false), false, view.coloured.is_centred_in(&area), false)
            }
            () => Content::Floor,
        }
    }

    fn is_even(&self, view: &View) -> bool {
        let middle = view.patches[MIDDLE].colour();
        let boldness = distance(middle, self.ink.scheme.floor);
        view.patches().all(|patch| distance(patch.colour(), middle) < boldness / 4.0)
    }

    /// The mean of the pixels that differ most from the floor, in the middle patch or in all.
    fn boldest(&self, area: &Area, in_middle: bool) -> Colour {
        let along = |axis: usize| {
            area[axis].clone().filter(move |&at| !in_middle || third(&area[axis], at) == 1)
        };
        let colours = along(1).flat_map(|y| along(0).map(move |x| self.colour_at(x, y)));
        let boldness = |colour: &Colour| distance(*colour, self.ink.scheme.floor);
        let most = colours.clone().map(|colour| boldness(&colour)).fold(0.0, f32::max);
        let mut sum = Patch::default();
        for colour in colours.filter(|colour| boldness(colour) >= 0.6 * most) {
            sum.pixels += 1;
            (0..3).for_each(|i| sum.colour[i] += u64::from(colour[i]));
        }
        sum.colour()
    }
}
