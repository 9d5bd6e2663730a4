//! Room by room: a logic-based Benders decomposition (Hooker and Ottosson, 2003) of a floor plan.
//!
//! Each crossing of each room has a set of lengths that holds all its true ones, and the diagram
//! adds these up. What is not among the sums is impossible. For a sum that is wanted, the rooms of
//! one way to it are solved alone: that gives a route, or it shrinks a set.

use std::collections::BTreeMap;

use super::blackboard::{Blackboard, Next, Objective};
use super::fold::SolvePart;
use crate::model::{Claim, Limit, Meter, Random};
use crate::solver::schedule::{Charge, Method};
use crate::split::{Diagram, FloorPlan, Pairing, Runs};

/// Roughly the nanoseconds for each transition of finding the diagram's heaviest way, and for each
/// pair of runs of adding up its sets.
const WEIGHING: Charge = 5;
const ADDING: Charge = 40;

/// What may be spent on a room at first, for each of its nodes. It doubles each time that it is
/// not enough.
const ROOM_NODE: Charge = 10_000;

/// Adding up sets polls after about so many pairs of runs.
const PAIRS_PER_POLL: usize = 1 << 14;

/// What is known of one crossing of one room.
struct Known {
    /// The moves of the doors that go with it.
    toll: u64,
    possible: Runs,
    /// The longest way found, as its moves and its links.
    best: Option<(u64, Vec<u32>)>,
}

pub(super) struct Benders<'a> {
    plan: FloorPlan<'a>,
    diagram: Diagram,
    solve_part: SolvePart,
    /// By room and crossing.
    known: Vec<Vec<Known>>,
    /// How often a room was left unsettled, by the pairing outside it.
    setbacks: BTreeMap<(usize, Pairing), u32>,
    random: Random,
    /// In this turn.
    spent: Charge,
    bytes: usize,
    claim: Claim,
}

impl<'a> Benders<'a> {
    pub(super) fn new(
        plan: FloorPlan<'a>,
        diagram: Diagram,
        solve_part: SolvePart,
        meter: &Meter,
    ) -> Result<Self, Limit> {
        let mut known = Vec::new();
        for (index, room) in plan.rooms.iter().enumerate() {
            let lengths = room.possible_lengths(plan.network, meter)?;
            let first_known = |(possible, &crossing): (Runs, &Pairing)| Known {
                toll: plan.network.moves(&plan.door_links(index, crossing)),
                best: (possible.most() == Some(0)).then(|| (0, Vec::new())),
                possible,
            };
            known.push(
                lengths.into_iter().zip(&room.crossings).map(first_known).collect::<Vec<_>>(),
            );
        }
        let bytes = 2 * known.iter().map(|room| size_of_val(&room[..])).sum::<usize>();
        let (setbacks, random, claim) =
            (BTreeMap::new(), Random::new(meter.seed()), meter.claim(bytes)?);
        Ok(Self { plan, diagram, solve_part, known, setbacks, random, spent: 0, bytes, claim })
    }

    fn seek_longest(&mut self, board: &Blackboard, meter: &Meter) -> Result<(), Limit> {
        self.spent += self.diagram.transitions() * WEIGHING;
        let most = |room: usize, crossing: usize| {
            let known = &self.known[room][crossing];
            Some(known.possible.most()? + known.toll)
        };
        let (at_most, mut chosen) = self.diagram.heaviest(most, meter)?.unwrap_or_default();
        board.post(|facts| facts.rule_out(at_most + 1..=u64::MAX));
        for room in 0..chosen.len() {
            let Known { possible, best, .. } = &self.known[room][chosen[room]];
            if best.as_ref().map(|best| best.0) < possible.most() {
                self.solve(room, &mut chosen, Objective::Longest, meter)?;
            }
        }
        let ways = chosen
            .iter()
            .zip(&self.known)
            .map(|(&crossing, known)| Some(&known[crossing].best.as_ref()?.1[..]));
        if let Some(ways) = ways.collect::<Option<Vec<_>>>().filter(|ways| !ways.is_empty()) {
            board.offer(&self.route(ways.concat(), &chosen));
        }
        Ok(())
    }

    fn seek_length(&mut self, board: &Blackboard, meter: &Meter) -> Result<(), Limit> {
        let (sums, _claim) = self.sums(meter)?;
        let mut gap_from = 0;
        for &[low, high] in sums[sums.len() - 1].first().map_or(&[][..], Runs::runs) {
            board.post(|facts| facts.rule_out(gap_from..=low - 1));
            gap_from = high + 1;
        }
        board.post(|facts| facts.rule_out(gap_from..=u64::MAX));

        let Some(moves) = board.any_wanted(&mut self.random) else { return Ok(()) };
        let Some((mut chosen, shares)) = self.shares(moves, &sums) else { return Ok(()) };
        let mut inside = Vec::new();
        for (room, share) in shares.into_iter().enumerate().filter(|&(_, share)| share > 0) {
            let Some(way) = self.solve(room, &mut chosen, Objective::Exact(share), meter)? else {
                // Where one length is missing, others are likely to be.
                return self.solve(room, &mut chosen, Objective::Lengths, meter).map(drop);
            };
            inside.extend(way);
        }
        board.offer_to_flips(self.route(inside, &chosen));
        Ok(())
    }

