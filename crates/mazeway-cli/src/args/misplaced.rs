//! Better errors for a flag on a command that does not take it, and for a missing command.

use std::path::Path;

use clap::error::{ContextKind, Error, ErrorKind};
use clap::{Arg, CommandFactory};

use super::{Cli, movement, rules};

/// The same refusal, with what to type instead where that can be told.
pub(crate) fn explained(error: Error) -> Error {
    let word = |kind| error.get(kind).map(ToString::to_string);
    let message = match error.kind() {
        ErrorKind::UnknownArgument => word(ContextKind::InvalidArg).as_deref().and_then(takers),
        ErrorKind::InvalidSubcommand => word(ContextKind::InvalidSubcommand).and_then(solving),
        _ => None,
    };
    match message {
        Some(message) => Error::raw(error.kind(), message).with_cmd(&Cli::command()),
        None => error,
    }
}

/// The commands that do take `flag`, and for a rule or a cost why no other does.
fn takers(flag: &str) -> Option<String> {
    let cli = Cli::command();
    let is_it =
        |arg: &&Arg| arg.get_long().is_some_and(|long| Some(long) == flag.strip_prefix("--"));
    let commands = cli.get_subcommands().flat_map(|command| {
        let name = command.get_name();
        let inner =
            command.get_subcommands().map(move |it| (format!("{name} {}", it.get_name()), it));
        inner.chain([(name.to_owned(), command)])
    });
    let takers = commands.filter_map(|(name, command)| {
        Some((format!("`{name}`"), command.get_arguments().find(is_it)?))
    });
    let (names, args): (Vec<_>, Vec<_>) = takers.unzip();
    let reason = match args.first()?.get_help_heading() {
        _ if flag == "--closest" => ": only they look for the best route to a goal",
        Some(movement::HEADING) => {
            ": the others know only moves up, down, left and right, each of cost 1"
        }
        Some(rules::HEADING) => ": the others do not ask about one route under rules",
        _ => "",
    };
    let names = match names.split_last()? {
        (only, []) => only.clone(),
        (last, others) => format!("{} and {last}", others.join(", ")),
    };
    Some(format!("{flag} is only for {names}{reason}\n"))
}

/// For a newcomer's first try: a file with no command, or `solve`.
fn solving(word: String) -> Option<String> {
    (word == "solve" || Path::new(&word).is_file()).then(|| {
        format!(
            "`{word}` is not a command; `mazeway shortest FILE` solves a maze, and `mazeway --help` \
             has the other questions\n"
        )
    })
}
