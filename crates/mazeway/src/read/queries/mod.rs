//! Many pairs of ends for one map: a Moving AI scenario, or four numbers a line.

mod columns;

use std::borrow::Cow;

use super::error::{ReadError, quoted};
use super::scan::{self, Cursor, Line, Skipped};
use crate::model::counted;
use crate::{Cell, Grid};
use columns::Columns;

const FOUR_NUMBERS: &str =
    "a query is four whole numbers, counted from 0: from row, from column, to row, to column";
const SCENARIO: &str = "a scenario line is: bucket, map name, map width, map height, \
                        start x, start y, goal x, goal y, length";

/// Lines that show which fields are the query, where no header does.
const SAMPLE_LINES: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Form {
    Numbers(Columns),
    Scenario,
    /// As before version 1, without the size of the map.
    OldScenario,
}

/// Reads the queries for `grid`: a Moving AI `.scen`, or four numbers a line.
///
/// The four numbers are from row, from column, to row, to column; other columns are skipped.
/// An end may be on a wall, but not
/// off the grid. Nothing is stored for a query, so clone the iterator to go through them twice.
///
/// ```
/// use mazeway::{Cell, Grid, read};
///
/// let grid = Grid::from_fn(3, 5, |_| true)?;
/// let query = read::queries(b"r1,c1,r2,c2\n0,0,2,4\n", &grid).next().unwrap()?;
/// assert_eq!((query.to, query.line), (Cell::new(2, 4), 2));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn queries<'a>(bytes: &'a [u8], grid: &Grid) -> Queries<'a> {
    let mut queries = Queries {
        text: Cow::default(),
        cursor: Cursor::default(),
        size: [grid.rows(), grid.cols()],
        form: Form::Numbers(Columns::USUAL),
        fault: None,
        notes: Vec::new(),
    };
    queries.fault = queries.open(bytes).err();
    queries
}

/// Two cells of the map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Query {
    /// Where the route starts.
    pub from: Cell,
    /// Where the route ends.
    pub to: Cell,
    /// The line of the file that asks it, counted from one.
    pub line: usize,
}

/// The queries of a file, read one at a time. It ends after the first error.
#[derive(Clone, Debug)]
pub struct Queries<'a> {
    text: Cow<'a, str>,
    cursor: Cursor,
    /// Rows and columns.
    size: [usize; 2],
    form: Form,
    fault: Option<ReadError>,
    notes: Vec<String>,
}

impl<'a> Queries<'a> {
    /// What was skipped above the first query, a line each.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// Whether the file is a Moving AI scenario. Its last column, which is skipped, has the lengths
    /// of routes with diagonal moves.
    pub fn has_lengths(&self) -> bool {
        !matches!(self.form, Form::Numbers(_))
    }

    /// Moves past the header and settles the format. The text is kept only if that works.
    fn open(&mut self, bytes: &'a [u8]) -> Result<(), ReadError> {
        let text = scan::decode(bytes)?;
        let (mut ahead, mut headers) = (self.cursor, Skipped::default());
        let (mut has_version, mut named, mut names_rows) = (false, None, true);
        let first_query = loop {
            let line = ahead.next_filled(&text);
            let Some(line) = line.filter(|&line| is_header(line)) else { break line };
            self.cursor = ahead;
            if fields(line).next().is_some_and(|word| word.eq_ignore_ascii_case("version")) {
                has_version = true;
            } else if !has_version {
                if let Some(columns) = Columns::named_in(line)? {
                    (named, names_rows) = (Some(columns), !columns::names_x(line));
                }
                headers.add(line);
            }
        };
        if let Some(line) = headers.first.filter(|_| first_query.is_none() && headers.count > 1) {
            return Err(line.error(line.content(), "no line is a query", FOUR_NUMBERS));
        }
        let mut cursor = self.cursor;
        let lines =
            std::iter::from_fn(|| cursor.next_filled(&text)).filter(|&line| !is_comment(line));
        let sample: Vec<Line> = lines.take(SAMPLE_LINES).collect();
        // Some programs call the row x, which shows where only that keeps the ends on the grid.
        let fit = |columns: Columns| columns.fit(sample.iter().copied(), self.size);
        let named =
            named.filter(|&it| names_rows || it.has_more || fit(it) || !fit(Columns::USUAL));
        self.form = match (first_query.and_then(|line| scenario_of(line, self.size)), named) {
            (Some(Form::OldScenario), Some(columns)) => Form::Numbers(columns),
            (Some(form), _) => form,
            _ if has_version => Form::Scenario,
            (_, Some(columns)) => Form::Numbers(columns),
            _ => Form::Numbers(Columns::guessed(sample.into_iter(), self.size)?),
        };
        let order = match self.form {
            Form::Numbers(Columns::USUAL) => "; a cell is read as row, then column",
            Form::Numbers(_) if named.is_some() => match names_rows {
                true => "; the columns are read in the order that it names",
                false => "; the columns are read in the order that it names, with x for the column",
            },
            _ => "",
        };
        self.notes.extend(headers.note("a header").map(|note| note + order));
        if let (Form::Numbers(Columns { order: [[first, _], _], has_more: true }), None) =
            (self.form, named)
        {
            self.notes.push(format!(
                "read fields {} to {} as from row, from column, to row and to column, \
                 and skipped the others",
                first + 1,
                first + 4
            ));
        }
        self.text = text;
        Ok(())
    }

