//! The `mazeway` command: arguments, output and progress around the library.

mod args;
mod commands;
mod input;
mod output;
mod seed;
mod signals;
mod stop;
mod values;

use std::io;
use std::process::ExitCode;

use args::Cli;
use output::Exit;

fn main() -> ExitCode {
    let command = arguments().command;
    signals::catch();
    let exit = match commands::run(command) {
        Ok(exit) => exit,
        Err(error) if error.downcast_ref::<io::Error>().is_some_and(output::is_closed_pipe) => {
            Exit::Answered
        }
        Err(error) => {
            output::message::error(&error);
            Exit::BadInput
        }
    };
    ExitCode::from(exit as u8)
}

/// Exits after help or a usage error.
fn arguments() -> Cli {
    Cli::of(std::env::args_os()).unwrap_or_else(|error| {
        // An error repeats the argument, so it is made again from ones that are safe to show.
        let safe =
            std::env::args_os().map(|word| output::message::harmless(&word.to_string_lossy()));
        args::misplaced::explained(Cli::of(safe).err().unwrap_or(error)).exit()
    })
}
