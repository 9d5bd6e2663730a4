//! The legs of a problem, how long each may be, and the cells that this leaves within reach.

use std::ops::Range;

use crate::graph::{Core, ways};
use crate::model::{Bits, Cell, Claim, Direction, Grid, Limit, Meter, Problem};
use crate::sweep::buffer::Buffer;
use crate::sweep::reach::Place;

const OUT_OF_REACH: u32 = u32::MAX;

/// The route from one terminal to the next.
#[derive(Clone, Copy)]
pub(super) struct Leg {
    pub(super) section: u32,
    /// The distance between its terminals, or 0 if that is not known.
    pub(super) fewest: u32,
    /// What its section leaves it, if all other legs take their fewest moves.
    pub(super) most: u64,
}

/// The legs from one pin to the next. The start counts as a pin.
pub(super) struct Section {
    pub(super) legs: Range<usize>,
    /// `None` for the last, which ends at the goal.
    pub(super) moves: Option<u32>,
}

/// Cells are given by their index in `grid`.
pub(super) struct Region {
    /// A rectangle of the maze, less the cells that no route can use.
    pub(super) grid: Grid,
    /// Where that rectangle begins.
    pub(super) corner: Cell,
    /// The start, the waypoints and the goal. `None` is a free end.
    pub(super) terminals: Vec<Option<usize>>,
    pub(super) visits: Vec<usize>,
    pub(super) covers: bool,
    pub(super) legs: Vec<Leg>,
    pub(super) sections: Vec<Section>,
    /// From each terminal. Empty for a free end, and wherever no length is bounded.
    distances: Vec<Buffer<u32>>,
    _claim: Claim,
}

impl Region {
    /// For routes of at most `max_moves`. `None` means that there is none.
    pub(super) fn new(
        problem: &Problem,
        max_moves: Option<u64>,
        meter: &Meter,
    ) -> Result<Option<Self>, Limit> {
        let Some(sections) = sections(problem) else { return Ok(None) };
        // From a cell to itself, the one route is that of no moves to anywhere.
        let stays = problem.from.is_some() && problem.from == problem.to;
        let (to, max_moves) = if stays { (None, Some(0)) } else { (problem.to, max_moves) };
        let via = problem.via.iter().map(|waypoint| Some(waypoint.cell));
        let terminals: Vec<_> = [problem.from].into_iter().chain(via).chain([to]).collect();

        let [rows, cols] = rectangle(problem, &terminals, max_moves);
        let claim = meter.claim(rows.len() * cols.len())?;
        let corner = Cell::new(rows.start, cols.start);
        let grid = cropped(&problem.grid, corner, [rows.len(), cols.len()]);
        let index =
            |cell: Cell| grid.index(Cell::new(cell.row - corner.row, cell.col - corner.col));
        let is_inside = |cell: &Cell| rows.contains(&cell.row) && cols.contains(&cell.col);
        if !problem.visits.iter().all(is_inside) {
            return Ok(None);
        }
        let mut region = Self {
            terminals: terminals.iter().map(|cell| cell.map(index)).collect(),
            visits: problem.visits.iter().copied().map(index).collect(),
            covers: problem.covers,
            grid,
            corner,
            legs: Vec::new(),
            sections,
            distances: Vec::new(),
            _claim: claim,
        };
        if !region.bound_legs(max_moves, meter)? || !region.drop_cells(max_moves, meter)? {
            return Ok(None);
        }
        let open = |grid: &Grid| grid.open_plane().count_ones();
        let is_whole = region.named().all(|cell| region.grid.open_plane().get(cell))
            && (!region.covers || open(&region.grid) == open(&problem.grid));
        Ok(is_whole.then_some(region))
    }

    /// The fixed terminals, and then the visits.
    pub(super) fn named(&self) -> impl Iterator<Item = usize> {
        self.terminals.iter().flatten().chain(&self.visits).copied()
    }

    /// Whether the start is free, and whether the goal is.
    pub(super) fn free_ends(&self) -> [bool; 2] {
        [0, self.legs.len()].map(|terminal| self.terminals[terminal].is_none())
    }

    pub(super) fn has_pins(&self) -> bool {
        self.sections.len() > 1
    }

    /// No more than the moves from a terminal to `cell`.
    #[inline]
    pub(super) fn distance(&self, terminal: usize, cell: usize) -> u32 {
        self.distances[terminal].get(cell).copied().unwrap_or(0)
    }

    /// Where `cell` is, with the terminals of `leg` for the start and the goal.
    #[inline]
    pub(super) fn place(&self, leg: usize, cell: usize) -> Place {
        let cols = self.grid.cols() as u32;
        let (from_start, from_goal) = (self.distance(leg, cell), self.distance(leg + 1, cell));
        Place { row: cell as u32 / cols, col: cell as u32 % cols, from_start, from_goal }
    }

    /// Whether `leg` has room for so many `moves` between two cells, in either order.
    pub(super) fn allows(&self, leg: usize, [a, b]: [usize; 2], moves: u32) -> bool {
        let rest = |a, b| u64::from(self.distance(leg, a)) + u64::from(self.distance(leg + 1, b));
        rest(a, b).min(rest(b, a)) + u64::from(moves) <= self.legs[leg].most
    }

