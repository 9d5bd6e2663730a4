//! What a stress test has found, for people and as JSON.

use std::fmt;

use super::program::{Ending, Run};
use super::trial::{Fault, Tester, Trial, file, words};
use crate::generate::judge::unlimited;
use crate::judge::Verdict;
use crate::read::JudgeCase;

/// Bytes of output that are kept beyond the length of the right output.
const EXTRA_OUTPUT: usize = 1000;

/// How a [`Stress`](super::Stress) test ended.
#[derive(Clone, Debug)]
#[must_use]
pub enum Outcome {
    /// The time ran out with no failure. That is no proof that the program is right.
    #[non_exhaustive]
    Passed {
        /// How many cases it answered.
        cases: u64,
    },
    /// The program went wrong.
    Failed(Failure),
    /// A run ended as [`Ending::Cancelled`] before any failure.
    #[non_exhaustive]
    Cancelled {
        /// How many cases it had answered.
        cases: u64,
    },
}

impl Outcome {
    /// One JSON object. Its `status` is `valid`, `invalid` or `undecided`; a failure also has
    /// `input`, `expected`, `got` and a `message`.
    pub fn to_json(&self) -> String {
        #[derive(serde::Serialize)]
        #[serde(tag = "status", rename_all = "lowercase")]
        enum Object<'a> {
            Valid,
            Invalid { input: &'a str, expected: &'a str, got: &'a str, message: String },
            Undecided { limit: &'a str },
        }
        let object = match self {
            Self::Passed { .. } => Object::Valid,
            Self::Failed(failure) => Object::Invalid {
                input: failure.input(),
                expected: failure.expected(),
                got: failure.got(),
                message: match failure.slip() {
                    Some(slip) => format!("{failure} Likely slip: {slip}."),
                    None => failure.to_string(),
                },
            },
            Self::Cancelled { .. } => Object::Undecided { limit: "cancelled" },
        };
        serde_json::to_string(&object).expect("strings always serialise")
    }
}

/// The smallest input found that a program fails. It prints as a sentence on how it failed.
///
/// All that comes from the program is as it was printed, control characters included.
#[derive(Clone, Debug)]
pub struct Failure(Box<Details>);

#[derive(Clone, Debug)]
struct Details {
    sentence: String,
    input: String,
    expected: String,
    run: Run,
    case: JudgeCase,
    slip: Option<String>,
}

impl Failure {
    pub(super) fn new(mut trial: Trial, slip: Option<String>, tester: &Tester) -> Self {
        let expected: String =
            trial.tests.iter().flat_map(|test| [test.expected.as_str(), "\n"]).collect();
        let (sentence, case) =
            (sentence(&trial, tester), trial.tests[trial.culprit()].case.clone());
        let output = &mut trial.run.output;
        output.truncate(output.floor_char_boundary(expected.len() + EXTRA_OUTPUT));
        let (input, run) = (file(&trial.tests), trial.run);
        Self(Box::new(Details { sentence, input, expected, run, case, slip }))
    }

    /// The whole file, which [`Problem::validate`](crate::judge::Problem::validate) passes.
    pub fn input(&self) -> &str {
        &self.0.input
    }

    /// The right output for it, a line a case.
    pub fn expected(&self) -> &str {
        &self.0.expected
    }

    /// The program's output, cut short if it is far longer than that.
    pub fn got(&self) -> &str {
        &self.0.run.output
    }

    /// The end of what the program wrote to standard error.
    pub fn errors(&self) -> &str {
        &self.0.run.errors
    }

    /// The case of the file at which the program went wrong.
    pub fn case(&self) -> &JudgeCase {
        &self.0.case
    }

    /// The right answer to that case, with the route or the reason.
    pub fn verdict(&self) -> Verdict {
        Verdict::explained(self.case(), &unlimited()).expect("the case has been decided before")
    }

    /// The likely slip in words, if the pattern of the program's answers is plain.
    pub fn slip(&self) -> Option<&str> {
        self.0.slip.as_deref()
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.sentence)
    }
}

fn sentence(trial: &Trial, tester: &Tester) -> String {
    let cases = trial.tests.len();
    match (&trial.run.ending, trial.fault) {
        (Ending::Crashed(sign), _) => format!("The program crashed ({sign})."),
        (Ending::Flooded, _) => "The program flooded its output, and was stopped.".to_owned(),
        (_, Some(Fault::Slow)) => {
            let seconds = tester.allowance(cases).as_secs_f64();
            let input = if cases == 1 { "one case".to_owned() } else { format!("{cases} cases") };
            format!("Time limit exceeded: the program was stopped after {seconds} s on {input}.")
        }
        _ if words(&trial.run).next().is_none() => {
            "Wrong answer: the program printed nothing.".to_owned()
        }
        _ if cases == 1 => "Wrong answer.".to_owned(),
        _ => format!("Wrong answer on case {} of {cases}.", trial.culprit() + 1),
    }
}
