//! Which symbol, if any, is a route that is drawn into the maze.

use super::{Guess, MIN_TERRAIN, wallness};
use crate::model::Bits;
use crate::read::arrows::arrow;
use crate::read::text::legend::Kind;
use crate::read::text::table::Entry;
use crate::read::text::trail::{self, Trail};
use crate::{Cell, Direction, Grid};

impl Guess<'_> {
    pub(super) fn find_trail(&mut self) {
        let suspects = self.key.among(&[Kind::Wall, Kind::Unknown]);
        let is_arrow = |(_, entry): &&(usize, &Entry)| arrow(entry.symbol).is_some();
        let arrows: Vec<_> = suspects.iter().filter(is_arrow).copied().collect();
        let singles = suspects.iter().filter(|_| suspects.len() > 1).map(|&suspect| vec![suspect]);
        let mut groups: Vec<Vec<_>> = singles.collect();
        groups.sort_by_key(|group| {
            (
                -wallness(group[0].1.symbol, self.legend) + i8::from(group[0].1.symbol == "*"),
                group[0].1.symbol == "*",
            )
        });
        // The surest wall is no suspect.
        groups.splice(..groups.len().min(1), [arrows]);
        let Some(group) = groups.into_iter().find(|group| self.is_trail(group)) else { return };
        group.iter().for_each(|&(index, _)| self.key.kinds[index] = Kind::Floor);
        let symbols: Vec<&str> = group.iter().map(|(_, entry)| entry.symbol).collect();
        self.has_trail = true;
        self.notes.push(trail::note(&symbols));
    }

    fn is_trail(&self, group: &[(usize, &Entry)]) -> bool {
        let Some(&(index, entry)) = group.first() else { return false };
        let tally = self.key.tally;
        let is_arrows = arrow(entry.symbol).is_some();
        let is_wall = self.key.kinds[index] == Kind::Wall;
        let is_enclosed = tally
            .used()
            .any(|(_, other)| self.encloses(other) && wallness(other.symbol, self.legend) > 0);
        let least = if is_enclosed {
            1
        } else if is_wall {
            2
        } else {
            MIN_TERRAIN
        };
        let has_floor = self.key.cells(&[Kind::Floor, Kind::Blank]) > 0;
        if !is_arrows && (entry.count < least || !is_wall && !has_floor) || self.encloses(entry) {
            return false;
        }
        let walled = self.key.reading(self.context.source);
        let room =
            Grid::from_open(tally.rows, tally.cols, Bits::from_words(tally.cells.len(), |_| !0));
        let cells = tally.cells_where(|index| group.iter().any(|&(member, _)| member == index));
        let start = walled.marks.start;
        // Of several goals, a route reaches one.
        let touches = |goal: &Cell| {
            let mut around = Direction::ALL.into_iter().map(|way| goal.step(way));
            around.any(|cell| room.contains(cell) && cells.get(room.index(cell)))
        };
        let goals = &walled.marks.goals;
        let goal = goals.iter().copied().find(touches).or(goals.first().copied());
        // With an end unmarked, only a long line is more than chance.
        let is_long = 2 * cells.count_ones() >= tally.rows + tally.cols;
        match trail::between(&room, &cells, [start, goal]) {
            Some(Trail::Line) => is_long || start.and(goal).is_some(),
            Some(Trail::Patch) if is_wall => self.context.joins_ends(&walled) == Some(false),
            Some(Trail::Patch) => true,
            None => false,
        }
    }
}
