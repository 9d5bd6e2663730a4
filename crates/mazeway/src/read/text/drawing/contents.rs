//! What stands in the cells of a drawing: marks, blocks, costs, and a route.

use crate::model::Bits;
use crate::read::arrows::arrow;
use crate::read::error::{ReadError, quoted};
use crate::read::message::{Note, words};
use crate::read::options::Setting;
use crate::read::reading::{Marks, Reading};
use crate::read::scan;
use crate::read::text::context::Context;
use crate::read::text::costs::Matrix;
use crate::read::text::legend::{Alphabet, Kind, Legend};
use crate::read::text::marks;
use crate::read::text::trail::{self, Trail};
use crate::read::walls::{MAX_DOORS, Walls};
use crate::{Cell, Direction};

const BLOCKS: [&str; 4] = ["#", "█", "X", "x"];
/// Besides arrows, these draw a route or decorate the floor.
const DOTS: &str = "*·•∙○●o░";
/// Different symbols that are kept track of: eight arrows and a few more.
const MAX_SYMBOLS: usize = 12;

/// Where a symbol stands.
#[derive(Clone, Copy)]
pub(super) enum Spot {
    Cell(Cell),
    /// In an opening of the outer wall or outside it: the cell behind, and the way in.
    Door(Cell, Direction),
    /// In an opening between two cells.
    Between,
}

pub(super) struct Contents<'a> {
    context: Context<'a>,
    legend: Legend<'a>,
    help: &'static str,
    cols: usize,
    cells: usize,
    marks: Marks,
    /// The cells behind arrows that point in, and out.
    arrows: [Option<Cell>; 2],
    /// Marks and arrows that must have an opening beside them.
    at_doors: Vec<(Cell, &'a str)>,
    others: Vec<Other<'a>>,
    /// Only if the options ask for costs.
    costs: Option<Matrix<'a>>,
    /// With numbers for costs, the characters that stand together in the last cell.
    field: Option<(Cell, &'a str)>,
}

/// A symbol that is neither floor nor a mark by the legend.
struct Other<'a> {
    symbol: &'a str,
    cells: Bits,
}

impl<'a> Contents<'a> {
    pub(super) fn new(context: Context<'a>, walls: &Walls, help: &'static str) -> Self {
        let legend = Legend::new(Alphabet::Symbols, context.options);
        let (cols, cells) = (walls.cols, walls.rows * walls.cols);
        let (marks, at_doors, others) = Default::default();
        let has_costs = context.options.costs || !context.options.terrain.is_empty();
        let costs =
            has_costs.then(|| Matrix::new(context.source, walls.rows, cols, context.options));
        let (arrows, field) = ([None; 2], None);
        Self { context, legend, help, cols, cells, marks, arrows, at_doors, others, costs, field }
    }

    /// Takes a symbol that is no wall.
    #[inline]
    pub(super) fn add(&mut self, symbol: &'a str, spot: Spot) -> Result<(), ReadError> {
        let kind = self.legend.kind(symbol);
        match (kind, spot) {
            (Kind::Blank, _) if symbol != "\t" => {}
            (_, Spot::Cell(cell))
                if self.context.options.costs || self.legend.cost(symbol).is_some() =>
            {
                self.add_cost(symbol, cell)?
            }
            (Kind::Costly, _) => {}
            (Kind::Floor, _) if symbol != "_" && symbol != "…" => {}
            (Kind::Start | Kind::Goal, Spot::Cell(cell) | Spot::Door(cell, _)) => {
                self.marks.add(kind, cell, self.context.source, symbol);
                self.at_doors.extend(matches!(spot, Spot::Door(..)).then_some((cell, symbol)));
            }
            (Kind::Wall | Kind::Unknown, _) => self.add_other(symbol, spot)?,
            _ => return Err(self.misplaced(symbol)),
        }
        Ok(())
    }

    fn add_cost(&mut self, symbol: &'a str, cell: Cell) -> Result<(), ReadError> {
        let source = self.context.source;
        match &mut self.field {
            Some((at, field))
                if *at == cell
                    && self.context.options.costs
                    && field.as_bytes().as_ptr_range().end == symbol.as_ptr()
                    && field.starts_with(|c: char| c.is_ascii_digit() || "-inIN".contains(c)) =>
            {
                *field = &source.onward(field)[..field.len() + symbol.len()];
            }
            _ => {
                self.end_field()?;
                self.field = Some((cell, symbol));
            }
        }
        Ok(())
    }

    fn end_field(&mut self) -> Result<(), ReadError> {
        match (&mut self.costs, self.field.take()) {
            (Some(costs), Some((cell, field))) => costs.put_once(cell, field, &mut self.marks),
            _ => Ok(()),
        }
    }

    fn add_other(&mut self, symbol: &'a str, spot: Spot) -> Result<(), ReadError> {
        let is_stroke = symbol.starts_with(|c| {
            super::strokes::of(c) != 0 || c == char::REPLACEMENT_CHARACTER || c.is_control()
        });
        match (spot, arrow(symbol)) {
            (Spot::Door(cell, inward), Some(way)) if way == inward || way == inward.opposite() => {
                self.arrows[usize::from(way != inward)].get_or_insert(cell);
                self.at_doors.push((cell, symbol));
            }
            (Spot::Between | Spot::Door(..), _) if is_dot(symbol) => {}
            (Spot::Cell(cell), _) if !is_stroke => {
                let known = self.others.iter().position(|other| other.symbol == symbol);
                if known.is_none() && self.others.len() == MAX_SYMBOLS {
                    return Err(self.misplaced(self.others[0].symbol));
                }
                let index = known.unwrap_or_else(|| {
                    self.others.push(Other { symbol, cells: Bits::zeros(self.cells) });
                    self.others.len() - 1
                });
                self.others[index].cells.set(cell.row * self.cols + cell.col, true);
            }
            _ => return Err(self.misplaced(symbol)),
        }
        Ok(())
    }

