/** The tools that set a puzzle, and the one that plays it. */

import {
  BLOCKED,
  type Board,
  type Cell,
  canStep,
  carried,
  cellAt,
  contains,
  has,
  indexOf,
  isOpen,
  isSame,
  openCells,
  resized,
  withBit,
} from "../model/board";
import type { Puzzle } from "../model/workspace";
import { type PuzzleTool, cursor, puzzleTool } from "../state/screen";
import { change, workspace } from "../state/store";
import { type Press, type Stroke, cellUnder, thinWalls, withoutEdge } from "./stroke";

const highest = (numbers: Uint32Array) => numbers.reduce((most, it) => Math.max(most, it), 0);

function withNumber(numbers: Uint32Array, index: number, number: number): Uint32Array {
  return numbers[index] === number ? numbers : numbers.with(index, number);
}

/** An attempt at the old puzzle says nothing about the new one. */
export function changePuzzle(puzzle: Puzzle, gesture?: unknown): void {
  const old = workspace.peek().puzzle;
  if (old?.board === puzzle.board && old.clues === puzzle.clues && old.kind === puzzle.kind) return;
  change({ puzzle, entries: new Uint32Array(puzzle.clues.length), puzzleNotes: [] }, gesture);
}

export function resizedPuzzle(puzzle: Puzzle, rows: number, cols: number): Puzzle {
  const board = resized(puzzle.board, rows, cols);
  const clues = carried(puzzle.clues, puzzle.board, board, new Uint32Array(rows * cols));
  return { ...puzzle, board, clues };
}

/** Whether typing makes a clue, the player's number, or nothing. */
export function typedInto({ kind }: Puzzle): "clues" | "entries" | null {
  const tool = puzzleTool.value;
  return tool === "clue" ? "clues" : tool === "play" && kind === "numbrix" ? "entries" : null;
}

/** Writes in the selected cell; 0 clears it. */
export function typeNumber(number: number, gesture: unknown): void {
  const [{ puzzle, entries }, cell] = [workspace.peek(), cursor.peek()];
  if (!puzzle || !cell || !isOpen(puzzle.board, cell)) return;
  const [index, into] = [indexOf(puzzle.board, cell), typedInto(puzzle)];
  if (into === "clues")
    changePuzzle({ ...puzzle, clues: withNumber(puzzle.clues, index, number) }, gesture);
  else if (into && !puzzle.clues[index]) enter(withNumber(entries, index, number), gesture);
}

function enter(entries: Uint32Array, gesture: unknown): void {
  change({ entries, showSolution: false }, gesture);
}

/** A Zip's higher clues close the gap. */
function withoutClue(puzzle: Puzzle, cell: Cell): Puzzle {
  const index = indexOf(puzzle.board, cell);
  const gone = puzzle.clues[index];
  if (!gone) return puzzle;
  const clues = puzzle.clues.map((clue) =>
    puzzle.kind === "zip" && clue > gone ? clue - 1 : clue,
  );
  return { ...puzzle, clues: clues.with(index, 0) };
}

/** A drag from a number counts on from it, or back if the next one is placed already. */
function countOn(first: Cell, gesture: unknown): (puzzle: Puzzle, cell: Cell) => void {
  let last = first;
  let step: number | undefined;
  return ({ board, clues }, cell) => {
    const { entries } = workspace.peek();
    const numberAt = (at: Cell) => clues[indexOf(board, at)] || entries[indexOf(board, at)] || 0;
    const [from, here] = [numberAt(last), numberAt(cell)];
    if (!from || !canStep(board, last, cell)) return;
    const isPlaced = (number: number) => clues.includes(number) || entries.includes(number);
    const isNextBeside = [-1, 1, -board.cols, board.cols]
      .map((offset) => indexOf(board, last) + offset)
      .some((index) => (clues[index] || entries[index]) === from + 1);
    step ??=
      here === from - 1 || (here !== from + 1 && (isNextBeside || from === openCells(board)))
        ? -1
        : 1;
    const next = from + step;
    if (here === from - step && here > 0)
      enter(withNumber(entries, indexOf(board, last), 0), gesture);
    else if (here !== next) {
      if (here || next < 1 || next > openCells(board) || isPlaced(next)) return;
      enter(withNumber(entries, indexOf(board, cell), next), gesture);
    }
    last = cell;
  };
}

/** A Zip's line grows from clue 1 at its end, and a press on it cuts it back to there. */
function extendLine(first: Cell, gesture: unknown): (puzzle: Puzzle, cell: Cell) => void {
  let hasLeft = false;
  return ({ board, clues }, cell) => {
    hasLeft ||= !isSame(cell, first);
    const [start, index] = [clues.indexOf(1), indexOf(board, cell)];
    if (start < 0) return;
    const entries = withNumber(workspace.peek().entries, start, 1);
    const [length, here] = [highest(entries), entries[index] ?? 0];
    if (here === 0 && canStep(board, cellAt(board, entries.indexOf(length)), cell)) {
      enter(withNumber(entries, index, length + 1), gesture);
    } else if (here > 0 && here < length && (!hasLeft || here === length - 1)) {
      enter(
        entries.map((entry) => (entry > here ? 0 : entry)),
        gesture,
      );
    }
  };
}

export function puzzleStroke(tool: PuzzleTool | "pan", { point, gesture }: Press): Stroke | null {
  const [{ puzzle }, first] = [workspace.peek(), cellUnder(point)];
  if (!puzzle || tool === "pan" || !contains(puzzle.board, first)) return null;
  const stroke =
    (act: (puzzle: Puzzle, cell: Cell, at: typeof point) => void): Stroke =>
    (at) => {
      const [old, cell] = [workspace.peek().puzzle, cellUnder(at)];
      if (!old || !contains(old.board, cell)) return;
      if (typedInto(old)) cursor.value = cell;
      act(old, cell, at);
    };
  const setBoard = (old: Puzzle, board: Board) => changePuzzle({ ...old, board }, gesture);
  switch (tool) {
    case "play":
      return stroke((puzzle.kind === "zip" ? extendLine : countOn)(first, gesture));
    case "clue": {
      const index = indexOf(puzzle.board, first);
      if (puzzle.kind === "zip" && !puzzle.clues[index] && isOpen(puzzle.board, first)) {
        changePuzzle(
          { ...puzzle, clues: puzzle.clues.with(index, highest(puzzle.clues) + 1) },
          gesture,
        );
      }
      return stroke(() => undefined);
    }
    case "wall": {
      const isDrawing = !has(puzzle.board, first, BLOCKED);
      return stroke((old, cell) =>
        setBoard(withoutClue(old, cell), withBit(old.board, cell, BLOCKED, isDrawing)),
      );
    }
    case "line": {
      const draw = thinWalls();
      return stroke((old, _, at) => setBoard(old, draw(old.board, at)));
    }
    case "erase":
      return stroke((old, cell, at) => {
        const unwalled = withoutEdge(old.board, at);
        if (unwalled !== old.board) setBoard(old, unwalled);
        else setBoard(withoutClue(old, cell), withBit(old.board, cell, BLOCKED, false));
      });
  }
}
