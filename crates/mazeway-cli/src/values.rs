//! The values of flags, from text. Each error says what a good value looks like.

use std::num::NonZeroU64;
use std::time::Duration;

use mazeway::Cell;
use mazeway::ask::End;
use mazeway::planner::{self, Movement, Weight};

type Parsed<T> = Result<T, &'static str>;

pub(crate) fn cell(text: &str) -> Parsed<Cell> {
    pair(text.trim().trim_start_matches(['(', '[']).trim_end_matches([')', ']']), &[','])
        .map(Cell::from)
        .ok_or("a cell is ROW,COL, counted from 0 at the top left, such as 3,12")
}

pub(crate) fn end(text: &str) -> Parsed<End> {
    match cell(text) {
        _ if is_any(text) => Ok(End::Any),
        Ok(cell) => Ok(End::At(cell)),
        Err(_) => Err("an end is ROW,COL, counted from 0 at the top left, such as 3,12; or `any`"),
    }
}

/// For a command that looks for no route.
pub(crate) fn fixed_end(text: &str) -> Parsed<Cell> {
    if is_any(text) { Err("only a route's end can be `any`; give ROW,COL") } else { cell(text) }
}

fn is_any(text: &str) -> bool {
    text.trim().eq_ignore_ascii_case("any")
}

/// A cell, and how many moves from the start it is pinned.
pub(crate) fn waypoint(text: &str) -> Parsed<(Cell, Option<u64>)> {
    let (place, pin) = text.split_once('@').map_or((text, None), |(place, pin)| (place, Some(pin)));
    let waypoint = cell(place).and_then(|cell| Ok((cell, pin.map(moves).transpose()?)));
    waypoint.or(Err("a waypoint is ROW,COL or ROW,COL@MOVES, counted from 0, such as 3,12@20"))
}

pub(crate) fn visit(text: &str) -> Parsed<Cell> {
    if text.contains('@') { Err("only --via puts a cell at a given move") } else { cell(text) }
}

pub(crate) fn routes(text: &str) -> Parsed<NonZeroU64> {
    text.trim().parse().or(Err("a number of routes is whole, and 1 or more"))
}

pub(crate) fn diagonal_cost(text: &str) -> Result<Weight, planner::Error> {
    weight(text, Movement::diagonal_cost, planner::Error::DiagonalCost)
}

pub(crate) fn turn_cost(text: &str) -> Result<Weight, planner::Error> {
    weight(text, Movement::turn_cost, planner::Error::TurnCost)
}

/// A number that `set` takes. `expected` says which those are.
fn weight(
    text: &str,
    set: fn(Movement, Weight) -> Result<Movement, planner::Error>,
    expected: planner::Error,
) -> Result<Weight, planner::Error> {
    match text.trim().parse() {
        Ok(weight) => set(Movement::default(), weight).map(|_| weight),
        Err(planner::Error::NotANumber) => Err(expected),
        Err(error) => Err(error),
    }
}

pub(crate) fn size(text: &str) -> Parsed<(usize, usize)> {
    pair(text, &['x', 'X', '×']).ok_or("a size is ROWSxCOLS, such as 21x41")
}

fn pair(text: &str, separators: &[char]) -> Option<(usize, usize)> {
    let (first, second) = text.split_once(separators)?;
    Some((first.trim().parse().ok()?, second.trim().parse().ok()?))
}

pub(crate) fn moves(text: &str) -> Parsed<u64> {
    text.trim().parse().or(Err("a length is a whole number of moves, from 0 to 2^64 - 1"))
}

/// No limit is [`Duration::MAX`].
pub(crate) fn seconds(text: &str) -> Parsed<Duration> {
    match text.trim().trim_end_matches('s').parse::<f64>() {
        Ok(0.0) => Ok(Duration::MAX),
        Ok(seconds) if seconds > 0.0 => {
            Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
        }
        _ => Err("a time is a number of seconds, such as 5 or 0.5, or 0 for no limit"),
    }
}

pub(crate) fn bytes(text: &str) -> Parsed<u64> {
    mazeway::ask::bytes(text)
        .ok_or("a size is a number above 0 and a unit, such as 512MiB, 4GiB or 500MB")
}

pub(crate) fn share(text: &str) -> Parsed<f64> {
    let (number, whole) = text.strip_suffix('%').map_or((text, 1.0), |number| (number, 100.0));
    let share = number.trim().parse::<f64>().ok().map(|number| number / whole);
    share.filter(|share| (0.0..=1.0).contains(share)).ok_or("a share is from 0 to 1, or 0% to 100%")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_time_of_zero_or_past_counting_is_no_limit() {
        assert_eq!(seconds("0.25"), Ok(Duration::from_millis(250)));
        for text in ["0", "1e300", "inf"] {
            assert_eq!(seconds(text), Ok(Duration::MAX), "{text}");
        }
    }
}
