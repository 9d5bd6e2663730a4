//! Mazes and puzzles as files.

use mazeway::draw::Picture;
use mazeway::read::WrittenRoute;
use mazeway::write::Text;
use mazeway::{Cell, Grid, Rules};
use serde::Deserialize;

use crate::board::{all_cells, cells_at};
use crate::limits::Limits;
use crate::puzzle::Puzzle;
use crate::question::{Maze, Question};
use crate::refusal::Refusal;
use crate::wire::{Bytes, Place, Typed, Wholes};

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Format {
    Text,
    /// The distances if they were asked for, and else the costs.
    Csv,
    Svg,
    Png,
    /// SVG with black walls, sized for a page.
    Sheet,
}

#[derive(Deserialize)]
pub(crate) struct MazeJob {
    format: Format,
    maze: Maze,
    route: Wholes,
    missed: Vec<Place>,
    /// The question, if it is for distances. They are quicker to find again than to hand back.
    distances: Option<Question>,
}

pub(crate) fn text<'a>(grid: &'a Grid, maze: &Maze) -> Text<'a> {
    maze.starts().into_iter().take(1).fold(Text::new(grid), Text::start).goals(maze.goals())
}

pub(crate) fn maze(job: MazeJob) -> Result<Bytes, Refusal> {
    let MazeJob { format, maze, route, missed, distances } = job;
    let grid = maze.board.grid()?;
    if format == Format::Text {
        return Ok(written(text(&grid, &maze)));
    }
    if let Some(question) = distances {
        let budget = Limits::default().budget()?;
        let report = maze.reporter(&question)?.distances(&maze.starts(), &budget)?;
        let csv = report.csv().ok_or_else(|| Refusal::of(&report))?;
        return match format {
            Format::Csv => Ok(written(csv)),
            _ => drawn(report.picture(&grid), format),
        };
    }
    let terrain = maze.board.terrain(&grid)?;
    if let (Format::Csv, Some(terrain)) = (format, &terrain) {
        let field = |cell: Cell| {
            let end = if cell.col + 1 == grid.cols() { '\n' } else { ',' };
            format!("{}{end}", terrain.cost(cell).unwrap_or_default())
        };
        return Ok(written(String::from_iter(all_cells(&grid).map(field))));
    }
    let stops = maze.via.iter().fold(Rules::anywhere(), |rules, via| rules.via(via.cell));
    let stops = maze.visit.iter().copied().fold(stops, Rules::visit);
    let picture = Picture::unmarked(&grid).starts(maze.starts()).goals(maze.goals()).stops(&stops);
    let picture = terrain.iter().fold(picture, Picture::costs);
    let picture = picture.missed_goals(missed.into_iter().map(Into::into));
    let cells = cells_at(&grid, &route);
    drawn(if cells.is_empty() { picture } else { picture.cells(cells) }, format)
}

#[derive(Deserialize)]
pub(crate) struct PuzzleJob {
    format: Format,
    puzzle: Puzzle,
    /// None, one or two to draw in.
    solutions: Vec<Wholes>,
}

pub(crate) fn puzzle(PuzzleJob { format, puzzle, solutions }: PuzzleJob) -> Result<Bytes, Refusal> {
    let puzzle = puzzle.checked()?;
    if format == Format::Text {
        return Ok(written(puzzle));
    }
    let route = |cells| WrittenRoute::over(cells_at(puzzle.grid(), cells), &Rules::anywhere());
    let routes = Vec::from_iter(solutions.iter().filter_map(route).map(|it| it.route().clone()));
    match &routes[..] {
        [] => drawn(Picture::puzzle(&puzzle), format),
        [first, others @ ..] => drawn(Picture::solved(&puzzle, first, others.first()), format),
    }
}

fn written(text: impl ToString) -> Bytes {
    Typed::of(text.to_string().as_bytes())
}

fn drawn(picture: Picture, format: Format) -> Result<Bytes, Refusal> {
    let mut bytes = Vec::new();
    match format {
        Format::Png => picture.write_png(&mut bytes),
        Format::Sheet => picture.for_print().write_svg(&mut bytes),
        _ => picture.write_svg(&mut bytes),
    }
    .map_err(Refusal::of)?;
    Ok(Typed::of(&bytes))
}
