//! What a reader tells the user. It names options, which each front end spells in its own way.

use std::fmt;
use std::ops::Add;

use super::options::Setting;

/// A sentence that may name options.
///
/// It prints with the names of the methods of [`Options`](super::Options). A program with flags,
/// keywords or controls of its own uses [`Message::spelled`].
///
/// ```
/// use mazeway::read::{Maze, Setting};
///
/// let error = "S.S\n..D".parse::<Maze>().unwrap_err();
/// let help = error.advice().spelled(|setting| match setting {
///     Setting::From(_) => "a click".into(),
///     other => other.to_string(),
/// });
/// assert!(help.ends_with("choose the start with a click"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Message(Vec<Part>);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Part {
    Words(String),
    Setting(Setting),
}

impl Message {
    /// The sentence, with each option written as `spell` has it.
    pub fn spelled(&self, mut spell: impl FnMut(&Setting) -> String) -> String {
        let written = self.0.iter().map(|part| match part {
            Part::Words(words) => words.clone(),
            Part::Setting(setting) => spell(setting),
        });
        written.collect()
    }

    pub(super) fn draft(&self) -> Draft {
        Draft(self.0.clone())
    }
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.spelled(Setting::to_string))
    }
}

/// A message in the making: `words("name it with ") + Setting::Wall(None)`.
pub(crate) struct Draft(Vec<Part>);

pub(crate) fn words(text: impl Into<String>) -> Draft {
    Draft(vec![Part::Words(text.into())])
}

impl Draft {
    pub(crate) fn finish(self) -> Message {
        Message(self.0)
    }
}

impl<T: Into<String>> From<T> for Draft {
    fn from(text: T) -> Self {
        words(text)
    }
}

impl<T: Into<Draft>> Add<T> for Draft {
    type Output = Self;

    fn add(mut self, more: T) -> Self {
        self.0.extend(more.into().0);
        self
    }
}

impl Add<Setting> for Draft {
    type Output = Self;

    fn add(mut self, setting: Setting) -> Self {
        self.0.push(Part::Setting(setting));
        self
    }
}

/// One thing that was skipped or assumed in reading a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note {
    message: Message,
    is_guess: bool,
}

impl Note {
    /// What the user should be told.
    pub fn message(&self) -> &Message {
        &self.message
    }

    /// Whether the file leaves this open, so that the answer is wrong if the guess is. Other notes
    /// report what was plain to see, such as a skipped title.
    pub fn is_guess(&self) -> bool {
        self.is_guess
    }

    pub(super) fn fact(message: impl Into<Draft>) -> Self {
        Self { message: message.into().finish(), is_guess: false }
    }

    pub(super) fn guess(message: impl Into<Draft>) -> Self {
        Self { message: message.into().finish(), is_guess: true }
    }
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.message.fmt(f)
    }
}