    /// The usual line, in one pass over its bytes: four numbers on the grid, between spaces, tabs
    /// or commas. On a small map, splitting a line in general costs a good part of answering it.
    fn plain_query(&self, line: Line) -> Option<Query> {
        let Form::Numbers(Columns { order, has_more: false }) = self.form else { return None };
        let (mut numbers, mut ended, mut in_number) = ([0_usize; 4], 0, false);
        for byte in line.text.bytes() {
            match byte {
                b'0'..=b'9' => {
                    let number = numbers.get_mut(ended)?;
                    *number = number.checked_mul(10)?.checked_add(usize::from(byte - b'0'))?;
                }
                b' ' | b'\t' | b',' => ended += usize::from(in_number),
                _ => return None,
            }
            in_number = byte.is_ascii_digit();
        }
        let [from, to] = order.map(|[row, col]| Cell::new(numbers[row], numbers[col]));
        let is_on_grid = from.row.max(to.row) < self.size[0] && from.col.max(to.col) < self.size[1];
        let is_query = ended + usize::from(in_number) == 4 && is_on_grid;
        is_query.then_some(Query { from, to, line: line.number })
    }

    fn query(&self, line: Line) -> Result<Query, ReadError> {
        let (ends, help) = match self.form {
            Form::Numbers(columns) => (four_fields(line, columns)?, FOUR_NUMBERS),
            _ => (self.scenario_ends(line)?, SCENARIO),
        };
        let [rows, cols] = self.size;
        let cell = |[row, col]: [&str; 2]| {
            let cell = Cell::new(whole(line, row, help)?, whole(line, col, help)?);
            if cell.row < rows && cell.col < cols {
                return Ok(cell);
            }
            let message = crate::Error::OffGrid { cell, rows, cols }.to_string();
            Err(line.error(if cell.row < rows { col } else { row }, message, help))
        };
        Ok(Query { from: cell(ends[0])?, to: cell(ends[1])?, line: line.number })
    }

    fn scenario_ends<'t>(&self, line: Line<'t>) -> Result<[[&'t str; 2]; 2], ReadError> {
        if let (Form::OldScenario, Some(([from_x, from_y, to_x, to_y], _))) =
            (self.form, scenario_fields(line))
        {
            return Ok([[from_y, from_x], [to_y, to_x]]);
        }
        let Some(([width, height, from_x, from_y, to_x, to_y], _)) = scenario_fields(line) else {
            return Err(line.error(line.content(), "this is not a scenario line", SCENARIO));
        };
        let size = [whole(line, height, SCENARIO)?, whole(line, width, SCENARIO)?];
        if size != self.size {
            let [stated, actual] = [size, self.size].map(|[h, w]| format!("{w} wide and {h} high"));
            let message = format!("this scenario is for a map {stated}, but the map is {actual}");
            return Err(line.error(width, message, "use the map that the scenario was made for"));
        }
        Ok([[from_y, from_x], [to_y, to_x]])
    }
}

