//! What a format is told besides its rows.

use super::stated::Stated;
use crate::read::choice;
use crate::read::options::Options;
use crate::read::reading::Reading;
use crate::read::scan::Source;

#[derive(Clone, Copy)]
pub(crate) struct Context<'a> {
    pub(crate) source: Source<'a>,
    pub(crate) options: &'a Options,
    pub(crate) stated: &'a Stated<'a>,
}

impl Context<'_> {
    /// Whether a route joins the ends that this reading would get, if it would get any.
    pub(crate) fn joins_ends(self, reading: &Reading) -> Option<bool> {
        self.distance(reading).map(|moves| moves.is_some())
    }

    /// The moves of the shortest such route.
    pub(crate) fn distance(self, reading: &Reading) -> Option<Option<u64>> {
        choice::distance(&self.stated.applied_to(reading.clone()).ok()?, self.options)
    }

    /// Whether ends that are marked or needed would be cut off from each other.
    pub(crate) fn refutes(self, reading: &Reading) -> bool {
        let reading = self.stated.applied_to(reading.clone());
        reading.is_ok_and(|reading| choice::is_refuted(&reading, self.options))
    }
}
