//! The flags of `batch`.

use std::path::PathBuf;

use clap::Args;

use super::{Cells, Closest, Limits, MovementFlags, Symbols};

#[derive(Args)]
#[command(mut_arg("cells", |cells| cells.requires("json").help("Add each route's cells to its JSON")))]
pub(crate) struct Batch {
    /// A maze in any format that the other commands read
    pub(crate) map: PathBuf,
    /// A Moving AI .scen file, or four numbers a line: from row, from column, to row, to column
    #[arg(default_value = "-")]
    pub(crate) queries: PathBuf,
    /// Print one JSON object for each query, with its route
    #[arg(long)]
    pub(crate) json: bool,
    #[command(flatten)]
    pub(crate) cells: Cells,
    #[command(flatten)]
    pub(crate) movement: MovementFlags,
    #[command(flatten)]
    pub(crate) closest: Closest,
    #[command(flatten)]
    pub(crate) symbols: Symbols,
    #[command(flatten)]
    pub(crate) limits: Limits,
}
