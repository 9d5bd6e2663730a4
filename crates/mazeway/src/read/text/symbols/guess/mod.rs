//! Telling what unusual symbols mean from how many there are and where they lie.
//!
//! In order: letters too common to be marks become terrain, lone symbols become the missing ends,
//! a drawn route becomes floor, and of two symbols that are left one becomes the wall. Anything
//! else stays unexplained.

mod ends;
mod trail;
mod wall;

use super::key::Key;
use super::{named, polarity, refusal, several_walls};
use crate::read::choice::{Basis, Proposal};
use crate::read::message::Note;
use crate::read::options::Setting;
use crate::read::scan;
use crate::read::text::context::Context;
use crate::read::text::legend::{Alphabet, Kind, Legend};
use crate::read::text::table::{Entry, Tally};

const TERRAIN: [Kind; 4] = [Kind::Wall, Kind::Floor, Kind::Blank, Kind::Unknown];
/// A symbol in fewer cells may be a slip of the hand, and is not taken for the wall or the floor.
const MIN_TERRAIN: usize = 3;
/// A letter in more than one of so many cells is terrain, if another letter could be the goal.
pub(super) const CELLS_PER_GOAL: usize = 16;
/// A symbol in fewer cells may be items or goals that lie on the floor.
const MIN_INK: usize = 10;

/// Readings, unless the legend's own stands or nothing explains the table.
pub(super) fn propose(tally: &Tally, context: Context, legend: &Legend) -> Option<Vec<Proposal>> {
    let mut guess = Guess {
        key: Key::by(tally, legend),
        context,
        legend,
        notes: Vec::new(),
        doubted: None,
        has_trail: false,
    };
    guess.find_lettered_terrain();
    if context.options.walls.is_empty() {
        guess.find_start_among_goals();
        guess.find_ends();
        guess.find_trail();
    }
    let doubted = guess.doubted;
    guess
        .finish()
        .or_else(|| doubted.map(|letter| super::refused(refusal::too_common(letter, context))))
}

/// How surely a symbol is a wall, from -3 for the usual floors to 3 for the usual walls.
pub(super) fn wallness(symbol: &str, legend: &Legend) -> i8 {
    let is_in = |set: &str| symbol.parse::<char>().is_ok_and(|character| set.contains(character));
    match (Legend::new(Alphabet::Symbols, legend.options).usual(symbol), scan::value(symbol)) {
        (Kind::Wall, _) => 3,
        (Kind::Floor | Kind::Blank, _) => -3,
        (_, Some(-1.0)) => 3,
        (_, Some(1.0 | 100.0)) => 2,
        (_, Some(0.0)) => -2,
        _ if is_in("%Ww■▓⬛🧱") || symbol.eq_ignore_ascii_case("wall") => 2,
        _ if is_in("·□░⬜") => -2,
        _ => 0,
    }
}

struct Guess<'a> {
    key: Key<'a>,
    context: Context<'a>,
    legend: &'a Legend<'a>,
    /// One for each departure from the legend.
    notes: Vec<Note>,
    /// A letter that is too common to be the goal that it usually is.
    doubted: Option<&'a Entry<'a>>,
    /// Whether some symbol was taken for a drawn route.
    has_trail: bool,
}

impl<'a> Guess<'a> {
    fn encloses(&self, entry: &Entry) -> bool {
        polarity::encloses(entry.on_border, self.key.tally.border())
    }

    /// `D` is left alone, since Mazeway itself writes any number of goals so.
    fn find_lettered_terrain(&mut self) {
        let letters = self.key.among(&[Kind::Goal]);
        let Some(&(index, letter)) = letters.iter().max_by_key(|(_, entry)| entry.count) else {
            return;
        };
        let is_named = self.legend.named(letter.symbol).is_some();
        if is_named || letter.count < MIN_TERRAIN || letter.symbol.eq_ignore_ascii_case("D") {
            return;
        }
        let has_rival = letters.iter().any(|(_, e)| !e.symbol.eq_ignore_ascii_case(letter.symbol));
        let others = self.key.cells(&[Kind::Floor, Kind::Blank, Kind::Unknown]);
        let has_walls = self.key.cells(&[Kind::Wall]) >= MIN_TERRAIN;
        let is_floor = others < MIN_TERRAIN && has_rival
            || others == 0 && letter.symbol == "F" && letter.count >= MIN_INK;
        let is_common = letter.count * CELLS_PER_GOAL >= self.key.tally.cells.len();
        if is_floor && (has_walls || !self.context.options.walls.is_empty()) {
            self.key.kinds[index] = Kind::Floor;
            self.notes.push(Note::guess(format!("read {} as floor", named(letter.symbol))));
        } else if self.encloses(letter) && !is_floor
            || has_rival && (!has_walls || is_floor) && is_common
        {
            self.key.kinds[index] = Kind::Unknown;
            self.doubted = Some(letter);
        }
    }

    fn finish(mut self) -> Option<Vec<Proposal>> {
        let terrain = self.key.among(&TERRAIN);
        let is_usual = self.key.cells(&[Kind::Unknown]) == 0;
        let has_floor = self.key.cells(&[Kind::Floor, Kind::Blank]) > 0;
        let is_free = self.context.options.walls.is_empty();
        let is_usual_floor =
            |entry: &Entry| matches!(self.legend.kind(entry.symbol), Kind::Floor | Kind::Blank);
        let mut proposals = match terrain[..] {
            [a, b]
                if is_free
                    && (self.legend.alphabet == Alphabet::Symbols || a.0 == Tally::BLANK)
                    && is_usual_floor(a.1)
                    && is_usual_floor(b.1)
                    && let Some(proposals) = self.wall_among_floors([a, b]) =>
            {
                proposals
            }
            [a, b]
                if is_free
                    && (!is_usual
                        || self.legend.alphabet == Alphabet::Numbers && !self.notes.is_empty()) =>
            {
                self.wall_of([a, b])?
            }
            [a, b] if is_free && !has_floor && (self.encloses(a.1) || self.encloses(b.1)) => {
                self.wall_of([a, b])?
            }
            [a, b]
                if is_free
                    && !has_floor
                    && let Some(proposals) = self.wall_by_route([a, b]) =>
            {
                proposals
            }
            [a, b, c] if is_free && let Some(proposals) = self.occupancy([a, b, c]) => proposals,
            _ if is_usual
                && self.has_trail
                && let Some(proposals) = self.wall_round_trail() =>
            {
                proposals
            }
            _ if !is_usual || self.notes.is_empty() => return None,
            _ => {
                let walls = self.key.symbols(Kind::Wall);
                self.notes.extend((is_free && walls.len() > 1).then(|| several_walls(&walls)));
                vec![self.proposal()]
            }
        };
        let marks = self.key.settings(self.legend);
        let marks = marks.iter().filter(|setting| !matches!(setting, Setting::Wall(_)));
        for proposal in &mut proposals {
            proposal.settings.retain(|setting| matches!(setting, Setting::Wall(_)));
            proposal.settings.extend(marks.clone().cloned());
            proposal
                .outcome
                .iter_mut()
                .for_each(|reading| reading.notes.extend(self.notes.clone()));
        }
        Some(proposals)
    }

    fn proposal(&self) -> Proposal {
        let name = format!("a maze with {} as wall", super::listed(&self.key.symbols(Kind::Wall)));
        let reading = self.key.reading(self.context.source);
        Proposal {
            settings: self.key.settings(self.legend),
            ..Proposal::new(name, Basis::Guess, Ok(reading))
        }
    }
}
