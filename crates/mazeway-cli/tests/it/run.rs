//! Running the command in a folder of its own.

use std::fs;
use std::io::Write;
use std::process::{Child, Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

/// What one run did.
#[derive(Debug)]
pub(crate) struct Ran {
    pub(crate) code: i32,
    pub(crate) out: String,
    pub(crate) err: String,
}

/// Runs `mazeway` with `args`, which are apart by spaces, and `input` on standard input.
pub(crate) fn mazeway(args: &str, input: &str) -> Ran {
    Folder::new().run(args, input)
}

/// An empty room, with the start and the goal in opposite corners.
pub(crate) fn room(rows: usize, cols: usize) -> String {
    let floor = (".".repeat(cols) + "\n").repeat(rows);
    format!("S{}D\n", &floor[1..floor.len() - 2])
}

pub(crate) struct Folder(TempDir);

impl Folder {
    pub(crate) fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub(crate) fn with(self, name: &str, content: impl AsRef<[u8]>) -> Self {
        fs::write(self.path(name), content).unwrap();
        self
    }

    pub(crate) fn path(&self, name: &str) -> std::path::PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn command(&self, args: &str) -> Command {
        #[cfg(unix)]
        pass_on_no_ignored_signal();
        let mut command = Command::new(env!("CARGO_BIN_EXE_mazeway"));
        command.args(args.split_terminator(' ')).current_dir(&self.0).env_remove("CLICOLOR_FORCE");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    /// The same, started by a shell after it has run `setup`.
    #[cfg(unix)]
    pub(crate) fn command_after(&self, setup: &str, args: &str) -> Command {
        pass_on_no_ignored_signal();
        let mut command = Command::new("sh");
        let script = format!(r#"{setup}; exec "$0" {args}"#);
        command.args(["-c", &script, env!("CARGO_BIN_EXE_mazeway")]).current_dir(&self.0);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub(crate) fn run(&self, args: &str, input: &str) -> Ran {
        let mut child = self.command(args).spawn().unwrap();
        // A command that refuses its arguments never reads.
        let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
        Ran::of(child)
    }
}

/// The command leaves an ignored signal ignored, and tests run under `nohup` or `&` would hand it
/// one. A signal that is caught here has its default action in a child.
#[cfg(unix)]
fn pass_on_no_ignored_signal() {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
    use std::sync::{Arc, Once, atomic::AtomicBool};

    static ONCE: Once = Once::new();
    ONCE.call_once(|| {
        for signal in [SIGINT, SIGTERM, SIGHUP] {
            let always = Arc::new(AtomicBool::new(true));
            signal_hook::flag::register_conditional_default(signal, always).unwrap();
        }
    });
}

impl Ran {
    pub(crate) fn of(child: Child) -> Self {
        let output = child.wait_with_output().unwrap();
        let [out, err] =
            [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap());
        Self { code: output.status.code().expect("no signal ends it"), out, err }
    }

    /// Standard output, given that the exit code is `code`.
    #[track_caller]
    pub(crate) fn exits(&self, code: i32) -> &str {
        assert_eq!(self.code, code, "{self:#?}");
        &self.out
    }

    /// The one object on standard output, given that the exit code is `code`.
    #[track_caller]
    pub(crate) fn json(&self, code: i32) -> Value {
        assert_eq!(self.exits(code).lines().count(), 1, "{self:#?}");
        serde_json::from_str(&self.out).unwrap()
    }

    /// The object on each line of standard output, given that the exit code is `code`.
    #[track_caller]
    pub(crate) fn objects(&self, code: i32) -> Vec<Value> {
        self.exits(code).lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// Asserts exit code 2, no answer, and an error that holds `cause`.
    #[track_caller]
    pub(crate) fn is_refused(&self, cause: &str) {
        assert!(self.exits(2).is_empty() && self.err.contains(cause), "{cause}: {self:#?}");
    }
}
