//! A route as people and programs write it.

mod cells;
mod json;
mod moves;

use super::error::ReadError;
use super::message::Note;
use super::scan::{self, Line};
use crate::model::counted;
use crate::{Cell, Direction, Flaw, Grid, Route, Rules};

/// Lines that may stand above a judge's `YES`.
const MAX_TITLES: usize = 2;

/// A route that was read, and may be wrong in ways that a [`Route`] cannot be: it may begin
/// elsewhere, jump, or come with a length that it does not have.
#[derive(Clone, Debug)]
pub struct WrittenRoute {
    route: Route,
    /// Only if it was written as cells.
    cells: Option<Vec<Cell>>,
    /// What is wrong where `route` stops.
    flaw: Option<Flaw>,
    claimed: Option<u64>,
    notes: Vec<Note>,
}

impl WrittenRoute {
    /// Its moves from the start, up to the first cell that is no neighbour of the one before.
    pub fn route(&self) -> &Route {
        &self.route
    }

    /// Every cell as it was written, with diagonal steps and jumps. The start comes first, even if
    /// it was left out.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + '_ {
        let walked = self.cells.is_none().then(|| self.route.cells());
        self.cells.iter().flatten().copied().chain(walked.into_iter().flatten())
    }

    /// The length that stands above it, if one does.
    pub fn claimed_moves(&self) -> Option<u64> {
        self.claimed
    }

    /// What was assumed in reading it.
    pub fn remarks(&self) -> &[Note] {
        &self.notes
    }

    /// As [`Rules::check`].
    ///
    /// # Errors
    /// The first [`Flaw`] along the route, or else the rule that is broken.
    pub fn check(&self, grid: &Grid, rules: &Rules, moves: Option<u64>) -> Result<(), Flaw> {
        if let Some(flaw) = &self.flaw {
            self.route.check(grid, self.route.end(), None)?;
            return Err(flaw.clone());
        }
        rules.check(grid, &self.route, moves)?;
        self.claimed.map_or(Ok(()), |claimed| rules.check(grid, &self.route, Some(claimed)))
    }

    /// The route over these rows and columns, if there are any. It is no part of the stable API.
    #[cfg(feature = "front-end")]
    #[doc(hidden)]
    pub fn over(cells: Vec<Cell>, rules: &Rules) -> Option<Self> {
        (!cells.is_empty()).then(|| cells::walk(cells, rules.start()))
    }

    fn of_moves(start: Cell, moves: Vec<Direction>) -> Self {
        let route = Route::new(start, moves);
        Self { route, cells: None, flaw: None, claimed: None, notes: Vec::new() }
    }
}

/// Reads a route that should obey `rules`: whatever [`directions`] reads, its cells, or its start
/// and then its moves, as in `2,3 RRD`. Of several whole routes, a line each, it is the first.
///
/// Cells are row and column from 0. They are x and y, or counted from 1, if only that gives
/// both ends.
///
/// ```
/// use mazeway::{Grid, Rules, read};
///
/// let (room, rules) = (Grid::from_fn(2, 2, |_| true)?, Rules::between((0, 0), (1, 1)));
/// let written = read::route(b"(0,0) -> (0,1) -> (1,1)", &rules)?;
/// assert_eq!(written.route().to_string(), "RD");
/// assert!(written.check(&room, &rules, None).is_ok());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If the text is neither moves nor cells, or if neither it nor the rules give the start.
pub fn route(bytes: &[u8], rules: &Rules) -> Result<WrittenRoute, ReadError> {
    let text = scan::decode(bytes)?;
    let Found { lines, claimed, start, mut others } = find(&text)?;
    let mut written = match lines.clone().position(cells::opens) {
        Some(titles) => {
            let header = titles.checked_sub(1).and_then(|above| lines.clone().nth(above));
            let lines = lines.skip(titles);
            let more = cells::other_routes(lines.clone(), rules);
            others += more;
            cells::read(header, lines.take(if more > 0 { 1 } else { usize::MAX }), rules)?
        }
        None => {
            let unknown = || {
                let help = "put the start before the moves, as in `2,3 RRD`, or give the cells";
                ReadError::new(
                    "the start is free, and these moves do not say where they begin",
                    help,
                )
            };
            let moves = moves::read(lines)?;
            WrittenRoute::of_moves(rules.start().or(start).ok_or_else(unknown)?, moves)
        }
    };
    if others > 0 {
        let note = format!("read the first route alone, and skipped {}", counted(others, "other"));
        written.notes.push(Note::guess(note));
    }
    // A number above cells may count those, not the moves.
    let cells = written.cells.as_ref().map(|cells| cells.len() as u64);
    Ok(WrittenRoute { claimed: claimed.filter(|&claimed| cells != Some(claimed)), ..written })
}

/// Reads the moves of a route: `U`, `D`, `L` and `R`, or `N`, `E`, `S` and `W`, or arrows.
///
/// Letters may be in either case, packed or separated, or spelled out as words. A title, or a judge's
/// `YES` and length, may stand above them. A JSON object with a `route` key will do as well.
///
/// ```
/// use mazeway::Direction::{Down, Right};
///
/// assert_eq!(mazeway::read::directions(b"R, r, D")?, [Right, Right, Down]);
/// assert_eq!(mazeway::read::directions(b"YES\n2\nES")?, [Right, Down]);
/// # Ok::<(), mazeway::read::ReadError>(())
/// ```
///
/// # Errors
/// If anything else is in the text.
pub fn directions(bytes: &[u8]) -> Result<Vec<Direction>, ReadError> {
    moves::read(find(&scan::decode(bytes)?)?.lines)
}

struct Found<Lines> {
    /// The lines that hold the route, or the parts of them that do.
    lines: Lines,
    claimed: Option<u64>,
    /// The start, and how many more routes there are, where JSON shows that.
    start: Option<Cell>,
    others: usize,
}

fn find(text: &str) -> Result<Found<impl Iterator<Item = Line<'_>> + Clone>, ReadError> {
    if let Some(line) = scan::lines(text).next().filter(|line| line.text.starts_with("No route ")) {
        return Err(no_route(line));
    }
    let is_json = text.trim_start().starts_with('{');
    let (part, start, others) = if is_json { json::route(text)? } else { (text, None, 0) };
    let lines_above = scan::Source(text).line_of(part).number - 1;
    let lines =
        scan::lines(part).map(move |line| Line { number: line.number + lines_above, ..line });
    // On a terminal, Mazeway's own sentence may follow the route.
    let is_sentence = |line: &Line| line.text.ends_with('.') && line.text.contains(" from ");
    let mut lines = lines.filter(move |line| !line.is_blank() && !is_sentence(line));
    let is_yes = |line: Line| line.content().eq_ignore_ascii_case("YES");
    if let Some(titles) = lines.clone().take(MAX_TITLES + 1).position(is_yes) {
        lines.nth(titles);
    }
    let mut take = |is_it: &dyn Fn(&str) -> bool| {
        let line = lines.clone().next().filter(|line| is_it(line.content()))?;
        lines.next().map(|_| line)
    };
    if let Some(line) = take(&|line| line.eq_ignore_ascii_case("NO") || line == "-1") {
        return Err(no_route(line));
    }
    let claimed =
        take(&|line| scan::natural(line).is_some()).and_then(|line| scan::natural(line.content()));
    Ok(Found { lines, claimed: claimed.map(|moves| moves as u64), start, others })
}

fn no_route(line: Line) -> ReadError {
    line.error(line.content(), "this says that there is no route", "give a route to check")
}
