//! The marks for the start and the goals.

use super::legend::Kind;
use crate::Cell;
use crate::read::error::quoted;
use crate::read::message::{Note, words};
use crate::read::options::Setting;
use crate::read::reading::Marks;
use crate::read::scan::{self, Source};

/// The most goals that are kept. More than this are terrain, and would outweigh the file.
const MAX_GOALS: usize = 1 << 16;
/// Symbols that, standing alone, are far more often the one end than the other.
const START_LIKE: [&str; 12] = ["@", "P", "I", "M", "R", "<", "2", "start", "🐭", "🐁", "🟢", "🟩"];
const GOAL_LIKE: [&str; 17] = [
    "X", "T", "C", "$", "*", ".", "Z", ">", "3", "9", "end", "goal", "exit", "🧀", "🏁", "🔴", "🟥",
];

impl Marks {
    /// Records `symbol` if it is a mark. A cell drawn wide may repeat its mark.
    pub(crate) fn add(&mut self, kind: Kind, cell: Cell, source: Source, symbol: &str) {
        match kind {
            Kind::Start if *self.start.get_or_insert(cell) != cell => {
                self.start_fault.get_or_insert_with(|| {
                    let help = words("keep one start mark, or choose the start with ")
                        + Setting::From(None);
                    source.error(symbol, format!("a second start, at {cell}"), help)
                });
            }
            Kind::Goal if self.goals.len() == MAX_GOALS => {
                self.goal_fault.get_or_insert_with(|| {
                    let message = format!("more than {MAX_GOALS} goals");
                    source.error(
                        symbol,
                        message,
                        words("choose the goal with ") + Setting::To(None),
                    )
                });
            }
            Kind::Goal if self.goals.last() != Some(&cell) => self.goals.push(cell),
            _ => {}
        }
    }
}

/// The end that a lone `symbol` usually marks, besides those of the legend.
pub(crate) fn likely_end(symbol: &str) -> Option<Kind> {
    let is = |names: &[&str]| names.iter().any(|name| name.eq_ignore_ascii_case(symbol));
    (is(&START_LIKE).then_some(Kind::Start)).or(is(&GOAL_LIKE).then_some(Kind::Goal))
}

/// Whether, of two lone symbols in reading order, the second is the start.
pub(crate) fn starts_with_second([first, second]: [&str; 2]) -> bool {
    match (scan::number(first).zip(scan::number(second)), [first, second].map(likely_end)) {
        (Some((first, second)), _) => second < first,
        (_, [one, other]) => {
            one != other && (one == Some(Kind::Goal) || other == Some(Kind::Start))
        }
    }
}

/// Says which symbols were taken for the ends.
pub(crate) fn guessed(ends: &[(&str, Kind)]) -> Note {
    let name = |end| if end == Kind::Start { "start" } else { "goal" };
    let said = ends.iter().map(|&(symbol, end)| format!("{} as the {}", quoted(symbol), name(end)));
    Note::guess(format!("read {}", said.collect::<Vec<_>>().join(" and ")))
}
