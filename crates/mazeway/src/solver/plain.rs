//! The steps of the pipeline for two fixed ends and no other rule. The shortest route is then easy,
//! and a route to start from.

use super::counting::{self, Tally};
use super::portfolio::{self, Objective, Outcome};
use super::question::{Exit, Findings, Question};
use crate::graph::{Core, is_short};
use crate::grow::{self, random_tour};
use crate::model::{
    Cell, Checkpoint, Count, Grid, Lengths, Limit, Meter, Progress, Reason, Route, SoFar,
};
use crate::search::Bitboard;
use crate::shortest::Shortest;

/// With more cells than this, the network costs over 50 ms, and a short route is first sought
/// without it. With fewer it is worth that, since it spreads routes over the maze.
const CELLS_WORTH_DETOURS: usize = 1 << 18;

struct Steps<'a> {
    grid: Grid,
    from: Cell,
    to: Cell,
    question: Question,
    engines: &'a mut Shortest,
    meter: &'a Meter,
    findings: &'a mut Findings,
}

pub(super) fn answer(
    [from, to]: [Cell; 2],
    question: Question,
    engines: &mut Shortest,
    findings: &mut Findings,
    meter: &Meter,
) -> Result<(), Exit> {
    let grid = engines.grid().clone();
    let mut steps = Steps { grid, from, to, question, engines, meter, findings };
    match question {
        Question::Shortest => steps.shortest(),
        Question::Search(objective) => steps.search(objective),
        Question::Count(tally) => steps.count(tally),
    }
}

