//! The `mazeway` command, run as users run it.

mod batch;
mod contract;
mod costs;
mod distances;
mod draw;
mod faults;
mod generate;
mod judge;
mod manual;
mod many;
mod memory;
mod puzzle;
mod rules;
mod run;
mod show;
#[cfg(unix)]
mod stopping;
#[cfg(unix)]
mod terminal;
mod usage;
