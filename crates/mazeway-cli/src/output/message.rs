//! Notes and errors, on standard error. If that cannot be written, there is nobody left to tell.

use std::fmt;
use std::io::{self, Write};

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use clap::builder::styling::{AnsiColor, Style};
use mazeway::ask;
use mazeway::read::{Note, ReadError, Setting};

use super::charset::Charset;

const ERROR: Style = AnsiColor::BrightRed.on_default().bold();
const NOTE: Style = AnsiColor::Cyan.on_default().bold();

/// An error in a named file.
#[derive(Debug)]
pub(crate) struct BadFile {
    pub(crate) name: String,
    pub(crate) error: ReadError,
}

impl fmt::Display for BadFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.name, self.error)
    }
}

impl std::error::Error for BadFile {}

pub(crate) fn note(text: impl fmt::Display) {
    say(&labelled(NOTE, "note", text));
}

pub(crate) fn remark(remark: &Note) {
    note(remark.message().spelled(flag));
}

pub(crate) fn error(error: &anyhow::Error) {
    say(&match (error.downcast_ref::<BadFile>(), error.downcast_ref::<ask::Error>()) {
        (Some(file), _) => with_excerpt(file),
        (_, Some(refusal)) => labelled(ERROR, "error", refusal.spelled(flag)),
        _ => labelled(ERROR, "error", format_args!("{error:#}")),
    });
}

fn say(text: &str) {
    let _ = anstream::stderr().write_all(format!("{text}\n").as_bytes());
}

fn labelled(style: Style, label: &str, text: impl fmt::Display) -> String {
    format!("{style}{label}{style:#}: {}", harmless(&text.to_string()))
}

/// The message, the faulty line with a caret under the fault, and what to do.
fn with_excerpt(BadFile { name, error }: &BadFile) -> String {
    // The excerpt of a long line is cut, so the column is stated here and not left to the renderer.
    let place = error.line().zip(error.column()).map(|(line, column)| format!(":{line}:{column}"));
    let title = harmless(&format!(
        "{name}{}: {}",
        place.unwrap_or_default(),
        error.problem().spelled(flag)
    ));
    let snippet = error.line().zip(error.excerpt()).map(|(line, (text, caret))| {
        let shown = |part: &str| part.replace(|character| !is_shown(character), "?");
        let (text, caret) = (shown(text), shown(&text[..caret]).len());
        let width = text[caret..].chars().next().map_or(0, char::len_utf8);
        let fault = AnnotationKind::Primary.span(caret..caret + width);
        Snippet::source(text).line_start(line).annotation(fault)
    });
    let report = Level::ERROR.primary_title(title).elements(snippet);
    let help = [error.advice().spelled(flag)].into_iter().chain(command_with(error.suggestion()));
    let help = help.map(|line| Level::HELP.message(harmless(&line)));
    Renderer::styled().render(&[report.elements(help)])
}

/// An option of the library as it is typed in a shell.
fn flag(setting: &Setting) -> String {
    let place = |cell: &Option<_>| cell.as_ref().map_or("ROW,COL".into(), mazeway::Cell::to_string);
    let named = |flag: &str, symbol: &Option<String>| match symbol {
        None => flag.to_owned(),
        Some(symbol) if symbol.starts_with('-') => format!("{flag}={}", shell_word(symbol)),
        Some(symbol) => format!("{flag} {}", shell_word(symbol)),
    };
    match setting {
        Setting::Wall(symbol) => named("--wall", symbol),
        Setting::Start(symbol) => named("--start", symbol),
        Setting::Goal(symbol) => named("--goal", symbol),
        Setting::From(cell) => format!("--from {}", place(cell)),
        Setting::To(cell) => format!("--to {}", place(cell)),
        Setting::AnyStart => "--from any".into(),
        Setting::AnyGoal => "--to any".into(),
        Setting::Named(name) => format!("--{name}"),
        Setting::Costs => "--costs".into(),
        Setting::Terrain => "--terrain".into(),
        Setting::LightWalls => "--light-walls".into(),
        Setting::Size(None) => "--size ROWSxCOLS".into(),
        Setting::Size(Some((rows, cols))) => format!("--size {rows}x{cols}"),
        other => other.to_string(),
    }
}

/// The command that was run, with `settings` added.
fn command_with(settings: &[Setting]) -> Option<String> {
    let typed = std::env::args_os().skip(1).map(|word| shell_word(&word.to_string_lossy()));
    let mut words: Vec<String> = typed.collect();
    let flags_end = words.iter().position(|word| word == "--").unwrap_or(words.len());
    words.splice(flags_end..flags_end, settings.iter().map(flag));
    (!settings.is_empty()).then(|| format!("the likeliest reading is: mazeway {}", words.join(" ")))
}

fn shell_word(word: &str) -> String {
    // These need no quotes, though `shlex` would give a cell such as `3,4` some.
    let is_plain = |c: char| c.is_ascii_alphanumeric() || ",-./".contains(c);
    match !word.is_empty() && word.chars().all(is_plain) {
        true => word.into(),
        false => shlex::try_quote(word).map_or_else(|_| word.into(), Into::into),
    }
}

fn is_shown(character: char) -> bool {
    character.is_ascii() || Charset::of(&io::stderr()) == Charset::Unicode
}

/// Spells out whatever a terminal would obey, as a file name may hold anything.
pub(crate) fn harmless(text: &str) -> String {
    let mut safe = String::new();
    for character in text.chars() {
        let reorders = matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        if character.is_control() || reorders || !is_shown(character) {
            safe.extend(character.escape_default());
        } else {
            safe.push(character);
        }
    }
    safe
}
