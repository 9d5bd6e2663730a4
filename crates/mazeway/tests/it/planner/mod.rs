//! The planner, against a plain Dijkstra.

mod changes;
mod check;
mod dijkstra;
mod limits;
mod numbers;
mod optimal;
mod water;
