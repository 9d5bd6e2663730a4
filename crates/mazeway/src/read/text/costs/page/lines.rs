//! What the rows of a matrix of costs look like, by which other lines are told from them.

use super::{Page, SAMPLE_BYTES, filled};
use crate::read::error::ReadError;
use crate::read::scan::{self, Line, is_filler};
use crate::read::text::costs::field::Field;
use crate::read::text::costs::fields::Shape;
use crate::read::text::legend::Kind;
use crate::read::text::page::{MAX_HEADING_LINES, Size};
use crate::read::text::stated::Stated;

/// Lines that vote on the shape of a row: the longest heading, and then some.
const SAMPLE_LINES: usize = MAX_HEADING_LINES + 20;

impl Page<'_> {
    pub(super) fn is_cell(&self, field: &str) -> bool {
        !matches!(Field::of(field), Field::Other)
            || self.legend.named(field).is_some()
            || !matches!(self.legend.usual(field), Kind::Unknown | Kind::Blank)
    }

    /// Whether a line that is cut in this way is words, and not cells with a slip among them.
    pub(super) fn is_text(&self, line: Line, shape: Shape) -> bool {
        let text = scan::opening(line.text, SAMPLE_BYTES);
        let is_word = |word: &str| {
            let is_packed = || scan::characters(word).all(|symbol| self.is_cell(symbol));
            word.chars().filter(|c| c.is_alphabetic() || *c == '\u{fffd}').count()
                > usize::from(!word.ends_with(char::is_numeric))
                && !self.is_cell(word)
                && !(shape.is_packed() && word == text.trim_matches(is_filler) && is_packed())
        };
        let fields = shape.fields(text).filter(|field| !field.is_empty());
        let cells = fields.clone().filter(|field| self.is_cell(field)).count();
        let is_mostly_cells = 2 * cells > fields.count();
        let is_as_wide = || shape.width_of(line.text) == shape.width;
        let is_rule = || line.content().chars().all(|c| "-=_~*".contains(c));
        match scan::words(text, is_filler).any(is_word) {
            true => !(is_mostly_cells && is_as_wide()) || Stated::is_statement(line),
            false => {
                !is_as_wide()
                    && (is_rule() || Stated::is_statement(line) && self.stated.size.is_some())
            }
        }
    }

    /// The shape that takes up most fields among the first lines.
    pub(super) fn commonest_shape(&self) -> Result<Shape, ReadError> {
        let lines = filled(self.source.0).take(SAMPLE_LINES);
        let shaped = lines.map(|line| (line, Shape::of(line.text, self.legend.options)));
        let is_row = |&(line, shape): &(Line, Shape)| {
            let is_names = || {
                !shape.is_packed()
                    && scan::words(line.text, is_filler)
                        .take(2)
                        .filter(|word| !self.is_cell(word))
                        .count()
                        == 2
            };
            !self.is_text(line, shape) && !is_names()
        };
        let rows: Vec<(Line, Shape)> = shaped.filter(is_row).collect();
        // A size and the ends may outnumber the cells of a small matrix.
        let size = rows.first().and_then(|&(line, _)| Size::in_line(line)).map(|(size, _)| size);
        let votes = |shape: Shape| {
            let count = rows.iter().filter(|row| row.1 == shape).count();
            let is_stated =
                size.is_some_and(|size| size.second.is_some() && size.fits(count, shape.width));
            (is_stated && rows[0].1 != shape, count * shape.width)
        };
        let Some(mut shape) = rows.iter().map(|row| row.1).max_by_key(|&shape| votes(shape)) else {
            let help = "give rows of numbers, separated or a digit each";
            return Err(match filled(self.source.0).next() {
                Some(line) => {
                    line.error(line.content(), "this is no row of costs, and none follows", help)
                }
                None => ReadError::new("the input is empty", help),
            });
        };
        let alike = || rows.iter().filter(|row| row.1.is_cut_like(shape));
        if shape.is_packed() {
            let is_packed = |line: &Line| {
                scan::characters(line.content()).all(|it| self.is_cell(it) && it != "-")
            };
            let is_column = alike().all(|(line, _)| self.is_cell(line.content()))
                && !alike().all(|(line, _)| is_packed(line));
            return Ok(if is_column { Shape::COLUMN } else { shape });
        }
        // Empty fields at the ends of rows are cells, as far as some row has a number there.
        let has_room = |width| alike().all(|(line, _)| shape.fields(line.text).count() >= width);
        shape.width = alike()
            .map(|row| row.1.width)
            .max()
            .filter(|&width| has_room(width))
            .unwrap_or(shape.width);
        Ok(shape)
    }

    /// Whether a line has a field for each column.
    pub(super) fn is_as_wide(&self, line: Line) -> bool {
        let own = Shape::of(line.text, self.legend.options);
        (own.is_cut_like(self.shape) || self.shape == Shape::COLUMN)
            && self.shape.width_of(line.text) <= self.shape.width
            && self.shape.fields(line.text).count() >= self.shape.width
    }
}
