// Files in and out.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { command, drawn, example } from "./support/command.js";
import { DIST } from "./support/site.js";
import { linkTo, visits } from "./support/visitor.js";

const test = visits();

const file = (name, content) => ({ name, mimeType: "", buffer: Buffer.from(content) });

function npy(rows) {
  const shape = `(${rows.length}, ${rows[0].length})`;
  const header = `{'descr': '|u1', 'fortran_order': False, 'shape': ${shape}, }`.padEnd(117);
  return [...Buffer.from(`\x93NUMPY\x01\x00\x76\x00${header}\n`, "latin1"), ...rows.flat()];
}

async function opens(visitor, name, ...files) {
  await visitor.pick(...files);
  await visitor.page.getByRole("heading", { name: `Read from ${name}` }).waitFor();
  await visitor.reads(/./);
}

test("a file shows the maze that the command reads", async (visitor) => {
  await visitor.open();
  for (const [name, content] of [
    ["courtyard.txt", example("courtyard.txt")],
    ["level.json", example("level.json")],
    ["garden.png", drawn("shortest", example("garden.txt"), "png")],
    ["garden.svg", drawn("shortest", example("garden.txt"))],
  ]) {
    await opens(visitor, name, file(name, content));
    assert.equal(await visitor.maze(), command("show", content), name);
  }
  const array = npy([
    [0, 1, 0],
    [0, 0, 0],
  ]);
  await opens(visitor, "a.npy", file("a.npy", array));
  assert.equal(await visitor.maze(), "S#.\n..D\n");
  assert.match(
    await visitor.page.getByRole("list", { name: "Notes" }).innerText(),
    /No ends are marked/,
  );
});

test("a visit takes under 1.5 MB compressed, with the decoders left until needed", async (visitor) => {
  const fetched = new Set();
  visitor.context.on("request", (it) => fetched.add(it.url().slice(visitor.site.url.length)));
  await visitor.open(linkTo("S.D", "ask=shortest"));
  const size = (name) => gzipSync(readFileSync(join(DIST, name || "index.html"))).length;
  const bytes = [...fetched].reduce((sum, name) => sum + size(name), 0);
  assert.equal([...fetched].filter((name) => name.endsWith(".wasm")).length, 1);
  assert.ok(bytes < 1_500_000, `${bytes} bytes`);

  await visitor.context.route("**/*.wasm", (request) => request.abort(), { times: 1 });
  const picture = file("a.png", drawn("show", "S.#\n..D", "png"));
  await visitor.pick(picture);
  await visitor.reads(/could not be loaded/);
  await opens(visitor, "a.png", picture);
});

test("a ROS map asks for its picture", async (visitor) => {
  const yaml = file(
    "map.yaml",
    "image: map.pgm\nresolution: 0.05\nnegate: 0\nfree_thresh: 0.2\noccupied_thresh: 0.65\n",
  );
  const picture = file("map.pgm", "P2 3 2 255\n254 0 254\n254 254 254\n");
  await visitor.open();
  await visitor.pick(yaml);
  await visitor.reads(/needs its picture, map\.pgm/);
  await opens(visitor, "map.yaml", picture, yaml);
  assert.match(await visitor.maze(), /^.#.\n\.\..\n$/);
});

test("pasting and dropping", async (visitor) => {
  await visitor.open();
  await visitor.paste("S\t#\tD\r\n.\t.\t.\r\n");
  await visitor.reads(/to 0,2: 4 moves/);
  await visitor.drop("level.txt", "S.\n#.\nD.\n");
  await visitor.reads(/to 2,0: 4 moves/);
});

test("a refusal has its cause, and the controls that settle it", async (visitor) => {
  await visitor.open();
  await visitor.paste("aqqw\nwwqw\nqqqw\nqwww\nqqqz\nkkkk");
  await visitor.reads(/^Cannot read the pasted text: /);
  await visitor.type("Wall symbols", "w k");
  await visitor.type("Start symbol", "a");
  await visitor.type("Goal symbol", "z");
  await visitor.press("Read again");
  await visitor.reads(/from 0,0 to 4,3: 11 moves/);
});

test("a bad file leaves the maze as it was", async (visitor) => {
  const sentence = await visitor.open(linkTo("S.\n.D", "ask=shortest"));
  const cutShort = Buffer.from("\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "latin1");
  const noise = Array.from({ length: 3000 }, (_, at) => (at * at * 31) % 251);
  for (const [name, content] of [
    ["cut.png", cutShort],
    ["empty.txt", ""],
    ["noise.bin", noise],
  ]) {
    await visitor.pick(file(name, content));
    await visitor.reads(new RegExp(`^Cannot read ${name}: .`));
    await visitor.press("Go back");
    assert.equal(await visitor.reads(/^Shortest/), sentence);
  }
});

test("text from a file or a link stays text", async (visitor) => {
  const markup = "<img src=x onerror=alert(1)>";
  await visitor.open();
  await visitor.pick(file(`${markup}.txt`, `{"maze": ${markup}`));
  await visitor.reads(/^Cannot read <img src=x onerror=alert\(1\)>\.txt/);
  assert.equal(await visitor.page.locator("img[src=x]").count(), 0);
  await visitor.open(linkTo("S.D", `ask=${encodeURIComponent(markup)}`), /<img src=x onerror/);
  assert.equal(await visitor.page.locator("img[src=x]").count(), 0);
});

test("a downloaded picture reads back as the maze", async (visitor) => {
  for (const name of ["garden.txt", "courtyard.txt"]) {
    await visitor.open(linkTo(example(name), "ask=shortest"));
    for (const format of ["SVG", "PNG"]) {
      const picture = await visitor.download(`Picture as ${format}`);
      assert.equal(command("show", picture), command("show", example(name)), `${name} ${format}`);
    }
  }
});
