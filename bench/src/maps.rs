//! Maps with queries: those of a folder of Moving AI files, or generated ones.

use std::path::Path;

use mazeway::generate::{self, Kind};
use mazeway::{Cell, Grid, Solver, read};
use rand_pcg::{Pcg32, rand_core::Rng};

use crate::routes::Ends;

const GENERATED_SIDE: usize = 512;
const GENERATED_QUERIES: usize = 1000;

pub struct Map {
    pub name: String,
    pub grid: Grid,
    pub queries: Vec<Ends>,
}

impl Map {
    /// The maps of `folder`, or without one, generated maps of eight kinds.
    pub fn all(folder: Option<&String>) -> Vec<Self> {
        folder.map_or_else(generated_maps, |folder| maps_in(Path::new(folder)))
    }

    /// About `count` of the queries, evenly spread.
    pub fn sample(&self, count: usize) -> Vec<Ends> {
        let step = self.queries.len().div_ceil(count);
        self.queries.iter().copied().skip(step / 2).step_by(step).collect()
    }
}

/// Every `NAME.map` with the queries of `NAME.scen` or `NAME.map.scen` whose ends are open.
fn maps_in(folder: &Path) -> Vec<Map> {
    let entries = folder.read_dir().expect("a folder, as an absolute path or from bench/");
    let mut paths = Vec::from_iter(entries.map(|entry| entry.unwrap().path()));
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "map"));
    paths.sort();
    assert!(!paths.is_empty(), "{} has no .map file", folder.display());
    let load = |path: &Path| {
        let (grid, _) = read::grid(&std::fs::read(path)?, &blocked())?;
        let scenario = std::fs::read(path.with_extension("scen"))
            .or_else(|_| std::fs::read(path.with_extension("map.scen")))?;
        let mut queries = read::queries(&scenario, &grid)
            .map(|query| query.map(|query| (query.from, query.to)))
            .collect::<Result<Vec<Ends>, _>>()?;
        queries.retain(|&(from, to)| grid.is_open(from) && grid.is_open(to));
        let name = path.file_stem().unwrap_or_default().display().to_string();
        Ok::<_, Box<dyn std::error::Error>>(Map { name, grid, queries })
    };
    paths.iter().map(|p| load(p).unwrap_or_else(|e| panic!("{}: {e}", p.display()))).collect()
}

fn generated_maps() -> Vec<Map> {
    // Each cell of a small maze may be blown up to a square of `scale` cells a side.
    let kinds = [
        ("10% walls", Kind::Random(0.1), 1),
        ("35% walls", Kind::Random(0.35), 1),
        ("city blocks", Kind::Random(0.3), 8),
        ("rooms", Kind::Rooms, 1),
        ("halls", Kind::Rooms, 4),
        ("braided maze", Kind::Braided, 1),
        ("perfect maze", Kind::Perfect, 1),
        ("wide maze", Kind::Perfect, 16),
    ];
    let make = |(name, kind, scale): (&str, Kind, usize)| {
        let small =
            generate::maze(kind, GENERATED_SIDE / scale, GENERATED_SIDE / scale, 1).unwrap();
        let is_open = |cell: Cell| small.grid().is_open((cell.row / scale, cell.col / scale));
        let grid = Grid::from_fn(GENERATED_SIDE, GENERATED_SIDE, is_open).unwrap();
        let (open, mut random) = (Vec::from_iter(open_cells(&grid)), Pcg32::new(1, 1));
        let mut pick = || open[random.next_u32() as usize % open.len()];
        // Only queries that have a route, since the BFS would flood for each of the others.
        let mut solver = Solver::new(&grid);
        let queries = std::iter::repeat_with(|| (pick(), pick()))
            .filter(|&(from, to)| solver.distance(from, to).unwrap().is_some())
            .take(GENERATED_QUERIES)
            .collect();
        Map { name: name.to_owned(), grid, queries }
    };
    kinds.map(make).into()
}

pub fn cells(grid: &Grid) -> impl Iterator<Item = Cell> {
    (0..grid.rows()).flat_map(|row| (0..grid.cols()).map(move |col| Cell::new(row, col)))
}

pub fn open_cells(grid: &Grid) -> impl Iterator<Item = Cell> {
    cells(grid).filter(|&cell| grid.is_open(cell))
}

/// The peers know nothing of water, so it is a wall here.
fn blocked() -> read::Options {
    ["@", "O", "T", "W"].into_iter().fold(read::Options::default(), read::Options::wall)
}
