//! A route through every cell, from a 2-factor: passages that give each cell two, and each end one.
//!
//! The grid is bipartite, so augmenting paths find such passages or prove that there are none. They
//! form a route and some loops. A square that two of those pass on opposite sides joins them:
//!
//! ```text
//!   --+ +--        --+-+--       A loop that has no such square is opened at random,
//!     | |     ->                 and mended another way.
//!   --+ +--        --+-+--
//! ```

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::graph::{Itinerary, ways};
use crate::model::{Cell, Claim, Direction, Direction::*, Limit, Meter, Random, Route};

/// Among the ways by which a search came to a cell: not at all, and as its first.
const UNSEEN: u8 = 4;
const SOURCE: u8 = 5;

pub(crate) struct TwoFactor {
    itinerary: Arc<Itinerary>,
    /// For each cell, a bit for each passage that is taken.
    taken: Vec<u8>,
    /// How many more passages a route through every cell has.
    missing: usize,
    /// A union-find forest over the cells, of what the passages connect.
    leaders: Vec<u32>,
    /// Between searches, all are [`UNSEEN`] and the queue is empty.
    came_by: Vec<u8>,
    queue: Vec<u32>,
    random: Random,
    /// Cells looked at so far.
    pub(crate) work: u64,
    _claim: Claim,
}

impl TwoFactor {
    /// For a problem that covers a connected maze of two cells or more. Waypoints are ignored, but it
    /// keeps much of a `draft`. It fails with a cell near which no route can pass them all.
    pub(crate) fn new(
        itinerary: Arc<Itinerary>,
        draft: Option<&Route>,
        seed: u64,
        meter: &Meter,
    ) -> Result<Result<Self, Cell>, Limit> {
        let (grid, cells) = (itinerary.problem.grid.clone(), itinerary.cells());
        let mut factor = Self {
            _claim: meter.claim_each(cells, 1 + 4 + 1 + 4 + 4)?,
            itinerary,
            taken: vec![0; cells],
            missing: grid.open_plane().count_ones() - 1,
            leaders: Vec::new(),
            came_by: vec![UNSEEN; cells],
            queue: Vec::new(),
            random: Random::new(seed),
            work: cells as u64,
        };
        let open = || grid.open_plane().ones().map(|cell| cell as u32);
        let drafted = draft.iter().flat_map(|route| route.cells().zip(route.directions()));
        let drafted = drafted.map(|(cell, way)| (grid.index(cell) as u32, way));
        for (step, (cell, way)) in
            drafted.chain(open().flat_map(|it| [(it, Right), (it, Down)])).enumerate()
        {
            meter.poll_at(step)?;
            if factor.missing > 0
                && factor.untaken(cell) >> way as u8 & 1 != 0
                && factor.lack(cell).min(factor.lack(factor.itinerary.step(cell, way))) > 0
            {
                factor.toggle(cell, way);
            }
        }
        // A cell that has no augmenting path now never will, and only a free end may lack a passage.
        let mut free_ends = [factor.itinerary.start, factor.itinerary.goal]
            .iter()
            .filter(|it| it.is_none())
            .count();
        for cell in open() {
            while factor.missing > 0 && factor.lack(cell) > 0 {
                if !factor.augment(cell, None, meter)? {
                    let Some(left) = free_ends.checked_sub(factor.lack(cell)) else {
                        return Ok(Err(grid.cell(cell as usize)));
                    };
                    free_ends = left;
                    break;
                }
            }
        }
        Ok(Ok(factor))
    }

    /// Joins what it can. If that leaves one route, it is returned; otherwise the rest are shaken up.
    pub(crate) fn round(&mut self, meter: &Meter) -> Result<Option<Route>, Limit> {
        let itinerary = self.itinerary.clone();
        let open = || itinerary.problem.grid.open_plane().ones().map(|cell| cell as u32);
        self.work += 2 * itinerary.cells() as u64;
        self.leaders.clear();
        self.leaders.extend(0..itinerary.cells() as u32);
        let mut parts = open().count();
        for cell in open() {
            meter.poll_at(cell as usize)?;
            for way in [Left, Up] {
                parts -=
                    usize::from(self.has(cell, way) && self.unite(cell, itinerary.step(cell, way)));
            }
        }
        for cell in open() {
            meter.poll_at(cell as usize)?;
            parts -= usize::from(self.join(cell, [Right, Down]) || self.join(cell, [Down, Right]));
        }
        if parts == 1 && self.missing == 0 {
            let first = itinerary.start.map(|start| itinerary.stops[start]);
            return Ok(first
                .or_else(|| open().find(|&cell| self.lack(cell) > 0))
                .map(|it| self.trace(it)));
        }

        // A random cell of each part, by reservoir sampling, that has a passage to another part.
        let mut picks = BTreeMap::new();
        for cell in open() {
            meter.poll_at(cell as usize)?;
            for way in ways(self.untaken(cell)) {
                let [own, other] = [cell, itinerary.step(cell, way)].map(|cell| self.leader(cell));
                if own != other {
                    let (seen, pick) = picks.entry(own).or_insert((0, (cell, way)));
                    *seen += 1;
                    if self.random.below(*seen) == 0 {
                        *pick = (cell, way);
                    }
                }
            }
        }
        picks
            .into_values()
            .try_for_each(|(_, (cell, way))| self.force(cell, way, meter))
            .map(|()| None)
    }

