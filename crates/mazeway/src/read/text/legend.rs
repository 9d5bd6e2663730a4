//! What each symbol of a text maze stands for.

use crate::planner::Weight;
use crate::read::error::{ReadError, quoted};
use crate::read::message::words;
use crate::read::options::{Options, Setting};
use crate::read::scan::{self, Source};

/// The usual walls. A maze mostly has one of them, so a second is worth a note.
pub(crate) const WALLS: [char; 6] = ['#', 'X', 'x', '█', '@', '*'];
/// How the message about a symbol with no meaning begins.
pub(crate) const UNKNOWN: &str = "unknown";
/// Characters that vote on the alphabet. One that differs from their verdict is found anyway.
const SAMPLE_CHARACTERS: usize = 1 << 14;
pub(crate) const EMOJI_SELECTOR: char = '\u{fe0f}';

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Floor,
    /// Floor to which the user gave a cost, so that no guess may make anything else of it.
    Costly,
    Wall,
    /// A space or an empty field: floor in some layouts, nothing in others.
    Blank,
    Start,
    Goal,
    Unknown,
}

/// The symbols that hold unless the user names others. They do not mix, so that a `1` among `#`
/// and `.` is reported.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Alphabet {
    Symbols,
    Numbers,
    MovingAi,
}

impl Alphabet {
    /// The one that most characters of these rows belong to. Terrain belongs to neither.
    pub(crate) fn of<'a>(sample: impl Iterator<Item = &'a str>, options: &Options) -> Self {
        let is_terrain = |c: char| options.terrain.iter().any(|(name, _)| name.chars().eq([c]));
        let (mut votes, mut previous, mut is_in_word) = (0, ' ', false);
        for character in sample.flat_map(|row| row.chars().chain([' '])).take(SAMPLE_CHARACTERS) {
            votes += match character {
                _ if is_terrain(character) => 0,
                '0'..='9' if previous == '-' => 2,
                '0'..='9' => 1,
                // In `true` and `false`.
                'e' | 'E' if matches!(previous, 'u' | 's' | 'U' | 'S') && is_in_word => 1,
                '.' if previous.is_ascii_digit() => 0,
                '.' | '-' | '_' | '…' => -1,
                _ => -isize::from(WALLS.contains(&character)),
            };
            is_in_word = matches!(previous, 'r' | 'l' | 'R' | 'L');
            previous = character;
        }
        if votes > 0 { Self::Numbers } else { Self::Symbols }
    }
}

pub(crate) struct Legend<'a> {
    pub(crate) options: &'a Options,
    pub(crate) alphabet: Alphabet,
    /// The kind of each ASCII symbol; other bytes are unknown.
    bytes: [Kind; 256],
}

impl<'a> Legend<'a> {
    pub(crate) fn new(alphabet: Alphabet, options: &'a Options) -> Self {
        let mut legend = Self { options, alphabet, bytes: [Kind::Unknown; 256] };
        for byte in 0..128 {
            legend.bytes[usize::from(byte)] =
                legend.look_up(char::from(byte).encode_utf8(&mut [0; 4]));
        }
        legend
    }

    #[inline]
    pub(crate) fn kind_of_byte(&self, byte: u8) -> Kind {
        self.bytes[usize::from(byte)]
    }

    #[inline]
    pub(crate) fn kind(&self, symbol: &str) -> Kind {
        match symbol.as_bytes() {
            [] => Kind::Blank,
            &[byte] => self.kind_of_byte(byte),
            _ => self.look_up(symbol),
        }
    }

    fn look_up(&self, symbol: &str) -> Kind {
        let Options { walls, start, goal, .. } = self.options;
        if let Some(kind) = self.named(symbol) {
            return kind;
        }
        match self.usual(symbol) {
            Kind::Start if start.is_some() => Kind::Floor,
            Kind::Goal if goal.is_some() => Kind::Floor,
            Kind::Wall if !walls.is_empty() => Kind::Floor,
            Kind::Unknown if !walls.is_empty() && could_be_symbol(symbol) => Kind::Floor,
            kind => kind,
        }
    }

