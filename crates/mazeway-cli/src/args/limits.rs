//! The flags that say what a command may spend.

use std::time::Duration;

use clap::Args;

use crate::values;

pub(super) const HEADING: &str = "Limits";

#[derive(Args)]
pub(crate) struct Limits {
    #[command(flatten)]
    pub(crate) time: Time,
    #[command(flatten)]
    pub(crate) memory: Memory,
    #[command(flatten)]
    pub(crate) threads: Threads,
}

#[derive(Args)]
pub(crate) struct Memory {
    /// The most memory that the search may take, such as 512MiB [default: 4GiB, or less if the
    /// process or its container is held to less]
    #[arg(long, value_name = "SIZE", value_parser = values::bytes)]
    #[arg(allow_hyphen_values = true, help_heading = HEADING)]
    pub(crate) memory_limit: Option<u64>,
}

#[derive(Args)]
pub(crate) struct Time {
    /// Stop as undecided after this long; 0 means never
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = values::seconds)]
    #[arg(allow_negative_numbers = true, help_heading = HEADING)]
    pub(crate) time_limit: Duration,
}

#[derive(Args)]
pub(crate) struct Threads {
    /// The most threads to use; 0 means one for each core
    #[arg(long = "threads", value_name = "N", default_value_t = 0, help_heading = HEADING)]
    pub(crate) count: usize,
}
