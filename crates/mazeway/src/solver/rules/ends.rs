//! The portfolio on the whole maze, for each pair of ends that the rules allow, the most promising
//! first. To it, waypoints are only cells to pass. So its bounds hold, and its routes may; flips keep
//! the order of the draft that they start from.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::RangeInclusive;
use std::sync::Arc;

use super::board::{Aim, Board};
use super::piece::{self, Piece, Solved};
use super::router::Drafter;
use super::{Methods, Next};
use crate::graph::{BlockTree, Itinerary};
use crate::model::{Bits, Cell, Claim, ConflictKind, Limit, Meter, Problem, Route, get_or_make};
use crate::solver::portfolio::Objective;
use crate::solver::schedule::{Charge, Method, TURN};

/// Roughly the nanoseconds for each cell of a block tree, or of an itinerary.
const CELL: Charge = 60;

pub(super) fn enlist(case: usize, board: &Board, methods: &mut Methods) {
    let Problem { from, to, moves, .. } = board.itinerary(case).problem;
    if moves.is_none() && matches!(board.aim, Aim::Any | Aim::Shortest) {
        return;
    }
    match from.zip(to) {
        Some((from, to)) if from == to => {}
        Some((from, to)) => methods.push(Box::new(FixedEnds { case, ends: [from, to], turns: 0 })),
        None => methods.push(Box::new(FreeEnds::new(case))),
    }
}

struct FixedEnds {
    case: usize,
    ends: [Cell; 2],
    turns: u32,
}

impl<'a> Method<'a, Board> for FixedEnds {
    fn name(&self) -> &'static str {
        "portfolio on fixed ends"
    }

    fn turn(&mut self, board: &Board, meter: &Meter) -> Result<Next<'a>, Limit> {
        let (case, itinerary) = (self.case, board.itinerary(self.case));
        let Some(wanted) = board.wanted(case) else { return Ok(Next::DONE) };
        let problem = &itinerary.problem;
        let objective = match problem.moves {
            Some(moves) if !problem.covers => Objective::Exact(moves),
            None if board.aim == Aim::Lengths => Objective::Lengths,
            _ => Objective::Longest,
        };
        let draft = board.drafts(case).map(|[short, long]| match objective {
            Objective::Exact(moves) if long.moves() <= moves => long,
            Objective::Longest => long,
            _ => short,
        });
        let stops: Vec<Cell> = problem.stops().collect();
        let piece =
            Piece { grid: &problem.grid, ends: self.ends, stops: &stops, draft: draft.as_deref() };
        let cap = piece::cap(&problem.grid, self.turns);
        let Solved { route, facts, is_settled, spent } =
            piece.solve(objective, wanted.clone(), cap, meter)?;
        route.inspect(|route| board.offer(case, route));
        self.turns += 1;
        let Some(facts) = facts else {
            board.refute(case, ConflictKind::Exhausted.into());
            return Ok(Next::DONE);
        };
        if !matches!(objective, Objective::Exact(_)) {
            board.bound(case, 0..=facts.span().at_most);
        }
        if objective == Objective::Lengths && problem.via.len() < 2 && problem.last_pin().is_none()
        {
            board.add_lengths(facts.feasible());
        }
        if objective != Objective::Longest {
            board.rule_out(case, wanted.filter(|&moves| !facts.allows(moves)));
        }
        Ok(if is_settled { Next::DONE } else { Next::After(spent) })
    }
}

/// A pair of ends, by a bound on its routes, and then by how seldom it has been tried.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Pair {
    at_most: u64,
    tries: Reverse<u32>,
    /// The root of the block tree that it was taken from, and the other end.
    ends: [Cell; 2],
}