    /// Before the first level and after each: the lengths that may lead to each state.
    fn sums(&mut self, meter: &Meter) -> Result<(Vec<Vec<Runs>>, Claim), Limit> {
        let (mut sums, mut claim, mut bytes) =
            (vec![vec![Runs::between(0, 0)]], meter.claim(0)?, 0);
        let mut unpolled = 0_usize;
        for level in &self.diagram.levels {
            bytes += level.states * 2 * size_of::<Runs>();
            claim.resize(bytes)?;
            let (before, mut after) = (&sums[sums.len() - 1], vec![Runs::default(); level.states]);
            for step in &level.transitions {
                let Known { possible, toll, .. } = &self.known[level.room][step.crossing as usize];
                let terms = [&before[step.from as usize], possible];
                let pairs = terms[0].runs().len().saturating_mul(terms[1].runs().len());
                self.spent += pairs as u64 * ADDING;
                unpolled = pairs.saturating_add(unpolled + 1);
                if unpolled > PAIRS_PER_POLL {
                    unpolled = 0;
                    meter.poll()?;
                    claim.resize_to(
                        bytes as u64 + 2 * size_of::<[u64; 2]>() as u64 * pairs as u64,
                    )?;
                }
                after[step.to as usize].add_sums(terms, *toll);
            }
            after.iter_mut().for_each(Runs::shrink);
            bytes += after.iter().map(|sums| size_of_val(sums.runs())).sum::<usize>();
            sums.push(after);
        }
        Ok((sums, claim))
    }

    /// For each room, a crossing and its moves, which may add up to a route of `moves`.
    fn shares(&mut self, mut moves: u64, sums: &[Vec<Runs>]) -> Option<(Vec<usize>, Vec<u64>)> {
        let rooms = self.plan.rooms.len();
        let (mut chosen, mut shares, mut state) = (vec![0; rooms], vec![0; rooms], 0);
        for (level, before) in self.diagram.levels.iter().zip(sums).rev() {
            let ways =
                level.transitions.iter().filter(|step| step.to == state).filter_map(|step| {
                    let Known { possible, toll, .. } =
                        &self.known[level.room][step.crossing as usize];
                    let share = possible
                        .share_of(moves.checked_sub(*toll)?, &before[step.from as usize])?;
                    Some((step, share, toll))
                });
            let ways: Vec<_> = ways.collect();
            let &(step, share, toll) = ways.get(self.random.below(ways.len().max(1)))?;
            (chosen[level.room], shares[level.room]) = (step.crossing as usize, share);
            (state, moves) = (step.from, moves - share - toll);
        }
        Some((chosen, shares))
    }

    /// Works on `room` as the other `chosen` crossings leave it, and returns the links of the way
    /// found. That may pair the same doors otherwise, and is then the room's chosen crossing.
    fn solve(
        &mut self,
        room: usize,
        chosen: &mut [usize],
        objective: Objective,
        meter: &Meter,
    ) -> Result<Option<Vec<u32>>, Limit> {
        let outside = self.plan.outside(room, chosen);
        let crossings = &self.plan.rooms[room].crossings;
        let (mut possible, mut way) = (Runs::default(), None);
        if let Some(inside) = self.plan.rooms[room].part(self.plan.network, outside, meter)? {
            let (part, bypasses) = (&inside.part, inside.part.bypass_moves());
            let objective = match objective {
                Objective::Exact(moves) => Objective::Exact(moves + bypasses),
                other => other,
            };
            let setbacks = self.setbacks.entry((room, outside)).or_default();
            let cap = (part.network.nodes.len() as u64 * ROOM_NODE)
                .saturating_mul(2_u64.saturating_pow(*setbacks));
            let outcome = (self.solve_part)(&part.network, objective, cap, meter)?;
            *setbacks += u32::from(!outcome.is_settled);
            self.spent = self.spent.saturating_add(outcome.spent);
            possible =
                outcome.facts.possible().filter_map(|moves| moves.checked_sub(bypasses)).collect();
            if let Some(route) = outcome.route {
                let crossing = crossings.binary_search(&inside.crossing_of(&route));
                chosen[room] = crossing.expect("a room lists every crossing that occurs");
                way = Some(part.lift(&route));
            }
        }
        for (known, _) in
            self.known[room].iter_mut().zip(crossings).filter(|(_, it)| it.completes(outside))
        {
            known.possible.intersect(&possible);
        }
        if let Some(links) = &way {
            let (moves, best) =
                (self.plan.network.moves(links), &mut self.known[room][chosen[room]].best);
            if best.as_ref().map(|best| best.0) < Some(moves) {
                self.bytes += size_of_val(&links[..]);
                self.bytes -=
                    best.replace((moves, links.clone())).map_or(0, |old| size_of_val(&old.1[..]));
                self.claim.resize(self.bytes)?;
            }
        }
        Ok(way)
    }

    /// The links `inside` the rooms, and those of the doors between their `chosen` crossings.
    fn route(&self, mut inside: Vec<u32>, chosen: &[usize]) -> Vec<u32> {
        for (room, &crossing) in chosen.iter().enumerate() {
            inside.extend(self.plan.door_links(room, self.plan.rooms[room].crossings[crossing]));
        }
        inside
    }
}

impl<'a> Method<'a, Blackboard<'a>> for Benders<'a> {
    fn name(&self) -> &'static str {
        "rooms"
    }

    fn turn(&mut self, board: &Blackboard, meter: &Meter) -> Result<Next<'a>, Limit> {
        let meter = &meter.leaving_room();
        let has_gaps = Some(*board.wanted().start()) < board.read(|facts| facts.best());
        if board.needs_longest() && !(has_gaps && self.random.below(2) == 0) {
            self.seek_longest(board, meter)?;
        } else {
            self.seek_length(board, meter)?;
        }
        Ok(Next::After(std::mem::take(&mut self.spent)))
    }
}
