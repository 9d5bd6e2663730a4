/** The tool in hand, and the view that it works in. */

import { computed } from "@preact/signals";
import { Viewport } from "../canvas/viewport";
import { scene } from "../state/scene";
import { fittings, mazeTool, opening, puzzleTool, trouble } from "../state/screen";
import { workspace } from "../state/store";
import { mazeStroke } from "./maze";
import { puzzleStroke } from "./puzzle";
import type { Press, Stroke } from "./stroke";

export const viewport = new Viewport(
  () => scene.value?.board,
  () => `${workspace.value.mode} ${fittings.value}`,
);

export const tool = computed(() => {
  const { mode } = workspace.value;
  return mode === "maze" ? mazeTool.value : mode === "puzzle" ? puzzleTool.value : "pan";
});

/** Null where the press is for no tool, and so pans. */
export function beginStroke(press: Press): Stroke | null {
  const { mode } = workspace.peek();
  if (mode === "judge" || trouble.peek() || opening.peek() !== null) return null;
  return mode === "maze"
    ? mazeStroke(mazeTool.peek(), press)
    : puzzleStroke(puzzleTool.peek(), press);
}
