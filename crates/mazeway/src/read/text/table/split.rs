//! Cutting a row of text into cells.

use crate::read::options::Options;
use crate::read::scan::{self, is_space};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Split {
    /// A cell a character, spaces included. `…` is three.
    Characters,
    /// A cell for two columns of a terminal: an emoji, or two other characters.
    Wide,
    /// A cell between runs of white space.
    Words,
    /// A cell between two of this delimiter, even an empty one.
    Fields(u8),
}

/// Where the symbols of a row lie, counted in cells.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Extent {
    pub(crate) left: usize,
    /// One past the last symbol; equal to `left` in a blank row.
    pub(crate) right: usize,
    /// With the blanks at the end.
    pub(crate) length: usize,
}

impl Split {
    /// The delimiter that half of `rows` have, if one of them has it between two cells.
    pub(crate) fn delimited<'a>(
        rows: impl Iterator<Item = &'a str> + Clone,
        options: &Options,
    ) -> Option<Self> {
        let is_used = |delimiter: char| {
            let votes = rows.clone().map(|row| if row.contains(delimiter) { 1 } else { -1 });
            let is_inside = |row: &str| row.trim_matches(scan::is_filler).contains(delimiter);
            !options.names(delimiter) && votes.sum::<isize>() >= 0 && rows.clone().any(is_inside)
        };
        // Commas among semicolons or tabs are decimal commas, unless the tabs only align them.
        let aligned = rows.clone().any(|row| row.contains(",\t"));
        let order = if aligned { [b';', b',', b'\t'] } else { [b';', b'\t', b','] };
        order.into_iter().find(|&delimiter| is_used(delimiter.into())).map(Self::Fields)
    }

    /// Whether `rows` have emoji after spaces, and two of those make up for each emoji.
    pub(crate) fn is_wide<'a>(mut rows: impl Iterator<Item = &'a str> + Clone) -> bool {
        let narrow_runs = |row: &'a str| row.rsplit(is_emoji).skip(1);
        let has_floor = |row| narrow_runs(row).any(|run| run.contains(is_space));
        let is_in_step = |row| narrow_runs(row).all(|run| run.chars().count() % 2 == 0);
        let first = rows.clone().find(|row| !row.trim().is_empty()).unwrap_or("");
        first.contains(is_emoji) && rows.clone().any(has_floor) && rows.all(is_in_step)
    }

    #[inline]
    pub(crate) fn cells(self, row: &str) -> Cells<'_> {
        Cells { split: self, rest: Some(row), dots_given: 0 }
    }

    pub(crate) fn extent(self, row: &str) -> Extent {
        let symbols = row.trim_matches(|character| match self {
            Self::Fields(delimiter) => character == char::from(delimiter) || is_padding(character),
            _ => is_space(character),
        });
        let count = |part: &str| match self {
            Self::Fields(delimiter) => part.bytes().filter(|&byte| byte == delimiter).count() + 1,
            Self::Wide => part.chars().count() + part.matches(is_emoji).count(),
            _ => part.chars().count() + 2 * part.matches('…').count(),
        };
        let columns = 1 + usize::from(self == Self::Wide);
        let length = count(row).div_ceil(columns);
        if symbols.is_empty() {
            return Extent { left: 0, right: 0, length };
        }
        // `count` of nothing is the one field that a part shares with its neighbour.
        let left = count(&row[..scan::offset(row, symbols)]) - count("");
        Extent { left: left / columns, right: (left + count(symbols)).div_ceil(columns), length }
    }
}

/// The cells of a row as slices of it, without the spaces and quotes around a field.
#[derive(Clone)]
pub(crate) struct Cells<'a> {
    split: Split,
    rest: Option<&'a str>,
    dots_given: u8,
}

impl<'a> Iterator for Cells<'a> {
    type Item = &'a str;

    #[inline(always)]
    fn next(&mut self) -> Option<&'a str> {
        let rest = self.rest?;
        match self.split {
            Split::Characters => {
                let (cell, after) = rest.split_at(rest.chars().next()?.len_utf8());
                self.dots_given = if cell == "…" { (self.dots_given + 1) % 3 } else { 0 };
                self.rest = Some(if self.dots_given == 0 { after } else { rest });
                Some(cell)
            }
            Split::Wide => {
                let taken = if is_emoji(rest.chars().next()?) { 1 } else { 2 };
                let (pair, after) =
                    rest.split_at(rest.chars().take(taken).map(char::len_utf8).sum());
                self.rest = Some(after);
                let first = &pair[..pair.ceil_char_boundary(1)];
                let symbol = pair.trim_matches(is_space);
                Some(if symbol.is_empty() || pair.strip_prefix(first) == Some(first) {
                    first
                } else {
                    symbol
                })
            }
            Split::Words => {
                let rest = rest.trim_start_matches(is_space);
                let (cell, after) = rest.split_at(rest.find(is_space).unwrap_or(rest.len()));
                self.rest = Some(after);
                (!cell.is_empty()).then(|| unpadded(cell))
            }
            Split::Fields(delimiter) => {
                let end = rest.bytes().position(|byte| byte == delimiter);
                self.rest = end.map(|end| &rest[end + 1..]);
                Some(unpadded(&rest[..end.unwrap_or(rest.len())]))
            }
        }
    }
}

/// Those that mazes are drawn with, which a terminal shows two columns wide.
fn is_emoji(character: char) -> bool {
    matches!(character, '⬛' | '⬜' | '⭐' | '✅' | '❌' | '\u{1f300}'..='\u{1faff}')
}

#[inline]
fn is_padding(character: char) -> bool {
    matches!(character, '"' | '\'') || is_space(character)
}

#[inline]
fn unpadded(field: &str) -> &str {
    field.trim_matches(is_padding)
}

/// A row without the quotes around the whole of it, which a spreadsheet or a program adds.
pub(crate) fn unquoted(row: &str) -> &str {
    let bare = row.trim_matches(|character| matches!(character, ',' | ';') || is_space(character));
    let inside = |quote| {
        let inner = bare.strip_prefix(quote)?.strip_suffix(quote)?;
        (!inner.contains(quote)).then_some(inner)
    };
    inside('"').or_else(|| inside('\'')).unwrap_or(row)
}
