//! NumPy's `.npy` files. The numbers mean what they mean in a text.

use crate::read::choice::Proposal;
use crate::read::error::ReadError;
use crate::read::options::Options;
#[cfg(feature = "npy")]
use crate::read::text::{self, Matrix};

pub(crate) fn opens(bytes: &[u8]) -> bool {
    bytes.starts_with(b"\x93NUMPY")
}

#[cfg(not(feature = "npy"))]
pub(crate) fn propose(_: &[u8], _: &Options) -> Result<Vec<Proposal>, ReadError> {
    let help = "turn on the `npy` feature of the mazeway crate to read it";
    Err(ReadError::new("this file is a NumPy array", help))
}

#[cfg(feature = "npy")]
pub(crate) fn propose(bytes: &[u8], options: &Options) -> Result<Vec<Proposal>, ReadError> {
    let array = array::Array::read(bytes)?;
    Ok(match options.costs {
        true => vec![Matrix::of_numbers(array.rows, array.cols, options, array.number)],
        false => text::propose_for_rows(&array.written(), options),
    })
}

#[cfg(feature = "npy")]
mod array {
    use std::fmt::{Display, Write};

    use npyz::{Deserialize, NpyFile, Order, TypeRead};

    use super::ReadError;
    use crate::planner::Weight;
    use crate::{Cell, Grid};

    const HELP: &str = "save one two-dimensional array of numbers or booleans with numpy.save";
    /// The header of a plain array has a few brackets and digits. More would have its parser nest
    /// deeply, or overflow in multiplying the shape.
    const MAX_HEADER_BRACKETS: usize = 4;
    const MAX_HEADER_DIGITS: usize = 18;

    type Numbers<'a> = Box<dyn Fn(Cell) -> Weight + 'a>;

    pub(super) struct Array<'a> {
        pub(super) rows: usize,
        pub(super) cols: usize,
        pub(super) number: Numbers<'a>,
    }

    impl<'a> Array<'a> {
        pub(super) fn read(bytes: &'a [u8]) -> Result<Self, ReadError> {
            let data = &bytes[header_end(bytes)?..];
            let file = NpyFile::new(bytes).map_err(|_| refusal("its header is damaged"))?;
            if file.uses_pickled_array() {
                return Err(refusal("it holds pickled objects"));
            }
            let &[rows, cols] = file.shape() else {
                return Err(refusal(format_args!("its shape is {:?}", file.shape())));
            };
            let [rows, cols] = [rows, cols].map(|side| usize::try_from(side).unwrap_or(usize::MAX));
            let cells = Grid::checked_cells(rows, cols).map_err(refusal)?;
            let width = file.dtype().num_bytes().unwrap_or(usize::MAX);
            if data.len() / cells < width {
                return Err(refusal("it is cut off"));
            }
            let strides = match file.order() {
                Order::C => [cols * width, width],
                Order::Fortran => [width, rows * width],
            };
            let table = Table { file, data, strides };
            let number = (table.numbers(|value: bool| u8::from(value).into()))
                .or_else(|| table.numbers::<u8>(Weight::from))
                .or_else(|| table.numbers::<u16>(Weight::from))
                .or_else(|| table.numbers::<u32>(Weight::from))
                .or_else(|| table.numbers::<u64>(Weight::from))
                .or_else(|| table.numbers(|value: i8| signed(value.into())))
                .or_else(|| table.numbers(|value: i16| signed(value.into())))
                .or_else(|| table.numbers(|value: i32| signed(value.into())))
                .or_else(|| table.numbers(signed))
                .or_else(|| table.numbers(|value: npyz::half::f16| value.to_f32().into()))
                .or_else(|| table.numbers::<f32>(Weight::from))
                .or_else(|| table.numbers::<f64>(Weight::from))
                .ok_or_else(|| refusal("it holds neither integers, floats nor booleans"))?;
            Ok(Self { rows, cols, number })
        }

        /// A line for each row, with commas between the numbers.
        pub(super) fn written(&self) -> String {
            let mut text = String::new();
            for row in 0..self.rows {
                for col in 0..self.cols {
                    let end = if col + 1 < self.cols { ',' } else { '\n' };
                    // Writing to a string cannot fail.
                    let _ =
                        write!(text, "{}{end}", Short((self.number)(Cell::new(row, col)).to_f64()));
                }
            }
            text
        }
    }

    /// As costs, all negative numbers are alike, but a user may name one as a symbol.
    fn signed(value: i64) -> Weight {
        if value < 0 { (value as f64).into() } else { value.into() }
    }

    fn header_end(bytes: &[u8]) -> Result<usize, ReadError> {
        let (start, length) = match bytes[6..] {
            [1, _, a, b, ..] => (10, usize::from(u16::from_le_bytes([a, b]))),
            [_, _, a, b, c, d, ..] => (12, u32::from_le_bytes([a, b, c, d]) as usize),
            _ => return Err(refusal("it is cut off")),
        };
        let header = bytes[start..].get(..length).ok_or_else(|| refusal("it is cut off"))?;
        let count = |among: &[u8]| header.iter().filter(|byte| among.contains(byte)).count();
        match count(b"([{") > MAX_HEADER_BRACKETS || count(b"0123456789") > MAX_HEADER_DIGITS {
            true => Err(refusal("it holds records, or is far too large")),
            false => Ok(start + length),
        }
    }

    struct Table<'a> {
        file: NpyFile<&'a [u8]>,
        data: &'a [u8],
        /// Bytes from a number to the one below it, and to the one beside it.
        strides: [usize; 2],
    }

    impl<'a> Table<'a> {
        /// The numbers, if they are of type `T`. A boolean that is neither 0 nor 1 is no number.
        fn numbers<T: Deserialize + 'static>(&self, value: fn(T) -> Weight) -> Option<Numbers<'a>> {
            let reader = T::reader(&self.file.dtype()).ok()?;
            let (data, [down, across]) = (self.data, self.strides);
            Some(Box::new(move |Cell { row, col }| {
                reader.read_one(&data[row * down + col * across..]).map_or(f64::NAN.into(), value)
            }))
        }
    }

    /// A float in few characters, however large or small it is.
    struct Short(f64);

    impl Display for Short {
        fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
            match self.0 as i64 as f64 == self.0 {
                true => (self.0 as i64).fmt(f),
                false => write!(f, "{:?}", self.0 as f32),
            }
        }
    }

    fn refusal(reason: impl Display) -> ReadError {
        ReadError::new(format!("this NumPy array is no maze: {reason}"), HELP)
    }
}
