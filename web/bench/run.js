// The built page's speed, as Markdown tables. Usage: npm run bench [-- edit|pan|search]
// MAZEWAY_COMMAND names an optimised build of the command, whose answers the page must give.

import assert from "node:assert/strict";
import { asKeys, command } from "../tests/support/command.js";
import { openSite } from "../tests/support/site.js";
import { Visitor, linkTo } from "../tests/support/visitor.js";

const [EDITS, FRAMES, ROUNDS] = [40, 120, 3];

const sorted = (numbers) => numbers.toSorted((a, b) => a - b);
const share = (numbers, part) => sorted(numbers)[Math.floor(part * (numbers.length - 1))];
const shown = (it) => (typeof it === "number" ? it.toFixed(it < 10 ? 2 : 0) : it);
const row = (...cells) => console.log(`| ${cells.map(shown).join(" | ")} |`);
const heading = (...titles) =>
  console.log(`\n| ${titles.join(" | ")} |\n|---|${"--:|".repeat(titles.length - 1)}`);

const made = (order) => command(`generate ${order} --seed 1`);
const room = (side) => made(`random --wall-share 0 --size ${side}x${side}`);

/** Runs in the page. `window.timed` gives the time from the next `event` to its answer's frame. */
function watch(event) {
  const status = document.querySelector("[role=status]");
  window.timed = new Promise((resolve) => {
    const wait = ({ timeStamp }) => {
      const observer = new MutationObserver(() => {
        if (status.ariaBusy === "true") return;
        observer.disconnect();
        const stop = () => resolve(performance.now() - timeStamp);
        // A task that is posted from a frame runs once that frame is painted.
        requestAnimationFrame(() => setTimeout(stop));
      });
      observer.observe(status, { attributeFilter: ["aria-busy"] });
    };
    addEventListener(event, wait, { once: true, capture: true });
  });
}

async function edit(visitor) {
  heading("an edit at 100×100, answered and drawn", "median ms", "slowest ms");
  for (const [order, question] of [
    ["random", "shortest"],
    ["braided --thin", "shortest"],
    ["rooms", "shortest --diagonals clear --turn-cost 1"],
    ["random", "distances"],
    ["random", "exact --moves 1000"],
  ]) {
    await visitor.open(linkTo(made(`${order} --size 100x100`), asKeys(question)));
    await visitor.press("Wall");
    const [at, times] = [await visitor.places(100, 100), []];
    for (let step = 0; step < EDITS; step++) {
      await visitor.page.evaluate(watch, "pointerdown");
      await visitor.drag(at([10 + 2 * step, 10 + ((step * 37) % 80)]));
      times.push(await visitor.page.evaluate(() => window.timed));
    }
    const maze = await visitor.maze();
    if (question === "distances") {
      assert.equal(`${await visitor.download("Distances as CSV")}`, command(question, maze));
    } else {
      assert.equal(
        await visitor.reads(/./),
        command(`${question} --threads 1`, maze).split("\n")[0],
      );
    }
    row(`${order}: \`${question}\``, share(times, 0.5), share(times, 1));
  }
}

/** Runs in the page, while the mouse is down: moves it in each frame, and gives the frames' times. */
async function circle({ x, y, frames }) {
  const [canvas, times] = [document.querySelector("[role=application]"), []];
  for (let frame = 0, last = await new Promise(requestAnimationFrame); frame < frames; frame++) {
    const [clientX, clientY] = [x + 200 * Math.sin(frame / 12), y + 150 * Math.sin(frame / 9)];
    canvas.dispatchEvent(new PointerEvent("pointermove", { pointerId: 1, clientX, clientY }));
    const now = await new Promise(requestAnimationFrame);
    times.push(now - last);
    last = now;
  }
  return times;
}

async function pan(visitor) {
  heading("panning at 1000×1000", "zoom", "median frame ms", "95th percentile");
  for (const order of ["random", "perfect --thin"]) {
    await visitor.open();
    await visitor.drop("large.txt", made(`${order} --size 1000x1000`));
    await visitor.reads(/to 999,999/);
    const middle = (await visitor.places(1, 1))([0, 0]);
    for (const zoom of ["1×", "5×", "26×"]) {
      const picture = () => visitor.page.getByRole("application").screenshot();
      const before = await picture();
      await visitor.page.mouse.move(middle.x, middle.y);
      await visitor.page.mouse.down();
      const times = await visitor.page.evaluate(circle, { ...middle, frames: FRAMES });
      await visitor.page.mouse.up();
      assert.notDeepEqual(await picture(), before, "the maze has moved");
      row(order, zoom, share(times, 0.5), share(times, 0.95));
      for (let step = 0; step < 4; step++) await visitor.press("Zoom in");
    }
  }
}

async function search(visitor) {
  heading("search", "command ms", "page ms", "times as long");
  const ratios = [];
  for (const [name, maze, question] of [
    ["`longest`, 100×100, 20% walls", made("random --wall-share 20% --size 100x100"), "longest"],
    ["`longest`, 48×48, 25% walls", made("random --size 48x48"), "longest"],
    ["`lengths`, rooms, 101×101", made("rooms --size 101x101"), "lengths"],
    [
      "`exact`, 700×700, 20% walls",
      made("random --wall-share 20% --size 700x700"),
      "exact --moves 300000",
    ],
    ["`count`, empty 12×12, one length", room(12), "count --moves 100"],
    ["`sample`, empty 12×12", room(12), "sample --routes 1 --seed 1"],
    ["covering loop, empty 700×700", room(700), "shortest --cover --loop"],
    [
      "turn costs, 700×700",
      made("random --size 700x700"),
      "shortest --diagonals clear --turn-cost 1",
    ],
  ]) {
    const [native, paged] = [[], []];
    for (let round = 0; round < ROUNDS; round++) {
      const began = performance.now();
      const expected = JSON.parse(command(`${question} --threads 1 --json`, maze));
      native.push(performance.now() - began);
      await visitor.open();
      await visitor.page.evaluate(watch, "hashchange");
      await visitor.page.evaluate((hash) => (location.hash = hash), linkTo(maze, asKeys(question)));
      paged.push(await visitor.page.evaluate(() => window.timed));
      assert.deepEqual({ ...(await visitor.json()), route: 0 }, { ...expected, route: 0 }, name);
    }
    const [theirs, ours] = [share(native, 0.5), share(paged, 0.5)];
    ratios.push(ours / theirs);
    row(name, theirs, ours, ours / theirs);
  }
  row("geometric mean", "", "", ratios.reduce((all, it) => all * it) ** (1 / ratios.length));
}

const site = await openSite();
try {
  const asked = process.argv.slice(2);
  for (const part of [edit, pan, search]) {
    if (asked.length === 0 || asked.includes(part.name)) await part(await Visitor.arrive(site));
  }
} finally {
  await site.close();
}
