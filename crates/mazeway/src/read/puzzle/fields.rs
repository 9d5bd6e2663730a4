//! Cutting a row into the fields of its cells.

use super::entry::Entry;
use super::{Puzzle, Row};
use crate::read::scan::{self, is_space};

fn is_padding(character: char) -> bool {
    is_space(character) || matches!(character, '"' | '\'')
}

/// Between two commas, semicolons or tabs there is a field, if only an empty one. Spaces only
/// separate.
pub(super) fn row(text: &str) -> Row<'_> {
    let inner = text.trim_matches(is_space);
    let has = |mark| inner.contains(mark);
    let bare_tab = |(at, _)| !inner[..at].trim_end().ends_with([',', ';']);
    let (text, delimiter) = match inner.strip_suffix(';') {
        _ if inner.match_indices('\t').any(bare_tab) => (text, '\t'),
        Some(ended) if !ended.contains(';') && ended.contains([',', ' ']) => (ended, ','),
        _ if has(';') => (text, ';'),
        _ if has(',') => (text, ','),
        _ => (text, '\t'),
    };
    Row {
        text,
        fields: text.split(delimiter).flat_map(words).take(Puzzle::MAX_CELLS + 1).collect(),
    }
}

/// The words of a field, or one empty word.
pub(super) fn words(field: &str) -> impl Iterator<Item = &str> {
    let is_empty = field.chars().all(is_padding);
    scan::words(field, is_padding).chain(is_empty.then(|| &field[..0]))
}

impl<'a> Row<'a> {
    pub(super) fn filled(&self) -> impl Iterator<Item = &'a str> + Clone {
        self.fields.iter().copied().filter(|field| !field.is_empty())
    }

    pub(super) fn is_empty(&self) -> bool {
        self.filled().next().is_none()
    }

    /// Whether this is a title or the like, beside a board `width` cells wide. A row with a slip in
    /// it is not, so that the slip is reported.
    pub(super) fn is_prose(&self, width: usize) -> bool {
        let count = self.filled().count();
        let others = self.filled().filter(|field| Entry::of(field).is_none());
        let is_word = |field: &str| {
            field.chars().filter(|c| c.is_alphabetic() && !"xX".contains(*c)).count() > 1
        };
        match others.clone().count() {
            0 => count == 1 && self.filled().all(is_underline),
            slips
                if 2 * slips < count
                    && (count == width || width > 3 && 2 * (count - slips) > width) =>
            {
                false
            }
            slips => {
                others.into_iter().any(is_word) || slips == count && self.fields.len() != width
            }
        }
    }
}

fn is_underline(field: &str) -> bool {
    field.len() > 2 && field.chars().all(|mark| mark == '-')
}

/// Whether each row is one word with a character for each cell, and no column of numbers.
pub(super) fn is_packed(rows: &[Row]) -> bool {
    let words = || rows.iter().flat_map(Row::filled);
    let length = words().next().map_or(0, |word| word.chars().count());
    let is_no_cell = |word: &str| match Entry::of(word) {
        Some(Entry::Clue(number)) => number > rows.len() as u64 || word.starts_with('0'),
        Some(_) => word.starts_with("00"),
        None => true,
    };
    length > 1
        && rows.iter().all(|row| row.filled().count() == 1)
        && words().all(|word| word.chars().count() == length)
        && words().flat_map(scan::characters).all(|cell| Entry::of(cell).is_some())
        && (words().any(is_no_cell) && words().all(|word| !word.ends_with(".0")))
}
