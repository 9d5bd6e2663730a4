/** What is on the screen as files and as sheets to print. The library writes them. */

import { run } from "../engine/pool";
import type { Format } from "../engine/protocol";
import type { Bytes } from "../model/board";
import { decoded, encoded } from "../model/text";
import type { Maze } from "../model/workspace";
import { scene } from "./scene";
import * as searches from "./searches";
import { workspace } from "./store";

export interface Download {
  readonly label: string;
  readonly name: string;
  readonly make: () => Promise<Bytes>;
}

const NO_ROUTE = new Uint32Array();

function bare(maze: Maze, format: Format): Promise<Bytes> {
  return run("export_maze", { format, maze, route: NO_ROUTE, missed: [], distances: null });
}

/** The picture or the table, with the answer or without. */
function rendered(format: Format, hasAnswer: boolean): Promise<Bytes> {
  const { mode, puzzle } = workspace.peek();
  if (mode === "puzzle" && puzzle) {
    const solved = hasAnswer ? searches.solution.run.peek()?.reply : null;
    const solutions = solved ? [solved.answer.route, solved.second] : [];
    return run("export_puzzle", { format, puzzle, solutions });
  }
  const shown = scene.peek();
  if (!shown) return Promise.reject(new Error("there is nothing on the screen"));
  const { board, starts, goals, via, visit, route, missed } = shown;
  const maze = { board, starts, goals, via, visit };
  if (!hasAnswer) return bare(maze, format);
  const drawn = searches.drawn.peek();
  const distances = drawn?.answer.distances ? drawn.job.question : null;
  return run("export_maze", { format, maze, route, missed, distances });
}

export function downloads(hasAnswer: boolean): Download[] {
  const { mode, maze, puzzle, judge, caseNumber } = workspace.value;
  const stem = { maze: "maze", puzzle: puzzle?.kind ?? "", judge: `case-${caseNumber}` }[mode];
  const all: Download[] = [];
  const add = (label: string, name: string, make: () => Promise<Bytes>) => {
    all.push({ label, name, make });
  };
  const addText = (label: string, name: string, text: string | null | undefined) => {
    if (text) add(label, name, () => Promise.resolve(encoded(`${text}\n`)));
  };
  add("Picture as SVG", `${stem}.svg`, () => rendered("svg", hasAnswer));
  add("Picture as PNG", `${stem}.png`, () => rendered("png", hasAnswer));
  if (mode === "maze") {
    const answer = searches.drawn.value?.answer;
    const charted = searches.chart.run.value?.reply;
    const main = charted?.status === "found" ? charted : searches.question.run.value?.reply;
    add("Maze as text", "maze.txt", () => bare(maze, "text"));
    if (maze.board.costs) add("Costs as CSV", "costs.csv", () => bare(maze, "csv"));
    if (answer?.distances) add("Distances as CSV", "distances.csv", () => rendered("csv", true));
    addText("Route as text", "route.txt", answer?.line);
    addText("Answer as JSON", "answer.json", (main?.route.length === 0 ? main : answer)?.json);
  } else if (mode === "puzzle") {
    add("Puzzle as text", `${stem}.txt`, () => rendered("text", false));
    addText("Answer as JSON", "answer.json", searches.solution.run.value?.reply?.answer.json);
  } else if (judge) {
    add("Input as text", `${judge.problem}.in`, () => Promise.resolve(judge.bytes));
    addText("Output as text", `${judge.problem}.out`, judgeOutput());
    addText("Case as JSON", `${stem}.json`, searches.verdict.run.value?.reply?.answer.json);
  }
  return all;
}

/** The judge's lines, once every case has one. */
export function judgeOutput(): string | null {
  const run = searches.outputs.run.value;
  return run?.phase === "finished" && !run.outputs.includes(null) ? run.outputs.join("\n") : null;
}

export async function save({ name, make }: Download): Promise<void> {
  const href = URL.createObjectURL(new Blob([await make()]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  // The browser may ask where to save it first.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

const sheets = document.getElementById("sheets");

// Sheets of an earlier workspace must not be what the browser's own Print prints.
workspace.subscribe(() => sheets?.replaceChildren());

/** The maze or the puzzle on one page, and its answer on the next. */
export async function print(): Promise<void> {
  const { mode, puzzle } = workspace.peek();
  const isPuzzle = mode === "puzzle";
  const title = isPuzzle ? (puzzle?.kind === "zip" ? "Zip" : "Numbrix") : "Maze";
  const route = isPuzzle ? searches.solution.run.peek()?.reply?.answer.route : scene.peek()?.route;
  const pages = [await sheet(title, false)];
  if (route?.length || searches.drawn.peek()?.answer.distances) {
    pages.push(await sheet(`${title}: solution`, true));
  }
  sheets?.replaceChildren(...pages);
  window.print();
}

async function sheet(title: string, hasAnswer: boolean): Promise<HTMLElement> {
  const svg = decoded(await rendered("sheet", hasAnswer));
  const page = document.createElement("section");
  page.append(
    Object.assign(document.createElement("h1"), { textContent: title }),
    new DOMParser().parseFromString(svg, "image/svg+xml").documentElement,
  );
  return page;
}
