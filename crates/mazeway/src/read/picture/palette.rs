//! The main colours of a part of a picture, and which of them could be the walls and the floor.

use std::cmp::Reverse;

use super::pixels::{
    Area, Colour, Pixels, brightness, distance, include, project, saturation, size, vector,
};

/// Pixels that are looked at: enough to meet one cell in ten thousand.
const SAMPLES: usize = 1 << 16;
/// Colours closer than this are shades of one, as JPEG and paper make them.
pub(super) const SAME_COLOUR: f32 = 44.0;
/// Colours closer than this differ by rounding alone.
pub(super) const EXACT: f32 = 8.0;
/// The least distance between the colours of wall and floor.
const MIN_CONTRAST: f32 = 70.0;
/// More would only slow the refusal of a photograph.
const MAX_COLOURS: usize = 24;
const MAX_WALL_COLOURS: usize = 4;

/// A hypothesis about what the colours mean.
pub(super) struct Scheme {
    pub(super) wall: Colour,
    pub(super) floor: Colour,
    /// The colour round the edge, if it is neither of those.
    pub(super) margin: Option<Colour>,
    /// Further colours that fill areas evenly, and so are no blend of wall and floor.
    pub(super) others: Vec<Colour>,
    /// Another colour that stands out more than the wall's. It may be that of grid lines or of a
    /// route, but thin walls in it would make this one a route's.
    pub(super) bolder: Option<Colour>,
}

impl Scheme {
    pub(super) fn has_light_walls(&self) -> bool {
        brightness(self.wall) > brightness(self.floor)
    }
}

struct Sample {
    place: [usize; 2],
    colour: Colour,
    /// Whether the pixels beside it are like it.
    is_flat: bool,
    /// The index of its shade.
    shade: usize,
}

/// A colour and those close to it.
#[derive(Default)]
struct Shade {
    colour: Colour,
    count: usize,
    flat: usize,
    exact: usize,
    bounds: Option<Area>,
    /// Whether it only lies where two others meet, from smoothing.
    is_blend: bool,
}

/// The likeliest first: dark walls before light ones, and then the commoner colour.
pub(super) fn schemes(pixels: &Pixels, area: &Area) -> Vec<Scheme> {
    let mut samples = samples(pixels, area);
    let shades = shades(&mut samples);
    let mut walls = Vec::from_iter(shades.iter().filter(|shade| !shade.is_blend));
    walls.sort_by_key(|shade| Reverse(shade.count));
    let edge = edge_colour(pixels, area);
    let has_margin =
        shades.iter().any(|shade| shade.is_flat() && distance(shade.colour, edge) <= SAME_COLOUR);
    let schemes = walls.iter().enumerate().take(MAX_WALL_COLOURS).filter_map(|(rank, wall)| {
        // A third colour must fill more than a mark does.
        let floor = floor(wall, &shades, &samples)
            .filter(|_| rank < 2 || wall.count * 200 > samples.len())?;
        let is_apart =
            |colour| [wall.colour, floor].iter().all(|&main| distance(colour, main) > SAME_COLOUR);
        let others = shades.iter().filter(|shade| {
            let (along, _) = project(vector(shade.colour), [floor, wall.colour].map(vector));
            let is_second_wall = along > 0.7
                && shade.count * 20 > wall.count
                && distance(shade.colour, wall.colour) < 2.5 * SAME_COLOUR;
            is_apart(shade.colour)
                && shade.is_flat()
                && shade.exact * 2 > shade.count
                && !is_second_wall
        });
        let others = others.map(|shade| shade.colour).collect();
        let margin = (has_margin && is_apart(edge)).then_some(edge);
        let contrast = |colour| brightness(colour) - brightness(floor);
        let is_all_over = |shade: &Shade| {
            let spans = |(its, mine): (&Area, &Area)| {
                (0..2).all(|axis| its[axis].len() * 2 > mine[axis].len())
            };
            shade.bounds.as_ref().zip(wall.bounds.as_ref()).is_some_and(spans)
        };
        let bolder = walls.iter().find(|shade| {
            contrast(shade.colour) / contrast(wall.colour) > 1.0
                && distance(shade.colour, wall.colour) > 2.5 * SAME_COLOUR
                && shade.count * 20 > wall.count
                && is_all_over(shade)
                && margin.is_none_or(|margin| distance(shade.colour, margin) > SAME_COLOUR)
                && !shade.is_filling()
        });
        let bolder = bolder.map(|shade| shade.colour);
        Some(Scheme { wall: wall.colour, floor, margin, others, bolder })
    });
    let mut schemes = Vec::from_iter(schemes);
    schemes.sort_by_key(|scheme| (scheme.has_light_walls(), scheme.bolder.is_some()));
    schemes
}

/// The commonest colour round the edge of `area`.
pub(super) fn edge_colour(pixels: &Pixels, area: &Area) -> Colour {
    let step = (2 * (area[0].len() + area[1].len())).div_ceil(SAMPLES);
    modes(pixels.rim(area).step_by(step))[0]
}

