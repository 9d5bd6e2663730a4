//! JSON that is more than a plain list of rows: an object with the grid among other keys, rows
//! with escapes, a flat list, a list of obstacles, or [`cells`] with four walls each.

mod cells;
mod lists;

use std::collections::BTreeMap;

use serde_json::value::RawValue;

use super::context::Context;
use super::stated::{self, Order, Stated};
use super::{brackets, costs};
use crate::read::choice::{Basis, Proposal};
use crate::read::error::{ReadError, quoted};
use crate::read::message::Note;
use crate::read::options::Options;
use crate::read::scan::{self, Source, is_space};

const HELP: &str = "give an object with the rows under one key, such as \
                    {\"maze\": [[0,1],[0,0]], \"start\": [0,0], \"goal\": [1,1]}";
/// How deep in objects the grid and the ends are looked for.
const MAX_DEPTH: usize = 3;
/// Of several lists, the grid is the one whose key comes first here.
const GRID_KEYS: [&str; 12] = [
    "maze",
    "grid",
    "map",
    "tiles",
    "cells",
    "layout",
    "board",
    "matrix",
    "data",
    "rows",
    "walls",
    "obstacles",
];
/// These come before them where costs are read.
const COST_KEYS: [&str; 3] = ["cost", "weight", "terrain"];
/// Keys whose lists are never the grid.
const OTHER_KEYS: [&str; 8] =
    ["path", "solution", "route", "visited", "moves", "directions", "tags", "legend"];
/// Under these keys, 1 or `true` is floor.
const FLOOR_KEYS: [&str; 4] = ["walkable", "passable", "open", "free"];

type Object<'a> = BTreeMap<String, &'a RawValue>;

/// `text` begins with a bracket. If it is a plain list or no JSON, it is left to [`brackets`].
pub(super) fn propose<'a>(
    source: Source<'a>,
    text: &'a str,
    options: &'a Options,
) -> Option<Vec<Proposal>> {
    let text = text.trim_end_matches(|c| is_space(c) || matches!(c, '`' | ';'));
    let mut file = File { source, options, keys: Vec::new(), stated: Stated::default() };
    if text.starts_with('[') {
        let is_json = || serde_json::from_str::<&RawValue>(text).is_ok();
        return (Form::of(text) != Some(Form::Rows) && is_json())
            .then(|| file.propose("", text))
            .flatten();
    }
    let object: Object = match serde_json::from_str(text) {
        Ok(object) => object,
        Err(_)
            if options.costs
                && let Some(text) = lists::with_null_for_constants(text) =>
        {
            return propose(Source(&text), &text, options).map(super::without_places);
        }
        Err(error) => return damaged(source, text, &error).map(refused),
    };
    file.gather(object, 1);
    // Whoever counts rows and columns gives the row first. A width and a height say nothing.
    file.stated.order = file.value(&["cols", "columns"]).map(|_| Order::RowCol);
    let proposals = file.grid().and_then(|(key, value)| {
        let unknown =
            || source.error(value, format!("the list under {} is no grid", quoted(&key)), HELP);
        file.propose(&key, value).ok_or_else(unknown)
    });
    Some(proposals.unwrap_or_else(refused))
}

/// An object with several keys in double quotes is meant as JSON.
fn damaged(source: Source, text: &str, error: &serde_json::Error) -> Option<ReadError> {
    text.matches("\":").nth(1)?;
    let line = text.split('\n').nth(error.line().saturating_sub(1))?;
    let place = &line[line.floor_char_boundary(error.column().saturating_sub(1))..];
    let reason = error.to_string();
    let reason = reason.split(" at line").next().unwrap_or_default();
    Some(source.error(
        place,
        format!("this is not valid JSON: {reason}"),
        "check that the file is whole",
    ))
}

fn refused(error: ReadError) -> Vec<Proposal> {
    vec![Proposal::new("JSON", Basis::Signature, Err(error))]
}

/// What a value looks like, by its opening.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Form {
    /// Lists of numbers or strings, or a string for each row, as they stand in the text.
    Rows,
    /// The same with escapes, or one string with line ends.
    Escaped,
    /// Objects or lists, one for each cell.
    Cells,
    Flat,
}

impl Form {
    fn of(value: &str) -> Option<Self> {
        let mut opening = value.chars().filter(|&c| !is_space(c));
        Some(match [(); 3].map(|()| opening.next()) {
            [Some('"'), ..] if value.contains("\\n") => Self::Escaped,
            [Some('['), Some('{'), _] | [Some('['), Some('['), Some('{' | '[')] => Self::Cells,
            [Some('['), Some('[' | '"'), _] if value.contains('\\') => Self::Escaped,
            [Some('['), Some('[' | '"'), _] => Self::Rows,
            [Some('['), Some(first), _] if first != ']' => Self::Flat,
            _ => return None,
        })
    }
}

struct File<'a> {
    source: Source<'a>,
    options: &'a Options,
    /// Every key that names no end, in lower case, with its value. Outer ones come first.
    keys: Vec<(String, &'a str)>,
    stated: Stated<'a>,
}

