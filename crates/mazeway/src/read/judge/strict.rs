//! Holding a test file to the judge's format and limits, byte for byte.

use std::ops::RangeInclusive;

use super::Problem;
use super::problem::END_NAMES;
use crate::model::{Cell, Grid, counted};
use crate::read::error::{ReadError, quoted};

/// Bytes after a fault that are decoded for its excerpt: more than an excerpt shows.
const EXCERPT_BYTES: usize = 512;
const LABYRINTH_RULES: &str = "the judge's input is one maze: a line `R C`, each from 1 to 40, \
    then R rows of C symbols, `.` or `#`, with a route from corner to corner; \
    numbers are one space apart, and each line ends with LF";
const TEMPTER_RULES: &str = "a case of the judge's is a line `N M T`, with N and M from 2 to 6 \
    and T from 1 to 49, then N rows of M symbols: one `S`, one `D`, and `X` or `.`; \
    the last line is `0 0 0`, numbers are one space apart, and each line ends with LF";

/// The first fault of the file. `joins_corners` says whether a labyrinth has a route.
pub(crate) fn validate(
    bytes: &[u8],
    problem: Problem,
    joins_corners: impl Fn(&Grid) -> bool,
) -> Result<(), ReadError> {
    let mut file = File { bytes, problem, at: 0 };
    match problem {
        Problem::Labyrinth => file.labyrinth(joins_corners)?,
        Problem::Tempter => file.tempter()?,
    }
    if file.at < bytes.len() {
        return Err(file.unexpected("the end of the file"));
    }
    Ok(())
}

/// A file whose bytes before `at` are as they must be, and so ASCII with LF line ends.
struct File<'a> {
    bytes: &'a [u8],
    problem: Problem,
    at: usize,
}

impl File<'_> {
    fn labyrinth(&mut self, joins_corners: impl Fn(&Grid) -> bool) -> Result<(), ReadError> {
        let (rows, cols) = self.size(["R", "C"])?;
        self.expect(b'\n')?;
        let first = self.at;
        self.rows(rows, cols, b".#")?;
        let place = |cell: Cell| first + cell.row * (cols + 1) + cell.col;
        let last = place(Cell::new(rows - 1, cols - 1));
        for (corner, name) in [(first, "top left"), (last, "bottom right")] {
            if self.bytes[corner] == b'#' {
                return Err(self.error(corner, format!("the {name} corner is a wall")));
            }
        }
        let grid = Grid::from_fn(rows, cols, |cell| self.bytes[place(cell)] == b'.');
        if !grid.is_ok_and(|grid| joins_corners(&grid)) {
            return Err(self.error(last, "no route leads from the top left to this corner".into()));
        }
        Ok(())
    }

    fn tempter(&mut self) -> Result<(), ReadError> {
        let mut number = 0;
        while !self.rest().starts_with(b"0 0 0") {
            if self.rest().is_empty() {
                return Err(self.unexpected("the closing line `0 0 0`"));
            }
            number += 1;
            self.tempter_case().map_err(|error| error.within(format_args!("case {number}")))?;
        }
        self.at += b"0 0 0".len();
        self.expect(b'\n')
    }

    fn tempter_case(&mut self) -> Result<(), ReadError> {
        let header = self.at;
        let (rows, cols) = self.size(["N", "M"])?;
        self.expect(b' ')?;
        self.number("T", Problem::MOVES)?;
        self.expect(b'\n')?;
        self.rows(rows, cols, b".XSD")?;
        for (mark, name) in [b'S', b'D'].into_iter().zip(END_NAMES) {
            let mut places = (header..self.at).filter(|&place| self.bytes[place] == mark);
            match (places.next(), places.next()) {
                (None, _) => return Err(self.error(header, format!("there is no {name}"))),
                (_, Some(second)) => return Err(self.error(second, format!("a second {name}"))),
                _ => {}
            }
        }
        Ok(())
    }

    fn size(&mut self, names: [&str; 2]) -> Result<(usize, usize), ReadError> {
        let (least, most) = self.problem.sides().into_inner();
        let rows = self.number(names[0], least as u64..=most as u64)?;
        self.expect(b' ')?;
        let cols = self.number(names[1], least as u64..=most as u64)?;
        Ok((rows as usize, cols as usize))
    }

    fn number(&mut self, name: &str, limits: RangeInclusive<u64>) -> Result<u64, ReadError> {
        let length = self.rest().iter().take_while(|byte| byte.is_ascii_digit()).count();
        let digits = String::from_utf8_lossy(&self.rest()[..length]);
        let fault = match digits.parse() {
            _ if length == 0 => return Err(self.unexpected(&format!("the number {name}"))),
            _ if length > 1 && digits.starts_with('0') => format!("{name} has a leading zero"),
            Ok(number) if limits.contains(&number) => {
                self.at += length;
                return Ok(number);
            }
            _ => {
                let (least, most) = limits.into_inner();
                format!("{name} is from {least} to {most}, so it cannot be {}", quoted(&digits))
            }
        };
        Err(self.error(self.at, fault))
    }

    fn rows(&mut self, rows: usize, cols: usize, symbols: &[u8]) -> Result<(), ReadError> {
        for row in 1..=rows {
            let length =
                self.rest().iter().take(cols + 1).take_while(|byte| symbols.contains(byte));
            let length = length.count();
            self.at += length.min(cols);
            if length > cols {
                let cells = counted(cols, "cell");
                return Err(self.error(self.at, format!("row {row} has more than {cells}")));
            } else if length < cols {
                return Err(self.unexpected(&format!("cell {} of row {row}", length + 1)));
            }
            self.expect(b'\n')?;
        }
        Ok(())
    }

    fn expect(&mut self, byte: u8) -> Result<(), ReadError> {
        if !self.rest().starts_with(&[byte]) {
            return Err(self.unexpected(&name_of_first(&[byte])));
        }
        self.at += 1;
        Ok(())
    }

    fn rest(&self) -> &[u8] {
        &self.bytes[self.at..]
    }

    fn unexpected(&self, wanted: &str) -> ReadError {
        self.error(self.at, format!("expected {wanted}, but found {}", name_of_first(self.rest())))
    }

    fn error(&self, place: usize, message: String) -> ReadError {
        let (before, after) = self.bytes.split_at(place);
        let line = 1 + memchr::memchr_iter(b'\n', before).count();
        let before = &before[memchr::memrchr(b'\n', before).map_or(0, |end| end + 1)..];
        let after = &after[..after.len().min(EXCERPT_BYTES)];
        let after = &after[..memchr::memchr2(b'\n', b'\r', after).unwrap_or(after.len())];
        let [before, after] = [before, after].map(String::from_utf8_lossy);
        let rules = match self.problem {
            Problem::Labyrinth => LABYRINTH_RULES,
            Problem::Tempter => TEMPTER_RULES,
        };
        ReadError::new(message, rules).placed(line, &before, &after)
    }
}

/// What `bytes` begin with. That which cannot be seen is put in words.
fn name_of_first(bytes: &[u8]) -> String {
    match bytes {
        [] => "the end of the file".into(),
        [b'\n', ..] => "a line end".into(),
        [b'\r', ..] => "a carriage return, as in a Windows line end".into(),
        [b' ', ..] => "a space".into(),
        [b'\t', ..] => "a tab".into(),
        [0xef, 0xbb, 0xbf, ..] | [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => "a byte-order mark".into(),
        [byte, ..] if byte.is_ascii_graphic() => format!("`{}`", char::from(*byte)),
        [byte, ..] => format!("the byte {byte:#04x}"),
    }
}
