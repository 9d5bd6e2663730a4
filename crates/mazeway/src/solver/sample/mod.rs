//! Routes drawn uniformly: first one of the cases of the rules by its count, and then a route of that.

mod source;

use std::fmt;

use num_bigint::BigUint;

use super::Ruled;
use super::counting::width_to_blame;
use super::question::Exit;
use super::rules::{any_route, first_sight};
use crate::model::{
    Answer, Budget, Cases, ConflictKind, Count, Error, Grid, Limit, Meter, Progress, Random,
    Reason, Route, Rules, Shortage, Width,
};
use crate::sweep::pick;
use source::Source;

impl Ruled<'_> {
    /// A way to draw routes, of any length or of so many `moves`, each as likely as every other.
    ///
    /// It has to count them, so it reaches about as far as [`Ruled::count`] does, and is undecided
    /// beyond that. The routes depend on the budget's seed, and on no limit or number of threads.
    ///
    /// ```
    /// use mazeway::{Budget, Grid, Rules, Solver};
    ///
    /// let mut solver = Solver::new(&Grid::from_fn(5, 5, |_| true)?);
    /// let (rules, budget) = (Rules::between((0, 0), (4, 4)), Budget::default().seed(7));
    /// let mut sampler = solver.under(&rules)?.sample(Some(12), &budget)?.found().unwrap();
    /// assert_eq!(sampler.count(), &510.into());
    /// let route = sampler.draw(&budget)?.found().unwrap();
    /// assert_eq!(route.moves(), 12);
    /// # Ok::<(), mazeway::Error>(())
    /// ```
    pub fn sample(
        &mut self,
        moves: Option<u64>,
        budget: &Budget,
    ) -> Result<Answer<Sampler>, Error> {
        let meter = &Meter::start(budget);
        meter.report(&Progress::default());
        let are_shortest = match self.rules.plain_ends() {
            Some([from, to]) if moves > Some(0) => self.solver.distance(from, to)? == moves,
            _ => false,
        };
        let (grid, mut width) = (self.solver.grid(), Width::NotToBlame);
        let sampler = Sampler::new(grid, self.rules, moves, are_shortest, &mut width, meter);
        meter.flush();
        Ok(match sampler {
            Ok(sampler) => Answer::Found(sampler),
            Err(Exit::Impossible(reason)) => Answer::Impossible(reason),
            Err(Exit::Stopped(limit)) => stopped(limit, width, meter),
        })
    }
}

/// Draws routes uniformly and independently, from [`Ruled::sample`]. The same route may come again.
pub struct Sampler {
    grid: Grid,
    rules: Rules,
    moves: Option<u64>,
    cases: Cases,
    /// One for each case that has a route.
    sources: Vec<Source>,
    /// The index of each source, and its routes.
    weights: Vec<(usize, BigUint)>,
    count: Count,
    random: Random,
}

impl Sampler {
    /// `are_shortest` says that the rules only fix two ends, which are so many `moves` apart.
    fn new(
        grid: &Grid,
        rules: &Rules,
        moves: Option<u64>,
        are_shortest: bool,
        width: &mut Width,
        meter: &Meter,
    ) -> Result<Self, Exit> {
        let cases = Cases::new(grid, rules, moves)?;
        let mut random = Random::new(meter.seed());
        let (mut sources, mut weights, mut reasons) = (Vec::new(), Vec::new(), Vec::new());
        for problem in &cases.problems {
            let seeds = Random::new(random.bits());
            let source = first_sight(problem, cases.is_loop, meter).map(drop).and_then(|()| {
                let source = match are_shortest {
                    true => Source::shortest(problem, meter),
                    false => Source::swept(problem, seeds, meter),
                };
                // A maze that is too wide to count may still be shown to have no route.
                if matches!(source, Err(Limit::Memory)) {
                    *width = width_to_blame(meter);
                    if let Ok(Err(reason)) = any_route(problem, cases.is_loop, meter) {
                        return Err(reason.into());
                    }
                }
                source?.ok_or(Exit::Impossible(ConflictKind::Exhausted.into()))
            });
            match source {
                Ok((source, count)) => {
                    weights.push((sources.len(), count));
                    sources.push(source);
                }
                Err(Exit::Impossible(reason)) => reasons.push(reason),
                Err(stopped) => return Err(stopped),
            }
        }
        if let Some(reason) = reasons.into_iter().reduce(Reason::or).filter(|_| sources.is_empty())
        {
            return Err(reason.into());
        }
        let count: BigUint = weights.iter().map(|(_, count)| count).sum();
        let count = Count(count << u8::from(cases.is_up_to_reversal));
        let (grid, rules) = (grid.clone(), rules.clone());
        Ok(Self { grid, rules, moves, cases, sources, weights, count, random })
    }

