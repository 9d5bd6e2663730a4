//! From colours to amounts of ink: 0 on the floor, 255 on a wall, whatever their colours are.

use super::palette::{EXACT, Scheme};
use super::pixels::{
    Area, Colour, Pixels, brightness, distance, include, project, size, tint, vector,
};

/// The amount that stands for a colour which is no blend of wall and floor. It is next to no ink.
pub(super) const OTHER: u8 = 1;
/// How far a tint must be from every blend of wall and floor to be another colour. JPEG noise
/// stays below this.
const OTHER_TINT: f32 = 64.0;
/// With less ink than this, a colour is clearly nearer to the floor than to the wall.
const PALE: u8 = 92;
/// From this difference on, brightness alone gives the ink: JPEG keeps it sharper than the tint.
const BRIGHTNESS_CONTRAST: f32 = 48.0;

/// A picture with no more colours than this was neither smoothed nor compressed.
const FEW_COLOURS: usize = 8;

/// The ink in a part of a picture. Places are those of the whole picture.
pub(super) struct Ink<'a> {
    pub(super) pixels: &'a Pixels,
    pub(super) scheme: &'a Scheme,
    pub(super) area: Area,
    amounts: Vec<u8>,
    /// Whether no pixel is a blend of wall and floor, so that every edge is exact.
    pub(super) is_crisp: bool,
    /// Whether every pixel has exactly the colour of the wall or of the floor.
    pub(super) is_plain: bool,
    /// Whether there are so few colours that none is noise.
    pub(super) is_clean: bool,
}

impl<'a> Ink<'a> {
    pub(super) fn new(pixels: &'a Pixels, area: &Area, scheme: &'a Scheme) -> Self {
        let (mut is_crisp, mut is_plain, mut colours) = (true, true, Vec::new());
        let mut amounts = Vec::with_capacity(size(area));
        // The last amount for each of some classes of colour.
        let mut memo = vec![None; 1 << 12];
        for y in area[1].clone() {
            amounts.extend(pixels.row(y, &area[0]).map(|colour| {
                let key = u32::from_le_bytes([colour[0], colour[1], colour[2], 0]);
                match &mut memo[(key.wrapping_mul(0x9e37_79b1) >> 20) as usize] {
                    Some((known, amount)) if *known == key => *amount,
                    slot => {
                        let amount = scheme.amount(colour);
                        is_crisp &= !(40..216).contains(&amount);
                        is_plain &= colour == scheme.wall || colour == scheme.floor;
                        if colours.len() <= FEW_COLOURS && !colours.contains(&key) {
                            colours.push(key);
                        }
                        slot.insert((key, amount)).1
                    }
                }
            }));
        }
        let is_clean = colours.len() <= FEW_COLOURS;
        Self { pixels, scheme, area: area.clone(), amounts, is_crisp, is_plain, is_clean }
    }

    /// The amounts from the left edge of the area to its right.
    #[inline]
    pub(super) fn row(&self, y: usize) -> &[u8] {
        let width = self.area[0].len();
        &self.amounts[(y - self.area[1].start) * width..][..width]
    }

    /// There is no ink outside the area.
    #[inline]
    pub(super) fn at(&self, x: usize, y: usize) -> u8 {
        let is_inside = self.area[0].contains(&x) && self.area[1].contains(&y);
        if is_inside { self.row(y)[x - self.area[0].start] } else { 0 }
    }

    /// The smallest area that holds every pixel with a wanted amount.
    pub(super) fn bounds(&self, is_wanted: impl Fn(u8) -> bool) -> Option<Area> {
        let (mut bounds, left) = (None, self.area[0].start);
        for y in self.area[1].clone() {
            let mut row = self.row(y).iter();
            if let Some(first) = row.position(|&amount| is_wanted(amount)) {
                let more = row.rposition(|&amount| is_wanted(amount)).map_or(0, |at| at + 1);
                include(&mut bounds, [left + first..left + first + more + 1, y..y + 1]);
            }
        }
        bounds
    }
}

impl Scheme {
    fn amount(&self, colour: Colour) -> u8 {
        let is_nearer = |margin| {
            [self.wall, self.floor]
                .iter()
                .all(|&it| distance(colour, margin) < distance(colour, it))
        };
        // A margin may lie beyond the wall's colour, as white does from grey walls on black.
        if self.margin.is_some_and(|margin| self.raw_amount(margin) > 127 && is_nearer(margin))
            || self.is_tinted(colour)
            || !self.differs_in_brightness() && self.blend(colour).1 > OTHER_TINT
            || self.others.iter().any(|&other| distance(colour, other) < EXACT)
        {
            return OTHER;
        }
        Some(self.raw_amount(colour)).filter(|&amount| amount != OTHER).unwrap_or(0)
    }

    /// Whether a colour is no blend of wall and floor.
    pub(super) fn is_tinted(&self, colour: Colour) -> bool {
        self.tint_off(colour) > OTHER_TINT
    }

    pub(super) fn is_pale(&self, colour: Colour) -> bool {
        self.raw_amount(colour) < PALE
    }

    fn differs_in_brightness(&self) -> bool {
        (brightness(self.wall) - brightness(self.floor)).abs() >= BRIGHTNESS_CONTRAST
    }

    /// The share of wall in the nearest blend, and the distance from that blend.
    fn blend(&self, colour: Colour) -> (f32, f32) {
        project(vector(colour), [self.floor, self.wall].map(vector))
    }

    /// The ink of a colour, taken to be a blend of wall and floor.
    pub(super) fn raw_amount(&self, colour: Colour) -> u8 {
        let [floor, wall] = [self.floor, self.wall].map(brightness);
        let share = match self.differs_in_brightness() {
            true => (brightness(colour) - floor) / (wall - floor),
            false => self.blend(colour).0,
        };
        (share * 255.0).round() as u8
    }

    /// How far the tint of a colour is from that of every blend of wall and floor.
    pub(super) fn tint_off(&self, colour: Colour) -> f32 {
        project(tint(colour), [self.floor, self.wall].map(tint)).1
    }
}
