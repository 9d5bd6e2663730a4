/** The workspace, and the way back through its changes. */

import { batch, signal } from "@preact/signals";
import { arraysIn, same } from "../model/same";
import { EMPTY, type Question, type Workspace } from "../model/workspace";

/** The values that a change replaced. */
export type Step = Partial<Workspace>;

const MOST_STEPS = 200;
const MOST_BYTES = 256 * 2 ** 20;

export const workspace = signal(EMPTY);
/** False until a link, a stored workspace or the first example is in. */
export const isReady = signal(false);
export const past = signal<readonly Step[]>([]);
export const future = signal<readonly Step[]>([]);

let lastGesture: unknown = null;

/** Changes what is asked or shown, which Undo passes over. */
export function amend(patch: Step): void {
  const next = { ...workspace.peek(), ...patch };
  if (!same(next, workspace.peek())) workspace.value = next;
}

export function ask(patch: Partial<Question>): void {
  amend({ question: { ...workspace.peek().question, ...patch } });
}

/** A change that can be undone. Those of one `gesture`, such as a drag, are undone together. */
export function change(patch: Step, gesture: unknown = {}): void {
  const old = replacedBy(patch);
  if (same({ ...old, ...patch }, old)) return;
  const steps = [...past.peek()];
  steps.push({ ...old, ...(gesture === lastGesture ? steps.pop() : {}) });
  lastGesture = gesture;
  batch(() => {
    past.value = within(steps, MOST_BYTES);
    future.value = [];
    amend(patch);
  });
}

/** Takes back a gesture that turned out to be the start of another, leaving nothing to redo. */
export function abandon(gesture: unknown): void {
  if (gesture !== lastGesture) return;
  undo();
  future.value = [];
}

export const undo = (): void => travel(past, future);
export const redo = (): void => travel(future, past);

function travel(from: typeof past, to: typeof past): void {
  const step = from.peek().at(-1);
  if (!step) return;
  lastGesture = null;
  batch(() => {
    from.value = from.peek().slice(0, -1);
    to.value = [...to.peek(), replacedBy(step)];
    amend(step);
  });
}

/** It has the mode, so that what is undone is also in sight. */
function replacedBy(patch: Step): Step {
  const kept = Object.entries(workspace.peek()).filter(([key]) => key in patch || key === "mode");
  return Object.fromEntries(kept);
}

/** The newest steps that fit in so many `bytes`. */
export function within(steps: readonly Step[], bytes: number): readonly Step[] {
  const counted = new Set<ArrayBufferView>();
  const tooOld = steps.findLastIndex((step) => {
    for (const array of arraysIn(step)) {
      bytes -= counted.has(array) ? 0 : array.byteLength;
      counted.add(array);
    }
    return bytes < 0;
  });
  return steps.slice(tooOld + 1).slice(-MOST_STEPS);
}
