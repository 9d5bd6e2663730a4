/** A judge's input, case by case. */

import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { run } from "../engine/pool";
import { encoded } from "../model/text";
import type { Judge } from "../model/workspace";
import { withMaze } from "../state/create";
import { adopt } from "../state/open";
import * as searches from "../state/searches";
import { refusalText } from "../state/status";
import { amend, change, workspace } from "../state/store";
import { Choice, Stepper } from "./controls";
import { LimitsSection, Notes, RefusalView } from "./sections";

/** A text box with more bytes than this is slow to type in. */
const LONGEST_SHOWN = 200_000;
/** Cases whose lines are listed at a time. */
const PAGE = 60;

const ABOUT = {
  tempter: "HDU 1010, Tempter of the Bone: is there a route of exactly T moves?",
  labyrinth: "OpenJudge 3752: how many cells has a shortest route from corner to corner?",
};

const showCase = (caseNumber: number) => amend({ caseNumber });

/** An input that is plainly for the other problem switches to that. */
async function retype(text: string): Promise<void> {
  const problem = workspace.peek().judge?.problem ?? "tempter";
  const judge: Judge = { problem, bytes: encoded(text) };
  const other: Judge = { ...judge, problem: problem === "tempter" ? "labyrinth" : "tempter" };
  change({ judge }, retype);
  const [{ cases }, survey] = await Promise.all([
    run("survey_cases", judge),
    run("survey_cases", other),
  ]);
  if (workspace.peek().judge !== judge) return;
  if (cases === 0 && survey.cases > 0 && !survey.fault)
    change({ judge: other, caseNumber: 1 }, retype);
  else if (workspace.peek().caseNumber > cases) showCase(1);
}

function editAsMaze(): void {
  const read = searches.judgeCase.run.value?.reply;
  if (!read) return;
  const { board, from, to, moves } = read;
  adopt(
    withMaze(
      { board, starts: [from], goals: [to], via: [], visit: [] },
      moves === null ? {} : { ask: "exact", moves },
    ),
  );
}

export function JudgePanel({ judge }: { judge: Judge }): JSX.Element {
  const { problem, bytes } = judge;
  const survey = searches.survey.run.value?.reply;
  const text = useMemo(() => {
    const encoding = { 255: "utf-16le", 254: "utf-16be" }[bytes[0] ?? 0];
    return bytes.length > LONGEST_SHOWN ? "" : new TextDecoder(encoding).decode(bytes);
  }, [bytes]);
  const notes = [...(survey?.notes ?? [])];
  if (survey?.laxity && !survey.fault)
    notes.push(`not strictly in the judge’s format: ${refusalText(survey.laxity)}`);
  return (
    <>
      <section class="stack">
        <h2>Judge’s problem</h2>
        <Choice
          label="Problem"
          value={problem}
          onChange={(it) => change({ judge: { problem: it, bytes }, caseNumber: 1 })}
          options={[
            ["tempter", "Tempter"],
            ["labyrinth", "Labyrinth"],
          ]}
        />
        <p class="hint">{ABOUT[problem]}</p>
        {survey && survey.cases > 0 && <Cases count={survey.cases} />}
        <button type="button" disabled={!searches.judgeCase.run.value?.reply} onClick={editAsMaze}>
          Edit this case as a maze
        </button>
      </section>
      <section class="stack">
        <label for="judge-input" class="heading">
          Judge’s input
        </label>
        <textarea
          id="judge-input"
          rows={9}
          wrap="off"
          spellcheck={false}
          value={text}
          placeholder={
            bytes.length > 0
              ? "This input is too long to show. Paste another here."
              : "Paste an input here."
          }
          onInput={(event) => void retype(event.currentTarget.value).catch(() => null)}
        />
        {survey?.fault && <RefusalView refusal={survey.fault} />}
        <Notes notes={notes.map((note) => ({ text: note, guess: false }))} />
      </section>
      <LimitsSection />
    </>
  );
}

function Cases({ count }: { count: number }): JSX.Element {
  const { caseNumber } = workspace.value;
  const outputs = searches.outputs.run.value?.outputs ?? [];
  const first = Math.floor((Math.min(caseNumber, count) - 1) / PAGE) * PAGE;
  return (
    <>
      <Stepper noun="Case" number={caseNumber} count={count} onChange={showCase} />
      <div class="cases" role="group" aria-label="Cases">
        {Array.from({ length: Math.min(PAGE, count - first) }, (_, at) => {
          const [number, output] = [first + at + 1, outputs[first + at]];
          const line = output === undefined ? "…" : (output ?? "?");
          return (
            <button
              key={number}
              type="button"
              aria-label={`Case ${number}: ${line}`}
              aria-pressed={number === caseNumber}
              onClick={() => showCase(number)}
            >
              <small>{number}</small>
              {line}
            </button>
          );
        })}
      </div>
    </>
  );
}
