//! Sharing the threads among methods: whichever has been charged least goes next.
//!
//! Charges are estimates from counted work, never from a clock, so one thread always makes the
//! same turns in the same order.

use std::collections::BTreeMap;
use std::sync::{Condvar, Mutex, MutexGuard};
use std::thread;
use std::time::Duration;

use crate::graph::Demands;
use crate::model::{CancelToken, Limit, Meter, lock};

/// Roughly nanoseconds of work, times a factor that sets the method's share.
pub(super) type Charge = u64;

/// The work of a usual turn. Shorter turns would react sooner, and spend more on changing over.
pub(super) const TURN: Charge = 500_000;

/// Roughly the nanoseconds that a sweep spends on a state.
pub(super) const STATE: Charge = 25;

/// Only a few methods ever run at once.
const MOST_THREADS: usize = 4;

/// How long an idle thread sleeps between polls, which keep the heartbeat going.
const IDLE_POLL: Duration = Duration::from_millis(5);

/// Where methods post what they have proved.
pub(super) trait Board: Sync {
    /// Used once nothing more is wanted.
    fn settled(&self) -> &CancelToken;

    /// What a method must honour to post here. A board that checks each route itself asks nothing.
    fn demands(&self) -> Demands {
        Demands::NONE
    }

    /// Offers the caller what is known. Between turns, all that a method has proved is posted.
    fn checkpoint(&self) {}
}

pub(super) trait Method<'a, B>: Send {
    /// What the benchmark calls it.
    fn name(&self) -> &'static str;

    /// The demands that all its routes and lengths meet. It sits out where there are others.
    fn honours(&self) -> Demands {
        Demands::NONE
    }

    /// Works for a while. A method that runs out of memory is dropped, which frees what it held.
    fn turn(&mut self, board: &B, meter: &Meter) -> Result<Next<'a, B>, Limit>;
}

pub(super) type Methods<'a, B> = Vec<Box<dyn Method<'a, B> + 'a>>;

/// What follows a turn.
pub(super) enum Next<'a, B> {
    /// Another, once the other methods have caught up with this charge.
    After(Charge),
    /// None: the method has no more to give, but these may have.
    HandOver(Methods<'a, B>),
}

impl<B> Next<'_, B> {
    pub(super) const DONE: Self = Self::HandOver(Vec::new());
}

/// Whether `method` may work on `board`.
pub(super) fn admits<B: Board>(board: &B, method: &dyn Method<B>, meter: &Meter) -> bool {
    board.demands().are_among(method.honours()) && meter.allows(method.name())
}

pub(super) struct Schedule<'a, 'b, B> {
    board: &'b B,
    meter: &'b Meter,
    state: Mutex<State<'a, B>>,
    turn_ended: Condvar,
}

struct State<'a, B> {
    /// By what each has been charged, and then in the order of arrival.
    waiting: BTreeMap<(Charge, usize), Box<dyn Method<'a, B> + 'a>>,
    arrivals: usize,
    running: usize,
    charged_in_all: Charge,
}

impl<'a, 'b, B: Board> Schedule<'a, 'b, B> {
    /// The methods start in the order given.
    pub(super) fn new(methods: Methods<'a, B>, board: &'b B, meter: &'b Meter) -> Self {
        let state = State { waiting: BTreeMap::new(), arrivals: 0, running: 0, charged_in_all: 0 };
        let schedule = Self { board, meter, state: Mutex::new(state), turn_ended: Condvar::new() };
        schedule.enter(methods, 0);
        schedule
    }

    /// Gives turns on all threads, until the meter stops or no method is left.
    pub(super) fn run(&self) {
        // Most questions end in the first turns, sooner than another thread would start.
        if self.serve(1) {
            thread::scope(|scope| {
                for _ in 1..self.meter.threads().min(MOST_THREADS) {
                    // If no thread starts, this one does all the work.
                    drop(thread::Builder::new().spawn_scoped(scope, || self.serve(Charge::MAX)));
                }
                self.serve(Charge::MAX);
            });
        }
    }

    /// Gives turns on this thread. True if it ends because every method has been charged `enough`.
    pub(super) fn serve(&self, enough: Charge) -> bool {
        let _guard = StopOnPanic(self.board.settled());
        while self.meter.poll().is_ok() {
            self.board.checkpoint();
            let mut state = self.state();
            let Some(first) = state.waiting.first_entry() else {
                if state.running == 0 {
                    break;
                }
                drop(self.turn_ended.wait_timeout(state, IDLE_POLL));
                continue;
            };
            if first.key().0 >= enough {
                return true;
            }
            let ((charged, rank), mut method) = first.remove_entry();
            state.running += 1;
            drop(state);

            match method.turn(self.board, self.meter) {
                Ok(Next::After(charge)) => {
                    let mut state = self.state();
                    state.charged_in_all = state.charged_in_all.saturating_add(charge.min(enough));
                    let charged = charged.saturating_add(charge.max(1)).min(Charge::MAX - 1);
                    state.waiting.insert((charged, rank), method);
                }
                Ok(Next::HandOver(methods)) => self.enter(methods, charged),
                Err(_) => {}
            }
            self.state().running -= 1;
            self.turn_ended.notify_all();
        }
        false
    }

    pub(super) fn charged_in_all(&self) -> Charge {
        self.state().charged_in_all
    }

    fn enter(&self, mut methods: Methods<'a, B>, charged: Charge) {
        methods.retain(|method| admits(self.board, &**method, self.meter));
        let mut state = self.state();
        for method in methods {
            state.arrivals += 1;
            let rank = state.arrivals;
            state.waiting.insert((charged, rank), method);
        }
    }

    fn state(&self) -> MutexGuard<'_, State<'a, B>> {
        lock(&self.state)
    }
}

/// If the caller's own function panics on one thread, the others must not keep the panic waiting.
struct StopOnPanic<'a>(&'a CancelToken);

impl Drop for StopOnPanic<'_> {
    fn drop(&mut self) {
        if thread::panicking() {
            self.0.cancel();
        }
    }
}
