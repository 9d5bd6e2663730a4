//! The maze itself: which cells are open, and which neighbours are joined.

mod changes;
#[cfg(feature = "front-end")]
mod packed;

use std::{fmt, sync::Arc};

use super::{Bits, Cell, Direction, Error};

/// A rectangular maze. Cells may be blocked, and walls may stand between open cells.
///
/// A clone shares its memory (three bits a cell). A [`Solver`](crate::Solver) that changes a wall
/// does so in a copy of its own.
///
/// ```
/// use mazeway::{Cell, Direction, Grid};
///
/// let grid = Grid::from_fn(2, 3, |cell| cell != Cell::new(1, 1))?
///     .with_walls(|a, b| (a, b) == (Cell::new(0, 0), Cell::new(0, 1)));
/// assert!(!grid.is_open((1, 1)));
/// assert!(!grid.can_move((0, 1), Direction::Left));
/// assert!(grid.can_move((0, 1), Direction::Right));
/// # Ok::<(), mazeway::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Grid(Arc<Planes>);

/// Bit `row * cols + col` of each plane. Rows are not padded, so a tall thin maze costs no more
/// than a square one. `right` and `down` are set only between two open cells of the grid.
#[derive(Clone, PartialEq, Eq)]
struct Planes {
    rows: usize,
    cols: usize,
    open: Bits,
    right: Bits,
    down: Bits,
    /// The pairs of open neighbours that are not joined.
    thin_walls: usize,
    unseen: Unseen,
}

/// What no route shows, and so makes no two grids differ.
#[derive(Clone, Default)]
struct Unseen {
    /// The thin walls to the right of each cell, and below it, where one of the two cells is
    /// blocked. They stand again when both are open.
    walls: Option<Box<[Bits; 2]>>,
    shores: Option<Box<Shores>>,
}

/// Water that no route enters or leaves. Knowing it speeds searches up.
#[derive(Clone)]
struct Shores {
    /// The grid with its water blocked, and so without the thin walls round that.
    land: Grid,
    /// The cells that are water when they are open.
    water: Bits,
}

impl PartialEq for Unseen {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for Unseen {}

impl Grid {
    /// The most cells that a grid may have, in any shape: 16384×16384, for one.
    pub const MAX_CELLS: usize = 1 << 28;

    /// A grid whose cell is open where `is_open` says so. Cells are asked in reading order.
    ///
    /// # Errors
    /// [`Error::Size`] if there would be no cells, or more than [`Grid::MAX_CELLS`].
    pub fn from_fn(
        rows: usize,
        cols: usize,
        mut is_open: impl FnMut(Cell) -> bool,
    ) -> Result<Self, Error> {
        let cells = Self::checked_cells(rows, cols)?;
        let mut cell = Cell::new(0, 0);
        let open = Bits::from_words(cells, |first| {
            (0..(cells - first).min(64)).fold(0, |word, bit| {
                let open = u64::from(is_open(cell));
                cell.col += 1;
                if cell.col == cols {
                    cell = Cell::new(cell.row + 1, 0);
                }
                word | open << bit
            })
        });
        Ok(Self::from_open(rows, cols, open))
    }

    /// This grid with a wall between two neighbours wherever `is_wall` says so.
    ///
    /// Each joined pair is asked once, the upper or left cell first.
    #[must_use]
    pub fn with_walls(mut self, mut is_wall: impl FnMut(Cell, Cell) -> bool) -> Self {
        let Planes { rows, cols, right, down, thin_walls, unseen, .. } = Arc::make_mut(&mut self.0);
        unseen.shores = None;
        for row in 0..*rows {
            for col in 0..*cols {
                let (cell, index) = (Cell::new(row, col), row * *cols + col);
                for (plane, way) in [(&mut *right, Direction::Right), (&mut *down, Direction::Down)]
                {
                    if plane.get(index) && is_wall(cell, cell.step(way)) {
                        plane.set(index, false);
                        *thin_walls += 1;
                    }
                }
            }
        }
        self
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.0.rows
    }

