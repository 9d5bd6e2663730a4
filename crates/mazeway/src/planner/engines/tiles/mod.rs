//! Costs, turns, diagonals and fields by sweeps of tiles in vector registers: the fast iterative
//! method of Jeong and Whitaker (2008), with tiles taken in A*'s order.
//!
//! Tiles overlap by one cell, so every move lies within a tile, and all that passes between two is
//! the keys of the cells that they share. `kernel` settles a tile, and `search` picks the next.

mod kernel;
mod lane;
mod search;
mod tables;
mod tiling;
mod transpose;

use super::flood::{Flood, Outcome, Plan};
use super::question::{Question, Work};
use crate::model::{Cell, Grid, Limit};
use crate::planner::field::Keys;
use lane::Lane;
pub(super) use search::Tiles;
use tiling::{Tiling, position};

impl<L: Lane<N>, const N: usize> Flood for Tiles<L, N> {
    fn largest(&self) -> u64 {
        L::NONE.into()
    }

    fn run(&mut self, question: &Question, plan: &Plan, work: &mut Work) -> Result<Outcome, Limit> {
        self.search(question, plan, work)
    }

    fn key(&self, cell: Cell, axis: usize) -> u64 {
        self.tiling.key(cell, axis).into()
    }

    fn take_keys(&mut self, grid: &Grid, plan: &Plan, work: &mut Work) -> Result<Keys, Limit> {
        let mut keys = work.room.vec(grid.cells() + N, self.tiling.bytes())?;
        let Tiling { size, planes, axes, .. } = &self.tiling;
        for row in 0..grid.rows() {
            work.poller.count(size[1])?;
            let tile_row = (row / (N - 1)).min(size[0] - 1);
            let line = row - tile_row * (N - 1);
            let end = keys.len() + grid.cols();
            keys.resize(end + N, L::NONE);
            let wanted = &mut keys[end - grid.cols()..];
            for tile_col in 0..size[1] {
                let Some(number) = self.tiling.number([tile_row, tile_col]) else { continue };
                let wanted = &mut wanted[tile_col * (N - 1)..][..N];
                wanted.copy_from_slice(&planes[number * axes].0[line]);
                for axis in (1..*axes).take_while(|_| plan.turn > 0) {
                    for (col, key) in wanted.iter_mut().enumerate() {
                        let (line, lane) = position(axis, line, col);
                        *key = planes[number * axes + axis].0[line][lane].min(*key);
                    }
                }
            }
            keys.truncate(end);
        }
        Ok(L::keys(keys))
    }
}
