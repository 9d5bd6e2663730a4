//! What a user says about a route: its ends and its rules.

use super::{Error, first_given};
use crate::model::{Cell, Rules};
use crate::read::{Ends, Note, Options, Setting, words};

pub(super) const CLOSEST: Setting = Setting::Named("closest");
const LOOP: Setting = Setting::Named("loop");

/// One end of a question.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum End {
    /// As the maze marks it, or else as a reader assumes it.
    #[default]
    Marked,
    /// This cell.
    At(Cell),
    /// It is free, or not needed.
    Any,
}

impl From<Option<Cell>> for End {
    fn from(cell: Option<Cell>) -> Self {
        cell.map_or(Self::Marked, Self::At)
    }
}

/// [`Rules`] as they were given, before the maze has had its say on the ends.
#[derive(Clone, Debug, Default)]
pub struct Request {
    /// The start.
    pub from: End,
    /// The goal.
    pub to: End,
    /// Cells to pass in order, some of them so many moves from the start.
    pub via: Vec<(Cell, Option<u64>)>,
    /// Cells to pass in any order.
    pub visit: Vec<Cell>,
    /// Whether every open cell must be passed.
    pub cover: bool,
    /// Whether the last move returns to the start.
    pub is_loop: bool,
    /// Whether a shortest route goes as near as it can to a goal that is cut off or a wall.
    pub closest: bool,
}

impl Request {
    /// Refuses options that clash, with each other or with the one that the maze is `priced_by`.
    pub fn check(&self, priced_by: Option<Setting>) -> Result<(), Error> {
        let clash = |first, second, why: &str| {
            Err(Error::question(words("") + first + " cannot be used with " + second + ": " + why))
        };
        match (priced_by.or(self.closest.then_some(CLOSEST)), self.rule()) {
            (Some(price), Some(rule)) => clash(
                price,
                rule,
                "under rules, a route goes up, down, left or right to a cell that it can reach, \
                 and every move costs 1",
            ),
            _ if self.is_loop && self.to != End::Marked => {
                clash(LOOP, Setting::Named("to"), "a loop ends at its start")
            }
            _ if self.is_loop && self.from == End::Any => {
                clash(LOOP, Setting::AnyStart, "it needs a fixed start")
            }
            _ => Ok(()),
        }
    }

    /// `options` with these ends. They are evidence for or against a reading, so a file that is
    /// read for one question is best read with them.
    pub fn added_to(&self, options: Options) -> Options {
        let options = match self.from {
            End::Marked => options,
            End::At(cell) => options.from(cell),
            End::Any => options.any_start(),
        };
        let options = match self.to {
            End::Marked if !self.is_loop => options,
            End::At(cell) => options.to(cell),
            End::Marked | End::Any => options.any_goal(),
        };
        if self.closest { options.allow_blocked_goal() } else { options }
    }

    /// An option that asks for more than a route between two cells, if one was given.
    fn rule(&self) -> Option<Setting> {
        first_given([
            (Setting::Named("via"), !self.via.is_empty()),
            (Setting::Named("visit"), !self.visit.is_empty()),
            (Setting::Named("cover"), self.cover),
            (LOOP, self.is_loop),
            (Setting::AnyStart, self.from == End::Any),
            (Setting::AnyGoal, self.to == End::Any),
        ])
    }
}

/// A [`Request`] whose ends are settled.
#[derive(Clone, Debug)]
pub struct Posed {
    pub(super) request: Request,
    pub(super) ends: Ends,
}

impl Posed {
    /// What was assumed of the ends.
    pub fn notes(&self) -> &[Note] {
        self.ends.remarks()
    }

    /// The rules, for a question that takes one goal or none.
    pub fn rules(&self) -> Result<Rules, Error> {
        match self.ends.goals() {
            goals @ [first, _, ..] => {
                let many = format!("the maze has {} goals; pick one, as with ", goals.len());
                Err(Error::question(words(many) + Setting::To(Some(*first))))
            }
            goals => Ok(self.towards(goals.first().copied())),
        }
    }

    /// The start, if the request is for no more than a route from there to one of the goals.
    pub(super) fn plain_start(&self) -> Option<Cell> {
        self.ends.start().filter(|_| self.request.rule().is_none())
    }

    /// The rules for each goal.
    pub(super) fn choices(&self) -> Vec<Rules> {
        match self.ends.goals() {
            [] => vec![self.towards(None)],
            goals => goals.iter().map(|&goal| self.towards(Some(goal))).collect(),
        }
    }

    fn towards(&self, goal: Option<Cell>) -> Rules {
        let Request { via, visit, cover, is_loop, .. } = &self.request;
        let rules = match self.ends.start() {
            Some(start) if *is_loop => Rules::round(start),
            start => Rules::with_ends(start, goal),
        };
        let rules = via.iter().fold(rules, |rules, &(cell, moves)| match moves {
            Some(moves) => rules.via_at(cell, moves),
            None => rules.via(cell),
        });
        let rules = visit.iter().copied().fold(rules, Rules::visit);
        if *cover { rules.cover() } else { rules }
    }
}
