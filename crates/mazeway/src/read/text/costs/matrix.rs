//! Giving each cell of a matrix its cost, or making it a wall or a mark.

use std::sync::Arc;

use super::field::{self, Field};
use crate::model::{Bits, counted};
use crate::planner::Weight;
use crate::read::costs::Costs;
use crate::read::error::{ReadError, quoted};
use crate::read::message::{Note, words};
use crate::read::options::{Options, Setting};
use crate::read::reading::{Marks, Reading};
use crate::read::scan::Source;
use crate::read::text::legend::{Alphabet, Kind, Legend};
use crate::{Cell, Grid};

/// The different symbols that a note lists.
const MAX_LISTED: usize = 6;
/// The numbers that are walls, as a note names them.
const WALL_NUMBERS: [&str; 3] = ["0", "a negative number", "no finite number"];

/// A grid that begins as all floor, with no costs.
pub(crate) struct Matrix<'a> {
    source: Source<'a>,
    legend: Legend<'a>,
    has_names: bool,
    rows: usize,
    cols: usize,
    walls: Bits,
    costs: Costs,
    /// How many cells have each of [`WALL_NUMBERS`].
    wall_numbers: [usize; 3],
    /// The symbols that are walls though the user did not name them, and those that cost 1.
    wall_symbols: Vec<&'a str>,
    plain_symbols: Vec<&'a str>,
    /// The first number with a decimal point, and the first with a comma.
    point: Option<&'a str>,
    comma: Option<&'a str>,
    /// Whether some comma cannot be setting off thousands.
    is_comma_decimal: bool,
}

impl<'a> Matrix<'a> {
    /// The size has passed [`Grid::checked_cells`].
    pub(crate) fn new(source: Source<'a>, rows: usize, cols: usize, options: &'a Options) -> Self {
        Self {
            source,
            legend: Legend::new(Alphabet::Symbols, options),
            has_names: options.symbols().next().is_some(),
            rows,
            cols,
            walls: Bits::zeros(rows * cols),
            costs: Costs::new(rows * cols),
            wall_numbers: [0; 3],
            wall_symbols: Vec::new(),
            plain_symbols: Vec::new(),
            point: None,
            comma: None,
            is_comma_decimal: false,
        }
    }

    /// For an array, whose numbers need no reading.
    #[cfg(feature = "npy")]
    pub(crate) fn of_numbers(
        rows: usize,
        cols: usize,
        options: &'a Options,
        number: impl Fn(Cell) -> Weight,
    ) -> crate::read::choice::Proposal {
        let named =
            options.symbols().filter_map(|name| Some((crate::read::scan::value(name)?, name)));
        let named: Vec<(f64, &str)> = named.collect();
        let (mut matrix, mut marks) =
            (Self::new(Source(""), rows, cols, options), Marks::default());
        let outcome = (0..rows * cols).try_for_each(|at| {
            let cell = Cell::new(at / cols, at % cols);
            let value = number(cell);
            let Some(&(_, name)) = named.iter().find(|(known, _)| *known == value.to_f64()) else {
                matrix.put_number(at, value);
                return Ok(());
            };
            matrix.source = Source(name);
            matrix.put(cell, name, &mut marks)
        });
        let proposal = super::proposal(outcome.and_then(|()| matrix.into_reading(marks)));
        crate::read::text::without_places(vec![proposal]).remove(0)
    }

    #[inline]
    pub(super) fn put(
        &mut self,
        cell: Cell,
        field: &'a str,
        marks: &mut Marks,
    ) -> Result<(), ReadError> {
        let at = cell.row * self.cols + cell.col;
        if self.has_names && self.put_named(cell, field, marks) {
            return Ok(());
        }
        let (message, help) = match Field::of(field) {
            Field::Number(value) => {
                if field.len() > 1 && self.point.is_none() && field.contains('.') {
                    self.point = Some(field);
                }
                self.put_number(at, value);
                return Ok(());
            }
            Field::Comma(value) => {
                self.comma.get_or_insert(field);
                self.is_comma_decimal |= !field::may_have_thousands(field);
                self.put_number(at, value);
                return Ok(());
            }
            Field::Other => return self.put_symbol(cell, field, marks),
            Field::OutOfRange => (
                "is too large, too small or too long to be held exactly",
                "scale the costs; `inf` is a wall",
            ),
            Field::Grouped => ("has its digits in groups", "leave out the separators of thousands"),
        };
        Err(self.source.error(field, format!("{} {message}", quoted(field)), help))
    }

    /// For a drawing, in whose cell several fields may stand.
    pub(crate) fn put_once(
        &mut self,
        cell: Cell,
        field: &'a str,
        marks: &mut Marks,
    ) -> Result<(), ReadError> {
        let at = cell.row * self.cols + cell.col;
        let before = self.costs.get(at);
        self.put(cell, field, marks)?;
        match before.is_some() && before != self.costs.get(at) {
            true => Err(self.source.error(field, "this cell has two costs", "give it one")),
            false => Ok(()),
        }
    }

