//! Turns exact costs into integer *keys*, which is all that the engines add and compare.
//!
//! Three factors, each only where it is needed, make every move a whole number:
//!
//! - A power of ten takes away the decimal places.
//! - √2 becomes `p / q`, a convergent of its continued fraction (`p² - 2q² = ±1`). No fraction with
//!   a denominator below `q` lies between the two. So for totals below `p`, the keys `a·q + b·p`
//!   are in the order of `a + b·√2`, and `b` is `key / p` modulo `q`.
//! - For the fewest turns, all is multiplied by more than a route can have, and a turn adds 1.
//!
//! So keys are exact up to a *limit*. A search that ends beyond it must be redone with wider keys.

use std::f64::consts::SQRT_2;
use std::ops::{Add, Mul, Shr};

use fearless_simd::{Level, dispatch};
use num_bigint::BigUint;

use super::decimals::Decimals;
use super::weight::power_of_ten;
use super::weights::Weights;
use super::{Cost, Movement};

/// An unsigned integer. Its user sees to it that no sum or product overflows.
pub(super) trait Key:
    Clone
    + Default
    + Ord
    + From<u64>
    + Add<Output = Self>
    + Mul<Output = Self>
    + Shr<u64, Output = Self>
    + Into<BigUint>
{
    /// `number`, or the largest key if that does not fit.
    fn of(number: &BigUint) -> Self;
}

impl Key for u64 {
    fn of(number: &BigUint) -> Self {
        number.try_into().unwrap_or(Self::MAX)
    }
}

impl Key for u128 {
    fn of(number: &BigUint) -> Self {
        number.try_into().unwrap_or(Self::MAX)
    }
}

impl Key for BigUint {
    fn of(number: &BigUint) -> Self {
        number.clone()
    }
}

/// What moves add to a key, and what keys stand for.
#[derive(Clone, Debug)]
pub(super) struct Scale {
    /// For each unit of the cost of the cell entered.
    pub(super) straight: BigUint,
    /// Likewise, or 0 if there are no diagonal moves.
    pub(super) diagonal: BigUint,
    pub(super) turn: BigUint,
    /// Keys below this are exact.
    pub(super) limit: BigUint,
    pub(super) places: u32,
    /// `p` and `q`, if a diagonal move costs √2.
    root: Option<(BigUint, BigUint)>,
    /// More than the turns of any route below the limit, or 1 if they are not counted.
    per_unit: u32,
}

impl Scale {
    /// A scale whose limit is beyond every route through so many `cells`, with A*'s estimate.
    pub(super) fn covering(weights: &Weights, movement: Movement, cells: usize) -> Self {
        let scale = Self::covering_parts(weights, movement, cells);
        let reach = scale.limit.clone();
        let mut root = (BigUint::from(3u8), BigUint::from(2u8));
        while movement.has_root() && root.0 < reach {
            root = (&root.0 + &root.1 * 2u8, root.0 + root.1);
        }
        scale.up_to(reach, movement, root, cells as u32)
    }

    /// The same by the first factor alone, for a search that keeps the part of √2 apart.
    pub(super) fn covering_parts(weights: &Weights, movement: Movement, cells: usize) -> Self {
        let scale = Self::decimal(weights, movement);
        let dearest = &weights.most * (&scale.straight + &scale.diagonal) * 2u8 + &scale.turn;
        Self { limit: dearest * (2 * cells + 2), ..scale }
    }

    /// The scale that reaches furthest with keys up to `largest`.
    pub(super) fn within(
        weights: &Weights,
        movement: Movement,
        cells: usize,
        largest: u64,
    ) -> Self {
        let scale = Self::decimal(weights, movement);
        let (mut reach, mut per_unit, (mut p, mut q)) = (largest, 1, (1u64, 1u64));
        if movement.fewest_turns {
            let factor = if movement.has_diagonals() { &scale.diagonal } else { &scale.straight };
            let cheapest = u64::of(&(&weights.least * factor.min(&scale.straight)));
            per_unit = (largest / cheapest).isqrt().clamp(1, cells as u64);
            reach /= per_unit;
            if per_unit < cells as u64 {
                reach = reach.min(per_unit.saturating_mul(cheapest));
            }
        }
        if movement.has_root() {
            while (p + 2 * q).checked_mul(p + q).is_some_and(|product| product <= reach) {
                (p, q) = (p + 2 * q, p + q);
            }
            reach = p;
        }
        scale.up_to(reach.into(), movement, (p.into(), q.into()), per_unit as u32)
    }

    /// A scale for keys that are only compared, and stand for nothing.
    pub(super) fn rough(straight: BigUint, diagonal: BigUint, turn: BigUint) -> Self {
        Self { straight, diagonal, turn, limit: BigUint::ZERO, places: 0, root: None, per_unit: 1 }
    }

    pub(super) fn with_limit(&self, limit: u64) -> Self {
        Self { limit: limit.into(), ..self.clone() }
    }

