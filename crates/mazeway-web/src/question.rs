//! The questions about a maze.

use std::num::NonZeroU16;

use mazeway::ask::{End, Moves, Posed, Reporter, Request};
use mazeway::planner::Diagonals;
use mazeway::report::Report;
use mazeway::{Answer as Outcome, Budget, Cell, Error, Grid, Limit, Route, Rules, read};
use serde::Deserialize;

use crate::answer::Answer;
use crate::board::Board;
use crate::limits::{Limits, now};
use crate::refusal::{Note, Refusal};
use crate::wire::{News, Place, tell, typed};

#[derive(Deserialize)]
pub(crate) struct Job {
    maze: Maze,
    question: Question,
    limits: Limits,
}

#[derive(Deserialize)]
pub(crate) struct Maze {
    pub(crate) board: Board,
    pub(crate) starts: Vec<Place>,
    pub(crate) goals: Vec<Place>,
    pub(crate) via: Vec<Waypoint>,
    pub(crate) visit: Vec<Place>,
}

#[derive(Deserialize)]
pub(crate) struct Waypoint {
    pub(crate) cell: Place,
    moves: String,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Ask {
    Shortest,
    Exact,
    Longest,
    Lengths,
    Count,
    Distances,
    List,
    Sample,
    Check,
    Show,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum DiagonalRule {
    None,
    Clear,
    Corner,
    Always,
}

/// Numbers are as they were typed.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Question {
    ask: Ask,
    moves: String,
    by_length: bool,
    routes: String,
    route: String,
    any_start: bool,
    any_goal: bool,
    #[serde(rename = "loop")]
    is_loop: bool,
    cover: bool,
    closest: bool,
    diagonals: DiagonalRule,
    diagonal_cost: String,
    turn_cost: String,
    fewest_turns: bool,
}

const MOVES: &str = "a length is a whole number of moves, from 0 to 2^64 - 1";

impl Maze {
    pub(crate) fn starts(&self) -> Vec<Cell> {
        self.starts.iter().copied().map(Cell::from).collect()
    }

    pub(crate) fn goals(&self) -> Vec<Cell> {
        self.goals.iter().copied().map(Cell::from).collect()
    }

    pub(crate) fn reporter(&self, question: &Question) -> Result<Reporter, Refusal> {
        let moves = Moves {
            diagonals: match question.diagonals {
                DiagonalRule::None => None,
                DiagonalRule::Clear => Some(Diagonals::Clear),
                DiagonalRule::Corner => Some(Diagonals::Corner),
                DiagonalRule::Always => Some(Diagonals::Always),
            },
            diagonal_cost: typed(&question.diagonal_cost, "“Diagonal cost” is a number above 0")?,
            turn_cost: typed(&question.turn_cost, "“Turn cost” is a number, 0 or more")?,
            fewest_turns: question.fewest_turns,
        };
        let grid = self.board.grid()?;
        let reporter = match self.board.terrain(&grid)? {
            Some(terrain) => Reporter::with_costs(&terrain, &moves)?,
            None => Reporter::new(&grid, &moves)?,
        };
        Ok(reporter.marked(self.starts().first().copied(), self.goals()))
    }

