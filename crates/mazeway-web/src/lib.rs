//! Mazeway for the page in `web/`, to be run in a worker.
//!
//! Each export takes one object and returns one, or throws a refusal. Their shapes are written out
//! in `web/src/engine/protocol.ts`. Nothing here decides anything: it converts for the library.
//!
//! It is built twice. The decoders of pictures and arrays are a third of the code, and most visitors
//! never need them, so they are a module of their own.

#![cfg_attr(feature = "decoders", allow(dead_code))]

mod answer;
mod board;
mod export;
mod generate;
mod judge;
mod limits;
mod puzzle;
mod question;
mod read;
mod refusal;
mod wire;

use wasm_bindgen::prelude::*;

/// Tells the page of a panic. Any other trap is a failed allocation.
#[wasm_bindgen(start)]
pub fn start() {
    std::panic::set_hook(Box::new(|panic| wire::tell(&wire::News::Panic(panic.to_string()))));
}

macro_rules! jobs {
    ($($(#[$doc:meta])* $name:ident => $work:path,)*) => {$(
        $(#[$doc])*
        #[wasm_bindgen]
        pub fn $name(job: JsValue) -> Result<JsValue, JsValue> {
            wire::serve(job, $work)
        }
    )*};
}

#[cfg(feature = "decoders")]
jobs! {
    /// Reads a maze file that needs a decoder.
    decode_maze => read::decoded_maze,
}

#[cfg(not(feature = "decoders"))]
jobs! {
    /// Reads a maze file, unless it needs a decoder.
    read_maze => read::plain_maze,
    /// Reads a Numbrix or a Zip.
    read_puzzle => read::puzzle,
    /// Answers a question about a maze.
    ask => question::answer,
    /// Solves a puzzle.
    solve_puzzle => puzzle::solve,
    /// Marks an attempt at a puzzle.
    check_attempt => puzzle::check,
    /// Counts and validates the cases of a judge's input.
    survey_cases => judge::survey,
    /// Reads one of them.
    read_case => judge::case,
    /// Explains one of them.
    judge_case => judge::explain,
    /// Answers all of them.
    judge_file => judge::file,
    /// Makes a maze, a puzzle or a test file.
    generate => generate::make,
    /// Writes a maze as a file.
    export_maze => export::maze,
    /// Writes a puzzle as a file.
    export_puzzle => export::puzzle,
}
