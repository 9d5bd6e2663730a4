//! A memory limit as people write it.

use parse_size::{Config, Error, UnitSystem};

/// The bytes that a size above 0 stands for, such as `512MiB` or `1.5 G`.
pub fn bytes(text: &str) -> Option<u64> {
    // The crate wants a digit first, which `.5G` and `+1G` lack.
    let text = format!("0{}", text.trim().trim_start_matches('+'));
    // `MB` is a power of 1000, and a bare `M` one of 1024, as for `ulimit` and `sort`.
    let units = if text.ends_with(['b', 'B']) { UnitSystem::Decimal } else { UnitSystem::Binary };
    match Config::new().with_unit_system(units).parse_size(&text) {
        // Less than a byte, such as `0.1`, is still above 0.
        Ok(bytes) => text.contains(|digit| ('1'..='9').contains(&digit)).then_some(bytes),
        Err(Error::PosOverflow) => Some(u64::MAX),
        Err(_) => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn memory_sizes_take_binary_and_decimal_units() {
        let sizes = [
            ("512MiB", 512 << 20),
            ("1.5 gib", 3 << 29),
            ("2G", 2 << 30),
            ("5MB", 5_000_000),
            ("3Ki", 3072),
            ("+1kb", 1000),
            (".5g", 1 << 29),
            ("2.T", 2 << 40),
            (" 77 ", 77),
            ("9b", 9),
            ("99999999999999TiB", u64::MAX),
        ];
        for (text, expected) in sizes {
            assert_eq!(bytes(text), Some(expected), "{text}");
        }
        for text in ["", "GiB", "-1GiB", "0", "nan", "4 gigs", "1é"] {
            assert!(bytes(text).is_none(), "{text}");
        }
    }
}
