//! What a few passes over the cells prove about a problem: the simple reasons for a "no", the cells
//! that no route can use, and the range of its lengths.

use crate::graph::{BlockTree, Itinerary, most_moves_by_colour};
use crate::model::{Bits, Cell, ConflictKind, Limit, Meter, Problem, Reason};
use crate::solver::question::Exit;

/// A problem that may have routes.
pub(crate) struct Sight {
    /// Of the same routes, without the cells that none can use.
    pub(in crate::solver) itinerary: Itinerary,
    pub(super) at_least: u64,
    pub(super) at_most: u64,
    /// 2 if all routes have the parity of `at_least`, and else 1.
    pub(super) step: u64,
}

/// Fails with a simple reason why `problem` has no route, if there is one. If it is a case of a loop,
/// the lengths in that reason are the loop's.
pub(crate) fn first_sight(problem: &Problem, is_loop: bool, meter: &Meter) -> Result<Sight, Exit> {
    meter.poll()?;
    let (usable, by_blocks) = by_blocks(problem, is_loop, meter)?;
    let grid = usable.map_or_else(|| problem.grid.clone(), |cells| problem.grid.within(&cells));
    let problem = Problem { grid, ..problem.clone() };
    let at_most = by_blocks.min(by_colours(&problem, is_loop)?);
    let itinerary = Itinerary::new(problem, meter)?;
    let (at_least, step) = by_distances(&itinerary)?;
    let [fewest, most] = [at_least, at_most].map(|moves| moves + u64::from(is_loop));
    Err(match itinerary.problem.moves {
        Some(moves) if step == 2 && moves % 2 != at_least % 2 => {
            ConflictKind::Parity { even: fewest % 2 == 0 }
        }
        Some(moves) if moves < at_least => ConflictKind::TooShort { at_least: fewest },
        moves if moves.unwrap_or(at_least) > at_most => ConflictKind::TooLong { at_most: most },
        _ => return Ok(Sight { itinerary, at_least, at_most, step }),
    }
    .into())
}

/// The blocks of a route are a path in the block tree, and all that it must pass lies on that. This
/// gives the cells that routes can use, unless that is all, and a bound on their moves.
fn by_blocks(problem: &Problem, is_loop: bool, meter: &Meter) -> Result<(Option<Bits>, u64), Exit> {
    let Problem { grid, from, to, via, covers, .. } = problem;
    let open = || grid.open_plane().ones().map(|cell| grid.cell(cell));
    let needed = || {
        to.iter().copied().chain(problem.stops()).chain(*from).chain(open().take_while(|_| *covers))
    };
    let fixed = from.or(*to);
    let Some(mut root) = fixed.or_else(|| needed().next()) else {
        return Ok((None, diameter(&BlockTree::new(grid, open(), meter)?, problem, meter)?));
    };
    let mut tree = BlockTree::new(grid, [root], meter)?;
    if let Some(cell) = needed().find(|&cell| !tree.reaches(cell)) {
        return Err(match *to {
            // The direct way back is shut, so the start is not on any cycle.
            Some(to) if is_loop && cell == to => ConflictKind::DeadEnd { cell: root }.into(),
            Some(to) if cell == to => Reason::Disconnected.into(),
            _ => ConflictKind::CutOff { cells: [root, cell] }.into(),
        });
    }
    let deepest = |tree: &BlockTree| needed().max_by_key(|&cell| tree.depth(cell));
    let mut at_most = 0;
    if fixed.is_none() {
        at_most = diameter(&tree, problem, meter)?;
        // Of the cells on a path in a tree, the furthest from any one is at an end of that path.
        root = deepest(&tree).unwrap_or(root);
        drop(tree);
        tree = BlockTree::new(grid, [root], meter)?;
    }

    let goal = to.filter(|_| from.is_some());
    let last = goal.or_else(|| deepest(&tree)).unwrap_or(root);
    let mut usable = tree.on_the_way_to(last);
    let missed = needed().filter(|&cell| !usable.get(grid.index(cell)));
    if let Some(cell) = missed.max_by_key(|&cell| tree.depth(cell)) {
        return Err(match goal {
            Some(_) => ConflictKind::DeadEnd { cell }.into(),
            None => ConflictKind::DeadEnds { cells: [last, cell] }.into(),
        });
    }
    for pair in via.windows(2).filter(|_| fixed.is_some()) {
        let [late, early] = [pair[0].cell, pair[1].cell];
        let [near, far] = if from.is_some() { [early, late] } else { [late, early] };
        if tree.depth(near) < tree.depth(far) {
            return Err(ConflictKind::Order { early, late }.into());
        }
    }
    if let Some(goal) = goal {
        return Ok((Some(usable), tree.most_moves(goal)));
    }
    let ends = tree.at_or_beyond(last);
    for cell in tree.cells().filter(|&cell| fixed.is_none() || ends.get(grid.index(cell))) {
        usable.set(grid.index(cell), true);
        at_most = at_most.max(tree.most_moves(cell));
    }
    Ok((Some(usable), at_most))
}

