//! Characters with their colours.

use std::fmt::Write;

use clap::builder::styling::{AnsiColor, Style};

pub(super) type Styled = (char, Style);

pub(super) const PLAIN: Style = Style::new();
pub(super) const BLOCK: Style = AnsiColor::BrightBlack.on_default();
pub(super) const ROUTE: Style = AnsiColor::BrightCyan.on_default();
pub(super) const START: Style = AnsiColor::BrightGreen.on_default().bold();
pub(super) const GOAL: Style = AnsiColor::BrightRed.on_default().bold();
pub(super) const STOP: Style = AnsiColor::BrightMagenta.on_default().bold();
pub(super) const COST: Style = AnsiColor::Yellow.on_default();

/// Lines of so many `columns`, without the blanks at their ends.
pub(super) fn text(characters: &[Styled], columns: usize) -> String {
    let line = |characters: &[Styled]| {
        let (mut text, mut current) = (String::new(), PLAIN);
        for &(character, style) in characters {
            if style != current && character != ' ' {
                let _ = write!(text, "{current:#}{style}");
                current = style;
            }
            text.push(character);
        }
        format!("{}{current:#}", text.trim_end())
    };
    characters.chunks(columns).map(line).collect::<Vec<_>>().join("\n")
}
