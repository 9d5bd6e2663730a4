/** What the page and a worker say to each other. crates/mazeway-web has the other side. */

import type { Board, Bytes, Cell } from "../model/board";
import type {
  Judge,
  Limits,
  Maze,
  Note,
  Puzzle,
  PuzzleKind,
  Question,
  Reading,
  Refusal,
} from "../model/workspace";

export interface Answer {
  readonly status: "found" | "impossible" | "undecided" | "valid" | "invalid";
  readonly sentence: string;
  /** What the command prints with `--json`. Distances have none. */
  readonly json: string | null;
  /** The cells' numbers in reading order. */
  readonly route: Uint32Array;
  /** The route as the command prints it. */
  readonly line: string | null;
  /** Below 0 for a wall or a cell out of reach. */
  readonly distances: Float64Array | null;
  readonly missed: readonly Cell[];
  readonly notes: readonly Note[];
}

/** The keys of an answer's JSON that the page reads. */
export interface Facts {
  readonly moves?: number;
  readonly at_most?: number;
  readonly at_least?: number;
  readonly feasible?: readonly (readonly [number, number])[];
  readonly open?: readonly (readonly [number, number])[];
  readonly by_length?: Readonly<Record<string, string>>;
}

export const factsOf = (answer: Answer | null): Facts => JSON.parse(answer?.json ?? "{}") as Facts;

export type Format = "text" | "csv" | "svg" | "png" | "sheet";

export interface Order {
  readonly kind: string;
  readonly size: Cell | null;
  readonly thin: boolean;
  readonly wallShare: number | null;
  readonly clues: number | null;
  readonly cases: number | null;
  readonly strong: boolean;
  readonly limits: Limits;
}

type CaseOf = Judge & { number: number };

interface MazeFile {
  readonly bytes: Bytes;
  readonly named: Bytes | null;
  readonly reading: Reading;
  readonly anyStart: boolean;
  readonly anyGoal: boolean;
  readonly closest: boolean;
}

interface ReadMaze {
  readonly board: Board;
  readonly starts: Cell[];
  readonly goals: Cell[];
  readonly notes: Note[];
  readonly doubt: Refusal | null;
}

/** Each export of the two modules, with what it takes and gives. */
export interface Jobs {
  /** Null if the file is for `decode_maze`, the one export of the second module. */
  read_maze(job: MazeFile): ReadMaze | null;
  decode_maze(job: MazeFile): ReadMaze;
  read_puzzle(job: { bytes: Bytes; kind: PuzzleKind }): { puzzle: Puzzle; notes: Note[] };
  ask(job: { maze: Maze; question: Question & { byLength: boolean }; limits: Limits }): Answer;
  solve_puzzle(job: { puzzle: Puzzle; limits: Limits }): { answer: Answer; second: Uint32Array };
  check_attempt(job: { puzzle: Puzzle; entries: Uint32Array; limits: Limits }): {
    fits: boolean | null;
    wrong: Cell[];
  };
  survey_cases(job: Judge): {
    cases: number;
    fault: Refusal | null;
    laxity: Refusal | null;
    notes: string[];
  };
  read_case(job: CaseOf): { board: Board; from: Cell; to: Cell; moves: string | null };
  judge_case(job: { input: CaseOf; limits: Limits }): { output: string | null; answer: Answer };
  judge_file(job: Judge & { limits: Limits }): null;
  generate(
    job: Order,
  ):
    | { type: "maze"; board: Board; start: Cell; goal: Cell }
    | { type: "puzzle"; puzzle: Puzzle }
    | { type: "file"; text: string };
  export_maze(job: {
    format: Format;
    maze: Maze;
    route: Uint32Array;
    missed: readonly Cell[];
    distances: (Question & { byLength: boolean }) | null;
  }): Bytes;
  export_puzzle(job: { format: Format; puzzle: Puzzle; solutions: Uint32Array[] }): Bytes;
}

export type Name = keyof Jobs;
export type Job<N extends Name> = Parameters<Jobs[N]>[0];
export type Reply<N extends Name> = ReturnType<Jobs[N]>;

export type Request =
  { module: WebAssembly.Module } | { name: Name; job: unknown; decoders?: WebAssembly.Module };

export interface Checkpoint {
  /** The answer if the search is stopped now. */
  readonly answer: Answer;
  /** Its sentence if memory runs out instead. */
  readonly starved: string;
}

export type News =
  | { type: "done"; value: number }
  | { type: "checkpoint"; value: Checkpoint }
  | { type: "route"; value: Answer }
  | { type: "outputs"; value: (string | null)[] };

export type Message =
  | News
  | { type: "panic"; value: string }
  | { type: "reply"; value: unknown; memory: number }
  | { type: "refusal"; value: Refusal; memory: number }
  | { type: "trap" };
