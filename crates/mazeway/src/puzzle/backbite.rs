//! A random route through every cell of an empty board, by backbite moves (Mansfield, "Monte Carlo
//! studies of polymer chain dimensions in the melt", 1982).

use crate::model::{Cell, Direction, Grid, Limit, Meter, Random, Route};

/// The moves tried, for each cell. More forget the first route more thoroughly. Every generated
/// puzzle depends on this number, so it must not change.
const MOVES_PER_CELL: usize = 40;

/// An end joins one of its neighbours, whose link towards that end is cut:
///
/// ```text
/// a─b─c        a─b c
///     │   to     │ │    The end e joins b, and c is the new end.
///   e─d          e─d
/// ```
pub(super) fn route(room: &Grid, random: &mut Random, meter: &Meter) -> Result<Route, Limit> {
    let cols = room.cols();
    let snake = (0..room.cells()).map(|index| match room.cell(index) {
        Cell { row, col } if row % 2 == 1 => Cell::new(row, cols - 1 - col),
        cell => cell,
    });
    let mut cells: Vec<Cell> = snake.collect();
    for step in 0..MOVES_PER_CELL * cells.len() {
        meter.poll_at(step)?;
        let (is_start, way) = (random.below(2) == 0, Direction::ALL[random.below(4)]);
        let next = cells[if is_start { 0 } else { cells.len() - 1 }].step(way);
        match cells.iter().position(|&cell| cell == next) {
            Some(at) if is_start => cells[..at].reverse(),
            Some(at) => cells[at + 1..].reverse(),
            None => {}
        }
    }
    // No move turns a route round on a board one cell wide.
    if random.below(2) == 0 {
        cells.reverse();
    }
    Ok(Route::new(cells[0], cells.windows(2).filter_map(|pair| pair[0].way_to(pair[1]))))
}
