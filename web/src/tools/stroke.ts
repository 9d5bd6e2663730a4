/** What all tools share. Points are in cells from the board's top left corner. */

import type { Point } from "../canvas/camera";
import { type Board, type Cell, type Edge, edgeBetween, has, withBit } from "../model/board";

/** Where a stroke begins. */
export interface Press {
  readonly point: Point;
  /** How far from its cell's middle a mark can be grabbed. The keyboard grabs none, and has 0. */
  readonly reach: number;
  readonly shift: boolean;
  /** What the stroke's changes are undone as. */
  readonly gesture: object;
}

/** Is called for the point pressed, and then for points close together along the way. */
export type Stroke = (point: Point) => void;

/** A pointer within this of an edge is on it, unless it is as near to a corner. */
const EDGE_REACH = 0.25;

export const cellUnder = ({ x, y }: Point): Cell => [Math.floor(y), Math.floor(x)];
export const middleOf = ([row, col]: Cell): Point => ({ x: col + 0.5, y: row + 0.5 });

/** The nearest edge to `point`; with `isStrict`, only if the point is plainly on it. */
export function edgeNear(board: Board, point: Point, isStrict: boolean): Edge | null {
  const [row, col] = cellUnder(point);
  const [dx, dy] = [point.x - col - 0.5, point.y - row - 0.5];
  const [near, far] = [Math.max(Math.abs(dx), Math.abs(dy)), Math.min(Math.abs(dx), Math.abs(dy))];
  if (isStrict && (near < 0.5 - EDGE_REACH || far > 0.5 - EDGE_REACH)) return null;
  const isSideways = Math.abs(dx) > Math.abs(dy);
  const other: Cell = isSideways ? [row, col + Math.sign(dx)] : [row + (Math.sign(dy) || 1), col];
  return edgeBetween(board, [row, col], other);
}

/** Draws thin walls, or rubs them out if the first edge that it meets has one. */
export function thinWalls(): (board: Board, point: Point) => Board {
  let isDrawing: boolean | undefined;
  return (board, point) => {
    const edge = edgeNear(board, point, isDrawing !== undefined);
    if (!edge) return board;
    isDrawing ??= !has(board, edge.cell, edge.bit);
    return withBit(board, edge.cell, edge.bit, isDrawing);
  };
}

export function withoutEdge(board: Board, point: Point): Board {
  const edge = edgeNear(board, point, true);
  return edge ? withBit(board, edge.cell, edge.bit, false) : board;
}

/** Points from `from`, which is left out, to `to`: close enough to miss no cell and no edge. */
export function pointsBetween(from: Point, to: Point): Point[] {
  const steps = Math.ceil(Math.hypot(to.x - from.x, to.y - from.y) / EDGE_REACH);
  return Array.from({ length: steps }, (_, step) => ({
    x: from.x + ((to.x - from.x) * (step + 1)) / steps,
    y: from.y + ((to.y - from.y) * (step + 1)) / steps,
  }));
}
