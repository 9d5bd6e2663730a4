//! The public API of the release, commit 38ae6ff, as a program that uses all of it.
//!
//! If this file stops compiling, so does some user's program. A release adds to it, and nothing is
//! ever changed or taken out. Each function is called by a wrapper with the released signature, so
//! that a narrower argument, another result or a shorter lifetime is an error.

#![allow(dead_code, reason = "the compiler is the test")]

use std::collections::BTreeMap;
use std::error::Error as StdError;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::io::{self, Write};
use std::iter::Sum;
use std::ops::RangeInclusive;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::str::FromStr;
use std::time::Duration;

use mazeway::draw::Picture;
use mazeway::generate::{self, GenerateError, Generated, Kind};
use mazeway::read::{self, JudgeCase, JudgeCases, Maze, Options, Queries, Query, ReadError};
use mazeway::{
    Answer, Best, Budget, CancelToken, Cell, Count, Direction, Error, Flaw, Grid, Lengths, Limit,
    Progress, Reason, Route, Solver, Stopped,
};

/// What every released type but [`Budget`] is.
trait Usual: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Debug {}
impl<T: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Debug> Usual for T {}

/// What an `impl Trait` result was without saying so.
trait AutoTraits: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe {}
impl<T: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe> AutoTraits for T {}

macro_rules! implements {
    ($($type:ty: [$($bounds:tt)+];)+) => {$(
        const _: () = {
            const fn holds<T: $($bounds)+>() {}
            holds::<$type>()
        };
    )+};
}

/// `signature => function`: the function can be called as the signature says.
macro_rules! callable {
    ($(fn $(<$life:lifetime>)? ($($name:ident: $type:ty),*) -> $result:ty => $function:path;)+) => {$(
        const _: () = {
            fn call $(<$life>)? ($($name: $type),*) -> $result {
                $function($($name),*)
            }
        };
    )+};
}

/// `type { pattern } => fields`: the pattern is one of the type's, and binds values of these types.
macro_rules! fields {
    ($($type:ty { $pattern:pat } => $($field:ident: $field_type:ty),*;)+) => {$(
        const _: () = {
            #[allow(irrefutable_let_patterns)]
            fn take_apart(value: $type) {
                if let $pattern = value {
                    $(let _: $field_type = $field;)*
                }
            }
        };
    )+};
}

implements! {
    Answer<Route>: [Usual + Eq];
    Answer<Route, Best>: [Usual + Eq];
    Best: [Usual + Eq];
    Budget: [Send + Sync + Unpin + Clone + Debug + Default];
    CancelToken: [Usual + Default];
    Cell: [Usual + Copy + Default + Ord + Hash + Display + From<(usize, usize)>];
    Count: [Usual + Default + Ord + Hash + Display + From<u64> + for<'a> Sum<&'a Count>];
    Direction: [Usual + Copy + Ord + Hash + Display];
    Error: [Usual + Eq + StdError];
    Flaw: [Usual + Eq + StdError];
    Grid: [Usual + Eq];
    Lengths: [Usual + Eq];
    Limit: [Usual + Copy + Eq + Display];
    Progress: [Usual + Default + PartialEq];
    Reason: [Usual + Copy + Eq + Display];
    Route: [Usual + Eq + Hash + Display];
    Solver: [Usual];
    Stopped<Best>: [Usual + Eq];

    Picture<'static>: [Usual];

    GenerateError: [Usual + PartialEq + StdError];
    Generated: [Usual + Eq + Display];
    Kind: [Usual + Copy + PartialEq];

    JudgeCase: [Usual + Eq];
    JudgeCases<'static>: [Usual + Iterator<Item = Result<JudgeCase, ReadError>>];
    Maze: [Usual + Eq + FromStr<Err = ReadError>];
    Options: [Usual + Default];
    Queries<'static>: [Usual + Iterator<Item = Result<Query, ReadError>>];
    Query: [Usual + Copy + Eq];
    ReadError: [Usual + Eq + StdError];
}

type Runs = Vec<RangeInclusive<u64>>;

