/** From a workspace to a link, which carries the part that is on the screen. */

import { run } from "../engine/pool";
import { type Board, type Cell, cellAt } from "../model/board";
import { inForce } from "../model/question";
import { same } from "../model/same";
import { cellText, decoded, encoded } from "../model/text";
import {
  type Judge,
  type Maze,
  NO_QUESTION,
  NO_READING,
  type Puzzle,
  type Question,
  type Workspace,
} from "../model/workspace";
import { readMaze } from "./files";
import { type Entry, fragmentOf } from "./fragment";
import { pack, packBoard } from "./packed";

/** A text that is longer than this once it is escaped gives way to a compact form. */
const MOST_CHARACTERS = 1500;

const valued = (key: string, value: string): Entry[] => (value.trim() ? [[key, value.trim()]] : []);
const flag = (key: string, isSet: boolean): Entry[] => (isSet ? [[key, ""]] : []);
const cells = (key: string, all: readonly Cell[]) => all.map((it): Entry => [key, cellText(it)]);
const isShort = (text: string) => fragmentOf([["", text]]).length <= MOST_CHARACTERS;

/** The fragment, with its `#`. */
export async function writeLink(workspace: Workspace): Promise<string> {
  const { mode, maze, question, puzzle, judge, limits } = workspace;
  let entries: Entry[];
  if (mode === "puzzle" && puzzle) {
    entries = await puzzleEntries(puzzle);
    entries = entries.concat(numbers("entry", puzzle.board, workspace.entries));
    entries.push(...flag("play", !workspace.showSolution));
  } else if (mode === "judge" && judge) {
    entries = [await fileEntry(judge), ["ask", judge.problem], ["case", `${workspace.caseNumber}`]];
  } else {
    const [first, ...ends] = await mazeEntries(maze);
    entries = [first, ["ask", question.ask], ...ends, ...stopEntries(maze), ...asked(question)];
  }
  return fragmentOf([
    ...entries,
    ...valued("seed", limits.seed),
    ...valued("time-limit", limits.seconds),
    ...valued("memory-limit", limits.mebibytes),
  ]);
}

async function mazeEntries(maze: Maze): Promise<[Entry, ...Entry[]]> {
  const text = await faithfulText(maze).catch(() => null);
  if (text !== null) return [["maze", text]];
  const ends = [...cells("from", maze.starts), ...cells("to", maze.goals)];
  return [["board", await packBoard(maze.board)], ...ends];
}

/** The maze as text, if that is short and holds all of it. */
async function faithfulText(maze: Maze): Promise<string | null> {
  const { board, starts, goals } = maze;
  if (board.costs || board.cells.length > MOST_CHARACTERS) return null;
  const job = { maze, route: new Uint32Array(), missed: [], distances: null };
  const bytes = await run("export_maze", { ...job, format: "text" });
  if (!isShort(decoded(bytes))) return null;
  const input = { name: "", bytes, named: null, reading: NO_READING };
  const { maze: read, source } = await readMaze(input, NO_QUESTION);
  const isFaithful =
    source.notes.length === 0 &&
    same([read.starts, read.goals, read.board.cols], [starts, goals, board.cols]) &&
    read.board.cells.join() === board.cells.join();
  return isFaithful ? decoded(bytes) : null;
}

function stopEntries({ via, visit }: Maze): Entry[] {
  const pinned = (moves: string) => (/^\d+$/.test(moves.trim()) ? `@${moves.trim()}` : "");
  const waypoints = via.map(({ cell, moves }): Entry => ["via", cellText(cell) + pinned(moves)]);
  return [...waypoints, ...cells("visit", visit)];
}

function asked(whole: Question): Entry[] {
  const question = inForce(whole);
  return [
    ...valued("moves", question.moves),
    ...valued("pick", whole.pick),
    ...valued("routes", question.routes),
    ...valued("route", question.route),
    ...valued("from", question.anyStart ? "any" : ""),
    ...valued("to", question.anyGoal ? "any" : ""),
    ...flag("loop", question.loop),
    ...flag("cover", question.cover),
    ...flag("closest", question.closest),
    ...flag("ignore-costs", question.ignoreCosts),
    ...valued("diagonals", question.diagonals === "none" ? "" : question.diagonals),
    ...valued("diagonal-cost", question.diagonalCost),
    ...valued("turn-cost", question.turnCost),
    ...flag("fewest-turns", question.fewestTurns),
  ];
}

/** Never as text: a puzzle in the making may be one that no reader takes. */
async function puzzleEntries({ kind, board, clues }: Puzzle): Promise<Entry[]> {
  return [["board", await packBoard(board)], ["ask", kind], ...numbers("clue", board, clues)];
}

function numbers(key: string, board: Board, all: Uint32Array): Entry[] {
  const entries: Entry[] = [];
  all.forEach((number, index) => {
    if (number > 0) entries.push([key, `${cellText(cellAt(board, index))}@${number}`]);
  });
  return entries;
}

async function fileEntry({ bytes }: Judge): Promise<Entry> {
  const text = bytes.length <= MOST_CHARACTERS ? decoded(bytes) : "";
  const isPlain = text && isShort(text) && encoded(text).join() === bytes.join();
  return isPlain ? ["maze", text] : ["file", await pack(bytes)];
}
