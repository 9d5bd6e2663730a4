/** Mouse, pen and touch on the canvas. One pointer uses the tool; two fingers pan and zoom. */

import { batch, signal } from "@preact/signals";
import { type Point, onBoard } from "../canvas/camera";
import { LEAST_MARK_RADIUS } from "../canvas/marks";
import type { Cell } from "../model/board";
import { abandon, workspace } from "../state/store";
import { beginStroke, tool, viewport } from "./current";
import { markNear } from "./maze";
import { type Stroke, cellUnder, pointsBetween } from "./stroke";

/** In CSS pixels: a finger is less exact than a mouse. */
const FINGER_REACH = 16;
/** The zoom for a pixel of the wheel, as a logarithm. A pinch on a touchpad comes in smaller steps. */
const [WHEEL_RATE, PINCH_RATE] = [0.002, 0.01];

/** The cell under the mouse. */
export const hovered = signal<Cell | null>(null);

/** `onTap` hears of a finger that was lifted from the cell that it pressed. */
export function attachPointer(canvas: HTMLCanvasElement, onTap: () => void): void {
  const pointers = new Map<number, Point>();
  let drawing: { stroke: Stroke; gesture: object; first: Point; last: Point } | null = null;

  const pointOf = (event: MouseEvent): Point => {
    const { left, top } = canvas.getBoundingClientRect();
    return { x: event.clientX - left, y: event.clientY - top };
  };
  const reachOf = (event: PointerEvent) => {
    const pixels = event.pointerType === "touch" ? FINGER_REACH : LEAST_MARK_RADIUS;
    return Math.max(0.45, pixels / viewport.camera.value.scale);
  };

  canvas.onpointerdown = (event) => {
    canvas.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, pointOf(event));
    if (drawing) abandon(drawing.gesture);
    drawing = null;
    if (pointers.size > 1 || event.button !== 0) return;
    const [point, gesture] = [onBoard(viewport.camera.value, pointOf(event)), {}];
    batch(() => {
      const stroke = beginStroke({ point, gesture, reach: reachOf(event), shift: event.shiftKey });
      stroke?.(point);
      drawing = stroke && { stroke, gesture, first: point, last: point };
    });
  };

  canvas.onpointermove = (event) => {
    const [from, to] = [pointers.get(event.pointerId), pointOf(event)];
    const point = onBoard(viewport.camera.value, to);
    if (event.pointerType === "mouse") hovered.value = cellUnder(point);
    if (!from) {
      const isOnMark = workspace.peek().mode === "maze" && markNear(point, reachOf(event));
      const isGrabbing = tool.value === "pan" || (isOnMark && tool.value !== "erase");
      canvas.style.cursor = isGrabbing ? "grab" : "crosshair";
      return;
    }
    pointers.set(event.pointerId, to);
    const other = [...pointers].find(([id]) => id !== event.pointerId)?.[1];
    if (drawing) {
      const { stroke, last } = drawing;
      batch(() => pointsBetween(last, point).forEach(stroke));
      drawing.last = point;
    } else if (other) {
      const middle = ({ x, y }: Point) => ({ x: (x + other.x) / 2, y: (y + other.y) / 2 });
      const span = ({ x, y }: Point) => Math.max(Math.hypot(x - other.x, y - other.y), 1);
      viewport.move(middle(from), middle(to), span(to) / span(from));
    } else viewport.move(from, to);
  };

  let isTap = false;
  canvas.onpointerup = canvas.onpointercancel = (event) => {
    const stayed = drawing && cellUnder(drawing.first).join() === cellUnder(drawing.last).join();
    isTap = event.pointerType === "touch" && stayed === true;
    pointers.delete(event.pointerId);
    drawing = null;
  };
  // The click comes after the browser has given the canvas the focus.
  canvas.onclick = () => {
    if (isTap) onTap();
  };
  canvas.onpointerleave = () => (hovered.value = null);
  canvas.oncontextmenu = (event) => event.preventDefault();
  canvas.onwheel = (event) => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 32);
    const rate = event.ctrlKey && Math.abs(pixels) < 50 ? PINCH_RATE : WHEEL_RATE;
    viewport.zoom(Math.exp(-pixels * rate), pointOf(event));
  };
}
