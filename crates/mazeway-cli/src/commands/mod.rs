//! What each command does: read, ask the library, show.

mod batch;
mod check;
mod count;
mod distances;
mod generate;
mod judge;
mod many;
mod problem;
mod puzzle;
mod routes;
mod show;

use anyhow::Result;
use clap::CommandFactory;

use crate::args::{Cli, Command};
use crate::output::{self, Exit};

pub(crate) fn run(command: Command) -> Result<Exit> {
    match command {
        Command::Shortest(args) => routes::shortest(&args),
        Command::Exact { moves, search } => routes::exact(&search, moves),
        Command::Longest(search) => routes::longest(&search),
        Command::Check(args) => check::run(&args),
        Command::Lengths(args) => count::lengths(&args),
        Command::Count(args) => count::count(&args),
        Command::List(args) => many::list(&args),
        Command::Sample(args) => many::sample(&args),
        Command::Distances(args) => distances::run(&args),
        Command::Show(args) => show::run(&args),
        Command::Batch(args) => batch::run(&args),
        Command::Puzzle(args) => puzzle::run(&args),
        Command::Judges(command) => judge::run(command),
        Command::Generate(args) => generate::run(&args),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "mazeway", &mut script);
            output::answer(String::from_utf8(script)?.trim_end())?;
            Ok(Exit::Answered)
        }
    }
}
