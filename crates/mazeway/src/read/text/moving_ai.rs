//! The `.map` files of the Moving AI benchmarks (Sturtevant, 2012).

use super::legend::{Alphabet, Kind, Legend};
use super::symbols::Painter;
use super::table::{self, Spacing, Split};
use crate::model::counted;
use crate::read::error::ReadError;
use crate::read::message::{Note, words};
use crate::read::options::{Options, Setting};
use crate::read::reading::Reading;
use crate::read::scan::{self, Line, Source, is_filler};

const LAYOUT: &str =
    "a Moving AI map is `type octile`, `height H`, `width W`, `map`, then H rows of W symbols";
/// `type`, `height`, `width` and `map`.
const HEADER_LINES: usize = 4;

/// Whether `text` begins with the header of a map.
pub(super) fn opens(text: &str) -> bool {
    let mut header =
        scan::lines(text).filter(|line| !line.is_blank()).take(HEADER_LINES).map(entry);
    match header.next().flatten() {
        Some(Entry::Type(name)) if name.eq_ignore_ascii_case("octile") => true,
        Some(Entry::Map) | None => false,
        Some(_) => header.map_while(|entry| entry).any(|entry| matches!(entry, Entry::Map)),
    }
}

pub(super) fn read(source: Source, body: &str, options: &Options) -> Result<Reading, ReadError> {
    if options.costs {
        let message = words("a Moving AI map has no numbers for ") + Setting::Costs + " to read";
        let help = words("give its symbols their costs with ") + Setting::Terrain;
        return Err(ReadError::new(message, help));
    }
    let mut lines = scan::lines(body).filter(|line| !line.is_blank());
    let (mut height, mut width) = (None, None);
    let (rows, cols, size_line) = loop {
        let line = lines.next();
        let place = line.map_or(scan::end_of(body), Line::content);
        match (line.and_then(entry), height, width) {
            (Some(Entry::Type(_)), ..) => {}
            (Some(Entry::Height(rows)), None, _) => height = Some((rows, place)),
            (Some(Entry::Width(cols)), _, None) => width = Some(cols),
            (Some(Entry::Map), Some((rows, place)), Some(cols)) => {
                break (rows, cols, source.line_of(place));
            }
            _ => return Err(source.error(place, "the header of this map is incomplete", LAYOUT)),
        }
    };
    size_line.checked_cells(rows, cols)?;
    let found = lines.clone().count();
    if found != rows {
        let place = lines.nth(rows).map_or(scan::end_of(body), Line::content);
        let message = format!("the header says {}, but there are {found}", counted(rows, "row"));
        return Err(source.error(place, message, LAYOUT));
    }
    let legend = Legend::new(Alphabet::MovingAi, options);
    let table = table::of(source, lines.map(Line::content), None, options);
    let paint = |legend: &Legend| {
        let mut painter = Painter::new(source, legend);
        table.place(Spacing::Separates(Split::Characters), legend, &mut painter)?;
        let has_water = painter.listed.iter().any(|symbol| symbol.eq_ignore_ascii_case("W"));
        Ok::<_, ReadError>((painter.finish(), has_water))
    };
    let (mut reading, has_water) = paint(&legend)?;
    if has_water && options.walls.is_empty() && legend.kind("W") == Kind::Floor {
        let (dry, _) = paint(&Legend::new(Alphabet::MovingAi, &Options::default().wall("W")))?;
        reading.grid = reading.grid.with_shores(dry.grid.open_plane());
        reading.notes.push(Note::fact("`W` is water, which a route enters only from water"));
    }
    if reading.grid.cols() != cols {
        let message = format!(
            "the header says {}, but there are {}",
            counted(cols, "column"),
            reading.grid.cols()
        );
        return Err(size_line.error(size_line.content(), message, LAYOUT));
    }
    Ok(reading)
}

enum Entry<'a> {
    Type(&'a str),
    Height(usize),
    Width(usize),
    Map,
}

fn entry(line: Line<'_>) -> Option<Entry<'_>> {
    let mut words = scan::words(line.text, is_filler);
    let key = words.next()?;
    let is = |name: &str| key.eq_ignore_ascii_case(name);
    match (words.next(), words.next()) {
        (Some(name), None) if is("type") => Some(Entry::Type(name)),
        (Some(rows), None) if is("height") => scan::natural(rows).map(Entry::Height),
        (Some(cols), None) if is("width") => scan::natural(cols).map(Entry::Width),
        (None, _) if is("map") => Some(Entry::Map),
        _ => None,
    }
}
