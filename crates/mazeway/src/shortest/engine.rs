//! What every engine that finds routes can do.

use super::{components::NewComponent, poller::Poller};
use crate::model::{Cell, Direction, Limit};

/// A search with its scratch. No answer depends on the searches before it, finished or stopped.
pub(super) trait Engine {
    /// The distance between two different open cells.
    fn search(&mut self, from: Cell, to: Cell, poller: &mut Poller) -> Result<Option<u64>, Limit>;

    /// Fills in the route behind the last search, which had these ends and found so many moves.
    fn trace(
        &mut self,
        from: Cell,
        to: Cell,
        route: &mut [Direction],
        poller: &mut Poller,
    ) -> Result<(), Limit>;

    /// Adds every cell that the last search reached. It failed, so they are a whole component.
    fn report_reached(
        &mut self,
        component: &mut NewComponent,
        poller: &mut Poller,
    ) -> Result<(), Limit>;
}
