//! Reading mazes, judges' inputs, queries and routes from the bytes of a file.
//!
//! The format is recognised from the content. A file that could be read in two ways is refused
//! with a [`ReadError`] that says how to settle it, and whatever is skipped or assumed gets a note.
//! Text may be UTF-8, or UTF-16 with a byte-order mark, with any line ends. Pictures need the
//! crate's `pictures` feature, and NumPy arrays its `npy` feature.
//!
//! Each format proposes readings, and says what each leaves unexplained; one is taken only if it
//! explains the file and no other that differs does as well. A [`Message`] names options as
//! [`Setting`]s, for a program to spell as its own flags or controls.
//!
//! ```
//! use mazeway::{Cell, read::Maze};
//!
//! let maze: Maze = "S.#\n..D".parse()?;
//! assert_eq!(maze.grid().cols(), 3);
//! assert_eq!(maze.goals(), [Cell::new(1, 2)]);
//! # Ok::<(), mazeway::read::ReadError>(())
//! ```

mod arrows;
mod binary;
mod choice;
mod costs;
mod ends;
mod error;
mod formats;
pub(crate) mod judge;
mod masks;
mod maze;
mod message;
mod micromouse;
mod options;
#[cfg(feature = "pictures")]
mod picture;
mod puzzle;
mod queries;
mod reading;
mod route;
mod scan;
mod signature;
#[cfg(feature = "front-end")]
mod signs;
mod text;
mod walls;

pub use ends::Ends;
pub use error::ReadError;
pub use formats::{is_junk, named_file};
pub use judge::{JudgeCase, JudgeCases, labyrinth, tempter};
pub use maze::{Layout, Maze, grid, layout, maze};
pub use message::{Message, Note};
pub use options::{Options, Setting};
pub use puzzle::{WrittenPuzzle, puzzle};
pub use queries::{Queries, Query, queries};
pub use route::{WrittenRoute, directions, route};
// For the page alone, and no part of the stable API.
#[cfg(feature = "front-end")]
#[doc(hidden)]
pub use {
    formats::needs_decoder,
    maze::{decoded_layout, plain_layout},
};
#[cfg(feature = "front-end")]
pub(crate) use {
    message::{Draft, words},
    signs::{PackedSigns, Signs},
};
