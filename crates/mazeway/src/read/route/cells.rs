//! A route written as its cells, or as its first cell and then its moves.

use super::WrittenRoute;
use super::moves::{self, unlabelled};
use crate::read::error::{ReadError, quoted};
use crate::read::message::Note;
use crate::read::scan::{self, Line};
use crate::{Cell, Direction, Flaw, Rules};

const HELP: &str = "give each cell as ROW,COL, counted from 0, with the start and the goal";

fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    let words = scan::words(text, |c| scan::is_filler(c) || "()[]{}'>→=:|".contains(c));
    // What is left of an arrow `->`.
    words.map(|word| word.trim_end_matches('-')).filter(|word| !word.is_empty())
}

/// Whether a word names the column, or the row.
fn names_column(word: &str) -> Option<bool> {
    let is = |names: &[&str]| names.iter().any(|name| name.eq_ignore_ascii_case(word));
    is(&["x", "c", "col", "column"]).then_some(true).or(is(&["y", "r", "row"]).then_some(false))
}

/// Whether a line begins with a cell.
pub(super) fn opens(line: Line) -> bool {
    let mut words =
        words(scan::opening(unlabelled(line.text), 64)).filter(|word| names_column(word).is_none());
    let is_number = |word: Option<&str>| word.and_then(scan::number).is_some();
    is_number(words.next()) && (is_number(words.next()) || line.text.trim_end().ends_with(','))
}

/// The start and the moves, in a line such as `2,3 RRD`.
fn start_and_moves(line: Line<'_>) -> Option<(Cell, Line<'_>)> {
    let mut words = words(unlabelled(line.text));
    let [row, col] = [(); 2].map(|()| words.next().and_then(scan::natural));
    let is_moves = |word: &&str| word.starts_with(char::is_alphabetic);
    let moves = words.next().filter(is_moves).filter(|_| words.all(|word| is_moves(&word)))?;
    Some((Cell::new(row?, col?), Line { text: scan::Source(line.text).onward(moves), ..line }))
}

/// How many routes follow the first line, if that is a whole one, as when routes are listed.
pub(super) fn other_routes<'a>(
    lines: impl Iterator<Item = Line<'a>> + Clone,
    rules: &Rules,
) -> usize {
    let numbers = |line: Line<'a>| words(line.text).filter_map(scan::natural);
    let first_cell = |line| Some(Cell::from(numbers(line).next().zip(numbers(line).nth(1))?));
    let last_cell = |line| {
        let all: Vec<usize> = numbers(line).collect();
        all.last_chunk().map(|&[row, col]| Cell::new(row, col))
    };
    let has_moves = lines.clone().nth(1).is_some()
        && lines.clone().all(opens)
        && lines.clone().any(|line| start_and_moves(line).is_some());
    // The lines of one route go on from each other.
    let restarts = || {
        let pairs = lines.clone().zip(lines.clone().skip(1));
        let is_apart = |(a, b): (Cell, Cell)| a.row.abs_diff(b.row).max(a.col.abs_diff(b.col)) != 1;
        let has_ends = |line| {
            rules.start().is_none_or(|start| first_cell(line) == Some(start))
                && rules.goal().is_none_or(|goal| last_cell(line) == Some(goal))
        };
        let is_fixed = rules.start().or(rules.goal()).is_some();
        lines.clone().all(has_ends)
            && lines.clone().any(|line| numbers(line).nth(2).is_some())
            && (is_fixed
                || pairs.filter_map(|(a, b)| last_cell(a).zip(first_cell(b))).any(is_apart))
    };
    if has_moves || restarts() { lines.count().saturating_sub(1) } else { 0 }
}

