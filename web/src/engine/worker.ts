/** Runs jobs on the library, one at a time. */

import * as decoding from "../../wasm/decoders";
import * as solving from "../../wasm/solver";
import { arraysIn } from "../model/same";
import type { Refusal } from "../model/workspace";
import type { Message, Name, Request } from "./protocol";

type Instance = Promise<{ memory: WebAssembly.Memory }>;

const library = { ...solving, decode_maze: decoding.decode_maze };
const instances: { solver?: Instance; decoders?: Instance } = {};

function send(message: Message): void {
  postMessage(message, { transfer: arraysIn(message).map((array) => array.buffer) });
}

async function serve(name: Name, job: unknown): Promise<void> {
  const all = await Promise.all(Object.values(instances));
  const bytes = () => all.reduce((sum, { memory }) => sum + memory.buffer.byteLength, 0);
  try {
    const value: unknown = library[name](job);
    send({ type: "reply", value, memory: bytes() });
  } catch (thrown) {
    if (thrown instanceof Error) throw thrown;
    send({ type: "refusal", value: thrown as Refusal, memory: bytes() });
  }
}

/** A failed allocation is a trap in the module, and a RangeError outside it. */
function fail(error: unknown): void {
  const isMemory = error instanceof WebAssembly.RuntimeError || error instanceof RangeError;
  send(isMemory ? { type: "trap" } : { type: "panic", value: String(error) });
}

addEventListener("message", ({ data }: MessageEvent<Request>) => {
  if ("module" in data) {
    instances.solver = solving.default({ module_or_path: data.module });
    return;
  }
  if (data.decoders) instances.decoders ??= decoding.default({ module_or_path: data.decoders });
  serve(data.name, data.job).catch(fail);
});
