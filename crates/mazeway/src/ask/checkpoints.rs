//! Reports on a search that is still running, for a front end that ends a search by force.

use std::sync::{Arc, Mutex};

use super::{Posed, Reporter};
use crate::model::{Answer, Budget, Checkpoint, Grid, Limit, Route, Rules, SoFar, lock};
use crate::report::Report;

/// What is known so far, as the report that the search would give at this limit.
pub type Interim<'a> = &'a dyn Fn(Limit) -> Report;

impl Reporter {
    /// `budget` for one question of `posed`, on one thread. As `shortest` under rules, `longest` or
    /// `lengths` learns more, `keep` is told. Each route has been checked.
    pub fn with_checkpoints(
        &self,
        posed: &Posed,
        budget: Budget,
        keep: impl Fn(Interim) + Send + Sync + 'static,
    ) -> Budget {
        let (grid, choices) = (self.grid().clone(), posed.choices());
        let (best, lengths) = (Mutex::new(None), Mutex::new(None));
        budget.on_checkpoint(Arc::new(move |checkpoint| match checkpoint {
            Checkpoint::Lengths(new) => {
                if lock(&lengths).replace(new.clone()).as_ref() != Some(&new) {
                    keep(&|limit| {
                        Report::lengths(&choices[0], Answer::stopped(limit, new.clone()))
                    });
                }
            }
            Checkpoint::Longest(new) => {
                let is_better = |new: u64, old| new > old;
                if let Some(best) = improved(&best, checked(new, &grid, &choices), is_better) {
                    keep(&|limit| {
                        Report::longest(&choices[0], Answer::stopped(limit, best.clone()))
                    });
                }
            }
            Checkpoint::Shortest(mut new) => {
                // The goals are searched one at a time, and the bound for one says nothing of the rest.
                if choices.len() > 1 {
                    new.at_least = 0;
                }
                let is_better = |new: u64, old| new < old;
                if let Some(best) = improved(&best, checked(new, &grid, &choices), is_better) {
                    let answer = |limit| Answer::stopped(limit, best.clone());
                    keep(&|limit| Report::shortest_under_any(&choices, answer(limit)));
                }
            }
        }))
    }
}

fn checked(so_far: SoFar, grid: &Grid, choices: &[Rules]) -> SoFar {
    let obeys = |route: &Route| choices.iter().any(|rules| rules.check(grid, route, None).is_ok());
    debug_assert!(so_far.route.as_ref().is_none_or(obeys), "a checkpoint has a bad route");
    SoFar { route: so_far.route.filter(obeys), ..so_far }
}

/// Adds `new` to what is `known`, and gives the result if that is news. A later step of a search may
/// begin from a worse route than an earlier one left.
fn improved(
    known: &Mutex<Option<SoFar>>,
    new: SoFar,
    is_better: impl Fn(u64, u64) -> bool,
) -> Option<SoFar> {
    let mut known = lock(known);
    let Some(old) = &*known else { return Some(known.insert(new).clone()) };
    let beats_old =
        |route: &Route| old.route.as_ref().is_none_or(|old| is_better(route.moves(), old.moves()));
    let merged = SoFar {
        route: new.route.filter(beats_old).or_else(|| old.route.clone()),
        at_least: new.at_least.max(old.at_least),
        at_most: new.at_most.min(old.at_most),
    };
    (merged != *old).then(|| known.insert(merged).clone())
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
    use std::time::Duration;

    use super::*;
    use crate::ask::{End, Moves, Request};
    use crate::generate::{self, Kind};
    use crate::model::Cell;

    /// The checkpoints of a question and its answer, as JSON. The clock makes them come often.
    fn watched(
        (reporter, posed): &mut (Reporter, Posed),
        ask: fn(&mut Reporter, &Posed, &Budget) -> Result<Report, crate::ask::Error>,
    ) -> (Vec<serde_json::Value>, serde_json::Value) {
        let json = |report: Report| serde_json::to_value(report).unwrap();
        let (ticks, kept) = (AtomicU64::new(0), Arc::new(Mutex::new(Vec::new())));
        let clock = move || Duration::from_secs(ticks.fetch_add(1, Relaxed));
        let keeper = kept.clone();
        let budget = Budget::default().time(Duration::MAX).clock(clock);
        let budget = reporter.with_checkpoints(posed, budget, move |interim| {
            lock(&keeper).push(json(interim(Limit::Cancelled)));
        });
        let answer = json(ask(reporter, posed, &budget).unwrap());
        (lock(&kept).clone(), answer)
    }

    fn lengths(runs: &serde_json::Value) -> Vec<u64> {
        let runs: Vec<[u64; 2]> = serde_json::from_value(runs.clone()).unwrap();
        runs.into_iter().flat_map(|[low, high]| (low..=high).step_by(2)).collect()
    }

    #[test]
    fn no_checkpoint_claims_what_the_answer_denies() {
        let mut seen = [0; 3];
        for seed in 0..24 {
            let maze = generate::maze(Kind::Random(0.15), 7, 7, seed).unwrap();
            let open = |cell: &Cell| maze.grid().is_open(*cell);
            let stops = [(1, 5), (5, 1), (3, 3)].map(Cell::from).into_iter().filter(open);
            let request = match seed % 4 {
                0 => Request::default(),
                1 => {
                    Request { via: stops.map(|cell| (cell, None)).collect(), ..Request::default() }
                }
                2 => Request { visit: stops.collect(), is_loop: true, ..Request::default() },
                _ => Request { visit: stops.collect(), to: End::Any, ..Request::default() },
            };
            let reporter = Reporter::new(maze.grid(), &Moves::default()).unwrap();
            let reporter = reporter.marked(Some(maze.start()), vec![maze.goal()]);
            let posed = reporter.pose(&request).unwrap();
            let question = &mut (reporter, posed);

            let (kept, answer) = watched(question, Reporter::shortest);
            for checkpoint in kept.iter().filter(|_| answer["status"] == "found") {
                let moves = answer["moves"].as_u64();
                assert!(checkpoint["at_least"].as_u64() <= moves, "{checkpoint} {answer}");
                assert!(checkpoint["moves"].as_u64().or(moves) >= moves, "{checkpoint} {answer}");
                seen[0] += 1;
            }
            let (kept, answer) = watched(question, Reporter::longest);
            for checkpoint in &kept {
                let moves = answer["moves"].as_u64();
                assert!(checkpoint["moves"].as_u64() <= moves, "{checkpoint} {answer}");
                assert!(checkpoint["at_most"].as_u64() >= moves, "{checkpoint} {answer}");
                seen[1] += 1;
            }
            let (kept, answer) = watched(question, Reporter::lengths);
            let all = lengths(&answer["feasible"]);
            for checkpoint in &kept {
                let [proved, open] = ["feasible", "open"].map(|key| lengths(&checkpoint[key]));
                assert!(proved.iter().all(|moves| all.contains(moves)), "{checkpoint} {answer}");
                assert!(all.iter().all(|moves| proved.contains(moves) || open.contains(moves)));
                seen[2] += 1;
            }
        }
        assert!(seen.iter().all(|&checkpoints| checkpoints >= 10), "{seen:?}");
    }
}
