/** The tools that edit a maze. */

import type { Point } from "../canvas/camera";
import {
  BLOCKED,
  type Cell,
  contains,
  has,
  isOpen,
  isSame,
  resized,
  withBit,
  withCost,
} from "../model/board";
import { asAsked, takesRules } from "../model/question";
import type { Maze, Question } from "../model/workspace";
import { type MazeTool, addsEnd, brushCost } from "../state/screen";
import { change, workspace } from "../state/store";
import { type Press, type Stroke, cellUnder, middleOf, thinWalls, withoutEdge } from "./stroke";

const KINDS = ["starts", "goals", "via", "visit"] as const;
type Kind = (typeof KINDS)[number];
interface Mark {
  readonly kind: Kind;
  readonly at: number;
}

const cellsOf = (maze: Maze, kind: Kind): readonly Cell[] =>
  kind === "via" ? maze.via.map(({ cell }) => cell) : maze[kind];

const isMarked = (maze: Maze, cell: Cell): boolean =>
  KINDS.some((kind) => cellsOf(maze, kind).some((other) => isSame(other, cell)));

/** The mark in sight that a press would grab. */
export function markNear(point: Point, reach: number): Mark | null {
  const shown = asAsked(workspace.peek().maze, workspace.peek().question);
  const marks = KINDS.flatMap((kind) =>
    cellsOf(shown, kind).map((cell, at) => {
      const { x, y } = middleOf(cell);
      return { kind, at, distance: Math.hypot(x - point.x, y - point.y) };
    }),
  );
  const near = marks.filter(({ distance }) => distance < reach);
  return near.sort((a, b) => a.distance - b.distance)[0] ?? null;
}

/** A mark at the end of its list is a new one. */
function withMark(maze: Maze, { kind, at }: Mark, cell: Cell): Maze {
  if (kind !== "via") return { ...maze, [kind]: maze[kind].toSpliced(at, 1, cell) };
  return { ...maze, via: maze.via.toSpliced(at, 1, { cell, moves: maze.via[at]?.moves ?? "" }) };
}

const withoutMark = (maze: Maze, { kind, at }: Mark): Maze => ({
  ...maze,
  [kind]: maze[kind].toSpliced(at, 1),
});

/** Puts an end on a cell and opens that, unless it is a goal to get close to. */
export function placeEnd(
  kind: "starts" | "goals",
  cell: Cell,
  adds: boolean,
  gesture: unknown,
): Mark {
  const { maze, question } = workspace.peek();
  const others = adds ? maze[kind].filter((other) => !isSame(other, cell)) : [];
  const mayBeWall = kind === "goals" && question.closest;
  const board = mayBeWall ? maze.board : withBit(maze.board, cell, BLOCKED, false);
  const isFree = kind === "starts" ? question.anyStart : question.anyGoal || question.loop;
  const fixed = kind === "starts" ? { anyStart: false } : { anyGoal: false, loop: false };
  const asked = isFree ? { question: { ...question, ...fixed } } : {};
  change({ maze: { ...maze, board, [kind]: [...others, cell] }, ...asked }, gesture);
  return { kind, at: others.length };
}

/** Whether the question can take more than one of this tool's ends. */
export const takesSeveral = (tool: string, { ask }: Question): boolean =>
  tool === "start" ? ask === "distances" : tool === "goal" && ask === "shortest";

export const isOfUse = (tool: string, { ask }: Question): boolean =>
  takesRules(ask) || ask === "show" || !["goal", "via", "visit"].includes(tool);

/** Null where the press is for no tool, and so pans. */
export function mazeStroke(tool: MazeTool | "pan", press: Press): Stroke | null {
  const { maze, question } = workspace.peek();
  const first = cellUnder(press.point);
  const stroke =
    (edit: (maze: Maze, cell: Cell, point: Point) => Maze): Stroke =>
    (point) => {
      const [old, cell] = [workspace.peek().maze, cellUnder(point)];
      if (contains(old.board, cell)) change({ maze: edit(old, cell, point) }, press.gesture);
    };
  const drag = (mark: Mark): Stroke => {
    const mayBeWall = mark.kind === "goals" && question.closest;
    let hasLeft = false;
    return stroke((old, cell) => {
      hasLeft ||= !isSame(cell, first);
      return hasLeft && (mayBeWall || isOpen(old.board, cell)) ? withMark(old, mark, cell) : old;
    });
  };

  const grabbed = markNear(press.point, press.reach);
  const isForEnds = tool === "start" || tool === "goal";
  const isOwn = grabbed?.kind === `${tool}s`;
  if (grabbed && tool !== "erase" && (!isForEnds || isOwn)) return drag(grabbed);
  if (tool === "pan" || !contains(maze.board, first) || !isOfUse(tool, question)) return null;
  switch (tool) {
    case "start":
    case "goal": {
      const adds = (press.shift || addsEnd.peek()) && takesSeveral(tool, question);
      return drag(placeEnd(`${tool}s`, first, adds, press.gesture));
    }
    case "via":
    case "visit": {
      if (cellsOf(maze, tool).some((cell) => isSame(cell, first))) return null;
      const mark = { kind: tool, at: maze[tool].length };
      const board = withBit(maze.board, first, BLOCKED, false);
      change({ maze: withMark({ ...maze, board }, mark, first) }, press.gesture);
      return drag(mark);
    }
    case "wall": {
      const isDrawing = !has(maze.board, first, BLOCKED);
      return stroke((old, cell) =>
        isDrawing && isMarked(old, cell)
          ? old
          : { ...old, board: withBit(old.board, cell, BLOCKED, isDrawing) },
      );
    }
    case "line": {
      const draw = thinWalls();
      return stroke((old, _, point) => ({ ...old, board: draw(old.board, point) }));
    }
    case "cost": {
      const cost = Number(brushCost.peek());
      if (!(cost > 0 && cost < Infinity)) return null;
      if (question.ignoreCosts)
        change({ question: { ...question, ignoreCosts: false } }, press.gesture);
      return stroke((old, cell) =>
        isOpen(old.board, cell) ? { ...old, board: withCost(old.board, cell, cost) } : old,
      );
    }
    case "erase":
      return stroke((old, cell, point) => {
        const mark = markNear(middleOf(cell), 0.5) ?? markNear(point, press.reach);
        const isSpare =
          mark && (mark.kind === "via" || mark.kind === "visit" || old[mark.kind].length > 1);
        const board = withCost(
          withBit(withoutEdge(old.board, point), cell, BLOCKED, false),
          cell,
          1,
        );
        return { ...(isSpare ? withoutMark(old, mark) : old), board };
      });
  }
}

/** An end stays on the board, and in the last corner if it was there. Other marks may fall off. */
export function resizedMaze(maze: Maze, rows: number, cols: number): Maze {
  let board = resized(maze.board, rows, cols);
  const kept = ([row, col]: Cell): Cell => {
    const cell = [Math.min(row, rows - 1), Math.min(col, cols - 1)] as const;
    const isCorner = row === maze.board.rows - 1 && col === maze.board.cols - 1 && row + col > 0;
    const end = isCorner ? ([rows - 1, cols - 1] as const) : cell;
    board = withBit(board, end, BLOCKED, false);
    return end;
  };
  const [starts, goals] = [maze.starts.map(kept), maze.goals.map(kept)];
  const via = maze.via.filter(({ cell }) => contains(board, cell));
  return { board, starts, goals, via, visit: maze.visit.filter((cell) => contains(board, cell)) };
}