impl Iterator for Queries<'_> {
    type Item = Result<Query, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut lines = std::iter::from_fn(|| self.cursor.next_filled(&self.text));
        let Some(line) = lines.find(|&line| !is_comment(line)) else {
            return self.fault.take().map(Err);
        };
        let query = self.plain_query(line).map_or_else(|| self.query(line), Ok);
        if query.is_err() {
            self.text = Cow::default();
        }
        Some(query)
    }
}

fn is_separator(character: char) -> bool {
    scan::is_filler(character) || matches!(character, '|' | '(' | ')' | '[' | ']' | '\'')
}

fn fields(line: Line<'_>) -> impl DoubleEndedIterator<Item = &str> + Clone {
    scan::words(line.text, is_separator)
}

/// A spreadsheet's `#N/A` in place of the first number is not one.
fn is_comment(line: Line) -> bool {
    line.text.trim_start_matches(scan::is_filler).strip_prefix('#').is_some_and(|rest| {
        !rest.starts_with(char::is_uppercase) || fields(line).filter_map(scan::number).count() < 3
    })
}

/// A header is mostly words, so a first query with a typo is not one.
fn is_header(line: Line) -> bool {
    let starts_as_number = |word: &&str| word.starts_with(|c: char| c.is_ascii_digit() || c == '-');
    let numbers = fields(line).filter(starts_as_number).count();
    let words = fields(line).count() - numbers;
    let is_sentence =
        fields(line).next().is_some_and(|word| word.len() > 3 && !starts_as_number(&word));
    is_comment(line) || words > numbers && numbers < 4 || is_sentence && numbers < 3
}

fn four_fields(line: Line<'_>, columns: Columns) -> Result<[[&str; 2]; 2], ReadError> {
    let found: Vec<&str> = match columns.has_more {
        true => columns::cut(line)
            .take(columns.order.as_flattened().iter().max().map_or(0, |last| last + 1))
            .collect(),
        false => fields(line).take(5).collect(),
    };
    if columns.order.as_flattened().iter().all(|&field| field < found.len())
        && (columns.has_more || found.len() == 4)
    {
        return Ok(columns.order.map(|end| end.map(|field| found[field])));
    }
    let message = format!("expected 4 numbers, found {}", counted(fields(line).count(), "field"));
    let surplus = found.get(4).filter(|_| !columns.has_more);
    Err(line.error(surplus.unwrap_or(&scan::end_of(line.text)), message, FOUR_NUMBERS))
}

/// The `N` fields between the map name and the length, and the last word of the name. They are
/// taken from the end of the line, because the name may hold anything.
fn scenario_fields<const N: usize>(line: Line<'_>) -> Option<([&str; N], &str)> {
    // Where commas do not separate the fields, one in the length is a decimal comma.
    let has_commas = line.content().bytes().filter(|&byte| byte == b',').count() >= N + 2;
    let mut words = scan::words(line.content(), |c| scan::is_filler(c) && (has_commas || c != ','));
    scan::number(words.next_back()?)?;
    let mut numbers = [""; N];
    for field in numbers.iter_mut().rev() {
        *field = words.next_back()?;
    }
    words.next().and(words.next_back()).map(|name| (numbers, name))
}

/// The kind of scenario that a line is, where no version line says so.
fn scenario_of(line: Line, [rows, cols]: [usize; 2]) -> Option<Form> {
    let is_map = |name: &str| name.to_ascii_lowercase().ends_with(".map") || name.contains('/');
    let is_sized = |([width, height, ..], name): ([&str; 6], &str)| {
        is_map(name) || [width, height].map(scan::natural) == [Some(cols), Some(rows)]
    };
    (scenario_fields(line).is_some_and(is_sized).then_some(Form::Scenario)).or(
        scenario_fields::<4>(line)
            .is_some_and(|(_, name)| is_map(name))
            .then_some(Form::OldScenario),
    )
}

fn whole(line: Line, word: &str, help: &str) -> Result<usize, ReadError> {
    let with_decimals = || scan::number(word).filter(|value| *value >= 0.0 && value.fract() == 0.0);
    scan::natural(word).or_else(|| with_decimals().map(|value| value as usize)).ok_or_else(|| {
        line.error(word, format!("{} is not a whole number from 0 up", quoted(word)), help)
    })
}
