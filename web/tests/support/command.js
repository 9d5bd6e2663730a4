// The command, which the page's answers are held to.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { ROOT } from "./site.js";

const PROGRAM = process.env.MAZEWAY_COMMAND ?? join(ROOT, "target/debug/mazeway");

export const example = (name) => readFileSync(join(ROOT, "examples", name), "utf8");

/** Its standard output, for words that are parted by spaces or given as a list. */
export function command(words, input = "") {
  const list = Array.isArray(words) ? words : words.split(" ");
  const ran = spawnSync(PROGRAM, list, { input, encoding: "utf8", maxBuffer: Infinity });
  assert.ifError(ran.error);
  assert.ok(ran.status <= 1, ran.stderr);
  return ran.stdout;
}

/** The picture that it draws for these words. */
export function drawn(words, input, extension = "svg") {
  const folder = mkdtempSync(join(tmpdir(), "mazeway-"));
  try {
    const path = join(folder, `picture.${extension}`);
    command([...words.split(" "), "--draw", path], input);
    return readFileSync(path);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** The part of a link that stands for these flags. */
export const asKeys = (flags) => `ask=${flags.replaceAll(" --", "&").replaceAll(" ", "=")}`;
