/** Paints scenes on one canvas. After a pan it moves the pixels, and paints only the new strips. */

import type { Camera } from "./camera";
import { Frame, type Rectangle } from "./frame";
import { paintBorder, paintFloor, paintRules, paintWalls } from "./ground";
import { heatOf } from "./heat";
import { paintHeading, paintMarks, paintPuzzle, paintValues } from "./marks";
import { LONGEST_LINE, paintOverview } from "./overview";
import type { Palette } from "./palette";
import { paintRoute } from "./route";
import type { Scene } from "./scene";

/** In CSS pixels, the least cell that is drawn by itself. It bounds the cells in a frame. */
const LEAST_CELL = 5;

interface Painted {
  readonly scene: Scene;
  readonly palette: Palette;
  readonly left: number;
  readonly top: number;
  readonly side: number;
}

export class Painter {
  private painted: Painted | null = null;

  constructor(private readonly canvas: HTMLCanvasElement) {}

  /** `width` and `height` are in CSS pixels. */
  paint(
    scene: Scene | null,
    palette: Palette,
    camera: Camera,
    width: number,
    height: number,
  ): void {
    const [canvas, ratio] = [this.canvas, devicePixelRatio];
    [width, height] = [Math.round(width * ratio), Math.round(height * ratio)];
    if (canvas.width !== width || canvas.height !== height) {
      Object.assign(canvas, { width, height });
      this.painted = null;
    }
    const context = canvas.getContext("2d");
    if (!context || width * height === 0) return;
    const before = this.painted;
    const [left, top] = [Math.round(camera.x * ratio), Math.round(camera.y * ratio)];
    const side = camera.scale * ratio;
    this.painted = scene && { scene, palette, left, top, side };

    let parts: Rectangle[] = [[0, 0, width, height]];
    if (before?.scene === scene && before.palette === palette && before.side === side) {
      const [dx, dy] = [left - before.left, top - before.top];
      if (dx === 0 && dy === 0) return;
      context.globalCompositeOperation = "copy";
      context.drawImage(canvas, dx, dy);
      context.globalCompositeOperation = "source-over";
      parts = [
        [dx < 0 ? width + dx : 0, 0, Math.abs(dx), height],
        [0, dy < 0 ? height + dy : 0, width, Math.abs(dy)],
      ];
    }
    for (const part of parts.filter(([, , wide, high]) => wide * high > 0)) {
      context.save();
      context.beginPath();
      context.rect(...part);
      context.clip();
      context.clearRect(...part);
      if (scene)
        paintScene(new Frame(context, palette, scene.board, left, top, side, ratio, part), scene);
      context.restore();
    }
  }
}

function paintScene(frame: Frame, scene: Scene): void {
  const { context, palette, side, ratio } = frame;
  const [heat, isOverview] = [heatOf(scene), frame.apparent < LEAST_CELL];
  if (isOverview) paintOverview(frame, scene);
  else {
    paintFloor(frame, heat);
    context.fillStyle = palette.highlight;
    for (const [row, col] of [...scene.starred, ...scene.wrong]) frame.fill(row, col);
    paintRules(frame, scene.puzzle ? palette.puzzleRule : palette.rule);
    paintWalls(frame);
    if (heat) paintValues(frame, heat, !scene.distances);
  }
  paintBorder(frame);
  if (scene.puzzle?.kind === "numbrix")
    paintRoute(frame, scene.route, palette.paleRoute, side * 0.3);
  else if (!isOverview || scene.route.length <= LONGEST_LINE) {
    const width = Math.max(side * 0.3, 2 * ratio);
    // Among shades, a rim sets the line off from any of them.
    if (heat) paintRoute(frame, scene.route, palette.floor, width * 1.5);
    paintRoute(frame, scene.route, palette.route, width);
    paintRoute(frame, scene.second, palette.text, side * 0.06);
    paintHeading(frame, scene.route);
  }
  paintPuzzle(frame, scene);
  paintMarks(frame, scene);
}