    fn request(&self, question: &Question) -> Result<Request, Refusal> {
        let via = self.via.iter().map(|it| Ok((it.cell.into(), typed(&it.moves, MOVES)?)));
        Ok(Request {
            from: if question.any_start { End::Any } else { self.starts().first().copied().into() },
            to: match self.goals[..] {
                _ if question.any_goal => End::Any,
                [goal] if !question.is_loop => End::At(goal.into()),
                _ => End::Marked,
            },
            via: via.collect::<Result<_, Refusal>>()?,
            visit: self.visit.iter().copied().map(Cell::from).collect(),
            cover: question.cover,
            is_loop: question.is_loop,
            closest: question.closest,
        })
    }
}

pub(crate) fn answer(Job { maze, question, limits }: Job) -> Result<Answer, Refusal> {
    let (mut reporter, budget) = (maze.reporter(&question)?, limits.budget()?);
    let (grid, moves) = (reporter.grid().clone(), typed(&question.moves, MOVES)?);
    let pose = |reporter: &Reporter| Ok::<_, Refusal>(reporter.pose(&maze.request(&question)?)?);
    let mut notes = Vec::new();
    let report = match question.ask {
        Ask::Show => {
            let text = crate::export::text(&grid, &maze);
            Report::maze(&text)
        }
        Ask::Distances => reporter.distances(&maze.starts(), &budget)?,
        ask => {
            let posed = &pose(&reporter)?;
            let budget = &watched(&reporter, posed, budget);
            match ask {
                Ask::Exact => {
                    let moves = moves.ok_or_else(|| Refusal::of("type the number of moves"))?;
                    reporter.exact(posed, moves, budget)?
                }
                Ask::Longest => reporter.longest(posed, budget)?,
                Ask::Lengths => reporter.lengths(posed, budget)?,
                Ask::Count if question.by_length && moves.is_none() => {
                    reporter.count_by_length(posed, budget)?
                }
                Ask::Count => reporter.count(posed, moves, budget)?,
                Ask::Check => {
                    let written = read::route(question.route.as_bytes(), &posed.rules()?)?;
                    notes = Note::all(written.remarks());
                    reporter.check(posed, &written, moves)?
                }
                Ask::List => {
                    let many = Many::new(&grid, posed, &question, &limits)?;
                    let mut routes = reporter.routes(posed, moves)?;
                    many.tell(budget, |budget| routes.next_route(budget))?
                }
                Ask::Sample => {
                    let many = Many::new(&grid, posed, &question, &limits)?;
                    match reporter.sample(posed, moves, budget)? {
                        Outcome::Found(mut sampler) => many.tell(budget, |it| sampler.draw(it))?,
                        Outcome::Impossible(reason) => many.report(Outcome::Impossible(reason)),
                        Outcome::Undecided(stopped) => many.report(Outcome::Undecided(stopped)),
                    }
                }
                _ => reporter.shortest(posed, budget)?,
            }
        }
    };
    let mut answer = Answer::of(&report, &grid);
    answer.notes = notes;
    Ok(answer)
}

/// `budget`, with the page told of each checkpoint.
fn watched(reporter: &Reporter, posed: &Posed, budget: Budget) -> Budget {
    let grid = reporter.grid().clone();
    reporter.with_checkpoints(posed, budget, move |interim| {
        let answer = Answer::of(&interim(Limit::Cancelled), &grid);
        tell(&News::Checkpoint { answer, starved: interim(Limit::Memory).to_string() });
    })
}

/// The routes of a list or a sample, which share one time limit.
struct Many<'a> {
    grid: &'a Grid,
    rules: Rules,
    moves: Option<u64>,
    wanted: NonZeroU16,
    deadline: std::time::Duration,
}

impl<'a> Many<'a> {
    fn new(
        grid: &'a Grid,
        posed: &Posed,
        question: &Question,
        limits: &Limits,
    ) -> Result<Self, Refusal> {
        let wanted = typed(&question.routes, "“Routes” is a whole number, from 1 to 65535")?;
        Ok(Self {
            grid,
            rules: posed.rules()?,
            moves: typed(&question.moves, MOVES)?,
            wanted: wanted.unwrap_or(NonZeroU16::MIN),
            deadline: now().saturating_add(limits.time()?),
        })
    }

    fn report(&self, outcome: Outcome<Route>) -> Report {
        Report::listed(&self.rules, self.moves, outcome)
    }

    /// Tells the page of each route. It gives the last one wanted, or why there is no next.
    fn tell(
        &self,
        budget: &Budget,
        mut next: impl FnMut(&Budget) -> Result<Outcome<Route>, Error>,
    ) -> Result<Report, Refusal> {
        let mut told = 0;
        loop {
            let budget = budget.clone().time(self.deadline.saturating_sub(now()));
            let report = self.report(next(&budget)?);
            if report.route().is_some() {
                tell(&News::Route(Answer::of(&report, self.grid)));
                told += 1;
            }
            if report.route().is_none() || told == self.wanted.get() {
                return Ok(report);
            }
        }
    }
}
