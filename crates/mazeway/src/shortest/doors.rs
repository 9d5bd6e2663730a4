//! A* from door to door of a map's [`Slabs`], for open maps, rooms and wide corridors. Its nodes
//! are not cells but [`Cone`]s, each of which has the distances to a whole run.

use std::sync::Arc;

use super::cone::{Columns, Cone, Envelope};
use super::{
    buckets::Buckets, components::NewComponent, engine::Engine, poller::Poller, slabs::Slabs,
};
use crate::model::{Cell, Direction, Grid, Limit, get_or_make};

/// A stage of a route. `after` is the index of the stage before, in the [`Buckets`].
#[derive(Clone, Copy)]
enum Stage {
    /// From the start towards a border of its slab. The walk there is put off until its turn, since
    /// the slab may be much taller than the route is long.
    Depart { border: u32 },
    /// Through a door into a border of a slab, on whose run the distances are `cone`.
    Enter { border: u32, cone: Cone, after: u32 },
    /// To the goal, inside the slab of the stage before.
    Finish { moves: i32, after: u32 },
}

/// The shared slabs, and one thread's scratch.
pub(super) struct Doors {
    cols: usize,
    slabs: Arc<Slabs>,
    /// For each border, the cones that have entered it.
    envelopes: Vec<Envelope>,
    /// A stage's priority is half of what its estimate of the route exceeds [`Goal::straight`] by.
    buckets: Buckets<Stage>,
    /// The stage before the last search's finish.
    last: u32,
    /// The cells opened or blocked since the slabs were right, or `None` if they are so many that
    /// new slabs are quicker.
    flips: Option<Vec<Cell>>,
}

#[derive(Clone, Copy)]
struct Goal {
    row: i32,
    col: i32,
    /// Its distance from the start if there were no walls.
    straight: i32,
}

impl Goal {
    /// The priority of a route that has reached `row` with `cone`.
    fn priority(self, row: i32, cone: Cone) -> u32 {
        (cone.moves_to(self.col) + (row - self.row).abs() - self.straight) as u32 / 2
    }
}

impl Doors {
    pub(super) fn new(slabs: Arc<Slabs>, cols: usize) -> Self {
        let envelopes = vec![Envelope::EMPTY; slabs.borders.len()];
        Self { cols, slabs, envelopes, buckets: Buckets::new(), last: 0, flips: Some(Vec::new()) }
    }

    pub(super) fn for_clone(&self) -> Self {
        Self { flips: self.flips.clone(), ..Self::new(Arc::clone(&self.slabs), self.cols) }
    }

    /// Takes note that `cell` has been opened or blocked. No search may precede [`Doors::catch_up`].
    #[inline]
    pub(super) fn note_flip(&mut self, cell: Cell) {
        match &mut self.flips {
            Some(flips) if flips.last() == Some(&cell) => _ = flips.pop(),
            Some(flips) if flips.len() < self.slabs.flips_per_build() => flips.push(cell),
            _ => self.flips = None,
        }
    }

    pub(super) fn is_behind(&self) -> bool {
        !self.flips.as_ref().is_some_and(Vec::is_empty)
    }

    /// Brings the slabs up to date with `grid`. False if it can have none, which ends this engine.
    pub(super) fn catch_up(&mut self, grid: &Grid, poller: &mut Poller) -> Result<bool, Limit> {
        if self.flips.is_none() {
            let Some(slabs) = self.slabs.afresh(grid, poller)? else { return Ok(false) };
            *self = Self::new(Arc::new(slabs), self.cols);
        }
        // Flips can be made in any order.
        while let Some(cell) = self.flips.as_mut().and_then(Vec::pop) {
            let Some(steps) = Arc::make_mut(&mut self.slabs).flip(cell) else { return Ok(false) };
            self.envelopes.resize(self.slabs.borders.len(), Envelope::EMPTY);
            poller.count(steps.min(Grid::MAX_CELLS))?;
        }
        Ok(true)
    }

    fn clear(&mut self) {
        for stage in self.buckets.items() {
            if let Stage::Enter { border, .. } = stage {
                self.envelopes[border as usize] = Envelope::EMPTY;
            }
        }
        self.buckets.clear();
    }

