//! Mazes in pictures.
//!
//! ```text
//! decode, svg    the file becomes pixels
//! ros, drawn     a ROS map and Mazeway's own drawings show what they are, and need no search
//! search         tries each hypothesis:
//!   tilt, gridlines   what must be undone first
//!   figure            where the maze is
//!   palette, ink      which colours are wall and floor
//!   edges, axis, lattice, margin   where the cells are
//!   attempt           tries each lattice:
//!     plan, cells, segments, walls   reads blocks and walls off it, and counts the leftovers
//!     sample, rim, spots, marks      adds the doors and the ends
//! merit, verdict   weigh the readings that explain the picture
//! ```

mod attempt;
mod axis;
mod border;
mod cells;
mod decode;
mod drawn;
mod edges;
mod figure;
mod fit;
mod gridlines;
mod ink;
mod lattice;
mod leftovers;
mod margin;
mod marks;
mod merit;
mod palette;
mod pixels;
mod plan;
mod rim;
mod ros;
mod sample;
mod search;
mod segments;
mod spots;
#[cfg(feature = "svg")]
mod svg;
mod texture;
mod tilt;
mod verdict;
mod view;
mod walls;

use super::choice::{Basis, Proposal};
use super::error::ReadError;
use super::message::Note;
use super::options::Options;
use super::reading::Reading;
use super::signature::{PictureFormat, Raster};

pub(super) fn named_file(bytes: &[u8], format: PictureFormat) -> Option<String> {
    let description = (format == PictureFormat::RosMap).then(|| ros::Description::parse(bytes))?;
    Some(description.ok()?.get("image")?.to_owned())
}

/// One proposal, since the hypotheses about a picture are weighed on evidence that only it has.
pub(super) fn propose(
    bytes: &[u8],
    format: PictureFormat,
    options: &Options,
) -> Result<Vec<Proposal>, ReadError> {
    Ok(vec![Proposal::new("a picture", Basis::Signature, read(bytes, format, options))])
}

fn read(bytes: &[u8], format: PictureFormat, options: &Options) -> Result<Reading, ReadError> {
    let (pixels, notes) = match format {
        PictureFormat::RosMap => return ros::described(bytes, options),
        PictureFormat::Raster(raster) => {
            let is_animated = decode::is_animated(bytes, raster);
            let note =
                is_animated.then(|| Note::guess("read only the first frame of the animation"));
            (decode::pixels(bytes, raster, None)?, Vec::from_iter(note))
        }
        #[cfg(feature = "svg")]
        PictureFormat::Svg => svg::pixels(bytes)?,
        #[cfg(not(feature = "svg"))]
        PictureFormat::Svg => {
            let help = "turn on the `svg` feature of the mazeway crate to read it";
            return Err(ReadError::new("this file is an SVG", help));
        }
    };
    let is_pgm = format == PictureFormat::Raster(Raster::Netpbm);
    let map = is_pgm.then(|| ros::bare(&pixels)).flatten();
    let known = map.map(Ok).or_else(|| drawn::read(&pixels)).transpose()?;
    let agrees = |Reading { grid, .. }: &Reading| {
        !options.light_walls && options.size.is_none_or(|size| size == (grid.rows(), grid.cols()))
    };
    let mut reading = known.filter(agrees).map_or_else(|| search::read(&pixels, options), Ok)?;
    reading.notes.extend(notes);
    Ok(reading)
}
