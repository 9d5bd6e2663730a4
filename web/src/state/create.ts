/** New mazes, puzzles and test files. */

import { run } from "../engine/pool";
import type { News, Order } from "../engine/protocol";
import { encoded } from "../model/text";
import { type Maze, NO_LIMITS, NO_QUESTION, type Question, withPuzzle } from "../model/workspace";
import type { Step } from "./store";

export const NO_ORDER: Omit<Order, "kind"> = {
  size: null,
  thin: false,
  wallShare: null,
  clues: null,
  cases: null,
  strong: false,
  limits: NO_LIMITS,
};

export function withMaze(maze: Maze, question: Partial<Question> = {}): Step {
  return { mode: "maze", maze, question: { ...NO_QUESTION, ...question }, source: null };
}

export async function generate(
  order: Order,
  question: Partial<Question> = {},
  watch: { signal?: AbortSignal; onNews?: (news: News) => void } = {},
): Promise<Step> {
  const made = await run("generate", order, watch);
  if (made.type === "puzzle") return withPuzzle(made.puzzle, false);
  if (made.type === "maze") {
    const { board, start, goal } = made;
    return withMaze({ board, starts: [start], goals: [goal], via: [], visit: [] }, question);
  }
  const problem = order.kind === "tempter" ? "tempter" : "labyrinth";
  return { mode: "judge", judge: { problem, bytes: encoded(made.text) }, caseNumber: 1 };
}