fields! {
    Best { Best { route, at_most, .. } } => route: Route, at_most: u64;
    Error { Error::Size { rows, cols, .. } } => rows: usize, cols: usize;
    Error { Error::OffGrid { cell, rows, cols, .. } } => cell: Cell, rows: usize, cols: usize;
    Error { Error::OnWall { cell, .. } } => cell: Cell;
    Lengths { Lengths { feasible, open, .. } } => feasible: Runs, open: Runs;
    Progress { Progress { best, at_most, .. } } => best: Option<u64>, at_most: Option<u64>;
    Progress { Progress { done, .. } } => done: Option<f64>;
    Reason { Reason::Parity { even, .. } } => even: bool;
    Reason { Reason::TooShort { shortest, .. } } => shortest: u64;
    Reason { Reason::TooLong { at_most, .. } } => at_most: u64;
    Reason { Reason::Spacing { shortest, step, .. } } => shortest: u64, step: u64;
    Stopped<Best> { Stopped { limit, partial, .. } } => limit: Limit, partial: Best;
    JudgeCase { JudgeCase { grid, moves, .. } } => grid: Grid, moves: Option<u64>;
    JudgeCase { JudgeCase { from, to, .. } } => from: Cell, to: Cell;
    Query { Query { from, to, line, .. } } => from: Cell, to: Cell, line: usize;
}

const CELLS: [Cell; 2] = [Cell { row: 0, col: 0 }, Cell::new(0_usize, 0_usize)];
const DIRECTIONS: [Direction; 4] = Direction::ALL;
const OPPOSITE: Direction = Direction::Up.opposite();
const MAX_CELLS: usize = Grid::MAX_CELLS;
const REASONS: [Reason; 2] = [Reason::Disconnected, Reason::Exhausted];
const KINDS: [Kind; 4] = [Kind::Random(0.5_f64), Kind::Perfect, Kind::Braided, Kind::Rooms];

/// `Answer` is closed, and asks nothing of what it holds.
fn answer<T, P>(answer: Answer<T, P>) -> Option<T> {
    let answer = match answer {
        Answer::Found(value) => Answer::<T, P>::Found(value),
        Answer::Impossible(reason) => Answer::Impossible(Reason::clone(&reason)),
        Answer::Undecided(stopped @ Stopped::<P> { .. }) => Answer::Undecided(stopped),
    };
    answer.found()
}

/// `Direction` is closed too.
fn direction(direction: Direction) {
    let (Direction::Up | Direction::Right | Direction::Down | Direction::Left) = direction;
}

type Asked<T, P = ()> = Result<Answer<T, P>, Error>;

