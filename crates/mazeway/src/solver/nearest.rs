//! The shortest route that obeys any one of several sets of rules, as where there are several goals.

use std::time::Duration;

use super::Solver;
use crate::model::{Answer, Budget, Error, Limit, Meter, Reason, Route, Rules, SoFar, Stopped};

/// A set of rules that is not yet decided.
struct Choice<'a> {
    rules: &'a Rules,
    at_least: u64,
    /// How its last search ended.
    stopped: Option<Stopped<SoFar>>,
}

impl Solver {
    /// [`Ruled::shortest`](crate::Ruled::shortest) over all `choices` at once, such as the same rules
    /// towards each of several goals. If none can be obeyed, the reason is that of the first,
    /// or [`Reason::Disconnected`] if there are no choices.
    ///
    /// The choices share the budget's time, so that a hard one cannot hide the route of an easy one.
    ///
    /// # Errors
    /// As for [`Solver::under`], with any of them.
    pub fn shortest_under_any(
        &mut self,
        choices: &[Rules],
        budget: &Budget,
    ) -> Result<Answer<Route, SoFar>, Error> {
        if let [only] = choices {
            return self.under(only)?.shortest(budget);
        }
        choices.iter().try_for_each(|rules| rules.fit(self.grid()))?;
        let meter = Meter::start(budget);
        let mut open: Vec<_> = choices.iter().map(Choice::new).collect();
        open.sort_by_key(|choice| choice.at_least);
        let (mut best, mut reason) = (None::<Route>, Reason::Disconnected);
        // Time that the later choices leave goes to the earlier ones, in a further round.
        loop {
            let waiting = open.len();
            for (done, mut choice) in std::mem::take(&mut open).into_iter().enumerate() {
                if !choice.could_beat(&best) {
                    continue;
                }
                let budget = budget.clone().time(share(meter.time_left(), waiting - done));
                let route = match self.under(choice.rules)?.shortest(&budget)? {
                    Answer::Found(route) => Some(route),
                    Answer::Impossible(why) => {
                        reason = if choice.rules == &choices[0] { why } else { reason };
                        None
                    }
                    Answer::Undecided(mut stopped) => {
                        let route = stopped.partial.route.take();
                        choice.at_least = choice.at_least.max(stopped.partial.at_least);
                        open.push(Choice { stopped: Some(stopped), ..choice });
                        route
                    }
                };
                best = best.into_iter().chain(route).min_by_key(Route::moves);
            }
            open.retain(|choice| choice.could_beat(&best));
            if open.len() == waiting
                || meter.poll().is_err()
                || !open.iter().any(Choice::lacked_time)
            {
                return Ok(concluded(open, best, reason, self.grid().cells() as u64));
            }
        }
    }
}

impl<'a> Choice<'a> {
    fn new(rules: &'a Rules) -> Self {
        let ends = rules.start().zip(rules.goal());
        let at_least = ends.map_or(0, |(start, goal)| start.moves_without_walls(goal) as u64);
        Self { rules, at_least, stopped: None }
    }

    fn could_beat(&self, best: &Option<Route>) -> bool {
        best.as_ref().is_none_or(|route| self.at_least < route.moves())
    }

    fn lacked_time(&self) -> bool {
        self.stopped.as_ref().is_some_and(|stopped| stopped.limit == Limit::Time)
    }
}

fn share(time: Duration, among: usize) -> Duration {
    if time == Duration::MAX { time } else { time / among.try_into().unwrap_or(u32::MAX) }
}

/// No route has more moves than the maze has `cells`.
fn concluded(
    open: Vec<Choice>,
    best: Option<Route>,
    reason: Reason,
    cells: u64,
) -> Answer<Route, SoFar> {
    let at_least = open.iter().map(|choice| choice.at_least).min().unwrap_or_default();
    match open.into_iter().rev().find_map(|choice| choice.stopped) {
        Some(mut stopped) => {
            let at_most = best.as_ref().map_or(cells, Route::moves);
            stopped.partial = SoFar { route: best, at_least, at_most };
            Answer::Undecided(stopped)
        }
        None => best.map_or(Answer::Impossible(reason), Answer::Found),
    }
}
