//! Rows of costs that could as well be something else.

use super::Page;
use crate::read::error::{ReadError, quoted};
use crate::read::message::Note;
use crate::read::scan::{self, Line};
use crate::read::text::page::Size;

impl Page<'_> {
    /// With no size line, the first row may be one, and packed rows may be numbers.
    pub(super) fn check_first_row(&mut self) -> Result<(), ReadError> {
        let mut rows = self.lines_of(self.body);
        let Some(first) = rows.next() else {
            let place = scan::end_of(self.source.0);
            return Err(self.source.error(
                place,
                "no row of costs follows",
                "check that the file is whole",
            ));
        };
        if self.stated.size.is_some() {
            return Ok(());
        }
        let help = "say how many cells there are in a line `rows=N cols=N` above";
        let is_decimal =
            |line: Line| line.content().contains('.') && scan::number(line.content()).is_some();
        if self.shape.is_packed() && is_decimal(first) && rows.clone().all(is_decimal) {
            let message = format!(
                "{} could be one cost, or a cell for each character",
                quoted(first.content())
            );
            return Err(first.error(first.content(), message, help));
        }
        let below = rows.count();
        match Size::in_line(first).filter(|(size, _)| size.fits(below, self.shape.width)) {
            Some((_, count)) if below > 1 && count < 3 && self.shape.width > 1 => {
                let message = "this line could be the size, or the first row of costs";
                Err(first.error(first.content(), message, format!("delete it, or {help}")))
            }
            Some(_) => {
                let note =
                    format!("read line {} as costs; if it is the size, delete it", first.number);
                self.notes.push(Note::guess(note));
                Ok(())
            }
            None => Ok(()),
        }
    }

    /// A blank line between rows means nothing, unless it may part two matrices or be a row of
    /// empty cells.
    pub(super) fn check_gaps(&mut self) -> Result<(), ReadError> {
        let lines = || self.lines_of(self.body);
        let mut gaps =
            lines().zip(lines().skip(1)).zip(1..).filter(|((a, b), _)| b.number > a.number + 1);
        let Some(((_, line), above)) = gaps.next() else { return Ok(()) };
        let (rows, more) = (lines().count(), gaps.count());
        let are_alike = above > 1 && above * (more + 2) == rows;
        if self.stated.size.is_none() && (are_alike || self.legend.named(" ").is_some()) {
            let message =
                "the blank line above could part two matrices, or be a row, or mean nothing";
            let help =
                "take it out, or say how many cells there are in a line `rows=N cols=N` above";
            return Err(line.error(line.content(), message, help));
        }
        self.notes.push(Note::guess("skipped blank lines between the rows"));
        Ok(())
    }
}