callable! {
    fn(a: Budget, time: Duration) -> Budget => Budget::time;
    fn(a: Budget, bytes: u64) -> Budget => Budget::memory;
    fn(a: Budget, threads: usize) -> Budget => Budget::threads;
    fn(a: Budget, seed: u64) -> Budget => Budget::seed;
    fn(a: Budget, token: CancelToken) -> Budget => Budget::cancel_token;
    fn(a: Budget, f: impl Fn(&Progress) + Send + Sync + 'static) -> Budget => Budget::on_progress;
    fn() -> CancelToken => CancelToken::new;
    fn(a: &CancelToken) -> () => CancelToken::cancel;
    fn(a: &CancelToken) -> bool => CancelToken::is_cancelled;
    fn(a: &Count) -> Option<u128> => Count::to_u128;
    fn(a: &Flaw) -> Option<u64> => Flaw::bad_move;
    fn(a: &Lengths, moves: u64) -> Option<bool> => Lengths::has;

    fn(rows: usize, cols: usize, f: impl FnMut(Cell) -> bool) -> Result<Grid, Error> => Grid::from_fn;
    fn(a: Grid, f: impl FnMut(Cell, Cell) -> bool) -> Grid => Grid::with_walls;
    fn(a: &Grid) -> usize => Grid::rows;
    fn(a: &Grid) -> usize => Grid::cols;
    fn(a: &Grid, cell: impl Into<Cell>) -> bool => Grid::is_open;
    fn(a: &Grid, cell: impl Into<Cell>, direction: Direction) -> bool => Grid::can_move;

    fn(start: impl Into<Cell>, ways: impl IntoIterator<Item = Direction>) -> Route => Route::new;
    fn(a: &Route) -> u64 => Route::moves;
    fn(a: &Route) -> Cell => Route::start;
    fn(a: &Route) -> Cell => Route::end;
    fn(a: &Route) -> impl DoubleEndedIterator<Item = Direction> + ExactSizeIterator + AutoTraits
        => Route::directions;
    fn(a: &Route) -> impl Iterator<Item = Cell> + AutoTraits => Route::cells;
    fn(a: &Route, grid: &Grid, goal: impl Into<Cell>, moves: Option<u64>) -> Result<(), Flaw>
        => Route::check;

    fn(grid: &Grid) -> Solver => Solver::new;
    fn(a: &mut Solver, from: impl Into<Cell>, to: impl Into<Cell>) -> Result<Option<Route>, Error>
        => Solver::shortest;
    fn(a: &mut Solver, from: impl Into<Cell>, to: impl Into<Cell>) -> Result<Option<u64>, Error>
        => Solver::distance;
    fn(a: &mut Solver, from: impl Into<Cell>, goals: &[Cell]) -> Result<Option<Route>, Error>
        => Solver::nearest;
    fn(a: &mut Solver, from: impl Into<Cell>, to: impl Into<Cell>, moves: u64, budget: &Budget)
        -> Asked<Route> => Solver::exact;
    fn(a: &mut Solver, from: impl Into<Cell>, to: impl Into<Cell>, budget: &Budget)
        -> Asked<Route, Best> => Solver::longest;
    fn(a: &mut Solver, from: impl Into<Cell>, to: impl Into<Cell>, budget: &Budget)
        -> Asked<Lengths, Lengths> => Solver::lengths;
    fn(a: &mut Solver, from: impl Into<Cell>, to: impl Into<Cell>, budget: &Budget)
        -> Asked<Count> => Solver::count;
    fn(a: &mut Solver, from: impl Into<Cell>, to: impl Into<Cell>, moves: u64, budget: &Budget)
        -> Asked<Count> => Solver::count_exact;
    fn(a: &mut Solver, from: impl Into<Cell>, to: impl Into<Cell>, budget: &Budget)
        -> Asked<BTreeMap<u64, Count>> => Solver::count_by_length;

    fn(grid: &Grid, start: impl Into<Cell>, goal: impl Into<Cell>) -> Picture<'_> => Picture::new;
    fn<'a>(a: Picture<'a>, route: &'a Route) -> Picture<'a> => Picture::route;
    fn(a: &Picture, out: impl Write) -> io::Result<()> => Picture::write_svg;

    fn(kind: Kind, rows: usize, cols: usize, seed: u64) -> Result<Generated, GenerateError>
        => generate::maze;
    fn(size: Option<(usize, usize)>, seed: u64) -> Result<String, GenerateError>
        => generate::labyrinth;
    fn(size: Option<(usize, usize)>, cases: usize, seed: u64)
        -> Result<impl Display + AutoTraits, GenerateError> => generate::tempter;
    fn(a: &Generated) -> &Grid => Generated::grid;
    fn(a: &Generated) -> Cell => Generated::start;
    fn(a: &Generated) -> Cell => Generated::goal;

    fn(bytes: &[u8], options: &Options) -> Result<Maze, ReadError> => read::maze;
    fn(bytes: &[u8], options: &Options) -> Result<(Grid, Vec<String>), ReadError> => read::grid;
    fn(bytes: &[u8]) -> Result<Vec<Direction>, ReadError> => read::directions;
    fn(bytes: &[u8]) -> JudgeCases<'_> => read::labyrinth;
    fn(bytes: &[u8]) -> JudgeCases<'_> => read::tempter;
    fn<'a>(bytes: &'a [u8], grid: &Grid) -> Queries<'a> => read::queries;
    fn(opening: &[u8]) -> bool => read::is_junk;
    fn<'a>(a: &'a JudgeCases) -> &'a [String] => JudgeCases::notes;
    fn<'a>(a: &'a Queries) -> &'a [String] => Queries::notes;
    fn(a: &Maze) -> &Grid => Maze::grid;
    fn(a: &Maze) -> Cell => Maze::start;
    fn(a: &Maze) -> &[Cell] => Maze::goals;
    fn(a: &Maze) -> &[String] => Maze::notes;
    fn(a: Options, symbol: impl Into<String>) -> Options => Options::wall;
    fn(a: Options, symbol: impl Into<String>) -> Options => Options::start;
    fn(a: Options, symbol: impl Into<String>) -> Options => Options::goal;
    fn(a: Options, cell: impl Into<Cell>) -> Options => Options::from;
    fn(a: Options, cell: impl Into<Cell>) -> Options => Options::to;
    fn(a: &ReadError) -> &str => ReadError::message;
    fn(a: &ReadError) -> &str => ReadError::help;
    fn(a: &ReadError) -> Option<usize> => ReadError::line;
    fn(a: &ReadError) -> Option<usize> => ReadError::column;
    fn(a: &ReadError) -> Option<(&str, usize)> => ReadError::excerpt;
}

