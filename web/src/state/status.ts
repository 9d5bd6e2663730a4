/** The words under the maze. An answer's are the library's; these add what is going on. */

import { computed } from "@preact/signals";
import { type Answer, type Name, factsOf } from "../engine/protocol";
import type { Run } from "../engine/search";
import { givesMany, missingEnd } from "../model/question";
import { counted, sentence } from "../model/text";
import type { Refusal } from "../model/workspace";
import { opening, routeNumber, trouble } from "./screen";
import * as searches from "./searches";
import { isReady, workspace } from "./store";

export interface Status {
  readonly tone: "yes" | "no" | "undecided" | "busy" | "fault" | "prompt";
  readonly text: string;
}

const TONES = {
  found: "yes",
  valid: "yes",
  impossible: "no",
  invalid: "no",
  undecided: "undecided",
} as const;

const WAITING: Status = { tone: "busy", text: "Searching…" };
const prompt = (text: string): Status => ({ tone: "prompt", text });

export function refusalText({ cause, advice, excerpt }: Refusal): string {
  const place = excerpt ? `line ${excerpt.line}, column ${excerpt.column}: ` : "";
  return `${place}${cause}${advice ? `; ${advice}` : ""}`;
}

const refused = (refusal: Refusal): Status => ({
  tone: "fault",
  text: sentence(refusalText(refusal)),
});

function described<N extends Name>(run: Run<N> | null, answer?: Answer | null): Status {
  if (answer) return { tone: TONES[answer.status], text: answer.sentence };
  if (run?.refusal) return refused(run.refusal);
  if (run?.phase === "stopped") {
    const text = run.checkpoint?.answer.sentence ?? "Undecided: the search was cancelled.";
    return { tone: "undecided", text };
  }
  if (run?.phase === "starved") {
    const text = run.checkpoint?.starved ?? "Undecided: the memory limit was reached.";
    return { tone: "undecided", text: `${text} The browser has no more to give.` };
  }
  const { moves, at_most, at_least } = factsOf(run?.checkpoint?.answer ?? null);
  const parts = [
    moves !== undefined && `best so far ${counted(moves, "move")}`,
    at_most !== undefined && `none has more than ${counted(at_most, "move")}`,
    at_least && `none has fewer than ${counted(at_least, "move")}`,
    run?.done && `${Math.floor(100 * run.done)}% done`,
  ].filter(Boolean);
  return { ...WAITING, text: `${WAITING.text} ${parts.join("; ")}`.trim() };
}

function ofMaze(): Status {
  const { maze, question, source } = workspace.value;
  const missing = missingEnd(maze, question);
  if (missing) {
    const why = source?.doubt ? `${sentence(source.doubt.cause)} ` : "";
    return prompt(`${why}Place the ${missing}: pick its tool and then a cell.`);
  }
  const run = searches.question.run.value;
  if (!run && !searches.question.isBusy.value) {
    return prompt(`Type ${question.ask === "check" ? "a route to check" : "the number of moves"}.`);
  }
  const listed = givesMany(question.ask) ? run?.routes[routeNumber.value] : null;
  const main = described(run, listed ?? run?.reply);
  const example = searches.example.run.value;
  if (!example || main.tone === "fault" || !question.pick.trim()) return main;
  return { ...main, text: `${main.text}\n${described(example, example.reply).text}` };
}

function ofPuzzle(): Status {
  const [run, attempt] = [searches.solution.run.value, searches.attempt.run.value];
  const main = described(run, run?.reply?.answer);
  if (!attempt || main.tone === "fault" || main.tone === "no") return main;
  if (!attempt.reply) return described(attempt);
  const { fits, wrong } = attempt.reply;
  const left = searches.cellsLeft(attempt.job.puzzle, attempt.job.entries);
  if (fits === null) return { tone: "undecided", text: "Undecided: a limit was reached." };
  if (fits) {
    const text = left ? `Right so far, with ${counted(left, "cell")} to go.` : "Solved. Well done!";
    return { tone: "yes", text };
  }
  const where = wrong.length ? `${counted(wrong.length, "cell")} wrong, marked ×` : "";
  return { tone: "no", text: `Not yet: ${where || "no solution has all of your entries"}.` };
}

function ofJudge(): Status {
  const run = searches.verdict.run.value;
  const status = described(run, run?.reply?.answer);
  if (!run || run.refusal) return status;
  const output = run.reply?.output ? ` ${run.reply.output}.` : "";
  return { ...status, text: `Case ${run.job.input.number}:${output} ${status.text}` };
}

export const status = computed((): Status => {
  if (opening.value !== null) return { tone: "busy", text: `Opening ${opening.value}…` };
  if (trouble.value) {
    const { file, refusal } = trouble.value;
    const lead = file ? `Cannot read ${file.input.name}` : "Cannot open this link";
    return {
      tone: "fault",
      text: sentence(`${lead}: ${refusalText({ ...refusal, advice: null })}`),
    };
  }
  if (!isReady.value) return { tone: "busy", text: "Loading…" };
  return { maze: ofMaze, puzzle: ofPuzzle, judge: ofJudge }[workspace.value.mode]();
});
