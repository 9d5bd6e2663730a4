//! Whether a blank line lies within one maze or between two.

use super::pattern::Pattern;
use super::size::Size;
use crate::read::error::ReadError;
use crate::read::scan::{self, Source, is_filler};
use crate::read::text::drawing;
use crate::read::text::legend::Kind;

/// With no other evidence, a part of fewer rows is not taken for a maze of its own.
const MIN_ROWS: usize = 3;

/// Rows between blank lines.
struct Part<'a> {
    text: &'a str,
    rows: usize,
}

/// Where a second maze begins in `body`, if one does.
pub(super) fn find<'a>(
    source: Source,
    body: &'a str,
    pattern: &Pattern,
    size: Option<&Size>,
) -> Result<Option<&'a str>, ReadError> {
    let first = Part::first_of(body);
    let rest = &body[scan::offset(body, first.text) + first.text.len()..];
    let second = Part::first_of(rest);
    let is_floor = |line: scan::Line| {
        line.text.starts_with(' ') && line.text.len() >= first.last_row().chars().count()
    };
    if first.rows.min(second.rows) < 2 || scan::lines(rest).nth(1).is_some_and(is_floor) {
        return Ok(None);
    }
    let filled = scan::lines(body).filter(|line| !line.is_blank()).count();
    if let Some(size) = size {
        let states = |rows| size.first == rows || size.second == Some(rows);
        return Ok(
            (states(first.rows) && !states(filled) && !states(filled + 1)).then_some(second.text)
        );
    }
    let options = pattern.legend.options;
    let reaches_below = options.from.iter().chain(&options.to).any(|end| end.row >= first.rows);
    let has = |kind| [first.text, rest].map(|text| has_mark(text, kind, pattern));
    let widths = first.width().zip(second.width());
    match (has(Kind::Start), has(Kind::Goal)) {
        _ if pattern.is_hexadecimal() || reaches_below => return Ok(None),
        ([true, true], _) => return Ok(Some(second.text)),
        ([true, _] | [_, true], _) => return Ok(None),
        _ if widths.is_some_and(|(a, b)| a != b) => return Ok(Some(second.text)),
        (_, [false, true]) => return Ok(None),
        _ => {}
    }
    let are_apart = match first.wall() {
        Some(wall) => wall.fills(first.last_row()) && wall.fills(second.first_row()),
        None => first.rows.min(second.rows) >= MIN_ROWS,
    };
    if !are_apart {
        return Ok(None);
    }
    let message = "this could be a second maze, or more rows of the one above";
    let help = "give each maze a file of its own, or take the blank line above out";
    Err(source.error(second.text, message, help))
}

/// Whether nothing is missing below these rows: they have the stated size, or a bottom wall and
/// their ends.
pub(super) fn is_whole(rows: &str, pattern: &Pattern, size: Option<&Size>) -> bool {
    let part = Part::first_of(rows);
    let is_walled =
        part.rows >= MIN_ROWS && part.wall().is_some_and(|wall| wall.fills(part.last_row()));
    match size {
        Some(size) => size.first == part.rows || size.second == Some(part.rows) || is_walled,
        None => {
            is_walled
                && (rows.contains('@')
                    || [Kind::Start, Kind::Goal].iter().all(|&kind| has_mark(rows, kind, pattern)))
        }
    }
}

fn has_mark(text: &str, kind: Kind, pattern: &Pattern) -> bool {
    let is_mark = |word: &str| {
        scan::value(word).is_none()
            && word.bytes().any(|byte| pattern.legend.kind_of_byte(byte) == kind)
    };
    scan::words(text, is_filler).any(is_mark)
}

impl<'a> Part<'a> {
    fn first_of(text: &'a str) -> Self {
        let lines = scan::lines(text).skip_while(|line| line.is_blank());
        let rows = lines.take_while(|line| !line.is_blank()).map(|line| line.text);
        let start = rows.clone().next().map_or(text.len(), |row| scan::offset(text, row));
        let end = rows.clone().last().map_or(start, |row| scan::offset(text, row) + row.len());
        Self { text: &text[start..end], rows: rows.count() }
    }

    fn first_row(&self) -> &'a str {
        scan::lines(self.text).next().map_or("", |line| line.text)
    }

    fn last_row(&self) -> &'a str {
        self.text.rsplit(['\n', '\r']).next().unwrap_or("")
    }

    /// In characters, if all rows are equally long.
    fn width(&self) -> Option<usize> {
        let mut widths = scan::lines(self.text).map(|line| line.content().chars().count());
        let is_packed = !self.text.contains([' ', ',', ';', '\t']);
        widths.next().filter(|&first| is_packed && widths.all(|width| width == first))
    }

    /// What the top row is made of, if it is a wall.
    fn wall(&self) -> Option<Wall> {
        let mut symbols = self.first_row().chars().filter(|&c| !is_filler(c)).map(as_wall);
        let candidates = symbols.clone().take(MIN_ROWS + 2);
        let count = |symbol| symbols.clone().filter(|&other| other == symbol).count();
        let symbol = candidates.max_by_key(|&symbol| count(symbol))?;
        let wall = Wall { symbol, count: count(symbol) };
        let is_floor = matches!(symbol, '.' | '0' | 'F');
        (!is_floor && symbols.nth(wall.count + wall.count / 3).is_none()).then_some(wall)
    }
}

#[derive(Clone, Copy)]
struct Wall {
    symbol: char,
    /// How often the top row has it.
    count: usize,
}

impl Wall {
    fn fills(self, row: &str) -> bool {
        let count = row.chars().filter(|&c| as_wall(c) == self.symbol).count();
        // The bottom of an underscore drawing may leave out every second one.
        4 * count >= if row.contains('_') { 2 } else { 3 } * self.count
    }
}

/// One character for all that draw a line across.
fn as_wall(character: char) -> char {
    if drawing::runs_across(character) { '-' } else { character }
}
