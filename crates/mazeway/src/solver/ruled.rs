//! The questions under rules.

use std::collections::BTreeMap;

use super::counting::Tally;
use super::portfolio::Objective;
use super::question::{Findings, Question};
use super::{Routes, Solver, pipeline};
use crate::model::{Answer, Budget, Count, Error, Lengths, Route, Rules, SoFar};

/// A [`Solver`] with [`Rules`]. Its questions are the solver's, of the routes that obey them.
///
/// Under rules there may be no route although the ends are joined, and even the shortest route is a
/// hard question. Every route has passed [`Rules::check`] before it is returned.
/// [`Solver::under`] has refused a bad question, so the only error left is [`Error::Internal`].
#[derive(Debug)]
pub struct Ruled<'a> {
    pub(super) solver: &'a mut Solver,
    pub(super) rules: &'a Rules,
}

impl Solver {
    /// The questions under `rules`.
    ///
    /// ```
    /// use mazeway::{Budget, Grid, Rules, Solver};
    ///
    /// let mut solver = Solver::new(&Grid::from_fn(6, 6, |_| true)?);
    /// let budget = Budget::default();
    /// let errand = Rules::between((0, 0), (0, 5)).via((5, 2));
    /// let route = solver.under(&errand)?.shortest(&budget)?.found();
    /// assert_eq!(route.map(|route| route.moves()), Some(15));
    /// let tours = solver.under(&Rules::round((0, 0)).cover())?.count(&budget)?.found();
    /// assert_eq!(tours, Some(2144.into()));
    /// # Ok::<(), mazeway::Error>(())
    /// ```
    ///
    /// # Errors
    /// If a cell that the rules name is off the grid or a wall.
    pub fn under<'a>(&'a mut self, rules: &'a Rules) -> Result<Ruled<'a>, Error> {
        rules.fit(self.grid())?;
        Ok(Ruled { solver: self, rules })
    }
}

impl Ruled<'_> {
    /// A shortest route.
    pub fn shortest(&mut self, budget: &Budget) -> Result<Answer<Route, SoFar>, Error> {
        Ok(self.ask(Question::Shortest, budget)?.map(Findings::into_route, Findings::so_far))
    }

    /// A route of exactly `moves` moves, as for [`Solver::exact`].
    pub fn exact(&mut self, moves: u64, budget: &Budget) -> Result<Answer<Route>, Error> {
        let answer = self.ask(Question::Search(Objective::Exact(moves)), budget)?;
        Ok(answer.map(Findings::into_route, drop))
    }

    /// A longest route, as for [`Solver::longest`].
    pub fn longest(&mut self, budget: &Budget) -> Result<Answer<Route, SoFar>, Error> {
        let answer = self.ask(Question::Search(Objective::Longest), budget)?;
        Ok(answer.map(Findings::into_route, Findings::so_far))
    }

    /// Every number of moves that some route has, as for [`Solver::lengths`].
    pub fn lengths(&mut self, budget: &Budget) -> Result<Answer<Lengths, Lengths>, Error> {
        let lengths = |found: Findings| found.lengths.expect("first sight gives the lengths");
        Ok(self.ask(Question::Search(Objective::Lengths), budget)?.map(lengths, lengths))
    }

    /// How many routes there are, as for [`Solver::count`].
    pub fn count(&mut self, budget: &Budget) -> Result<Answer<Count>, Error> {
        Ok(self.counts(Tally::Total, budget)?.map(|counts| of_length(counts, 0), drop))
    }

    /// How many routes have exactly `moves`, as for [`Solver::count_exact`].
    pub fn count_exact(&mut self, moves: u64, budget: &Budget) -> Result<Answer<Count>, Error> {
        Ok(self.counts(Tally::Exactly(moves), budget)?.map(|counts| of_length(counts, moves), drop))
    }

    /// How many routes have each number of moves, as for [`Solver::count_by_length`].
    pub fn count_by_length(
        &mut self,
        budget: &Budget,
    ) -> Result<Answer<BTreeMap<u64, Count>>, Error> {
        self.counts(Tally::ByLength, budget)
    }

    /// Every route, or every one of so many `moves`. Each is found only when it is asked for.
    ///
    /// ```
    /// use mazeway::{Answer, Budget, Grid, Rules, Solver};
    ///
    /// let mut solver = Solver::new(&Grid::from_fn(3, 3, |_| true)?);
    /// let mut routes = solver.under(&Rules::between((0, 0), (2, 2)))?.routes(Some(8));
    /// let mut all = Vec::new();
    /// while let Answer::Found(route) = routes.next_route(&Budget::default())? {
    ///     all.push(route.to_string());
    /// }
    /// all.sort();
    /// assert_eq!(all, ["DDRUURDD", "RRDLLDRR"]);
    /// # Ok::<(), mazeway::Error>(())
    /// ```
    pub fn routes(&self, moves: Option<u64>) -> Routes {
        Routes::new(self.solver.grid(), self.rules, moves)
    }

    fn counts(
        &mut self,
        tally: Tally,
        budget: &Budget,
    ) -> Result<Answer<BTreeMap<u64, Count>>, Error> {
        Ok(match self.ask(Question::Count(tally), budget)? {
            Answer::Impossible(_) => Answer::Found(BTreeMap::new()),
            answer => answer.map(|found| found.counts, drop),
        })
    }

    fn ask(
        &mut self,
        question: Question,
        budget: &Budget,
    ) -> Result<Answer<Findings, Findings>, Error> {
        pipeline::run(self.rules, question, &mut self.solver.shortest, budget)
    }
}

fn of_length(mut counts: BTreeMap<u64, Count>, moves: u64) -> Count {
    counts.remove(&moves).unwrap_or_default()
}
