/** Labelled controls. */

import type { ComponentChildren, JSX } from "preact";
import { useEffect, useId, useState } from "preact/hooks";
import { Icon, type IconName } from "./Icon";

export function IconButton(props: {
  icon: IconName;
  label: string;
  onClick: () => void;
  disabled?: boolean;
  /** Whether the label shows, where there is room. */
  worded?: boolean;
}): JSX.Element {
  const { icon, label, worded, ...rest } = props;
  return (
    <button type="button" class="quiet" title={label} aria-label={label} {...rest}>
      <Icon name={icon} />
      {worded && <span class="word">{label}</span>}
    </button>
  );
}

export function Check(props: {
  label: string;
  checked: boolean;
  onChange: (checked: boolean) => void;
}): JSX.Element {
  const { label, checked, onChange } = props;
  return (
    <label class="check">
      <input
        type="checkbox"
        checked={checked}
        onChange={(it) => onChange(it.currentTarget.checked)}
      />
      {label}
    </label>
  );
}

export interface FieldProps {
  label: string;
  value: string;
  placeholder?: string;
  /** `whole` has a stepper; `decimal` only asks a phone for its number keys. */
  kind?: "whole" | "decimal";
  id?: string;
  disabled?: boolean;
}

function Labelled({ label, kind, ...input }: FieldProps & Handlers): JSX.Element {
  const plain = { autocomplete: "off", autocapitalize: "off", spellcheck: false } as const;
  return (
    <label class="field">
      <span>{label}</span>
      {kind === "whole" ? (
        <input type="number" min={0} inputMode="numeric" {...input} />
      ) : (
        <input type="text" inputMode={kind ?? "text"} {...plain} {...input} />
      )}
    </label>
  );
}

interface Handlers {
  onInput: (event: { currentTarget: HTMLInputElement }) => void;
  onChange?: () => void;
}

/** Tells of every key. */
export function Field({
  onInput,
  ...field
}: FieldProps & { onInput: (text: string) => void }): JSX.Element {
  return <Labelled {...field} onInput={(event) => onInput(event.currentTarget.value)} />;
}

/** Tells of a value only once it is entered, and shows what `onEnter` finds wrong with it. */
export function LateField(
  props: FieldProps & { onEnter: (text: string) => string | null },
): JSX.Element {
  const { onEnter, value, ...field } = props;
  const [draft, setDraft] = useState<{ text: string; fault?: string } | null>(null);
  useEffect(() => setDraft(null), [value]);
  let text = draft?.text ?? value;
  return (
    <div>
      <Labelled
        {...field}
        value={text}
        onInput={(event) => setDraft({ text: (text = event.currentTarget.value) })}
        onChange={() => {
          const fault = onEnter(text);
          setDraft(fault ? { text, fault } : null);
        }}
      />
      {draft?.fault && <Fault text={draft.fault} />}
    </div>
  );
}

export const Fault = ({ text }: { text: string }): JSX.Element => (
  <p class="fault" role="alert">
    {text}
  </p>
);

interface ChoiceProps<T extends string> {
  label: string;
  value: T;
  options: readonly (readonly [value: T, label: string])[];
  onChange: (value: T) => void;
}

export function Select<T extends string>({
  label,
  value,
  options,
  onChange,
}: ChoiceProps<T>): JSX.Element {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <select id={id} value={value} onChange={(event) => onChange(event.currentTarget.value as T)}>
        {options.map(([option, words]) => (
          <option key={option} value={option}>
            {words}
          </option>
        ))}
      </select>
    </div>
  );
}

/** Radio buttons that look like a row of buttons. */
export function Choice<T extends string>({
  label,
  value,
  options,
  onChange,
}: ChoiceProps<T>): JSX.Element {
  const name = useId();
  return (
    <div class="choice" role="radiogroup" aria-label={label}>
      {options.map(([option, words]) => (
        <label key={option}>
          <input
            type="radio"
            name={name}
            checked={option === value}
            onChange={() => onChange(option)}
          />
          <span>{words}</span>
        </label>
      ))}
    </div>
  );
}

/** It opens by itself when something in it comes into force, and never closes by itself. */
export function Section(props: {
  title: string;
  isInForce?: boolean;
  children: ComponentChildren;
}): JSX.Element {
  const { title, isInForce = false, children } = props;
  const [isOpen, setOpen] = useState(isInForce);
  useEffect(() => setOpen((was) => was || isInForce), [isInForce]);
  return (
    <details open={isOpen} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{title}</summary>
      <div class="stack">{children}</div>
    </details>
  );
}

export function Stepper(props: {
  noun: string;
  /** From 1. */
  number: number;
  count: number;
  onChange: (number: number) => void;
}): JSX.Element {
  const { noun, number, count, onChange } = props;
  return (
    <div class="stepper">
      <IconButton
        icon="previous"
        label={`Previous ${noun.toLowerCase()}`}
        disabled={number <= 1}
        onClick={() => onChange(Math.min(number - 1, count))}
      />
      <span>
        {noun} {number.toLocaleString("en")} of {count.toLocaleString("en")}
      </span>
      <IconButton
        icon="next"
        label={`Next ${noun.toLowerCase()}`}
        disabled={number >= count}
        onClick={() => onChange(number + 1)}
      />
    </div>
  );
}
