//! The searches behind a planner, and the choice between them:
//!
//! 1. Where the cheapest routes are just the shortest, the engines of `shortest`.
//! 2. For Moving AI's diagonals on even ground, `jumps`.
//! 3. Otherwise one of the `floods`, `buckets` or `tiles`, if its keys are wide enough.
//! 4. For a field of costs with many digits, `dijkstra`.
//! 5. Otherwise `astar`, with a flood on rounded costs as its `guide`.

mod astar;
mod buckets;
mod dijkstra;
mod flood;
mod floods;
mod goals;
mod guide;
mod jumps;
mod pages;
mod question;
mod reach;
mod shape;
#[cfg(test)]
mod tests;
mod tiles;

use std::borrow::Cow;
use std::ops::ControlFlow;

use super::heading::{Heading, exits};
use super::{Cost, Diagonals, Error, Field, Movement, PricedRoute, Terrain, Weight};
use crate::model::{Cell, Limit};
use crate::shortest::{Forecast, Poller, Shortest};
use flood::Outcome;
use floods::Floods;
use jumps::Jumps;
pub(super) use question::Work;
use question::{Found, Question};
use reach::Components;

/// The engines of one terrain and movement. All starts passed in are open cells.
pub(super) struct Engines {
    terrain: Terrain,
    movement: Movement,
    /// There while all cells cost the same and turns do not matter.
    shortest: Option<Shortest>,
    /// Whether any diagonal move may be possible, once that has been asked.
    has_diagonal_moves: Option<bool>,
    /// Whether the engine suits, once that has been asked.
    jumps: Option<Option<Box<Jumps>>>,
    floods: Floods,
    components: Components,
}

/// A clone shares the terrain and the tables, and starts without scratch.
impl Clone for Engines {
    fn clone(&self) -> Self {
        let share = |jumps: &Option<Box<Jumps>>| jumps.as_ref().map(|it| Box::new(it.share()));
        Self {
            shortest: self.shortest.clone(),
            has_diagonal_moves: self.has_diagonal_moves,
            jumps: self.jumps.as_ref().map(share),
            ..Self::new(&self.terrain, self.movement)
        }
    }
}

impl Engines {
    pub(super) fn new(terrain: &Terrain, movement: Movement) -> Self {
        let counts_moves = terrain.weights.is_uniform() && !movement.minds_turns();
        Self {
            terrain: terrain.clone(),
            movement,
            shortest: counts_moves.then(|| Shortest::new(&terrain.grid)),
            has_diagonal_moves: None,
            jumps: None,
            floods: Floods::default(),
            components: Components::default(),
        }
    }

    pub(super) fn terrain(&self) -> &Terrain {
        &self.terrain
    }

    /// Shuts a cell of the grid, or opens one that has a cost.
    pub(super) fn set_wall(&mut self, cell: Cell, is_wall: bool) {
        let grid = &mut self.terrain.grid;
        if grid.set_wall(cell, is_wall).is_none() {
            return;
        }
        self.components.clear();
        if let Some(shortest) = &mut self.shortest {
            shortest.set_wall(cell, is_wall);
        }
        if let Some(Some(jumps)) = &mut self.jumps {
            jumps.update(grid.land().unwrap_or(grid), cell);
        }
        if let (Some(any @ false), false) = (&mut self.has_diagonal_moves, is_wall) {
            *any = Heading::among(exits(grid, self.movement.diagonals, cell))
                .any(Heading::is_diagonal);
        }
    }

    /// Gives a cell of the grid a cost that is no wall.
    pub(super) fn set_weight(&mut self, cell: Cell, cost: Weight) -> Result<(), Error> {
        let index = self.terrain.grid.index(cell);
        let before = self.terrain.weights.is_uniform().then(|| self.terrain.weights.decimal(index));
        self.terrain.set_weight(cell, cost)?;
        if before.is_some_and(|before| before != self.terrain.weights.decimal(index)) {
            (self.shortest, self.jumps) = (None, None);
        }
        Ok(())
    }

    /// Does what each clone would otherwise do on a copy of its own.
    pub(super) fn catch_up(&mut self, poller: &mut Poller) -> Result<(), Limit> {
        self.shortest.as_mut().map_or(Ok(()), |shortest| shortest.catch_up(poller))
    }

    /// Announces a batch, or with `None` its end, so that tables for corridors are built in time.
    pub(super) fn expect(&mut self, forecast: Option<Forecast>) {
        if let Some(shortest) = &mut self.shortest {
            shortest.expect(forecast);
        }
    }

    /// The least cost between two open cells.
    pub(super) fn cost(
        &mut self,
        from: Cell,
        to: Cell,
        work: &mut Work,
    ) -> Result<Option<Cost>, Limit> {
        let Some(shortest) = self.plain() else {
            return Ok(self.search(from, &[to], work)?.map(|found| found.cost));
        };
        let moves = shortest.find_distance(from, to, work.poller)?;
        Ok(moves.map(|moves| self.terrain.weights.times_uniform(moves)))
    }

