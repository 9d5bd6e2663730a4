//! Boards in the brackets of a programming language: `[[1, 0], [0, 0]]`, `{{1, 0}, {0, 0}}`,
//! `[1 0; 0 0]`, or a pair round each cell, `[1][ ]`.

use super::entry::Entry;
use super::{Row, fields};
use crate::read::scan::{self, is_filler, is_space};

const OPENING: [char; 3] = ['[', '{', '('];
const CLOSING: [char; 3] = [']', '}', ')'];

/// The rows that `text` has in brackets, and its other lines in their places. Gives nothing if
/// the board is not in brackets.
pub(super) fn rows(text: &str) -> Option<Vec<Row<'_>>> {
    let lists: Vec<&str> = innermost(text).collect();
    let is_long = |list: &&str| fields::row(list).fields.len() > 1;
    let is_framed = text.trim_start_matches(is_space).starts_with(OPENING);
    let has_long = lists.iter().any(is_long);
    if lists.is_empty() || !(has_long || is_framed && lists.len() > 1 || text.contains("[[")) {
        return None;
    }
    let is_per_cell = !has_long && !text.contains(',') && !text.contains("[[");
    let last_equals = text.rfind('=');
    let (mut rows, mut done) = (Vec::<Row>::new(), 0);
    for &list in &lists {
        let start = scan::offset(text, list);
        let before = &text[done..start];
        // The sizes in `int board[9][9]` are no rows.
        if has_long && !is_long(&list) && rows.is_empty() && last_equals > Some(start) {
            continue;
        }
        rows.extend(outside(before));
        match rows.last_mut() {
            Some(row) if is_per_cell && done > 0 && !before.contains(['\n', '\r']) => {
                row.fields.extend(fields::words(list));
            }
            _ if lists.len() == 1 && !text.contains("[[") => {
                rows.extend(
                    scan::words(list, |c| "\n\r;".contains(c))
                        .filter(|it| !it.chars().all(is_filler))
                        .map(fields::row),
                );
            }
            _ => rows.push(fields::row(list)),
        }
        done = start + list.len();
    }
    rows.extend(outside(&text[done..]));
    Some(rows)
}

/// What is in each pair of brackets that holds no other, if it is mostly cells.
fn innermost(text: &str) -> impl Iterator<Item = &str> {
    let lists = text.split(OPENING).skip(1).filter_map(|rest| Some(&rest[..rest.find(CLOSING)?]));
    lists.filter(|list| {
        let words = scan::words(list, |c| is_filler(c) || c == '\'');
        let cells = words.clone().filter(|word| Entry::of(word).is_some()).count();
        !list.is_empty() && 2 * cells >= words.count()
    })
}

/// The lines between two lists that hold more than punctuation.
fn outside(text: &str) -> impl Iterator<Item = Row<'_>> {
    let is_punctuation = |c| is_filler(c) || OPENING.contains(&c) || CLOSING.contains(&c);
    let lines = scan::lines(text).map(move |line| line.text.trim_matches(is_punctuation));
    lines.filter(|line| !line.is_empty()).map(fields::row)
}
