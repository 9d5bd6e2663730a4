//! A plain Dijkstra over cell and heading, and worlds to try it on. It shares no code with the planner.

use std::cmp::{Ordering, Reverse};
use std::collections::BinaryHeap;

use mazeway::planner::{Cost, Diagonals, Field, Movement, Planner, PricedRoute, Terrain, Weight};
use mazeway::{Cell, Direction, Grid};
use num_bigint::BigInt;

use crate::oracle::{Case, Dice, open_cells};

const STEPS: [(isize, isize); 8] =
    [(0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (1, -1), (-1, 1), (-1, -1)];

/// A maze with costs and a way to move. All numbers are in thousandths.
#[derive(Clone, Debug)]
pub(super) struct World {
    pub(super) grid: Grid,
    pub(super) costs: Vec<i128>,
    pub(super) diagonals: Option<Diagonals>,
    /// `None` is √2.
    pub(super) diagonal_cost: Option<i128>,
    pub(super) turn_cost: i128,
    pub(super) fewest_turns: bool,
    /// The cells that no move joins to the others, if there are any.
    pub(super) water: Vec<Cell>,
}

/// `plain + roots·√2` millionths, then the turns if they count.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Total {
    plain: i128,
    roots: i128,
    turns: u64,
}

impl Ord for Total {
    fn cmp(&self, other: &Self) -> Ordering {
        let (plain, roots) = (self.plain - other.plain, self.roots - other.roots);
        let rough = plain as f64 + roots as f64 * 2f64.sqrt();
        let sign = if rough.abs() >= 1e-9 * (plain as f64).abs() {
            rough.partial_cmp(&0.0).unwrap()
        } else if BigInt::from(plain).pow(2) > BigInt::from(roots).pow(2) * 2 {
            plain.cmp(&0)
        } else {
            roots.cmp(&0)
        };
        sign.then(self.turns.cmp(&other.turns))
    }
}

impl PartialOrd for Total {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Total {
    /// Panics unless `cost` prints as this total: digit for digit, if that has no part of √2.
    fn assert_is(self, cost: &Cost) {
        let (printed, value) =
            (cost.to_string(), (self.plain as f64 + self.roots as f64 * 2f64.sqrt()) / 1e6);
        assert!((cost.to_f64() - value).abs() <= 1e-14 * value, "{cost} is not {self:?}");
        if self.roots == 0 {
            let digits = format!("{}.{:06}", self.plain / 1_000_000, self.plain % 1_000_000);
            assert_eq!(printed, digits.trim_end_matches('0').trim_end_matches('.'));
        } else {
            assert_eq!(printed.parse(), Ok(cost.to_f64()));
        }
    }
}

pub(super) fn weight(thousandths: i128) -> Weight {
    format!("{thousandths}e-3").parse().unwrap()
}

impl World {
    /// Every cell costs 1, and moves are plain.
    pub(super) fn plain(grid: Grid) -> Self {
        let costs = vec![1000; grid.rows() * grid.cols()];
        Self {
            grid,
            costs,
            diagonals: None,
            diagonal_cost: None,
            turn_cost: 0,
            fewest_turns: false,
            water: Vec::new(),
        }
    }

    /// Any kind of wall, of cost and of movement, on up to `side`×`side` cells.
    pub(super) fn seeded(seed: u64, side: usize) -> Self {
        Self::plain(Case::seeded(seed, side).grid).with_any_costs(&mut Dice(!seed))
    }