/// The lines from the first that [`opens`] on, and the one above it, which may name the columns.
pub(super) fn read<'a>(
    header: Option<Line>,
    lines: impl Iterator<Item = Line<'a>> + Clone,
    rules: &Rules,
) -> Result<WrittenRoute, ReadError> {
    if let Some((start, first)) = lines.clone().next().and_then(start_and_moves) {
        let moves = moves::read([first].into_iter().chain(lines.skip(1)))?;
        let flaw =
            rules.start().filter(|&from| from != start).map(|from| Flaw::elsewhere(start, from));
        return Ok(WrittenRoute { flaw, ..WrittenRoute::of_moves(start, moves) });
    }
    let (from, to) = (rules.start(), rules.goal());
    let words_of = |line: Line<'a>| words(unlabelled(line.text)).map(move |word| (line, word));
    let all = lines.flat_map(words_of);
    let header = header.filter(|line| words(line.text).all(|word| names_column(word).is_some()));
    let first_name = header
        .and_then(|line| words(line.text).next())
        .or(all.clone().next().map(|(_, word)| word));
    let is_column_first = first_name.and_then(names_column);
    let mut numbers = Vec::new();
    for (line, word) in all.clone().filter(|(_, word)| names_column(word).is_none()) {
        let whole = || scan::number(word).filter(|value| *value >= 0.0 && value.fract() == 0.0);
        let number = scan::natural(word).or_else(|| whole().map(|value| value as usize));
        numbers.push(number.ok_or_else(|| {
            line.error(word, format!("{} is not a row or column", quoted(word)), HELP)
        })?);
    }
    let (pairs, odd) = numbers.as_chunks::<2>();
    if let (Some((line, word)), [_]) = (all.last(), odd) {
        return Err(line.error(word, "the last cell has only one number", HELP));
    }
    let cells = |(is_swapped, base): (bool, usize)| {
        pairs.iter().map(move |pair| {
            let [a, b] = pair.map(|number| number.wrapping_sub(base));
            if is_swapped { Cell::new(b, a) } else { Cell::new(a, b) }
        })
    };
    // Another way of counting is believed only if it puts both ends right.
    let usual = (is_column_first == Some(true), 0);
    let ways = [usual, (!usual.0, 0), (usual.0, 1), (!usual.0, 1)];
    let fits = |way: &(bool, usize)| {
        let is_allowed = is_column_first != Some(false) || !way.0;
        is_allowed
            && from.is_some()
            && to.is_some()
            && cells(*way).next() == from
            && cells(*way).next_back() == to
    };
    let way = ways.into_iter().find(fits).unwrap_or(usual);
    let mut written = walk(cells(way).collect(), from);
    let order = if way.0 { "x and y" } else { "row and column" };
    let note = format!("read the cells of the route as {order}, counted from {}", way.1);
    written.notes.extend((way != usual).then(|| Note::guess(note)));
    Ok(written)
}

/// The moves from cell to cell, as far as those are neighbours.
pub(super) fn walk(mut cells: Vec<Cell>, start: Option<Cell>) -> WrittenRoute {
    let step = |at: Cell, next: Cell| Direction::ALL.into_iter().find(|&way| at.step(way) == next);
    let first = cells.first().copied().or(start).unwrap_or_default();
    let from = start.unwrap_or(first);
    let lacks_start = from.row.abs_diff(first.row).max(from.col.abs_diff(first.col)) == 1;
    let mut flaw = (first != from && !lacks_start).then(|| Flaw::elsewhere(first, from));
    cells.splice(..0, lacks_start.then_some(from));
    let mut moves = Vec::new();
    for (&at, &next) in cells.iter().zip(cells.iter().skip(1)) {
        match step(at, next) {
            _ if flaw.is_some() => break,
            Some(way) => moves.push(way),
            None => flaw = Some(Flaw::jump(moves.len() as u64 + 1, at, next)),
        }
    }
    let note = lacks_start.then(|| {
        Note::guess(format!("the route leaves out its start, {from}; took it to begin there"))
    });
    let notes = Vec::from_iter(note);
    WrittenRoute { cells: Some(cells), flaw, notes, ..WrittenRoute::of_moves(from, moves) }
}
