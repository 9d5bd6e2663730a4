//! Occupancy maps of ROS's `map_server`: a YAML file and the picture that it names, or that picture
//! alone. A cell is a pixel, and nothing is cropped.

use yaml_rust2::parser::{Event, Parser};

use super::decode;
use super::pixels::Pixels;
use crate::Grid;
use crate::model::counted;
use crate::read::error::{ReadError, quoted};
use crate::read::message::{Note, words};
use crate::read::options::Options;
use crate::read::reading::{Marks, Reading};
use crate::read::signature::Raster;

/// The greys in which ROS saves occupied, unknown and free space.
const OCCUPIED: u8 = 0;
const UNKNOWN: u8 = 205;
const FREE: u8 = 254;
const USUAL_FREE_THRESH: f64 = 0.196;
/// A description is a few lines; this bounds what the parser is given.
const MAX_YAML_BYTES: usize = 1 << 20;

/// The keys of a YAML file whose values are plain.
pub(super) struct Description(Vec<(String, String)>);

impl Description {
    /// Events are read, not a tree, so that neither nesting nor aliases can multiply the work.
    pub(super) fn parse(bytes: &[u8]) -> Result<Self, ReadError> {
        if bytes.len() > MAX_YAML_BYTES {
            return Err(fault("its YAML is over 1 MiB"));
        }
        let text = String::from_utf8_lossy(bytes);
        let mut parser = Parser::new_from_str(text.trim_start_matches('\u{feff}'));
        let (mut depth, mut items) = (0, Vec::new());
        loop {
            let event = parser.next_token().map_err(|error| fault(&error.to_string()))?.0;
            let is_item = depth == 1;
            match event {
                Event::StreamEnd | Event::DocumentEnd => break,
                Event::Scalar(value, ..) => items.extend(is_item.then_some(value)),
                Event::Alias(_) => items.extend(is_item.then(String::new)),
                Event::MappingStart(..) | Event::SequenceStart(..) => {
                    items.extend(is_item.then(String::new));
                    depth += 1;
                }
                Event::MappingEnd | Event::SequenceEnd => depth -= 1,
                _ => {}
            }
        }
        let mut items = items.into_iter();
        Ok(Self(std::iter::from_fn(|| items.next().zip(items.next())).collect()))
    }

    pub(super) fn get(&self, key: &str) -> Option<&str> {
        self.0.iter().find(|(name, _)| name == key).map(|(_, value)| value.as_str())
    }

    fn rule(&self) -> Result<Rule, ReadError> {
        let wrong = |key: &str, wanted: &str| {
            let value = quoted(self.get(key).unwrap_or_default());
            fault(&format!("`{key}` is {value}, but must be {wanted}"))
        };
        let is_negated = match self.get("negate").map(str::to_ascii_lowercase).as_deref() {
            None | Some("0" | "false") => false,
            Some("1" | "true") => true,
            _ => return Err(wrong("negate", "0 or 1")),
        };
        let mode = self.get("mode").map(str::to_ascii_lowercase);
        if !matches!(mode.as_deref(), None | Some("trinary" | "scale")) {
            return Err(wrong("mode", "`trinary` or `scale`"));
        }
        let free_thresh = match self.get("free_thresh").map(str::parse) {
            None => USUAL_FREE_THRESH,
            Some(Ok(share)) if (0.0..=1.0).contains(&share) => share,
            _ => return Err(wrong("free_thresh", "a number from 0 to 1")),
        };
        Ok(Rule { is_negated, free_thresh })
    }
}

/// Which greys are free space.
struct Rule {
    is_negated: bool,
    free_thresh: f64,
}

impl Rule {
    /// `sum` is of red, green and blue, which ROS averages.
    fn is_free(&self, sum: usize) -> bool {
        let grey = sum as f64 / 3.0;
        (if self.is_negated { grey } else { 255.0 - grey }) / 255.0 < self.free_thresh
    }

    fn read(&self, pixels: &Pixels, mut notes: Vec<Note>) -> Result<Reading, ReadError> {
        let is_free: [bool; 766] = std::array::from_fn(|sum| self.is_free(sum));
        let (unknown_sum, mut unknown) = (3 * usize::from(UNKNOWN), 0);
        let grid = Grid::from_fn(pixels.height, pixels.width, |cell| {
            let sum = pixels.at(cell.col, cell.row).into_iter().map(usize::from).sum::<usize>();
            unknown += usize::from(sum == unknown_sum);
            is_free[sum]
        });
        let grid = grid.map_err(|error| fault(&error.to_string()))?;
        let size = format!("{}x{}", grid.rows(), grid.cols());
        notes.insert(0, Note::fact(format!("read a ROS map of {size} cells, one for each pixel")));
        let unknown_cells =
            format!("{} of grey {UNKNOWN}, unknown space,", counted(unknown, "cell"));
        notes.extend((unknown > 0).then(|| match is_free[unknown_sum] {
            true => Note::guess(format!(
                "read {unknown_cells} as floor, since `free_thresh` is {}",
                self.free_thresh
            )),
            false => Note::fact(format!("read {unknown_cells} as wall")),
        }));
        Ok(Reading { grid, marks: Marks::default(), doors: None, notes })
    }
}

/// The map that this YAML describes.
pub(super) fn described(yaml: &[u8], options: &Options) -> Result<Reading, ReadError> {
    if let Some(setting) = options.for_pictures() {
        let message =
            words("a ROS map has a cell for each pixel, so ") + setting + " does not apply";
        return Err(ReadError::new(message, "leave it out; `negate: 1` makes the walls light"));
    }
    let description = Description::parse(yaml)?;
    let rule = description.rule()?;
    let name = quoted(description.get("image").ok_or_else(|| fault("it has no `image`"))?);
    let bytes = options.named_file.as_deref().ok_or_else(|| {
        let message = format!("this ROS map needs its picture, {name}");
        ReadError::new(message, "supply that file with it, or read the picture alone")
    })?;
    let format = Raster::of(bytes).ok_or_else(|| fault(&format!("{name} is no picture")))?;
    // What is transparent is unknown, so it must not be free.
    let backdrop = if rule.is_negated { 255 } else { 0 };
    let pixels =
        decode::pixels(bytes, format, Some(backdrop)).map_err(|error| error.within(name))?;
    let mut notes = Vec::new();
    if description.get("free_thresh").is_none() {
        notes.push(Note::guess(format!("assuming a `free_thresh` of {USUAL_FREE_THRESH}")));
    }
    rule.read(&pixels, notes)
}

/// A PGM as a map, if it has exactly the three greys that ROS saves.
pub(super) fn bare(pixels: &Pixels) -> Option<Reading> {
    let mut seen = [false; 3];
    for grey in pixels.bytes.iter().take_while(|_| pixels.channels == 1) {
        seen[[OCCUPIED, UNKNOWN, FREE].iter().position(|usual| usual == grey)?] = true;
    }
    let rule = (seen == [true; 3])
        .then_some(Rule { is_negated: false, free_thresh: USUAL_FREE_THRESH })?;
    let reason =
        format!("took it for a ROS map, as its greys are {OCCUPIED}, {UNKNOWN} and {FREE}");
    rule.read(pixels, vec![Note::guess(reason)]).ok()
}

fn fault(reason: &str) -> ReadError {
    ReadError::new(
        format!("this ROS map cannot be read: {}", reason.replace(char::is_control, " ")),
        "its YAML needs `image`, and may have `negate` and `free_thresh`",
    )
}
