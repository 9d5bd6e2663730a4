//! The least cost of every cell.

use std::fmt;

use num_bigint::BigUint;

use super::Cost;
use super::scale::Scale;
use crate::model::Cell;

/// A distance field: for each cell, the least cost of a route to it from the nearest start.
#[derive(Clone)]
pub struct Field {
    rows: usize,
    cols: usize,
    keys: Keys,
    scale: Scale,
}

/// A key for each cell in reading order. One that is not below the scale's limit is out of reach.
#[derive(Clone)]
pub(super) enum Keys {
    U16(Vec<u16>),
    U32(Vec<u32>),
    U64(Vec<u64>),
    U128(Vec<u128>),
    Big(Vec<BigUint>),
    /// A key, and beside it the part of √2 in the same units.
    Parts(Vec<[u128; 2]>),
}

impl Field {
    pub(super) fn new(rows: usize, cols: usize, keys: Keys, scale: Scale) -> Self {
        Self { rows, cols, keys, scale }
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The number of columns.
    pub fn cols(&self) -> usize {
        self.cols
    }

    /// The least cost of `cell`, unless it is a wall, out of reach or off the grid.
    pub fn get(&self, cell: impl Into<Cell>) -> Option<Cost> {
        let Cell { row, col } = cell.into();
        (row < self.rows && col < self.cols).then(|| self.at(row * self.cols + col))?
    }

    /// [`Field::get`] of every cell, in reading order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Option<Cost>> + '_ {
        (0..self.rows * self.cols).map(|index| self.at(index))
    }

    /// [`Cost::to_f64`] of every cell in reading order, and -1 for a wall or a cell out of reach.
    /// It is much quicker than [`Field::iter`].
    pub fn to_f64s(&self) -> Vec<f64> {
        let mut all = vec![0.0; self.rows * self.cols];
        self.fill(&mut all);
        all
    }

    /// [`Field::to_f64s`] into a slice of that length. It is no part of the stable API.
    #[cfg(feature = "front-end")]
    #[doc(hidden)]
    pub fn write_f64s(&self, all: &mut [f64]) {
        self.fill(all);
    }

    fn fill(&self, all: &mut [f64]) {
        match &self.keys {
            Keys::U16(keys) => self.scale.write_f64s(keys, all),
            Keys::U32(keys) => self.scale.write_f64s(keys, all),
            Keys::U64(keys) => self.scale.write_f64s(keys, all),
            Keys::U128(keys) => self.scale.write_wide_f64s(keys.iter().map(|&key| [key, 0]), all),
            Keys::Parts(parts) => self.scale.write_wide_f64s(parts.iter().copied(), all),
            Keys::Big(_) => {
                let costs = self.iter().map(|cost| cost.map_or(-1.0, |cost| cost.to_f64()));
                all.iter_mut().zip(costs).for_each(|(slot, cost)| *slot = cost);
            }
        }
    }

    /// [`Field::write_f64s`] with integers. It gives up, with `false`, at a cost that is not whole
    /// or too large.
    #[cfg(feature = "front-end")]
    #[doc(hidden)]
    pub fn write_i64s(&self, all: &mut [i64]) -> bool {
        let is_written = match &self.keys {
            Keys::U16(keys) => self.scale.write_i64s(keys, all),
            Keys::U32(keys) => self.scale.write_i64s(keys, all),
            Keys::U64(keys) => self.scale.write_i64s(keys, all),
            _ => false,
        };
        let whole = |cost: Option<Cost>| cost.map_or(Some(-1), |it| it.to_u64()?.try_into().ok());
        let mut slots = all.iter_mut().zip(self.iter().map(whole));
        is_written || slots.all(|(slot, cost)| cost.map(|cost| *slot = cost).is_some())
    }

    /// The greatest cost of a cell within reach, unless there was no start.
    pub fn max(&self) -> Option<Cost> {
        fn greatest<K: Ord + for<'a> TryFrom<&'a BigUint> + Copy + Into<BigUint>>(
            keys: &[K],
            limit: &BigUint,
        ) -> Option<BigUint> {
            let limit = K::try_from(limit).ok()?;
            keys.iter().filter(|&&key| key < limit).max().map(|&key| key.into())
        }
        let limit = &self.scale.limit;
        let key = match &self.keys {
            Keys::U16(keys) => greatest(keys, limit),
            Keys::U32(keys) => greatest(keys, limit),
            Keys::U64(keys) => greatest(keys, limit),
            Keys::U128(keys) => greatest(keys, limit),
            Keys::Big(keys) => keys.iter().filter(|&key| key < limit).max().cloned(),
            Keys::Parts(_) => return self.max_of_parts(),
        };
        key.map(|key| self.scale.cost(key))
    }

    /// Floats pick out the few cells whose exact costs are worth comparing.
    fn max_of_parts(&self) -> Option<Cost> {
        let floats = self.to_f64s();
        let least = floats.iter().copied().fold(0.0, f64::max) * (1.0 - 8.0 * f64::EPSILON);
        (0..floats.len()).filter(|&at| floats[at] >= least).filter_map(|at| self.at(at)).max()
    }

    fn at(&self, index: usize) -> Option<Cost> {
        let key: BigUint = match &self.keys {
            Keys::U16(keys) => keys[index].into(),
            Keys::U32(keys) => keys[index].into(),
            Keys::U64(keys) => keys[index].into(),
            Keys::U128(keys) => keys[index].into(),
            Keys::Big(keys) => keys[index].clone(),
            Keys::Parts(parts) => {
                let [plain, roots] = parts[index].map(BigUint::from);
                return (plain < self.scale.limit)
                    .then(|| Cost::new(plain, roots, self.scale.places));
            }
        };
        (key < self.scale.limit).then(|| self.scale.cost(key))
    }
}

impl fmt::Debug for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Field {}x{}", self.rows, self.cols)
    }
}
