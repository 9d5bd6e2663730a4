use mazeway::puzzle::Kind;
use mazeway::{Direction, read};

use super::parsed;
use crate::oracle::Dice;

const BOARD: &str = " 1  0  0  0\n 0  0 11  0\n 0  8  0  0\n";

const FORMS: &[&str] = &[
    "1 0 0 0\n0 0 11 0\n0 8 0 0",
    "\u{feff}1 . . .\r\n\r\n. . 11 .\r\n\r\n. 8 . .\r\n",
    "01 __ __ __\n__ __ 11 __\n__ 08 __ __",
    " 1 -- -- --\n-- -- 11 --\n--  8 -- --",
    "1,-1,-1,-1\n-1,-1,11,-1\n-1,8,-1,-1",
    "1,,,\n,,11,\n,8,,\n",
    "1\t\t\t\n\t\t11\t\n\t8\t\t\n",
    "\t1\t0\t0\t0\n\t0\t0\t11\t\t0\n\t0\t8\t0\t0\n",
    "\"1\";\"\";\"\";\"\"\n\"\";\"\";\"11\";\"\"\n\"\";\"8\";\"\";\"\"",
    "1,0;0,0;0,0;0,0\n0,0;0,0;11,0;0,0\n0,0;8,0;0,0;0,0",
    "1, 0, 0, 0,\n0, 0, 11, 0,\n0, 8, 0, 0",
    "My puzzle,,,,\n,,,,\n,1,0,0,0\n,0,0,11,0\n,0,8,0,0\n,,,,\n",
    "3 4\n1 0 0 0\n0 0 11 0\n0 8 0 0",
    "4 3\n1 0 0 0\n0 0 11 0\n0 8 0 0",
    "3,4,,\n1,0,0,0\n0,0,11,0\n0,8,0,0\nMade in 2024",
    "3 4\nNumbrix 12\n1 0 0 0\n0 0 11 0\n0 8 0 0",
    "Numbrix 12 (easy)\n-------\n3 x 4\n1 0 0 0 0 0 11 0 0 8 0 0",
    "[[1,0,0,0],[0,0,11,0],[0,8,0,0]]",
    "{\"board\": [\n [\n  1,\n  null,\n  null,\n  null\n ],\n [null, null, 11, null], [null, 8, null, null]]}",
    "int board[3][4] = {\n  {1, 0, 0, 0},\n  {0, 0, 11, 0},\n  {0, 8, 0, 0},\n};",
    "array([[ 1.  0.  0.  0.]\n [ 0.  0. 11.  0.]\n [ 0.  8.  0.  0.]])",
    "[['1', '', '', ''], ['', '', '11', ''], ['', '8', '', '']]",
    "3 4\n[1 0 0 0]\n[0 0 11 0]\n[0 8 0 0]",
    "[1 0 0 0; 0 0 11 0; 0 8 0 0]",
    "[ 1][  ][  ][  ]\n[  ][  ][11][  ]\n[  ][ 8][  ][  ]",
    "1|||\n||11|\n|8||",
    "1 | - | - | -\n--+---+---+--\n- | - | 11 | -\n--+---+---+--\n- | 8 | - | -",
    "| a | b | c | d |\n|---|---|---|---|\n| 1 | | | |\n| | | 11 | |\n| | 8 | | |",
    "+-----+------+\n| 1 . |  . . |\n| . . | 11 . |\n+-----+------+\n| . 8 |  . . |\n+-----+------+",
    "3 4
+---+---+----+---+
| 1 |   |    |   |
+===+===+====+===+
|   |   | 11 |   |
+---+---+----+---+
|   | 8 |    |   |
+---+---+----+---+",
    "A title
┏━━━━┯━━━━┯━━━━┯━━━━┓
┃  1 │    │    │    ┃
┠────┼────┼────┼────┨
┃    │    │ 11 │    ┃
┠────┼────┼────┼────┨
┃    │  8 │    │    ┃
┗━━━━┷━━━━┷━━━━┷━━━━┛",
    "  +--+--+--+--+
  | 1         |
  +  +  +  +  +
  |      11   |
  +  +  +  +  +
  |    8      |
  +--+--+--+--+",
];

