/** The answer's sentence, and the buttons that act on it. */

import type { JSX } from "preact";
import { PLAIN_MOVEMENT } from "../model/question";
import { canStop, isBusy, question, searchAgain, stopAll, wasStopped } from "../state/searches";
import { type Status, status } from "../state/status";
import { ask } from "../state/store";
import { Icon, type IconName } from "./Icon";

const ICONS: Record<Status["tone"], IconName> = {
  yes: "yes",
  no: "close",
  undecided: "help",
  busy: "busy",
  fault: "fault",
  prompt: "play",
};

export function StatusBar(): JSX.Element {
  const [{ tone, text }, run] = [status.value, question.run.value];
  return (
    <div class="status-bar" data-tone={tone}>
      <span class="badge">
        <Icon name={ICONS[tone]} />
      </span>
      <p
        role="status"
        aria-busy={isBusy.value || tone === "busy"}
        tabIndex={text.length > 200 ? 0 : undefined}
      >
        {text}
      </p>
      {(canStop.value || wasStopped.value) && (
        <button
          type="button"
          class={canStop.value ? "primary" : ""}
          onClick={canStop.value ? stopAll : searchAgain}
        >
          {canStop.value ? "Stop" : "Search again"}
        </button>
      )}
      {run?.refusal?.priced && (
        <button type="button" onClick={() => ask(PLAIN_MOVEMENT)}>
          Use plain moves
        </button>
      )}
    </div>
  );
}
