/** Floor, shades and walls, for cells that are large enough to draw one by one. */

import { BLOCKED, WALL_BELOW, WALL_RIGHT, hasThinWalls } from "../model/board";
import type { Frame } from "./frame";
import { type Heat, UNSHADED } from "./heat";

/** In CSS pixels, the least cell that has rules round it. */
const LEAST_RULED = 11;

/** Calls `paint` for each run of places that have the same `kind`, other than -1. */
function runs(
  [from, to]: readonly [number, number],
  kind: (place: number) => number,
  paint: (first: number, length: number, kind: number) => void,
): void {
  let [first, current] = [from, -1];
  for (let place = from; place <= to; place++) {
    const next = place < to ? kind(place) : -1;
    if (next === current) continue;
    if (current >= 0) paint(first, place - first, current);
    first = place;
    current = next;
  }
}

export function paintFloor(frame: Frame, heat: Heat | null): void {
  const { context, palette, board, rows, cols } = frame;
  context.fillStyle = palette.floor;
  frame.fill(rows[0], cols[0], rows[1] - rows[0], cols[1] - cols[0]);
  if (!heat) return;
  for (let row = rows[0]; row < rows[1]; row++) {
    const shadeAt = (col: number) => heat.shades[row * board.cols + col] ?? UNSHADED;
    runs(cols, shadeAt, (col, length, shade) => {
      context.fillStyle = palette.shades[shade] ?? palette.floor;
      frame.fill(row, col, 1, length);
    });
  }
}

export function paintRules(frame: Frame, colour: string): void {
  const { context, rows, cols } = frame;
  if (frame.apparent < LEAST_RULED) return;
  const [x, y, width] = [frame.x(cols[0]), frame.y(rows[0]), Math.max(1, Math.floor(frame.ratio))];
  context.fillStyle = colour;
  for (let row = rows[0] + 1; row < rows[1]; row++) {
    context.fillRect(x, frame.y(row), frame.x(cols[1]) - x, width);
  }
  for (let col = cols[0] + 1; col < cols[1]; col++) {
    context.fillRect(frame.x(col), y, width, frame.y(rows[1]) - y);
  }
}

const wallWidth = ({ side, ratio }: Frame) =>
  Math.max(1, Math.round(Math.min(side * 0.14, 6 * ratio)));

export function paintWalls(frame: Frame): void {
  const { context, board, rows, cols } = frame;
  const has = (row: number, col: number, bit: number) =>
    (board.cells[row * board.cols + col] ?? 0) & bit ? 0 : -1;
  context.fillStyle = frame.palette.wall;
  for (let row = rows[0]; row < rows[1]; row++) {
    runs(
      cols,
      (col) => has(row, col, BLOCKED),
      (col, length) => frame.fill(row, col, 1, length),
    );
  }
  if (!hasThinWalls(board)) return;
  const width = wallWidth(frame);
  const line = (row: number, col: number, lastRow: number, lastCol: number) => {
    const [x, y] = [frame.x(col), frame.y(row)];
    const [wide, high] = [frame.x(lastCol) - x + width, frame.y(lastRow) - y + width];
    context.fillRect(x - (width >> 1), y - (width >> 1), wide, high);
  };
  for (let row = rows[0]; row < rows[1]; row++) {
    runs(
      cols,
      (col) => has(row, col, WALL_BELOW),
      (col, length) => line(row + 1, col, row + 1, col + length),
    );
  }
  for (let col = cols[0]; col < cols[1]; col++) {
    runs(
      rows,
      (row) => has(row, col, WALL_RIGHT),
      (row, length) => line(row, col + 1, row + length, col + 1),
    );
  }
}

export function paintBorder(frame: Frame): void {
  const { context, board } = frame;
  const width = wallWidth(frame);
  const inset = hasThinWalls(board) ? width >> 1 : 0;
  const [x, y] = [frame.x(0) - width + inset, frame.y(0) - width + inset];
  const [right, bottom] = [frame.x(board.cols) - inset, frame.y(board.rows) - inset];
  context.fillStyle = frame.palette.wall;
  for (const top of [y, bottom]) context.fillRect(x, top, right - x + width, width);
  for (const left of [x, right]) context.fillRect(left, y, width, bottom - y + width);
}
