//! The inputs of the two judges.

use std::time::Duration;

use mazeway::judge::{self, Verdict};
use serde::{Deserialize, Serialize};

use crate::answer::Answer;
use crate::board::Board;
use crate::limits::{Limits, now};
use crate::refusal::Refusal;
use crate::wire::{Bytes, News, Place, place, tell};

/// Lines go to the page in batches, so that a file of a million cases does not flood it.
const BATCH_PERIOD: Duration = Duration::from_millis(100);

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Problem {
    Labyrinth,
    Tempter,
}

impl From<Problem> for judge::Problem {
    fn from(problem: Problem) -> Self {
        match problem {
            Problem::Labyrinth => Self::Labyrinth,
            Problem::Tempter => Self::Tempter,
        }
    }
}

#[derive(Deserialize)]
pub(crate) struct CaseJob {
    problem: Problem,
    bytes: Bytes,
    /// From 1.
    number: usize,
}

#[derive(Serialize)]
pub(crate) struct Case {
    board: Board,
    from: Place,
    to: Place,
    moves: Option<String>,
}

#[derive(Deserialize)]
pub(crate) struct VerdictJob {
    input: CaseJob,
    limits: Limits,
}

#[derive(Serialize)]
pub(crate) struct Explained {
    output: Option<String>,
    answer: Answer,
}

#[derive(Deserialize)]
pub(crate) struct FileJob {
    problem: Problem,
    bytes: Bytes,
    limits: Limits,
}

#[derive(Serialize)]
pub(crate) struct Survey {
    /// Those before the fault, if there is one.
    cases: usize,
    fault: Option<Refusal>,
    /// Why a strict validator would refuse the file.
    laxity: Option<Refusal>,
    notes: Vec<String>,
}

#[derive(Deserialize)]
pub(crate) struct SurveyJob {
    problem: Problem,
    bytes: Bytes,
}

pub(crate) fn survey(job: SurveyJob) -> Result<Survey, Refusal> {
    let (problem, bytes) = (judge::Problem::from(job.problem), job.bytes.0.to_vec());
    let (mut reader, mut cases) = (problem.read(&bytes), 0);
    let fault = reader.try_for_each(|case| case.map(|_| cases += 1)).err().map(Into::into);
    let laxity = problem.validate(&bytes).err().map(Into::into);
    Ok(Survey { cases, fault, laxity, notes: reader.notes().to_vec() })
}

impl CaseJob {
    fn read(&self) -> Result<mazeway::read::JudgeCase, Refusal> {
        let (bytes, number) = (self.bytes.0.to_vec(), self.number);
        let cases = judge::Problem::from(self.problem).read(&bytes).zip(1..);
        let mut sought = cases.filter(|(case, at)| *at == number || case.is_err());
        Ok(sought.next().ok_or_else(|| Refusal::of(format!("there is no case {number}")))?.0?)
    }
}

pub(crate) fn case(job: CaseJob) -> Result<Case, Refusal> {
    let case = job.read()?;
    let (from, to, moves) = (place(case.from), place(case.to), case.moves.map(|it| it.to_string()));
    Ok(Case { board: Board::of(&case.grid)?, from, to, moves })
}

pub(crate) fn explain(VerdictJob { input, limits }: VerdictJob) -> Result<Explained, Refusal> {
    let case = input.read()?;
    let verdict = Verdict::explained(&case, &limits.budget()?)?.with_case(input.number as u64);
    let mut answer = Answer::of(verdict.report(), &case.grid);
    if verdict.lengths().is_some() {
        answer.sentence = verdict.to_string();
    }
    answer.json = Some(verdict.to_json());
    Ok(Explained { output: verdict.output().map(Into::into), answer })
}

/// Tells the page of each case's line. The limits are for each case.
pub(crate) fn file(FileJob { problem, bytes, limits }: FileJob) -> Result<(), Refusal> {
    let (bytes, budget) = (bytes.0.to_vec(), limits.budget()?.on_progress(|_| ()));
    let (mut outputs, mut told_at) = (Vec::new(), now());
    for case in judge::Problem::from(problem).read(&bytes).map_while(Result::ok) {
        // A case within the judge's limits is quick; any other may hold the batch up for long.
        let may_be_slow = case.moves.is_some() && case.grid.rows() * case.grid.cols() > 64;
        if now() > told_at + BATCH_PERIOD || may_be_slow && !outputs.is_empty() {
            tell(&News::Outputs(std::mem::take(&mut outputs)));
            told_at = now();
        }
        outputs.push(Verdict::new(&case, &budget)?.output().map(String::from));
    }
    tell(&News::Outputs(outputs));
    Ok(())
}
