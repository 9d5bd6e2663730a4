//! What one field of a matrix of costs says, as programs and spreadsheets write it.

use crate::planner::{self, Weight};
use crate::read::scan;

/// Names for no number, or for one without bounds, after any sign or module.
const NOT_FINITE: [&str; 10] =
    ["inf", "infinity", "∞", "nan", "na", "n/a", "#n/a", "null", "none", "nil"];

#[derive(Clone, Copy, Debug)]
pub(super) enum Field {
    /// It is infinite if the field says so, or says that there is none.
    Number(Weight),
    /// Digits with one comma among them, read as a decimal comma.
    Comma(Weight),
    /// A number that cannot be held.
    OutOfRange,
    /// Digits in groups, as in `1,000.5`.
    Grouped,
    Other,
}

impl Field {
    #[inline]
    pub(super) fn of(field: &str) -> Self {
        match field.as_bytes() {
            &[digit @ b'0'..=b'9'] => Self::Number((digit - b'0').into()),
            [] | [_] => Self::Other,
            _ => Self::of_long(field),
        }
    }

    fn of_long(field: &str) -> Self {
        if let Ok(number) = field.parse() {
            return Self::Number(number);
        }
        let field = unwrapped(field);
        let bare = field.trim_start_matches(['+', '-', '−']);
        if !bare.starts_with(|c: char| c.is_ascii_digit() || c == '.') {
            let name = bare.rsplit('.').next().unwrap_or(bare);
            return match NOT_FINITE.iter().any(|known| known.eq_ignore_ascii_case(name)) {
                true => Self::Number(f64::INFINITY.into()),
                false => scan::value(field).map_or(Self::Other, |truth| Self::Number(truth.into())),
            };
        }
        // C and Java end a float in `f`.
        let field = field.strip_suffix('f').filter(|_| field.contains('.')).unwrap_or(field);
        match field.replace('−', "-").replacen(',', ".", 1).parse() {
            Ok(number) if field.contains(',') => Self::Comma(number),
            Ok(number) => Self::Number(number),
            Err(planner::Error::Unrepresentable) => Self::OutOfRange,
            Err(_)
                if bare.contains(',')
                    && bare.chars().all(|c| c.is_ascii_digit() || ",.".contains(c)) =>
            {
                Self::Grouped
            }
            Err(_) => Self::Other,
        }
    }
}

/// Whether the comma in a number could as well set off its thousands, as in `1,500`.
pub(super) fn may_have_thousands(field: &str) -> bool {
    field.split_once(',').is_some_and(|(before, after)| {
        after.len() == 3 && scan::natural(after).is_some() && before.len() <= 3 && before != "0"
    })
}

/// What is inside `float('inf')` or `np.float64(1.5)`.
fn unwrapped(field: &str) -> &str {
    let call = field.strip_suffix(')').and_then(|call| call.split_once('('));
    let call = call.filter(|(name, _)| ["float", "np."].iter().any(|it| name.starts_with(it)));
    call.map_or(field, |(_, inside)| inside.trim_matches(['\'', '"']))
}
