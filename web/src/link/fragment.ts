/** A link's fragment as keys and values. docs/web.md has the format, which stays as it is. */

import { Refused } from "../engine/pool";
import type { Bytes } from "../model/board";
import { decoded, encoded } from "../model/text";

export type Entry = readonly [key: string, value: string];

export const damaged = (cause: string): Refused =>
  new Refused({ cause, advice: "ask for the link again, and copy all of it" });

/** Shortens a link's own text for a message. */
export const quoted = (text: string): string =>
  `“${text.length > 40 ? `${text.slice(0, 40)}…` : text}”`;

export class Fragment {
  private readonly values = new Map<string, string[]>();
  private readonly used = new Set<string>();

  constructor(hash: string) {
    for (const part of hash.replace(/^#/, "").split("&").filter(Boolean)) {
      const at = part.includes("=") ? part.indexOf("=") : part.length;
      const values = this.values.get(part.slice(0, at)) ?? [];
      values.push(part.slice(at + 1));
      this.values.set(part.slice(0, at), values);
    }
  }

  /** A key that may repeat. */
  all(key: string): string[] {
    this.used.add(key);
    return (this.values.get(key) ?? []).map((value) => decoded(unescaped(value)));
  }

  /** As bytes, since a file need not be UTF-8. */
  bytes(key: string): Bytes | null {
    this.used.add(key);
    const [value, again] = this.values.get(key) ?? [];
    if (again !== undefined && again !== value) throw damaged(`it gives ${key} twice`);
    return value === undefined ? null : unescaped(value);
  }

  text(key: string): string | null {
    const bytes = this.bytes(key);
    return bytes && decoded(bytes);
  }

  flag(key: string): boolean {
    const value = this.text(key);
    if (value === null || value === "0" || value === "false") return false;
    if (["", "1", "true"].includes(value)) return true;
    throw damaged(`${key} takes no value, and has ${quoted(value)}`);
  }

  /** A value of this `form`, or nothing. */
  matching(key: string, form: RegExp, expected: string): string {
    const value = this.text(key);
    if (value === null || form.test(value)) return value ?? "";
    throw damaged(`${key} should be ${expected}, and is ${quoted(value)}`);
  }

  unused(): string[] {
    return [...this.values.keys()].filter((key) => !this.used.has(key));
  }
}

/**
 * A form's encoder writes a space as `+`, but never writes `%20` or leaves a drawing's `+---+` bare.
 * Where either shows, a `+` is itself.
 */
function unescaped(value: string): Bytes {
  if (/%(?![\da-f]{2})/i.test(value)) throw damaged("it has a % without its two digits");
  const isPlusLiteral = value.includes("%20") || (/\+-+\+/.test(value) && !/%2b/i.test(value));
  const source = encoded(isPlusLiteral ? value : value.replaceAll("+", " "));
  const digit = (code = 0) => (code & 15) + (code >> 6) * 9;
  const PERCENT = 37;
  let length = 0;
  for (let at = 0; at < source.length; at++) {
    const byte = source[at] ?? 0;
    source[length++] = byte === PERCENT ? digit(source[++at]) * 16 + digit(source[++at]) : byte;
  }
  return source.slice(0, length);
}

/** An empty value makes a bare key. Commas and `@` are safe, and easier to read as they are. */
export function fragmentOf(entries: readonly Entry[]): string {
  const escaped = (value: string) =>
    encodeURIComponent(value.toWellFormed())
      .replace(/[!'()*]/g, (sign) => `%${sign.charCodeAt(0).toString(16).toUpperCase()}`)
      .replaceAll("%2C", ",")
      .replaceAll("%40", "@");
  return `#${entries.map(([key, value]) => (value ? `${key}=${escaped(value)}` : key)).join("&")}`;
}
