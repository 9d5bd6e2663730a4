//! Which of the two symbols that are left is the wall.

use super::{Guess, MIN_INK, MIN_TERRAIN, wallness};
use crate::Grid;
use crate::read::choice::{Basis, Proposal};
use crate::read::message::Note;
use crate::read::scan;
use crate::read::text::legend::Kind;
use crate::read::text::symbols::floor::{self, Evidence};
use crate::read::text::symbols::{named, polarity, refusal, refused};
use crate::read::text::table::{Entry, Tally};
use crate::read::text::trail;

impl<'a> Guess<'a> {
    /// With two kinds of floor and no wall, one of them is likely the wall: the one that encloses
    /// the other. A few cells of either are only a slip.
    pub(super) fn wall_among_floors(
        &mut self,
        mut pair: [(usize, &Entry); 2],
    ) -> Option<Vec<Proposal>> {
        pair.sort_by_key(|&(index, entry)| (index == Tally::BLANK, usize::MAX - entry.on_border));
        let [(index, wall), (_, floor)] = pair;
        let least = wall.count.min(floor.count);
        if self.encloses(wall) && least > MIN_TERRAIN {
            self.key.kinds[index] = Kind::Wall;
            return Some(self.as_wall_and_floor(wall, floor));
        }
        if least < MIN_INK {
            return None;
        }
        let mut key = self.key.clone();
        key.kinds[index] = Kind::Wall;
        let error = refusal::two_floors(wall, floor, self.context);
        Some(refused(error.suggesting(key.settings(self.legend))))
    }

    fn as_wall_and_floor(&mut self, wall: &Entry, floor: &Entry) -> Vec<Proposal> {
        let note =
            format!("read {} as wall and {} as floor", named(wall.symbol), named(floor.symbol));
        self.notes.insert(0, Note::guess(note));
        vec![self.proposal()]
    }

    /// Of two symbols, the wall is the one that looks it or the one that encloses the other.
    pub(super) fn wall_of(
        &mut self,
        mut pair: [(usize, &'a Entry<'a>); 2],
    ) -> Option<Vec<Proposal>> {
        let rank = |entry: &Entry| wallness(entry.symbol, self.legend);
        pair.sort_by_key(|(_, entry)| (-rank(entry), usize::MAX - entry.on_border));
        // No one writes walls as `.` or blanks, but 0 or a letter may be either.
        if self.encloses(pair[1].1) && rank(pair[0].1) < 2 && rank(pair[1].1) > -3 {
            pair.swap(0, 1);
        }
        if rank(pair[0].1) < 2 && self.is_ground_with_obstacles(pair) {
            pair.swap(0, 1);
            return Some(self.presuming(pair));
        }
        let [(wall_index, wall), (floor_index, floor)] = pair;
        let [is_wall_known, is_floor_known] =
            [wall_index, floor_index].map(|index| self.key.kinds[index] != Kind::Unknown);
        // Among blanks, whatever is drawn at length is the wall.
        let is_ink = floor_index == Tally::BLANK && wall.count >= MIN_INK;
        let is_presumed = rank(wall) >= 2 && rank(floor) < 2 || is_ink;
        let is_thick = |entry: &Entry, is_known: bool| is_known || entry.count >= MIN_TERRAIN;
        if !(self.encloses(wall) || is_presumed)
            || !is_thick(wall, is_wall_known)
            || !is_thick(floor, is_floor_known)
        {
            return self.wall_by_route(pair);
        }
        if rank(floor) == -2 && rank(wall) >= 2 {
            return Some(self.presuming(pair));
        }
        (self.key.kinds[wall_index], self.key.kinds[floor_index]) = (Kind::Wall, Kind::Floor);
        // A border of an unknown symbol speaks against its being floor.
        if rank(floor) > -3 && self.encloses(floor) {
            return None;
        }
        Some(self.as_wall_and_floor(wall, floor))
    }

