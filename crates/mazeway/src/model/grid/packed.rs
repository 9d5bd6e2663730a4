//! A grid from an array of bytes, and a grid as bytes that keep all of it, walls out of sight too.

use std::sync::Arc;

use fearless_simd::{Level, dispatch, prelude::*, u8x64};

use super::{Grid, Planes};
use crate::model::{Bits, Error};

impl Grid {
    /// A grid with a byte for each cell in reading order. Any but 0 is a wall if `marks_walls`, and
    /// otherwise open.
    pub(crate) fn from_flags(
        rows: usize,
        cols: usize,
        flags: &[u8],
        marks_walls: bool,
    ) -> Result<Self, Error> {
        if Self::checked_cells(rows, cols)? != flags.len() {
            return Err(Error::Size { rows, cols });
        }
        let flip = if marks_walls { 0 } else { u64::MAX };
        let open = dispatch!(Level::new(), simd => zeros_among(simd, flags, flip));
        Ok(Self::from_open(rows, cols, open))
    }

    /// Planes of a bit a cell, lowest bit first, each padded to whole bytes: the open cells; then
    /// either the water, or the walls to the right and the walls below, or nothing.
    pub(crate) fn packed(&self) -> Vec<u8> {
        let Planes { cols, open, right, down, thin_walls, unseen, .. } = &*self.0;
        let walls = |plane: usize, moves: &Bits, step: usize| {
            Bits::from_words(self.cells(), |at| {
                let are_open = open.window(at) & open.window(at + step);
                let hidden = unseen.walls.as_ref().map_or(0, |walls| walls[plane].window(at));
                are_open & !moves.window(at) | hidden & !are_open
            })
        };
        let more = match &unseen.shores {
            Some(shores) => vec![shores.water.clone()],
            None if *thin_walls == 0 && unseen.walls.is_none() => Vec::new(),
            None => vec![walls(0, right, 1), walls(1, down, *cols)],
        };
        let (mut bytes, length) = (Vec::new(), self.cells().div_ceil(8));
        for plane in [open].into_iter().chain(&more) {
            bytes.extend((0..).flat_map(|word| plane.word(word).to_le_bytes()).take(length));
        }
        bytes
    }

    /// The reverse of [`Grid::packed`], unless the bytes do not suit the size.
    pub(crate) fn unpacked(rows: usize, cols: usize, bytes: &[u8]) -> Option<Self> {
        let cells = Self::checked_cells(rows, cols).ok()?;
        let planes = bytes.chunks_exact(cells.div_ceil(8));
        if !planes.remainder().is_empty() || planes.len() > 3 {
            return None;
        }
        let bits = |plane: &[u8]| {
            Bits::from_words(cells, |at| {
                let word = plane[at / 8..].iter().take(8).rev();
                word.fold(0, |word, &byte| word << 8 | u64::from(byte))
            })
        };
        match &Vec::from_iter(planes.map(bits))[..] {
            [open] => Some(Self::from_open(rows, cols, open.clone())),
            [open, water] => {
                let either = Bits::from_words(cells, |at| open.window(at) | water.window(at));
                let dry = Bits::from_words(cells, |at| !water.window(at));
                let mut grid = Self::from_open(rows, cols, either).with_shores(&dry);
                for index in water.ones().filter(|&index| !open.get(index)) {
                    grid.set_wall(grid.cell(index), true);
                }
                Some(grid)
            }
            [open, right, below] => {
                let blocks = Self::from_open(rows, cols, open.clone());
                let mut grid = blocks.with_wall_words(|at| right.window(at), |at| below.window(at));
                Arc::make_mut(&mut grid.0).unseen.walls =
                    Some(Box::new([right.clone(), below.clone()]));
                Some(grid)
            }
            _ => None,
        }
    }
}

/// A bit for each byte that is 0, and then each word is flipped by `flip`.
#[inline(always)]
fn zeros_among<S: Simd>(simd: S, bytes: &[u8], flip: u64) -> Bits {
    let (words, rest) = bytes.as_chunks::<64>();
    let mut bits = Bits::zeros(bytes.len());
    for (index, word) in words.iter().enumerate() {
        bits.set_window(64 * index, u8x64::from_slice(simd, word).simd_eq(0).to_bitmask() ^ flip);
    }
    let last =
        rest.iter().rev().fold(0, |word, &byte| word << 1 | (u64::from(byte == 0) ^ flip & 1));
    bits.set_window(64 * words.len(), last);
    bits
}
