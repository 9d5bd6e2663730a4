//! `check`: whether a route is valid.

use anyhow::Result;
use mazeway::read;

use super::problem::Problem;
use crate::args::Check;
use crate::input::Input;
use crate::output::picture::Target;
use crate::output::{self, Exit, message};

pub(super) fn run(args: &Check) -> Result<Exit> {
    let Check { question, movement, .. } = args;
    let request = question.rules.request();
    movement.allow(&request)?;
    let (maze, file, target) = open(args)?;
    let Problem { mut reporter, posed } = Problem::read(maze, question, &request, movement)?;
    let written = read::route(&file.bytes, &posed.rules()?);
    let written = written.map_err(|error| file.blame(error))?;
    written.remarks().iter().for_each(message::remark);
    if movement.fewest_turns {
        message::note("`check` counts the turns; `shortest --fewest-turns` tells the fewest");
    }
    let report = reporter.check(&posed, &written, args.moves)?;
    output::route(&report, reporter.grid(), reporter.costs(), question.json, target)
}

/// The maze, the route, and the place for the picture.
fn open(args: &Check) -> Result<(Input, Input, Option<Target>)> {
    let maze = args.question.maze.as_path();
    let inputs = [maze, args.route_file.as_deref().unwrap_or(maze)];
    let target = Target::new(args.drawing.draw.as_deref(), &inputs)?;
    let (maze, file) = match &args.route_file {
        Some(file) => Input::read_both(maze, file)?,
        None => (Input::read(maze)?, Input::flag("--route", args.route.as_deref().unwrap_or(""))),
    };
    target.iter().try_for_each(|target| target.ensure_not_named_by(&maze))?;
    Ok((maze, file, target))
}
