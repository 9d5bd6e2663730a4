/** A route as a line. */

import type { Frame } from "./frame";

/** Moves in a piece. Only the pieces in sight are drawn, so a route may have millions. */
const PIECE = 64;

interface Piece {
  readonly first: number;
  top: number;
  bottom: number;
  left: number;
  right: number;
}

const known = new WeakMap<Uint32Array, Piece[]>();

function piecesOf(route: Uint32Array, cols: number): Piece[] {
  const pieces = known.get(route) ?? [];
  for (let first = pieces.length > 0 ? Infinity : 0; first < route.length - 1; first += PIECE) {
    const piece = { first, top: Infinity, bottom: 0, left: Infinity, right: 0 };
    for (const index of route.subarray(first, first + PIECE + 1)) {
      const row = Math.floor(index / cols);
      piece.top = Math.min(piece.top, row);
      piece.bottom = Math.max(piece.bottom, row);
      piece.left = Math.min(piece.left, index % cols);
      piece.right = Math.max(piece.right, index % cols);
    }
    pieces.push(piece);
  }
  if (pieces.length > 0) known.set(route, pieces);
  return pieces;
}

export function paintRoute(frame: Frame, route: Uint32Array, colour: string, width: number): void {
  const { context, board, rows, cols, side } = frame;
  const reach = width / side;
  // Round joins take several times as long, and do not show on a thin line.
  const isRound = width > 4 * frame.ratio;
  context.strokeStyle = colour;
  context.lineWidth = Math.round(width);
  context.lineJoin = isRound ? "round" : "miter";
  context.lineCap = isRound ? "round" : "square";
  // A line of odd width is sharp only through the middles of pixels.
  const half = (Math.round(width) % 2) / 2;
  for (const { first, top, bottom, left, right } of piecesOf(route, board.cols)) {
    if (top - reach >= rows[1] || bottom + reach < rows[0]) continue;
    if (left - reach >= cols[1] || right + reach < cols[0]) continue;
    const last = Math.min(first + PIECE, route.length - 1);
    context.beginPath();
    for (let place = first; place <= last; place++) {
      const index = route[place] ?? 0;
      const isInner = place > first && place < last;
      if (isInner && index - (route[place - 1] ?? 0) === (route[place + 1] ?? 0) - index) continue;
      const row = Math.floor(index / board.cols);
      context.lineTo(frame.x((index % board.cols) + 0.5) + half, frame.y(row + 0.5) + half);
    }
    context.stroke();
  }
}