    /// Goes on from an entry, back out by the same border and out by the other. False if earlier
    /// entries have done as well.
    #[inline(always)]
    fn cross(&mut self, border: usize, cone: Cone, stage: u32, goal: Goal) -> bool {
        if self.envelopes[border].covers(cone) {
            return false;
        }
        self.envelopes[border] = self.envelopes[border].with(cone);
        // A lone door is the one that the route came through.
        if self.slabs.doors(border).len() > 1 {
            self.leave(border, cone, stage, goal);
        }
        let across = self.slabs.borders[border].crossing.apply(cone);
        if !self.envelopes[border ^ 1].covers(across) {
            self.leave(border ^ 1, across, stage, goal);
        }
        true
    }

    /// Goes out through every door of `border`, on whose run the distances are `cone`.
    #[inline(always)]
    fn leave(&mut self, border: usize, cone: Cone, after: u32, goal: Goal) {
        let side = border % 2;
        let row = self.slabs.borders[border].row + [-1, 1][side];
        let doors = self.slabs.doors(border);
        // Of equal estimates the last pushed is taken first. That must be the door with the least
        // sideways move, whose cone covers the others' when their ways meet again.
        let (first, step) =
            if cone.col < goal.col { (doors.len().wrapping_sub(1), -1) } else { (0, 1) };
        for count in 0..doors.len() as isize {
            let door = doors[first.wrapping_add_signed(step * count)];
            let (border, cone) = (door.borders[1 - side], cone.through(door.gap));
            if !self.envelopes[border as usize].covers(cone) {
                self.buckets.push(goal.priority(row, cone), Stage::Enter { border, cone, after });
            }
        }
    }

    fn finish(&mut self, moves: i32, after: u32, goal: Goal) {
        self.buckets.push((moves - goal.straight) as u32 / 2, Stage::Finish { moves, after });
    }

    /// The distances from `cell` to a row of its own slab.
    fn cone_at(
        &self,
        slab: usize,
        cell: Cell,
        row: i32,
        poller: &mut Poller,
    ) -> Result<Cone, Limit> {
        poller.count(cell.row.abs_diff(row as usize))?;
        let mut cone = Cone { col: cell.col as i32, moves: 0 };
        self.each_gap(slab, cell.row as i32, row, |gap| cone = cone.through(gap));
        Ok(cone)
    }

    /// Shows `visit` each run of a slab after row `from`, as far as row `to`. A run serves as the
    /// gap that leads into it, since the run before has its nearest column too.
    #[inline]
    fn each_gap(&self, slab: usize, from: i32, to: i32, visit: impl FnMut(Columns)) {
        let runs = self.slabs.runs(slab, from.min(to), from.max(to)).iter().copied();
        if from < to {
            runs.skip(1).for_each(visit);
        } else {
            runs.rev().skip(1).for_each(visit);
        }
    }

    /// Writes the shortest route between two cells of a slab, which is as long as `route`.
    fn trace_inside(&self, slab: usize, from: Cell, to: Cell, route: &mut [Direction]) {
        route.fill(if from.row < to.row { Direction::Down } else { Direction::Up });
        let mut sidestep = |cone: Cone, col: i32| {
            if col != cone.col {
                let way = if col < cone.col { Direction::Left } else { Direction::Right };
                route[cone.moves as usize..cone.moves_to(col) as usize].fill(way);
            }
        };
        let mut cone = Cone { col: from.col as i32, moves: 0 };
        self.each_gap(slab, from.row as i32, to.row as i32, |gap| {
            let next = cone.through(gap);
            sidestep(cone, next.col);
            cone = next;
        });
        sidestep(cone, to.col as i32);
    }
}

