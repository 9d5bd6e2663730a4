//! Choosing the ends: the user's, else the marks, else two gaps in the border, else the corners.

mod gaps;

use super::error::{ReadError, quoted};
use super::message::{Note, words};
use super::options::{Options, Setting};
use super::reading::{Marks, Reading};
use crate::{Cell, Grid};
use gaps::Gap;

/// The ends that a question needs, from [`Layout::ends`](super::Layout::ends).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ends {
    start: Option<Cell>,
    goals: Vec<Cell>,
    pub(super) notes: Vec<Note>,
}

impl Ends {
    /// Where routes start, unless [`Options::any_start`] is set.
    pub fn start(&self) -> Option<Cell> {
        self.start
    }

    /// Where routes may end, in reading order: at least one cell, or none with
    /// [`Options::any_goal`].
    pub fn goals(&self) -> &[Cell] {
        &self.goals
    }

    /// What was skipped or assumed in reading the maze and finding its ends.
    pub fn remarks(&self) -> &[Note] {
        &self.notes
    }
}

/// What the ends are chosen from.
#[derive(Clone, Copy)]
pub(super) struct Evidence<'a> {
    pub(super) grid: &'a Grid,
    pub(super) marks: &'a Marks,
    pub(super) doors: Option<&'a [Cell]>,
}

impl<'a> From<&'a Reading> for Evidence<'a> {
    fn from(Reading { grid, marks, doors, .. }: &'a Reading) -> Self {
        Self { grid, marks, doors: doors.as_deref() }
    }
}

/// Open cells, and a note if either end had to be assumed.
pub(super) struct BothEnds {
    pub(super) start: Cell,
    pub(super) goals: Vec<Cell>,
    pub(super) note: Option<Note>,
}

/// What a question needs of an end.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Need {
    Nothing,
    AnyCell,
    OpenCell,
}

/// Both ends, whatever the question needs: they are evidence for or against a reading.
pub(super) fn choose(reading: &Reading, options: &Options) -> Result<BothEnds, ReadError> {
    let Ends { start, goals, mut notes } = find(reading.into(), options, [Need::OpenCell; 2])?;
    Ok(BothEnds { start: start.expect("an end that is needed is found"), goals, note: notes.pop() })
}

pub(super) fn needed(evidence: Evidence, options: &Options) -> Result<Ends, ReadError> {
    let need = |is_free, otherwise| if is_free { Need::Nothing } else { otherwise };
    let goal = if options.allows_blocked_goal { Need::AnyCell } else { Need::OpenCell };
    let [is_start_free, is_goal_free] = options.is_free;
    find(evidence, options, [need(is_start_free, Need::OpenCell), need(is_goal_free, goal)])
}

fn find(evidence: Evidence, options: &Options, needs: [Need; 2]) -> Result<Ends, ReadError> {
    let marks = evidence.marks;
    let goal = marks.goals.first().copied();
    let found = [
        End::START.given(options.from, &options.start, marks.start, marks.start_fault.as_ref()),
        End::GOAL.given(options.to, &options.goal, goal, marks.goal_fault.as_ref()),
    ];
    let mut ends = [None; 2];
    for (index, found) in found.into_iter().enumerate() {
        // An end that is not needed still shows which gap is left for the other.
        ends[index] = if needs[index] == Need::Nothing { found.unwrap_or(None) } else { found? };
    }
    for ((cell, need), end) in ends.into_iter().zip(needs).zip([End::START, End::GOAL]) {
        if let Some(cell) = cell.filter(|&cell| !need.is_met_by(cell, evidence.grid))
            && let Err(error) = evidence.grid.checked_end(cell)
        {
            let what = if need == Need::OpenCell { "an open cell" } else { "a cell" };
            let help = words(format!("give {what} with ")) + (end.by_cell)(None);
            return Err(ReadError::new(error.to_string(), help + ", counted from 0"));
        }
    }
    let is_missing = [0, 1].map(|index| ends[index].is_none() && needs[index] != Need::Nothing);
    let mut notes = Vec::new();
    if is_missing.contains(&true) {
        let note;
        (ends, note) = assume(evidence, ends, needs)?;
        notes.push(note);
    }
    let goals = match needs[1] {
        Need::Nothing => Vec::new(),
        _ if options.to.is_some() || goal.is_none() => Vec::from_iter(ends[1]),
        _ => marks.goals.clone(),
    };
    Ok(Ends { start: ends[0].filter(|_| needs[0] != Need::Nothing), goals, notes })
}

