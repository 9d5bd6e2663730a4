//! Finding the maze among the lines of a text. Above and below it may stand titles and prose, which
//! are skipped, and its size and ends, which are kept.

mod numbers;
mod pattern;
mod prose;
mod second;
mod size;

use super::stated::{Order, Stated};
use crate::read::error::ReadError;
use crate::read::message::{Note, words};
use crate::read::options::{Options, Setting};
use crate::read::scan::{self, Line, Skipped, Source};
use pattern::Pattern;
pub(crate) use size::Size;

/// A file that goes on for longer without a row is prose, and is refused without reading it all.
pub(crate) const MAX_HEADING_LINES: usize = 100;

pub(crate) struct Page<'a> {
    source: Source<'a>,
    pattern: Pattern<'a>,
    /// The text below the heading, and above the footer once that is cut off.
    pub(crate) body: &'a str,
    /// Its first line that is not blank.
    pub(crate) first_row: &'a str,
    pub(crate) stated: Stated<'a>,
    pub(crate) notes: Vec<Note>,
}

impl<'a> Page<'a> {
    /// Reads the heading. A line for which `opens_format` holds ends it, whatever it looks like.
    pub(crate) fn read(
        source: Source<'a>,
        options: &'a Options,
        opens_format: impl Fn(&str) -> bool,
    ) -> Result<Self, ReadError> {
        let (mut stated, mut titles) = (Stated::default(), Skipped::default());
        let (mut body, mut size_lines) = (source.0, 0);
        let filled = scan::lines(source.0).filter(|line| !line.is_blank());
        if let Some((size, last)) = Size::on_two_lines(filled.clone()) {
            Size::extend(&mut stated.size, size)?;
            (body, size_lines) = (&source.onward(last.text)[last.text.len()..], 2);
        }
        let filled = filled.skip(size_lines);
        // A format that opens at once has no heading, and its first line may be the whole file.
        let is_open = filled.clone().next().is_some_and(|line| opens_format(line.text));
        let pattern = Pattern::of(if is_open { "" } else { body }, options);
        stated.order = pattern.is_hexadecimal().then_some(Order::XY);
        for line in filled.clone().take(MAX_HEADING_LINES) {
            let below = &source.onward(line.text)[line.text.len()..];
            // `start = [1, 2]` opens no matrix, but `["S", 1, 0]` does.
            let names_an_end =
                || !line.content().starts_with(['[', '{']) && Stated::is_statement(line);
            let is_heading = if opens_format(line.text) && !names_an_end() {
                false
            } else if pattern.take_numbers(line, below, &mut stated)? {
                true
            } else if pattern.is_text(line)? || titles.count == 1 && is_underline(line, below) {
                if !stated.take_words(line) {
                    titles.add(line);
                }
                true
            } else {
                false
            };
            if !is_heading {
                stated.has_ends_above = stated.has_ends();
                // Three lines of two numbers above a matrix are width and height, then x and y.
                if stated.bare_lines() == 2 && stated.size.is_some() && pattern.is_matrix {
                    stated.order = Some(Order::XY);
                }
                let notes = Vec::from_iter(titles.note("a title").map(Note::fact));
                return Ok(Self { source, pattern, body, first_row: line.text, stated, notes });
            }
            body = below;
        }
        let help = words("give rows of # and . or of 1 and 0; name other symbols with ")
            + Setting::Wall(None);
        Err(match filled.clone().next() {
            Some(line) => {
                line.error(line.content(), "this is no row of a maze, and none follows", help)
            }
            None => ReadError::new("the input is empty", help),
        })
    }

    /// Ends the body where its rows end, and reads what follows.
    pub(crate) fn cut_footer(&mut self) -> Result<(), ReadError> {
        let (mut end, mut has_gap, mut previous) = (self.body.len(), false, self.first_row);
        let mut follows_blank = false;
        for line in scan::lines(self.source.onward(self.first_row)).skip(1) {
            if line.is_blank() {
                follows_blank = true;
                continue;
            }
            let stands_out = follows_blank || line.text.len() != previous.len();
            let below = &self.source.onward(line.text)[line.text.len()..];
            if self.pattern.ends_rows(line, stands_out, below, &self.stated) {
                end = scan::offset(self.body, line.text);
                break;
            }
            (has_gap, follows_blank, previous) = (has_gap || follows_blank, false, line.text);
        }
        let rows = &self.body[..end];
        if has_gap && let Some(second) = self.second_in(rows)? {
            end = scan::offset(self.body, second);
        }
        let footer;
        (self.body, footer) = self.body.split_at(end);
        self.read_footer(footer, Some(self.body))
    }

    /// Of rows that are each in brackets, with no list around them, those of the first maze.
    pub(crate) fn first_of_lists(&mut self, rows: &'a str) -> Result<&'a str, ReadError> {
        let rows = rows.trim_end();
        if !scan::lines(rows).any(Line::is_blank) {
            return Ok(rows);
        }
        let Some(second) = self.second_in(rows)? else {
            self.notes.push(Note::fact("skipped blank lines between the rows"));
            return Ok(rows);
        };
        self.notes.push(skipped_maze(self.source.line_of(second)));
        Ok(&rows[..scan::offset(rows, second)])
    }

    /// Where a second maze begins in rows with a blank line among them, if one does.
    fn second_in(&self, rows: &'a str) -> Result<Option<&'a str>, ReadError> {
        second::find(self.source, rows, &self.pattern, self.stated.size.as_ref())
    }

    /// Reads the text below a maze. Where `rows` are given, they may have been cut short by a
    /// stray line, so more rows are skipped only if these make a whole maze.
    pub(crate) fn read_footer(
        &mut self,
        footer: &'a str,
        rows: Option<&str>,
    ) -> Result<(), ReadError> {
        let lines_above =
            if footer.is_empty() { 0 } else { self.source.line_of(footer).number - 1 };
        let lines =
            scan::lines(footer).map(|line| Line { number: line.number + lines_above, ..line });
        let (mut prose, mut other_maze) = (Skipped::default(), None);
        let mut filled = lines.filter(|line| !line.is_blank());
        let first = filled.clone().next();
        for line in filled.by_ref() {
            if self.pattern.is_row(line) {
                other_maze = Some(line);
                break;
            }
            if !self.stated.take_bare(line) && !self.stated.take_words(line) {
                prose.add(line);
            }
        }
        self.notes.extend(prose.note("text below the maze").map(Note::fact));
        let (Some(line), Some(first)) = (other_maze, first) else { return Ok(()) };
        let size = self.stated.size.as_ref();
        if first.number != line.number
            && !rows.is_some_and(|rows| second::is_whole(rows, &self.pattern, size))
        {
            let message = "this line stands between rows, and is not one";
            let help = "take it out; if a second maze follows, give each a file of its own";
            return Err(first.error(first.content(), message, help));
        }
        self.notes.push(skipped_maze(line));
        Ok(())
    }
}

fn skipped_maze(Line { number, .. }: Line) -> Note {
    Note::guess(format!("read the first maze alone, and skipped another from line {number} on"))
}

/// A line of one character that the maze does not use, such as `=====`.
fn is_underline(line: Line, below: &str) -> bool {
    pattern::rule_in(line).is_some_and(|rule| !below.contains(rule))
}
