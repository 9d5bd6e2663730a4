//! A matrix in brackets: JSON, or a literal from Python, NumPy, JavaScript, C or Java.
//!
//! This only finds the rows, each an inner list or a string. They are then read like lines.

use memchr::{memchr, memchr2, memchr3};

use crate::read::error::{ReadError, quoted};
use crate::read::options::Options;
use crate::read::scan::{self, Source, is_space};

const HELP: &str =
    "give one list of rows and nothing else, such as [[0,1],[0,0]] or [\"S#\",\".D\"]";
const OPENERS: [char; 2] = ['[', '{'];
const CLOSERS: [char; 2] = [']', '}'];
const QUOTES: [char; 2] = ['"', '\''];
/// How much of a line is looked at for the start of a matrix, since the line may be the whole file.
const OPENING_BYTES: usize = 256;

/// The text from its bracket on, if a matrix begins in it. `maze = ` or the like may come first.
pub(super) fn opening<'a>(line: &'a str, options: &Options) -> Option<&'a str> {
    let line = &line[..line.floor_char_boundary(OPENING_BYTES)];
    let value = line.split_once('=').map_or(line, |(_, value)| value);
    let value = value
        .rsplit_once("[]")
        .filter(|_| value.contains("new "))
        .map_or(value, |(_, value)| value);
    let (before, list) = value.split_at(value.find(OPENERS)?);
    let inside = list[1..].trim_start_matches(is_space);
    let is_outer = inside.is_empty() || inside.starts_with(OPENERS) || inside.starts_with(QUOTES);
    let is_mark = |c: char| !c.is_alphabetic() || "SADEGFB".contains(c.to_ascii_uppercase());
    let first_word = inside.split(|c: char| !c.is_alphabetic()).next().unwrap_or(inside);
    let is_separator = |c| scan::is_filler(c) || CLOSERS.contains(&c);
    let is_row = before.chars().all(is_space)
        && (list.chars().all(is_mark)
            || scan::value(first_word).is_some()
            || options.costs
                && scan::words(inside, is_separator).any(|word| word.parse::<f64>().is_ok()));
    ((is_outer || is_row) && !OPENERS.iter().any(|&bracket| options.names(bracket))).then_some(list)
}

/// The rows of the matrix that `text` begins with, and the lines below it.
pub(super) fn rows<'a>(
    source: Source<'a>,
    text: &'a str,
) -> Result<(impl Iterator<Item = &'a str> + Clone, &'a str), ReadError> {
    let rows = Rows::new(source, text);
    // Rows are found again for each pass, so that none is stored.
    let mut trial = rows.clone();
    if trial.try_fold(0, |count, row| row.map(|_| count + 1))? == 0 {
        return Err(source.error(text, "this list is empty", HELP));
    }
    Ok((rows.map_while(Result::ok), trial.rest))
}

/// Whether brackets around all the rows show where the matrix that `text` begins with ends.
pub(super) fn has_outer_list(source: Source, text: &str) -> bool {
    Rows::new(source, text).depth > 0
}

/// Whether one of the [`rows`] is a string, and not a list of its own.
pub(super) fn is_string(source: Source, row: &str) -> bool {
    source.0[..scan::offset(source.0, row)].ends_with(QUOTES)
}

#[derive(Clone)]
struct Rows<'a> {
    source: Source<'a>,
    rest: &'a str,
    /// Brackets open around the rows: an object with one key, a list, both or neither.
    depth: usize,
    /// Once a bracket around the rows has closed, no row may follow.
    is_closed: bool,
}

impl<'a> Rows<'a> {
    fn new(source: Source<'a>, text: &'a str) -> Self {
        let mut rows = Self { source, rest: text, depth: 0, is_closed: false };
        if let Some(value) = first_value(text) {
            (rows.rest, rows.depth) = (value, 1);
        }
        let Some(inside) = rows.rest.strip_prefix(OPENERS) else { return rows };
        let inside = inside.trim_start_matches(is_space);
        // One row of quoted cells after another, as Python prints them, has no list around it.
        let has_siblings =
            || scan::lines(inside).skip(1).any(|line| line.content().starts_with(OPENERS));
        if inside.starts_with(OPENERS) || inside.starts_with(QUOTES) && !has_siblings() {
            (rows.rest, rows.depth) = (inside, rows.depth + 1);
        }
        rows
    }

    fn row(&mut self) -> Result<Option<&'a str>, ReadError> {
        let mut is_new_line = false;
        loop {
            let before = self.rest;
            self.rest =
                self.rest.trim_start_matches(|c| matches!(c, ',' | ';' | ')' | '`') || is_space(c));
            is_new_line |= before[..before.len() - self.rest.len()].contains(['\n', '\r']);
            let is_argument = self.depth == 0 && self.rest.starts_with("dtype");
            if self.rest.starts_with("//") || self.rest.starts_with("# ") || is_argument {
                self.rest = self.rest.trim_start_matches(|c| !matches!(c, '\n' | '\r'));
                continue;
            }
            match self.rest.strip_prefix(CLOSERS) {
                Some(rest) if self.depth > 0 => {
                    (self.rest, self.depth, self.is_closed) = (rest, self.depth - 1, true)
                }
                _ => break,
            }
        }
        let Some(first) = self.rest.chars().next() else {
            return if self.depth == 0 { Ok(None) } else { Err(self.cut_off()) };
        };
        let is_string = QUOTES.contains(&first);
        if self.depth == 0 && is_new_line && first.is_alphanumeric() {
            return Ok(None);
        }
        if self.is_closed || !is_string && !OPENERS.contains(&first) {
            let word = self.rest.split(is_space).next().unwrap_or(self.rest);
            return Err(self.error(format!("expected only rows here, but found {}", quoted(word))));
        }
        let inside = &self.rest[1..];
        let bytes = inside.as_bytes();
        let end = if is_string { memchr(first as u8, bytes) } else { memchr2(b']', b'}', bytes) };
        let bytes = &bytes[..end.unwrap_or(bytes.len())];
        let fault =
            if is_string { memchr(b'\\', bytes) } else { memchr3(b'[', b'{', b'\\', bytes) };
        let row;
        (row, self.rest) = inside.split_at(fault.or(end).ok_or_else(|| self.cut_off())?);
        if self.rest.starts_with(OPENERS) {
            return Err(self.error("lists are nested too deeply for a maze".into()));
        } else if self.rest.starts_with('\\') {
            return Err(self.error("escapes are not read: write the character itself".into()));
        } else if !is_string && row.chars().all(is_space) {
            return Err(self.error("this row is empty".into()));
        }
        self.rest = &self.rest[1..];
        Ok(Some(if is_string { row } else { row.trim_matches(is_space) }))
    }

    fn error(&self, message: String) -> ReadError {
        self.source.error(self.rest, message, HELP)
    }

    fn cut_off(&self) -> ReadError {
        let help = "check that the file is whole";
        self.source.error(scan::end_of(self.source.0), "the file ends inside a list", help)
    }
}

impl<'a> Iterator for Rows<'a> {
    type Item = Result<&'a str, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.row().transpose()
    }
}

/// What follows `{"key":`.
fn first_value(text: &str) -> Option<&str> {
    let key = text.strip_prefix('{')?.trim_start_matches(is_space).strip_prefix(QUOTES)?;
    let after_key = key.split_once(QUOTES)?.1.trim_start_matches(is_space);
    Some(after_key.strip_prefix(':')?.trim_start_matches(is_space))
}