impl Need {
    fn is_met_by(self, cell: Cell, grid: &Grid) -> bool {
        match self {
            Self::Nothing => true,
            Self::AnyCell => grid.contains(cell),
            Self::OpenCell => grid.is_open(cell),
        }
    }
}

/// How messages speak of one end.
struct End {
    name: &'static str,
    corner: &'static str,
    by_cell: fn(Option<Cell>) -> Setting,
    by_symbol: fn(Option<String>) -> Setting,
}

impl End {
    const START: Self = Self {
        name: "start",
        corner: "top left",
        by_cell: Setting::From,
        by_symbol: Setting::Start,
    };
    const GOAL: Self = Self {
        name: "goal",
        corner: "bottom right",
        by_cell: Setting::To,
        by_symbol: Setting::Goal,
    };

    fn given(
        &self,
        chosen: Option<Cell>,
        symbol: &Option<String>,
        mark: Option<Cell>,
        fault: Option<&ReadError>,
    ) -> Result<Option<Cell>, ReadError> {
        match (chosen, fault, symbol) {
            (Some(cell), ..) => Ok(Some(cell)),
            (_, Some(fault), _) => Err(fault.clone()),
            (.., Some(symbol)) if mark.is_none() => Err(ReadError::new(
                format!("no cell has the {} symbol {}", self.name, quoted(symbol)),
                words("correct ") + (self.by_symbol)(None) + ", or give " + (self.by_cell)(None),
            )),
            _ => Ok(mark),
        }
    }
}

fn assume(
    evidence: Evidence,
    given: [Option<Cell>; 2],
    needs: [Need; 2],
) -> Result<([Option<Cell>; 2], Note), ReadError> {
    let grid = evidence.grid;
    let corners = [Cell::new(0, 0), Cell::new(grid.rows() - 1, grid.cols() - 1)];
    let mut gaps = match evidence.doors {
        Some(doors) => doors.iter().take(3).map(|&door| Gap::at(door)).collect(),
        None => gaps::in_border(grid),
    };
    gaps.sort_unstable();
    let (mut ends, mut said) = (given, Vec::new());
    let is_settled = [0, 1].map(|index| given[index].is_some() || needs[index] == Need::Nothing);
    for (index, end) in [End::START, End::GOAL].iter().enumerate() {
        if is_settled[index] {
            continue;
        }
        let other = given[1 - index];
        let is_taken = |gap: Gap| other.is_some_and(|cell| gap.contains(cell));
        let gap = match gaps[..] {
            [_, _] => Some(gaps[if is_taken(gaps[index]) { 1 - index } else { index }]),
            // The one way out, where the corner is no use.
            [only] if is_settled[1 - index] && !is_taken(only) && !grid.is_open(corners[index]) => {
                Some(only)
            }
            _ => None,
        };
        let cell = *ends[index].insert(gap.map_or(corners[index], Gap::middle));
        if !needs[index].is_met_by(cell, grid) {
            let End { name, corner, .. } = end;
            return Err(ReadError::new(
                format!("no {name} is marked, and the {corner} cell is a wall"),
                match needs[1 - index] {
                    Need::Nothing => words("give it with ") + (end.by_cell)(None),
                    _ => {
                        words("give the ends with ")
                            + Setting::From(None)
                            + " and "
                            + Setting::To(None)
                            + ", or mark them S and D"
                    }
                },
            )
            .suggesting(suggestion(evidence, is_settled)));
        }
        let place = if gap.is_some() { "a gap in the border" } else { end.corner };
        said.push(
            words(if said.is_empty() { "" } else { " and " })
                + (end.by_cell)(Some(cell))
                + format!(" ({place})"),
        );
    }
    let missing = match is_settled {
        [false, false] => "no ends are",
        [false, _] => "no start is",
        _ => "no goal is",
    };
    let opening = words(format!("{missing} marked; assuming "));
    Ok((ends, Note::guess(said.into_iter().fold(opening, |note, part| note + part))))
}

/// Another reading if there is a likely one, else the first and the last open cell as the ends.
fn suggestion(evidence: Evidence, is_settled: [bool; 2]) -> Vec<Setting> {
    if !evidence.marks.suggestion.is_empty() {
        return evidence.marks.suggestion.clone();
    }
    let open = || evidence.grid.open_plane().ones().map(|at| evidence.grid.cell(at));
    let ends = [
        open().next().map(|cell| Setting::From(Some(cell))),
        open().last().map(|cell| Setting::To(Some(cell))),
    ];
    ends.into_iter()
        .zip(is_settled)
        .filter_map(|(end, is_settled)| end.filter(|_| !is_settled))
        .collect()
}
