//! A terrain's costs as numbers that keep all of them, those of shut cells too.

use std::sync::Arc;

use super::weights::Weights;
use super::{Error, Movement, Terrain, Weight};
use crate::model::Grid;

/// Eight bytes for each cell in reading order, of a little-endian `f64`; 0 if it never had a cost.
/// With them, the index and the cost of each cell whose whole cost no `f64` holds.
pub(crate) type PackedCosts = (Vec<u8>, Vec<(usize, u64)>);

impl Terrain {
    pub(crate) fn packed(&self) -> PackedCosts {
        let (mut bytes, mut wholes) = (Vec::with_capacity(8 * self.grid.cells()), Vec::new());
        for index in 0..self.grid.cells() {
            let weight = self.weights.weight(index);
            // An `f32` stands for its decimal, which is not that of the same value as an `f64`.
            let double = weight.as_double().unwrap_or_else(|| {
                let decimal = weight.decimal();
                let double = format!("{}e{}", decimal.digits, decimal.exponent).parse();
                let double: f64 = double.unwrap_or(f64::MAX);
                if decimal.exponent == 0 && double as u128 != decimal.digits.into() {
                    wholes.push((index, decimal.digits));
                }
                double
            });
            bytes.extend(double.to_le_bytes());
        }
        (bytes, wholes)
    }

    /// The reverse of [`Terrain::packed`]. It is `None` unless every open cell gets a cost.
    pub(crate) fn unpacked(
        grid: Grid,
        bytes: &[u8],
        wholes: &[(usize, u64)],
    ) -> Result<Option<Self>, Error> {
        let doubles = bytes.as_chunks().0.iter().map(|&bytes| f64::from_le_bytes(bytes));
        let mut costs = Vec::from_iter(doubles.map(Weight::from));
        if bytes.len() != 8 * grid.cells() || wholes.iter().any(|whole| whole.0 >= costs.len()) {
            return Ok(None);
        }
        wholes.iter().for_each(|&(index, cost)| costs[index] = cost.into());
        let (weights, priced) = Weights::new(&costs).map_err(|_| Error::Memory)?;
        let is_whole = grid.open_plane().ones().all(|index| priced.get(index));
        Ok(is_whole.then(|| Self { grid, weights: Arc::new(weights) }))
    }

    /// Whether no cell has had a cost with a fraction.
    pub(crate) fn has_whole_costs(&self) -> bool {
        self.weights.places == 0
    }
}

impl Movement {
    /// Whether whole costs of cells give whole totals.
    pub(crate) fn keeps_whole(&self) -> bool {
        self.turn_cost.is_none_or(|cost| cost.places() == 0)
            && (!self.has_diagonals() || self.diagonal_cost.is_some_and(|it| it.places() == 0))
    }
}
