//! Telling a line of a few numbers, such as a size, from a row of a matrix.

use super::pattern::{MAX_NUMBERS_BYTES, Pattern, Shape};
use super::size::Size;
use crate::read::error::ReadError;
use crate::read::scan::{self, Line, is_filler};
use crate::read::text::stated::{self, Stated};

impl<'a> Pattern<'a> {
    /// Gives a line above the maze to `stated`, if it is a size or other bare numbers.
    pub(super) fn take_numbers(
        &self,
        line: Line<'a>,
        below: &str,
        stated: &mut Stated<'a>,
    ) -> Result<bool, ReadError> {
        if stated.bare_lines() == 0
            && !stated.awaits_numbers()
            && let Some(size) = self.size_in(line, below)
            && Size::extend(&mut stated.size, size)?
        {
            return Ok(true);
        }
        let has_more = scan::lines(below).any(|line| !line.is_blank());
        Ok(has_more && self.is_numbers(line, below, stated) && stated.take_bare(line))
    }

    /// The size that a line states, unless it is a row of a matrix.
    fn size_in(&self, line: Line<'a>, below: &str) -> Option<Size<'a>> {
        let (size, count) =
            Size::in_line(line).filter(|&(_, count)| count < 3 || !self.is_matrix)?;
        if size.is_labelled {
            return Some(size);
        }
        let content = line.content();
        // After a `;`, a number is the name of a Sokoban level.
        if scan::lines(below).all(Line::is_blank)
            || !content.starts_with(|c: char| c.is_ascii_digit())
            || self.is_comment(line)
        {
            return None;
        }
        let options = self.legend.options;
        let is_symbol = |c: char| matches!(c, '0' | '1') || is_filler(c) || options.names(c);
        let is_packed_row = self.shape.is_packed
            && count == 1
            && content.len() > 3
            && content.chars().all(is_symbol);
        let rows_below = || scan::lines(below).filter(|line| !line.is_blank()).count();
        let is_exact = || size.fits(rows_below(), self.shape.cells);
        let is_row = match Shape::of(line.text, options) == self.shape {
            true => content.chars().all(is_symbol) || !is_exact(),
            // A row of the wrong length is better reported as that.
            false => is_packed_row && !is_exact(),
        };
        (!self.is_matrix || !is_row).then_some(size)
    }

    /// Whether a line is a few numbers, and not a row of a matrix that lacks some.
    pub(super) fn is_numbers(&self, line: Line, below: &str, stated: &Stated) -> bool {
        let odd_numbers = |line: Line| {
            let is_odd = line.text.len() <= MAX_NUMBERS_BYTES
                && Shape::of(line.text, self.legend.options) != self.shape;
            is_odd.then(|| stated::numbers_in(line.text)).flatten()
        };
        let Some(numbers) = odd_numbers(line) else { return false };
        if !self.is_matrix || numbers.len() < 2 {
            return !self.is_matrix && !self.is_comment(line);
        }
        let next =
            scan::lines(below).filter(|line| !line.is_blank()).take(2).map_while(odd_numbers);
        let has_large = next.flatten().chain(numbers.iter().copied()).any(|number| number > 1);
        let is_announced = stated.size.is_some() || stated.bare_lines() > 0;
        let is_far = numbers.len().abs_diff(self.shape.cells) > 2;
        self.shape.is_packed && self.shape.cells > 1 && line.content().len() != self.row.len()
            || self.is_hexadecimal()
            || has_large && (is_far || is_announced || numbers.len() == 2)
            || numbers.len() == 3 && numbers[0] > 1 && numbers[1] == self.shape.cells
            || is_announced && is_far && numbers.len() == 2
    }
}
