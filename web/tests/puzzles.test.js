// Numbrix and Zip: typed in, played, checked, generated and printed.

import assert from "node:assert/strict";
import { command, drawn, example } from "./support/command.js";
import { linkTo, visits } from "./support/visitor.js";

const test = visits();

test("a puzzle gets the command's answer", async (visitor) => {
  for (const [kind, text] of [
    ["numbrix", example("numbrix.txt")],
    ["numbrix", "1 0 0\n0 0 0\n"],
    ["zip", "1 2 .\n. . .\n. . .\n"],
  ]) {
    const words = `puzzle ${kind} --threads 1`;
    assert.equal(
      await visitor.open(linkTo(text, `ask=${kind}`)),
      command(words, text).split("\n")[0],
    );
    assert.deepEqual(await visitor.json(), JSON.parse(command(`${words} --json`, text)));
  }
});

test("typing clues", async (visitor) => {
  await visitor.open(linkTo("1 0 0\n0 0 0\n", "ask=numbrix"), /two or more solutions/);
  await visitor.keys("ArrowDown", "1");
  await visitor.reads(/\b1\b.* (twice|repeat|already)/);
  await visitor.keys("Delete", "6");
  await visitor.reads(/unique solution/);
  assert.equal(`${await visitor.download("Puzzle as text")}`, "1 0 0\n6 0 0\n");
});

test("playing a Numbrix", async (visitor) => {
  await visitor.open(linkTo("1 0 0\n6 0 0\n", "ask=numbrix&play"));
  await visitor.keys("ArrowRight", "3");
  await visitor.press("Check");
  await visitor.reads(/^Not yet: 1 cell wrong/);
  await visitor.keys("Delete", "2");
  await visitor.press("Check");
  await visitor.reads(/^Right so far, with 3 cells to go/);
  await visitor.drag(
    ...[
      [0, 1],
      [0, 2],
      [1, 2],
      [1, 1],
    ].map(await visitor.places(2, 3)),
  );
  await visitor.reads(/^Solved/);
});

test("playing a Zip that has several solutions", async (visitor) => {
  const play = async (text, cells, expected) => {
    await visitor.open(linkTo(text, "ask=zip&play"));
    await visitor.drag(...cells.map(await visitor.places(3, 3)));
    await visitor.press("Check");
    await visitor.reads(expected);
  };
  const corners = "1 . .\n. . .\n. . 2\n";
  await play(
    corners,
    [
      [0, 0],
      [0, 2],
      [1, 2],
    ],
    /^Right so far/,
  );
  await play(
    corners,
    [
      [0, 0],
      [0, 1],
      [1, 1],
    ],
    /^Not yet/,
  );
  await play(
    corners,
    [
      [0, 0],
      [2, 0],
      [2, 1],
      [0, 1],
      [0, 2],
      [2, 2],
    ],
    /^Solved/,
  );
});

test("a new puzzle is the command's, and prints with its solution on another page", async (visitor) => {
  await visitor.open();
  await visitor.choose("Puzzle");
  await visitor.reads(/6x6 Numbrix/);
  await visitor.press("Make a puzzle");
  await visitor.type("Seed", "3");
  await visitor.press("Generate");
  await visitor.reads(/7x7 Numbrix has a unique solution/);
  const order = "generate numbrix --size 7x7 --seed 3";
  const text = command(order);
  assert.equal(`${await visitor.download("Puzzle as text")}`, text);

  // The browser's own dialog would hold up the PDF below.
  await visitor.page.evaluate(() => void (window.print = () => (window.wasPrinted = true)));
  await visitor.press("Print");
  await visitor.page.waitForFunction(() => window.wasPrinted);
  const sheets = visitor.page.locator("#sheets section");
  const shapes = (svg) => svg.match(/ d="[^"]*"/g);
  const expected = [drawn(order), drawn("puzzle numbrix", text)];
  for (const [at, svg] of expected.entries()) {
    assert.deepEqual(shapes(await sheets.nth(at).innerHTML()), shapes(`${svg}`));
  }
  const pdf = (await visitor.page.pdf()).toString("latin1");
  assert.equal(pdf.match(/\/Type\s*\/Page\b/g).length, 2);
});
