//! Tables that answer many questions in a maze of corridors, with no search of its cells.
//!
//! `strands` peels off the dead ends and finds the junctions among the rest. `contraction` builds a
//! `hierarchy` on those, and `lookup` answers from the two. `account` says when searches have cost
//! enough for the tables to pay.

mod account;
mod contraction;
mod hierarchy;
mod lookup;
mod strands;

use std::sync::Arc;

use super::{choice::Kind, poller::Poller, shared::Shared};
use crate::model::{Grid, Limit};
pub(crate) use account::Forecast;
pub(super) use account::{Account, LOOKUPS_PER_ROUTE};
use hierarchy::Hierarchy;
pub(super) use lookup::Lookup;
use strands::Strands;

/// These two bound the memory of the tables, which no caller has asked for.
const MOST_CELLS: usize = 1 << 25;
const MOST_JUNCTIONS: usize = 1 << 20;

/// `None` if they proved too large.
pub(super) type SharedTables = Shared<Option<Arc<Tables>>>;

/// Lookups only read this, so threads share it.
pub(super) struct Tables {
    /// The engine whose routes the tables must give.
    pub(super) kind: Kind,
    /// About the steps that a search takes in the time of looking up one distance.
    pub(super) lookup_steps: usize,
    strands: Strands,
    hierarchy: Hierarchy,
}

impl Tables {
    /// `None` if they would be too large.
    pub(super) fn new(grid: &Grid, kind: Kind, poller: &mut Poller) -> Result<Option<Self>, Limit> {
        let Some(strands) = Strands::new(grid, MOST_JUNCTIONS, poller)? else { return Ok(None) };
        let contracted = contraction::contract(strands.junctions(), strands.links(), poller)?;
        let Some(contracted) = contracted else { return Ok(None) };
        let hierarchy = Hierarchy::new(&contracted, poller)?;
        let lookup_steps = account::lookup_steps(strands.junctions());
        Ok(Some(Self { kind, lookup_steps, strands, hierarchy }))
    }

    pub(super) fn has_junctions(&self) -> bool {
        self.strands.junctions() > 0
    }
}
