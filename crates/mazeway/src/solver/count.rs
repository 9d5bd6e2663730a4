//! How many routes there are.

use std::collections::BTreeMap;

use super::Solver;
use crate::model::{Answer, Budget, Cell, Count, Error, Rules};

impl Solver {
    /// How many routes join the cells. If none does, that is a count of zero.
    ///
    /// The cost grows exponentially with the width of the maze, but not with its length.
    ///
    /// ```
    /// use mazeway::{Budget, Grid, Solver};
    ///
    /// let mut solver = Solver::new(&Grid::from_fn(7, 7, |_| true)?);
    /// let routes = solver.count((0, 0), (6, 6), &Budget::default())?.found();
    /// assert_eq!(routes, Some(575_780_564.into()));
    /// # Ok::<(), mazeway::Error>(())
    /// ```
    pub fn count(
        &mut self,
        from: impl Into<Cell>,
        to: impl Into<Cell>,
        budget: &Budget,
    ) -> Result<Answer<Count>, Error> {
        self.under(&Rules::between(from, to))?.count(budget)
    }

    /// How many routes have exactly `moves`. A puzzle's solution is unique if this is 1.
    ///
    /// Near the shortest length, this works on mazes that are far too wide for [`Solver::count`].
    ///
    /// ```
    /// use mazeway::{Budget, Grid, Solver};
    ///
    /// let mut solver = Solver::new(&Grid::from_fn(30, 30, |_| true)?);
    /// let routes = solver.count_exact((0, 0), (29, 29), 58, &Budget::default())?.found();
    /// assert_eq!(routes, Some(30_067_266_499_541_040.into()));
    /// # Ok::<(), mazeway::Error>(())
    /// ```
    pub fn count_exact(
        &mut self,
        from: impl Into<Cell>,
        to: impl Into<Cell>,
        moves: u64,
        budget: &Budget,
    ) -> Result<Answer<Count>, Error> {
        self.under(&Rules::between(from, to))?.count_exact(moves, budget)
    }

    /// How many routes have each number of moves. Lengths that no route has are left out.
    ///
    /// ```
    /// use mazeway::{Budget, Grid, Solver};
    ///
    /// let mut solver = Solver::new(&Grid::from_fn(3, 3, |_| true)?);
    /// let table = solver.count_by_length((0, 0), (2, 2), &Budget::default())?.found();
    /// assert_eq!(table, Some([(4, 6.into()), (6, 4.into()), (8, 2.into())].into()));
    /// # Ok::<(), mazeway::Error>(())
    /// ```
    pub fn count_by_length(
        &mut self,
        from: impl Into<Cell>,
        to: impl Into<Cell>,
        budget: &Budget,
    ) -> Result<Answer<BTreeMap<u64, Count>>, Error> {
        self.under(&Rules::between(from, to))?.count_by_length(budget)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Limit;
    use crate::oracle::{Case, Dice};

    #[test]
    fn a_stop_at_any_poll_gives_no_count_and_leaves_the_solver_usable() {
        for (side, walls) in [(9, 0), (12, 22)] {
            let Case { grid, from, to } = Case::random(&mut Dice(2), side, side, walls, 0);
            let mut solver = Solver::new(&grid);
            let mut after = |polls| {
                let mut budget = Budget::default();
                budget.polls = polls;
                solver.count_by_length(from, to, &budget).unwrap()
            };
            let whole = after(None);
            assert!(matches!(&whole, Answer::Found(table) if table.len() > 10));
            let mut answers = (0..).map(|n| after(Some(n * n)));
            let stopped = Answer::stopped(Limit::Cancelled, ());
            assert_eq!(answers.next().as_ref(), Some(&stopped));
            assert_eq!(answers.find(|answer| *answer != stopped), Some(whole));
        }
    }
}
