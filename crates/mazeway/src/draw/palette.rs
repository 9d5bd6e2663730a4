//! The colours of a drawing. The reader knows a drawing by them, so none may be close to another.

/// As many as a PNG's 256 colours leave room for.
pub(super) const SHADES: u8 = 20;
/// The scale runs through these. It darkens all the way, so it can be read without telling hues
/// apart, but stays lighter than a wall. It has no blue, which is the route's.
const RAMP: [u32; 5] = [0xfff3c4, 0xfbd07a, 0xf0a050, 0xd06e4a, 0x964a5c];

/// What is painted. A glow is translucent, so that it hides nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ink {
    Floor,
    Wall,
    /// The ticks round the frame, one at each edge of a cell.
    Tick,
    Route,
    Start,
    Goal,
    /// A start that is also the goal.
    BothEnds,
    /// A cell that the route must pass.
    Stop,
    /// The same, grown past its cell, so that it hides walls.
    LargeStop,
    Text,
    /// A route with numbers on it.
    PaleRoute,
    /// The ground of a cell to look at.
    Highlight,
    /// A step of a scale, from 0, the lightest, to below [`SHADES`].
    Shade(u8),
    RouteGlow,
    GoalGlow,
    StartGlow,
}

impl Ink {
    /// In the order in which they are painted.
    pub(super) const GLOWS: [Self; 3] = [Self::RouteGlow, Self::GoalGlow, Self::StartGlow];
    const PLAIN: [Self; 12] = [
        Self::Floor,
        Self::Wall,
        Self::Tick,
        Self::Route,
        Self::Start,
        Self::Goal,
        Self::BothEnds,
        Self::Stop,
        Self::LargeStop,
        Self::Text,
        Self::PaleRoute,
        Self::Highlight,
    ];

    /// In the order of a PNG's palette.
    pub(super) fn opaque() -> impl Iterator<Item = Self> {
        Self::PLAIN.into_iter().chain((0..SHADES).map(Self::Shade))
    }

    pub(super) fn opacity(self) -> f64 {
        if Self::GLOWS.contains(&self) { 0.55 } else { 1.0 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Palette {
    Screen,
    /// With black walls, which a printer need not dither.
    Print,
}

impl Palette {
    pub(super) fn rgb(self, ink: Ink) -> u32 {
        match ink {
            Ink::Floor => 0xffffff,
            Ink::Wall if self == Self::Print => 0x000000,
            Ink::Wall => 0x2f3a4c,
            Ink::Tick => 0xd0d5dd,
            Ink::Route | Ink::RouteGlow => 0x1f8fff,
            Ink::Start | Ink::StartGlow => 0x16a34a,
            Ink::Goal | Ink::GoalGlow => 0xe11d48,
            Ink::BothEnds => 0xf59e0b,
            Ink::Stop => 0x5b21b6,
            Ink::LargeStop => 0x5420ac,
            Ink::Text => 0x111827,
            Ink::PaleRoute => 0xb9dcff,
            Ink::Highlight => 0xffe98a,
            Ink::Shade(shade) => ramp(shade),
        }
    }

    /// Every colour that a drawing can have, with the ink under its glows. Colour number
    /// `8 * ink + glows` has bit `i` of `glows` set if it lies under `Ink::GLOWS[i]`.
    #[cfg_attr(
        not(any(feature = "pictures", test)),
        expect(dead_code, reason = "only pixels have a palette")
    )]
    pub(crate) fn colours(self) -> impl Iterator<Item = (Ink, [u8; 3])> {
        let channels = move |ink| [16, 8, 0].map(|shift| (self.rgb(ink) >> shift) as u8);
        let lay = move |under: [u8; 3], glow: Ink| {
            let (over, share) = (channels(glow), glow.opacity());
            let blend = |i: usize| f64::from(under[i]) * (1.0 - share) + f64::from(over[i]) * share;
            std::array::from_fn(|i| blend(i).round() as u8)
        };
        Ink::opaque().flat_map(move |ink| {
            (0..8).map(move |glows| {
                let laid = (0..3).filter(|bit| glows >> bit & 1 == 1).map(|bit| Ink::GLOWS[bit]);
                (ink, laid.fold(channels(ink), lay))
            })
        })
    }
}

fn ramp(shade: u8) -> u32 {
    let along = f64::from(shade) / f64::from(SHADES - 1) * (RAMP.len() - 1) as f64;
    let before = (along as usize).min(RAMP.len() - 2);
    let [light, dark] = [before, before + 1].map(|stop| RAMP[stop].to_be_bytes().map(f64::from));
    let share = along - before as f64;
    u32::from_be_bytes(std::array::from_fn(|i| (light[i] + (dark[i] - light[i]) * share) as u8))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shades_darken_steadily_and_stay_lighter_than_walls() {
        let luma = |ink| {
            let [_, red, green, blue] = Palette::Screen.rgb(ink).to_be_bytes().map(f64::from);
            0.3 * red + 0.59 * green + 0.11 * blue
        };
        let lumas: Vec<_> = (0..SHADES).map(Ink::Shade).map(luma).collect();
        assert!(lumas.windows(2).all(|pair| pair[0] > pair[1] + 5.0), "{lumas:?}");
        assert!(lumas[lumas.len() - 1] > luma(Ink::Wall) + 35.0);
    }

    #[test]
    fn no_other_colour_passes_for_a_wall_or_an_end() {
        for palette in [Palette::Screen, Palette::Print] {
            let colours: Vec<_> = palette.colours().collect();
            assert_eq!(colours.len(), 256);
            // Only the ground and the walls lie under glows.
            let is_ground = |ink| matches!(ink, Ink::Floor | Ink::Wall | Ink::Shade(_));
            let painted = colours.iter().enumerate().filter(|(i, c)| i % 8 == 0 || is_ground(c.0));
            for (_, &(ink, rgb)) in painted {
                let is_near = |known: &[u8; 3]| (0..3).all(|i| known[i].abs_diff(rgb[i]) <= 4);
                let read = colours.iter().find(|(_, known)| is_near(known)).unwrap().0;
                let tells = [Ink::Wall, Ink::Start, Ink::Goal, Ink::BothEnds, Ink::LargeStop];
                let is_harmless = !tells.contains(&ink) && !tells.contains(&read);
                assert!(read == ink || is_harmless, "{ink:?} {rgb:?} reads as {read:?}");
            }
        }
    }
}
