//! Walls that change between questions. Every engine is kept in step at a constant cost, but for
//! `doors`, whose slabs are repaired when a question needs them.

use super::choice::{Chosen, Kind, SharedSlabs};
use super::{Scratch, Shortest, doors::Doors, engine::Engine, poller::Poller, queue::Queue};
use super::{shared::Shared, staircase, tiles::Tiles, trace};
use crate::model::{Cell, Direction, Grid, Limit, get_or_make};

/// The engine is chosen again after a change for every so many cells. More would follow the map
/// more closely, and let a map between two kinds spend more on setting up.
const CELLS_PER_CHANGE: usize = 256;
/// On a small grid, fewer changes than this would not pay for the sample behind a choice.
const LEAST_CHANGES: usize = 64;

/// While slabs await repair, ends that are this close are tried by a staircase, and then those that
/// are close on tiles. Farther ends would take each of them longer than the repair.
const NEAR_FOR_STAIRCASE: usize = 256;
const NEAR_FOR_TILES: usize = 24;

/// That try gives up after so many steps. Fewer would give up on more goals just round a corner.
const STEPS_ON_TILES: usize = 200;

/// Between ends that are this close, a search that outlasts so many steps looks for a pocket. For
/// farther ends, a rare flood in vain costs less than looking would.
const NEAR_FOR_POCKETS: usize = 64;
const STEPS_BEFORE_POCKETS: usize = 1024;

/// What a solver knows once a wall has changed.
#[derive(Clone, Copy)]
pub(super) struct Changes {
    /// Settled at a change, and not at a question, so that clones agree on it.
    pub(super) kind: Kind,
    until_choice: usize,
}

/// The engine for blocks that made a search.
#[derive(Clone, Copy)]
enum Used {
    Near,
    Chosen,
}

impl Shortest {
    /// Blocks or opens `cell`, which is on the grid.
    pub(crate) fn set_wall(&mut self, cell: Cell, is_wall: bool) {
        let Some(exits) = self.grid.set_wall(cell, is_wall) else { return };
        if !is_wall {
            self.components.join(&self.grid, cell, exits, true);
        }
        let is_land = !self.grid.is_water(cell);
        let Scratch { chosen, near, .. } = self.note_change(cell, exits);
        if is_land {
            near.iter_mut().for_each(|tiles| tiles.set_wall(cell, is_wall));
            match chosen {
                Some(Chosen::Doors(doors)) => doors.note_flip(cell),
                Some(Chosen::Tiles(tiles)) => tiles.set_wall(cell, is_wall),
                Some(Chosen::Queue) | None => {}
            }
        }
        self.count_change();
    }

    /// Puts up or takes down the thin wall on one `side` of `cell`, which is on the grid.
    pub(crate) fn set_wall_beside(&mut self, cell: Cell, side: Direction, is_wall: bool) {
        let had_land = self.grid.land().is_some();
        let exits = u8::from(self.grid.set_wall_beside(cell, side, is_wall)) << side as u8;
        if had_land && self.grid.land().is_none() {
            // A shore is gone, and the engines for blocks know only the land.
            *self = Self::new(&self.grid);
        } else if exits != 0 {
            if !is_wall {
                self.components.join(&self.grid, cell, exits, false);
            }
            self.note_change(cell, exits);
            self.count_change();
        }
    }

    /// Whether a staircase joins the ends, where that would put off a repair. `stride` sees it.
    #[inline]
    pub(super) fn try_staircase(
        &self,
        from: Cell,
        to: Cell,
        stride: impl FnMut(Direction, usize),
    ) -> bool {
        self.scratch.as_ref().is_some_and(|scratch| scratch.is_behind())
            && from.moves_without_walls(to) <= NEAR_FOR_STAIRCASE
            && staircase::walk(&self.grid, from, to, stride)
    }

    /// Makes the repairs that each clone would otherwise make on a copy of its own.
    pub(crate) fn catch_up(&mut self, poller: &mut Poller) -> Result<(), Limit> {
        let blocks = blocks(&self.grid);
        self.scratch.as_mut().map_or(Ok(()), |scratch| scratch.repair(blocks, poller))
    }

    /// Leaves the tables that clones share, and tells the queue of `exits` that came or went.
    #[inline]
    fn note_change(&mut self, cell: Cell, exits: u8) -> &mut Scratch {
        let scratch = self.scratch.get_or_insert_default();
        if self.slabs.is_used() {
            let slabs = std::mem::replace(&mut self.slabs, Shared::new());
            if let (None, Some(Some(slabs))) = (&scratch.chosen, slabs.get()) {
                scratch.chosen = Some(Chosen::Doors(Doors::new(slabs, self.grid.cols())));
            }
        }
        if self.tables.is_used() {
            self.tables = Shared::new();
        }
        if let Some(tabled) = scratch.tabled.take() {
            scratch.account.write_off(tabled.asked);
        }
        scratch.account.restart();
        if let Some(queue) = &mut scratch.queue {
            queue.flip_exits(cell, exits);
        }
        scratch
    }

    #[inline]
    fn count_change(&mut self) {
        let scratch = self.scratch.get_or_insert_default();
        match &mut scratch.changes {
            Some(Changes { until_choice: left @ 1.., .. }) => *left -= 1,
            _ => scratch.choose_again(blocks(&self.grid)),
        }
    }
}

