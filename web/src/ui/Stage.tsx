/** The canvas, with what floats over it. */

import { computed, effect } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { heatOf } from "../canvas/heat";
import { Painter } from "../canvas/painter";
import { DARK, LIGHT } from "../canvas/palette";
import type { Scene } from "../canvas/scene";
import {
  type Cell,
  canStep,
  contains,
  hasThinWalls,
  indexOf,
  isOpen,
  isSame,
} from "../model/board";
import { brief, cellText } from "../model/text";
import { scene } from "../state/scene";
import { cursor, isDark, opening, trouble } from "../state/screen";
import { tool, viewport } from "../tools/current";
import { ZOOM_STEP, cursorOn, onCanvasKey } from "../tools/keyboard";
import { attachPointer, hovered } from "../tools/pointer";
import { NUMBER_FIELD } from "./Toolbar";
import { IconButton } from "./controls";

export const palette = computed(() => (isDark.value ? DARK : LIGHT));

function attach(canvas: HTMLCanvasElement): () => void {
  attachPointer(canvas, () => document.getElementById(NUMBER_FIELD)?.focus());
  const observer = new ResizeObserver(() => {
    const { width, height } = canvas.getBoundingClientRect();
    viewport.size.value = { width, height };
  });
  observer.observe(canvas);
  const painter = new Painter(canvas);
  let frame = 0;
  const stop = effect(() => {
    const [shown, colours, camera] = [scene.value, palette.value, viewport.camera.value];
    const { width, height } = viewport.size.value;
    cancelAnimationFrame(frame);
    frame = requestAnimationFrame(() => painter.paint(shown, colours, camera, width, height));
  });
  return () => {
    stop();
    observer.disconnect();
  };
}

export function Stage(): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => (canvas.current ? attach(canvas.current) : undefined), []);
  const isSetAside = trouble.value !== null || opening.value !== null;
  return (
    <div class="stage" data-aside={isSetAside}>
      <canvas
        ref={canvas}
        role="application"
        tabIndex={0}
        aria-label="Board. The arrow keys move the cursor, Space uses the tool, and Shift with an arrow draws."
        onKeyDown={onCanvasKey}
      />
      <Cursor />
      <Readout />
      <Legend />
      <div class="zoom">
        <IconButton icon="minus" label="Zoom out" onClick={() => viewport.zoom(1 / ZOOM_STEP)} />
        <IconButton icon="fit" label="Fit to view" onClick={() => viewport.fit()} />
        <IconButton icon="plus" label="Zoom in" onClick={() => viewport.zoom(ZOOM_STEP)} />
      </div>
    </div>
  );
}

/** It shows while the canvas has the keyboard, and in a puzzle once a cell is selected. */
function Cursor(): JSX.Element | null {
  const [shown, { x, y, scale }] = [scene.value, viewport.camera.value];
  if (!shown || tool.value === "pan") return null;
  const [row, col] = cursorOn(shown.board);
  const side = Math.max(scale, 10);
  const corner = (origin: number, cells: number) =>
    `${origin + (cells + 0.5) * scale - side / 2}px`;
  const style = {
    left: corner(x, col),
    top: corner(y, row),
    width: `${side}px`,
    height: `${side}px`,
  };
  return (
    <>
      <div
        class="cursor"
        data-selected={shown.puzzle !== null && cursor.value !== null}
        style={style}
      />
      <p class="unseen" aria-live="polite">
        {cursor.value && described(shown, [row, col], true)}
      </p>
    </>
  );
}

function Readout(): JSX.Element | null {
  const [shown, cell] = [scene.value, hovered.value];
  if (!shown) return null;
  const { board } = shown;
  const isOnBoard = cell && contains(board, cell);
  return (
    <p class="readout">
      {isOnBoard ? described(shown, cell, false) : `${board.rows} × ${board.cols}`}
    </p>
  );
}

function described(shown: Scene, cell: Cell, isSpoken: boolean): string {
  const { board, route, distances, puzzle } = shown;
  const [index, [row, col]] = [indexOf(board, cell), cell];
  if (!isOpen(board, cell)) return `${cellText(cell)} · wall`;
  const among = (cells: readonly Cell[]) => cells.findIndex((other) => isSame(other, cell)) + 1;
  const [via, move, distance] = [
    among(shown.via.map((it) => it.cell)),
    route.indexOf(index),
    distances?.[index],
  ];
  const sides = {
    above: [row - 1, col],
    right: [row, col + 1],
    below: [row + 1, col],
    left: [row, col - 1],
  } as const;
  const walled = Object.entries(sides).filter(
    ([, next]) => isOpen(board, next) && !canStep(board, cell, next),
  );
  return [
    cellText(cell),
    among(shown.starts) && "start",
    among(shown.goals) && "goal",
    via && `waypoint ${via}`,
    among(shown.visit) && "to visit",
    board.costs && `cost ${board.costs[index] ?? 1}`,
    distance !== undefined &&
      (distance < 0 ? "out of reach" : `distance ${Number(distance.toPrecision(8))}`),
    !puzzle && move > 0 && `move ${move}`,
    puzzle?.clues[index] && `clue ${puzzle.clues[index]}`,
    puzzle?.numbers[index] && `number ${puzzle.numbers[index]}`,
    isSpoken && among(shown.wrong) && "wrong",
    isSpoken && hasThinWalls(board) && walled.map(([side]) => `wall ${side}`).join(", "),
  ]
    .filter(Boolean)
    .join(" · ");
}

function Legend(): JSX.Element | null {
  const heat = scene.value && heatOf(scene.value);
  if (!heat) return null;
  const background = `linear-gradient(to right, ${palette.value.shades.join()})`;
  return (
    <p class="legend">
      {scene.value?.distances ? "Distance" : "Cost"} {brief(heat.least)}
      <span style={{ background }} />
      {brief(heat.most)}
    </p>
  );
}
