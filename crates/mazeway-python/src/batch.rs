//! Many shortest routes, as an array of their costs.

use std::time::{Duration, Instant};

use mazeway::ask::{self, Distance, Reporter};
use mazeway::planner::Cost;
use mazeway::report::Report;
use mazeway::{Cell, Progress, Rules};
use numpy::PyArray1;
use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;

use crate::arrays;
use crate::values::Value;
use crate::watch::Limits;
use crate::words::raised;

const PROGRESS_PERIOD: Duration = Duration::from_millis(100);

pub(crate) struct Answered<'py> {
    /// Up to the first query that is undecided.
    pub(crate) distances: Value<'py>,
    pub(crate) undecided: Option<Report>,
    /// The index of the first query with an end on a wall, and how many there are.
    pub(crate) on_walls: Option<(usize, usize)>,
}

/// Each query is four numbers, and its cells are on the grid.
pub(crate) fn answer<'py>(
    py: Python<'py>,
    reporter: &mut Reporter,
    queries: &[[u32; 4]],
    closest: bool,
    limits: &Limits,
) -> PyResult<Answered<'py>> {
    let ends = |query: &[u32; 4]| {
        let [row, col, to_row, to_col] = query.map(|number| number as usize);
        (Cell::new(row, col), Cell::new(to_row, to_col))
    };
    let mut distances = Distances::with_room(queries.len(), reporter.has_whole_totals())?;
    let (mut done, mut on_walls, mut due) = (0, None, Instant::now());
    let ended = limits.run(py, |budget, watch| {
        reporter.batch_distances(queries.iter().map(ends), closest, budget, |answers| {
            for answer in answers {
                if let Distance::BadEnd(_) = answer {
                    on_walls.get_or_insert((done, 0)).1 += 1;
                }
                distances.push(answer);
                done += 1;
            }
            if Instant::now() >= due || done == queries.len() {
                let mut progress = Progress::default();
                progress.done = Some(done as f64 / queries.len() as f64);
                watch.tell(&progress);
                due = Instant::now() + PROGRESS_PERIOD;
            }
            Ok::<_, ask::Error>(())
        })
    })?;
    let undecided = ended.map_err(raised)?.zip(queries.get(done).map(ends));
    let undecided =
        undecided.map(|(limit, (from, to))| Report::unasked(&Rules::between(from, to), limit));
    Ok(Answered { distances: distances.into_array(py)?, undecided, on_walls })
}

/// The answers of a batch, in the narrowest form that holds them.
enum Distances {
    Whole(Vec<i64>),
    Float(Vec<f64>),
    Huge(Vec<Option<Cost>>),
}

impl Distances {
    fn with_room(count: usize, is_whole: bool) -> PyResult<Self> {
        fn room<T>(count: usize) -> PyResult<Vec<T>> {
            let mut all = Vec::new();
            all.try_reserve_exact(count)
                .map_err(|error| PyMemoryError::new_err(error.to_string()))?;
            Ok(all)
        }
        if is_whole { room(count).map(Self::Whole) } else { room(count).map(Self::Float) }
    }

    fn push(&mut self, distance: Distance) {
        let cost = match (&mut *self, distance) {
            (Self::Whole(all), Distance::Moves(moves)) => return all.push(moves as i64),
            (_, Distance::Moves(moves)) => Some(moves.into()),
            (_, Distance::Cost(cost)) => Some(cost),
            (_, Distance::Unreachable | Distance::BadEnd(_)) => None,
        };
        match self {
            Self::Float(all) => all.push(cost.map_or(-1.0, |cost| cost.to_f64())),
            Self::Huge(all) => all.push(cost),
            Self::Whole(all) => {
                match cost.as_ref().map_or(Some(-1), |it| it.to_u64()?.try_into().ok()) {
                    Some(whole) => all.push(whole),
                    None => {
                        let earlier = all.iter().map(|&it| u64::try_from(it).ok().map(Cost::from));
                        *self = Self::Huge(earlier.chain([cost]).collect());
                    }
                }
            }
        }
    }

    fn into_array(self, py: Python<'_>) -> PyResult<Value<'_>> {
        match self {
            Self::Whole(all) => Ok(PyArray1::from_vec(py, all).into_any()),
            Self::Float(all) => Ok(PyArray1::from_vec(py, all).into_any()),
            Self::Huge(all) => arrays::integers(py, all.into_iter()),
        }
    }
}
