// Long searches, and too little time or memory.

import assert from "node:assert/strict";
import { command } from "./support/command.js";
import { linkTo, visits } from "./support/visitor.js";

// A worker then has 128 MiB, as on a small phone.
const test = visits(["--js-flags=--wasm-max-mem-pages=2048"]);

const room = (side) =>
  linkTo(`${".".repeat(side)}\n`.repeat(side), `from=0,0&to=${side - 1},${side - 1}`);

test("a long search shows its best route and bound, and Stop keeps them", async (visitor) => {
  const maze = command("generate random --size 150x150 --seed 1");
  await visitor.begin(linkTo(maze, "ask=longest&time-limit=0"));
  await visitor.reads(/best so far [\d,]+ moves; none has more than/, { isBusy: true });
  await visitor.press("Stop");
  await visitor.reads(/^Undecided/);
  const { status, limit, moves, at_most, route } = await visitor.json();
  assert.deepEqual([status, limit, moves < at_most], ["undecided", "cancelled", true]);
  assert.match(command(`check --moves ${moves} --route ${route}`, maze), /^Valid/);

  await visitor.press("Search again");
  await visitor.reads(/^Searching/, { isBusy: true });
  await visitor.choose("Shortest");
  assert.equal(await visitor.reads(/^Shortest/), command("shortest", maze).split("\n")[0]);
});

test("the time limit and the memory limit name their controls", async (visitor) => {
  await visitor.open(`${room(15)}&ask=count&time-limit=0.05`, /^Undecided.*“Time limit”/);
  await visitor.open(`${room(15)}&ask=count&memory-limit=1`, /^Undecided.*“Memory limit”/);
});

test("a browser that runs out of memory is undecided, and goes on working", async (visitor) => {
  await visitor.open(`${room(19)}&ask=count&time-limit=0&memory-limit=4000`, /^Undecided.*memory/);
  await visitor.choose("Shortest");
  await visitor.reads(/36 moves/);
});
