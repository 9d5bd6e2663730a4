//! Building routes and changing their lengths. Nothing here can prove a "no".

mod cover;
mod detours;
mod flips;
mod order;
mod router;
mod subgraph;
mod tour;
mod windows;

pub(crate) use cover::Cover;
pub(crate) use detours::{add_detours, shuffled};
pub(crate) use flips::FlipRoute;
pub(crate) use router::Router;
pub(crate) use tour::random_tour;
pub(crate) use windows::Windows;
