//! What a space or an empty field means. In a table that has a floor symbol it separates cells or
//! means nothing; in one that has none it is the floor.

use super::split::Split;
use super::{Table, symbols_of};
use crate::read::error::ReadError;
use crate::read::scan::{self, Source, is_space};
use crate::read::text::legend::{Alphabet, Kind, Legend};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Spacing {
    /// Every cell has a symbol.
    Separates(Split),
    IsFloor(Split),
}

impl<'a, Rows: Iterator<Item = &'a str> + Clone> Table<'a, Rows> {
    /// The spacing, where the legend says which symbols are floor.
    pub(crate) fn spacing_by(&self, legend: &Legend) -> Result<Spacing, ReadError> {
        let has_floor = self.rows.clone().any(|row| has_floor(row, legend));
        match self.delimited {
            Some(split) if has_floor => Ok(Spacing::Separates(split)),
            Some(_) if !legend.options.terrain.is_empty() => Ok(self.spacing_by_shape()),
            Some(split) => Ok(Spacing::IsFloor(split)),
            None => spaces(self.source, self.rows.clone(), has_floor, legend),
        }
    }

    /// The spacing, where no symbol is known: blanks are floor unless the rows are even without.
    pub(crate) fn spacing_by_shape(&self) -> Spacing {
        let rows = self.sample().map(|row| row.trim_matches(is_space));
        let is_even = |split: Split| {
            all_equal(rows.clone().map(|row| split.cells(row).filter(|c| !c.is_empty()).count()))
        };
        let has_hole = |split: Split| {
            let is_holed =
                |row: &str| split.cells(row.trim_end_matches(scan::is_filler)).any(str::is_empty);
            rows.clone().any(is_holed)
        };
        match self.delimited {
            Some(split) if has_hole(split) => Spacing::IsFloor(split),
            Some(split) => Spacing::Separates(split),
            None if !rows.clone().any(scan::has_space) && is_even(Split::Characters) => {
                Spacing::Separates(Split::Characters)
            }
            None if rows.clone().all(scan::has_space) && is_even(Split::Words) => {
                Spacing::Separates(Split::Words)
            }
            None => Spacing::IsFloor(Split::Characters),
        }
    }
}

/// Whether a row has a symbol for floor. In a matrix, any number but the wall's counts.
fn has_floor(row: &str, legend: &Legend) -> bool {
    let is_floor = |byte: u8| match legend.kind_of_byte(byte) {
        Kind::Floor => !b",;\"'".contains(&byte),
        Kind::Costly => byte.is_ascii_digit() || b".-_".contains(&byte),
        kind => {
            legend.alphabet == Alphabet::Numbers && byte.is_ascii_digit() && kind == Kind::Unknown
        }
    };
    row.bytes().any(is_floor)
        || legend.alphabet == Alphabet::Numbers
            && ["alse", "ALSE"].iter().any(|end| row.contains(end))
        || match legend.options.walls.is_empty() {
            true => row.contains('…'),
            false => scan::characters(row)
                .any(|symbol| symbol.len() > 1 && legend.kind(symbol) == Kind::Floor),
        }
}

/// What spaces mean in rows that have no delimiter.
fn spaces<'a>(
    source: Source,
    rows: impl Iterator<Item = &'a str> + Clone,
    has_floor: bool,
    legend: &Legend,
) -> Result<Spacing, ReadError> {
    let options = legend.options;
    let filled = rows.clone().map(|row| row.trim_matches(is_space)).filter(|row| !row.is_empty());
    let mut with_gaps = filled.clone().filter(|row| scan::has_space(row));
    let has_long_symbol = options.symbols().any(|symbol| symbol.chars().nth(1).is_some());
    if options.names(' ') {
        return Ok(Spacing::IsFloor(Split::Characters));
    }
    let Some(first_gap) = with_gaps.next() else {
        let is_column =
            has_long_symbol && filled.clone().any(|row| options.symbols().any(|name| name == row));
        // Without a floor symbol, spaces at the ends of the rows may still be the floor.
        let has_spaces =
            || rows.clone().any(|row| row.starts_with(is_space) || row.ends_with(is_space));
        return Ok(match is_column {
            true => Spacing::Separates(Split::Words),
            false if !has_floor && has_spaces() => Spacing::IsFloor(Split::Characters),
            false => Spacing::Separates(Split::Characters),
        });
    };
    if has_long_symbol
        || has_floor && legend.alphabet == Alphabet::Numbers
        || first_gap.starts_with(['"', '\''])
    {
        return Ok(Spacing::Separates(Split::Words));
    }
    if !has_floor {
        return Ok(Spacing::IsFloor(Split::Characters));
    }
    let mut packed = filled.clone().filter(|row| has_touching_symbols(row));
    if packed.next().is_none() {
        return Ok(Spacing::Separates(Split::Characters));
    }
    // A floor symbol, and spaces in packed rows: the row lengths must tell which reading is meant.
    let symbols = |row| symbols_of(row, Split::Characters, legend).count();
    let even_without = all_equal(filled.clone().map(symbols));
    let even_with = all_equal(filled.map(|row| Split::Characters.extent(row).length));
    let are_many = with_gaps.next().is_some() && packed.next().is_some();
    match (even_without, even_with) {
        (true, true) => Err(source.error(
            first_gap.trim_start_matches(|character| !is_space(character)),
            "this space could be floor, or only separate the cells",
            "write all floor with one symbol, or take the spaces out",
        )),
        (false, _) if even_with || are_many => Ok(Spacing::IsFloor(Split::Characters)),
        _ => Ok(Spacing::Separates(Split::Characters)),
    }
}

fn has_touching_symbols(row: &str) -> bool {
    let is_spaced = row.as_bytes().chunks_exact(2).all(|pair| pair[1] == b' ');
    !is_spaced && scan::words(row, is_space).any(|word| word.chars().nth(1).is_some())
}

fn all_equal(mut values: impl Iterator<Item = usize>) -> bool {
    values.next().is_none_or(|first| values.all(|value| value == first))
}
