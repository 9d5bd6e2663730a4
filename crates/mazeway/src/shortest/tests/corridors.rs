//! The corridor tables against plain search, and the rule for when they are built.

use std::cell::Cell as Counter;
use std::convert::Infallible;
use std::sync::Arc;

use super::{cases, grids};
use crate::generate::{self, Kind as Maze};
use crate::model::{Budget, Cell, Direction, Grid, Limit, Meter};
use crate::oracle::{Case, Dice, open_cells};
use crate::shortest::corridors::{Lookup, Tables};
use crate::shortest::{Forecast, Poller, Shortest, batch, choice::Kind, queue::Queue};
use crate::shortest::{engine::Engine, tiles, tiles::Tiles, trace, unlimited};

fn made(maze: Maze, side: usize) -> Grid {
    generate::maze(maze, side, side, 1).unwrap().grid().clone()
}

/// A perfect maze with `percent` of its inner walls knocked through, and a line of wall down it.
fn looped(side: usize, percent: usize) -> Grid {
    let (perfect, mut dice) = (made(Maze::Perfect, side), Dice(1));
    Grid::from_fn(side, side, |cell| {
        let is_knocked = (cell.row + cell.col) % 2 == 1 && dice.below(100) < percent;
        cell.col != side - 9 && (perfect.is_open(cell) || is_knocked)
    })
    .unwrap()
}

fn dense(side: usize) -> Grid {
    Case::random(&mut Dice(2), side, side, 38, 0).grid
}

fn mazes(side: usize) -> [Grid; 7] {
    let [a, b, c, d] =
        [Maze::Perfect, Maze::Braided, Maze::ThinPerfect, Maze::ThinBraided].map(|m| made(m, side));
    [a, b, c, d, looped(side, 3), dense(side), Case::random(&mut Dice(3), side, side, 5, 42).grid]
}

fn lookup(grid: &Grid) -> Lookup {
    Lookup::new(Arc::new(unlimited(|poller| Tables::new(grid, Kind::Queue, poller)).unwrap()))
}

fn tables_of(engines: &Shortest) -> Option<Arc<Tables>> {
    engines.scratch.as_ref()?.tabled.as_ref().and(engines.tables.get()?)
}

/// Asks for distances until the tables are there, and gives how many that took.
fn ask_until_tabled(engines: &mut Shortest) -> usize {
    let cases = cases(&engines.grid().clone(), 500);
    let is_tabled = |case: &Case| {
        engines.distance(case.from, case.to);
        tables_of(engines).is_some()
    };
    1 + cases.iter().cycle().take(20_000).position(is_tabled).expect("the tables are built")
}

/// The distances of plain search, and the very routes of the queue.
fn assert_lookups(grid: &Grid, cases: impl IntoIterator<Item = Case>) {
    let (mut lookup, mut queue) = (lookup(grid), unlimited(|poller| Queue::new(grid, poller)));
    for case in cases {
        let (from, to) = (case.from, case.to);
        let (ends, moves) = ([from, to].map(|cell| grid.index(cell)), case.distance());
        assert_eq!(unlimited(|poller| lookup.distance(ends, poller)), moves, "{case:?}");
        let searched = unlimited(|poller| {
            let moves = queue.search(from, to, poller)?;
            moves.map(|moves| trace(&mut queue, from, to, moves, poller)).transpose()
        });
        let route = unlimited(|poller| lookup.route(ends, Direction::ALL, poller));
        assert_eq!(route, searched.map(|route| route.directions().collect()), "{case:?}");
    }
}

#[test]
fn lookups_between_all_cells_of_small_mazes() {
    let drawn = ["S.. .#. ...", "S.... .#.#. .....", "S..#... .#...#. ...#...", "S.. .#. ... #.#"];
    let seeded = (0..400).map(|seed| Case::seeded(seed, 6));
    for Case { grid, .. } in drawn.map(Case::drawn).into_iter().chain(seeded) {
        let open = open_cells(&grid);
        let pairs = open.iter().flat_map(|&from| open.iter().map(move |&to| (from, to)));
        let pairs = pairs.filter(|(from, to)| from != to);
        assert_lookups(&grid, pairs.map(|(from, to)| Case { grid: grid.clone(), from, to }));
    }
}

#[test]
fn lookups_on_grids_of_every_shape_and_in_larger_mazes() {
    for grid in grids(0).skip(1).step_by(9).chain(grids(35).step_by(7)) {
        assert_lookups(&grid, cases(&grid, 8));
    }
    for grid in mazes(101) {
        assert_lookups(&grid, cases(&grid, 100));
    }
}

