//! A line that gives the size of the maze.

use crate::Grid;
use crate::model::counted;
use crate::read::error::{ReadError, quoted};
use crate::read::message::Note;
use crate::read::scan::{self, Line, is_filler};

/// Words that may stand among the numbers of a size line.
const LABELS: [&str; 10] =
    ["size", "rows", "cols", "columns", "height", "width", "by", "dimensions", "maze", "grid"];

/// The rows, or the rows and columns in either order.
#[derive(Clone, Copy)]
pub(crate) struct Size<'a> {
    pub(crate) line: Line<'a>,
    pub(crate) first: usize,
    pub(crate) second: Option<usize>,
    pub(crate) is_labelled: bool,
}

impl<'a> Size<'a> {
    /// What a line such as `10`, `5 7`, `5x7` or `rows=5` would state, and how many numbers it has.
    /// A third, as in a judge's `N M T`, is ignored.
    pub(crate) fn in_line(line: Line<'a>) -> Option<(Self, usize)> {
        let words = scan::words(line.text, |c| is_filler(c) || "xX×*:=".contains(c));
        let is_label = |word: &str| LABELS.iter().any(|label| label.eq_ignore_ascii_case(word));
        let size = |word: &str| scan::natural(word).filter(|_| !word.starts_with('0'));
        let numbers = words.clone().filter(|word| !is_label(word)).take(4);
        let sizes: Vec<usize> = numbers.map(size).collect::<Option<_>>()?;
        let is_labelled = words.clone().take(sizes.len() + 1).any(is_label);
        // `Maze 2` is a title.
        let is_title = |word: &str| ["maze", "grid"].iter().any(|w| w.eq_ignore_ascii_case(word));
        if sizes.len() > 3 || sizes.len() == 1 && words.clone().take(2).any(is_title) {
            return None;
        }
        let size =
            Self { line, first: *sizes.first()?, second: sizes.get(1).copied(), is_labelled };
        Some((size, sizes.len()))
    }

    /// A size in the first two of these lines, and the second line, if the rows below bear it out.
    /// Lone numbers look like rows of a narrow maze, so this is asked before anything else.
    pub(super) fn on_two_lines(
        mut filled: impl Iterator<Item = Line<'a>> + Clone,
    ) -> Option<(Self, Line<'a>)> {
        let number =
            |line: Line| scan::natural(line.content()).filter(|_| !line.content().starts_with('0'));
        let (line, next) = filled.next().zip(filled.next())?;
        let (first, second) = number(line).zip(number(next))?;
        let size = Self { line, first, second: Some(second), is_labelled: false };
        let (top, rows) = (filled.clone().next()?.text, filled.clone().count());
        let is_one_cell = |row: Line| {
            row.content().chars().nth(1).is_none()
                || row.content().parse::<i8>().is_ok_and(|n| n < 0)
        };
        // Three binary digits are a column as they stand.
        let is_binary = rows == 1 && matches!(top.trim(), "0" | "1");
        let is_column = size.fits(rows, 1) && !is_binary && filled.all(is_one_cell);
        let is_wider = [first, second].contains(&rows)
            && top.len() > line.text.len().max(next.text.len())
            && !top.contains(|c: char| c.is_ascii_digit());
        (is_column || is_wider).then_some((size, next))
    }

    /// Takes in a line if the size is not complete: it may be given on two lines.
    pub(crate) fn extend(size: &mut Option<Self>, more: Self) -> Result<bool, ReadError> {
        let size = match size {
            None => size.insert(more),
            Some(size) if size.second.or(more.second).is_none() => {
                size.second = Some(more.first);
                size
            }
            Some(_) => return Ok(false),
        };
        size.line.checked_cells(size.first, size.second.unwrap_or(1)).map(|_| true)
    }

    /// Whether it speaks of rows, and not of a width and a height.
    pub(crate) fn names_rows(&self) -> bool {
        self.line.text.to_lowercase().contains("rows")
    }

    pub(crate) fn fits(&self, rows: usize, cols: usize) -> bool {
        let is_pair = |second| [(rows, cols), (cols, rows)].contains(&(self.first, second));
        self.second.map_or(self.first == rows, is_pair)
    }

    /// Whether it counts the cells of a maze whose walls take rows and columns of their own.
    pub(crate) fn fits_without_walls(&self, grid: &Grid) -> bool {
        let (rows, cols) = (grid.rows(), grid.cols());
        rows % 2 == 1
            && cols % 2 == 1
            && self.second.is_some()
            && rows.min(cols) >= 5
            && self.fits(rows / 2, cols / 2)
    }

    pub(crate) fn misfit(&self, grid: &Grid) -> ReadError {
        let stated = match self.second {
            Some(second) => format!("{} by {second}", self.first),
            None => counted(self.first, "row"),
        };
        let (rows, cols) = (counted(grid.rows(), "row"), counted(grid.cols(), "cell"));
        self.line.error(
            self.line.content(),
            format!("the size line says {stated}, but the maze has {rows} of {cols}"),
            "check that the file is whole, and correct or delete the size line",
        )
    }

    pub(crate) fn note(&self) -> Note {
        let Line { number, .. } = self.line;
        Note::fact(format!("skipped line {number} as the size: {}", quoted(self.line.content())))
    }
}