    /// The number of columns.
    pub fn cols(&self) -> usize {
        self.0.cols
    }

    /// Whether `cell` is on the grid and not blocked.
    #[inline]
    pub fn is_open(&self, cell: impl Into<Cell>) -> bool {
        let cell = cell.into();
        self.contains(cell) && self.0.open.get(self.index(cell))
    }

    /// Whether one move from `cell` is allowed: both cells are open, with no wall between.
    #[inline]
    pub fn can_move(&self, cell: impl Into<Cell>, direction: Direction) -> bool {
        let cell = cell.into();
        self.contains(cell) && self.exits(self.index(cell)) >> direction as u8 & 1 != 0
    }

    /// `rows * cols`, if a grid may have that size.
    pub(crate) fn checked_cells(rows: usize, cols: usize) -> Result<usize, Error> {
        rows.checked_mul(cols)
            .filter(|cells| (1..=Self::MAX_CELLS).contains(cells))
            .ok_or(Error::Size { rows, cols })
    }

    /// A grid of blocks. The size has passed [`Grid::checked_cells`], and `open` has a bit a cell.
    pub(crate) fn from_open(rows: usize, cols: usize, open: Bits) -> Self {
        let cells = rows * cols;
        let down = Bits::from_words(cells, |at| open.window(at) & open.window(at + cols));
        let mut right = Bits::from_words(cells, |at| open.window(at) & open.window(at + 1));
        for row in 1..=rows {
            right.set(row * cols - 1, false);
        }
        Self(Arc::new(Planes {
            rows,
            cols,
            open,
            right,
            down,
            thin_walls: 0,
            unseen: Unseen::default(),
        }))
    }

    /// [`Grid::with_walls`], 64 cells at a time: the closures give the walls to the right of, and
    /// below, the cells from an index on.
    pub(crate) fn with_wall_words(
        mut self,
        on_right: impl Fn(usize) -> u64,
        below: impl Fn(usize) -> u64,
    ) -> Self {
        let cells = self.cells();
        let Planes { right, down, thin_walls, unseen, .. } = Arc::make_mut(&mut self.0);
        unseen.shores = None;
        let moves_before = right.count_ones() + down.count_ones();
        *right = Bits::from_words(cells, |at| right.window(at) & !on_right(at));
        *down = Bits::from_words(cells, |at| down.window(at) & !below(at));
        *thin_walls += moves_before - right.count_ones() - down.count_ones();
        self
    }

    /// This grid with a wall on each of these `sides` of `cell`, through all of which it can move.
    pub(crate) fn with_walls_at(mut self, cell: Cell, sides: &[Direction]) -> Self {
        for &side in sides {
            self.set_wall_beside(cell, side, true);
        }
        self
    }

    /// This grid with every cell blocked but those in `kept`, which has a bit a cell.
    pub(crate) fn within(&self, kept: &Bits) -> Self {
        let Planes { rows, cols, open, right, down, thin_walls, .. } = &*self.0;
        let cells = Bits::from_words(self.cells(), |at| open.window(at) & kept.window(at));
        let blocks = Self::from_open(*rows, *cols, cells);
        if *thin_walls == 0 {
            return blocks;
        }
        blocks.with_wall_words(|at| !right.window(at), |at| !down.window(at))
    }

    /// This grid of blocks with a wall all round its land: those of its open cells that are `dry`.
    pub(crate) fn with_shores(self, dry: &Bits) -> Self {
        let cells = Bits::from_words(self.cells(), |at| self.0.open.window(at) & dry.window(at));
        let land = Self::from_open(self.rows(), self.cols(), cells);
        let water = Bits::from_words(self.cells(), |at| self.0.open.window(at) & !dry.window(at));
        // Blocked cells have shores too, since they open as land.
        let walls = [1, self.cols()].map(|step| {
            Bits::from_words(self.cells(), |at| water.window(at) ^ water.window(at + step))
        });
        let mut grid = self.with_wall_words(|at| walls[0].window(at), |at| walls[1].window(at));
        let (walls, shores) = (Some(Box::new(walls)), Some(Box::new(Shores { land, water })));
        Arc::make_mut(&mut grid.0).unseen = Unseen { walls, shores };
        grid
    }

