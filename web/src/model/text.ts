/** Small values as people and links write them. */

import type { Bytes, Cell } from "./board";

export const encoded = (text: string): Bytes => new TextEncoder().encode(text);
export const decoded = (bytes: Bytes): string => new TextDecoder().decode(bytes);

export const cellText = ([row, col]: Cell): string => `${row},${col}`;

/** `3,12`, with or without brackets. */
export function parseCell(text: string): Cell | null {
  const [, row, col] = /^\s*[([]?\s*(\d{1,9})\s*,\s*(\d{1,9})\s*[)\]]?\s*$/.exec(text) ?? [];
  return row && col ? [Number(row), Number(col)] : null;
}

/** `21x41`. */
export const parseSize = (text: string): Cell | null => parseCell(text.replace(/[x×]/i, ","));

/** `~=5`. The symbol may itself be `=`. */
export function parseTerrain(text: string): readonly [symbol: string, cost: string] {
  const at = text.lastIndexOf("=");
  return at > 0 ? [text.slice(0, at), text.slice(at + 1)] : [text, ""];
}

export const counted = (count: number, noun: string): string =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** A number in the few digits that fit a cell or a scale. */
export function brief(value: number): string {
  if (value >= 1e7 || (value > 0 && value < 1e-3)) return value.toExponential(1).replace("+", "");
  return String(value >= 100 ? Math.round(value) : Number(value.toPrecision(3)));
}

/** The library's messages are clauses. */
export function sentence(clause: string): string {
  return clause.charAt(0).toUpperCase() + clause.slice(1) + (/[.?]$/.test(clause) ? "" : ".");
}
