/**
 * Keeps the workspace in the tab's history entry, and its link in the address bar. The entry is
 * written after each gesture and holds everything, so a reload loses nothing. A link arrives with no entry.
 */

import { batch, effect } from "@preact/signals";
import { writeLink } from "../link/write";
import { arraysIn } from "../model/same";
import type { Workspace } from "../model/workspace";
import { FIRST_EXAMPLE } from "./examples";
import { adopt, open, openLink } from "./open";
import { opening, trouble } from "./screen";
import { type Step, future, isReady, past, within, workspace } from "./store";

/** Raise it whenever `Workspace` changes. An entry of another shape gives way to its link. */
const SHAPE = 1;
/** Safari allows a page ten changes of its history a second; a drag would make sixty. */
const SAVE_PERIOD = 250;
/** In milliseconds, about what a quick answer takes to be drawn. */
const ANSWER_TIME = 60;
const MOST_UNDO_BYTES = 2 ** 20;
/** Firefox keeps 16 MiB in an entry. */
const MOST_BYTES = 14 * 2 ** 20;
/** Chromium opens no address above 2 MiB, and Firefox none above 1 MiB. */
export const LONGEST_LINK = 1_000_000;

interface Entry {
  readonly shape: number;
  readonly workspace: Workspace;
  readonly past: readonly Step[];
  readonly future: readonly Step[];
}

/** The fragment that the workspace belongs to. The user may have gone on to another. */
let ownHash: string | null = null;
/** The workspace that the address stands for. */
let addressed: Workspace | null = null;
/** The workspace that the entry holds. */
let saved: Workspace | null = null;
let timer: ReturnType<typeof setTimeout> | undefined;

function entry(): Entry | null {
  const bytes = (it: Workspace) => arraysIn(it).reduce((sum, array) => sum + array.byteLength, 0);
  const whole = workspace.peek();
  const source = whole.source && { ...whole.source, input: null };
  const kept = [whole, { ...whole, source }].find((it) => bytes(it) <= MOST_BYTES);
  const recent = (steps: typeof past) => within(steps.peek(), MOST_UNDO_BYTES);
  return kept
    ? { shape: SHAPE, workspace: kept, past: recent(past), future: recent(future) }
    : null;
}

function save(hash = location.hash): void {
  if (location.hash !== ownHash || !isReady.peek() || trouble.peek() || opening.peek()) return;
  try {
    history.replaceState(entry(), "", hash || location.pathname + location.search);
    [ownHash, saved] = [location.hash, workspace.peek()];
  } catch {
    // The browser has had too many or too much. The next change tries again.
  }
}

async function readdress(): Promise<void> {
  const current = workspace.peek();
  if (current !== saved) save();
  if (current === addressed) return;
  const hash = await writeLink(current).catch(() => "");
  if (workspace.peek() !== current) return;
  addressed = current;
  save(hash.length <= LONGEST_LINK ? hash : "");
}

async function arrive(): Promise<void> {
  ownHash = null;
  const [stored, hash] = [history.state as Entry | null, location.hash];
  if (stored?.shape === SHAPE) {
    batch(() => {
      adopt(stored.workspace);
      [past.value, future.value] = [stored.past, stored.future];
    });
  } else if (hash.length > 1) await openLink(hash);
  else await open("the example", FIRST_EXAMPLE.load);
  if (location.hash !== hash) return;
  ownHash = hash;
  // A stored workspace may be newer than its address.
  addressed = stored?.shape === SHAPE && (hash || stored.past.length > 0) ? null : workspace.peek();
}

export function keepAddress(): void {
  void arrive();
  addEventListener("hashchange", () => void arrive());
  let seen = workspace.peek();
  effect(() => {
    if (workspace.value === seen) return;
    seen = workspace.value;
    clearTimeout(timer);
    timer = setTimeout(() => {
      timer = undefined;
      void readdress();
    }, SAVE_PERIOD);
  });
  // These end a gesture, and so come before any reload that follows it. Saving takes milliseconds,
  // so after drawing it waits for the answer. A reload may miss what is saved as the page goes.
  const flush = () => {
    if (timer !== undefined && workspace.peek() !== saved) save();
  };
  addEventListener("beforeunload", flush);
  for (const type of ["pointerup", "keyup", "click", "change", "input"]) {
    addEventListener(type, ({ target }) => {
      const isControl = target instanceof Element && target.closest("button, input, select");
      if (isControl) flush();
      setTimeout(flush, ANSWER_TIME);
    });
  }
}
