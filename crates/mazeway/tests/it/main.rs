//! The library's tests, through its public API.

#[cfg(feature = "front-end")]
mod ask;
mod budget;
mod check;
mod count;
mod draw;
mod exact;
mod generate;
#[cfg(feature = "front-end")]
mod judge;
mod longest;
mod oracle;
mod planner;
mod plans;
mod puzzle;
mod read;
#[cfg(feature = "front-end")]
mod report;
mod ruled_oracle;
mod rules;
mod sample;
mod shortest;
mod write;
