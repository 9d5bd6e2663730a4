//! Looking for a floor plan, and building its diagram for [`Benders`]. Each step waits until the other
//! methods have spent as much as it will, since most mazes are settled sooner.

use super::benders::Benders;
use super::blackboard::{Blackboard, Methods, Next};
use super::fold::SolvePart;
use crate::graph::Network;
use crate::model::{Limit, Meter};
use crate::solver::schedule::{Charge, Method};
use crate::split::{Diagram, FloorPlan, Grain};

/// The widths up to which doors are sought, in turn, each with the wait before that: roughly
/// nanoseconds for each node. Wide doors make rooms with many crossings, and they trouble the other
/// methods less, since a route can come back through them.
const DOORS: [(usize, Charge); 2] = [(1, 1000), (3, 20_000)];

/// The most doors of a room, and the fewest nodes of one that is worth setting up.
const MOST_DOORS: usize = 8;
const LEAST_NODES: u32 = if cfg!(test) { 2 } else { 24 };

/// The transitions that a diagram may have at first. They double from turn to turn.
const FIRST_TRANSITIONS: u64 = 1 << 15;

/// Roughly the nanoseconds for each transition of building a diagram.
const TRANSITION: Charge = 60;

pub(super) struct FindRooms<'a> {
    network: &'a Network,
    solve_part: SolvePart,
    doors: &'static [(usize, Charge)],
    /// How many narrower doors gave.
    rooms_known: usize,
    has_waited: bool,
}

impl<'a> FindRooms<'a> {
    pub(super) fn new(network: &'a Network, solve_part: SolvePart) -> Self {
        Self { network, solve_part, doors: &DOORS, rooms_known: 1, has_waited: false }
    }
}

impl<'a> Method<'a, Blackboard<'a>> for FindRooms<'a> {
    fn name(&self) -> &'static str {
        "rooms"
    }

    fn turn(&mut self, _: &Blackboard, meter: &Meter) -> Result<Next<'a>, Limit> {
        let Some((&(door_width, wait), wider)) = self.doors.split_first() else {
            return Ok(Next::DONE);
        };
        if !std::mem::replace(&mut self.has_waited, true) {
            return Ok(Next::After(self.network.nodes.len() as u64 * wait));
        }
        let grain = Grain { door_width, most_doors: MOST_DOORS, least_nodes: LEAST_NODES };
        let plan = FloorPlan::find(self.network, grain, &meter.leaving_room())?;
        let plan = plan.filter(|plan| plan.rooms.len() > self.rooms_known);
        let rooms_known = plan.as_ref().map_or(self.rooms_known, |plan| plan.rooms.len());
        let mut next: Methods =
            vec![Box::new(Self { doors: wider, rooms_known, has_waited: false, ..*self })];
        if plan.is_some() {
            next.push(Box::new(BuildDiagram {
                plan,
                transitions: FIRST_TRANSITIONS,
                solve_part: self.solve_part,
            }));
        }
        Ok(Next::HandOver(next))
    }
}

struct BuildDiagram<'a> {
    /// `None` once it is handed over.
    plan: Option<FloorPlan<'a>>,
    transitions: u64,
    solve_part: SolvePart,
}

impl<'a> Method<'a, Blackboard<'a>> for BuildDiagram<'a> {
    fn name(&self) -> &'static str {
        "rooms"
    }

    fn turn(&mut self, _: &Blackboard, meter: &Meter) -> Result<Next<'a>, Limit> {
        let (Some(plan), meter) = (self.plan.take(), &meter.leaving_room()) else {
            return Ok(Next::DONE);
        };
        if let Some(diagram) = Diagram::new(&plan, self.transitions, meter)? {
            return Ok(Next::HandOver(vec![Box::new(Benders::new(
                plan,
                diagram,
                self.solve_part,
                meter,
            )?)]));
        }
        (self.plan, self.transitions) = (Some(plan), self.transitions.saturating_mul(2));
        Ok(Next::After(self.transitions.saturating_mul(TRANSITION)))
    }
}
