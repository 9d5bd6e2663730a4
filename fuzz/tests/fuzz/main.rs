//! Hands libFuzzer's input to the check that `TARGET` names. `fuzz/run` builds and starts it.

#![no_main]

#[path = "../../../crates/mazeway/tests/it/read/any_bytes.rs"]
mod any_bytes;
mod questions;
mod seeds;

use std::env;
use std::path::Path;
use std::sync::LazyLock;

use any_bytes::Check;
use mazeway::judge::Problem;
use mazeway::read::Options;

const OTHERS: [(&str, Check); 4] =
    [("picture", binary), ("npy", binary), ("strict", strict), ("questions", questions::ask_all)];

static TARGET: LazyLock<(&str, Check)> = LazyLock::new(|| {
    let (wanted, targets) = (env::var("TARGET"), [&any_bytes::READERS[..], &OTHERS].concat());
    let target = targets.iter().find(|(name, _)| wanted.as_deref() == Ok(name));
    *target.unwrap_or_else(|| {
        panic!("the targets are {:?}", Vec::from_iter(targets.iter().map(|it| it.0)))
    })
});

fn binary(bytes: &[u8]) {
    any_bytes::assert_maze_or_error(bytes, &Options::default());
}

/// What the validator passes, the lenient reader reads.
fn strict(bytes: &[u8]) {
    for problem in [Problem::Labyrinth, Problem::Tempter] {
        assert!(problem.validate(bytes).is_err() || problem.read(bytes).all(|case| case.is_ok()));
    }
}

libfuzzer_sys::fuzz_target!(
    init: seeds::write(TARGET.0, Path::new(&env::var("CORPUS").expect("a folder for the corpus"))),
    |bytes: &[u8]| TARGET.1(bytes)
);
