//! The way from what a user asks to a [`Report`](crate::report::Report), for the command, the
//! Python package and the page. They convert their own types to these, and so give the same
//! answers and refusals in the same words.
//!
//! ```
//! use mazeway::ask::{End, Moves, Reporter, Request};
//! use mazeway::{Budget, read};
//!
//! let layout = read::layout(b"S..\n.#.\n..D", &read::Options::default())?;
//! let mut reporter = Reporter::read(layout, &Moves::default())?;
//! let posed = reporter.pose(&Request { to: End::Any, cover: true, ..Request::default() })?;
//! assert_eq!(reporter.shortest(&posed, &Budget::default())?.moves(), Some(7));
//! # Ok::<(), mazeway::ask::Error>(())
//! ```

mod attempt;
mod batch;
mod checkpoints;
mod error;
mod memory;
mod moves;
mod order;
mod packed;
mod questions;
mod reporter;
mod request;
mod witness;

pub use attempt::Attempt;
pub use batch::Distance;
pub use checkpoints::Interim;
pub use error::Error;
pub use memory::bytes;
pub use moves::Moves;
pub use order::{Kind, Made, Order};
pub use packed::{check_size, grid_of_flags};
pub use reporter::Reporter;
pub use request::{End, Posed, Request};

use crate::read::Setting;

fn first_given<const N: usize>(settings: [(Setting, bool); N]) -> Option<Setting> {
    settings.into_iter().find_map(|(setting, is_given)| is_given.then_some(setting))
}
