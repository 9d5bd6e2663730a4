//! The commands that the README and the manual show do what they say.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// What `mazeway` prints into a pipe, run in the repository's root.
fn output_of(args: &str) -> String {
    let mut command = Command::new(env!("CARGO_BIN_EXE_mazeway"));
    command.args(args.trim_end_matches("| cat").split_whitespace()).current_dir(root());
    String::from_utf8(command.env_remove("CLICOLOR_FORCE").output().unwrap().stdout).unwrap()
}

fn page(name: &str) -> String {
    fs::read_to_string(root().join(name)).unwrap().replace("\r\n", "\n")
}

#[test]
fn each_console_example_prints_what_it_shows() {
    let files = fs::read_dir(root().join("docs")).unwrap().map(|file| file.unwrap().file_name());
    let pages =
        files.map(|name| format!("docs/{}", name.display())).filter(|name| name.ends_with(".md"));
    for name in pages.chain(["README.md".to_owned()]) {
        let text = page(&name);
        let blocks =
            text.split("```console\n").skip(1).map(|rest| rest.split("```").next().unwrap());
        let examples: Vec<&str> =
            blocks.clone().flat_map(|block| block.split("$ mazeway ").skip(1)).collect();
        let must_have_some = ["README.md", "docs/commands.md"].contains(&name.as_str());
        assert!(!examples.is_empty() || !must_have_some, "{name} has no examples");
        let prompts = blocks.flat_map(str::lines).filter(|line| line.starts_with("$ "));
        assert_eq!(examples.len(), prompts.count(), "{name} has an example that is not run");
        for example in examples {
            let (args, shown) = example.split_once('\n').unwrap();
            assert_eq!(output_of(args), shown, "mazeway {args}, in {name}");
        }
    }
}

#[test]
fn the_readmes_rust_is_that_of_the_library_which_runs_as_a_doctest() {
    let text = page("README.md");
    let example = text.split("```rust\n").nth(1).unwrap().split("```").next().unwrap();
    assert!(page("crates/mazeway/README.md").contains(example));
}

#[test]
fn the_readmes_first_command_solves_the_maze_in_its_picture() {
    let text = page("README.md");
    let args = text.lines().find_map(|line| line.strip_prefix("cargo run --release -- ")).unwrap();
    let lengths = "in moves: 40, 44, 50, 58, 66, 74 to 96 in steps of 2\n";
    assert!(output_of(args).ends_with(lengths));
}