#[test]
fn open_ground_gets_no_tables() {
    let grid = Grid::from_fn(150, 150, |_| true).unwrap().with_walls(|a, _| a == Cell::new(9, 9));
    assert!(unlimited(|poller| Tables::new(&grid, Kind::Queue, poller)).is_none());
    let (mut engines, mut poller) = (Shortest::new(&grid), Poller::new(&|| Ok(())));
    engines.expect(Some(Forecast::new(&grid, 1 << 20, &Meter::start(&Budget::default()))));
    for case in cases(&grid, 50) {
        engines.find_distance(case.from, case.to, &mut poller).unwrap();
    }
    assert!(poller.steps() < 50 * 3 * grid.cells() as u64, "it does not even try");
}

#[test]
fn a_comb_and_a_long_ladder_need_no_deep_stack() {
    let comb = Grid::from_fn(2, 200_001, |cell| cell.row == 0 || cell.col % 2 == 0).unwrap();
    let ladder = Grid::from_fn(3, 100_001, |cell| cell.row != 1 || cell.col % 2 == 0).unwrap();
    for grid in [comb, ladder] {
        assert_lookups(&grid, cases(&grid, 3));
    }
}

#[test]
fn lookups_give_the_routes_of_tiles_that_make_many_detours() {
    let (grid, mut compared) = (dense(300), 0);
    let (mut lookup, mut tiles) = (lookup(&grid), unlimited(|poller| Tiles::new(&grid, poller)));
    for Case { from, to, .. } in cases(&grid, 600) {
        let moves = unlimited(|poller| tiles.search(from, to, poller));
        if let Some(moves) = moves.filter(|&moves| tiles::traces_in_order(from, to, moves as usize))
        {
            let route = unlimited(|poller| trace(&mut tiles, from, to, moves, poller)).reversed();
            let ends = [to, from].map(|cell| grid.index(cell));
            let back = unlimited(|poller| lookup.route(ends, tiles::WAYS_BACK, poller));
            assert_eq!(back, Some(route.directions().collect()), "{from} to {to}");
            compared += 1;
        }
    }
    assert!(compared > 150, "{compared}");
}

#[test]
fn a_solver_with_tables_gives_the_routes_of_a_fresh_one() {
    let mut dice = Dice(4);
    for grid in mazes(161) {
        let (mut engines, open) = (Shortest::new(&grid), open_cells(&grid));
        ask_until_tabled(&mut engines);
        for span in [4, open.len()].into_iter().cycle().take(120) {
            let first = dice.below(open.len());
            let [to, b, c] = [(); 3].map(|()| open[(first + dice.below(span)) % open.len()]);
            let (from, goals) = (open[first], [to, b, c, to]);
            let case = Case { grid: grid.clone(), from, to };
            assert_eq!(engines.distance(from, to), case.distance());
            for goals in [&goals[..1], &goals] {
                let ask = |engines: &mut Shortest| {
                    unlimited(|poller| engines.find_nearest(from, goals, poller))
                };
                assert_eq!(ask(&mut engines), ask(&mut Shortest::new(&grid)), "{from} {goals:?}");
            }
        }
    }
}

#[test]
fn of_goals_equally_near_the_tables_pick_the_one_that_the_queue_does() {
    let grid = looped(161, 2);
    let (mut engines, open) = (Shortest::new(&grid), open_cells(&grid));
    ask_until_tabled(&mut engines);
    for &from in open.iter().step_by(1500) {
        let is_far = |&to: &Cell| to != from && engines.distance(from, to) == Some(330);
        let goals = Vec::from_iter(open.iter().copied().filter(is_far).take(6));
        let ask =
            |engines: &mut Shortest| unlimited(|poller| engines.find_nearest(from, &goals, poller));
        assert_eq!(ask(&mut engines), ask(&mut Shortest::new(&grid)));
    }
}

#[test]
fn tables_save_most_of_the_steps_and_short_questions_never_build_them() {
    for grid in [made(Maze::ThinPerfect, 201), made(Maze::Braided, 301)] {
        let (mut engines, mut poller) = (Shortest::new(&grid), Poller::new(&|| Ok(())));
        for from in open_cells(&grid) {
            let to = crate::oracle::neighbours(&grid, from).next().unwrap();
            assert_eq!(engines.distance(from, to), Some(1));
        }
        assert!(tables_of(&engines).is_none());
        assert!((4..400).contains(&ask_until_tabled(&mut engines)));
        for case in cases(&grid, 100) {
            engines.find_distance(case.from, case.to, &mut poller).unwrap();
        }
        assert!(poller.steps() < 2 * grid.cells() as u64, "{}", poller.steps());
    }
}

#[test]
fn hard_questions_build_no_tables() {
    let grid = made(Maze::Perfect, 101);
    let mut engines = Shortest::new(&grid);
    assert!(cases(&grid, 200).iter().all(|case| engines.route(case.from, case.to).is_some()));
    assert!(tables_of(&engines).is_none());
}

