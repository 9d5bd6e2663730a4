//! A judge's input, given where one maze is expected.

use crate::model::counted;
use crate::read::error::ReadError;
use crate::read::judge::{JudgeCases, labyrinth, tempter};

/// Refuses a text that is whole cases of a judge's problem. A lone case with nothing after it is
/// also a maze with a size line, so this is asked only where more numbers follow the first maze.
pub(super) fn refuse(bytes: &[u8]) -> Result<(), ReadError> {
    let count =
        |mut cases: JudgeCases| cases.try_fold(0, |count, case| case.map(|_| count + 1)).ok();
    let found = (count(tempter(bytes)).filter(|&cases| cases > 0).map(|cases| ("tempter", cases)))
        .or_else(|| Some(("labyrinth", count(labyrinth(bytes)).filter(|&cases| cases > 1)?)));
    found.map_or(Ok(()), |(problem, cases)| {
        let message =
            format!("this is a judge's input with {}, not one maze", counted(cases, "case"));
        Err(ReadError::new(message, format!("`judge {problem}` reads it, and answers each case")))
    })
}
