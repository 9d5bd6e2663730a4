//! Turning a table into a grid of blocks, by a legend that is known beforehand.

use std::sync::Arc;

use crate::model::Bits;
use crate::read::costs::Costs;
use crate::read::error::ReadError;
use crate::read::reading::{Marks, Reading};
use crate::read::scan::Source;
use crate::read::text::legend::{Kind, Legend};
use crate::read::text::table::Sink;
use crate::{Cell, Grid};

/// Different symbols that are listed: more than any plain maze has.
const MAX_LISTED: usize = 16;
/// Stands for `█` in a narrowed row. No UTF-8 has this byte.
const BLOCK: u8 = 0xff;

/// Puts symbols on a grid that begins as all floor.
pub(crate) struct Painter<'a> {
    source: Source<'a>,
    legend: &'a Legend<'a>,
    rows: usize,
    cols: usize,
    walls: Bits,
    /// The kind of each byte that has been put as a symbol. Plain rows have no others.
    met: [Kind; 256],
    /// The different symbols so far.
    pub(crate) listed: Vec<&'a str>,
    /// A row in which each `█` has become one byte.
    narrowed: Vec<u8>,
    marks: Marks,
    costs: Option<Costs>,
}

impl<'a> Painter<'a> {
    pub(crate) fn new(source: Source<'a>, legend: &'a Legend<'a>) -> Self {
        let mut met = [Kind::Unknown; 256];
        met[usize::from(b' ')] = legend.kind(" ");
        let (walls, marks) = (Bits::zeros(0), Marks::default());
        let (listed, narrowed) = (Vec::new(), Vec::new());
        Self { source, legend, rows: 0, cols: 0, walls, met, listed, narrowed, marks, costs: None }
    }

    pub(crate) fn finish(self) -> Reading {
        let Self { rows, cols, walls, mut marks, costs, .. } = self;
        marks.costs = costs.map(Arc::new);
        let open = Bits::from_words(rows * cols, |at| !walls.window(at));
        drop(walls);
        Reading { grid: Grid::from_open(rows, cols, open), marks, doors: None, notes: Vec::new() }
    }

    fn meet(&mut self, symbol: &'a str, kind: Kind) {
        match symbol.as_bytes() {
            &[byte] => self.met[usize::from(byte)] = kind,
            _ if symbol == "█" => self.met[usize::from(BLOCK)] = kind,
            _ => {}
        }
        if kind != Kind::Blank && self.listed.len() < MAX_LISTED && !self.listed.contains(&symbol) {
            self.listed.push(symbol);
        }
    }
}

impl<'a, 'b: 'a> Sink<'b> for Painter<'a> {
    fn begin(&mut self, rows: usize, cols: usize) {
        (self.rows, self.cols, self.walls) = (rows, cols, Bits::zeros(rows * cols));
        self.costs = (!self.legend.options.terrain.is_empty()).then(|| Costs::new(rows * cols));
    }

    #[inline]
    fn put(&mut self, cell: Cell, kind: Kind, symbol: &'b str) -> Result<(), ReadError> {
        self.walls.set(cell.row * self.cols + cell.col, kind == Kind::Wall);
        if !matches!(symbol.as_bytes(), &[byte] if self.met[usize::from(byte)] == kind) {
            self.meet(symbol, kind);
        }
        match kind {
            Kind::Floor | Kind::Wall | Kind::Blank => return Ok(()),
            Kind::Costly => {}
            Kind::Unknown => return Err(self.legend.unknown(self.source, symbol)),
            Kind::Start | Kind::Goal => self.marks.add(kind, cell, self.source, symbol),
        }
        if let Some(costs) = &mut self.costs
            // A trimmed blank has no symbol.
            && let Some(cost) = self.legend.cost(if symbol.is_empty() { " " } else { symbol })
        {
            costs.set(cell.row * self.cols + cell.col, cost);
        }
        Ok(())
    }

    /// Nearly all rows of a large maze are plain: walls and floor alone, in symbols met before.
    fn put_plain_row(&mut self, row: usize, text: &str, separator: &str, blank: Kind) -> bool {
        let mut bytes = text.as_bytes();
        if self.met[usize::from(BLOCK)] != Kind::Unknown && !text.is_ascii() {
            narrow(bytes, &mut self.narrowed);
            bytes = &self.narrowed;
        }
        let stride = separator.len() + 1;
        let cells = bytes.len().div_ceil(stride);
        let is_separated = separator.bytes().enumerate().all(|(at, expected)| {
            bytes.iter().skip(at + 1).step_by(stride).all(|&byte| byte == expected)
        });
        if !is_separated || cells > self.cols || cells < self.cols && blank != Kind::Floor {
            return false;
        }
        let bit = |kind: Kind| 1 << kind as u8;
        let plain = bit(Kind::Wall)
            | bit(Kind::Floor)
            | if blank == Kind::Floor { bit(Kind::Blank) } else { 0 };
        for (index, chunk) in bytes.chunks(64 * stride).enumerate() {
            let (mut walls, mut seen) = (0, 0_u8);
            for (at, &byte) in chunk.iter().step_by(stride).enumerate() {
                let kind = self.met[usize::from(byte)];
                walls |= u64::from(kind == Kind::Wall) << at;
                seen |= bit(kind);
            }
            if seen & !plain != 0 {
                return false;
            }
            self.walls.set_window(row * self.cols + index * 64, walls);
        }
        true
    }
}

/// Copies `bytes` with [`BLOCK`] for each `█`, without a branch that a random maze would defeat.
fn narrow(bytes: &[u8], narrowed: &mut Vec<u8>) {
    const BLOCK_IN_UTF8: u32 = 0xe2_96_88;
    narrowed.resize(bytes.len(), 0);
    let (mut length, mut last_three) = (0, 0);
    for &byte in bytes {
        last_three = (last_three << 8 | u32::from(byte)) & 0xff_ff_ff;
        let is_block = last_three == BLOCK_IN_UTF8;
        length -= 2 * usize::from(is_block);
        narrowed[length] = std::hint::select_unpredictable(is_block, BLOCK, byte);
        length += 1;
    }
    narrowed.truncate(length);
}
