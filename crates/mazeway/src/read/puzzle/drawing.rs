//! Boards drawn in boxes. Where all the lines are drawn they only rule the board, and otherwise
//! they are walls.
//!
//! ```text
//! +---+---+     +---+---+     a rail, with a post at each corner of a cell
//! | 1 |   |     | 1     |
//! +---+---+     +---+   +
//! | 2 |   |     | 2     |
//! +---+---+     +---+---+
//! ```

use super::entry::Entry;
use super::{RawBoard, Row, fields, size, table};
use crate::model::Cell;
use crate::puzzle::Puzzle;
use crate::read::error::ReadError;
use crate::read::message::Note;
use crate::read::scan::{self, Source, is_space};
use crate::read::text::strokes::{self, ACROSS, UPRIGHT};

const HELP: &str = "a drawing has lines of posts and walls, `+---+   +`, around lines of cells, \
                    `| 1   2 |`, with each wall below a post";

/// Where posts are left out, no cell is drawn wider.
const MAX_PITCH: usize = 8;

/// In a ruled Zip, these lines between cells are the walls.
const HEAVY: [char; 5] = ['┃', '║', '━', '═', '='];

/// The board, if the text has a drawing.
pub(super) fn read<'a>(
    source: Source<'a>,
    is_zip: bool,
) -> Result<Option<RawBoard<'a>>, ReadError> {
    let lines = scan::lines(source.0).map(|line| line.text);
    let lines: Vec<&str> =
        lines.filter(|line| !line.chars().all(is_space)).take(4 * Puzzle::MAX_CELLS).collect();
    let is_drawn = |line: &&str| match is_rail(line) {
        true => line.chars().any(is_post),
        false => line.contains(is_upright) && (is_framed(line) || !cut(line, false).is_prose(0)),
    };
    let (Some(first), Some(last)) =
        (lines.iter().position(is_drawn), lines.iter().rposition(is_drawn))
    else {
        return Ok(None);
    };
    let drawn = &lines[first..=last];
    let [above, below] = [&lines[..first], &lines[last + 1..]].map(|lines| {
        lines.iter().filter(|line| !is_rail(line)).map(|line| fields::row(line)).collect::<Vec<_>>()
    });
    let stray = above.iter().filter(|row| size::Size::of(row).is_none()).chain(&below);
    if let Some(row) = stray.into_iter().find(|row| !row.is_empty() && !row.is_prose(0)) {
        return Err(source.error(row.text, "this row is outside the drawing", HELP));
    }

    let is_ruled = is_ruled(drawn);
    let has_heavy_walls = is_zip && is_ruled && has_heavy_walls(drawn);
    let mut raw = match is_ruled && !has_heavy_walls {
        true => ruled(drawn),
        false => walled(drawn, has_heavy_walls, source)?,
    };
    if has_heavy_walls {
        raw.notes.push(Note::guess("read the heavy lines as walls"));
    }
    raw.skip(source, &below.iter().map(|row| row.text).collect::<Vec<_>>(), "text below the board");
    if !size::headed(&mut raw, &above, source)? && !is_rail(drawn[0]) {
        table::doubt_size(&mut raw, false, source)?;
    }
    Ok(Some(raw))
}

fn is_upright(character: char) -> bool {
    strokes::of(character) == UPRIGHT
}

fn is_post(character: char) -> bool {
    strokes::of(character) & UPRIGHT != 0
}

fn is_across(character: char) -> bool {
    strokes::of(character) & ACROSS != 0 && character != '_'
}

fn is_framed(line: &str) -> bool {
    let line = line.trim_matches(is_space);
    line.starts_with(is_post) && line.ends_with(is_post) && line.chars().nth(1).is_some()
}

/// Whether a line has only posts and walls. `| - | - |` is a row of blanks.
fn is_rail(line: &str) -> bool {
    let is_line = |c| is_across(c) || c == ':';
    let has_corner = line.contains(|c| is_post(c) && is_across(c));
    let has_run = scan::words(line, move |c| !is_line(c)).any(|run| run.len() > 2);
    let is_tight = line.contains(is_across) && !line.trim().contains(' ') && is_framed(line);
    line.chars().all(|c| is_line(c) || is_post(c) || is_space(c))
        && (has_corner || has_run || is_tight)
}

/// A row cut at its upright lines.
fn cut(line: &str, has_frame: bool) -> Row<'_> {
    let mut text = line.trim_matches(is_space);
    if has_frame {
        text = text.strip_prefix(is_post).and_then(|it| it.strip_suffix(is_post)).unwrap_or(text);
    }
    let fields = text.split(is_upright).flat_map(fields::words);
    Row { text, fields: fields.take(Puzzle::MAX_CELLS + 1).collect() }
}

/// Whether no line has a gap: every rail is whole, and the rows have an upright at each post.
fn is_ruled(lines: &[&str]) -> bool {
    let is_whole =
        |rail: &str| rail.split(is_post).all(|span| span.is_empty() || span.contains(is_across));
    let (rails, rows): (Vec<&str>, Vec<&str>) = lines.iter().partition(|line| is_rail(line));
    let posts = |line: &str| line.matches(is_post).count();
    let most = lines.iter().map(|line| posts(line)).max();
    // Without a frame no line can be a wall.
    !is_rail(lines[0])
        || rails.iter().all(|rail| is_whole(rail.trim_matches(is_space)))
            && rows.iter().all(|row| Some(posts(row)) == most)
}

