//! A maze reduced to what a route between two cells can use.
//!
//! [`rectangle`] drops the cells that are too far away, [`blocks`] those that no route can both
//! enter and leave, and [`mod@core`] contracts the corridors of what is left into a [`Network`].
//! Under rules, a [`BlockTree`] tells where a free end can lie, and an [`Itinerary`] has the tables
//! that searches on the cells share.

mod a_star;
mod block_tree;
mod blocks;
mod branches;
mod core;
mod faces;
mod itinerary;
mod marks;
mod network;
mod part;
mod rectangle;
#[cfg(test)]
pub(crate) mod testing;

pub(crate) use a_star::{AStar, MOVE, Tolls};
pub(crate) use block_tree::{BlockTree, most_moves_by_colour};
pub(crate) use blocks::ways;
pub(crate) use branches::{Branch, Branches};
pub(crate) use core::Core;
pub(crate) use faces::Faces;
pub(crate) use itinerary::Itinerary;
pub(crate) use marks::{Demands, Mark};
pub(crate) use network::{Link, NONE, Network, Node};
pub(crate) use part::{Part, Port};
pub(crate) use rectangle::is_short;