    /// Returns false if some section is too short for its legs.
    fn bound_legs(&mut self, max_moves: Option<u64>, meter: &Meter) -> Result<bool, Limit> {
        let is_bounded = max_moves.is_some() || self.has_pins();
        for &terminal in &self.terminals {
            self.distances.push(match terminal {
                Some(cell) if is_bounded => distances(&self.grid, cell, meter)?,
                _ => Buffer::new(meter)?,
            });
        }
        let mut left = max_moves.unwrap_or(u64::MAX);
        for (section, Section { legs, moves }) in (0..).zip(&self.sections) {
            let limit = moves.map_or(left, u64::from);
            let fewest =
                |leg: usize| self.terminals[leg + 1].map_or(0, |to| self.distance(leg, to));
            let fewest: Vec<u32> = legs.clone().map(fewest).collect();
            let slack = limit.checked_sub(fewest.iter().copied().map(u64::from).sum());
            let (Some(slack), Some(after)) = (slack, left.checked_sub(limit)) else {
                return Ok(false);
            };
            let leg = |fewest| Leg { section, fewest, most: u64::from(fewest) + slack };
            self.legs.extend(fewest.into_iter().map(leg));
            left = after;
        }
        Ok(true)
    }

    /// Returns false if that leaves no route.
    fn drop_cells(&mut self, max_moves: Option<u64>, meter: &Meter) -> Result<bool, Limit> {
        let Some(anchor) = self.named().next() else { return Ok(true) };
        let mut kept = Bits::zeros(self.grid.cells());
        for (cell, &moves) in distances(&self.grid, anchor, meter)?.iter().enumerate() {
            meter.poll_at(cell)?;
            let is_near = moves != OUT_OF_REACH && max_moves.is_none_or(|max| max >= moves.into());
            kept.set(
                cell,
                is_near && (0..self.legs.len()).any(|leg| self.allows(leg, [cell; 2], 0)),
            );
        }
        self.grid = self.grid.within(&kept);

        let [Some(from), .., Some(to)] = self.terminals[..] else { return Ok(true) };
        let [from, to] = [from, to].map(|cell| self.grid.cell(cell));
        let are_open = self.grid.is_open(from) && self.grid.is_open(to);
        let core = if are_open { Core::new(&self.grid, from, to, None, meter)? } else { None };
        let Some(core) = core else { return Ok(false) };
        kept = Bits::zeros(self.grid.cells());
        core.each_passage(&core.network, meter, |cells| {
            cells.into_iter().for_each(|cell| kept.set(self.grid.index(cell), true));
        })?;
        self.grid = self.grid.within(&kept);
        Ok(true)
    }
}

/// `None` if a pin is past the length of any route.
fn sections(problem: &Problem) -> Option<Vec<Section>> {
    let (mut sections, mut first, mut before) = (Vec::new(), 0, 0);
    for (end, waypoint) in (1..).zip(&problem.via) {
        let Some(pin) = waypoint.moves else { continue };
        if pin >= problem.grid.cells() as u64 {
            return None;
        }
        sections.push(Section { legs: first..end, moves: Some((pin - before) as u32) });
        (first, before) = (end, pin);
    }
    sections.push(Section { legs: first..problem.via.len() + 1, moves: None });
    Some(sections)
}

/// Rows and columns that hold the terminals, and every route of at most `max_moves`.
fn rectangle(
    problem: &Problem,
    terminals: &[Option<Cell>],
    max_moves: Option<u64>,
) -> [Range<usize>; 2] {
    let Problem { grid, visits, .. } = problem;
    let mut passed: Vec<Cell> = terminals.iter().flatten().copied().collect();
    let is_fixed = passed.len() == terminals.len();
    passed.extend(visits.first().filter(|_| passed.is_empty()));
    let direct: u64 = passed.windows(2).map(|leg| leg[0].moves_without_walls(leg[1]) as u64).sum();
    // Between fixed ends, each step beyond the terminals must be taken back.
    let margin = max_moves.map_or(u64::MAX, |max| max.saturating_sub(direct) >> u8::from(is_fixed));
    let margin = margin.min(grid.cells() as u64) as usize;
    let span = |size: usize, place: fn(&Cell) -> usize| {
        let (low, high) = (passed.iter().map(place).min(), passed.iter().map(place).max());
        low.unwrap_or(0).saturating_sub(margin)..size.min(high.unwrap_or(size) + margin + 1)
    };
    [span(grid.rows(), |cell| cell.row), span(grid.cols(), |cell| cell.col)]
}

fn cropped(grid: &Grid, corner: Cell, [rows, cols]: [usize; 2]) -> Grid {
    if rows * cols == grid.cells() {
        return grid.clone();
    }
    let outer = |cell: Cell| Cell::new(cell.row + corner.row, cell.col + corner.col);
    let blocks = Grid::from_fn(rows, cols, |cell| grid.is_open(outer(cell)));
    let blocks = blocks.expect("it is a part of a grid, with a cell in it");
    blocks.with_walls(|a, b| a.way_to(b).is_some_and(|way| !grid.can_move(outer(a), way)))
}

/// The ways whose bits are set in `exits`, each with the cell that it leads to from `cell`.
#[inline]
pub(super) fn around(
    grid: &Grid,
    cell: usize,
    exits: u8,
) -> impl Iterator<Item = (Direction, usize)> + use<> {
    let cols = grid.cols();
    ways(exits & 15).map(move |way| (way, way.next_index(cell, cols)))
}

fn distances(grid: &Grid, source: usize, meter: &Meter) -> Result<Buffer<u32>, Limit> {
    let (mut moves, mut queue) = (Buffer::new(meter)?, Buffer::with_room(grid.cells(), meter)?);
    moves.pad(grid.cells(), || OUT_OF_REACH, meter)?;
    moves[source] = 0;
    queue.push(source as u32);
    for head in 0.. {
        meter.poll_at(head)?;
        let Some(cell) = queue.get(head).map(|&cell| cell as usize) else { break };
        for (_, next) in around(grid, cell, grid.exits(cell)) {
            if moves[next] == OUT_OF_REACH {
                moves[next] = moves[cell] + 1;
                queue.push(next as u32);
            }
        }
    }
    Ok(moves)
}
