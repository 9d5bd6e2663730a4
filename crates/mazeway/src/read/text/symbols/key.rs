//! A meaning for each symbol of a tallied table.

use std::sync::Arc;

use crate::Grid;
use crate::planner::Weight;
use crate::read::costs::Costs;
use crate::read::options::Setting;
use crate::read::reading::{Marks, Reading};
use crate::read::scan::Source;
use crate::read::text::legend::{Kind, Legend};
use crate::read::text::table::{Entry, Tally};

#[derive(Clone)]
pub(super) struct Key<'a> {
    pub(super) tally: &'a Tally<'a>,
    /// For each entry of the tally.
    pub(super) kinds: Vec<Kind>,
    /// The same, if the user gave any symbol a cost.
    costs: Option<Vec<Option<Weight>>>,
}

impl<'a> Key<'a> {
    pub(super) fn by(tally: &'a Tally<'a>, legend: &Legend) -> Self {
        let symbols = || tally.entries.iter().map(|entry| entry.symbol);
        let has_costs = !legend.options.terrain.is_empty();
        Self {
            tally,
            kinds: symbols().map(|symbol| legend.kind(symbol)).collect(),
            costs: has_costs.then(|| symbols().map(|symbol| legend.cost(symbol)).collect()),
        }
    }

    /// The entries that some cell has and that are of one of `kinds`, each with its index.
    pub(super) fn among(&self, kinds: &[Kind]) -> Vec<(usize, &'a Entry<'a>)> {
        self.tally.used().filter(|&(index, _)| kinds.contains(&self.kinds[index])).collect()
    }

    pub(super) fn cells(&self, kinds: &[Kind]) -> usize {
        self.among(kinds).iter().map(|(_, entry)| entry.count).sum()
    }

    pub(super) fn symbols(&self, kind: Kind) -> Vec<&'a str> {
        self.among(&[kind]).iter().map(|(_, entry)| entry.symbol).collect()
    }

    /// Whatever is no wall is open.
    pub(super) fn reading(&self, source: Source) -> Reading {
        let Tally { rows, cols, cells, entries, .. } = self.tally;
        let open = self.tally.cells_where(|index| self.kinds[index] != Kind::Wall);
        let grid = Grid::from_open(*rows, *cols, open);
        let mut marks = Marks::default();
        let marked =
            self.tally.cells_where(|at| matches!(self.kinds[at], Kind::Start | Kind::Goal));
        for at in marked.ones() {
            let index = usize::from(cells[at]);
            marks.add(self.kinds[index], grid.cell(at), source, entries[index].symbol);
        }
        marks.costs = self.costs.as_ref().map(|by_entry| {
            let mut costs = Costs::new(cells.len());
            for (at, &index) in cells.iter().enumerate() {
                by_entry[usize::from(index)].into_iter().for_each(|cost| costs.set(at, cost));
            }
            Arc::new(costs)
        });
        Reading { grid, marks, doors: None, notes: Vec::new() }
    }

    /// The options that say the same, besides those that the legend already has.
    pub(super) fn settings(&self, legend: &Legend) -> Vec<Setting> {
        let mut settings = Vec::new();
        let by_kind: [(Kind, fn(_) -> _); 3] = [
            (Kind::Wall, Setting::Wall),
            (Kind::Start, Setting::Start),
            (Kind::Goal, Setting::Goal),
        ];
        for (kind, setting) in by_kind {
            let usual = self.tally.used().filter(|(_, entry)| legend.kind(entry.symbol) == kind);
            let mut symbols = self.symbols(kind);
            if kind == Kind::Wall || !usual.map(|(_, entry)| entry.symbol).eq(symbols.clone()) {
                symbols.retain(|symbol| legend.named(symbol).is_none());
                symbols.truncate(if kind == Kind::Wall { usize::MAX } else { 1 });
                settings.extend(symbols.into_iter().map(|symbol| setting(Some(symbol.into()))));
            }
        }
        settings
    }
}
