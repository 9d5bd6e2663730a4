// Links are stored data: each that a release wrote or took must go on opening.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { deflateSync } from "node:zlib";
import { asKeys, command, example } from "./support/command.js";
import { linkTo, visits } from "./support/visitor.js";

const test = visits();

// Entries are only ever added. Each has a link, and what stays the same between releases.
const STORED = JSON.parse(readFileSync(new URL("stored-links.json", import.meta.url), "utf8"));

test("stored links open whole", async (visitor) => {
  for (const { link, files, facts } of STORED) {
    await visitor.open(link);
    for (const [label, text] of Object.entries(files)) {
      assert.equal(`${await visitor.download(label)}`, text, link);
    }
    if (!facts) continue;
    const answer = await visitor.json();
    assert.deepEqual(answer, { ...answer, ...facts }, link);
  }
});

test("a shared link carries the maze and the question", async (visitor) => {
  const large = command("generate braided --size 60x60 --thin --seed 1");
  for (const [maze, question] of [
    [example("garden.txt"), "exact --moves 74 --via 2,0 --seed 3"],
    [example("hills.csv"), "shortest --costs --diagonals corner --turn-cost 0.5"],
    [large, "shortest --from 3,3 --to any --visit 9,9"],
    [example("numbrix.txt"), "numbrix"],
    [example("tempter.in"), "tempter --case 4"],
  ]) {
    const sentence = await visitor.open(linkTo(maze, asKeys(question)));
    const [answer, link] = [await visitor.json(), await visitor.share()];
    assert.ok(link.length < 3000, `${link.length} characters`);
    assert.equal(await visitor.open(link), sentence);
    assert.deepEqual(await visitor.json(), answer);
  }
});

test("a link that is typed over the last one is opened", async (visitor) => {
  await visitor.open(linkTo("S.D", "ask=shortest"), /2 moves/);
  await visitor.page.goto(visitor.site.url + linkTo("S..D", "ask=shortest"));
  await visitor.reads(/3 moves/);
  await visitor.page.goBack();
  await visitor.reads(/2 moves/);
});

const boardLink = (...bytes) =>
  `#board=${deflateSync(Buffer.from(bytes)).toString("base64url")}&ask=shortest&from=0,0&to=0,1`;

test("a damaged link gets a message, and the page goes on", async (visitor) => {
  const whole = boardLink(1, 0, 0, 0, 2, 0, 0, 0, 0, 0);
  await visitor.open(whole, /1 move/);
  for (const [link, message] of [
    [whole.replace(/...&/, "&"), /cut short or changed/],
    [boardLink(255, 255, 255, 255, 255, 255, 255, 255, 0), /no board/],
    [boardLink(1, 0, 0, 0, 2, 0, 0, 0, 0, 9), /no board/],
    [`${whole}&via=5,5`, /5,5 is off the 1x2 grid/],
    ["#maze=S.D%0&ask=shortest", /% without its two digits/],
    ["#maze=S.D&ask=exa", /no question “exa”/],
    ["#maze=S.D&ask=exact&moves=-1", /moves should be a whole number/],
    ["#maze=S.D&ask=exact&moves=2&moves=4", /moves twice/],
    ["#maze=S.D&ask=shortest&v=2", /later release/],
    ["#ask=shortest", /no maze/],
  ]) {
    assert.match(await visitor.open(link, /^Cannot open this link: /), message);
  }
  await visitor.press("Show an example");
  await visitor.reads(/^Shortest route/);
});

test("no change to a link is a fault of the page", async (visitor) => {
  let seed = 1;
  const below = (count) => (seed = (seed * 48271) % 2147483647) % count;
  const pieces = ["", "%", "&", "=", "9", "99999999999", ",", "@", "%00", "%FF", "-", "any"];
  await visitor.open();
  for (let round = 0; round < 60; round++) {
    const { link } = STORED[below(STORED.length)];
    const at = 1 + below(link.length);
    const changed = link.slice(0, at) + pieces[below(pieces.length)] + link.slice(at + below(3));
    await visitor.page.goto(`${visitor.site.url}${changed}&time-limit=0.${round + 10}`);
    assert.doesNotMatch(await visitor.reads(/./), /internal error|Error|undefined|NaN/, changed);
  }
});
