/** What the canvas shows, from the workspace and the answers. */

import { computed } from "@preact/signals";
import { type Scene, bareScene } from "../canvas/scene";
import type { Answer } from "../engine/protocol";
import { type Board, cellAt } from "../model/board";
import { asAsked } from "../model/question";
import type { Maze, Puzzle } from "../model/workspace";
import * as searches from "./searches";
import { isReady, workspace } from "./store";

const isAlike = (a: Board, b: Board) => a.rows === b.rows && a.cols === b.cols;

/** A free end is marked where the route has it. */
export function mazeScene(maze: Maze, answer: Answer | null | undefined): Scene {
  const scene = { ...bareScene(maze.board), ...maze };
  if (!answer) return scene;
  const { route, missed, distances } = answer;
  const end = (index: number | undefined) =>
    index === undefined ? [] : [cellAt(maze.board, index)];
  const isLoop = route.length > 1 && route[0] === route.at(-1);
  const needsGoal = maze.goals.length === 0 && !isLoop && answer.status !== "invalid";
  return {
    ...scene,
    route,
    missed,
    distances,
    starts: maze.starts.length > 0 ? maze.starts : end(route[0]),
    goals: missed.length > 0 || needsGoal ? end(route.at(-1)) : maze.goals,
  };
}

export function puzzleScene({ kind, board, clues }: Puzzle, numbers: Uint32Array): Scene {
  const order = new Int32Array(kind === "zip" ? numbers.length : 0).fill(-1);
  numbers.forEach((number, index) => {
    if (number > 0 && number <= order.length) order[number - 1] = index;
  });
  const route = Uint32Array.from(order.filter((index) => index >= 0));
  return { ...bareScene(board), route, puzzle: { kind, clues, numbers } };
}

function numbersAlong(route: Uint32Array, cells: number): Uint32Array {
  const numbers = new Uint32Array(cells);
  route.forEach((index, place) => (numbers[index] = place + 1));
  return numbers;
}

function ofPuzzle(puzzle: Puzzle): Scene {
  const { entries, showSolution } = workspace.value;
  const run = searches.solution.run.value;
  const solved = run && isAlike(run.job.puzzle.board, puzzle.board) ? run.reply : null;
  const [first, second] = [solved?.answer.route ?? new Uint32Array(), solved?.second ?? []];
  const scene = puzzleScene(puzzle, showSolution ? numbersAlong(first, entries.length) : entries);
  const differing = Array.from(second).filter((index, place) => index !== first[place]);
  const fault = run?.refusal?.cell;
  return {
    ...scene,
    ...(showSolution && { route: first, second: solved?.second ?? scene.second }),
    starred: differing.map((index) => cellAt(puzzle.board, index)),
    wrong: fault ? [fault] : (searches.attempt.run.value?.reply?.wrong ?? []),
  };
}

function ofJudge(): Scene | null {
  const [read, verdict] = [searches.judgeCase.run.value, searches.verdict.run.value];
  if (!read?.reply) return null;
  const { board, from, to } = read.reply;
  const input = verdict?.job.input;
  const isOwn = input?.number === read.job.number && input.bytes === read.job.bytes;
  const maze = { board, starts: [from], goals: [to], via: [], visit: [] };
  return mazeScene(maze, isOwn ? verdict?.reply?.answer : null);
}

export const scene = computed((): Scene | null => {
  const { mode, maze, question, puzzle } = workspace.value;
  if (!isReady.value) return null;
  if (mode === "judge") return ofJudge();
  if (mode === "puzzle") return puzzle && ofPuzzle(puzzle);
  const drawn = searches.drawn.value;
  const fits = drawn && isAlike(drawn.job.maze.board, maze.board);
  return mazeScene(asAsked(maze, question), fits ? drawn.answer : null);
});
