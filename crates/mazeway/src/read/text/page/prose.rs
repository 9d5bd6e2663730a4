//! Telling a line of words from a row that has letters.

use super::pattern::{Pattern, SAMPLE_BYTES, Shape};
use crate::read::error::ReadError;
use crate::read::scan::{self, Line, is_filler};
use crate::read::text::legend::Kind;
use crate::read::text::stated::Stated;

/// No row has more different letters, save hexadecimal digits.
const MAX_LETTERS: usize = 12;

impl Pattern<'_> {
    pub(super) fn is_comment(&self, line: Line) -> bool {
        let begins = |mark: &str| line.text.starts_with(mark) && !self.row.contains(mark);
        // Excel's way of naming the delimiter.
        begins("sep=") || begins("; ") || begins("//")
    }

    /// Whether a line is words, not cells.
    pub(super) fn is_text(&self, line: Line) -> Result<bool, ReadError> {
        let is_labelled = || {
            Stated::is_statement(line) && (!self.is_matrix || line.text.contains([':', '=', '(']))
        };
        if self.is_comment(line) || is_legend(line.text) || is_labelled() {
            return Ok(true);
        }
        if !self.has_words(line.content()) {
            return Ok(false);
        }
        if Shape::of(line.text, self.legend.options) != self.shape {
            return Ok(true);
        }
        // A row of separate cells may have a word in one of them.
        let words = scan::words(line.text, is_filler);
        let is_cell =
            |word: &&str| scan::value(word).is_some() || self.legend.usual(word) != Kind::Unknown;
        let is_wall = |word: &str| word.len() > 1 && self.legend.kind(word) == Kind::Wall;
        let is_mostly_cells = 2 * words.clone().filter(is_cell).count() > self.shape.cells;
        if words.clone().any(is_wall) || is_mostly_cells && !Stated::is_statement(line) {
            return Ok(false);
        }
        let is_lettered = |&letter: &char| {
            let symbol = letter.to_string();
            letter.is_alphabetic()
                && self.legend.usual(&symbol) == Kind::Unknown
                && self.legend.kind(&symbol) == Kind::Floor
        };
        if !self.familiar.iter().any(is_lettered) {
            return Ok(true);
        }
        let help = "delete it if it is a title; if it is a row, write its floor as `.`";
        Err(line.error(line.content(), "this line could be a title or the first row", help))
    }

    /// A word is a run of letters with two different ones that a row would not have, so one typo
    /// cannot make it. Among mostly good symbols, a word counts only if it is long and stands alone.
    pub(super) fn has_words(&self, line: &str) -> bool {
        let line = scan::opening(line.trim_matches(is_filler), SAMPLE_BYTES);
        let mut is_foreign = self.foreign_symbols();
        let (mut votes, mut has_word) = (0, false);
        let is_cell = |piece: &str| {
            self.legend.options.symbols().any(|name| name == piece)
                || piece.starts_with(char::is_alphabetic) && scan::value(piece).is_some()
        };
        for piece in scan::words(line, is_filler).filter(|piece| !is_cell(piece)) {
            let (mut first_foreign, mut is_word, mut foreigners) = (None, false, 0);
            for symbol in scan::characters(piece) {
                let foreign = is_foreign(symbol);
                votes += if foreign { 1 } else { -1 };
                foreigners += usize::from(foreign);
                if !symbol.starts_with(is_letter) {
                    first_foreign = None;
                } else if foreign {
                    is_word |=
                        *first_foreign.get_or_insert(symbol) != symbol || symbol == "\u{fffd}";
                }
            }
            let name = piece.trim_end_matches(|c: char| c.is_ascii_digit() || c == ':');
            let is_name = name.len() > 3
                && name.chars().all(is_letter)
                && 3 * foreigners > name.chars().count();
            if is_word && piece != line && is_name {
                return true;
            }
            has_word |= is_word;
        }
        has_word && votes >= 0 || is_sentence(line)
    }

    /// Says of each symbol of a line in turn whether a row would not have it. Many letters are
    /// marks, but a row has one start and one kind of goal, besides the `F` of a frozen lake.
    fn foreign_symbols(&self) -> impl FnMut(&str) -> bool {
        let (mut has_start, mut goal) = (false, None);
        move |symbol| {
            let character = symbol.chars().next().unwrap_or(' ');
            match self.legend.kind(symbol) {
                _ if self.familiar.contains(&character) || character == 'F' => false,
                Kind::Start => std::mem::replace(&mut has_start, true),
                Kind::Goal => !goal.get_or_insert(character).eq_ignore_ascii_case(&character),
                Kind::Floor => character.is_alphabetic(),
                Kind::Unknown => !matches!(character, '0' | '1'),
                Kind::Wall | Kind::Blank | Kind::Costly => false,
            }
        }
    }
}

/// Whether a line explains one symbol, as in `# = wall`.
pub(super) fn is_legend(line: &str) -> bool {
    const MEANINGS: [&str; 10] =
        ["wall", "walls", "floor", "path", "open", "empty", "start", "end", "exit", "goal"];
    let mut words =
        scan::words(scan::opening(line, SAMPLE_BYTES), |c| is_filler(c) || "=:'".contains(c));
    let is_meaning = |word: &str| MEANINGS.iter().any(|meaning| meaning.eq_ignore_ascii_case(word));
    words.next().is_some_and(|symbol| symbol.chars().count() == 1)
        && words.find(|&word| word != "-").is_some_and(is_meaning)
}

pub(super) fn is_sentence(line: &str) -> bool {
    let letters = scan::opening(line, SAMPLE_BYTES).bytes().filter(u8::is_ascii_alphabetic);
    let seen = letters.fold(0_u32, |seen, letter| seen | 1 << (letter % 32));
    seen.count_ones() as usize > MAX_LETTERS
}

/// What could not be decoded is most likely a title in another encoding.
pub(super) fn is_letter(character: char) -> bool {
    character.is_alphabetic() || character == char::REPLACEMENT_CHARACTER
}
