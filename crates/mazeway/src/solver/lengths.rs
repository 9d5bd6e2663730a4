//! Every length that some route has.

use super::Solver;
use crate::model::{Answer, Budget, Cell, Error, Lengths, Rules};

impl Solver {
    /// Every number of moves that some route has. Not all between the shortest and the longest
    /// need occur. An undecided answer has those proved so far, and those still open.
    ///
    /// ```
    /// use mazeway::{Budget, Cell, Grid, Solver};
    ///
    /// let ring = Grid::from_fn(3, 3, |cell| cell != Cell::new(1, 1))?;
    /// let lengths = Solver::new(&ring).lengths((0, 0), (0, 1), &Budget::default())?.found();
    /// assert_eq!(lengths.map(|lengths| lengths.feasible), Some(vec![1..=1, 7..=7]));
    /// # Ok::<(), mazeway::Error>(())
    /// ```
    pub fn lengths(
        &mut self,
        from: impl Into<Cell>,
        to: impl Into<Cell>,
        budget: &Budget,
    ) -> Result<Answer<Lengths, Lengths>, Error> {
        self.under(&Rules::between(from, to))?.lengths(budget)
    }
}
