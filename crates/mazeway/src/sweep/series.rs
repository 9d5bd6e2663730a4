//! Numbers of routes by length, and their product over blocks in series.

use std::collections::{BTreeMap, BTreeSet};

use num_bigint::BigUint;

use crate::model::{Claim, Limit, Meter};

/// What a term takes besides its digits: its share of the map, and the allocator's overhead.
const BYTES_PER_TERM: usize = 80;

/// The largest product of two numbers' sizes in bits that is multiplied without a poll.
const BITS_SQUARED_PER_POLL: u64 = 1 << 39;

/// Even the smallest product costs an allocation and a look-up, as if its factors had so many more
/// bits. Small products also miss the gain of fast multiplication, which is about this factor.
const OVERHEAD_BITS: u64 = 2048;
const SMALL_PRODUCT_FACTOR: u64 = 64;

/// Factors with so few terms are multiplied in a balanced tree, where long numbers gain from fast
/// multiplication. With more, the square of the terms outweighs that, and they go in one by one.
const FEW_TERMS: usize = 16;

/// A polynomial: for each length that occurs, how many routes have it.
pub(crate) struct Series {
    pub(crate) terms: BTreeMap<u64, BigUint>,
    bytes: usize,
    claim: Claim,
}

impl Series {
    /// No routes.
    pub(crate) fn new(meter: &Meter) -> Result<Self, Limit> {
        Ok(Self { terms: BTreeMap::new(), bytes: 0, claim: meter.claim(0)? })
    }

    /// One route.
    pub(crate) fn single(moves: u64, meter: &Meter) -> Result<Self, Limit> {
        let mut series = Self::new(meter)?;
        series.add(moves, 1_u32.into())?;
        Ok(series)
    }

    pub(super) fn add(&mut self, moves: u64, count: BigUint) -> Result<(), Limit> {
        if count == BigUint::ZERO {
            return Ok(());
        }
        let size = |count: &BigUint| match count.bits() {
            0 => 0,
            bits => BYTES_PER_TERM + bits as usize / 8,
        };
        let term = self.terms.entry(moves).or_default();
        self.bytes -= size(term);
        *term = std::mem::take(term) + count;
        self.bytes += size(term);
        self.claim.resize(self.bytes)
    }

    /// The same routes, each less so many `moves`.
    pub(crate) fn shortened(self, moves: u64) -> Self {
        Self {
            terms: self.terms.into_iter().map(|(length, n)| (length - moves, n)).collect(),
            ..self
        }
    }

    /// The same routes, all taken as having so many `moves`.
    pub(crate) fn all_at(self, moves: u64, meter: &Meter) -> Result<Self, Limit> {
        let mut series = Self::new(meter)?;
        series.add(moves, self.terms.values().sum())?;
        Ok(series)
    }

    /// Half of what the first two have more than the third, which is whole and not negative.
    pub(crate) fn half_excess(
        [first, second, third]: [&Self; 3],
        meter: &Meter,
    ) -> Result<Self, Limit> {
        let mut half = Self::new(meter)?;
        let lengths: BTreeSet<u64> =
            first.terms.keys().chain(second.terms.keys()).copied().collect();
        for moves in lengths {
            let [a, b, c] =
                [first, second, third].map(|it| it.terms.get(&moves).cloned().unwrap_or_default());
            half.add(moves, (a + b - c) >> 1)?;
        }
        Ok(half)
    }

    /// Adds the product of two series, each of its routes with `extra` moves, as far as `max_moves`.
    pub(crate) fn add_product(
        &mut self,
        [first, second]: [&Self; 2],
        extra: u64,
        max_moves: u64,
        meter: &Meter,
    ) -> Result<(), Limit> {
        let mut unpolled = 0;
        for (moves, count) in first.terms.iter().map(|(moves, count)| (moves + extra, count)) {
            for (more, factor) in
                second.terms.iter().take_while(|(more, _)| moves + *more <= max_moves)
            {
                unpolled += (count.bits() + OVERHEAD_BITS) * (factor.bits() + OVERHEAD_BITS);
                if unpolled > BITS_SQUARED_PER_POLL / SMALL_PRODUCT_FACTOR {
                    unpolled = 0;
                    meter.poll()?;
                }
                self.add(moves + more, multiply(count, factor, meter)?)?;
            }
        }
        Ok(())
    }

    /// The product, as far as `slack` moves past its shortest length.
    fn times(&self, other: &Self, slack: u64, meter: &Meter) -> Result<Self, Limit> {
        let mut product = Self::new(meter)?;
        let shortest = |series: &Self| series.terms.keys().next().copied().unwrap_or(0);
        product.add_product(
            [self, other],
            0,
            slack.saturating_add(shortest(self) + shortest(other)),
            meter,
        )?;
        Ok(product)
    }
}

/// `a * b`, in pieces small enough to poll between.
fn multiply(a: &BigUint, b: &BigUint, meter: &Meter) -> Result<BigUint, Limit> {
    if a.bits() * b.bits() <= BITS_SQUARED_PER_POLL {
        return Ok(a * b);
    }
    meter.poll()?;
    let (long, short) = if a.bits() < b.bits() { (b, a) } else { (a, b) };
    let half = long.bits() / 2;
    let high = long >> half;
    let low = long - (&high << half);
    Ok((multiply(&high, short, meter)? << half) + multiply(&low, short, meter)?)
}

/// The product of the series of one block after another.
pub(crate) struct Product<'a> {
    slack: u64,
    /// Partial products of [`FEW_TERMS`], each with its height in the tree. The heights fall.
    small: Vec<(u32, Series)>,
    /// The product of all other factors.
    large: Series,
    meter: &'a Meter,
}

impl<'a> Product<'a> {
    /// Lengths more than `slack` past the shortest are left out.
    pub(crate) fn new(slack: u64, meter: &'a Meter) -> Result<Self, Limit> {
        Ok(Self { slack, small: Vec::new(), large: Series::single(0, meter)?, meter })
    }

    pub(crate) fn multiply(&mut self, mut factor: Series) -> Result<(), Limit> {
        let mut height = 0;
        while factor.terms.len() <= FEW_TERMS {
            let Some((_, peer)) = self.small.pop_if(|(other, _)| *other <= height) else {
                self.small.push((height, factor));
                return Ok(());
            };
            factor = peer.times(&factor, self.slack, self.meter)?;
            height += 1;
        }
        self.large = self.large.times(&factor, self.slack, self.meter)?;
        Ok(())
    }

    pub(crate) fn finish(self) -> Result<Series, Limit> {
        let Self { slack, small, large, meter } = self;
        small
            .iter()
            .rev()
            .try_fold(large, |product, (_, factor)| product.times(factor, slack, meter))
    }
}
