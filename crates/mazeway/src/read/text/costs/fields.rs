//! Cutting a row of costs into fields. A comma may separate them, or be part of one.

use crate::read::options::Options;
use crate::read::scan::{self, is_filler, is_space};
use crate::read::text::table::{self, Split};

/// How a row is cut, and into how many fields.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Shape {
    split: Split,
    pub(super) width: usize,
}

impl Shape {
    /// One number a row, of any length.
    pub(super) const COLUMN: Self = Self { split: Split::Words, width: 1 };

    /// How a line looks by itself. Empty fields at its end do not count.
    pub(super) fn of(line: &str, options: &Options) -> Self {
        let content = table::unquoted(line).trim_matches(is_filler);
        let is_delimiter = |&delimiter: &u8| {
            let delimiter = char::from(delimiter);
            // In `1,5 2,5` the commas are decimal, and in `1,<tab>2` the tabs only align.
            let is_part = match delimiter {
                ',' => {
                    let mut words = scan::words(content, is_space);
                    !content.contains('"')
                        && words.clone().nth(1).is_some()
                        && words.all(|word| {
                            scan::number(word).is_some() && !word.ends_with(',')
                                || !word.contains(',')
                        })
                }
                _ => delimiter == '\t' && content.contains(",\t"),
            };
            content.contains(delimiter) && !is_part && !options.names(delimiter)
        };
        let split = match b";\t,".iter().copied().find(is_delimiter) {
            Some(delimiter) => Split::Fields(delimiter),
            None if scan::has_space(content) => Split::Words,
            None => Split::Characters,
        };
        Self::measured(split, line)
    }

    /// How the inside of a list looks.
    pub(super) fn of_list(items: &str) -> Self {
        Self::measured(if items.contains(',') { Split::Fields(b',') } else { Split::Words }, items)
    }

    fn measured(split: Split, line: &str) -> Self {
        let shape = Self { split, width: 0 };
        Self { width: shape.width_of(line), ..shape }
    }

    pub(super) fn is_packed(self) -> bool {
        self.split == Split::Characters
    }

    /// Whether another line is cut as this one is.
    pub(super) fn is_cut_like(self, other: Self) -> bool {
        self.split == other.split
    }

    /// The fields of a line if it is cut in this way, up to the last that is not empty.
    pub(super) fn width_of(self, line: &str) -> usize {
        let filled = self.fields(line).zip(1..).filter(|(field, _)| !field.is_empty());
        filled.last().map_or(0, |(_, count)| count)
    }

    pub(super) fn fields(self, row: &str) -> impl Iterator<Item = &str> + Clone {
        let row = if self == Self::COLUMN { row } else { table::unquoted(row) };
        let row = match self.split {
            Split::Fields(b',') => row.trim_end_matches(|c| c == ';' || c != '\t' && is_space(c)),
            Split::Fields(_) => row,
            _ => row.trim_start_matches(is_space).trim_end_matches(|c| c != '"' && is_filler(c)),
        };
        // Only a quoted comma needs more than the table's own way of cutting.
        let has_quotes = self.split == Split::Fields(b',') && row.contains('"');
        let mut is_quoted = false;
        let mut quoted = row.split(move |c| {
            is_quoted ^= c == '"';
            c == ',' && !is_quoted
        });
        let mut plain = self.split.cells(row);
        std::iter::from_fn(move || match has_quotes {
            true => quoted.next().map(|field| field.trim_matches(|c| c == '"' || is_space(c))),
            false => plain.next(),
        })
    }
}