    pub(super) fn with_any_costs(mut self, dice: &mut Dice) -> Self {
        // Between them these take keys of every width, and overflow the narrow ones midway.
        const PALETTES: [&[i128]; 13] = [
            &[1000],
            &[1000],
            &[1000],
            &[2500],
            &[1000, 2000],
            &[1000, 2000, 3000, 4000, 5000, 6000, 7000, 8000, 9000],
            &[100, 200, 300],
            &[1, 1234, 4001],
            &[1_000_000, 9_000_000],
            &[5_000_000_001, 7_071_067_813, 10_000_000_002],
            &[1000, 70_000_000, 400_000_000_000],
            &[1000, 2000, 9_007_199_254_740_993_000],
            &[1, 500, 18_446_744_073_709_551_615_000],
        ];
        let palette = pick(dice, &PALETTES);
        self.costs.fill_with(|| pick(dice, palette));
        let (clear, corner, always) = (Diagonals::Clear, Diagonals::Corner, Diagonals::Always);
        self.diagonals =
            pick(dice, &[None, None, Some(clear), Some(clear), Some(corner), Some(always)]);
        self.diagonal_cost = [400, 1000, 1414, 1500, 2000, 2500].get(dice.below(12)).copied();
        self.turn_cost = pick(dice, &[0, 0, 0, 0, 0, 100, 1000, 25_000]);
        self.fewest_turns = dice.below(4) == 0;
        self
    }

    pub(super) fn index(&self, cell: Cell) -> usize {
        cell.row * self.grid.cols() + cell.col
    }

    pub(super) fn terrain(&self) -> Terrain {
        Terrain::from_grid(&self.grid, |cell| weight(self.costs[self.index(cell)])).unwrap()
    }

    pub(super) fn movement(&self) -> Movement {
        let mut movement = Movement::default().turn_cost(weight(self.turn_cost)).unwrap();
        movement = self.diagonals.map_or(movement, |rule| movement.diagonals(rule));
        movement =
            self.diagonal_cost.map_or(movement, |it| movement.diagonal_cost(weight(it)).unwrap());
        if self.fewest_turns { movement.fewest_turns() } else { movement }
    }

    pub(super) fn planner(&self) -> Planner {
        Planner::new(&self.terrain(), self.movement())
    }

    pub(super) fn some_open_cells(&self, dice: &mut Dice, count: usize) -> Vec<Cell> {
        let open = open_cells(&self.grid);
        (0..count).map(|_| pick(dice, &open)).collect()
    }

    fn passes(&self, from: Cell, to: Cell) -> bool {
        let way = if from.row == to.row { Direction::Right } else { Direction::Down };
        self.grid.can_move(from.min(to), way)
    }

    /// The cell and the total after a step, if that is allowed.
    fn after(
        &self,
        from: Cell,
        mut total: Total,
        last: Option<usize>,
        step: usize,
    ) -> Option<(Cell, Total)> {
        let (rows, cols) = STEPS[step];
        let to = Cell::new(from.row.checked_add_signed(rows)?, from.col.checked_add_signed(cols)?);
        if !self.grid.is_open(to) || self.water.contains(&from) != self.water.contains(&to) {
            return None;
        }
        let cost = self.costs[self.index(to)];
        if step < 4 {
            self.passes(from, to).then(|| total.plain += cost * 1000)?;
        } else {
            let corners = [Cell::new(from.row, to.col), Cell::new(to.row, from.col)];
            let ways = corners.iter().filter(|&&by| self.passes(from, by) && self.passes(by, to));
            let rules = [Diagonals::Always, Diagonals::Corner, Diagonals::Clear];
            rules[..=ways.count()].contains(&self.diagonals?).then(|| {
                match self.diagonal_cost {
                    Some(factor) => total.plain += cost * factor,
                    None => total.roots += cost * 1000,
                }
            })?;
        }
        if last.is_some_and(|last| last != step) {
            total.plain += self.turn_cost * 1000;
            total.turns += u64::from(self.fewest_turns);
        }
        Some((to, total))
    }

    /// The least total of each cell.
    pub(super) fn totals(&self, starts: &[Cell]) -> Vec<Option<Total>> {
        let mut settled = vec![[None; 9]; self.costs.len()];
        let mut heap =
            BinaryHeap::from_iter(starts.iter().map(|&at| Reverse((Total::default(), at, None))));
        let minds_turns = self.fewest_turns || self.turn_cost > 0;
        while let Some(Reverse((total, at, last))) = heap.pop() {
            if let slot @ None = &mut settled[self.index(at)][last.unwrap_or(8)] {
                *slot = Some(total);
                heap.extend((0..8).filter_map(|step| {
                    let (next, total) = self.after(at, total, last, step)?;
                    let last = minds_turns.then_some(step);
                    let is_new = settled[self.index(next)][last.unwrap_or(8)].is_none();
                    is_new.then_some(Reverse((total, next, last)))
                }));
            }
        }
        settled.iter().map(|totals| totals.iter().flatten().min().copied()).collect()
    }