    /// The cheapest route to any of the open cells `goals`.
    pub(super) fn route(
        &mut self,
        from: Cell,
        goals: &[Cell],
        work: &mut Work,
    ) -> Result<Option<PricedRoute>, Limit> {
        let found = match self.plain() {
            Some(shortest) => shortest.find_nearest(from, goals, work.poller)?.map(|route| Found {
                headings: route.directions().map(Heading::from).collect(),
                cost: self.terrain.weights.times_uniform(route.moves()),
            }),
            None => self.search(from, goals, work)?,
        };
        Ok(found.map(|Found { headings, cost }| PricedRoute::new(from, headings, cost)))
    }

    /// The cheapest route to any of the reachable cells that are nearest to a cell of `goals`.
    pub(super) fn closest(
        &mut self,
        from: Cell,
        goals: &[Cell],
        work: &mut Work,
    ) -> Result<PricedRoute, Limit> {
        let open =
            Vec::from_iter(goals.iter().copied().filter(|&it| self.terrain.grid.is_open(it)));
        if let Some(route) = self.route(from, &open, work)? {
            return Ok(route);
        }
        let grid = &self.terrain.grid;
        let reach = self.components.of(grid, self.movement.diagonals, from, work)?;
        let nearest = reach.nearest(grid, goals, work)?;
        let route = self.route(from, &nearest, work)?;
        // Only with no goal at all is no cell the nearest.
        Ok(route.unwrap_or_else(|| PricedRoute::new(from, Vec::new(), Cost::default())))
    }

    pub(super) fn field(&mut self, starts: &[Cell], work: &mut Work) -> Result<Field, Limit> {
        let movement = Movement { fewest_turns: false, ..self.effective_movement() };
        let question = &Question::new(&self.terrain, movement, starts, &[]);
        let Some((flood, plan, _)) = self.floods.run(question, None, work)? else {
            return dijkstra::field(question, work)?
                .map_or_else(|| astar::field(question, work), Ok);
        };
        let keys = flood.take_keys(question.grid, &plan, work)?;
        Ok(Field::new(question.grid.rows(), question.grid.cols(), keys, plan.scale))
    }

    fn search(
        &mut self,
        from: Cell,
        goals: &[Cell],
        work: &mut Work,
    ) -> Result<Option<Found>, Limit> {
        let movement = self.effective_movement();
        let Self { terrain, jumps, floods, components, .. } = self;
        let grid = &terrain.grid;
        if goals.contains(&from) {
            return Ok(Some(Found { headings: Vec::new(), cost: Cost::default() }));
        } else if goals.iter().all(|&goal| components.separate(grid.index(from), grid.index(goal)))
        {
            return Ok(None);
        }
        // Jump point search needs a grid of blocks, which the land of a map with water is.
        let blocks = grid.land().unwrap_or(grid);
        let found = if let &[to] = goals
            && blocks.is_open(from)
            && blocks.is_open(to)
            && !blocks.has_thin_walls()
            && let Some(jumps) =
                jumps.get_or_insert_with(|| Jumps::new(terrain, self.movement).map(Box::new))
            && !floods::beat_jumps(blocks, from, to)
        {
            jumps.route(blocks, from, to, work)?
        } else {
            let mut goals = Cow::from(goals);
            if !goals.is_sorted() {
                goals.to_mut().sort_unstable();
            }
            route_by_floods(floods, &Question::new(terrain, movement, &[from], &goals), work)?
        };
        if found.is_none() {
            // The answer stands even if there is no time or memory to remember it.
            _ = components.of(grid, movement.diagonals, from, work);
        }
        Ok(found)
    }

    /// The engines of [`Solver`](crate::Solver), if the cheapest routes are its shortest.
    fn plain(&mut self) -> Option<&mut Shortest> {
        let is_plain = self.shortest.is_some() && !self.effective_movement().has_diagonals();
        self.shortest.as_mut().filter(|_| is_plain)
    }

    /// The movement, less its diagonals if there is no room for any, as in a maze of corridors.
    fn effective_movement(&mut self) -> Movement {
        let has_none = self.movement.diagonals == Some(Diagonals::Clear)
            && !*self
                .has_diagonal_moves
                .get_or_insert_with(|| shape::has_square(&self.terrain.grid));
        Movement { diagonals: self.movement.diagonals.filter(|_| !has_none), ..self.movement }
    }
}

fn route_by_floods(
    floods: &mut Floods,
    question: &Question,
    work: &mut Work,
) -> Result<Option<Found>, Limit> {
    if !floods::only_guide(question)
        && let Some((flood, plan, outcome)) = floods.run(question, None, work)?
    {
        let Outcome::Reached(goal, key) = outcome else { return Ok(None) };
        let headings = flood::trace(flood, question, &plan, goal, key, work)?;
        return Ok(Some(Found { headings, cost: plan.scale.cost(key) }));
    }
    let scale = question.covering_scale();
    match guide::find(floods, question, &scale, work)? {
        ControlFlow::Break(guide::Unreachable) => Ok(None),
        ControlFlow::Continue(guide) => astar::route(question, &scale, guide, work),
    }
}