    /// The exact spelling goes first, so that `s` and `S` can be given different meanings.
    pub(crate) fn named(&self, symbol: &str) -> Option<Kind> {
        let Options { walls, start, goal, .. } = self.options;
        let find = |is_same: &dyn Fn(&String) -> bool| {
            (start.iter().any(is_same).then_some(Kind::Start))
                .or_else(|| goal.iter().any(is_same).then_some(Kind::Goal))
                .or_else(|| walls.iter().any(is_same).then_some(Kind::Wall))
        };
        let symbol = if symbol == "…" { "." } else { symbol };
        self.options.symbols().next()?;
        let is_terrain = || self.options.terrain.iter().any(|(name, _)| name == symbol);
        (find(&|name| name == symbol).or_else(|| is_terrain().then_some(Kind::Costly)))
            .or_else(|| find(&|name| is_respelled(name, symbol)))
            .or_else(|| self.cost(symbol).map(|_| Kind::Costly))
    }

    /// The cost that the user gave a symbol. Grass `g` does not take the goal `G` with it.
    pub(crate) fn cost(&self, symbol: &str) -> Option<Weight> {
        let symbol = if symbol == "…" { "." } else { symbol };
        let terrain = || self.options.terrain.iter();
        let is_mark = || matches!(self.usual(symbol), Kind::Start | Kind::Goal);
        (terrain().find(|(name, _)| name == symbol))
            .or_else(|| terrain().find(|(name, _)| is_respelled(name, symbol) && !is_mark()))
            .map(|&(_, cost)| cost)
    }

    /// What a symbol means when the user names none.
    pub(crate) fn usual(&self, symbol: &str) -> Kind {
        let mut characters = symbol.chars();
        let only = characters.next().filter(|_| characters.as_str().is_empty());
        match (self.alphabet, only.map(|character| character.to_ascii_uppercase())) {
            (Alphabet::Symbols, Some(only)) if WALLS.contains(&only) => Kind::Wall,
            (Alphabet::Symbols, Some('.' | '…' | '-' | '_')) => Kind::Floor,
            (_, Some(only)) if scan::is_space(only) => Kind::Blank,
            (Alphabet::MovingAi, Some('.' | '…' | 'G' | 'S' | 'W')) => Kind::Floor,
            (Alphabet::MovingAi, Some('@' | 'O' | 'T')) => Kind::Wall,
            (_, Some('S' | 'A')) if self.alphabet != Alphabet::MovingAi => Kind::Start,
            (_, Some('D' | 'E' | 'G' | 'F' | 'B')) if self.alphabet != Alphabet::MovingAi => {
                Kind::Goal
            }
            (Alphabet::Numbers, _) => match scan::value(symbol) {
                Some(0.0) => Kind::Floor,
                Some(1.0) => Kind::Wall,
                _ => Kind::Unknown,
            },
            _ => Kind::Unknown,
        }
    }

    pub(crate) fn unknown(&self, source: Source, symbol: &str) -> ReadError {
        if symbol.starts_with(EMOJI_SELECTOR) {
            let help = "take it out, or write the maze with # and .";
            return source.error(symbol, "this emoji ends in an unseen character, U+FE0F", help);
        }
        let usual = match self.alphabet {
            Alphabet::Symbols => {
                "walls are # X █ @ *, floor is . - _, a start S A, a goal D E G F B"
            }
            Alphabet::Numbers => "1 is a wall and 0 is floor",
            Alphabet::MovingAi => {
                "in a Moving AI map . G S are open, W is water and @ O T are blocked"
            }
        };
        let what = if scan::number(symbol).is_some() { "number" } else { "symbol" };
        let help = words(format!("{usual}; say what others mean with "))
            + Setting::Wall(None)
            + ", "
            + Setting::Start(None)
            + " and "
            + Setting::Goal(None);
        source.error(symbol, format!("{UNKNOWN} {what} {}", quoted(symbol)), help)
    }
}

/// Whether two symbols are the same in either case, or the same number.
pub(crate) fn is_respelled(one: &str, other: &str) -> bool {
    one.eq_ignore_ascii_case(other)
        || scan::value(one).is_some_and(|v| scan::value(other) == Some(v))
}

/// A field such as `#.#` or `1 0` is several cells run together, not one more kind of floor. Nor
/// is a byte that could not be decoded, or the unseen selector that may follow an emoji.
fn could_be_symbol(field: &str) -> bool {
    let is_one = field.chars().nth(1).is_none() && !field.starts_with(['\u{fffd}', EMOJI_SELECTOR]);
    is_one || field.chars().all(char::is_alphanumeric) || scan::number(field).is_some()
}
