//! A number with its noun, as messages give it.

/// `noun` takes a plain "s" in the plural.
pub(crate) fn counted(count: impl ToString, noun: &str) -> String {
    let count = count.to_string();
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}
