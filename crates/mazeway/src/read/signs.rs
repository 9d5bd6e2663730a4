//! What a file says of its ends, kept for questions that come later, when the walls may differ.

use serde::{Deserialize, Serialize};

use super::ends::{self, Ends};
use super::error::ReadError;
use super::message::{Note, words};
use super::options::{Options, Setting};
use super::reading::{Marks, Reading};
use crate::{Cell, Grid};

#[derive(Clone, Debug, Default)]
pub(crate) struct Signs {
    marks: Marks,
    doors: Option<Vec<Cell>>,
    /// The ends, and the symbols for them, that were given in reading.
    given: Options,
}

/// [`Signs`] as users store them, so the names stay as they are.
#[derive(Serialize, Deserialize)]
pub(crate) struct PackedSigns {
    start: Option<(usize, usize)>,
    goals: Vec<(usize, usize)>,
    doors: Option<Vec<(usize, usize)>>,
    /// For the start and the goal, why a question has to give it, if one has to.
    doubts: [Option<String>; 2],
}

impl Signs {
    pub(super) fn of(Reading { marks, doors, .. }: Reading, options: Options) -> Self {
        let Options { start, goal, from, to, .. } = options;
        let given = Options { start, goal, from, to, ..Options::default() };
        Self { marks: Marks { costs: None, ..marks }, doors, given }
    }

    pub(crate) fn marked(start: Option<Cell>, mut goals: Vec<Cell>) -> Self {
        goals.sort_unstable();
        goals.dedup();
        Self { marks: Marks { start, goals, ..Marks::default() }, ..Self::default() }
    }

    /// The ends in `grid`, for a question that adds its own to the options.
    pub(crate) fn ends(
        &self,
        grid: &Grid,
        add: impl FnOnce(Options) -> Options,
    ) -> Result<Ends, ReadError> {
        ends::needed(self.on(grid), &add(self.given.clone()))
    }

    /// Both ends or, failing that, the ones that are certain.
    pub(crate) fn shown(&self, grid: &Grid) -> (Option<Cell>, Vec<Cell>, Vec<Note>) {
        match ends::needed(self.on(grid), &self.given) {
            Ok(ends) => (ends.start(), ends.goals().to_vec(), ends.notes),
            Err(error) => {
                let start = self.given.from.or(self.marks.certain_start());
                let marked = self.marks.certain_goals();
                let goals = self.given.to.map_or_else(|| marked.to_vec(), |to| vec![to]);
                let note = Note::fact(words("an end is left out: ") + error.problem().draft());
                (start, goals, vec![note])
            }
        }
    }

    pub(crate) fn packed(&self) -> PackedSigns {
        let Self { marks, given, .. } = self;
        let pair = |cell: &Cell| (cell.row, cell.col);
        let start = given.from.or(marks.certain_start());
        let goals = given.to.as_ref().map_or(marks.certain_goals(), std::slice::from_ref);
        let doubt = |end, fault: &Option<ReadError>, symbol: &Option<String>| match fault {
            Some(fault) => Some(fault.message().to_owned()),
            None => symbol.as_ref().map(|_| format!("the {end}'s symbol is not in the maze")),
        };
        PackedSigns {
            start: start.as_ref().map(pair),
            goals: goals.iter().map(pair).collect(),
            doors: self.doors.as_ref().map(|doors| doors.iter().map(pair).collect()),
            doubts: [
                doubt("start", &marks.start_fault, &given.start).filter(|_| start.is_none()),
                doubt("goal", &marks.goal_fault, &given.goal).filter(|_| goals.is_empty()),
            ],
        }
    }

    pub(crate) fn unpacked(PackedSigns { start, goals, doors, doubts }: PackedSigns) -> Self {
        let cells = |pairs: Vec<(usize, usize)>| pairs.into_iter().map(Cell::from).collect();
        let fault =
            |cause, setting: Setting| ReadError::new(cause, words("give it with ") + setting);
        let [start_doubt, goal_doubt] = doubts;
        let mut signs = Self::marked(start.map(Cell::from), cells(goals));
        signs.marks.start_fault = start_doubt.map(|cause| fault(cause, Setting::From(None)));
        signs.marks.goal_fault = goal_doubt.map(|cause| fault(cause, Setting::To(None)));
        Self { doors: doors.map(cells), ..signs }
    }

    fn on<'a>(&'a self, grid: &'a Grid) -> ends::Evidence<'a> {
        ends::Evidence { grid, marks: &self.marks, doors: self.doors.as_deref() }
    }
}
