//! New puzzles: a random route with every cell a clue, and then each clue in a random order is
//! dropped unless that lets in a second solution.
//!
//! The search gives only that verdict, never a route or a time, so no change to its heuristics can
//! change a puzzle.

use super::error::Fault;
use super::search::Search;
use super::{Kind, Puzzle, PuzzleError, backbite};
use crate::model::{Answer, Budget, Cases, Cell, Grid, Limit, Meter, Progress, Random, Route};

/// A board too large for few clues keeps one cell in so many as a clue.
const CELLS_PER_CLUE: usize = 3;

/// Makes puzzles with exactly one solution. The same arguments give the same puzzle on every
/// machine, and in every release.
///
/// ```
/// use mazeway::{Budget, puzzle::{Generator, Kind}};
///
/// let budget = Budget::default();
/// let puzzle = Generator::new(Kind::Zip, 6, 6).wall_share(0.2).generate(7, &budget)?.found().unwrap();
/// assert!(puzzle.solve(&budget)?.found().unwrap().is_unique());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Generator {
    kind: Kind,
    rows: usize,
    cols: usize,
    clues: usize,
    wall_share: f64,
}

impl Generator {
    /// The most cells that a new puzzle may have.
    pub const MAX_CELLS: usize = 2500;
    /// Above so many cells, a third of them or more must be [clues](Generator::clues).
    pub const MAX_SPARSE_CELLS: usize = 400;

    /// Puzzles with no spare clue: without any one, there would be a second solution. A Zip always
    /// keeps its first and its last.
    pub fn new(kind: Kind, rows: usize, cols: usize) -> Self {
        Self { kind, rows, cols, clues: 0, wall_share: 0.0 }
    }

    /// Keeps at least so many clues, which makes a puzzle easier.
    pub fn clues(self, clues: usize) -> Self {
        Self { clues, ..self }
    }

    /// For a Zip: the chance of a wall between two cells, where the solution does not cross.
    pub fn wall_share(self, wall_share: f64) -> Self {
        Self { wall_share, ..self }
    }

    /// The puzzle for `seed`. The `budget` can only stop the work, so the answer is found or
    /// undecided, never impossible.
    ///
    /// # Errors
    /// If the size, the number of clues or the share of walls is out of range.
    pub fn generate(&self, seed: u64, budget: &Budget) -> Result<Answer<Puzzle>, PuzzleError> {
        let room = self.room()?;
        let (meter, mut random) = (Meter::start(budget), Random::new(seed));
        loop {
            match self.attempt(&room, &mut random, &meter) {
                Ok(puzzle) if puzzle.opens_like_a_size() => {}
                Ok(puzzle) => return Ok(Answer::Found(puzzle)),
                Err(limit) => return Ok(Answer::stopped_by(&meter, limit, ())),
            }
        }
    }

    /// The empty board, if the arguments are in range.
    fn room(&self) -> Result<Grid, Fault> {
        let Self { kind, rows, cols, clues, wall_share } = *self;
        let fits = rows.saturating_mul(cols) <= Self::MAX_CELLS;
        let room = fits.then(|| Grid::from_fn(rows, cols, |_| true).ok()).flatten();
        let room = room.ok_or(Fault::NewSize { rows, cols })?;
        let (cells, least) = (room.cells(), room.cells().div_ceil(CELLS_PER_CLUE));
        if clues > cells {
            Err(Fault::ManyClues { clues, cells })
        } else if cells > Self::MAX_SPARSE_CELLS && clues < least {
            Err(Fault::FewClues { least })
        } else if !(0.0..=1.0).contains(&wall_share) {
            Err(Fault::WallShare(wall_share))
        } else if wall_share > 0.0 && kind != Kind::Zip {
            Err(Fault::Walls)
        } else {
            Ok(room)
        }
    }

    fn attempt(&self, room: &Grid, random: &mut Random, meter: &Meter) -> Result<Puzzle, Limit> {
        let route = backbite::route(room, random, meter)?;
        let cells: Vec<Cell> = route.cells().collect();
        let grid = self.walled(room, &cells, random);
        let mut draft =
            Draft { kind: self.kind, grid, route, is_clue: vec![true; cells.len()], cells };

        let fixed_ends = usize::from(self.kind == Kind::Zip);
        let mut order: Vec<usize> = (fixed_ends..room.cells() - fixed_ends).collect();
        random.shuffle(&mut order);
        // If several clues can go together then each can in its turn, so batches only save time.
        let (mut untried, mut spare, mut size) =
            (&order[..], room.cells() - self.clues, order.len() / 4);
        while !untried.is_empty() && spare > 0 {
            let batch = &untried[..size.clamp(1, untried.len().min(spare))];
            let is_dropped = draft.drop_clues(batch, meter)?;
            if is_dropped {
                spare -= batch.len();
            }
            if is_dropped || batch.len() == 1 {
                untried = &untried[batch.len()..];
                // The last clues take the longest, so this runs ahead of the time.
                let done = 1.0 - untried.len() as f64 / order.len() as f64;
                meter.report(&Progress { done: Some(done), ..Progress::default() });
            }
            size = if is_dropped { batch.len() } else { batch.len() / 2 };
        }
        Ok(draft.puzzle())
    }

    /// `room` with walls that the route through `cells` does not cross.
    fn walled(&self, room: &Grid, cells: &[Cell], random: &mut Random) -> Grid {
        const STEPS: usize = 1 << 30;
        let mut times = vec![0; cells.len()];
        for (time, &cell) in cells.iter().enumerate() {
            times[room.index(cell)] = time;
        }
        room.clone().with_walls(|a, b| {
            let is_crossed = times[room.index(a)].abs_diff(times[room.index(b)]) == 1;
            !is_crossed && (random.below(STEPS) as f64) < self.wall_share * STEPS as f64
        })
    }
}

/// A puzzle whose only solution is `route`.
struct Draft {
    kind: Kind,
    grid: Grid,
    route: Route,
    /// Both by moves from the start.
    cells: Vec<Cell>,
    is_clue: Vec<bool>,
}

impl Draft {
    fn puzzle(&self) -> Puzzle {
        let times = (0..self.cells.len()).filter(|&time| self.is_clue[time]);
        let clues = times.zip(1..).map(|(time, rank)| match self.kind {
            Kind::Numbrix => (self.cells[time], time as u64 + 1),
            Kind::Zip => (self.cells[time], rank),
        });
        Puzzle { kind: self.kind, grid: self.grid.clone(), clues: clues.collect() }
    }

    /// Drops the clues at these `times` if the solution stays unique, and says whether it does.
    fn drop_clues(&mut self, times: &[usize], meter: &Meter) -> Result<bool, Limit> {
        times.iter().for_each(|&time| self.is_clue[time] = false);
        let cases = Cases::new(&self.grid, &self.puzzle().rules(), None);
        let cases = cases.expect("the route obeys its own clues");
        // A second solution must break the clue, or it would have been one before.
        let avoided = match (self.kind, times) {
            (Kind::Numbrix, &[time]) => Some((self.cells[time], time as u64)),
            _ => None,
        };
        let mut search = Search::new(&cases.problems[0], meter)?.apart_from(&self.route, avoided);
        let is_unique = search.next_route()?.is_none();
        times.iter().for_each(|&time| self.is_clue[time] = !is_unique);
        Ok(is_unique)
    }
}
