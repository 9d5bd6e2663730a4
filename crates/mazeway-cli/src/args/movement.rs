//! The flags for costs, diagonals and turns.

use clap::Args;
use mazeway::ask::{self, Moves, Request};
use mazeway::planner::{Diagonals, Weight};
use mazeway::read::{Options, Setting};

use crate::values;

pub(super) const HEADING: &str = "Costs, diagonals and turns";

#[derive(Args, Default)]
pub(crate) struct MovementFlags {
    #[command(flatten)]
    pub(crate) costs: Costs,
    /// Also move diagonally, where both cells beside the move are open (clear), one is (corner), or
    /// always
    #[arg(long, value_name = "RULE", ignore_case = true, help_heading = HEADING)]
    diagonals: Option<Rule>,
    /// A diagonal move costs X times its cell's cost [default: the square root of 2]
    #[arg(long, value_name = "X", value_parser = values::diagonal_cost)]
    #[arg(allow_hyphen_values = true, help_heading = HEADING)]
    diagonal_cost: Option<Weight>,
    /// Add X at each change of direction
    #[arg(long, value_name = "X", value_parser = values::turn_cost)]
    #[arg(allow_hyphen_values = true, help_heading = HEADING)]
    turn_cost: Option<Weight>,
    /// Among the cheapest routes, take one with the fewest changes of direction
    #[arg(long, help_heading = HEADING)]
    pub(crate) fewest_turns: bool,
}

#[derive(Args)]
pub(crate) struct Closest {
    /// If the goal is cut off or a wall, go to the reachable cell nearest to it
    #[arg(id = "closest", long = "closest", help_heading = HEADING)]
    pub(crate) wanted: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Rule {
    Clear,
    Corner,
    Always,
}

impl MovementFlags {
    pub(crate) fn moves(&self) -> Moves {
        let diagonals = self.diagonals.map(|rule| match rule {
            Rule::Clear => Diagonals::Clear,
            Rule::Corner => Diagonals::Corner,
            Rule::Always => Diagonals::Always,
        });
        let Self { diagonal_cost, turn_cost, fewest_turns, .. } = *self;
        Moves { diagonals, diagonal_cost, turn_cost, fewest_turns }
    }

    /// Refuses flags that clash, with each other or with `request`, before input is waited for.
    pub(crate) fn allow(&self, request: &Request) -> Result<(), ask::Error> {
        let moves = self.moves();
        let _ = moves.movement()?;
        request.check(self.costs.given().or(moves.given()))
    }
}

/// For the questions that weigh their routes.
#[derive(Args, Default)]
pub(crate) struct Costs {
    /// Each number in the file is the cost of entering its cell; 0, negatives, inf, nan and # are walls
    #[arg(long, help_heading = HEADING)]
    pub(crate) costs: bool,
    /// Symbol X is floor that costs N to enter, and other floor costs 1; may be repeated
    #[arg(long, value_name = "X=N", value_parser = terrain, allow_hyphen_values = true, help_heading = HEADING)]
    pub(crate) terrain: Vec<(String, Weight)>,
}

impl Costs {
    pub(crate) fn added_to(&self, options: Options) -> Options {
        let options = if self.costs { options.costs() } else { options };
        self.terrain.iter().fold(options, |options, (symbol, cost)| options.terrain(symbol, *cost))
    }

    fn given(&self) -> Option<Setting> {
        self.costs.then_some(Setting::Costs).or(self.terrain.first().map(|_| Setting::Terrain))
    }
}

/// The symbol may itself be `=`. An empty one is the blank.
fn terrain(text: &str) -> Result<(String, Weight), &'static str> {
    let (symbol, cost) = text.rsplit_once('=').ok_or("give a symbol and its cost, such as ~=5")?;
    let cost = cost.trim().parse().ok().filter(|cost: &Weight| !cost.is_wall());
    let cost =
        cost.ok_or("a cost is a number above 0, such as 5 or 0.5; for a wall, use --wall")?;
    let symbol = if symbol.trim().is_empty() { " " } else { symbol.trim() };
    Ok((symbol.into(), cost))
}