    /// The first factor alone. A diagonal move of √2 is still like a straight one.
    fn decimal(weights: &Weights, movement: Movement) -> Self {
        let factor = movement.diagonal_cost.filter(|_| movement.has_diagonals());
        let of_moves = weights.places + factor.map_or(0, |factor| factor.places());
        let places = of_moves.max(movement.turn_cost.map_or(0, |turn| turn.places()));
        let straight = power_of_ten(places - weights.places);
        let diagonal = match factor {
            Some(factor) => factor.scaled(places - weights.places),
            None if movement.has_diagonals() => straight.clone(),
            None => BigUint::ZERO,
        };
        let turn = movement.turn_cost.map_or(BigUint::ZERO, |turn| turn.scaled(places));
        Self { places, ..Self::rough(straight, diagonal, turn) }
    }

    /// Applies the other two factors, which were chosen for totals below `reach`.
    fn up_to(
        mut self,
        reach: BigUint,
        movement: Movement,
        root: (BigUint, BigUint),
        turns: u32,
    ) -> Self {
        self.limit = reach;
        if movement.has_root() {
            self.diagonal *= &root.0;
            for part in [&mut self.straight, &mut self.turn, &mut self.limit] {
                *part *= &root.1;
            }
            self.root = Some(root);
        }
        if movement.fewest_turns {
            for part in [&mut self.straight, &mut self.diagonal, &mut self.turn, &mut self.limit] {
                *part *= turns;
            }
            self.turn += 1u8;
            self.per_unit = turns;
        }
        self
    }

    /// What a key below the limit stands for.
    pub(super) fn cost(&self, key: impl Into<BigUint>) -> Cost {
        let mut key: BigUint = key.into();
        if self.per_unit > 1 {
            key /= self.per_unit;
        }
        let small = self.small_root().zip(u64::try_from(&key).ok());
        match (small.map(|(root, key)| split(key, root)), &self.root) {
            (Some((plain, roots)), _) => Cost::new(plain.into(), roots.into(), self.places),
            (None, None) => Cost::new(key, BigUint::ZERO, self.places),
            (None, Some((p, q))) => {
                // p² is ±1 modulo q, so p³ is the inverse of p.
                let roots = &key * p.pow(3) % q;
                Cost::new((key - &roots * p) / q, roots, self.places)
            }
        }
    }

    /// [`Cost::to_f64`] of what each key stands for, or -1 from the limit on. No key counts turns.
    pub(super) fn write_f64s<K: Copy + Into<u64>>(&self, keys: &[K], all: &mut [f64]) {
        let limit = u64::of(&self.limit);
        // A power of ten this small and a part of 32 bits are exact as floats.
        let is_exact = self.places == 0 || self.places <= 15 && size_of::<K>() <= 4;
        let unit = 10u64.pow(self.places.min(15)) as f64;
        match (&self.root, self.small_root()) {
            (None, _) if self.places == 0 => write_each(keys, limit, all, |key| key as f64),
            (None, _) if is_exact => write_each(keys, limit, all, |key| key as f64 / unit),
            (None, _) => {
                let decimals = Decimals::new(self.places);
                write_each(keys, limit, all, |key| decimals.nearest(key.into()));
            }
            (_, Some(root)) if is_exact => write_each(keys, limit, all, |key| {
                let (plain, roots) = split(key, root);
                plain as f64 / unit + roots as f64 / unit * SQRT_2
            }),
            _ => write_each(keys, limit, all, |key| self.cost(key).to_f64()),
        }
    }

    /// The same for totals of 128 bits, each given as its key and a part of √2 that was kept apart.
    pub(super) fn write_wide_f64s(&self, totals: impl Iterator<Item = [u128; 2]>, all: &mut [f64]) {
        let (limit, decimals) = (u128::of(&self.limit), Decimals::new(self.places));
        for (slot, [key, roots]) in all.iter_mut().zip(totals) {
            *slot = match self.root {
                _ if key >= limit => -1.0,
                None => decimals.nearest(key) + decimals.nearest(roots) * SQRT_2,
                Some(_) => self.cost(key).to_f64(),
            };
        }
    }

    /// [`Scale::write_f64s`] with integers, if keys are the costs and all fit. It tells whether so.
    #[cfg(feature = "front-end")]
    pub(super) fn write_i64s<K: Copy + Into<u64>>(&self, keys: &[K], all: &mut [i64]) -> bool {
        let limit = u64::of(&self.limit);
        let is_plain = self.root.is_none() && self.places == 0 && i64::try_from(limit).is_ok();
        if is_plain {
            write_each(keys, limit, all, |key| key as i64);
        }
        is_plain
    }

    /// `p` and `q`, if they are small enough for [`split`].
    fn small_root(&self) -> Option<[u64; 2]> {
        let (p, q) = self.root.as_ref()?;
        Some([u32::try_from(p).ok()?, u32::try_from(q).ok()?].map(u64::from))
    }
}

/// What `to` makes of each key, or -1 from the `limit` on.
fn write_each<K: Copy + Into<u64>, T: From<i8>>(
    keys: &[K],
    limit: u64,
    all: &mut [T],
    to: impl Fn(u64) -> T,
) {
    dispatch!(Level::new(), _ => for (slot, &key) in all.iter_mut().zip(keys) {
        *slot = if key.into() < limit { to(key.into()) } else { T::from(-1) };
    });
}

/// `a` and `b` of the key `a·q + b·p`.
#[inline]
fn split(key: u64, [p, q]: [u64; 2]) -> (u64, u64) {
    let inverse = if p * p > 2 * q * q { p - q } else { 2 * q - p };
    let roots = key % q * inverse % q;
    ((key - roots * p) / q, roots)
}
