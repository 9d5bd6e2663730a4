//! The flags of the commands that ask about one maze.

use std::num::NonZeroU64;
use std::path::PathBuf;

use clap::{ArgGroup, Args};
use mazeway::Cell;

use super::{Cells, Closest, Drawing, Limits, Memory, MovementFlags, RuleFlags, Symbols, Time};
use crate::values;

const MAZE: &str =
    "A maze as text, numbers, a wall drawing, a Moving AI map or a picture; - is standard input";

#[derive(Args)]
pub(crate) struct Question {
    #[arg(default_value = "-", help = MAZE)]
    pub(crate) maze: PathBuf,
    #[command(flatten)]
    pub(crate) rules: RuleFlags,
    /// Print one JSON object on one line
    #[arg(long)]
    pub(crate) json: bool,
    #[command(flatten)]
    pub(crate) symbols: Symbols,
}

#[derive(Args)]
pub(crate) struct Shortest {
    #[command(flatten)]
    pub(crate) search: Search,
    #[command(flatten)]
    pub(crate) movement: MovementFlags,
    #[command(flatten)]
    pub(crate) closest: Closest,
}

#[derive(Args)]
pub(crate) struct Search {
    #[command(flatten)]
    pub(crate) question: Question,
    #[command(flatten)]
    pub(crate) cells: Cells,
    #[command(flatten)]
    pub(crate) drawing: Drawing,
    #[command(flatten)]
    pub(crate) limits: Limits,
    /// Picks among the valid routes; with --threads 1, the same seed gives the same route
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub(crate) seed: u64,
}

#[derive(Args)]
pub(crate) struct Lengths {
    #[command(flatten)]
    pub(crate) question: Question,
    #[command(flatten)]
    pub(crate) limits: Limits,
}

#[derive(Args)]
pub(crate) struct Count {
    /// Count only the routes of this length
    #[arg(long, value_name = "T", value_parser = values::moves, allow_negative_numbers = true)]
    pub(crate) moves: Option<u64>,
    /// Count the routes of each length
    #[arg(long, conflicts_with = "moves")]
    pub(crate) by_length: bool,
    #[command(flatten)]
    pub(crate) question: Question,
    #[command(flatten)]
    pub(crate) limits: Limits,
}

/// `list` and `sample`, which each word `routes` and `seed` in their own way.
#[derive(Args)]
#[command(mut_arg("json", |json| json.help("Print a JSON object for each route")))]
#[command(mut_arg("cells", |cells| cells.help("Give each route as its cells, ROW,COL")))]
pub(crate) struct Many {
    /// Only routes of this length
    #[arg(long, value_name = "T", value_parser = values::moves, allow_negative_numbers = true)]
    pub(crate) moves: Option<u64>,
    #[arg(long, value_name = "N", value_parser = values::routes, allow_negative_numbers = true)]
    pub(crate) routes: Option<NonZeroU64>,
    #[command(flatten)]
    pub(crate) question: Question,
    #[command(flatten)]
    pub(crate) cells: Cells,
    #[arg(long, value_name = "N")]
    pub(crate) seed: Option<u64>,
    #[command(flatten)]
    pub(crate) limits: Limits,
}

#[derive(Args)]
#[command(group(ArgGroup::new("source").required(true)))]
pub(crate) struct Check {
    /// The route: moves such as RRDL or NESW, or cells such as '0,0 0,1'
    #[arg(long, value_name = "ROUTE", group = "source")]
    pub(crate) route: Option<String>,
    /// A file that holds the route, or what another command printed
    #[arg(long, value_name = "FILE", group = "source")]
    pub(crate) route_file: Option<PathBuf>,
    /// The length that the route must have
    #[arg(long, value_name = "T", value_parser = values::moves, allow_negative_numbers = true)]
    pub(crate) moves: Option<u64>,
    #[command(flatten)]
    pub(crate) question: Question,
    #[command(flatten)]
    pub(crate) drawing: Drawing,
    #[command(flatten)]
    pub(crate) movement: MovementFlags,
}

#[derive(Args)]
#[command(mut_arg("draw", |draw| draw.help("Also draw a heat map, to a file that ends in .svg or .png")))]
pub(crate) struct Distances {
    #[arg(default_value = "-", help = MAZE)]
    pub(crate) maze: PathBuf,
    /// A start, whatever the file marks; may be repeated, and each cell takes the nearest
    #[arg(long, value_name = "R,C", value_parser = values::fixed_end, allow_hyphen_values = true)]
    pub(crate) from: Vec<Cell>,
    /// A goal to mark on the heat map; no distance depends on it
    #[arg(long, value_name = "R,C", value_parser = values::fixed_end, allow_hyphen_values = true)]
    pub(crate) to: Option<Cell>,
    /// Print one JSON object on one line, in place of CSV
    #[arg(long)]
    pub(crate) json: bool,
    #[command(flatten)]
    pub(crate) drawing: Drawing,
    #[command(flatten)]
    pub(crate) movement: MovementFlags,
    #[command(flatten)]
    pub(crate) symbols: Symbols,
    #[command(flatten)]
    pub(crate) time: Time,
    #[command(flatten)]
    pub(crate) memory: Memory,
}

#[derive(Args)]
pub(crate) struct Show {
    #[arg(default_value = "-", help = MAZE)]
    pub(crate) maze: PathBuf,
    /// The start, whatever the file marks
    #[arg(long, value_name = "R,C", value_parser = values::fixed_end, allow_hyphen_values = true)]
    pub(crate) from: Option<Cell>,
    /// The goal, whatever the file marks
    #[arg(long, value_name = "R,C", value_parser = values::fixed_end, allow_hyphen_values = true)]
    pub(crate) to: Option<Cell>,
    /// Print one JSON object on one line
    #[arg(long)]
    pub(crate) json: bool,
    #[command(flatten)]
    pub(crate) symbols: Symbols,
    #[command(flatten)]
    pub(crate) drawing: Drawing,
}
