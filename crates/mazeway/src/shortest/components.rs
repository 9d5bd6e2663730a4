//! Remembers the connected components that failed searches have flooded, so that none is flooded
//! in vain twice.
//!
//! Each open cell has a label, which is 0 until a search has failed in its component. Two cells
//! that a move joins always have the same label. A new wall cannot break that rule, though it may
//! leave two components with one label. A new passage merges the labels at its ends.

use std::sync::Arc;

use crate::model::{Cell, Grid, Limit};

/// The cells that a label may take in through new passages, for each piece that it began with.
/// More keeps a label through more changes, and lets them cost more than the search behind it did.
const GROWTH_PER_PIECE: u32 = 2;
/// The most cells that one new passage adds to a label. More would make that change slow.
const MOST_GROWTH_AT_ONCE: u32 = 1 << 14;

/// Changes leave labels unused. All are forgotten at one for so many cells: fewer would keep more
/// of them, in more memory.
const CELLS_PER_LABEL: usize = 4;

#[derive(Clone, Default)]
pub(super) struct Components(Option<Arc<Pieces>>);

/// The cells of each label as pieces of 64-cell words, with cells numbered in reading order.
#[derive(Clone)]
struct Pieces {
    /// For each word, the number of its latest piece, or 0.
    latest: Vec<u32>,
    /// Numbered from 1. No cell is in two, and empty ones are used again, so a word has at most 65.
    pieces: Vec<Piece>,
    labels: Vec<Label>,
}

#[derive(Clone)]
struct Piece {
    cells: u64,
    label: u32,
    /// The number of the same word's previous piece, or 0.
    earlier: u32,
}

/// A node of a union-find forest, in which label 0 is always a root.
#[derive(Clone)]
struct Label {
    parent: u32,
    /// A bound on the depth of its tree.
    rank: u8,
    /// The cells that it may still take in.
    growth: u32,
}

/// The component that is being added.
pub(super) struct NewComponent<'a> {
    known: &'a mut Pieces,
    label: u32,
    /// Whether its cells may be in pieces already, which takes a change of walls.
    is_relabelled: bool,
}

impl Components {
    /// Whether the cells are known to have no route between them.
    #[inline]
    pub(super) fn separate(&self, a: usize, b: usize) -> bool {
        self.0.as_ref().is_some_and(|known| {
            let (a, b) = (known.written(a), known.written(b));
            a != b && known.root(a) != known.root(b)
        })
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    /// Has `fill` list a component, on a grid whose walls may have changed since the last. Part of
    /// a component would separate cells that are joined, so all is forgotten if `fill` is stopped.
    pub(super) fn add(
        &mut self,
        grid: &Grid,
        has_changed: bool,
        fill: impl FnOnce(&mut NewComponent) -> Result<(), Limit>,
    ) -> Result<(), Limit> {
        let is_kept = |known: &Arc<Pieces>| {
            !has_changed || known.labels.len() <= grid.cells() / CELLS_PER_LABEL
        };
        let mut shared = self.0.take().filter(is_kept).unwrap_or_else(|| {
            let latest = vec![0; grid.cells().div_ceil(64)];
            let labels = vec![Label { parent: 0, rank: u8::MAX, growth: 0 }];
            Arc::new(Pieces { latest, pieces: Vec::new(), labels })
        });
        let known = Arc::make_mut(&mut shared);
        let (label, before) = (known.labels.len() as u32, known.pieces.len());
        known.labels.push(Label { parent: label, rank: 0, growth: 0 });
        let is_relabelled = has_changed && before > 0;
        fill(&mut NewComponent { known, label, is_relabelled })?;
        known.labels[label as usize].growth +=
            (known.pieces.len() - before) as u32 * GROWTH_PER_PIECE;
        self.0 = Some(shared);
        Ok(())
    }

    /// Takes note that `cell` of `grid` has gained `exits`. If it `was_blocked`, it had no label.
    #[inline]
    pub(super) fn join(&mut self, grid: &Grid, cell: Cell, exits: u8, was_blocked: bool) {
        let Some(shared) = &mut self.0 else { return };
        let index = grid.index(cell);
        let written = shared.written(index);
        if beyond(grid, index, exits).all(|next| shared.written(next) == written) {
            return;
        }
        let known = Arc::make_mut(shared);
        if was_blocked {
            let label = beyond(grid, index, exits).map(|next| known.label(next)).max();
            known.relabel(index / 64, 1 << (index % 64), label.unwrap_or(0));
        }
        for next in beyond(grid, index, exits) {
            match [index, next].map(|cell| known.label(cell)) {
                [0, 0] => {}
                [label, 0] => known.extend(grid, next, label),
                [0, label] => known.extend(grid, index, label),
                [a, b] => known.merge(a, b),
            }
        }
    }
}

impl Pieces {
    fn label(&self, cell: usize) -> u32 {
        self.root(self.written(cell))
    }

