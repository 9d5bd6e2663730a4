//! The flags that say where a route starts and ends, and what it must pass.

use clap::Args;
use mazeway::Cell;
use mazeway::ask::{End, Request};

use crate::values;

pub(super) const HEADING: &str = "Rules that the route must obey";

#[derive(Args)]
pub(crate) struct RuleFlags {
    /// The start, whatever the file marks; `any` leaves it free
    #[arg(long, value_name = "R,C", value_parser = values::end, allow_hyphen_values = true)]
    from: Option<End>,
    /// The goal, whatever the file marks; `any` leaves it free
    #[arg(long, value_name = "R,C", value_parser = values::end, allow_hyphen_values = true)]
    to: Option<End>,
    /// Pass these cells in the order given; R,C@K also puts one exactly K moves from the start
    #[arg(long, value_name = "R,C", value_parser = values::waypoint, allow_hyphen_values = true)]
    #[arg(help_heading = HEADING)]
    via: Vec<(Cell, Option<u64>)>,
    /// Pass these cells in any order; may be repeated, as may --via
    #[arg(long, value_name = "R,C", value_parser = values::visit, allow_hyphen_values = true)]
    #[arg(help_heading = HEADING)]
    visit: Vec<Cell>,
    /// Pass every open cell
    #[arg(long, help_heading = HEADING)]
    cover: bool,
    /// Return to the start with the last move, in 4 moves or more
    #[arg(long = "loop", help_heading = HEADING)]
    is_loop: bool,
}

impl RuleFlags {
    pub(crate) fn request(&self) -> Request {
        Request {
            from: self.from.unwrap_or_default(),
            to: self.to.unwrap_or_default(),
            via: self.via.clone(),
            visit: self.visit.clone(),
            cover: self.cover,
            is_loop: self.is_loop,
            closest: false,
        }
    }
}
