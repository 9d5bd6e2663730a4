/** Keys on the canvas. The arrows move a cursor, and the tool works there. */

import { batch } from "@preact/signals";
import { clamp, onBoard } from "../canvas/camera";
import { type Board, type Cell, contains, indexOf, isSame } from "../model/board";
import { scene } from "../state/scene";
import { cursor } from "../state/screen";
import { workspace } from "../state/store";
import { beginStroke, tool, viewport } from "./current";
import { typeNumber, typedInto } from "./puzzle";
import { cellUnder, middleOf, pointsBetween } from "./stroke";

export const ZOOM_STEP = 1.5;
/** In CSS pixels, for an arrow with the pan tool; and in cells, for one with Ctrl. */
const [PAN_STEP, LEAP] = [60, 10];

const ARROWS: Partial<Record<string, Cell>> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

/** Where typing went last. More digits there make a longer number. */
let typing: { cell: Cell; number: number } | null = null;

/** The cursor, which begins on the start if that is in sight. */
export function cursorOn(board: Board): Cell {
  if (cursor.value && contains(board, cursor.value)) return cursor.value;
  const seen = (x: number, y: number) => cellUnder(onBoard(viewport.camera.value, { x, y }));
  const { x, y } = viewport.middle;
  const [[top, left], [bottom, right], middle] = [seen(0, 0), seen(2 * x, 2 * y), seen(x, y)];
  const [row, col] = scene.value?.starts[0] ?? [0, 0];
  const isInSight = row >= top && row <= bottom && col >= left && col <= right;
  return isInSight ? [row, col] : onto(board, middle);
}

const onto = (board: Board, [row, col]: Cell): Cell => [
  clamp(row, 0, board.rows - 1),
  clamp(col, 0, board.cols - 1),
];

function useTool(from: Cell, to: Cell | null, shift: boolean): void {
  const [start, end] = [middleOf(from), middleOf(to ?? from)];
  const edge = { x: (start.x + end.x) / 2, y: (start.y + end.y) / 2 };
  // A line is the edge towards the arrow. A wall is drawn or rubbed out as the next cell needs.
  const point = !to ? start : tool.value === "line" ? edge : tool.value === "wall" ? end : start;
  const stroke = beginStroke({ point, reach: 0, shift, gesture: {} });
  stroke?.(point);
  if (stroke && point === start) pointsBetween(start, end).forEach(stroke);
}

function arrow(board: Board, [down, right]: Cell, event: KeyboardEvent): void {
  if (tool.value === "pan") {
    viewport.move({ x: right * PAN_STEP, y: down * PAN_STEP }, { x: 0, y: 0 });
    return;
  }
  const [from, steps] = [cursorOn(board), event.ctrlKey || event.metaKey ? LEAP : 1];
  const to = onto(board, [from[0] + down * steps, from[1] + right * steps]);
  const draws = event.shiftKey && steps === 1 && !isSame(from, to);
  if (draws) useTool(from, to, false);
  cursor.value = draws && tool.value === "line" ? from : to;
  viewport.show(cursor.value);
}

function typeKey(board: Board, key: string): boolean {
  const { mode, puzzle, entries } = workspace.value;
  const into = mode === "puzzle" && puzzle && typedInto(puzzle);
  if (!into || !/^(\d|Backspace|Delete)$/.test(key)) return false;
  const cell = (cursor.value = cursorOn(board));
  const shown = (into === "clues" ? puzzle.clues : entries)[indexOf(board, cell)];
  if (typing?.cell !== cell || typing.number !== shown) typing = { cell, number: 0 };
  const longer = typing.number * 10 + Number(key);
  typing.number = Number.isNaN(longer) ? 0 : longer <= board.cells.length ? longer : Number(key);
  typeNumber(typing.number, typing);
  return true;
}

export function onCanvasKey(event: KeyboardEvent): void {
  const [board, { key }] = [scene.value?.board, event];
  const step = ARROWS[key];
  if (!board || event.altKey || (!step && (event.ctrlKey || event.metaKey))) return;
  const isOurs = batch(() => {
    if (step) arrow(board, step, event);
    else if (key === " " || key === "Enter") {
      useTool((cursor.value = cursorOn(board)), null, event.shiftKey);
    } else if (key === "+" || key === "=") viewport.zoom(ZOOM_STEP);
    else if (key === "-") viewport.zoom(1 / ZOOM_STEP);
    else if (key === "Home") viewport.fit();
    else return typeKey(board, key);
    return true;
  });
  if (isOurs) event.preventDefault();
}
