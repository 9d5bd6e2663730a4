//! What every benchmark needs: arguments, timing, peers and a Markdown table.

pub mod graphillion;
pub mod levels;
pub mod maps;
pub mod mazes;
pub mod plot;
pub mod routes;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

/// What follows `--` on the command line, less the `--bench` that cargo adds.
pub fn arguments() -> Vec<String> {
    std::env::args().skip(1).filter(|argument| argument != "--bench").collect()
}

/// The result of `work`, and the seconds that it took.
pub fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let start = Instant::now();
    let result = std::hint::black_box(work());
    (result, start.elapsed().as_secs_f64())
}

/// The least time of each contestant over `rounds`. Each call of `round` times them all once, so
/// that a slow spell of the machine falls on all alike.
pub fn best_of<const N: usize>(rounds: usize, mut round: impl FnMut() -> [f64; N]) -> [f64; N] {
    (0..rounds).fold([f64::INFINITY; N], |best, _| {
        let times = round();
        std::array::from_fn(|index| best[index].min(times[index]))
    })
}

/// The mean to use for ratios.
pub fn geometric_mean(values: impl IntoIterator<Item = f64>) -> f64 {
    let logs: Vec<f64> = values.into_iter().map(f64::ln).collect();
    (logs.iter().sum::<f64>() / logs.len() as f64).exp()
}

/// `value` to about three significant digits.
pub fn figure(value: f64) -> String {
    let decimals = [100.0, 10.0, 1.0].iter().filter(|&&limit| value < limit).count();
    format!("{value:.decimals$}")
}

/// Starts a Markdown table. All columns but the first are aligned to the right.
pub fn print_header(titles: &[&str]) {
    print_row(titles);
    println!("|---|{}", "--:|".repeat(titles.len() - 1));
}

/// Prints one row of a Markdown table.
pub fn print_row(cells: &[impl AsRef<str>]) {
    let cells: Vec<&str> = cells.iter().map(AsRef::as_ref).collect();
    println!("| {} |", cells.join(" | "));
}

/// Prints a row of a name and numbers.
pub fn print_figures(name: &str, values: impl IntoIterator<Item = f64>) {
    print_row(&Vec::from_iter([name.to_owned()].into_iter().chain(values.into_iter().map(figure))));
}

/// The path of a file in `bench/peers/`.
pub fn peer_path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("peers").join(name)
}

/// A path for a file that a benchmark makes, beside the benchmark's own executable.
pub fn scratch_path(name: &str) -> PathBuf {
    std::env::current_exe().expect("the benchmark has a path").with_file_name(name)
}

/// Builds `bench/peers/NAME.c` with `cc -O2`, and gives the program's path.
pub fn compile_c_peer(name: &str) -> PathBuf {
    let (source, program) = (peer_path(&format!("{name}.c")), scratch_path(name));
    let status = Command::new("cc").arg("-O2").arg(&source).arg("-o").arg(&program).status();
    assert!(status.expect("a C compiler, `cc`").success(), "cannot build {}", source.display());
    program
}

/// The command for `bench/peers/NAME.py`, under the interpreter that `PYTHON` names.
pub fn python_peer(name: &str) -> Command {
    let mut command = Command::new(std::env::var_os("PYTHON").unwrap_or("python3".into()));
    command.arg(peer_path(&format!("{name}.py")));
    command
}

/// Builds the `mazeway` command for release, and gives its path.
pub fn build_command() -> PathBuf {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["build", "--quiet", "--release", "--target-dir", "target"]).current_dir(&root);
    assert!(cargo.status().expect("cargo runs").success(), "cannot build the command");
    root.join("target/release/mazeway")
}