/// With a free end, every part of a route that has its stops is a route. So this seeks only the longest.
struct FreeEnds {
    case: usize,
    /// The cells that are still to be one end, each with a bound, the highest last.
    roots: Option<Vec<(u64, Cell)>>,
    /// The untried pairs of the latest root, and the pairs that have been tried but not settled.
    pairs: [BinaryHeap<Pair>; 2],
    /// What each of those two has been charged.
    charges: [Charge; 2],
    /// No route between ends that are settled has more moves.
    settled_at_most: u64,
    drafter: Option<Drafter>,
    claim: Option<Claim>,
}

impl FreeEnds {
    fn new(case: usize) -> Self {
        let (pairs, charges) = Default::default();
        Self { case, roots: None, pairs, charges, settled_at_most: 0, drafter: None, claim: None }
    }

    /// The fixed end, or else every cell. None is further from any other than from one of the two
    /// that are furthest apart.
    fn roots(problem: &Problem, meter: &Meter) -> Result<Vec<(u64, Cell)>, Limit> {
        let grid = &problem.grid;
        if let Some(end) = problem.from.or(problem.to) {
            return Ok(vec![(u64::MAX, end)]);
        }
        let open = || grid.open_plane().ones().map(|cell| grid.cell(cell));
        let first = BlockTree::new(grid, BlockTree::new(grid, open(), meter)?.deepest(), meter)?;
        let second = BlockTree::new(grid, first.deepest(), meter)?;
        let uncut = first.uncut();
        let roots = open().filter(|&cell| uncut.get(grid.index(cell)));
        let mut roots: Vec<_> =
            roots.map(|it| (first.depth(it).max(second.depth(it)), it)).collect();
        roots.sort_unstable();
        Ok(roots)
    }

    /// Lists the cells at which a route from `root` can end, having passed all the stops. Those that
    /// were roots before have been paired with it.
    fn pair_up(
        &mut self,
        root: (u64, Cell),
        problem: &Problem,
        meter: &Meter,
    ) -> Result<(), Limit> {
        let (grid, tree) = (&problem.grid, BlockTree::new(&problem.grid, [root.1], meter)?);
        let last = problem.stops().max_by_key(|&stop| tree.depth(stop)).unwrap_or(root.1);
        let (passed, mut ends) = (tree.on_the_way_to(last), tree.at_or_beyond(last));
        if problem.from.or(problem.to).is_none() {
            let mut later = Bits::zeros(grid.cells());
            let roots = self.roots.iter().flatten().map(|root| grid.index(root.1));
            roots.for_each(|cell| later.set(cell, ends.get(cell)));
            ends = later;
        }
        if problem.stops().all(|stop| passed.get(grid.index(stop))) {
            let uncut = tree.uncut();
            let is_end = |cell| ends.get(cell) && uncut.get(cell);
            let ends = tree.cells().skip(1).filter(|&end| is_end(grid.index(end)));
            let pair = |end| Pair {
                at_most: tree.most_moves(end),
                tries: Reverse(0),
                ends: [root.1, end],
            };
            self.pairs[0] = ends.map(pair).collect();
        }
        Ok(())
    }

    /// A route between `ends` that passes the stops, to start from.
    fn draft(
        &mut self,
        ends: [Cell; 2],
        board: &Board,
        meter: &Meter,
    ) -> Result<(Option<Arc<Route>>, Charge), Limit> {
        let itinerary = board.itinerary(self.case);
        let longest = board.drafts(self.case).map(|[_, long]| long);
        let longest = longest.filter(|route| [route.start(), route.end()] == ends);
        let problem = itinerary.problem.with_ends(ends.map(Some)).ok();
        let Some(problem) = problem.filter(|it| longest.is_none() && it.stops().next().is_some())
        else {
            return Ok((longest, 0));
        };
        let drafter = get_or_make(&mut self.drafter, || Drafter::new(&itinerary, meter))?;
        let spent_before = drafter.spent();
        let draft = drafter.attempt(&Itinerary::new(problem, meter)?, meter)?;
        draft.iter().for_each(|route| board.offer(self.case, route));
        Ok((draft.map(Arc::new), drafter.spent() - spent_before + CELL * itinerary.cells() as u64))
    }

