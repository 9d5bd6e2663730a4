//! Which lone symbols mark the ends that the legend does not find.

use super::{Guess, MIN_TERRAIN, TERRAIN, wallness};
use crate::read::scan;
use crate::read::text::legend::Kind;
use crate::read::text::marks;
use crate::read::text::table::Entry;

/// In a smaller table with no outer wall, being alone does not make a symbol a mark.
const MIN_CELLS_FOR_MARKS: usize = 25;
/// Goal letters that beside another one mean the start: begin, entrance, début. The likeliest first.
const STARTS_AMONG_GOALS: [&str; 3] = ["B", "E", "D"];

impl Guess<'_> {
    /// Two different goal letters and no start are the two ends, if they are `B` and `E` or if the
    /// border has no place to start from.
    pub(super) fn find_start_among_goals(&mut self) {
        let (key, options) = (&self.key, self.context.options);
        let [a, b] = key.among(&[Kind::Goal])[..] else { return };
        let find = |letter: &str| {
            [[a, b], [b, a]]
                .into_iter()
                .find(|[(_, one), _]| one.symbol.eq_ignore_ascii_case(letter))
        };
        let Some([(index, start), (_, goal)]) = STARTS_AMONG_GOALS.into_iter().find_map(find)
        else {
            return;
        };
        let has_start = key.cells(&[Kind::Start]) > 0
            || options.from.is_some()
            || options.start.is_some()
            || self.context.stated.has_ends();
        let has_stray = key.among(&TERRAIN).iter().any(|(_, entry)| entry.count == 1);
        let is_sealed =
            key.among(&[Kind::Floor, Kind::Blank]).iter().all(|(_, entry)| entry.on_border == 0);
        if !has_start
            && !has_stray
            && key.cells(&[Kind::Goal]) == 2
            && !start.symbol.eq_ignore_ascii_case(goal.symbol)
            && (is_sealed || find("B").and(find("E")).is_some())
        {
            self.key.kinds[index] = Kind::Start;
            self.notes
                .push(marks::guessed(&[(start.symbol, Kind::Start), (goal.symbol, Kind::Goal)]));
        }
    }

    pub(super) fn find_ends(&mut self) {
        let (key, options) = (&self.key, self.context.options);
        let missing: Vec<Kind> =
            [Kind::Start, Kind::Goal].into_iter().filter(|&end| key.cells(&[end]) == 0).collect();
        let mut lone = key.among(&TERRAIN);
        lone.retain(|&(index, entry)| entry.count == 1 && self.could_mark(index, entry));
        let symbols: Vec<&str> = lone.iter().map(|(_, entry)| entry.symbol).collect();
        let is_enclosed = key.tally.used().any(|(_, entry)| {
            self.encloses(entry)
                && wallness(entry.symbol, self.legend) > -3
                && (entry.symbol != "0" || key.cells(&[Kind::Wall]) > MIN_TERRAIN)
        });
        let ends = match (&symbols[..], &missing[..]) {
            (&[a, b], [_, _]) if marks::starts_with_second([a, b]) => vec![Kind::Goal, Kind::Start],
            ([_, _], [_, _]) | ([_], [_]) => missing,
            (&[only], [_, _]) if is_enclosed => Vec::from_iter(marks::likely_end(only)),
            _ => return,
        };
        let is_digits = matches!(
            Vec::from_iter(symbols.iter().map(|symbol| scan::number(symbol)))[..],
            [Some(2.0), Some(3.0)] | [Some(3.0), Some(2.0)]
        );
        let is_numbers = symbols.iter().all(|symbol| scan::number(symbol).is_some());
        let is_large = key.tally.cells.len() >= MIN_CELLS_FOR_MARKS;
        // An end that the user puts elsewhere is no evidence that a usual wall marks it.
        let is_overruled = lone.iter().zip(&ends).any(|(&(index, entry), end)| {
            let given = if *end == Kind::Start { options.from } else { options.to };
            key.kinds[index] == Kind::Wall
                && !is_enclosed
                && given.is_some_and(|at| at != entry.first)
        });
        let is_customary = lone.iter().zip(&ends).all(|(&(index, entry), &end)| {
            // Too many letters are goals for one alone to be more than a typo.
            key.kinds[index] == Kind::Unknown
                && marks::likely_end(entry.symbol) == Some(end)
                && (end == Kind::Start || is_numbers || ends.len() == 2)
        });
        let is_shown = is_digits || is_customary || is_enclosed || is_large && !is_numbers;
        if ends.is_empty() || is_overruled || !is_shown {
            return;
        }
        let mut found: Vec<(&str, Kind)> = symbols.into_iter().zip(ends.clone()).collect();
        lone.iter().zip(ends).for_each(|(&(index, _), end)| self.key.kinds[index] = end);
        // Entrance and exit.
        if let (&[("X" | "x", Kind::Start)], &[(index, entrance)]) =
            (&found[..], &self.key.among(&[Kind::Goal])[..])
            && entrance.symbol.eq_ignore_ascii_case("E")
            && entrance.count == 1
        {
            self.key.kinds.swap(index, lone[0].0);
            found = vec![(entrance.symbol, Kind::Start), (found[0].0, Kind::Goal)];
        }
        found.sort_by_key(|&(_, end)| end == Kind::Goal);
        self.notes.push(marks::guessed(&found));
    }

    /// A lone wall or floor symbol could be a mark only if another one does its job.
    fn could_mark(&self, index: usize, entry: &Entry) -> bool {
        let has_other = |kinds: &[Kind]| {
            let others = self.key.among(kinds);
            others.iter().any(|(_, other)| {
                other.count > MIN_TERRAIN && !other.symbol.eq_ignore_ascii_case(entry.symbol)
            })
        };
        match self.key.kinds[index] {
            Kind::Unknown => {
                entry.symbol.chars().count() == 1
                    || scan::number(entry.symbol).is_some()
                    || entry.symbol.chars().all(char::is_alphanumeric)
            }
            Kind::Wall => {
                has_other(&[Kind::Wall, Kind::Unknown]) && scan::value(entry.symbol).is_none()
            }
            Kind::Floor => entry.symbol == "." && has_other(&[Kind::Blank]),
            _ => false,
        }
    }
}
