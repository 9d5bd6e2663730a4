/** Parts that several panels have. */

import type { JSX } from "preact";
import { type Board, sizeFault } from "../model/board";
import { sentence } from "../model/text";
import type { Limits, Note, Refusal } from "../model/workspace";
import { amend, workspace } from "../state/store";
import { Field, LateField, Section } from "./controls";

export function LimitsSection(): JSX.Element {
  const { limits } = workspace.value;
  const field = (key: keyof Limits, label: string, placeholder: string) => (
    <Field
      label={label}
      kind="decimal"
      placeholder={placeholder}
      value={limits[key]}
      onInput={(text) => amend({ limits: { ...limits, [key]: text } })}
    />
  );
  return (
    <Section title="Limits and seed" isInForce={Object.values(limits).some(Boolean)}>
      {field("seconds", "Time limit (s)", "60")}
      {field("mebibytes", "Memory limit (MiB)", "1024")}
      {field("seed", "Seed", "0")}
    </Section>
  );
}

export function SizeSection(props: {
  board: Board;
  most?: number;
  onResize: (rows: number, cols: number) => void;
}): JSX.Element {
  const { board, most, onResize } = props;
  const resize = (rows: number, cols: number) => {
    const fault = sizeFault(rows, cols, most);
    if (!fault) onResize(rows, cols);
    return fault;
  };
  return (
    <Section title="Size">
      <LateField
        label="Rows"
        kind="whole"
        value={`${board.rows}`}
        onEnter={(text) => resize(Number(text), board.cols)}
      />
      <LateField
        label="Columns"
        kind="whole"
        value={`${board.cols}`}
        onEnter={(text) => resize(board.rows, Number(text))}
      />
    </Section>
  );
}

export function Notes({ notes }: { notes: readonly Note[] }): JSX.Element | null {
  if (notes.length === 0) return null;
  return (
    <ul class="notes" aria-label="Notes">
      {notes.map(({ text, guess }, at) => (
        <li key={at} data-guess={guess}>
          {guess && <strong>Check this. </strong>}
          {sentence(text)}
        </li>
      ))}
    </ul>
  );
}

export function RefusalView({ refusal }: { refusal: Refusal }): JSX.Element {
  const { cause, advice, excerpt } = refusal;
  const [fault = " ", ...rest] = excerpt?.after ?? "";
  return (
    <div class="refusal">
      <p>
        <strong>{sentence(cause)}</strong>
      </p>
      {excerpt && (
        <>
          <p class="hint">
            Line {excerpt.line}, column {excerpt.column}
          </p>
          <pre>
            {excerpt.before}
            <mark>{fault}</mark>
            {rest.join("")}
          </pre>
        </>
      )}
      {advice && <p>{sentence(advice)}</p>}
    </div>
  );
}
