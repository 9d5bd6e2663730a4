/** What is on the screen besides the workspace. */

import { computed, effect, signal } from "@preact/signals";
import type { Cell } from "../model/board";
import type { FileKind, Input, Question, Refusal } from "../model/workspace";

export type MazeTool = "wall" | "line" | "erase" | "start" | "goal" | "via" | "visit" | "cost";
export type PuzzleTool = "play" | "clue" | "wall" | "line" | "erase";

export const mazeTool = signal<MazeTool | "pan">("wall");
export const puzzleTool = signal<PuzzleTool | "pan">("play");
/** What the cost tool paints, as typed. */
export const brushCost = signal("5");
/** Whether the start and goal tools add one more, and do not move the one there is. */
export const addsEnd = signal(false);

/** The keyboard's cell, and a puzzle's selected one. */
export const cursor = signal<Cell | null>(null);
/** Which route of a list or a sample is shown, from 0. */
export const routeNumber = signal(0);
/** The entries that the player asked to have checked. */
export const checkedEntries = signal<Uint32Array | null>(null);
/** Counts the times that the view should fit the board again. */
export const fittings = signal(0);

export const dialog = signal<"open" | "new" | "examples" | "download" | "share" | "help" | null>(
  null,
);

/** A file or a link that could not be opened. */
export interface Trouble {
  readonly refusal: Refusal;
  /** A damaged link has no file to try again. */
  readonly file: {
    readonly kind: FileKind;
    readonly input: Input;
    readonly question: Question | undefined;
    /** What else it can be read as. */
    readonly others: readonly FileKind[];
  } | null;
}

export const trouble = signal<Trouble | null>(null);
/** What is being opened. */
export const opening = signal<string | null>(null);

const THEME_KEY = "mazeway-theme";
const system = matchMedia("(prefers-color-scheme: dark)");
const isSystemDark = signal(system.matches);
system.addEventListener("change", () => (isSystemDark.value = system.matches));
const chosenTheme = signal(withStorage((storage) => storage.getItem(THEME_KEY)));

export const isDark = computed(() =>
  chosenTheme.value ? chosenTheme.value === "dark" : isSystemDark.value,
);
effect(() => void (document.documentElement.dataset.theme = isDark.value ? "dark" : "light"));

/** Choosing the system's theme goes back to following the system. */
export function toggleTheme(): void {
  const theme = isDark.value !== isSystemDark.value ? "" : isDark.value ? "light" : "dark";
  chosenTheme.value = theme;
  withStorage((storage) => storage.setItem(THEME_KEY, theme));
}

/** A browser that is set to keep nothing throws. */
function withStorage<T>(use: (storage: Storage) => T): T | null {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}
