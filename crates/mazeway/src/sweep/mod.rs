//! The frontier dynamic program: every route at once, a node at a time.
//!
//! Once some nodes are swept, what lies behind matters only through the *frontier*, the nodes with
//! both swept and unswept links: which of them end a strand of the route, and how those ends pair
//! up. Partial routes that agree in this are merged into one *state*. This is Knuth's Simpath (The
//! Art of Computer Programming, 7.1.4), in three separate parts:
//!
//! - a [`rule`] gives the successors of a state at one step: [`cycle`] for two fixed ends, and
//!   [`legs`] for free ends, waypoints and pins as well;
//! - the [`engine`] merges equal states;
//! - the value is what a state remembers: the best way to it ([`heaviest`]), or a row with an entry
//!   for each length ([`rows`]), which is a bit in [`mod@lengths`] and a number in [`mod@count`].
//!   A [`traceback`] through the rows draws routes.
//!
//! The cost is exponential in the width of the frontier, so a [`plan`] first picks the [`order`].
//! On open ground, counting has a faster engine of its own, [`ranked`], and the [`shortest`] routes
//! need no frontier at all.

mod buffer;
mod chance;
mod count;
mod cycle;
mod driven;
mod engine;
mod estimate;
mod frontier;
mod groups;
mod heaviest;
mod legs;
mod lengths;
mod limbs;
mod order;
mod plan;
mod ranked;
mod reach;
mod rows;
mod rule;
mod series;
mod shortest;
mod step;
#[cfg(test)]
mod tests;
mod traceback;

pub(crate) use chance::pick;
pub(crate) use count::count;
pub(crate) use engine::Capped;
pub(crate) use heaviest::{Cycles, longest};
pub(crate) use legs::{Aim, Drawn, Legs};
pub(crate) use lengths::{lengths, route_of};
pub(crate) use plan::{Plan, refuse_if_hopeless};
pub(crate) use ranked::Lattice;
pub(crate) use series::{Product, Series};
pub(crate) use shortest::ShortestRoutes;
pub(crate) use step::Edge;
