/** Where the board lies on the canvas, in CSS pixels. */

import type { Board } from "../model/board";

export interface Point {
  readonly x: number;
  readonly y: number;
}

export interface Size {
  readonly width: number;
  readonly height: number;
}

/** The board's top left corner, and the side of a cell. */
export interface Camera extends Point {
  readonly scale: number;
}

/** The room for the legend and the zoom buttons. */
const FOOT = 44;
const LARGEST_FITTED_CELL = 88;
const LARGEST_CELL = 160;
/** So much of the board always stays in sight. */
const LEAST_SHOWN = 48;

/** It leaves a strip free at the `foot`. */
export function fitted({ rows, cols }: Board, size: Size, foot = FOOT): Camera {
  const margin = clamp(size.width / 36, 12, 32);
  const [width, height] = [size.width - 2 * margin, size.height - margin - Math.max(margin, foot)];
  const scale = clamp(Math.min(width / cols, height / rows), 1e-6, LARGEST_FITTED_CELL);
  return { scale, x: (size.width - cols * scale) / 2, y: margin + (height - rows * scale) / 2 };
}

/** Zooms by `factor` about the point `from`, and then moves that point `to` another. */
export function moved(
  camera: Camera,
  board: Board,
  size: Size,
  [from, to]: readonly [Point, Point],
  factor = 1,
): Camera {
  const least = Math.min(fitted(board, size).scale / 2, camera.scale);
  const scale = clamp(camera.scale * factor, least, LARGEST_CELL);
  const { x, y } = onBoard(camera, from);
  return {
    scale,
    x: clamp(to.x - x * scale, LEAST_SHOWN - board.cols * scale, size.width - LEAST_SHOWN),
    y: clamp(to.y - y * scale, LEAST_SHOWN - board.rows * scale, size.height - LEAST_SHOWN),
  };
}

/** Pans by the least that brings a cell into sight. */
export function showing(camera: Camera, size: Size, [row, col]: readonly [number, number]): Camera {
  const { x, y, scale } = camera;
  return {
    scale,
    x: clamp(x, 4 - col * scale, size.width - 4 - (col + 1) * scale),
    y: clamp(y, 4 - row * scale, size.height - 4 - (row + 1) * scale),
  };
}

/** A point of the canvas, in cells from the board's top left corner. */
export const onBoard = ({ x, y, scale }: Camera, point: Point): Point => ({
  x: (point.x - x) / scale,
  y: (point.y - y) / scale,
});

export const clamp = (value: number, low: number, high: number): number =>
  Math.max(low, Math.min(value, high));
