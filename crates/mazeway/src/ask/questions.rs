//! Each question, handed to the solver or the planner.

use super::request::CLOSEST;
use super::{Error, Posed, Reporter, witness};
use crate::model::{Answer, Budget, Cell, Rules};
use crate::planner::{Planner, PricedRoute};
use crate::read::{WrittenRoute, words};
use crate::report::Report;
use crate::solver::{Routes, Sampler};

impl Reporter {
    /// The shortest route to the nearest goal, or the cheapest if the maze is priced.
    pub fn shortest(&mut self, posed: &Posed, budget: &Budget) -> Result<Report, Error> {
        let (goals, closest) = (posed.ends.goals(), posed.request.closest);
        match posed.plain_start() {
            Some(from) if closest || self.priced_by().is_some() => {
                self.cheapest(from, goals, closest, budget)
            }
            Some(from) => {
                let answer = self.solver.shortest_within(from, goals, budget)?;
                witness::plain(Report::nearest(from, goals, answer), self.grid(), goals)
            }
            None => {
                posed.request.check(self.priced_by())?;
                let choices = posed.choices();
                let answer = self.solver.shortest_under_any(&choices, budget)?;
                Ok(Report::shortest_under_any(&choices, answer))
            }
        }
    }

    /// A route of exactly so many `moves`.
    pub fn exact(&mut self, posed: &Posed, moves: u64, budget: &Budget) -> Result<Report, Error> {
        let rules = self.unpriced(posed)?;
        Ok(Report::exact(&rules, moves, self.solver.under(&rules)?.exact(moves, budget)?))
    }

    /// The longest route.
    pub fn longest(&mut self, posed: &Posed, budget: &Budget) -> Result<Report, Error> {
        let rules = self.unpriced(posed)?;
        Ok(Report::longest(&rules, self.solver.under(&rules)?.longest(budget)?))
    }

    /// The lengths that routes have.
    pub fn lengths(&mut self, posed: &Posed, budget: &Budget) -> Result<Report, Error> {
        let rules = self.unpriced(posed)?;
        Ok(Report::lengths(&rules, self.solver.under(&rules)?.lengths(budget)?))
    }

    /// How many routes there are, or how many of so many `moves`.
    pub fn count(
        &mut self,
        posed: &Posed,
        moves: Option<u64>,
        budget: &Budget,
    ) -> Result<Report, Error> {
        let rules = self.unpriced(posed)?;
        let mut ruled = self.solver.under(&rules)?;
        let answer = match moves {
            Some(moves) => ruled.count_exact(moves, budget)?,
            None => ruled.count(budget)?,
        };
        Ok(Report::count(&rules, moves, answer))
    }

    /// How many routes there are of each length.
    pub fn count_by_length(&mut self, posed: &Posed, budget: &Budget) -> Result<Report, Error> {
        let rules = self.unpriced(posed)?;
        Ok(Report::count_by_length(&rules, self.solver.under(&rules)?.count_by_length(budget)?))
    }

    /// Every route, or every one of so many `moves`. [`Report::listed`] reports on each.
    pub fn routes(&mut self, posed: &Posed, moves: Option<u64>) -> Result<Routes, Error> {
        let rules = self.unpriced(posed)?;
        Ok(self.solver.under(&rules)?.routes(moves))
    }

    /// A fair source of the same routes.
    pub fn sample(
        &mut self,
        posed: &Posed,
        moves: Option<u64>,
        budget: &Budget,
    ) -> Result<Answer<Sampler>, Error> {
        let rules = self.unpriced(posed)?;
        Ok(self.solver.under(&rules)?.sample(moves, budget)?)
    }

    /// The least cost of every cell from the nearest of `starts`.
    pub fn distances(&mut self, starts: &[Cell], budget: &Budget) -> Result<Report, Error> {
        Ok(Report::distances(starts, self.planner().distances_within(starts, budget)?))
    }

    /// Whether a route is valid, and has so many `moves` if they are given.
    pub fn check(
        &mut self,
        posed: &Posed,
        written: &WrittenRoute,
        moves: Option<u64>,
    ) -> Result<Report, Error> {
        let rules = posed.rules()?;
        // A waypoint on a wall is bad input, as for any other question, and no fault of the route.
        self.solver.under(&rules)?;
        let Some([from, to]) = rules.plain_ends().filter(|_| self.priced_by().is_some()) else {
            let checked = written.check(self.grid(), &rules, moves);
            return Ok(Report::check(&rules, written.route(), checked));
        };
        let (movement, cells) = (self.movement, Vec::from_iter(written.cells()));
        let terrain = self.planner().terrain();
        let check =
            |moves| PricedRoute::check(terrain, movement, cells.iter().copied(), from, to, moves);
        let checked = check(moves).and_then(|route| match written.claimed_moves() {
            None => Ok(route),
            claimed => check(claimed),
        });
        Ok(Report::priced_check([from, to], &cells, checked))
    }

    fn cheapest(
        &mut self,
        from: Cell,
        goals: &[Cell],
        closest: bool,
        budget: &Budget,
    ) -> Result<Report, Error> {
        let (movement, is_priced) = (self.movement, self.priced_by().is_some());
        let ask = if closest { Planner::closest_within } else { Planner::cheapest_within };
        let planner = self.planner();
        let answer = ask(planner, from, goals, budget)?;
        if let Answer::Found(route) = &answer {
            let ground = (planner.terrain(), movement);
            witness::priced(route, ground, from, (!closest).then_some(goals))?;
        }
        let report = Report::cheapest(from, goals, movement, answer);
        Ok(if is_priced { report } else { report.without_cost() })
    }

    /// The rules for a question that knows nothing of costs.
    fn unpriced(&self, posed: &Posed) -> Result<Rules, Error> {
        match self.priced_by().or(posed.request.closest.then_some(CLOSEST)) {
            Some(setting) => Err(Error::question(
                words("this question cannot be asked with ")
                    + setting
                    + ": it knows only moves up, down, left and right, each of cost 1, to a goal \
                       that can be reached",
            )),
            None => posed.rules(),
        }
    }
}
