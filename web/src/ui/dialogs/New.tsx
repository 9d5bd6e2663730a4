/** A blank board, or a generated maze, puzzle or test file. */

import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { refusalOf } from "../../engine/pool";
import type { News } from "../../engine/protocol";
import { blank, sizeFault } from "../../model/board";
import { sentence } from "../../model/text";
import { type Mode, NO_LIMITS, blankMaze, withPuzzle } from "../../model/workspace";
import { generate, withMaze } from "../../state/create";
import { adopt } from "../../state/open";
import { dialog } from "../../state/screen";
import { refusalText } from "../../state/status";
import { type Step, workspace } from "../../state/store";
import { MOST_PUZZLE_CELLS } from "../PuzzlePanel";
import { Check, Choice, Fault, Field } from "../controls";

const KINDS = {
  maze: [
    ["perfect", "Perfect"],
    ["braided", "Braided"],
    ["rooms", "Rooms"],
    ["random", "Scattered"],
    ["blank", "Blank"],
  ],
  puzzle: [
    ["numbrix", "Numbrix"],
    ["zip", "Zip"],
    ["blank-numbrix", "Blank Numbrix"],
    ["blank-zip", "Blank Zip"],
  ],
  judge: [
    ["tempter", "Tempter"],
    ["labyrinth", "Labyrinth"],
  ],
} as const;

type Kind = (typeof KINDS)[Mode][number][0];

const ABOUT: Record<Kind, string> = {
  perfect: "Corridors, with exactly one route between any two cells.",
  braided: "Corridors with loops, and no dead ends.",
  rooms: "Rooms of varied size, with doors between them.",
  random: "Walls at random, with a way through.",
  blank: "An empty room to draw in.",
  numbrix: "It has one solution. More clues make it easier.",
  zip: "It has one solution. More clues make it easier.",
  "blank-numbrix": "An empty board for your own clues.",
  "blank-zip": "An empty board for your own clues.",
  tempter: "A test file within the judge’s limits.",
  labyrinth: "A test file within the judge’s limits.",
};

/** A test file is kept whole in the page. */
const MOST_CASES = 100_000;

const UNSET = {
  rows: "",
  cols: "",
  walls: "",
  clues: "",
  cases: "",
  seed: "",
  thin: false,
  strong: false,
};
type Form = typeof UNSET & { kind: Kind };

/** They are kept, since one maze is often followed by another like it. */
const forms = signal<Record<Mode, Form>>({
  maze: { ...UNSET, kind: "perfect", rows: "21", cols: "31" },
  puzzle: { ...UNSET, kind: "numbrix", rows: "7", cols: "7" },
  judge: { ...UNSET, kind: "tempter" },
});

/** Which kinds take each option. */
const TAKERS = {
  thin: ["perfect", "braided"],
  walls: ["random", "zip"],
  clues: ["numbrix", "zip"],
  cases: ["tempter"],
  strong: ["tempter"],
};

/** Gives a string if the form has a fault. */
async function make(
  form: Form,
  mode: Mode,
  signal: AbortSignal,
  onNews: (news: News) => void,
): Promise<Step | string> {
  const { kind } = form;
  const number = (key: "walls" | "clues" | "cases") =>
    TAKERS[key].includes(kind) && form[key].trim() ? Number(form[key]) : null;
  const [rows, cols] = [Number(form.rows), Number(form.cols)];
  const [walls, clues, cases] = [number("walls"), number("clues"), number("cases")];
  const isSized = mode !== "judge" || form.rows !== "" || form.cols !== "";
  const fault = isSized && sizeFault(rows, cols, mode === "puzzle" ? MOST_PUZZLE_CELLS : undefined);
  if (fault) return fault;
  if (walls !== null && !(walls >= 0 && walls <= 100)) return "Walls are from 0 to 100%.";
  if (clues !== null && !/^\d{1,9}$/.test(`${clues}`)) return "Clues are a whole number.";
  if (cases !== null && !(Number.isInteger(cases) && cases >= 1 && cases <= MOST_CASES)) {
    return `Cases are a whole number, from 1 to ${MOST_CASES.toLocaleString("en")}.`;
  }
  const { ask } = workspace.peek().question;
  if (kind === "blank") return withMaze(blankMaze(rows, cols), { ask });
  if (kind === "blank-numbrix" || kind === "blank-zip") {
    const [board, clues] = [blank(rows, cols), new Uint32Array(rows * cols)];
    return withPuzzle({ kind: kind === "blank-zip" ? "zip" : "numbrix", board, clues }, false);
  }
  const order = {
    kind,
    size: isSized ? ([rows, cols] as const) : null,
    thin: form.thin && TAKERS.thin.includes(kind),
    strong: form.strong && TAKERS.strong.includes(kind),
    wallShare: walls === null ? null : walls / 100,
    clues,
    cases,
    limits: { ...NO_LIMITS, seed: form.seed.trim() || `${Math.floor(Math.random() * 2 ** 32)}` },
  };
  return generate(order, { ask }, { signal, onNews });
}

