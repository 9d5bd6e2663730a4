//! Which fields of a line hold the four numbers of a query.

use super::{FOUR_NUMBERS, fields, is_separator};
use crate::read::error::{ReadError, quoted};
use crate::read::scan::{self, Line};

/// For each end, the fields that hold its row and its column.
pub(super) type Order = [[usize; 2]; 2];
/// So many lines whose first numbers count up are numbered.
const NUMBERED_LINES: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Columns {
    pub(super) order: Order,
    /// Whether a line may have more than four fields.
    pub(super) has_more: bool,
}

impl Columns {
    pub(super) const USUAL: Self = Self { order: [[0, 1], [2, 3]], has_more: false };

    fn from_field(first: usize) -> Self {
        Self { order: Self::USUAL.order.map(|end| end.map(|field| first + field)), has_more: true }
    }

    /// The columns that a header such as `id,to_col,to_row,from_col,from_row` names, if it is one.
    pub(super) fn named_in(line: Line) -> Result<Option<Self>, ReadError> {
        const ENDS: [&[&str]; 2] =
            [&["from", "start", "source", "src"], &["to", "goal", "end", "target", "dest", "dst"]];
        let names =
            cut(line).enumerate().filter_map(|(field, name)| Some((field, name, axis(name)?)));
        if names.clone().count() != 4 {
            return Ok(None);
        }
        let mut order = [[None; 2]; 2];
        for (field, name, axis) in names {
            let lower = name.to_lowercase();
            let named = ENDS.iter().position(|stems| stems.iter().any(|stem| lower.contains(stem)));
            let initial = ["s", "g"]
                .iter()
                .position(|initial| lower.len() == 2 && lower.starts_with(initial));
            // `row1 row2 col1 col2` does not name the ends: the first of each is the start.
            let end = named.or(initial).unwrap_or(usize::from(order[0][axis].is_some()));
            if order[end][axis].replace(field).is_some() {
                let message = format!("{} names the same thing as an earlier column", quoted(name));
                return Err(line.error(name, message, FOUR_NUMBERS));
            }
        }
        let order = order.map(|end| end.map(Option::unwrap_or_default));
        Ok(Some(Self { order, has_more: cut(line).count() > 4 }))
    }

    /// Whether every line then gives two cells of a grid of this size.
    pub(super) fn fit<'a>(
        self,
        mut lines: impl Iterator<Item = Line<'a>>,
        [rows, cols]: [usize; 2],
    ) -> bool {
        let is_below = |line, field, limit| {
            cut(line).nth(field).and_then(scan::natural).is_some_and(|n| n < limit)
        };
        let is_cell =
            |line, [row, col]: [usize; 2]| is_below(line, row, rows) && is_below(line, col, cols);
        lines.all(|line| self.order.iter().all(|&end| is_cell(line, end)))
    }

    /// For lines of more than four fields that no header names: the first four numbers, unless the
    /// first of them may number the lines.
    pub(super) fn guessed<'a>(
        lines: impl Iterator<Item = Line<'a>> + Clone,
        size: [usize; 2],
    ) -> Result<Self, ReadError> {
        let Some(line) = lines.clone().next().filter(|&line| fields(line).nth(4).is_some()) else {
            return Ok(Self::USUAL);
        };
        let labels = cut(line).take_while(|field| scan::number(field).is_none()).count();
        let fits = |columns: Self| columns.fit(lines.clone(), size);
        let firsts = lines.clone().map(|line| cut(line).nth(labels).and_then(scan::natural));
        let counts_from =
            |base| firsts.clone().zip(base..).all(|(first, count)| first == Some(count));
        let (first, second) = (Self::from_field(labels), Self::from_field(labels + 1));
        if !(counts_from(0) || counts_from(1)) || !fits(second) {
            return Ok(first);
        }
        if !fits(first) && firsts.count() >= NUMBERED_LINES {
            return Ok(second);
        }
        let message = "of these 5 fields or more, the first could number the lines or be a row";
        let help = "name the columns in a header, as in `id,from_row,from_col,to_row,to_col`";
        Err(line.error(line.content(), message, help))
    }
}

/// The fields of a line with more than four. Between delimiters, one may be empty or have spaces.
pub(super) fn cut(line: Line<'_>) -> impl Iterator<Item = &str> + Clone {
    let is_paired = line.text.contains(['(', '[']);
    let delimiter =
        ['\t', ';', '|', ','].into_iter().find(|&c| line.content().matches(c).count() >= 3);
    let delimiter = delimiter.filter(|_| !is_paired);
    let mut is_quoted = false;
    let pieces = line.text.trim_end_matches(is_separator).split(move |c| {
        is_quoted ^= c == '"';
        delimiter.map_or(is_separator(c), |delimiter| c == delimiter && !is_quoted)
    });
    pieces
        .map(|field| field.trim_matches(is_separator))
        .filter(move |field| delimiter.is_some() || !field.is_empty())
}

/// Whether a header speaks of x and y, and not of rows and columns.
pub(super) fn names_x(line: Line) -> bool {
    cut(line).any(|name| {
        axis(name) == Some(1) && name.contains(['x', 'X']) && !name.to_lowercase().contains("col")
    })
}

/// 0 if a column's name says that it holds a row, and 1 for a column. An x is a column.
fn axis(name: &str) -> Option<usize> {
    let name = name.to_lowercase();
    let stems = [
        "from", "start", "source", "src", "to", "goal", "end", "target", "dest", "dst", "s", "g",
        "",
    ];
    let bare: String = name.chars().filter(|c| c.is_alphabetic()).collect();
    let is = |axis: &&str| {
        stems.iter().any(|stem| bare == format!("{stem}{axis}") || bare == format!("{axis}{stem}"))
    };
    let by_name = [&["row", "r", "y"][..], &["column", "col", "c", "x"]]
        .iter()
        .position(|names| names.iter().any(is));
    by_name.or_else(|| {
        ["row", "col"].iter().position(|axis| name.contains(axis) && !name.contains("colo"))
    })
}
