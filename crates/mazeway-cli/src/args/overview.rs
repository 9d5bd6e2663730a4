//! The order of `--help`. Clap would give the commands in one list, which is too long to scan, and
//! the flags as they are declared.

use std::fmt::Write;

use clap::Command;

use super::{limits, reading};

const GROUPS: [(&str, &[&str]); 5] = [
    ("Find a route", &["shortest", "exact", "longest"]),
    ("Ask about all routes", &["lengths", "count", "list", "sample"]),
    ("Games and robots", &["batch", "distances"]),
    ("Puzzles and online judges", &["puzzle", "judge", "stress"]),
    ("Tools", &["show", "check", "generate", "completions"]),
];

const RARE_HEADINGS: [&str; 3] = [reading::TEXT, reading::PICTURE, limits::HEADING];

const EXAMPLES: &str = "  mazeway generate rooms --size 15x31 > maze.txt
  mazeway shortest maze.txt
  mazeway exact maze.txt --moves 120 --draw route.svg
";

const BASICS: &str = "\
A maze is text, numbers, a game's map or a picture. Cells are ROW,COL, from 0 at the top left.
A route goes up, down, left or right and never visits a cell twice. Its length is in moves.
`mazeway COMMAND --help` has the flags: waypoints, costs, diagonals, JSON, drawing and limits.
Exit codes: 0 answered, 1 impossible or invalid, 2 bad input or usage, 3 undecided.";

pub(super) fn grouped(cli: Command) -> Command {
    let (heading, literal) = (cli.get_styles().get_header(), cli.get_styles().get_literal());
    let width = cli.get_subcommands().map(|it| it.get_name().len()).max().unwrap_or_default();
    let mut page = format!(
        "{{about}}\n\n{{usage-heading}} {{usage}}\n\n{heading}Try this:{heading:#}\n{EXAMPLES}"
    );
    for (title, names) in GROUPS {
        let _ = writeln!(page, "\n{heading}{title}:{heading:#}");
        for name in names {
            let about = cli.find_subcommand(name).and_then(Command::get_about);
            let about = about.map(ToString::to_string).unwrap_or_default();
            let _ = writeln!(page, "  {literal}{name:width$}{literal:#}  {about}");
        }
    }
    let template = format!("{page}\n{heading}Options:{heading:#}\n{{options}}\n\n{BASICS}");
    cli.help_template(template).mut_subcommands(with_rare_flags_last)
}

/// Clap lists the headings in the order of their flags, and a flag that is changed goes last.
fn with_rare_flags_last(command: Command) -> Command {
    let under = |heading| {
        command.get_arguments().filter(move |arg| arg.get_help_heading() == Some(heading))
    };
    let rare = RARE_HEADINGS.into_iter().flat_map(under).map(|arg| arg.get_id().clone());
    Vec::from_iter(rare).into_iter().fold(command, |command, id| command.mut_arg(id, |arg| arg))
}
