/** A grid as the page edits it. A board is never changed in place, so identity tells if it differs. */

export type Bytes = Uint8Array<ArrayBuffer>;
export type Cell = readonly [row: number, col: number];

/** The bits of a cell's byte. Links hold them, so they stay as they are. */
export const BLOCKED = 1;
export const WALL_RIGHT = 2;
export const WALL_BELOW = 4;

/** As in crates/mazeway-web/src/board.rs. */
export const MAX_CELLS = 2 ** 25;

export interface Board {
  readonly rows: number;
  readonly cols: number;
  /** In reading order. */
  readonly cells: Bytes;
  /** What it costs to enter each cell. */
  readonly costs: Float64Array | null;
}

/** A wall's place between two cells: the upper or left one, and its bit. */
export interface Edge {
  readonly cell: Cell;
  readonly bit: number;
}

export function blank(rows: number, cols: number): Board {
  return { rows, cols, cells: new Uint8Array(rows * cols), costs: null };
}

export const indexOf = (board: Board, [row, col]: Cell): number => row * board.cols + col;

export const cellAt = (board: Board, index: number): Cell => [
  Math.floor(index / board.cols),
  index % board.cols,
];

export const contains = (board: Board, [row, col]: Cell): boolean =>
  row >= 0 && col >= 0 && row < board.rows && col < board.cols;

export const isSame = (a: Cell, b: Cell): boolean => a[0] === b[0] && a[1] === b[1];

export const has = (board: Board, cell: Cell, bit: number): boolean =>
  contains(board, cell) && ((board.cells[indexOf(board, cell)] ?? 0) & bit) !== 0;

export const isOpen = (board: Board, cell: Cell): boolean =>
  contains(board, cell) && !has(board, cell, BLOCKED);

export const openCells = (board: Board): number =>
  board.cells.reduce((count, cell) => count + (cell & BLOCKED ? 0 : 1), 0);

const thinness = new WeakMap<Bytes, boolean>();

export function hasThinWalls({ cells }: Board): boolean {
  const isThin = thinness.get(cells) ?? cells.some((cell) => cell > BLOCKED);
  thinness.set(cells, isThin);
  return isThin;
}

/** The edge between two cells, if they are neighbours on the board. */
export function edgeBetween(board: Board, a: Cell, b: Cell): Edge | null {
  const areNeighbours = Math.abs(a[0] - b[0]) + Math.abs(a[1] - b[1]) === 1;
  if (!areNeighbours || !contains(board, a) || !contains(board, b)) return null;
  const cell = a[0] < b[0] || a[1] < b[1] ? a : b;
  return { cell, bit: a[0] === b[0] ? WALL_RIGHT : WALL_BELOW };
}

export function canStep(board: Board, from: Cell, to: Cell): boolean {
  const edge = edgeBetween(board, from, to);
  return edge !== null && isOpen(board, to) && !has(board, edge.cell, edge.bit);
}

export function withBit(board: Board, cell: Cell, bit: number, isSet: boolean): Board {
  if (!contains(board, cell) || has(board, cell, bit) === isSet) return board;
  const [cells, index] = [board.cells.slice(), indexOf(board, cell)];
  cells[index] = (cells[index] ?? 0) ^ bit;
  return { ...board, cells };
}

export function withCost(board: Board, cell: Cell, cost: number): Board {
  const index = indexOf(board, cell);
  if (!contains(board, cell) || (board.costs?.[index] ?? 1) === cost) return board;
  const costs = board.costs?.slice() ?? new Float64Array(board.cells.length).fill(1);
  costs[index] = cost;
  return { ...board, costs: cost === 1 && costs.every((other) => other === 1) ? null : costs };
}

/** Copies into `target`, which is laid out for `size`, the `values` of the cells that both have. */
export function carried<T extends Bytes | Uint32Array | Float64Array>(
  values: T,
  board: Board,
  size: { rows: number; cols: number },
  target: T,
): T {
  const cols = Math.min(board.cols, size.cols);
  for (let row = 0; row < Math.min(board.rows, size.rows); row++) {
    target.set(values.subarray(row * board.cols, row * board.cols + cols), row * size.cols);
  }
  return target;
}

/** The top left stays, and new cells are open. */
export function resized(board: Board, rows: number, cols: number): Board {
  const [size, count] = [{ rows, cols }, rows * cols];
  const cells = carried(board.cells, board, size, new Uint8Array(count));
  const costs = board.costs && carried(board.costs, board, size, new Float64Array(count).fill(1));
  return { rows, cols, cells, costs };
}

/** What is wrong with a size for a board of at `most` so many cells. */
export function sizeFault(rows: number, cols: number, most = MAX_CELLS): string | null {
  if (![rows, cols].every((side) => Number.isInteger(side) && side >= 1)) {
    return "Rows and columns are whole numbers, 1 or more.";
  }
  return rows * cols > most ? `This page holds up to ${most.toLocaleString("en")} cells.` : null;
}
