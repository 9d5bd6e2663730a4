//! Routes in grid mazes: the shortest, the longest, one of an exact length, which lengths there are
//! and how many routes.
//!
//! A *route* moves up, down, left or right and never visits a cell twice. Make a [`Grid`], or
//! [`read`] one from a file, and ask a [`Solver`]:
//!
//! ```
//! use mazeway::{Answer, Budget, Solver, read::Maze};
//!
//! let maze: Maze = "S...\n.#..\n...D".parse()?;
//! let (from, to) = (maze.start(), maze.goals()[0]);
//! let mut solver = Solver::new(maze.grid());
//! assert_eq!(solver.distance(from, to)?, Some(5));
//!
//! match solver.exact(from, to, 7, &Budget::default())? {
//!     Answer::Found(route) => println!("{route}"),
//!     Answer::Impossible(reason) => println!("no: {reason}"),
//!     Answer::Undecided(stopped) => println!("undecided: {}", stopped.limit),
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! All but the shortest route are hard questions. They take a [`Budget`], and their [`Answer`] is
//! a route, a proved "no" or "undecided", never a guess.
//!
//! Verdicts, lengths and counts are the same in every release. Which of several valid routes is
//! returned, and which of several true reasons, may change.
//!
//! | for | see |
//! |---|---|
//! | waypoints, covering, free ends and loops; listing and sampling | [`Rules`], [`Solver::under`] |
//! | costs, diagonals, turns and distance fields | [`planner`] |
//! | Numbrix and Zip | [`puzzle`] |
//! | files and pictures | [`read`], [`write`](mod@write), [`draw`] |
//! | new mazes | [`generate`] |
//!
//! Text and JSON are always read. The `pictures` feature adds image files, ROS maps and drawing as
//! PNG, `svg` adds reading SVG, and `npy` NumPy's arrays.

// The helpers of the front ends' modules live beside what they help with. A build with the feature
// finds all that is really unused.
#![cfg_attr(not(feature = "front-end"), allow(dead_code, unreachable_pub, unused_imports))]

mod bounds;
pub mod draw;
pub mod generate;
mod graph;
mod grow;
mod model;
pub mod planner;
pub mod puzzle;
pub mod read;
mod search;
mod shortest;
mod solver;
mod split;
mod sweep;
pub mod write;

// For the command, the Python package and the page alone, and no part of the stable API.
#[cfg(feature = "front-end")]
#[doc(hidden)]
pub mod ask;
#[cfg(feature = "front-end")]
#[doc(hidden)]
pub mod judge;
#[cfg(feature = "front-end")]
#[doc(hidden)]
pub mod report;

pub use model::{
    Answer, Best, Budget, CancelToken, Cell, Conflict, Count, Direction, Error, Flaw, Grid,
    Lengths, Limit, Progress, Reason, Route, Rules, SoFar, Stopped, Waypoint,
};
pub use solver::{Routes, Ruled, Sampler, Solver};

// Unit tests share the brute-force oracle, which is written against the public API alone.
#[cfg(test)]
extern crate self as mazeway;
#[cfg(test)]
#[path = "../tests/it/oracle.rs"]
mod oracle;
#[cfg(test)]
#[path = "../tests/it/ruled_oracle.rs"]
mod ruled_oracle;

/// Runs the README's example as a test.
#[cfg(doctest)]
#[doc = include_str!(concat!("../", env!("CARGO_PKG_README")))]
struct Readme;
