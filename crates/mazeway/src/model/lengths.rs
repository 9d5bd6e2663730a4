//! The lengths that routes between two cells have.

use std::ops::RangeInclusive;

/// The lengths, in moves, that routes between two cells are known to have, and those still open.
///
/// All routes between two cells have the same parity, so each run goes in steps of 2: `4..=8`
/// means 4, 6 and 8. Runs are sorted by their low ends. With a free end both parities occur, and
/// runs may interleave: `0..=8` and `1..=7`. A length in no run is proved impossible.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Lengths {
    /// Runs of lengths that some route has.
    pub feasible: Vec<RangeInclusive<u64>>,
    /// Runs of lengths that are undecided; none in a finished answer.
    pub open: Vec<RangeInclusive<u64>>,
}

impl Lengths {
    /// Both arguments rise.
    pub(crate) fn new(
        feasible: impl Iterator<Item = u64>,
        open: impl Iterator<Item = u64>,
    ) -> Self {
        Self { feasible: runs(feasible), open: runs(open) }
    }

    /// Whether some route has so many moves, or `None` if that is undecided.
    pub fn has(&self, moves: u64) -> Option<bool> {
        let holds = |runs: &[RangeInclusive<u64>]| {
            let begun = &runs[..runs.partition_point(|run| *run.start() <= moves)];
            let last_alike = begun.iter().rfind(|run| run.start() % 2 == moves % 2);
            last_alike.is_some_and(|run| moves <= *run.end())
        };
        (!holds(&self.open)).then(|| holds(&self.feasible))
    }
}

fn runs(lengths: impl Iterator<Item = u64>) -> Vec<RangeInclusive<u64>> {
    let mut runs: Vec<RangeInclusive<u64>> = Vec::new();
    // For each parity, which run is its last.
    let mut last = [usize::MAX; 2];
    for moves in lengths {
        let last = &mut last[(moves % 2) as usize];
        match runs.get_mut(*last) {
            Some(run) if run.end() + 2 == moves => *run = *run.start()..=moves,
            _ => {
                *last = runs.len();
                runs.push(moves..=moves);
            }
        }
    }
    runs
}
