/** All that is painted. Like a board, it is never changed in place. */

import type { Board, Cell } from "../model/board";
import type { Maze, PuzzleKind } from "../model/workspace";

export interface Scene extends Maze {
  /** The cells' numbers in reading order. */
  readonly route: Uint32Array;
  /** A puzzle's second solution. */
  readonly second: Uint32Array;
  /** Goals out of reach. */
  readonly missed: readonly Cell[];
  readonly distances: Float64Array | null;
  readonly puzzle: { kind: PuzzleKind; clues: Uint32Array; numbers: Uint32Array } | null;
  /** Where two solutions differ. */
  readonly starred: readonly Cell[];
  readonly wrong: readonly Cell[];
}

const NO_CELLS = new Uint32Array();

export function bareScene(board: Board): Scene {
  const marks = { starts: [], goals: [], via: [], visit: [], missed: [], starred: [], wrong: [] };
  return { board, ...marks, route: NO_CELLS, second: NO_CELLS, distances: null, puzzle: null };
}

/** `make`, remembered for as long as its argument lives. */
export function remembered<K extends object, V>(make: (key: K) => V): (key: K) => V {
  const known = new WeakMap<K, V>();
  return (key) => {
    const value = known.get(key) ?? make(key);
    known.set(key, value);
    return value;
  };
}
