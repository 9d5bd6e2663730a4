//! The layers of labels that a problem's waypoints call for, and what each node may have at first.

use super::domains::Domains;
use super::labels::Labels;
use super::layout::{Layout, OUTSIDE, colour};
use crate::model::Problem;

/// The last label of the move numbers, if any waypoint is pinned.
pub(super) fn last_number(problem: &Problem, nodes: usize) -> Option<usize> {
    problem.via.iter().any(|it| it.moves.is_some()).then(|| label_at(nodes - 1))
}

/// The last label of the legs, unless the pins keep the waypoints in order already.
pub(super) fn last_leg(problem: &Problem) -> Option<usize> {
    let count = problem.via.len();
    (count > 1 && problem.via.iter().any(|it| it.moves.is_none())).then_some(count)
}

/// The label of the cell so many moves from the start.
pub(super) fn label_at(moves: usize) -> usize {
    moves / 2 + 1
}

pub(super) fn legs(
    problem: &Problem,
    layout: &Layout,
    layer: u8,
    domains: &mut Domains,
) -> Option<Labels> {
    let last = last_leg(problem)?;
    let width = Labels::width_for(last);
    let mut any = vec![0; width];
    fill(&mut any, 0, last);
    let mut initial = any.repeat(layout.nodes.len());
    let mut steps = vec![false; layout.nodes.len()];
    for (leg, waypoint) in (1..).zip(&problem.via) {
        let node = layout.node_at(waypoint.cell) as usize;
        let domain = &mut initial[node * width..][..width];
        domain.fill(0);
        fill(domain, leg, leg);
        steps[node] = true;
    }
    Some(Labels::new(layer, steps, last, &initial, domains))
}

/// The move numbers, and the start's colour. A node may have those that leave it time to be
/// reached from the pin before, and to reach the pin after.
pub(super) fn numbers(
    problem: &Problem,
    layout: &Layout,
    domains: &mut Domains,
) -> Option<(Labels, u8)> {
    let nodes = layout.nodes.len();
    let last = last_number(problem, nodes)?;
    let pins = problem.via.iter().filter_map(|it| Some((it.cell, it.moves? as usize)));
    let pins =
        problem.from.zip(Some(0)).into_iter().chain(pins).chain(problem.to.zip(Some(nodes - 1)));
    let pins: Vec<_> = pins.collect();
    let start_colour = colour(pins[0].0) ^ (pins[0].1 % 2) as u8;
    let pins: Vec<Pin> = pins.iter().map(|&(cell, moves)| (layout.node_at(cell), moves)).collect();

    let width = Labels::width_for(last);
    let mut initial = vec![0; nodes * width];
    let mut allow = |node: u32, earliest: usize, latest: usize| {
        let is_odd = usize::from(layout.nodes[node as usize].colour != start_colour);
        let earliest = earliest + (earliest + is_odd) % 2;
        if earliest <= latest {
            let latest = latest - (latest + is_odd) % 2;
            fill(&mut initial[node as usize * width..], label_at(earliest), label_at(latest));
        }
    };
    let mut is_pinned = vec![false; nodes];
    for &(node, moves) in &pins {
        is_pinned[node as usize] = true;
        allow(node, moves, moves);
    }
    let [mut ahead, mut behind] = [(); 2].map(|()| Flood::new(nodes));
    let (first, final_pin) = (pins[0], pins[pins.len() - 1]);
    behind.spread(first.0, first.1, layout, &is_pinned);
    behind.reached().for_each(|(node, far)| allow(node, 0, first.1 - far));
    ahead.spread(final_pin.0, nodes - 1 - final_pin.1, layout, &is_pinned);
    ahead.reached().for_each(|(node, far)| allow(node, final_pin.1 + far, nodes - 1));
    for (&(from, early), &(to, late)) in pins.iter().zip(&pins[1..]) {
        let between = (late - early).saturating_sub(1);
        ahead.spread(from, between, layout, &is_pinned);
        behind.spread(to, between, layout, &is_pinned);
        for (node, far) in ahead.reached() {
            if let Some(left) = behind.distance[node as usize] {
                allow(node, early + far, late - left as usize);
            }
        }
    }
    let steps = layout.nodes.iter().map(|node| node.colour == start_colour).collect();
    Some((Labels::new(0, steps, last, &initial, domains), start_colour))
}

/// A node, and its moves from the start.
type Pin = (u32, usize);

/// A breadth-first search that costs only what it reaches.
struct Flood {
    distance: Vec<Option<u32>>,
    queue: Vec<u32>,
}

impl Flood {
    fn new(nodes: usize) -> Self {
        Self { distance: vec![None; nodes], queue: Vec::new() }
    }

    fn spread(&mut self, from: u32, reach: usize, layout: &Layout, is_pinned: &[bool]) {
        self.queue.drain(..).for_each(|node| self.distance[node as usize] = None);
        let (mut node, mut far) = (from, 0);
        for head in 0.. {
            if far as usize == reach {
                break;
            }
            for &next in &layout.nodes[node as usize].neighbours[..OUTSIDE] {
                if is_pinned.get(next as usize) == Some(&false)
                    && self.distance[next as usize].is_none()
                {
                    self.distance[next as usize] = Some(far + 1);
                    self.queue.push(next);
                }
            }
            let Some(&next) = self.queue.get(head) else { break };
            (node, far) = (next, self.distance[next as usize].unwrap_or(0));
        }
    }

    fn reached(&self) -> impl Iterator<Item = (u32, usize)> {
        self.queue.iter().filter_map(|&node| Some((node, self.distance[node as usize]? as usize)))
    }
}

/// Sets the bits from `low` to `high`.
pub(super) fn fill(words: &mut [u64], low: usize, high: usize) {
    for (part, word) in words.iter_mut().enumerate().take(high / 64 + 1).skip(low / 64) {
        let from_low = !0 << low.saturating_sub(part * 64);
        *word |= from_low & !0 >> (part * 64 + 63).saturating_sub(high);
    }
}
