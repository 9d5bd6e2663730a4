//! A route of exactly so many moves.

use super::Solver;
use crate::model::{Answer, Budget, Cell, Error, Route, Rules};

impl Solver {
    /// A route of exactly `moves` moves. Different seeds give different routes, though not each
    /// with the same chance.
    ///
    /// The question is NP-hard. Given time and memory, the answer is never undecided.
    ///
    /// ```
    /// use mazeway::{Answer, Budget, Grid, Reason, Solver};
    ///
    /// let mut solver = Solver::new(&Grid::from_fn(20, 30, |_| true)?);
    /// let budget = Budget::default().seed(7);
    /// let route = solver.exact((0, 0), (19, 29), 300, &budget)?.found();
    /// assert_eq!(route.map(|route| route.moves()), Some(300));
    /// let odd = solver.exact((0, 0), (19, 29), 301, &budget)?;
    /// assert!(matches!(odd, Answer::Impossible(Reason::Parity { .. })));
    /// # Ok::<(), mazeway::Error>(())
    /// ```
    pub fn exact(
        &mut self,
        from: impl Into<Cell>,
        to: impl Into<Cell>,
        moves: u64,
        budget: &Budget,
    ) -> Result<Answer<Route>, Error> {
        self.under(&Rules::between(from, to))?.exact(moves, budget)
    }
}
