/** The examples, each with a small picture. */

import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { fitted } from "../../canvas/camera";
import { Painter } from "../../canvas/painter";
import { type Scene, remembered } from "../../canvas/scene";
import { run } from "../../engine/pool";
import { EMPTY, NO_LIMITS } from "../../model/workspace";
import { EXAMPLES, type Example } from "../../state/examples";
import { open } from "../../state/open";
import { mazeScene, puzzleScene } from "../../state/scene";
import { questionJob } from "../../state/searches";
import { palette } from "../Stage";

/** Pictures are painted at this size and shown smaller, so that marks are in proportion. */
const SIZE = { width: 420, height: 270 };
/** What a hard example finds in so long will do for its picture. */
const GLANCE = { ...NO_LIMITS, seconds: "0.25" };

async function sceneOf(example: Example): Promise<Scene> {
  const workspace = { ...EMPTY, ...(await example.load()), limits: GLANCE };
  const { puzzle, judge, entries } = workspace;
  if (puzzle) return puzzleScene(puzzle, entries);
  if (judge) {
    const input = { ...judge, number: 1 };
    const { board, from, to } = await run("read_case", input);
    const { answer } = await run("judge_case", { input, limits: GLANCE });
    return mazeScene({ board, starts: [from], goals: [to], via: [], visit: [] }, answer);
  }
  const job = questionJob(workspace);
  const { pick } = workspace.question;
  const question = pick ? ({ ...job.question, ask: "exact", moves: pick } as const) : job.question;
  return mazeScene(job.maze, await run("ask", { ...job, question }));
}

/** One at a time, so that they share a worker. */
let queue: Promise<Scene | null> = Promise.resolve(null);
const pictured = remembered(
  (example: Example) => (queue = queue.then(() => sceneOf(example)).catch(() => null)),
);

function Card({ example }: { example: Example }): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const colours = palette.value;
  useEffect(() => {
    void pictured(example).then((scene) => {
      if (!scene || !canvas.current) return;
      new Painter(canvas.current).paint(
        scene,
        colours,
        fitted(scene.board, SIZE, 0),
        SIZE.width,
        SIZE.height,
      );
    });
  }, [example, colours]);
  return (
    <button type="button" onClick={() => void open(example.title, example.load)}>
      <canvas ref={canvas} {...SIZE} aria-hidden="true" />
      <strong>{example.title}</strong>
      <span class="hint">{example.about}</span>
    </button>
  );
}

export function Gallery(): JSX.Element {
  return (
    <div class="gallery">
      {EXAMPLES.map((example) => (
        <Card key={example.title} example={example} />
      ))}
    </div>
  );
}
