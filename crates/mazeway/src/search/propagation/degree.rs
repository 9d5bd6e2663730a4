//! Every node has one link in and another out.

use super::domains::{Cause, Domains, Literal, Wipeout};
use super::layout::{Node, SIDES, Sides, each};

/// What is left of `sides` in some pair of a way in and a way out.
#[inline]
fn narrowed(sides: Sides) -> Sides {
    let Sides { unused, ins, outs } = sides;
    let (used, several) = (sides.used(), |sides: u8| sides & sides.wrapping_sub(1) != 0);
    // The sides that have a partner among these: any, if there are two, and else any other.
    let partnered = |partners: u8| match partners {
        0 => 0,
        _ if several(partners) => !0,
        _ => !partners,
    };
    let (ins, outs) = match used {
        0 => (ins & partnered(outs), outs & partnered(ins)),
        _ if !several(used) => {
            let with = |own: u8, partners: u8| {
                let others = if partners & used != 0 { !used } else { 0 };
                own & (others | if partners & !used != 0 { used } else { 0 })
            };
            (with(ins, outs), with(outs, ins))
        }
        _ if several(used & (used - 1)) => (0, 0),
        _ => (ins & used & partnered(outs & used), outs & used & partnered(ins & used)),
    };
    let live = ins | outs;
    let needed = match used {
        _ if live == 0 => !0,
        _ if !several(live & (live - 1)) => live,
        _ => (if several(ins) { 0 } else { ins }) | (if several(outs) { 0 } else { outs }),
    };
    Sides { unused: unused & !needed, ins, outs }
}

/// Gives the node's sides as it leaves them.
#[inline]
pub(super) fn propagate(node: &Node, index: u32, domains: &mut Domains) -> Result<Sides, Wipeout> {
    let sides = node.sides(|link| domains.word(link));
    let left = narrowed(sides);
    if left.ins == 0 {
        domains.fail(Cause::Degree(index))?;
    }
    for side in
        each((sides.unused ^ left.unused) | (sides.ins ^ left.ins) | (sides.outs ^ left.outs))
    {
        let gone = Literal::small(node.links[side], !left.domain(node, side));
        domains.remove(gone, Cause::Degree(index))?;
    }
    Ok(left)
}

/// Cites a minimal set of the removals before `time` that rules out `gone`, or every pair if that
/// is no link of the node.
pub(super) fn explain(
    node: &Node,
    gone: Literal,
    time: usize,
    domains: &Domains,
    cited: &mut Vec<Literal>,
) {
    let target = node.links.iter().position(|&link| link == gone.var);
    let suffices = |sides| match target {
        Some(side) => narrowed(sides).domain(node, side) & gone.mask == 0,
        None => narrowed(sides).ins == 0,
    };
    let root = node.sides(|link| domains.root[link as usize]);
    let mut sides = node.sides(|link| domains.before(link, time));
    let mut restore = |unused: u8, ins: u8, outs: u8| {
        let wider = Sides {
            unused: sides.unused | (root.unused & unused),
            ins: sides.ins | (root.ins & ins),
            outs: sides.outs | (root.outs & outs),
        };
        if wider != sides && suffices(wider) {
            sides = wider;
        }
    };
    for bit in target.into_iter().chain(0..SIDES).map(|side| 1 << side) {
        restore(0, bit, 0);
        restore(0, 0, bit);
        restore(bit, 0, 0);
    }
    for side in
        each((sides.unused ^ root.unused) | (sides.ins ^ root.ins) | (sides.outs ^ root.outs))
    {
        cited.push(Literal::small(node.links[side], !sides.domain(node, side)));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keeps_exactly_what_some_pair_of_ways_needs() {
        for code in 0..1_u32 << (3 * SIDES) {
            let [unused, ins, outs] = [0, 1, 2].map(|at| (code >> (SIDES * at)) as u8 % 32);
            let (sides, mut expected) = (Sides { unused, ins, outs }, Sides::default());
            for (way_in, way_out) in
                each(ins).flat_map(|a| each(outs).map(move |b| (1 << a, 1 << b)))
            {
                if way_in != way_out && sides.used() & !(way_in | way_out) == 0 {
                    expected.ins |= way_in;
                    expected.outs |= way_out;
                    expected.unused |= unused & !(way_in | way_out);
                }
            }
            assert_eq!(narrowed(sides), expected, "{sides:?}");
        }
    }
}