    /// Whether a border of the lower of two numbers is the free space of an occupancy grid, and not
    /// the black of a picture. The higher is then a probability, or lies about in pieces.
    fn is_ground_with_obstacles(&self, [(_, outer), (index, inner)]: [(usize, &Entry); 2]) -> bool {
        let (Some(low), Some(high)) = (scan::number(outer.symbol), scan::number(inner.symbol))
        else {
            return false;
        };
        let is_scattered = || {
            let tally = self.key.tally;
            let cells =
                Grid::from_open(tally.rows, tally.cols, tally.cells_where(|at| at == index));
            2 * inner.count < outer.count && !trail::is_one_piece(&cells, cells.open_plane())
        };
        (0.0..high).contains(&low)
            && self.encloses(outer)
            && inner.count >= MIN_TERRAIN
            && (high <= 1.0 || is_scattered())
    }

    /// The first is the wall, unless the shape says otherwise.
    fn presuming(&mut self, pair: [(usize, &Entry); 2]) -> Vec<Proposal> {
        (self.key.kinds[pair[0].0], self.key.kinds[pair[1].0]) = (Kind::Wall, Kind::Floor);
        let reading = self.key.reading(self.context.source);
        polarity::propose(reading, pair.map(|(_, entry)| entry.symbol), Basis::Guess, self.context)
    }

    /// A border of `0` as the wall, if the presumed walls and a drawn route are one system of
    /// corridors. Without the route they would be in pieces, as obstacles are.
    pub(super) fn wall_round_trail(&mut self) -> Option<Vec<Proposal>> {
        let &[(inner, floor)] = &self.key.among(&[Kind::Wall])[..] else { return None };
        let is_zero = |entry: &Entry| scan::number(entry.symbol) == Some(0.0);
        let floors = self.key.among(&[Kind::Floor]);
        let &(outer, wall) = floors.iter().find(|(_, it)| is_zero(it) && self.encloses(it))?;
        let mut key = self.key.clone();
        (key.kinds[outer], key.kinds[inner]) = (Kind::Wall, Kind::Floor);
        polarity::is_corridors(&key.reading(self.context.source).grid).then(|| {
            self.key = key;
            self.as_wall_and_floor(wall, floor)
        })
    }

    /// ROS writes 0 for free space, 100 for occupied and -1 for unknown, which is no floor in its maps.
    pub(super) fn occupancy(&mut self, mut three: [(usize, &Entry); 3]) -> Option<Vec<Proposal>> {
        three.sort_by_key(|(_, entry)| scan::number(entry.symbol).map(|number| number as i64));
        if three.map(|(_, entry)| scan::number(entry.symbol)) != [-1.0, 0.0, 100.0].map(Some) {
            return None;
        }
        (self.key.kinds[three[0].0], self.key.kinds[three[2].0]) = (Kind::Wall, Kind::Wall);
        let note = "read an occupancy grid: `0` as floor, and `100` and the unknown `-1` as walls";
        self.notes.insert(0, Note::guess(note));
        Some(vec![self.proposal()])
    }

    /// The floor is the symbol that alone joins the ends, unless it looks more like a wall.
    pub(super) fn wall_by_route(&mut self, [a, b]: [(usize, &Entry); 2]) -> Option<Vec<Proposal>> {
        let rank = |entry: &Entry| wallness(entry.symbol, self.legend);
        let key = |wall: usize, floor: usize| {
            let mut key = self.key.clone();
            (key.kinds[wall], key.kinds[floor]) = (Kind::Wall, Kind::Floor);
            key
        };
        let is_shown = |&[(wall, its), (floor, other)]: &[(usize, &Entry); 2]| {
            let reading = |wall, floor| key(wall, floor).reading(self.context.source);
            rank(its) > -3
                && rank(other) <= rank(its).max(0)
                && its.count > MIN_TERRAIN
                && !self.encloses(other)
                && floor::evidence(&reading(wall, floor), &reading(floor, wall), self.context)
                    > Evidence::None
        };
        let [wall, floor] = [[a, b], [b, a]].into_iter().find(is_shown)?;
        self.key = key(wall.0, floor.0);
        Some(self.as_wall_and_floor(wall.1, floor.1))
    }
}
