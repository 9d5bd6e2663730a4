//! What a sweep may spend. A sweep cannot be put down, so it waits until it has earned its cost.

use crate::model::Limit;
use crate::solver::schedule::{Charge, STATE};
use crate::sweep::Plan;

/// The states allowed at once, since starting the other methods costs more: at least, and for each node.
const FIRST_STATES: u64 = 30_000;
const FIRST_STATES_PER_NODE: u64 = 12;

/// Planning gets this fraction of the quota.
const PLANNING_SHARE: u64 = 2;

/// A sweep whose best plan is so many times its quota is charged so many times more.
const HOPELESS: u64 = 1 << 14;
const SURCHARGE: u64 = 6;

/// A sweep is charged this fraction of its quota, since most turns only plan, and one ends it all.
const DISCOUNT: u64 = 4;

/// A sweep that was expected to fit its quota may go on to so many times as much.
pub(super) const OVERRUN: u64 = 4;

/// Past what any sweep lives to spend, and far from overflow.
const MOST_STATES: u64 = 1 << 48;

/// States to spend on one block. They double from turn to turn, and buy better plans and longer tries.
pub(super) struct Quota {
    pub(super) states: u64,
    pub(super) plan: Option<Plan>,
}

impl Quota {
    pub(super) fn new(nodes: usize) -> Self {
        Self { states: FIRST_STATES.max(FIRST_STATES_PER_NODE * nodes as u64), plan: None }
    }

    /// Keeps the better of the plan so far and one from `make`, which is given its effort.
    pub(super) fn improve_plan(
        &mut self,
        make: impl FnOnce(u64) -> Result<Option<Plan>, Limit>,
    ) -> Result<(), Limit> {
        if self.plan.as_ref().is_none_or(|plan| plan.work() > self.states / 2) {
            self.plan = make(self.states / PLANNING_SHARE)?
                .into_iter()
                .chain(self.plan.take())
                .min_by_key(Plan::work);
        }
        Ok(())
    }

    /// Doubles the states, and returns the charge for the wait.
    pub(super) fn raise(&mut self) -> Charge {
        self.states = (2 * self.states).min(MOST_STATES);
        let is_hopeless =
            self.plan.as_ref().is_none_or(|plan| plan.work() / HOPELESS > self.states);
        self.states / DISCOUNT * STATE * if is_hopeless { SURCHARGE } else { 1 }
    }
}
