// Every question gets the command's answer, in the command's words.

import assert from "node:assert/strict";
import { asKeys, command, example } from "./support/command.js";
import { linkTo, visits } from "./support/visitor.js";

const test = visits();

const ROOM = "S....\n.#...\n.....\n....D\n";
const QUESTIONS = [
  [example("garden.txt"), ["shortest", "exact --moves 44", "exact --moves 45", "exact --moves 46"]],
  [example("garden.txt"), ["exact --moves 18446744073709551615", "lengths", "count --moves 74"]],
  [example("boulders.txt"), ["longest"]],
  [example("courtyard.txt"), ["shortest", "longest", "shortest --diagonals corner"]],
  [ROOM, ["shortest --via 3,0 --via 0,2@7", "longest --loop --visit 3,4", "lengths --to any"]],
  [ROOM, ["shortest --cover --from any --to any", "shortest --cover --loop"]],
  [ROOM, ["check --route RRRRDDD", "check --route RD", "shortest --closest --to 1,1"]],
  [example("hills.csv"), ["shortest --costs --turn-cost 0.5", "shortest --costs --fewest-turns"]],
  ["S~~D\n.##.\n....\n", ["shortest --terrain ~=5 --diagonals always --diagonal-cost 1.5"]],
  ["S#D\n", ["shortest", "longest"]],
];

test("sentences and JSON", async (visitor) => {
  for (const [maze, questions] of QUESTIONS) {
    for (const question of questions) {
      const words = /^check/.test(question) ? question : `${question} --threads 1`;
      const [sentence] = command(words, maze).split("\n");
      const escaped = asKeys(question).replace("~=", "~%3D");
      assert.equal(await visitor.open(linkTo(maze, escaped)), sentence, question);
      assert.deepEqual(
        await visitor.json(),
        JSON.parse(command(`${words} --json`, maze)),
        question,
      );
    }
  }
});

test("it opens on a solved example, and every example has an answer", async (visitor) => {
  await visitor.open("", /^Shortest route/);
  assert.deepEqual(
    await visitor.json(),
    JSON.parse(command("shortest --json", await visitor.maze())),
  );
  const gallery = {
    Garden: /^Lengths from/,
    Boulders: /^Longest route/,
    "Empty room": /^575780564 routes/,
    Hills: /^Cheapest route/,
    "Key and chest": /^Shortest route .* via 8,2/,
    Lawn: /back to 0,0/,
    "Floor plan": /^Distances/,
    Numbrix: /Numbrix has a unique solution/,
    Zip: /Zip has a unique solution/,
    "Tempter of the Bone": /^Case 1: /,
  };
  for (const [title, sentence] of Object.entries(gallery)) {
    await visitor.press("Examples");
    await visitor.page.getByRole("dialog").getByText(title, { exact: true }).click();
    await visitor.reads(sentence);
  }
});

test("the controls ask what the flags do", async (visitor) => {
  await visitor.open(linkTo(ROOM, "ask=shortest"));
  await visitor.choose("Exact");
  await visitor.type("Moves", "8");
  await visitor.reads(/^No route of 8 moves .* odd number of moves/);
  await visitor.unfold("Ends and rules");
  await visitor.tick("Loop back to the start");
  await visitor.reads(/8 moves/);
  const expected = command("exact --moves 8 --loop --json --threads 1", ROOM);
  assert.deepEqual(await visitor.json(), JSON.parse(expected));
});

test("costs with a question that takes none are refused by name", async (visitor) => {
  await visitor.open(
    linkTo(ROOM, "ask=longest&diagonals=clear"),
    /cannot be asked with “Diagonals”/,
  );
  await visitor.press("Use plain moves");
  await visitor.reads(/^Longest route/);
});

test("picking a length in the strip shows such a route", async (visitor) => {
  const garden = example("garden.txt");
  await visitor.open(linkTo(garden, "ask=lengths"));
  await visitor.press("42 moves: impossible");
  await visitor.reads(/\nNo route of 42 moves/);
  await visitor.press("58 moves: possible");
  await visitor.reads(/\n.* 58 moves/);
  const route = `${await visitor.download("Route as text")}`.trim();
  assert.match(command(`check --moves 58 --route ${route}`, garden), /^Valid/);
});

test("counts are a chart", async (visitor) => {
  await visitor.open(linkTo("S..\n...\n..D", "ask=count"), /^12 routes/);
  await visitor.press("8 moves: 2 routes");
  await visitor.reads(/\n.* 8 moves/);
  assert.deepEqual((await visitor.json()).by_length, { 4: "6", 6: "4", 8: "2" });
});

test("distances", async (visitor) => {
  const question = "distances --costs --from 0,0 --from 4,7";
  await visitor.open(linkTo(example("hills.csv"), asKeys(question)));
  const table = await visitor.download("Distances as CSV");
  assert.equal(`${table}`, command(question, example("hills.csv")));
});

test("a list and a sample, route by route", async (visitor) => {
  for (const question of ["list --moves 9 --routes 3", "sample --routes 3 --seed 5"]) {
    await visitor.open(linkTo(ROOM, asKeys(question)));
    let routes = `${await visitor.download("Route as text")}`;
    for (const number of [2, 3]) {
      await visitor.press("Next route");
      await visitor.page.getByText(`Route ${number} of 3`).waitFor();
      routes += await visitor.download("Route as text");
    }
    assert.equal(routes, command(`${question} --threads 1`, ROOM));
  }
});

test("a judge's input, case by case", async (visitor) => {
  const input = example("tempter.in");
  await visitor.open();
  await visitor.paste(input);
  const lines = command("judge tempter", input);
  for (const [at, line] of lines.trim().split("\n").entries()) {
    if (at > 0) await visitor.press("Next case");
    await visitor.reads(new RegExp(`^Case ${at + 1}: ${line}\\.`));
  }
  assert.equal(`${await visitor.download("Output as text")}`, lines);
  await visitor.type("Judge’s input", example("labyrinth.in"));
  await visitor.reads(/^Case 1: 13\./);
});

test("a seed generates the command's bytes", async (visitor) => {
  await visitor.open();
  for (const [label, kind] of [
    ["Braided", "braided"],
    ["Rooms", "rooms"],
    ["Scattered", "random"],
  ]) {
    await visitor.press("New");
    await visitor.choose(label);
    await visitor.type("Seed", "7");
    await visitor.press("Generate");
    await visitor.page.getByRole("dialog").waitFor({ state: "hidden" });
    assert.equal(await visitor.maze(), command(`generate ${kind} --size 21x31 --seed 7`));
  }
});