#[cfg(feature = "pictures")]
callable! {
    fn(a: &Picture, out: impl Write) -> io::Result<()> => Picture::write_png;
}

#[test]
fn constants_and_discriminants_keep_their_values() {
    use Direction::{Down, Left, Right, Up};
    assert_eq!(DIRECTIONS, [Up, Right, Down, Left]);
    assert_eq!(DIRECTIONS.map(|direction| direction as u8), [0, 1, 2, 3]);
    assert_eq!([Limit::Time, Limit::Memory, Limit::Cancelled].map(|limit| limit as u8), [0, 1, 2]);
    assert_eq!(MAX_CELLS, 1 << 28);
}

// Added since: the traits that users may rely on, which a new field could take away unnoticed.
implements! {
    mazeway::Conflict: [Usual + Copy + Eq + Display];
    mazeway::Routes: [Send + Sync + Debug];
    mazeway::Ruled<'static>: [Send + Sync + Debug];
    mazeway::Rules: [Usual + Eq + Hash];
    mazeway::Sampler: [Send + Sync + Debug];
    mazeway::SoFar: [Usual + Eq];
    mazeway::Waypoint: [Usual + Copy + Eq + Hash];
    mazeway::planner::Cost: [Usual + Default + Ord + Hash + Display + From<u64>];
    mazeway::planner::Diagonals: [Usual + Copy + Eq + Hash];
    mazeway::planner::Error: [Usual + Eq + StdError + From<Error>];
    mazeway::planner::Field: [Usual];
    mazeway::planner::Flaw: [Usual + Eq + StdError];
    mazeway::planner::Movement: [Usual + Copy + Default + Eq];
    mazeway::planner::Planner: [Usual];
    mazeway::planner::PricedRoute: [Usual + Eq + Hash];
    mazeway::planner::Terrain: [Usual + for<'a> From<&'a Grid>];
    mazeway::planner::Weight: [Usual + Copy + Default + FromStr];
    mazeway::puzzle::Filled<'static>: [Usual + Display];
    mazeway::puzzle::Generator: [Usual + PartialEq];
    mazeway::puzzle::Kind: [Usual + Copy + Eq + Hash + Display];
    mazeway::puzzle::Puzzle: [Usual + Eq + Display];
    mazeway::puzzle::PuzzleError: [Usual + PartialEq + StdError];
    mazeway::puzzle::Solutions: [Usual + Eq];
    mazeway::write::Text<'static>: [Usual + Display];
    read::Ends: [Usual + Eq];
    read::Layout: [Usual];
    read::Message: [Usual + Eq + Display];
    read::Note: [Usual + Eq + Display];
    read::Setting: [Usual + Eq + Display];
    read::WrittenPuzzle: [Usual];
    read::WrittenRoute: [Usual];
}