impl Scratch {
    /// What a clone needs to give the same routes as this solver, and as quickly.
    pub(super) fn for_clone(&self) -> Option<Box<Self>> {
        let tabled = self.tabled.as_ref().map(|tabled| Box::new(tabled.for_clone()));
        let chosen = match (&self.chosen, self.changes) {
            (Some(Chosen::Doors(doors)), Some(_)) => Some(Chosen::Doors(doors.for_clone())),
            _ => None,
        };
        (self.changes.is_some() || tabled.is_some())
            .then(|| Box::new(Self { chosen, changes: self.changes, tabled, ..Self::default() }))
    }

    #[cold]
    fn choose_again(&mut self, blocks: &Grid) {
        // With no more thin walls than this, most routes across open ground meet none of them.
        let kind = Kind::of(blocks, blocks.rows().min(blocks.cols()));
        if self.chosen.as_ref().is_some_and(|chosen| chosen.kind() != kind) {
            (self.chosen, self.near) = (None, None);
        }
        let until_choice = (blocks.cells() / CELLS_PER_CHANGE).max(LEAST_CHANGES);
        self.changes = Some(Changes { kind, until_choice });
    }

    #[inline]
    fn is_behind(&self) -> bool {
        matches!(&self.chosen, Some(Chosen::Doors(doors)) if doors.is_behind())
    }

    /// The search of a solver whose walls have changed, and the engine that made it. `has_pockets`
    /// says whether an earlier search has failed.
    #[inline(never)]
    pub(super) fn search_changed(
        &mut self,
        grid: &Grid,
        slabs: &SharedSlabs,
        has_pockets: bool,
        [from, to]: [Cell; 2],
        poller: &mut Poller,
    ) -> Result<(Option<u64>, &mut dyn Engine), Limit> {
        let (blocks, straight) = (blocks(grid), from.moves_without_walls(to));
        let probe = (has_pockets && straight <= NEAR_FOR_POCKETS).then_some(STEPS_BEFORE_POCKETS);
        let mut found = None;
        if blocks.is_open(from) && blocks.is_open(to) {
            if straight <= NEAR_FOR_TILES && self.is_behind() {
                let tiles = get_or_make(&mut self.near, || Tiles::new(blocks, poller))?;
                let tried =
                    poller.attempt(STEPS_ON_TILES, |brief| tiles.search(from, to, brief))?;
                found = tried.map(|moves| (moves, Used::Near));
            }
            if found.is_none() {
                self.repair(blocks, poller)?;
                let kind = self.changes.map_or(Kind::Queue, |changes| changes.kind);
                found = match get_or_make(&mut self.chosen, || kind.set_up(blocks, slabs, poller))?
                {
                    Chosen::Doors(doors) => Some(doors.search(from, to, poller)?),
                    Chosen::Tiles(tiles) => Some(search_warily(tiles, [from, to], probe, poller)?),
                    Chosen::Queue => None,
                }
                .map(|moves| (moves, Used::Chosen));
            }
        }
        // The engines for blocks see no thin walls. Their route stands if it meets none.
        if let Some((Some(moves), used)) = found
            && blocks.has_thin_walls()
        {
            let route = trace(self.engine(used), from, to, moves, poller)?;
            if !route.cells().zip(route.directions()).all(|(cell, way)| grid.can_move(cell, way)) {
                found = None;
            }
        }
        if let Some((moves, used)) = found {
            return Ok((moves, self.engine(used)));
        }
        let queue = get_or_make(&mut self.queue, || Queue::new(grid, poller))?;
        Ok((search_warily(queue, [from, to], probe, poller)?, queue))
    }

    /// Brings the slabs up to date. If they pass a limit, tiles serve until the next choice.
    fn repair(&mut self, blocks: &Grid, poller: &mut Poller) -> Result<(), Limit> {
        if let Self { chosen: Some(Chosen::Doors(doors)), changes: Some(changes), .. } = self
            && !doors.catch_up(blocks, poller)?
        {
            changes.kind = Kind::Tiles;
            self.chosen = self.near.take().map(Chosen::Tiles);
        }
        Ok(())
    }

    #[inline]
    fn engine(&mut self, used: Used) -> &mut dyn Engine {
        match (used, self) {
            (Used::Near, Self { near: Some(tiles), .. })
            | (Used::Chosen, Self { chosen: Some(Chosen::Tiles(tiles)), .. }) => tiles,
            (Used::Chosen, Self { chosen: Some(Chosen::Doors(doors)), .. }) => doors,
            _ => unreachable!("an engine that has searched is set up"),
        }
    }
}

/// A change can cut a pocket off from a known component, and a search for a goal in it would flood
/// all the rest again. So one that outlasts the steps of `probe` first looks out from the goal.
#[inline]
fn search_warily(
    engine: &mut impl Engine,
    [from, to]: [Cell; 2],
    probe: Option<usize>,
    poller: &mut Poller,
) -> Result<Option<u64>, Limit> {
    if let Some(steps) = probe {
        if let Some(moves) = poller.attempt(steps, |brief| engine.search(from, to, brief))? {
            return Ok(moves);
        } else if poller.attempt(steps / 4, |brief| engine.search(to, from, brief))? == Some(None) {
            return Ok(None);
        }
    }
    engine.search(from, to, poller)
}

/// The grid that doors and tiles search: the land of a map with water.
fn blocks(grid: &Grid) -> &Grid {
    grid.land().unwrap_or(grid)
}
