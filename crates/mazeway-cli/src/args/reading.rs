//! The flags that say how to read a maze.

use clap::Args;
use mazeway::read::{Options, Setting};

use crate::values;

pub(super) const TEXT: &str = "Reading a text with other symbols";
pub(super) const PICTURE: &str = "Reading a picture";

#[derive(Args)]
pub(crate) struct Symbols {
    /// A symbol that is a wall, which makes all others floor; may be repeated
    #[arg(long, value_name = "X", allow_negative_numbers = true, help_heading = TEXT)]
    pub(crate) wall: Vec<String>,
    /// The symbol that marks the start
    #[arg(long, value_name = "X", allow_negative_numbers = true, help_heading = TEXT)]
    pub(crate) start: Option<String>,
    /// The symbol that marks a goal
    #[arg(long, value_name = "X", allow_negative_numbers = true, help_heading = TEXT)]
    pub(crate) goal: Option<String>,
    /// The picture has light walls on a dark ground
    #[arg(long, help_heading = PICTURE)]
    pub(crate) light_walls: bool,
    /// The rows and columns of cells in the picture, where they cannot be told
    #[arg(long, value_name = "ROWSxCOLS", value_parser = values::size, help_heading = PICTURE)]
    pub(crate) size: Option<(usize, usize)>,
}

impl Symbols {
    pub(crate) fn options(&self) -> Options {
        let options = self.wall.iter().fold(Options::default(), Options::wall);
        let options = self.start.iter().fold(options, Options::start);
        let options = self.goal.iter().fold(options, Options::goal);
        let options = if self.light_walls { options.light_walls() } else { options };
        options.with(&Setting::Size(self.size))
    }
}
