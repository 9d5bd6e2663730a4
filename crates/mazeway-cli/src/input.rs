//! Files and standard input, as bytes and as mazes.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use mazeway::ask;
use mazeway::read::{self, Layout, Options, ReadError};
use same_file::Handle;

use crate::output::message::{self, BadFile};

/// Room for the largest maze at four bytes a cell, with its line ends.
const MAX_BYTES: u64 = 2 << 30;
/// So much of a file is loaded before it is checked for being junk.
const TRUSTED_BYTES: u64 = 8 << 20;

/// All of one file.
pub(crate) struct Input {
    name: String,
    /// Where a file that this one names is looked for.
    folder: PathBuf,
    pub(crate) bytes: Vec<u8>,
}

fn is_standard_input(path: &Path) -> bool {
    path == Path::new("-")
}

/// Whether reading `input` reads the regular file at `path`, be it through a link or a redirection.
pub(crate) fn is_same_file(input: &Path, path: &Path) -> bool {
    // Opening anything else, such as a named pipe, could block.
    let open = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok()).flatten();
    let input = if is_standard_input(input) { Handle::stdin().ok() } else { open(input) };
    input.is_some() && input == open(path)
}

impl Input {
    pub(crate) fn read(path: &Path) -> Result<Self> {
        let (name, bytes) = if is_standard_input(path) {
            if io::stdin().is_terminal() {
                message::note("reading standard input; end it with Ctrl-D, or name a file");
            }
            ("standard input".to_owned(), read_all(io::stdin().lock(), 0))
        } else {
            let opened = File::open(path).and_then(|file| Ok((file.metadata()?.len(), file)));
            let bytes = opened.map_err(Into::into).and_then(|(size, file)| read_all(file, size));
            (path.display().to_string(), bytes)
        };
        let folder = path.parent().unwrap_or(path).to_owned();
        Ok(Self { bytes: bytes.with_context(|| format!("cannot read {name}"))?, name, folder })
    }

    /// Reads two files, of which only one may be standard input.
    pub(crate) fn read_both(first: &Path, second: &Path) -> Result<(Self, Self)> {
        let clash = is_standard_input(first) && is_standard_input(second);
        ensure!(!clash, "standard input can stand for only one of the two files; name the other");
        Ok((Self::read(first)?, Self::read(second)?))
    }

    /// The value of a flag, to be read as a file would be.
    pub(crate) fn flag(name: &str, text: &str) -> Self {
        Self { name: name.to_owned(), folder: PathBuf::new(), bytes: text.into() }
    }

    /// A maze whose ends are not yet looked for. Whatever was assumed in reading it is noted.
    pub(crate) fn layout(&self, mut options: Options) -> Result<Layout> {
        if let Some(path) = self.named_path() {
            let context = || format!("cannot read {}, which {} names", path.display(), self.name);
            options = options.named_file(read_regular_file(&path).with_context(context)?);
        }
        let layout = read::layout(&self.bytes, &options).map_err(|error| self.blame(error))?;
        layout.remarks().iter().for_each(message::remark);
        Ok(layout)
    }

    /// The one other file that this one needs: the picture of a ROS map.
    pub(crate) fn named_path(&self) -> Option<PathBuf> {
        read::named_file(&self.bytes).map(|name| self.folder.join(name))
    }

    /// Puts this file's name to an error in it.
    pub(crate) fn blame(&self, error: ReadError) -> BadFile {
        BadFile { name: self.name.clone(), error }
    }

    /// The same for an error in a question, if that is one of this file's ends.
    pub(crate) fn blame_ends(&self, error: ask::Error) -> anyhow::Error {
        match error {
            ask::Error::Read(error) => self.blame(error).into(),
            error => error.into(),
        }
    }
}

/// A file must not make the command wait on a pipe or read a device.
fn read_regular_file(path: &Path) -> Result<Vec<u8>> {
    let metadata = path.metadata()?;
    ensure!(metadata.is_file(), "it is not a regular file");
    read_all(File::open(path)?, metadata.len())
}

/// `known_size` is 0 for a stream.
fn read_all(source: impl Read, known_size: u64) -> Result<Vec<u8>> {
    let too_large = || format!("it is larger than the limit of {} GiB", MAX_BYTES >> 30);
    ensure!(known_size <= MAX_BYTES, too_large());
    let mut source = source.take(MAX_BYTES + 1);
    let mut bytes = Vec::new();
    bytes.try_reserve_exact(known_size as usize)?;
    source.by_ref().take(TRUSTED_BYTES).read_to_end(&mut bytes)?;
    if bytes.len() as u64 == TRUSTED_BYTES && !read::is_junk(&bytes) {
        source.read_to_end(&mut bytes)?;
    }
    ensure!(bytes.len() as u64 <= MAX_BYTES, too_large());
    Ok(bytes)
}
