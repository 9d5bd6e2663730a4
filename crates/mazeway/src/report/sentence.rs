//! A report in words.

use std::fmt::{self, Display, Formatter};
use std::ops::RangeInclusive;

use super::{Question, Report, Totals, Verdict, rules};
use crate::model::{Count, Lengths, Limit, counted};
use crate::planner::Cost;

impl Display for Report {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(&self.sentence(|_| None))
    }
}

impl Report {
    /// What the report prints as, but where a higher limit could help, with the name of the
    /// `option` that raises it: a flag, a keyword or a control, as the front end spells it.
    pub fn sentence(&self, option: impl Fn(Limit) -> Option<&'static str>) -> String {
        let between = rules::described(&self.rules);
        match &self.verdict {
            Verdict::Found | Verdict::Valid => self.found(&between),
            Verdict::Impossible(reason) if let Question::Puzzle(solved) = &self.question => {
                solved.sentence(Some(reason))
            }
            Verdict::Impossible(reason) => format!("No {}{between}: {reason}.", self.sought()),
            Verdict::BadEnd(error) => format!("No {}{between}: {error}.", self.sought()),
            Verdict::Invalid { flaw, .. } => format!("Invalid: {flaw}."),
            Verdict::Undecided { limit, cause, could_go_further } => {
                let option = option(*limit).filter(|_| *could_go_further);
                let option = option.map(|name| format!(" ({name})")).unwrap_or_default();
                format!("Undecided: {cause}{option}.{}", self.known_so_far(&between))
            }
        }
    }

    fn sought(&self) -> String {
        match self.question {
            Question::Any { moves: Some(moves) } => format!("route of {}", counted(moves, "move")),
            _ => "route".to_owned(),
        }
    }

    fn found(&self, between: &str) -> String {
        let route = |kind: &str| format!("{kind}{between}: {}.", self.measures());
        match &self.question {
            Question::Shortest { .. } => {
                let kind = if self.totals.is_some() { "Cheapest route" } else { "Shortest route" };
                match &self.missed_goals[..] {
                    [] => route(kind),
                    [goal] => format!("The goal {goal} is out of reach. {}", self.closest(kind)),
                    _ => format!("Every goal is out of reach. {}", self.closest(kind)),
                }
            }
            Question::Any { .. } => route("Route"),
            Question::Longest { .. } => route("Longest route"),
            Question::Puzzle(solved) => solved.sentence(None),
            Question::Check => route("Valid route"),
            Question::Lengths(lengths) => listed(lengths, between),
            Question::Count { moves, count } => {
                let length = moves.map(|moves| format!(" of {}", counted(moves, "move")));
                let routes = counted(count.iter().sum::<Count>(), "route");
                format!("{routes}{}{between}.", length.unwrap_or_default())
            }
            Question::CountByLength(counts) => {
                let total: Count = counts.iter().flat_map(|counts| counts.values()).sum();
                format!("{}{between}.", counted(total, "route"))
            }
            Question::Distances { starts, field } => {
                let most = field.as_ref().and_then(|field| field.max()).unwrap_or_default();
                format!(
                    "Distances from {}: up to {}.",
                    counted(starts.len(), "start"),
                    rounded(&most)
                )
            }
            Question::Maze { rows, cols, .. } => {
                let ends = ["from", "to"].into_iter().zip(self.ends());
                let ends = ends.filter_map(|(word, cell)| Some(format!(" {word} {}", cell?)));
                format!("A {rows}x{cols} maze{}.", ends.collect::<String>())
            }
        }
    }

    fn closest(&self, kind: &str) -> String {
        format!("{kind}{}, the closest cell: {}.", rules::described(&self.rules), self.measures())
    }

    fn known_so_far(&self, between: &str) -> String {
        let (comparison, bound) = match &self.question {
            Question::Shortest { at_least: Some(bound) } => ("fewer", bound),
            Question::Longest { at_most: Some(bound) } => ("more", bound),
            Question::Lengths(lengths) => return format!("\n{}", listed(lengths, between)),
            Question::Puzzle(_) if self.course.is_some() => {
                return " It has a solution, which may not be the only one.".to_owned();
            }
            _ => return String::new(),
        };
        let bound = format!("none has {comparison} than {}", counted(bound, "move"));
        match self.course {
            Some(_) => format!(" Best route{between}: {}; {bound}.", self.measures()),
            None => format!(" No route{between} was found so far; {bound}."),
        }
    }

    /// `4 moves (5 cells)`, with the cost and the turns if they count, and any free ends.
    fn measures(&self) -> String {
        let moves = self.course.as_ref().map_or(0, |course| course.moves());
        let cells = moves + u64::from(!self.rules.is_loop());
        let mut text = format!("{} ({})", counted(moves, "move"), counted(cells, "cell"));
        if let Some(Totals { cost, turns }) = &self.totals {
            text = format!("cost {}, {text}, {}", rounded(cost), counted(turns, "turn"));
        }
        let [start, goal] = self.ends();
        for (word, fixed, end) in
            [("starting", self.rules.start(), start), ("ending", self.rules.goal(), goal)]
        {
            if let (None, Some(end)) = (fixed, end) {
                text += &format!(", {word} at {end}");
            }
        }
        text
    }
}

/// A whole cost in full, and any other to the few digits that a reader takes in.
fn rounded(cost: &Cost) -> String {
    let (full, float) = (cost.to_string(), cost.to_f64());
    match format!("{float:.7e}").parse::<f64>() {
        Ok(short) if full.contains('.') && short.is_normal() && short.fract() != 0.0 => {
            short.to_string()
        }
        _ => full,
    }
}

/// The proved lengths, and on a second line the open ones if there are any.
fn listed(lengths: &Lengths, between: &str) -> String {
    let proved = format!("Lengths{between}, in moves: {}", runs(&lengths.feasible));
    match &lengths.open[..] {
        [] => proved,
        open => format!("{proved}\nStill open: {}", runs(open)),
    }
}

/// `5, 23 to 31 in steps of 2, 35, 37`.
fn runs(runs: &[RangeInclusive<u64>]) -> String {
    let spelled = runs.iter().map(|run| match (run.start(), run.end()) {
        (low, high) if low == high => low.to_string(),
        (low, high) if high - low == 2 => format!("{low}, {high}"),
        (low, high) => format!("{low} to {high} in steps of 2"),
    });
    if runs.is_empty() { "none proved".to_owned() } else { spelled.collect::<Vec<_>>().join(", ") }
}
