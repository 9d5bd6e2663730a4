//! Handing a file to the family of formats that its first bytes show.

use super::binary::{maz, npy};
use super::choice::Proposal;
use super::error::ReadError;
use super::message::words;
use super::options::{Options, Setting};
use super::signature::PictureFormat;
use super::{scan, text};

/// Whether a file that opens with these bytes is of no format that is read. Every reader refuses
/// such a file for its opening alone, so the rest need not be loaded.
///
/// ```
/// assert!(mazeway::read::is_junk(b"PK\x03\x04"));
/// assert!(mazeway::read::is_junk(&[0xff; 4096]));
/// assert!(!mazeway::read::is_junk(b"S.#"));
/// assert!(!mazeway::read::is_junk(b"\x89PNG\r\n\x1a\n\0"));
/// ```
pub fn is_junk(opening: &[u8]) -> bool {
    !needs_decoder(opening) && maz::masks(opening).is_none() && scan::is_binary(opening)
}

/// The name of the one other file that this file needs, as the YAML of a ROS map names its picture.
///
/// The library opens no file. Load that one, relative to this one, and pass it to
/// [`Options::named_file`]. The name comes from the file, and may hold anything.
pub fn named_file(bytes: &[u8]) -> Option<String> {
    pictures::named_file(bytes, PictureFormat::of(bytes)?)
}

/// Whether the file is a picture, a ROS map or a NumPy array, which other crates decode.
pub fn needs_decoder(bytes: &[u8]) -> bool {
    PictureFormat::of(bytes).is_some() || npy::opens(bytes)
}

/// The readings of a file that [`needs_decoder`].
pub(super) fn propose_decoded(bytes: &[u8], options: &Options) -> Result<Vec<Proposal>, ReadError> {
    match PictureFormat::of(bytes) {
        Some(_) if options.for_text().is_some() => Err(text::no_symbols("a picture", options)),
        Some(format) => pictures::propose(bytes, format, options),
        None => refuse_picture_options(options).and_then(|()| npy::propose(bytes, options)),
    }
}

/// The readings of any other file.
pub(super) fn propose_plain(bytes: &[u8], options: &Options) -> Result<Vec<Proposal>, ReadError> {
    refuse_picture_options(options)?;
    match maz::masks(bytes) {
        Some(_) if options.for_text().is_some() => {
            Err(text::no_symbols("a micromouse maze", options))
        }
        Some(masks) => Ok(maz::propose(masks)),
        None => text::propose(bytes, options),
    }
}

fn refuse_picture_options(options: &Options) -> Result<(), ReadError> {
    let Some(setting) = options.for_pictures() else { return Ok(()) };
    let message = words("this file is no picture, so ") + setting + " does not apply";
    let help = words("leave it out; in a text, name the walls with ") + Setting::Wall(None);
    Err(ReadError::new(message, help))
}

#[cfg(feature = "pictures")]
use super::picture as pictures;

#[cfg(not(feature = "pictures"))]
mod pictures {
    use super::{Options, PictureFormat, Proposal, ReadError};

    pub(super) fn named_file(_: &[u8], _: PictureFormat) -> Option<String> {
        None
    }

    pub(super) fn propose(
        _: &[u8],
        _: PictureFormat,
        _: &Options,
    ) -> Result<Vec<Proposal>, ReadError> {
        let help = "turn on the `pictures` feature of the mazeway crate to read it";
        Err(ReadError::new("this file is a picture", help))
    }
}