    /// Panics unless `route` is a best route from `from` to any of `goals`. `totals` are from there.
    pub(super) fn assert_best(
        &self,
        route: Option<&PricedRoute>,
        from: Cell,
        goals: &[Cell],
        totals: &[Option<Total>],
    ) {
        let best = goals.iter().filter_map(|&goal| totals[self.index(goal)]).min();
        let walked = route.map(|route| {
            assert!(route.start() == from && goals.contains(&route.end()), "{route:?}");
            let (mut at, mut total, mut last, mut turns) = (from, Total::default(), None, 0);
            for cell in route.cells().skip(1) {
                let to_cell = |step| {
                    Some((step, self.after(at, total, last, step).filter(|it| it.0 == cell)?))
                };
                let (step, next) = (0..8).find_map(to_cell).expect("an allowed move");
                turns += u64::from(last.is_some_and(|last| last != step));
                ((at, total), last) = (next, Some(step));
            }
            total.assert_is(route.cost());
            assert_eq!(route.turns(), turns);
            total
        });
        assert_eq!(walked, best, "{route:?} from {from} to {goals:?} in {self:?}");
    }

    pub(super) fn assert_field(&self, field: &Field, totals: &[Option<Total>]) {
        assert_eq!((field.rows(), field.cols()), (self.grid.rows(), self.grid.cols()));
        assert_eq!((field.iter().len(), field.to_f64s().len()), (totals.len(), totals.len()));
        for ((cost, float), total) in field.iter().zip(field.to_f64s()).zip(totals) {
            assert_eq!(cost.is_some(), total.is_some(), "{self:?}");
            assert_eq!(float, cost.as_ref().map_or(-1.0, Cost::to_f64));
            cost.iter().zip(total).for_each(|(cost, total)| total.assert_is(cost));
        }
        assert_eq!(field.max(), field.iter().flatten().max());
    }

    /// Asks `planner` every kind of question from one start.
    pub(super) fn examine(&self, planner: &mut Planner, dice: &mut Dice) {
        let cells = self.some_open_cells(dice, 7);
        let (from, totals) = (cells[0], &self.totals(&cells[..1]));
        for &to in &cells[1..4] {
            let route = planner.cheapest(from, to).unwrap();
            self.assert_best(route.as_ref(), from, &[to], totals);
            assert_eq!(
                planner.cost(from, to).unwrap().as_ref(),
                route.as_ref().map(PricedRoute::cost)
            );
            if let Some(route) = route {
                let (terrain, moves) = (planner.terrain(), Some(route.moves()));
                let checked =
                    PricedRoute::check(terrain, self.movement(), route.cells(), from, to, moves);
                assert_eq!(checked, Ok(route));
            }
        }
        self.assert_best(
            planner.nearest(from, &cells[4..]).unwrap().as_ref(),
            from,
            &cells[4..],
            totals,
        );
        self.assert_field(&planner.distances(&[from]).unwrap(), totals);

        let goal = Cell::new(dice.below(self.grid.rows()), dice.below(self.grid.cols()));
        let gap =
            |cell: &Cell| cell.row.abs_diff(goal.row).pow(2) + cell.col.abs_diff(goal.col).pow(2);
        let mut reached = open_cells(&self.grid);
        reached.retain(|&cell| totals[self.index(cell)].is_some());
        let least = reached.iter().map(gap).min();
        reached.retain(|cell| Some(gap(cell)) == least);
        self.assert_best(Some(&planner.closest(from, goal).unwrap()), from, &reached, totals);
    }
}

pub(super) fn pick<T: Copy>(dice: &mut Dice, items: &[T]) -> T {
    items[dice.below(items.len())]
}