impl Steps<'_> {
    fn shortest(&mut self) -> Result<(), Exit> {
        self.findings.at_least = self.from.moves_without_walls(self.to) as u64;
        self.findings.at_most = self.grid.cells() as u64 - 1;
        self.meter.poll()?;
        let route = self.engines.route_within(self.from, &[self.to], self.meter)?;
        self.findings.route = Some(route.ok_or(Reason::Disconnected)?);
        Ok(())
    }

    fn search(&mut self, objective: Objective) -> Result<(), Exit> {
        let shortest = self.first_sight()?;
        let is_answered = match objective {
            Objective::Exact(moves) => self.shortcuts(&shortest, moves)?,
            Objective::Lengths => self.begin_with(&shortest),
            Objective::Longest => self.begin_with(&shortest) || self.lengthen()?,
        };
        if is_answered {
            return Ok(());
        }
        let core = self.network(shortest.moves())?;
        self.portfolio(&core, objective, &shortest)
    }

    fn count(&mut self, tally: Tally) -> Result<(), Exit> {
        self.meter.report(&Progress { done: Some(0.0), ..Progress::default() });
        // Only one length can be refuted at sight, and the network shows whether the ends are joined.
        let shortest =
            if self.question.moves().is_some() { self.first_sight()?.moves() } else { 0 };
        if self.from == self.to {
            self.findings.counts.insert(0, 1.into());
            return Ok(());
        }
        let core = self.network(shortest)?;
        let series = counting::run(&core, tally, self.meter).inspect_err(|&limit| {
            if limit == Limit::Memory {
                self.findings.width = counting::width_to_blame(self.meter);
            }
        })?;
        self.findings.counts =
            series.terms.into_iter().map(|(moves, n)| (moves, Count(n))).collect();
        Ok(())
    }

    /// A shortest route, and all that follows from it and from the number of open cells.
    fn first_sight(&mut self) -> Result<Route, Exit> {
        let route = self.engines.route(self.from, self.to).ok_or(Reason::Disconnected)?;
        let shortest = route.moves();
        let spare = self.grid.open_plane().count_ones() as u64 - 1 - shortest;
        let at_most = if shortest == 0 { 0 } else { shortest + spare - spare % 2 };
        (self.findings.at_least, self.findings.at_most) = (shortest, at_most);
        Err(Exit::Impossible(match self.question.moves() {
            Some(1..) if shortest == 0 => Reason::TooLong { at_most },
            Some(moves) if moves % 2 != shortest % 2 => Reason::Parity { even: shortest % 2 == 0 },
            Some(moves) if moves < shortest => Reason::TooShort { shortest },
            Some(moves) if moves > at_most => Reason::TooLong { at_most },
            _ => return Ok(route),
        }))
    }

    /// Keeps what first sight has shown, in case nothing more is learnt. True if that is all.
    fn begin_with(&mut self, shortest: &Route) -> bool {
        let (least, at_most) = (shortest.moves(), self.findings.at_most);
        self.meter.report(&Progress { best: Some(least), at_most: Some(at_most), done: None });
        self.findings.route = Some(shortest.clone());
        let open = (least < at_most).then_some(least + 2..=at_most);
        self.findings.lengths =
            Some(Lengths { feasible: vec![least..=least], open: open.into_iter().collect() });
        self.checkpoint();
        least == at_most
    }

    fn checkpoint(&self) {
        let Findings { ref route, at_least, at_most, ref lengths, .. } = *self.findings;
        self.meter.checkpoint(|| match (self.question, lengths) {
            (Question::Search(Objective::Lengths), Some(lengths)) => {
                Checkpoint::Lengths(lengths.clone())
            }
            _ => Checkpoint::Longest(SoFar { route: route.clone(), at_least, at_most }),
        });
    }

    /// Detours need only a bit a cell, so their route stands even if nothing else fits in the memory.
    /// True if it is a longest route.
    fn lengthen(&mut self) -> Result<bool, Limit> {
        let Findings { route: Some(route), at_most, .. } = self.findings else {
            return Ok(false);
        };
        let ended = self
            .meter
            .allows("detours")
            .then(|| grow::add_detours(&self.grid, route, *at_most, self.meter));
        self.meter.report(&Progress { best: Some(route.moves()), ..Progress::default() });
        let is_longest = route.moves() == *at_most;
        self.checkpoint();
        if is_longest { Ok(true) } else { ended.unwrap_or(Ok(())).map(|()| false) }
    }

    /// The ways to a route of `moves` that need no network. True if one of them gives it.
    fn shortcuts(&mut self, shortest: &Route, moves: u64) -> Result<bool, Exit> {
        let Self { grid, from, to, meter, .. } = &*self;
        self.meter.report(&Progress::default());
        let shuffled = || grow::shuffled(grid, shortest, meter.seed());
        let route = if moves == shortest.moves() {
            Some(shuffled())
        } else if let Some(small) = Bitboard::new(grid, *from, *to) {
            let verdict = meter.allows("bitboard").then(|| small.route_of(moves, meter.seed()));
            verdict.flatten().transpose().map_err(Exit::Impossible)?
        } else if grid.cells() > CELLS_WORTH_DETOURS
            && self.max_moves(shortest.moves()).is_some()
            && meter.allows("detours")
        {
            let mut route = shuffled();
            grow::add_detours(grid, &mut route, moves, meter)?;
            (route.moves() == moves).then_some(route)
        } else {
            None
        };
        self.findings.route = route;
        Ok(self.findings.route.is_some())
    }

    /// The length past which the network need not keep routes, where that saves work.
    fn max_moves(&self, shortest: u64) -> Option<u64> {
        let is_short = |&moves: &u64| is_short(&self.grid, shortest, moves);
        match self.question {
            Question::Shortest | Question::Search(_) => self.question.moves().filter(is_short),
            Question::Count(_) => self.question.moves(),
        }
    }

    fn network(&self, shortest: u64) -> Result<Core, Exit> {
        let Self { grid, from, to, .. } = self;
        Core::new(grid, *from, *to, self.max_moves(shortest), self.meter)?
            .ok_or(Exit::Impossible(Reason::Disconnected))
    }

    fn portfolio(
        &mut self,
        core: &Core,
        objective: Objective,
        shortest: &Route,
    ) -> Result<(), Exit> {
        let (network, meter) = (&core.network, self.meter);
        let direct = core.links(network.start, shortest);
        let tour = self
            .question
            .moves()
            .map(|moves| random_tour(core, self.engines, shortest, moves, meter));
        let tour = tour.transpose()?;
        let Outcome { facts, route, is_settled, .. } = portfolio::solve(
            network,
            Some(core),
            objective,
            [&direct, tour.as_ref().unwrap_or(&direct)],
            meter,
        )?;

        let span = facts.span();
        self.findings.at_most = self.findings.at_most.min(span.at_most);
        let known = self.findings.route.as_ref().map(Route::moves);
        if let Some(links) = route.filter(|links| Some(network.moves(links)) >= known) {
            self.findings.route = Some(core.route(&links));
        }
        self.findings.lengths = (objective == Objective::Lengths).then(|| facts.lengths());
        if !is_settled {
            // Unless the meter has stopped, every method that could go on has run out of memory.
            return Err(meter.poll().err().unwrap_or(Limit::Memory).into());
        }
        Err(Exit::Impossible(match self.question.moves() {
            _ if self.findings.route.is_some() => return Ok(()),
            // What holds for the cells within reach need not hold for the maze.
            _ if self.max_moves(shortest.moves()).is_some() => Reason::Exhausted,
            Some(moves) if moves > span.at_most => Reason::TooLong { at_most: span.at_most },
            Some(moves) if !span.allows(moves) => {
                Reason::Spacing { shortest: span.shortest, step: span.step }
            }
            _ => Reason::Exhausted,
        }))
    }
}
