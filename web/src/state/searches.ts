/** Every search that follows the workspace, and what each is asked. */

import { computed, effect } from "@preact/signals";
import type { Answer, Job } from "../engine/protocol";
import { type Run, Search } from "../engine/search";
import { openCells } from "../model/board";
import { asAsked, givesMany, inForce, missingEnd } from "../model/question";
import { same } from "../model/same";
import type { Mode, Puzzle, Workspace } from "../model/workspace";
import { checkedEntries, opening, routeNumber, trouble } from "./screen";
import { isReady, workspace } from "./store";

/** The workspace, while it is on the screen in this mode. */
function shown(mode: Mode): Workspace | null {
  const isShown = isReady.value && !trouble.value && opening.value === null;
  return isShown && workspace.value.mode === mode ? workspace.value : null;
}

export function questionJob({ maze, question, limits }: Workspace): Job<"ask"> {
  const asked = { ...inForce(question), byLength: false };
  return { maze: asAsked(maze, question), question: asked, limits };
}

const asked = computed(() => {
  const now = shown("maze");
  if (!now || missingEnd(now.maze, now.question)) return null;
  const job = questionJob(now);
  const { ask, moves, route } = job.question;
  return (ask === "exact" && !moves.trim()) || (ask === "check" && !route.trim()) ? null : job;
});

export const question = new Search("ask", () => asked.value);

/** The total is far cheaper than the counts by length, so it comes first. */
export const chart = new Search("ask", () => {
  const run = question.run.value;
  const { ask, moves } = asked.value?.question ?? {};
  if (ask !== "count" || moves?.trim() || run?.job.question.ask !== "count") return null;
  if (run.reply?.status !== "found") return null;
  return { ...run.job, question: { ...run.job.question, byLength: true } };
});

/** The length that is picked, or the one that is counted. */
export const example = new Search("ask", () => {
  const job = asked.value;
  if (job?.question.ask !== "lengths" && job?.question.ask !== "count") return null;
  const moves = job.question.moves.trim() || workspace.value.question.pick.trim();
  return moves ? { ...job, question: { ...job.question, ask: "exact" as const, moves } } : null;
});

export const solution = new Search("solve_puzzle", () => {
  const now = shown("puzzle");
  return now?.puzzle ? { puzzle: now.puzzle, limits: now.limits } : null;
});

/** The cells that the player has yet to fill. */
export function cellsLeft({ kind, board, clues }: Puzzle, entries: Uint32Array): number {
  const isFilled = (entry: number, index: number) => entry || (kind === "numbrix" && clues[index]);
  return openCells(board) - entries.filter(isFilled).length;
}

/** A full board is checked without asking. */
export const attempt = new Search("check_attempt", () => {
  const now = shown("puzzle");
  if (!now?.puzzle || now.showSolution) return null;
  const { puzzle, entries, limits } = now;
  const isFull = entries.some(Boolean) && cellsLeft(puzzle, entries) === 0;
  return isFull || checkedEntries.value === entries ? { puzzle, entries, limits } : null;
});

export const survey = new Search("survey_cases", () => shown("judge")?.judge ?? null);

const caseInput = computed(() => {
  const now = shown("judge");
  return now?.judge ? { ...now.judge, number: now.caseNumber } : null;
});

export const judgeCase = new Search("read_case", () => caseInput.value);

export const verdict = new Search(
  "judge_case",
  () => caseInput.value && { input: caseInput.value, limits: workspace.value.limits },
);

export const outputs = new Search("judge_file", () => {
  const now = shown("judge");
  return now?.judge ? { ...now.judge, limits: now.limits } : null;
});

const ALL = [question, chart, example, solution, attempt, survey, judgeCase, verdict, outputs];
const phases = computed(() => ALL.map((search) => search.run.value?.phase));

export const isBusy = computed(() => ALL.some((search) => search.isBusy.value));
export const canStop = computed(() => phases.value.includes("running"));
export const wasStopped = computed(() => phases.value.includes("stopped"));

export function stopAll(): void {
  for (const search of ALL) search.stop();
}

export function searchAgain(): void {
  for (const search of ALL) if (search.run.value?.phase === "stopped") search.restart();
}

let listed: unknown = null;
effect(() => {
  if (!same(asked.value, listed)) routeNumber.value = 0;
  listed = asked.value;
});

/** The answer so far. */
export const answerOf = (run: Run<"ask"> | null): Answer | null =>
  run?.reply ?? run?.checkpoint?.answer ?? null;

/** The run whose route is drawn, and its answer. */
export const drawn = computed(() => {
  const run = example.run.value ?? question.run.value;
  const listed = run && givesMany(run.job.question.ask) ? run.routes[routeNumber.value] : null;
  const answer = listed ?? answerOf(run);
  return run && answer ? { job: run.job, answer } : null;
});
