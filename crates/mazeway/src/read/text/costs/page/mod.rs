//! Finding the rows of a matrix of costs among the lines of a text.

mod doubts;
mod lines;

use super::fields::Shape;
use super::rulers;
use crate::read::choice::Proposal;
use crate::read::error::ReadError;
use crate::read::message::Note;
use crate::read::options::Options;
use crate::read::reading::Reading;
use crate::read::scan::{self, Line, Skipped, Source};
use crate::read::text::legend::{Alphabet, Legend};
use crate::read::text::page::{MAX_HEADING_LINES, Size};
use crate::read::text::stated::{self, Order, Stated};

/// So much of a line shows whether it is a row.
const SAMPLE_BYTES: usize = 256;

pub(crate) struct Page<'a> {
    source: Source<'a>,
    legend: Legend<'a>,
    shape: Shape,
    body: &'a str,
    /// The last title, or a line with one field fewer than the rows, if the rows follow it.
    header: Option<Line<'a>>,
    pub(crate) stated: Stated<'a>,
    pub(crate) notes: Vec<Note>,
}

impl<'a> Page<'a> {
    /// Nothing, if a line for which `opens_format` holds comes before the rows.
    pub(crate) fn read(
        source: Source<'a>,
        options: &'a Options,
        opens_format: impl Fn(&str) -> bool,
    ) -> Result<Option<Self>, ReadError> {
        if filled(source.0).take(MAX_HEADING_LINES).any(|line| opens_format(line.text)) {
            return Ok(None);
        }
        let mut page = Self {
            source,
            legend: Legend::new(Alphabet::Symbols, options),
            shape: Shape::COLUMN,
            body: source.0,
            header: None,
            stated: Stated::default(),
            notes: Vec::new(),
        };
        page.shape = page.commonest_shape()?;
        page.cut_heading()?;
        page.cut_footer()?;
        page.check_first_row()?;
        page.check_gaps()?;
        Ok(Some(page))
    }

    pub(crate) fn propose(&self, options: &'a Options) -> Proposal {
        super::proposal(self.reading(options))
    }

    fn reading(&self, options: &'a Options) -> Result<Reading, ReadError> {
        let rows = filled(self.body).map(|line| line.text);
        let (header, size) = (self.header.map(|line| line.text), self.stated.size.as_ref());
        let is_cell = |field: &str| self.is_cell(field);
        let rulers = rulers::find(self.source, rows.clone(), self.shape, header, size, is_cell)?;
        let rows = rows.skip(rulers.has_head.into());
        let mut reading =
            super::read(self.source, rows, self.shape, rulers.has_labels.into(), options)?;
        reading.notes.splice(..0, rulers.notes);
        Ok(reading)
    }

    fn cut_heading(&mut self) -> Result<(), ReadError> {
        let mut titles = Skipped::default();
        for line in filled(self.source.0).take(MAX_HEADING_LINES) {
            let below = &self.source.onward(line.text)[line.text.len()..];
            let names = Vec::from_iter(
                self.shape.fields(line.text).take(SAMPLE_BYTES).filter(|name| !name.is_empty()),
            );
            let is_ruler = self.shape.width_of(line.text) + 1 == self.shape.width
                && !self.shape.is_packed()
                && (rulers::first_of_run(&names) == Some(0)
                    || names.len() > 2 && rulers::first_of_run(&names).is_some()
                    || names.iter().all(|name| name.chars().all(char::is_alphabetic)))
                && names.len() > 1;
            let is_names = self.is_as_wide(line)
                && !self.shape.is_packed()
                && names.iter().all(|name| name.chars().all(char::is_alphabetic))
                && 2 * names.iter().filter(|name| self.is_cell(name)).count() <= names.len();
            if self.take_size(line, below)? {
                self.header = None;
            } else if is_ruler || is_names || self.is_text(line, self.shape) {
                if is_list_of_cells(&names) {
                    let message = "this header is that of a list of cells, not of a matrix";
                    return Err(line.error(
                        line.content(),
                        message,
                        "give a line for each row, with the cost of each cell",
                    ));
                }
                if !self.stated.take_words(line) {
                    titles.add(line);
                    self.header = Some(line);
                }
            } else if self.is_as_wide(line) || !self.take_bare(line) {
                break;
            }
            self.body = below;
        }
        self.stated.has_ends_above = self.stated.has_ends();
        if self.stated.bare_lines() == 2 {
            self.stated.order = Some(Order::XY);
        }
        self.notes.extend(titles.note("a title").map(Note::fact));
        Ok(())
    }

