//! Each engine alone against plain breadth-first search, whether or not it would be chosen.

mod batch;
mod changes;
mod corridors;
mod sharing;
mod stopping;

use std::sync::Arc;

use fearless_simd::Level;

use super::choice::{Chosen, choose};
use super::{components::Components, shared::Shared, trace, unlimited, wavefront};
use super::{doors::Doors, engine::Engine, queue::Queue, slabs::Slabs, tiles::Tiles};
use crate::generate::{self, Kind};
use crate::model::{Cell, Grid};
use crate::oracle::{Case, Dice, neighbours, open_cells};

const SIDES: [usize; 19] = [1, 2, 3, 7, 8, 9, 16, 20, 21, 31, 32, 33, 39, 40, 43, 44, 63, 64, 65];

/// Grids of every pair of sides, with walls from none to so many that most cells are apart.
fn grids(thin: usize) -> impl Iterator<Item = Grid> {
    let shapes = SIDES.into_iter().flat_map(|rows| SIDES.map(|cols| (rows, cols)));
    let shapes = shapes.chain([(1, 300), (300, 1), (5, 128), (129, 130)]);
    shapes.zip(0..).flat_map(move |((rows, cols), seed)| {
        let mut dice = Dice(seed);
        let blocked = [0, 3, 10, 20][dice.below(4)];
        let [light, heavy] = [blocked, 30 + blocked]
            .map(|blocked| Case::random(&mut dice, rows, cols, blocked, thin).grid);
        [light, heavy, barred(&mut dice, rows, cols)]
    })
}

/// Long walls in both directions, which make tall slabs and long detours.
fn barred(dice: &mut Dice, rows: usize, cols: usize) -> Grid {
    let mut open = vec![vec![true; cols]; rows];
    for _ in 0..(rows + cols) / 4 {
        let (mut row, mut col) = (dice.below(rows), dice.below(cols));
        let (down, right) = [(0, 1), (1, 0), (1, 1), (1, cols - 1)][dice.below(4)];
        for _ in 0..dice.below(rows.min(cols)) {
            open[row][col] = false;
            (row, col) = ((row + down) % rows, (col + right) % cols);
        }
    }
    open[0][0] = true;
    Grid::from_fn(rows, cols, |cell| open[cell.row][cell.col]).unwrap()
}

/// Questions with different ends, the first between the two farthest in reading order.
fn cases(grid: &Grid, count: usize) -> Vec<Case> {
    let open = open_cells(grid);
    let mut dice = Dice(open.len() as u64);
    let random = (1..count).map(|_| [(); 2].map(|()| open[dice.below(open.len())]));
    let ends = [[open[0], open[open.len() - 1]]].into_iter().chain(random);
    ends.filter(|[from, to]| from != to)
        .map(|[from, to]| Case { grid: grid.clone(), from, to })
        .collect()
}

/// Many questions on one engine, with the components that it reports.
fn assert_engine(grid: &Grid, mut engine: impl Engine) {
    let mut components = Components::default();
    for case in cases(grid, 12) {
        let (from, to) = (grid.index(case.from), grid.index(case.to));
        let distance = case.distance();
        assert_eq!(
            unlimited(|poller| engine.search(case.from, case.to, poller)),
            distance,
            "{case:?}"
        );
        if let Some(moves) = distance {
            let route = unlimited(|poller| trace(&mut engine, case.from, case.to, moves, poller));
            assert_eq!(route.check(grid, case.to, distance), Ok(()), "{case:?}");
        } else if !components.separate(from, to) {
            unlimited(|poller| {
                components.add(grid, false, |new| engine.report_reached(new, poller))
            });
        }
        assert_eq!(components.separate(from, to), distance.is_none(), "{case:?}");
    }
}

fn divide(grid: &Grid, most_parts: usize) -> Option<Slabs> {
    unlimited(|poller| Slabs::new(grid, most_parts, poller))
}

fn chosen(grid: &Grid) -> Chosen {
    unlimited(|poller| choose(grid, &Shared::new(), poller))
}

#[test]
fn queue_agrees_with_plain_search() {
    for grid in grids(0).chain(grids(25)) {
        assert_engine(&grid, unlimited(|poller| Queue::new(&grid, poller)));
    }
}

#[test]
fn tiles_agree_with_plain_search() {
    for grid in grids(0) {
        assert_engine(&grid, unlimited(|poller| Tiles::new(&grid, poller)));
    }
}

#[test]
fn doors_agree_with_plain_search() {
    for grid in grids(0) {
        let slabs = divide(&grid, usize::MAX).unwrap();
        assert_engine(&grid, Doors::new(Arc::new(slabs), grid.cols()));
    }
}

#[test]
fn wavefront_agrees_with_plain_search_at_every_instruction_level() {
    let best = Level::new();
    let mut levels = vec![Level::fallback(), best];
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    {
        levels.extend(best.as_sse2().map(Level::Sse2));
        levels.extend(best.as_sse4_2().map(Level::Sse4_2));
        levels.extend(best.as_avx2().map(Level::Avx2));
    }
    let winding = generate::maze(Kind::Perfect, 40, 43, 1).unwrap().grid().clone();
    for grid in grids(0).filter(wavefront::fits).chain([winding]) {
        for case in cases(&grid, 12) {
            let distance = case.distance();
            for &level in &levels {
                let found = wavefront::distance(level, &grid, case.from, case.to);
                assert_eq!(found, distance, "{level:?} {case:?}");
            }
        }
    }
}

#[test]
fn wavefront_makes_every_move_of_its_widest_grid() {
    let open = |cols| Grid::from_fn(40, cols, |_| true).unwrap();
    let grid = (1..=64).rev().map(open).find(wavefront::fits).unwrap();
    for from in open_cells(&grid) {
        for to in neighbours(&grid, from) {
            assert_eq!(wavefront::distance(Level::new(), &grid, from, to), Some(1), "{from} {to}");
        }
    }
}

#[test]
fn a_run_with_very_many_doors_gets_no_slabs() {
    let comb = |cols| Grid::from_fn(2, cols, |Cell { row, col }| row == 0 || col % 2 == 0).unwrap();
    assert!(divide(&comb(128), usize::MAX).is_some());
    assert!(divide(&comb(129), usize::MAX).is_none());
    assert!(divide(&comb(128), 128).is_none());
}

#[test]
fn each_kind_of_grid_gets_its_engine() {
    let perfect = generate::maze(Kind::Perfect, 501, 501, 1).unwrap();
    let scattered = |rows, blocked, thin| Case::random(&mut Dice(1), rows, 512, blocked, thin).grid;
    let halls = Grid::from_fn(500, 500, |cell| cell.row % 20 != 0 || cell.col % 100 < 3).unwrap();
    assert!(matches!(chosen(perfect.grid()), Chosen::Queue));
    assert!(matches!(chosen(&halls), Chosen::Doors(_)));
    assert!(matches!(chosen(&scattered(512, 0, 0)), Chosen::Doors(_)));
    assert!(matches!(chosen(&scattered(512, 10, 0)), Chosen::Tiles(_)));
    assert!(matches!(chosen(&scattered(512, 35, 0)), Chosen::Tiles(_)));
    assert!(matches!(chosen(&scattered(512, 0, 1)), Chosen::Queue));
    assert!(matches!(chosen(&scattered(2, 10, 0)), Chosen::Queue));
}
