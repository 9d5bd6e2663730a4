//! A maze that is ready for questions.

use super::{Error, Moves, Posed, Request};
use crate::model::{Cell, Grid};
use crate::planner::{Movement, Planner, Terrain, Weight};
use crate::read::{Ends, Layout, Note, Setting, Signs};
use crate::solver::Solver;

/// A maze with its costs, its way of moving and its marked ends. It keeps the tables of its
/// searches between questions, and a clone shares them.
#[derive(Clone)]
pub struct Reporter {
    pub(super) solver: Solver,
    /// There if the cells have costs, and otherwise made by the first question that needs it. Its
    /// walls are those of the solver.
    planner: Option<Box<Planner>>,
    pub(super) movement: Movement,
    /// The option that gave the cells their costs.
    costs_by: Option<Setting>,
    moves_by: Option<Setting>,
    pub(super) signs: Signs,
}

impl Reporter {
    /// A maze in which every cell costs 1, and no end is marked.
    pub fn new(grid: &Grid, moves: &Moves) -> Result<Self, Error> {
        Ok(Self {
            solver: Solver::new(grid),
            planner: None,
            movement: moves.movement()?,
            costs_by: None,
            moves_by: moves.given(),
            signs: Signs::default(),
        })
    }

    /// A maze with costs, in which no end is marked.
    pub fn with_costs(terrain: &Terrain, moves: &Moves) -> Result<Self, Error> {
        let plain = Self::new(terrain.grid(), moves)?;
        let planner = Some(Box::new(Planner::new(terrain, plain.movement)));
        Ok(Self { planner, costs_by: Some(Setting::Costs), ..plain })
    }

    /// The maze of a file. The layout's notes are left to the caller.
    pub fn read(layout: Layout, moves: &Moves) -> Result<Self, Error> {
        let costs_by = layout.costs_by();
        let unmarked = match costs_by {
            Some(_) => Self::with_costs(&layout.terrain()?, moves)?,
            None => Self::new(layout.grid(), moves)?,
        };
        Ok(Self { costs_by, signs: layout.into_signs(), ..unmarked })
    }

    /// The same maze with these marks and no others.
    #[must_use]
    pub fn marked(self, start: Option<Cell>, goals: Vec<Cell>) -> Self {
        Self { signs: Signs::marked(start, goals), ..self }
    }

    /// The walls, with the changes made so far.
    pub fn grid(&self) -> &Grid {
        self.solver.grid()
    }

    /// The costs, if the cells have any.
    pub fn costs(&self) -> Option<&Terrain> {
        self.costs_by.as_ref().and(self.planner.as_deref()).map(Planner::terrain)
    }

    /// An option that gives answers a cost and turns, if one is in force.
    pub fn priced_by(&self) -> Option<Setting> {
        self.costs_by.clone().or_else(|| self.moves_by.clone())
    }

    /// Whether every route's cost is a whole number, whichever way it goes.
    pub fn has_whole_totals(&self) -> bool {
        self.movement.keeps_whole() && self.costs().is_none_or(Terrain::has_whole_costs)
    }

    /// The start and the goals to show with the maze, and what was assumed of them. Seeing a maze
    /// is how one finds its ends, so one that is missing or in doubt is only left out.
    pub fn shown(&self) -> (Option<Cell>, Vec<Cell>, Vec<Note>) {
        self.signs.shown(self.grid())
    }

    /// Settles the ends of `request`, and refuses options that clash.
    pub fn pose(&self, request: &Request) -> Result<Posed, Error> {
        request.check(self.priced_by())?;
        Ok(Posed { request: request.clone(), ends: self.ends(request)? })
    }

    /// The ends of `request` alone, as distances need them.
    pub fn ends(&self, request: &Request) -> Result<Ends, Error> {
        Ok(self.signs.ends(self.grid(), |options| request.added_to(options))?)
    }

    /// As [`Planner::set_wall`].
    pub fn set_wall(&mut self, cell: Cell, is_wall: bool) -> Result<(), Error> {
        if let Some(planner) = &mut self.planner {
            planner.set_wall(cell, is_wall)?;
        }
        Ok(self.solver.set_wall(cell, is_wall)?)
    }

    /// As [`Planner::set_cost`]. From then on the maze has costs.
    pub fn set_cost(&mut self, cell: Cell, cost: Weight) -> Result<(), Error> {
        self.planner().set_cost(cell, cost)?;
        self.costs_by.get_or_insert(Setting::Costs);
        Ok(self.solver.set_wall(cell, cost.is_wall())?)
    }

    pub(super) fn planner(&mut self) -> &mut Planner {
        let unpriced = || Box::new(Planner::new(&self.solver.grid().into(), self.movement));
        self.planner.get_or_insert_with(unpriced)
    }
}