const WALLED: &[&str] = &[
    "+---+---+---+\n| 1     |   |\n+---+   +   +\n| 2         |\n+---+---+---+\n",
    "┌───────┬───┐\n│ 1     │   │\n├───╴   ╵   │\n│ 2         │\n└───────────┘",
    "┏━━━┯━━━┳━━━┓\n┃ 1 │   ┃   ┃\n┣━━━┽───╀───┨\n┃ 2 │   │   ┃\n┗━━━┷━━━┷━━━┛",
];

fn notes(text: &str) -> String {
    let board = read::puzzle(text.as_bytes(), Kind::Numbrix).unwrap();
    board.remarks().iter().map(|note| format!("{note}\n")).collect()
}

#[test]
fn every_form_gives_the_same_board() {
    for form in FORMS {
        let puzzle = parsed(Kind::Numbrix, form);
        assert_eq!(puzzle.to_string(), BOARD, "{form}");
    }
}

#[test]
fn lines_are_walls_unless_all_are_drawn() {
    for form in WALLED {
        assert_eq!(parsed(Kind::Zip, form).to_string(), WALLED[0], "{form}");
    }
    let ruled = parsed(Kind::Zip, "+---+---+\n| 1 | # |\n+---+---+\n|   | 2 |\n+---+---+");
    assert_eq!(ruled.to_string(), "1 #\n. 2\n");
    let split = parsed(Kind::Zip, "+---+---+\n| 1 |   |\n+   +   +\n|   | 2 |\n+---+---+");
    assert!(!split.grid().can_move((1, 0), Direction::Right));
}

#[test]
fn small_and_narrow_boards_are_read_as_they_are() {
    for (text, expected) in [
        ("0", "0\n"),
        ("1\n0", "1\n0\n"),
        ("1\n1", "1\n"),
        ("3\n0\n0\n0", "3\n0\n0\n0\n"),
        ("2\n1 0\n0 0", "1 0\n0 0\n"),
        ("2 2\n1 0\n0 0", "1 0\n0 0\n"),
        ("1 2\n0 0", "1 2\n0 0\n"),
        ("3 2\n0 0\n0 0\n8 0", "4x2\n3 2\n0 0\n0 0\n8 0\n"),
        ("4x2\n3 2\n0 0\n0 0\n0 0", "4x2\n3 2\n0 0\n0 0\n0 0\n"),
        (",,\n,5,\n,,", "0 0 0\n0 5 0\n0 0 0\n"),
        ("1..\n.#.\n..5", "1 0 0\n0 # 0\n0 0 5\n"),
        ("100\n000\n009", "1 0 0\n0 0 0\n0 0 9\n"),
    ] {
        assert_eq!(parsed(Kind::Numbrix, text).to_string(), expected, "{text}");
    }
}

#[test]
fn what_is_assumed_gets_a_note() {
    assert_eq!(notes(BOARD), "");
    for (text, note) in [
        ("-1 0\n0 1", "read both `-1` and `0` as blanks"),
        ("1,,\n,,4\n,,\n,,", "4x3, with the empty row"),
        ("1 0 0 0 0 0 0 0 9", "all in one row"),
        ("1 0 0\n0 0 0\n\n0 0 0\n0 0 9", "across the empty lines"),
        ("3 2\n1 0\n0 0\n0 7", "line 1 as the first row"),
        ("2 2\n1 0\n0 0", "line 1 as the size"),
        ("Title,,\n,,\n1,,\n,,\n,,9", "empty row below the title"),
        ("Monday\n1 0\n0 0", "skipped line 1 as a title"),
    ] {
        assert!(notes(text).contains(note), "{text}: {}", notes(text));
    }
}

