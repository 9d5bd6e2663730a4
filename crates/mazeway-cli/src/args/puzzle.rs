//! The flags of `puzzle`.

use std::path::PathBuf;

use clap::Args;

use super::{Cells, Limits};

#[derive(Args)]
pub(crate) struct Puzzle {
    /// What the numbers mean
    pub(crate) kind: Kind,
    /// The board: rows of numbers, with 0 or . for a blank and # for a cell that is not in play; or
    /// - for standard input
    #[arg(default_value = "-")]
    pub(crate) file: PathBuf,
    /// Print the answer as one JSON object
    #[arg(long)]
    pub(crate) json: bool,
    #[command(flatten)]
    pub(crate) cells: Cells,
    /// Also draw the answer sheet, to a file that ends in .svg or .png
    #[arg(long, value_name = "FILE")]
    pub(crate) draw: Option<PathBuf>,
    /// Picks among the solutions, if there are several
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub(crate) seed: u64,
    #[command(flatten)]
    pub(crate) limits: Limits,
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub(crate) enum Kind {
    /// Fill the grid with 1 to N, consecutive numbers side by side
    Numbrix,
    /// One route through every cell, from 1 through the numbers in order to the highest
    Zip,
}

impl From<Kind> for mazeway::puzzle::Kind {
    fn from(kind: Kind) -> Self {
        match kind {
            Kind::Numbrix => Self::Numbrix,
            Kind::Zip => Self::Zip,
        }
    }
}
