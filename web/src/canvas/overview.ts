/** A board whose cells are too small to draw one by one, as bitmaps that the browser scales. */

import { BLOCKED, WALL_BELOW, WALL_RIGHT, hasThinWalls } from "../model/board";
import type { Frame } from "./frame";
import { heatOf } from "./heat";
import { type Palette, channels } from "./palette";
import { type Scene, remembered } from "./scene";

/** Cells along a tile. Browsers limit a bitmap's side, and a maze may have any shape. */
const TILE = 512;
/** A longer route is part of the bitmaps: as a line it would be slow, and hide the walls. */
export const LONGEST_LINE = 4000;

/** Bits of a cell that the route passes, and of its moves to the right and down. */
const [PASSED, ON_RIGHT, ON_BELOW] = [1, 2, 4];

const pixelOf = (colour: string) =>
  new Uint32Array(Uint8Array.of(...channels(colour), 255).buffer)[0] ?? 0;

const traceOf = remembered(({ board, route }: Scene): Uint8Array => {
  if (route.length <= LONGEST_LINE) return new Uint8Array();
  const trace = new Uint8Array(board.cells.length);
  route.forEach((index, place) => {
    const link = (other = index) =>
      other === index + board.cols ? ON_BELOW : other === index + 1 ? ON_RIGHT : 0;
    trace[index] = (trace[index] ?? 0) | PASSED | link(route[place - 1]) | link(route[place + 1]);
  });
  return trace;
});

/** With thin walls a cell is 2×2 pixels: itself, its right and lower edges, and their corner. */
function tile(scene: Scene, palette: Palette, top: number, left: number): HTMLCanvasElement {
  const { board } = scene;
  const [rows, cols] = [Math.min(TILE, board.rows - top), Math.min(TILE, board.cols - left)];
  const size = hasThinWalls(board) ? 2 : 1;
  const image = new ImageData(cols * size, rows * size);
  const pixels = new Uint32Array(image.data.buffer);
  const [floor, wall, route] = [
    pixelOf(palette.floor),
    pixelOf(palette.wall),
    pixelOf(palette.route),
  ];
  const [ramp, shades, trace] = [
    palette.shades.map(pixelOf),
    heatOf(scene)?.shades,
    traceOf(scene),
  ];
  const [cells, width, hasTrace] = [board.cells, cols * size, trace.length > 0];
  for (let row = 0; row < rows; row++) {
    for (let col = 0; col < cols; col++) {
      const index = (top + row) * board.cols + left + col;
      const cell = cells[index] ?? 0;
      const passed = hasTrace ? (trace[index] ?? 0) : 0;
      const ground = cell & BLOCKED ? wall : shades ? (ramp[shades[index] ?? 0] ?? floor) : floor;
      const at = (row * width + col) * size;
      pixels[at] = passed ? route : ground;
      if (size === 1) continue;
      pixels[at + 1] = cell & WALL_RIGHT ? wall : passed & ON_RIGHT ? route : ground;
      pixels[at + width] = cell & WALL_BELOW ? wall : passed & ON_BELOW ? route : ground;
      const isPost =
        cell ||
        (cells[index + 1] ?? 0) & WALL_BELOW ||
        (cells[index + board.cols] ?? 0) & WALL_RIGHT;
      pixels[at + width + 1] = isPost ? wall : ground;
    }
  }
  const canvas = Object.assign(document.createElement("canvas"), { width, height: image.height });
  canvas.getContext("2d")?.putImageData(image, 0, 0);
  return canvas;
}

let kept = { from: [] as unknown[], tiles: new Map<number, HTMLCanvasElement>() };

export function paintOverview(frame: Frame, scene: Scene): void {
  const { context, palette, board, rows, cols } = frame;
  const from = [
    board.cells,
    heatOf(scene),
    palette,
    scene.route.length > LONGEST_LINE && scene.route,
  ];
  if (from.some((part, at) => part !== kept.from[at])) kept = { from, tiles: new Map() };
  const isThin = hasThinWalls(board);
  // A cell's own pixel is the first of its two, and this puts that in its middle.
  const shift = isThin ? 0.25 : 0;
  context.fillStyle = palette.floor;
  frame.fill(rows[0], cols[0], rows[1] - rows[0], cols[1] - cols[0]);
  context.imageSmoothingEnabled = frame.side < (isThin ? 4 : 2.5);
  context.imageSmoothingQuality = frame.side < (isThin ? 1 : 0.5) ? "medium" : "low";
  for (let top = rows[0] - (rows[0] % TILE); top < rows[1]; top += TILE) {
    for (let left = cols[0] - (cols[0] % TILE); left < cols[1]; left += TILE) {
      const key = top * board.cols + left;
      const bitmap = kept.tiles.get(key) ?? tile(scene, palette, top, left);
      kept.tiles.set(key, bitmap);
      const [x, y] = [frame.x(left + shift), frame.y(top + shift)];
      const right = frame.x(Math.min(left + TILE + shift, board.cols));
      const bottom = frame.y(Math.min(top + TILE + shift, board.rows));
      context.drawImage(bitmap, x, y, Math.max(right - x, 1), Math.max(bottom - y, 1));
    }
  }
}
