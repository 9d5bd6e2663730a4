//! From the decisions of a walk back through the sweep to a route.

use super::Legs;
use super::cursor::tail_of;
use super::region::around;
use super::skeleton::Link;
use super::steps::{Act, TAKEN};
use super::tails::{Tail, Tails};
use crate::model::{Cell, Direction, Limit, Meter, Random, Route};
use crate::sweep::traceback::{Decision, Walker};

/// A route that is decided, but not yet written out.
pub(crate) struct Drawn(pub(super) Walker);

/// The moves of a route, without their direction. A move that is added twice is taken out, so the
/// way between two cells of a tree is the sum of their ways to its root.
struct Moves<'a> {
    legs: &'a Legs,
    /// By cell, as [`Grid::exits`](crate::Grid::exits).
    exits: Vec<u8>,
    /// Every cell that may be an end of the route.
    ends: Vec<usize>,
}

impl Moves<'_> {
    fn add(&mut self, cell: usize, way: Direction) -> usize {
        let next = way.next_index(cell, self.legs.region.grid.cols());
        self.exits[cell] ^= 1 << way as u8;
        self.exits[next] ^= 1 << way.opposite() as u8;
        next
    }

    /// Adds the way from `cell` to the first end of its link.
    fn add_way_out(&mut self, mut cell: usize) {
        while let Some(way) = self.legs.skeleton.way_out[cell] {
            cell = self.add(cell, way);
        }
    }

    fn add_corridor(&mut self, link: &Link) {
        if let Some(way) = link.way_back {
            let inside = self.add(self.legs.skeleton.cell(link.ends[1]), way);
            self.add_way_out(inside);
        }
    }

    fn route(&self) -> Route {
        let Legs { region, .. } = self.legs;
        let first = self.ends.iter().find(|&&cell| self.exits[cell].count_ones() == 1);
        let first = *first.or(self.ends.last()).expect("a route without a decision has a terminal");
        let (mut at, mut back) = (first, 0);
        let ways = std::iter::from_fn(|| {
            let (way, next) = around(&region.grid, at, self.exits[at] & !back).next()?;
            (at, back) = (next, 1 << way.opposite() as u8);
            Some(way)
        });
        Route::new(self.legs.outer(first), ways)
    }
}

impl Legs {
    pub(crate) fn write_out(&self, Drawn(walker): &Drawn, meter: &Meter) -> Result<Route, Limit> {
        let Self { region, skeleton, steps, .. } = self;
        let _claim = meter.claim(region.grid.cells())?;
        let (exits, ends) = (vec![0; region.grid.cells()], region.named().take(1).collect());
        let (mut moves, random) = (Moves { legs: self, exits, ends }, &mut walker.random.clone());
        for &Decision { step, choice, more } in walker.decisions.iter() {
            for action in steps.actions(step as usize) {
                let index = match (action.act, action.part_of(choice)) {
                    (Act::Link(link), 1..) => link,
                    (Act::Leave(node), TAKEN) => {
                        moves.ends.push(skeleton.cell(node));
                        continue;
                    }
                    _ => continue,
                };
                let (link, tail) =
                    (&skeleton.links[index as usize], tail_of(action.part_of(choice)));
                moves.ends.extend(link.ends.map(|node| skeleton.cell(node)));
                if matches!(tail, None | Some(Tail::Last | Tail::Both)) {
                    moves.add_corridor(link);
                }
                let Some(tail) = tail else { continue };
                let (fewest, ways) = steps.uses.weight(index, tail);
                let (cells, max_moves) = (skeleton.inside(link), self.max_moves());
                let tails = Tails { cells, moves: link.moves, max_moves, meter };
                for end in tails.draw(tail, (fewest + more, ways[more as usize]), random)? {
                    moves.add_way_out(end.cell as usize);
                    moves.ends.push(end.cell as usize);
                }
            }
        }
        Ok(self.directed(moves.route(), random))
    }

    /// `route` or its reverse. Where the rules allow both, the sweep has counted both.
    fn directed(&self, route: Route, random: &mut Random) -> Route {
        let reverse = route.reversed();
        let [one, other] = if random.bits() & 1 == 0 { [route, reverse] } else { [reverse, route] };
        if self.is_in_order(&one) { one } else { other }
    }

    /// Whether `route` passes the terminals in their order and at their times.
    fn is_in_order(&self, route: &Route) -> bool {
        let region = &self.region;
        let mut cells = (0..).zip(route.cells());
        let mut pins = region.sections.iter().scan(0, |pin, section| {
            *pin += u64::from(section.moves?);
            Some((section.legs.end, *pin))
        });
        let pin = pins.next();
        region.terminals.iter().enumerate().all(|(terminal, cell)| {
            let Some(cell) = cell.map(|cell| self.outer(cell)) else { return true };
            let wanted = match terminal {
                0 => Some(0),
                _ if terminal == region.legs.len() => Some(route.moves()),
                _ => pin.filter(|pin| pin.0 == terminal).map(|pin| pin.1),
            };
            let passed = cells.find(|&(_, at)| at == cell);
            passed.is_some_and(|(time, _)| wanted.is_none_or(|wanted| wanted == time))
        })
    }

    /// The maze's cell for one of the region.
    fn outer(&self, cell: usize) -> Cell {
        let (cell, corner) = (self.region.grid.cell(cell), self.region.corner);
        Cell::new(cell.row + corner.row, cell.col + corner.col)
    }
}
