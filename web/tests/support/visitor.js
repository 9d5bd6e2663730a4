// Someone at the page. They use what is on the screen, and nothing inside the program.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { after, before, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { openSite } from "./site.js";

/** In milliseconds. It only ends a test that would otherwise hang. */
const PATIENCE = 60_000;

export const linkTo = (maze, rest) => `#maze=${encodeURIComponent(maze)}&${rest}`;

export class Visitor {
  /** Uncaught errors, alerts, and requests for anything but the site's own files. */
  faults = [];

  static async arrive(site, options = {}) {
    const context = await site.browser.newContext({
      viewport: { width: 1280, height: 800 },
      ...options,
    });
    context.setDefaultTimeout(PATIENCE);
    const visitor = Object.assign(new Visitor(), { site, context, page: await context.newPage() });
    const own = [site.url, `blob:${new URL(site.url).origin}`];
    context.on("request", (request) => {
      if (!own.some((it) => request.url().startsWith(it))) visitor.faults.push(request.url());
    });
    context.on("weberror", (error) => visitor.faults.push(error.error().stack));
    context.on("dialog", (alert) => visitor.faults.push(alert.message()));
    return visitor;
  }

  /** Follows a link as if in a new tab, and gives the first settled sentence. */
  async open(hash = "", expected = /./) {
    await this.begin(hash);
    return this.reads(expected);
  }

  async begin(hash) {
    await this.page.goto("about:blank");
    await this.page.goto(this.site.url + hash);
  }

  /** Waits until the status says this, by default with no search running. */
  async reads(expected, { isBusy = false } = {}) {
    const status = this.page.getByRole("status", { includeHidden: true });
    const look = (it) => ({ text: it.textContent, busy: it.ariaBusy === "true" });
    for (const end = Date.now() + PATIENCE; ; await sleep(10)) {
      const { text, busy } = await status.evaluate(look);
      if (busy === isBusy && expected.test(text)) return text;
      assert.ok(Date.now() < end, `the status is ${JSON.stringify(text)}, and not ${expected}`);
    }
  }

  press(name) {
    return this.page.getByRole("button", { name, exact: true }).click();
  }

  choose(name) {
    return this.page.getByRole("radio", { name, exact: true }).check();
  }

  tick(name) {
    return this.page.getByRole("checkbox", { name, exact: true }).check();
  }

  unfold(title) {
    return this.page.locator("details:not([open]) > summary", { hasText: title }).click();
  }

  async type(label, text) {
    const field = this.page.getByLabel(label, { exact: true }).filter({ visible: true }).last();
    await field.fill(text);
    await field.blur();
  }

  async keys(...keys) {
    await this.page.getByRole("application").focus();
    for (const key of keys) await this.page.keyboard.press(key);
  }

  /** `files` are paths, or `{ name, mimeType, buffer }`. */
  async pick(...files) {
    await this.press("Open");
    await this.page.getByLabel("Pick a file").setInputFiles(files);
  }

  paste(text) {
    return this.page.evaluate((text) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", text);
      document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    }, text);
  }

  drop(name, text) {
    return this.page.evaluate(
      (file) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([file.text], file.name));
        document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
      },
      { name, text },
    );
  }

  async download(label) {
    await this.press("Download");
    const arriving = this.page.waitForEvent("download");
    await this.page.getByRole("button", { name: label }).click();
    const bytes = await readFile(await (await arriving).path());
    await this.press("Close");
    return bytes;
  }

  async maze() {
    return `${await this.download("Maze as text")}`;
  }

  async json() {
    return JSON.parse(await this.download("as JSON"));
  }

  /** The fragment of the link to share. */
  async share() {
    await this.press("Share");
    const box = await this.page.getByRole("textbox", { name: "Link" }).elementHandle();
    await this.page.waitForFunction((it) => it.value, box);
    const { hash } = new URL(await box.inputValue());
    await this.press("Close");
    return hash;
  }

  /** From a row and a column to a point of the window, for a board of this size that is in full view. */
  async places(rows, cols) {
    const { x, y, width, height } = await this.page.getByRole("application").evaluate(paintedBox);
    return ([row, col]) => ({
      x: x + ((col + 0.5) * width) / cols,
      y: y + ((row + 0.5) * height) / rows,
    });
  }

  async drag(first, ...others) {
    await this.page.mouse.move(first.x, first.y);
    await this.page.mouse.down();
    for (const { x, y } of others) await this.page.mouse.move(x, y, { steps: 2 });
    await this.page.mouse.up();
  }

  /** The canvas at a point of the window, as `#rrggbb`. */
  colourAt(point) {
    return this.page.getByRole("application").evaluate(async (canvas, { x, y }) => {
      await new Promise(requestAnimationFrame);
      const { left, top } = canvas.getBoundingClientRect();
      const [across, down] = [x - left, y - top].map((it) => it * devicePixelRatio);
      const pixel = canvas.getContext("2d").getImageData(across, down, 1, 1).data.slice(0, 3);
      return `#${Array.from(pixel, (it) => it.toString(16).padStart(2, "0")).join("")}`;
    }, point);
  }
}

/** Runs in the page. The canvas is clear outside the board. */
async function paintedBox(canvas) {
  for (let frames = 0; frames < 2; frames++) await new Promise(requestAnimationFrame);
  const { width, height } = canvas;
  const painted = (...line) => {
    const pixels = new Uint32Array(canvas.getContext("2d").getImageData(...line).data.buffer);
    const ends = [pixels.findIndex(Boolean), pixels.findLastIndex(Boolean) + 1];
    return ends.map((it) => it / devicePixelRatio);
  };
  const [left, right] = painted(0, height >> 1, width, 1);
  const [top, bottom] = painted(width >> 1, 0, 1, height);
  const { x, y } = canvas.getBoundingClientRect();
  return { x: x + left, y: y + top, width: right - left, height: bottom - top };
}

/** Gives a `test` whose body gets a visitor, and which fails on any of their `faults`. */
export function visits(browserFlags) {
  let site;
  before(async () => (site = await openSite(browserFlags)));
  after(() => site?.close());
  return (name, body, options) =>
    test(name, async () => {
      const visitor = await Visitor.arrive(site, options);
      try {
        await body(visitor);
        assert.deepEqual(visitor.faults, []);
      } finally {
        await visitor.context.close();
      }
    });
}
