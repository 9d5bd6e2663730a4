//! A first route through all the stops, by negotiated congestion (McMurchie and Ebeling,
//! "PathFinder", 1995). Each leg takes its cheapest way; cells that legs share grow dearer, and they
//! are routed again until none is shared. It ignores pins, but for putting no visit where it is late.

use crate::graph::{AStar, Itinerary, MOVE, Tolls};
use crate::model::{Claim, Limit, Meter, Random, Route};

/// Rounds of negotiation before an order of stops is given up.
const ROUNDS: u32 = 30;

/// Sharing a cell costs so many times more in each round, up to a limit far from overflow. Slower
/// growth finds shorter routes.
const GROWTH: f64 = 1.8;
const DEAREST: f64 = (1 << 20) as f64;

/// The history of a cell counts up to here.
const LONGEST_HISTORY: u32 = 64;

/// A leg pays so many quarters of a move beside another leg's stop, which needs two free sides.
const CROWDING_QUARTERS: u64 = 1;

pub(crate) struct Router {
    a_star: AStar,
    random: Random,
    /// For each cell, the legs that use it, and the rounds in which it was shared.
    users: Vec<u32>,
    history: Vec<u32>,
    attempts: u64,
    _claim: Claim,
}

struct Congestion<'a> {
    itinerary: &'a Itinerary,
    users: &'a [u32],
    history: &'a [u32],
    /// In moves. With none, cells cannot be shared, and nothing else is paid.
    price: Option<u64>,
}

impl Tolls for Congestion<'_> {
    #[inline]
    fn toll(&self, cell: u32, _: usize) -> Option<u64> {
        let [users, history] = [self.users, self.history].map(|it| u64::from(it[cell as usize]));
        let Some(price) = self.price else { return (users == 0).then_some(0) };
        let beside = |next| self.itinerary.stop_at(next).is_some();
        let crowding = u64::from(self.itinerary.neighbours(cell).any(beside)) * CROWDING_QUARTERS;
        Some(crowding * MOVE / 4 + ((1 + history) * (1 + users.min(2) * price) - 1) * MOVE)
    }
}

impl Router {
    pub(crate) fn new(cells: usize, meter: &Meter) -> Result<Self, Limit> {
        Ok(Self {
            _claim: meter.claim_each(cells, 4 + 4 + 8)?,
            a_star: AStar::new(meter)?,
            random: Random::new(meter.seed()),
            users: vec![0; cells],
            history: vec![0; cells],
            attempts: 0,
        })
    }

    /// States looked at so far.
    pub(crate) fn work(&self) -> u64 {
        self.a_star.work + self.attempts * self.users.len() as u64 / 64
    }

    /// One try for a short route from stop to stop. A free end falls on a stop. Each try after the
    /// first takes the visits in a less likely order.
    pub(crate) fn attempt(
        &mut self,
        itinerary: &Itinerary,
        meter: &Meter,
    ) -> Result<Option<Route>, Limit> {
        let noise = if self.attempts == 0 { 0 } else { 1 + self.random.below(8) as u64 };
        self.attempts += 1;
        let stops = super::order::stops_in_order(itinerary, noise, &mut self.random, meter)?;
        self.users.fill(0);
        self.history.fill(0);
        let mut legs = vec![Vec::new(); stops.len().saturating_sub(1)];
        let mut turns: Vec<usize> = (0..legs.len()).collect();
        let mut price = 1.0;
        for _ in 0..ROUNDS {
            self.random.shuffle(&mut turns);
            for &leg in &turns {
                let ends = [stops[leg], stops[leg + 1]];
                if (legs[leg].is_empty() || self.shared(&legs[leg]).next().is_some())
                    && !self.reroute(itinerary, ends, &mut legs[leg], Some(price as u64), meter)?
                {
                    return Ok(None);
                }
            }
            let shared: Vec<u32> = legs.iter().flat_map(|leg| self.shared(leg)).collect();
            if shared.is_empty() {
                // Tolls have kept the legs further apart than they need be.
                for &leg in turns.iter().chain(&turns) {
                    let ends = [stops[leg], stops[leg + 1]];
                    self.reroute(itinerary, ends, &mut legs[leg], None, meter)?;
                }
                let first = stops.first().map(|&stop| itinerary.stops[stop]);
                let rest = legs.iter().flat_map(|leg| &leg[1..]).copied();
                return Ok(first.map(|first| itinerary.route([first].into_iter().chain(rest))));
            }
            for cell in shared {
                self.history[cell as usize] =
                    (self.history[cell as usize] + 1).min(LONGEST_HISTORY);
            }
            price = (price * GROWTH).min(DEAREST);
        }
        Ok(None)
    }

    /// False if the leg has no way at all.
    fn reroute(
        &mut self,
        itinerary: &Itinerary,
        ends: [usize; 2],
        leg: &mut Vec<u32>,
        price: Option<u64>,
        meter: &Meter,
    ) -> Result<bool, Limit> {
        let Self { a_star, users, history, .. } = self;
        inner(leg).iter().for_each(|&cell| users[cell as usize] -= 1);
        let tolls = Congestion { itinerary, users, history, price };
        let Some(way) = a_star.way(itinerary, ends, &tolls, meter)? else { return Ok(false) };
        *leg = way;
        inner(leg).iter().for_each(|&cell| users[cell as usize] += 1);
        Ok(true)
    }

    fn shared(&self, leg: &[u32]) -> impl Iterator<Item = u32> {
        inner(leg).iter().copied().filter(|&cell| self.users[cell as usize] > 1)
    }
}

/// The cells of a leg between its stops.
fn inner(leg: &[u32]) -> &[u32] {
    leg.get(1..leg.len().saturating_sub(1)).unwrap_or_default()
}
