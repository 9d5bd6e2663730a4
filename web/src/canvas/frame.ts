/** One part of the canvas to paint, in device pixels. */

import type { Board } from "../model/board";
import { clamp } from "./camera";
import type { Palette } from "./palette";

export type Rectangle = readonly [x: number, y: number, width: number, height: number];

export class Frame {
  /** The cells that touch the part. The ends are not included. */
  readonly rows: readonly [number, number];
  readonly cols: readonly [number, number];
  /** The side of a cell in CSS pixels, which decides what is large enough to draw. */
  readonly apparent: number;

  /** `left` and `top` are whole, so that a pan moves every pixel alike. */
  constructor(
    readonly context: CanvasRenderingContext2D,
    readonly palette: Palette,
    readonly board: Board,
    readonly left: number,
    readonly top: number,
    readonly side: number,
    readonly ratio: number,
    [x, y, width, height]: Rectangle,
  ) {
    const span = (from: number, length: number, count: number) =>
      [
        clamp(Math.floor(from / side) - 1, 0, count),
        clamp(Math.ceil((from + length) / side) + 1, 0, count),
      ] as const;
    this.rows = span(y - top, height, board.rows);
    this.cols = span(x - left, width, board.cols);
    this.apparent = side / ratio;
  }

  x(col: number): number {
    return this.left + Math.round(col * this.side);
  }

  y(row: number): number {
    return this.top + Math.round(row * this.side);
  }

  /** Fills a block of cells. */
  fill(row: number, col: number, rows = 1, cols = 1): void {
    const [x, y] = [this.x(col), this.y(row)];
    this.context.fillRect(x, y, this.x(col + cols) - x, this.y(row + rows) - y);
  }

  eachCell(paint: (row: number, col: number, index: number) => void): void {
    for (let row = this.rows[0]; row < this.rows[1]; row++) {
      for (let col = this.cols[0]; col < this.cols[1]; col++) {
        paint(row, col, row * this.board.cols + col);
      }
    }
  }

  /** Writes in a cell, no wider than `width`. Sizes are in pixels. */
  label(text: string, row: number, col: number, height: number, width: number, weight = 600): void {
    const size = Math.min(height, width / (0.62 * text.length));
    this.context.font = `${weight} ${size.toFixed(1)}px system-ui, sans-serif`;
    this.context.textAlign = "center";
    this.context.fillText(text, this.x(col + 0.5), this.y(row + 0.5) + 0.36 * size);
  }
}