    /// The land of [`Grid::with_shores`].
    #[inline]
    pub(crate) fn land(&self) -> Option<&Self> {
        self.0.unseen.shores.as_ref().map(|shores| &shores.land)
    }

    /// Whether `cell`, open or not, is kept out of [`Grid::land`].
    #[inline]
    pub(crate) fn is_water(&self, cell: Cell) -> bool {
        self.0.unseen.shores.as_ref().is_some_and(|shores| shores.water.get(self.index(cell)))
    }

    /// Whether some two open neighbours have a wall between them.
    pub(crate) fn has_thin_walls(&self) -> bool {
        self.0.thin_walls > 0
    }

    pub(crate) fn thin_walls(&self) -> usize {
        self.0.thin_walls
    }

    pub(crate) fn cells(&self) -> usize {
        self.0.rows * self.0.cols
    }

    #[inline]
    pub(crate) fn contains(&self, cell: Cell) -> bool {
        cell.row < self.0.rows && cell.col < self.0.cols
    }

    #[inline]
    pub(crate) fn index(&self, cell: Cell) -> usize {
        cell.row * self.0.cols + cell.col
    }

    #[inline]
    pub(crate) fn cell(&self, index: usize) -> Cell {
        Cell::new(index / self.0.cols, index % self.0.cols)
    }

    /// Bit `direction as u8` is set for each move allowed from the cell at `index`.
    #[inline]
    pub(crate) fn exits(&self, index: usize) -> u8 {
        let Planes { cols, right, down, .. } = &*self.0;
        u8::from(index >= *cols && down.get(index - cols))
            | u8::from(right.get(index)) << 1
            | u8::from(down.get(index)) << 2
            | u8::from(index > 0 && right.get(index - 1)) << 3
    }

    /// What a move in each direction adds to a cell's index.
    #[inline]
    pub(crate) fn offsets(&self) -> [isize; 4] {
        let cols = self.0.cols as isize;
        [-cols, 1, cols, -1]
    }

    pub(crate) fn open_plane(&self) -> &Bits {
        &self.0.open
    }

    pub(crate) fn right_plane(&self) -> &Bits {
        &self.0.right
    }

    pub(crate) fn down_plane(&self) -> &Bits {
        &self.0.down
    }

    /// Passes a cell of this grid.
    #[inline]
    pub(crate) fn checked_cell(&self, cell: Cell) -> Result<Cell, Error> {
        if self.contains(cell) {
            Ok(cell)
        } else {
            Err(Error::OffGrid { cell, rows: self.rows(), cols: self.cols() })
        }
    }

    /// Passes a cell on which a route may start or end.
    #[inline]
    pub(crate) fn checked_end(&self, cell: Cell) -> Result<Cell, Error> {
        if self.is_open(self.checked_cell(cell)?) { Ok(cell) } else { Err(Error::OnWall { cell }) }
    }
}

/// A small grid is drawn, so that a failed test can be read.
impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const LARGEST_DRAWN: usize = 64 * 64;
        write!(f, "Grid {}x{}", self.rows(), self.cols())?;
        if self.cells() > LARGEST_DRAWN {
            return Ok(());
        }
        // Thin walls need a row and a column of their own between the cells.
        let scale = 1 + usize::from(self.has_thin_walls());
        for y in 0..=(self.rows() - 1) * scale {
            writeln!(f)?;
            for x in 0..=(self.cols() - 1) * scale {
                let cell = Cell::new(y / scale, x / scale);
                f.write_str(match (y % scale, x % scale) {
                    (0, 0) if self.is_open(cell) => ".",
                    (0, 0) => "#",
                    (0, _) if !self.can_move(cell, Direction::Right) => "|",
                    (_, 0) if !self.can_move(cell, Direction::Down) => "-",
                    _ => " ",
                })?;
            }
        }
        Ok(())
    }
}
