//! What one cell of a board may hold.

use crate::read::error::quoted;
use crate::read::message::Note;
use crate::read::scan;

pub(super) const HELP: &str =
    "a board is rows of numbers, with 0 or . for a blank and # for a cell that is not in play";

const BLANK_MARKS: [char; 9] = ['.', '_', '-', '?', '*', '·', '•', '–', '—'];
const BLANK_WORDS: [&str; 7] = ["null", "n/a", "none", "nil", "nan", "na", "undefined"];
const OUT_MARKS: [char; 3] = ['#', '█', '■'];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Entry {
    Blank,
    /// Not in play.
    Out,
    /// A number that is out of range on any board counts as the largest.
    Clue(u64),
}

impl Entry {
    pub(super) fn of(field: &str) -> Option<Self> {
        let is_word = BLANK_WORDS.iter().any(|word| word.eq_ignore_ascii_case(field));
        if is_word || field.chars().all(|mark| BLANK_MARKS.contains(&mark)) {
            return Some(Self::Blank);
        }
        if field.chars().all(|mark| OUT_MARKS.contains(&mark)) {
            return Some(Self::Out);
        }
        match scan::number(field).filter(|value| value.fract() == 0.0)? {
            0.0 | -1.0 => Some(Self::Blank),
            ..0.0 => Some(Self::Clue(u64::MAX)),
            number => Some(Self::Clue(number as u64)),
        }
    }
}

/// Some programs write `-1` or `.` for a cell that is not in play, and then another sign for a blank.
pub(super) fn mixed_blanks<'a>(fields: impl Iterator<Item = &'a str>) -> Option<Note> {
    let mut blanks =
        fields.filter(|field| !field.is_empty() && Entry::of(field) == Some(Entry::Blank));
    let first = blanks.next()?;
    let other = blanks.find(|other| other.chars().next() != first.chars().next())?;
    let (first, other) = (quoted(first), quoted(other));
    Some(Note::guess(format!(
        "read both {first} and {other} as blanks; write # for a cell that is not in play"
    )))
}