    /// Works on `pair`, and keeps it unless it is settled.
    fn solve(
        &mut self,
        Pair { at_most, tries, ends: [root, end] }: Pair,
        worthwhile: RangeInclusive<u64>,
        board: &Board,
        meter: &Meter,
    ) -> Result<Charge, Limit> {
        let itinerary = board.itinerary(self.case);
        let problem = &itinerary.problem;
        let ends = if problem.to.is_some() { [end, root] } else { [root, end] };
        let (draft, drafting) = self.draft(ends, board, meter)?;
        let stops: Vec<Cell> = problem.stops().collect();
        let piece = Piece { grid: &problem.grid, ends, stops: &stops, draft: draft.as_deref() };
        let cap = piece::cap(&problem.grid, tries.0);
        let solved = piece.solve(Objective::Longest, worthwhile, cap, meter)?;
        for route in solved.route.iter().flat_map(|route| [route.clone(), route.reversed()]) {
            board.offer(self.case, &route);
        }
        let at_most = solved.facts.map_or(0, |facts| facts.span().at_most).min(at_most);
        if solved.is_settled {
            self.settled_at_most = self.settled_at_most.max(at_most);
        } else {
            self.pairs[1].push(Pair { at_most, tries: Reverse(tries.0 + 1), ends: [root, end] });
        }
        Ok(solved.spent + drafting)
    }
}

impl<'a> Method<'a, Board> for FreeEnds {
    fn name(&self) -> &'static str {
        "portfolio on free ends"
    }

    fn turn(&mut self, board: &Board, meter: &Meter) -> Result<Next<'a>, Limit> {
        let (case, itinerary) = (self.case, board.itinerary(self.case));
        let (problem, cells) = (&itinerary.problem, itinerary.cells());
        let Some(wanted) = board.wanted(case) else { return Ok(Next::DONE) };
        let longest = board.drafts(case).map_or(0, |[_, long]| long.moves());
        let least = (longest + 1).max(*wanted.start());
        if least > *wanted.end() {
            return Ok(Next::DONE);
        }
        let bytes = cells * size_of::<(u64, Cell)>()
            + (cells + self.pairs[1].len()) * 2 * size_of::<Pair>();
        get_or_make(&mut self.claim, || meter.claim(0))?.resize(bytes)?;
        get_or_make(&mut self.roots, || Self::roots(problem, meter))?;

        // What cannot beat the longest draft is as good as settled.
        for pairs in &mut self.pairs {
            if let Some(best) = pairs.peek().filter(|best| best.at_most < least) {
                self.settled_at_most = self.settled_at_most.max(best.at_most);
                pairs.clear();
            }
        }
        let roots = self.roots.get_or_insert_default();
        let mut spent = TURN / 100;
        if self.pairs[0].is_empty()
            && let Some(root) = roots.pop_if(|root| root.0 >= least)
        {
            self.pair_up(root, problem, meter)?;
            spent += CELL * cells as u64;
        }
        let waiting =
            (0..2).filter(|&kind| self.pairs[kind].peek().is_some_and(|it| it.at_most >= least));
        let kind = waiting.min_by_key(|&kind| self.charges[kind]);
        if let Some((kind, pair)) = kind.and_then(|kind| Some((kind, self.pairs[kind].pop()?))) {
            spent += self.solve(pair, least..=*wanted.end(), board, meter)?;
            self.charges[kind] += spent;
        }

        let pairs = self.pairs.iter().filter_map(|pairs| Some(pairs.peek()?.at_most));
        let root = self.roots.iter().filter_map(|roots| Some(roots.last()?.0));
        let unsettled = pairs.chain(root).max();
        board.bound(case, 0..=unsettled.unwrap_or(0).max(self.settled_at_most));
        Ok(if unsettled >= Some(least) { Next::After(spent) } else { Next::DONE })
    }
}
