/** The ends, the stops and the numbers. The shapes are those of the library's pictures. */

import { BLOCKED, type Cell, cellAt } from "../model/board";
import { brief } from "../model/text";
import type { Frame } from "./frame";
import type { Heat } from "./heat";
import type { Scene } from "./scene";

/** In CSS pixels: a mark stays this large however small its cell. */
export const LEAST_MARK_RADIUS = 8;
/** The least cell with a number in it. */
const LEAST_NUMBERED = 22;
const LEAST_PUZZLE_NUMBERED = 9;

type Shape = "disc" | "diamond" | "square";

function trace(frame: Frame, [row, col]: Cell, shape: Shape, radius: number): void {
  const [context, x, y] = [frame.context, frame.x(col + 0.5), frame.y(row + 0.5)];
  context.beginPath();
  if (shape === "disc") context.arc(x, y, radius, 0, 2 * Math.PI);
  else if (shape === "square")
    context.roundRect(x - radius, y - radius, 2 * radius, 2 * radius, radius / 4);
  else {
    context.moveTo(x, y - radius);
    context.lineTo(x + radius, y);
    context.lineTo(x, y + radius);
    context.lineTo(x - radius, y);
    context.closePath();
  }
}

export function paintMarks(frame: Frame, scene: Scene): void {
  const { context, palette, rows, cols } = frame;
  const radius = Math.max(frame.side * 0.38, LEAST_MARK_RADIUS * frame.ratio);
  const reach = (2 * radius) / frame.side;
  const mark = (cell: Cell, shape: Shape, colour: string, text: string, isHollow = false) => {
    const [row, col] = cell;
    if (row < rows[0] - reach || row > rows[1] + reach) return;
    if (col < cols[0] - reach || col > cols[1] + reach) return;
    trace(frame, cell, shape, radius * { disc: 1, diamond: 1.22, square: 0.72 }[shape]);
    context.lineJoin = "round";
    context.lineWidth = radius / 4;
    context.strokeStyle = isHollow ? colour : palette.floor;
    context.fillStyle = isHollow ? palette.floor : colour;
    context.stroke();
    context.fill();
    context.fillStyle = isHollow ? colour : palette.onMark;
    frame.label(text, row, col, radius * 1.15, radius * 1.6, 700);
  };
  for (const cell of scene.visit) mark(cell, "square", palette.stop, "");
  scene.via.forEach(({ cell }, at) => mark(cell, "disc", palette.stop, `${at + 1}`));
  for (const cell of scene.missed) mark(cell, "diamond", palette.goal, "D", true);
  for (const cell of scene.goals)
    mark(cell, "diamond", palette.goal, scene.missed.length ? "" : "D");
  for (const cell of scene.starts) mark(cell, "disc", palette.start, "S");
}

/** A loop has one end, so an arrowhead shows which way it runs. */
export function paintHeading(frame: Frame, route: Uint32Array): void {
  const { context, board, side } = frame;
  const [, from, to] = Array.from(route.subarray(0, 3), (index) => cellAt(board, index));
  if (!from || !to || route[0] !== route.at(-1)) return;
  context.save();
  context.translate(frame.x(from[1] + 0.5), frame.y(from[0] + 0.5));
  context.rotate(Math.atan2(to[0] - from[0], to[1] - from[1]));
  context.beginPath();
  context.moveTo(side * 0.8, 0);
  context.lineTo(side * 0.3, side * 0.3);
  context.lineTo(side * 0.3, -side * 0.3);
  context.closePath();
  context.lineWidth = side * 0.12;
  context.strokeStyle = frame.palette.floor;
  context.fillStyle = frame.palette.route;
  context.stroke();
  context.fill();
  context.restore();
}

/** Each distance, or each cost other than 1. */
export function paintValues(frame: Frame, heat: Heat, areCosts: boolean): void {
  if (frame.apparent < LEAST_NUMBERED) return;
  frame.context.fillStyle = frame.palette.text;
  frame.eachCell((row, col, index) => {
    const value = heat.values[index] ?? -1;
    if (value < 0 || (areCosts && value === 1) || (frame.board.cells[index] ?? 0) & BLOCKED) return;
    frame.label(brief(value), row, col, frame.side * 0.36, frame.side * 0.84, 400);
  });
}

export function paintPuzzle(frame: Frame, { puzzle, starred, wrong }: Scene): void {
  const { context, palette, side } = frame;
  if (!puzzle || frame.apparent < LEAST_PUZZLE_NUMBERED) return;
  frame.eachCell((row, col, index) => {
    const [clue, number] = [puzzle.clues[index], puzzle.numbers[index]];
    context.fillStyle = clue ? palette.text : palette.entry;
    if (puzzle.kind === "numbrix" && (clue || number)) {
      frame.label(`${clue || number || ""}`, row, col, side * 0.42, side * 0.8, clue ? 700 : 400);
    } else if (clue) {
      trace(frame, [row, col], "disc", side * 0.32);
      context.fill();
      context.fillStyle = palette.floor;
      frame.label(`${clue}`, row, col, side * 0.36, side * 0.52, 700);
    }
  });
  context.fillStyle = palette.text;
  for (const [row, col] of starred) frame.label("*", row - 0.24, col - 0.32, side * 0.36, side);
  context.fillStyle = palette.goal;
  for (const [row, col] of wrong) frame.label("×", row - 0.31, col + 0.31, side * 0.4, side, 700);
}
