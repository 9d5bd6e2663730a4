//! Files as boards.

use mazeway::ask::{End, Request};
use mazeway::planner::Weight;
use mazeway::read::{self, Layout, Options, ReadError};
use serde::{Deserialize, Serialize};

use crate::board::Board;
use crate::puzzle::{Kind, Puzzle};
use crate::refusal::{Note, Refusal};
use crate::wire::{Bytes, Place, place, typed};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct MazeJob {
    bytes: Bytes,
    /// The picture of a ROS map.
    #[cfg(feature = "decoders")]
    named: Option<Bytes>,
    reading: Reading,
    any_start: bool,
    any_goal: bool,
    closest: bool,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Reading {
    walls: Vec<String>,
    start: String,
    goal: String,
    costs: bool,
    terrain: Vec<(String, String)>,
    light_walls: bool,
    size: Option<(usize, usize)>,
    from: Option<Place>,
    to: Option<Place>,
}

#[derive(Serialize)]
pub(crate) struct ReadMaze {
    board: Board,
    starts: Vec<Place>,
    goals: Vec<Place>,
    notes: Vec<Note>,
    /// Why an end is left out. Seeing the maze is how one finds it.
    doubt: Option<Refusal>,
}

impl Reading {
    fn options(&self) -> Result<Options, Refusal> {
        let given = |symbol| Some(symbol).filter(|symbol: &&String| !symbol.is_empty()).into_iter();
        let mut options = self.walls.iter().fold(Options::default(), Options::wall);
        options = given(&self.start).fold(options, Options::start);
        options = given(&self.goal).fold(options, Options::goal);
        for (symbol, cost) in &self.terrain {
            let expected = "“Costs of symbols” are written as ~=5";
            let cost: Weight = typed(cost, expected)?.ok_or_else(|| Refusal::of(expected))?;
            options = options.terrain(symbol, cost);
        }
        options = if self.costs { options.costs() } else { options };
        options = if self.light_walls { options.light_walls() } else { options };
        Ok(self.size.into_iter().fold(options, |options, (rows, cols)| options.size(rows, cols)))
    }
}

pub(crate) fn plain_maze(job: MazeJob) -> Result<Option<ReadMaze>, Refusal> {
    let bytes = job.bytes.0.to_vec();
    let read = || maze(&job, |options| read::plain_layout(&bytes, &options));
    (!read::needs_decoder(&bytes)).then(read).transpose()
}

#[cfg(feature = "decoders")]
pub(crate) fn decoded_maze(job: MazeJob) -> Result<ReadMaze, Refusal> {
    let bytes = job.bytes.0.to_vec();
    let named = match (read::named_file(&bytes), &job.named) {
        (Some(name), None) => return Err(Refusal::needing(name)),
        (name, named) => name.and(named.as_ref()).map(|it| it.0.to_vec()),
    };
    let with_named = |options| named.into_iter().fold(options, Options::named_file);
    maze(&job, |options| read::decoded_layout(&bytes, &with_named(options)))
}

fn maze(
    job: &MazeJob,
    read: impl FnOnce(Options) -> Result<Layout, ReadError>,
) -> Result<ReadMaze, Refusal> {
    let Reading { from, to, .. } = &job.reading;
    let end = |is_free, given: &Option<Place>| match given {
        None if is_free => End::Any,
        given => given.map(Into::into).into(),
    };
    let (from_end, to_end) = (end(job.any_start, from), end(job.any_goal, to));
    let request =
        Request { from: from_end, to: to_end, closest: job.closest, ..Request::default() };
    let layout = read(request.added_to(job.reading.options()?))?;
    Board::admit(layout.grid().rows(), layout.grid().cols())?;
    let board = match layout.has_costs() {
        true => Board::with_costs(&layout.terrain()?)?,
        false => Board::of(layout.grid())?,
    };
    let (start, goals, notes, doubt) = match layout.ends() {
        Ok(ends) => {
            let goals = if to_end == End::Any { layout.marked_goals() } else { ends.goals() };
            (
                ends.start().or(layout.marked_start()),
                goals.to_vec(),
                Note::all(ends.remarks()),
                None,
            )
        }
        Err(error) => {
            let open = |&cell: &Place| layout.grid().is_open(cell).then(|| cell.into());
            let start = from.as_ref().map_or(layout.marked_start(), open);
            let marked = || layout.marked_goals().to_vec();
            let goals = to.as_ref().map_or_else(marked, |to| Vec::from_iter(open(to)));
            (start, goals, Note::all(layout.remarks()), Some(error.into()))
        }
    };
    let (starts, goals) = (start.into_iter().map(place), goals.into_iter().map(place));
    Ok(ReadMaze { board, starts: starts.collect(), goals: goals.collect(), notes, doubt })
}

#[derive(Deserialize)]
pub(crate) struct PuzzleJob {
    bytes: Bytes,
    kind: Kind,
}

#[derive(Serialize)]
pub(crate) struct ReadPuzzle {
    puzzle: Puzzle,
    notes: Vec<Note>,
}

pub(crate) fn puzzle(PuzzleJob { bytes, kind }: PuzzleJob) -> Result<ReadPuzzle, Refusal> {
    let board = read::puzzle(&bytes.0.to_vec(), kind.into())?;
    Ok(ReadPuzzle { puzzle: Puzzle::of(board.puzzle())?, notes: Note::all(board.remarks()) })
}