impl<'a> File<'a> {
    fn gather(&mut self, object: Object<'a>, depth: usize) {
        let mut inner = Vec::new();
        for (key, value) in object.into_iter().map(|(key, value)| (key, value.get())) {
            let end = stated::end_named(&key);
            if end.is_none() {
                self.stated.take_other(&key, value);
            }
            match end {
                Some(end) => self.stated.take_value(end, &key, value),
                None if value.starts_with('{') && depth < MAX_DEPTH => {
                    inner.extend(serde_json::from_str::<Object>(value))
                }
                None => self.keys.push((key.to_lowercase(), value)),
            }
        }
        inner.into_iter().for_each(|object| self.gather(object, depth + 1));
    }

    fn value(&self, names: &[&str]) -> Option<&'a str> {
        self.keys.iter().find(|(key, _)| names.contains(&key.as_str())).map(|&(_, value)| value)
    }

    /// The key and the value of the grid.
    fn grid(&self) -> Result<(String, &'a str), ReadError> {
        let names = COST_KEYS.iter().filter(|_| self.options.costs).chain(&GRID_KEYS);
        let rank = |key: &str| names.clone().position(|name| key.contains(name));
        let mut lists: Vec<_> = self
            .keys
            .iter()
            .filter(|(key, value)| {
                let is_likely = |form| {
                    form != Form::Flat || rank(key).is_some() && value.matches(',').nth(2).is_some()
                };
                Form::of(value).is_some_and(is_likely)
                    && !OTHER_KEYS.iter().any(|name| key.contains(name))
            })
            .collect();
        lists.sort_by_key(|(key, value)| {
            (rank(key).unwrap_or(usize::MAX), usize::MAX - value.len())
        });
        match lists[..] {
            [] => Err(ReadError::new("this JSON has no list of rows", HELP)),
            [(first, value), (second, _), ..] if self.options.costs && rank(second).is_some() => {
                let message =
                    format!("there are lists under {} and under {}", quoted(first), quoted(second));
                Err(self.source.error(value, message, "keep one grid of costs, with 0 for a wall"))
            }
            // A list of far fewer bytes is something else, such as a list of items.
            [(first, value), (second, other), ..]
                if rank(first) == rank(second) && 2 * other.len() > value.len() =>
            {
                let message = format!(
                    "the grid could be under {} or under {}",
                    quoted(first),
                    quoted(second)
                );
                Err(self.source.error(value, message, HELP))
            }
            [(key, value), ..] => Ok((key.clone(), value)),
        }
    }

    /// The user's options, or else what the file says of its symbols.
    fn options_for(&self, key: &str) -> Options {
        let symbol = self
            .value(&["wall"])
            .filter(|value| value.len() < 8)
            .map(|value| value.trim_matches('"'));
        let wall = symbol.or(FLOOR_KEYS.iter().any(|name| key.contains(name)).then_some("0"));
        let wall = wall.filter(|&wall| {
            let is_usual = wall == "#" || wall == if self.options.costs { "0" } else { "1" };
            self.options.walls.is_empty() && !is_usual
        });
        wall.into_iter().fold(self.options.clone(), Options::wall)
    }

    fn propose(&self, key: &str, value: &'a str) -> Option<Vec<Proposal>> {
        let options = self.options_for(key);
        let context = Context { source: self.source, options: &options, stated: &self.stated };
        let mut stated = self.stated.clone();
        let mut proposals = match Form::of(value)? {
            _ if let Some(found) = lists::obstacles(self, key, value) => {
                let found = match options.costs || !options.terrain.is_empty() {
                    true => Err(super::no_symbols("a list of obstacles", &options)),
                    false => found,
                };
                stated.order = found.as_ref().ok().map(|&(_, order)| order);
                vec![Proposal::new(
                    "a list of obstacles",
                    Basis::Signature,
                    found.map(|(reading, _)| reading),
                )]
            }
            Form::Rows => match brackets::rows(self.source, value) {
                Ok((rows, _)) => super::propose_for_list(context, rows),
                Err(error) => refused(error),
            },
            Form::Escaped => super::propose_for_own_text(&lists::unescaped(value)?, context),
            Form::Flat if options.costs => {
                let text = lists::folded(value, self.size()?)?;
                let context = Context { source: Source(&text), ..context };
                super::without_places(vec![costs::propose_for_items(context, text.lines(), false)])
            }
            Form::Flat => {
                super::propose_for_own_text(&lists::folded(value, self.size()?)?, context)
            }
            Form::Cells => cells::propose(value, context)?,
        };
        let note = (self.keys.len() > 1)
            .then(|| Note::fact(format!("read the grid under {}", quoted(key))));
        super::complete(&mut proposals, &stated, &Vec::from_iter(note));
        Some(proposals)
    }

    /// The rows and columns, where keys give them.
    fn size(&self) -> Option<[usize; 2]> {
        let side = |names: &[&str]| {
            let number = scan::number(self.value(names).or(self.value(&["size", "n"]))?)?;
            (number.fract() == 0.0 && number >= 1.0).then_some(number as usize)
        };
        Some([side(&["height", "rows", "h"])?, side(&["width", "cols", "columns", "w"])?])
    }
}
