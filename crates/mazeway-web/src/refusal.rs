//! Why a job was refused, with the library's options spelled as the page's controls.

use std::fmt::Display;

use mazeway::ask;
use mazeway::puzzle::PuzzleError;
use mazeway::read::{self, ReadError, Setting};
use serde::Serialize;

use crate::wire::{Place, place};

#[derive(Serialize)]
#[serde(transparent)]
pub(crate) struct Refusal(Box<Details>);

#[derive(Default, Serialize)]
struct Details {
    cause: String,
    advice: Option<String>,
    excerpt: Option<Excerpt>,
    /// The cell at fault.
    cell: Option<Place>,
    /// The likeliest reading, as keys and values of a link.
    suggestion: Vec<(&'static str, String)>,
    /// The same in words.
    remedy: String,
    /// The other file that this one needs.
    needs: Option<String>,
    /// Whether it names costs or a way of moving, so that plain moves may be answered.
    priced: bool,
}

/// The faulty line, cut at the fault.
#[derive(Serialize)]
struct Excerpt {
    line: usize,
    column: usize,
    before: String,
    after: String,
}

#[derive(Serialize)]
pub(crate) struct Note {
    text: String,
    guess: bool,
}

impl Note {
    pub(crate) fn all(notes: &[read::Note]) -> Vec<Self> {
        let note =
            |it: &read::Note| Self { text: it.message().spelled(control), guess: it.is_guess() };
        notes.iter().map(note).collect()
    }
}

impl Refusal {
    pub(crate) fn of(cause: impl Display) -> Self {
        Self(Box::new(Details { cause: cause.to_string(), ..Details::default() }))
    }

    #[cfg(feature = "decoders")]
    pub(crate) fn needing(name: String) -> Self {
        let mut refusal = Self::of(format!("this map needs its picture, {name}"));
        refusal.0.advice = Some("pick or drop both files together".into());
        refusal.0.needs = Some(name);
        refusal
    }
}

impl From<ReadError> for Refusal {
    fn from(error: ReadError) -> Self {
        let place = error.line().zip(error.column()).zip(error.excerpt());
        let excerpt = place.map(|((line, column), (text, caret))| {
            let (before, after) = text.split_at(caret);
            Excerpt { line, column, before: before.into(), after: after.into() }
        });
        Self(Box::new(Details {
            cause: error.problem().spelled(control),
            advice: Some(error.advice().spelled(control)),
            excerpt,
            suggestion: error.suggestion().iter().filter_map(entry).collect(),
            remedy: Vec::from_iter(error.suggestion().iter().map(control)).join(", "),
            ..Details::default()
        }))
    }
}

impl From<ask::Error> for Refusal {
    fn from(error: ask::Error) -> Self {
        if let ask::Error::Read(error) = error {
            return error.into();
        }
        let mut priced = false;
        let cause = error.spelled(|setting| {
            priced |= matches!(
                setting,
                Setting::Costs
                    | Setting::Named(
                        "diagonals" | "diagonal-cost" | "turn-cost" | "fewest-turns" | "closest"
                    )
            );
            match setting {
                // By now the costs are the board's, however they were read or painted.
                Setting::Costs => "“Use the costs”".to_owned(),
                other => control(other),
            }
        });
        Self(Box::new(Details { cause, priced, ..Details::default() }))
    }
}

impl From<PuzzleError> for Refusal {
    fn from(error: PuzzleError) -> Self {
        let mut refusal = Self::of(&error);
        refusal.0.cell = error.cell().map(place);
        refusal
    }
}

impl From<mazeway::Error> for Refusal {
    fn from(error: mazeway::Error) -> Self {
        Self::of(error)
    }
}

impl From<mazeway::planner::Error> for Refusal {
    fn from(error: mazeway::planner::Error) -> Self {
        Self::of(error)
    }
}

fn control(setting: &Setting) -> String {
    let label = match setting {
        Setting::Wall(_) => "Wall symbols",
        Setting::Start(_) => "Start symbol",
        Setting::Goal(_) => "Goal symbol",
        Setting::From(_) => "Start cell",
        Setting::To(_) => "Goal cell",
        Setting::Costs => "Numbers are costs",
        Setting::Terrain => "Costs of symbols",
        Setting::LightWalls => "Walls are light",
        Setting::Size(_) => "Cells in the picture",
        Setting::AnyStart => "Start anywhere",
        Setting::AnyGoal => "End anywhere",
        Setting::Named("via") => "Waypoint",
        Setting::Named("visit") => "Visit",
        Setting::Named("cover") => "Cover every cell",
        Setting::Named("loop") => "Loop back to the start",
        Setting::Named("to") => "End anywhere",
        Setting::Named("closest") => "Go as close as possible",
        Setting::Named("diagonals") => "Diagonals",
        Setting::Named("diagonal-cost") => "Diagonal cost",
        Setting::Named("turn-cost") => "Turn cost",
        Setting::Named("fewest-turns") => "Fewest turns",
        other => return other.to_string(),
    };
    match entry(setting) {
        Some((_, value)) if !value.is_empty() => format!("“{label}: {value}”"),
        _ => format!("“{label}”"),
    }
}

/// A setting that has its value, as a link writes it.
fn entry(setting: &Setting) -> Option<(&'static str, String)> {
    Some(match setting {
        Setting::Wall(symbol) => ("wall", symbol.clone()?),
        Setting::Start(symbol) => ("start", symbol.clone()?),
        Setting::Goal(symbol) => ("goal", symbol.clone()?),
        Setting::From(cell) => ("from", cell.as_ref()?.to_string()),
        Setting::To(cell) => ("to", cell.as_ref()?.to_string()),
        Setting::Costs => ("costs", String::new()),
        Setting::LightWalls => ("light-walls", String::new()),
        Setting::Size(Some((rows, cols))) => ("size", format!("{rows}x{cols}")),
        _ => return None,
    })
}