/// A bound on the moves between any two cells of `tree`: in a tree metric, the furthest point from
/// any is an end of a longest path.
fn diameter(tree: &BlockTree, problem: &Problem, meter: &Meter) -> Result<u64, Limit> {
    let tree = BlockTree::new(&problem.grid, tree.deepest(), meter)?;
    Ok(tree.deepest().map(|cell| tree.depth(cell)).max().unwrap_or(0))
}

/// A bound from the open cells of each colour, and the colours that the ends may have.
fn by_colours(problem: &Problem, is_loop: bool) -> Result<u64, ConflictKind> {
    let grid = &problem.grid;
    let mut cells = [0; 2];
    grid.open_plane().ones().for_each(|cell| cells[grid.cell(cell).colour()] += 1);
    let pinned =
        problem.last_pin().map(|(stop, pin)| problem.via[stop].cell.colour() ^ (pin % 2) as usize);
    let colours = |end: Option<usize>| {
        (0..2).filter(move |&it| cells[it] > 0 && end.is_none_or(|end| end == it))
    };
    let firsts = colours(problem.from.map(Cell::colour).or(pinned));
    let bounds = firsts.flat_map(|first| {
        let lasts = colours(problem.to.map(Cell::colour));
        lasts.map(move |last| most_moves_by_colour([cells[first], cells[1 - first]], first == last))
    });
    let at_most = bounds.max().unwrap_or(0);
    if problem.covers && Some(at_most) < problem.moves {
        cells.sort_unstable();
        return Err(ConflictKind::Colours { cells, is_loop });
    }
    Ok(at_most)
}

/// The fewest moves that the distances and the pins allow, and the step between lengths.
fn by_distances(itinerary: &Itinerary) -> Result<(u64, u64), ConflictKind> {
    let (start, goal, via) = (itinerary.start, itinerary.goal, &itinerary.problem.via);
    let (mut moves, mut last, mut has_parity) = (0u64, start, start.is_some());
    for (stop, waypoint) in via.iter().enumerate() {
        moves = moves.saturating_add(itinerary.leg(last, Some(stop)));
        last = Some(stop);
        if let Some(pin) = waypoint.moves {
            if pin < moves || has_parity && pin % 2 != moves % 2 || pin >= itinerary.cells() as u64
            {
                return Err(ConflictKind::Pin { cell: waypoint.cell, moves: pin });
            }
            (moves, has_parity) = (pin, true);
        }
    }
    moves += itinerary.leg(last, goal);
    let step = 1 + u64::from(has_parity && goal.is_some());
    let by_visit = |stop| itinerary.leg(start, Some(stop)) + itinerary.leg(Some(stop), goal);
    let at_least = (via.len()..itinerary.inner_stops()).map(by_visit).fold(moves, u64::max);
    Ok((moves + (at_least - moves).next_multiple_of(step), step))
}