    pub(super) fn misplaced(&self, symbol: &str) -> ReadError {
        let help = words(format!("{}; name other marks with ", self.help))
            + Setting::Start(None)
            + " and "
            + Setting::Goal(None);
        self.context.source.error(symbol, format!("{} does not belong here", quoted(symbol)), help)
    }

    /// `bottom` is the last line of the drawing.
    pub(super) fn finish(mut self, walls: &Walls, bottom: &str) -> Result<Reading, ReadError> {
        self.end_field()?;
        let mut notes = Vec::new();
        self.marks.start = self.marks.start.or(self.arrows[0]);
        if self.marks.goals.is_empty() {
            self.marks.goals.extend(self.arrows[1]);
        }
        notes.extend(self.find_ends());
        let ends = [self.marks.start, self.marks.goals.first().copied()];
        let (mut blocked, mut dots) = (None::<Bits>, Vec::new());
        for Other { symbol, cells } in &self.others {
            let is_block = BLOCKS.contains(symbol);
            let is_route = || {
                !ends.contains(&None)
                    && cells.count_ones() > 1
                    && trail::between(&walls.grid(None), cells, ends) == Some(Trail::Line)
            };
            if is_dot(symbol) || is_route() {
                dots.push(*symbol);
            } else if is_block {
                blocked.get_or_insert_with(|| Bits::zeros(self.cells)).add_shifted(cells, 0);
            } else {
                return Err(self.misplaced(symbol));
            }
        }
        notes.extend((!dots.is_empty()).then(|| trail::note(&dots)));
        let doors = || walls.upper_doors().chain(walls.bottom_doors());
        self.at_doors.dedup_by_key(|&mut (cell, _)| cell);
        if let Some((_, symbol)) = self
            .at_doors
            .iter()
            .take(MAX_SYMBOLS)
            .find(|(cell, _)| !doors().any(|door| door == *cell))
        {
            return Err(self.misplaced(symbol));
        }
        if let Some(costs) = self.costs {
            let (blocks, said) = costs.finish(&mut self.marks)?;
            blocked.get_or_insert_with(|| Bits::zeros(self.cells)).add_shifted(&blocks, 0);
            notes.extend(said);
        }
        let reading = Reading { notes, ..walls.reading(blocked.as_ref(), self.marks) };
        let is_open = |cell: &Cell| reading.grid.is_open(*cell);
        if walls.upper_doors().filter(is_open).nth(MAX_DOORS).is_none()
            && walls.bottom_doors().filter(is_open).nth(MAX_DOORS).is_some()
        {
            let message = "the bottom wall is open, unlike the other three";
            return Err(self.context.source.error(bottom, message, "check that the file is whole"));
        }
        Ok(reading)
    }

    /// Makes lone symbols the ends that have no mark, if there are just as many of each.
    fn find_ends(&mut self) -> Option<Note> {
        let missing =
            [(self.marks.start.is_none(), Kind::Start), (self.marks.goals.is_empty(), Kind::Goal)];
        let missing: Vec<Kind> =
            missing.into_iter().filter_map(|(is_missing, end)| is_missing.then_some(end)).collect();
        let is_lone = |other: &Other| {
            // With its ends given, an `X` is the block that it usually is.
            let options = self.context.options;
            let is_given =
                options.to.is_some() && (options.from.is_some() || self.marks.start.is_some());
            let is_at_end = [options.from, options.to].iter().flatten().any(|end| {
                other.cells.ones().next().map(|at| Cell::new(at / self.cols, at % self.cols))
                    == Some(*end)
            });
            let is_stated = self.context.stated.has_ends()
                || is_given && !is_at_end && BLOCKS.contains(&other.symbol);
            other.cells.count_ones() == 1
                && !is_stated
                && !matches!(other.symbol, "#" | "█")
                && arrow(other.symbol).is_none()
                && scan::number(other.symbol).is_none()
        };
        let lone: Vec<&str> =
            self.others.iter().filter(|other| is_lone(other)).map(|other| other.symbol).collect();
        let ends: Vec<(&str, Kind)> = match (&lone[..], &missing[..]) {
            (&[a, b], [_, _]) if marks::starts_with_second([a, b]) => {
                vec![(b, Kind::Start), (a, Kind::Goal)]
            }
            ([_, _], [_, _]) | ([_], [_]) => lone.into_iter().zip(missing).collect(),
            (&[only], [_, _]) if !BLOCKS.contains(&only) => vec![(only, marks::likely_end(only)?)],
            _ => return None,
        };
        for &(symbol, end) in &ends {
            let other =
                self.others.remove(self.others.iter().position(|other| other.symbol == symbol)?);
            let at = other.cells.ones().next()?;
            self.marks.add(
                end,
                Cell::new(at / self.cols, at % self.cols),
                self.context.source,
                symbol,
            );
        }
        Some(marks::guessed(&ends))
    }
}

fn is_dot(symbol: &str) -> bool {
    DOTS.contains(symbol) || arrow(symbol).is_some()
}