fn has_heavy_walls(lines: &[&str]) -> bool {
    let inner = lines
        .get(1..lines.len() - 1)
        .unwrap_or_default()
        .iter()
        .flat_map(|line| cut(line, true).text.chars());
    let walls = inner.filter(|&c| is_across(c) != is_post(c));
    is_rail(lines[0])
        && walls.clone().any(|c| HEAVY.contains(&c))
        && !walls.into_iter().all(|c| HEAVY.contains(&c))
}

fn ruled<'a>(lines: &[&'a str]) -> RawBoard<'a> {
    let rows = lines.iter().filter(|line| !is_rail(line));
    let has_frame = rows.clone().all(|line| is_framed(line));
    let mut raw =
        RawBoard { rows: rows.map(|line| cut(line, has_frame)).collect(), ..RawBoard::default() };
    // A table in Markdown must have a header, which may be empty or name the columns.
    if let [first, rule, ..] = lines
        && !is_rail(first)
        && is_rail(rule)
        && lines.iter().filter(|line| is_rail(line)).count() == 1
    {
        let (header, (rows, cols)) = (&raw.rows[0], raw.size());
        let has_names = header.filled().all(|field| Entry::of(field).is_none());
        if has_names && (!header.is_empty() || rows == cols + 1) {
            raw.rows.remove(0);
            raw.notes.push(Note::fact("skipped the table's header"));
        }
    }
    raw
}

/// Rails and rows take turns, and are cut at the columns of the posts.
fn walled<'a>(
    lines: &[&'a str],
    is_heavy: bool,
    source: Source,
) -> Result<RawBoard<'a>, ReadError> {
    let posts = posts(lines);
    let is_wall = |c: char| !is_heavy || HEAVY.contains(&c);
    let last = lines[lines.len() - 1];
    if lines.len() < 3 || posts.len() < 2 || !is_rail(last) {
        return Err(source.error(
            scan::end_of(last),
            "the drawing has no frame that ends here",
            HELP,
        ));
    }
    Puzzle::checked_cells(lines.len() / 2, posts.len() - 1)
        .map_err(|error| ReadError::new(error.to_string(), HELP))?;
    let mut raw = RawBoard::default();
    for (at, &line) in lines.iter().enumerate() {
        let starts: Vec<usize> = line.char_indices().map(|(start, _)| start).collect();
        let slice = |from: usize, to: usize| {
            let byte = |column: usize| starts.get(column).copied().unwrap_or(line.len());
            &line[byte(from)..byte(to)]
        };
        let (row, mut fields) = (at / 2, Vec::new());
        let stray = [slice(0, posts[0]), slice(posts[posts.len() - 1] + 1, usize::MAX)];
        if let Some(stray) =
            stray.map(|it| it.trim_matches(is_space)).into_iter().find(|it| !it.is_empty())
        {
            return Err(source.error(stray, "this is outside the frame of the drawing", HELP));
        }
        for (col, pair) in posts.windows(2).enumerate() {
            let (post, span) = (slice(pair[0], pair[0] + 1), slice(pair[0] + 1, pair[1]));
            let mut words = fields::words(span);
            if !post.chars().all(|c| is_space(c) || strokes::of(c) != 0) {
                return Err(source.error(post, "this is in the place of a wall", HELP));
            } else if at % 2 == 0 {
                if let Some(stray) = span.find(|c| !is_across(c) && !is_space(c)) {
                    return Err(source.error(
                        &span[stray..],
                        "this is on a line of posts and walls",
                        HELP,
                    ));
                }
                if row > 0 && span.contains(|c| is_across(c) && is_wall(c)) {
                    raw.walls.push((Cell::new(row - 1, col), Cell::new(row, col)));
                }
                continue;
            } else if is_rail(line) {
                return Err(source.error(line, "a line of cells is missing above this one", HELP));
            }
            fields.extend(words.next());
            if let Some(second) = words.next() {
                return Err(source.error(second, "this is the second thing in one cell", HELP));
            }
            if col > 0 && post.contains(|c| is_post(c) && is_wall(c)) {
                raw.walls.push((Cell::new(row, col - 1), Cell::new(row, col)));
            }
        }
        if at % 2 == 1 {
            raw.rows.push(Row { text: line, fields });
        }
    }
    raw.walls.sort_unstable();
    Ok(raw)
}

/// The columns of the posts. If the rails do not all show every one, they are evenly spaced.
fn posts(lines: &[&str]) -> Vec<usize> {
    let of = |line: &str| -> Vec<usize> {
        line.chars().enumerate().filter(|&(_, c)| is_post(c)).map(|(column, _)| column).collect()
    };
    let top = of(lines[0]);
    let (&[first, ..], &[.., last]) = (&top[..], &top[..]) else { return top };
    if lines.iter().step_by(2).all(|rail| of(rail) == top) {
        return top;
    }
    let columns: Vec<usize> = lines.iter().flat_map(|line| of(line)).collect();
    let fits = |pitch: &usize| columns.iter().all(|column| column.abs_diff(first) % pitch == 0);
    (2..=MAX_PITCH).rfind(fits).map_or(top, |pitch| (first..=last).step_by(pitch).collect())
}
