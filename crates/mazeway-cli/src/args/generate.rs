//! The flags of `generate`.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::Args;
use mazeway::ask;

use crate::values;

#[derive(Args)]
pub(crate) struct Generate {
    /// What to make
    pub(crate) kind: Kind,
    /// The size, such as 21x41; a judge's test file may leave it to chance
    #[arg(long, value_name = "ROWSxCOLS", value_parser = values::size)]
    pub(crate) size: Option<(usize, usize)>,
    /// The same seed gives the same bytes on any machine [default: a new one, which is noted]
    #[arg(long, value_name = "N")]
    pub(crate) seed: Option<u64>,
    /// For perfect and braided: put the walls between the cells, so that every cell is open
    #[arg(long)]
    pub(crate) thin: bool,
    /// For a maze or a puzzle: also draw it for printing, to a file that ends in .svg or .png
    #[arg(long, value_name = "FILE")]
    pub(crate) draw: Option<PathBuf>,
    /// For random: the chance that a cell is a wall, as 0.3 or 30% [default: 25%]. For zip: that of
    /// a wall between two cells, where the solution does not cross [default: 0]
    #[arg(long, value_name = "SHARE", value_parser = values::share, allow_negative_numbers = true)]
    pub(crate) wall_share: Option<f64>,
    /// For numbrix and zip: keep at least so many clues [default: none that is spare]
    #[arg(long, value_name = "N")]
    pub(crate) clues: Option<usize>,
    /// For tempter: how many cases [default: 20]
    #[arg(long, value_name = "N")]
    pub(crate) cases: Option<NonZeroUsize>,
    /// For tempter: cases that break more wrong solutions, and slow ones too
    #[arg(long)]
    pub(crate) strong: bool,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub(crate) enum Kind {
    /// Scattered walls
    Random,
    /// Corridors without loops
    Perfect,
    /// Corridors with loops in place of dead ends
    Braided,
    /// Rooms with doors
    Rooms,
    /// A Numbrix puzzle with one solution
    Numbrix,
    /// A Zip puzzle with one solution
    Zip,
    /// A test file for OpenJudge 3752
    Labyrinth,
    /// A test file for HDU 1010, with cases that break common wrong solutions
    Tempter,
}

impl From<Kind> for ask::Kind {
    fn from(kind: Kind) -> Self {
        match kind {
            Kind::Random => Self::Random,
            Kind::Perfect => Self::Perfect,
            Kind::Braided => Self::Braided,
            Kind::Rooms => Self::Rooms,
            Kind::Numbrix => Self::Numbrix,
            Kind::Zip => Self::Zip,
            Kind::Labyrinth => Self::Labyrinth,
            Kind::Tempter => Self::Tempter,
        }
    }
}