    #[inline]
    fn put_number(&mut self, at: usize, cost: Weight) {
        if !cost.is_wall() {
            self.costs.set(at, cost);
        } else {
            let value = cost.to_f64();
            self.wall_numbers[if value.is_finite() { usize::from(value < 0.0) } else { 2 }] += 1;
            self.walls.set(at, true);
        }
    }

    /// Whether the user said what the field means. A blank stands for an empty one.
    fn put_named(&mut self, cell: Cell, field: &'a str, marks: &mut Marks) -> bool {
        let (at, symbol) =
            (cell.row * self.cols + cell.col, if field.is_empty() { " " } else { field });
        let Some(kind) = self.legend.named(symbol) else { return false };
        let number = || field.parse().ok().filter(|cost: &Weight| !cost.is_wall());
        match self.legend.cost(symbol).or_else(number) {
            _ if kind == Kind::Wall => self.walls.set(at, true),
            Some(cost) => self.costs.set(at, cost),
            None => list(&mut self.plain_symbols, field),
        }
        marks.add(kind, cell, self.source, field);
        true
    }

    fn put_symbol(
        &mut self,
        cell: Cell,
        field: &'a str,
        marks: &mut Marks,
    ) -> Result<(), ReadError> {
        // Among numbers, a dash is as often a gap in the ground as plain floor.
        let kind = match field {
            "#" => Kind::Wall,
            "-" | "_" if self.legend.options.walls.is_empty() => Kind::Unknown,
            _ => self.legend.kind(field),
        };
        match kind {
            Kind::Wall => {
                self.walls.set(cell.row * self.cols + cell.col, true);
                list(&mut self.wall_symbols, field);
            }
            Kind::Blank => {
                let help = words("fill it in, or say what it is with ")
                    + Setting::Wall(Some(" ".into()))
                    + " or "
                    + Setting::Terrain;
                return Err(self.source.error(
                    field,
                    "this cell is empty, so it could be a wall or floor",
                    help,
                ));
            }
            Kind::Start | Kind::Goal => {
                marks.add(kind, cell, self.source, field);
                list(&mut self.plain_symbols, field);
            }
            // A mistyped number is no kind of floor.
            Kind::Floor if !field.contains(|c: char| c.is_ascii_digit()) => {
                list(&mut self.plain_symbols, field)
            }
            _ => {
                let help =
                    words("a cell is a number, `#`, `.` or a mark; say what others mean with ")
                        + Setting::Wall(None)
                        + " or "
                        + Setting::Terrain;
                return Err(self.source.error(
                    field,
                    format!("{} is no cost", quoted(field)),
                    help,
                ));
            }
        }
        Ok(())
    }

    pub(super) fn into_reading(self, mut marks: Marks) -> Result<Reading, ReadError> {
        let (rows, cols) = (self.rows, self.cols);
        let (walls, notes) = self.finish(&mut marks)?;
        let open = Bits::from_words(rows * cols, |at| !walls.window(at));
        Ok(Reading { grid: Grid::from_open(rows, cols, open), marks, doors: None, notes })
    }

    /// Hands the costs to `marks`, and gives the walls and the notes.
    pub(crate) fn finish(self, marks: &mut Marks) -> Result<(Bits, Vec<Note>), ReadError> {
        let mut notes = Vec::new();
        if let Some(comma) = self.comma {
            if !self.is_comma_decimal || self.point.is_some() {
                let message = format!(
                    "the comma in {} could be decimal, or set off thousands",
                    quoted(comma)
                );
                let help = "write decimals with a point, and thousands with no separator";
                return Err(self.source.error(comma, message, help));
            }
            notes.push(Note::fact(format!(
                "read the comma in {} as a decimal comma",
                quoted(comma)
            )));
        }
        let numbers = WALL_NUMBERS.iter().zip(self.wall_numbers).filter(|&(_, count)| count > 0);
        let numbers =
            numbers.map(|(name, count)| format!("{} with {name}", counted(count, "cell")));
        let walls: Vec<String> =
            numbers.chain(self.wall_symbols.iter().map(|it| quoted(it))).collect();
        if !walls.is_empty() {
            notes.push(Note::fact(format!("read as walls: {}", walls.join(", "))));
        }
        if !self.plain_symbols.is_empty() && self.legend.options.costs {
            let symbols: Vec<String> = self.plain_symbols.iter().map(|it| quoted(it)).collect();
            notes
                .push(Note::fact(format!("a cell with no number costs 1: {}", symbols.join(", "))));
        }
        marks.costs = Some(Arc::new(self.costs));
        Ok((self.walls, notes))
    }
}

fn list<'a>(symbols: &mut Vec<&'a str>, symbol: &'a str) {
    if symbols.len() < MAX_LISTED && !symbols.contains(&symbol) {
        symbols.push(symbol);
    }
}
