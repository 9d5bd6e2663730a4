//! Cheapest routes for games and robots: costs, diagonals, turns, distance fields and changing walls.
//!
//! A [`Terrain`] says what each cell costs to enter, a [`Movement`] which moves there are and what
//! they add, and a [`Planner`] answers questions about the two:
//!
//! ```
//! use mazeway::Cell;
//! use mazeway::planner::{Diagonals, Movement, Planner, Terrain};
//!
//! // 0 is a wall.
//! let terrain = Terrain::from_slice(3, 3, &[1, 9, 1, 1, 0, 1, 1, 2, 1])?;
//! let mut planner = Planner::new(&terrain, Movement::default().diagonals(Diagonals::Clear));
//! let route = planner.cheapest((0, 0), (1, 2))?.expect("a way round the wall");
//! assert_eq!((route.moves(), route.turns(), route.cost().to_u64()), (5, 2, Some(6)));
//!
//! planner.set_cost((0, 1), 0.5)?;
//! let field = planner.distances(&[Cell::new(0, 0)])?;
//! assert_eq!(field.get((1, 2)).expect("within reach").to_string(), "2.5");
//! # Ok::<(), mazeway::planner::Error>(())
//! ```
//!
//! All arithmetic is exact, so 0.1 + 0.2 ties with 0.3, and no total is rounded or overflows.

mod check;
mod cost;
mod decimals;
mod engines;
mod error;
mod field;
mod heading;
mod movement;
#[cfg(feature = "front-end")]
mod packed;
mod questions;
mod room;
mod route;
mod scale;
mod terrain;
mod weight;
mod weights;

pub use check::Flaw;
pub use cost::Cost;
pub use error::Error;
pub use field::Field;
pub use movement::{Diagonals, Movement};
pub use questions::Planner;
pub use route::PricedRoute;
pub use terrain::Terrain;
pub use weight::Weight;
