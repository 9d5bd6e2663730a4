//! Why a file could not be read: what is wrong, where, and what to do about it.

use std::fmt;

use super::message::{Draft, Message, words};
use super::options::Setting;

/// Characters kept on each side of a fault: enough to find the place, few enough for one screen line.
const EXCERPT_REACH: usize = 60;
/// Characters of a user's text that a message repeats.
const QUOTE_LENGTH: usize = 40;

/// A file that cannot be read, or that could be read in more than one way.
///
/// It prints as one line. The accessors give the parts, for a display with the source line and a
/// caret. Control characters from the file are replaced, so all of it is safe to show on a terminal.
///
/// ```
/// let error = "S..\n.?.\n..D".parse::<mazeway::read::Maze>().unwrap_err();
/// assert_eq!((error.line(), error.column()), (Some(2), Some(2)));
/// assert_eq!(error.excerpt(), Some((".?.", 1)));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReadError(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    cause: Message,
    advice: Message,
    /// Those two as they print.
    message: String,
    help: String,
    suggestion: Vec<Setting>,
    place: Option<Place>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Place {
    line: usize,
    column: usize,
    excerpt: String,
    caret: usize,
}

impl ReadError {
    /// What is wrong.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// What to do about it. It names the method of [`Options`](super::Options) where there is one.
    pub fn help(&self) -> &str {
        &self.0.help
    }

    /// The same as [`ReadError::message`], for a program that spells options itself.
    pub fn problem(&self) -> &Message {
        &self.0.cause
    }

    /// The same as [`ReadError::help`], for a program that spells options itself.
    pub fn advice(&self) -> &Message {
        &self.0.advice
    }

    /// The options that, added to those given, make the likeliest reading. Each has its value.
    /// There are none where no option would help.
    pub fn suggestion(&self) -> &[Setting] {
        &self.0.suggestion
    }

    /// The line of the fault, counted from one, if the fault has a place in a text.
    pub fn line(&self) -> Option<usize> {
        self.0.place.as_ref().map(|place| place.line)
    }

    /// The column of the fault in characters, counted from one.
    pub fn column(&self) -> Option<usize> {
        self.0.place.as_ref().map(|place| place.column)
    }

    /// The faulty line, cut down if it is long, and the byte offset of the fault in that text.
    /// The offset is the text's length where something is missing at the end.
    pub fn excerpt(&self) -> Option<(&str, usize)> {
        self.0.place.as_ref().map(|place| (place.excerpt.as_str(), place.caret))
    }

    pub(super) fn new(message: impl Into<Draft>, help: impl Into<Draft>) -> Self {
        let (cause, advice) = (message.into().finish(), help.into().finish());
        let (message, help) = (cause.to_string(), advice.to_string());
        Self(Box::new(Details {
            cause,
            advice,
            message,
            help,
            suggestion: Vec::new(),
            place: None,
        }))
    }

    pub(super) fn suggesting(mut self, settings: Vec<Setting>) -> Self {
        self.0.suggestion = settings;
        self
    }

    pub(super) fn advising_also(mut self, more: Draft) -> Self {
        self.0.advice = (self.0.advice.draft() + "; " + more).finish();
        self.0.help = self.0.advice.to_string();
        self
    }

    /// Places the fault in line number `line`, between the texts `before` and `after`.
    pub(super) fn placed(mut self, line: usize, before: &str, after: &str) -> Self {
        let column = before.chars().count() + 1;
        let mut excerpt = String::new();
        if let Some((cut, _)) = before.char_indices().nth_back(EXCERPT_REACH) {
            excerpt.push('…');
            excerpt.extend(before[cut..].chars().skip(1).map(harmless));
        } else {
            excerpt.extend(before.chars().map(harmless));
        }
        let caret = excerpt.len();
        excerpt.push_str(&shortened(after, EXCERPT_REACH));
        self.0.place = Some(Place { line, column, excerpt, caret });
        self
    }

    /// Adds what the file was seen to hold.
    pub(super) fn seen_in(mut self, content: impl fmt::Display) -> Self {
        self.0.cause = (self.0.cause.draft() + format!(", in {content}")).finish();
        self.0.message = self.0.cause.to_string();
        self
    }

    /// For a fault in a text that the reader wrote itself, which the user cannot look at.
    pub(super) fn forget_place(&mut self) {
        self.0.place = None;
    }

    /// Says which part of the file the message is about.
    pub(super) fn within(mut self, part: impl fmt::Display) -> Self {
        self.0.cause = (words(format!("{part}: ")) + self.0.cause.draft()).finish();
        self.0.message = self.0.cause.to_string();
        self
    }
}

impl ReadError {
    /// The error as it prints, but with each option written as `spell` has it.
    pub(crate) fn spelled(&self, mut spell: impl FnMut(&Setting) -> String) -> String {
        let Details { cause, advice, place, .. } = &*self.0;
        let place = place.as_ref().map(|it| format!("line {}, column {}: ", it.line, it.column));
        let (cause, advice) = (cause.spelled(&mut spell), advice.spelled(&mut spell));
        format!("{}{cause}; {advice}", place.unwrap_or_default())
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.spelled(Setting::to_string))
    }
}

impl std::error::Error for ReadError {}

/// A user's text as a message or a note repeats it.
pub(super) fn quoted(text: &str) -> String {
    format!("`{}`", shortened(text, QUOTE_LENGTH))
}

fn shortened(text: &str, length: usize) -> String {
    let mut characters = text.chars();
    let mut short: String = characters.by_ref().take(length).map(harmless).collect();
    short.extend(characters.next().map(|_| '…'));
    short
}

/// One character for one, so that a caret stays in its column.
fn harmless(character: char) -> char {
    match character {
        '\t' => ' ',
        // These reorder the text around them.
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => char::REPLACEMENT_CHARACTER,
        _ if character.is_control() => char::REPLACEMENT_CHARACTER,
        _ => character,
    }
}
