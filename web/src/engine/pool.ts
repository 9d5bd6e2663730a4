/**
 * Workers for jobs. A worker hears nothing while it computes, and shared memory needs headers that
 * a file host does not send, so a job is stopped by ending its worker. Another is kept ready.
 */

import decodersUrl from "../../wasm/decoders_bg.wasm?url";
import solverUrl from "../../wasm/solver_bg.wasm?url";
import type { Refusal } from "../model/workspace";
import type { Job, Message, Name, News, Reply, Request } from "./protocol";

/** WebAssembly never gives memory back, so a worker that has grown past this is ended. */
const MOST_IDLE_BYTES = 256 * 2 ** 20;
const MOST_IDLE_WORKERS = 3;

export class Refused extends Error {
  constructor(readonly refusal: Refusal) {
    super(refusal.cause);
  }
}

export class OutOfMemory extends Refused {
  constructor() {
    super({ cause: "the browser has too little memory for this" });
  }
}

export const refusalOf = (error: unknown): Refusal =>
  error instanceof Refused ? error.refusal : { cause: String(error) };

const UNLOADED: Refusal = {
  cause: "the solver could not be loaded",
  advice: "check the connection and try again; it needs a browser from 2024 or later",
};

/** Fetches a module when it is first needed, and again if that has failed. */
function lazily(url: string): () => Promise<WebAssembly.Module> {
  let compiled: Promise<WebAssembly.Module> | null = null;
  return () =>
    (compiled ??= fetch(url)
      // Not every host gives the type that compiling from a stream asks for.
      .then(async (response) => WebAssembly.compile(await response.arrayBuffer()))
      .catch(() => {
        compiled = null;
        throw new Refused(UNLOADED);
      }));
}

const [solver, decoders] = [lazily(solverUrl), lazily(decodersUrl)];

const idle: Worker[] = [];

function spawn(module: WebAssembly.Module): Worker {
  const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
  worker.postMessage({ module } satisfies Request);
  worker.addEventListener("error", () => {
    if (idle.includes(worker)) idle.splice(idle.indexOf(worker), 1);
  });
  return worker;
}

interface Watch {
  readonly signal?: AbortSignal;
  readonly onNews?: (news: News) => void;
}

/** Rejects with `Refused`, or with the signal's reason. */
export async function run<N extends Name>(
  name: N,
  job: Job<N>,
  { signal, onNews }: Watch = {},
): Promise<Reply<N>> {
  const module = await solver();
  const extra = name === "decode_maze" ? { decoders: await decoders() } : {};
  signal?.throwIfAborted();
  const worker = idle.pop() ?? spawn(module);
  if (idle.length === 0) idle.push(spawn(module));

  return new Promise((resolve, reject) => {
    const release = (memory = Infinity) => {
      signal?.removeEventListener("abort", abort);
      worker.onmessage = worker.onerror = null;
      if (memory <= MOST_IDLE_BYTES && idle.length < MOST_IDLE_WORKERS) idle.push(worker);
      else worker.terminate();
    };
    const fail = (error: Error, memory?: number) => {
      release(memory);
      reject(error);
    };
    const abort = () => fail(signal?.reason as Error);
    signal?.addEventListener("abort", abort);
    worker.onerror = () => fail(new Refused(UNLOADED));
    worker.onmessage = ({ data }: MessageEvent<Message>) => {
      if (data.type === "reply") {
        release(data.memory);
        resolve(data.value as Reply<N>);
      } else if (data.type === "refusal") fail(new Refused(data.value), data.memory);
      else if (data.type === "trap") fail(new OutOfMemory());
      else if (data.type === "panic") fail(panicked(data.value));
      else onNews?.(data);
    };
    try {
      worker.postMessage({ name, job, ...extra } satisfies Request);
    } catch {
      fail(new OutOfMemory());
    }
  });
}

function panicked(message: string): Refused {
  // Rust's word for an array that 32 bits cannot address.
  if (message.includes("capacity overflow")) return new OutOfMemory();
  return new Refused({ cause: `internal error, please report it with the maze: ${message}` });
}
