/** From a link to a workspace. */

import { Refused, refusalOf } from "../engine/pool";
import { type Board, type Cell, contains, indexOf } from "../model/board";
import { parseCell } from "../model/text";
import {
  ASKS,
  type Ask,
  DIAGONALS,
  type FileKind,
  type Input,
  type Limits,
  NO_READING,
  type Note,
  PROBLEMS,
  PUZZLES,
  type PuzzleKind,
  type Question,
  type Refusal,
  type Waypoint,
  type Workspace,
  isAmong,
  withPuzzle,
} from "../model/workspace";
import { readAs, readMaze } from "./files";
import { type Entry, Fragment, damaged, quoted } from "./fragment";
import { unpack, unpackBoard } from "./packed";
import { withEntry } from "./reading";

const VERSION = "1";
const WHOLE = [/^\d{1,20}$/, "a whole number"] as const;
const NUMBER = [/^(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i, "a number"] as const;

/** The link is whole, but the file in it is refused. */
export class UnreadFile extends Refused {
  constructor(
    refusal: Refusal,
    readonly kind: FileKind,
    readonly input: Input,
    readonly question: Question | undefined,
  ) {
    super(refusal);
  }
}

/** Rejects with `Refused`. */
export async function parseLink(hash: string): Promise<Partial<Workspace>> {
  const link = new Fragment(hash);
  if ((link.text("v") ?? VERSION) !== VERSION) {
    throw new Refused({ cause: "it is from a later release of Mazeway than this page" });
  }
  const ask = link.text("ask") ?? "shortest";
  const limits: Limits = {
    seconds: link.matching("time-limit", ...NUMBER),
    mebibytes: link.matching("memory-limit", /^\d+\.?\d*(MiB)?$/, "MiB").replace("MiB", ""),
    seed: link.matching("seed", ...WHOLE),
  };
  if (isAmong(ASKS, ask)) return { ...(await mazeOf(link, ask)), limits };
  if (isAmong(PUZZLES, ask)) return { ...(await puzzleOf(link, ask)), limits };
  if (!isAmong(PROBLEMS, ask)) throw damaged(`there is no question ${quoted(ask)}`);
  const caseNumber = Number(link.matching("case", /^[1-9]\d{0,8}$/, "a number from 1") || 1);
  const input = await inputOf(link, []);
  return { ...(await blamed(readAs(ask, input), ask, input)), caseNumber, limits };
}

async function mazeOf(link: Fragment, ask: Ask): Promise<Partial<Workspace>> {
  const [from, to] = [link.all("from"), link.all("to")];
  const question = questionOf(link, ask, from.includes("any"), to.includes("any"));
  const fixed = (ends: string[]) => ends.filter((end) => end !== "any").map(cellOf);
  const [starts, goals] = [fixed(from), fixed(to)];
  const stops = { via: link.all("via").map(waypointOf), visit: link.all("visit").map(cellOf) };
  const cells = [...starts, ...goals, ...stops.via.map(({ cell }) => cell), ...stops.visit];

  const packed = link.text("board");
  if (packed !== null) {
    const maze = { board: await unpackBoard(packed), starts, goals, ...stops };
    ensureOn(maze.board, cells);
    const notes = doubts(link);
    const source = notes.length > 0 ? { input: null, notes, doubt: null } : null;
    return { mode: "maze", maze, question, source };
  }
  const entries = ["wall", "start", "goal", "terrain", "size"].flatMap((key) =>
    link.all(key).map((value): Entry => [key, value]),
  );
  const flags = ["costs", "light-walls"].filter((key) => link.flag(key));
  const given = await inputOf(link, [...entries, ...flags.map((key): Entry => [key, ""])]);
  const reading = { ...given.reading, from: starts[0] ?? null, to: goals[0] ?? null };
  const input = { ...given, reading };
  const read = await blamed(readMaze(input, question), "maze", input, question);
  ensureOn(read.maze.board, cells);
  const maze = {
    ...read.maze,
    ...stops,
    starts: [...read.maze.starts, ...starts.slice(1)],
    goals: [...read.maze.goals, ...goals.slice(1)],
  };
  const notes = [...doubts(link), ...read.source.notes];
  return { ...read, maze, source: { ...read.source, notes } };
}

function questionOf(link: Fragment, ask: Ask, anyStart: boolean, anyGoal: boolean): Question {
  const moves = link.matching("moves", ...WHOLE);
  const diagonals = link.text("diagonals") ?? "none";
  if (!isAmong(DIAGONALS, diagonals)) throw damaged(`no diagonals are ${quoted(diagonals)}`);
  // Counts always come with their chart.
  link.flag("by-length");
  return {
    ask,
    moves: ask === "exact" ? moves : "",
    onlyMoves: ask === "exact" ? "" : moves,
    pick: link.matching("pick", ...WHOLE),
    routes: link.matching("routes", ...WHOLE),
    route: link.text("route") ?? "",
    anyStart,
    anyGoal,
    loop: link.flag("loop"),
    cover: link.flag("cover"),
    closest: link.flag("closest"),
    ignoreCosts: link.flag("ignore-costs"),
    diagonals,
    diagonalCost: link.matching("diagonal-cost", ...NUMBER),
    turnCost: link.matching("turn-cost", ...NUMBER),
    fewestTurns: link.flag("fewest-turns"),
  };
}

async function puzzleOf(link: Fragment, kind: PuzzleKind): Promise<Partial<Workspace>> {
  const [packed, showSolution] = [link.text("board"), !link.flag("play")];
  let opened: Partial<Workspace>;
  if (packed === null) {
    const input = await inputOf(link, []);
    opened = await blamed(readAs(kind, input), kind, input);
  } else {
    const board = await unpackBoard(packed);
    opened = withPuzzle({ kind, board, clues: numbersOf(link, "clue", board) }, true);
  }
  const entries = opened.puzzle ? numbersOf(link, "entry", opened.puzzle.board) : new Uint32Array();
  const puzzleNotes = [...doubts(link), ...(opened.puzzleNotes ?? [])];
  return { ...opened, entries, showSolution, puzzleNotes };
}

/** `ROW,COL@NUMBER` for each cell that has a number. */
function numbersOf(link: Fragment, key: string, board: Board): Uint32Array {
  const numbers = new Uint32Array(board.cells.length);
  for (const { cell, moves } of link.all(key).map(waypointOf)) {
    ensureOn(board, [cell]);
    if (!/^[1-9]\d{0,8}$/.test(moves)) throw damaged(`a ${key} lacks its number`);
    numbers[indexOf(board, cell)] = Number(moves);
  }
  return numbers;
}

async function inputOf(link: Fragment, entries: Entry[]): Promise<Input> {
  const packed = link.text("file");
  const bytes = packed === null ? link.bytes("maze") : await unpack(packed);
  if (!bytes?.length) throw damaged("it has no maze");
  return { name: "the link", bytes, named: null, reading: entries.reduce(withEntry, NO_READING) };
}

function blamed<T>(read: Promise<T>, kind: FileKind, input: Input, question?: Question) {
  return read.catch((error: unknown) => {
    throw new UnreadFile(refusalOf(error), kind, input, question);
  });
}

/** Signs of damage that leave the link usable. All its keys have been read by now. */
function doubts(link: Fragment): Note[] {
  const unused = link.unused().slice(0, 5).map(quoted).join(", ");
  const texts = [
    link.text("ask") === null ? "the link names no question, so it may be cut short" : "",
    unused && `the link may be damaged: this page has no use for its ${unused}`,
  ];
  return texts.filter(Boolean).map((text) => ({ text, guess: true }));
}

function cellOf(text: string): Cell {
  const cell = parseCell(text);
  if (!cell) throw damaged(`a cell is ROW,COL, and not ${quoted(text)}`);
  return cell;
}

function waypointOf(text: string): Waypoint {
  const [, place = text, moves = ""] = /^(.*)@(\d{1,20})$/.exec(text) ?? [];
  return { cell: cellOf(place), moves };
}

function ensureOn(board: Board, cells: readonly Cell[]): void {
  const off = cells.find((cell) => !contains(board, cell));
  if (off) throw damaged(`its cell ${off.join(",")} is off the ${board.rows}x${board.cols} grid`);
}
