//! Rules in the normal form that the engines take. All reductions from one rule to another are here:
//!
//! - a loop is a route to a neighbour of its start, by another way than the direct one;
//! - to cover the maze is to have a length, and so is to pin the goal;
//! - a waypoint pinned to move 0 is the start.

use std::collections::BTreeSet;

use super::conflict::Kind;
use super::{Cell, Direction, Grid, Reason, Route, Rules, Waypoint};

/// The routes in question. Every cell named is open, and none is named twice, but that two fixed
/// ends may be one cell: then nothing else is named, and the only route has no moves.
#[derive(Clone, Debug)]
pub(crate) struct Problem {
    pub(crate) grid: Grid,
    /// `None` is a free end, which may fall on a waypoint or a visit.
    pub(crate) from: Option<Cell>,
    pub(crate) to: Option<Cell>,
    /// Their pins rise, from 1 or more to `moves` or less.
    pub(crate) via: Vec<Waypoint>,
    /// In reading order. None is listed where the route `covers`.
    pub(crate) visits: Vec<Cell>,
    /// Whether `moves` is that of a route through every open cell.
    pub(crate) covers: bool,
    /// The length that every route must have.
    pub(crate) moves: Option<u64>,
}

/// The routes under some rules, each in exactly one of a few problems.
#[derive(Clone, Debug)]
pub(crate) struct Cases {
    pub(crate) problems: Vec<Problem>,
    /// Whether each route lacks a last move, back to its start.
    pub(crate) is_loop: bool,
    /// Whether each route also stands for its reverse, which no problem has.
    pub(crate) is_up_to_reversal: bool,
}

impl Cases {
    /// The routes on `grid` under `rules`, which [fit](Rules::fit) it, and of so many `moves` if
    /// that is given. There is at least one problem, or else the reason why no route can exist.
    pub(crate) fn new(grid: &Grid, rules: &Rules, moves: Option<u64>) -> Result<Self, Reason> {
        if let Some(start) = rules.start().filter(|_| rules.is_loop()) {
            return Self::of_loop(grid, rules, start, moves);
        }
        let ends = [rules.start(), rules.goal()];
        let problem = Problem::new(
            grid.clone(),
            ends,
            rules.waypoints(),
            rules.visits(),
            rules.covers(),
            moves,
        )?;
        Ok(Self { problems: vec![problem], is_loop: false, is_up_to_reversal: false })
    }

    fn of_loop(
        grid: &Grid,
        rules: &Rules,
        start: Cell,
        mut moves: Option<u64>,
    ) -> Result<Self, Reason> {
        // The start is passed twice: before every other waypoint, and after them all.
        let mut via = rules.waypoints();
        while let [Waypoint { cell, moves: None | Some(0) }, rest @ ..] = via
            && *cell == start
        {
            via = rest;
        }
        while let [rest @ .., last] = via
            && last.cell == start
        {
            moves = agreed(moves, last.moves, |moves| Kind::Pin { cell: start, moves })?;
            via = rest;
        }
        if rules.covers() {
            let cells = grid.open_plane().count_ones() as u64;
            moves = agreed(moves, Some(cells), |moves| Kind::CoverLength { moves })?;
        }
        match moves {
            Some(moves) if moves % 2 == 1 && rules.covers() => {
                return Err(Kind::OddLoop { cells: moves }.into());
            }
            Some(moves) if moves % 2 == 1 => return Err(Kind::Parity { even: true }.into()),
            Some(..4) => return Err(Kind::ShortLoop.into()),
            _ => {}
        }

        let mut ways: Vec<Direction> =
            Direction::ALL.into_iter().filter(|&way| grid.can_move(start, way)).collect();
        if ways.len() < 2 {
            return Err(Kind::DeadEnd { cell: start }.into());
        }
        let is_up_to_reversal = via.is_empty();
        // Of a loop and its reverse, the one is kept that comes back by the earlier way.
        ways.truncate(ways.len() - usize::from(is_up_to_reversal));
        let problems = (0..ways.len()).map(|last| {
            let shut = &ways[if is_up_to_reversal { 0 } else { last }..=last];
            let ends = [Some(start), Some(start.step(ways[last]))];
            let grid = grid.clone().with_walls_at(start, shut);
            Problem::new(
                grid,
                ends,
                via,
                rules.visits(),
                rules.covers(),
                moves.map(|moves| moves - 1),
            )
        });
        let (problems, refuted): (Vec<_>, Vec<_>) = problems.partition(Result::is_ok);
        match refuted.into_iter().filter_map(Result::err).reduce(Reason::or) {
            Some(reason) if problems.is_empty() => Err(reason),
            _ => {
                let problems = problems.into_iter().flatten().collect();
                Ok(Self { problems, is_loop: true, is_up_to_reversal })
            }
        }
    }

