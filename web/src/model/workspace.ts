/** All that the user has made and asked. It is plain data, which the browser can store. */

import { type Board, type Bytes, type Cell, blank } from "./board";

export const ASKS = [
  "shortest",
  "longest",
  "exact",
  "lengths",
  "count",
  "distances",
  "list",
  "sample",
  "check",
  "show",
] as const;
export const PUZZLES = ["numbrix", "zip"] as const;
export const PROBLEMS = ["tempter", "labyrinth"] as const;
export const DIAGONALS = ["none", "clear", "corner", "always"] as const;

export type Ask = (typeof ASKS)[number];
export type PuzzleKind = (typeof PUZZLES)[number];
export type Problem = (typeof PROBLEMS)[number];
export type Mode = "maze" | "puzzle" | "judge";
/** What a file can be read as. */
export type FileKind = "maze" | PuzzleKind | Problem;

export const isAmong = <T extends string>(names: readonly T[], name: string): name is T =>
  (names as readonly string[]).includes(name);

export interface Waypoint {
  readonly cell: Cell;
  /** The move at which it must be passed, as typed; or empty. */
  readonly moves: string;
}

export interface Maze {
  readonly board: Board;
  /** Distances take all of these, and other questions the first. */
  readonly starts: readonly Cell[];
  readonly goals: readonly Cell[];
  readonly via: readonly Waypoint[];
  readonly visit: readonly Cell[];
}

/** Numbers are as they were typed: lengths go past what a JavaScript number holds. */
export const NO_QUESTION = {
  ask: "shortest" as Ask,
  /** For `exact`. */
  moves: "",
  /** For the questions that can do without a length. */
  onlyMoves: "",
  /** The length picked from the strip or the chart. */
  pick: "",
  routes: "",
  route: "",
  anyStart: false,
  anyGoal: false,
  loop: false,
  cover: false,
  closest: false,
  ignoreCosts: false,
  diagonals: "none" as (typeof DIAGONALS)[number],
  diagonalCost: "",
  turnCost: "",
  fewestTurns: false,
};
export type Question = Readonly<typeof NO_QUESTION>;

export const NO_LIMITS = { seconds: "", mebibytes: "", seed: "" };
export type Limits = Readonly<typeof NO_LIMITS>;

/** What the user says about a file. */
export const NO_READING = {
  walls: [] as readonly string[],
  start: "",
  goal: "",
  costs: false,
  terrain: [] as readonly (readonly [symbol: string, cost: string])[],
  lightWalls: false,
  size: null as Cell | null,
  from: null as Cell | null,
  to: null as Cell | null,
};
export type Reading = Readonly<typeof NO_READING>;

export interface Note {
  readonly text: string;
  /** Whether the answer is wrong if this is. */
  readonly guess: boolean;
}

export interface Refusal {
  readonly cause: string;
  readonly advice?: string | null;
  readonly excerpt?: { line: number; column: number; before: string; after: string } | null;
  readonly cell?: Cell | null;
  /** The likeliest reading, as keys and values of a link, and the same in words. */
  readonly suggestion?: readonly (readonly [string, string])[];
  readonly remedy?: string;
  /** The name of another file that this one needs. */
  readonly needs?: string | null;
  /** Whether it names costs or a way of moving, so that plain moves may be answered. */
  readonly priced?: boolean;
}

export interface Input {
  readonly name: string;
  readonly bytes: Bytes;
  /** The picture of a ROS map. */
  readonly named: Bytes | null;
  readonly reading: Reading;
}

/** The file that the maze came from, kept so that it can be read in another way. */
export interface Source {
  readonly input: Input | null;
  readonly notes: readonly Note[];
  /** Why an end was left out. */
  readonly doubt: Refusal | null;
}

export interface Puzzle {
  readonly kind: PuzzleKind;
  readonly board: Board;
  /** For each cell; 0 is none. */
  readonly clues: Uint32Array;
}

export interface Judge {
  readonly problem: Problem;
  readonly bytes: Bytes;
}

export interface Workspace {
  readonly mode: Mode;
  readonly maze: Maze;
  readonly question: Question;
  readonly source: Source | null;
  readonly puzzle: Puzzle | null;
  /** The player's numbers: each cell's place on the route, or 0. */
  readonly entries: Uint32Array;
  readonly showSolution: boolean;
  readonly puzzleNotes: readonly Note[];
  readonly judge: Judge | null;
  /** From 1. */
  readonly caseNumber: number;
  readonly limits: Limits;
}

export function blankMaze(rows: number, cols: number): Maze {
  const board = blank(rows, cols);
  return { board, starts: [[0, 0]], goals: [[rows - 1, cols - 1]], via: [], visit: [] };
}

export const EMPTY: Workspace = {
  mode: "maze",
  maze: blankMaze(11, 21),
  question: NO_QUESTION,
  source: null,
  puzzle: null,
  entries: new Uint32Array(),
  showSolution: false,
  puzzleNotes: [],
  judge: null,
  caseNumber: 1,
  limits: NO_LIMITS,
};

/** The part of a workspace that a new puzzle replaces. */
export function withPuzzle(
  puzzle: Puzzle,
  showSolution: boolean,
  puzzleNotes: readonly Note[] = [],
): Partial<Workspace> {
  const entries = new Uint32Array(puzzle.clues.length);
  return { mode: "puzzle", puzzle, entries, showSolution, puzzleNotes };
}
