//! Seeded damage to a file of each form, held to what every reader promises of any bytes.

use super::any_bytes::{FILES, READERS};
use crate::oracle::Dice;

/// The bytes with up to four changes, some of them splices from other files.
pub(super) fn damaged(dice: &mut Dice, bytes: &[u8]) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    for _ in 0..=dice.below(4) {
        let start = dice.below(bytes.len() + 1);
        let end = (start + dice.below(3)).min(bytes.len());
        let donor = FILES[dice.below(FILES.len())].as_bytes();
        let piece = donor.iter().copied().skip(dice.below(donor.len())).take(dice.below(6));
        match dice.below(8) {
            0 => bytes.truncate(start),
            1 => drop(bytes.splice(start..end, [dice.below(256) as u8])),
            _ => drop(bytes.splice(start..end, piece)),
        }
    }
    bytes
}

#[test]
fn damaged_texts() {
    let dice = &mut Dice(1);
    for file in FILES.iter().cycle().take(300 * FILES.len()) {
        let bytes = damaged(dice, file.as_bytes());
        READERS.iter().for_each(|(_, check)| check(&bytes));
    }
}
