//! Holds shortest routes to the checkers, which share no code with a search. The solver checks the
//! routes of the hard questions itself.

use super::Error;
use crate::model::{Cell, Grid};
use crate::planner::{Movement, PricedRoute, Terrain};
use crate::report::Report;

/// Passes `report` if its route, if it has one, is valid and ends on one of the `goals`.
pub(super) fn plain(report: Report, grid: &Grid, goals: &[Cell]) -> Result<Report, Error> {
    if let Some(route) = report.route() {
        ends_on(route.end(), goals)?;
        report.rules().check(grid, route, None).map_err(Error::bug)?;
    }
    Ok(report)
}

/// Passes a route that is valid and has the cost that it claims. It must end on one of the `goals`,
/// if they are given.
pub(super) fn priced(
    route: &PricedRoute,
    (terrain, movement): (&Terrain, Movement),
    from: Cell,
    goals: Option<&[Cell]>,
) -> Result<(), Error> {
    goals.map_or(Ok(()), |goals| ends_on(route.end(), goals))?;
    let checked = PricedRoute::check(terrain, movement, route.cells(), from, route.end(), None);
    match checked.map_err(Error::bug)?.cost() {
        cost if cost == route.cost() => Ok(()),
        cost => Err(Error::bug(format_args!("it costs {cost}"))),
    }
}

fn ends_on(end: Cell, goals: &[Cell]) -> Result<(), Error> {
    if goals.contains(&end) { Ok(()) } else { Err(Error::bug(format_args!("it ends at {end}"))) }
}