export function New(): JSX.Element {
  const { mode } = workspace.value;
  const form = forms.value[mode];
  const [work, setWork] = useState<AbortController | null>(null);
  const [done, setDone] = useState<number>();
  const [fault, setFault] = useState("");
  useEffect(() => () => work?.abort(), [work]);

  const set = (patch: Partial<Form>) =>
    (forms.value = { ...forms.value, [mode]: { ...forms.value[mode], ...patch } });
  const takes = (key: keyof typeof TAKERS) => TAKERS[key].includes(form.kind);
  const field = (
    key: "rows" | "cols" | "walls" | "clues" | "cases" | "seed",
    label: string,
    placeholder = "",
  ) => (
    <Field
      label={label}
      kind={key === "seed" ? "decimal" : "whole"}
      placeholder={placeholder}
      value={form[key]}
      onInput={(text) => set({ [key]: text })}
    />
  );
  const submit = async () => {
    const controller = new AbortController();
    setWork(controller);
    setDone(undefined);
    setFault("");
    const onNews = (news: News) => setDone(news.type === "done" ? news.value : undefined);
    const made = await make(forms.peek()[mode], mode, controller.signal, onNews).catch(
      (error: unknown) => sentence(refusalText(refusalOf(error))),
    );
    if (controller.signal.aborted || dialog.peek() !== "new") return;
    setWork(null);
    if (typeof made === "string") setFault(made);
    else {
      adopt(made);
      dialog.value = null;
    }
  };
  return (
    <form
      class="stack"
      noValidate
      onSubmit={(event) => {
        event.preventDefault();
        void submit();
      }}
    >
      <Choice<Kind>
        label="Kind"
        value={form.kind}
        options={KINDS[mode]}
        onChange={(kind) => set({ kind })}
      />
      <p class="hint">{ABOUT[form.kind]}</p>
      {field("rows", "Rows", mode === "judge" ? "any" : "")}
      {field("cols", "Columns", mode === "judge" ? "any" : "")}
      {takes("walls") && field("walls", "Walls (%)", form.kind === "zip" ? "0" : "25")}
      {takes("clues") && field("clues", "Clues, at least", "fewest")}
      {takes("cases") && field("cases", "Cases", "20")}
      {!form.kind.startsWith("blank") && field("seed", "Seed", "random")}
      {takes("thin") && (
        <Check
          label="Thin walls, between the cells"
          checked={form.thin}
          onChange={(thin) => set({ thin })}
        />
      )}
      {takes("strong") && (
        <Check
          label="Cases that break slow solutions"
          checked={form.strong}
          onChange={(strong) => set({ strong })}
        />
      )}
      {fault && <Fault text={fault} />}
      {work ? (
        <div class="row">
          {done === undefined ? (
            <progress aria-label="Progress" />
          ) : (
            <progress aria-label="Progress" value={done} />
          )}
          <button type="button" onClick={() => setWork(null)}>
            Stop
          </button>
        </div>
      ) : (
        <button type="submit" class="primary">
          {form.kind.startsWith("blank") ? "Create" : "Generate"}
        </button>
      )}
    </form>
  );
}
