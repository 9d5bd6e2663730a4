// Drawing by mouse, keyboard and touch. The answer follows each edit.

import assert from "node:assert/strict";
import { linkTo, visits } from "./support/visitor.js";

const test = visits();

const ROOM = linkTo("S....\n.....\n....D\n", "ask=shortest");
const [ROUTE, FLOOR, DARK_FLOOR] = ["#1673e6", "#ffffff", "#171d2a"];

test("a drag draws walls, and is undone as one", async (visitor) => {
  await visitor.open(ROOM, /6 moves/);
  const at = await visitor.places(3, 5);
  await visitor.drag(at([0, 1]), at([1, 1]));
  await visitor.drag(at([2, 3]), at([1, 3]));
  await visitor.reads(/10 moves/);
  assert.equal(await visitor.maze(), "S#...\n.#.#.\n...#D\n");
  assert.equal(await visitor.colourAt(at([1, 2])), ROUTE);
  await visitor.drag(at([1, 2]));
  await visitor.reads(/^No route/);
  assert.equal(await visitor.colourAt(at([2, 1])), FLOOR);
  await visitor.press("Undo");
  await visitor.press("Undo");
  await visitor.reads(/6 moves/);
  await visitor.press("Redo");
  await visitor.reads(/10 moves/);
  await visitor.press("Erase");
  await visitor.drag(at([0, 1]));
  await visitor.reads(/6 moves/);
});

test("ends are dragged, waypoints placed and costs painted", async (visitor) => {
  await visitor.open(ROOM);
  let at = await visitor.places(3, 5);
  await visitor.drag(at([2, 4]), at([0, 4]));
  await visitor.reads(/from 0,0 to 0,4: 4 moves/);
  await visitor.press("Waypoint");
  await visitor.drag(at([2, 2]));
  await visitor.reads(/via 2,2: 8 moves/);
  await visitor.press("Remove waypoint 1");
  await visitor.press("Cost");
  await visitor.type("Cost to paint", "2.5");
  at = await visitor.places(3, 5);
  await visitor.drag(at([0, 2]));
  await visitor.reads(/^Cheapest .* cost 5\.5,/);
});

test("thin walls", async (visitor) => {
  await visitor.open(ROOM);
  const at = await visitor.places(3, 5);
  await visitor.press("Line");
  await visitor.drag(at([0, 1.5]), at([2, 1.5]));
  await visitor.reads(/^No route/);
  await visitor.drag(at([1, 1.5]));
  await visitor.reads(/6 moves/);
  assert.match(await visitor.maze(), /^\+-.*\n\| S {5}\| .*\n.*\n\| {19}\|\n/);
});

test("the keyboard alone", async (visitor) => {
  await visitor.open(ROOM);
  await visitor.keys("ArrowRight", "Space", "Shift+ArrowDown", "Shift+ArrowDown");
  await visitor.reads(/^No route/);
  await visitor.keys("Control+z", "d", "ArrowRight", "ArrowUp", "ArrowUp", "Enter");
  await visitor.reads(/to 0,2: 6 moves/);
  assert.equal(await visitor.maze(), "S#D..\n.#...\n.....\n");
});

test("resizing keeps the walls, and refuses what the page cannot hold", async (visitor) => {
  await visitor.open(linkTo("S#.\n..D", "ask=shortest"));
  await visitor.unfold("Size");
  await visitor.type("Columns", "5");
  await visitor.reads(/to 1,4/);
  await visitor.type("Rows", "99999999");
  await visitor.page.getByRole("alert").getByText("holds up to").waitFor();
  assert.equal(await visitor.maze(), "S#...\n....D\n");
});

test("zooming and panning move the board under the pointer", async (visitor) => {
  await visitor.open(ROOM);
  const at = await visitor.places(3, 5);
  await visitor.press("Pan");
  await visitor.drag(at([1, 2]), at([1, 3]));
  await visitor.press("Wall");
  await visitor.drag(at([1, 3]));
  assert.equal(await visitor.maze(), "S....\n..#..\n....D\n");
  await visitor.press("Fit to view");
  await visitor.press("Zoom out");
  const small = await visitor.places(3, 5);
  assert.ok(small([0, 0]).x > at([0, 0]).x + 20);
  await visitor.drag(small([0, 4]));
  assert.equal(await visitor.maze(), "S...#\n..#..\n....D\n");
});

test("a reload loses nothing, not even the way back", async (visitor) => {
  await visitor.open(ROOM);
  await visitor.drag((await visitor.places(3, 5))([1, 1]));
  await visitor.choose("Exact");
  await visitor.type("Moves", "12");
  const sentence = await visitor.reads(/12 moves/);
  await visitor.page.reload();
  assert.equal(await visitor.reads(/12 moves/), sentence);
  assert.equal(await visitor.maze(), "S....\n.#...\n....D\n");
  await visitor.press("Undo");
  assert.equal(await visitor.maze(), "S....\n.....\n....D\n");
});

const PHONE = { viewport: { width: 360, height: 680 }, hasTouch: true, isMobile: true };

test(
  "a phone in the dark: one screen, and a finger draws",
  async (visitor) => {
    const { page } = visitor;
    await visitor.open(ROOM);
    const at = await visitor.places(3, 5);
    assert.ok(at([0, 4]).x - at([0, 0]).x > 240, "the maze fills the width");
    const status = await page.getByRole("status").boundingBox();
    assert.ok(status.y + status.height <= PHONE.viewport.height, "the answer is in sight");
    assert.equal(await visitor.colourAt(at([0.3, 4.3])), DARK_FLOOR);
    for (const row of [0, 1, 2]) await page.touchscreen.tap(at([row, 2]).x, at([row, 2]).y);
    await visitor.reads(/^No route/);
    for (const tab of ["Puzzle", "Judge", "Maze"]) {
      await visitor.choose(tab);
      await visitor.reads(/./);
      const width = await page.evaluate(() => document.documentElement.scrollWidth);
      assert.equal(width, PHONE.viewport.width, tab);
    }
  },
  { ...PHONE, colorScheme: "dark", deviceScaleFactor: 2 },
);
