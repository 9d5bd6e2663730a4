//! The commands for the two judge problems, and their flags.

use std::ffi::OsString;
use std::num::NonZeroU64;
use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, Subcommand, ValueEnum, ValueHint};

use super::{Cells, Drawing, Limits, Time, limits};
use crate::values;

#[derive(Subcommand)]
pub(crate) enum Judges {
    /// Solve an online judge's problem, in the judge's own input and output
    #[command(
        subcommand,
        after_help = "Examples:
  mazeway judge labyrinth test.in
  mazeway judge tempter --explain < test.in"
    )]
    Judge(Judge),
    /// Find a small input that your solution to a judge's problem gets wrong
    #[command(after_help = "\
The program reads standard input and writes standard output. It is run directly, not by a shell.
If it fails, the exit code is 1 and standard output is the failing input alone.

Examples:
  mazeway stress tempter -- ./a.out
  mazeway stress labyrinth --time-limit 30 -- python3 solution.py > failing.in")]
    Stress(Stress),
}

#[derive(Subcommand)]
pub(crate) enum Judge {
    /// OpenJudge 3752: the cells on a shortest route from corner to corner, or -1
    #[command(mut_arg("time_limit", |limit| limit.default_value("0")), after_help = r"Examples:
  mazeway judge labyrinth test.in
  mazeway judge labyrinth test.in --explain --draw route.svg
  printf '2 3\n..#\n#..\n' | mazeway judge labyrinth --strict")]
    Labyrinth {
        #[command(flatten)]
        cases: Cases,
        #[command(flatten)]
        time: Time,
    },
    /// HDU 1010 and ZOJ 2110, Tempter of the Bone: whether a route has exactly T moves
    #[command(mut_arg("time_limit", |limit| limit.default_value("0")), after_help = r"Examples:
  mazeway judge tempter test.in
  mazeway judge tempter test.in --case 3 --explain
  printf '2 2 3\nSD\n..\n0 0 0\n' | mazeway judge tempter --strict")]
    Tempter {
        #[command(flatten)]
        cases: Cases,
        #[command(flatten)]
        limits: Limits,
    },
}

#[derive(Args)]
pub(crate) struct Cases {
    /// The judge's input; - is standard input
    #[arg(default_value = "-")]
    pub(crate) file: PathBuf,
    /// Show each verdict with its route, or with its reason and the lengths that would have worked
    #[arg(long)]
    pub(crate) explain: bool,
    /// Print one JSON object on a line for each case
    #[arg(long)]
    pub(crate) json: bool,
    /// Answer this case alone, counted from 1
    #[arg(long, value_name = "N")]
    pub(crate) case: Option<NonZeroU64>,
    /// Refuse the file unless it is exactly in the judge's format and within its limits
    #[arg(long)]
    pub(crate) strict: bool,
    #[command(flatten)]
    pub(crate) cells: Cells,
    #[command(flatten)]
    pub(crate) drawing: Drawing,
}

#[derive(Args)]
pub(crate) struct Stress {
    /// The problem that the program solves
    pub(crate) problem: Problem,
    /// The program and its arguments
    #[arg(last = true, required = true, value_name = "PROGRAM", value_hint = ValueHint::CommandName)]
    pub(crate) program: Vec<OsString>,
    /// Picks the random cases
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub(crate) seed: u64,
    /// Print one JSON object on one line
    #[arg(long)]
    pub(crate) json: bool,
    /// Search for this long, and shrink a failure for up to 30 s more; 0 means until one is found
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = values::seconds)]
    #[arg(allow_negative_numbers = true, help_heading = limits::HEADING)]
    pub(crate) time_limit: Duration,
    /// Fail a program that takes longer than this on one case alone; 0 means never
    #[arg(long, value_name = "SECONDS", default_value = "2", value_parser = values::seconds)]
    #[arg(allow_negative_numbers = true, help_heading = limits::HEADING)]
    pub(crate) case_time_limit: Duration,
}

#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum Problem {
    /// OpenJudge 3752
    Labyrinth,
    /// HDU 1010 and ZOJ 2110, Tempter of the Bone
    Tempter,
}