impl Engine for Doors {
    fn search(&mut self, from: Cell, to: Cell, poller: &mut Poller) -> Result<Option<u64>, Limit> {
        self.clear();
        let straight = from.moves_without_walls(to) as i32;
        let goal = Goal { row: to.row as i32, col: to.col as i32, straight };
        let (start_slab, goal_slab) = (self.slabs.slab_at(from), self.slabs.slab_at(to));
        for border in [2 * start_slab, 2 * start_slab + 1] {
            let row = self.slabs.borders[border].row;
            let at_best = Cone { col: from.col as i32, moves: (row - from.row as i32).abs() };
            self.buckets.push(goal.priority(row, at_best), Stage::Depart { border: border as u32 });
        }
        if start_slab == goal_slab {
            // Stage 0 is a departure, and either departure stands for the start's slab.
            let cone = self.cone_at(start_slab, from, goal.row, poller)?;
            self.finish(cone.moves_to(goal.col), 0, goal);
        }

        let mut from_goal = [None; 2];
        while let Some(next) = self.buckets.pop() {
            poller.count(1)?;
            match next {
                (stage, Stage::Depart { border }) => {
                    let row = self.slabs.borders[border as usize].row;
                    let cone = self.cone_at(start_slab, from, row, poller)?;
                    self.leave(border as usize, cone, stage, goal);
                }
                (stage, Stage::Enter { border, cone, .. }) => {
                    let border = border as usize;
                    if self.cross(border, cone, stage, goal) && border / 2 == goal_slab {
                        let row = self.slabs.borders[border].row;
                        let rest = *get_or_make(&mut from_goal[border % 2], || {
                            self.cone_at(goal_slab, to, row, poller)
                        })?;
                        self.finish(cone.moves_to(rest.col) + rest.moves, stage, goal);
                    }
                }
                (_, Stage::Finish { moves, after }) => {
                    self.last = after;
                    return Ok(Some(moves as u64));
                }
            }
        }
        Ok(None)
    }

    fn trace(
        &mut self,
        from: Cell,
        to: Cell,
        route: &mut [Direction],
        poller: &mut Poller,
    ) -> Result<(), Limit> {
        let (mut exit, mut stage, mut rest) = (to, self.last, route);
        while let Stage::Enter { border, cone, after } = self.buckets.item(stage) {
            let entry =
                Cell::new(self.slabs.borders[border as usize].row as usize, cone.col as usize);
            let (before, inside) = rest.split_at_mut(cone.moves as usize);
            poller.count(inside.len() + 1)?;
            self.trace_inside(border as usize / 2, entry, exit, inside);
            let way_in = if border % 2 == 0 { Direction::Down } else { Direction::Up };
            let (door, before) = before.split_last_mut().expect("an entry is a move");
            *door = way_in;
            (exit, stage, rest) = (entry.step(way_in.opposite()), after, before);
        }
        poller.count(rest.len())?;
        self.trace_inside(self.slabs.slab_at(from), from, exit, rest);
        Ok(())
    }

    fn report_reached(
        &mut self,
        component: &mut NewComponent,
        poller: &mut Poller,
    ) -> Result<(), Limit> {
        for stage in self.buckets.items() {
            poller.count(1)?;
            // Emptying a slab's envelopes marks it as added, for the other stages that enter it.
            let slab = match stage {
                Stage::Depart { border } if border % 2 == 0 => border as usize / 2,
                Stage::Enter { border, .. }
                    if self.envelopes[border as usize] != Envelope::EMPTY =>
                {
                    border as usize / 2
                }
                _ => continue,
            };
            self.envelopes[2 * slab..][..2].fill(Envelope::EMPTY);
            let [top, bottom] = [0, 1].map(|side| self.slabs.borders[2 * slab + side].row);
            for (row, run) in (top as usize..).zip(self.slabs.runs(slab, top, bottom)) {
                for col in (run.low..=run.high).step_by(64) {
                    let cells = u64::MAX >> (63 - (run.high - col).min(63));
                    component.add(row * self.cols + col as usize, cells);
                    poller.count(1)?;
                }
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::shortest::unlimited;

    #[test]
    fn a_field_of_pillars_is_crossed_with_few_stages_for_each_slab() {
        let is_open = |Cell { row, col }| row != 298 && (row % 2 == 0 || (col + 7 * row) % 30 != 0);
        let grid = Grid::from_fn(300, 900, is_open).unwrap();
        let slabs = unlimited(|poller| Slabs::new(&grid, usize::MAX, poller)).unwrap();
        let mut doors = Doors::new(Arc::new(slabs), grid.cols());
        for (from, to) in [(0, 899), (899, 0)] {
            let (from, to) = (Cell::new(0, from), Cell::new(299, to));
            assert_eq!(unlimited(|poller| doors.search(from, to, poller)), None);
            let (stages, slabs) = (doors.buckets.items().count(), doors.slabs.count());
            assert!(stages < 4 * slabs, "{stages} stages for {slabs} slabs");
        }
    }
}