    /// Flips the square that `cell` is the top left of, if two parts run `along` it.
    fn join(&mut self, cell: u32, [along, across]: [Direction; 2]) -> bool {
        let is_free = |cell| self.untaken(cell) >> across as u8 & 1 != 0;
        let [next, beside] = [along, across].map(|way| self.itinerary.step(cell, way));
        let fits =
            self.has(cell, along) && is_free(cell) && is_free(next) && self.has(beside, along);
        let joins = fits && self.unite(cell, beside);
        if joins {
            for (cell, way) in [(cell, along), (beside, along), (cell, across), (next, across)] {
                self.toggle(cell, way);
            }
        }
        joins
    }

    /// Takes a passage, drops others to make room for it, and makes up for those: if possible, without
    /// dropping it again.
    fn force(&mut self, cell: u32, way: Direction, meter: &Meter) -> Result<(), Limit> {
        if self.has(cell, way) {
            return Ok(());
        }
        let ends = [cell, self.itinerary.step(cell, way)];
        let mut loose = Vec::new();
        for end in ends {
            let taken = self.taken[end as usize];
            let pick = self.random.below(taken.count_ones().max(1) as usize);
            if let Some(way) = ways(taken).nth(pick).filter(|_| self.lack(end) == 0) {
                self.toggle(end, way);
                loose.push(self.itinerary.step(end, way));
            }
        }
        // With both ends of the route at it, the passage would close a loop through every cell.
        if self.missing > 0 {
            self.toggle(cell, way);
        }
        for kept in [Some(ends), None] {
            for &cell in &loose {
                if self.missing > 0 && self.lack(cell) > 0 {
                    self.augment(cell, kept, meter)?;
                }
            }
        }
        Ok(())
    }

    /// Gives `source` one more passage, by a shortest path of passages that are in turn untaken and
    /// taken, to another cell that lacks one. False if there is none but over the `kept` passage.
    fn augment(
        &mut self,
        source: u32,
        kept: Option<[u32; 2]>,
        meter: &Meter,
    ) -> Result<bool, Limit> {
        self.came_by[source as usize] = SOURCE;
        self.queue.push(source);
        let (mut done, mut reached) = (0, None);
        while let (Some(&cell), None) = (self.queue.get(done), reached) {
            meter.poll_at(self.work as usize + done)?;
            done += 1;
            let came_by = Direction::ALL.get(usize::from(self.came_by[cell as usize]));
            let takes = came_by.is_none_or(|way| self.has(cell, way.opposite()));
            for way in ways(if takes { self.untaken(cell) } else { self.taken[cell as usize] }) {
                let next = self.itinerary.step(cell, way);
                let is_kept = kept == Some([cell, next]) || kept == Some([next, cell]);
                if self.came_by[next as usize] == UNSEEN && !is_kept {
                    self.came_by[next as usize] = way as u8;
                    self.queue.push(next);
                    reached = reached.or((takes && self.lack(next) > 0).then_some(next));
                }
            }
        }
        let mut path = Vec::new();
        let mut at = reached.unwrap_or(source);
        while let Some(way) = Direction::ALL.get(usize::from(self.came_by[at as usize])) {
            path.push((at, way.opposite()));
            at = self.itinerary.step(at, way.opposite());
        }
        // The passages that go are dropped first, so that there are never too many.
        let [new, old] = [0, 1].map(|first| path.iter().skip(first).step_by(2));
        old.chain(new).for_each(|&(cell, way)| self.toggle(cell, way));
        self.work += self.queue.len() as u64;
        self.queue.drain(..).for_each(|cell| self.came_by[cell as usize] = UNSEEN);
        Ok(reached.is_some())
    }

    fn trace(&self, first: u32) -> Route {
        let (mut at, mut back) = (first, 0);
        let moves = std::iter::from_fn(|| {
            let way = ways(self.taken[at as usize] & !back).next()?;
            (at, back) = (self.itinerary.step(at, way), 1 << way.opposite() as u8);
            Some(way)
        });
        Route::new(self.itinerary.cell(first), moves)
    }

    /// How many more passages `cell` may take.
    #[inline]
    fn lack(&self, cell: u32) -> usize {
        let is_end = self.itinerary.stop_at(cell) >= Some(self.itinerary.inner_stops());
        2 - usize::from(is_end) - self.taken[cell as usize].count_ones() as usize
    }

    #[inline]
    fn has(&self, cell: u32, way: Direction) -> bool {
        self.taken[cell as usize] >> way as u8 & 1 != 0
    }

    #[inline]
    fn untaken(&self, cell: u32) -> u8 {
        self.itinerary.exits(cell) & !self.taken[cell as usize]
    }

    #[inline]
    fn toggle(&mut self, cell: u32, way: Direction) {
        self.missing = if self.has(cell, way) { self.missing + 1 } else { self.missing - 1 };
        self.taken[cell as usize] ^= 1 << way as u8;
        self.taken[self.itinerary.step(cell, way) as usize] ^= 1 << way.opposite() as u8;
    }

    fn leader(&mut self, mut cell: u32) -> u32 {
        while self.leaders[cell as usize] != cell {
            self.leaders[cell as usize] = self.leaders[self.leaders[cell as usize] as usize];
            cell = self.leaders[cell as usize];
        }
        cell
    }

    /// False if they were one part already.
    fn unite(&mut self, a: u32, b: u32) -> bool {
        let [a, b] = [a, b].map(|cell| self.leader(cell));
        self.leaders[a.max(b) as usize] = a.min(b);
        a != b
    }
}
