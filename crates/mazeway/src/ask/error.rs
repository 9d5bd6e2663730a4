//! Why a request gets no report.

use std::fmt::Display;

use crate::generate::GenerateError;
use crate::planner;
use crate::puzzle::PuzzleError;
use crate::read::{Draft, Message, ReadError, Setting};

/// A request that cannot be answered. Running out of budget is no error, but an undecided report.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// The maze or its ends cannot be read.
    #[error(transparent)]
    Read(#[from] ReadError),
    /// The question is bad.
    #[error("{0}")]
    Question(Message),
    /// The system has too little memory to hold the costs.
    #[error("{}", planner::Error::Memory)]
    Memory,
    /// A search gave a route that the checker rejects.
    #[error("internal error, please report it with the maze: the solver's route is wrong: {0}")]
    Bug(String),
}

impl Error {
    /// The error on one line, with each option written as `spell` has it.
    pub fn spelled(&self, spell: impl FnMut(&Setting) -> String) -> String {
        match self {
            Self::Read(error) => error.spelled(spell),
            Self::Question(message) => message.spelled(spell),
            Self::Memory | Self::Bug(_) => self.to_string(),
        }
    }

    pub(super) fn question(message: impl Into<Draft>) -> Self {
        Self::Question(message.into().finish())
    }

    pub(super) fn bug(flaw: impl Display) -> Self {
        Self::Bug(flaw.to_string())
    }
}

impl From<crate::Error> for Error {
    fn from(error: crate::Error) -> Self {
        Self::question(error.to_string())
    }
}

impl From<planner::Error> for Error {
    fn from(error: planner::Error) -> Self {
        match error {
            planner::Error::Memory => Self::Memory,
            error => Self::question(error.to_string()),
        }
    }
}

impl From<GenerateError> for Error {
    fn from(error: GenerateError) -> Self {
        Self::question(error.to_string())
    }
}

impl From<PuzzleError> for Error {
    fn from(error: PuzzleError) -> Self {
        Self::question(error.to_string())
    }
}
