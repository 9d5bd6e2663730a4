//! A good order for the stops, as for a travelling salesman: cheapest insertion, and then 2-opt.

use crate::graph::Itinerary;
use crate::model::{Limit, Meter, Random};

/// Passes of 2-opt. Later ones gain little, and each takes the square of the stops.
const PASSES: usize = 8;

/// The numbers of all stops, from the start to the goal, with the waypoints in their order. The
/// cost of each place for a visit is blurred by up to `noise` quarters of itself.
pub(super) fn stops_in_order(
    itinerary: &Itinerary,
    noise: u64,
    random: &mut Random,
    meter: &Meter,
) -> Result<Vec<usize>, Limit> {
    let waypoints = itinerary.problem.via.len();
    let mut stops = itinerary.in_order();
    let mut visits: Vec<usize> = (waypoints..itinerary.inner_stops()).collect();
    random.shuffle(&mut visits);
    for visit in visits {
        meter.poll()?;
        let places = stops.windows(2).zip(itinerary.spare_moves(&stops)).map(|(leg, spare)| {
            let added = itinerary.detour([leg[0], leg[1]], visit);
            // The moves before a pin are spent anyway, though a visit may not fit among them.
            let is_free = spare != u64::MAX && (noise == 0 || random.below(2) == 0);
            (added > spare, !is_free, (added + 1) * (4 + random.below(noise as usize + 1) as u64))
        });
        let place = places.enumerate().min_by_key(|place| place.1).map_or(0, |place| place.0);
        stops.insert(place + 1, Some(visit));
    }

    let leg = |from, to| itinerary.leg(from, to);
    // With much noise, the order is left as it fell: the best one may be the one that has no route.
    for _ in 0..if noise <= 4 { PASSES } else { 0 } {
        for first in 1..stops.len() - 1 {
            meter.poll()?;
            for last in first..stops.len() - 1 {
                let [before, after] = [stops[first - 1], stops[last + 1]];
                if stops[last] < Some(waypoints) {
                    break;
                } else if leg(before, stops[last]) + leg(stops[first], after)
                    < leg(before, stops[first]) + leg(stops[last], after)
                {
                    stops[first..=last].reverse();
                }
            }
        }
    }
    Ok(stops.into_iter().flatten().collect())
}
