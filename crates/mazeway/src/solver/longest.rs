//! A longest route.

use super::Solver;
use crate::model::{Answer, Best, Budget, Cell, Error, Route, Rules, SoFar};

impl Solver {
    /// A longest route, found only once it is proved that none is longer. An undecided answer
    /// still has the best route so far and a proved bound.
    ///
    /// ```
    /// use mazeway::{Budget, Grid, Solver};
    ///
    /// let mut solver = Solver::new(&Grid::from_fn(20, 20, |_| true)?);
    /// let route = solver.longest((0, 0), (19, 19), &Budget::default())?.found();
    /// // The corners have one chessboard colour, so a cell of the other is left out.
    /// assert_eq!(route.map(|route| route.moves()), Some(398));
    /// # Ok::<(), mazeway::Error>(())
    /// ```
    pub fn longest(
        &mut self,
        from: impl Into<Cell>,
        to: impl Into<Cell>,
        budget: &Budget,
    ) -> Result<Answer<Route, Best>, Error> {
        let best = |SoFar { route, at_most, .. }| Best {
            route: route.expect("first sight gives a route"),
            at_most,
        };
        Ok(self.under(&Rules::between(from, to))?.longest(budget)?.map(|route| route, best))
    }
}
