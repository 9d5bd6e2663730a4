//! A puzzle's solutions, by two searches that take turns. Arc consistency goes first and settles
//! nearly every small board; clause learning is set up only if it does not.

use crate::model::{Cell, Limit, Meter, Problem, Route};
use crate::search::arc_consistency::{self, ArcConsistency};
use crate::search::propagation::{Propagation, Step};

/// The work of one turn, some tens of milliseconds.
const TURN: u64 = 500_000;

/// The longer a search takes, the likelier it is that learning ends it. So arc consistency's turn
/// shrinks by this share of itself in each round, down to the least.
const SHRINKAGE: u64 = 6;
const LEAST_TURN: u64 = TURN / 8;

pub(super) struct Search<'a> {
    problem: &'a Problem,
    meter: &'a Meter,
    light: Option<Box<dyn ArcConsistency>>,
    light_turn: u64,
    learning: Option<Propagation>,
    /// The solutions that are not to be given, or not again.
    known: Vec<Route>,
    avoided: Option<(Cell, u64)>,
}

impl<'a> Search<'a> {
    pub(super) fn new(problem: &'a Problem, meter: &'a Meter) -> Result<Self, Limit> {
        let is_allowed = meter.allows("arc consistency");
        let light = if is_allowed { arc_consistency::start(problem, meter)? } else { None };
        Ok(Self {
            problem,
            meter,
            light,
            light_turn: TURN,
            learning: None,
            known: Vec::new(),
            avoided: None,
        })
    }

    /// The search for other solutions than `route`, with a [hint](Propagation::avoid) if there is one.
    pub(super) fn apart_from(mut self, route: &Route, avoided: Option<(Cell, u64)>) -> Self {
        if let Some(light) = &mut self.light {
            light.prefer(route);
            avoided.into_iter().for_each(|(cell, moves)| light.avoid(cell, moves));
        }
        Self { known: vec![route.clone()], avoided, ..self }
    }

    /// Gives each search a turn.
    pub(super) fn round(&mut self) -> Result<Step, Limit> {
        let meter = self.meter;
        if let Some(light) = &mut self.light {
            let turn = self.light_turn;
            self.light_turn = (turn - turn / SHRINKAGE).max(LEAST_TURN);
            let step = first_new(&mut self.known, || light.resume(turn, meter))?;
            if !matches!(step, Step::Paused) || !meter.allows("propagation") {
                return Ok(step);
            }
        }
        let learning = match &mut self.learning {
            Some(learning) => learning,
            empty => empty.insert(Self::learning(self.problem, &self.known, self.avoided, meter)?),
        };
        let step = first_new(&mut self.known, || learning.resume(TURN, meter))?;
        if matches!(step, Step::Exhausted) {
            self.light = None;
        }
        Ok(step)
    }

    /// The next solution, however long that takes.
    pub(super) fn next_route(&mut self) -> Result<Option<Route>, Limit> {
        loop {
            match self.round()? {
                Step::Route(route) => return Ok(Some(route)),
                Step::Exhausted => return Ok(None),
                Step::Paused => {}
            }
        }
    }

    fn learning(
        problem: &Problem,
        known: &[Route],
        avoided: Option<(Cell, u64)>,
        meter: &Meter,
    ) -> Result<Propagation, Limit> {
        let mut learning = Propagation::new(problem, meter)?;
        for route in known {
            learning.exclude(route);
            learning.prefer(route);
        }
        avoided.into_iter().for_each(|(cell, moves)| learning.avoid(cell, moves));
        Ok(learning)
    }
}

/// The first step of a search that is not a route already `known`.
fn first_new(
    known: &mut Vec<Route>,
    mut resume: impl FnMut() -> Result<Step, Limit>,
) -> Result<Step, Limit> {
    loop {
        match resume()? {
            Step::Route(route) if known.contains(&route) => {}
            Step::Route(route) => {
                known.push(route.clone());
                return Ok(Step::Route(route));
            }
            step => return Ok(step),
        }
    }
}
