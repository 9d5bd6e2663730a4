//! One changing maze for any number of questions at once.
//!
//! A question borrows a [`Reporter`] from the pool, and holds no lock while it searches. So threads
//! search side by side, a callback may use the same maze, and a change is seen by later questions
//! alone.

use std::sync::Arc;

use mazeway::Cell;
use mazeway::ask::{Error, Reporter};
use mazeway::planner::Weight;

/// Changes that are listed before they are made to the base, which copies it if a route still refers
/// to it. More would lengthen the list that each route keeps, and fewer would make more copies.
const MOST_CHANGES: usize = 256;

#[derive(Clone, Copy)]
pub(crate) enum Change {
    Wall(Cell, bool),
    Cost(Cell, Weight),
}

impl Change {
    fn apply(self, reporter: &mut Reporter) -> Result<(), Error> {
        match self {
            Self::Wall(cell, is_wall) => reporter.set_wall(cell, is_wall),
            Self::Cost(cell, cost) => reporter.set_cost(cell, cost),
        }
    }
}

/// A maze at one moment. Every route keeps one to draw itself, so versions share their base.
#[derive(Clone)]
pub(crate) struct Version {
    base: Arc<Reporter>,
    changes: Vec<Change>,
}

impl Version {
    pub(crate) fn new(base: Reporter) -> Arc<Self> {
        Arc::new(Self { base: Arc::new(base), changes: Vec::new() })
    }

    /// The maze before the listed changes, which leave its size and its moves as they are.
    pub(crate) fn base(&self) -> &Reporter {
        &self.base
    }

    pub(crate) fn reporter(&self) -> Result<Reporter, Error> {
        let mut reporter = Reporter::clone(&self.base);
        self.changes.iter().try_for_each(|change| change.apply(&mut reporter))?;
        Ok(reporter)
    }

    /// After a failure, the changes that were made are still listed, and making them again is harmless.
    fn make_room(&mut self) -> Result<(), Error> {
        if self.changes.len() >= MOST_CHANGES {
            let base = Arc::make_mut(&mut self.base);
            self.changes.iter().try_for_each(|change| change.apply(base))?;
            self.changes.clear();
        }
        Ok(())
    }
}

pub(crate) struct Pool {
    version: Arc<Version>,
    changes_made: u64,
    /// Each is up to date, and keeps its tables and scratch.
    idle: Vec<Loan>,
}

pub(crate) struct Loan {
    pub(crate) reporter: Reporter,
    changes_made: u64,
}

impl Pool {
    pub(crate) fn new(version: Arc<Version>) -> Self {
        Self { version, changes_made: 0, idle: Vec::new() }
    }

    pub(crate) fn version(&self) -> &Arc<Version> {
        &self.version
    }

    pub(crate) fn lend(&mut self) -> Result<Loan, Error> {
        match self.idle.pop() {
            Some(loan) => Ok(loan),
            None => {
                Ok(Loan { reporter: self.version.reporter()?, changes_made: self.changes_made })
            }
        }
    }

    /// One that has missed a change is dropped.
    pub(crate) fn take_back(&mut self, loan: Loan) {
        if loan.changes_made == self.changes_made {
            self.idle.push(loan);
        }
    }

    pub(crate) fn change(&mut self, change: Change) -> Result<(), Error> {
        let mut first = self.lend()?;
        Arc::make_mut(&mut self.version).make_room()?;
        if let Err(refusal) = change.apply(&mut first.reporter) {
            self.take_back(first);
            return Err(refusal);
        }
        Arc::make_mut(&mut self.version).changes.push(change);
        self.changes_made += 1;
        self.idle.retain_mut(|loan| change.apply(&mut loan.reporter).is_ok());
        self.idle.push(first);
        self.idle.iter_mut().for_each(|loan| loan.changes_made = self.changes_made);
        Ok(())
    }
}
