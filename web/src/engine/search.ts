/** A job that follows the user's edits: whenever its input changes, it is run again. */

import { batch, effect, signal, untracked } from "@preact/signals";
import { same } from "../model/same";
import type { Refusal } from "../model/workspace";
import { OutOfMemory, refusalOf, run } from "./pool";
import type { Answer, Checkpoint, Job, Name, News, Reply } from "./protocol";

/**
 * For so many milliseconds a job counts as quick. The last answer stays up meanwhile, and a new
 * input waits for it, which is cheaper than a new worker for each step of a drag.
 */
const PATIENCE = 120;

export interface Run<N extends Name> {
  readonly job: Job<N>;
  readonly phase: "running" | "finished" | "refused" | "stopped" | "starved";
  readonly reply: Reply<N> | null;
  readonly refusal: Refusal | null;
  /** The share of the work that is done. */
  readonly done: number | null;
  readonly checkpoint: Checkpoint | null;
  /** These two grow in place. */
  readonly routes: Answer[];
  readonly outputs: (string | null)[];
}

interface Attempt<N extends Name> {
  run: Run<N>;
  isSlow: boolean;
  readonly controller: AbortController;
}

export class Search<N extends Name> {
  /** What to show. While `isBusy`, it may be for an earlier input. */
  readonly run = signal<Run<N> | null>(null);
  readonly isBusy = signal(false);

  private wanted: Job<N> | null = null;
  private attempt: Attempt<N> | null = null;

  /** `input` gives null where there is nothing to ask. */
  constructor(
    private readonly name: N,
    input: () => Job<N> | null,
  ) {
    effect(() => {
      const job = input();
      if (same(job, this.wanted)) return;
      this.wanted = job;
      if (!job || !this.attempt || this.attempt.isSlow) untracked(() => this.restart());
    });
  }

  /** Keeps what was learnt. */
  stop(): void {
    const attempt = this.attempt;
    if (!attempt || !this.wanted) return;
    attempt.controller.abort();
    this.attempt = null;
    const run = attempt.run.job === this.wanted ? attempt.run : begun<N>(this.wanted);
    this.show({ ...run, phase: "stopped" });
  }

  restart(): void {
    this.attempt?.controller.abort();
    this.attempt = null;
    if (this.wanted) void this.begin(this.wanted);
    else this.show(null);
  }

  private async begin(job: Job<N>): Promise<void> {
    const controller = new AbortController();
    const attempt: Attempt<N> = { run: begun(job), isSlow: false, controller };
    this.attempt = attempt;
    this.isBusy.value = true;
    const timer = setTimeout(() => {
      if (this.attempt !== attempt) return;
      attempt.isSlow = true;
      this.show(begun<N>(this.wanted ?? job));
      if (this.wanted === job) this.show(attempt.run);
      else this.restart();
    }, PATIENCE);
    const onNews = (news: News) => {
      attempt.run = informed(attempt.run, news);
      if (attempt.isSlow) this.show(attempt.run);
    };
    const ending = await run(this.name, job, { signal: controller.signal, onNews }).then(
      (reply) => ({ phase: "finished", reply }) as const,
      (error: unknown) =>
        error instanceof OutOfMemory
          ? ({ phase: "starved" } as const)
          : ({ phase: "refused", refusal: refusalOf(error) } as const),
    );
    clearTimeout(timer);
    if (this.attempt !== attempt) return;
    this.attempt = null;
    batch(() => {
      this.show({ ...attempt.run, ...ending });
      if (this.wanted !== job) this.restart();
    });
  }

  private show(run: Run<N> | null): void {
    batch(() => {
      this.run.value = run;
      this.isBusy.value = this.attempt !== null;
    });
  }
}

function begun<N extends Name>(job: Job<N>): Run<N> {
  const nothing = { reply: null, refusal: null, done: null, checkpoint: null };
  return { job, phase: "running", ...nothing, routes: [], outputs: [] };
}

function informed<N extends Name>(run: Run<N>, news: News): Run<N> {
  if (news.type === "done") return { ...run, done: news.value };
  if (news.type === "checkpoint") return { ...run, checkpoint: news.value };
  if (news.type === "route") run.routes.push(news.value);
  else for (const output of news.value) run.outputs.push(output);
  return { ...run };
}
