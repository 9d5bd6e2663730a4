//! Micromouse files and NumPy arrays.

use mazeway::read::{self, Options};
use mazeway::{Cell, Direction};

use super::any_bytes::assert_maze_or_error;
use super::damage::damaged;
use crate::oracle::{Case, Dice};

#[test]
fn a_micromouse_file_has_north_at_the_top() {
    let dice = &mut Dice(1);
    for flags in [0, 0, 0x80] {
        let grid = Case::random(dice, 16, 16, 0, 40).grid;
        let mask = |at: usize| {
            let has_wall = |way| !grid.can_move((15 - at % 16, at / 16), way);
            Direction::ALL.map(|way| u8::from(has_wall(way)) << way as u8).iter().sum::<u8>()
        };
        let mut bytes = Vec::from_iter((0..256).map(|at| mask(at) | flags));
        let maze = read::maze(&bytes, &Options::default()).unwrap();
        assert_eq!((maze.grid(), maze.start()), (&grid, Cell::new(15, 0)));
        assert_eq!(maze.goals(), [(7, 7), (7, 8), (8, 7), (8, 8)].map(Cell::from));
        assert!(!read::is_junk(&bytes));
        (0..50).for_each(|_| assert_maze_or_error(&damaged(dice, &bytes), &Options::default()));
        bytes[17] ^= 1;
        assert!(read::maze(&bytes, &Options::default()).is_err());
    }
}

#[cfg(feature = "npy")]
mod npy {
    use super::*;
    use crate::read::{assert_reads, blocks};

    fn file(kind: &str, is_fortran: bool, shape: &str, data: &[u8]) -> Vec<u8> {
        let order = if is_fortran { "True" } else { "False" };
        let header = format!("{{'descr': {kind}, 'fortran_order': {order}, 'shape': {shape}, }}\n");
        [b"\x93NUMPY\x01\0", &(header.len() as u16).to_le_bytes()[..], header.as_bytes(), data]
            .concat()
    }

    #[test]
    fn costs_keep_every_digit() {
        let shown = |kind, data: Vec<u8>, options: Options| {
            let layout = read::layout(&file(kind, true, "(2, 2)", &data), &options.costs());
            crate::read::costs::shown(&layout.unwrap())
        };
        let plain = Options::default;
        let floats = [0.1, f64::NAN, 1.000_000_000_1, f64::INFINITY].map(f64::to_le_bytes);
        assert_eq!(shown("'<f8'", floats.concat(), plain()), "0.1 1.0000000001/# #");
        let singles = [0.1, -1.0, 2.0, 0.0].map(f32::to_le_bytes);
        assert_eq!(shown("'<f4'", singles.concat(), plain()), "0.1 2/# #");
        let whole = [(1 << 53) + 1, -7, 99, -1].map(i64::to_le_bytes).concat();
        let options = plain().wall("99").terrain("-7", 4);
        assert_eq!(shown("'<i8'", whole, options), "9007199254740993 #/4 #");
    }

    #[test]
    fn any_number_type_in_either_order() {
        let dice = &mut Dice(2);
        for (kind, one) in [
            ("'|b1'", &[1][..]),
            ("'|u1'", &[1]),
            ("'|i1'", &[1]),
            ("'<u2'", &[1, 0]),
            ("'>i4'", &1_i32.to_be_bytes()),
            ("'<i8'", &1_i64.to_le_bytes()),
            ("'<u8'", &1_u64.to_le_bytes()),
            ("'<f2'", &[0, 0x3c]),
            ("'<f4'", &1_f32.to_le_bytes()),
            ("'>f8'", &1_f64.to_be_bytes()),
        ] {
            for is_fortran in [false, true] {
                let case = blocks(dice, 1);
                let (rows, cols) = (case.grid.rows(), case.grid.cols());
                let cell =
                    |at| if is_fortran { (at % rows, at / rows) } else { (at / cols, at % cols) };
                let is_wall = |at| u8::from(!case.grid.is_open(cell(at)));
                let value = |at| Vec::from_iter(one.iter().map(|byte| byte * is_wall(at)));
                let data = Vec::from_iter((0..rows * cols).flat_map(value));
                let bytes = file(kind, is_fortran, &format!("({rows}, {cols})"), &data);
                assert_reads(&bytes, &Options::default().from(case.from).to(case.to), &case);
                (0..20).for_each(|_| {
                    assert_maze_or_error(&damaged(dice, &bytes), &Options::default())
                });
            }
        }
    }

    #[test]
    fn other_arrays_are_refused() {
        for (kind, shape, words) in [
            ("'|O'", "(2, 2)", "pickled"),
            ("'|u1'", "(4,)", "shape is [4]"),
            ("'|u1'", "(1, 2, 2)", "shape"),
            ("'|u1'", "(0, 2)", "cannot be 0x2"),
            ("'<f8'", "(9000, 9000)", "cut off"),
            ("'|u1'", "(99999999999, 99999999999)", "too large"),
            ("'|S1'", "(2, 2)", "neither integers"),
            ("[('a', '|u1'), ('b', '|u1')]", "(1, 2)", "records"),
        ] {
            let error = read::grid(&file(kind, false, shape, &[0; 4]), &Options::default());
            assert!(error.as_ref().unwrap_err().message().contains(words), "{error:?}");
        }
    }
}