/// The commonest other colour among the walls; or a plain one, if a coloured route outdoes that.
fn floor(wall: &Shade, shades: &[Shade], samples: &[Sample]) -> Option<Colour> {
    let bounds = wall.bounds.as_ref()?;
    let mut counts = vec![0; shades.len()];
    for Sample { place, shade, .. } in samples {
        // What lies outside the walls counts only where nothing lies among them.
        let is_inside = (0..2).all(|axis| bounds[axis].contains(&place[axis]));
        counts[*shade] += if is_inside { SAMPLES as u64 } else { 1 };
    }
    let floors = shades.iter().zip(counts).filter(|(shade, _)| {
        !shade.is_blend && distance(shade.colour, wall.colour) >= MIN_CONTRAST
    });
    let (commonest, most) = floors.clone().max_by_key(|&(_, count)| count)?;
    let mut plain = floors.filter(|&(shade, count)| {
        let contrast = |shade: &Shade| distance(shade.colour, wall.colour);
        saturation(shade.colour) < (saturation(commonest.colour) / 4.0).max(16.0)
            && contrast(shade) > contrast(commonest)
            && count * 6 > most
            && shade.flat * commonest.count * 2 >= commonest.flat * shade.count
    });
    let plain = plain.next().filter(|_| saturation(commonest.colour) > 32.0);
    Some(plain.map_or(commonest, |(shade, _)| shade).colour)
}

fn samples(pixels: &Pixels, area: &Area) -> Vec<Sample> {
    let ([across, down], total) = (area, size(area));
    let stride = total.div_ceil(SAMPLES);
    // A scattered offset in each stride cannot fall into step with the lattice.
    let scatter = |at: usize| ((at as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 40) as usize;
    let indices = (0..total).step_by(stride).map(|at| (at + scatter(at) % stride).min(total - 1));
    Vec::from_iter(indices.map(|index| {
        let (x, y) = (across.start + index % across.len(), down.start + index / across.len());
        let colour = pixels.at(x, y);
        let (right, below) = ((x + 1).min(across.end - 1), (y + 1).min(down.end - 1));
        let beside = [(right, y), (x, below), (x.saturating_sub(1), y), (x, y.saturating_sub(1))];
        let is_flat = beside.iter().all(|&(x, y)| distance(pixels.at(x, y), colour) < 2.0 * EXACT);
        Sample { place: [x, y], colour, is_flat, shade: 0 }
    }))
}

/// The colours round which the others gather, commonest first. There is at least one.
fn modes(colours: impl Iterator<Item = Colour>) -> Vec<Colour> {
    let bin = |colour: &Colour| colour.map(|value| value >> 4);
    let mut colours = Vec::from_iter(colours);
    colours.sort_unstable_by_key(|colour| {
        u64::from_be_bytes({
            let ([a, b, c], [d, e, f]) = (bin(colour), *colour);
            [0, 0, a, b, c, d, e, f]
        })
    });
    let mut bins = Vec::from_iter(colours.chunk_by(|a, b| bin(a) == bin(b)));
    bins.sort_by_key(|bin| Reverse(bin.len()));
    let mut modes = Vec::new();
    for median in bins.into_iter().map(|bin| bin[bin.len() / 2]) {
        if modes.len() < MAX_COLOURS
            && modes.iter().all(|&mode| distance(mode, median) > SAME_COLOUR)
        {
            modes.push(median);
        }
    }
    modes
}

/// Sorts the samples into shades.
fn shades(samples: &mut [Sample]) -> Vec<Shade> {
    let modes = modes(samples.iter().map(|sample| sample.colour));
    let mut shades =
        Vec::from_iter(modes.iter().map(|&colour| Shade { colour, ..Shade::default() }));
    for sample in samples {
        let distances = modes.iter().map(|&mode| distance(mode, sample.colour)).enumerate();
        let (index, off) = distances.min_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or_default();
        let shade = &mut shades[index];
        sample.shade = index;
        shade.count += 1;
        shade.flat += usize::from(sample.is_flat);
        shade.exact += usize::from(off < EXACT);
        include(&mut shade.bounds, sample.place.map(|at| at..at + 1));
    }
    let blends = Vec::from_iter(shades.iter().map(|shade| shade.blended_from(&shades)));
    for (index, rarer) in blends.into_iter().enumerate() {
        // Most pixels of a thin smooth line are blends, and they count for its colour.
        if let Some(rarer) = rarer {
            shades[index].is_blend = true;
            shades[rarer].count += shades[index].count;
            shades[rarer].exact += shades[index].count / 2;
        }
    }
    shades
}

impl Shade {
    fn is_flat(&self) -> bool {
        self.flat * 6 > self.count
    }

    /// Whether it lies in areas, and not in lines.
    fn is_filling(&self) -> bool {
        self.flat * 3 > self.count * 2
    }

    /// The rarer of the two colours, as far apart as can be, that this is a blend of.
    fn blended_from(&self, shades: &[Shade]) -> Option<usize> {
        let pairs = (0..shades.len()).flat_map(|rarer| (0..rarer).map(move |other| [other, rarer]));
        let ends = |pair: &[usize; 2]| pair.map(|index| shades[index].colour);
        let around = pairs.filter(|pair| {
            let (along, off) = project(vector(self.colour), ends(pair).map(vector));
            let are_common = pair.iter().all(|&index| shades[index].count * 10 >= self.count);
            !self.is_flat()
                && are_common
                && (0.05..0.95).contains(&along)
                && off < 0.75 * SAME_COLOUR
        });
        let span = |pair: &[usize; 2]| distance(ends(pair)[0], ends(pair)[1]) as u32;
        around.max_by_key(span).map(|[_, rarer]| rarer)
    }
}