#[test]
fn a_fault_is_named_with_its_place() {
    for (kind, text, place, cause) in [
        (Kind::Numbrix, "1 0 0\n0 0 1", (2, 5), "1 is repeated: it is in cells 0,0 and 1,2"),
        (Kind::Numbrix, "1 # 0\n0 6 0", (2, 3), "run from 1 to 5"),
        (Kind::Numbrix, "1 0 0\n0 -3 0", (2, 3), "out of range"),
        (Kind::Numbrix, "1 0 0\n0 99999999999999999999999 0", (2, 3), "out of range"),
        (Kind::Numbrix, "1 O 0\n0 0 0", (1, 3), "`O` is no clue"),
        (Kind::Numbrix, "1 0 0\n0 0 0\n0 2.5 0", (3, 3), "`2.5` is no clue"),
        (Kind::Numbrix, "1 (or so) 0 0 0\n0 0 0 0", (1, 3), "is no clue"),
        (Kind::Numbrix, "x x x\n0 0 0\n0 1 0", (1, 1), "`x` is no clue"),
        (Kind::Numbrix, "1 0 0\n0 0\n0 0 0", (2, 4), "has 2 cells, and others have 3"),
        (Kind::Numbrix, "3 x x 4\n. . . .\n. 1 . .\n. . . .", (1, 3), "`x`"),
        (Kind::Numbrix, "4 4\n1 0 0\n0 0 0\n0 0 0", (1, 1), "gives the size 4x4"),
        (Kind::Numbrix, "3 2\n1 0\n0 0\n0 0", (1, 1), "the size of the board, or its first row"),
        (Kind::Numbrix, "3,,\n,,\n,5,\n,,", (1, 1), "the size of the board, or its first row"),
        (Kind::Numbrix, "Title,,\n,,\n1,,\n,,\n,,9\n,4,", (2, 1), "a gap below the title"),
        (Kind::Numbrix, "1 0 0\n0 0 0\nAnswer\n1 2 3\n6 5 4", (3, 1), "`Answer` is no clue"),
        (Kind::Zip, "1 . .\n. 2 4", (2, 5), "no cell has 3"),
        (Kind::Zip, "+---+---+\n| 1 2   |\n+---+---+", (2, 5), "in the place of a wall"),
        (Kind::Zip, "+---+---+\n| 1   2 |\n+   +   +\n|       |", (4, 10), "no frame"),
    ] {
        let error = read::puzzle(text.as_bytes(), kind).expect_err(text);
        assert!(error.message().contains(cause), "{text}: {error}");
        assert_eq!(error.line().zip(error.column()), Some(place), "{text}: {error}");
    }
    for (text, cause) in
        [("", "no board"), ("Title", "no board"), ("1 .\n. .", "1 and 2"), ("# #", "in play")]
    {
        let error = read::puzzle(text.as_bytes(), Kind::Zip).expect_err(text);
        assert!(error.message().contains(cause), "{text}: {error}");
    }
}

#[test]
fn a_damaged_file_is_refused_or_gives_a_board_that_reads_back() {
    let forms = [FORMS, WALLED].concat();
    let alphabet: Vec<char> = forms.concat().chars().collect();
    for seed in 0..20_000 {
        let dice = &mut Dice(seed);
        let mut text: Vec<char> = forms[dice.below(forms.len())].chars().collect();
        for _ in 0..=dice.below(4) {
            let at = dice.below(text.len() + 1);
            let end = text.len().min(at + [0, 1, 1, 5, 99][dice.below(5)]);
            text.splice(at..end, (0..dice.below(2)).map(|_| alphabet[dice.below(alphabet.len())]));
        }
        let (text, kind) = (String::from_iter(text), [Kind::Numbrix, Kind::Zip][dice.below(2)]);
        if let Ok(board) = read::puzzle(text.as_bytes(), kind) {
            assert_eq!(
                parsed(kind, &board.puzzle().to_string()).rules(),
                board.puzzle().rules(),
                "{text}"
            );
        }
    }
}