    /// The label in the cell's piece, which may have been merged into another since.
    #[inline]
    fn written(&self, cell: usize) -> u32 {
        let mut number = self.latest[cell / 64];
        while let Some(piece) = self.pieces.get((number as usize).wrapping_sub(1)) {
            if piece.cells >> (cell % 64) & 1 != 0 {
                return piece.label;
            }
            number = piece.earlier;
        }
        0
    }

    fn root(&self, mut label: u32) -> u32 {
        while self.labels[label as usize].parent != label {
            label = self.labels[label as usize].parent;
        }
        label
    }

    /// Both are roots.
    fn merge(&mut self, a: u32, b: u32) {
        if let Ok(mut pair) = self.labels.get_disjoint_mut([a as usize, b as usize]) {
            pair.sort_by_key(|label| label.rank);
            let [child, root] = pair;
            child.parent = root.parent;
            root.rank = root.rank.max(child.rank + 1);
            root.growth = root.growth.saturating_add(child.growth);
        }
    }

    /// Gives `label` to the cells of label 0 that `cell` can reach. If they are too many, it is
    /// merged into 0 instead.
    fn extend(&mut self, grid: &Grid, cell: usize, label: u32) {
        let allowed = self.labels[label as usize].growth.min(MOST_GROWTH_AT_ONCE);
        let (mut waiting, mut taken) = (vec![cell], 0);
        while let Some(cell) = waiting.pop() {
            if self.label(cell) != 0 {
                continue;
            } else if taken == allowed {
                return self.merge(label, 0);
            }
            taken += 1;
            self.relabel(cell / 64, 1 << (cell % 64), label);
            waiting.extend(beyond(grid, cell, grid.exits(cell)));
        }
        self.labels[label as usize].growth -= taken;
    }

    /// Moves `cells` of `word` to `label`, from whichever pieces have them. Gives whether that
    /// took a piece that had been emptied.
    fn relabel(&mut self, word: usize, cells: u64, label: u32) -> bool {
        let (mut number, mut own, mut empty) = (self.latest[word], None, None);
        while let Some(index) = (number as usize).checked_sub(1) {
            let piece = &mut self.pieces[index];
            piece.cells &= !cells;
            if piece.label == label {
                own = Some(index);
            } else if piece.cells == 0 {
                empty = Some(index);
            }
            number = piece.earlier;
        }
        match own.or(empty).map(|index| &mut self.pieces[index]) {
            Some(piece) => (piece.cells, piece.label) = (piece.cells | cells, label),
            None => self.push(word, cells, label),
        }
        own.is_none() && empty.is_some()
    }

    #[inline]
    fn push(&mut self, word: usize, cells: u64, label: u32) {
        self.pieces.push(Piece { cells, label, earlier: self.latest[word] });
        self.latest[word] = self.pieces.len() as u32;
    }
}

impl NewComponent<'_> {
    /// Adds cell `first + i` for each bit `i` of `cells`.
    #[inline]
    pub(super) fn add(&mut self, first: usize, cells: u64) {
        let spread = u128::from(cells) << (first % 64);
        self.add_to_word(first / 64, spread as u64);
        self.add_to_word(first / 64 + 1, (spread >> 64) as u64);
    }

    #[inline]
    fn add_to_word(&mut self, word: usize, cells: u64) {
        let Self { known, label, is_relabelled } = self;
        if cells == 0 {
            return;
        } else if *is_relabelled {
            let is_reused = known.relabel(word, cells, *label);
            known.labels[*label as usize].growth += u32::from(is_reused) * GROWTH_PER_PIECE;
            return;
        }
        match known.pieces.get_mut((known.latest[word] as usize).wrapping_sub(1)) {
            Some(piece) if piece.label == *label => piece.cells |= cells,
            _ => known.push(word, cells, *label),
        }
    }
}

/// The cells that `exits` of cell `index` lead to.
#[inline]
fn beyond(grid: &Grid, index: usize, exits: u8) -> impl Iterator<Item = usize> {
    let offsets = grid.offsets();
    let ways = (0..4).filter(move |way| exits >> way & 1 != 0);
    ways.map(move |way| index.wrapping_add_signed(offsets[way]))
}
