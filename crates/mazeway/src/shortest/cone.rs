//! The distances to all cells of a run at once, and how they change from row to row. As in a
//! distance transform, they are the lower envelope of some cones.
//!
//! Nothing is lost by putting off a sideways move until a wall forces it. So one way of entering
//! a run gives a [`Cone`] of distances, and so does going on to the next row:
//!
//! ```text
//! 7 6 5 6 7 8 #      column 2, 5 moves
//! # # # # 8 9 10     column 4, 8 moves
//! ```

/// Columns `low..=high`.
#[derive(Clone, Copy)]
pub(super) struct Columns {
    pub(super) low: i32,
    pub(super) high: i32,
}

impl Columns {
    pub(super) fn nearest(self, col: i32) -> i32 {
        col.max(self.low).min(self.high)
    }

    pub(super) fn common(self, other: Self) -> Self {
        Self { low: self.low.max(other.low), high: self.high.min(other.high) }
    }
}

/// Reaching column `c` of some run takes `moves + |c - col|`.
#[derive(Clone, Copy)]
pub(super) struct Cone {
    pub(super) col: i32,
    pub(super) moves: i32,
}

impl Cone {
    /// The cone on the next row, which is entered through `gap`.
    pub(super) fn through(self, gap: Columns) -> Self {
        let col = gap.nearest(self.col);
        Self { col, moves: self.moves_to(col) + 1 }
    }

    pub(super) fn moves_to(self, col: i32) -> i32 {
        self.moves + (col - self.col).abs()
    }
}

/// The way from one border of a slab to the other: sideways into `entry`, then `moves` more, which
/// end `shift` columns to the right. `entry` is one column unless there is a straight way through.
#[derive(Clone, Copy)]
pub(super) struct Crossing {
    entry: Columns,
    shift: i32,
    moves: i32,
}

impl Crossing {
    /// The crossing of a slab of one row.
    pub(super) fn flat(run: Columns) -> Self {
        Self { entry: run, shift: 0, moves: 0 }
    }

    pub(super) fn apply(self, cone: Cone) -> Cone {
        let col = self.entry.nearest(cone.col);
        Cone { col: col + self.shift, moves: cone.moves_to(col) + self.moves }
    }

    /// This crossing and one more row, entered through `gap`.
    pub(super) fn then(self, gap: Columns) -> Self {
        let gap = Columns { low: gap.low - self.shift, high: gap.high - self.shift };
        let entry =
            Columns { low: self.entry.nearest(gap.low), high: self.entry.nearest(gap.high) };
        let forced = gap.nearest(entry.low) - entry.low;
        Self { entry, shift: self.shift + forced, moves: self.moves + forced.abs() + 1 }
    }

    pub(super) fn reversed(self) -> Self {
        let Self { entry: Columns { low, high }, shift, moves } = self;
        Self { entry: Columns { low: low + shift, high: high + shift }, shift: -shift, moves }
    }
}

/// The lower envelope of one border's cones: their least `moves + col` and `moves - col`.
///
/// Cones are taken up in order of their estimates, so none can be bettered between its own column
/// and the goal's. A later cone can only be better at the far left or the far right.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Envelope {
    left: i32,
    right: i32,
}

impl Envelope {
    pub(super) const EMPTY: Self = Self { left: i32::MAX, right: i32::MAX };

    pub(super) fn with(self, Cone { col, moves }: Cone) -> Self {
        Self { left: self.left.min(moves + col), right: self.right.min(moves - col) }
    }

    /// Whether `cone`, whose estimate is no less than theirs, is nowhere better than these.
    pub(super) fn covers(self, cone: Cone) -> bool {
        (self.left <= cone.moves + cone.col) & (self.right <= cone.moves - cone.col)
    }
}