    fn take_size(&mut self, line: Line<'a>, below: &str) -> Result<bool, ReadError> {
        let Some((size, _)) = Size::in_line(line) else { return Ok(false) };
        if !size.is_labelled && (self.is_as_wide(line) || self.stated.awaits_numbers())
            || self.stated.bare_lines() > 0
            || filled(below).next().is_none()
            || !Size::extend(&mut self.stated.size, size)?
        {
            return Ok(false);
        }
        let is_number = |line: Line| self.is_cell(line.content());
        let is_column = |size: &Size| {
            size.second.is_some()
                && size.fits(filled(below).take_while(|&line| is_number(line)).count(), 1)
        };
        if self.shape.is_packed() && self.stated.size.as_ref().is_some_and(is_column) {
            self.shape = Shape::COLUMN;
        }
        Ok(true)
    }

    /// With no size to hold the rows against, a line of a few numbers may be a row that lacks some.
    fn take_bare(&mut self, line: Line<'a>) -> bool {
        (self.stated.size.is_some() || self.stated.awaits_numbers()) && self.stated.take_bare(line)
    }

    fn cut_footer(&mut self) -> Result<(), ReadError> {
        let mut lines = self.lines_of(self.body).skip(1).peekable();
        // Most rows show at a glance that they are no words.
        let is_footer = |line: &Line| {
            let text = scan::opening(line.text, SAMPLE_BYTES);
            let is_short =
                self.stated.size.is_some() && text.len() < SAMPLE_BYTES && !self.is_as_wide(*line);
            is_short && stated::numbers_in(text).is_some_and(|all| all.len() > 1 && all.len() <= 4)
                || (!text.starts_with(|c: char| c.is_ascii_digit())
                    || text.contains(char::is_alphabetic))
                    && self.is_text(*line, self.shape)
        };
        while lines.next_if(|line| !is_footer(line)).is_some() {}
        let Some(&first) = lines.peek() else { return Ok(()) };
        self.body = &self.body[..scan::offset(self.body, first.text)];
        let mut prose = Skipped::default();
        for line in lines {
            if self.is_as_wide(line)
                && !self.is_text(line, self.shape)
                && !self.stated.awaits_numbers()
            {
                let message = "this line stands between rows, and is not one";
                let help = "take it out; if a second matrix follows, give each a file of its own";
                return Err(first.error(first.content(), message, help));
            }
            if !self.take_bare(line) && !self.stated.take_words(line) {
                prose.add(line);
            }
        }
        self.notes.extend(prose.note("text below the costs").map(Note::fact));
        Ok(())
    }

    /// The lines of a part of the text that are not blank, with their numbers in the whole.
    fn lines_of(&self, part: &'a str) -> impl Iterator<Item = Line<'a>> + Clone + use<'a> {
        let above = self.source.line_of(part).number - 1;
        filled(part).map(move |line| Line { number: line.number + above, ..line })
    }
}

fn filled(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    scan::lines(text).filter(|line| !line.is_blank())
}

/// Whether a header is like `x,y,cost`.
fn is_list_of_cells(names: &[&str]) -> bool {
    names.len() >= 3
        && names.len() <= 4
        && names.iter().filter(|name| stated::axis_named(name).is_some()).count() == 2
}
