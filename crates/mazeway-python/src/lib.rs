//! `mazeway._core`: converts between Python's values and those of `mazeway::ask`. The public
//! classes and functions, with their documentation, are in `python/mazeway`.

#![cfg(feature = "extension")]

mod arrays;
mod batch;
mod files;
mod generate;
mod keywords;
mod maze;
mod pool;
mod problems;
mod reply;
mod snapshot;
mod stream;
mod values;
mod watch;
mod words;

#[pyo3::pymodule]
mod _core {
    #[pymodule_export]
    use super::{
        arrays::check_size,
        files::{is_junk, named_file, of_array, read},
        generate::generate,
        maze::Maze,
        problems::{Case, draw_puzzle, read_cases, solve_puzzle},
        snapshot::Snapshot,
        stream::Stream,
        words::GuessWarning,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
