//! The commands and flags. The doc comments here are the text of `--help`.

mod batch;
mod generate;
pub(crate) mod judge;
mod limits;
pub(crate) mod misplaced;
mod movement;
mod output;
mod overview;
pub(crate) mod puzzle;
mod questions;
mod reading;
mod rules;

use std::ffi::OsString;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::values;
pub(crate) use batch::Batch;
pub(crate) use generate::{Generate, Kind};
pub(crate) use limits::{Limits, Memory, Time};
pub(crate) use movement::{Closest, MovementFlags};
pub(crate) use output::{Cells, Drawing};
pub(crate) use questions::{
    Check, Count, Distances, Lengths, Many, Question, Search, Shortest, Show,
};
pub(crate) use reading::Symbols;
use rules::RuleFlags;

/// Shortest, longest and exact-length routes in grid mazes, and how many there are.
#[derive(Parser)]
#[command(name = "mazeway", version, max_term_width = 100)]
pub(crate) struct Cli {
    #[command(subcommand)]
    pub(crate) command: Command,
}

impl Cli {
    /// As [`Parser::try_parse_from`], with the commands in groups in `--help`.
    pub(crate) fn of<T: Into<OsString> + Clone>(
        words: impl IntoIterator<Item = T>,
    ) -> Result<Self, clap::Error> {
        Self::from_arg_matches_mut(
            &mut overview::grouped(Self::command()).try_get_matches_from(words)?,
        )
    }
}

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Find a shortest route, or with costs a cheapest one
    #[command(after_help = "Examples:
  mazeway shortest maze.txt
  mazeway shortest maze.png --draw solved.svg
  mazeway shortest level.json --wall -1 --from 0,0 --to 7,9 --json
  mazeway shortest maze.txt --via 4,0 --via 0,9
  mazeway shortest lawn.txt --cover --to any
  mazeway shortest hills.csv --costs --diagonals clear --draw route.png")]
    Shortest(Shortest),
    /// Find a route of exactly T moves, or prove that there is none
    #[command(after_help = "Examples:
  mazeway exact maze.txt --moves 40
  mazeway exact maze.txt --moves 40 --seed 7 --draw level.png")]
    Exact {
        /// The length that the route must have
        #[arg(long, value_name = "T", value_parser = values::moves, allow_negative_numbers = true)]
        moves: u64,
        #[command(flatten)]
        search: Search,
    },
    /// Find a longest route, and prove that it is the longest
    #[command(after_help = "\
At a limit or Ctrl-C, the best route so far is printed with a proved bound.

Examples:
  mazeway longest maze.txt
  mazeway longest maze.txt --time-limit 5 --draw longest.svg")]
    Longest(Search),
    /// List every length that some route has
    #[command(after_help = "Examples:
  mazeway lengths maze.txt
  mazeway lengths maze.txt --time-limit 5 --json")]
    Lengths(Lengths),
    /// Count the routes exactly
    #[command(after_help = "Examples:
  mazeway count maze.txt
  mazeway count maze.txt --moves 22
  mazeway count maze.txt --by-length
  mazeway count maze.txt --loop --cover")]
    Count(Count),
    /// Print every route, one a line, as they are found
    #[command(after_help = "Examples:
  mazeway list maze.txt --moves 22
  mazeway list level.txt --cover --routes 2    # is there a second solution?")]
    #[command(mut_arg("routes", |routes| routes.help("Stop after so many routes")))]
    #[command(mut_arg("seed", |seed| seed.help("May change the order of the routes")))]
    List(Many),
    /// Draw routes at random, each with the same chance
    #[command(after_help = "Examples:
  mazeway sample maze.txt
  mazeway sample maze.txt --moves 22 --routes 100 --seed 7")]
    #[command(mut_arg("routes", |routes| routes.help("How many to draw, each from all routes [default: 1]")))]
    #[command(mut_arg("seed", |seed| seed.help("The same seed gives the same routes [default: a new one, which is noted]")))]
    Sample(Many),
    /// Say whether a route is valid, or else which move is the first bad one
    #[command(after_help = "Examples:
  mazeway check maze.txt --route RRDDLD
  mazeway check maze.txt --route-file answer.txt --moves 40")]
    Check(Check),
    /// Print the maze as it was read, as text that reads back the same
    #[command(after_help = "Examples:
  mazeway show maze.png
  mazeway show level.json --wall -1 --from 0,0 --to 7,9 > level.txt
  mazeway show maze.txt --draw maze.svg")]
    Show(Show),
    /// Find many shortest routes on one map
    #[command(after_help = "\
One number is printed for each query, in order: the moves or the cost, or -1 if there is no route.

Examples:
  mazeway batch arena.map arena.map.scen --diagonals clear
  echo '0 0 8 12' | mazeway batch maze.txt - --json")]
    Batch(Batch),
    /// Give every cell's least distance from a start
    #[command(after_help = "\
A line of CSV is printed for each row, with -1 for a wall or a cell out of reach.

Examples:
  mazeway distances maze.txt
  mazeway distances hills.csv --costs --from 0,0 --from 40,25 --draw heat.png")]
    Distances(Distances),
    /// Solve a Numbrix or a Zip, and say whether its solution is unique
    #[command(after_help = "Examples:
  mazeway puzzle numbrix board.txt
  mazeway puzzle zip board.txt --draw answer.svg
  mazeway generate zip --size 7x7 | mazeway puzzle zip --json")]
    Puzzle(puzzle::Puzzle),
    #[command(flatten)]
    Judges(judge::Judges),
    /// Write a new maze, a puzzle, or a test file for a judge's problem
    #[command(after_help = "Examples:
  mazeway generate perfect --size 21x41
  mazeway generate perfect --size 20x15 --thin --draw sheet.svg
  mazeway generate random --size 100x100 --wall-share 30% --seed 7
  mazeway generate numbrix --size 9x9 --clues 20 --draw sheet.svg
  mazeway generate tempter --cases 50 > test.in")]
    Generate(Generate),
    /// Write a script that completes commands and flags in a shell
    #[command(after_help = "Examples:
  source <(mazeway completions bash)
  mazeway completions fish > ~/.config/fish/completions/mazeway.fish")]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}
