//! Drafts from the router, with each pinned section then lengthened to its pin.

use super::board::{Aim, Board};
use super::conflicts::STEP;
use super::piece::{self, Piece};
use super::{Methods, Next};
use crate::graph::Itinerary;
use crate::grow::{self, Router};
use crate::model::{Cell, Limit, Meter, Random, Route, get_or_make};
use crate::solver::portfolio::Objective;
use crate::solver::schedule::{Charge, Method, TURN};

/// Each attempt is charged more than the last, by its cost over this: later ones seldom do better.
const ATTEMPTS_PER_SURCHARGE: u64 = 4;

/// Makes routes that obey all but the length.
pub(super) struct Drafter {
    router: Router,
    /// Charges besides the router's.
    spent: Charge,
}

impl Drafter {
    pub(super) fn new(itinerary: &Itinerary, meter: &Meter) -> Result<Self, Limit> {
        Ok(Self { router: Router::new(itinerary.cells(), meter)?, spent: 0 })
    }

    pub(super) fn spent(&self) -> Charge {
        self.spent + self.router.work() * STEP
    }

    /// One try. Where waypoints are pinned, the start is fixed.
    pub(super) fn attempt(
        &mut self,
        itinerary: &Itinerary,
        meter: &Meter,
    ) -> Result<Option<Route>, Limit> {
        let Some(mut route) = self.router.attempt(itinerary, meter)? else { return Ok(None) };
        let (grid, via) = (&itinerary.problem.grid, &itinerary.problem.via);
        let times: Vec<(u64, usize)> = itinerary.timetable(&route).collect();
        let (mut first, mut gained) = (0, 0);
        for (index, &(time, stop)) in times.iter().enumerate() {
            let Some(pin) = via.get(stop).and_then(|waypoint| waypoint.moves) else { continue };
            let part = [first, time + gained];
            if part[1] > pin || part[1] % 2 != pin % 2 {
                return Ok(None);
            } else if part[1] < pin {
                meter.poll()?;
                let room = piece::room_for(grid, &route, part);
                let mut section = route.part(part);
                grow::add_detours(&room, &mut section, pin - first, meter)?;
                self.spent += (route.moves() + pin - first) * STEP + grid.cells() as u64 / 8;
                if section.moves() != pin - first {
                    let inner = times[..index].iter().filter(|stop| stop.0 + gained > first);
                    let stops: Vec<Cell> =
                        inner.map(|it| itinerary.cell(itinerary.stops[it.1])).collect();
                    let ends = [section.start(), section.end()];
                    let piece = Piece { grid: &room, ends, stops: &stops, draft: Some(&section) };
                    let exact = Objective::Exact(pin - first);
                    let solved = piece.solve(exact, 0..=u64::MAX, piece::cap(grid, 0), meter)?;
                    self.spent += solved.spent;
                    let Some(found) = solved.route.filter(|it| it.moves() == pin - first) else {
                        return Ok(None);
                    };
                    section = found;
                }
                route = piece::spliced(&route, part, &section);
            }
            (first, gained) = (pin, pin - time);
        }
        Ok(itinerary.span_of(&route).map(|_| route))
    }
}

struct Routing {
    case: usize,
    drafter: Option<Drafter>,
    random: Option<Random>,
    attempts: u64,
}

pub(super) fn enlist(case: usize, board: &Board, methods: &mut Methods) {
    if board.itinerary(case).inner_stops() > 0 {
        methods.push(Box::new(Routing { case, drafter: None, random: None, attempts: 0 }));
    }
}

impl<'a> Method<'a, Board> for Routing {
    fn name(&self) -> &'static str {
        "router"
    }

    fn turn(&mut self, board: &Board, meter: &Meter) -> Result<Next<'a>, Limit> {
        let (case, itinerary) = (self.case, board.itinerary(self.case));
        let Some(wanted) = board.wanted(case) else { return Ok(Next::DONE) };
        let shortest = board.drafts(case).map_or(u64::MAX, |[short, _]| short.moves());
        // Where pins fix the lengths of sections, each draft leaves other room for the rest.
        let has_pins = itinerary.problem.last_pin().is_some();
        if *wanted.start() >= shortest && !has_pins && board.aim != Aim::Shortest {
            return Ok(Next::DONE);
        }
        let drafter = get_or_make(&mut self.drafter, || Drafter::new(&itinerary, meter))?;
        let random = self.random.get_or_insert_with(|| Random::new(meter.seed()));
        let spent_before = drafter.spent();
        let mut set_up = TURN / 100;
        let route = if has_pins && itinerary.start.is_none() {
            set_up += STEP * itinerary.cells() as u64;
            let ends = [any_start(&itinerary, random), itinerary.problem.to];
            match itinerary.problem.with_ends(ends).ok().filter(|_| ends[0].is_some()) {
                Some(problem) => drafter.attempt(&Itinerary::new(problem, meter)?, meter)?,
                None => None,
            }
        } else {
            drafter.attempt(&itinerary, meter)?
        };
        route.inspect(|route| board.offer(case, route));
        self.attempts += 1;
        let spent = drafter.spent() - spent_before + set_up;
        Ok(Next::After(spent * (1 + self.attempts / ATTEMPTS_PER_SURCHARGE)))
    }
}

/// A random cell from which the first pin can be met, as far as distances tell.
fn any_start(itinerary: &Itinerary, random: &mut Random) -> Option<Cell> {
    let mut pins = itinerary.problem.via.iter().enumerate();
    let (pinned, pin) = pins.find_map(|(stop, waypoint)| Some((stop, waypoint.moves?)))?;
    let legs: u64 = (0..pinned).map(|stop| itinerary.leg(Some(stop), Some(stop + 1))).sum();
    let is_in_time = |&cell: &usize| {
        pin.checked_sub(itinerary.distance(cell as u32, 0) + legs)
            .is_some_and(|spare| spare % 2 == 0)
    };
    let cells = || itinerary.problem.grid.open_plane().ones().filter(is_in_time);
    cells().nth(random.below(cells().count().max(1))).map(|cell| itinerary.cell(cell as u32))
}
