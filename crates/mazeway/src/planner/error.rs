//! What a planner refuses.

/// A terrain, a movement or a question that cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A size that no grid has, or a cell that is off the grid or on a wall.
    #[error(transparent)]
    Grid(#[from] crate::model::Error),
    /// A slice does not have one cost for each cell.
    #[error("the maze has {cells} cells, but there are {costs} costs")]
    #[non_exhaustive]
    Length {
        /// The cells of the grid.
        cells: usize,
        /// The length of the slice.
        costs: usize,
    },
    /// A text is not a number.
    #[error("it is not a number")]
    NotANumber,
    /// A number in a text would have to be changed to be held.
    #[error(
        "a cost cannot hold this number: it holds whole numbers up to {}, and others of up to 15 \
         digits from 1e-307 to 1e308",
        u64::MAX
    )]
    Unrepresentable,
    /// The factor for diagonal moves is not above 0, or not finite.
    #[error("the cost of a diagonal move must be a finite number above 0")]
    DiagonalCost,
    /// The cost of a turn is negative, or not finite.
    #[error("the cost of a turn must be a finite number, 0 or more")]
    TurnCost,
    /// The system, or the budget of a batch, leaves too little memory.
    #[error("there is too little memory for routes with costs in a maze of this size")]
    Memory,
}