    /// How many routes it draws from.
    pub fn count(&self) -> &Count {
        &self.count
    }

    /// The next route. It is never `Impossible`, and the budget's seed plays no part.
    ///
    /// Routes are made in batches, so most calls are quick and some take as long as a few counts.
    /// After `Undecided` it can be asked again, and gives the route that it would have given.
    ///
    /// # Errors
    /// Only [`Error::Internal`], if a route fails the check against the rules.
    pub fn draw(&mut self, budget: &Budget) -> Result<Answer<Route>, Error> {
        let (meter, mut random) = (&Meter::start(budget), self.random.clone());
        let source = &mut self.sources[*pick(&self.weights, &mut random)];
        let mut route = match meter.poll().and_then(|()| source.draw(&mut random, meter)) {
            Ok(route) => self.cases.completed(route),
            Err(limit) => return Ok(stopped(limit, width_to_blame(meter), meter)),
        };
        if self.cases.is_up_to_reversal && random.bits() & 1 == 0 {
            route = route.reversed();
        }
        self.random = random;
        self.rules
            .check(&self.grid, &route, self.moves)
            .map_err(|flaw| Error::Internal { flaw })?;
        Ok(Answer::Found(route))
    }
}

impl fmt::Debug for Sampler {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { rules, moves, .. } = self;
        f.debug_struct("Sampler")
            .field("rules", rules)
            .field("moves", moves)
            .finish_non_exhaustive()
    }
}

/// `width` is to blame if the limit is the memory.
fn stopped<T>(limit: Limit, width: Width, meter: &Meter) -> Answer<T> {
    let width = if limit == Limit::Memory { width } else { Width::NotToBlame };
    Answer::stopped_with(limit, Shortage::new(limit, width, meter), ())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Solver;

    /// Some routes round a room. Each call that is stopped is made again, with the next budget.
    fn drawn(mut budgets: impl Iterator<Item = Budget>) -> (Vec<Route>, usize) {
        let mut solver = Solver::new(&Grid::from_fn(6, 6, |cell| cell != (4, 1).into()).unwrap());
        let rules = Rules::round((2, 2)).visit((5, 5));
        let mut ruled = solver.under(&rules).unwrap();
        let mut stops = 0;
        let mut sampler = budgets.find_map(|budget| {
            let answer = ruled.sample(None, &budget).unwrap();
            assert!(!matches!(answer, Answer::Impossible(_)));
            stops += usize::from(matches!(answer, Answer::Undecided(_)));
            answer.found()
        });
        let sampler = sampler.as_mut().unwrap();
        let mut draw = |budget: &Budget| sampler.draw(budget).unwrap().found();
        let mut hasty = Budget::default();
        hasty.polls = Some(1);
        let routes = (0..200).map(|_| draw(&hasty).or_else(|| budgets.find_map(|it| draw(&it))));
        (routes.map(Option::unwrap).collect(), stops)
    }

    #[test]
    fn no_stop_and_no_limit_changes_the_routes() {
        let (whole, _) = drawn(std::iter::repeat_with(Budget::default));
        let after = |polls| {
            let mut budget = Budget::default();
            budget.polls = Some(polls);
            budget
        };
        let (routes, stops) = drawn((0..).map(after));
        assert!(routes == whole && stops > 5, "{stops}");
        let (routes, stops) = drawn((0..).map(|n| Budget::default().memory(200 * n * n)));
        assert!(routes == whole && stops > 5, "{stops}");
    }
}
