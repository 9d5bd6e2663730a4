//! A portfolio of methods for one network. They take turns, and share what they prove on a
//! [`Blackboard`]. Each file with a method's name fits that engine to the [`Schedule`].

mod benders;
mod blackboard;
mod block;
mod depth_first;
mod facts;
mod flips;
mod fold;
mod lengths_sweep;
mod longest_sweep;
mod quota;
mod relax_and_cut;
mod rooms;
mod sumset;
#[cfg(test)]
mod tests;
mod walks;
mod windows;

pub(super) use blackboard::Objective;
pub(super) use facts::Facts;

use std::ops::RangeInclusive;
use std::sync::OnceLock;

use super::schedule::{Charge, Method, Schedule, admits};
use crate::bounds::Span;
use crate::graph::{Core, Faces, Network};
use crate::model::{Limit, Meter};
use blackboard::{Blackboard, Methods, Next};
use block::Block;
use depth_first::DepthFirstSearch;
use flips::Flips;
use fold::Fold;
use lengths_sweep::LengthsSweep;
use longest_sweep::LongestSweep;
use rooms::FindRooms;
use walks::WalkSearch;

/// Roughly the nanoseconds for each node of setting the methods up.
const SET_UP: Charge = 500;

const ANY_LENGTH: RangeInclusive<u64> = 0..=u64::MAX;

/// What the portfolio found out.
pub(super) struct Outcome {
    pub(super) facts: Facts,
    /// One of the length asked for, or else the longest found.
    pub(super) route: Option<Vec<u32>>,
    /// Whether the objective was reached.
    pub(super) is_settled: bool,
    pub(super) spent: Charge,
}

/// What a network is to the question.
#[derive(Clone, Copy)]
enum Scope<'a> {
    /// It is all of it, and this is where it lies in the maze.
    Whole(Option<&'a Core>),
    /// It is one of several that rules give rise to, and each method may be charged so much.
    Piece(Charge),
    /// A method has split it off. It is not split again, and each method may be charged so much.
    Part(Charge),
}

/// Works on `network`, which has no bans, until the objective is reached, the meter stops, or no
/// method that could go on fits in the memory.
///
/// `shortest` is a shortest way between the ends, whatever is required, and flips begin from
/// `first`. It fails only if the limit came before anything was learnt. Checkpoints need the
/// `core` that the network belongs to.
pub(super) fn solve(
    network: &Network,
    core: Option<&Core>,
    objective: Objective,
    [shortest, first]: [&[u32]; 2],
    meter: &Meter,
) -> Result<Outcome, Limit> {
    run(network, objective, ANY_LENGTH, [shortest, first], Scope::Whole(core), meter)
}

/// [`solve`] for a while, on this thread, and from `first` if a route is known. The longest route is
/// pursued only within the `worthwhile` lengths.
pub(super) fn solve_piece(
    network: &Network,
    objective: Objective,
    worthwhile: RangeInclusive<u64>,
    first: Option<&[u32]>,
    cap: Charge,
    meter: &Meter,
) -> Result<Outcome, Limit> {
    let shortest = network.shortest_way(meter)?;
    let routes = [&shortest, first.unwrap_or(&shortest)];
    run(network, objective, worthwhile, routes, Scope::Piece(cap), meter)
}

/// Works on a part for a while, on this thread. It fails if the meter stops.
fn solve_part(
    part: &Network,
    objective: Objective,
    cap: Charge,
    meter: &Meter,
) -> Result<Outcome, Limit> {
    let shortest = part.shortest_way(meter)?;
    let outcome = run(part, objective, ANY_LENGTH, [&shortest; 2], Scope::Part(cap), meter)?;
    meter.poll().map(|()| outcome)
}

fn run(
    network: &Network,
    objective: Objective,
    worthwhile: RangeInclusive<u64>,
    routes: [&[u32]; 2],
    scope: Scope,
    meter: &Meter,
) -> Result<Outcome, Limit> {
    debug_assert!(!network.has_bans());
    let facts = Facts::new(network, routes[0], meter)?;
    let (reporter, core) = match scope {
        Scope::Whole(core) => (Some(meter), core),
        Scope::Piece(_) | Scope::Part(_) => (None, None),
    };
    let mut board = Blackboard::new(network, objective, facts, reporter);
    (board.worthwhile, board.core) = (worthwhile, core);
    let meter = &meter.until(&board.settled);
    let spent = take_turns(&board, routes, scope, meter);
    let is_settled = board.settled.is_cancelled();
    let (facts, route) = board.finish();
    Ok(Outcome {
        facts,
        route,
        is_settled,
        spent: spent.saturating_add(network.nodes.len() as u64 * SET_UP),
    })
}

/// Cheap steps go first and post their results, so that a later lack of memory loses nothing.
fn take_turns(
    board: &Blackboard,
    [shortest, first]: [&[u32]; 2],
    scope: Scope,
    meter: &Meter,
) -> Charge {
    let network = board.network;
    if network.meets_demands(shortest) {
        board.offer(shortest);
    }
    let mut faces = meter.poll().and_then(|()| Faces::new(network, meter)).ok();
    if board.objective == Objective::Longest {
        // After the first climb, windows lengthen a route better, and they need the memory.
        faces.take().inspect(|faces| drop(Flips::new(board, faces, shortest, first, meter)));
    }
    let flips =
        faces.as_ref().and_then(|faces| Flips::new(board, faces, shortest, first, meter).ok());
    let blocks = survey(board, meter).unwrap_or_default();
    let may_split = !matches!(scope, Scope::Part(_));
    let folded = vec![OnceLock::new(); blocks.len()];

    let last_resort = DepthFirstSearch::new(network, meter);
    let mut methods: Methods = flips.into_iter().map(|flips| Box::new(flips) as _).collect();
    if board.objective != Objective::Longest {
        // There are no blocks if they did not fit in the memory.
        methods.extend((!blocks.is_empty()).then(|| Box::new(LengthsSweep::new(&blocks)) as _));
        methods.push(Box::new(WalkSearch::new(network, meter)));
    }
    for (index, block) in blocks.iter().enumerate().take_while(|_| meter.poll().is_ok()) {
        // Most blocks are so narrow that one turn of the sweep settles them.
        let block = Block::new(index, block);
        let mut sweep = LongestSweep::new(block);
        if !admits(board, &sweep, meter)
            || !matches!(sweep.turn(board, meter), Ok(Next::HandOver(_)))
        {
            let solve = may_split.then_some(solve_part as _);
            methods.push(Box::new(Fold::new(block, &folded[index], solve)));
        }
    }
    if may_split {
        methods.push(Box::new(FindRooms::new(network, solve_part)));
    }
    methods.push(Box::new(last_resort));

    let schedule = Schedule::new(methods, board, meter);
    match scope {
        Scope::Whole(_) => schedule.run(),
        Scope::Piece(cap) | Scope::Part(cap) => _ = schedule.serve(cap),
    }
    schedule.charged_in_all()
}

/// Takes each block apart, and posts what counting says of it.
fn survey(board: &Blackboard, meter: &Meter) -> Result<Vec<Network>, Limit> {
    let network = board.network;
    let _claim =
        meter.claim_each(network.blocks.len(), size_of::<Network>() + size_of::<Span>())?;
    let surveyed = (0..network.blocks.len()).map(|index| {
        meter.poll()?;
        let block = network.block(index, meter)?;
        Span::of(&block, meter).map(|span| (block, span))
    });
    let (blocks, spans): (_, Vec<Span>) = surveyed.collect::<Result<_, _>>()?;
    board.post(|facts| facts.add_spans(&spans));
    Ok(blocks)
}
