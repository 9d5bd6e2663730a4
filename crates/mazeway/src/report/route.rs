//! A report's route, as cells, as text and in a picture.

use std::fmt::{self, Display};

use super::{Question, Report, Verdict};
use crate::draw::Picture;
use crate::model::{Cell, Grid, Route};

/// A route in the form in which it can be given.
#[derive(Clone, Debug)]
pub(super) enum Course {
    Moves(Route),
    /// For a route that may have diagonal moves, which have no letters. There is at least one cell.
    Cells(Vec<Cell>),
}

impl Course {
    pub(super) fn moves(&self) -> u64 {
        match self {
            Self::Moves(route) => route.moves(),
            Self::Cells(cells) => cells.len() as u64 - 1,
        }
    }
}

impl Report {
    /// The route to show: the answer, the best so far, or the good part of one that was checked.
    /// Where diagonal moves are allowed, or its cost was checked, there are only its [`cells`](Report::cells).
    pub fn route(&self) -> Option<&Route> {
        match &self.course {
            Some(Course::Moves(route)) => Some(route),
            _ => None,
        }
    }

    /// The cells of the route to show, or none.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        let listed = match &self.course {
            Some(Course::Cells(cells)) => &cells[..],
            _ => &[],
        };
        self.route().into_iter().flat_map(Route::cells).chain(listed.iter().copied())
    }

    /// The start and the goal. A free end is that of the route, if there is one that was not cut
    /// short by a bad move.
    pub fn ends(&self) -> [Option<Cell>; 2] {
        let is_whole = !matches!(self.verdict, Verdict::Invalid { bad_move: Some(_), .. });
        [
            self.rules.start().or_else(|| self.cells().next()),
            self.rules.goal().or_else(|| self.cells().last().filter(|_| is_whole)),
        ]
    }

    /// The route that was found, without a last line end: as [`Report::route_line`] has it, but
    /// with a line for each cell.
    pub fn route_text(&self) -> Option<impl Display> {
        self.written('\n')
    }

    /// The route that was found, on one line: a letter for each move, after `ROW,COL` and a space if
    /// the start is free. After [`Report::with_cells`], or where diagonal moves are allowed, it is
    /// `ROW,COL` for each cell.
    pub fn route_line(&self) -> Option<impl Display> {
        self.written(' ')
    }

    /// The maze that was asked about, with the ends, the cells that had to be passed, and the route;
    /// or with the distances, as a heat map; or a puzzle's answer sheet.
    pub fn picture<'a>(&'a self, grid: &'a Grid) -> Picture<'a> {
        if let Question::Puzzle(solved) = &self.question {
            return solved.picture(self.route());
        }
        if let Question::Distances { starts, field } = &self.question {
            let maze = Picture::unmarked(grid).starts(starts.iter().copied());
            return field.iter().fold(maze, Picture::distances);
        }
        let [start, goal] = self.ends();
        let maze = Picture::unmarked(grid).starts(start).goals(goal).stops(&self.rules);
        let maze = maze.missed_goals(self.missed_goals.iter().copied());
        match &self.course {
            Some(Course::Moves(route)) => maze.route(route),
            Some(Course::Cells(_)) => maze.cells(self.cells()),
            None => maze,
        }
    }

    /// The route that is the answer. One that was checked is part of the question.
    pub(super) fn found_course(&self) -> Option<&Course> {
        self.course.as_ref().filter(|_| !matches!(self.question, Question::Check))
    }

    fn written(&self, between_cells: char) -> Option<impl Display> {
        let course = self.found_course()?;
        Some(fmt::from_fn(move |f| match course {
            Course::Moves(route) if !self.has_cells => {
                if self.rules.start().is_none() {
                    write!(f, "{} ", route.start())?;
                }
                route.fmt(f)
            }
            _ => {
                let mut cells = self.cells();
                cells.next().iter().try_for_each(|first| write!(f, "{first}"))?;
                cells.try_for_each(|cell| write!(f, "{between_cells}{cell}"))
            }
        }))
    }
}
