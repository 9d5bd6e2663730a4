/** Putting a file, a link or something new on the screen. */

import { batch } from "@preact/signals";
import { refusalOf } from "../engine/pool";
import { readAs } from "../link/files";
import { UnreadFile, parseLink } from "../link/parse";
import { hasThinWalls } from "../model/board";
import { encoded } from "../model/text";
import {
  type FileKind,
  type Input,
  NO_READING,
  PROBLEMS,
  PUZZLES,
  type Question,
  isAmong,
} from "../model/workspace";
import * as screen from "./screen";
import { type Step, amend, change, isReady, workspace } from "./store";

/** A worker has 4 GiB at the very most, and needs room beside the file. */
const MOST_FILE_BYTES = 2 ** 29;
/** With a longer side than this, cells are too small to draw on until one zooms. */
const LONGEST_DRAWN_SIDE = 200;
export const KINDS: readonly FileKind[] = ["maze", ...PUZZLES, ...PROBLEMS];

class Failed extends Error {
  constructor(readonly trouble: screen.Trouble) {
    super(trouble.refusal.cause);
  }
}

/** Only the last thing asked for is opened. */
let latest: unknown = null;

export function adopt(patch: Step): void {
  latest = null;
  batch(() => {
    (isReady.value ? change : amend)(patch);
    isReady.value = true;
    screen.opening.value = screen.trouble.value = screen.cursor.value = null;
    screen.fittings.value++;
    if (patch.maze) {
      const { board } = patch.maze;
      const isLarge = Math.max(board.rows, board.cols) > LONGEST_DRAWN_SIDE;
      screen.mazeTool.value = isLarge ? "pan" : hasThinWalls(board) ? "line" : "wall";
    }
    if (patch.puzzle) {
      const isBlank = !patch.puzzle.clues.some(Boolean);
      screen.puzzleTool.value = patch.showSolution || isBlank ? "clue" : "play";
    }
  });
}

export async function open(name: string, load: () => Promise<Step>): Promise<void> {
  const ticket = (latest = {});
  batch(() => {
    screen.opening.value = name;
    screen.dialog.value = null;
  });
  try {
    const patch = await load();
    if (ticket === latest) adopt(patch);
  } catch (error) {
    const trouble = await troubleOf(error);
    if (ticket !== latest) return;
    batch(() => {
      screen.trouble.value = trouble;
      screen.opening.value = null;
    });
  }
}

async function troubleOf(error: unknown): Promise<screen.Trouble> {
  if (error instanceof Failed) return error.trouble;
  if (!(error instanceof UnreadFile)) return { refusal: refusalOf(error), file: null };
  const { refusal, kind, input, question } = error;
  return { refusal, file: { kind, input, question, others: await othersThan(kind, input) } };
}

async function othersThan(kind: FileKind, input: Input): Promise<FileKind[]> {
  const others: FileKind[] = [];
  for (const other of KINDS.filter((it) => it !== kind)) {
    const read = await readAs(other, { ...input, reading: NO_READING }).catch(() => null);
    if (read) others.push(other);
  }
  return others;
}

export const openLink = (hash: string): Promise<void> => open("the link", () => parseLink(hash));

/** With no `kind`, it is of the kind that is on the screen, unless it is plainly a judge's input. */
async function read(input: Input, kind?: FileKind, question?: Question): Promise<Step> {
  const { mode, puzzle, judge } = workspace.peek();
  const tried = kind ?? { maze: null, puzzle: puzzle?.kind, judge: judge?.problem }[mode] ?? "maze";
  try {
    return await readAs(tried, input, question);
  } catch (error) {
    const others = await othersThan(tried, input);
    const plain = kind ? undefined : others.find((other) => isAmong(PROBLEMS, other));
    if (plain) return readAs(plain, input);
    const file = { kind: tried, input, question, others };
    throw new Failed({ refusal: refusalOf(error), file });
  }
}

export const openInput = (input: Input, kind?: FileKind, question?: Question): Promise<void> =>
  open(input.name, () => read(input, kind, question));

export const openText = (text: string, kind?: FileKind): Promise<void> =>
  openInput(
    { name: "the pasted text", bytes: encoded(text), named: null, reading: NO_READING },
    kind,
  );

/** Of several files, one is a ROS map's YAML and another its picture. */
export async function openFiles(files: readonly File[], kind?: FileKind): Promise<void> {
  const main = files.find((file) => /\.ya?ml$/i.test(file.name)) ?? files[0];
  if (!main) return;
  const other = files.find((file) => file !== main);
  const input = { name: main.name, bytes: new Uint8Array(), named: null, reading: NO_READING };
  const bytesOf = async (file: File) => {
    const fail = (cause: string) => {
      const file = { kind: "maze", input, question: undefined, others: [] } as const;
      throw new Failed({ refusal: { cause }, file });
    };
    if (file.size > MOST_FILE_BYTES) fail("this page takes files of up to 512 MiB");
    return new Uint8Array(await file.arrayBuffer().catch(() => fail("it is no file to be read")));
  };
  await open(main.name, async () => {
    const loaded = {
      ...input,
      bytes: await bytesOf(main),
      named: other ? await bytesOf(other) : null,
    };
    return read(loaded, kind ?? (main.type.startsWith("image/") ? "maze" : undefined));
  });
}