    /// The route under the rules that one of a problem stands for.
    pub(crate) fn completed(&self, route: Route) -> Route {
        let back = self.is_loop.then(|| route.end().way_to(route.start())).flatten();
        route.followed_by(back)
    }
}

impl Problem {
    /// Those of its routes that have these ends, where it leaves them free.
    pub(crate) fn with_ends(&self, ends: [Option<Cell>; 2]) -> Result<Self, Reason> {
        Self::new(self.grid.clone(), ends, &self.via, &self.visits, self.covers, self.moves)
    }

    fn new(
        grid: Grid,
        [mut from, to]: [Option<Cell>; 2],
        waypoints: &[Waypoint],
        visits: &[Cell],
        covers: bool,
        mut moves: Option<u64>,
    ) -> Result<Self, Reason> {
        if covers {
            let all = grid.open_plane().count_ones().saturating_sub(1) as u64;
            moves = agreed(moves, Some(all), |moves| Kind::CoverLength { moves })?;
        }
        let mut via = in_order(waypoints)?;
        if let Some(first) = via.first().copied()
            && (from == Some(first.cell) || from.is_none() && first.moves == Some(0))
        {
            agreed(Some(0), first.moves, |moves| Kind::Pin { cell: first.cell, moves })?;
            from = Some(via.remove(0).cell);
        }
        if let Some(last) = via.pop_if(|last| to == Some(last.cell)) {
            moves = agreed(moves, last.moves, |moves| Kind::Pin { cell: last.cell, moves })?;
        }
        let mut pinned = 0;
        for waypoint in &via {
            let cell = waypoint.cell;
            if [from, to].contains(&Some(cell)) {
                return Err(Kind::Twice { cell }.into());
            }
            if let Some(pin) = waypoint.moves {
                if pin <= pinned || moves.is_some_and(|moves| pin > moves) {
                    return Err(Kind::Pin { cell, moves: pin }.into());
                }
                pinned = pin;
            }
        }

        let mut visits: BTreeSet<Cell> = visits.iter().copied().collect();
        for cell in via.iter().map(|waypoint| waypoint.cell).chain(from).chain(to) {
            visits.remove(&cell);
        }
        if let Some(cell) = from.filter(|_| from == to)
            && (!via.is_empty() || !visits.is_empty() || moves.is_some_and(|moves| moves > 0))
        {
            return Err(Kind::Stays { cell }.into());
        }
        let visits = if covers { Vec::new() } else { visits.into_iter().collect() };
        Ok(Self { grid, from, to, via, visits, covers, moves })
    }

    /// The index in `via` of the last waypoint that is pinned, and its pin.
    pub(crate) fn last_pin(&self) -> Option<(usize, u64)> {
        self.via.iter().enumerate().rev().find_map(|(index, stop)| Some((index, stop.moves?)))
    }

    /// The waypoints' cells, and then the visits.
    pub(crate) fn stops(&self) -> impl Iterator<Item = Cell> {
        self.via.iter().map(|waypoint| waypoint.cell).chain(self.visits.iter().copied())
    }
}

/// The one value that both give, where either gives any. If they differ, the second is to blame.
fn agreed(
    known: Option<u64>,
    also: Option<u64>,
    conflict: impl FnOnce(u64) -> Kind,
) -> Result<Option<u64>, Reason> {
    match (known, also) {
        (Some(known), Some(also)) if known != also => Err(conflict(also).into()),
        _ => Ok(known.or(also)),
    }
}

/// Each waypoint once. One that is named twice in a row is passed once for both.
fn in_order(waypoints: &[Waypoint]) -> Result<Vec<Waypoint>, Reason> {
    let (mut via, mut seen) = (Vec::<Waypoint>::new(), BTreeSet::new());
    for &Waypoint { cell, moves } in waypoints {
        match via.last_mut() {
            Some(last) if last.cell == cell => {
                last.moves = agreed(last.moves, moves, |_| Kind::Twice { cell })?;
            }
            _ if seen.insert(cell) => via.push(Waypoint { cell, moves }),
            _ => return Err(Kind::Twice { cell }.into()),
        }
    }
    Ok(via)
}