#[test]
fn a_change_drops_the_tables_but_not_those_of_an_earlier_clone() {
    let mut dice = Dice(5);
    for grid in mazes(81) {
        let mut engines = Shortest::new(&grid);
        for _ in 0..3 {
            ask_until_tabled(&mut engines);
            let (mut earlier, before) = (engines.clone(), engines.grid().clone());
            let cases = cases(&before, 30);
            let routes = cases.iter().filter_map(|case| earlier.route(case.from, case.to));
            let route = routes.max_by_key(|route| route.moves()).unwrap();
            let nth = 1 + dice.below(route.moves() as usize - 1);
            let (cell, way) = route.cells().zip(route.directions()).nth(nth).unwrap();
            if grid.has_thin_walls() {
                engines.set_wall_beside(cell, way, true);
            } else {
                engines.set_wall(cell, true);
            }
            assert!(tables_of(&engines).is_none() && tables_of(&earlier).is_some());
            for case in cases.into_iter().filter(|case| case.from != cell && case.to != cell) {
                assert_eq!(earlier.distance(case.from, case.to), case.distance());
                let case = Case { grid: engines.grid().clone(), ..case };
                assert_eq!(engines.distance(case.from, case.to), case.distance());
            }
        }
    }
}

#[test]
fn tables_that_changes_keep_spoiling_are_built_ever_later() {
    let mut engines = Shortest::new(&made(Maze::Perfect, 101));
    let waits = [(); 5].map(|()| {
        let asked = ask_until_tabled(&mut engines);
        [true, false].into_iter().for_each(|is_wall| engines.set_wall(Cell::new(0, 0), is_wall));
        asked
    });
    assert!(waits[4] > 6 * waits[0], "{waits:?}");
}

#[test]
fn a_stop_while_the_tables_are_built_takes_no_answer_away() {
    let grid = made(Maze::Braided, 41);
    let (cases, polls) = (cases(&grid, 2000), Counter::new(0));
    let (from, to) = (cases[0].from, cases[0].to);
    // Routes, since the wavefront would answer for distances.
    let ask = |engines: &mut Shortest, last: usize| {
        polls.set(0);
        let poll =
            || if polls.replace(polls.get() + 1) >= last { Err(Limit::Time) } else { Ok(()) };
        engines.find_route(from, to, &mut Poller::eager(&poll))
    };
    let (mut engines, mut counts) = (Shortest::new(&grid), Vec::new());
    while tables_of(&engines).is_none() {
        ask(&mut engines, usize::MAX).unwrap();
        counts.push(polls.get());
        assert!(counts.len() < 2000);
    }
    let [.., searching, building] = counts[..] else { panic!("{counts:?}") };
    let route = Shortest::new(&grid).route(from, to);
    for last in (searching..building).step_by(building / 40) {
        let mut engines = Shortest::new(&grid);
        (1..counts.len()).for_each(|_| drop(ask(&mut engines, usize::MAX)));
        assert_eq!(ask(&mut engines, last), Ok(route.clone()));
        assert!(polls.get() == last + 1 && tables_of(&engines).is_none());
        // The next question does not start building again.
        assert_eq!(ask(&mut engines, usize::MAX), Ok(route.clone()));
        assert!(tables_of(&engines).is_none());
    }
}

#[test]
fn a_batch_builds_one_set_of_tables_early_if_its_memory_allows() {
    let grid = made(Maze::Braided, 201);
    let cases = cases(&grid, 1000);
    for (threads, memory, count, builds) in
        [(3, 1 << 30, 1000, true), (1, 1 << 30, 20, true), (2, 500_000, 1000, false)]
    {
        let meter = Meter::start(&Budget::default().threads(threads).memory(memory));
        let mut engines = Shortest::new(&grid);
        engines.expect(Some(Forecast::new(&grid, 1000, &meter)));
        let answer = |engines: &mut Shortest, case: &Case, poller: &mut Poller| {
            Ok((engines.find_distance(case.from, case.to, poller)?, tables_of(engines)))
        };
        let mut all = Vec::new();
        let ended = batch::run(&mut engines, 0, cases.iter().take(count), &meter, answer, |some| {
            all.extend(some);
            Ok::<(), Infallible>(())
        });
        assert_eq!(ended, Ok(None));
        assert!(cases.iter().zip(&all).step_by(9).all(|(case, found)| found.0 == case.distance()));
        let used = Vec::from_iter(all.into_iter().filter_map(|(_, tables)| tables));
        assert_eq!(!used.is_empty(), builds, "{threads} threads");
        assert!(used.iter().all(|tables| Arc::ptr_eq(tables, &used[0])));
    }
}
