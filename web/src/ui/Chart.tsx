/** Lengths as a strip, and counts as a chart. Picking a length shows such a route. */

import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { factsOf } from "../engine/protocol";
import * as searches from "../state/searches";
import { trouble } from "../state/screen";
import { ask, workspace } from "../state/store";
import { viewport } from "../tools/current";
import { type Slot, slotsOf } from "./slots";

/** In CSS pixels: the least that can be picked, and the room for a digit of a label. */
const [LEAST_SLOT, DIGIT] = [13, 8];
const MARGINS = 40;

export function Chart(): JSX.Element | null {
  const { mode, question } = workspace.value;
  const isCount = question.ask === "count" && !question.onlyMoves.trim();
  if (mode !== "maze" || trouble.value || (!isCount && question.ask !== "lengths")) return null;
  return <Bars isCount={isCount} />;
}

function words({ low, high, filled, open, count }: Slot, isCount: boolean): string {
  const moves = `${low === high ? low : `${low} to ${high}`} ${high === 1 ? "move" : "moves"}`;
  if (isCount)
    return `${moves}: ${count.toLocaleString("en")} ${count === 1n ? "route" : "routes"}`;
  if (open > 0) return `${moves}: ${filled > 0 ? "some possible, some " : ""}undecided`;
  return `${moves}: ${filled > 0.9999 ? "possible" : filled > 0 ? "some possible" : "impossible"}`;
}

function Bars({ isCount }: { isCount: boolean }): JSX.Element {
  const run = (isCount ? searches.chart : searches.question).run.value;
  const [answer, width] = [searches.answerOf(run), viewport.size.value.width - MARGINS];
  const room = Math.max(Math.floor(width / LEAST_SLOT), 1);
  const slots = useMemo(() => slotsOf(factsOf(answer), room), [answer, room]);
  const typed = workspace.value.question.pick.trim();
  const picked = typed ? slots.findLast(({ low }) => low <= Number(typed)) : undefined;
  const current = picked && Number(typed) <= picked.high ? picked : undefined;
  const digits = `${slots.at(-1)?.low ?? 0}`.length;
  const stride = Math.ceil((slots.length * (digits + 1) * DIGIT) / Math.max(width, 1));

  let caption = current ? words(current, isCount) : "Pick a length to see such a route.";
  if (slots.length === 0) {
    const done = run?.done ? ` ${Math.floor(100 * run.done)}%` : "";
    const isCut = run && run.phase !== "running" && (!answer || answer.status === "undecided");
    caption = !isCount ? "" : run?.phase === "running" ? `Counting by length…${done}` : "";
    if (isCount && isCut)
      caption = `No chart by length. ${answer?.sentence ?? "It was cut short."}`;
  }
  const onKeyDown = (event: KeyboardEvent) => {
    const bar = event.target as HTMLElement;
    const next = { ArrowLeft: bar.previousElementSibling, ArrowRight: bar.nextElementSibling }[
      event.key
    ];
    if (!(next instanceof HTMLElement)) return;
    next.focus();
    next.click();
  };
  return (
    <figure class={isCount ? "chart" : "chart strip"}>
      <div
        class="bars"
        role="group"
        aria-label={isCount ? "Routes by length" : "Lengths"}
        onKeyDown={onKeyDown}
      >
        {slots.map((slot, at) => (
          <button
            key={slot.low}
            type="button"
            title={words(slot, isCount)}
            aria-label={words(slot, isCount)}
            aria-pressed={slot === current}
            tabIndex={slot === (current ?? slots[0]) ? 0 : -1}
            onClick={() => ask({ pick: `${slot.pick}` })}
          >
            <span class="bar">
              {slot.open > 0 && <span class="open" style={{ height: `${100 * slot.open}%` }} />}
              {(slot.filled > 0 || slot.count > 0n) && (
                <span class="filled" style={{ height: `${100 * slot.filled}%` }} />
              )}
            </span>
            <span class="tick">{at % stride === 0 && slot.low}</span>
          </button>
        ))}
      </div>
      <figcaption>
        <span>{caption}</span>
        {!isCount && slots.length > 0 && (
          <span class="key">
            <i class="filled" /> possible <i /> impossible
            {slots.some(({ open }) => open > 0) && (
              <>
                <i class="open" /> undecided
              </>
            )}
          </span>
        )}
      </figcaption>
    </figure>
  );
}
