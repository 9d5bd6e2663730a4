//! Files of queries.

use mazeway::read::{self, ReadError};
use mazeway::{Cell, Grid};

use super::{assert_fault, saved_forms};

/// For a map of 5 rows and 9 columns.
fn queries(bytes: &[u8]) -> Result<Vec<(Cell, Cell)>, ReadError> {
    let grid = Grid::from_fn(5, 9, |cell| cell.row > 0).unwrap();
    read::queries(bytes, &grid).map(|query| query.map(|query| (query.from, query.to))).collect()
}

fn forms(text: &str) -> Vec<Vec<u8>> {
    saved_forms(&Vec::from_iter(text.lines().map(String::from)))
}

#[test]
fn every_form_gives_the_same_queries() {
    let expected = [((0, 1), (4, 8)), ((2, 3), (1, 0))].map(|(from, to)| (from.into(), to.into()));
    for text in [
        "0 1 4 8\n2 3 1 0",
        "r1,c1,r2,c2\n0,1,4,8\n,,,\n2,3,1,0,",
        "from row;from column;to row;to column\n\"0\";\"1\";\"4\";\"8\"\n2;3;1;0",
        "to_col\tto_row\tfrom_col\tfrom_row\n8\t4\t1\t0\n0\t1\t3\t2",
        "# pairs\n(0, 1) (4, 8)\n# more\n2.0 3.0 1.0 0.0",
        "version 1\n0\ta.map\t9\t5\t1\t0\t8\t4\t8.66\n0\ta.map\t9\t5\t3\t2\t0\t1\t3,41",
        "version 1.0\n0 my map 2.map 9 5 1 0 8 4 8\n0 7 9 5 3 2 0 1 3.4",
        "0 maps/a.map 1 0 8 4 8.66\n0 maps/a.map 3 2 0 1 3",
        "version 0\n0\ta.map\t1\t0\t8\t4\t8.66\n0\ta.map\t3\t2\t0\t1\t3",
        "0 1 4 8 11 far\n2 3 1 0 4 quite near",
        "a,0,1,4,8\nb,2,3,1,0",
        "id,note,start_row,start_col,goal_row,goal_col,moves\n1,\"far, far\",0,1,4,8,11\n2,,2,3,1,0,",
        "gx gy sx sy\n8 4 1 0\n0 1 3 2",
        "0,a.map,9,5,1,0,8,4,8.66\n0,a.map,9,5,3,2,0,1,3",
    ] {
        for bytes in forms(text) {
            assert_eq!(queries(&bytes).expect(text), expected, "{text}");
        }
    }
}

#[test]
fn a_bad_query_names_its_line() {
    for (text, place, words) in [
        ("0 0 1 1\n0 0 1", (2, 6), "3 fields"),
        ("0 0 1 1\n0 0 1 1 1", (2, 9), "5 fields"),
        ("1 0 0 1 1\n2 0 0 1 2\n3 0 0 1 3", (1, 1), "could number the lines"),
        ("O 0 1 1\n0 0 1 1", (1, 1), "`O` is not a whole number"),
        ("#N/A,0,1,1", (1, 1), "not a whole number"),
        ("0 0 -1 1", (1, 5), "not a whole number"),
        ("0 0 1.5 1", (1, 5), "not a whole number"),
        ("0 0 5 0", (1, 5), "outside the maze"),
        ("0 9 0 0", (1, 3), "outside the maze"),
        ("0 0 0 18446744073709551617", (1, 7), "outside the maze"),
        ("version 1\n0 a.map 5 9 0 0 1 1 2", (2, 9), "5 wide and 9 high"),
        ("version 1\n0 a.map 9 5 0 0 1 1", (2, 1), "not a scenario line"),
        ("some prose\nand more prose", (1, 1), "no line is a query"),
    ] {
        assert_fault(&queries(text.as_bytes()).expect_err(text), place, words);
    }
}

#[test]
fn only_a_scenario_has_lengths() {
    let grid = Grid::from_fn(5, 9, |_| true).unwrap();
    assert!(read::queries(b"version 1\n0 a.map 9 5 0 1 2 3 2.83", &grid).has_lengths());
    assert!(read::queries(b"0 a.map 0 1 2 3 2.83", &grid).has_lengths());
    assert!(!read::queries(b"1 0 3 2", &grid).has_lengths());
}

#[test]
fn x_is_the_column_unless_only_the_row_fits() {
    let ends = |text: &str| queries(text.as_bytes()).unwrap()[0];
    assert_eq!(ends("x1,y1,x2,y2\n1,2,3,4"), (Cell::new(2, 1), Cell::new(4, 3)));
    assert_eq!(ends("x1,y1,x2,y2\n1,2,3,8"), (Cell::new(1, 2), Cell::new(3, 8)));
    assert!(queries(b"col1,row1,col2,row2\n1,2,3,8").is_err());
}
